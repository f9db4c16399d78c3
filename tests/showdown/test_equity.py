from itertools import combinations, product
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pushfold import InputError, Range, equity
from pushfold.cards.classes import CLASS_NAMES, COMBO_MASK
from pushfold.cards.deck import CARD_NAMES, card_mask, read_cards
from pushfold.cards.ranking import BY_STRENGTH
from pushfold.showdown.evaluator import strength


def brute_force(ranges, board, dead):
    """Equity, win and tie from every deal, one at a time; None if there is no deal."""
    board, dead = read_cards(board, "board"), read_cards(dead, "dead")
    options = [[(int(COMBO_MASK[c]), w) for c, w in enumerate(Range(text).weights) if w] for text in ranges]
    sums = np.zeros((3, len(ranges)))
    for deal in product(*options):
        used = card_mask(board + dead)
        for hand, _ in deal:
            used |= hand
        if used.bit_count() < len(board + dead) + 2 * len(ranges):
            continue
        runouts = combinations([card for card in range(52) if not used >> card & 1], 5 - len(board))
        boards = [card_mask([*board, *cards]) for cards in runouts]
        values = np.array([[strength(hand | cards) for hand, _ in deal] for cards in boards])
        won = values == values.max(axis=1, keepdims=True)
        winners = won.sum(axis=1, keepdims=True)
        outcomes = np.array([won / winners, won & (winners == 1), won & (winners > 1)])
        sums += prod(weight for _, weight in deal) * outcomes.sum(axis=1)
    return sums / sums[0].sum() if sums.any() else None


