"""What it costs to play one decision otherwise, once the rivals know it and adapt."""

import reprlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from pushfold.errors import InputError
from pushfold.game.locks import Lock, action_named
from pushfold.game.tree import Turn, find_turn
from pushfold.simple.chart import cost_in_words
from pushfold.simple.loss import chances
from pushfold.solver.progress import Progress
from pushfold.solver.solution import Solution
from pushfold.solver.solve import solve
from pushfold.solver.solver import Solver
from pushfold.solver.strategy.decision import Choice, Decision

Report = Callable[[Progress], object] | None

# A seat's equity is known to about a tenth of the target, so it shows what a decision costs each time only
# if the decision's reach is this many times the target in big blinds.
_SHOWN_FROM = 20


def price_chart(
    solution: Solution,
    decision: Choice | str,
    ranges: Lock,
    *,
    threads: int | None = None,
    progress: Report = None,
) -> float:
    """What a chart of your own costs, in big blinds each time that it is faced. `ranges` are as for a lock.

    >>> import pushfold
    >>> solution = pushfold.solve(pushfold.Spot([10, 10]))
    >>> round(price_chart(solution, "BB vs SB", "15%"), 2)
    0.72
    """
    solution, node = free_decision(solution, decision)
    return cost_of(solution, with_locks(solution, {node.name: ranges}, threads, progress), node.name)


class Dropped(NamedTuple):
    """One decision, played as well as it can be without one of its actions."""

    name: str
    action: str
    verb: str
    cost: float
    """In big blinds each time that the decision is faced, against rivals who know it and adapt."""
    solution: Solution

    @property
    def price(self) -> str:
        return f"Never to {self.verb} at {self.name} costs {cost_in_words(self.cost)} each time."

    def to_dict(self) -> dict[str, Any]:
        played = self.solution.node(self.name).to_dict()
        return {"name": self.name, "action": self.action, "cost": self.cost, "range": played["range"]}


def price_without(
    solution: Solution,
    decision: Choice | str,
    action: str,
    *,
    threads: int | None = None,
    progress: Report = None,
) -> Dropped:
    """What it costs never to take an action there, such as `limp`."""
    solution, node = free_decision(solution, decision)
    kind = droppable(find_turn(solution.spot, node.name, "node"), action)
    bound = without_actions(solution, node.name, [kind], threads, progress)
    return Dropped(node.name, kind, solution.verbs(node)[kind], cost_of(solution, bound, node.name), bound)


def without_actions(
    solution: Solution, name: str, actions: list[str], threads: int | None, progress: Report = None
) -> Solution:
    options = solution.options.again()
    solver = Solver(
        solution.as_locked().spot, without={name: actions}, **options, threads=threads, insist=True
    )
    return solver.solve(progress=progress).sharpen(name)


def droppable(turn: Turn, action: str) -> str:
    """The key of an action that a decision can do without."""
    verbs = {kind: turn.betting.action(kind).verb for kind in turn.droppable}
    if not verbs:
        raise InputError("without", f"needs a game with calls, and two ways for {turn.name} to play on")
    if (kind := action_named(action, turn)) not in verbs:
        known = " or ".join(
            verb if list(verbs.values()).count(verb) == 1 else key for key, verb in verbs.items()
        )
        raise InputError("without", f"{turn.name} can do without {known}, not {reprlib.repr(action)}")
    return kind


def free_decision(solution: Solution, decision: Choice | str) -> tuple[Solution, Decision]:
    """The solution, with the decision solved well even if it is rare, and that decision."""
    if not isinstance(solution, Solution):
        raise InputError("solution", f"must be a Solution, not {type(solution).__name__}")
    name = decision.name if isinstance(decision, Choice) else str(decision)
    solution = solution.sharpen(name)
    if solution.range_source(node := solution.node(name)) != "equilibrium":
        raise InputError("node", f"{node.name} is held to a range already")
    return solution, node


def with_locks(
    solution: Solution, locks: Mapping[str, Lock], threads: int | None = None, progress: Report = None
) -> Solution:
    """The same spot solved in the same way, with more locks."""
    held = solution.as_locked().spot
    spot = held.as_locked({**(held.locks or {}), **locks})
    # It starts afresh, as the solution did, so that their errors are alike and cancel.
    return solve(spot, **solution.options.again(), threads=threads, progress=progress, insist=True)


def loss_a_hand(free: Solution, bound: Solution, seat: str) -> float:
    """In big blinds: how much less the seat expects where it is bound."""
    index = free.seats.index(seat)
    return float(free.equity_after[index] - bound.equity_after[index]) / free.big_blind_worth


def cost_of(free: Solution, bound: Solution, name: str) -> float:
    """In big blinds each time that a decision is faced. It is the only one that `bound` plays by force."""
    before, least = free.node(name), _SHOWN_FROM * _target_in_big_blinds(free)
    bound = bound if any(node.name == name for node in bound.nodes) else bound.sharpen(name)
    after = bound.node(name)

    def change_loses(source: Solution, node: Decision) -> float:
        lost = (
            node.ev.get(action, before.ev[action]) * (shares - after.strategy.get(action, 0))
            for action, shares in before.strategy.items()
        )
        return float(sum(lost, np.zeros(1)) @ chances(source.arriving(node))) / free.big_blind_worth

    unadapted = change_loses(free, before)
    if (reach := before.reach if before.reach >= least else after.reach) >= least:
        adapted = loss_a_hand(free, bound, before.seat) / reach
    else:
        # It lies between what the change loses against the rivals' old play, and against their new.
        adapted = (unadapted + change_loses(bound, after)) / 2
    # With prizes or a third player, the rivals' adapting can help the seat. It cannot count on that.
    return max(adapted, unadapted, 0.0)


def _target_in_big_blinds(solution: Solution) -> float:
    target = solution.options.target or float(solution.exploitability.max())
    if solution.unit == "chips":
        return target
    return target / 100 * float(solution.equity_before.sum()) / solution.big_blind_worth
