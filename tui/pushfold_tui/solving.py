"""Keeps an answer up with the spot being typed, and says how far the one on show can be trusted."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.widget import Widget

from pushfold import Decision, Solution, Spot
from pushfold_tui.answer import Answer, answer_to
from pushfold_tui.background import Background, Report
from pushfold_tui.memory import LastSpot

TYPING_PAUSE = 0.15  # seconds
_FIRST_FRAME = 0.5  # seconds in which loading the solver would only delay a recalled answer
_COMPILING = "Compiling for this machine, on this first run only. You can type meanwhile."


class State(NamedTuple):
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
        self.background = Background(owner, changed)
        self._insisted: Spot | None = None
        self._last, self._solved, self._changed = last, solved, changed

    @property
    def solution(self) -> Solution | None:
        return self.answer.solution if self.answer else None

    @property
    def current(self) -> Solution | None:
        """The solution, unless it is stale."""
        return self.solution if self.solution and self.solution.spot == self.spot else None

    @property
    def stale(self) -> bool:
        return self.answer is not None and self.current is None

    @property
    def _settled(self) -> Answer | None:
        return self.answer if self.answer and self.current and not self.answer.recalled else None

    def begin(self) -> None:
        if self.spot and (solution := self._last.recall(self.spot)):
            self._take(Answer(solution, None, None, recalled=True))
        self._solve(_FIRST_FRAME if self.answer else 0)

    def end(self) -> None:
        self.background.cancel()
        if self.spot:
            self._last.keep(self.spot)
        if answer := self._settled:
            self._last.keep_solution(answer.solution)

    def edit(self, spot: Spot | None) -> None:
        earlier, self.spot = self.spot, spot
        if spot != earlier:
            self._solve(TYPING_PAUSE)

    def look_at(self, decision: Decision | None) -> None:
        """A solve spends few deals on a rare decision, so one that is looked at gets more."""
        if answer := self._settled:
            self.background.cancel()
            if decision and answer.is_blunt_at(decision):
                self.background.start(partial(answer.sharpened, decision), self._take, TYPING_PAUSE)

    def stop_or_go(self) -> None:
        if self._settled:
            return
        if self.background.busy:
            self.background.cancel()
            self._changed()
        else:
            self._insisted = self.spot if self._too_long else self._insisted
            self._solve(0, insist=self.spot == self._insisted)

    def state(self, decision: Decision | None, in_big_blinds: bool) -> State:
        """The notes are those for a reader of `decision`."""
        job, answer, stale = self.background, self._settled, "Stale · " if self.stale else ""
        if self.spot is None:
            return State(f"{stale}✗ check the spot", [])
        if answer:
            notes = [*filter(None, [job.failure]), *answer.notes(decision, in_big_blinds)]
            if job.busy:
                return State("Compiling" if job.compiling else "Sharpening", notes)
            converged = answer.solution.converged
            return State("✓ Solved" if converged else "! Not converged", notes, is_final=converged)
        if not job.busy:
            why = self._too_long or job.failure or "Stopped. Ctrl-G starts again."
            return State(f"{stale}✗ not solved", [why])
        if job.compiling:
            return State(f"{stale}Compiling", [_COMPILING])
        ahead = ["Looking ahead. Ctrl-G stops."] if self.spot.fgs else []
        return State(f"{stale}Solving", [*ahead, *self.spot.warnings])

    @property
    def _too_long(self) -> str:
        estimate, _, advice = self.background.failure.removeprefix("fgs: ").partition(";")
        return f"Looking this far ahead {estimate}. Ctrl-G does it anyway." if "insist" in advice else ""

    def _solve(self, delay: float, insist: bool = False) -> None:
        self.background.cancel()
        if self.spot and not self._settled:
            self.background.start(partial(self._work, self.spot, insist), self._take, delay)

    def _work(self, spot: Spot, insist: bool, progress: Report) -> Answer:
        self._last.keep(spot)
        return answer_to(spot, progress, insist)

    def _take(self, answer: Answer) -> None:
        self.answer = answer
        self._solved()
