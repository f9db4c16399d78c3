"""Keeps an answer up with the spot being typed, and says how far the one on show can be trusted."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.widget import Widget

import pushfold
from pushfold import Decision, Solution, Spot
from pushfold_tui.answer import Answer, answer_to, first_answer_to, needs_first_answer
from pushfold_tui.background import Background, Report
from pushfold_tui.memory import LastSpot

TYPING_PAUSE = 0.15  # seconds
_FIRST_FRAME = 0.5  # seconds in which loading the solver would only delay a recalled answer
_COMPILING = "Compiling for this machine, on this first run only. You can type meanwhile."


class SolveState(NamedTuple):
    words: str
    notes: list[str]
    is_final: bool = False
    """The answer on show is this spot's, and has converged."""


class Solving:
    """Calls `solved` when there is a new answer, and `changed` when `state` may have changed."""

    def __init__(
        self,
        owner: Widget,
        spot: Spot,
        last: LastSpot,
        solved: Callable[[], object],
        changed: Callable[[], object],
    ) -> None:
        self.spot: Spot | None = spot
        """What the form holds, or None while a field is wrong."""
        self.answer: Answer | None = None
        """What is on show, which is stale unless it belongs to `spot`."""
        self._solving, self._sharpening = Background(owner, changed), Background(owner, changed)
        self._sharpened: str | None = None
        self._insisted: Spot | None = None
        self._last_full: Solution | None = None
        self._last, self._solved, self._changed = last, solved, changed

    @property
    def solution(self) -> Solution | None:
        return self.answer.solution if self.answer else None

    @property
    def background(self) -> Background:
        """The job that the user is waiting for."""
        return self._sharpening if self._sharpening.busy else self._solving

    @property
    def fresh(self) -> Answer | None:
        """The answer, unless it is stale."""
        return self.answer if self.answer and self.answer.spot == self.spot else None

    @property
    def current(self) -> Solution | None:
        """The solution, unless it is stale or only a first answer."""
        return self.solution if self.fresh and not self.fresh.is_first else None

    @property
    def stale(self) -> bool:
        return self.answer is not None and self.fresh is None

    @property
    def _settled(self) -> Answer | None:
        return self.answer if self.answer and self.current and not self.answer.recalled else None

    def adopt(self, solution: Solution) -> None:
        """Show a saved solution, so that its spot is not solved again."""
        self._cancel()
        self._take(Answer(solution.spot, solution, pushfold.bounty_worth(solution.spot)))

    def begin(self) -> None:
        if self.spot and (solution := self._last.recall(self.spot)):
            self._take(Answer(self.spot, solution, recalled=True))
        self._solve(_FIRST_FRAME if self.answer else 0)

    def end(self) -> None:
        self._cancel()
        if self.spot:
            self._last.keep(self.spot)
        if answer := self._settled:
            self._last.keep_solution(answer.solution)

    def edit(self, spot: Spot | None) -> None:
        earlier, self.spot = self.spot, spot
        if spot != earlier:
            self._solve(TYPING_PAUSE)

    def look_at(self, decision: Decision | None, missing: str | None) -> None:
        """`missing` names a decision that is wanted in place of the one on show."""
        answer = self.fresh
        name = answer.to_sharpen(decision, missing) if answer and not answer.recalled else None
        if name != self._sharpened:
            self._sharpened = name
            self._sharpening.cancel()
            if answer and name:
                self._sharpening.start(partial(answer.sharpened, name), self._take, TYPING_PAUSE)

    def stop_or_go(self) -> None:
        if self._settled:
            return
        if self._solving.busy:
            self._cancel()
            self._changed()
        else:
            self._insisted = self.spot if self._too_long else self._insisted
            self._solve(0, insist=self.spot == self._insisted)

    def state(self, decision: Decision | None, in_big_blinds: bool) -> SolveState:
        """The notes are those for a reader of `decision`."""
        job, answer = self.background, self.fresh
        doubt = "Stale · " if self.stale else "Rough · " if answer and answer.is_first else ""
        if self.spot is None:
            return SolveState(f"{doubt}✗ check the spot", [])
        if answer and self._settled:
            notes = [*filter(None, [self._sharpening.failure]), *answer.notes(decision, in_big_blinds)]
            if job.busy:
                return SolveState("Compiling" if job.compiling else "Sharpening", notes)
            converged = answer.solution.converged
            return SolveState("✓ Solved" if converged else "! Not converged", notes, is_final=converged)
        if not job.busy:
            why = self._too_long or job.failure or "Stopped. Ctrl-G starts again."
            return SolveState(f"{doubt}✗ not solved", [why])
        if job.compiling:
            return SolveState(f"{doubt}Compiling", [_COMPILING])
        ahead = ["Looking ahead, which the chart does not do yet. Ctrl-G stops."] if self.spot.fgs else []
        notes = answer.notes(decision, in_big_blinds) if answer else list(self.spot.warnings)
        return SolveState(f"{doubt}Solving", [*ahead, *notes])

    @property
    def _too_long(self) -> str:
        if isinstance(error := self._solving.error, pushfold.TooCostlyError):
            return f"Looking this far ahead {error.estimate}. Ctrl-G does it anyway."
        return ""

    def _cancel(self) -> None:
        self._solving.cancel()
        self._sharpening.cancel()
        self._sharpened = None

    def _solve(self, delay: float, insist: bool = False) -> None:
        self._cancel()
        if (spot := self.spot) and not self._settled:
            is_first = needs_first_answer(spot) and not self.fresh
            work = first_answer_to if is_first else partial(answer_to, insist=insist, near=self._near(spot))
            self._solving.start(partial(self._work, work, spot), partial(self._go_on, insist), delay)

    def _near(self, spot: Spot) -> Solution | None:
        """The last full answer, if it is of the same game at much the same stacks."""
        last = self._last_full
        return last if last and spot.is_near(last.spot) else None

    def _work(self, work: Callable[[Spot, Report], Answer], spot: Spot, progress: Report) -> Answer:
        self._last.keep(spot)
        return work(spot, progress)

    def _go_on(self, insist: bool, answer: Answer) -> None:
        self._keep(answer)
        self._solve(0, insist)
        self._solved()

    def _take(self, answer: Answer) -> None:
        self._keep(answer)
        self._solved()

    def _keep(self, answer: Answer) -> None:
        self.answer = answer
        if not answer.is_first:
            self._last_full = answer.solution
