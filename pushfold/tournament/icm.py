"""The Independent Chip Model: what stacks are worth in prize money."""

import numpy as np

from pushfold.arrays import Floats
from pushfold.compiled import kernel
from pushfold.errors import InputError
from pushfold.game.amounts import Amounts, parse_amounts
from pushfold.payoffs.harville import one_table_equities

MAX_PLAYERS = 20


def icm(stacks: Amounts, payouts: Amounts) -> list[float]:
    """Each player's expected prize by Malmuth-Harville. Players with no chips share the last places.

    >>> [round(equity, 2) for equity in icm([50, 30, 20], [70, 30])]
    [45.18, 32.25, 22.57]
    """
    chips, paid = np.array(parse_amounts(stacks, "stacks")), parse_amounts(payouts, "payouts")
    if not 2 <= len(chips) <= MAX_PLAYERS:
        raise InputError("stacks", f"needs 2 to {MAX_PLAYERS} players, not {len(chips)}")
    if not chips.any():
        raise InputError("stacks", "nobody has any chips")
    if not paid:
        raise InputError("payouts", "needs at least one prize")
    prizes = np.array([*paid, *[0.0] * len(chips)])[: len(chips)]
    alive = chips > 0
    equities = np.full(len(chips), prizes[alive.sum() :].sum() / max((~alive).sum(), 1))
    equities[alive] = _one_table(chips[alive], prizes)
    return [float(equity) for equity in equities]


@kernel
def _one_table(stacks: Floats, prizes: Floats) -> Floats:
    equities = np.empty(len(stacks))
    one_table_equities(stacks, prizes, equities, np.empty(2 << len(stacks)))
    return equities
