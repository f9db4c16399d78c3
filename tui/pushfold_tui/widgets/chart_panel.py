"""A chart with what goes around it: its width, its legend, the picked hand's EVs and the range text."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pushfold import Decision, Presenter, Solution, notes_on
from pushfold_tui import wording
from pushfold_tui.widgets.bars import Link, Links
from pushfold_tui.widgets.chart import VIEWS, DecisionChart

if TYPE_CHECKING:
    from pushfold.results import FutureEffect

_SOURCES = {"locked": "Locked: ", "typical": "Typical: ", "tendency": "Tendency: "}
_CORNERS = 4  # columns of the top border that a title cannot have
_FAINT = "$foreground 65%"
_MOST_ON_A_LINE = 3  # gains, in the narrowest chart. Of more, the best come first.


class ChartPanel(Vertical):
    """`links` go along the bottom, where there is room."""

    VIEWS = VIEWS

    def __init__(self, links: Mapping[str, tuple[str, str]] | None = None) -> None:
        super().__init__(classes="pane")
        self._links = links or {}
        self.chart = DecisionChart()
        self.in_big_blinds = True
        self.is_first_answer = False
        self._solution: Solution | None = None
        self._ahead: FutureEffect | None = None
        self._verbs: dict[str, str] = {}
        self._title = "Chart"

    def compose(self) -> ComposeResult:
        yield self.chart
        with Horizontal(id="key"):
            yield Links({view: (label, f"screen.view('{view}')") for view, label in self.VIEWS.items()})
            yield Static(id="legend")
        yield Static(id="hand")
        with VerticalScroll(id="range-scroll"):
            yield Static(id="range")
        yield Links(self._links, id="tools")

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.call_after_refresh(self.redraw))
        self.redraw()

    def on_resize(self) -> None:
        """A title that is too long loses its smallest shares, and then its last parts, each of them whole."""
        title, room = self._title, (self.size.width or len(self._title) + _CORNERS) - _CORNERS
        for spare in (r"\w[\w. ]* 0\.\d%, (?!or )|, \w[\w. ]* 0\.\d%", r"(?:, | · )[^,·]*$"):
            while cell_len(title) > room and (shorter := re.sub(spare, "", title, count=1)) != title:
                title = shorter
        self.border_title = Content(title)

    def show(
        self, solution: Solution, decision: Decision | None, ahead: "FutureEffect | None" = None
    ) -> None:
        self._solution, self._verbs = solution, wording.short_verbs(solution, decision) if decision else {}
        ahead = ahead if ahead and decision and ahead.covers(decision) else None
        self._ahead, self.chart.unit = ahead, wording.short_unit(solution, self.in_big_blinds)
        if decision is None:
            self.chart.show(None)
        else:
            name, changes = decision.name, []
            if ahead:
                changes = (ahead.added(name).class_weights - ahead.dropped(name).class_weights).tolist()
            plan = {action: shares.tolist() for action, shares in solution.plan(name).items()}
            held = solution.arriving(name).tolist()
            worth = solution.big_blind_worth if self.in_big_blinds else 1
            self.chart.show(decision, worth, plan=plan, held=held, changes=changes)
        self.redraw()

    def switch_view(self, view: str = "") -> None:
        """To the view named, or else to the next."""
        views = self._views
        self.chart.view = view or views[(views.index(self.chart.view) + 1) % len(views)]
        self.redraw()

    @property
    def _views(self) -> list[str]:
        return [view for view in self.VIEWS if view != "flop" or self.chart.realised("AA")]

    def on_hand_grid_hand_picked(self) -> None:
        if self._solution and self.chart.decision:
            self.query_one("#hand", Static).update(self._hand(self._solution, self.chart.decision))

    def range_text(self) -> str:
        """As other tools paste it. With several actions, each has a line that starts with its name."""
        solution, decision = self._solution, self.chart.decision
        return _ranges(solution, decision.name) if solution and decision else ""

    def redraw(self) -> None:
        solution, decision = self._solution, self.chart.decision
        views, links = self._views, self.query_one("#key").query_one(Links)
        self.chart.view = self.chart.view if self.chart.view in views else views[0]
        links.mark(self.chart.view)
        for link in links.query(Link):
            link.display = link.name in views
        self.query_one("#legend", Static).update(self.chart.legend(self._verbs))
        hand, hands = self.query_one("#hand", Static), self.query_one("#range", Static)
        if solution is None or decision is None:
            self._title = self.border_title = "Chart"
            self.border_subtitle = ""
            hand.update(Text(solution.accuracy if solution else ""))
            hands.update("")
            return
        summary = wording.shortened(solution.summary(decision), solution, decision)
        player = wording.player(solution, decision.seat)
        # Where the width is one figure it comes first, so that a long name cannot push it out of sight.
        name = Presenter(solution).name(decision)
        title = [name, player, summary] if solution.spot.calls else [summary.capitalize(), name, player]
        locked = _SOURCES.get(solution.range_source(decision), "")
        self._title = locked + " · ".join(filter(None, title))
        self.on_resize()
        self.border_subtitle = "first answer · " * self.is_first_answer + _reliability(solution, decision)
        hand.update(self._hand(solution, decision))
        text = _spaced(self.range_text()) or "No hand goes in."
        ranges = _beside_plain(self._ahead, decision.name, text) if self._ahead else Text(text)
        # What the chart itself assumes comes first, since a small terminal shows only a few lines.
        first = notes_on(solution, decision, replies=False)
        rest = [note for note in notes_on(solution, decision) if note not in first]
        before, after = ([Text(note, "italic") for note in notes] for notes in (first, rest))
        hands.update(Text("\n").join([*before, ranges, *after, *_opposition(solution, decision)]))

    def _hand(self, solution: Solution, decision: Decision) -> Content:
        """How the picked hand is played and what that is worth, in lines that fit the narrowest chart."""
        hand, verbs, actions = self.chart.hand, self._verbs, wording.played(decision)
        presenter = Presenter(solution, self.in_big_blinds)
        amount = presenter.amount
        play = presenter.play(decision, hand) if self.chart.is_held(hand) else "never gets here; if so,"
        play = wording.shortened(play, solution, decision)
        doubt = (" (too close)" if decision.is_close(hand, solution.same(decision)) else "", "$text-warning")
        parts: list[str | tuple[str, str]] = [(f"{hand:<4}", "bold $text-primary"), (play, "bold")]
        if len(actions) == 1:
            gain = decision.gain(hand, actions[0])
            values = (f"{verb} {amount(decision.value(hand, action))}" for action, verb in verbs.items())
            parts += [
                f"  {verbs[actions[0]]} {'gains' if gain >= 0 else 'loses'} ",
                (amount(abs(gain)), "bold"),
            ]
            parts += [doubt, ("\nEV  ", _FAINT), "  ".join(values), (f"  in {self.chart.unit}", _FAINT)]
        else:
            if len(actions) > _MOST_ON_A_LINE:
                actions.sort(key=lambda action: -decision.gain(hand, action))
            gains = (
                f"{verbs[action]} {amount(decision.gain(hand, action), signed=True)}" for action in actions
            )
            parts += [doubt, ("\nGain ", _FAINT), "  ".join(gains), (f"  {self.chart.unit}", _FAINT)]
        if flop := self.chart.realised(hand):
            value = amount(decision.value(hand, "call"))
            parts += [
                (f"\n{verbs['call'].title()} ", _FAINT),
                f"equity {flop[0]:.0%}, realises {flop[1]:.0%}, EV {value}",
            ]
        elif len(actions) > 1:
            passive = decision.actions[0]
            parts += [
                (f"\nover a {verbs[passive]}, whose EV is {amount(decision.value(hand, passive))}", _FAINT)
            ]
        return Content.assemble(*parts)


def _ranges(solution: Solution, name: str) -> str:
    plays = solution.plays(name)
    if len(plays) == 1:
        return plays[0].range.text
    return "\n".join(f"{play.verb}: {play.range.text}" for play in plays if play.range.text)


def _opposition(solution: Solution, decision: Decision) -> list[Text]:
    if solution.is_push_or_fold(decision):
        return []
    presenter = Presenter(solution)
    ranges = (f"{label}: {_spaced(hands)}" for label, hands in presenter.opponents(decision).items())
    return [Text(line, "dim") for line in (presenter.price(decision), *ranges)]


def _spaced(ranges: str) -> str:
    return ranges.replace(",", ", ")


def _beside_plain(ahead: "FutureEffect", name: str, ranges: str) -> Text:
    """What looking ahead changed comes first, since a small terminal shows only a few lines."""
    added, dropped = (_spaced(hands.text) or "nothing" for hands in (ahead.added(name), ahead.dropped(name)))
    return Text.assemble(
        (f"By {ahead.plain_model}: {ahead.plain.summary(name)}. ", "bold"),
        f"Looking ahead adds ↑ {added}; drops ↓ {dropped}.\n",
        ("Looking ahead: ", "bold"),
        ranges,
        (f"\nBy {ahead.plain_model}: ", "bold"),
        _spaced(_ranges(ahead.plain, name)) or "nothing",
    )


def _reliability(solution: Solution, decision: Decision) -> str:
    doubts = Presenter(solution).doubts(decision)
    return " · ".join([*doubts, f"{'' if doubts else 'comes up '}{decision.how_often}"])
