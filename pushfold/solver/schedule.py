"""When to play, how carefully to refresh, and when to stop."""

import math
from collections.abc import Callable

from pushfold.solver.accuracy import Accuracy, measure
from pushfold.solver.crowds import CROWD
from pushfold.solver.progress import Progress
from pushfold.solver.rounds import LONGEST_PERIOD
from pushfold.solver.search import Effort, Search

HEADS_UP_TARGET = 1e-6
DEEP_BIG_BLINDS = 25
TARGET = 5e-4
CROWDED_TARGET = 2e-3
CROWDED_SHARE = 0.05  # of hands that end with CROWD or more players in

# Rounds, then the refresh after them, whose error is for each seat. Ranges move far at first, so careful values would be wasted.
_OPENING = ((8, Effort(32, 0.15, 1e5)), (16, Effort(32, 0.06, 4e5)), (16, Effort(64, 0.025, 3e6)))
_MOST_DEALS = 5e7
_MOST_ROUNDS = 40_000
_MOST_WORK = 1e7  # vertices x seats x rounds, some seconds of play
_WORK_BETWEEN_REPORTS = 2e5


def default_target(search: Search) -> float:
    stacks = search.spot.stacks
    if len(stacks) == 2:
        # Rounding grows with the stacks.
        return HEADS_UP_TARGET * (1 if min(stacks) <= DEEP_BIG_BLINDS * search.spot.big_blind else 50)
    crowded = search.state.reach[search.tree.endings[search.players >= CROWD]].sum()
    return CROWDED_TARGET if crowded > CROWDED_SHARE else TARGET


def run_to_target(search: Search, progress: Callable[[Progress], object] | None) -> tuple[Accuracy, float]:
    """Return the accuracy reached, and the target that it was held to."""
    work_per_round = search.tree.last_action.size
    stages, worst = 0, math.inf

    def tick() -> None:
        if progress:
            progress(Progress(1 - 0.6**stages, search.rounds, worst))

    def stage(rounds: int, effort: Effort) -> None:
        nonlocal stages
        at_once = LONGEST_PERIOD * math.ceil(_WORK_BETWEEN_REPORTS / work_per_round / LONGEST_PERIOD)
        for played in range(0, rounds, at_once):
            tick()
            search.play(min(at_once, rounds - played))
        search.refresh(effort._replace(error=effort.error * math.sqrt(len(search.spot.stacks))), tick)
        stages += 1

    heads_up = len(search.spot.stacks) == 2
    for rounds, effort in () if heads_up else _OPENING:
        stage(rounds, effort)
    effort, target = _OPENING[-1][1], search.options.target or default_target(search)
    while True:
        stage(max(200 if heads_up else 64, search.rounds // 16 * 8), effort)
        accuracy = measure(search)
        worst, gain = float((accuracy.gain + accuracy.model_error).max()), accuracy.gain.max()
        # Charts are clean only once play has settled well inside the default target.
        settled = gain <= target / (1 if heads_up or search.options.target else 4)
        spent = search.rounds >= min(_MOST_ROUNDS, _MOST_WORK / work_per_round)
        if (worst <= target and settled) or spent:
            break
        if accuracy.model_error.max() > 0.9 * target:
            if effort.most_deals >= _MOST_DEALS and gain < accuracy.model_error.max() / 10:
                break
            effort = Effort(80, effort.error / 1.5, min(2.25 * effort.most_deals, _MOST_DEALS))
    if progress:
        progress(Progress(1.0, search.rounds, worst))
    return accuracy, target
