"""What an all-in risks, for every seat against every other."""

import math
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

import pushfold
from pushfold import Spot
from pushfold_tui.screens.study import Study
from pushfold_tui.widgets.bars import Links
from pushfold_tui.widgets.table import by_seat

if TYPE_CHECKING:
    from pushfold.results import Pressure

# By the name of the figure: its label, its format and its meaning.
_FIGURES = {
    "bubble_factor": ("Bubble factor", ".2f", "what it loses over what it gains in an all-in, posts aside"),
    "risk_premium": ("Risk premium", "z.1%", "the equity beyond 50% that it needs in an all-in, posts aside"),
    "call_equity": ("Equity to call", ".1%", "the equity that it needs to call a push, if the rest fold"),
}


class PressureDialog(Study):
    BINDINGS = [Binding("v,right", "step(1)", show=False), Binding("left", "step(-1)", show=False)]

    def __init__(self, spot: Spot) -> None:
        super().__init__("Pressure · ← → switch")
        self._spot, self._figure = spot, "bubble_factor"
        self._pressure: Pressure | None = None

    def body(self) -> ComposeResult:
        yield Links({name: (label, f"screen.view('{name}')") for name, (label, *_) in _FIGURES.items()})
        yield Static(classes="explanation")
        yield Static(id="figures")

    def on_mount(self) -> None:
        self.action_view(self._figure)
        self.work_out(lambda _: pushfold.pressure(self._spot), self._worked_out)

    def _worked_out(self, pressure: "Pressure") -> None:
        self._pressure = pressure
        self.action_view(self._figure)

    def action_step(self, step: int) -> None:
        names = list(_FIGURES)
        self.action_view(names[(names.index(self._figure) + step) % len(names)])

    def action_view(self, figure: str) -> None:
        self._figure, (_, style, meaning) = figure, _FIGURES[figure]
        self.query_one(Links).mark(figure)
        self.query_one(".explanation", Static).update(f"The row's seat against the column's: {meaning}.")
        if self._pressure is not None:
            columns = {
                seat: [
                    "·" if math.isnan(value) else "∞" if math.isinf(value) else f"{value:{style}}"
                    for value in column
                ]
                for seat, column in zip(self._spot.seats, getattr(self._pressure, figure).T, strict=True)
            }
            self.query_one("#figures", Static).update(by_seat(self._spot, columns, names=len(columns) < 9))
