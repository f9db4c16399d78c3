"""Malmuth-Harville kernels: each place goes to one of the players left, in proportion to their chips."""

import numpy as np

from pushfold.arrays import Floats
from pushfold.kernels.compiled import bit_count, subkernel


@subkernel
def one_table_equities(stacks: Floats, prizes: Floats, equities: Floats, scratch: Floats) -> None:
    """Recurse over the sets of players still to be placed. `scratch` needs 2 x 2^players numbers."""
    players = len(stacks)
    everyone = (1 << players) - 1
    paid = players
    while paid and prizes[paid - 1] == 0:
        paid -= 1
    chips_of, chance_of = scratch[: everyone + 1], scratch[everyone + 1 :]
    chips_of[0] = 0.0
    for player in range(players):
        equities[player] = 0.0
        for others in range(1 << player):
            chips_of[others + (1 << player)] = chips_of[others] + stacks[player]
    for left in range(everyone):
        chance_of[left] = 0.0
    chance_of[everyone] = 1.0
    for left in range(everyone, 0, -1):
        place = players - bit_count(left)
        if place >= paid:
            continue
        chance_per_chip, remaining = chance_of[left] / chips_of[left], left
        while remaining:
            bit = remaining & -remaining
            player = bit_count(bit - 1)
            chance = chance_per_chip * stacks[player]
            equities[player] += chance * prizes[place]
            chance_of[left ^ bit] += chance
            remaining ^= bit


@subkernel
def field_equities(stacks: Floats, field: Floats, equities: Floats, scratch: Floats) -> None:
    """What it adds to outlast players at other tables, in the race that `race.py` describes.

    `field` has a column for each moment: its time, then what finishing then behind 0, 1, ... players of this
    table adds, times the moment's width. `scratch` needs (players + 2)^2 numbers a moment.
    """
    players, moments = len(stacks), field.shape[1]
    work = scratch[: (players + 2) ** 2 * moments].reshape(players + 2, players + 2, moments)
    # expected[p, k]: the prize with k of the first p + 1 players ahead, averaged over the players after p.
    expected, waiting, ahead = work, work[players], work[players + 1]
    for p in range(players):
        for t in range(moments):
            waiting[p, t] = np.exp(-stacks[p] * field[0, t])
            expected[players - 1, p, t] = field[1 + p, t]
            ahead[p, t] = p == 0
    for p in range(players - 1, 0, -1):
        for k in range(p):
            for t in range(moments):
                stays = waiting[p, t]
                expected[p - 1, k, t] = stays * expected[p, k, t] + (1 - stays) * expected[p, k + 1, t]
    for p in range(players):
        total = 0.0
        for k in range(p, -1, -1):
            for t in range(moments):
                stayed = ahead[k, t] * waiting[p, t]
                total += stayed * expected[p, k, t]
                ahead[k + 1, t] += ahead[k, t] - stayed
                ahead[k, t] = stayed
        equities[p] = total * stacks[p]
