"""Asking exactly a handout: the right answer is the one that is printed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_COMBOS, CLASS_COUNT
from pushfold.charts.chart import solve_live
from pushfold.charts.handouts.finding import Report, checked_spots, handouts
from pushfold.charts.handouts.handout import SharedChart
from pushfold.charts.key import ChartKey
from pushfold.charts.selection import Selection
from pushfold.charts.table import ChartTable, as_table, valued_part
from pushfold.drill.log import Recall, stored_fields
from pushfold.drill.question import DrillAnswer, DrillQuestion
from pushfold.files.storage import FilePath
from pushfold.simple.rows import ROWS
from pushfold.solver.solution import Solution
from pushfold.solver.strategy.decision import HANDS, Decision

SOURCE = "handout"
_INSIDE_A_RUN = 0.08  # the weight of a hand that is not beside a change of action
_QUESTIONS_A_SPOT, _KEPT_SOLUTIONS = 4, 12
_LEAST_LOSS = 1e-6  # big blinds, so that a play which is as good as the printed one is still a miss

_Page = tuple[ChartKey, list[SharedChart]]


class HandoutQuestions:
    """Its arguments are those of `handouts`. They are checked at once, and solved at the first question."""

    def __init__(
        self,
        random: Random,
        table: ChartTable | FilePath | None,
        nodes: Iterable[str] | str | None,
        seats: Iterable[str] | str | None,
        spots: Mapping[str, Any],
    ) -> None:
        keys = checked_spots(table, Selection(nodes or "all", seats), spots)
        self._make = partial(handouts, table, keys=keys, nodes=nodes, seats=seats)
        self._random, self._table, self._asked = random, table, 0
        self._pages: list[_Page] = []
        self._solved = lru_cache(_KEPT_SOLUTIONS)(self._solve)

    def deal(self, misses: Sequence[Recall], progress: Report) -> DrillQuestion:
        """One of the `misses` that is of this handout, or else a new question."""
        if not self._pages:
            found = ((key, own.at(key.stack)) for own in self._make(progress=progress) for key in own.keys)
            self._pages = [page for page in found if page[1]]
        by_fields = {stored_fields(page[0].spot): page for page in self._pages} if misses else {}
        for miss in misses:
            if (page := by_fields.get(miss.fields)) and miss.decision in (chart.name for chart in page[1]):
                return replace(self._question(page, miss.decision), hand=miss.hand, origin="Missed before")
        if self._asked % _QUESTIONS_A_SPOT == 0:
            self._random.shuffle(self._pages)
        self._asked += 1
        return self._question(self._pages[0], self._random.choice(self._pages[0][1]).name)

    def _question(self, page: _Page, name: str) -> DrillQuestion:
        key, charts = page[0], {chart.name: chart for chart in page[1]}
        solution = self._stored(key, charts[name]) or self._solved(key).sharpen(name)
        nodes = tuple(_as_printed(node, charts.get(node.name)) for node in solution.nodes)
        solution, chart = replace(solution, nodes=nodes), charts[name]
        held = solution.arriving(name) * (chart.held > 0)
        weights = np.sqrt(CLASS_COMBOS) * _edges(chart) * (held if held.any() else chart.held)
        (hand,) = self._random.choices(HANDS, weights.tolist())
        return DrillQuestion(solution, solution.node(name), hand, SOURCE, "The handout")

    def _stored(self, key: ChartKey, chart: SharedChart) -> Solution | None:
        """A table keeps the EVs of its common decisions."""
        part = valued_part(as_table(self._table, key), key)
        nodes = part.nodes if part else ()
        return (
            part
            if any(node.name == chart.name and {*chart.actions} <= {*node.actions} for node in nodes)
            else None
        )

    def _solve(self, key: ChartKey) -> Solution:
        return solve_live(key.spot, as_table(self._table, key).options)


def graded(question: DrillQuestion, action: str) -> DrillAnswer:
    """Another action loses its EV against the printed one."""
    node, hand = question.decision, question.hand
    printed = max(node.actions, key=lambda each: node.frequency(hand, each))
    loss = max(
        node.value(hand, printed) - node.value(hand, action), _LEAST_LOSS * question.solution.big_blind_worth
    )
    return DrillAnswer(question, action, printed, 0.0 if action == printed else loss)


def _as_printed(node: Decision, chart: SharedChart | None) -> Decision:
    if chart is None or not {*chart.actions} <= {*node.actions}:
        return node
    strategy = {action: chart.strategy.get(action, np.zeros(CLASS_COUNT)) for action in node.actions}
    return replace(node, strategy=strategy, assumed={})


def _edges(chart: SharedChart) -> Floats:
    weights = np.full(CLASS_COUNT, _INSIDE_A_RUN)
    for row in ROWS:
        changes = np.flatnonzero(np.diff(chart.choices[row]))
        weights[row[changes]] = weights[row[changes + 1]] = 1
    return weights
