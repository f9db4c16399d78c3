"""How far a strategy is from equilibrium, and how far its EVs may be from those of real cards."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.game.tree import RAISE
from pushfold.solver.search import Search
from pushfold.solver.state import PRIOR

# The error of a looked-up value as a share of what is at stake, measured against audits: for each fold,
# for the three-player table, and for a seat that folded, whose own cards are left out of larger pots.
_PER_FOLD, _THREE_WAY, _ONLOOKER = 0.00015, 0.001, 0.003


class Accuracy(NamedTuple):
    """In the unit of `Outcomes.gains`."""

    gain: Floats  # [seat]: of a best response, if the EVs are right
    model_error: Floats  # [seat]: what it can expect to gain on top, because they are not quite
    ev_error: Floats  # [vertex] of a decision
    value: Floats  # [seat]: of the strategy as it is


def measure(search: Search) -> Accuracy:
    tree, state, seats = search.tree, search.state, len(search.spot.stacks)
    best = (search.evaluate() * PRIOR).sum(axis=1, dtype=float)
    turns = np.flatnonzero((tree.actor >= 0) & ~search.layout.locked)
    children = tree.children[turns]
    is_open = (children >= 0)[:, :, None]
    ev = np.where(is_open, state.ev[children], -np.inf)
    shortfall = ev.max(axis=1, keepdims=True) - ev
    regret = (state.strategy[children] * np.where(is_open, shortfall, 0)).sum(axis=1)
    chances = _chances(search)[turns]
    gain = _sum_by(tree.actor[turns], (chances * regret).sum(axis=1) * state.reach[turns], seats)

    ev_error = _ev_errors(search)
    error = np.maximum(ev_error[turns, None], 1e-12).astype(np.float32)
    if ev.shape[1] > RAISE:
        loss = _loss_with_raises(ev, chances, error)
    else:
        loss = _expected_loss(shortfall.max(axis=1), error)
    model_error = _sum_by(tree.actor[turns], (chances * loss).sum(axis=1) * state.reach[turns], seats)
    return Accuracy(gain, model_error, ev_error, best - gain)


def _expected_loss(lead: Singles, error: Singles) -> Singles:
    """The mean loss from picking the action that leads, when the lead has a normal error."""
    margin = np.minimum(lead / error, 6)
    loss: Singles = 0.4 * error * np.exp(-margin * (1.25 + 0.31 * margin))
    return loss


def _loss_with_raises(ev: Singles, chances: Singles, error: Singles) -> Singles:
    """[turn, class]: the loss from confusing the best action with the next. `ev` is -inf for a closed one."""
    fold, push, raised = ev.transpose(1, 0, 2)
    better, gap = np.maximum(push, raised), np.minimum(np.abs(push - raised), 1e6)
    # Where a raise commits the stack it is a push by another name, and an error in one is in the other too.
    # Their gap can then be out by no more than its own size, over the hands that are played.
    played = chances * (better > fold - error) + 1e-20
    spread = np.sqrt((played * gap**2).sum(axis=1, keepdims=True) / played.sum(axis=1, keepdims=True))
    gap_error = np.maximum(error * spread / np.hypot(error, spread), 1e-12)
    sizing = _expected_loss(gap, gap_error) * (better > fold)
    loss: Singles = np.maximum(_expected_loss(np.abs(better - fold), error), sizing)
    return loss


def _sum_by(groups: Integers, values: Floats, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(float)


def _chances(search: Search) -> Singles:
    """[vertex, class]: the chance that the seat to act holds each class."""
    tree, state = search.tree, search.state
    turns = np.flatnonzero(tree.actor >= 0)
    likelihood = state.frequency / state.frequency.max(axis=1, keepdims=True)
    likelihood[0] = 1
    chances: Singles = np.zeros_like(likelihood)
    own = tree.earlier_action[turns, None]
    others = tree.last_action[turns] * (tree.last_action[turns] != own)
    held = PRIOR * state.ranges[own[:, 0]] * likelihood[others].prod(axis=1)
    chances[turns] = held / held.sum(axis=1, keepdims=True)
    return chances


def _ev_errors(search: Search) -> Floats:
    tree, players, shares = search.tree, search.players[:, None], search.shares()
    after_folds = _PER_FOLD * (tree.live.shape[1] - players)
    onlooker = np.where(players == 2, _THREE_WAY, _ONLOOKER)
    share_of_stake = np.where(tree.live, after_folds + _THREE_WAY * (players == 3), onlooker)
    errors = share_of_stake * search.sketch.swing + search.outcomes.shortcut_errors()[:, None]
    decisions = tree.parent[search.acted].ravel()
    decided = shares * (search.acted > 0)
    # Table errors lean the same way from one ending to the next, while sampling errors do not.
    bias = _sum_by(decisions, (decided * errors).ravel(), len(tree.parent))
    if not search.crowds:
        return bias
    noise = _sum_by(decisions, (decided**2 * search.crowds.variance()).ravel(), len(tree.parent))
    return np.hypot(bias, np.sqrt(noise))
