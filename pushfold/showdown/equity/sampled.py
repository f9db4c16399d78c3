"""Equity by dealing at random, for questions too large to enumerate."""

from functools import cache
from math import ceil, sqrt

import numpy as np

from pushfold.arrays import Floats, Integers
from pushfold.cards.classes import CLASS_OF_CARDS, COMBO_CARDS, COMBO_MASK
from pushfold.cards.deck import card_mask
from pushfold.kernels.compiled import bit_count, kernel
from pushfold.parallel.threads import run_jobs
from pushfold.showdown.equity.dealer import RANDOM_BITS, Dealer, random_bits
from pushfold.showdown.equity.question import Question
from pushfold.showdown.evaluator import ALL_RANKS, CATEGORIES, FLUSH_STRENGTH, board_tables

# The spread between independent batches gives the standard error, itself good to about 7%.
BATCHES = 100
DEFAULT_SAMPLES = 5_000_000
# In the dealer's units of cost. About a second, and a fiftieth of one so that Ctrl-C is heard.
DEFAULT_WORK = 300_000_000
MAX_BATCH_WORK = 6_000_000
BOARD_COST = 15
# Boards that are played at a time: few enough to leave the processor's cache to the tables.
CHUNK = 8192
_RANK_OF = (np.arange(52) % 13).astype(np.uint8)
_FULL_HOUSE = CATEGORIES.index("full house") << 12
# The 91 pairs of ranks as classes, and each combo's place among them.
_RANK_PAIRS, _RANK_PAIR_OF = np.unique(
    CLASS_OF_CARDS[COMBO_CARDS[:, 0] % 13, 13 + COMBO_CARDS[:, 1] % 13], return_inverse=True
)


def sample_deals(question: Question, samples: int | None, seed: int, threads: int) -> tuple[Floats, int]:
    """[batch, player, k]: the weight of the deals won by that player and k others; and the deals played."""
    dealer, credit = Dealer(question), _credit(len(question.ranges))
    # Most of the variance is the board's, so each set of hands meets a few: more, the dearer it was to draw.
    boards = max(1, round(sqrt((5 - len(question.board)) * (dealer.cost + 6) / 3)))
    cost = dealer.cost / boards + BOARD_COST
    samples = samples or min(DEFAULT_SAMPLES, round(DEFAULT_WORK / cost))
    rounds = ceil(samples * cost / (BATCHES * MAX_BATCH_WORK))
    size = ceil(samples / (rounds * BATCHES * boards))

    def run_batch(counters: list[int]) -> tuple[Floats, int]:
        hands, weights = dealer.draw(counters[0], size)
        by_winners, step = np.zeros(len(credit)), CHUNK // boards
        for first in range(0, len(hands), step):
            part = slice(first, first + step)
            _play(question, hands[part], weights[part], boards, counters[1] + first * boards, by_winners)
        return np.einsum("w,wpk->pk", by_winners, credit), len(hands) * boards

    random, tallies, played = np.random.default_rng(seed), np.zeros((BATCHES, *credit.shape[1:])), 0
    # The error cannot be judged while many batches hold nothing but dead ends.
    while rounds > 0 or np.count_nonzero(tallies.any(axis=(1, 2))) < BATCHES / 2:
        counters = random.integers(1 << 62, size=(BATCHES, 2)).tolist()
        more, deals = zip(*run_jobs(run_batch, counters, threads), strict=True)
        tallies, played, rounds = tallies + more, played + sum(deals), rounds - 1
    return tallies, played


def _credit(players: int) -> Floats:
    """[winners as a mask, player, k]: 1 if the player is among k + 1 winners."""
    winners = np.arange(1 << players)[:, None, None]
    among = winners >> np.arange(players)[:, None] & 1
    return np.asarray(among * (np.bitwise_count(winners) == np.arange(1, players + 1)), np.float64)


@cache
def _standings() -> Integers:
    """[pattern, pair of ranks]: its place on that board without flushes, plus 128 from a full house up.

    Sampling waits on memory, and this says as much as `plain` in a quarter of the room.
    """
    plain = board_tables().plain[:, _RANK_PAIRS]
    order = plain.argsort(axis=1, kind="stable")
    rising = np.take_along_axis(plain, order, axis=1)
    places = (np.diff(rising, axis=1, prepend=0) > 0).cumsum(axis=1) + 128 * (rising >= _FULL_HOUSE)
    standings = np.empty(plain.shape, np.uint8)
    np.put_along_axis(standings, order, places, axis=1)
    return standings


