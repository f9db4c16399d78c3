"""A place among the spots of a table of charts, and the steps from it."""

from collections.abc import Callable
from typing import Any

import pushfold
from pushfold import ChartKey, ChartTable

# In the order in which they are kept when a step leaves no spot with all of them.
AXES: dict[str, Callable[[ChartKey], Any]] = {
    "players": lambda key: key.players,
    "payouts": lambda key: key.payouts,
    "ante": lambda key: (key.bb_ante, key.ante),
    "stack": lambda key: key.stack,
}
_START = ChartKey(6, 10)


class Shelf:
    """`key` is always a spot that the table has."""

    def __init__(self, table: ChartTable) -> None:
        self.table, self._keys = table, table.spots()
        if not self._keys:
            raise pushfold.InputError(table.name, "has no finished spot yet")
        self.key = self._nearest(self._keys, _START)

    def choices(self, axis: str) -> list[Any]:
        """The values along an axis, among the spots that agree with this one on the axes before it."""
        return sorted(set(map(AXES[axis], self._siblings(axis))))

    def step(self, axis: str, step: int, *, wrap: bool = False) -> None:
        values, along = self.choices(axis), AXES[axis]
        index = values.index(along(self.key)) + step
        value = values[index % len(values) if wrap else min(max(index, 0), len(values) - 1)]
        self.key = self._nearest([key for key in self._siblings(axis) if along(key) == value], self.key)

    def _siblings(self, axis: str) -> list[ChartKey]:
        keys = self._keys
        for along in list(AXES.values())[: list(AXES).index(axis)]:
            keys = [key for key in keys if along(key) == along(self.key)]
        return keys

    @staticmethod
    def _nearest(keys: list[ChartKey], to: ChartKey) -> ChartKey:
        def distance(key: ChartKey) -> tuple[float, ...]:
            antes = abs(key.ante - to.ante) + abs(key.bb_ante - to.bb_ante)
            return abs(key.players - to.players), key.payouts != to.payouts, antes, abs(key.stack - to.stack)

        return min(keys, key=distance)
