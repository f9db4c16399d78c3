"""The main screen: a spot, its decisions, their charts and the table."""

import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from pushfold import Decision, Solution, Spot
from pushfold_tui.clipboard import copy
from pushfold_tui.draft import PUSH_OR_FOLD, CheckedDraft, Draft, game_of
from pushfold_tui.memory import EXAMPLE, LastSpot
from pushfold_tui.screens.adjustments import AdjustmentsDialog
from pushfold_tui.screens.deal import DealDialog
from pushfold_tui.screens.files import ExportDialog, OpenDialog, SaveDialog
from pushfold_tui.screens.line import LineDialog
from pushfold_tui.screens.lock import Lock, LockDialog
from pushfold_tui.screens.pressure import PressureDialog
from pushfold_tui.screens.solve_keys import KEYS
from pushfold_tui.screens.teaching.flop import FlopDialog
from pushfold_tui.screens.teaching.simple import SimpleDialog
from pushfold_tui.screens.teaching.sweep import SweepDialog
from pushfold_tui.screens.what_if import WhatIfDialog
from pushfold_tui.solving import Solving
from pushfold_tui.styling import restyle, size_classes
from pushfold_tui.widgets.bars import KeyBar, Links, Status, TopBar
from pushfold_tui.widgets.chart_panel import ChartPanel
from pushfold_tui.widgets.decisions import DecisionList
from pushfold_tui.widgets.fields import Field, ListField, Note
from pushfold_tui.widgets.form import SpotForm
from pushfold_tui.widgets.table import TableView

if TYPE_CHECKING:
    from pushfold.results import SimpleChart

_DIMMING_DELAY = 0.3  # seconds in which a quick solve would only make the panes flicker
_FORM_DELAY = 0.2  # seconds for the first answer to be drawn
_SPELLING_PAUSE = 1.5  # seconds after which a rank starts a new hand
_RANK_KEYS = ("k", "t")  # They have other uses, and so are ranks only if another follows.
_TOOLS = {
    "copy": ("Copy the range (c)", "screen.copy"),
    "lock": ("Lock it (l)", "screen.lock"),
    "what_if": ("What if (w)", "screen.what_if"),
    "export": ("Export (x)", "screen.export"),
}


