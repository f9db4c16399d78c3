"""Turning a finished search into a Solution."""

from dataclasses import replace

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_COUNT
from pushfold.game.tree import Turn
from pushfold.solver.accuracy import Accuracy
from pushfold.solver.decision import Decision
from pushfold.solver.search import Search
from pushfold.solver.solution import Solution


def decisions_of(search: Search, accuracy: Accuracy, turns: tuple[Turn, ...]) -> tuple[Decision, ...]:
    tree, state, unit, seats = search.tree, search.state, search.outcomes.unit, search.spot.seats
    vertices = [turn.vertex for turn in turns]
    children = tree.children[vertices]
    strategy = state.strategy[children, :CLASS_COUNT].astype(float) * (children >= 0)[:, :, None]
    strategy /= strategy.sum(axis=1, keepdims=True)
    ev = state.ev[children, :CLASS_COUNT].astype(float) * unit
    ev += search.outcomes.before[tree.actor[vertices], None, None]
    columns = (
        turns,
        state.reach[vertices].tolist(),
        strategy,
        ev,
        (accuracy.ev_error[vertices] * unit).tolist(),
    )
    return tuple(
        Decision(
            history=turn.history,
            name=turn.name,
            seat=seats[turn.seat],
            reach=reach,
            strategy=dict(zip(turn.actions, frequencies, strict=False)),
            ev=dict(zip(turn.actions, values, strict=False)),
            ev_error=error,
        )
        for turn, reach, frequencies, values, error in zip(*columns, strict=True)
    )


def equity_after(search: Search, accuracy: Accuracy) -> Floats:
    """Each seat's value is worked out from its own cards, so the total is a hair out. Put that right."""
    reach = search.state.reach[search.tree.endings, None]
    payoffs = search.outcomes.payoffs
    # Value leaves the table only as rake, or to other tables.
    total = (reach * search.state.means).sum() if payoffs.rake or payoffs.field.size else 0.0
    at_stake = (reach * search.sketch.swing).sum(axis=0) + 1e-30
    value = accuracy.value + (total - accuracy.value.sum()) * at_stake / at_stake.sum()
    equity: Floats = search.outcomes.before + value * search.outcomes.unit
    return equity


def solution_of(search: Search, accuracy: Accuracy, target: float) -> Solution:
    exploitability = accuracy.gain + accuracy.model_error
    converged = bool(exploitability.max() <= target)
    unit = "% of the table's equity" if search.spot.unit == "money" else " bb"
    shortfall = (
        f"Not converged: exploitability is {exploitability.max():.2g}{unit}, over the target of {target:g}."
    )
    return Solution(
        spot=search.spot,
        options=replace(search.options, target=target),
        equity_before=search.outcomes.before,
        equity_after=equity_after(search, accuracy),
        exploitability=exploitability,
        model_error=accuracy.model_error,
        converged=converged,
        rounds=search.rounds,
        warnings=search.spot.warnings + (() if converged else (shortfall,)),
        future=search.future,
        nodes=decisions_of(search, accuracy, search.tree.decisions),
    )