@st.composite
def small_questions(draw):
    """Dead cards leave a deck small enough for brute force, often rich in one suit or a few ranks."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    players, board_size = draw(st.integers(2, 5)), draw(st.integers(0, 5))
    bias = draw(st.sampled_from([np.zeros(52), np.arange(52) // 13 / 4, np.arange(52) % 13 / 4]))
    deck = [CARD_NAMES[card] for card in (random.random(52) + bias).argsort()]
    live = 2 * players + 5 + draw(st.integers(0, 5))
    ranges = [
        ",".join(
            "".join(random.choice(deck[board_size : live + 1], 2, replace=False))
            + f":{random.choice([1, 0.3])}"
            for _ in range(random.integers(1, 6))
        )
        for _ in range(players)
    ]
    return ranges, "".join(deck[:board_size]), "".join(deck[live:])


def assert_matches_brute_force(*question):
    expected = brute_force(*question)
    if expected is None:
        with pytest.raises(InputError):
            equity(*question)
    else:
        result = equity(*question)
        assert result.exact
        np.testing.assert_allclose([result.equity, result.win, result.tie], expected, atol=1e-12)


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(small_questions())
def test_small_decks_match_brute_force(question):
    assert_matches_brute_force(*question)


@pytest.mark.parametrize(
    "question",
    [
        (["AKs,99:0.3", "QJs,Ah9c"], "Ks9h4h", ""),
        (["AKs", "T9s,2h2c"], "5h6h7h", "8h"),
        (["AKs,22", "QJs"], "5h5d5c", ""),
        (["AK", "AQs:0.5,KK", "JTs"], "Qh9h2s2d", "3c"),
        (["Ah2h", "KhKd"], "Qh3c", ""),
        (["AhKd", "AsKh", "QsQc", "JcTd", "9h8d", "7c6d", "5s4h", "3c2d", "9c8s", "7h6s"], "Th2h", ""),
    ],
)
def test_full_decks_match_brute_force(question):
    assert_matches_brute_force(*question)


@pytest.mark.parametrize(
    ("ranges", "board", "share"),
    [
        (["AhKh", "QsQd"], "", 0.462145),
        (["AhKh", "QsQd"], "2h 7h 9c", 0.541414),
        (["KcQc", "6c5c,AQo+"], "", 0.313757),
        (["AA", "QQ:0.01,22"], "", 0.822101),
        (["Ah2c", "KsKh"], "3d4s5h9cKd", 1),
        (["Ah2c", "6h2d"], "3d4s5h9cKd", 0),
        (["QQ", "87s"], "", 0.782594),  # PokerStove
        (["2s2h", "random"], "", 0.503340),  # PokerStove
    ],
)
def test_known_equities(ranges, board, share):
    result = equity(ranges, board)
    assert (result.exact, result.samples, result.standard_error.tolist()) == (True, 0, [0, 0])
    assert result.equity == pytest.approx([share, 1 - share], abs=5e-7)


@pytest.mark.parametrize(
    ("ranges", "deals", "wins", "ties"),
    [
        # poker-eval, as quoted at brainwagon.org/2005/04/09/texas-holdem-trivia
        (["AcAd", "KsKh"], 1712304, [1388072, 317694], [6538] * 2),
        (["AcAd", "Td9d"], 1712304, [1338249, 367143], [6912] * 2),
        (["AcAd", "QcJh"], 1712304, [1450987, 254763], [6554] * 2),
        # OMPEval's test.cpp
        (["AA", "KK"], 61642944, [50371344, 10986372], [285228] * 2),
        (
            ["AA,KK", "KK,QQ", "QQ,AA"],
            888248592,
            [348272820, 119882736, 303253020],
            [115573392, 42824736, 79186104],
        ),
        # CandyPoker's README
        (
            ["TT+,AQs+,AQo+", "QQ+,AKs,AKo", "TT"],
            11382741216,
            [3213892992, 4637673516, 2923177728],
            [607996980, 544912884, 104392764],
        ),
    ],
)
def test_published_counts_to_the_last_deal(ranges, deals, wins, ties):
    result = equity(ranges)
    assert result.win * deals == pytest.approx(wins, abs=0.01)
    assert result.tie * deals == pytest.approx(ties, abs=0.01)


def test_wide_weighted_ranges_are_the_sum_of_their_parts():
    dead = "AhKd2d"
    live = COMBO_MASK & card_mask(read_cards(dead, "dead")) == 0
    apart = np.bitwise_and.outer(COMBO_MASK, COMBO_MASK) == 0
    villain = Range("30%:0.4,5%")
    parts = {"22+": 0.25, "A2s+": 1, "KTo+,7h6h": 0.5}
    sizes = [w * (Range(part).weights * live) @ apart @ (villain.weights * live) for part, w in parts.items()]
    shares = [equity([part, villain], dead=dead, threads=1).equity[0] for part in parts]
    whole = [",".join(f"{weight}({part})" for part, weight in parts.items()), villain]
    one, two = (equity(whole, dead=dead, threads=threads) for threads in (1, 2))
    assert one.exact
    assert one.equity[0] == pytest.approx(np.average(shares, weights=sizes), abs=1e-12)
    assert one.to_dict() == two.to_dict()


def test_top_hands_are_ordered_by_equity_against_a_random_hand():
    shares = np.array([equity([name, "random"]).equity[0] for name in CLASS_NAMES])
    assert tuple(np.argsort(-shares)) == BY_STRENGTH


@pytest.mark.filterwarnings("ignore")
def test_eval7_objects_are_accepted():
    eval7 = pytest.importorskip("eval7")
    hand, board = map(eval7.Card, ["Ah", "Kh"]), [eval7.Card(name) for name in ("Ks", "9h", "4h")]
    result = equity([tuple(hand), eval7.HandRange("99+, 0.5(AQ)")], board, eval7.Card("2c"))
    assert result.to_dict() == equity(["AhKh", "99+,AQ:0.5"], "Ks9h4h", "2c").to_dict()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ranges": ["AA"]}, "ranges: need 2 to 10 players, not 1"),
        ({"ranges": ["random"] * 11}, "not 11"),
        ({"ranges": "AA"}, "ranges: must be a list"),
        ({"ranges": ["AA", "QQ+,XX,22"]}, "ranges: player 2: 'XX'"),
        ({"ranges": ["AA", ""]}, "player 2 has an empty range"),
        ({"ranges": ["AhAd", "AhAs"]}, "Ah is used twice, by player 1 and player 2"),
        ({"ranges": ["AA", "AA", "AA"]}, "cannot be dealt together"),
        ({"ranges": ["Ax"] * 5 + ["random"] * 5}, "cannot be dealt together"),
        ({"ranges": ["Kx+"] * 9}, "cannot be dealt together"),
        ({"ranges": ["99+"] * 7, "dead": "AcKcQcJcTc9c"}, "cannot be dealt together"),
        ({"board": "AcAdAh"}, "player 1 cannot be dealt"),
        ({"board": "Ks9h4h"}, "Ks is used twice, by the board and player 2"),
        ({"board": "2c3c4c", "dead": "3c"}, "dead: 3c is used twice"),
        ({"board": "2c3c4c5c6c7c"}, "board: has 6 cards"),
        ({"dead": CARD_NAMES[:44]}, "dead: leaves too few cards"),
        ({"samples": 10}, "samples: "),
        ({"seed": -1}, "seed: "),
        ({"threads": 0}, "threads: "),
    ],
)
def test_bad_questions_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        equity(**{"ranges": ["AA", "KsKh"], **arguments})
