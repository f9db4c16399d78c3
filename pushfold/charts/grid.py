"""The spots of a table of charts: every mix of some players, stacks, antes and payouts."""

import math
import re
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from difflib import get_close_matches
from itertools import product
from typing import Any, NamedTuple

from pushfold.errors import InputError
from pushfold.game.amounts import (
    Amount,
    Amounts,
    format_amount,
    list_items,
    parse_amount,
    parse_amounts,
    plain_number,
)
from pushfold.game.payouts import parse_payouts
from pushfold.game.spot import MAX_PLAYERS, MIN_PLAYERS, Spot

MAX_SPOTS = 200_000
AXES = ("players", "stacks", "antes", "bb_antes", "payouts")
_DECIMALS = 9  # so that 0.1 + 0.2 finds the chart of 0.3
_SPAN = re.compile(r"([\d.]+?)(?:bb)?(?:-|\u2013|\.\.|:)([\d.]+)(?:bb)?(?:[:/]([\d.]+)(?:bb)?)?", re.I)
_CHIPS = ("", "chips", "chip ev", "none")

Prizes = tuple[float, ...]


class ChartKey(NamedTuple):
    """A spot with equal stacks, in big blinds before anything is posted. No payouts means chip EV."""

    players: int
    stack: float
    ante: float = 0.0
    bb_ante: float = 0.0
    payouts: Prizes = ()

    @property
    def spot(self) -> Spot:
        stacks = [self.stack] * self.players
        return Spot(stacks, ante=self.ante, bb_ante=self.bb_ante, payouts=self.payouts or None)

    @property
    def game(self) -> str:
        """All but the stack, in words."""
        return f"{self.players} players, {self.antes}, {self.prizes}"

    @property
    def antes(self) -> str:
        posts = (("ante", self.ante), ("big-blind ante", self.bb_ante))
        return " and ".join(f"{name} {format_amount(size)}" for name, size in posts if size) or "no ante"

    @property
    def prizes(self) -> str:
        return f"payouts {'/'.join(map(format_amount, self.payouts))}" if self.payouts else "chip EV"

    def __str__(self) -> str:
        return f"{format_amount(self.stack)} bb, {self.game}"


def checked_key(
    players: Amount, stack: Amount, ante: Amount = 0, bb_ante: Amount = 0, payouts: Amounts | None = None
) -> ChartKey:
    amounts = {"stack": stack, "ante": ante, "bb_ante": bb_ante}
    size, each, whole = (round(parse_amount(value, name, 1), _DECIMALS) for name, value in amounts.items())
    if not size:
        raise InputError("stack", "must be more than 0")
    return ChartKey(_players(parse_amount(players, "players")), size, each, whole, read_structure(payouts))


class Grid(NamedTuple):
    """Each ante and each big-blind ante is a game of its own; they are not combined."""

    players: tuple[int, ...]
    stacks: tuple[float, ...]
    antes: tuple[tuple[float, float], ...]  # each an ante and a big-blind ante
    payouts: tuple[Prizes, ...]

    @property
    def size(self) -> int:
        return math.prod(map(len, self))

    def spots(self) -> Iterator[ChartKey]:
        for prizes, antes, players, stack in product(self.payouts, self.antes, self.players, self.stacks):
            yield ChartKey(players, stack, *antes, prizes)

    def to_dict(self) -> dict[str, Any]:
        return {
            "players": list(self.players),
            "stacks": [plain_number(stack) for stack in self.stacks],
            "antes": [plain_number(ante) for ante, bb_ante in self.antes if not bb_ante],
            "bb_antes": [plain_number(bb_ante) for _, bb_ante in self.antes if bb_ante],
            "payouts": [[plain_number(prize) for prize in prizes] for prizes in self.payouts],
        }


def read_grid(fields: Mapping[str, Any]) -> Grid:
    """From the keys in `AXES`."""
    axes = read_axes(fields)
    for name, example in (("players", "2-6"), ("stacks", "5-20:0.5")):
        if not axes[name]:
            raise InputError(name, f"missing: give a list or a span, such as {example}")
    grid = Grid(axes["players"], axes["stacks"], axes["antes"] or ((0.0, 0.0),), axes["payouts"] or ((),))
    check_size(grid.size)
    for prizes in grid.payouts:
        _ = ChartKey(min(grid.players), 1, payouts=prizes).spot  # It refuses prizes that make no game.
    return grid


