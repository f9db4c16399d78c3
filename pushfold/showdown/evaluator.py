"""The strength of seven cards.

A strength is a 16-bit number above 0: the higher one wins, and `strength >> 12` indexes CATEGORIES.
`strength` works it out from a card mask. Loops that put many hands on one board look it up instead,
in `board_tables()`: a hand is worth the better of its ranks alone and its flush.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Integers
from pushfold.cards.classes import CLASS_COUNT, HIGH_RANK, LOW_RANK
from pushfold.kernels.compiled import bit_count, kernel, lean_kernel, subkernel

CATEGORIES = (
    "high card",
    "pair",
    "two pair",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
)
ALL_RANKS = 8191
# Rows of hand classes are padded to a whole number of vector registers.
LANES = 176


def _rank_set_tables() -> tuple[Integers, Integers, Integers]:
    """For each set of ranks: its best k ranks, its place among sets of its size, and its best straight."""
    masks = np.arange(ALL_RANKS + 1)
    sizes = np.bitwise_count(masks)
    best = np.zeros((6, len(masks)), np.uint16)
    place = np.zeros(len(masks), np.uint16)
    for size in range(1, 6):
        left = masks ^ best[size - 1]
        best[size] = best[size - 1] | (1 << np.frexp(left)[1] >> 1)
        place[sizes == size] = np.arange((sizes == size).sum())
    straight = np.zeros(len(masks), np.uint16)
    ace_low = masks << 1 | masks >> 12
    for low in range(10):
        straight[ace_low >> low & 31 == 31] = low + 1
    return best, place, straight


_BEST, _PLACE, _STRAIGHT = _rank_set_tables()
# By the ranks held in one suit; 0 for fewer than five.
FLUSH_STRENGTH = np.where(_STRAIGHT > 0, 8 << 12 | _STRAIGHT, 5 << 12 | _PLACE[_BEST[5]]).astype(np.uint16)
FLUSH_STRENGTH[np.bitwise_count(np.arange(ALL_RANKS + 1)) < 5] = 0


@subkernel
def _rank_strength(once: int, twice: int, thrice: int, quads: int) -> int:
    """Strength without flushes, from the ranks held at least once, twice, three and four times."""
    trips = _BEST[1, thrice]
    if quads:
        category, main, kickers = 7, quads, _BEST[1, once ^ quads]
    elif trips and twice != trips:
        category, main, kickers = 6, trips, _BEST[1, twice ^ trips]
    elif _STRAIGHT[once]:
        return int(4 << 12 | _STRAIGHT[once])
    elif trips:
        category, main, kickers = 3, trips, _BEST[2, once ^ trips]
    elif bit_count(twice) > 1:
        return int(2 << 12 | 13 * _PLACE[_BEST[2, twice]] + _PLACE[_BEST[1, once ^ _BEST[2, twice]]])
    elif twice:
        category, main, kickers = 1, twice, _BEST[3, once ^ twice]
    else:
        return int(1 + _PLACE[_BEST[5, once]])
    return int(category << 12 | 286 * _PLACE[main] + _PLACE[kickers])  # 286 sets of three kickers


@kernel
def strength(cards: int) -> int:
    """The strength of the best five among five to seven cards, given as a mask."""
    c, d, h, s = cards & ALL_RANKS, cards >> 13 & ALL_RANKS, cards >> 26 & ALL_RANKS, cards >> 39
    # Seven cards with a flush hold no full house or quads.
    flush = FLUSH_STRENGTH[c] | FLUSH_STRENGTH[d] | FLUSH_STRENGTH[h] | FLUSH_STRENGTH[s]
    if flush:
        return int(np.int64(flush))
    twice = (c | d) & (h | s) | c & d | h & s
    return _rank_strength(c | d | h | s, twice, c & d & (h | s) | h & s & (c | d), c & d & h & s)


class BoardTables(NamedTuple):
    """Strengths by a board's pattern, which is its five ranks without their suits."""

    # [pattern of k cards, rank] -> pattern of k + 1. Start at row 0; the fifth step gives a row of `plain`.
    next_pattern: Integers
    # [pattern of five cards, class] -> strength without flushes; 0 where five cards would share a rank.
    plain: Integers


@lean_kernel
def _fill_plain(patterns: Integers, high: Integers, low: Integers, plain: Integers) -> None:
    for row in range(len(patterns)):
        for hand in range(CLASS_COUNT):
            once = twice = thrice = quads = too_many = 0
            for card in range(7):
                bit = 1 << (patterns[row, card] if card < 5 else high[hand] if card == 5 else low[hand])
                too_many |= quads & bit
                quads |= thrice & bit
                thrice |= twice & bit
                twice |= once & bit
                once |= bit
            plain[row, hand] = 0 if too_many else _rank_strength(once, twice, thrice, quads)


@cache
def board_tables() -> BoardTables:
    patterns = [np.array(list(combinations_with_replacement(range(13), k)), np.int64) for k in range(6)]
    steps, first_row = [], 0
    for size in range(5):
        first_row += len(patterns[size])
        # Sums of -6^(12 - rank) tell patterns apart, and rise in the order that they are listed.
        keys, longer = (-(6 ** (12 - patterns[k])).sum(axis=1) for k in (size, size + 1))
        rows = np.searchsorted(longer, keys[:, None] - 6 ** (12 - np.arange(13)))
        steps.append(rows + (first_row if size < 4 else 0))
    plain = np.zeros((len(patterns[5]), LANES), np.uint16)
    _fill_plain(patterns[5], HIGH_RANK, LOW_RANK, plain)
    return BoardTables(np.concatenate(steps).astype(np.uint16), plain)
