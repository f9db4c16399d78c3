"""The dialog in which a decision's range is painted or typed."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from pushfold import Decision, InputError, Range, Solution
from pushfold_tui.widgets.fields import Field, Row
from pushfold_tui.widgets.painter import RangePainter


class Lock(NamedTuple):
    decision: str
    hands: str | None
    """None frees the decision."""


class LockDialog(ModalScreen[Lock | None]):
    AUTO_FOCUS = "Field"
    BINDINGS = [Binding("escape", "dismiss", "Cancel"), Binding("enter", "lock", "Lock")]

    def __init__(self, solution: Solution, decision: Decision) -> None:
        super().__init__()
        self._decision, self._verb = decision, solution.verbs(decision)["allin"]
        self._lock = (solution.spot.locks or {}).get(decision.name)
        self._painter, self._text = RangePainter(), _RangeField("range", "no hands; try 15% or 22+,A9o+")

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False):
            yield Row("Range", self._text)
            yield self._painter
            yield Static("Type, or paint by mouse, or by Tab, Space and Shift-arrows. Enter locks.", id="how")
            with HorizontalGroup(classes="buttons"):
                yield Button("Lock", "primary", action="screen.lock", compact=True)
                yield Button("Unlock", action="screen.unlock", compact=True, disabled=self._lock is None)
                yield Button("Cancel", action="screen.dismiss", compact=True)

    def on_mount(self) -> None:
        self._text.put(self._lock if isinstance(self._lock, str) else self._decision.range().text)
        self._read()

    def on_input_changed(self, _: Input.Changed) -> None:
        self._read()

    def on_field_pasted(self, event: Field.Pasted) -> None:
        event.field.take(",".join(event.text.splitlines()))

    def on_range_painter_painted(self) -> None:
        self._text.put(self._painter.hands.text)
        self._read()

    def action_lock(self) -> None:
        if self._read():
            self.dismiss(Lock(self._decision.name, self._text.value))

    def action_unlock(self) -> None:
        self.dismiss(Lock(self._decision.name, None))

    def _read(self) -> bool:
        try:
            hands = Range(self._text.value)
        except InputError as error:
            self.query_one(Row).flag({"range": error.reason})
            return False
        self.query_one(Row).flag({})
        self._painter.show(hands)
        title = f"Lock {self._decision.name} · {self._verb} {hands.percent:.1f}%"
        self.query_one(".dialog").border_title = title
        return True


class _RangeField(Field):
    BINDINGS = [
        Binding("enter", "screen.lock", show=False),
        Binding("down", "step(1)", show=False, priority=True),
    ]