def read_axes(fields: Mapping[str, Any]) -> dict[str, tuple[Any, ...]]:
    """The values along each field of a `Grid`, with none where `fields` gives none."""
    stacks = _values(fields.get("stacks"), "stacks")
    if 0 in stacks:
        raise InputError("stacks", "must be more than 0")
    antes = [(ante, 0.0) for ante in _values(fields.get("antes"), "antes")]
    antes += [(0.0, ante) for ante in _values(fields.get("bb_antes"), "bb_antes")]
    return {
        "players": tuple(map(_players, _values(fields.get("players"), "players"))),
        "stacks": stacks,
        "antes": tuple(dict.fromkeys(antes)),
        "payouts": tuple(dict.fromkeys(map(read_structure, _structures(fields.get("payouts"))))),
    }


def check_size(spots: float) -> None:
    if spots > MAX_SPOTS:
        raise InputError("grid", f"has {spots:,.0f} spots, and the limit is {MAX_SPOTS:,}")


def tidy_keys(fields: object, known: Iterable[str]) -> dict[str, Any]:
    """Settings by their own names, from keys in any letter case, with dashes, singular or plural."""
    if not isinstance(fields, Mapping):
        raise InputError("grid", f"must hold keys such as players and stacks, not {reprlib.repr(fields)}")
    names, tidy = {name.removesuffix("s"): name for name in known}, {}
    for key, value in fields.items():
        stem = re.sub("[- ]", "_", str(key).strip().lower()).removesuffix("s")
        if stem not in names:
            close = get_close_matches(stem[:40], names.values(), n=1)
            hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(names.values())}"
            raise InputError(reprlib.repr(key).strip("'"), f"unknown key; {hint}")
        if names[stem] in tidy:
            raise InputError(names[stem], "is given twice")
        tidy[names[stem]] = value
    return {name: value for name, value in tidy.items() if value is not None}


def span_text(values: Iterable[float]) -> str:
    """Sorted values as they can be typed, with each even run as a span.

    >>> span_text([1, 1.5, 2, 2.5, 3, 4, 5, 6, 10])
    '1-3:0.5,4-6,10'
    """
    runs: list[list[float]] = []
    for value in values:
        run = runs[-1] if runs else []
        if len(run) == 1 or (run and math.isclose(value - run[-1], run[1] - run[0])):
            run.append(value)
        else:
            runs.append([value])
    return ",".join(map(_run_text, runs))


def _run_text(run: list[float]) -> str:
    if len(run) < 3 or (len(run) == 3 and run[2] - run[0] != 2):
        return ",".join(map(format_amount, run))
    step = round(run[1] - run[0], _DECIMALS)
    return f"{format_amount(run[0])}-{format_amount(run[-1])}" + ("" if step == 1 else f":{step:g}")


def _values(given: object, field: str) -> tuple[float, ...]:
    """Sorted numbers from one number, a list, or text such as `1-20:0.5,25`."""
    if given is None:
        return ()
    items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list_items(given, field)
    values: set[float] = set()
    for item in items:
        parts = re.findall(r"[^\s,;]+", re.sub(r" ?([-:/]) ?", r"\1", item)) if isinstance(item, str) else []
        if not any(map(_SPAN.fullmatch, parts)):
            values.update(parse_amounts(item if isinstance(item, str) else [item], field, 1))
            continue
        if re.search(r"[:/]0,\d", str(item)):
            raise InputError(field, "commas separate the list: write a step with a point, as in 5-20:0.5")
        for part in parts:
            span = _SPAN.fullmatch(part)
            values.update(_span(span, field) if span else parse_amounts(part, field, 1))
            check_size(len(values))
    return tuple(sorted({round(value, _DECIMALS) for value in values}))


def _span(span: re.Match[str], field: str) -> Iterator[float]:
    first, last, step = (Decimal(str(parse_amount(text, field))) for text in span.groups("1"))
    if last < first or not step:
        raise InputError(field, f"{span[0]!r} must run upward in steps above 0, as in 5-20:0.5")
    count = int((last - first) / step) + 1
    check_size(count)
    return (float(first + index * step) for index in range(count))


def _players(count: float) -> int:
    if count not in range(MIN_PLAYERS, MAX_PLAYERS + 1):
        raise InputError("players", f"a table has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {count:g}")
    return int(count)


def _structures(given: object) -> list[Any]:
    """A list of numbers is one structure; a list of lists or of texts is several."""
    if given is None:
        return []
    items = [given] if isinstance(given, str | Mapping) else list_items(given, "payouts")
    one_prize_each = all(not isinstance(item, Iterable) or _is_one_prize(item) for item in items)
    return [items] if items and one_prize_each and not isinstance(given, str) else items


def _is_one_prize(item: object) -> bool:
    return isinstance(item, str) and bool(re.fullmatch(r"[$€£]?[\d.]+[km%]?", item.strip(), re.I))


def read_structure(payouts: Amounts | None) -> Prizes:
    """Prizes in any form, or none for the word `chips`."""
    if payouts is None or (isinstance(payouts, str) and payouts.strip().lower() in _CHIPS):
        return ()
    return parse_payouts(payouts)
