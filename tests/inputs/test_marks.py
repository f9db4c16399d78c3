"""Points and commas, settled for a whole list."""

import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pushfold import InputError, Spot, deal, parse_amounts, parse_payouts

pytestmark = pytest.mark.filterwarnings("error")
# The mark between thousands, and the one before decimals.
CONVENTIONS = [("", "."), ("", ","), (",", "."), (".", ","), ("\xa0", ","), (" ", ","), ("'", ".")]


def written(number, convention):
    return f"{number:,f}".translate({ord(","): convention[0], ord("."): convention[1]})


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    numbers=st.lists(
        # Beside fewer than 100, a number such as 11.625 is big blinds.
        st.integers(100, 3_000_000).map(Decimal)
        | st.integers(4, 2000).map(lambda chips: Decimal(25 * chips))
        | st.decimals("0.01", "20000", places=2),
        min_size=2,
        max_size=6,
    ),
    convention=st.sampled_from(CONVENTIONS),
    separator=st.sampled_from([";", "; ", "\t", "\n", "\r\n", " ", ", ", ","]),
    form=st.sampled_from(["{}", "{}", "${}", "{} €"]),
    are_prizes=st.booleans(),
)
def test_any_convention_comes_back_the_same_or_says_so(numbers, convention, separator, form, are_prizes):
    if separator in convention:  # Nothing could tell 125,500 from two amounts.
        separator = ";"
    numbers = sorted(numbers, reverse=True) if are_prizes else numbers
    text = separator.join(form.format(written(number, convention)) for number in numbers)
    try:
        read = parse_payouts(text) if are_prizes else parse_amounts(text)
    except InputError:
        is_plain = convention == ("", ".") and form == "{}"
        assert not is_plain or all(number < 1000 for number in numbers), text
    else:
        # A bare list such as 14.125;9.375 is big blinds, whoever wrote it.
        is_like_blinds = not are_prizes and re.fullmatch(r"(\d{1,3}\.\d\d[1-9]([;,\s]+|$))+", text)
        assert read == tuple(float(number / (1000 if is_like_blinds else 1)) for number in numbers), text


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("2.400.000,610.000,95.000", (2_400_000, 610_000, 95_000)),
        ("610.000 2.400.000 950", (610_000, 2_400_000, 950)),
        ("2.400.000,61.000x2", (2_400_000, 61_000, 61_000)),
        (["61.000", "2.400.000", 12.125], (61_000, 2_400_000, 12.125)),
        ("1.250;12,5", (1250, 12.5)),
        ("1,250;12.5", (1250, 12.5)),
        ("1,250;12,5", (1.25, 12.5)),
        ("12.500,7.5,300", (12.5, 7.5, 300)),
        ("$1.500 2.250", (1500, 2250)),
        ('"2,400,000","61,500"', (2_400_000, 61_500)),
        ("```csv\nName,Chips\nAl,900\n```", (900,)),
        ("\uff11\uff12\uff0e\uff15\uff0c\uff18", (12.5, 8)),
        ("14.125,14.125", (14.125, 14.125)),
        ("14.125,30,8", (14.125, 30, 8)),
        ("25;11.625", (25, 11.625)),
        ("14.237,9.481,12", (14.237, 9.481, 12)),
        ("14.237,9.481,30", (14.237, 9.481, 30)),
        ("21,500;6,300", (21_500, 6300)),
        ("50,100,200", (50, 100, 200)),
        ("Chips\n240,000\n61,500", (240_000, 61_500)),
        ("Chips\n240.000\n950", (240_000, 950)),
        ('Name,Stack\nAl,"240,000"\nBo,"7,125"', (240_000, 7125)),
        ("Name\tChip count\nAl\t240 000\nBo\t950", (240_000, 950)),
        ("Name;Chips\nAl;14.125\nBo;9.375", (14.125, 9.375)),
    ],
)
def test_a_list_shows_what_its_marks_are(text, amounts):
    assert parse_amounts(text, big_blind=1) == amounts


@pytest.mark.parametrize(
    ("text", "big_blind", "readings"),
    [
        ("21.500,6.300,875", 1, ["21500", "21.5"]),
        ("21.500 6.300", 1, ["21500", "21.5"]),
        ("21.125,6.375,875", 1, ["21125", "21.1250"]),
        ("21.347,60", 1, ["21347", "21.3470"]),
        ("1.5k,21.500", 1, ["21500", "21.5"]),
        ("21,500;6,300;12", 1, ["21500", "21.5"]),
        ("21,500,6,300", 1, ["21500", "21;500"]),
        ("21,500,875", None, ["21500", "21;500"]),
        ("21,500,6,100", None, ["21500", "21;500"]),
        ("135,500,70,300", None, ["70300", "70;300"]),
        ("1 500 250 300", 1, ["1500", "1;500"]),
        ("9,600,31,200", 600, ["9600", "9;600"]),
        ("9,600,31200", 600, ["9600", "9;600"]),
        ("125,500,240,750", 4000, ["125500", "125;500"]),
        ("25,500,30,200", 50, ["25500", "25;500"]),
    ],
)
def test_two_readings_are_refused_with_how_to_type_each(text, big_blind, readings):
    with pytest.raises(InputError) as refusal:
        parse_amounts(text, big_blind=big_blind)
    assert all(reading in refusal.value.reason for reading in readings)


@pytest.mark.parametrize(
    ("text", "big_blind"),
    [
        ("30,120,45,150", 1),
        ("12,400,15,100", 1),
        ("60,900,540", 30),
        ("50,150,100,200", None),
        ("21, 500, 6, 300", None),
        ("21;500;6;300", 600),
    ],
)
def test_short_stacks_beside_deep_ones_are_not_thousands(text, big_blind):
    assert parse_amounts(text, big_blind=big_blind) == tuple(map(float, text.replace(";", ",").split(",")))


@pytest.mark.parametrize("text", ["14,125;9,375", "Stack in bb\n14,125\n9,375", "15,20,100\n12,30,200"])
def test_commas_that_nothing_explains_are_refused(text):
    with pytest.raises(InputError, match=r"could mean|not an amount"):
        parse_amounts(text, big_blind=1)


def test_among_chips_a_comma_groups_thousands():
    spot = Spot("14,125;9,375", small_blind=500, big_blind="1,000", payouts=[100], prize_pool="12,000")
    assert (spot.stacks, spot.big_blind, spot.payouts) == ((14_125, 9375), 1000, (12_000,))


@pytest.mark.parametrize(
    "fields",
    [
        {"bounties": "2.500 400", "bounty_cash": 1},
        {"prize_pool": "10.000"},
        {"others": "40.000,35.500"},
        {"next_blinds": "1.000/2.000", "fgs": 1},
        {"big_blind": "1.000"},
    ],
)
def test_a_spot_refuses_a_second_reading_by_its_field(fields):
    with pytest.raises(InputError, match="thousands or decimals") as refusal:
        Spot([10, 10], payouts=[60, 40], **fields)
    assert refusal.value.field == next(iter(fields))


def test_a_deal_refuses_a_second_reading_of_what_is_left():
    with pytest.raises(InputError, match=r"write 2000 or 2$"):
        deal([3, 2, 1], [9000, 5000, 3000], leave="2.000")


@pytest.mark.parametrize(("leave", "left"), [("10%", 170), ("2,5 %", 42.5), ("0%", 0)])
def test_a_share_left_is_of_the_prizes_still_to_be_paid(leave, left):
    split = deal([3, 2, 1], [900, 500, 300, 200], leave=leave)
    assert (split.leave, round(sum(split.icm), 2)) == (left, 1700 - left)
