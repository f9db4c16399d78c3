"""The form in which a spot is typed."""

from dataclasses import dataclass
from itertools import chain, repeat

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Label, Select, Static, TextArea

from pushfold import InputError, format_amount, parse_amounts
from pushfold_tui.draft import MAX_SEATS, MIN_SEATS, Draft, Reading, Seat
from pushfold_tui.presets import presets
from pushfold_tui.widgets.bars import Links
from pushfold_tui.widgets.fields import Field, ListField, Row
from pushfold_tui.widgets.seats import SeatRow

_SEAT_LINKS = {
    "add": ("+ Seat", "screen.add_seat"),
    "remove": ("- Seat", "screen.remove_seat"),
    "next": ("Move button", "screen.next_hand"),
}
_FILE_LINKS = {name: (name.title(), f"screen.{name}") for name in ("open", "save", "undo")}
_MOST_UNDOS = 100


class SpotForm(VerticalScroll, can_focus=False, inherit_bindings=False):
    BORDER_TITLE = "Spot"
    BINDINGS = [
        Binding("escape", "screen.show('chart')", "Chart"),
        Binding("ctrl+n", "screen.add_seat", "Add seat"),
        Binding("ctrl+r", "screen.remove_seat", "Remove"),
        Binding("ctrl+t", "screen.next_hand", "Button"),
    ]

    @dataclass
    class Edited(Message):
        reading: Reading

    def __init__(self, draft: Draft) -> None:
        super().__init__(classes="pane")
        self.draft = draft
        self._earlier: list[Draft] = []
        self._rows = [SeatRow(index) for index in range(MAX_SEATS)]
        units = [("chips", False), ("big blinds", True)]
        self._unit = Select(units, allow_blank=False, compact=True, id="unit")
        self._preset = Select.from_values(presets(2), prompt="Custom", compact=True, id="preset")

    def compose(self) -> ComposeResult:
        yield Row(
            "Blinds", Field("small_blind", "0.5"), Label("/", classes="between"), Field("big_blind", "1")
        )
        yield Row("Ante", Field("ante", "0"), Label("BB ante", classes="between"), Field("bb_ante", "0"))
        yield Row("Stacks", Label("in", classes="before"), self._unit, classes="section")
        yield from self._rows
        yield Links(_SEAT_LINKS)
        yield Row("Prizes", self._preset, classes="section")
        yield Row("", ListField("payouts", "type or paste, 1st first"))
        yield Static(id="kept")
        yield Links(_FILE_LINKS, id="files")

    def on_mount(self) -> None:
        self._show()

    @property
    def first_to_edit(self) -> Widget:
        return next(iter(self.query(".-wrong")), self._rows[0].stack)

    def load(self, draft: Draft) -> None:
        """Replace the whole draft, in a step that can be undone."""
        self._earlier = [*self._earlier[-_MOST_UNDOS:], self.draft]
        self._change(draft)

    def undo(self) -> None:
        if self._earlier:
            self._change(self._earlier.pop())
        else:
            self.notify("There is nothing to undo.")

    def add_seat(self) -> None:
        """A copy of the current stack goes in above it, so that the blinds stay where they are."""
        seats, at = self.draft.seats, self._seat_in_use()
        if len(seats) == MAX_SEATS:
            self.notify(f"A table has at most {MAX_SEATS} seats.")
        else:
            self.load(self.draft.with_seats(*seats[:at], seats[at]._replace(name=""), *seats[at:]))

    def remove_seat(self) -> None:
        seats, at = self.draft.seats, self._seat_in_use()
        if len(seats) == MIN_SEATS:
            self.notify(f"A table has at least {MIN_SEATS} seats.")
            return
        if at == len(seats) - 1:
            self.screen.set_focus(self._rows[at - 1].stack)
        self.load(self.draft.with_seats(*seats[:at], *seats[at + 1 :]))

    @on(Input.Changed)
    @on(TextArea.Changed)
    def _typed(self, event: Input.Changed | TextArea.Changed) -> None:
        text = event.value if isinstance(event, Input.Changed) else event.text_area.text
        field = event.control.id or ""
        text = self._in_unit(text) if field.startswith("stack-") else text
        self._change(self.draft.with_text(field, text), typing=field)

    def on_field_pasted(self, event: Field.Pasted) -> None:
        """A list of stacks, pasted on any of them, becomes the whole table."""
        stacks = self._stacks_in(event.text) if event.field.has_class("stack") else []
        if MIN_SEATS <= len(stacks) <= MAX_SEATS:
            pairs = zip(chain(self.draft.seats, repeat(Seat())), stacks, strict=False)
            self.screen.set_focus(self._rows[0].stack)
            self.load(self.draft.with_seats(*(seat._replace(stack=stack) for seat, stack in pairs)))
        else:
            event.field.take(event.text)

    @on(Select.Changed, "#unit")
    def _unit_picked(self) -> None:
        self._show()

    @on(Select.Changed, "#preset")
    def _preset_picked(self) -> None:
        payouts = presets(len(self.draft.seats)).get(str(self._preset.value))
        if payouts is not None and payouts != self.draft.typed["payouts"]:
            self.load(self.draft.with_text("payouts", payouts))

    def _seat_in_use(self) -> int:
        return next((row.index for row in self._rows if self.screen.focused in row.fields.values()), 0)

    def _in_unit(self, stack: str) -> str:
        is_bare = stack.strip().replace(",", "").replace(".", "").isdigit()
        return f"{stack.strip()}bb" if is_bare and self._unit.value is True else stack

    def _stacks_in(self, text: str) -> list[str]:
        big_blind = 1 if self._unit.value is True else self.draft.big_blind
        try:
            return [self._in_unit(format_amount(stack)) for stack in parse_amounts(text, big_blind=big_blind)]
        except InputError:
            return []

    def _change(self, draft: Draft, typing: str | None = None) -> None:
        if draft != self.draft:
            self.draft = draft
            self.post_message(self.Edited(self._show(typing)))

    def _show(self, typing: str | None = None) -> Reading:
        draft, reading = self.draft, self.draft.read()
        for seat in self._rows:
            seat.show(draft, self._unit.value is True, typing)
        unplaced = dict(reading.problems)
        for row in self.query(Row):
            row.flag(reading.problems)
            for name, field in row.fields.items():
                unplaced.pop(name, None)
                # While keys come in, a field may be ahead of the draft.
                if name in draft.typed and typing is None:
                    field.put(draft.typed[name])
        self._show_preset()
        notes = [f"Also in this spot: {', '.join(draft.kept)}."] if draft.kept else []
        notes += [f"✗ {field}: {reason}" for field, reason in unplaced.items()]
        kept = self.query_one("#kept", Static)
        if notes or kept.display:
            kept.display = bool(notes)
            kept.update(Content("\n".join(notes)))
        return reading

    def _show_preset(self) -> None:
        known, payouts = presets(len(self.draft.seats)), self.draft.typed["payouts"].strip()
        if known.get(str(self._preset.value)) != payouts:
            with self.prevent(Select.Changed):
                self._preset.value = next((name for name in known if known[name] == payouts), Select.NULL)
