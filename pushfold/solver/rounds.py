"""Rounds of fictitious play: each seat in turn moves its strategy a step toward its best response.

A decision that is seldom reached sits most rounds out, and takes longer steps to make up for it. In
between, the decisions above it use the values that it last had.
"""

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.compiled import kernel, subkernel
from pushfold.showdown.evaluator import LANES
from pushfold.solver.ranges import describe_decision
from pushfold.solver.sketch import Sketch, add_sketch
from pushfold.solver.state import Layout, State

LONGEST_PERIOD = 8
_FOLD_ON_TIES = np.float32(1e-9)


def periods_for(attention: Floats, parent: Integers, actor: Integers) -> Integers:
    """[vertex]: play it every so many rounds. What a step costs grows with its square, hence the root."""
    decision = np.where(actor < 0, parent, np.arange(len(actor)))
    periods = np.sqrt(0.03 / attention[decision].clip(1e-9)).clip(1, LONGEST_PERIOD)
    powers_of_two: Integers = 1 << np.log2(periods).round().astype(np.int64)
    return powers_of_two


@subkernel
def _value_rival_turn(
    children: Integers, links: Singles, frequency: Singles, values: Singles, value: Singles, total: Singles
) -> None:
    """Average over another seat's actions, as likely as they are given each hand of ours."""
    fold = children[0]
    link = links[fold]
    for hand in range(LANES):
        value[hand], total[hand] = 0, link * frequency[fold, hand]
    for child in children[1:]:
        if child >= 0:
            link = links[child]
            for hand in range(LANES):
                chance = link * frequency[child, hand]
                value[hand] += chance * (values[child, hand] - values[fold, hand])
                total[hand] += chance
    for hand in range(LANES):
        value[hand] = values[fold, hand] + value[hand] / total[hand]


@subkernel
def _value_own_turn(
    children: Integers, strategy: Singles, locked: bool, ev: Singles, value: Singles, choice: Singles
) -> None:
    """Take the best action, or the locked one, and leave the vertex that each hand picks in `choice`."""
    for hand in range(LANES):
        value[hand] = 0 if locked else -np.inf
    for child in children:
        if child >= 0 and locked:
            for hand in range(LANES):
                value[hand] += strategy[child, hand] * ev[child, hand]
        elif child >= 0:
            for hand in range(LANES):
                better = ev[child, hand] > value[hand] + _FOLD_ON_TIES
                choice[hand] = np.float32(child) if better else choice[hand]
                value[hand] = ev[child, hand] if better else value[hand]


@subkernel
def _step_toward(
    children: Integers, strategy: Singles, step: np.float32, choice: Singles, rest: Singles
) -> None:
    dust = np.float32(0.1) * step  # dropped, so that clear hands become pure
    for hand in range(LANES):
        rest[hand] = 1
    for child in children:
        if child >= 0:
            for hand in range(LANES):
                kept = strategy[child, hand] * (np.float32(1) - step)
                kept = np.float32(0) if (kept < dust) | (choice[hand] == np.float32(child)) else kept
                strategy[child, hand] = kept
                rest[hand] -= kept
    for child in children:
        if child >= 0:
            for hand in range(LANES):
                strategy[child, hand] += rest[hand] * np.float32(choice[hand] == np.float32(child))


@subkernel
def _copy(source: Singles, target: Singles) -> None:
    for hand in range(LANES):
        target[hand] = source[hand]


@kernel
def play(layout: Layout, sketch: Sketch, state: State, periods: Integers, first: int, rounds: int) -> None:
    """Play rounds from number `first`, a multiple of every period. With none, only set `ev` and `best`."""
    vertices, seats = layout.last_action.shape
    values, scratch = np.empty((vertices, LANES), np.float32), np.empty((3, LANES), np.float32)
    held = np.empty(LANES, np.int64)
    for number in range(first, first + max(rounds, 1)):
        for seat in range(seats - 1, -1, -1):
            for vertex in range(vertices - 1, -1, -1):
                actor, period, above = layout.actor[vertex], periods[vertex], periods[layout.parent[vertex]]
                below_own_turn = layout.last_action[vertex, seat] > 0
                if number & (above - 1) or (rounds and actor != seat and not below_own_turn):
                    continue
                value, children = values[vertex], layout.children[vertex]
                if number & (period - 1):
                    if below_own_turn:
                        _copy(state.resting[seat, vertex], value)
                    continue
                if actor == seat:
                    for child in children:
                        if child >= 0:
                            _copy(values[child], state.ev[child])
                    _value_own_turn(
                        children, state.strategy, layout.locked[vertex], values, value, scratch[0]
                    )
                    if rounds and not layout.locked[vertex]:
                        # Recent rounds weigh far more than by the textbook's 1/t, which barely settles.
                        step = np.float32(min(0.2 + 0.1 * period, 0.7, 8 * period / (number + 10)))
                        _step_toward(children, state.strategy, step, scratch[0], scratch[1])
                        describe_decision(layout, state, vertex, False, held, scratch)
                elif actor >= 0:
                    _value_rival_turn(children, state.link[seat], state.frequency, values, value, scratch[0])
                elif layout.row_of[layout.ending_at[vertex], seat] >= 0:
                    row = layout.row_of[layout.ending_at[vertex], seat]
                    _copy(state.offsets[row], value)
                    add_sketch(sketch, state.odds, row, value, scratch[0])
                else:
                    mean = state.means[layout.ending_at[vertex], seat]
                    leaning = state.leanings[layout.leaning_of[layout.ending_at[vertex], seat]]
                    for hand in range(LANES):
                        value[hand] = mean + leaning[hand]
                if period > above and below_own_turn:
                    _copy(value, state.resting[seat, vertex])
            _copy(values[0], state.best[seat])
