"""Future game simulation: valuing the stacks that a hand leaves by solving the hands that follow.

Going forward, one hand at a time, rough solves say how likely each set of stacks is. Going back, the sets
that matter are solved, each with the values found for the hand after it. Equal sets are solved once.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np

from pushfold.arrays import Floats
from pushfold.errors import InputError
from pushfold.game.next_hand import Table, spot_at, table_after
from pushfold.game.spot import Spot
from pushfold.game.tree import build_tree
from pushfold.parallel.threads import run_jobs
from pushfold.solver.accuracy import measure
from pushfold.solver.progress import Progress
from pushfold.solver.report import equity_after
from pushfold.solver.schedule import run_roughly, run_to_target
from pushfold.solver.search import Search
from pushfold.solver.solution import Options

Result = TypeVar("Result")

NEGLECTED = 0.005  # of the weight of each hand's outcomes: the rarest are valued by the plain model
LONGEST_SECONDS = 3600
_ALWAYS_SECONDS = 2  # but this much solving is done for each hand, however rare the outcomes
_CAREFUL_WEIGHT, _CAREFUL_SEATS = 0.02, 6  # likelier sets at tables this small get a full solve
_TIE = 0.03


class _Ends(NamedTuple):
    """The ways that one hand can end."""

    stacks: Floats  # [end, 3, seat]: chips, bounty money won, and what the plain model makes of both
    weights: Floats
    tables: list[Table | None]  # None where the table has fewer than two players left


def look_ahead(
    spot: Spot,
    options: Options,
    threads: int,
    progress: Callable[[Progress], object] | None = None,
    insist: bool = False,
    shortcuts: bool = True,
) -> Floats:
    """[end, 3, seat]: chips and bounty money that this hand can leave, and their value with `spot.fgs`."""
    options, work = replace(options, method="fp", target=None), _Work(threads, progress)
    neglected, careful_weight = (NEGLECTED, _CAREFUL_WEIGHT) if shortcuts else (0, 0)

    def ends_of(table: Table) -> _Ends:
        return _ends(spot_at(spot, table), options, neglected)

    this_hand = _ends(spot, options, neglected)
    ends, weights = [this_hand], [1.0]
    levels: list[tuple[dict[Table, float], list[_Ends]]] = []
    for hands_left in range(spot.fgs - 1, -1, -1):
        tables = _likeliest(ends, weights, neglected)
        # Tables multiply less after the first hand, as stacks repeat and players bust.
        growth = len(tables) / max(len(ends), 1) if levels else len(tables) ** 0.6
        work.plan(list(tables), growth, hands_left, insist)
        ends, weights = work.run(ends_of, list(tables)) if hands_left else [], list(tables.values())
        levels.append((tables, ends))

    def equity_of(weights: dict[Table, float], futures: dict[Table, Floats], table: Table) -> Floats:
        return _equity(spot_at(spot, table), options, futures.get(table), weights[table] >= careful_weight)

    equities: dict[Table, Floats] = {}
    for tables, ends in reversed(levels):
        # The last hand has no ends, and so is valued by the plain model.
        futures = {table: _revalued(each, equities) for table, each in zip(tables, ends, strict=False)}
        equities = dict(zip(tables, work.run(partial(equity_of, tables, futures), list(tables)), strict=True))
    return _revalued(this_hand, equities)


def _ends(spot: Spot, options: Options, neglected: float) -> _Ends:
    search = Search(spot, build_tree(spot, options.max_allin), options, 1)
    run_roughly(search)
    outcomes, reach = search.outcomes, search.state.reach
    # An ending also counts for the player who is tempted to bring it about.
    tempting = (reach[search.tree.parent[search.acted]] * search.shares()).max(axis=1)
    by_ending = reach[search.tree.endings] + 0.1 * tempting
    by_players = {players: _result_chances(players) for players in set(search.players.tolist())}
    weights = np.concatenate([by_players[players] for players in search.players.tolist()])
    weights *= np.repeat(by_ending / by_ending.sum(), 3 ** (search.players - 1))
    entries = np.flatnonzero(weights >= (neglected / 1e4 if len(spot.stacks) > 4 else 0))
    stacks = outcomes.settled(entries)
    _, first, same = np.unique(outcomes.keys_of(stacks), return_index=True, return_inverse=True)
    tables = [table_after(spot, chips, cash) for chips, cash, _ in stacks[first].tolist()]
    return _Ends(stacks[first], np.bincount(same, weights[entries]).astype(float), tables)


def _result_chances(players: int) -> Floats:
    """As if all had the same range."""
    chances: Floats = np.ones(1)
    for slot in range(1, players):
        chances = np.outer([(1 - _TIE) * slot / (slot + 1), _TIE, (1 - _TIE) / (slot + 1)], chances).ravel()
    return chances


def _seconds(table: Table) -> float:
    """For one solve on one core of an ordinary machine."""
    return float(0.002 * 1.6 ** len(table.stacks))


def _likeliest(ends: Sequence[_Ends], weights: Sequence[float], neglected: float) -> dict[Table, float]:
    """The tables that the next hand is worth solving for, with their weights."""
    tables: dict[Table, float] = defaultdict(float)
    for hand, weight in zip(ends, weights, strict=True):
        for table, share in zip(hand.tables, hand.weights.tolist(), strict=True):
            if table is not None:
                tables[table] += weight * share
    ranked = sorted(tables.items(), key=lambda item: -item[1])
    tail = np.cumsum([weight for _, weight in reversed(ranked)])
    seconds = np.cumsum([_seconds(table) for table, _ in ranked])
    return dict(ranked[: max((seconds <= _ALWAYS_SECONDS).sum(), (tail >= neglected).sum())])


def _equity(spot: Spot, options: Options, future: Floats | None, careful: bool) -> Floats:
    search = Search(spot, build_tree(spot, options.max_allin), options, 1, future)
    if careful and len(spot.stacks) <= _CAREFUL_SEATS:
        return equity_after(search, run_to_target(search, None)[0])
    run_roughly(search)
    return equity_after(search, measure(search))


def _revalued(ends: _Ends, equities: dict[Table, Floats]) -> Floats:
    """The ends whose next hand was solved, with the survivors' values taken from it."""
    solved = [(end, table) for end, table in enumerate(ends.tables) if table and table in equities]
    stacks = ends.stacks[[end for end, _ in solved]]
    for (chips, cash, values), (_, table) in zip(stacks, solved, strict=True):
        # The first survivor has become the big blind, and so comes last.
        values[chips > 0] = cash[chips > 0] + np.roll(equities[table], 1)
    return stacks


