"""The exact equilibrium of a two-player constant-sum spot, by the sequence-form linear program.

A player's variables say how often each class takes each whole sequence of its own actions, which makes the
payoff bilinear even for a seat that acts twice (Koller, Megiddo and von Stengel, 1994).
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linprog

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_COMBOS, CLASS_COUNT
from pushfold.game.tree import Tree
from pushfold.showdown.two_way import two_way_table
from pushfold.solver.endings.outcomes import Outcomes
from pushfold.solver.endings.values import Precision
from pushfold.solver.progress import Progress
from pushfold.solver.search.accuracy import Accuracy, measure
from pushfold.solver.search.agreement import with_final_errors
from pushfold.solver.search.search import Search

TARGET = 1e-6  # The search measures in single precision, so it cannot confirm much less.
_NEVER = 1e-9
_UNREACHED = 1e-6
_NO_SAMPLING = Precision(80, 0, 0)


def solve_exactly(search: Search, progress: Callable[[Progress], object] | None) -> Accuracy:
    """Give the search its equilibrium, and return what `run_to_target` does."""
    if progress:
        progress(Progress(0.0, 0, math.inf))
    tree, strategy = search.tree, search.state.strategy[:, :CLASS_COUNT]
    plan = _equilibrium_plan(search)
    free = [turn for turn in tree.decisions if not search.layout.locked[turn.vertex]]
    for turn in free:
        children = tree.actions_at(turn.vertex)
        total = plan[children].sum(axis=0)
        strategy[children] = np.where(total > 0, plan[children] / total.clip(_NEVER), 1 / len(children))
    accuracy = _measured(search)
    # The program leaves open what happens where play never goes. Show a best response there, unless the
    # program's own choice is what keeps the rival away.
    for turn in reversed(free):
        children, before = tree.actions_at(turn.vertex), strategy.copy()
        idle = (plan[children].sum(axis=0) == 0) | (search.state.reach[turn.vertex] < _UNREACHED)
        if idle.any():
            best = children[search.state.ev[children, :CLASS_COUNT].argmax(axis=0)]
            strategy[children] = np.where(idle, children[:, None] == best, strategy[children])
            if _measured(search).gain.max() > accuracy.gain.max() + TARGET / 10:
                strategy[:] = before
            accuracy = _measured(search)
    if progress:
        progress(Progress(1.0, 0, float(accuracy.gain.max())))
    return with_final_errors(search, accuracy)


def _measured(search: Search) -> Accuracy:
    search.describe()
    search.refresh(_NO_SAMPLING)
    return measure(search)


def _equilibrium_plan(search: Search) -> Floats:
    """[vertex, class]: how often a class takes this action and all of its own that lead to it."""
    tree = search.tree
    # Each seat's sequences are the empty one, which is vertex 0, and the vertices of its actions.
    first, second = ([0, *(1 + np.flatnonzero(tree.actor[tree.parent[1:]] == seat))] for seat in (0, 1))
    payoffs = _payoffs(tree, search.endings.outcomes, first, second)
    (own, own_totals), (rival, rival_totals) = _rules(search, first), _rules(search, second)
    # The first seat picks a plan. The other variables are the values of the rival's best reply to it.
    found = linprog(
        np.concatenate([np.zeros(own.shape[1]), -rival_totals]),
        A_ub=sparse.hstack([-payoffs.T, rival.T]),
        b_ub=np.zeros(rival.shape[1]),
        A_eq=sparse.hstack([own, sparse.csr_array((own.shape[0], rival.shape[0]))]),
        b_eq=own_totals,
        bounds=[(0, None)] * own.shape[1] + [(None, None)] * rival.shape[0],
        method="highs-ds",
    )
    if not found.success:
        raise ArithmeticError(f"HiGHS did not solve the linear program: {found.message}")
    plan = np.zeros((len(tree.parent), CLASS_COUNT))
    plan[first] = found.x[: own.shape[1]].reshape(-1, CLASS_COUNT)
    plan[second] = -found.ineqlin.marginals.reshape(-1, CLASS_COUNT)
    return np.where(plan > _NEVER, plan, 0)


def _payoffs(tree: Tree, outcomes: Outcomes, first: list[int], second: list[int]) -> Any:
    """The first seat's gain times the chance of the deal, by its (sequence, class) and the rival's."""
    odds = two_way_table().odds[:, :CLASS_COUNT, :CLASS_COUNT].transpose(0, 2, 1).astype(float)
    odds *= np.outer(CLASS_COMBOS, CLASS_COMBOS)
    payoffs = np.zeros((len(first), CLASS_COUNT, len(second), CLASS_COUNT))
    for ending, (own, rival) in enumerate(tree.last_action[tree.endings]):
        results = np.arange(3) * (outcomes.players[ending] == 2)
        gains = outcomes.gains_at(np.array(ending), results)[:, 0]
        by_own_result = gains if outcomes.contenders[ending, 0] == 0 else gains[::-1]
        payoffs[first.index(own), :, second.index(rival)] += np.tensordot(by_own_result, odds, 1)
    # HiGHS's tolerances are absolute, so keep the entries near 1 whatever the stakes.
    return sparse.csr_array(payoffs.reshape(len(first) * CLASS_COUNT, -1) / (abs(payoffs).max() or 1))


def _rules(search: Search, sequences: list[int]) -> tuple[Any, Floats]:
    """The equations of a seat's plans: a decision shares out what reaches it, as its lock says if any."""
    tree, every_class = search.tree, np.ones(CLASS_COUNT)
    equations = [{0: every_class}]
    for vertex in np.unique(tree.parent[sequences[1:]]):
        earlier, children = tree.last_action[vertex, tree.actor[vertex]], tree.actions_at(vertex)
        if search.layout.locked[vertex]:
            shares = search.state.strategy[children, :CLASS_COUNT].astype(float)
            shares /= shares.sum(axis=0)
            equations += [
                {child: every_class, earlier: -share} for child, share in zip(children, shares, strict=True)
            ]
        else:
            equations.append(dict.fromkeys(children, every_class) | {earlier: -every_class})
    blocks = [
        [np.diag(terms.get(sequence, 0 * every_class)) for sequence in sequences] for terms in equations
    ]
    totals = np.zeros(len(equations) * CLASS_COUNT)
    totals[:CLASS_COUNT] = 1
    return sparse.csr_array(np.block(blocks)), totals
