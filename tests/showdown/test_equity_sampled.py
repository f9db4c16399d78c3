from contextlib import suppress

import numpy as np
import pytest

from pushfold import InputError, equity
from pushfold.cards.classes import COMBO_MASK
from pushfold.cards.deck import CARD_NAMES
from pushfold.showdown.equity import summarise
from pushfold.showdown.equity.dealer import Dealer
from pushfold.showdown.equity.question import read_question
from pushfold.showdown.equity.sampled import sample_deals

# Each is small enough to enumerate. In the last four, independent hands nearly always clash.
QUESTIONS = [
    (["AhKh", "QsQd"], "", ""),
    (["JJ+,AKs:0.2", "A5s,76s", "TT,AQo:0.5"], "", "2c9h"),
    (["random", "AhKd", "random"], "Ks9h4h", "2c"),
    (["random", "10%", "AK,99:0.1"], "Ks9h4h4d", ""),
    (["20%", "22+", "Kx"], "5h6h7h8hKd", ""),
    (["AA,72o:1e-6", "AA,KK:1e-6", "AA,JTs:3e-6"], "", ""),
    (["AhAd,22:1e-9", "AhAs,AdAs", "AcKc,QQ:0.001"], "", ""),
    (["AA,KK,QQ", "AA,KK:0.1", "KK,QQ", "AKs,QQ", "AQs,KK", "AA,KQs"], "7h8h2c", ""),
    (["AA,KK,72o:1e-9", "AA,KK", "AA:0.3,KK,65s:1e-9"], "", "AcKd"),
]


def sample(ranges, board, dead, samples, seed):
    question = read_question(ranges, board, dead)
    return summarise(question, *sample_deals(question, samples, seed, 1))


@pytest.mark.parametrize("question", QUESTIONS)
def test_sampling_agrees_with_enumeration(question):
    exact, sampled = equity(*question), sample(*question, 400_000, 1)
    assert exact.exact
    assert not sampled.exact
    assert sampled.standard_error.max() < 0.005
    assert (np.abs(sampled.equity - exact.equity) <= 4 * sampled.standard_error + 1e-9).all()
    assert sampled.win == pytest.approx(exact.win, abs=5 * sampled.standard_error.max())
    assert sampled.tie == pytest.approx(exact.tie, abs=5 * sampled.standard_error.max())


@pytest.mark.parametrize("question", [QUESTIONS[1], QUESTIONS[5]])
def test_the_standard_error_is_the_real_one(question):
    results = [sample(*question, 20_000, seed) for seed in range(40)]
    misses = [(result.equity - equity(*question).equity) / result.standard_error for result in results]
    assert 0.75 < np.sqrt(np.mean(np.square(misses))) < 1.3


@pytest.mark.parametrize("ranges", [["random"] * 10, ["TT+"] * 10, ["Kx+"] * 8, ["15%"] * 6])
def test_equal_ranges_share_equally_however_rare_the_deal(ranges):
    result = equity(ranges, samples=200_000)
    assert not result.exact
    assert result.equity.sum() == pytest.approx(1)
    assert (np.abs(result.equity - 1 / len(ranges)) < 4 * result.standard_error).all()


@pytest.mark.parametrize("ranges", [["20%", "30%", "random"], ["TT+"] * 9])
def test_the_seed_alone_decides_the_answer(ranges):
    one, two, other = (
        equity(ranges, samples=50_000, seed=seed, threads=threads).to_dict()
        for seed, threads in [(7, 1), (7, 3), (8, 1)]
    )
    assert one == two != other


def test_the_dealer_finds_a_deal_exactly_when_there_is_one():
    random, verdicts = np.random.default_rng(3), []
    for _ in range(60):
        ranges = [
            ",".join("".join(random.choice(CARD_NAMES[:20], 2, replace=False)) + weight for weight in weights)
            for weights in [["", "", "", ":0.01", ":1e-6", ":1e-9"]] * 10
        ]
        question, reachable, found = read_question(ranges, "", ""), {0}, False
        for player in range(10):
            hands = COMBO_MASK[question.combos[question.owners == player]].tolist()
            reachable = {used | hand for used in reachable for hand in hands if not used & hand}
        with suppress(InputError):
            found = len(Dealer(question).draw(0, 1000)[0]) > 0
        assert found == bool(reachable)
        verdicts.append(found)
    assert 10 < sum(verdicts) < 50
