"""Optimistic exponential weights, or Hedge, with a step that each action sets for itself.

Every round, all seats at once add each action's lead to its logit, and add the change in that lead too, as if
it would go on (Rakhlin and Sridharan, 2013). The step shrinks as those changes grow. Nothing is known to
converge with more than two players, so a search measures what it has reached.

Vertices, actions and columns are all taken from the last to the first, so that memory is read in one sweep.
"""

from typing import Any, NamedTuple

import numpy as np

from pushfold.arrays import Flags, Integers, Singles
from pushfold.game.betting import ACTIONS
from pushfold.kernels.arithmetic import aligned_rows, larger, spread
from pushfold.kernels.compiled import lean_kernel, subkernel
from pushfold.kernels.lanes import WIDTH, no_lanes, store
from pushfold.kernels.rows import fetch, smaller, sum_of
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.removal import PRIOR
from pushfold.solver.endings.estimate import Estimate, value_ending
from pushfold.solver.search.ranges import share_of
from pushfold.solver.search.state import Layout, State
from pushfold.solver.search.tuning import RARE_PUSH, Hedging
from pushfold.solver.search.values import actions_at, value_rival_turn

_SQUARINGS = 4  # in `_exp`, for the logits: with more, more hands are left with crumbs
_PRIOR = PRIOR[None].copy()
_LAST = LANES - WIDTH  # column
# The rows of the scratch. A decision's actions each have one from `_CHOSEN`, and one from `_TREMBLES`.
_WORTH, _ARRIVING, _COUNTED, _TOP_LOGIT, _TOP_LEAD, _LEAD_BEFORE, _CHOSEN = range(7)
_TREMBLES = _CHOSEN + len(ACTIONS)


class Memory(NamedTuple):
    """By vertex. Leads are over the strategy's own value, in big blinds."""

    logits: Singles
    last_lead: Singles
    usual_lead: Singles  # its running mean
    played: Singles  # the running mean of the strategy, weighted by how often each class arrives
    unrest: Singles  # the running sum of the squared changes in the leads of the hands that take the action
    age: Singles  # at a decision: the rounds that it has played


@subkernel
def _exp(powers: Any, squarings: int) -> Any:
    """Of lanes that are 0 or less, roughly. With fewer squarings it falls sooner."""
    values = spread(1) + larger(
        powers * spread(1 / (1 << squarings)), spread(-0.9 if squarings < 5 else -0.5)
    )
    for _ in range(squarings):
        values = values * values
    return values


def logits_of(shares: Singles) -> Singles:
    power = 1 << _SQUARINGS
    logits: Singles = power * (shares.clip(0) ** np.float32(1 / power) - 1)
    return logits


@subkernel
def _value_as_played(
    layout: Layout,
    state: State,
    rule: Hedging,
    vertex: int,
    values: Singles,
    rows: Integers,
    scratch: Singles,
) -> None:
    """Value a decision to its own seat, and make the scratch ready for its actions."""
    earlier, (first, past) = layout.last_action[vertex, layout.actor[vertex]], actions_at(layout, vertex)
    absent = spread(rule.absent * state.mass[earlier])  # A hand that does not arrive counts a little.
    for column in range(_LAST, -1, -WIDTH):
        arriving, worth = fetch(state.ranges, earlier, column), no_lanes()
        for child in range(first, past):
            worth = worth + fetch(state.strategy, child, column) * fetch(values, rows[child], column)
        if rows[vertex]:
            store(worth, values, rows[vertex], column)
        store(worth, scratch, _WORTH, column)
        store(arriving * fetch(_PRIOR, 0, column), scratch, _ARRIVING, column)
        store(arriving + absent, scratch, _COUNTED, column)
        store(spread(-1e30), scratch, _TOP_LOGIT, column)
        store(spread(-1e30), scratch, _TOP_LEAD, column)


@subkernel
def _take_leads(
    state: State,
    memory: Memory,
    rule: Hedging,
    action: int,
    age: float,
    is_playing: bool,
    values: Singles,
    row: int,
    scratch: Singles,
) -> None:
    """Find an action's leads and how far they moved, and count its play in the mean."""
    is_known = memory.unrest[action] > 0
    known = spread(is_known and not rule.is_fresh)
    recent = spread(rule.smoothing * is_playing if is_known else 1)
    fresh, moved, mixing = spread(rule.recency / (age + rule.recency)), no_lanes(), no_lanes()
    for column in range(_LAST, -1, -WIDTH):
        lead = (fetch(values, row, column) - fetch(scratch, _WORTH, column)) * spread(rule.per_big_blind)
        change = known * (lead - fetch(memory.last_lead, action, column))
        store(lead, memory.last_lead, action, column)
        store(lead - change, scratch, _LEAD_BEFORE, column)
        usual = fetch(memory.usual_lead, action, column)
        usual = usual + recent * (lead - usual)
        store(usual, memory.usual_lead, action, column)
        store(larger(usual, fetch(scratch, _TOP_LEAD, column)), scratch, _TOP_LEAD, column)
        share, played = fetch(state.strategy, action, column), fetch(memory.played, action, column)
        played = played + fresh * (fetch(scratch, _COUNTED, column) * share - played)
        store(played, memory.played, action, column)
        # The replies see only the shape of its range, so a rare action is no easier to settle.
        weight = fetch(scratch, _ARRIVING, column) * share
        moved = moved + weight * change * change
        mixing = mixing + weight * (spread(1 + rule.least_mixing) - share)
    if not is_known:
        memory.unrest[action] = (rule.step / rule.first_step) ** 2
    elif is_playing:
        unrest = rule.calming * memory.unrest[action] + sum_of(moved) / (sum_of(mixing) + 1e-30)
        memory.unrest[action] = max(unrest, (rule.step / rule.longest_step) ** 2)


