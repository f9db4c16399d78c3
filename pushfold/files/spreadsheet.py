"""Writing CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def csv_line(cells: Iterable[object]) -> str:
    """One row, with its line end. Text that would run as a formula gets an apostrophe in front.

    >>> csv_line(["=1+1", -1.5, None, "15,8"])
    '\\'=1+1,-1.5,,"15,8"\\n'
    """
    line = io.StringIO()
    # With this line end, the writer quotes a cell that holds either kind of line break.
    csv.writer(line, lineterminator="\r\n").writerow(map(_as_text, cells))
    return line.getvalue().removesuffix("\r\n") + "\n"


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    return "".join(map(csv_line, rows))


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS) else cell
