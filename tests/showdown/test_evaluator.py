from itertools import combinations_with_replacement
from math import comb

import numba
import numpy as np
import pytest

from pushfold.cards.classes import CLASS_OF_CARDS
from pushfold.cards.deck import CARD_NAMES, card_mask, read_cards
from pushfold.showdown.evaluator import ALL_RANKS, CATEGORIES, FLUSH_STRENGTH, board_tables, strength

# The textbook frequencies of seven-card hands, high card first.
CATEGORY_COUNTS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]


@numba.njit
def count_hands(cards, below, left, counts):
    for card in range(left - 1, below):
        if left == 1:
            counts[strength(cards | 1 << card)] += 1
        else:
            count_hands(cards | 1 << card, card, left - 1, counts)


def value(text):
    return strength(card_mask(read_cards(text, "cards")))


def test_all_seven_card_hands_fall_into_the_known_categories():
    counts = np.zeros((len(CATEGORIES), 4096), np.int64)
    count_hands(0, 52, 7, counts.ravel())
    assert counts.sum() == comb(52, 7)
    assert counts.sum(axis=1).tolist() == CATEGORY_COUNTS
    assert np.count_nonzero(counts) == 4824


@pytest.mark.filterwarnings("ignore")
def test_every_kind_of_hand_is_ordered_as_eval7_orders_it():
    eval7 = pytest.importorskip("eval7")
    deck = [eval7.Card(name) for name in CARD_NAMES]
    hands = [
        [rank + 13 * (place % 4) for place, rank in enumerate(ranks)]
        for size in (5, 6, 7)
        for ranks in combinations_with_replacement(range(13), size)
    ]
    hands += [[rank for rank in range(13) if ranks >> rank & 1] for ranks in range(ALL_RANKS)]
    hands += np.random.default_rng(1).random((20_000, 52)).argsort()[:, :7].tolist()
    pairs = {
        (strength(card_mask(hand)), eval7.evaluate([deck[card] for card in hand]))
        for hand in hands
        if 5 <= len(set(hand)) == len(hand) <= 7
    }
    assert len(pairs) == 7462
    assert (np.diff(sorted(pairs), axis=0) > 0).all()


def test_the_wheel_is_the_lowest_straight():
    assert value("KsKh 3d4s5h9cKd") < value("Ah2c 3d4s5h9cKd") < value("6h2d 3d4s5h9cKd")


def test_board_tables_give_the_same_strength():
    next_pattern, plain = board_tables()
    for cards in np.random.default_rng(2).random((10_000, 52)).argsort()[:, :7].tolist():
        pattern, mask = 0, card_mask(cards)
        for card in cards[2:]:
            pattern = next_pattern[pattern, card % 13]
        flush = max(FLUSH_STRENGTH[mask >> 13 * suit & ALL_RANKS] for suit in range(4))
        assert max(plain[pattern, CLASS_OF_CARDS[cards[0], cards[1]]], flush) == strength(mask)
