"""When to play, how carefully to refresh, and when to stop."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from pushfold.solver.endings.sampled import SAMPLED_FROM
from pushfold.solver.endings.values import Precision
from pushfold.solver.progress import Progress
from pushfold.solver.search.accuracy import Accuracy, measure
from pushfold.solver.search.agreement import with_final_errors
from pushfold.solver.search.search import Search
from pushfold.solver.search.tuning import HURRIED, LOOSE_TARGET, Stage, Tuning

_DEEP_POT = 50  # with more at stake in push/fold, the three-player table is read at its full rank
_FULL_RANK = 80
_FAR_OUT = 1.5  # times the best that was measured

Report = Callable[[Progress], object] | None


class Learner(Protocol):
    """A way to improve a search's strategy."""

    search: Search

    def play(self, count: int, tick: Callable[[], None]) -> None: ...

    def resume(self) -> None:
        """Take the search's strategy to be near the answer, though the game has changed."""

    def finish(self, accuracy: Accuracy) -> Accuracy:
        """Make the strategy agree with its EVs, and measure what results."""


class Reading(NamedTuple):
    """A careful stage, and how the worst seat stood after it."""

    precision: Precision
    rounds: int  # so far
    work: float
    gain: float
    model_error: float
    worst: float  # of the two together
    worst_decision: float = 0.0


def next_stage(
    tuning: Tuning, readings: Sequence[Reading], target: float, wanted: float, vertices: int
) -> Stage | None:
    """What to do after these stages, or None to stop. Play goes on to `wanted` as long as that pays."""
    last = readings[-1]
    is_slowing = len(readings) > 1 and last.gain > 0.7 * readings[-2].gain
    has_time = last.work <= tuning.spare_work
    most_lost = tuning.worst_decision * (1 if has_time else HURRIED)
    is_patchy = last.worst_decision > most_lost and last.rounds < tuning.spare_rounds
    if last.worst <= target and (last.gain <= wanted or is_slowing or not has_time) and not is_patchy:
        return None
    if last.rounds >= tuning.most_rounds or (
        last.work >= tuning.most_work and last.rounds >= tuning.least_rounds
    ):
        return None
    if tuning.opening:
        # Far out, ranges move too fast for the estimate of large pots, and careful values would be wasted.
        rough = tuning.opening[-1]
        if last.gain > tuning.far * max(target, last.model_error / 2):
            return rough._replace(grows=0)
        if last.precision == rough.precision:
            return Stage(rough.rounds, tuning.careful)
    precision = last.precision
    # More deals are wasted while play itself is the larger error, or can still close the gap alone.
    if last.model_error > max(0.9 * target, last.gain / 2) or (is_slowing and last.model_error > last.gain):
        rougher = [each.model_error for each in readings if each.precision.error > precision.error]
        if precision.most_deals < tuning.most_deals and last.model_error < 0.9 * min(
            rougher, default=math.inf
        ):
            precision = _finer(tuning, precision)
        elif last.model_error > target and last.gain < last.model_error / 3:
            return None  # What is left is the error of the tables, or would take too many deals.
    # The gain falls with about the square of the rounds.
    aim = min(wanted if has_time else target, target - last.model_error)
    share = max(math.sqrt(last.gain / aim) - 0.9, tuning.least_lengthening) if aim > 0 else 1
    return Stage(_length(tuning, last.rounds, vertices, share), precision)


def _finer(tuning: Tuning, precision: Precision) -> Precision:
    deals = min(2 * precision.most_deals, tuning.most_deals)
    return Precision(_FULL_RANK, precision.error / 1.4, deals, precision.minor / 4, precision.stale / 4)


def _length(tuning: Tuning, rounds: int, vertices: int, share: float = 1) -> int:
    """Far more rounds than a target needs, where they are cheap, leave fewer hands mixed by accident."""
    fewest = min(200, tuning.fewest_rounds / vertices**0.2)
    return _whole_periods(tuning, max(fewest, min(share, tuning.lengthening) * rounds))


def multiway_share(search: Search) -> float:
    return float(search.state.reach[search.tree.endings[search.endings.players >= SAMPLED_FROM]].sum())


def run_roughly(learner: Learner) -> None:
    """Play just long enough for the seats' equities, which settle well before their ranges do."""
    stages, tuning = _Stages(learner, None), learner.search.tuning
    for stage in (tuning.opening or (Stage(96, tuning.careful),)) + tuning.rough_end:
        stages.run(stage)


