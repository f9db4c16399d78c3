"""Re-solving one rare decision with as many deals as a common one would get."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from pushfold.arrays import Floats
from pushfold.parallel.threads import thread_count
from pushfold.solver.accuracy import measure
from pushfold.solver.progress import Progress
from pushfold.solver.report import decisions_of
from pushfold.solver.search import Effort, Search
from pushfold.solver.solution import Solution

SHARP_BIG_BLINDS = 0.1
# The error that sampling may leave at each stage, as a multiple of that, and the most deals.
_STAGES = ((4, 3e5), (2, 1.5e6), (0.8, 1e7), (0.8, 1e7), (0.8, 1e7))
_ROUNDS = 16


def sharpen(
    solution: Solution, name: str, threads: int | None, progress: Callable[[Progress], object] | None
) -> Solution:
    node, sharp = solution.node(name), SHARP_BIG_BLINDS * solution.big_blind_worth
    if node.history.count("A") < 2 or 0 < node.ev_error <= sharp:
        return replace(solution)
    search = Search.holding(solution, thread_count(threads))
    tree = search.tree
    solved = [solution.node(history=turn.history) for turn in tree.decisions]
    vertices = np.array([turn.vertex for turn in tree.decisions])
    free = np.array([old.name not in (solution.spot.locks or ()) for old in solved])
    chosen, old_errors = solved.index(node), np.array([old.ev_error for old in solved]) / search.outcomes.unit
    search.attention = _attention(search, vertices[chosen])
    improved = np.arange(len(solved)) == chosen

    for stage, (multiple, most_deals) in enumerate(_STAGES):

        def tick(fraction: float = stage / len(_STAGES)) -> None:
            if progress:
                progress(Progress(fraction, search.rounds, float(solution.exploitability.max())))

        search.refresh(Effort(80, multiple * sharp / search.outcomes.unit, most_deals), tick)
        if stage == len(_STAGES) - 1:
            # The last deals must be of the very ranges that the chosen decision is reported against.
            free &= np.arange(len(solved)) == chosen
        else:
            # A decision keeps its old answer unless these deals know it clearly better.
            improved |= measure(search).ev_error[vertices] < 0.7 * old_errors
        search.layout.locked[vertices] = ~(improved & free)
        tick()
        search.play(_ROUNDS * (stage + 1))
    search.describe()
    fresh = decisions_of(search, measure(search), tree.decisions)
    better = {new.history: new for new, is_better in zip(fresh, improved, strict=True) if is_better}
    tick(1.0)
    return replace(solution, nodes=tuple(better.get(old.history, old) for old in solution.nodes))


def _attention(search: Search, chosen: int) -> Floats:
    """Most for the chosen decision, some for the ranges that it faces, and a little for what follows them."""
    parent, reach = search.tree.parent, search.state.reach
    attention, vertex = np.zeros(len(parent)), chosen
    while vertex:
        vertex = parent[vertex]
        attention[vertex] = 0.1
    attention[chosen] = 1
    on_path = attention > 0
    for vertex in np.flatnonzero(~on_path).tolist():
        above = parent[vertex]
        attention[vertex] = attention[above] * reach[vertex] / reach[above] * (0.05 if on_path[above] else 1)
    return attention
