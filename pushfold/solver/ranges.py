"""What follows from a strategy: its ranges, their odds, and how often each vertex is reached."""

import numpy as np

from pushfold.arrays import Integers, Singles
from pushfold.cards.classes import CLASS_COUNT
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.kernels.lanes import WIDTH, add_scaled, no_lanes, store
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.removal import add_demand, weigh
from pushfold.solver.state import PRIOR, TRACE, Layout, State


@subkernel
def _sum_versus(layout: Layout, hands: Singles, weights: Singles, held: Integers, sums: Singles) -> None:
    """Sum the rows of `layout.versus` for a weighted range and the trace, into two rows of `sums`."""
    count = 0
    for hand in range(CLASS_COUNT):
        held[count], sums[2, count] = hand, hands[hand] * weights[hand]
        count += hands[hand] > 0
    for column in range(0, LANES, WIDTH):
        dealt = add_scaled(no_lanes(), 1, layout.versus, CLASS_COUNT, column)
        won = add_scaled(no_lanes(), 1, layout.versus, CLASS_COUNT, LANES + column)
        for index in range(count):
            dealt = add_scaled(dealt, sums[2, index], layout.versus, held[index], column)
            won = add_scaled(won, sums[2, index], layout.versus, held[index], LANES + column)
        store(dealt, sums, 0, column)
        store(won, sums, 1, column)


@subkernel
def describe_decision(
    layout: Layout, state: State, vertex: int, reweighed: bool, held: Integers, sums: Singles
) -> None:
    """Bring the ranges of a decision's actions in line with its strategy. The last two are scratch."""
    earlier_action, fold = layout.last_action[vertex, layout.actor[vertex]], layout.children[vertex, 0]
    earlier = state.ranges[earlier_action]
    # A raiser comes back with a range that changes every round.
    if earlier_action or reweighed:
        _sum_versus(layout, earlier, state.weights[vertex], held, sums)
        for hand in range(LANES):
            state.dealt[vertex, hand] = sums[0, hand]
    for hand in range(LANES):
        state.frequency[fold, hand] = 1
        state.ranges[fold, hand] = earlier[hand] * state.strategy[fold, hand] + np.float32(TRACE)
    for child in layout.children[vertex, 1:]:
        if child < 0:
            continue
        hands = state.ranges[child]
        for hand in range(LANES):
            hands[hand] = earlier[hand] * state.strategy[child, hand]
        _sum_versus(layout, hands, state.weights[vertex], held, sums)
        for hand in range(LANES):
            hands[hand] += layout.trace[hand]
            state.odds[child, hand] = sums[0, hand] / sums[1, hand] - np.float32(1)
        for hand in range(LANES):
            chance = sums[0, hand] / state.dealt[vertex, hand]
            state.frequency[child, hand] = chance
            state.frequency[fold, hand] = max(state.frequency[fold, hand] - chance, np.float32(TRACE / 100))


@subkernel
def _chance_given(state: State, vertex: int, action: int, known: int) -> float:
    """The chance of an action when another player is known to hold the range `known`."""
    together = alone = np.float32(0)
    for hand in range(LANES):
        weight = PRIOR[hand] * state.weights[vertex, hand] * state.ranges[known, hand]
        together += weight * state.frequency[action, hand]
        alone += weight
    return float(together / alone)


@subkernel
def _link_action(layout: Layout, state: State, vertex: int, action: int, bunching: bool) -> float:
    """Set an action's links, and return its chance given all that went before, not yet normalised."""
    plain, from_live = _chance_given(state, vertex, action, 0), 1.0
    for seat, known in enumerate(layout.last_action[vertex]):
        link = 1.0
        if known and seat != layout.actor[vertex] and (bunching or not layout.folds[known]):
            link = _chance_given(state, vertex, action, known) / plain
            from_live *= 1.0 if layout.folds[known] else link  # folds are in the weights already
        state.link[seat, action] = 1 / link
    for seat in range(len(state.link)):
        state.link[seat, action] *= from_live
    return plain * from_live


@lean_kernel
def describe_all(layout: Layout, state: State, bunching: bool) -> None:
    """Set all of `state` that follows from its strategy."""
    held, sums = state.indices, state.scratch
    _sum_versus(layout, state.ranges[0], state.ranges[0], held, sums)
    for hand in range(LANES):
        state.odds[0, hand] = sums[0, hand] / sums[1, hand] - np.float32(1)
    for vertex in range(len(layout.actor)):
        if layout.actor[vertex] < 0:
            continue
        weigh(state.demand[vertex], 4, sums[0], state.weights[vertex])
        describe_decision(layout, state, vertex, True, held, sums)
        total = 0.0
        for child in layout.children[vertex]:
            if child >= 0:
                state.reach[child] = _link_action(layout, state, vertex, child, bunching)
                total += state.reach[child]
        for child in layout.children[vertex]:
            if child >= 0:
                state.reach[child] *= state.reach[vertex] / total
                for rank in range(13):
                    state.demand[child, rank] = state.demand[vertex, rank]
                if bunching and layout.folds[child]:
                    add_demand(state.ranges[child], state.demand[child], sums[0])
