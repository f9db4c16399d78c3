"""How far a strategy is from equilibrium, and how far its EVs may be from those of real cards."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.parallel.threads import run_jobs
from pushfold.showdown.removal import PRIOR
from pushfold.solver.search.search import Search
from pushfold.solver.search.tuning import COMMON_DECISION, LOOSENESS

_TURNS_AT_ONCE = 256
_CLOSED = np.float32(-1e9)  # the EV of an action that a decision lacks
_GAIN_AT_A_CUT = 0.1  # of its error: what each seat might win by playing on there


class Accuracy(NamedTuple):
    """In the unit of `Outcomes.gains`."""

    gain: Floats  # [seat]: of a best response, if the EVs are right
    model_error: Floats  # [seat]: what it can expect to gain on top, because the odds are not quite
    flop_loss: Floats  # [seat]: and on top of that, because flops are modelled
    value: Floats  # [seat]: of the strategy as it is
    ev_error: Floats  # [vertex] of a decision, apart from...
    flop_error: Floats  # ...[vertex, action]: what the model of flops adds to each gain
    worst_decision: float  # the most that is lost at a common one, each time it is faced

    @property
    def worst(self) -> float:
        """The largest exploitability of any seat."""
        return float((self.gain + self.model_error).max())


def measure(search: Search) -> Accuracy:
    tree, state, seats = search.tree, search.state, search.tree.live.shape[1]
    best = search.evaluate()
    ev_error, flop_error = _ev_errors(search)
    both, likelihood = np.hypot(ev_error, flop_error), _likelihood(search)

    def losses(turns: Integers) -> Floats:
        """[3, turn]: what is lost each time by the EVs, and besides without and with the flops' error."""
        (ev, strategy), chances = by_action(search, turns), _chances(search, turns, likelihood)
        loss = _ExpectedLoss(ev, chances)
        by_class = [regrets(ev, strategy), loss.given(ev_error[turns, 1:])]
        by_class.append(loss.given(both[turns, 1:]) if search.endings.play else by_class[-1])
        return np.array([np.einsum("tc,tc->t", chances, each) for each in by_class], float)

    turns = search.free_turns()
    lost = np.hstack(run_jobs(losses, in_batches(turns), search.threads))
    gain, model_error, with_flops = (
        _sum_by(tree.actor[turns], each * state.reach[turns], seats) for each in lost
    )
    worst_decision = float(lost[0, state.reach[turns] > COMMON_DECISION].max(initial=0))
    at_cuts = _GAIN_AT_A_CUT * state.reach[tree.endings] @ search.endings.cut_errors()
    errors = ev_error.max(axis=1), flop_error
    return Accuracy(
        gain, model_error + at_cuts, with_flops - model_error, best - gain, *errors, worst_decision
    )


