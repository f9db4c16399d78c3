"""Drawing a hand for each player from their ranges, with no card used twice.

Hands are drawn independently, and all thrown back if two share a card. Where that nearly always
happens, the players draw in turn from what is left, and the deal carries a weight that undoes the bias.
A player who plays any two cards has as many hands left whatever the others hold, so may simply draw last.
"""

from math import comb

import numpy as np

from pushfold.arrays import Flags, Floats, Integers
from pushfold.cards.classes import COMBO_CARDS, COMBO_MASK
from pushfold.kernels import chance
from pushfold.kernels.compiled import bit_count, kernel, subkernel
from pushfold.showdown.equity.question import Question, no_deal

TRIAL = 4096
GUIDE_BITS = 12
RANDOM_BITS = 53


class Dealer:
    """Draws hands for one question. `cost` is the work of a deal, where one hand drawn freely is 1."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self._masks = COMBO_MASK[question.combos]
        self._bounds, self._guide = _lookup_tables(question)
        any_two = _plays_any_two(question)
        self._order = (np.flatnonzero(~any_two), np.flatnonzero(any_two))
        successes = len(self._draw_freely(0, TRIAL, TRIAL)[0])
        cost_freely = len(self._order[0]) * TRIAL / max(successes, 1) + 3 * len(self._order[1])
        cost_in_turn = 20 * len(any_two) + len(question.combos) / 2
        # A weighted deal tells less than a plain one, so it has to be a good deal cheaper.
        self._in_turn = successes < 8 or cost_freely > 3 * cost_in_turn
        self.cost = cost_in_turn if self._in_turn else cost_freely
        if self._in_turn:
            self._steer()

    def _steer(self) -> None:
        """Prepare to draw in turn. Where likely hands lead to dead ends, try the unlikely ones more often."""
        question = self._question
        for flatten in (0, 0.5, 0.75, 0.9, 1):
            self._discount = _discount_crowded_cards(question, question.weights**-flatten)
            self._chances = _chances(question, self._discount)
            weights = self._draw_in_turn(0, TRIAL)[1]
            if len(weights) > TRIAL / 20:
                return
        if not len(weights) and not len(self._draw_in_turn(1 << 32, 8 * TRIAL)[1]):
            raise no_deal()

    def draw(self, counter: int, deals: int) -> tuple[Integers, Floats]:
        """[deal, player] -> combo, and each deal's weight. Deals that meet a dead end are left out."""
        if self._in_turn:
            hands, weights = self._draw_in_turn(counter, deals)
        else:
            hands, weights = self._draw_freely(counter, deals, 1 << 62)
        return self._question.combos.astype(np.uint16).take(hands), weights

    def _draw_freely(self, counter: int, deals: int, tries: int) -> tuple[Integers, Floats]:
        hands = np.empty((deals, len(self._guide)), np.uint16)
        found = _fill_freely(self._masks, self._bounds, self._guide, self._order, counter, tries, hands)
        return hands[:found], np.ones(found)

    def _draw_in_turn(self, counter: int, deals: int) -> tuple[Integers, Floats]:
        hands, weights = np.zeros((deals, len(self._guide)), np.uint16), np.ones(deals)
        orders = np.random.default_rng(counter).random(hands.shape).argsort(axis=1)
        starts, running = self._question.starts, np.empty(len(self._masks))
        _fill_in_turn(starts, self._masks, self._chances, orders, counter, running, hands, weights)
        possible = weights > 0
        return hands[possible], weights[possible] / self._discount[hands[possible]].prod(axis=1)


def _plays_any_two(question: Question) -> Flags:
    """Whether each player holds every pair of the cards that are not known, all equally often."""
    sizes = np.diff(question.starts)
    unknown = 52 - len(question.board) - len(question.dead) - 2 * np.count_nonzero(sizes == 1)
    return np.asarray((np.bincount(question.owners, question.weights == 1) == comb(unknown, 2)) & (sizes > 1))


def _chances(question: Question, discount: Floats) -> Floats:
    weights = question.weights * discount
    return np.asarray(weights / np.bincount(question.owners, weights)[question.owners])


def _lookup_tables(question: Question) -> tuple[Integers, Integers]:
    """A random number draws the first combo whose bound is above it; the guide jumps most of the way."""
    steps = np.arange(1 << GUIDE_BITS) << RANDOM_BITS - GUIDE_BITS
    bounds, guide = [], []
    for start, own in zip(question.starts, np.split(question.weights, question.starts[1:-1]), strict=False):
        total = own.cumsum()
        bounds.append((total / total[-1] * 2**RANDOM_BITS).astype(np.int64))
        guide.append(start + np.searchsorted(bounds[-1], steps, side="right"))
    return np.concatenate(bounds), np.array(guide, np.uint16)


def _discount_crowded_cards(question: Question, start: Floats) -> Floats:
    """A factor for each combo, such that independent draws would use no card more than once on average.

    It steers the first players away from cards that the last ones need (Sinkhorn's scaling).
    """
    first, second = COMBO_CARDS[question.combos].T
    factors = np.ones(52)
    for _ in range(150):
        chances = _chances(question, start * factors[first] * factors[second])
        demand = np.bincount(first, chances, 52) + np.bincount(second, chances, 52)
        factors = np.clip(factors / np.sqrt(np.maximum(demand, 1e-9)), 1e-12, 1)
    # As prices, the factors can prove that there is no deal: the cheapest hands cost more than the deck.
    prices = -np.log(factors)
    if np.minimum.reduceat(prices[first] + prices[second], question.starts[:-1]).sum() > prices.sum() + 1e-6:
        raise no_deal()
    return np.asarray(start * factors[first] * factors[second])


@subkernel
def random_bits(counter: int) -> int:
    """RANDOM_BITS random bits for each value of a counter."""
    return chance.random_bits(counter) >> 63 - RANDOM_BITS


@subkernel
def _draw(bounds: Integers, guide: Integers, player: int, counter: int) -> np.uint64:
    bits = random_bits(counter)
    combo = np.uint64(guide[np.uint64(player), bits >> RANDOM_BITS - GUIDE_BITS])
    while bounds[combo] <= bits:
        combo += np.uint64(1)
    return combo


@kernel
def _fill_freely(
    masks: Integers,
    bounds: Integers,
    guide: Integers,
    order: tuple[Integers, Integers],
    counter: int,
    tries: int,
    hands: Integers,
) -> int:
    """Fill the rows of `hands` until they or the tries run out, and return how many were filled."""
    choosy, any_two = order
    found = 0
    while found < len(hands) and tries:
        tries -= 1
        used = 0
        # Drawing on after a clash costs less than a mispredicted branch.
        for turn in range(len(choosy)):
            counter += 1
            hands[found, choosy[turn]] = combo = _draw(bounds, guide, choosy[turn], counter)
            used |= masks[combo]
        turn, success = 0, bit_count(used) == 2 * len(choosy)
        while turn < len(any_two) and success:
            counter += 1
            hands[found, any_two[turn]] = combo = _draw(bounds, guide, any_two[turn], counter)
            free = masks[combo] & used == 0
            used, turn = used | masks[combo] * free, turn + free
        found += success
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
            draw = random_bits(counter) / (1 << RANDOM_BITS) * total
            while low < high:
                middle = (low + high) >> 1
                low, high = (low, middle) if running[middle] > draw else (middle + 1, high)
            used |= masks[low]
            hands[deal, player] = low
