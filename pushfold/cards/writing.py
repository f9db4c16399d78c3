"""Writing range text compactly, in the notation that PokerStove and PioSOLVER share."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_NAMES, COMBO_CARDS, FIRST_COMBO
from pushfold.cards.deck import CARD_NAMES, class_of

# The classes that one token can span, best first: the pairs, then each top card suited, then offsuit.
_LINES = [[class_of(rank, rank, "") for rank in range(12, -1, -1)]] + [
    [class_of(high, low, kind) for low in range(high - 1, -1, -1)]
    for kind in "so"
    for high in range(12, 0, -1)
]


def write_range(weights: Floats) -> str:
    """Text that reads back to exactly these combo weights."""
    least = np.minimum.reduceat(weights, FIRST_COMBO[:-1])
    if least.min() == 1:
        return "random"
    uneven = least != np.maximum.reduceat(weights, FIRST_COMBO[:-1])
    tokens = list(_spans(np.where(uneven, 0, least).tolist()))
    for hand in np.flatnonzero(uneven):
        for combo in range(FIRST_COMBO[hand], FIRST_COMBO[hand + 1]):
            if weights[combo]:
                tokens.append(combo_name(combo) + _suffix(weights[combo]))
    return ",".join(tokens)


def combo_name(combo: int) -> str:
    cards: list[int] = sorted(COMBO_CARDS[combo].tolist(), key=lambda card: (card % 13, card), reverse=True)
    return CARD_NAMES[cards[0]] + CARD_NAMES[cards[1]]


def _spans(class_weights: list[float]) -> Iterator[str]:
    for line in _LINES:
        for weight, run in groupby(line, class_weights.__getitem__):
            if weight:
                hands = list(run)
                top, bottom = CLASS_NAMES[hands[0]], CLASS_NAMES[hands[-1]]
                span = top if top == bottom else f"{bottom}+" if hands[0] == line[0] else f"{top}-{bottom}"
                yield span + _suffix(weight)


def _suffix(weight: float) -> str:
    return "" if weight == 1 else f":{float(weight)!r}"
