"""The chart of one decision, in three views."""

from collections.abc import Mapping

from rich.style import Style
from rich.text import Text
from textual.reactive import reactive

from pushfold import HANDS, Decision
from pushfold_tui.widgets.grid import Cell, HandGrid
from pushfold_tui.wording import played

VIEWS = {"action": "Action", "frequency": "Frequency", "ev": "EV"}
_FAINTEST = 0.15


class Chart(HandGrid):
    """Draws any decision, by whichever actions it has. It needs no solution and no other widget."""

    view = reactive("action")

    decision: Decision | None = None
    _gains: tuple[float, ...] = ()
    _largest = (1.0, 1.0)

    def show(self, decision: Decision | None, big_blind_worth: float = 1) -> None:
        """`big_blind_worth` is one big blind in the unit of the decision's EVs."""
        self.decision, self._gains = decision, ()
        if decision and decision.ev:
            by_action = [decision.gains(action) / big_blind_worth for action in played(decision)]
            self._gains = tuple(map(max, zip(*by_action, strict=True)))
            self._largest = max(*self._gains, 1e-9), max(-min(self._gains), 1e-9)
        self.refresh()

    def cell(self, index: int) -> Cell:
        if self.decision is None:
            return super().cell(index)
        name, strategy = HANDS[index], self.decision.strategy
        percents = {
            action: round(100 * float(strategy[action][index])) for action in [*played(self.decision), "fold"]
        }
        shares = tuple((action, percent / 100) for action, percent in percents.items() if percent)
        label = name + ("*" if len(shares) > 1 else "")
        if self.view == "ev" and self._gains:
            gain = self._gains[index]
            # The square root spreads out the hands near zero, where the decisions are.
            strength = _FAINTEST + (1 - _FAINTEST) * abs(gain / self._largest[int(gain < 0)]) ** 0.5
            figure = _short(gain) if self.cell_size.width < 6 else f"{gain:+.{2 if abs(gain) < 9.9 else 0}f}"
            return Cell(label, figure, (("loss" if gain < 0 else "allin", 1),), strength)
        if self.view == "frequency":
            return Cell(label, str(100 - percents["fold"] or " ·"), shares)
        if self.app.no_color and len(shares) == 1:
            label = {"fold": name if name == self.hand else " ·", "raise": f"{name}r"}.get(shares[0][0], name)
        has_room = len(shares) > 1 and self.cell_size.height > 1
        return Cell(label, f"{shares[0][1]:.0%}" if has_room else "", shares)

    def legend(self, words: Mapping[str, str] | None = None) -> Text:
        """What the colours mean. `words` may give an action another name, such as push for allin."""
        if self.decision is None:
            return Text()
        if self.view == "frequency":
            return Text("% of the time not folded")
        if self.view == "ev" and self._gains:
            return Text.assemble(self._swatch("loss", "-"), self._swatch("allin", "+"), " bb over folding")
        verbs = {action: (words or {}).get(action, action) for action in [*played(self.decision), "fold"]}
        if self.app.no_color:
            marks = {"fold": "·", "raise": "r"}
            keys = [Text(f"{marks.get(action, 'AA')} {verb} ") for action, verb in verbs.items()]
        else:
            keys = [self._swatch(action, verb) for action, verb in verbs.items()]
        return Text.assemble(*keys, " * mixed")

    def _swatch(self, paint: str, word: str) -> Text:
        background, colour = self.paint(paint)
        return Text.assemble((f" {word} ", Style(color=colour.rich_color, bgcolor=background.rich_color)))


def _short(gain: float) -> str:
    """A gain in three characters, which keep its sign however small it is."""
    for decimals in (2, 1):
        text = f"{gain:.{decimals}f}"
        text = text.replace("0.", ".", 1) if abs(float(text)) < 1 else text
        if len(text) <= 3:
            return text
    return f"{gain:.0f}"
