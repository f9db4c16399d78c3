"""Posting antes and blinds."""

from collections.abc import Iterable
from math import isclose
from typing import NamedTuple

from pushfold.game.spot import Spot

# Amounts this close differ only by rounding, and count as equal.
_ROUNDING = 1e-12


class Posts(NamedTuple):
    """Chips by seat."""

    posted: tuple[float, ...]  # own ante and blind, which count toward side pots
    dead: tuple[float, ...]  # the big-blind ante, which goes whole to the main pot
    all_in: tuple[float, ...]  # the bet of a player who is all in, with `posted` and without `dead`

    def can_decide(self, seat: int, already_in: Iterable[int]) -> bool:
        """False for a player with nothing to add, or whose post covers all who could still be in."""
        rivals = (*(self.all_in[rival] for rival in already_in), *self.all_in[seat + 1 :])
        return self.posted[seat] < min(self.all_in[seat], max(rivals, default=0))


def post(spot: Spot) -> Posts:
    """A short player pays the ante before the blind, but the big blind before a big-blind ante."""
    stacks = [min(stack, spot.cap or stack) for stack in spot.stacks]
    blinds = [0.0] * (len(stacks) - 2) + [spot.small_blind, spot.big_blind]
    posted = [min(stack, spot.ante + blind) for stack, blind in zip(stacks, blinds, strict=True)]
    dead = [0.0] * (len(stacks) - 1) + [min(spot.bb_ante, stacks[-1] - posted[-1])]
    all_in = [stack - paid for stack, paid in zip(stacks, dead, strict=True)]
    amounts = all_in + posted
    amounts = [
        next(first for first in amounts if isclose(first, amount, rel_tol=_ROUNDING)) for amount in amounts
    ]
    return Posts(posted=tuple(amounts[len(stacks) :]), dead=tuple(dead), all_in=tuple(amounts[: len(stacks)]))
