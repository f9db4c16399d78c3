"""A payoff model: what each seat holds, in chips or in money, once a showdown has a result."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers
from pushfold.compiled import kernel, subkernel
from pushfold.payoffs.harville import field_equities, one_table_equities
from pushfold.payoffs.pots import award_pots, uncalled_chips

_ROUNDING = 1e-12


class Payoffs(NamedTuple):
    """Arrays are by seat unless they say otherwise."""

    stacks: Floats  # at the start of the hand
    dead: Floats  # paid into the main pot without counting toward side pots
    rake: float
    rake_cap: float
    in_money: bool
    prizes: Floats  # by place: the lowest ones still to be decided, one for each seat
    field: Floats  # as `field_equities` takes it; no columns at a single table
    heads: Floats  # paid at once for knocking this seat out
    bounty_pool: float  # all bounty money not yet paid, at every table
    all_chips: float  # at every table


@subkernel
def scratch_size(model: Payoffs) -> int:
    seats = len(model.stacks)
    return 4 * seats + max(2 << seats, (seats + 2) ** 2 * model.field.shape[1])


@subkernel
def _value_chips(model: Payoffs, values: Floats, scratch: Floats) -> None:
    """Value the chips and the bounties won, which `scratch` starts with."""
    seats = len(values)
    chips, cash = scratch[:seats], scratch[seats:]
    stacks, equities = scratch[2 * seats :], scratch[3 * seats :]
    alive, unpaid = 0, model.bounty_pool
    for seat in range(seats):
        stacks[alive] = chips[seat]
        alive += chips[seat] > 0
        unpaid -= cash[seat]
    if model.field.shape[1]:
        field_equities(stacks[:alive], model.field, equities, scratch[4 * seats :])
    else:
        one_table_equities(stacks[:alive], model.prizes, equities, scratch[4 * seats :])
    survivor = 0
    for seat in range(seats):
        values[seat] = cash[seat] + unpaid * chips[seat] / model.all_chips
        if chips[seat] > 0:
            values[seat] += equities[survivor]
            survivor += 1
            continue
        # Players who bust together rank by starting stack, and equal stacks share their places.
        place, equal, margin = alive, 0, _ROUNDING * model.stacks[seat]
        for other in range(seats):
            lead = model.stacks[other] - model.stacks[seat]
            place += chips[other] == 0 and lead > margin
            equal += chips[other] == 0 and abs(lead) <= margin
        for shared in range(place, place + equal):
            values[seat] += model.prizes[shared] / equal


@subkernel
def settle(
    model: Payoffs, bets: Floats, contenders: Integers, result: int, values: Floats, scratch: Floats
) -> None:
    """Fill `values` for one result. `contenders` are the live seats, largest bet first."""
    seats = len(values)
    chips, cash = scratch[:seats] if model.in_money else values, scratch[seats:]
    dead = pot = 0.0
    for seat in range(seats):
        dead += model.dead[seat]
        pot += bets[seat] + model.dead[seat]
        chips[seat], cash[seat] = model.stacks[seat] - model.dead[seat] - bets[seat], 0.0
        if chips[seat] < 2 * _ROUNDING * model.stacks[seat]:
            chips[seat] = 0.0
    called = pot - uncalled_chips(bets)
    rake = min(model.rake, model.rake_cap / called) if len(contenders) > 1 else 0.0
    award_pots(bets, dead, contenders, result, 1 - rake, model.heads, chips, cash)
    if model.in_money:
        _value_chips(model, values, scratch)


@kernel
def value_stacks(model: Payoffs, chips: Floats) -> Floats:
    """What each seat's chips are worth between hands."""
    values, scratch = np.zeros(len(chips)), np.zeros(scratch_size(model))
    for seat in range(len(chips)):
        values[seat] = scratch[seat] = chips[seat]
    if model.in_money:
        _value_chips(model, values, scratch)
    return values
