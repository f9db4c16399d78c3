"""Solving a spot: stages of fictitious play, each followed by a refresh of the showdown values."""

import math
from collections.abc import Callable
from numbers import Real

import numpy as np

from pushfold.errors import InputError
from pushfold.game.spot import Spot
from pushfold.game.tree import build_tree
from pushfold.kernels.chance import checked_seed
from pushfold.parallel.threads import thread_count
from pushfold.solver.future import look_ahead
from pushfold.solver.progress import Progress, part_of
from pushfold.solver.report import solution_of
from pushfold.solver.schedule import run_to_target
from pushfold.solver.search import Search
from pushfold.solver.solution import Options, Solution

_LOOKING_AHEAD = 0.95  # of the work, with `fgs`
METHODS = ("fp", "lp")


def solve(
    spot: Spot,
    *,
    target: float | None = None,
    max_allin: int | None = None,
    bunching: bool = True,
    method: str = "fp",
    seed: int = 0,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    insist: bool = False,
) -> Solution:
    """Find the equilibrium of a spot. The same input gives the same answer on any number of threads.

    `target` is the exploitability at which to stop, in big blinds or, with payouts, in percent of the
    table's equity. `max_allin` and `bunching=False` give the simpler game that other calculators solve.
    `method` is `"fp"`, fictitious play, or `"lp"`, the exact linear program for two players.
    `insist` looks ahead even where that would take over an hour.

    >>> round(solve(Spot(stacks=[10, 10])).node("SB").percent(), 1)
    58.3
    """
    if not isinstance(spot, Spot):
        raise InputError("spot", f"must be a Spot, not {type(spot).__name__}")
    if target is not None and not (isinstance(target, Real) and 0 < target < math.inf):
        raise InputError("target", f"must be a number above 0, not {target!r}")
    if not isinstance(bunching, bool | np.bool_):
        raise InputError("bunching", f"must be True or False, not {bunching!r}")
    if method not in METHODS:
        raise InputError("method", f"must be {' or '.join(METHODS)}, not {method!r}")
    if method == "lp":
        _check_constant_sum(spot)
    tree = build_tree(spot, max_allin)
    options = Options(
        max_allin=None if max_allin is None else int(max_allin),
        bunching=bool(bunching),
        method=method,
        target=None if target is None else float(target),
        seed=checked_seed(seed),
    )
    threads, future = thread_count(threads), None
    if spot.fgs:
        future = look_ahead(spot, options, threads, part_of(progress, 0, _LOOKING_AHEAD), insist)
        progress = part_of(progress, _LOOKING_AHEAD, 1)
    search = Search(spot, tree, options, threads, future)
    if method == "lp":
        from pushfold.solver.linear import solve_exactly  # Only this method needs scipy.

        return solution_of(search, *solve_exactly(search, progress))
    return solution_of(search, *run_to_target(search, progress))


def _check_constant_sum(spot: Spot) -> None:
    if len(spot.stacks) > 2:
        cause = f"this table has {len(spot.stacks)} players"
    elif spot.rake and spot.rake_cap != 0:
        cause = "rake takes from both players"
    elif spot.others and spot.payouts:
        cause = "players at other tables share in the prizes"
    else:
        return
    raise InputError("method", f"lp solves only two-player constant-sum games, and {cause}: use fp")
