"""A finished review: its decisions, its totals, and the files that it is written to."""

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pushfold.arrays import Floats
from pushfold.errors import InputError
from pushfold.files.spreadsheet import csv_text
from pushfold.files.storage import FilePath, write_text
from pushfold.game.spot import Spot
from pushfold.histories.hand import SkippedHand
from pushfold.review.verdict import depth_band

FORMAT = 1
SUFFIXES = (".csv", ".json", ".html", ".htm")
COLUMNS = (
    *("id", "site", "tournament", "name", "seat", "hand", "cards", "depth", "played", "best", "loss"),
    *("unit", "currency", "loss_bb", "error", "mistake", "against", "action", "source"),
)
_SEATS = ("UTG", "UTG1", "UTG2", "UTG3", "UTG4", "LJ", "HJ", "CO", "BTN", "SB", "BB")


@dataclass(frozen=True, eq=False, kw_only=True)
class GradedDecision:
    """One of the hero's decisions. `id` is the hand's, and `name` the decision's in `spot`."""

    id: str
    site: str
    source: str = field(repr=False)
    tournament: str
    spot: Spot = field(repr=False)
    name: str
    seat: str
    hand: str
    cards: str
    depth: float
    """The effective stack, in big blinds."""
    kind: Literal["pushing", "calling"]
    played: str
    best: str
    loss: float
    """In `unit`, and 0 where it is within `error`."""
    error: float
    unit: Literal["bb", "money"]
    currency: str | None
    """Such as `USD`, or `%` of the prize pool, where it is known."""
    loss_bb: float
    """Approximate where the unit is money."""
    against: str
    """The ranges that the solution gives those who are already in."""
    action: str = field(repr=False)
    """The real action before the flop."""
    strategy: Mapping[str, Floats] = field(repr=False)

    @property
    def mistake(self) -> str | None:
        """Such as `too tight calling`. A push that should be a raise, or the reverse, is `wrong size`."""
        if not self.loss:
            return None
        if "fold" not in (self.played, self.best):
            return "wrong size"
        kind = "raising" if "raise" in (self.played, self.best) else self.kind
        return f"too {'tight' if self.played == 'fold' else 'loose'} {kind}"

    @property
    def unit_name(self) -> str:
        """Losses add up only where this is the same."""
        return "% of pool" if self.currency == "%" else self.currency or self.unit

    @property
    def lost(self) -> str:
        """The loss in words, such as `0.56 bb`."""
        return _in_words(self.loss, self.unit_name)

    def verb(self, action: str) -> str:
        """What players call an action here: push, call, raise or fold."""
        return self.kind.removesuffix("ing") if action == "allin" else action

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in COLUMNS} | {"spot": self.spot.to_dict(resolved=False)}


class ReviewTotal(NamedTuple):
    group: str
    unit: str
    """The `unit_name` of its decisions."""
    decisions: int
    mistakes: int
    loss: float

    @property
    def lost(self) -> str:
        return _in_words(self.loss, self.unit)


_GROUPS: dict[str, Callable[[GradedDecision], str | None]] = {
    "all": lambda decision: "all",
    "tournament": lambda decision: decision.tournament,
    "seat": lambda decision: decision.seat,
    "depth": lambda decision: depth_band(decision.depth),
    "mistake": lambda decision: decision.mistake,
}


@dataclass(frozen=True, eq=False, repr=False)
class Review:
    decisions: tuple[GradedDecision, ...]
    """Unit by unit, with the largest loss first."""
    skipped: tuple[SkippedHand, ...]
    warnings: tuple[str, ...]

    @property
    def mistakes(self) -> tuple[GradedDecision, ...]:
        return tuple(decision for decision in self.decisions if decision.mistake)

    @property
    def summary(self) -> str:
        counts = (len(self.decisions), "decision"), (len(self.mistakes), "mistake")
        graded = ", ".join(f"{count:,} {noun}{'s' * (count != 1)}" for count, noun in counts)
        lost = " and ".join(total.lost for total in self.totals() if total.loss)
        return f"{graded}{f', {lost} lost' if self.mistakes else ''}; {len(self.skipped):,} skipped."

    def totals(self, by: str = "all") -> list[ReviewTotal]:
        """By `tournament`, `seat`, `depth` or `mistake`, or of `all`; each unit has its own rows."""
        if by not in _GROUPS:
            raise InputError("by", f"must be one of {', '.join(_GROUPS)}, not {by!r}")
        losses: dict[tuple[str, str], list[float]] = {}
        for decision in sorted(self.decisions, key=lambda decision: _order(decision, by)):
            if group := _GROUPS[by](decision):
                losses.setdefault((group, decision.unit_name), []).append(decision.loss)
        return [ReviewTotal(*key, len(own), sum(map(bool, own)), sum(own)) for key, own in losses.items()]

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `pushfold review --json` prints them."""
        return {
            "format": FORMAT,
            "decisions": [decision.to_dict() for decision in self.decisions],
            "skipped": [skipped._asdict() for skipped in self.skipped],
            "totals": {by: [total._asdict() for total in self.totals(by)] for by in _GROUPS},
            "warnings": list(self.warnings),
        }

    def save(self, path: FilePath) -> None:
        """Write CSV, JSON or an HTML report, as the end of the name says."""
        from pushfold.review.page import review_page

        suffix = checked_suffix(path)
        if suffix == ".csv":
            rows = ([getattr(decision, key) for key in COLUMNS] for decision in self.decisions)
            # The mark makes Excel read the names as UTF-8.
            write_text(path, "\ufeff" + csv_text([COLUMNS, *rows]))
        else:
            write_text(path, json.dumps(self.to_dict()) + "\n" if suffix == ".json" else review_page(self))

    def __repr__(self) -> str:
        return f"<Review: {self.summary}>"


def checked_suffix(path: FilePath) -> str:
    if (suffix := Path(path).suffix.lower()) not in SUFFIXES:
        raise InputError(str(path), "must end in .csv, .json or .html")
    return suffix


def _in_words(loss: float, unit: str) -> str:
    decimals = 2 if loss >= 0.1 or not loss else 1 - math.floor(math.log10(loss))
    return f"{loss:.{decimals}f} {'in money' if unit == 'money' else unit}"


def _order(decision: GradedDecision, by: str) -> tuple[str, float, str]:
    place = _SEATS.index(decision.seat) if by == "seat" else decision.depth if by == "depth" else 0
    return decision.unit_name, place, _GROUPS[by](decision) or ""
