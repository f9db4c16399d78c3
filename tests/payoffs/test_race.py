import numpy as np
import pytest

from pushfold import Spot, icm
from pushfold.game.stakes import payoffs_of
from pushfold.payoffs.model import value_stacks
from pushfold.payoffs.race import race_equities


def two_sizes(big, big_count, small_count, prizes):
    """A big stack's equity among stacks of `big` and of 1, place by place, counting the big stacks gone."""
    chances, gone, total = np.eye(big_count + 1)[0], np.arange(big_count + 1), 0
    for place, prize in enumerate(prizes):
        weight = big * (big_count - gone)
        wins = chances * weight / np.maximum(weight + (small_count - place + gone), 1e-9)
        total += prize * wins.sum()
        chances = chances - wins + np.roll(wins, 1)
    return total / big_count


@pytest.mark.parametrize("seed", range(30))
def test_the_integral_equals_the_recursion(seed):
    random = np.random.default_rng(seed)
    stacks = random.lognormal(0, random.choice([0.1, 1, 4]), random.integers(2, 15))
    prizes = random.random(random.integers(1, 16))
    assert race_equities(stacks, prizes) == pytest.approx(icm(stacks, prizes), abs=1e-10)


@pytest.mark.parametrize(
    "prizes",
    [1 / np.arange(1, 151), np.ones(150), np.ones(999), 1 / np.arange(1, 1001), np.ones(1)],
    ids=["top heavy", "satellite", "bubble", "all paid", "one prize"],
)
@pytest.mark.parametrize("big", [1.5, 40, 1e6])
def test_a_thousand_players_of_two_sizes(big, prizes):
    equities = icm([big] * 100 + [1] * 900, prizes)
    assert equities[0] == pytest.approx(two_sizes(big, 100, 900, prizes), rel=1e-9)
    assert sum(equities) == pytest.approx(prizes.sum(), rel=1e-10)


@pytest.mark.parametrize("seed", range(20))
def test_a_table_in_a_field_is_valued_as_the_whole_field_is(seed):
    random = np.random.default_rng(seed)
    seats, field = random.integers(2, 11), random.choice([1, 20, 220])
    others = random.lognormal(random.normal(), random.choice([0.1, 0.7, 3]), field)
    paid = random.choice([1, (seats + field) // 6 + 1, seats + field - 1, seats + field])
    prizes = np.arange(1, paid + 1) ** -float(seed % 2)
    model = payoffs_of(Spot(stacks=[1] * seats, payouts=prizes, others=others))
    chips = random.lognormal(0, 3, seats)
    chips *= seats / chips.sum()
    exact = np.array(icm(chips, prizes, others=others))
    assert value_stacks(model, chips) == pytest.approx(exact, abs=2e-7 * exact.sum())
