"""Decisions held to a range: their names, and the strategies that they stand for."""

import re
import reprlib
from collections.abc import Iterator, Mapping
from copy import copy
from math import isclose

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_COUNT, CLASS_NAMES
from pushfold.cards.ranges import Range
from pushfold.errors import InputError
from pushfold.game.betting import RAISES
from pushfold.game.frozen import Frozen
from pushfold.game.rules import Rules
from pushfold.game.spot_fields import SpotFields
from pushfold.game.tree import Tree, Turn, find_turn
from pushfold.inputs.amounts import format_amount, parse_amount

Lock = str | Mapping[str, str]
_GRAIN = 100_000  # steps of a frequency, since a real player's rarest plays come to a few in 10,000
_SYNONYMS = {"limp": "call", "check": "call", "reraise": "raise"} | dict.fromkeys(
    ("push", "shove", "jam"), "allin"
)


def checked_locks(locks: object, spot: SpotFields) -> Mapping[str, Lock] | None:
    """Locks under their decisions' own names, with every range as text."""
    if not isinstance(locks, Mapping):
        raise InputError("locks", f"must map a decision's name to a range, not be {reprlib.repr(locks)}")
    checked: dict[str, Lock] = {}
    spot = copy(spot)
    vars(spot).update(locks=locks)  # The raises that they name are in the game.
    rules = Rules(spot)
    for name, lock in locks.items():
        turn = _turn_named(rules, str(name))
        if turn.name in checked:
            raise InputError("locks", f"{turn.name} is locked twice")
        checked[turn.name] = _as_text(lock, turn)
        _strategy(checked[turn.name], turn)
    return Frozen(checked) if checked else None


def locked_strategies(spot: SpotFields, tree: Tree, max_allin: int | None = None) -> dict[int, Floats]:
    """By vertex, [action, class]: how each locked decision that the tree holds is played."""
    strategies, rules = {}, Rules(spot, max_allin)
    for name, lock in (spot.locks or {}).items():
        if rules.find(name) is None:
            raise InputError("locks", f"{name} is locked, but max_allin removes that decision")
        turn = _turn_named(rules, name)
        vertex = tree.vertex_of.get(turn.history)
        if vertex is not None and tree.actor[vertex] == turn.seat:
            strategies[vertex] = _strategy(lock, turn)
    return strategies


def as_lock(strategy: Mapping[str, Floats]) -> dict[str, str]:
    """A strategy as range text. The first action takes what rounding down leaves."""
    _, *played = strategy
    floors = (np.floor(strategy[action].clip(0, 1) * _GRAIN + 1e-6) / _GRAIN for action in played)
    return {action: Range.from_classes(hands).text for action, hands in zip(played, floors, strict=True)}


def doubts_about_locks(spot: SpotFields) -> Iterator[str]:
    """A lock that never takes the line's action leaves the range for that action to be assumed."""
    rules = Rules(spot)
    line = rules.now.line if rules.now else ()
    for index, action in enumerate(line):
        if action.enters and (name := rules.start.following(line[:index]).name) in (spot.locks or {}):
            turn = _turn_named(rules, name)
            if not _strategy((spot.locks or {})[name], turn)[turn.actions.index(action.kind)].any():
                word = action.kind if action.verb == "raise" else action.verb
                yield (
                    f"In the line {spot.seats[action.seat]} {action.verb}s, but the lock on {name} never "
                    f"does. To give that range, name the action, as in --lock '{name} {word}=40%'."
                )


def _turn_named(rules: Rules, name: str) -> Turn:
    """Making the rules reads every lock, and tendencies can add hundreds."""
    betting = rules.find(name)
    return Turn.at(rules, betting) if betting else find_turn(rules.spot, name, "locks")


def _as_text(lock: object, turn: Turn) -> Lock:
    if not isinstance(lock, Mapping):
        return _range_text(lock, turn)
    by_action: dict[str, str] = {}
    for word, hands in lock.items():
        action = action_named(word, turn)
        if action not in turn.actions or action in by_action:
            actions = " and ".join(turn.actions)
            raise InputError(
                "locks", f"{turn.name} takes one range each for {actions}, not {reprlib.repr(word)}"
            )
        by_action[action] = _range_text(hands, turn)
    return Frozen(by_action)


def action_named(word: object, turn: Turn) -> str:
    """The key of the action that a word such as `limp` or `jam` means there. It may not be on offer."""
    action = _raise_of_size(str(word), turn) or "".join(filter(str.isalnum, str(word).lower()))
    return "allin" if action == "call" and not turn.may_call else _SYNONYMS.get(action, action)


def _raise_of_size(word: str, turn: Turn) -> str | None:
    """The action that `raise 2.5` or `raise to 2.5bb` means. Without a space, `raise2` is the second size."""
    if not (match := re.fullmatch(r"\s*(?:re-?)?raises?[\s_-]+(?:to[\s_-]*)?(.+)", word, re.I)):
        return None
    size = parse_amount(match[1], "locks", turn.betting.posts.big_blind)
    sizes = {action: to for action, to in turn.to.items() if action in RAISES}
    for action, to in sizes.items():
        if isclose(to, size, rel_tol=1e-6):
            return action
    offered = f"raises to {' or '.join(map(format_amount, sizes.values()))}" if sizes else "has no raise"
    raise InputError("locks", f"{turn.name} {offered}, not to {format_amount(size)}: give that size too")


def _range_text(hands: object, turn: Turn) -> str:
    if not isinstance(hands, str | Range):
        raise InputError("locks", f"{turn.name} needs range text such as '15%', not {reprlib.repr(hands)}")
    return str(hands).strip()


def _strategy(lock: Lock, turn: Turn) -> Floats:
    """Hands that no range names fold or check, unless only that is named: then they go all in."""
    passive, strongest = turn.actions[0], "allin" if "allin" in turn.actions else "call"
    ranges = {strongest: lock} if isinstance(lock, str) else lock
    strategy = np.zeros((len(turn.actions), CLASS_COUNT))
    for action, text in ranges.items():
        try:
            strategy[turn.actions.index(action)] = Range(text).class_weights
        except InputError as error:
            raise InputError("locks", f"{turn.name}: {error.reason}") from None
    rest = 1 - strategy.sum(axis=0)
    if rest.min() < -1e-9:
        twice = f"{turn.name} gives {CLASS_NAMES[rest.argmin()]} to more than one action"
        raise InputError("locks", f"{twice}; :0 takes hands out of a range, as in 50%,10%:0")
    strategy[turn.actions.index(strongest if set(ranges) == {passive} else passive)] += rest.clip(0)
    return strategy