@subkernel
def _step(memory: Memory, rule: Hedging, action: int, age: float, is_playing: bool, scratch: Singles) -> None:
    """Move an action's logits, unless its replies are resting: it would run away from them."""
    step = spread(rule.step / np.sqrt(memory.unrest[action]) * is_playing)
    keep, longest = spread(1 - is_playing / (age + rule.forgetting)), spread(rule.longest_rise)
    for column in range(_LAST, -1, -WIDTH):
        # Each is cut short by itself, or a lead that swings would lose more than it gains.
        now = smaller(step * fetch(memory.last_lead, action, column), longest)
        before = smaller(step * fetch(scratch, _LEAD_BEFORE, column), longest)
        logit = (fetch(memory.logits, action, column) + now + now - before) * keep
        store(logit, memory.logits, action, column)
        store(larger(logit, fetch(scratch, _TOP_LOGIT, column)), scratch, _TOP_LOGIT, column)


@subkernel
def _respond(
    layout: Layout, state: State, memory: Memory, rule: Hedging, vertex: int, scratch: Singles
) -> None:
    """Play by the logits, and a little by the usual leads. A lock takes only the latter."""
    (first, past), is_free = actions_at(layout, vertex), not layout.locked[vertex]
    least, chosen_into = (
        _exp(spread(-rule.deepest), _SQUARINGS),
        state.strategy if is_free else state.trembles,
    )
    # Nothing answers back to a lock, so its trembles can keep closer to the best hands.
    fading = spread(1 / (rule.tremble_fade if is_free else rule.locked_tremble_fade))
    for column in range(_LAST, -1, -WIDTH):
        top, best = fetch(scratch, _TOP_LOGIT, column), fetch(scratch, _TOP_LEAD, column)
        all_chosen = all_trembles = no_lanes()
        for child in range(first, past):
            logit = larger(fetch(memory.logits, child, column) - top, spread(-rule.deepest))
            store(logit, memory.logits, child, column)
            chosen = _exp(logit, _SQUARINGS) - least
            tremble = _exp((fetch(memory.usual_lead, child, column) - best) * fading, 6)
            store(chosen, scratch, _CHOSEN + child - first, column)
            store(tremble, scratch, _TREMBLES + child - first, column)
            all_chosen, all_trembles = all_chosen + chosen, all_trembles + tremble
        per_chosen = spread((1 - rule.trembling) * is_free) / all_chosen
        per_tremble = spread(rule.trembling) / all_trembles
        for child in range(first, past):
            share = per_chosen * fetch(scratch, _CHOSEN + child - first, column)
            share = share + per_tremble * fetch(scratch, _TREMBLES + child - first, column)
            store(share, chosen_into, child, column)
    for child in range(first, first if is_free else past):
        earlier = layout.last_action[vertex, layout.actor[vertex]]
        taken = share_of(state.ranges[earlier], state.strategy[child]) / state.mass[earlier]
        state.tremble_mass[child] = max(RARE_PUSH - taken, 0)


@lean_kernel
def play_round(
    layout: Layout,
    estimate: Estimate,
    state: State,
    memory: Memory,
    rule: Hedging,
    vertices: Integers,
    is_playing: Flags,
    values: Singles,
    rows: Integers,
    scratch: Singles,
) -> None:
    """Value these vertices from the last to the first, and let the decisions among them learn.

    `rows` [seat, vertex] says where in `values` that seat's are. It is 0 where it needs none. A fold
    keeps the value that it has.
    """
    for index in range(len(vertices) - 1, -1, -1):
        vertex = vertices[index]
        actor = layout.actor[vertex]
        for seat, action in enumerate(layout.last_action[vertex]):
            if seat == actor or not action or layout.folds[action]:
                continue
            if actor >= 0:
                value_rival_turn(layout, state, vertex, seat, values, rows[seat])
            else:
                value_ending(estimate, state.odds, layout.ending_at[vertex], seat, values, rows[seat, vertex])
        if actor < 0:
            continue
        _value_as_played(layout, state, rule, vertex, values, rows[actor], scratch)
        if layout.held[vertex]:
            continue
        (first, past), age = actions_at(layout, vertex), memory.age[vertex]
        for child in range(past - 1, first - 1, -1):
            _take_leads(
                state, memory, rule, child, age, is_playing[child], values, rows[actor, child], scratch
            )
            _step(memory, rule, child, age + 1, is_playing[child], scratch)
        _respond(layout, state, memory, rule, vertex, scratch)
        memory.age[vertex] += 1


def room_to_play() -> Singles:
    return aligned_rows(_TREMBLES + len(ACTIONS), LANES // WIDTH).reshape(-1, LANES)
