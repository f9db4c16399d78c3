"""Prizes as people have them: a list, a lobby's table, a spreadsheet, or another program's export."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from pushfold.errors import InputError
from pushfold.game.amounts import MAX_ITEMS, Amount, Amounts, parse_amount, repeated_items
from pushfold.game.payouts.exports import is_summary, read_structure, read_summary
from pushfold.game.payouts.money import SIGN, Prizes, figure_in, read_figures
from pushfold.game.payouts.tables import MAX_LINES, read_table, starts_with_place

MAX_CHARACTERS = 10_000_000
_ROUNDED_PERCENT = 101  # lobbies round each place's share, so the total can pass 100


def parse_payouts(payouts: Amounts, prize_pool: Amount | None = None) -> tuple[float, ...]:
    """One prize a place, from a list or from pasted text. With `prize_pool`, they are percentages of it.

    >>> parse_payouts("1st $1,200\\n2nd-3rd $450.50")
    (1200.0, 450.5, 450.5)
    >>> parse_payouts("40%, 20%x3", prize_pool=500)
    (200.0, 100.0, 100.0, 100.0)
    """
    return in_money(read_prizes(payouts, prefer_percent=prize_pool is not None), prize_pool)


def read_prizes(payouts: object, prefer_percent: bool) -> Prizes:
    """`prefer_percent` picks the column of a table that gives both money and percentages."""
    if isinstance(payouts, Mapping):
        lines = [" ".join(f"{places}\t{prize}".splitlines()) for places, prize in payouts.items()]
        return read_table(lines, prefer_percent) if lines else Prizes((), None)
    if not isinstance(payouts, str):
        return _read_list(payouts)
    if len(payouts) > MAX_CHARACTERS:
        raise InputError("payouts", f"is longer than the limit of {MAX_CHARACTERS:,} characters")
    text = unicodedata.normalize("NFKC", payouts).lstrip("\ufeff").strip("\r\n")
    if text.lstrip().startswith("{"):
        return read_structure(text)
    lines = [line for line in text.splitlines() if line.strip(' \t,;"')]
    if len(lines) > MAX_LINES:
        raise InputError("payouts", f"has more than {MAX_ITEMS:,} places")
    if is_summary(lines):
        return read_summary(lines)
    if len(lines) > 1 and _is_titled_list(lines):
        lines = lines[-1:]
    if not lines or _is_list(lines):
        return _read_line("".join(lines).strip().removeprefix("[").removesuffix("]"))
    return read_table(lines, prefer_percent)


def _is_titled_list(lines: list[str]) -> bool:
    """Words, and then one line of prizes. A table's only row would begin with its place, or have headings."""
    *titles, last = (line.strip(' \t,;"') for line in lines)
    is_plain = not any(re.search(r"[\d,;|\t]", title) for title in titles)
    return is_plain and bool(re.match(rf"(?!1\b){SIGN}?\d[\d.]*%? ?[,;/\t]", last))


def _is_list(lines: list[str]) -> bool:
    """One line of prizes, or several that run on after a comma."""
    if len(lines) == 1:
        return not starts_with_place(lines[0])
    *wrapped, last = (line.strip() for line in lines)
    runs_on = all(line.endswith(",") for line in wrapped) and not last.endswith(",")
    return runs_on and bool(re.match(rf"(?!1,){SIGN}?\d", lines[0].strip()))


def in_money(prizes: Prizes, prize_pool: Amount | None) -> tuple[float, ...]:
    if prize_pool is None:
        return prizes.amounts
    pool, total = parse_amount(prize_pool, "prize_pool"), sum(prizes.amounts)
    if not pool or not prizes.amounts:
        raise InputError("prize_pool", "needs payouts in percent" if pool else "must be more than 0")
    if prizes.unit == "money":
        raise InputError("prize_pool", "is for payouts in percent, and these are money already")
    if total > _ROUNDED_PERCENT or (total < 1.01 and prizes.unit is None):
        raise InputError("prize_pool", f"is for payouts in percent, and these add up to {total:g}, not 100")
    return tuple(parse_amount(share * pool / 100, "payouts") for share in prizes.amounts)


def _read_line(line: str) -> Prizes:
    """Where every prize has a sign, or tabs or semicolons part them, marks may group thousands."""
    if re.match(SIGN, line):
        pieces = re.split(rf"(?<![\s,;/])[\s,;/]++(?={SIGN})", line, maxsplit=MAX_ITEMS)
    elif re.fullmatch(rf"{SIGN}|%", line[-1:]) and not re.search(r"[;\t/]", line):
        pieces = re.split(rf"(?:(?<={SIGN})|(?<=%))[\s,]++", line, maxsplit=MAX_ITEMS)
    else:
        pieces = re.split(r"[;\t/]", line, maxsplit=MAX_ITEMS)
    figures = [figure_in(piece) for piece in pieces if piece.strip()]
    is_one_number = len(figures) == 1 and not re.fullmatch(rf"{SIGN}\d\d?(,\d\d\d)+(\.\d\d)?", line)
    if all(figures) and not is_one_number:
        return read_figures([figure for figure in figures if figure])
    return _read_list(re.sub(r"(?<=\d) %", "%", line))


def _read_list(values: object) -> Prizes:
    items = repeated_items(values, "payouts")
    in_percent = any(isinstance(item, str) and item.rstrip().endswith("%") for item in items)
    has_sign = any(isinstance(item, str) and re.search(SIGN, item) for item in items)
    if in_percent and has_sign:
        raise InputError("payouts", "mixes money with percentages")
    figures = [figure_in(item) if isinstance(item, str) else None for item in items] if has_sign else []
    if figures and all(figures):
        return read_figures([figure for figure in figures if figure])
    return Prizes(tuple(_numbers(items)), "percent" if in_percent else "money" if has_sign else None)


def _numbers(items: list[object]) -> Iterable[float]:
    for item in items:
        bare = re.sub(SIGN, "", item).rstrip().removesuffix("%") if isinstance(item, str) else item
        yield parse_amount(bare, "payouts")
