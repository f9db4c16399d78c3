"""The value to each seat of every result of every ending: where the tree meets the payoff model."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.compiled import kernel, subkernel
from pushfold.game.spot import Spot
from pushfold.game.stakes import payoffs_of
from pushfold.game.tree import Tree
from pushfold.payoffs.model import Payoffs, scratch_size, settle, value_stacks


class Outcomes(NamedTuple):
    """A table that is filled as it is read, since ten players have 350,000 results and few come up.

    Each live seat of each ending has a row. An ending's rows are together, largest bet first.
    """

    payoffs: Payoffs
    before: Floats  # [seat]: the worth of the starting stacks
    unit: float  # a big blind, or 1% of the table's equity
    bets: Floats  # [ending, seat]
    first_row: Integers  # [ending + 1]
    row_seat: Integers  # [row]
    first_result: Integers  # [ending]
    gains: Singles  # [first_result + result, seat]: (value - before) / unit, or NaN until it is read

    @property
    def leaks(self) -> bool:
        """Whether value can leave the table, as rake or to the other tables."""
        return bool(self.payoffs.rake or self.payoffs.field.size)


def outcomes_of(spot: Spot, tree: Tree) -> Outcomes:
    payoffs = payoffs_of(spot)
    before = value_stacks(payoffs, payoffs.stacks)
    by_bet = np.argsort(np.where(tree.live, -tree.bets, np.inf), axis=1, kind="stable")
    players = tree.live.sum(axis=1)
    results = 3 ** (players - 1)
    return Outcomes(
        payoffs=payoffs,
        before=before,
        unit=float(before.sum() / 100) if payoffs.in_money else spot.big_blind,
        bets=tree.bets,
        first_row=np.concatenate([[0], players.cumsum()]),
        row_seat=by_bet[np.arange(len(before)) < players[:, None]],
        first_result=results.cumsum() - results,
        gains=np.full((results.sum(), len(before)), np.nan, np.float32),
    )


@subkernel
def new_scratch_size(outcomes: Outcomes) -> int:
    return len(outcomes.before) + scratch_size(outcomes.payoffs)


@subkernel
def _fill(outcomes: Outcomes, ending: int, result: int, scratch: Floats) -> None:
    seats = len(outcomes.before)
    contenders = outcomes.row_seat[outcomes.first_row[ending] : outcomes.first_row[ending + 1]]
    settle(outcomes.payoffs, outcomes.bets[ending], contenders, result, scratch[:seats], scratch[seats:])
    for seat in range(seats):
        gain = (scratch[seat] - outcomes.before[seat]) / outcomes.unit
        outcomes.gains[outcomes.first_result[ending] + result, seat] = gain


@subkernel
def gain_of(outcomes: Outcomes, ending: int, result: int, seat: int, scratch: Floats) -> np.float32:
    """One entry of `gains`. Threads that race to fill it write the same numbers."""
    index = outcomes.first_result[ending] + result
    if np.isnan(outcomes.gains[index, seat]):
        _fill(outcomes, ending, result, scratch)
    gain: np.float32 = outcomes.gains[index, seat]
    return gain


@kernel
def _fill_each(outcomes: Outcomes, endings: Integers, results: Integers) -> None:
    scratch = np.zeros(new_scratch_size(outcomes))
    for index in range(len(endings)):
        gain_of(outcomes, endings[index], results[index], 0, scratch)


def gains_at(outcomes: Outcomes, endings: Integers, results: Integers) -> Singles:
    """[..., seat] for endings and results that broadcast together."""
    endings, results = endings + 0 * results, results + 0 * endings
    _fill_each(outcomes, endings.ravel(), results.ravel())
    gains: Singles = outcomes.gains[outcomes.first_result[endings] + results]
    return gains
