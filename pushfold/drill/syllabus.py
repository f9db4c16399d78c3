"""What a drill asks about: which spots, and which of their decisions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from pushfold.charts.grid import AXES, Grid, check_size, read_axes, tidy_keys
from pushfold.charts.key import ChartKey, in_game
from pushfold.charts.selection import Selection
from pushfold.charts.table import ChartTable, as_table
from pushfold.errors import InputError
from pushfold.files.storage import FilePath
from pushfold.game.rules import Rules
from pushfold.game.seats import seat_names
from pushfold.game.spot import Spot
from pushfold.game.tree import Turn
from pushfold.solver.solution import Solution
from pushfold.solver.strategy.decision import Decision
from pushfold.solver.strategy.notes import answers_a_rarity

CHART_STACKS = (3, 15)  # big blinds; below them nearly anything goes, and above them push/fold misleads
_RERAISED_WEIGHT = 10  # about such a pot over that of a first turn


class Syllabus:
    """Its arguments are those that choose the spots and the decisions of an export."""

    def __init__(
        self,
        nodes: Iterable[str] | str | None = None,
        seats: Iterable[str] | str | None = None,
        table: ChartTable | FilePath | None = None,
        spots: Mapping[str, Any] | None = None,
    ) -> None:
        self._is_asked_for, self._table = bool(nodes), table
        self.selection = Selection(nodes or "all", seats)
        self._spots = tidy_keys(spots or {}, AXES)
        self._axes = {axis: values for axis, values in read_axes(self._spots).items() if values}
        self.chooses_decisions = bool(nodes or self.selection.seats)
        self.names_spots = bool(self._axes) or table is not None

    def table_of(self, key: ChartKey) -> ChartTable:
        return as_table(self._table, key)

    def keys(self) -> list[ChartKey]:
        """The spots that have a seat whose decisions are wanted."""
        keys = self._shipped() if self._table is None else as_table(self._table).spots(**self._spots)
        if wanted := set(self.selection.deciders):
            is_any_short = "short_seats" in self._axes
            keys = [
                key
                for key in keys
                if wanted.intersection(seat_names(key.players))
                and (is_any_short or key.short_seat in ("", *wanted))
            ]
        if not keys:
            raise InputError("drill", "no spot fits these filters: check the seats against the players")
        return keys

    @staticmethod
    def shares(keys: list[ChartKey]) -> list[float]:
        """Each game is asked about equally often, however many more charts the other has."""
        counts = Counter(key.calls for key in keys)
        return [1 / counts[key.calls] for key in keys]

    @staticmethod
    def share(decision: Decision) -> float:
        """A reply to a reraise comes up seldom, but is played for a large pot."""
        is_reraised = decision.turn and any(action.verb == "raise" for action in decision.line)
        return (decision.reach + 1e-9) * (_RERAISED_WEIGHT if is_reraised else 1)

    def decisions(self, solution: Solution, short_seat: str = "") -> list[Decision]:
        """Unless they are asked for, overcalls are left out: they are rare, and their EVs rough."""
        if solution.now and not self._is_asked_for:
            return [solution.now]
        named = {node.history for node in Selection(self.selection.names).of(solution.nodes)}
        nodes = [
            node
            for node in self.selection.of(solution.nodes, short_seat)
            if node.name not in (solution.spot.locks or ())
            and (node.history in named or not answers_a_rarity(solution, node))
        ]
        most = 1 + solution.spot.calls
        return nodes if self._is_asked_for else [n for n in nodes if len(solution.opponents(n)) <= most]

    def has(self, spot: Spot, decision: str, short_seat: str = "") -> bool:
        """Whether a decision that was asked before is among the wanted ones."""
        with suppress(InputError):
            rules = Rules(spot)
            if betting := rules.find(decision):
                return bool(self.selection.of([Turn.at(rules, betting)], short_seat))
        return False

    def _shipped(self) -> list[ChartKey]:
        """What is not given is as in the shipped charts of the nearest size. What is given may be new."""
        grids = []
        for calls in self._axes.get("calls", (False, True)):
            shipped = ChartTable(calls=calls).spots()
            sizes = sorted({key.players for key in shipped})
            for players in self._axes.get("players", sizes):
                _, nearest = min((abs(size - players), size) for size in sizes)
                like = [key for key in shipped if key.players == nearest]
                least, most = CHART_STACKS
                usual: dict[str, Any] = {
                    "stacks": tuple({key.stack: 0 for key in like if calls or least <= key.stack <= most}),
                    "antes": tuple({(key.ante, key.bb_ante): 0 for key in like}),
                }
                fields: dict[str, Any] = usual | self._axes | {"players": (players,), "calls": (calls,)}
                grids.append(Grid(**fields))
        check_size(sum(grid.size for grid in grids))
        keys = (key for grid in grids for key in grid.spots())
        if "calls" in self._axes:
            return list(keys)
        # A deep spot that is not shipped is slow to solve, and so comes up only if its depth is asked for.
        at_hand = set(ChartTable(calls=True).spots())
        fitting = [key for key in keys if key == in_game(key, None)]
        quick = [key for key in fitting if not key.calls or key in at_hand]
        return fitting if "stacks" in self._axes or not quick else quick
