"""The 13 x 13 chart in HTML, and a page to hold it that needs no other file."""

from collections.abc import Mapping, Sequence
from html import escape

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_NAMES

# Blue, orange and green stay apart for the colour-blind. On a grey printer, played hands are dark.
CHART_STYLE = """
table.chart { border-collapse: collapse; table-layout: fixed; width: 100%; max-width: 32em;
  print-color-adjust: exact; -webkit-print-color-adjust: exact; break-inside: avoid; }
.chart td { border: 1px solid #c8ccd2; padding: 0; height: 2.7em; text-align: center; line-height: 1.05;
  font-size: 0.75em; color: #666c75; background: #fff; }
.chart small { display: block; font-size: 0.85em; }
.chart .allin { background: #1f5fa8; color: #fff; font-weight: 600; }
.chart .raise { background: #9ad8bd; color: #000; font-weight: 600; }
.chart .mixed { background: #ffc457; color: #000; }
.chart .marked { outline: 3px solid #d1131c; outline-offset: -2px; }
"""


def chart_html(strategy: Mapping[str, Floats], marked: str | None = None) -> str:
    """A decision's `strategy` as a table. A mixed hand shows its percentages; `marked` is outlined."""
    played = {action: (100 * shares).round() for action, shares in strategy.items() if action != "fold"}
    cells = []
    for index, hand in enumerate(CLASS_NAMES):
        kind, note = cell_look({action: int(percents[index]) for action, percents in played.items()})
        cells.append(cell_html(hand, f"{kind} marked".strip() if hand == marked else kind, note))
    return grid_html(cells)


def cell_look(percents: Mapping[str, int]) -> tuple[str, str]:
    """From the percentage of each action but fold: no kind, an action or `mixed`, and a note to print."""
    taken = {action: percent for action, percent in percents.items() if percent}
    for action, percent in taken.items():
        if percent == 100:
            return action, ""
    notes = (
        f"{action[0].upper()}{share}" if len(percents) > 1 else f"{share}%" for action, share in taken.items()
    )
    return ("mixed", " ".join(notes)) if taken else ("", "")


def cell_html(hand: str, kind: str = "", note: str = "") -> str:
    # End tags of cells and rows are optional, and a book has a great many.
    start = f'<td class="{escape(kind)}">' if kind else "<td>"
    return start + hand + (f"<small>{escape(note)}</small>" if note else "")


def grid_html(cells: Sequence[str]) -> str:
    rows = ("<tr>" + "".join(cells[first : first + 13]) for first in range(0, len(cells), 13))
    return f'<table class="chart">{"".join(rows)}</table>'


def page_html(title: str, body: str, style: str = "") -> str:
    """A whole page with the chart's styles. `title` is text; `body` is HTML, with users' text escaped."""
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{escape(title)}</title>
<style>
body {{ font: 15px/1.4 system-ui, sans-serif; color: #16191d; background: #fff; max-width: 72em;
  margin: 2em auto; padding: 0 1em; }}
{CHART_STYLE}{style}</style>
{body}
</html>
"""
