"""Equity by dealing at random, for questions too large to enumerate.

Hands are drawn independently, and all thrown back if two share a card. Where that nearly always
happens, the players draw in turn from what is left, and the deal carries a weight that undoes the bias.
Each set of hands meets a few boards, more of them the dearer it was to draw.
"""

from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers
from pushfold.cards.classes import COMBO_CARDS, COMBO_CLASS, COMBO_MASK
from pushfold.cards.deck import card_mask
from pushfold.compiled import bit_count, kernel, subkernel
from pushfold.showdown.equity.question import Question, no_deal
from pushfold.showdown.evaluator import ALL_RANKS, FLUSH_STRENGTH, board_tables
from pushfold.threads import run_jobs

# The spread between independent batches gives the standard error, itself good to about 7%.
BATCHES = 100
MAX_BATCH = 50_000
# Throwing hands back is the cheaper way while at least this share of the tries succeeds.
LEAST_SUCCESS = 0.01
TRIAL = 4096
GUIDE_BITS = 12
RANDOM_BITS = 53


class Dealer(NamedTuple):
    """What drawing hands needs. Arrays other than `starts` and `guide` follow `Question.combos`."""

    starts: Integers
    masks: Integers
    chances: Floats  # they sum to 1 for each player
    # Drawing with replacement: the first combo whose bound is above a random number; `guide` jumps near it.
    bounds: Integers
    guide: Integers


def sample_deals(question: Question, samples: int, seed: int, threads: int) -> tuple[Floats, int]:
    """[batch, player, k]: the weight of the deals won by that player and k others; and the deals played."""
    players, to_come = len(question.ranges), 5 - len(question.board)
    dealer = _dealer(question, question.weights)
    success = len(_draw_freely(dealer, 0, TRIAL, TRIAL)[0]) / TRIAL
    in_turn, correction = success < LEAST_SUCCESS, np.ones(0)
    if in_turn:
        discount = _discount_crowded_cards(question)
        dealer, correction = _dealer(question, question.weights * discount), 1 / discount
        if not any(_draw_in_turn(dealer, correction, trial << 32, TRIAL)[1].any() for trial in range(8)):
            raise no_deal()
    boards = max(1, round(sqrt(to_come / max(success, LEAST_SUCCESS / 2))))
    batches = max(BATCHES, ceil(samples / MAX_BATCH))
    size = ceil(samples / batches / boards)
    board, known = card_mask(question.board), card_mask(question.board + question.dead)
    classes, tables, credit = (
        COMBO_CLASS[question.combos],
        (*board_tables(), FLUSH_STRENGTH),
        _credit(players),
    )

    def run_batch(counters: list[int]) -> tuple[Floats, int]:
        if in_turn:
            hands, weights = _draw_in_turn(dealer, correction, counters[0], size)
        else:
            hands, weights = _draw_freely(dealer, counters[0], size, 1 << 62)
        by_winners, scratch = np.zeros(1 << players), np.empty((3, len(hands) * boards), np.int64)
        _play(
            hands,
            weights,
            dealer.masks,
            classes,
            (board, known, boards, counters[1]),
            tables,
            scratch,
            by_winners,
        )
        return np.einsum("w,wpk->pk", by_winners, credit), len(hands) * boards

    counters = np.random.default_rng(seed).integers(1 << 62, size=(batches, 2)).tolist()
    tallies, played = zip(*run_jobs(run_batch, counters, threads), strict=True)
    if np.count_nonzero(np.sum(tallies, axis=(1, 2))) < BATCHES / 2:
        return sample_deals(question, 8 * samples, seed, threads)  # too many dead ends to judge the error
    return np.array(tallies), sum(played)


def _credit(players: int) -> Floats:
    """[winners as a mask, player, k]: 1 if the player is among k + 1 winners."""
    winners = np.arange(1 << players)[:, None, None]
    among = winners >> np.arange(players)[:, None] & 1
    return np.asarray(among * (np.bitwise_count(winners) == np.arange(1, players + 1)), np.float64)


def _dealer(question: Question, weights: Floats) -> Dealer:
    chances = weights / np.bincount(question.owners, weights)[question.owners]
    steps = np.arange(1 << GUIDE_BITS) << RANDOM_BITS - GUIDE_BITS
    bounds, guide = [], []
    for start, own in zip(question.starts, np.split(chances, question.starts[1:-1]), strict=False):
        total = own.cumsum()
        bounds.append((total / total[-1] * 2**RANDOM_BITS).astype(np.int64))
        guide.append(start + np.searchsorted(bounds[-1], steps, side="right"))
    masks = COMBO_MASK[question.combos]
    return Dealer(question.starts, masks, chances, np.concatenate(bounds), np.array(guide, np.uint16))


def _discount_crowded_cards(question: Question) -> Floats:
    """A factor for each combo, such that independent draws would use no card more than once on average.

    It steers the first players away from cards that the last ones need (Sinkhorn's scaling).
    """
    first, second = COMBO_CARDS[question.combos].T
    factors = np.ones(52)
    for _ in range(150):
        weights = question.weights * factors[first] * factors[second]
        chances = weights / np.bincount(question.owners, weights)[question.owners]
        demand = np.bincount(first, chances, 52) + np.bincount(second, chances, 52)
        factors = np.clip(factors / np.sqrt(np.maximum(demand, 1e-9)), 1e-12, 1)
    return np.asarray(factors[first] * factors[second])


