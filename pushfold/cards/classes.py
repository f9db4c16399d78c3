"""The 52 cards, the 1,326 combos and the 169 hand classes, as numbers.

A card is 13 x suit + rank, where rank 0 is the deuce and 12 the ace; a set of cards is a mask with
those bits. A class is 13 x row + column of the chart: aces first, suited hands above the diagonal.
"""

import numpy as np

RANKS = "23456789TJQKA"
SUITS = "cdhs"
CLASS_COUNT = 169
COMBO_COUNT = 1326

_row, _column = np.divmod(np.arange(CLASS_COUNT), 13)
HIGH_RANK = 12 - np.minimum(_row, _column)
LOW_RANK = 12 - np.maximum(_row, _column)
SUITED = _row < _column
CLASS_NAMES = tuple(
    RANKS[high] + RANKS[low] + ("" if high == low else "s" if suited else "o")
    for high, low, suited in zip(HIGH_RANK, LOW_RANK, SUITED, strict=True)
)
CLASS_INDEX = {name: index for index, name in enumerate(CLASS_NAMES)}

_rank, _suit = np.arange(52) % 13, np.arange(52) // 13
_top, _bottom = 12 - np.maximum.outer(_rank, _rank), 12 - np.minimum.outer(_rank, _rank)
CLASS_OF_CARDS = np.where(np.equal.outer(_suit, _suit), 13 * _top + _bottom, 13 * _bottom + _top)

# Combos are sorted by class: those of class c run from FIRST_COMBO[c] up to FIRST_COMBO[c + 1].
_pairs = np.column_stack(np.triu_indices(52, 1))
COMBO_CARDS = _pairs[np.argsort(CLASS_OF_CARDS[_pairs[:, 0], _pairs[:, 1]], kind="stable")]
COMBO_CLASS = CLASS_OF_CARDS[COMBO_CARDS[:, 0], COMBO_CARDS[:, 1]]
COMBO_MASK = (np.int64(1) << COMBO_CARDS).sum(axis=1)
CLASS_COMBOS = np.bincount(COMBO_CLASS)
FIRST_COMBO = np.concatenate([[0], np.cumsum(CLASS_COMBOS)])
