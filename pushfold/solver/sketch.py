"""A quick sketch of what a showdown is worth, which follows the ranges from round to round.

A hand whose odds against each rival are known takes a pot with the chance 1 / (1 + the sum of those odds).
That is exact for two players' chips and a few percent out for more. The solver adds an offset, the gap to
the true value at the last refresh, so only the sketch's changes since then have to be about right.
"""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Integers, Singles
from pushfold.game.tree import Tree
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.results import BEATS
from pushfold.solver.outcomes import Outcomes


class Sketch(NamedTuple):
    """By row of `Outcomes`, that is, by live seat of an ending, unless noted."""

    ending: Integers
    first: Integers  # the first row of the same ending
    range: Integers  # the vertex whose range this seat holds
    # [row, slot]: the value of winning nothing, then what it adds to beat everyone up to each later slot.
    stakes: Singles
    means: Singles  # [ending, seat]: a guess at the mean value, as if one player took every pot
    swing: Singles  # [ending, seat]: what is at stake, from the best of the results used here to the worst


def sketch_of(tree: Tree, outcomes: Outcomes) -> Sketch:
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
    starts = outcomes.first_row[:-1]
    return Sketch(
        ending=ending,
        first=first,
        range=tree.last_action[tree.endings[ending], outcomes.row_seat],
        stakes=stakes,
        means=np.add.reduceat(gains[:, -1], starts) / players[:, None].astype(np.float32),
        swing=np.maximum.reduceat(gains.max(axis=1), starts) - np.minimum.reduceat(gains.min(axis=1), starts),
    )


@subkernel
def add_sketch(sketch: Sketch, odds: Singles, row: int, values: Singles, against: Singles) -> None:
    """Add a row's sketch to `values`. `odds` is [vertex, class], and `against` is scratch."""
    first, stake = sketch.first[row], sketch.stakes[row, 0]
    for hand in range(LANES):
        values[hand] += stake
        against[hand] = 1
    for rival in range(first, len(sketch.first)):
        if sketch.first[rival] != first:
            break
        if rival != row:
            rival_odds = odds[sketch.range[rival]]
            for hand in range(LANES):
                against[hand] += rival_odds[hand]
        stake = sketch.stakes[row, rival - first]
        if stake != 0 and rival != first:
            for hand in range(LANES):
                values[hand] += stake / against[hand]


@lean_kernel
def _add_sketches(sketch: Sketch, odds: Singles, rows: Integers, values: Singles, against: Singles) -> None:
    for index in range(len(rows)):
        add_sketch(sketch, odds, rows[index], values[index], against)


def sketch_values(sketch: Sketch, odds: Singles, rows: Integers) -> Singles:
    values = np.zeros((len(rows), LANES), np.float32)
    _add_sketches(sketch, odds, rows, values, np.empty(LANES, np.float32))
    return values
