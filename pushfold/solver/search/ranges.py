"""What follows from a strategy: its ranges, their odds, and how often each vertex is reached."""

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.kernels.arithmetic import larger, spread
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.kernels.lanes import WIDTH, store
from pushfold.kernels.rows import fetch
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.removal import PRIOR, add_depletion, weigh, weigh_any_two
from pushfold.showdown.versus import DEALT, WON, add_matchups, chance_given
from pushfold.solver.search.state import FLOOR, Layout, State
from pushfold.solver.search.values import actions_at

_ROUNDING = 1e-8
_IS_CLASS = (PRIOR > 0).astype(np.float32)
_NEVER = np.float32(FLOOR / 100)  # the least chance of an action


@subkernel
def share_of(arriving: Singles, hands: Singles) -> np.float32:
    """The chance that a hand is dealt that both arrives and is among `hands`."""
    share = np.float32(0)
    for hand in range(LANES):
        share += PRIOR[hand] * arriving[hand] * hands[hand]
    return share


@subkernel
def set_range(layout: Layout, state: State, action: int) -> None:
    earlier_action = layout.last_action[layout.parent[action], layout.actor[layout.parent[action]]]
    earlier, arriving = state.ranges[earlier_action], state.mass[earlier_action]
    hands, strategy, trembles = state.ranges[action], state.strategy[action], state.trembles[action]
    taken, trembling = share_of(earlier, strategy) + _NEVER * arriving, state.tremble_mass[action] * arriving
    state.mass[action], state.real[action] = taken + trembling, taken / (taken + trembling)
    flat = np.float32(FLOOR * layout.folds[action])
    for hand in range(LANES):
        hands[hand] = earlier[hand] * strategy[hand] + (layout.floor[hand] + flat) * arriving
    if trembling > 0:
        scale = trembling / (share_of(earlier, trembles) + np.float32(1e-35))
        for hand in range(LANES):
            hands[hand] += earlier[hand] * trembles[hand] * scale


@subkernel
def set_odds(layout: Layout, state: State, vertex: int) -> None:
    """From the sums of a decision's actions: the odds against each, and its chance."""
    earlier, (first, past) = layout.last_action[vertex, layout.actor[vertex]], actions_at(layout, vertex)
    for column in range(0, LANES, WIDTH):
        arriving = fetch(state.sums, earlier, column) if earlier else fetch(state.any_two, vertex, column)
        rest = one = spread(1)
        for child in range(first + layout.folds[first], past):
            dealt = fetch(state.sums, child, DEALT + column)
            store(dealt / fetch(state.sums, child, WON + column) - one, state.odds, child, column)
            if child != first:
                # Trembles shape the range, but add nothing to the chance of the action.
                chance = spread(state.real[child]) * dealt / arriving
                store(chance, state.frequency, child, column)
                rest = rest - chance
        store(larger(rest, spread(_NEVER)), state.frequency, first, column)


@subkernel
def sum_versus(
    layout: Layout, state: State, action: int, dust: float, held: Integers, factors: Singles
) -> None:
    """Sum the rows of `layout.versus` over an action's weighted range.

    Few hands change in a round, or all by one factor, and only the rest is added. A change under the share
    `dust` of the range waits until it has grown. With no dust it is summed afresh. The last two arguments
    are scratch.
    """
    hands, summed = state.ranges[action], state.summed[action]
    weights = state.weights[layout.first_turn[layout.parent[action]]]
    total = before = np.float32(0)
    for hand in range(LANES):
        factors[hand] = hands[hand] * weights[hand] * _IS_CLASS[hand]
        total += factors[hand]
        before += summed[hand]
    least, growth = np.float32(max(dust, _ROUNDING)) * total, total / (before + np.float32(1e-35))
    in_range = changed = reshaped = np.float32(0)
    for hand in range(LANES):
        in_range += np.float32(factors[hand] > least)
        changed += np.float32(abs(factors[hand] - summed[hand]) > least)
        reshaped += np.float32(abs(factors[hand] - growth * summed[hand]) > least)
    # Rounding left from a much larger range would swamp this one.
    kept = np.float32(1) if changed <= reshaped and growth > 0.5 else growth
    kept = kept if dust and min(changed, reshaped) < in_range else np.float32(0)
    after = np.float32(0)
    for hand in range(LANES):
        added = factors[hand] - kept * summed[hand]
        factors[hand] = added if abs(added) > least else np.float32(0)
        summed[hand] = kept * summed[hand] + factors[hand]
        after += summed[hand]
    state.real[action] *= total / after  # The dust is left out of its shape, but not of its chance.
    add_matchups(layout.versus, False, factors, kept, state.sums, action, held)


