"""A hand's gain over folding, plotted against the width of an opponent's range."""

from typing import TYPE_CHECKING

import numpy as np
from rich.text import Text
from textual.widget import Widget

if TYPE_CHECKING:
    from pushfold.results import WidthCurve

_LABEL_WIDTH = 9
_TICKS = (0, 25, 50, 75, 100)


class Plot(Widget):
    """Gains stand on the zero line and losses hang from it, so the picture needs no colour."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES = {"plot--gain", "plot--loss", "plot--axis", "plot--mark"}

    _curve: "WidthCurve | None" = None
    _unit = 1.0

    def show(self, curve: "WidthCurve | None", unit: float = 1) -> None:
        """Gains are divided by `unit`."""
        self._curve, self._unit = curve, unit
        self.refresh()

    def render(self) -> Text:
        columns, rows = self.size.width - _LABEL_WIDTH, self.size.height - 3
        if self._curve is None or columns < 20 or rows < 2:
            return Text()
        curve, axis = self._curve, self.get_component_rich_style("plot--axis")
        gains = np.interp(np.linspace(0, 100, columns), curve.widths, curve.gains / self._unit)
        high, low = max(gains.max(), 0), max(-gains.min(), 0)
        above = int(np.clip(round(rows * high / (high + low or 1)), int(high > 0), rows - int(low > 0)))
        step = max(high / max(above, 1), low / max(rows - above, 1)) or 1
        lines = []
        for level in range(above, above - rows - 1, -1):
            label = _rounded(level * step) if level in (above, above - rows) else ""
            margin = Text(f"{label if level else '0':>{_LABEL_WIDTH - 2}} {'│' if level else '┼'}", axis)
            line = self._band(gains / step, level) if level else self._zero_line(curve, columns)
            lines.append(Text.assemble(margin, line))
        ticks = _placed(columns, [(tick, f"{tick}%") for tick in _TICKS])
        marks = _placed(columns, [(curve.width, "▲")])
        lines += [Text(ticks, axis), Text(marks, self.get_component_rich_style("plot--mark"))]
        return Text("\n", no_wrap=True).join(lines)

    def _band(self, heights: "np.typing.NDArray[np.float64]", level: int) -> Text:
        """One row of the area: `level` 1 is the first above the zero line, and -1 the first below it."""
        blocks, paint = (" ▁▂▃▄▅▆▇█", "gain") if level > 0 else (" ▔▔▀▀▀▀██", "loss")
        filled = np.clip(np.sign(level) * heights - abs(level) + 1, 0, 1)
        row = "".join(blocks[round(8 * part)] for part in filled)
        return Text(row, self.get_component_rich_style(f"plot--{paint}"))

    def _zero_line(self, curve: "WidthCurve", columns: int) -> Text:
        line = Text(_placed(columns, [(flip, "◆") for flip in curve.flips], "─")[_LABEL_WIDTH:])
        line.stylize(self.get_component_rich_style("plot--axis"))
        line.highlight_words("◆", self.get_component_rich_style("plot--mark"))
        return line


def _rounded(gain: float) -> str:
    return (
        f"{gain:+.0f}" if 100 <= abs(gain) < 999_999 else f"{gain:+.{3 if 0.01 <= abs(gain) < 100 else 1}g}"
    )


def _placed(columns: int, labels: list[tuple[float, str]], filler: str = " ") -> str:
    """A line with each label at its width, from 0 to 100."""
    line = filler * columns
    for width, label in labels:
        start = min(max(round(width / 100 * (columns - 1)) - len(label) // 2, 0), columns - len(label))
        line = line[:start] + label + line[start + len(label) :]
    return " " * _LABEL_WIDTH + line
