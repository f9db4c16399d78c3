"""Rounds of fictitious play: each seat in turn moves its strategy a step toward its best response."""

import numpy as np

from pushfold.arrays import Singles
from pushfold.compiled import kernel, subkernel
from pushfold.showdown.evaluator import LANES
from pushfold.solver.ranges import describe_decision
from pushfold.solver.sketch import Sketch, add_sketch
from pushfold.solver.state import Layout, State

_FOLD_ON_TIES = np.float32(1e-9)


@subkernel
def _value_ending(
    layout: Layout, sketch: Sketch, state: State, seat: int, vertex: int, value: Singles, scratch: Singles
) -> None:
    ending = layout.ending_at[vertex]
    row = layout.row_of[ending, seat]
    if row < 0:
        mean = state.onlookers[ending, seat]
        for hand in range(LANES):
            value[hand] = mean
    else:
        for hand in range(LANES):
            value[hand] = state.offsets[row, hand]
        add_sketch(sketch, state.odds, row, value, scratch)


@subkernel
def _value_rival_turn(
    layout: Layout, state: State, seat: int, vertex: int, values: Singles, total: Singles
) -> None:
    """Average over another seat's actions, as likely as they are given each hand of ours."""
    value = values[vertex]
    for hand in range(LANES):
        value[hand] = total[hand] = 0
    fold = values[layout.children[vertex, 0]]
    for child in layout.children[vertex]:
        if child >= 0:
            link = state.link[child, seat]
            for hand in range(LANES):
                chance = link * state.frequency[child, hand]
                value[hand] += chance * (values[child, hand] - fold[hand])
                total[hand] += chance
    for hand in range(LANES):
        value[hand] = fold[hand] + value[hand] / total[hand]


@subkernel
def _value_own_turn(layout: Layout, state: State, vertex: int, values: Singles, choice: Singles) -> None:
    """Take the best action, or the locked one, and leave the vertex that each hand picks in `choice`."""
    value, locked = values[vertex], layout.locked[vertex]
    for hand in range(LANES):
        value[hand] = 0 if locked else -np.inf
    for child in layout.children[vertex]:
        if child < 0:
            continue
        for hand in range(LANES):
            state.ev[child, hand] = values[child, hand]
        if locked:
            for hand in range(LANES):
                value[hand] += state.strategy[child, hand] * values[child, hand]
        else:
            for hand in range(LANES):
                better = values[child, hand] > value[hand] + _FOLD_ON_TIES
                choice[hand] = np.float32(child) if better else choice[hand]
                value[hand] = values[child, hand] if better else value[hand]


@subkernel
def _step_toward(layout: Layout, state: State, vertex: int, choice: Singles, scratch: Singles) -> None:
    # Recent rounds weigh far more than in the textbook's 1/t, which is a thousand times slower to settle.
    state.updates[vertex] += 1
    step = np.float32(min(0.3, 8 / (state.updates[vertex] + 9)))
    dust = np.float32(0.1) * step  # dropped, so that clear hands become pure
    for hand in range(LANES):
        scratch[hand] = 0
    for child in layout.children[vertex]:
        if child >= 0:
            for hand in range(LANES):
                kept = state.strategy[child, hand] * (np.float32(1) - step)
                kept = np.float32(0) if kept < dust or choice[hand] == np.float32(child) else kept
                state.strategy[child, hand] = kept
                scratch[hand] += kept
    for child in layout.children[vertex]:
        if child >= 0:
            for hand in range(LANES):
                rest = np.float32(1) - scratch[hand]
                state.strategy[child, hand] += rest if choice[hand] == np.float32(child) else np.float32(0)


@kernel
def play(layout: Layout, sketch: Sketch, state: State, rounds: int) -> Singles:
    """Play some rounds. With none, only set `state.ev`, and return [seat, class]: best-response values."""
    vertices, seats = layout.last_action.shape
    values, scratch = np.empty((vertices, LANES), np.float32), np.empty((3, LANES), np.float32)
    held, best = np.empty(LANES, np.int64), np.empty((seats, LANES), np.float32)
    for _ in range(max(rounds, 1)):
        for seat in range(seats - 1, -1, -1):
            for vertex in range(vertices - 1, -1, -1):
                actor = layout.actor[vertex]
                if actor == seat:
                    _value_own_turn(layout, state, vertex, values, scratch[0])
                    if rounds and not layout.locked[vertex]:
                        _step_toward(layout, state, vertex, scratch[0], scratch[1])
                        describe_decision(layout, state, vertex, held, scratch)
                elif rounds and layout.last_action[vertex, seat] == 0:
                    continue  # no decision of this seat leads here
                elif actor < 0:
                    _value_ending(layout, sketch, state, seat, vertex, values[vertex], scratch[0])
                else:
                    _value_rival_turn(layout, state, seat, vertex, values, scratch[0])
            for hand in range(LANES):
                best[seat, hand] = values[0, hand]
    return best
