"""A chart book: one HTML file in which each spot starts a printed page."""

from collections.abc import Sequence
from html import escape
from itertools import groupby

from pushfold.charts.html import grid_html, page_html
from pushfold.charts.sheets import Panel, Sheet

_STYLE = """
h1 { font-size: 1.7em; } h2 { font-size: 1.25em; margin: 0 0 0.2em; }
nav p { margin: 0.4em 0; } nav a { white-space: nowrap; margin-right: 0.5em; color: #1f5fa8; }
section { margin-top: 2.5em; content-visibility: auto; contain-intrinsic-size: auto 60em; }
section > p, figure p { margin: 0.2em 0; color: #454b54; font-size: 0.85em; overflow-wrap: anywhere; }
.panels { display: grid; gap: 0 1.5em;
  grid-template-columns: repeat(auto-fill, minmax(min(22em, 100%), 1fr)); }
figure { margin: 1em 0 0; break-inside: avoid; } figcaption { font-weight: 600; margin-bottom: 0.2em; }
.chart td { height: 2.4em; }
@page { margin: 10mm; }
@media print {
  body { margin: 0; padding: 0 1px; max-width: none; font-size: 8.5pt; }
  section { margin-top: 0; content-visibility: visible; } section + section { break-before: page; }
  nav { display: none; } h1 { font-size: 1em; margin: 0; } figure p { font-size: 6pt; line-height: 1.2; }
  .panels { grid-template-columns: 1fr 1fr; } figure { margin-top: 0.6em; }
  table.chart { max-width: none; } .chart td { height: 4.8mm; font-size: 6.2pt; line-height: 0.95; }
  .few .panels { grid-template-columns: 1fr; margin: 0 18mm; }
  .few .chart td { height: 7.2mm; font-size: 9.5pt; }
}
"""
_FEW = 2  # so many charts have a page to themselves, and are printed larger


def book_html(sheets: Sequence[Sheet], title: str) -> str:
    contents = _contents(sheets) if len(sheets) > 1 else ""
    body = "\n".join(_section(number, sheet) for number, sheet in enumerate(sheets, start=1))
    return page_html(title, f"<h1>{escape(title)}</h1>\n{contents}\n{body}", _STYLE)


def _contents(sheets: Sequence[Sheet]) -> str:
    lines = []
    for group, members in groupby(enumerate(sheets, start=1), lambda pair: pair[1].group):
        links = (f'<a href="#sheet-{number}">{escape(sheet.label)}</a>' for number, sheet in members)
        lines.append(f"<p><strong>{escape(group)}</strong><br>{' '.join(links)}</p>")
    return f"<nav>{''.join(lines)}</nav>"


def _section(number: int, sheet: Sheet) -> str:
    kind = ' class="few"' if len(sheet.panels) <= _FEW else ""
    return (
        f'<section id="sheet-{number}"{kind}><h2>{escape(sheet.heading)}</h2>'
        f"<p>{escape(' '.join(sheet.lines))}</p>\n"
        f'<div class="panels">{"".join(_figure(panel, sheet) for panel in sheet.panels)}</div></section>'
    )


def _figure(panel: Panel, sheet: Sheet) -> str:
    # A spot may run over several pages, so each chart says which it belongs to.
    return (
        f"<figure><figcaption>{escape(panel.title)}</figcaption>{grid_html(panel.cells)}"
        f"<p>{escape(sheet.heading)}. {escape(panel.footnote)}</p></figure>\n"
    )
