import pytest

import pushfold
from pushfold.review.situation import NotCovered, situation_of


@pytest.mark.parametrize(
    ("stacks", "hero", "moves", "decision", "action", "depth"),
    [
        ([1000, 800, 600], 0, "f f", "BTN", "fold", 8),
        ([1000, 5000, 600], 1, "f 5000 f", "SB", "allin", 6),
        ([1000, 5000, 5000], 0, "500 f f", "BTN", "allin", 10),
        ([1000, 5000, 5000], 0, "499 f f", "BTN", "raise", 10),
        ([1000, 5000, 900], 2, "500 f 500", "BB vs BTN", "allin", 9),
        ([300, 5000, 900], 2, "300 300 f", "BB vs BTN+SB", "fold", 9),
        ([300, 5000, 4000], 1, "300 600 f", "SB vs BTN", "allin", 40),
        ([4000, 5000, 1200], 2, "220 f 1200", "BB vs BTN:raise", "allin", 12),
        ([4000, 900, 1200], 2, "220 900 f", "BB vs BTN:raise+SB", "fold", 12),
        ([4000, 900, 1200], 2, "220 f 220", "BB vs BTN:raise", "call", 12),
        ([900, 30, 1200], 0, "900 f", "BTN", "allin", 9),
    ],
)
def test_the_heros_place_in_the_game(played, stacks, hero, moves, decision, action, depth):
    text = played(stacks, hero, "AhKd", moves)
    (hand,) = pushfold.parse_hands(text.replace("P1: folds", "P2: folds") if stacks[1] == 30 else text)
    situation, loaded = situation_of(hand), pushfold.hero_spot(hand)
    assert (loaded.decision, situation.played, situation.depth) == (decision, action, depth)
    assert loaded.spot.raise_to == (220 if ":" in decision else 499 if action == "raise" else None)


@pytest.mark.parametrize(
    ("stacks", "moves", "reason"),
    [
        ([1000, 1000, 1000], "100 f k", "BTN limped"),
        ([1000, 1000, 1000], "f f", "no decision"),
        ([1000, 1000, 100], "1000 f", "no decision"),
        ([3000, 3000, 1000], "200 200 f", "SB called the raise without going all in"),
        ([3000, 3000, 1000], "200 600 f", "SB raised without going all in"),
        ([60, 3000, 1000], "60 100 k", "SB limped"),
    ],
)
def test_what_the_game_does_not_cover(played, stacks, moves, reason):
    (hand,) = pushfold.parse_hands(played(stacks, 2, "AhKd", moves))
    with pytest.raises(NotCovered, match=reason):
        situation_of(hand)
    assert pushfold.hero_spot(hand).decision is None
    assert reason in pushfold.hero_spot(hand).warnings[-1]
