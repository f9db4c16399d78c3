"""Single cards and single hands, as people type them."""

import re
from collections.abc import Iterable

from pushfold.cards.classes import CLASS_INDEX, CLASS_OF_CARDS, RANKS, SUITS
from pushfold.errors import InputError

# Text such as "Ks9h4h", or one item a card: its name or an eval7 Card.
Cards = str | Iterable[object]

CARD_NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
CARD_INDEX = {name.lower(): card for card, name in enumerate(CARD_NAMES)}
RANK_INDEX = {name.lower(): rank for rank, name in enumerate(RANKS)}

# Suit symbols (with the mark that follows them as emoji) and a word processor's dashes.
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤\u2013\u2014\u2212", "cdhscdhs---", "\ufe0f")
_CARD = re.compile(r"[^\s,;\[\]]{1,2}")


def plain_spelling(text: str) -> str:
    """Lower-case letters for ranks and suits, however they were typed."""
    return (text if text.isascii() else text.translate(_SYMBOLS)).lower()


def shorten(text: str) -> str:
    """Quote what a user typed, briefly enough for a one-line message."""
    return repr(text if len(text) <= 30 else text[:30] + "...")


def read_cards(cards: Cards | None, field: str) -> list[int]:
    """The numbers of some cards, none of which may come twice."""
    if cards is None:
        return []
    if not isinstance(cards, Iterable):
        cards = [cards]
    text = cards if isinstance(cards, str) else " ".join(map(str, cards))
    found: list[int] = []
    for name in _CARD.findall(plain_spelling(text).replace("10", "t")):
        if name not in CARD_INDEX:
            raise InputError(
                field, f"{name.capitalize()!r} in {shorten(text)} is not a card such as Ah or Td"
            )
        if CARD_INDEX[name] in found:
            raise InputError(field, f"{name.capitalize()} is used twice")
        found.append(CARD_INDEX[name])
    return found


def card_mask(cards: Iterable[int]) -> int:
    return sum(1 << card for card in cards)


def class_of(high: int, low: int, suitedness: str) -> int:
    """The class of two ranks, the higher first; `suitedness` is "s" or "o", and a pair ignores it."""
    return CLASS_INDEX[RANKS[high] + RANKS[low] + ("" if high == low else suitedness)]


def hand_class(text: str) -> int:
    """The class of one hand, typed as `A5s`, `a5S`, `5As`, `77` or `AhKd`."""
    name = "".join(plain_spelling(str(text)).replace("10", "t").split())
    if re.fullmatch("([2-9tjqka][cdhs]){2}", name):
        return int(CLASS_OF_CARDS[tuple(read_cards(name, "hand"))])
    if re.fullmatch("[2-9tjqka]{2}[so]?", name):
        low, high = sorted(RANK_INDEX[rank] for rank in name[:2])
        if (high == low) != bool(name[2:]):
            return class_of(high, low, name[2:])
        if high != low:
            both = RANKS[high] + RANKS[low]
            raise InputError("hand", f"{shorten(text)} is two hands: write {both}s or {both}o")
    raise InputError("hand", f"{shorten(str(text))} is not a hand such as A5s, KQo, 77 or AhKd")
