"""A solve that is kept: it can go on to a finer target, take other locks, or give a neighbour its start."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pushfold.arrays import Floats
from pushfold.errors import InputError
from pushfold.game.betting import passes_through
from pushfold.game.locks import locked_strategies
from pushfold.game.rules import Rules
from pushfold.game.slips import check_solvable
from pushfold.game.spot import Spot
from pushfold.game.tree import TreeBuilder, Turn
from pushfold.parallel.threads import thread_count
from pushfold.solver import shaping
from pushfold.solver.future import look_ahead
from pushfold.solver.progress import Progress, part_of, parts_of
from pushfold.solver.report import decisions_of, equity_after, flops_of
from pushfold.solver.rivals import against_rivals
from pushfold.solver.search.accuracy import Accuracy
from pushfold.solver.search.schedule import Learner, Report, run_to_target
from pushfold.solver.search.search import Search
from pushfold.solver.solution import Solution
from pushfold.solver.starting import (
    checked_options,
    checked_target,
    default_target,
    learner_for,
    new_search,
    tuning_for,
)
from pushfold.solver.strategy.options import Options

_LOOKING_AHEAD = 0.95  # of the work, with `fgs`
_MOST_LEFT_OUT = 0.001  # of hands, before it draws a warning
_MOSTLY = 0.7  # of the decisions must start from a neighbour's, for that to save rounds


class _Kept(NamedTuple):
    game: Spot
    learner: Learner
    future: Floats | None


class Solver:
    """One spot's solve, which can go on to a finer target or with other locks.

    It takes the options of `solve`. `near` is the solver or solution of a like spot, to start from.
    `line_only` solves just what bears on the decision after the spot's line: far quicker at a full table, but
    its equities are not the whole hand's. `without` maps decisions to actions to leave out.

    >>> solver = Solver(Spot([20, 20]))
    >>> solver.solve(0.01).rounds < solver.solve(0.001).rounds
    True
    """

    def __init__(
        self,
        spot: Spot,
        *,
        near: "Solver | Solution | None" = None,
        line_only: bool = False,
        without: Mapping[str, Iterable[str]] | None = None,
        target: float | None = None,
        max_allin: int | None = None,
        bunching: bool = True,
        method: str = "auto",
        seed: int = 0,
        threads: int | None = None,
        insist: bool = False,
    ) -> None:
        if not isinstance(spot, Spot):
            raise InputError("spot", f"must be a Spot, not {type(spot).__name__}")
        if not isinstance(near, Solver | Solution | None):
            raise InputError("near", f"must be a Solver or a Solution, not {type(near).__name__}")
        check_solvable(spot)
        Rules(spot, max_allin)  # It checks `max_allin`.
        self.spot, self._line_only, self._without = spot, line_only and spot.calls, without or {}
        max_allin = max_allin or shaping.most_in_for_line(spot) if self._line_only else max_allin
        self._options = checked_options(spot, target, max_allin, bunching, method, seed)
        self._threads, self._insist = thread_count(threads), insist
        self._near: Solution | None = near._near if isinstance(near, Solver) else near
        self._kept: _Kept | None = None

    def solve(self, target: float | None = None, *, progress: Report = None) -> Solution:
        """Play on until no seat can gain more than `target`. Without one, the last that was given holds."""
        self._options = replace(self._options, target=checked_target(target) or self._options.target)
        parts = parts_of(progress, is_whole=not (self.spot.line or self.spot.tendencies))
        solution = against_rivals(self.spot, lambda game: self._equilibrium(game, next(parts)))
        if progress:
            progress(Progress(1.0, solution.rounds, float(solution.exploitability.max())))
        return solution

    def lock(self, locks: Mapping[str, Any] | None) -> None:
        """Put these in place of the spot's locks. The next `solve` goes on from the answer so far."""
        self.spot = self.spot.replace(locks=locks)

    def _equilibrium(self, game: Spot, progress: Report) -> Solution:
        """`game` is the spot, perhaps with more locks."""
        # A search that is cancelled half way through a stage is not fit to go on.
        kept, self._kept, options = self._kept, None, self._options
        if kept is None or not (kept.game == game or self._relock(kept.learner, game)):
            kept = self._start(game, part_of(progress, 0, _LOOKING_AHEAD))
            progress = part_of(progress, _LOOKING_AHEAD, 1) if game.fgs else progress
        search = kept.learner.search
        search.tuning = tuning_for(game, options)
        if options.method == "lp":
            from pushfold.solver.search.linear import TARGET, solve_exactly  # Only this method needs scipy.

            search.target = options.target or TARGET
            accuracy = solve_exactly(search, progress)
        else:
            wanted = 1.0 if options.target else search.tuning.wanted
            accuracy = run_to_target(
                kept.learner, lambda: options.target or default_target(game, search), wanted, progress
            )
        if self._line_only:
            line = shaping.decision_in_hand(search.builder.rules).line
            turns = [
                turn
                for turn in search.tree.turns
                if passes_through(line, turn.line) or passes_through(turn.line, line)
            ]
        else:
            turns = list(search.tree.decisions)
        self._near = _solution_of(game, options, search, accuracy, turns, kept.future)
        self._kept = kept._replace(game=game)
        return self._near

    def _relock(self, learner: Learner, game: Spot) -> bool:
        """Give a search the locks of this game, if its tree has their decisions as they are."""
        search, rules = learner.search, Rules(game, self._options.max_allin)
        offered = {turn.history: turn.offers for turn in search.tree.turns}
        wanted = [rules.find(name) for name in game.locks or ()]
        if self._line_only or not all(
            now and offered.get(now.history) == rules.offers(now) for now in wanted
        ):
            return False
        search.layout.locked[:] = False
        for vertex, strategy in locked_strategies(game, search.tree, self._options.max_allin).items():
            search.lock(vertex, strategy)
        search.describe()
        learner.resume()
        return True

    def _start(self, game: Spot, progress: Report) -> _Kept:
        options, builder = self._options, TreeBuilder(game, self._options.max_allin)
        shaping.leave_out(builder, self._without)
        folders = shaping.narrow_to_line(builder, game) if self._line_only else {}
        is_near = self._near and self._near.seats == game.seats and options.method == "hedge"
        known = {node.history: node for node in self._near.nodes} if self._near and is_near else {}
        builder.include(known)
        future = (
            look_ahead(game, builder, options, self._threads, progress, self._insist) if game.fgs else None
        )
        search, started = new_search(game, options, self._threads, future, builder), 0
        for history, strategy in folders.items():
            search.lock(search.tree.vertex_of[history], strategy)
        for turn in search.tree.turns if known else ():
            node = known.get(turn.history)
            if node and node.actions == turn.actions and not search.layout.locked[turn.vertex]:
                search.start_from(turn.vertex, np.array(list(node.strategy.values())))
                started += 1
        learner = learner_for(search, options)
        if started > _MOSTLY * len(search.tree.turns):
            learner.resume()
        return _Kept(game, learner, future)


def _solution_of(
    spot: Spot,
    options: Options,
    search: Search,
    accuracy: Accuracy,
    turns: Sequence[Turn],
    future: Floats | None,
) -> Solution:
    exploitability = accuracy.gain + accuracy.model_error
    converged, warnings = bool(exploitability.max() <= search.target), list(spot.warnings)
    if (left_out := search.left_out) > max(_MOST_LEFT_OUT, search.target / 2):
        warnings.append(f"In {left_out:.2%} of hands play leaves the tree, and the rest are taken to fold.")
    if not converged:
        unit = "% of the table's equity" if spot.unit == "money" else " bb"
        gain = f"{exploitability.max():.2g}{unit}"
        warnings.append(f"Not converged: exploitability is {gain}, over the target of {search.target:g}.")
    return Solution(
        spot=spot,
        options=replace(options, target=search.target),
        equity_before=search.endings.outcomes.before,
        equity_after=equity_after(search, accuracy),
        exploitability=exploitability,
        model_error=accuracy.model_error,
        converged=converged,
        rounds=search.rounds,
        warnings=tuple(warnings),
        nodes=decisions_of(search, accuracy, turns),
        future=future,
        flops=flops_of(search),
        flop_loss=float(accuracy.flop_loss.max()),
    )
