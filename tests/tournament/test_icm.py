import numpy as np
import pytest

from pushfold import InputError, icm


def test_wikipedias_example():
    assert icm([50, 30, 20], [70, 30]) == pytest.approx([45.18, 32.25, 22.57], abs=0.005)


def test_the_2016_november_nine():
    # As published by hochgepokert.com, to the dollar.
    stacks = "74.6m,67.925m,49.375m,43.325m,31.6m,27.3m,26.175m,10.175m,6.15m"
    payouts = "8m,4658452,3451175,2574808,1934579,1463906,1.25m,1.1m,1m"
    published = [4089787, 3918533, 3375798, 3172393, 2729587, 2547844, 2498299, 1677554]
    assert icm(stacks, payouts)[:8] == pytest.approx(published, abs=1)


def test_diaconis_and_ethier():
    # arXiv 2011.07610
    assert icm([169, 301, 817], [10, 6, 4]) == pytest.approx([5.325, 6.287, 8.388], abs=0.001)


def test_prizes_beyond_the_players_are_paid_and_empty_stacks_come_last():
    assert icm([60, 40], [50, 30, 20]) == pytest.approx([42, 38])
    assert icm([60, 40, 0], [50, 30, 20]) == pytest.approx([42, 38, 20])
    assert icm([0, *[5] * 30, 0], [10] * 30 + [4]) == pytest.approx([2, *[10] * 30, 2])


def test_other_tables_count_but_are_not_returned():
    assert icm([50, 30], "70%,30%", prize_pool=1000, others=[20]) == pytest.approx([451.786, 322.5], abs=1e-3)
    assert icm([30], [900], players_left=200, average_stack=15) == pytest.approx([9])


def test_the_largest_field_is_solved():
    stacks = np.arange(1, 50_001)
    assert icm(stacks, [1]) == pytest.approx(stacks / stacks.sum(), rel=1e-7)


@pytest.mark.parametrize(
    ("stacks", "field", "words"),
    [
        ([60, 50, -10], {}, "stacks: -10 is negative"),
        ([60], {}, "2 or more"),
        ([1] * 50_001, {}, "50,000"),
        ([1, 2], {"others": "5x49999"}, "50,000"),
        ([1, 2], {"players_left": 10**12, "average_stack": 5}, "50,000"),
    ],
)
def test_bad_fields_are_refused(stacks, field, words):
    with pytest.raises(InputError, match=words):
        icm(stacks, [1], **field)
