"""Looking charts up, in the shipped table or in one of your own. Nothing here loads numba until it solves."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import pushfold_tables
from pushfold.charts import store
from pushfold.charts.chart import Chart, Source, solve_chart
from pushfold.charts.grid import AXES, read_axes, span_text, tidy_keys
from pushfold.charts.key import ChartKey, checked_key, in_game
from pushfold.charts.packing import unpack, unpack_valued
from pushfold.errors import InputError
from pushfold.files.guard import note_input
from pushfold.files.storage import FilePath, as_path
from pushfold.inputs.amounts import Amount, Amounts
from pushfold.solver.solution import Solution
from pushfold.solver.strategy.options import Options

SHIPPED = pushfold_tables.FOLDER / "charts.sqlite"
SHIPPED_WITH_CALLS = pushfold_tables.FOLDER / "calls.sqlite"


class ChartTable:
    """The file that `build_table` wrote or, without a path, the charts that come with pushfold.

    `calls` picks the game of those. With None, each depth has the game that its stacks call for.
    """

    def __init__(self, path: FilePath | None = None, *, calls: bool | None = False) -> None:
        self.path = as_path(path) if path is not None else SHIPPED_WITH_CALLS if calls else SHIPPED
        self._follows_stacks = path is None and calls is None
        self._source: Source = "shipped" if path is None else "table"
        with store.opened(self.path) as file:
            settings = file.settings()
        note_input(self.path)
        if not isinstance(settings, dict) or not {"format", "grid"} <= settings.keys():
            raise InputError(str(self.path), "is damaged: its settings cannot be read")
        self.options = Options(**{name: settings[name] for name in vars(Options()) if name in settings})
        """How its spots were solved."""
        self.settings: dict[str, Any] = settings
        """Its `format`, each `grid`, the options, and the version of `pushfold` that began it."""

    @property
    def is_shipped(self) -> bool:
        return self._source == "shipped"

    @property
    def name(self) -> str:
        shipped = "the shipped charts" + " with calls" * (self.path == SHIPPED_WITH_CALLS)
        return shipped if self.is_shipped else self.path.name

    @property
    def exploitability(self) -> dict[ChartKey, float]:
        """The worst seat's in each finished spot."""
        return {key: gain for key, (gain, _) in self._index.items()}

    @property
    def unconverged(self) -> list[ChartKey]:
        return [key for key, (_, converged) in self._index.items() if not converged]

    def spots(self, **wanted: Any) -> list[ChartKey]:
        """The finished spots, or those among some values of a grid's keys, such as `players` and `stacks`.

        A value that the table does not have is refused, so that none goes missing unnoticed.
        """
        keys = list(self._index)
        for axis, values in read_axes(tidy_keys(wanted, AXES)).items():
            if not values:
                continue
            along = _ALONG[axis].value
            held, allowed = list(dict.fromkeys(map(along, keys))), set(values)
            known = set(held)
            if keys and (missing := [value for value in values if value not in known]):
                listed = _ALONG[axis].listed
                reason = f"{listed(missing)}: not in {self.name}, where there are {listed(held)}"
                raise InputError(axis, reason + "; --calls and --no-calls have more" * self._follows_stacks)
            keys = [key for key in keys if along(key) in allowed]
        return keys

    def find(self, key: ChartKey) -> Chart | None:
        """The chart of exactly this spot, if it is here."""
        with store.opened(self._path_of(key)) as file:
            packed = file.get(key)
        return None if packed is None else self._unpacked(key, packed)

    def charts(self, keys: Iterable[ChartKey], only: Callable[[str], bool] | None = None) -> Iterator[Chart]:
        """Read many of `spots()`, one at a time. `only` picks decisions by name, which is quicker."""
        for path, run in groupby(keys, self._path_of):
            with store.opened(path) as file:
                for key in run:
                    if (packed := file.get(key)) is None:
                        raise InputError(str(key), f"is not in {self.name}")
                    yield self._unpacked(key, packed, only)

    def __len__(self) -> int:
        return len(self._index)

    def __iter__(self) -> Iterator[Chart]:
        return self.charts(self._index)

    def __repr__(self) -> str:
        return f"<ChartTable of {len(self):,} spots: {self.name}>"

    @cached_property
    def _index(self) -> dict[ChartKey, tuple[float, bool]]:
        if self._follows_stacks:
            both = ChartTable()._index | ChartTable(calls=True)._index
            usual = (key for key in both if key == in_game(key, None))
            return {
                key: both[key]
                for key in sorted(usual, key=lambda key: store.reading_order(in_game(key, False)))
            }
        with store.opened(self.path) as file:
            return file.index()

    def _path_of(self, key: ChartKey) -> Path:
        return SHIPPED_WITH_CALLS if self._follows_stacks and key.calls else self.path

    def _unpacked(self, key: ChartKey, packed: bytes, only: Callable[[str], bool] | None = None) -> Chart:
        try:
            return unpack(packed, key, self._source, only)
        except ValueError:
            raise InputError(str(self.path), f"is damaged at {key}") from None


