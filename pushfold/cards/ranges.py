"""A weighted set of starting hands."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_COMBOS, CLASS_COUNT, COMBO_CLASS, COMBO_COUNT, FIRST_COMBO
from pushfold.cards.deck import read_cards
from pushfold.cards.reading import COMBO_OF_CARDS, read_range
from pushfold.cards.writing import write_range
from pushfold.errors import InputError


class Range:
    """The hands that a player may hold, each with a weight from 0 to 1. A range never changes.

    It is made from range text, another range, an eval7 `HandRange`, or the two cards of one hand.

    >>> Range("22-55 a2s+, KQo:0.5").text
    '55-22,A2s+,KQo:0.5'
    """

    __slots__ = ("_weights",)
    _weights: Floats

    def __init__(self, text: "str | Range | Iterable[object]" = "") -> None:
        if isinstance(text, str):
            self._weights = read_range(text)
        elif isinstance(text, Range):
            self._weights = text._weights
        elif hasattr(text, "hands"):
            self._weights = _weights_of(text.hands)
        elif isinstance(text, list | tuple):
            self._weights = _weights_of([(text, 1)])
        else:
            raise InputError("range", f"must be text such as '22+,ATs+', not {type(text).__name__}")

    @classmethod
    def from_classes(cls, weights: ArrayLike) -> Self:
        """From a weight for each of the 169 classes, in chart order. Round them first for short text."""
        try:
            by_class = np.asarray(weights, np.float64).reshape(CLASS_COUNT)
        except (TypeError, ValueError):
            raise InputError("range", f"needs {CLASS_COUNT} numbers, one for each class of hand") from None
        made = cls.__new__(cls)
        made._weights = _checked(by_class)[COMBO_CLASS]
        return made

    @property
    def weights(self) -> Floats:
        """The weight of each of the 1,326 combos, sorted by class."""
        return self._weights.copy()

    @property
    def class_weights(self) -> Floats:
        """The mean weight in each of the 169 classes, in chart order: AA, AKs, AQs and so on."""
        # Measured from each class's first combo, so that an even class gives its weight to the last bit.
        first = self._weights[FIRST_COMBO[:-1]]
        excess = np.add.reduceat(self._weights - first[COMBO_CLASS], FIRST_COMBO[:-1])
        return np.asarray(first + excess / CLASS_COMBOS)

    @property
    def combos(self) -> float:
        """The number of combos, each counted by its weight."""
        return float(self._weights.sum())

    @property
    def percent(self) -> float:
        return 100 * self.combos / COMBO_COUNT

    @property
    def text(self) -> str:
        """Compact text that reads back to this very range; empty for an empty one."""
        return write_range(self._weights)

    def to_dict(self) -> dict[str, object]:
        return {"combos": self.combos, "percent": self.percent, "text": self.text}

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Range({self.text!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self._weights, other._weights)

    def __hash__(self) -> int:
        return hash(self._weights.tobytes())


def _weights_of(hands: Iterable[tuple[Iterable[object], float]]) -> Floats:
    weights = np.zeros(COMBO_COUNT)
    for hand, weight in hands:
        cards = read_cards(hand, "range")
        if len(cards) != 2:
            raise InputError("range", f"a hand is two cards, not {len(cards)}")
        weights[COMBO_OF_CARDS[cards[0], cards[1]]] = weight
    return _checked(weights)


def _checked(weights: Floats) -> Floats:
    if not ((weights >= 0) & (weights <= 1)).all():
        raise InputError("range", "weights must be from 0 to 1")
    return np.abs(weights)  # -0.0 would equal 0.0 but hash apart
