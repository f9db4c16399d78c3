"""Trees that depart from a spot's own game: an action less, or only what bears on one line."""

import reprlib
from collections.abc import Iterable, Mapping

import numpy as np

from pushfold.arrays import Floats
from pushfold.errors import InputError
from pushfold.game.betting import Betting
from pushfold.game.rules import Rules
from pushfold.game.spot import Spot
from pushfold.game.tree import TreeBuilder, find_turn
from pushfold.showdown.two_way import two_way_table

_FOLDERS_PLAY = 0.15  # It serves only to say which cards a fold makes less likely.
_LEAST_IN = 3


def decision_in_hand(rules: Rules) -> Betting:
    """The one after the spot's line, or the first."""
    return rules.now or rules.reached(rules.start)


def leave_out(builder: TreeBuilder, without: Mapping[str, Iterable[str]]) -> None:
    for name, actions in without.items():
        turn = find_turn(builder.rules.spot, name, "without")
        offers, unwanted = turn.offers, set(actions)
        choices = list(offers)[1:]
        if not unwanted < set(turn.droppable):
            known = f"some of {', '.join(choices)}, but not all, in a game with calls"
            raise InputError(
                "without", f"{turn.name} can do without {known}; not {reprlib.repr(sorted(unwanted))}"
            )
        builder.offered[turn.history] = {kind: to for kind, to in offers.items() if kind not in unwanted}
        builder.include([turn.history])


def most_in_for_line(spot: Spot) -> int:
    """Besides those who are in and the one to act, one more player may come in."""
    now = decision_in_hand(Rules(spot))
    return max(_LEAST_IN, len({now.seat, *(action.seat for action in now.line if action.kind != "fold")}) + 1)


def narrow_to_line(builder: TreeBuilder, spot: Spot) -> dict[str, Floats]:
    """Up to the first player who stays in and is not locked, have nothing off the line solved.

    Returns the strategies, by history, to which those who folded until then must be held.
    """
    rules, now, held = builder.rules, builder.rules.reached(builder.rules.start), {}
    for action in decision_in_hand(rules).line:
        if not action.chosen:
            continue
        if now.name not in (spot.locks or ()):
            if action.enters:
                break
            held[now.history] = strategy = np.zeros((len(rules.offers(now)), len(two_way_table().place)))
            strategy[-1] = two_way_table().place < _FOLDERS_PLAY
            strategy[0] = 1 - strategy[-1]
        now = rules.reached(now.after(action.kind, action.to))
    builder.close_beside(now.line)
    # Chips that are folded are lost whatever the others do next. A share of the prizes is not.
    if spot.unit == "chips" and not now.is_over and not now.is_free and not spot.fgs:
        builder.closed.add(rules.reached(now.after("fold")).history)
    return held
