"""The 13 x 13 chart of a range."""

from rich.console import Console
from rich.text import Text

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_NAMES

# Blue and orange stay apart for the colour-blind, and carry their own background for any theme.
_ALWAYS, _MIXED, _NEVER = "color(231) on color(25)", "color(16) on color(214)", "dim"
_MOST_LISTED = 26


def print_grid(console: Console, weights: Floats) -> None:
    """Draw 169 weights. A mixed hand has a star; without colour, a hand that is left out is a dot."""
    percents: list[int] = (100 * weights).round().astype(int).tolist()
    coloured = console.color_system is not None and not console.no_color
    cells = [_cell(name, percent, coloured) for name, percent in zip(CLASS_NAMES, percents, strict=True)]
    for first in range(0, len(cells), 13):
        console.print(Text().join(cells[first : first + 13]), soft_wrap=True)
    mixed = [f"{name}:{share}%" for name, share in zip(CLASS_NAMES, percents, strict=True) if 0 < share < 100]
    if mixed:
        listed = " ".join(mixed) if len(mixed) <= _MOST_LISTED else f"{len(mixed)} hands"
        console.print(Text(f"* Part of the time: {listed}"))


def _cell(name: str, percent: int, coloured: bool) -> Text:
    if percent == 0:
        return Text(f" {name if coloured else ' .':<4}", _NEVER)
    return Text(f" {name:<4}", _ALWAYS) if percent == 100 else Text(f" {name + '*':<4}", _MIXED)
