"""The polytope of points x >= 0 with `matrix @ x <= bounds`, walked from the origin in whole numbers."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Exact = NDArray[Any]  # of Python's ints or Fractions, which never overflow
Point = tuple[Fraction, ...]

_QUICK_ENTRIES = 400  # A smaller program is solved before scipy could load.


class Corner(NamedTuple):
    """A simplex tableau. The coordinates are variables 0 to n - 1, and each row's slack follows them."""

    table: Exact  # [basic variable, then the objective][free variable, then the value], times `scale`
    scale: int
    basic: tuple[int, ...]
    free: tuple[int, ...]

    def pivot(self, row: int, column: int) -> "Corner":
        """Integer pivoting: every division is exact, so that no fraction needs reducing."""
        old, pivot = self.table, self.table[row, column]
        table = (old * pivot - np.outer(old[:, column], old[row])) // self.scale
        table[row], table[:, column] = old[row], -old[:, column]
        table[row, column] = self.scale
        basic, free = list(self.basic), list(self.free)
        basic[row], free[column] = free[column], basic[row]
        return Corner(table if pivot > 0 else -table, abs(pivot), tuple(basic), tuple(free))

    def blocking_row(self, column: int, order: Sequence[int]) -> int:
        """The first row to reach zero as a variable grows.

        Ties go as if the variables in `order` had ever smaller amounts added. That lexicographic rule
        removes degeneracy, so that a walk neither cycles nor misses a vertex.
        """
        rates = self.table[:-1, column].tolist()
        rows = _least_ratios([row for row, rate in enumerate(rates) if rate > 0], self.table[:, -1], rates)
        for variable in order:
            if len(rows) == 1:
                break
            if variable in self.free:
                rows = _least_ratios(rows, self.table[:, self.free.index(variable)], rates)
            else:
                rows = [row for row in rows if self.basic[row] != variable]
        return rows[0]

    def point(self) -> Point:
        values = dict(zip(self.basic, self.table[:-1, -1], strict=True))
        return tuple(Fraction(values.get(variable, 0), self.scale) for variable in range(len(self.free)))

    def prices(self) -> Point:
        """At an optimum, the solution of the dual program."""
        values = dict(zip(self.free, self.table[-1, :-1], strict=True))
        first = len(self.free)
        return tuple(Fraction(values.get(first + row, 0), self.scale) for row in range(len(self.basic)))


def _least_ratios(rows: list[int], values: Exact, rates: list[int]) -> list[int]:
    least = rows[:1]
    for row in rows[1:]:
        excess = values[row] * rates[least[0]] - values[least[0]] * rates[row]
        if excess <= 0:
            least = [row] if excess else [*least, row]
    return least


def _origin(objective: Exact, matrix: Exact, bounds: Sequence[int]) -> Corner:
    rows, columns = matrix.shape
    table = np.zeros((rows + 1, columns + 1), object)
    table[:-1, :-1], table[:-1, -1], table[-1, :-1] = matrix, bounds, -objective
    return Corner(table, 1, tuple(range(columns, columns + rows)), tuple(range(columns)))


def vertices(matrix: Exact) -> Iterator[tuple[Point, frozenset[int]]]:
    """Every vertex but the origin for a positive matrix and bounds of 1, with its variables above zero."""
    origin = _origin(0 * matrix[0], matrix, [1] * len(matrix))
    waiting, seen, found = [origin], {frozenset(origin.basic)}, {frozenset(origin.basic)}
    while waiting:
        corner = waiting.pop()
        positive = frozenset(np.compress(corner.table[:-1, -1] > 0, corner.basic).tolist())
        if positive not in found:
            found.add(positive)
            yield corner.point(), positive
        for column, variable in enumerate(corner.free):
            row = corner.blocking_row(column, origin.basic)
            basis = frozenset(corner.basic) ^ {variable, corner.basic[row]}
            if basis not in seen:
                seen.add(basis)
                waiting.append(corner.pivot(row, column))


def maximize(objective: Exact, matrix: Exact, bounds: Sequence[int]) -> Corner:
    """The best vertex. HiGHS finds it in floating point, and exact pivots confirm or correct that."""
    corner = _origin(objective, matrix, bounds)
    if matrix.size > _QUICK_ENTRIES:
        corner = _made_feasible(_suggested(corner))
    order = corner.basic
    while corner.table[-1, :-1].min() < 0:
        column = int(corner.table[-1, :-1].argmin())
        corner = corner.pivot(corner.blocking_row(column, order), column)
    return corner


def _suggested(origin: Corner) -> Corner:
    """The vertex that HiGHS takes for the best."""
    from scipy.optimize import linprog

    scaled = (origin.table / np.maximum(abs(origin.table).max(axis=1, keepdims=True), 1)).astype(float)
    bounds = scaled[:-1, -1] / scaled[:-1, -1].max()
    tightest = {"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-10}
    found = linprog(scaled[-1, :-1], scaled[:-1, :-1], bounds, method="highs-ds", options=tightest)
    if not found.success:
        return origin
    # Rows with a price must be tight, and columns with none may be used: pair them off, surest first.
    priced = found.ineqlin.marginals < -1e-9
    tight = sorted(np.flatnonzero(found.slack < 1e-12), key=lambda row: not priced[row])
    corner = origin
    for column in sorted(np.flatnonzero(found.lower.marginals < 1e-9), key=lambda column: -found.x[column]):
        row = next((row for row in tight if corner.table[row, column]), None)
        if row is not None and (found.x[column] > 1e-12 or priced[row]):
            tight.remove(row)
            corner = corner.pivot(int(row), int(column))
    return corner


def _made_feasible(corner: Corner) -> Corner:
    """Dual simplex steps by Bland's rule, for a vertex that rounding has left just outside."""
    while corner.table[:-1, -1].min() < 0:
        _, row = min((corner.basic[row], int(row)) for row in np.flatnonzero(corner.table[:-1, -1] < 0))
        costs = corner.table[-1] * (corner.table[-1, :-1].min() >= 0)
        rising = [column for column, rate in enumerate(corner.table[row, :-1]) if rate < 0]
        cheapest = _least_ratios(rising, costs, list(-corner.table[row]))
        corner = corner.pivot(row, min(cheapest, key=corner.free.__getitem__))
    return corner


def whole_numbers(fractions: Exact) -> Exact:
    """The same preferences as whole numbers from 1 up."""
    scale = math.lcm(*(fraction.denominator for fraction in fractions.flat))
    whole: Exact = (fractions - fractions.min()) * scale // 1 + 1
    return whole


def normalized(weights: Point) -> Point:
    total = sum(weights)
    return tuple(weight / total for weight in weights)
