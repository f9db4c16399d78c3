"""Turning a solved decision into a chart that a person can learn."""

from pushfold.simple.chart import PricedChart, SimpleChart, words_for
from pushfold.simple.fitting import fit
from pushfold.simple.loss import chances, loss_at, regret_at
from pushfold.simple.pricing import Report, cost_of, free_decision, price_without, with_locks, without_actions
from pushfold.solver.progress import counted, part_of
from pushfold.solver.solution import Solution
from pushfold.solver.strategy.decision import Choice

# The search stops once a chart costs no more than this, in big blinds each time, after each try.
_GOOD_ENOUGH = (0.004, 0.006, 0.008, *[0.009] * 3, *[0.01] * 12)
# How much balance counts in each try. No one weight suits every decision.
_CAUTION = (1.0, 0.4, 2.0, 4.0)
_COMMON, _MOST_UNASKED = 0.02, 12  # the reach and the number of the decisions that are simplified unasked


def simplify(
    solution: Solution,
    decision: Choice | str,
    *,
    without: str | None = None,
    threads: int | None = None,
    progress: Report = None,
) -> PricedChart:
    """One action for each hand, with at most 20 changes along the rows, and what that costs.

    Each chart that is tried is locked and solved, and the next one allows for how the rivals beat it.
    `without` is an action that it never takes, such as `limp`, and the cost includes that.

    >>> import pushfold
    >>> chart = simplify(pushfold.solve(pushfold.Spot([10, 10])), "BB vs SB")
    >>> chart.action("K9o"), chart.cost < 0.001
    ('allin', True)
    """
    solution, node = free_decision(solution, decision)
    dropped = None if without is None else price_without(solution, node, without, threads=threads)
    guide, least = (dropped.solution, dropped.cost) if dropped else (solution, 0.0)
    sizes = sorted(guide.node(node.name).raises, key=guide.node(node.name).percent)
    if len(sizes) > 1 and guide.droppable(node):
        # A second size gains next to nothing, and would have to be kept in balance too.
        guide = without_actions(
            solution, node.name, sizes[:-1] + ([dropped.action] if dropped else []), threads
        )
    loss, tried = loss_at(guide, guide.node(node.name)), list[PricedChart]()
    words = words_for([(guide, guide.node(node.name))])
    for turn, good_enough in enumerate(_GOOD_ENOUGH):
        choices = fit(loss, _CAUTION[turn % len(_CAUTION)])
        if any((choices == chart.choices).all() for chart in tried):
            continue
        chart = SimpleChart(node.name, node.seat, *words, choices, solution.arriving(node))
        report = part_of(progress, 1 - 0.7**turn, 1 - 0.7 ** (turn + 1))
        bound = with_locks(solution, {node.name: chart.lock}, threads, report)
        tried.append(
            PricedChart(**vars(chart), cost=cost_of(solution, bound, node.name), free=solution, locked=bound)
        )
        if min(chart.cost for chart in tried) <= least + good_enough:
            break
        bound = bound.sharpen(node.name)
        after = bound.node(node.name)
        oftener = min(after.reach / (node.reach or 1), 2)
        regret = regret_at(bound, after, chances(chart.held))[list(map(after.actions.index, chart.actions))]
        loss = loss.knowing(choices, tried[-1].cost - least, oftener * regret)
    if progress:
        progress(counted(1, 1))
    return min(tried, key=lambda chart: chart.cost)


def common_decisions(solution: Solution) -> list[str]:
    """The one that follows the spot's line, or else the commonest that are not locked, in order of action."""
    free = [node for node in solution.nodes if solution.range_source(node) == "equilibrium"]
    if solution.now:
        return [node.name for node in free if node is solution.now]
    commonest = sorted(free, key=lambda node: -node.reach)[:_MOST_UNASKED]
    names = {node.name for node in commonest if node.reach >= _COMMON}
    return [node.name for node in free if node.name in names]