def _play(
    question: Question, hands: Integers, weights: Floats, boards: int, counter: int, by_winners: Floats
) -> None:
    """Play each row of `hands` on some boards, and add its weight to `by_winners[winners as a mask]`."""
    next_pattern = board_tables().next_pattern
    pattern = 0
    for card in question.board:
        pattern = int(next_pattern[pattern, card % 13])
    dealt = np.empty(len(hands) * boards, np.int64)
    patterns, shifts = np.empty((2, len(dealt)), np.uint16)
    start = (card_mask(question.board), pattern, card_mask(question.board + question.dead), counter)
    _deal_boards(hands, COMBO_MASK, start, next_pattern, np.empty(52, np.uint32), dealt, patterns, shifts)
    tables = (COMBO_MASK, _RANK_PAIR_OF, _standings(), FLUSH_STRENGTH)
    _find_winners(
        hands, weights, (dealt, patterns, shifts), tables, np.zeros((4, len(dealt)), np.uint16), by_winners
    )


# Indices below are unsigned where it counts, which spares numba's check for negative ones.


@kernel
def _deal_boards(
    hands: Integers,
    masks: Integers,
    start: tuple[int, int, int, int],
    next_pattern: Integers,
    deck: Integers,
    dealt: Integers,
    patterns: Integers,
    shifts: Integers,
) -> None:
    """Give each board's cards, its pattern, and the first bit of the one suit that might make a flush."""
    board, first_pattern, known, counter = start
    boards, to_come = len(dealt) // max(len(hands), 1), 5 - bit_count(board)
    for deal in range(len(hands)):
        used, gone = known, 0
        for player in range(hands.shape[1]):
            used |= masks[hands[deal, player]]
        for card in range(52):
            deck[card] = card
        while used:
            deck[np.uint64(bit_count(~used & used - 1))] = deck[np.uint64(gone)]
            used, gone = used & used - 1, gone + 1
        for place in range(np.uint64(deal * boards), np.uint64((deal + 1) * boards)):
            counter += 1
            bits, cards, pattern = random_bits(counter), board, np.uint16(first_pattern)
            # A partial shuffle. The fraction left over from one draw makes the next.
            for slot in range(gone, gone + to_come):
                bits *= 52 - slot
                here, there = np.uint64(slot), np.uint64(slot + (bits >> RANDOM_BITS))
                bits &= (1 << RANDOM_BITS) - 1
                drawn = deck[there]
                deck[there], deck[here] = deck[here], drawn
                cards |= 1 << drawn
                pattern = next_pattern[pattern, _RANK_OF[drawn]]
            dealt[place], patterns[place] = cards, pattern
    for each in range(len(dealt)):
        shift = 0
        for suit in range(1, 4):
            shift += 13 * suit * (bit_count(dealt[each] >> 13 * suit & ALL_RANKS) >= 3)
        shifts[each] = shift


@kernel
def _find_winners(
    hands: Integers,
    weights: Floats,
    all_boards: tuple[Integers, Integers, Integers],
    tables: tuple[Integers, Integers, Integers, Integers],
    scratch: Integers,
    by_winners: Floats,
) -> None:
    """Add each board's weight to `by_winners`. `scratch` starts at 0 and is overwritten."""
    dealt, patterns, shifts = all_boards
    masks, rank_pairs, standings, flush_strength = tables
    flushes, plain, top, winners = scratch[0], scratch[1], scratch[2], scratch[3]
    boards = len(dealt) // max(len(hands), 1)
    for player in range(hands.shape[1]):
        for deal in range(len(hands)):
            own, column = masks[hands[deal, player]], np.uint64(rank_pairs[hands[deal, player]])
            for place in range(np.uint64(deal * boards), np.uint64((deal + 1) * boards)):
                flushes[place] = flush_strength[(dealt[place] | own) >> shifts[place] & ALL_RANKS]
                plain[place] = standings[patterns[place], column]
        bit = np.uint16(1 << player)
        for place in range(len(dealt)):
            strength = max(np.uint16(plain[place] + _FULL_HOUSE * (plain[place] >= 128)), flushes[place])
            best = top[place]
            winners[place] = winners[place] * (strength <= best) | bit * (strength >= best)
            top[place] = max(best, strength)
    for deal in range(len(hands)):
        for place in range(np.uint64(deal * boards), np.uint64((deal + 1) * boards)):
            by_winners[winners[place]] += weights[deal]
