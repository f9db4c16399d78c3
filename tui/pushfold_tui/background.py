"""Slow work off the interface's thread, where only the newest request matters."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from textual.message import Message
from textual.widget import Widget

import pushfold

Result = TypeVar("Result")
Report = Callable[[pushfold.Progress], None]

_THREAD_NAME = "pushfold job"


class _Cancelled(Exception):
    """Raised inside a job's progress report, to unwind it."""


class Background:
    """Runs one job at a time for a widget. Starting a job cancels the one before it.

    The threads are daemons, unlike Textual's workers, so that quitting never waits for the compiler.
    """

    @dataclass
    class Progressed(Message):
        fraction: float

    class Compiling(Message):
        """The job has to compile kernels first, which takes many seconds."""

    @dataclass
    class Failed(Message):
        reason: str

    def __init__(self, owner: Widget) -> None:
        self.busy = False
        self._owner = owner
        self._cancelled = threading.Event()
        # A job waits for the one that it cancelled, but not for another widget's, which may take an hour.
        self._turn = threading.Lock()

    def cancel(self) -> None:
        self._cancelled.set()
        self.busy = False

    def start(
        self, work: Callable[[Report], Result], done: Callable[[Result], object], delay: float = 0
    ) -> None:
        """Call `work(progress)` in a thread after `delay` seconds, then `done(result)` in the interface's."""
        self.cancel()
        self.busy = True
        cancelled = self._cancelled = threading.Event()
        shown = 0.0

        def if_current(call: Callable[[], object], *, last: bool = False) -> None:
            # Checked in the interface's thread, where no edit can come between the check and the call.
            def deliver() -> None:
                if not cancelled.is_set():
                    self.busy = not last
                    call()

            if not cancelled.is_set():
                self._owner.call_later(deliver)

        def report(progress: pushfold.Progress) -> None:
            nonlocal shown
            if cancelled.is_set():
                raise _Cancelled
            if progress.fraction > shown:
                shown = progress.fraction
                if_current(lambda: self._owner.post_message(self.Progressed(progress.fraction)))

        def run() -> None:
            if cancelled.wait(delay):
                return
            try:
                with (
                    self._turn,
                    pushfold.on_first_compile(lambda: self._owner.post_message(self.Compiling())),
                ):
                    if not cancelled.is_set():
                        result = work(report)
                        if_current(lambda: done(result), last=True)
            except _Cancelled:
                pass
            except Exception as error:  # A failed job must not take what was typed down with it.
                failed = self.Failed(str(error) if isinstance(error, pushfold.InputError) else repr(error))
                if_current(lambda: self._owner.post_message(failed), last=True)

        threading.Thread(target=run, name=_THREAD_NAME, daemon=True).start()


def wait_for_all(seconds: float) -> bool:
    """Wait until no job is running, and say whether that happened in time."""
    deadline = time.monotonic() + seconds
    jobs = [thread for thread in threading.enumerate() if thread.name == _THREAD_NAME]
    for job in jobs:
        job.join(max(0, deadline - time.monotonic()))
    return not any(job.is_alive() for job in jobs)
