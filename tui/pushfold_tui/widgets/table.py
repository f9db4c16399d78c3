"""The table's view: what the hand does to each seat's equity, and how exact the answer is."""

from collections.abc import Mapping, Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from pushfold import Solution, Spot, format_amount
from pushfold_tui import wording


class TableView(VerticalScroll):
    BORDER_TITLE = "Table"

    def compose(self) -> ComposeResult:
        yield Static(id="equities")
        yield Static(id="accuracy")

    def show(self, solution: Solution, in_big_blinds: bool) -> None:
        spot, before, after = solution.spot, solution.equity_before, solution.equity_after
        columns = {
            "Stack": [format_amount(stack) for stack in spot.stacks],
            "bb": [f"{stack / spot.big_blind:.1f}" for stack in spot.stacks],
            "Before": [wording.amount(value, solution, in_big_blinds) for value in before],
            "After": [wording.amount(value, solution, in_big_blinds) for value in after],
            "Change": [
                wording.amount(value, solution, in_big_blinds, signed=True) for value in after - before
            ],
        }
        self.border_title = (
            f"Table · equity before and after the hand, in {wording.unit(solution, in_big_blinds)}"
        )
        self.query_one("#equities", Static).update(by_seat(spot, columns))
        self.query_one("#accuracy", Static).update(Text("\n".join([solution.accuracy, *solution.warnings])))


def by_seat(spot: Spot, columns: Mapping[str, Sequence[str]]) -> Table:
    """A row for each seat, with its name and the given columns of figures."""
    table = Table(box=None, pad_edge=False, expand=True, header_style="bold")
    table.add_column("Seat", no_wrap=True)
    if spot.names:
        table.add_column("Name", no_wrap=True, ratio=1)
    for heading in columns:
        table.add_column(Text(heading), justify="right", overflow="fold")
    for row in zip(spot.seats, *([spot.names] if spot.names else []), *columns.values(), strict=True):
        table.add_row(*map(Text, row))
    return table
