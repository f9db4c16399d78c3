import pytest

from pushfold import InputError
from pushfold.cards import hand_class
from pushfold.cards.classes import CLASS_NAMES
from pushfold.cards.deck import CARD_NAMES, read_cards


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((typed, "A5s") for typed in ("A5s", "a5S", "5As", " A5s ", "5hAh", "Ah 5h", "A♥5♥")),
        ("77", "77"),
        ("7c7D", "77"),
        ("AhKd", "AKo"),
        ("109o", "T9o"),
    ],
)
def test_a_hand_is_read_however_it_is_typed(typed, name):
    assert CLASS_NAMES[hand_class(typed)] == name


def test_every_class_name_reads_as_itself():
    assert [hand_class(name) for name in CLASS_NAMES] == list(range(169))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("AK", "AKs or AKo"),
        ("AAs", "not a hand"),
        ("AhAh", "Ah is used twice"),
        ("", "not a hand"),
        ("77+", "77+"),
    ],
)
def test_what_is_not_one_hand_is_refused(typed, reason):
    with pytest.raises(InputError) as caught:
        hand_class(typed)
    assert caught.value.field == "hand"
    assert reason in caught.value.reason


@pytest.mark.parametrize(
    "typed", ["KsTh4h", "ks th 4H", "Ks,10h,4h", "[Ks Th 4h]", "K♠T♥4♥", ["Ks", "Th", "4h"]]
)
def test_a_board_is_read_however_it_is_typed(typed):
    assert [CARD_NAMES[card] for card in read_cards(typed, "board")] == ["Ks", "Th", "4h"]


@pytest.mark.parametrize(
    ("typed", "reason"), [("Ks9", "'9'"), ("Ks9x", "'9x'"), ("KsKs", "Ks is used twice")]
)
def test_a_bad_card_is_named(typed, reason):
    with pytest.raises(InputError, match=f"board: {reason}"):
        read_cards(typed, "board")