def run_to_target(learner: Learner, target: Callable[[], float], wanted: float, progress: Report) -> Accuracy:
    """Go on from the rounds so far, and return the accuracy reached.

    The `target` may depend on how the hand turns out to be played. Play goes on to the share `wanted` of it
    as long as that pays.
    """
    stages, search, tuning = _Stages(learner, progress), learner.search, learner.search.tuning
    search.target, search.work, opened = target(), 0.0, 0
    for stage in tuning.opening:
        opened += stage.rounds
        if search.rounds < opened:
            stages.run(stage)
    if multiway_share(search) > tuning.multiway_share:
        tuning = replace(tuning, lengthening=tuning.multiway_lengthening, fewest_rounds=0)
        while search.rounds < tuning.multiway_rounds:
            stages.run(
                Stage(_whole_periods(tuning, tuning.lengthening * search.rounds), tuning.multiway_precision)
            )
    is_deep = search.endings.estimate.swing[search.endings.players == 3].max(initial=0) > _DEEP_POT
    careful = (
        tuning.careful._replace(rank=_FULL_RANK) if is_deep and not tuning.careful.minor else tuning.careful
    )
    if tuning.first_careful:
        stages.run(Stage(tuning.first_careful, careful))
    stage, search.target = Stage(_length(tuning, search.rounds, len(search.tree.parent)), careful), target()
    readings: list[Reading] = []
    while True:
        stages.run(stage)
        accuracy = measure(search)
        readings.append(stages.reading(stage, accuracy))
        following = next_stage(
            tuning,
            readings,
            search.target,
            min(wanted * search.target, tuning.fine_enough if wanted < 1 else math.inf),
            len(search.tree.parent),
        )
        least = min(reading.worst for reading in readings)
        if following is None:
            break
        if accuracy.worst == least:
            best = search.tree, search.answer()
        stage = following
    # Play that goes round in circles can end far out.
    if accuracy.worst > max(search.target, _FAR_OUT * least) and best[0] is search.tree:
        search.restore(best[1])
        stages.run(Stage(0, stage.precision))
        accuracy = measure(search)
    accuracy = with_final_errors(search, learner.finish(accuracy))
    stages.report(1.0)
    return accuracy


def _whole_periods(tuning: Tuning, rounds: float) -> int:
    return tuning.longest_period * math.ceil(rounds / tuning.longest_period)


class _Stages:
    """Plays, grows and refreshes, reporting progress as it goes."""

    def __init__(self, learner: Learner, progress: Report) -> None:
        self._learner, self._search, self._progress = learner, learner.search, progress
        self._count, self._worst, self._work = 0, math.inf, 0.0
        self._deciders = len(set(self._search.tree.actor.tolist()) - {-1}) or 1
        self._dealt = self._all_dealt()

    def report(self, fraction: float | None = None) -> None:
        if self._progress:
            self._progress(
                Progress(fraction or 0.99 * (1 - 0.7**self._count), self._search.rounds, self._worst)
            )

    def run(self, stage: Stage, is_catching_up: bool = False) -> None:
        search, tuning = self._search, self._search.tuning
        if stage.rounds:
            self._learner.play(stage.rounds, self.report)
        has_grown = False
        if stage.rounds and search.tree.cuts.any():
            loose, times = max(search.target / LOOSE_TARGET, 1), stage.grows or 1
            least, most = times * tuning.least_grown * search.target, tuning.most_left_out * loose
            if stage.grows or (search.left_out > most and not is_catching_up):
                has_grown = search.grow(least, times * most / 2)
            elif search.likeliest_guess > tuning.most_guessed * loose:
                has_grown = search.grow(least)
        # The error is allowed to each seat.
        precision = stage.precision._replace(error=stage.precision.error * self._deciders**0.5)
        search.refresh(precision, self.report)
        self._count += 1
        self._work += tuning.work_a_refresh * search.tree.last_action.size
        if has_grown and not stage.grows:
            # New decisions are never measured unplayed.
            self.run(stage._replace(rounds=2 * tuning.longest_period), is_catching_up=True)

    def reading(self, stage: Stage, accuracy: Accuracy) -> Reading:
        search = self._search
        self._worst = accuracy.worst
        if not math.isfinite(self._worst):
            raise ArithmeticError("the search met a value that is not a number")
        dealing = search.tuning.work_a_deal * (self._all_dealt() - self._dealt)
        figures = (
            float(accuracy.gain.max()),
            float(accuracy.model_error.max()),
            self._worst,
            accuracy.worst_decision,
        )
        return Reading(stage.precision, search.rounds, search.work + self._work + dealing, *figures)

    def _all_dealt(self) -> int:
        sampled = self._search.endings.sampled
        return sampled.dealt if sampled else 0
