"""Posting antes and blinds."""

from collections.abc import Iterable
from math import inf, isclose
from typing import NamedTuple

from pushfold.game.spot import Spot

# Amounts this close differ only by rounding, and count as equal.
_ROUNDING = 1e-12


class Posts(NamedTuple):
    """Chips by seat."""

    posted: tuple[float, ...]  # own ante and blind, which count toward side pots
    dead: tuple[float, ...]  # the big-blind ante, which goes whole to the main pot
    all_in: tuple[float, ...]  # the bet of a player who is all in, with `posted` and without `dead`
    raised: float  # the bet of a player who raises, ante included; infinite where nobody may

    def can_decide(self, seat: int, already_in: Iterable[int]) -> bool:
        """False for a player with nothing to add, or whose post covers all who could still be in."""
        rivals = (*(self.all_in[rival] for rival in already_in), *self.all_in[seat + 1 :])
        return self.posted[seat] < min(self.all_in[seat], max(rivals, default=0))

    def can_raise(self, seat: int) -> bool:
        """For the first player in: whether a raise is less than the effective stack."""
        return self.raised < min(self.all_in[seat], max(self.all_in[seat + 1 :], default=0))

    def is_reraised(self, moved_in: Iterable[int]) -> bool:
        """Whether these players' all-ins leave the raiser something to call."""
        return any(self.all_in[seat] > self.raised for seat in moved_in)


def post(spot: Spot) -> Posts:
    """A short player pays the ante before the blind, but the big blind before a big-blind ante."""
    stacks = [min(stack, spot.cap or stack) for stack in spot.stacks]
    blinds = [0.0] * (len(stacks) - 2) + [spot.small_blind, spot.big_blind]
    posted = [min(stack, spot.ante + blind) for stack, blind in zip(stacks, blinds, strict=True)]
    dead = [0.0] * (len(stacks) - 1) + [min(spot.bb_ante, stacks[-1] - posted[-1])]
    all_in = [stack - paid for stack, paid in zip(stacks, dead, strict=True)]
    amounts = [*all_in, *posted, spot.ante + (spot.raise_to or inf)]
    amounts = [
        next(first for first in amounts if isclose(first, amount, rel_tol=_ROUNDING)) for amount in amounts
    ]
    seats = len(stacks)
    return Posts(tuple(amounts[seats:-1]), tuple(dead), all_in=tuple(amounts[:seats]), raised=amounts[-1])