class SolveScreen(Screen[None]):
    AUTO_FOCUS = "DecisionChart"
    BINDINGS = KEYS

    def __init__(self, opened: Spot | Solution | None, path: Path | None, last: LastSpot) -> None:
        super().__init__(classes="-chart")
        self._damage = last.damage
        self._path = path
        self._saved_here: set[Path] = set()
        self._theme = ""
        self._remark = ""
        self._last_key = "", 0.0
        self._dimming: Timer | None = None
        self._form_due: Timer | None = None
        self._problem = ""
        self._opened = opened if isinstance(opened, Solution) else None
        spot = opened.spot if isinstance(opened, Solution) else opened or last.spot or EXAMPLE
        self._line = spot.line
        self.solving = Solving(self, spot, last, self._solved, self._show_state)
        self.form = SpotForm(Draft.of(spot), self._edited)
        self.decisions = DecisionList[Decision](may_type=True)
        self.panel = ChartPanel(_TOOLS)
        self.table = TableView(classes="pane")

    def compose(self) -> ComposeResult:
        self.add_class(*size_classes(self.app.size), update=False)
        yield TopBar()
        with Horizontal(id="panes"):
            with Vertical(id="side"):
                yield Horizontal(self.form, self.decisions, id="inputs")
                yield self.table
            yield self.panel
        yield Note(id="notice")
        yield KeyBar()

    def on_mount(self) -> None:
        if self._opened:
            self.solving.adopt(self._opened)
        else:
            self.solving.begin()
        if damage := self._damage:
            message = f"{damage}\nThe file is left as it is."
            self.notify(message, title="The last spot is damaged", severity="error", timeout=20, markup=False)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # Closing a dialog would otherwise restyle every widget.
        event.refresh_styles, self._theme = self._theme not in ("", self.app.theme), self.app.theme

    def on_unmount(self) -> None:
        self.solving.end()

    def load(
        self,
        spot: Spot,
        decision: str | None = None,
        hand: str | None = None,
        bounties: Sequence[float] = (),
        remark: str = "",
    ) -> None:
        """`decision` and `hand` are selected once the spot is solved. `remark` stays until it is edited."""
        self.form.load(Draft.of(spot, bounties))
        self._remark = remark
        if decision or remark:
            self.decisions.want(decision)
        self.panel.chart.hand = hand or self.panel.chart.hand
        self._dim_if_stale()
        if self.solving.fresh:
            self._solved()

    # Showing the answer

    def _edited(self, reading: CheckedDraft) -> None:
        self._problem, self._remark = self.form.draft.in_words(reading.problems), ""
        if reading.spot and reading.spot.line != self._line:
            self._line = reading.spot.line
            if self._line:
                self.decisions.want(None)
        self.solving.edit(reading.spot)
        self._look()

    def _solved(self) -> None:
        if answer := self.solving.answer:
            self.decisions.border_subtitle = game_of(answer.spot)
            self.decisions.show(answer.solution, plain=answer.ahead.plain if answer.ahead else None)
            self._show_answer()

    def _show_answer(self) -> None:
        if answer := self.solving.answer:
            self.table.show(answer, self.panel.in_big_blinds and answer.solution.unit != "money")
        self.on_decision_list_chosen()

    def on_decision_list_chosen(self) -> None:
        if answer := self.solving.answer:
            self.panel.is_first_answer = answer.is_first
            self.panel.show(answer.solution, self.decisions.decision, answer.ahead)
        self._look()

    def _look(self) -> None:
        self.solving.look_at(self.decisions.decision, self.decisions.missing)
        self._show_state()

    def _show_state(self) -> None:
        solving, job, status = self.solving, self.solving.background, self.query_one(Status)
        state = solving.state(self.decisions.decision, self.panel.in_big_blinds)
        if job.busy:
            status.progress(state.words, job.fraction)
        else:
            status.say(state.words, alert=not state.is_final)
        self.query_one("#notice", Note).say(
            self._problem or " ".join(filter(None, [self._doubt, *state.notes]))
        )
        if not (solving.stale and job.busy):
            self._dim_if_stale()
        elif not self._dimming:
            self._dimming = self.set_timer(_DIMMING_DELAY, self._dim_if_stale)
        if not self._form_due and (solving.answer or job.compiling or not job.busy):
            self._form_due = self.set_timer(_FORM_DELAY, self.form.build)

    @property
    def _doubt(self) -> str:
        """Why the chart on show is not that of the decision that was asked for."""
        missing, shown, answer = self.decisions.missing, self.decisions.decision, self.solving.fresh
        if not (missing and shown and answer):
            return self._remark
        if answer.is_first or answer.to_sharpen(None, missing):
            return f"Until {missing} is solved, this is {shown.name}."
        return f"This spot has no {missing}, so this is {shown.name}."

    def _dim_if_stale(self) -> None:
        if self._dimming:
            self._dimming.stop()
        self._dimming = None
        for pane in (self.decisions, self.panel, self.table):
            restyle(pane, {"-stale": self.solving.stale})

    def action_stop_or_go(self) -> None:
        self.solving.stop_or_go()

    # Getting around

    async def action_show(self, view: str) -> None:
        """A small terminal shows only the panes of this view; in a large one only the focus moves."""
        targets: dict[str, Widget] = {
            "decisions": self.decisions,
            "chart": self.panel.chart,
            "table": self.table,
        }
        if view == "spot":
            await self.form.build()
            targets[view] = self.form.first_to_edit
        self._mark("chart" if view == "decisions" else view)
        self.set_focus(targets[view])

    async def action_edit(self, field: str) -> None:
        await self.form.build()
        self._mark("spot")
        self.set_focus(self.form.query_one(f"#{field}"))

    async def action_edit_raise(self) -> None:
        if self.form.draft.played == PUSH_OR_FOLD:
            self.action_next_game()
        await self.action_edit("raise_to")

    def on_paste(self) -> None:
        if not isinstance(self.focused, Field | ListField):
            self.notify("Press e to paste stacks, or $ to paste prizes.")

    async def action_toggle_table(self) -> None:
        await self.action_show("chart" if self.has_class("-table") else "table")

    def on_descendant_focus(self, _: events.DescendantFocus) -> None:
        around = self.focused.ancestors_with_self if self.focused else []
        panes = {"spot": self.form, "decisions": self.decisions, "chart": self.panel, "table": self.table}
        for view, pane in panes.items():
            restyle(pane, {"-active": pane in around})
            if pane in around and pane is not self.decisions:
                self._mark(view)

    def _mark(self, view: str) -> None:
        if not self.has_class(f"-{view}"):
            # Restyling repaints, and in a wide terminal only the table comes and goes.
            moves = not self.has_class("-wide") or self.has_class("-table") or view == "table"
            self.update_classes(
                {f"-{name}": name == view for name in ("spot", "chart", "table")}, update=False
            )
            if moves:
                panes = [self.form, self.decisions, self.panel, self.table]
                self.app.stylesheet.update_nodes([*panes, *map(self.query_one, ("#side", "#inputs"))])
        self.query_one(TopBar).query_one(Links).mark(view)

    def action_step(self, step: int) -> None:
        self.decisions.step(step)

    async def on_key(self, event: events.Key) -> None:
        """A hand can be typed anywhere but in the form, unless its first letter led there."""
        chart, (last, pressed), now = self.panel.chart, self._last_key, time.monotonic()
        self._last_key, is_late = (event.key, now), now - pressed > _SPELLING_PAUSE
        if is_late and event.key not in ("s", "o"):
            chart.spell(None)
        if self.has_class("-spot") and (is_late or last != "k"):
            chart.spell(None)
        elif chart.spell(event.character, quietly=event.character in _RANK_KEYS):
            event.prevent_default().stop()
            if not self.has_class("-chart"):
                await self.action_show("chart")

    # The chart

    def action_view(self, view: str = "") -> None:
        self.panel.switch_view(view)

    def action_units(self) -> None:
        self.panel.in_big_blinds = not self.panel.in_big_blinds
        self._show_answer()

    def _chosen(self, may_be_rough: bool = False) -> tuple[Solution, Decision] | None:
        """The decision on show, unless it is stale: nothing is copied or studied from an older spot."""
        answer, decision = self.solving.fresh, self.decisions.decision
        if answer is None or decision is None:
            self.notify("There is no chart of this spot yet.", severity="warning")
        elif answer.is_first and not may_be_rough:
            self.notify("This is only a first answer. Wait until it is solved.", severity="warning")
        else:
            return answer.solution, decision
        return None

    def action_lock(self) -> None:
        def edited(lock: Lock | None) -> None:
            if lock:
                self.decisions.want(lock.decision)
                self.form.load(self.form.draft.with_lock(*lock))

        if chosen := self._chosen(may_be_rough=True):
            self.app.push_screen(LockDialog(*chosen), edited)

    def action_what_if(self) -> None:
        if chosen := self._chosen():
            self.app.push_screen(WhatIfDialog(*chosen, self.panel.chart.hand, self.panel.in_big_blinds))

    def action_simple(self) -> None:
        def lock(chart: "SimpleChart") -> None:
            self.decisions.want(chart.name)
            self.form.load(self.form.draft.with_lock(chart.name, chart.lock))

        if chosen := self._chosen():
            self.app.push_screen(SimpleDialog(*chosen, lock))

    def action_sweep(self) -> None:
        if chosen := self._chosen(may_be_rough=True):
            self.app.push_screen(SweepDialog(*chosen))

    def action_flop(self) -> None:
        if chosen := self._chosen():
            solution, decision = chosen
            flops = [solution.flop_start()] if decision is solution.now else []
            flops += [
                solution.flop_start(decision, kind) for kind in ("call", "fold") if kind in decision.actions
            ]
            if flop := next(filter(None, flops), None):
                self.app.push_screen(FlopDialog(flop))
            else:
                self.notify("Go to a decision whose call or check leads straight to a flop.")

    async def action_adjustments(self) -> None:
        if self.solving.spot and not self.solving.spot.tendencies:
            self.notify("Type a tendency first, such as: BB vs raise fold=+15")
            await self.action_edit("tendencies")
        elif chosen := self._chosen():
            self.app.push_screen(AdjustmentsDialog(*chosen, self.panel.in_big_blinds))

    def action_export(self) -> None:
        if chosen := self._chosen():
            self.app.push_screen(ExportDialog(chosen[0]))

    def action_copy(self) -> None:
        if chosen := self._chosen():
            copy(self.app, self.panel.range_text(), f"the range of {chosen[1].name}")

    # The spot

    def action_next_game(self) -> None:
        self.form.load(self.form.draft.next_game())

    def action_type_action(self) -> None:
        def typed(line: str | None) -> None:
            if line is not None:
                self.form.load(self.form.draft.with_line(line))
                self.decisions.want(None)
                if self.solving.fresh:
                    self._solved()

        if chosen := self._chosen(may_be_rough=True):
            self.app.push_screen(LineDialog(*chosen, self.form.draft), typed)

    def action_add_seat(self) -> None:
        self.form.add_seat()

    def action_remove_seat(self) -> None:
        self.form.remove_seat()

    def action_next_hand(self) -> None:
        self.form.load(self.form.draft.next_hand())

    def action_clear_locks(self) -> None:
        self.form.load(replace(self.form.draft, locks={}))

    def action_clear_kept(self) -> None:
        self.form.load(replace(self.form.draft, kept={}))

    def _legal_spot(self) -> Spot | None:
        if self.solving.spot is None:
            self.notify("Correct the flagged field first.", severity="warning")
            self.call_later(self.action_show, "spot")
        return self.solving.spot

    def action_pressure(self) -> None:
        if spot := self._legal_spot():
            self.app.push_screen(PressureDialog(spot))

    def action_deal(self) -> None:
        if spot := self._legal_spot():
            self.app.push_screen(DealDialog(spot))

    def action_undo(self) -> None:
        self.form.undo()

    def action_open(self) -> None:
        def opened(result: tuple[Spot | Solution, Path] | None) -> None:
            if result:
                content, self._path = result
                if isinstance(content, Solution):
                    self.solving.adopt(content)
                self.load(content.spot if isinstance(content, Solution) else content)

        self.app.push_screen(OpenDialog(self._path), opened)

    def action_save(self) -> None:
        def saved(path: Path | None) -> None:
            if path:
                self._path = path
                self._saved_here.add(path)
                self.notify(f"Saved {path}.", markup=False)

        if spot := self._legal_spot():
            self.app.push_screen(SaveDialog(spot, self.solving.current, self._path, self._saved_here), saved)
