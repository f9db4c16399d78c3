"""The audit's kernels: they deal whole tables from one deck and play the hands out."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Flags, Floats, Integers, Singles
from pushfold.cards.classes import CLASS_OF_CARDS
from pushfold.game.tree import RAISE, Tree
from pushfold.kernels.chance import below, random_bits
from pushfold.kernels.compiled import kernel, subkernel
from pushfold.showdown.evaluator import strength
from pushfold.showdown.results import compiled_result_of
from pushfold.solver.outcomes import Outcomes

_AT_ONCE = 10_000


class _Game(NamedTuple):
    children: Integers
    actor: Integers
    ending_at: Integers
    contenders: Integers
    first_result: Integers
    strategy: Floats


def play_deals(
    tree: Tree, outcomes: Outcomes, strategy: Floats, deals: int, seed: int
) -> tuple[Floats, Floats]:
    """Return [vertex, class]: the count, sum and sum of squares of that action's gain over folding, and
    [seat]: the sum and sum of squares of what the hand paid."""
    game = _Game(
        tree.children, tree.actor, tree.ending_at, outcomes.contenders, outcomes.first_result, strategy
    )
    seats, random = len(outcomes.before), np.random.default_rng(seed)
    tally, totals = np.zeros((*strategy.shape, 3)), np.zeros((seats, 2))
    trials = np.empty((_AT_ONCE * seats * tree.children.shape[1], 5), np.int32)
    for done in range(0, deals, _AT_ONCE):
        played, wanted = np.empty(min(_AT_ONCE, deals - done), np.int64), outcomes.none_wanted()
        count = _deal(game, int(random.integers(2**62)), played, trials, wanted)
        outcomes.fill(wanted)
        _add_up(outcomes.gains, played, trials[:count], tally, totals)
    return tally, totals


@subkernel
def _action(game: _Game, vertex: int, hands: Integers, counter: int) -> int:
    """The vertex that the seat to act moves to. Within one deal it is always the same one."""
    coin, hand = random_bits(counter + vertex) / 2.0**63, hands[game.actor[vertex]]
    for child in game.children[vertex, 1:]:
        if child >= 0:
            coin -= game.strategy[child, hand]
            if coin < 0:
                return int(child)
    return int(game.children[vertex, 0])


@subkernel
def _advance(game: _Game, vertex: int, seat: int, hands: Integers, counter: int) -> int:
    """Play on to the next turn of `seat`, or to the end."""
    while game.actor[vertex] >= 0 and game.actor[vertex] != seat:
        vertex = _action(game, vertex, hands, counter)
    return vertex


@subkernel
def _play_out(game: _Game, vertex: int, table: Integers, counter: int) -> int:
    """The entry of `Outcomes.gains` that the hand ends on. `table` holds classes, strengths and scratch."""
    vertex = _advance(game, vertex, -1, table[0], counter)
    ending, players = game.ending_at[vertex], 0
    for seat in game.contenders[ending]:
        if seat < 0:
            break
        table[2, players] = table[1, seat]
        players += 1
    return int(game.first_result[ending] + compiled_result_of(table[2, :players]))


@subkernel
def _try_actions(
    game: _Game, vertex: int, table: Integers, counter: int, trials: Integers, wanted: Flags
) -> int:
    """Write a trial for each action but the fold: its vertex, seat, class, entry, and the fold's entry."""
    seat, count, folding = game.actor[vertex], 0, -1
    for child in game.children[vertex]:
        if child >= 0:
            entry = _play_out(game, child, table, counter)
            wanted[entry] = True
            if folding < 0:
                folding = entry
            else:
                trial, count = trials[count], count + 1
                trial[0], trial[1], trial[2], trial[3], trial[4] = child, seat, table[0, seat], entry, folding
    return count


@kernel
def _deal(game: _Game, counter: int, played: Integers, trials: Integers, wanted: Flags) -> int:
    """Fill `played` with how each deal ends and `trials` with how it might have, and count the trials."""
    seats, count = game.contenders.shape[1], 0
    deck, table = np.arange(52), np.empty((3, seats), np.int64)
    for deal in range(len(played)):
        board = 0
        for position in range(5 + 2 * seats):
            other = position + below(random_bits(counter + position), 52 - position)
            deck[position], deck[other] = deck[other], deck[position]
            board |= (position < 5) << deck[position]
        counter += 5 + 2 * seats
        for seat in range(seats):
            first, second = deck[5 + 2 * seat], deck[6 + 2 * seat]
            table[0, seat], table[1, seat] = (
                CLASS_OF_CARDS[first, second],
                strength(board | 1 << first | 1 << second),
            )
        played[deal] = _play_out(game, 0, table, counter)
        wanted[played[deal]] = True
        vertex, latest_seat = 0, -1
        while game.actor[vertex] > latest_seat:
            latest_seat = game.actor[vertex]
            count += _try_actions(game, vertex, table, counter, trials[count:], wanted)
            # A second turn is tried with every hand, since a best response may raise with others.
            if game.children.shape[1] > RAISE and game.children[vertex, RAISE] >= 0:
                again = _advance(game, game.children[vertex, RAISE], latest_seat, table[0], counter)
                if game.actor[again] >= 0:
                    count += _try_actions(game, again, table, counter, trials[count:], wanted)
            vertex = _action(game, vertex, table[0], counter)
        counter += len(game.actor)
    return count


@kernel
def _add_up(gains: Singles, played: Integers, trials: Integers, tally: Floats, totals: Floats) -> None:
    for entry in played:
        for seat in range(len(totals)):
            totals[seat, 0] += gains[entry, seat]
            totals[seat, 1] += gains[entry, seat] * gains[entry, seat]
    for trial in trials:
        lead, cell = gains[trial[3], trial[1]] - gains[trial[4], trial[1]], tally[trial[0], trial[2]]
        cell[0] += 1
        cell[1] += lead
        cell[2] += lead * lead
