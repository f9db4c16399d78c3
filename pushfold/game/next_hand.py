"""From one hand to the next: the button moves, busted players leave, and bounties grow."""

from collections.abc import Sequence
from typing import NamedTuple

from pushfold.game.beyond import Blinds, blinds_after
from pushfold.game.spot import Spot

_THIS_HAND_ONLY = ("names", "locks", "raise_to", "fgs", "next_blinds")


class Table(NamedTuple):
    """What changes from hand to hand, in order of action, and rounded so that equal tables compare equal."""

    stacks: tuple[float, ...]
    bounties: tuple[float, ...]


def table_after(spot: Spot, chips: Sequence[float], cash: Sequence[float]) -> Table | None:
    """The next hand's table, when this one leaves each seat these chips and pays it this bounty money."""
    survivors = [seat for seat, stack in enumerate(chips) if stack > 0]
    if len(survivors) < 2:
        return None
    order, bounties = survivors[1:] + survivors[:1], []
    if spot.bounties:
        # What is not paid at once goes onto the winner's head. If nothing ever is, any head will do.
        unpaid = sum(spot.bounties) - sum(spot.bounties[seat] for seat in order) - sum(cash)
        shares = [cash[seat] / sum(cash) if any(cash) else 1 / len(order) for seat in order]
        bounties = [
            spot.bounties[seat] + max(unpaid, 0) * share for seat, share in zip(order, shares, strict=True)
        ]
    return Table(_rounded([chips[seat] for seat in order]), _rounded(bounties))


def spot_at(spot: Spot, table: Table) -> Spot:
    """A hand after `spot`: push or fold without locks, at the next blinds, with other tables unchanged."""
    now = Blinds(spot.small_blind, spot.big_blind, spot.ante, spot.bb_ante)
    fields = {key: value for key, value in spot.to_dict().items() if key not in _THIS_HAND_ONLY}
    fields |= blinds_after(now, spot.next_blinds or {})._asdict()
    return Spot.from_dict(fields | {"stacks": table.stacks, "bounties": table.bounties or None})


def _rounded(amounts: Sequence[float]) -> tuple[float, ...]:
    return tuple(float(f"{amount:.10g}") if amount > 1e-9 else 1e-9 * bool(amount) for amount in amounts)
