"""The 13 x 13 grid of hands with its cursor. Subclasses say what each cell looks like."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.color import Color
from textual.geometry import Size, clamp
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget

from pushfold import HANDS

RANKS = "AKQJT98765432"
SIDE = len(RANKS)
_NARROWEST, _WIDEST, _TALLEST = 4, 9, 3


class Cell(NamedTuple):
    label: str
    """Up to four characters."""
    figure: str
    """Shown below the label, or in its place if cells have one line."""
    shares: tuple[tuple[str, float], ...]
    """The paints that fill the cell from the left, each with its share."""
    strength: float = 1
    """Less than 1 fades the paints toward that of a fold."""


class HandGrid(Widget, can_focus=True):
    """Its cells grow with the room that it is given."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES = {f"grid--{name}" for name in ("fold", "allin", "raise", "loss", "axis", "cursor")}
    BINDINGS = [
        Binding("up", "move(-1, 0)", show=False),
        Binding("down", "move(1, 0)", show=False),
        Binding("left", "move(0, -1)", show=False),
        Binding("right", "move(0, 1)", show=False),
    ]

    hand = reactive("AA", init=False)

    @dataclass
    class HandPicked(Message):
        hand: str

    def cell(self, index: int) -> Cell:
        return Cell(HANDS[index], "", (("fold", 1),))

    def watch_hand(self, hand: str) -> None:
        self.post_message(self.HandPicked(hand))

    def action_move(self, down: int, right: int) -> None:
        row, column = divmod(HANDS.index(self.hand), SIDE)
        self.hand = HANDS[SIDE * clamp(row + down, 0, SIDE - 1) + clamp(column + right, 0, SIDE - 1)]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.hand = self.hand_under(event) or self.hand

    def hand_under(self, event: events.MouseEvent) -> str | None:
        width, height = self.cell_size
        row, column = (event.y - 1) // height, (event.x - self.margin) // width
        return HANDS[SIDE * row + column] if 0 <= row < SIDE and 0 <= column < SIDE else None

    @property
    def cell_size(self) -> Size:
        width = clamp((self.size.width - 2) // SIDE, _NARROWEST, _WIDEST)
        return Size(width, clamp((self.size.height - 1) // SIDE, 1, min(_TALLEST, width // 2)))

    @property
    def margin(self) -> int:
        """The columns left of the cells, which hold the ranks."""
        return max(1, (self.size.width - SIDE * self.cell_size.width + 2) // 2)

    def paint(self, name: str, strength: float = 1) -> tuple[Color, Color]:
        """A paint's background, and a colour of text that can be read on it."""
        full, fold = self.get_component_styles(f"grid--{name}"), self.get_component_styles("grid--fold")
        if strength == 1:
            return full.background, full.color
        background = fold.background.blend(full.background, strength)
        return background, background.get_contrast_text(1)

    def render_line(self, y: int) -> Strip:
        width, height = self.cell_size
        axis = self.get_component_rich_style("grid--axis")
        row, line = divmod(y - 1, height)
        if y == 0:
            segments = [Segment(" " * self.margin + "".join(f"{rank:^{width}}" for rank in RANKS), axis)]
        elif row < SIDE:
            rank = RANKS[row] if line == (height - 1) // 2 else ""
            segments = [Segment(f"{rank:<{min(2, self.margin)}}".rjust(self.margin), axis)]
            for column in range(SIDE):
                segments += self._draw(row, column, line - (height - 1) // 2, width, height)
        else:
            segments = []
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    def _draw(self, row: int, column: int, line: int, width: int, height: int) -> list[Segment]:
        index = SIDE * row + column
        cell = self.cell(index)
        lines = {0: cell.figure or cell.label} if height == 1 else {0: cell.label, 1: cell.figure}
        text = (" " * ((width - 3) // 2) + lines.get(line, "")).ljust(width)[:width]
        if HANDS[index] == self.hand:
            return [Segment(text, self.get_component_rich_style("grid--cursor"))]
        segments, start = [], 0
        for name, run in groupby(_stripes(cell.shares, width)):
            background, colour = self.paint(name, cell.strength)
            if name == "fold" and len(cell.shares) > 1:
                colour = background.get_contrast_text(1)  # Dim letters would hide half of the label.
            # A faint chequer parts the cells, where there is no room for lines.
            background = background.blend(colour, 0.045 * ((row + column) % 2))
            style = Style(color=colour.rich_color, bgcolor=background.rich_color, bold=row == column)
            end = start + len(list(run))
            segments.append(Segment(text[start:end], style))
            start = end
        return segments


def _stripes(shares: tuple[tuple[str, float], ...], width: int) -> list[str]:
    """The paint of each column. Every paint gets at least one, so that a mixed hand looks mixed."""
    columns = {name: max(1, round(share * width)) for name, share in shares}
    columns[max(columns, key=columns.__getitem__)] += width - sum(columns.values())
    return [name for name, count in columns.items() for _ in range(count)]
