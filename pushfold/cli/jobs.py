"""What the commands that solve many spots share: their flags, and their progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic
from typing import Annotated

import typer

Workers = Annotated[int | None, typer.Option(metavar="N", help="Processes to use.  [default: every core]")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on a dask cluster, such as tcp://host:8786.")
]

_REDRAW_SECONDS, _LOG_SECONDS = 0.1, 10
_BAR_WIDTH = 20


@contextmanager
def spot_counter(label: str, *, log: bool = False) -> Iterator[Callable[[int, int], None]]:
    """Give a function that shows spots done and time left. Off a terminal it is silent, unless `log`."""
    on_terminal, width, shown = sys.stderr.isatty(), 0, -float(_LOG_SECONDS)
    marks: list[tuple[float, int]] = []

    def show(done: int, total: int) -> None:
        nonlocal width, shown
        now = monotonic()
        if len(marks) < 2:  # The pace counts from the second call, after the workers have started.
            marks.append((now, done))
        since, then = marks[-1]
        if now - shown < (_REDRAW_SECONDS if on_terminal else _LOG_SECONDS) and done < total:
            return
        shown, line = now, f"{done:,} of {total:,} spots"
        if done > then:
            line += f", {timedelta(seconds=round((now - since) / (done - then) * (total - done)))} left"
        if on_terminal:
            line = f"{label} [{'#' * (_BAR_WIDTH * done // max(total, 1)):<{_BAR_WIDTH}}] {line}"
            width = max(width, len(line))
            print(f"\r{line:<{width}}", end="", file=sys.stderr, flush=True)
        elif log:
            print(f"{label}: {line}", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{' ' * (width + len('^C'))}\r", end="", file=sys.stderr, flush=True)