@subkernel
def _remove_folded(layout: Layout, state: State, vertex: int, bunching: bool, by_rank: Singles) -> None:
    """Weigh a decision's hands by the folds before it, and pass those and its own on."""
    if layout.first_turn[vertex] == vertex:
        weigh(state.depletion[vertex], 4, by_rank, state.weights[vertex])
        weigh_any_two(by_rank, state.any_two[vertex])
    for child in layout.children[vertex]:
        if child >= 0:
            for rank in range(13):
                state.depletion[child, rank] = state.depletion[vertex, rank]
            if bunching and layout.folds[child]:
                add_depletion(state.ranges[child], state.depletion[child], by_rank)


@subkernel
def _link_actions(layout: Layout, state: State, vertex: int, bunching: bool) -> None:
    """Set the links of a decision's actions, and their reach."""
    weights, total = state.weights[layout.first_turn[vertex]], 0.0
    for action in layout.children[vertex]:
        if action < 0:
            break
        frequency, from_live, links = state.frequency[action], 1.0, state.link[action]
        plain = chance_given(state.ranges[0], weights, frequency)
        for seat, known in enumerate(layout.last_action[vertex]):
            link = 1.0
            if known and seat != layout.actor[vertex] and (bunching or not layout.folds[known]):
                link = chance_given(state.ranges[known], weights, frequency) / plain
                from_live *= 1.0 if layout.folds[known] else link  # folds are in the weights already
            links[seat] = 1 / link
        for seat in range(len(links)):
            links[seat] *= from_live
        state.reach[action] = plain * from_live
        total += plain * from_live
    for action in layout.children[vertex]:
        if action >= 0:
            state.reach[action] *= state.reach[vertex] / total


@lean_kernel
def describe(
    layout: Layout,
    state: State,
    turns: Integers,
    dust: float,
    bunching: bool,
    held: Integers,
    scratch: Singles,
) -> None:
    """Set what follows from the strategy at these decisions, which are in order from the root.

    With `dust`, as in `sum_versus`, it also leaves the reach and the folded cards, which change slowly.
    """
    for vertex in turns:
        for child in layout.children[vertex]:
            if child >= 0 and not (dust and layout.folds[child]):
                set_range(layout, state, child)
        if not dust:
            _remove_folded(layout, state, vertex, bunching, scratch)
        for child in layout.children[vertex]:
            if child >= 0 and not layout.folds[child]:
                sum_versus(layout, state, child, dust, held, scratch)
        set_odds(layout, state, vertex)
        if not dust:
            _link_actions(layout, state, vertex, bunching)


def room_to_describe() -> tuple[Integers, Singles]:
    return np.empty(LANES, np.int64), np.empty(LANES, np.float32)


@lean_kernel
def spread_weights(parent: Integers, reach: Floats, least: float, played: Floats, deviating: Floats) -> None:
    """Carry weights [vertex] down: as the hand is played, and at the most if one action is taken at will.

    Every action counts as having a chance of `least` or more.
    """
    for vertex in range(1, len(parent)):
        above = parent[vertex]
        chance = max(reach[vertex] / max(reach[above], 1e-300), least)
        played[vertex] = max(played[vertex], played[above] * chance)
        deviating[vertex] = max(played[vertex], played[above], deviating[above] * chance)
