"""The chart browser: stored charts, stepped through by game, players, stack, ante and seat."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Static

import pushfold
from pushfold import ChartKey, ChartTable, InputError, Spot, printable
from pushfold_tui.background import Report
from pushfold_tui.clipboard import copy
from pushfold_tui.screens.files import ExportDialog, FileDialog
from pushfold_tui.screens.teaching.simple import HandoutDialog
from pushfold_tui.shelf import Shelf
from pushfold_tui.styling import size_classes
from pushfold_tui.widgets.bars import KeyBar, Link, Links, Status, TopBar
from pushfold_tui.widgets.decisions import DecisionList
from pushfold_tui.widgets.stored_chart import StoredChartPanel

if TYPE_CHECKING:
    from pushfold.results import Handout, StackLimits

_KEYS = {"game": "G g", "players": "- +", "stack": ", .", "ante": "A a", "payouts": "Y y", "seating": "W w"}
_TOOLS = {
    "copy": ("Copy the range (c)", "screen.copy"),
    "export": ("Export (x)", "screen.export"),
    "solve": ("Solve it (e)", "screen.solve"),
    "open": ("Open a table (^o)", "screen.open"),
}


def _key(keys: str, action: str, command: str, footer: str = "") -> Binding:
    return Binding(keys, action, footer, show=bool(footer), tooltip=command)


class OpenTableDialog(FileDialog[Shelf]):
    VERB, THING, SUFFIXES = "Open", "a table of charts", (".db", ".sqlite", ".sqlite3")

    def use(self, path: Path) -> None:
        self.dismiss(Shelf(ChartTable(path)))


class BrowseScreen(Screen[None]):
    AUTO_FOCUS = "DecisionChart"
    BINDINGS = [
        _key("g,G", "move('game', 1)", "Switch game: push/fold, or with calls", "Game"),
        _key("plus,equals_sign", "move('players', 1)", "More players: one more at the table"),
        _key("minus", "move('players', -1)", "Fewer players: one less at the table"),
        _key("full_stop", "move('stack', 1)", "Deeper: the next stack"),
        _key("comma", "move('stack', -1)", "Shorter: the stack before"),
        _key("greater_than_sign", "move('stack', 10)", "Much deeper: ten stacks on"),
        _key("less_than_sign", "move('stack', -10)", "Much shorter: ten stacks back"),
        _key("a", "move('ante', 1)", "Next ante: the next that the table has"),
        _key("A", "move('ante', -1)", "Previous ante: the one before"),
        _key("y", "move('payouts', 1)", "Next payouts: in a table of your own"),
        _key("Y", "move('payouts', -1)", "Previous payouts: in a table of your own"),
        _key("w", "move('seating', 1)", "Next short seat: in a table of your own"),
        _key("W", "move('seating', -1)", "Previous short seat: in a table of your own"),
        _key("n,right_square_bracket", "step(1)", "Next decision: one down the list", "Next"),
        _key("p,left_square_bracket", "step(-1)", "Previous decision: one up the list"),
        _key("d", "decisions", "Decisions: the list of them, or with calls the seats and their actions"),
        _key("v", "view", "Switch view: action, frequency or largest stacks", "View"),
        _key("c", "copy", "Copy the range: as text that other tools read", "Copy"),
        _key("x", "export", "Export the charts: to print, or for other programs", "Export"),
        _key("S", "simple", "Simple chart: this decision as the handout has it"),
        _key("X", "handout", "Export a handout: the simple charts of this game"),
        _key("e", "solve", "Solve this spot: for EVs, or to change it", "Solve"),
        _key("ctrl+o", "open", "Open a table: one that you built", "Open"),
        _key("s", "shipped", "Shipped charts: back from a table of your own"),
        _key("escape", "app.show('chart')", "Back: to the spot that you were solving", "Back"),
    ]

    class Picked(Message):
        """The user wants a spot in the solving screen."""

        def __init__(self, spot: Spot) -> None:
            super().__init__()
            self.spot = spot

    def __init__(self, shelf: Shelf | None = None) -> None:
        super().__init__()
        self.shelf = shelf or Shelf()
        self.chart: pushfold.Chart | None = None
        self.decisions = DecisionList[pushfold.Choice]()
        self.panel = StoredChartPanel(_TOOLS)
        self._limits: dict[tuple[ChartKey, str], StackLimits] = {}

    def compose(self) -> ComposeResult:
        self.add_class(*size_classes(self.app.size), update=False)
        yield TopBar()
        with Horizontal():
            with Vertical(id="side"):
                with VerticalGroup(id="axes", classes="pane"):
                    for axis, keys in _KEYS.items():
                        less, more = (
                            Link(key, f"screen.move('{axis}', {step})")
                            for key, step in zip(keys.split(), (-1, 1), strict=True)
                        )
                        yield HorizontalGroup(less, Static(), more, id=axis)
                yield self.decisions
            yield self.panel
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(TopBar).query_one(Links).mark("browse")
        self._show()

    def _show(self) -> None:
        key, table = self.shelf.key, self.shelf.table
        try:
            (chart,) = table.charts([key])
        except InputError as error:
            chart = None
            self._fail(error)
        self.chart = chart
        for answer in (self.decisions, self.panel):
            answer.visible = chart is not None
        self.query_one("#axes").border_title = Content(printable(table.name.removeprefix("the ")))
        antes = key.antes.replace("big-blind", "BB")
        game, stack = key.spot.game.capitalize(), pushfold.format_amount(key.stack)
        game += f" {' '.join(map(str, key.sizes.values()))}".rstrip()
        depth = f"{key.short_seat} {stack} bb" if key.table_stack else f"all {stack} bb"
        seating = f"others {pushfold.format_amount(key.table_stack)}" if key.table_stack else key.seating
        words = game, f"{key.players} players", depth, antes, key.prizes, seating
        self.query_one("#seating").display = self.shelf.has_short_seats
        for axis, text in zip(_KEYS, words, strict=True):
            self.query_one(f"#{axis}").query(Static)[1].update(Content(text.removeprefix("payouts ")))
        if chart is None:
            self.query_one(Status).say("✗ damaged", alert=True)
            return
        gain = f"{max(chart.exploitability.max(), 1e-6):.6f}{'%' if key.payouts else ' bb'}"
        verdict = "Within" if chart.converged else "! Not converged:"
        simplified = "Simplified · " if table.options.max_allin or not table.options.bunching else ""
        self.query_one(Status).say(
            f"{simplified}{verdict} {gain}", alert=bool(simplified) or not chart.converged
        )
        self.decisions.show(chart)
        self._show_decision()

    def _fail(self, error: InputError) -> None:
        self.notify(str(error), title="The table cannot be read", severity="error", markup=False)

    def on_decision_list_chosen(self) -> None:
        if self.chart and self.decisions.missing and self.chart.leaves_out(self.decisions.missing):
            self.notify(
                f"{self.decisions.missing} is too rare to be stored: solve this spot (e).", markup=False
            )
        self._show_decision()

    def _show_decision(self) -> None:
        if self.chart is None:
            return
        decision, grid = self.decisions.decision, self.panel.chart
        if not self.chart.spot.is_push_fold and grid.view == "limits":
            grid.view = "action"
            self.notify("With calls no largest stack sums a hand up. X exports a handout of every depth.")
        try:
            grid.limits = self._limits_of(decision.name) if decision and grid.view == "limits" else None
        except InputError as error:
            grid.limits, grid.view = None, "action"
            self._fail(error)
        # The panel's only use of EVs is in what `StoredChartPanel` replaces.
        self.panel.show(cast(pushfold.Solution, self.chart), cast(pushfold.Decision | None, decision))

    def _limits_of(self, name: str) -> "StackLimits":
        game = self.shelf.key._replace(stack=0)
        if (game, name) not in self._limits:
            self._limits[game, name] = pushfold.stack_limits(
                game.players,
                name,
                ante=game.ante,
                bb_ante=game.bb_ante,
                payouts=game.payouts,
                table_stack=game.table_stack,
                short_seat=game.short_seat,
                table=self.shelf.table,
            )
        return self._limits[game, name]

    def on_key(self, event: events.Key) -> None:
        """A hand can be typed, with an ace as its second rank, since `a` alone moves the ante."""
        is_ace = event.character in ("a", "A")
        if self.panel.chart.spell(event.character, quietly=is_ace):
            event.prevent_default().stop()
        elif is_ace:
            self.panel.chart.spell(None)

    def action_move(self, axis: str, step: int) -> None:
        try:
            self.shelf.step(axis, step, wrap=axis not in ("players", "stack"))
        except InputError as error:
            self._fail(error)
        self._show()

    def action_decisions(self) -> None:
        self.set_focus(self.decisions)

    def action_step(self, step: int) -> None:
        self.decisions.step(step)

    def action_view(self, view: str = "") -> None:
        self.panel.switch_view(view)
        self._show_decision()

    def action_copy(self) -> None:
        if self.chart and (decision := self.panel.chart.decision):
            copy(self.app, self.panel.range_text(), f"the range of {decision.name}")

    def action_export(self) -> None:
        if self.chart:
            self.app.push_screen(ExportDialog(self.panel.chart.limits or self.chart))

    def _handouts(self, keys: list[ChartKey], nodes: str | None) -> Callable[[Report], "list[Handout]"]:
        table = self.shelf.table
        return lambda report: pushfold.handouts(table, keys=keys, nodes=nodes, progress=report)

    def action_simple(self) -> None:
        if decision := self.panel.chart.decision:
            make = self._handouts([self.shelf.key], decision.name)
            self.app.push_screen(HandoutDialog(make, decision.name, self.shelf.key.stack))

    def action_handout(self) -> None:
        if self.chart:
            # Push/fold is stored in steps that are too fine to print.
            keys = [key for key in self.shelf.depths if key.stack % 1 == 0] or [self.shelf.key]
            self.app.push_screen(ExportDialog(self._handouts(keys, None)))

    def action_solve(self) -> None:
        if self.chart:
            self.post_message(self.Picked(self.chart.spot))

    def action_open(self) -> None:
        self.app.push_screen(OpenTableDialog(None), self._use)

    def action_shipped(self) -> None:
        self._use(Shelf())

    def _use(self, shelf: Shelf | None) -> None:
        if shelf:
            self.shelf, self._limits = shelf, {}
            self._show()
