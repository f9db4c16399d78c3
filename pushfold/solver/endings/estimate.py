"""A quick estimate of what a showdown is worth, which follows the ranges from round to round.

A hand whose odds against each rival are known takes a pot with the chance 1 / (1 + the sum of those odds).
That is exact for two players' chips and a few percent out for more. The solver adds an offset, the gap to
the true value at the last refresh, so only the estimate's changes since then have to be about right.
"""

from typing import Any, NamedTuple

import numpy as np

from pushfold.arrays import Flags, Integers, Singles
from pushfold.game.tree import Tree
from pushfold.kernels.arithmetic import larger, spread
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.kernels.lanes import WIDTH, store
from pushfold.kernels.rows import fetch, smaller
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.results import BEATS
from pushfold.showdown.versus import quick_value
from pushfold.solver.endings.outcomes import Outcomes


class Estimate(NamedTuple):
    """By row of `Outcomes`, that is, by live seat of an ending, unless noted."""

    ending: Integers
    first: Integers  # the first row of the same ending
    past: Integers  # the first of the next
    range: Integers  # the vertex whose range this seat holds
    # [row, slot]: the value of winning nothing, then what it adds to beat everyone up to each later slot.
    stakes: Singles
    swing: Singles  # [ending, seat]: what is at stake, from the best of the results used here to the worst
    # [row, 2]: the least and the most that it is worth. At a cut, a defender can fold, and does so against
    # the hands that a call would pay more.
    bounds: Singles
    # The rest are set at each refresh.
    offsets: Singles  # [row, class]: the true value of the showdown less the estimate
    means: Singles  # [ending, seat]: the mean value over all hands, which a seat that folded receives
    played_means: Singles  # [ending, seat]: what playing the flop adds to that
    # [row of `extra_of`, class]: what the flop adds for a live seat, or its cards for one that folded.
    # Row 0 is zero.
    extras: Singles
    row_of: Integers  # [ending, seat] -> row, or -1 for a seat that folded
    extra_of: Integers  # [ending, seat]


def estimate_of(tree: Tree, outcomes: Outcomes, has_extras: Flags) -> Estimate:
    """`has_extras` is [ending, seat]. Until a refresh, the means are as if one player took every pot."""
    players = outcomes.players
    ending = np.repeat(np.arange(len(players)), players)
    first, rows = outcomes.first_row[ending], np.arange(len(ending))
    slot, last = (rows - first)[:, None], players[ending][:, None] - 1
    beaten = np.minimum(np.arange(tree.live.shape[1]), last)
    # The seat beats everyone up to slot `beaten`, and loses to the next.
    results = BEATS * (3**slot // 3 + (beaten < last) * 3**beaten) * (beaten >= slot)
    gains = outcomes.gains_at(ending[:, None], results)
    stakes = gains[rows, :, outcomes.row_seat]
    stakes[:, 1:] -= stakes[:, :-1].copy()
    starts, row_of = outcomes.first_row[:-1], np.full(tree.live.shape, -1)
    row_of[ending, outcomes.row_seat] = rows
    return Estimate(
        ending=ending,
        first=first,
        past=outcomes.first_row[ending + 1],
        range=tree.last_action[tree.endings[ending], outcomes.row_seat],
        stakes=stakes,
        bounds=_bounds(tree, outcomes, row_of),
        means=np.add.reduceat(gains[:, -1], starts) / players[:, None].astype(np.float32),
        swing=np.maximum.reduceat(gains.max(axis=1), starts) - np.minimum.reduceat(gains.min(axis=1), starts),
        played_means=np.zeros(row_of.shape, np.float32),
        offsets=np.zeros((len(rows), LANES), np.float32),
        extras=np.zeros((has_extras.sum() + 1, LANES), np.float32),
        row_of=row_of,
        extra_of=has_extras * has_extras.cumsum().reshape(row_of.shape),
    )


def _bounds(tree: Tree, outcomes: Outcomes, row_of: Integers) -> Singles:
    bounds = np.tile(np.array([-np.inf, np.inf], np.float32), (len(outcomes.row_seat), 1))
    cuts, defenders = np.nonzero(tree.defenders)
    if len(cuts):
        before = np.array([tree.end(cut).bets for cut in cuts.tolist()]) + tree.posts.antes
        places, each = (tree.live & ~tree.defenders)[cuts].astype(int), np.arange(len(cuts))
        raisers = (before * places).argmax(axis=1)
        places[each, raisers] = 2
        folded = outcomes.worth(np.where(tree.defenders[cuts], before, tree.bets[cuts]), places)
        bounds[row_of[cuts, defenders], 0] = folded[each, defenders]
        bounds[row_of[cuts, raisers], 1] = folded[each, raisers]
    return bounds


@subkernel
def _estimate(estimate: Estimate, odds: Singles, row: int, column: int) -> Any:
    """Lanes of a row's estimate. `odds` is [vertex, class]."""
    first, past = estimate.first[row], estimate.past[row]
    return quick_value(estimate.stakes[row], odds, estimate.range, first, past, row, column)


@subkernel
def value_ending(
    estimate: Estimate, odds: Singles, ending: int, seat: int, values: Singles, place: int
) -> None:
    """Set a row of `values` to what an ending is worth to a seat's classes, against these `odds`."""
    row, extra = estimate.row_of[ending, seat], estimate.extra_of[ending, seat]
    if row < 0 or estimate.past[row] == estimate.first[row] + 1:
        mean = spread(estimate.means[ending, seat] + estimate.played_means[ending, seat])
        for column in range(0, LANES, WIDTH):
            store(mean + fetch(estimate.extras, extra, column), values, place, column)
        return
    least, most = spread(estimate.bounds[row, 0]), spread(estimate.bounds[row, 1])
    for column in range(LANES - WIDTH, -1, -WIDTH):
        value = fetch(estimate.offsets, row, column) + fetch(estimate.extras, extra, column)
        value = value + _estimate(estimate, odds, row, column)
        store(smaller(larger(value, least), most), values, place, column)


@lean_kernel
def _set_estimates(estimate: Estimate, odds: Singles, rows: Integers, values: Singles) -> None:
    for index in range(len(rows)):
        for column in range(0, LANES, WIDTH):
            store(_estimate(estimate, odds, rows[index], column), values, index, column)


def estimated_values(estimate: Estimate, odds: Singles, rows: Integers) -> Singles:
    values = np.empty((len(rows), LANES), np.float32)
    _set_estimates(estimate, odds, rows, values)
    return values
