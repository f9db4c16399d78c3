"""Cards, the 169 hand classes, ranges and their text."""

from pushfold.cards.deck import hand_class as hand_class
