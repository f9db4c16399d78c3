"""Sums of money and percentages as lobbies print them: `$1,379`, `1.550 $`, `42.797,60 €`, `13.468%`."""

import re
import reprlib
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Literal, NamedTuple

from pushfold.errors import InputError
from pushfold.game.amounts import MAX_ITEMS, parse_amount

Unit = Literal["money", "percent"] | None

SIGN = r"[$¢£¥\u20a0-\u20bf]"
_CODES = "usd|usdt|eur|gbp|cad|aud|nzd|chf|inr|brl|cny|rmb|jpy|krw|rub|sek|nok|dkk|pln|czk|huf|mxn|php|zar"
_CURRENCY = rf"(?:(?:\b[a-z]{{1,2}})?{SIGN}|(?<![a-z])(?:{_CODES}|rs|kr|zł|kč|euros?|dollars?)(?![a-z])\.?)"
_GROUPED = r"\d{1,3}(?:[ '\u2019]\d{3}(?!\d))++(?:[.,]\d++)?"
FIGURE = re.compile(
    rf"(?:(?P<before>{_CURRENCY}) ?|(?<![\w.,]))(?P<digits>{_GROUPED}|\d++(?:[.,]\d++)*+|\.\d++)"
    rf"(?:(?P<power>e[-+]?\d\d?)| ?(?P<scale>k|m|million)\b)?"
    rf"(?: ?(?P<percent>%)|(?(before)| ?(?P<after>{_CURRENCY})(?!\d))|"
    rf" (?:{_CODES})\b|)(?: ?[x\u00d7*] ?(?P<times>\d{{1,9}}))?(?!\w)",
    re.IGNORECASE,
)
_SCALES = {"": 1, "k": 1000, "m": 1_000_000, "million": 1_000_000}


class Prizes(NamedTuple):
    amounts: tuple[float, ...]  # by place
    unit: Unit  # None if the numbers were bare


class Figure(NamedTuple):
    """A prize whose separators are still to be understood."""

    digits: str
    scale: Decimal
    unit: Unit
    times: int = 1


def figure_of(match: re.Match[str]) -> Figure:
    unit: Unit = "percent" if match["percent"] else "money" if match["before"] or match["after"] else None
    digits = re.sub(r"[ '\u2019]", "", match["digits"])
    scale = Decimal(f"1{match['power'] or ''}") * _SCALES[(match["scale"] or "").lower()]
    return Figure(digits, scale, unit, int(match["times"] or 1))


def figure_in(cell: str) -> Figure | None:
    """The figure that is all of a cell, if there is one."""
    match = FIGURE.fullmatch(" ".join(cell.split()).strip('",; '))
    return figure_of(match) if match and _decimal_marks(figure_of(match).digits) else None


def read_figures(figures: Sequence[Figure]) -> Prizes:
    """Read a column of prizes together, since one `12.50` tells what the comma in `1,379` is."""
    units = {figure.unit for figure in figures} - {None}
    if len(units) > 1:
        raise InputError("payouts", "mixes money with percentages")
    if sum(figure.times for figure in figures) > MAX_ITEMS:
        raise InputError("payouts", f"has more than {MAX_ITEMS:,} places")
    unit = units.pop() if units else None
    known = {marks for figure in figures if len(marks := _decimal_marks(figure.digits)) == 1}
    mark = known.pop() if len(known) == 1 else None
    amounts = [_amount(figure, mark, unit) for figure in figures]
    unsure = [figure.digits for figure in figures if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", figure.digits)]
    if unsure and not mark and not unit and all(figure.scale == 1 for figure in figures):
        # 1.500 above 900 is fifteen hundred, since prizes fall.
        as_decimals = [_amount(figure, ".", unit) for figure in figures]
        if _falls(as_decimals) == _falls(amounts):
            reason = f"{unsure[0]!r} could be a decimal or thousands: add a currency sign or a % sign"
            raise InputError("payouts", reason)
        amounts = as_decimals if _falls(as_decimals) else amounts
    pairs = zip(figures, amounts, strict=True)
    return Prizes(tuple(amount for figure, amount in pairs for _ in range(figure.times)), unit)


def _falls(amounts: list[float]) -> bool:
    return all(higher >= lower for higher, lower in pairwise(amounts))


def _decimal_marks(digits: str) -> str:
    """Which of the point and the comma could be the decimal mark of a number."""
    return "".join(
        mark
        for mark, group in (".,", ",.")
        if re.fullmatch(
            rf"(0?|[1-9]\d*|[1-9]\d{{0,2}}([{group}]\d\d\d?)*[{group}]\d\d\d)([{mark}]\d+)?", digits
        )
    )


def _amount(figure: Figure, mark: str | None, unit: Unit) -> float:
    marks = _decimal_marks(figure.digits)
    if not marks or not figure.times:
        raise InputError("payouts", f"{reprlib.repr(figure.digits)} is not an amount")
    if len(marks) == 1:
        mark = marks
    elif unit == "percent" or figure.scale != 1:
        mark = "," if "," in figure.digits else "."
    elif unit == "money" or not mark:
        mark = "." if "," in figure.digits else ","  # money has no thousandths
    number = figure.digits.replace("," if mark == "." else ".", "").replace(",", ".")
    return parse_amount(Decimal(number) * figure.scale, "payouts")
