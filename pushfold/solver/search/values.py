"""What each vertex is worth to a seat's hands, from the endings up."""

from pushfold.arrays import Integers, Singles
from pushfold.kernels.arithmetic import larger, spread
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.kernels.lanes import WIDTH, no_lanes, store
from pushfold.kernels.rows import fetch
from pushfold.showdown.evaluator import LANES
from pushfold.solver.endings.estimate import Estimate, value_ending
from pushfold.solver.search.state import Layout, State


@subkernel
def copy(source: Singles, target: Singles) -> None:
    for hand in range(LANES):
        target[hand] = source[hand]


@subkernel
def actions_at(layout: Layout, vertex: int) -> tuple[int, int]:
    """The first of a decision's actions, and the vertex past its last. They are numbered in a row."""
    first = past = layout.children[vertex, 0]
    for child in layout.children[vertex]:
        past += child >= 0
    return first, past


@subkernel
def value_rival_turn(
    layout: Layout, state: State, vertex: int, seat: int, values: Singles, rows: Integers
) -> None:
    """Average over another seat's actions, as likely as they are given each hand of ours.

    `rows` [vertex] says where in `values` this seat's are.
    """
    first, past = actions_at(layout, vertex)
    for column in range(LANES - WIDTH, -1, -WIDTH):
        passive, change = fetch(values, rows[first], column), no_lanes()
        total = spread(state.link[first, seat]) * fetch(state.frequency, first, column)
        for child in range(first + 1, past):
            chance = spread(state.link[child, seat]) * fetch(state.frequency, child, column)
            change = change + chance * (fetch(values, rows[child], column) - passive)
            total = total + chance
        store(passive + change / total, values, rows[vertex], column)


@subkernel
def _value_own_turn(layout: Layout, state: State, vertex: int, values: Singles) -> None:
    """Take the best action, unless the decision is locked."""
    first, past = actions_at(layout, vertex)
    for column in range(0, LANES, WIDTH):
        best, followed = fetch(values, first, column), no_lanes()
        for child in range(first, past):
            worth = fetch(values, child, column)
            best, followed = larger(best, worth), followed + worth * fetch(state.strategy, child, column)
        store(followed if layout.locked[vertex] else best, values, vertex, column)


@lean_kernel
def evaluate(
    layout: Layout, estimate: Estimate, state: State, seat: int, rows: Integers, values: Singles
) -> None:
    """Set the EV of each of a seat's actions, if it plays its best from there on. `rows` counts from 0."""
    for vertex in range(len(rows) - 1, -1, -1):
        actor, own_action = layout.actor[vertex], layout.last_action[vertex, seat]
        done = layout.done[own_action]
        if done and vertex != own_action:
            continue
        if actor == seat:
            _value_own_turn(layout, state, vertex, values)
        elif actor >= 0 and not done:
            value_rival_turn(layout, state, vertex, seat, values, rows)
        else:
            value_ending(estimate, state.odds, layout.ending_at[vertex], seat, values, vertex)
        if vertex and vertex == own_action:
            copy(values[vertex], state.ev[vertex])
