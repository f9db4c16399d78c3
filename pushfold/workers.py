"""Mapping a function over many items, in a process for each core or on a dask cluster."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Any, TypeVar

from pushfold.errors import InputError
from pushfold.threads import MAX_THREADS, thread_count

Item = TypeVar("Item")
Result = TypeVar("Result")

# joblib runs ahead of a slow reader without limit, so it is given only this many items a worker at a time.
_WINDOW = 500
_CONNECT_SECONDS = 10
_WAIT_FOR_WORKERS_SECONDS = 60


def worker_count(workers: int | None) -> int:
    """Check a `workers` option. None means every core that this process may use."""
    if workers is not None and not (isinstance(workers, Integral) and 1 <= workers <= MAX_THREADS):
        raise InputError("workers", f"must be a whole number from 1 to {MAX_THREADS}, not {workers!r}")
    return thread_count(workers)


def map_on_workers(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    in_order: bool = True,
) -> Generator[Result, None, None]:
    """Yield `work(item)` for each item, in bounded memory. Closing the generator cancels the rest.

    `work` must pickle, and should use one thread. With one worker or one item it runs in this process.
    With `in_order=False`, each result comes the moment that it is ready.
    """
    count, items = worker_count(workers), iter(items)
    if scheduler is not None and workers is not None:
        raise InputError("workers", "cannot be given with a scheduler, which brings its own")
    window = list(islice(items, _WINDOW * count if count > 1 or scheduler else 1))
    if scheduler is None and len(window) <= 1:
        yield from map(work, window)
        yield from map(work, items)
        return
    with _pool(min(count, len(window)), scheduler, in_order) as (parallel, count):
        while window:
            # Bound with partial, an item travels with its task. As an argument, dask might keep its only
            # copy on one worker, and lose it with that worker.
            results = parallel((partial(work, item), (), {}) for item in window)
            try:
                for result in results:  # noqa: UP028 - closing must happen below, where it is quiet
                    yield result
            finally:
                with warnings.catch_warnings(action="ignore"):
                    results.close()
            window = list(islice(items, _WINDOW * count))


@contextmanager
def _pool(count: int, scheduler: str | None, in_order: bool) -> Iterator[tuple[Any, int]]:
    from joblib import Parallel, effective_n_jobs, parallel_config

    delivery = (
        {"return_as": "generator"} if in_order else {"return_as": "generator_unordered", "batch_size": 1}
    )
    if scheduler is None:
        with parallel_config("loky", inner_max_num_threads=1, initializer=_serve, initargs=(os.getpid(),)):
            local = Parallel(count, max_nbytes=None, **delivery)
        with local:
            yield local, count
        return
    with _client(scheduler) as client:
        with parallel_config("dask", client=client):
            remote, count = Parallel(-1, **delivery), effective_n_jobs(-1)
        with remote:
            yield remote, count


@contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        reason = 'needs dask: run pip install ".[dask]" in the folder of pushfold'
        raise InputError("scheduler", reason) from None
    if not isinstance(address, str) or not address.strip():
        raise InputError("scheduler", f"must be an address such as tcp://host:8786, not {address!r}")
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError("scheduler", f"cannot connect to {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_FOR_WORKERS_SECONDS)
        except TimeoutError:
            raise InputError("scheduler", f"{address} has no workers") from None
        yield client


def _serve(parent: int) -> None:
    """Make a worker leave Ctrl-C to its parent, and end if the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # Elsewhere an orphan keeps its parent's number.
        threading.Thread(target=watch, daemon=True).start()
