"""When to play, how carefully to refresh, and when to stop."""

import math
from collections.abc import Callable

from pushfold.solver.accuracy import Accuracy, measure
from pushfold.solver.crowds import CROWD
from pushfold.solver.progress import Progress
from pushfold.solver.rounds import LONGEST_PERIOD
from pushfold.solver.search import Effort, Search

HEADS_UP_TARGET, DEEP_HEADS_UP_TARGET = 1e-5, 5e-5
DEEP_BIG_BLINDS = 25
TARGET, HARD_TARGET = 5e-4, 2e-3
CROWDED_SHARE = 0.05  # of hands that end with CROWD or more players in

# Rounds, then the refresh after them, with the error allowed to each seat. Ranges move far at first,
# so careful values would be wasted.
_OPENING = ((8, Effort(32, 0.15, 1e5)), (16, Effort(32, 0.06, 4e5)))
_ROUGH = ((16, Effort(32, 0.3, 3e4)), (40, Effort(32, 0.15, 1e5)))
_CAREFUL = Effort(64, 0.027, 3e6)
# The sketch follows large pots badly. Where they are common, early stages are many, short and rough.
_BUSY, _BUSY_SHARE, _BUSY_ROUNDS = Effort(32, 0.08, 2e5), 0.02, 90
_DEEP_POT = 50  # with more at stake, the three-player table is read at its full rank
_MOST_DEALS = 2.4e7
_MOST_ROUNDS = 40_000
_MOST_WORK = 2e8  # vertices x seats x rounds: about ten seconds of one core
_ROUNDS_A_REFRESH, _WORK_A_DEAL = 100, 3  # what they cost
_WORK_BETWEEN_REPORTS = 5e5


def default_target(search: Search) -> float:
    stacks = search.spot.stacks
    if len(stacks) == 2:
        deep = min(stacks) > DEEP_BIG_BLINDS * search.spot.big_blind
        return DEEP_HEADS_UP_TARGET if deep else HEADS_UP_TARGET
    is_hard = _crowded_share(search) > CROWDED_SHARE or search.spot.raise_to or search.spot.fgs
    return HARD_TARGET if is_hard else TARGET


def _crowded_share(search: Search) -> float:
    return float(search.state.reach[search.tree.endings[search.players >= CROWD]].sum())


def _whole_periods(rounds: float) -> int:
    return LONGEST_PERIOD * math.ceil(rounds / LONGEST_PERIOD)


class _Stages:
    """Plays rounds and then refreshes, reporting progress as it goes."""

    def __init__(self, search: Search, progress: Callable[[Progress], object] | None) -> None:
        self.search, self.progress = search, progress
        self.count, self.worst = 0, math.inf
        self.deciders = len({turn.seat for turn in search.tree.decisions}) or 1

    def report(self, fraction: float | None = None) -> None:
        if self.progress:
            self.progress(Progress(fraction or 0.99 * (1 - 0.6**self.count), self.search.rounds, self.worst))

    def run(self, rounds: float, effort: Effort) -> None:
        search, rounds = self.search, _whole_periods(rounds)
        at_once = _whole_periods(_WORK_BETWEEN_REPORTS / search.tree.last_action.size)
        for played in range(0, rounds, at_once):
            self.report()
            search.play(min(at_once, rounds - played))
        search.refresh(effort._replace(error=effort.error * math.sqrt(self.deciders)), self.report)
        self.count += 1

    def measure(self) -> Accuracy:
        accuracy = measure(self.search)
        self.worst = float((accuracy.gain + accuracy.model_error).max())
        return accuracy

    @property
    def spent(self) -> bool:
        search = self.search
        rounds = search.rounds + _ROUNDS_A_REFRESH * self.count
        dealing = _WORK_A_DEAL * search.crowds.dealt if search.crowds else 0
        return rounds >= _MOST_ROUNDS or rounds * search.tree.last_action.size + dealing >= _MOST_WORK


def run_roughly(search: Search) -> None:
    """Play just long enough for the seats' equities, which settle well before their ranges do."""
    stages = _Stages(search, None)
    for rounds, effort in _ROUGH if len(search.spot.stacks) > 2 else ((96, _CAREFUL),):
        stages.run(rounds, effort)


def _play_the_opening(stages: _Stages, careful: Effort) -> bool:
    """Return whether pots of four or more are so common that the stages had better stay short."""
    search = stages.search
    # The sketch is close for chips, and can be far out for prizes.
    for rounds, effort in _OPENING if search.spot.payouts else ((24, _OPENING[-1][1]),):
        stages.run(rounds, effort)
    is_busy = _crowded_share(search) > _BUSY_SHARE
    while is_busy and search.rounds < _BUSY_ROUNDS:
        stages.run(search.rounds / 4, _BUSY)
    stages.run(16, careful)
    return is_busy


def run_to_target(search: Search, progress: Callable[[Progress], object] | None) -> tuple[Accuracy, float]:
    """Return the accuracy reached, and the target that it was held to."""
    stages, (vertices, seats) = _Stages(search, progress), search.tree.last_action.shape
    deep = search.sketch.swing[search.players == 3].max(initial=0) > _DEEP_POT
    effort = _CAREFUL._replace(rank=80) if deep else _CAREFUL
    is_busy = seats > 2 and _play_the_opening(stages, effort)
    target = search.options.target or default_target(search)
    search.pace = search.pace.within(target)
    # Far more rounds than the target needs, where they are cheap, leave fewer hands mixed by accident.
    fewest_rounds = 3000 / vertices**0.35 if search.spot.raise_to else min(200, 400 / vertices**0.2)
    last_gain = error_before_more_effort = math.inf
    stalled, best, best_strategy = False, math.inf, search.state.strategy
    while True:
        # In a long stage, ranges can run so far that the sketch misleads them. Short ones cure that.
        usual = (
            search.rounds / 5
            if is_busy and not search.spot.raise_to
            else max(fewest_rounds, search.rounds / 2)
        )
        stages.run(search.rounds / 40 if stalled else usual, effort)
        accuracy = stages.measure()
        if stages.worst < best:
            best, best_strategy = stages.worst, search.state.strategy.copy()
        gain, model_error = accuracy.gain.max(), accuracy.model_error.max()
        slowing = gain > 0.7 * last_gain
        # A default target is only the least that is wanted, so play goes on past it while that pays.
        settled = gain <= target / 3 or slowing or stalled or seats == 2 or search.options.target
        if (stages.worst <= target and settled) or stages.spent:
            break
        stalled |= seats > 2 and slowing and gain > target / 2
        last_gain = gain
        if stalled and not search.spot.raise_to:
            # Smaller steps only slow a circle down. Damping it takes foresight that grows to match.
            search.pace = search.pace._replace(foresight=search.rounds / 100)
        if model_error <= 0.9 * target:
            continue
        if effort.most_deals < _MOST_DEALS and model_error < 0.9 * error_before_more_effort:
            effort = Effort(80, effort.error / 1.4, min(2 * effort.most_deals, _MOST_DEALS))
            error_before_more_effort = model_error
        elif model_error > target and gain < model_error / 10:
            break  # what is left is the error of the tables, or would take too many deals
    if stages.worst > max(target, 1.5 * best):  # Play that goes round in circles can end far out.
        search.state.strategy[:] = best_strategy
        stages.run(0, effort)
        accuracy = stages.measure()
    stages.report(1.0)
    return accuracy, target
