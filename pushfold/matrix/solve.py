"""What there is to know about a matrix game: equilibria, dominated strategies and correlated play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations
from typing import Any, NamedTuple

import numpy as np

from pushfold.matrix.game import MAX_STRATEGIES, Matrix, MatrixGame, game_of, parse_game
from pushfold.matrix.polytope import Exact, Point, maximize, normalized, vertices, whole_numbers


class Equilibrium(NamedTuple):
    row: Point
    """How often each row is played."""
    column: Point
    payoffs: Point
    """To the row player, then to the column player."""

    @property
    def pure(self) -> bool:
        return 1 in self.row and 1 in self.column


class Dominated(NamedTuple):
    player: str
    """`"row"` or `"column"`."""
    strategy: int
    by: Point
    """A mix of the player's other strategies that never does worse. It is a single one if possible."""
    strictly: bool
    """Whether that mix always does better, and not just sometimes."""


class Correlated(NamedTuple):
    chances: Matrix
    """How often each cell is recommended."""
    payoffs: Point


@dataclass(frozen=True)
class GameSolution:
    """A solved matrix game. Every number is a `Fraction`."""

    game: MatrixGame
    equilibria: tuple[Equilibrium, ...]
    """The extreme equilibria, pure ones first. Any other equilibrium is a blend of these."""
    dominated: tuple[Dominated, ...]
    correlated: Correlated | None
    """The correlated equilibrium with the highest total payoff. None if zero-sum, where it adds nothing."""
    complete: bool
    """False for a large zero-sum game, which gets one equilibrium and no search for dominated strategies."""

    @property
    def value(self) -> Fraction | None:
        """What the row player wins in a zero-sum game, and None in any other."""
        return self.equilibria[0].payoffs[0] if self.game.zero_sum else None

    def to_dict(self) -> dict[str, Any]:
        """As `pushfold game --json` prints it. `exact` repeats the numbers as fractions, in text."""
        results = {name: getattr(self, name) for name in ("value", "equilibria", "dominated", "correlated")}
        names = {"rows": list(self.game.rows), "columns": list(self.game.columns)}
        return {**names, **_plain(results, float), "complete": self.complete, "exact": _plain(results, str)}


def _plain(value: Any, number: type) -> Any:
    if isinstance(value, Equilibrium | Dominated | Correlated):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item, number) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item, number) for item in value]
    return number(value) if isinstance(value, Fraction) else value


def solve_game(game: MatrixGame | str | Iterable[Iterable[object]]) -> GameSolution:
    """Solve a grid of numbers, which the column player pays to the row player, or of (row, column) pairs.

    >>> solve_game([[30, -10, 20], [-10, 20, -20]]).value
    Fraction(20, 7)
    """
    if not isinstance(game, MatrixGame):
        game = parse_game(game) if isinstance(game, str) else game_of(game)
    payoffs = np.array([game.row_payoffs, game.column_payoffs], object)
    # Each player's own payoffs, by [own strategy, the other's].
    rows, columns = whole_numbers(payoffs[0]), whole_numbers(payoffs[1]).T
    complete = max(rows.shape) <= MAX_STRATEGIES
    mixes = _extreme_equilibria(rows, columns) if complete else [_minimax(rows)]
    equilibria = [Equilibrium(row, column, _expected(payoffs, row, column)) for row, column in mixes]
    equilibria.sort(
        key=lambda found: (-(found.row + found.column).count(0), [-p for p in found.row + found.column])
    )
    return GameSolution(
        game=game,
        equilibria=tuple(equilibria),
        dominated=(*_dominated("row", rows), *_dominated("column", columns)) if complete else (),
        correlated=None if game.zero_sum else _best_correlated(payoffs, rows, columns),
        complete=complete,
    )


def _expected(payoffs: Exact, row: Point, column: Point) -> Point:
    """In equilibrium, a player gets the payoff of any one strategy that they use."""
    used_row, used_column = row.index(max(row)), column.index(max(column))
    return payoffs[0, used_row] @ column, payoffs[1, :, used_column] @ row


def _minimax(own: Exact) -> tuple[Point, Point]:
    """For positive payoffs that the column player pays."""
    best = maximize(np.ones_like(own[0]), own, [1] * len(own))
    return normalized(best.prices()), normalized(best.point())


def _extreme_equilibria(rows: Exact, columns: Exact) -> Iterator[tuple[Point, Point]]:
    """Pair the vertices of the best-response polytopes at which no strategy is both played and inferior.

    This holds for degenerate games too: Avis, Rosenberg, Savani and von Stengel, Economic Theory 42 (2010).
    """
    height, width = rows.shape
    column_mixes, labels = zip(*vertices(rows), strict=True)
    # A bit for each row and then each column, which is the order of the other polytope's variables.
    bits = np.array([sum(1 << (label + height) % (height + width) for label in some) for some in labels])
    for row_mix, positive in vertices(columns):
        for match in np.flatnonzero(bits & sum(1 << label for label in positive) == 0):
            yield normalized(row_mix), normalized(column_mixes[match])


def _dominated(player: str, own: Exact) -> Iterator[Dominated]:
    count = len(own)
    singles = [tuple(Fraction(other == one) for other in range(count)) for one in range(count)]
    for strategy in range(count) if count > 1 else ():
        lead = np.delete(own, strategy, axis=0) - own[strategy]
        safest, _ = _minimax(whole_numbers(lead))
        # The mix that leads by most in all, of those that never trail. With none, this is all zeros.
        widest = maximize(
            lead.sum(axis=1), np.vstack([-lead.T, lead[:, 0] * 0 + 1]), [0] * own.shape[1] + [1]
        )
        mixes = [(*mix[:strategy], Fraction(0), *mix[strategy:]) for mix in (safest, widest.point())]
        margins = {mix: mix @ own - own[strategy] for mix in singles + mixes}
        better = [mix for mix, margin in margins.items() if margin.min() >= 0 and margin.max() > 0]
        if better:
            mix = max(better, key=lambda mix: margins[mix].min() > 0)
            yield Dominated(player, strategy, mix, margins[mix].min() > 0)


def _best_correlated(payoffs: Exact, rows: Exact, columns: Exact) -> Correlated:
    cells = np.arange(rows.size).reshape(rows.shape)
    limits = [np.ones(rows.size, object)]
    for own, own_cells in ((rows, cells), (columns, cells.T)):
        for told, played in permutations(range(len(own)), 2):
            limits.append(np.zeros(rows.size, object))
            limits[-1][own_cells[told]] = own[played] - own[told]
    total = whole_numbers(payoffs.sum(axis=0)).ravel()
    best = maximize(total, np.array(limits), [1] + [0] * (len(limits) - 1))
    chances = np.array(best.point(), object).reshape(rows.shape)
    return Correlated(tuple(map(tuple, chances)), tuple((payoffs * chances).sum(axis=(1, 2))))