class _Work:
    """Spreads solves over threads, and keeps an estimate of how long all of them take."""

    def __init__(self, threads: int, progress: Callable[[Progress], object] | None) -> None:
        self._threads, self._progress = threads, progress
        self._done = self._planned = self._expected = self._fraction = 0.0

    def plan(self, tables: Sequence[Table], growth: float, hands_left: int, insist: bool) -> None:
        """Count in one hand's tables. Each later hand is taken to multiply them by `growth`."""
        seconds = sum(map(_seconds, tables))
        self._planned += seconds * (2 if hands_left else 1)
        self._expected = self._planned + seconds * sum(growth**hand for hand in range(1, hands_left + 1))
        hours = self._expected / self._threads / 3600
        if hours * 3600 > LONGEST_SECONDS and not insist:
            reason = f"would take about {hours:,.{1 if hours < 10 else 0}f} hours here"
            raise InputError("fgs", f"{reason}; look fewer hands ahead, or insist (--insist, insist=True)")

    def run(self, solve_one: Callable[[Table], Result], tables: Sequence[Table]) -> list[Result]:
        results: list[Result] = []
        while len(results) < len(tables):
            self._fraction = max(self._fraction, min(self._done / self._expected, 1))
            if self._progress:
                self._progress(Progress(self._fraction, 0, math.inf))
            each = math.ceil(0.2 / _seconds(max(tables[len(results) :][:99], key=lambda t: len(t.stacks))))
            batch = tables[len(results) : len(results) + each * self._threads]
            results += run_jobs(solve_one, batch, self._threads)
            self._done += sum(map(_seconds, batch))
        return results
