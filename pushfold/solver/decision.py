"""One turn of one seat: how each hand is played there, and what each action is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_COMBOS, CLASS_NAMES, COMBO_COUNT
from pushfold.cards.deck import hand_class
from pushfold.cards.ranges import Range
from pushfold.errors import InputError
from pushfold.solver.record import Record

HANDS = CLASS_NAMES
"""The 169 classes in the order of every array by hand: the chart, row by row, from AA to 22."""


class Play(NamedTuple):
    """One way of playing on at a decision, and the hands that are played so."""

    action: str
    """A key of `Solution.plan`."""
    verb: str
    percent: float
    range: Range


@dataclass(frozen=True, eq=False, repr=False)
class Decision(Record):
    """A solved decision. Its arrays hold the 169 classes in the order of `pushfold.HANDS`."""

    history: str
    """A letter for each turn so far: F for a fold, A for all in, R for a raise."""
    name: str
    seat: str
    reach: float
    """The chance per hand of getting here."""
    strategy: Mapping[str, Floats]
    """By action, how often each hand takes it."""
    ev: Mapping[str, Floats]
    """By action, what the seat expects to hold when the hand is over, in the solution's unit."""
    ev_error: float = 0.0
    """The estimated standard error of the gains over folding, in the same unit."""

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(self.strategy)

    @property
    def how_often(self) -> str:
        """`reach` in plain words."""
        if self.reach >= 0.9995:
            return "every hand"
        if self.reach >= 0.001:
            return f"in {self.reach:.1%} of hands"
        if self.reach > 1e-6:
            return f"once in {1 / self.reach:,.0f} hands"
        return "less than once in a million hands"

    def range(self, action: str = "allin", *, decimals: int = 2) -> Range:
        """The hands that take an action, weighted by how often they do. Rounding keeps the text short."""
        return Range.from_classes(self.strategy[self._checked(action)].round(decimals))

    def percent(self, action: str = "allin") -> float:
        """The width of an action's range: its combos out of 1,326, from 0 to 100."""
        return percent_of(self.strategy[self._checked(action)])

    def frequency(self, hand: str, action: str = "allin") -> float:
        """How often a hand such as `"A5s"` or `"Ah5h"` takes an action, from 0 to 1."""
        return float(self.strategy[self._checked(action)][hand_class(hand)])

    def value(self, hand: str, action: str = "allin") -> float:
        """A hand's EV if it takes an action."""
        return float(self.ev[self._checked(action)][hand_class(hand)])

    def gain(self, hand: str, action: str = "allin") -> float:
        """What a hand gains by an action over folding. Negative means that folding is better."""
        return self.value(hand, action) - self.value(hand, "fold")

    def gains(self, action: str = "allin") -> Floats:
        """The gain over folding of all 169 hands."""
        return self.ev[self._checked(action)] - self.ev["fold"]

    def to_dict(self) -> dict[str, Any]:
        played = [action for action in self.actions if action != "fold"]
        return {
            "history": self.history,
            "name": self.name,
            "seat": self.seat,
            "reach": float(self.reach),
            "percent": {action: self.percent(action) for action in played},
            "range": {action: self.range(action).text for action in played},
            "strategy": _by_hand(self.strategy),
            "ev": _by_hand(self.ev),
            "ev_error": float(self.ev_error),
        }

    def __repr__(self) -> str:
        widths = (f"{action} {self.percent(action):.1f}%" for action in self.actions if action != "fold")
        return f"<Decision {self.name}: {', '.join(widths)}>"

    def _checked(self, action: str) -> str:
        if action not in self.strategy:
            raise InputError("action", f"{self.name} has {' and '.join(self.actions)}, not {action!r}")
        return action


def percent_of(weights: Floats) -> float:
    return float(100 * (weights @ CLASS_COMBOS) / COMBO_COUNT)


def _by_hand(arrays: Mapping[str, Floats]) -> dict[str, dict[str, float]]:
    return {action: dict(zip(CLASS_NAMES, array.tolist(), strict=True)) for action, array in arrays.items()}
