"""The audit's kernel: it deals a whole table from one deck and plays the hand out."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers
from pushfold.cards.classes import CLASS_OF_CARDS
from pushfold.chance import below, random_bits
from pushfold.compiled import kernel, subkernel
from pushfold.showdown.evaluator import strength
from pushfold.showdown.results import compiled_result_of
from pushfold.solver.outcomes import Outcomes, gain_of, new_scratch_size


class _Deal(NamedTuple):
    """By seat."""

    hand: Integers
    strength: Integers
    shown: Integers  # scratch


@subkernel
def _action(children: Integers, strategy: Floats, vertex: int, hand: int, counter: int) -> int:
    """The vertex that a hand moves to. One deal's `counter` always gives the same one."""
    coin = random_bits(counter) / 2.0**63
    for child in children[vertex, 1:]:
        if child >= 0:
            coin -= strategy[child, hand]
            if coin < 0:
                return int(child)
    return int(children[vertex, 0])


@subkernel
def _result(outcomes: Outcomes, deal: _Deal, ending: int) -> int:
    first = outcomes.first_row[ending]
    players = outcomes.first_row[ending + 1] - first
    for slot in range(players):
        deal.shown[slot] = deal.strength[outcomes.row_seat[first + slot]]
    return compiled_result_of(deal.shown[:players])


@kernel
def play_deals(
    outcomes: Outcomes,
    children: Integers,
    actor: Integers,
    ending_at: Integers,
    strategy: Floats,
    deals: int,
    counter: int,
) -> tuple[Floats, Floats]:
    """Return [vertex, class]: the count, sum and sum of squares of that action's gain over folding, and
    [seat]: the sum and sum of squares of what the hand paid."""
    seats = len(outcomes.before)
    tally, totals = np.zeros((len(strategy), strategy.shape[1], 3)), np.zeros((seats, 2))
    deck, scratch = np.arange(52), np.zeros(new_scratch_size(outcomes))
    deal = _Deal(np.empty(seats, np.int64), np.empty(seats, np.int64), np.empty(seats, np.int64))
    for _ in range(deals):
        board = 0
        for position in range(5 + 2 * seats):
            other = position + below(random_bits(counter + position), 52 - position)
            deck[position], deck[other] = deck[other], deck[position]
            board |= (position < 5) << deck[position]
        counter += 5 + 2 * seats
        for seat in range(seats):
            first, second = deck[5 + 2 * seat], deck[6 + 2 * seat]
            deal.hand[seat] = CLASS_OF_CARDS[first, second]
            deal.strength[seat] = strength(board | 1 << first | 1 << second)
        vertex = 0
        while actor[vertex] >= 0:
            seat, folding = actor[vertex], 0.0
            for child in children[vertex]:
                if child < 0:
                    continue
                end = child
                while actor[end] >= 0:
                    end = _action(children, strategy, end, deal.hand[actor[end]], counter + actor[end])
                value = gain_of(
                    outcomes, ending_at[end], _result(outcomes, deal, ending_at[end]), seat, scratch
                )
                if child == children[vertex, 0]:
                    folding = float(value)
                    continue
                tally[child, deal.hand[seat], 0] += 1
                tally[child, deal.hand[seat], 1] += value - folding
                tally[child, deal.hand[seat], 2] += (value - folding) ** 2
            vertex = _action(children, strategy, vertex, deal.hand[seat], counter + seat)
        counter += seats
        result = _result(outcomes, deal, ending_at[vertex])
        for seat in range(seats):
            value = gain_of(outcomes, ending_at[vertex], result, seat, scratch)
            totals[seat, 0] += value
            totals[seat, 1] += value**2
    return tally, totals
