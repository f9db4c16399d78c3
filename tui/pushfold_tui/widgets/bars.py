"""The bar at the top of every screen, and the rows of words that can be clicked."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, Static

TABS = {
    "spot": ("Spot", "app.show('spot')"),
    "chart": ("Chart", "app.show('chart')"),
    "table": ("Table", "app.show('table')"),
    "browse": ("Browse", "app.switch_mode('browse')"),
    "review": ("Review", "app.visit('review')"),
    "drill": ("Drill", "app.visit('drill')"),
}
_BAR_WIDTH = 8


class Link(Static):
    ALLOW_SELECT = False

    def __init__(self, label: str, action: str, name: str | None = None) -> None:
        super().__init__(label, name=name, markup=False)
        self._action = action

    async def on_click(self) -> None:
        await self.run_action(self._action)


class Links(HorizontalGroup):
    """Made from a label and an action by name. Keys reach the same actions, so links take no focus."""

    def __init__(self, links: Mapping[str, tuple[str, str]], id: str | None = None) -> None:
        super().__init__(*(Link(label, action, name) for name, (label, action) in links.items()), id=id)

    def mark(self, current: str) -> None:
        for link in self.query(Link):
            link.set_class(link.name == current, "-current")


class Status(Static):
    def say(self, text: str, *, alert: bool = False) -> None:
        self.set_class(alert, "-alert")
        self.update(Content(text), layout=False)

    def progress(self, text: str, fraction: float) -> None:
        done = round(fraction * _BAR_WIDTH)
        self.say(f"{text} {'━' * done}{'┄' * (_BAR_WIDTH - done)} {fraction:4.0%}", alert=True)


class KeyBar(Footer):
    """A footer that is rebuilt only when its keys change, and not at each move of the focus."""

    _shown: list[tuple[str, str]] | None = None

    def bindings_changed(self, screen: Screen[object]) -> None:
        keys = screen.active_bindings.items()
        shown = [(key, active.binding.action) for key, active in keys if active.binding.show]
        if shown != self._shown and screen.app.app_focus:
            self._shown = shown
            super().bindings_changed(screen)


class TopBar(HorizontalGroup):
    def compose(self) -> ComposeResult:
        yield Static("♠ pushfold", id="brand")
        yield Links(TABS)
        yield Status()
