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
_CAREFUL = Effort(64, 0.025, 3e6)
_DEEP_POT = 50  # with more at stake, the three-player table is read at its full rank
_MOST_DEALS = 5e7
_MOST_ROUNDS = 40_000
_MOST_WORK = 3e7  # vertices x seats x rounds: some seconds of play
_WORK_BETWEEN_REPORTS = 5e5


def default_target(search: Search) -> float:
    stacks = search.spot.stacks
    if len(stacks) == 2:
        deep = min(stacks) > DEEP_BIG_BLINDS * search.spot.big_blind
        return DEEP_HEADS_UP_TARGET if deep else HEADS_UP_TARGET
    crowded = search.state.reach[search.tree.endings[search.players >= CROWD]].sum()
    return HARD_TARGET if crowded > CROWDED_SHARE or search.spot.raise_to or search.spot.fgs else TARGET


def _whole_periods(rounds: float) -> int:
    return LONGEST_PERIOD * math.ceil(rounds / LONGEST_PERIOD)


def run_roughly(search: Search) -> None:
    """Play just long enough for the seats' equities, which settle well before their ranges do."""
    seats = len(search.spot.stacks)
    for rounds, effort in _ROUGH if seats > 2 else ((96, _CAREFUL),):
        search.play(rounds)
        search.refresh(effort._replace(error=effort.error * math.sqrt(seats)), lambda: None)


def run_to_target(search: Search, progress: Callable[[Progress], object] | None) -> tuple[Accuracy, float]:
    """Return the accuracy reached, and the target that it was held to."""
    vertices, seats = search.tree.last_action.shape
    stages, worst = 0, math.inf

    def tick() -> None:
        if progress:
            progress(Progress(1 - 0.6**stages, search.rounds, worst))

    def stage(rounds: int, effort: Effort) -> None:
        nonlocal stages
        at_once = _whole_periods(_WORK_BETWEEN_REPORTS / (vertices * seats))
        for played in range(0, rounds, at_once):
            tick()
            search.play(min(at_once, rounds - played))
        search.refresh(effort._replace(error=effort.error * math.sqrt(seats)), tick)
        stages += 1

    deep = search.sketch.swing[search.players == 3].max(initial=0) > _DEEP_POT
    effort = _CAREFUL._replace(rank=80) if deep else _CAREFUL
    for rounds, early_effort in (*_OPENING, (16, effort)) if seats > 2 else ():
        stage(rounds, early_effort)
    target = search.options.target or default_target(search)
    # Far more rounds than the target needs, where they are cheap, leave fewer hands mixed by accident.
    fewest_rounds = min(200, 400 / vertices**0.2)
    error_before_more_effort = math.inf
    while True:
        stage(_whole_periods(max(fewest_rounds, search.rounds / 2)), effort)
        accuracy = measure(search)
        worst = float((accuracy.gain + accuracy.model_error).max())
        gain, model_error = accuracy.gain.max(), accuracy.model_error.max()
        settled = gain <= target / 4 or seats == 2 or search.options.target
        if (worst <= target and settled) or search.rounds >= min(
            _MOST_ROUNDS, _MOST_WORK / (vertices * seats)
        ):
            break
        if model_error <= 0.9 * target:
            continue
        if effort.most_deals < _MOST_DEALS and model_error < 0.9 * error_before_more_effort:
            effort = Effort(80, effort.error / 1.4, min(2 * effort.most_deals, _MOST_DEALS))
            error_before_more_effort = model_error
        elif model_error > target and gain < model_error / 10:
            break  # what is left is the error of the tables, or would take too many deals
    if progress:
        progress(Progress(1.0, search.rounds, worst))
    return accuracy, target
