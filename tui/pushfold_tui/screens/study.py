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
        self.background = Background(self)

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
        def done(result: Result) -> None:
            self.query_one(Status).say("")
            show(result)

        self.query_one(Status).say("Working…", alert=True)
        self.query_one("#problem", Note).say("")
        self.background.start(work, done)

    def on_background_progressed(self, event: Background.Progressed) -> None:
        if self.background.busy:
            self.query_one(Status).progress("Working", event.fraction)

    def on_background_compiling(self) -> None:
        self.query_one(Status).say("Compiling, on this first run only…", alert=True)

    def on_background_failed(self, event: Background.Failed) -> None:
        self.query_one(Status).say("")
        self.query_one("#problem", Note).say(f"✗ {event.reason}")

    def on_unmount(self) -> None:
        self.background.cancel()
