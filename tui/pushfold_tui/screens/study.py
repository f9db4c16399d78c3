"""The frame of a dialog that works something out from the spot."""

from collections.abc import Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button

from pushfold_tui.background import Background, Report
from pushfold_tui.widgets.bars import Status
from pushfold_tui.widgets.fields import Note

Result = TypeVar("Result")


class Study(ModalScreen[None]):
    """Subclasses give `heading` and `body`, and call `work_out`. Progress and refusals show by themselves."""

    BINDINGS = [Binding("escape", "dismiss", "Close")]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading
        self.background = Background(self, self._show_state)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as dialog:
            dialog.border_title = self._heading
            yield from self.body()
            yield Note(id="problem")
            with HorizontalGroup(classes="buttons"):
                yield Status()
                yield Button("Close", action="screen.dismiss", compact=True)

    def work_out(self, work: Callable[[Report], Result], show: Callable[[Result], object]) -> None:
        self.background.start(work, show)

    def _show_state(self) -> None:
        job, status = self.background, self.query_one(Status)
        if job.busy:
            status.progress("Compiling" if job.compiling else "Working", job.fraction)
        else:
            status.say("")
        self.query_one("#problem", Note).say(job.failure and f"✗ {job.failure}")

    def on_unmount(self) -> None:
        self.background.cancel()
