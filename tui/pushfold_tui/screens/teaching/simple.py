"""A decision's simple chart, and what it costs."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Select, Static

import pushfold
from pushfold import HANDS, PAINTS, Decision, Solution
from pushfold_tui.background import Report
from pushfold_tui.screens.files import ExportDialog
from pushfold_tui.screens.study import Study
from pushfold_tui.widgets.bars import Links
from pushfold_tui.widgets.fields import Row
from pushfold_tui.widgets.grid import HandGrid, Tile

if TYPE_CHECKING:
    from pushfold.results import Handout, PricedChart, SimpleChart

_EXPORT = {"export": ("Export (x)", "screen.export")}


class SimpleGrid(HandGrid):
    _plays: list[str] | None = None

    def show(self, chart: "SimpleChart | None") -> None:
        self._plays = chart.plays if chart else None
        self.refresh()

    def cell(self, index: int) -> Tile:
        if self._plays is None:
            return super().cell(index)
        action = self._plays[index]
        return Tile(HANDS[index] + PAINTS[action].mark, "", ((action, 1),))


class _ChartDialog(Study):
    BINDINGS = [Binding("x", "export", show=False)]

    _exported: object = None

    def show(self, chart: "SimpleChart | None", price: str = "", exported: object = None) -> None:
        self._exported = exported
        self.query_one(SimpleGrid).show(chart)
        keys = (f"{PAINTS[action].mark} {chart.labels[action]}" for action in chart.played) if chart else ()
        self.query_one("#verdict", Static).update(Content(f"{'   '.join(keys)}\n{price}"))

    def action_export(self) -> None:
        if self._exported:
            self.app.push_screen(ExportDialog(self._exported))


class SimpleDialog(_ChartDialog):
    """`lock` is given the chart if the user wants to edit it."""

    AUTO_FOCUS = "Select"
    BINDINGS = [Binding("l", "lock", show=False)]

    def __init__(
        self, solution: Solution, decision: Decision, lock: Callable[["SimpleChart"], object]
    ) -> None:
        super().__init__(f"Simple chart · {decision.name}")
        self._solution, self._decision, self._lock = solution, decision, lock
        self._chart: PricedChart | None = None

    def body(self) -> ComposeResult:
        verbs, droppable = self._solution.verbs(self._decision), self._solution.droppable(self._decision)
        choices = [("Every action", ""), *((f"Never {verbs[action]}", action) for action in droppable)]
        tools = Links(_EXPORT | {"lock": ("Lock it, to edit (l)", "screen.lock")})
        yield Row("Use", Select(choices, allow_blank=False, compact=True), tools)
        yield SimpleGrid()
        yield Static(id="verdict")

    def on_select_changed(self, event: Select.Changed) -> None:
        without, self._chart = str(event.value) or None, None
        self.show(None)
        self.work_out(
            lambda report: pushfold.simplify(
                self._solution, self._decision, without=without, progress=report
            ),
            self._found,
        )

    def _found(self, chart: "PricedChart") -> None:
        self._chart = chart
        self.show(chart, f"{chart.changes} changes along the rows. {chart.price}", chart)

    def action_lock(self) -> None:
        if self._chart:
            self._lock(self._chart)
            self.dismiss()


class HandoutDialog(_ChartDialog):
    """One decision at one depth, as the handout of its game has it."""

    def __init__(self, make: Callable[[Report], "list[Handout]"], name: str, stack: float) -> None:
        super().__init__(f"Simple chart · {name}")
        self._make, self._name_and_stack = make, (name, stack)

    def body(self) -> ComposeResult:
        yield Links(_EXPORT)
        yield SimpleGrid()
        yield Static(id="verdict")

    def on_mount(self) -> None:
        self.work_out(self._make, self._found)

    def _found(self, handouts: "list[Handout]") -> None:
        name, stack = self._name_and_stack
        self.show(None, "It comes up too seldom at this depth to have a simple chart.")
        for handout in handouts:
            for chart in (chart for chart in handout.at(stack) if chart.name == name):
                self.show(chart, f"For {chart.depths}. {handout.price()}", handout)
