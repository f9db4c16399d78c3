"""The ways to finish a board, in groups that every hand meets alike.

Without flushes only ranks matter, and 2,598,960 boards fall into 6,175 groups. With an eye on one suit,
the boards that allow a flush in it fall into 36,608, by their ranks in that suit and in the others.

So a card is known here by its kind: its rank, plus 13 if it is in the suit that is being watched.
A group's size is the product, over its five slots, of the cards left of the slot's kind. These five
numbers are packed three bits each, so that taking a card from the deck is one subtraction. A slot can
only go below zero above a slot of the same kind that is zero, so a borrow never spoils the product.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Integers
from pushfold.showdown.evaluator import board_tables

KINDS = 26
SLOT_BITS = 3
# Groups are padded with empty ones to a multiple of this, so that vector loops have no remainder.
STRIDE = 64


class Runouts(NamedTuple):
    """Each array has an entry for each group."""

    pattern: Integers  # of the drawn ranks, as a row of `next_pattern` or, with five cards, of `plain`
    suited: Integers  # the drawn ranks in the watched suit, as a mask
    left: Integers  # the packed slots, for a full deck
    taken: Integers  # [kind, group]: what one card of that kind subtracts from `left`
    scale: Integers  # 24 over the orders of equal kinds, which the product counts apart
    ends: Integers  # [k]: the groups that draw at most k cards outside the watched suit come before this


@cache
def rank_runouts(to_come: int) -> Runouts:
    """All boards, by their ranks."""
    kinds = _rows(list(combinations_with_replacement(range(13), to_come)))
    return _pack(kinds, 4, [len(kinds)] * 3)


@cache
def flush_runouts(to_come: int) -> Runouts:
    """The boards that draw at most two cards outside one suit."""
    parts = []
    for outside in range(min(to_come, 2) + 1):
        others = _rows(list(combinations_with_replacement(range(13), outside)))
        suited = _rows(list(combinations(range(13, KINDS), to_come - outside)))
        parts.append(np.hstack([np.tile(others, (len(suited), 1)), np.repeat(suited, len(others), axis=0)]))
    return _pack(np.vstack(parts), 3, [sum(map(len, parts[: outside + 1])) for outside in range(3)])


def _rows(rows: list[tuple[int, ...]]) -> Integers:
    return np.array(rows, np.int64)


def _pack(kinds: Integers, of_a_rank: int, ends: list[int]) -> Runouts:
    """Tabulate groups, each a sorted row of kinds; the deck has `of_a_rank` cards of a kind below 13."""
    count, to_come = kinds.shape
    pattern, suited, left = np.zeros((3, count), np.int64)
    orders = np.ones(count, np.int64)
    taken = np.zeros((KINDS, count), np.uint16)
    for slot, kind in enumerate(kinds.T):
        earlier = (kinds[:, :slot] == kind[:, None]).sum(axis=1)
        pattern = board_tables().next_pattern[pattern, kind % 13]
        suited |= 1 << kind >> 13
        left += np.where(kind < 13, of_a_rank - earlier, 1) << SLOT_BITS * slot
        taken[kind, np.arange(count)] += 1 << SLOT_BITS * slot
        orders *= earlier + 1
    left += sum(1 << SLOT_BITS * slot for slot in range(to_come, 5))

    def padded(table: Integers) -> Integers:
        return np.pad(table.astype(np.uint16), [(0, 0)] * (table.ndim - 1) + [(0, -count % STRIDE)])

    whole_strides = np.array([end + -end % STRIDE for end in ends])
    scale = padded(24 // orders)
    return Runouts(padded(pattern), padded(suited), padded(left), padded(taken), scale, whole_strides)
