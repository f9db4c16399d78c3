"""The handouts of some spots: shipped where they are common, and otherwise made now."""

import gzip
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import pushfold_tables
from pushfold.charts.grid import AXES, read_axes, read_grid, tidy_keys
from pushfold.charts.handouts.handout import Handout
from pushfold.charts.key import ChartKey
from pushfold.charts.selection import Selection
from pushfold.charts.table import SHIPPED as SHIPPED_CHARTS
from pushfold.charts.table import SHIPPED_WITH_CALLS, ChartTable, as_table
from pushfold.errors import InputError
from pushfold.files.storage import FilePath
from pushfold.game.rules import Rules
from pushfold.game.seats import seat_names
from pushfold.game.spot_fields import PUSH_FOLD_BIG_BLINDS
from pushfold.game.tree import Turn, find_turn
from pushfold.solver.progress import Progress, part_of
from pushfold.solver.strategy.options import Options

SHIPPED = pushfold_tables.FOLDER / "handouts.json.gz"
MOST_SOLVED = 100  # spots, for one call
_NO_DECISION = "no spot has such a decision, so there is nothing to export"

Report = Callable[[Progress], object] | None


def handouts(
    table: ChartTable | FilePath | None = None,
    *,
    keys: Iterable[ChartKey] | None = None,
    nodes: Iterable[str] | str | None = None,
    seats: Iterable[str] | str | None = None,
    threads: int | None = None,
    progress: Report = None,
    **spots: Any,
) -> list[Handout]:
    """The simple charts of each game among some spots: `keys`, or those that a grid's keywords choose.

    Without a `table`, any spots may be asked for, and one depth over 15 big blinds gives all of them calls.

    >>> (spins,) = handouts(players=2, stacks="8-25")
    >>> spins.at(10)[0].name, spins.at(10)[0].action("22")
    ('SB', 'allin')
    """
    selection, table = Selection(nodes or "all", seats), _own(table)
    games = _wanted(checked_spots(table, selection, spots) if keys is None else list(keys), selection)
    found = _divided(games, table, selection)
    options, made, done = Options() if table is None else as_table(table).options, list[Handout](), 0
    unsolved = sum(len(rest) for _, rest in found)
    for known, rest in found:
        if rest:
            from pushfold.charts.handouts.making import make_handout  # The shipped ones need no numba.

            report = part_of(progress, done / unsolved, (done := done + len(rest)) / unsolved)
            known.append(make_handout(rest, options, selection, threads=threads, progress=report))
        made += sorted((own for own in known if own.charts), key=lambda own: -own.keys[0].stack)
    selection.check()
    if not made:
        raise InputError("node", _NO_DECISION)
    return made


def checked_spots(
    table: ChartTable | FilePath | None, selection: Selection, spots: Mapping[str, Any]
) -> list[ChartKey]:
    """The spots of a handout, or a refusal, before any is solved."""
    keys = handout_spots(_own(table), spots)
    if selection.deciders and not spots.get("short_seats"):
        keys = [key for key in keys if key.short_seat in ("", *selection.deciders)]
    _divided(_wanted(keys, selection), _own(table), selection)
    return keys


def handout_spots(table: ChartTable | FilePath | None, spots: Mapping[str, Any]) -> list[ChartKey]:
    """What is not given is as in the table, or in the shipped handouts."""
    if table is not None:
        return as_table(table).spots(**spots)
    given = {axis: value for axis, value in tidy_keys(spots, AXES).items() if value is not None}
    axes = read_axes(given)
    stacks, keys = sorted(axes["stacks"]), list[ChartKey]()
    is_deep = max(stacks, default=PUSH_FOLD_BIG_BLINDS + 1) > PUSH_FOLD_BIG_BLINDS or bool(axes["sizes"])
    for calls in axes["calls"] or (is_deep,):
        try:
            known = ChartTable(calls=calls).spots(**given | {"stacks": None, "calls": None})
        except InputError:
            if stacks and axes["players"]:
                keys += read_grid(given | {"calls": calls}).spots()
                continue
            known = ChartTable(calls=calls and bool(axes["calls"])).spots(**given | {"calls": None})
        for game, own in _games(known).items():
            ready = [
                key for handout in shipped_handouts() for key in handout.keys if key._replace(stack=0) == game
            ]
            keys += [game._replace(stack=stack) for stack in stacks] or ready or own
    return keys


def _own(table: ChartTable | FilePath | None) -> ChartTable | FilePath | None:
    is_shipped = isinstance(table, ChartTable) and table.path in (SHIPPED_CHARTS, SHIPPED_WITH_CALLS)
    return None if is_shipped else table


def _divided(
    games: list[list[ChartKey]], table: ChartTable | FilePath | None, selection: Selection
) -> list[tuple[list[Handout], list[ChartKey]]]:
    """For each game: what is shipped, and the spots that are left to solve."""
    if not games:
        raise InputError("node", _NO_DECISION)
    for name in selection.names:
        if not any(Rules(key.spot).find(name) for own in games for key in reversed(own)):
            find_turn(games[-1][-1].spot, name, "node")
    found = [_shipped(own, selection) if table is None else ([], own) for own in games]
    if (unsolved := sum(len(rest) for _, rest in found)) > MOST_SOLVED:
        reason = f"a handout solves at most {MOST_SOLVED} spots, and these are {unsolved:,}"
        raise TooManySpots("stacks", reason)
    return found


class TooManySpots(InputError):
    """More would have to be solved than anyone would wait for."""


@cache
def shipped_handouts() -> tuple[Handout, ...]:
    return tuple(map(Handout.from_dict, json.loads(gzip.decompress(SHIPPED.read_bytes()))))


def _games(keys: Iterable[ChartKey]) -> dict[ChartKey, list[ChartKey]]:
    games: dict[ChartKey, list[ChartKey]] = {}
    for key in keys:
        games.setdefault(key._replace(stack=0), []).append(key)
    return games


def _wanted(keys: Sequence[ChartKey], selection: Selection) -> list[list[ChartKey]]:
    """Each game that has a seat whose decisions are wanted, with its stacks rising."""
    return [
        sorted(set(own))
        for game, own in _games(keys).items()
        if not selection.deciders or {*selection.deciders} & {*seat_names(game.players)}
    ]


def _shipped(keys: list[ChartKey], selection: Selection) -> tuple[list[Handout], list[ChartKey]]:
    """The parts of the shipped handouts that serve, and the spots that are left to solve."""
    parts, named = [], Selection(selection.names)
    for handout in shipped_handouts():
        if own := [key.stack for key in handout.keys if key in keys]:
            parts.append(handout.only(own, {turn.name for turn in selection.of(_turns(handout))}))
            named.of(_turns(parts[-1]))
    covered = {key for part in parts for key in part.keys}
    rest = [key for key in keys if key not in covered]
    with suppress(InputError):
        named.check()
        # Depths between the shipped ones, or on both sides, would make pages whose bands overlap.
        if rest in (keys[: len(rest)], keys[len(covered) :]):
            return parts, rest
    return [], keys


def _turns(handout: Handout) -> list[Turn]:
    rules = {key.stack: Rules(key.spot) for key in handout.keys}
    deepest = {chart.name: rules[chart.stacks[-1]] for chart in reversed(handout.charts)}
    found = ((own, own.find(name)) for name, own in deepest.items())
    return [Turn.at(own, betting) for own, betting in found if betting]
