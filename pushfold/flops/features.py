"""What the model is told of the ranges. A player's row has theirs, the next one's and the one before's."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Singles
from pushfold.cards.classes import CLASS_COMBOS, CLASS_COUNT, HIGH_RANK, LOW_RANK, SUITED
from pushfold.kernels.compiled import kernel, subkernel
from pushfold.kernels.lanes import multiply, times
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.removal import padded
from pushfold.showdown.two_way import two_way_table

ANY_TWO = padded(CLASS_COMBOS / CLASS_COMBOS.sum())
_PER_COMBO = padded(CLASS_COMBOS.sum() / CLASS_COMBOS)
_STRENGTH_BANDS = np.array([0, 0.015, 0.04, 0.08, 0.14, 0.22, 0.33, 0.46, 0.62, 0.8, 1])
_TRAITS, _RANKS = 32, 13


class ClassTables(NamedTuple):
    """Each has a row for a class in a range, and is summed over the range."""

    traits: Singles  # [class, trait]; the first are the shares of its cards that are of each rank
    # A rival's combo is ruled out by sharing either card. One that shares both would count twice.
    by_rank: Singles  # [rank, class]
    both_cards: Singles  # [class]


class Described(NamedTuple):
    """Room for describing some players, and then their descriptions. Arrays start with the player."""

    hands: Singles  # each class's share of the range
    traits: Singles
    leads: Singles  # of each class over the range, from -1 to 1
    fits: Singles  # the share of the range that each class leaves possible


@cache
def class_tables() -> ClassTables:
    table = two_way_table()
    pair, gap = HIGH_RANK == LOW_RANK, HIGH_RANK - LOW_RANK
    held = np.array([(rank == HIGH_RANK) / 2 + (rank == LOW_RANK) / 2 for rank in range(_RANKS)])
    bands = [np.interp(table.place, _STRENGTH_BANDS, peak) for peak in np.eye(len(_STRENGTH_BANDS))]
    kinds = [SUITED, pair, pair * LOW_RANK / 12, ~pair * 0.6**gap, LOW_RANK >= 8]
    weak = [(HIGH_RANK == 12) * (LOW_RANK < 8), (HIGH_RANK < 8) * ~pair, SUITED * (HIGH_RANK >= 11)]
    traits = np.array([*held, *bands, *kinds, *weak], np.float32).T.copy()
    sharing = 1 - np.diagonal(table.odds.sum(axis=0))[:CLASS_COUNT]
    return ClassTables(traits, padded(held), padded((held**2).sum(axis=0) - sharing))


def odds_against(hands: Singles) -> Singles:
    """[..., class]: how often each class loses to each range of `hands` for each time that it wins."""
    flat = hands.reshape(-1, LANES)
    win, tie, lose = times(flat + ANY_TWO * (flat.sum(axis=1, keepdims=True) < 1e-36), two_way_table().odds)
    odds: Singles = (lose + tie / 2 + np.float32(1e-37)) / (win + tie / 2 + np.float32(1e-37))
    return odds.reshape(hands.shape)


def narrowness(hands: Singles) -> Singles:
    """How many times its usual error the model makes against a range. Held-out solves put it at about 1.5 for
    7% of hands, 3 for 2.5% and 8 for 1% or less."""
    squares = (hands[..., :CLASS_COUNT] ** 2 * _PER_COMBO[:CLASS_COUNT]).sum(axis=-1)
    times_usual: Singles = np.hypot(1, 0.08 * squares).clip(max=8)
    return times_usual


def range_inputs(players: int) -> int:
    return players * (_TRAITS + 2 * players)


@kernel
def room_for(players: int) -> Described:
    wide = np.empty((3, players, LANES), np.float32)
    return Described(wide[0], np.empty((players, _TRAITS), np.float32), wide[1], wide[2])


@subkernel
def describe(tables: ClassTables, count: int, room: Described) -> None:
    """Describe the first `count` players, from `room.hands` on any scale and their odds in `room.leads`."""
    for player in range(count):
        hands, total = room.hands[player], np.float32(0)
        for hand in range(LANES):
            total += hands[hand]
        scale, empty = np.float32(1 / np.maximum(total, 1e-36)), np.float32(total < 1e-36)
        for hand in range(LANES):
            hands[hand] = hands[hand] * scale * (np.float32(1) - empty) + ANY_TWO[hand] * empty
    multiply(room.hands[:count], tables.traits, room.traits)
    multiply(room.traits[:count], tables.by_rank, room.fits)
    for player in range(count):
        hands, leads, fits = room.hands[player], room.leads[player], room.fits[player]
        for hand in range(LANES):
            fits[hand] = np.float32(1 + 1e-6) - fits[hand] + hands[hand] * tables.both_cards[hand]
            leads[hand] = np.float32(2) / (np.float32(1) + leads[hand]) - np.float32(1)


@subkernel
def neighbour(first: int, count: int, player: int, turn: int) -> int:
    """Among `count` players from `first`: for turn 0 this one, for 1 the next and for 2 the one before."""
    return first + (player + (count - 1 if turn == 2 else turn)) % count


@subkernel
def fill_inputs(room: Described, first: int, count: int, player: int, inputs: Singles) -> None:
    """Each range's traits, and the mean and mean square of its lead over each range. Its mean lead over
    itself is 0, so its narrowness stands there."""
    seen, place = min(count, 3), 0
    for turn in range(seen):
        own = neighbour(first, count, player, turn)
        hands = room.hands[own]
        for trait in range(_TRAITS):
            inputs[place + trait] = room.traits[own, trait]
        place += _TRAITS
        for other in range(seen):
            leads = room.leads[neighbour(first, count, player, other)]
            against, mean, square = hands if other == turn else leads, np.float32(0), np.float32(0)
            for hand in range(LANES):
                factor = _PER_COMBO[hand] if other == turn else np.float32(1)
                mean += hands[hand] * against[hand] * factor
                square += hands[hand] * leads[hand] * leads[hand]
            inputs[place], inputs[place + 1] = np.log(mean) if other == turn else mean, square
            place += 2


@kernel
def _describe_all(
    tables: ClassTables, hands: Singles, odds: Singles, inputs: Singles, leads: Singles
) -> None:
    flops, count, _ = hands.shape
    room = room_for(count)
    for flop in range(flops):
        room.hands[:], room.leads[:] = hands[flop], odds[flop]
        describe(tables, count, room)
        for player in range(count):
            fill_inputs(room, 0, count, player, inputs[flop, player])
            for turn in range(count):
                leads[flop, player, turn] = room.leads[neighbour(0, count, player, turn)]


def describe_ranges(hands: Singles) -> tuple[Singles, Singles]:
    """For `hands` [flop, player, class] of two or three: inputs [flop, player, input], and the lead of each
    class over each range [flop, player, range, class]."""
    flops, players, _ = hands.shape
    inputs = np.zeros((flops, players, range_inputs(players)), np.float32)
    leads = np.zeros((flops, players, players, LANES), np.float32)
    _describe_all(class_tables(), hands, odds_against(hands), inputs, leads)
    return inputs, leads
