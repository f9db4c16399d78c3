"""Mapping a function over many items on a dask.distributed cluster.

joblib's dask backend is not used, because it runs the work locally when the cluster has one thread.
"""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from pushfold.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

_AHEAD = 50  # items sent out for each of the cluster's threads
_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS_SECONDS = 60


def map_on_cluster(
    work: Callable[[Item], Result], items: Iterator[Item], address: str, in_order: bool
) -> Generator[Result, None, None]:
    """The scheduler gives a dead worker's items to the others."""
    with _connected(address) as client:
        from distributed import KilledWorker, as_completed

        def submit(count: int) -> list[Any]:
            # Bound with partial, an item is opaque to dask, which would look inside an argument.
            return [client.submit(partial(work, item), pure=False) for item in islice(items, count)]

        ahead = _AHEAD * max(1, sum(client.nthreads().values()))
        queue, ready = deque[Any](), as_completed(loop=client.loop)
        add = queue.extend if in_order else ready.update
        add(submit(ahead))
        while queue or not ready.is_empty():
            try:
                result = (queue.popleft() if in_order else next(ready)).result()
            except KilledWorker:
                raise InputError(
                    "scheduler", "one spot has ended several workers, perhaps for memory"
                ) from None
            except (CancelledError, OSError):
                raise InputError("scheduler", f"lost the connection to {address}") from None
            yield result
            if client.status != "running":
                raise InputError("scheduler", f"lost the connection to {address}")
            add(submit(1))


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "scheduler", 'needs dask: run pip install ".[dask]" in the folder of pushfold'
        ) from None
    if not isinstance(address, str) or not address.strip():
        raise InputError("scheduler", f"must be an address such as tcp://host:8786, not {address!r}")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError("scheduler", f"cannot connect to {address}: {error}") from None
    # The client logs a traceback for a lost connection, which is reported here in a line.
    log, is_plain = logging.getLogger("distributed.client"), lambda record: not record.exc_info
    log.addFilter(is_plain)
    try:
        with client:
            try:
                client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
            except TimeoutError:
                raise InputError("scheduler", f"{address} has no workers") from None
            yield client
    finally:
        log.removeFilter(is_plain)
