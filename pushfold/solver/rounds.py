"""Rounds of fictitious play: each seat in turn moves its strategy a step toward its best response.

A decision that is seldom reached sits most rounds out, and takes longer steps to make up for it. In
between, the decisions above it use the values that it last had.
"""

import math
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.game.tree import RAISE
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.showdown.evaluator import LANES
from pushfold.solver.ranges import describe_decision
from pushfold.solver.sketch import Sketch, add_sketch
from pushfold.solver.state import Layout, State

LONGEST_PERIOD = 8
_EVERY_ROUND = 0.015  # the attention from which a decision never sits out
_FOLD_ON_TIES = np.float32(1e-9)
_NEVER = 1e-10
_AFRESH_EVERY = 32  # rounds; rounding builds up in sums that are only ever updated


class Pace(NamedTuple):
    # The step in round t is about recency / t. The textbook's 1 / t barely settles.
    recency: float
    # Respond to EVs carried on by this share of their last change. It damps circling, but mixes more hands.
    foresight: float
    # A decision after an action that nobody takes still decides whether somebody should. Attend to it as
    # if that action had this chance.
    deviation: float
    # One who may push or raise slips into an equally good action with this chance, and into a worse one e
    # times less often for each `slip_cost`. An action that nobody takes then still has a steady range.
    slip: float = 0.0
    slip_cost: float = 1.0
    # What a raise must gain over the next best action. Where it is only a push in disguise, hands then push.
    raise_margin: float = 0.0

    def within(self, target: float) -> "Pace":
        """Slips and the margin count toward the exploitability, so they must leave room for the target."""
        return self._replace(slip=min(self.slip, 0.5 * target / self.slip_cost), raise_margin=0.7 * target)


@lean_kernel
def set_periods(
    parents: Integers,
    actor: Integers,
    attention: Floats,
    deviation: float,
    periods: Integers,
    weights: Floats,
) -> None:
    """Play each vertex every so many rounds: what a step costs grows with its square. The last is scratch."""
    periods[0], weights[0] = 1, attention[0]
    for vertex in range(1, len(attention)):
        parent = parents[vertex]
        carried = weights[parent] * attention[vertex] / max(attention[parent], 1e-300)
        weights[vertex], period = max(carried, deviation * attention[parent]), periods[parent]
        while actor[vertex] >= 0 and period < LONGEST_PERIOD and weights[vertex] * period**2 < _EVERY_ROUND:
            period *= 2
        periods[vertex] = period


@subkernel
def _copy(source: Singles, target: Singles) -> None:
    for hand in range(LANES):
        target[hand] = source[hand]


@subkernel
def _value_ending(
    layout: Layout, sketch: Sketch, state: State, ending: int, seat: int, value: Singles, scratch: Singles
) -> None:
    row = layout.row_of[ending, seat]
    if row >= 0:
        _copy(state.offsets[row], value)
        add_sketch(sketch, state.odds, row, value, scratch)
    else:
        mean, leaning = state.means[ending, seat], state.leanings[layout.leaning_of[ending, seat]]
        for hand in range(LANES):
            value[hand] = mean + leaning[hand]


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
    children: Integers, strategy: Singles, locked: bool, values: Singles, value: Singles
) -> None:
    """Take the best action, or the locked one."""
    for hand in range(LANES):
        value[hand] = 0 if locked else -np.inf
    for child in children:
        if child >= 0:
            for hand in range(LANES):
                as_locked = value[hand] + strategy[child, hand] * values[child, hand]
                value[hand] = as_locked if locked else max(value[hand], values[child, hand])


@subkernel
def _choose(
    children: Integers, values: Singles, pace: Pace, ev: Singles, choice: Singles, best: Singles
) -> None:
    """Record the new EVs, and the vertex that each hand picks."""
    for hand in range(LANES):
        best[hand] = -np.inf
    for action, child in enumerate(children):
        if child >= 0:
            margin = np.float32(pace.raise_margin) if action == RAISE else _FOLD_ON_TIES
            for hand in range(LANES):
                now = values[child, hand]
                foreseen = now + np.float32(pace.foresight) * (now - ev[child, hand])
                better = foreseen > best[hand] + margin
                choice[hand] = np.float32(child) if better else choice[hand]
                best[hand], ev[child, hand] = foreseen if better else best[hand], now


