"""Running short kernels on several cores."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import TypeVar

from pushfold.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_THREADS = 256
# Where versions 2 and 1 of Linux's control groups show a container its processor time, and in what period.
_CGROUP = Path("/sys/fs/cgroup")
_QUOTAS = (("cpu.max",), ("cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))


def thread_count(threads: int | None) -> int:
    """Check a `threads` option. None means every core that this process may use."""
    if threads is None:
        return _cores()
    if not isinstance(threads, Integral) or not 1 <= threads <= MAX_THREADS:
        raise InputError("threads", f"must be a whole number from 1 to {MAX_THREADS}, not {threads!r}")
    return int(threads)


def _cores() -> int:
    """joblib knows this too, but takes a tenth of a second to import."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return int(min(cores, _quota(_CGROUP), MAX_THREADS))


@cache
def _quota(folder: Path) -> float:
    """In cores. Reading it takes a twentieth of the quickest solve."""
    for files in _QUOTAS:
        with suppress(OSError, ValueError):  # No container, or the word `max`.
            quota, period = map(int, " ".join((folder / name).read_text() for name in files).split())
            if quota > 0:
                return math.ceil(quota / period)
    return math.inf


def run_jobs(work: Callable[[Job], Result], jobs: Sequence[Job], threads: int) -> list[Result]:
    """Map `work` over `jobs`, in order. Ctrl-C waits only for the running jobs, so keep each one short."""
    if threads == 1 or len(jobs) <= 1:
        return [work(job) for job in jobs]
    # A pool for each call, because a shared one would not survive a fork.
    pool = ThreadPoolExecutor(min(threads, len(jobs)))
    try:
        return list(pool.map(work, jobs))
    finally:
        pool.shutdown(cancel_futures=True)
