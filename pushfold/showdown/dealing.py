"""Dealing showdowns at random, for pots with too many players for a table."""

import numpy as np

from pushfold.arrays import Integers, Singles
from pushfold.cards.classes import (
    CLASS_COMBOS,
    CLASS_COUNT,
    COMBO_CLASS,
    COMBO_COUNT,
    COMBO_MASK,
    FIRST_COMBO,
    HIGH_RANK,
    LOW_RANK,
    SUITED,
)
from pushfold.kernels.chance import below, random_bits
from pushfold.kernels.compiled import bit_count, subkernel
from pushfold.showdown.evaluator import ALL_RANKS, FLUSH_STRENGTH, LANES, BoardTables

# One combo stands for each class: the low 16 bits are its ranks in one suit, the high bits in another.
_CLASS_CARDS = np.full(LANES, -1, np.int32)
_CLASS_CARDS[:CLASS_COUNT] = 1 << HIGH_RANK | 1 << (LOW_RANK + 16 * ~SUITED)


@subkernel
def fill_pool(weights: Singles, pool: Integers, counter: int) -> int:
    """Fill `pool` with combos, each class in proportion to its weight. Returns the next counter."""
    total = 0.0
    for hand in range(CLASS_COUNT):
        total += weights[hand]
    edge, filled = random_bits(counter) / 2.0**63, 0
    for hand in range(CLASS_COUNT):
        edge += weights[hand] * (len(pool) / total)
        end = len(pool) if hand == CLASS_COUNT - 1 else min(int(edge), len(pool))
        while filled < end:
            filled += 1
            pool[filled - 1] = FIRST_COMBO[hand] + below(random_bits(counter + filled), CLASS_COMBOS[hand])
    return counter + filled + 1


@subkernel
def seat_anyone(held: Integers, skipped: int) -> int:
    """Start `redeal_hands` with low cards, which are in nobody's way. Returns the cards in use."""
    used, combo = 0, COMBO_COUNT - 1
    for player in range(len(held)):
        while COMBO_MASK[combo] & used:
            combo -= 1
        held[player] = combo
        used |= COMBO_MASK[combo] * (player != skipped)
    return used


@subkernel
def redeal_hands(pools: Integers, size: int, skipped: int, held: Integers, used: int, counter: int) -> int:
    """Offer each player a new hand from their pool, taken if its cards are free. Returns the cards in use.

    Repeated, this is a Metropolis chain on deals that fit one deck. Unlike dealing again at each clash, it
    takes the same time however much the ranges want the same cards. It uses one counter a player.
    """
    for player in range(len(held)):
        if player != skipped:
            offered = pools[player, below(random_bits(counter + player), size)]
            used ^= COMBO_MASK[held[player]]
            held[player] = held[player] if COMBO_MASK[offered] & used else offered
            used |= COMBO_MASK[held[player]]
    return used


@subkernel
def deal_board(tables: BoardTables, acceptance: Singles, used: int, counter: int) -> tuple[int, int, int]:
    """Five free cards, each kept with the chance `acceptance[rank]`: mask, pattern and next counter."""
    board = pattern = dealt = 0
    while dealt < 5:
        bits = random_bits(counter)
        counter += 1
        card = below(bits, 52)
        rank = np.uint32(card) % np.uint32(13)
        kept = ~(used | board) >> card & ((bits >> 40) < acceptance[rank] * np.float32(2**23))
        following = tables.next_pattern[pattern, rank]
        pattern = following if kept else pattern
        board |= kept << card
        dealt += kept
    return board, pattern, counter


@subkernel
def flush_shift(board: int) -> int:
    """Where in a card mask the suit with three or more cards on the board starts; 0 if there is none."""
    shift = 0
    for start in range(13, 52, 13):
        shift += start * (bit_count(board >> start & ALL_RANKS) >= 3)
    return shift


@subkernel
def combo_strength(tables: BoardTables, board: int, pattern: int, shift: int, combo: int) -> int:
    flush = FLUSH_STRENGTH[(board | COMBO_MASK[combo]) >> shift & ALL_RANKS]
    return int(max(tables.plain[pattern, COMBO_CLASS[combo]], flush))


@subkernel
def class_strengths(
    tables: BoardTables, board: int, pattern: int, used: int, bits: int, strengths: Integers
) -> None:
    """The strength of one random combo of every class, or 0 where it needs a card that is in use."""
    first = 13 * (bits >> 40 & 3)
    second = (first + 13 + 13 * below(bits, 3)) % 52
    taken = np.int32(used >> first & ALL_RANKS | (used >> second & ALL_RANKS) << 16)
    plain = tables.plain[pattern]
    for hand in range(LANES):
        strengths[hand] = plain[hand] * (np.int32(_CLASS_CARDS[hand] & taken) == 0)
    shift = flush_shift(board)
    suited = board >> shift & ALL_RANKS
    if bit_count(suited) + 2 * (first == shift) + (second == shift) >= 5:
        lane = 0 if first == shift else 16 if second == shift else 32
        for hand in range(CLASS_COUNT):
            flush = FLUSH_STRENGTH[suited | _CLASS_CARDS[hand] >> lane & ALL_RANKS]
            strengths[hand] = max(strengths[hand], flush) * (strengths[hand] > 0)
