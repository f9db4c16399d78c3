"""Parting text into the amounts that it lists: a line of them, a column, or a table of chip counts."""

import csv
import re
import reprlib

from pushfold.errors import InputError

_STACK_HEADING = re.compile(r"\b(stacks?|chips|chip ?counts?)\b", re.I)
_MOST_TITLE_LINES = 20


def split_list(text: str, field: str) -> list[str]:
    lines = [line.rstrip() for line in text.splitlines() if line.strip(', ;\t"')]
    for index, line in enumerate(lines[:-1][:_MOST_TITLE_LINES]):
        if re.match(r"\W*\d", line) and not re.search(r"[^\W\d]{3}", line):  # Amounts are not a title.
            break
        if _STACK_HEADING.search(line) and not re.search(r"\d", line):
            separator = next((mark for mark in "\t;," if mark in line.rstrip(",;")), None)
            if separator:
                return _with_thousands(_column(lines[index:], separator, field), field)
            lines = lines[index + 1 :]
            break
    lines = [line.strip() for line in lines]
    runs_on = all(line.endswith(",") for line in lines[:-1]) and not re.search(r"[;\t]", text)
    text = ("\n" if not runs_on else " " if ", " in text else "").join(lines)
    return _with_thousands(_cells(text, field), field) if re.search(r"[;\t\n]", text) else _words(text, field)


def _column(lines: list[str], separator: str, field: str) -> list[str]:
    """The stacks of a table that has other columns too, such as ranks and names."""
    try:
        headings, *rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    except csv.Error as error:
        raise InputError(field, f"is not valid CSV: {error}") from None
    found = [index for index, heading in enumerate(headings) if _STACK_HEADING.search(heading)]
    if len(found) > 1:
        raise InputError(field, "has several columns of stacks or chips: keep one")
    if rows and any(cell.strip().lower() in ("total", "total:", "sum") for cell in rows[-1]):
        rows.pop()
    for row in rows:
        if len(row) <= found[0] or any(row[len(headings) :]):
            raise InputError(field, f"the line {reprlib.repr(separator.join(row))} does not fit the headings")
    return [row[found[0]].strip() for row in rows]


def _cells(text: str, field: str) -> list[str]:
    """Items parted by semicolons, tabs or lines, in which a comma may be a decimal one."""
    if "\n" in text and (pair := re.search(r"(?m)^[1-9]\d{2,9},\d{4,9},?$|^[1-9]\d{3,9},\d{3},?$", text)):
        raise InputError(field, f"{pair[0]!r} could be one amount or two: use one kind of separator")
    if re.match(r"1[,;\t].+\n2[,;\t].+(\n3[,;\t]|\Z)", text):
        raise InputError(
            field, "seems to number its lines: give the columns headings, such as Rank and Chips"
        )
    cells = (cell.strip().removesuffix(",").strip('"') for cell in re.split(r"[;\t\n]", text))
    return [cell for cell in cells if cell]


def _with_thousands(cells: list[str], field: str) -> list[str]:
    """Read the cells together: beside 1.250.000, the point in 850.000 groups thousands too."""
    for mark in ",.":
        grouped = rf"[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+"
        marked = [cell for cell in cells if mark in cell]
        if not marked or not all(re.fullmatch(rf"{grouped}(?:[^{mark}\w]\d+)?", cell) for cell in marked):
            continue
        if any(len(re.findall("[,.]", cell)) > 1 for cell in marked):
            return [cell.replace(mark, "") for cell in cells]
        if mark == "." and any(re.fullmatch(r"\d{3}|\d+,\d+", cell) for cell in cells):
            whole = marked[0].replace(".", "")
            reason = f"could mean {whole} or be a decimal: write {whole}, or {marked[0]}0 for the decimal"
            raise InputError(field, f"{marked[0]!r} {reason}")
    return cells


def _words(text: str, field: str) -> list[str]:
    """Items parted by commas or spaces."""
    if re.search(r"\d[\xa0\u202f\u2009]\d{3}\b", text) or ("," in text and re.search(r"\d \d{3}\b", text)):
        raise InputError(field, "spaces inside numbers are ambiguous: write 7400, and one kind of separator")
    text = re.sub(r" (?=k\b|m\b|bb\b|[€£$](?:[, ]|$)|,)", "", " ".join(text.split()), flags=re.I)
    if " " in text and re.search(r"\d,\d", text):
        reason = "commas inside numbers are ambiguous: write 7400 and 12.5, and one kind of separator"
        raise InputError(field, reason)
    items = re.split(r", ?| ", text.removesuffix(",")) if text else []
    for item in items:
        if not item:
            raise InputError(field, "has an empty item between two commas")
        if re.match(r"0\d", item):
            reason = "looks like a thousands separator, but commas separate the list: write 5000 or 5k"
            raise InputError(field, f"{reprlib.repr(item)} {reason}")
    return items
