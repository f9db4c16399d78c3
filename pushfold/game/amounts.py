"""Amounts of chips or money as people write them: `7400`, `1.5k`, `12bb`, and lists of these."""

import math
import re
import reprlib
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal
from itertools import chain, islice, repeat
from numbers import Real
from typing import SupportsFloat

from pushfold.errors import InputError
from pushfold.game.lists import split_list

Amount = SupportsFloat | str
Amounts = Iterable[Amount] | str

SMALLEST, LARGEST = 1e-9, 1e15
MAX_ITEMS = 50_000
_MAX_LENGTH = 60
_AMOUNT = re.compile(r"[$€£]?\s*([-+]?[0-9.,]+(?:e[-+]?[0-9]{1,3})?)\s*(k|m|bb)?\s*[$€£]?")
_GROUP_MARK = r"(?<=\d)[\xa0\u202f\u2009'\u2019](?=\d{3}(?!\d))"  # as French or Swiss spreadsheets write
_LEAST_IN_CHIPS = 10  # a big blind from which amounts have no thousandths
_TIMES = "[xX*\u00d7]"
_SCALES = {None: 1, "k": 1000, "m": 1_000_000}


def parse_amount(value: object, field: str = "amount", big_blind: float | None = None) -> float:
    """Read a number, or text such as `1.5k`, that is zero or more. `12bb` needs `big_blind`."""
    if isinstance(value, str):
        amount = _from_text(value, field, big_blind)
    elif isinstance(value, float | int | Real | Decimal) and not isinstance(value, bool):
        try:
            amount = float(value)
        except OverflowError:
            amount = math.inf
    else:
        raise InputError(field, f"{reprlib.repr(value)} is not a number")
    if math.isnan(amount):
        raise InputError(field, "NaN is not a number")
    if amount < 0:
        raise InputError(field, f"{amount:g} is negative")
    if amount > LARGEST or 0 < amount < SMALLEST:
        raise InputError(field, f"{amount:g} is outside the limits of {SMALLEST:g} to {LARGEST:g}")
    return amount + 0.0  # Turns -0.0 into 0.0.


def parse_amounts(
    values: object, field: str = "amounts", big_blind: float | None = None
) -> tuple[float, ...]:
    """Read a list of amounts, or text that separates them with commas, spaces, semicolons or lines."""
    return tuple(parse_amount(item, field, big_blind) for item in repeated_items(values, field))


def parse_share(value: object, field: str) -> float:
    """Read a fraction from 0 to 1, or a percentage such as `5%`."""
    in_percent = isinstance(value, str) and value.rstrip().endswith("%")
    share = parse_amount(str(value).rstrip()[:-1], field) / 100 if in_percent else parse_amount(value, field)
    if share > 1:
        raise InputError(field, f"must be a share from 0 to 1, such as 0.05 or 5%, not {reprlib.repr(value)}")
    return share


def repeated_items(values: object, field: str) -> list[object]:
    """The items of a list or of its text, where `100x18` stands for 18 items of 100."""
    if isinstance(values, str):
        if len(values) > MAX_ITEMS * _MAX_LENGTH:
            raise InputError(field, f"has more than {MAX_ITEMS:,} items")
        values = split_list(re.sub(rf" ?{_TIMES} ?(?=\d)", "x", values), field)
    return list_items(chain.from_iterable(_copies(item, field) for item in list_items(values, field)), field)


def _copies(item: object, field: str) -> Iterable[object]:
    match = (
        re.fullmatch(rf"(.{{1,{_MAX_LENGTH}}}){_TIMES} ?(\d{{1,9}})", item.strip())
        if isinstance(item, str)
        else None
    )
    if match and not int(match[2]):
        raise InputError(field, f"{item!r} repeats an amount 0 times")
    return repeat(match[1], int(match[2])) if match else [item]


def list_items(values: object, field: str) -> list[object]:
    """The items of anything that has an order, such as a list, a generator or a numpy array."""
    unordered = isinstance(values, Mapping | Set | bytes) or getattr(values, "ndim", 1) != 1
    if unordered or not isinstance(values, Iterable):
        raise InputError(field, f"must be a list, not {reprlib.repr(values)}")
    items = list(islice(values, MAX_ITEMS + 1))
    if len(items) > MAX_ITEMS:
        raise InputError(field, f"has more than {MAX_ITEMS:,} items")
    return items


def format_amount(amount: float) -> str:
    """Write an amount without separators or needless zeros, so that it can be typed back in."""
    return f"{amount:.15g}"


def plain_number(amount: float) -> float:
    """A whole amount as an int, so that files say 400 and not 400.0."""
    return int(amount) if amount.is_integer() else amount


def _from_text(text: str, field: str, big_blind: float | None) -> float:
    match = (
        _AMOUNT.fullmatch(re.sub(_GROUP_MARK, "", text).strip().lower()) if len(text) <= _MAX_LENGTH else None
    )
    number = _number_in(match, field, big_blind) if match else ""
    if not match or not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e.*)?", number):
        examples = "7400 or 1.5k" if big_blind is None else "7400, 1.5k or 12bb"
        raise InputError(field, f"{reprlib.repr(text)} is not an amount such as {examples}")
    # Decimal keeps 1.1k at exactly 1100, so that equal stacks stay equal however they are written.
    if match[2] != "bb":
        return float(Decimal(number) * _SCALES[match[2]])
    if big_blind is None:
        raise InputError(field, f"{text.strip()!r} cannot be given in big blinds")
    return float(Decimal(number) * Decimal(str(big_blind)))


def _number_in(match: re.Match[str], field: str, big_blind: float | None) -> str:
    """What surrounds a number such as `12.500` tells whether it has decimals or thousands."""
    number = match[1]
    if not match[2] and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number):
        whole = re.sub("[.,]", "", number)
        if re.search("[$€£]", match[0]):  # Money has no thousandths.
            return whole
        if "." in number and big_blind and big_blind >= max(_LEAST_IN_CHIPS, float(number)):
            raise InputError(
                field, f"{number!r} would be less than a big blind: write {whole} if that is meant"
            )
    return with_decimal_point(number, field)


def with_decimal_point(number: str, field: str) -> str:
    """Resolve decimal commas and thousands separators, where only one reading is possible."""
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", number):
        whole, decimal = number.replace(",", ""), number.replace(",", ".")
        raise InputError(field, f"{number!r} could mean {whole} or {decimal}: write it without the comma")
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", number):
        return number.replace(",", "")
    if re.fullmatch(r"[1-9]\d{0,2}((\.\d{3}){2,}|(\.\d{3})+,\d+)", number):
        number = number.replace(".", "")
    return number.replace(",", ".")
