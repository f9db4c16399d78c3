"""Valuing endings with four or more players by dealing them. Each deal scores all 169 classes at once."""

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.chance import random_bits
from pushfold.compiled import kernel, subkernel
from pushfold.showdown.dealing import (
    class_strengths,
    combo_strength,
    deal_board,
    fill_pool,
    flush_shift,
    redeal_hands,
    seat_anyone,
)
from pushfold.showdown.evaluator import LANES, BoardTables
from pushfold.showdown.results import compiled_result_of
from pushfold.solver.outcomes import Outcomes, gain_of, new_scratch_size

ONLOOKERS = -1
_POOL = 2048
_WARM_UP = 12


@subkernel
def _score(
    outcomes: Outcomes,
    ending: int,
    slot: int,
    shown: Integers,
    own: Integers,
    sums: Singles,
    counts: Singles,
    scratch: Floats,
) -> None:
    """Add the value of every class against the `shown` strengths. It is a staircase in `own` strength."""
    seat = outcomes.row_seat[outcomes.first_row[ending] + slot]
    shown[slot] = step = 0
    below = gain_of(outcomes, ending, compiled_result_of(shown), seat, scratch)
    for hand in range(LANES):
        dealt = np.float32(own[hand] > 0)
        sums[hand] += below * dealt
        counts[hand] += dealt
    for rival in range(len(shown)):
        # Only a hand that beats all with larger bets can take a pot that we are in.
        shown[slot] = 0
        record, step = shown[rival] > step, max(step, shown[rival])
        if rival < slot - 1 or not (record or rival == slot - 1):
            continue
        shown[slot] = step
        level = gain_of(outcomes, ending, compiled_result_of(shown), seat, scratch)
        shown[slot] = step + 1
        above = gain_of(outcomes, ending, compiled_result_of(shown), seat, scratch)
        if level != below or above != below:
            edge, to_level, to_above = np.int32(step), level - below, above - below
            for hand in range(LANES):
                sums[hand] += (
                    to_above if own[hand] > edge else to_level if own[hand] == edge else np.float32(0)
                )
        below = above


@kernel
def deal_jobs(
    outcomes: Outcomes, tables: BoardTables, hands: Singles, acceptance: Singles, jobs: Integers
) -> Singles:
    """Return [job, sums or counts, class] for jobs of (ending, slot, deals, counter).

    `hands` [row, class] weighs each live seat's classes, and `acceptance` [ending, rank] the board's cards.
    The slot ONLOOKERS deals to every live seat, and its sums are by seat.
    """
    seats = len(outcomes.before)
    totals, scratch = np.zeros((len(jobs), 2, LANES), np.float32), np.zeros(new_scratch_size(outcomes))
    pools, own = np.empty((seats, _POOL), np.int16), np.empty(LANES, np.int32)
    all_held, all_shown = np.empty(seats, np.int64), np.empty(seats, np.int64)
    for job in range(len(jobs)):
        ending, slot, deals, counter = jobs[job, 0], jobs[job, 1], jobs[job, 2], jobs[job, 3]
        first, size = outcomes.first_row[ending], min(deals, _POOL)
        players = outcomes.first_row[ending + 1] - first
        held, shown, sums, counts = all_held[:players], all_shown[:players], totals[job, 0], totals[job, 1]
        used = seat_anyone(held, slot)
        for deal in range(-_WARM_UP, deals):
            if deal == -_WARM_UP or (deal > 0 and deal % _POOL == 0):
                for player in range(players):
                    if player != slot:
                        counter = fill_pool(hands[first + player], pools[player, :size], counter)
            used = redeal_hands(pools, size, slot, held, used, counter)
            counter += players
            if deal < 0:
                continue
            board, pattern, counter = deal_board(tables, acceptance[ending], used, counter)
            shift = flush_shift(board)
            for player in range(players):
                shown[player] = combo_strength(tables, board, pattern, shift, held[player])
            if slot == ONLOOKERS:
                result = compiled_result_of(shown)
                for seat in range(seats):
                    sums[seat] += gain_of(outcomes, ending, result, seat, scratch)
            else:
                class_strengths(tables, board, pattern, shift, used | board, random_bits(counter), own)
                counter += 1
                _score(outcomes, ending, slot, shown, own, sums, counts, scratch)
    return totals