def _draw_freely(dealer: Dealer, counter: int, deals: int, tries: int) -> tuple[Integers, Floats]:
    hands = np.empty((deals, len(dealer.guide)), np.uint16)
    found = _fill_freely(dealer.masks, dealer.bounds, dealer.guide, counter, tries, hands)
    return hands[:found], np.ones(found)


def _draw_in_turn(dealer: Dealer, correction: Floats, counter: int, deals: int) -> tuple[Integers, Floats]:
    hands, weights = np.zeros((deals, len(dealer.guide)), np.uint16), np.ones(deals)
    orders = np.random.default_rng(counter).random(hands.shape).argsort(axis=1)
    running = np.empty(len(dealer.masks))
    _fill_in_turn(dealer.starts, dealer.masks, dealer.chances, orders, counter, running, hands, weights)
    possible = weights > 0
    return hands[possible], weights[possible] * correction[hands[possible]].prod(axis=1)


@subkernel
def _random(counter: int) -> int:
    """RANDOM_BITS random bits for each value of a counter: Steele, Lea and Flood's SplitMix64."""
    bits = np.uint64(counter) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(64 - RANDOM_BITS)))


@kernel
def _fill_freely(
    masks: Integers, bounds: Integers, guide: Integers, counter: int, tries: int, hands: Integers
) -> int:
    """Fill the rows of `hands` until they or the tries run out, and return how many were filled."""
    found, players = 0, len(guide)
    while found < len(hands) and tries:
        tries -= 1
        used = 0
        # Drawing on after a clash costs less than a mispredicted branch.
        for player in range(players):
            counter += 1
            draw = _random(counter)
            combo = np.uint64(guide[player, draw >> RANDOM_BITS - GUIDE_BITS])
            while bounds[combo] <= draw:
                combo += np.uint64(1)
            used |= masks[combo]
            hands[found, player] = combo
        found += bit_count(used) == 2 * players
    return found


@kernel
def _fill_in_turn(
    starts: Integers,
    masks: Integers,
    chances: Floats,
    orders: Integers,
    counter: int,
    running: Floats,
    hands: Integers,
    weights: Floats,
) -> None:
    """Multiply each weight by the chance that each player had left, which is 0 at a dead end."""
    for deal in range(len(hands)):
        used = 0
        for player in orders[deal]:
            low, high, total = starts[player], starts[player + 1] - 1, 0.0
            for combo in range(np.uint64(low), np.uint64(high + 1)):
                total += chances[combo] * (masks[combo] & used == 0)
                running[combo] = total
            weights[deal] *= total
            if total == 0:
                break
            counter += 1
            draw = _random(counter) / (1 << RANDOM_BITS) * total
            while low < high:
                middle = (low + high) >> 1
                low, high = (low, middle) if running[middle] > draw else (middle + 1, high)
            used |= masks[low]
            hands[deal, player] = low


@kernel
def _play(
    hands: Integers,
    weights: Floats,
    masks: Integers,
    classes: Integers,
    setting: tuple[int, int, int, int],
    tables: tuple[Integers, Integers, Integers],
    scratch: Integers,
    by_winners: Floats,
) -> None:
    """Play each row of `hands` on some boards, and add its weight to `by_winners[mask of the winners]`."""
    board, known, boards, counter = setting
    next_pattern, plain, flush_strength = tables
    # Three loops, so that the look-ups for one board need not wait for the branches of another.
    dealt, patterns, shifts = scratch[0], scratch[1], scratch[2]
    for deal in range(len(hands)):
        used = known | -1 << 52
        for combo in hands[deal]:
            used |= masks[combo]
        goal = bit_count(used) + 5 - bit_count(board)
        for place in range(deal * boards, (deal + 1) * boards):
            cards = used
            while bit_count(cards) < goal:
                counter += 1
                cards |= 1 << (_random(counter) & 63)
            dealt[place] = cards ^ used | board
    for place in range(len(dealt)):
        patterns[place], shifts[place] = _read_board(dealt[place], next_pattern)
    for deal in range(len(hands)):
        for place in range(deal * boards, (deal + 1) * boards):
            row, cards, shift = plain[patterns[place]], dealt[place], shifts[place]
            top = winners = 0
            for player in range(hands.shape[1]):
                combo = hands[deal, player]
                flush = flush_strength[(cards | masks[combo]) >> shift & ALL_RANKS]
                strength = int(np.int64(max(row[np.uint64(classes[combo])], flush)))
                winners = winners * (strength <= top) | (strength >= top) << player
                top = max(top, strength)
            by_winners[winners] += weights[deal]


@subkernel
def _read_board(cards: int, next_pattern: Integers) -> tuple[int, int]:
    """A board's pattern, and the first bit of the one suit that might make a flush."""
    shift = pattern = 0
    for suit in range(1, 4):
        shift += 13 * suit * (bit_count(cards >> 13 * suit & ALL_RANKS) >= 3)
    for _ in range(5):
        card = np.uint64(bit_count(~cards & cards - 1))
        pattern = int(np.int64(next_pattern[pattern, card % np.uint64(13)]))
        cards &= cards - 1
    return pattern, shift
