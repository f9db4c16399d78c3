"""A grid on which a range is painted."""

from textual import events
from textual.binding import Binding
from textual.message import Message

from pushfold import HANDS, Range
from pushfold_tui.widgets.grid import Cell, HandGrid


class RangePainter(HandGrid):
    BINDINGS = [
        Binding("space", "flip", show=False),
        Binding("shift+up", "drag(-1, 0)", show=False),
        Binding("shift+down", "drag(1, 0)", show=False),
        Binding("shift+left", "drag(0, -1)", show=False),
        Binding("shift+right", "drag(0, 1)", show=False),
    ]

    class Painted(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self._weights = Range().class_weights
        self._stroke: float | None = None

    @property
    def hands(self) -> Range:
        return Range.from_classes(self._weights)

    def show(self, hands: Range) -> None:
        self._weights = hands.class_weights
        self.refresh()

    def cell(self, index: int) -> Cell:
        name, weight = HANDS[index], float(self._weights[index])
        shares = tuple((paint, share) for paint, share in (("allin", weight), ("fold", 1 - weight)) if share)
        # The cursor covers a cell's colour, so there the label says whether the hand is in.
        if not weight and self.app.no_color and name != self.hand:
            return Cell(" ·", "", shares)
        return Cell(
            name + ("*" if len(shares) > 1 else "✓" if weight and name == self.hand else ""), "", shares
        )

    def action_flip(self) -> None:
        self._set(float(self._weights[HANDS.index(self.hand)] < 1))

    def action_drag(self, down: int, right: int) -> None:
        weight = self._weights[HANDS.index(self.hand)]
        self.action_move(down, right)
        self._set(weight)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if hand := self.hand_under(event):
            self.hand = hand
            self.action_flip()
            self._stroke = self._weights[HANDS.index(hand)]
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._stroke is not None and (hand := self.hand_under(event)):
            self.hand = hand
            self._set(self._stroke)

    def on_mouse_up(self) -> None:
        self._stroke = None
        self.release_mouse()

    def _set(self, weight: float) -> None:
        self._weights[HANDS.index(self.hand)] = weight
        self.refresh()
        self.post_message(self.Painted())
