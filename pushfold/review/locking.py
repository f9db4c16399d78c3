"""Locks for many hands: each holds in the hands where an opponent has that decision."""

from collections.abc import Mapping
from typing import Any

from pushfold.game.spot import MAX_PLAYERS, Spot
from pushfold.game.tree import Turn, build_tree

Locks = Mapping[str, str | Mapping[str, str]]


def locks_at_any_table(locks: Any) -> Locks:
    """Checked, and under their decisions' own names. A full table of deep stacks has all the decisions."""
    return Spot([100] * MAX_PLAYERS, raise_to=2, locks=locks).locks or {}


def with_locks(spot: Spot, locks: Locks, history: str) -> Spot:
    """`history` leads to the hero, who is never locked: a loss is measured from the hero's best play."""
    turns = [turn for turn in build_tree(spot).decisions if turn.name in locks and turn.seat != len(history)]
    return spot.replace(locks={t.name: locks[t.name] for t in turns if _fits(locks[t.name], t, history)})


def _fits(lock: str | Mapping[str, str], turn: Turn, history: str) -> bool:
    """A lock that raises needs a game with raises, and a real raise needs a lock that allows it."""
    if isinstance(lock, Mapping) and "raise" in lock:
        return "raise" in turn.actions
    return not history.startswith(turn.history + "R")
