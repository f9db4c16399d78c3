"""Changing styles without restyling a whole screen, which takes long enough to delay a key."""

from collections.abc import Iterable, Mapping

from textual.geometry import Size
from textual.widget import Widget

HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
VERTICAL_BREAKPOINTS = [(0, "-short"), (38, "-tall")]


def restyle(widget: Widget, classes: Mapping[str, bool], affected: Iterable[Widget] = ()) -> None:
    """Set classes on a widget. Of its descendants, only those in `affected` may depend on them."""
    if any(widget.has_class(name) != wanted for name, wanted in classes.items()):
        widget.update_classes(classes, update=False)
        widget.app.stylesheet.update_nodes([widget, *affected])


def size_classes(size: Size) -> list[str]:
    """What the breakpoints will give a screen. Setting them before it is composed saves a restyle."""
    pairs = zip(size, (HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS), strict=True)
    return [[name for least, name in points if length >= least][-1] for length, points in pairs]