@subkernel
def _step_toward(children: Integers, strategy: Singles, choice: Singles, step: float, rest: Singles) -> None:
    keep, dust = np.float32(1 - step), np.float32(step / 10)  # dust is dropped, so that clear hands are pure
    for hand in range(LANES):
        rest[hand] = 1
    for child in children:
        if child >= 0:
            for hand in range(LANES):
                kept = strategy[child, hand] * keep
                kept = np.float32(0) if (kept < dust) | (choice[hand] == np.float32(child)) else kept
                strategy[child, hand] = kept
                rest[hand] -= kept
    for child in children:
        if child >= 0:
            for hand in range(LANES):
                strategy[child, hand] += rest[hand] * np.float32(choice[hand] == np.float32(child))


@subkernel
def _step_with_slips(children: Integers, state: State, choice: Singles, step: float, pace: Pace) -> None:
    for hand in range(LANES):
        chosen, rest = int(choice[hand]), 1.0
        for child in children:
            if child != chosen:
                cost = max(state.ev[chosen, hand] - state.ev[child, hand], 0.0)
                slip = pace.slip * math.exp(-cost / pace.slip_cost)
                kept = state.strategy[child, hand] * (1 - step) + slip * step
                state.strategy[child, hand] = kept if kept > _NEVER else 0.0
                rest -= state.strategy[child, hand]
        state.strategy[chosen, hand] = rest


@lean_kernel
def play(
    layout: Layout, sketch: Sketch, state: State, pace: Pace, periods: Integers, first: int, rounds: int
) -> None:
    """Play rounds from number `first`, a multiple of every period. With none, only set `ev` and `best`."""
    vertices, seats = layout.last_action.shape
    values, scratch, turns = state.values, state.scratch, state.indices[LANES:]
    for number in range(first, first + max(rounds, 1)):
        for seat in range(seats - 1, -1, -1):
            to_update = 0
            for vertex in range(vertices - 1, -1, -1):
                actor, period, above = layout.actor[vertex], periods[vertex], periods[layout.parent[vertex]]
                own_action = layout.last_action[vertex, seat]
                below_own_turn, done = own_action > 0, layout.done[own_action]
                if done and vertex != own_action:
                    continue
                if number & (above - 1) or (rounds and actor != seat and not below_own_turn):
                    continue
                value, children = values[vertex], layout.children[vertex]
                if number & (period - 1):
                    if below_own_turn:
                        _copy(state.resting[seat, vertex], value)
                    continue
                if actor == seat:
                    _value_own_turn(children, state.strategy, layout.locked[vertex], values, value)
                    _choose(children, values, pace, state.ev, state.choice[vertex], scratch[0])
                    turns[to_update] = vertex
                    to_update += rounds > 0
                elif actor >= 0 and not done:
                    _value_rival_turn(children, state.link[seat], state.frequency, values, value, scratch[0])
                else:
                    _value_ending(layout, sketch, state, layout.ending_at[vertex], seat, value, scratch[0])
                if period > above and below_own_turn:
                    _copy(value, state.resting[seat, vertex])
            _copy(values[0], state.best[seat])
            # First turns go first, since they decide which hands come to the second.
            for index in range(to_update - 1, -1, -1):
                vertex = turns[index]
                if not layout.locked[vertex]:
                    period = periods[vertex]
                    step = min(0.2 + 0.1 * period, 0.7, pace.recency * period / (number + 10))
                    children, choice = layout.children[vertex], state.choice[vertex]
                    if len(children) > RAISE and children[RAISE] >= 0:
                        _step_with_slips(children, state, choice, step, pace)
                    else:
                        _step_toward(children, state.strategy, choice, step, scratch[0])
                describe_decision(layout, state, vertex, number % _AFRESH_EVERY == 0)
