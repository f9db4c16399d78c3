"""What follows from a strategy: its ranges, their odds, and how often each vertex is reached."""

import numpy as np

from pushfold.arrays import Singles
from pushfold.cards.classes import CLASS_COUNT
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.kernels.lanes import WIDTH, add_scaled, no_lanes, store
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.removal import add_demand, weigh, weigh_any_two
from pushfold.solver.state import PRIOR, TRACE, Layout, State


@subkernel
def _sum_versus(
    layout: Layout, hands: Singles, weights: Singles, afresh: bool, sums: Singles, state: State
) -> None:
    """Sum the rows of `layout.versus` for a weighted range and the trace, into the first two rows of `sums`.

    Its third row remembers what was summed. Few hands change in a round, and then only they are added.
    """
    held, factors, summed = state.indices, state.scratch[2], sums[2]
    in_range = changed = np.int32(0)
    for hand in range(LANES):
        factors[hand] = hands[hand] * weights[hand]
        in_range += np.int32(factors[hand] > 0)
        changed += np.int32(factors[hand] != summed[hand])
    # A small range is always summed afresh, or rounding left from a larger one would swamp it.
    kept = np.float32(not afresh and 2 * changed < in_range)
    for hand in range(LANES):
        factors[hand], summed[hand] = factors[hand] - kept * summed[hand], factors[hand]
    count = 0
    for hand in range(CLASS_COUNT):
        held[count] = hand
        count += factors[hand] != 0
    for column in range(0, LANES, WIDTH):
        dealt = add_scaled(no_lanes(), kept, sums, 0, column)
        won = add_scaled(no_lanes(), kept, sums, 1, column)
        dealt = add_scaled(dealt, 1 - kept, layout.versus, CLASS_COUNT, column)
        won = add_scaled(won, 1 - kept, layout.versus, CLASS_COUNT, LANES + column)
        for index in range(count):
            row = np.uint64(held[index])
            dealt = add_scaled(dealt, factors[row], layout.versus, row, column)
            won = add_scaled(won, factors[row], layout.versus, row, LANES + column)
        store(dealt, sums, 0, column)
        store(won, sums, 1, column)


@subkernel
def describe_decision(layout: Layout, state: State, vertex: int, afresh: bool) -> None:
    """Bring the ranges of a decision's actions in line with its strategy."""
    earlier_action, fold = layout.last_action[vertex, layout.actor[vertex]], layout.children[vertex, 0]
    # All of the actor's hands are summed under the fold's vertex, which needs no sums of its own.
    earlier, dealt = state.ranges[earlier_action], state.sums[fold, 0]
    for child in layout.children[vertex]:
        if child < 0:
            continue
        hands, sums = state.ranges[child], state.sums[child]
        for hand in range(LANES):
            hands[hand] = earlier[hand] * state.strategy[child, hand]
        # Only a raiser comes back with hands that change from round to round.
        if child != fold or earlier_action:
            _sum_versus(
                layout, earlier if child == fold else hands, state.weights[vertex], afresh, sums, state
            )
        if child == fold:
            for hand in range(LANES):
                hands[hand] += np.float32(TRACE)
                state.frequency[fold, hand] = 1
            continue
        for hand in range(LANES):
            hands[hand] += layout.trace[hand]
            state.odds[child, hand] = sums[0, hand] / sums[1, hand] - np.float32(1)
        for hand in range(LANES):
            chance = sums[0, hand] / dealt[hand]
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
    by_rank = state.scratch[0]
    for vertex in range(len(layout.actor)):
        if layout.actor[vertex] < 0:
            continue
        weigh(state.demand[vertex], 4, by_rank, state.weights[vertex])
        weigh_any_two(by_rank, state.sums[layout.children[vertex, 0], 0])
        describe_decision(layout, state, vertex, True)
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
                    add_demand(state.ranges[child], state.demand[child], by_rank)
