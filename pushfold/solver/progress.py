"""What long work reports as it goes."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """Passed to a `progress` function, which may raise an exception to cancel the work."""

    fraction: float
    """A rough share of the work done, from 0 to 1. It never goes back."""
    rounds: int
    """Of fictitious play so far."""
    exploitability: float
    """The worst seat's at the last measurement, and infinite before the first."""


def part_of(
    progress: Callable[[Progress], object] | None, start: float, end: float
) -> Callable[[Progress], object] | None:
    """A progress function for one part of a longer job."""
    if progress is None:
        return None
    return lambda report: progress(report._replace(fraction=end - (1 - report.fraction) * (end - start)))
