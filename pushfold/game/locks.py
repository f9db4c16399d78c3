"""Decisions held to a range: their names, and the strategies that they stand for."""

import reprlib
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_COUNT, CLASS_NAMES
from pushfold.cards.ranges import Range
from pushfold.errors import InputError
from pushfold.game.frozen import Frozen
from pushfold.game.seats import decision_key, no_such_decision
from pushfold.game.tree import Tree, Turn, build_tree

if TYPE_CHECKING:
    from pushfold.game.spot import Spot

Lock = str | Mapping[str, str]
_SYNONYMS = {"push": "allin", "call": "allin", "shove": "allin", "jam": "allin"}


def checked_locks(locks: object, spot: "Spot") -> Mapping[str, Lock] | None:
    """Locks under their decisions' own names, with every range as text."""
    if not isinstance(locks, Mapping):
        raise InputError("locks", f"must map a decision's name to a range, not be {reprlib.repr(locks)}")
    turns = {decision_key(turn.name): turn for turn in build_tree(spot).decisions}
    checked: dict[str, Lock] = {}
    for name, lock in locks.items():
        turn = turns.get(decision_key(str(name)))
        if turn is None:
            raise InputError(
                "locks", no_such_decision(str(name), [turn.name for turn in turns.values()], spot.seats)
            )
        if turn.name in checked:
            raise InputError("locks", f"{turn.name} is locked twice")
        checked[turn.name] = _as_text(lock, turn)
        _strategy(checked[turn.name], turn)
    return Frozen(checked) if checked else None


def locked_strategies(spot: "Spot", tree: Tree) -> dict[int, Floats]:
    """By vertex, [action, class]: how each locked decision is played."""
    if not spot.locks:
        return {}
    turns = {turn.name: turn for turn in tree.decisions}
    if removed := [name for name in spot.locks if name not in turns]:
        raise InputError("locks", f"{removed[0]} is locked, but max_allin removes that decision")
    return {turns[name].vertex: _strategy(lock, turns[name]) for name, lock in spot.locks.items()}


def _as_text(lock: object, turn: Turn) -> Lock:
    if not isinstance(lock, Mapping):
        return _range_text(lock, turn)
    by_action: dict[str, str] = {}
    for word, hands in lock.items():
        action = "".join(filter(str.isalpha, str(word).lower()))
        action = _SYNONYMS.get(action, action)
        if action not in turn.actions or action in by_action:
            actions = " and ".join(turn.actions)
            raise InputError(
                "locks", f"{turn.name} takes one range each for {actions}, not {reprlib.repr(word)}"
            )
        by_action[action] = _range_text(hands, turn)
    return Frozen(by_action)


def _range_text(hands: object, turn: Turn) -> str:
    if not isinstance(hands, str | Range):
        raise InputError("locks", f"{turn.name} needs range text such as '15%', not {reprlib.repr(hands)}")
    return str(hands).strip()


def _strategy(lock: Lock, turn: Turn) -> Floats:
    """Hands that no range names fold, unless only the folds are named: then they go all in."""
    ranges = {"allin": lock} if isinstance(lock, str) else lock
    strategy = np.zeros((len(turn.actions), CLASS_COUNT))
    for action, text in ranges.items():
        try:
            strategy[turn.actions.index(action)] = Range(text).class_weights
        except InputError as error:
            raise InputError("locks", f"{turn.name}: {error.reason}") from None
    rest = 1 - strategy.sum(axis=0)
    if rest.min() < -1e-9:
        raise InputError("locks", f"{turn.name} gives {CLASS_NAMES[rest.argmin()]} to more than one action")
    strategy[turn.actions.index("allin" if set(ranges) == {"fold"} else "fold")] += rest.clip(0)
    return strategy
