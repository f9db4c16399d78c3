"""The kernel that takes flops from their ranges to their gains, a cacheful at a time."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Integers, Singles
from pushfold.flops.features import ClassTables, Described, describe, fill_inputs, neighbour, room_for
from pushfold.flops.network import Network, run_layers, sum_terms
from pushfold.kernels.compiled import kernel, subkernel
from pushfold.showdown.evaluator import LANES

_AT_ONCE = 36  # players
_WIDEST = 5 * LANES + 8  # of a layer, and enough more that rows do not crowd the same sets of the cache


class Players(NamedTuple):
    """Those of every flop, in order of action. All but the first two arrays are by player."""

    first: Integers  # [flop]
    number: Integers  # [flop]: of its players
    seat: Integers
    stakes: Singles  # [player, input], with zeros to spare
    stake_inputs: Integers  # how many of them there are
    unit: Singles  # of the network's output
    whole_pot: Singles  # in that unit
    corrections: Singles  # [player, seat]: what each seat gets for a unit of this player's mean gain


class Exchange(NamedTuple):
    """Where `FlopValues.write_gains` reads and writes. It gives each flop a key."""

    ranges: Singles  # [row, class]: how often a combo gets there, on any scale
    odds: Singles  # [row, class]: as `odds_against` each range
    range_rows: Integers  # [key, seat]
    weights: Singles  # [key, class]: the combos of each class that can be held
    gains: Singles  # [row, class]: overwritten, for the live seats
    gain_rows: Integers  # [key, seat]
    means: Singles  # [key, seat]: overwritten with each seat's mean gain, even if it has folded


@subkernel
def _read(players: Players, flop: int, key: int, exchange: Exchange, room: Described, first: int) -> None:
    for player in range(players.number[flop]):
        seat = players.seat[players.first[flop] + player]
        row, hands, leads = (
            exchange.range_rows[key, seat],
            room.hands[first + player],
            room.leads[first + player],
        )
        playing, odds, weights = exchange.ranges[row], exchange.odds[row], exchange.weights[key]
        for hand in range(LANES):
            hands[hand] = playing[hand] * weights[hand]
        for hand in range(LANES):
            leads[hand] = odds[hand]


@subkernel
def _write(
    players: Players,
    flop: int,
    key: int,
    exchange: Exchange,
    room: Described,
    first: int,
    coefficients: Singles,
) -> None:
    start, count, means = players.first[flop], players.number[flop], exchange.means[key]
    for seat in range(len(means)):
        means[seat] = 0
    for player in range(count):
        own, after, before = (
            first + player,
            neighbour(first, count, player, 1),
            neighbour(first, count, player, 2),
        )
        out = exchange.gains[exchange.gain_rows[key, players.seat[start + player]]]
        one, other, hands = room.leads[after], room.leads[before], room.hands[own]
        sum_terms(coefficients[own], room.leads[own], one, other, count > 2, out)
        half, unit = players.whole_pot[start + player] * np.float32(0.5), players.unit[start + player]
        fits, more, total, dealt = room.fits[after], room.fits[before], np.float32(0), np.float32(0)
        for hand in range(LANES):
            # A hand can always fold, and so lose no more than its equity.
            share = max(out[hand], -half * (np.float32(1) + min(one[hand], other[hand])))
            chance = hands[hand] * fits[hand] * (more[hand] if count > 2 else np.float32(1))
            out[hand], total, dealt = share * unit, total + share * chance, dealt + chance
        for seat in range(len(means)):
            means[seat] += players.corrections[start + player, seat] * total / max(dealt, np.float32(1e-30))
    for player in range(count):
        seat = players.seat[start + player]
        out, hands = exchange.gains[exchange.gain_rows[key, seat]], room.hands[first + player]
        correction, mean = means[seat], np.float32(0)
        for hand in range(LANES):
            out[hand] += correction
            mean += out[hand] * hands[hand]
        means[seat] = mean


@kernel
def value_flops(
    networks: tuple[Network, ...],
    tables: ClassTables,
    players: Players,
    flops: Integers,
    keys: Integers,
    exchange: Exchange,
) -> None:
    room, layers = room_for(_AT_ONCE), np.empty((2, _AT_ONCE, _WIDEST), np.float32)
    chosen, firsts = np.empty(_AT_ONCE, np.int64), np.zeros(_AT_ONCE, np.int64)
    for rivals in range(1, 3):
        index = 0
        while index < len(flops):
            taken = 0
            while index < len(flops) and firsts[taken] + players.number[flops[index]] <= _AT_ONCE:
                if min(players.number[flops[index]] - 1, 2) == rivals:
                    _read(players, flops[index], keys[index], exchange, room, firsts[taken])
                    chosen[taken], firsts[taken + 1] = index, firsts[taken] + players.number[flops[index]]
                    taken += 1
                index += 1
            describe(tables, firsts[taken], room)
            for place in range(taken):
                flop, first = flops[chosen[place]], firsts[place]
                for player in range(players.number[flop]):
                    row, inputs = players.first[flop] + player, layers[0, first + player]
                    for stake in range(players.stake_inputs[row]):
                        inputs[stake] = players.stakes[row, stake]
                    rest = inputs[players.stake_inputs[row] :]
                    fill_inputs(room, first, players.number[flop], player, rest)
            run_layers(networks[rivals - 1], firsts[taken], layers)
            for place in range(taken):
                flop, key = flops[chosen[place]], keys[chosen[place]]
                _write(players, flop, key, exchange, room, firsts[place], layers[1])
