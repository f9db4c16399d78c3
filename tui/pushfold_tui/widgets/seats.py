"""One seat's row of the form."""

from textual.widgets import Label

from pushfold import format_amount
from pushfold_tui.draft import Draft
from pushfold_tui.widgets.fields import Field, Row


class SeatRow(Row):
    def __init__(self, index: int) -> None:
        self.index = index
        self.player = Field(f"name-{index}", "name", classes="name aside")
        self.stack = Field(f"stack-{index}", classes="stack")
        self.bounty = Field(f"bounty-{index}", "bounty", classes="bounty aside")
        self._other_unit = Label(classes="other-unit")
        super().__init__("", self.player, self.stack, self.bounty, self._other_unit)

    def show(self, draft: Draft, in_big_blinds: bool, typing: str | None) -> None:
        """Show the seat, but leave alone the field named `typing`."""
        self.display = self.index < len(draft.seats)
        if not self.display:
            return
        seat, chips, big_blind = draft.seats[self.index], draft.chips(self.index), draft.big_blind
        stack, beside = seat.stack, ""
        if chips and big_blind:
            beside = f"{chips / big_blind:,.1f} bb"
            if in_big_blinds:
                # Only the display is rounded: the draft keeps the chips until this field is edited.
                stack, beside = format_amount(round(chips / big_blind, 3)), f"{chips:,.7g}"
        self.bounty.display, self._other_unit.display = draft.has_bounties, not draft.has_bounties
        for field, text in ((self.player, seat.name), (self.stack, stack), (self.bounty, seat.bounty)):
            if field.id != typing:
                field.put(text)
        for label, text in ((self.label, draft.positions[self.index]), (self._other_unit, beside)):
            if label.content != text:
                label.update(text, layout=False)