def valued_part(table: ChartTable, key: ChartKey) -> Solution | None:
    """The common decisions of a chart with calls, with their EVs. None if the table has no such chart."""
    with store.opened(table.path) as file:
        packed = file.get(key) if key.calls else None
    try:
        return None if packed is None else unpack_valued(packed, key)
    except ValueError:
        raise InputError(str(table.path), f"is damaged at {key}") from None


def as_table(table: ChartTable | FilePath | None, holding: ChartKey | None = None) -> ChartTable:
    """Of the shipped tables, the one for the game of this spot."""
    return (
        table if isinstance(table, ChartTable) else ChartTable(table, calls=bool(holding and holding.calls))
    )


def as_built(table: ChartTable, key: ChartKey) -> ChartKey:
    """Where no game is asked for, a table of one's own that has this spot only as push/fold answers so."""
    push_fold = in_game(key, False)
    return push_fold if key.calls and not table.find(key) and table.find(push_fold) else key


def chart(
    players: Amount,
    stack: Amount,
    *,
    ante: Amount = 0,
    bb_ante: Amount = 0,
    payouts: Amounts | None = None,
    calls: bool | None = None,
    table_stack: Amount | None = None,
    short_seat: str | None = None,
    raise_to: Amount | None = None,
    iso_to: Amount | None = None,
    reraise_by: Amount | None = None,
    fourbet_by: Amount | None = None,
    table: ChartTable | FilePath | None = None,
    live: bool = False,
) -> Chart:
    """The chart of a spot, in big blinds before posting. A spot that the table lacks is solved.

    Stacks are equal, unless `table_stack` gives all but that of `short_seat`, by default the first to act.
    Left out, `calls` follows the stacks and the sizes, as in a `Spot`.
    `live=True` solves in any case, which gives EVs and every decision.

    >>> found = chart(2, 10)
    >>> found.source, round(found.node("SB").percent(), 1)
    ('shipped', 58.3)
    """
    sizes = {"raise_to": raise_to, "iso_to": iso_to, "reraise_by": reraise_by, "fourbet_by": fourbet_by}
    key = checked_key(players, stack, ante, bb_ante, payouts, calls, table_stack, short_seat, **sizes)
    table = as_table(table, key)
    key = key if calls is not None else as_built(table, key)
    return (None if live else table.find(key)) or solve_chart(key, table.options)


class _Axis(NamedTuple):
    value: Callable[[ChartKey], Any]
    listed: Callable[[list[Any]], str]


def _in_words(words: Callable[[Any], str]) -> Callable[[list[Any]], str]:
    return lambda values: ", ".join(map(words, values))


def _span(values: list[float]) -> str:
    return span_text(sorted(values))


_ALONG = {
    "calls": _Axis(
        lambda key: key.calls, _in_words(lambda calls: "games with calls" if calls else "push/fold")
    ),
    "players": _Axis(lambda key: key.players, _span),
    "stacks": _Axis(lambda key: key.stack, _span),
    "antes": _Axis(
        lambda key: (key.ante, key.bb_ante), _in_words(lambda antes: ChartKey(2, 1, *antes).antes)
    ),
    "payouts": _Axis(lambda key: key.payouts, _in_words(lambda paid: ChartKey(2, 1, payouts=paid).prizes)),
    "table_stacks": _Axis(
        lambda key: key.table_stack, _in_words(lambda others: f"{others:g}" if others else "equal stacks")
    ),
    "short_seats": _Axis(lambda key: key.short_seat, _in_words(lambda seat: seat or "equal stacks")),
    "sizes": _Axis(
        lambda key: tuple(key.sizes.items()), _in_words(lambda sizes: ChartKey(2, 1, **dict(sizes)).sizing)
    ),
}


def describe_spots(keys: list[ChartKey]) -> str:
    """The values along each axis, in words."""
    along = {name: listed(list(dict.fromkeys(map(value, keys)))) for name, (value, listed) in _ALONG.items()}
    text = "{players} players; stacks {stacks}; {antes}; {payouts}; {calls}"
    text += "; table stacks: {table_stacks}; short: {short_seats}" * any(key.table_stack for key in keys)
    text += "; {sizes}" * any(key.sizes for key in keys)
    return text.format_map(along)