def in_batches(turns: Integers) -> list[Integers]:
    """Of a size that stays in the processor's cache."""
    return np.array_split(turns, 1 + len(turns) // _TURNS_AT_ONCE)


def by_action(search: Search, turns: Integers) -> tuple[Singles, Singles]:
    """[turn, action, class]: the EVs and the strategy at these decisions."""
    children = search.tree.children[turns]
    values, strategy = search.state.ev[children], search.state.strategy[children]
    values[children < 0], strategy[children < 0] = _CLOSED, 0
    return values, strategy


def regrets(ev: Singles, strategy: Singles) -> Singles:
    """[turn, class]: what each hand loses by not taking its best action."""
    lost: Singles = np.einsum("tac,tac->tc", strategy, ev.max(axis=1, keepdims=True) - ev)
    return lost


class _ExpectedLoss:
    """The mean loss from confusing the best action with the next, when the lead has a normal error."""

    def __init__(self, ev: Singles, chances: Singles) -> None:
        best, second = ev[:, 1], np.full_like(ev[:, 0], _CLOSED)
        self._chosen = np.zeros(best.shape, np.int8)  # the best way of playing on
        for action in range(2, ev.shape[1]):
            self._chosen[ev[:, action] > best] = action - 1
            best, second = (
                np.maximum(best, ev[:, action]),
                np.maximum(second, np.minimum(best, ev[:, action])),
            )
        self._lead = np.abs(best - ev[:, 0])
        self._sizing: tuple[Singles, Singles] | None = None
        if ev.shape[1] > 2:
            # Two ways of playing on meet the same cards, and are the same bet where both commit the stack.
            # So their gap can be out by no more than its own size, over the hands that play on.
            gap, played = (
                np.minimum(best - second, np.float32(1e6)),
                chances * (best > ev[:, 0]) + np.float32(1e-20),
            )
            spread = np.sqrt((played * gap**2).sum(axis=1, keepdims=True) / played.sum(axis=1, keepdims=True))
            self._sizing = np.where(best > ev[:, 0], gap, -_CLOSED), spread

    def given(self, errors: Floats) -> Singles:
        """[turn, class], from the errors [turn, action] of all but the passive action."""
        error = np.take_along_axis(np.maximum(errors, 1e-12).astype(np.float32), self._chosen, axis=1)
        loss = _loss_at(self._lead, error)
        if self._sizing:
            gap, spread = self._sizing
            loss = np.maximum(
                loss, _loss_at(gap, np.maximum(error * spread / np.hypot(error, spread), 1e-12))
            )
        return loss


def _loss_at(lead: Singles, error: Singles) -> Singles:
    margin = np.minimum(lead / error, 6)
    loss: Singles = 0.4 * error * np.exp(-margin * (1.25 + 0.31 * margin))
    return loss


def _sum_by(groups: Integers, values: Floats, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(float)


def _likelihood(search: Search) -> Singles:
    """[vertex, class]: of the action, given that another seat holds each class."""
    likelihood = np.where(search.tree.folds[:, None], search.state.frequency, search.state.dealt)
    likelihood /= likelihood.max(axis=1, keepdims=True)
    likelihood[0] = 1
    return likelihood


def _chances(search: Search, turns: Integers, likelihood: Singles) -> Singles:
    """[turn, class]: the chance that the seat to act holds each class, given what the others did."""
    tree, state = search.tree, search.state
    own = tree.earlier_action[turns]
    held = PRIOR * state.ranges[own] / state.mass[own, None]
    for actions in tree.last_action[turns].T:
        held *= likelihood[actions * (actions != own)]
    chances: Singles = held / held.sum(axis=1, keepdims=True)
    return chances


def _ev_errors(search: Search) -> tuple[Floats, Floats]:
    """[vertex, action]: the errors of the endings below each decision: of the odds, and of the flops."""
    tree, endings = search.tree, search.endings
    errors, flop_errors = endings.errors(), endings.flop_errors(search.state.ranges)
    variances = endings.variances()
    bias, noise, flops = np.zeros((3, len(tree.parent)))
    acted, earlier = endings.acted, tree.earlier_action
    while acted.any():
        actions, shares = acted.ravel(), search.shares(acted) * (acted > 0)
        # Table errors lean the same way from one ending to the next, while those of deals and cuts do not.
        bias += _sum_by(actions, (shares * errors).ravel(), len(bias))
        noise += _sum_by(actions, (shares**2 * variances).ravel(), len(bias))
        flops += _sum_by(actions, (shares * flop_errors).ravel(), len(bias))
        acted = earlier[tree.parent[acted]]
    return np.hypot(_of_gains(search, bias), np.sqrt(_of_gains(search, noise))), _of_gains(search, flops)


def range_errors(search: Search) -> Floats:
    """[vertex]: the error of a decision's gains, from how loosely the ranges that it faces are known.

    Another solve would mix other hands, and that matters the more, the fewer hands a range has besides.
    """
    tree, state, layout = search.tree, search.state, search.layout
    entries = np.flatnonzero(
        ~tree.folds & (tree.actor >= 0) & ~layout.locked[tree.parent] & (tree.entries > 0)
    )
    held = state.ranges[entries]
    mixed = np.minimum(held, (state.ranges[tree.earlier_action[tree.parent[entries]]] - held).clip(0)) * PRIOR
    squares = np.zeros(len(tree.parent))
    squares[entries] = np.square(mixed / (held * PRIOR).sum(axis=1, keepdims=True)).sum(axis=1)
    faced = squares[tree.last_action].sum(axis=1) - squares[tree.earlier_action]
    at_stake = search.shares() * search.endings.estimate.swing * tree.live
    stakes = _sum_by(search.endings.acted.ravel(), at_stake.ravel(), len(squares))
    errors: Floats = LOOSENESS * np.sqrt(faced.clip(0)) * _of_gains(search, stakes).max(axis=1)
    return errors


def _of_gains(search: Search, by_action: Floats) -> Floats:
    """[vertex, action]: of each gain, which is an action's EV less the passive one's."""
    is_offered = search.tree.children >= 0
    each = by_action[search.tree.children] * is_offered
    each[:, 1:] += each[:, :1] * is_offered[:, 1:]
    return each
