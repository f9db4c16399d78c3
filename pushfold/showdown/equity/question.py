"""An equity question, checked and turned into arrays."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers
from pushfold.cards.classes import COMBO_CARDS, COMBO_MASK
from pushfold.cards.deck import CARD_NAMES, Cards, card_mask, read_cards
from pushfold.cards.ranges import Range
from pushfold.errors import InputError

MAX_PLAYERS = 10
# Hands this much rarer than a player's likeliest are left out, lest ten weights underflow when multiplied.
NEGLIGIBLE = 1e-20


class Question(NamedTuple):
    """Player p may hold `combos[starts[p]:starts[p + 1]]`, none of which uses a card that is known."""

    ranges: tuple[Range, ...]
    board: list[int]
    dead: list[int]
    combos: Integers
    weights: Floats  # of each of `combos`; a player's greatest is 1
    owners: Integers  # the player of each of `combos`
    starts: Integers


def no_deal() -> InputError:
    return InputError("ranges", "cannot be dealt together: too many players need the same cards")


def read_question(ranges: Iterable[object], board: Cards | None, dead: Cards | None) -> Question:
    players = _read_ranges(ranges)
    board_cards, dead_cards = read_cards(board, "board"), read_cards(dead, "dead")
    if len(board_cards) > 5:
        raise InputError("board", f"has {len(board_cards)} cards, and five is the most")
    if len(dead_cards) + 2 * len(players) + 5 > 52:
        raise InputError("dead", f"leaves too few cards for {len(players)} players and a board")
    weights = np.array([player.weights for player in players])
    _remove_known_cards(weights, board_cards, dead_cards)
    weights /= weights.max(axis=1, keepdims=True)
    owners, combos = np.divmod(np.flatnonzero(weights > NEGLIGIBLE), len(COMBO_MASK))
    starts = np.searchsorted(owners, np.arange(len(players) + 1))
    return Question(players, board_cards, dead_cards, combos, weights[owners, combos], owners, starts)


def _read_ranges(ranges: Iterable[object]) -> tuple[Range, ...]:
    if isinstance(ranges, str) or hasattr(ranges, "hands") or not isinstance(ranges, Iterable):
        raise InputError("ranges", "must be a list with one range a player, such as ['AhKh', '22+,ATo+']")
    given = list(ranges)
    if not 2 <= len(given) <= MAX_PLAYERS:
        raise InputError("ranges", f"need 2 to {MAX_PLAYERS} players, not {len(given)}")
    players = []
    for number, text in enumerate(given, 1):
        try:
            players.append(Range(text))  # type: ignore[arg-type]  # Range checks the type
        except InputError as error:
            raise InputError("ranges", f"player {number}: {error.reason}") from None
    return tuple(players)


def _remove_known_cards(weights: Floats, board: list[int], dead: list[int]) -> None:
    """Zero the combos that use the board, a dead card, or a card of another player's one hand."""
    sizes = [np.count_nonzero(row) for row in weights]
    hands = {p: COMBO_CARDS[weights[p].argmax()].tolist() for p, size in enumerate(sizes) if size == 1}
    holders = dict.fromkeys(board, "the board")
    for field, holder, cards in [
        ("dead", "the dead cards", dead),
        *(("ranges", f"player {player + 1}", cards) for player, cards in hands.items()),
    ]:
        for card in cards:
            if card in holders:
                raise InputError(field, f"{CARD_NAMES[card]} is used twice, by {holders[card]} and {holder}")
            holders[card] = holder
    free = COMBO_MASK & card_mask(holders) == 0
    for player, size in enumerate(sizes):
        if size == 0:
            raise InputError("ranges", f"player {player + 1} has an empty range")
        if size > 1:
            weights[player] *= free
            if not weights[player].any():
                raise InputError(
                    "ranges", f"player {player + 1} cannot be dealt: each hand needs a card in use"
                )
