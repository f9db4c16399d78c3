"""One hand's table, checked: stacks, posts and prizes."""

import dataclasses
import reprlib
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, Literal, Self

from pushfold.errors import InputError
from pushfold.game.amounts import Amount, Amounts, list_items, parse_amount, parse_amounts, plain_number
from pushfold.game.doubts import doubts_about
from pushfold.game.seats import seat_names

FORMAT = 1
MIN_PLAYERS, MAX_PLAYERS = 2, 10
MAX_NAME_LENGTH = 100


@dataclasses.dataclass(frozen=True, init=False, repr=False)
class Spot:
    """A table before anything is posted. Stacks are in order of action, with the big blind last.

    An amount is a number or text such as `"1.5k"` or `"12bb"`, and a list may be one text too.
    Without `payouts` the game is played for chips.

    >>> Spot(stacks=["12bb", "1.5k"], small_blind=50, big_blind=100)
    Spot(stacks=[1200, 1500], small_blind=50, big_blind=100)
    """

    stacks: tuple[float, ...]
    small_blind: float = 0.5
    big_blind: float = 1.0
    ante: float = 0.0
    bb_ante: float = 0.0
    payouts: tuple[float, ...] | None = None
    names: tuple[str, ...] | None = None

    def __init__(
        self,
        stacks: Amounts,
        *,
        small_blind: Amount = 0.5,
        big_blind: Amount = 1.0,
        ante: Amount = 0.0,
        bb_ante: Amount = 0.0,
        payouts: Amounts | None = None,
        names: Iterable[str] | str | None = None,
    ) -> None:
        small, big = _blinds(small_blind, big_blind)
        chips = _stacks(stacks, big)
        vars(self).update(
            stacks=chips,
            small_blind=small,
            big_blind=big,
            ante=parse_amount(ante, "ante", big),
            bb_ante=parse_amount(bb_ante, "bb_ante", big),
            payouts=_payouts(payouts, len(chips)),
            names=_names(names, len(chips)),
        )

    @property
    def seats(self) -> tuple[str, ...]:
        return seat_names(len(self.stacks), dead_small_blind=self.small_blind == 0)

    @property
    def unit(self) -> Literal["chips", "money"]:
        """What equities and EVs are counted in."""
        return "chips" if self.payouts is None else "money"

    @property
    def warnings(self) -> tuple[str, ...]:
        """What is legal in this spot but probably not meant."""
        return tuple(doubts_about(self))

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed, checked like a new spot."""
        return self.from_dict(vars(self) | {field_named(key): value for key, value in changes.items()})

    def to_dict(self) -> dict[str, Any]:
        """Every field in use, as plain numbers and lists. `payouts` is there even when it is None."""
        used = {key: value for key, value in vars(self).items() if value is not None or key == "payouts"}
        return {key: _plain(value) for key, value in used.items()}

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        """Build a spot from the keys of a spot file. A value of None stands for the default."""
        given = {key: value for key, value in tidy_fields(fields).items() if value is not None}
        if "stacks" not in given:
            raise InputError("stacks", "missing: give 2 to 10 stacks in order of action, big blind last")
        return cls(**given)

    def __repr__(self) -> str:
        changed = (key for key, value in vars(self).items() if value != getattr(Spot, key, None))
        return f"Spot({', '.join(f'{key}={_plain(getattr(self, key))!r}' for key in changed)})"


FIELDS = tuple(field.name for field in dataclasses.fields(Spot))


def field_named(key: object) -> str:
    """The field that a key means, in any letter case and with dashes or spaces for underscores."""
    name = str(key).strip().lower().replace("-", "_").replace(" ", "_")
    if name in (*FIELDS, "format"):
        return name
    close = ["small_blind and big_blind"] if name == "blinds" else get_close_matches(name[:40], FIELDS, n=1)
    hint = f"did you mean {close[0]}?" if close else f"a spot has {', '.join(FIELDS)}"
    raise InputError(reprlib.repr(key).strip("'") or "''", f"unknown key; {hint}")


def tidy_fields(fields: object) -> dict[str, Any]:
    """Check the keys and the version of a stored spot, and return its fields by their own names."""
    if not isinstance(fields, Mapping):
        raise InputError("spot", f"must hold keys such as stacks, not {reprlib.repr(fields)}")
    check_format(fields.get("format", FORMAT), FORMAT)
    tidy: dict[str, Any] = {}
    for key, value in fields.items():
        name = field_named(key)
        if name in tidy:
            raise InputError(name, "is given twice")
        tidy[name] = value
    check_format(tidy.pop("format", FORMAT), FORMAT)
    return tidy


def check_format(version: object, newest: int) -> None:
    """Refuse a stored file that this release cannot read."""
    number = parse_amount(version, "format")
    if not number.is_integer() or number < 1:
        raise InputError("format", f"must be a version such as {newest}, not {number:g}")
    if number > newest:
        raise InputError("format", f"version {number:g} needs a newer pushfold; this one reads {newest}")


def _blinds(small_blind: Amount, big_blind: Amount) -> tuple[float, float]:
    big = parse_amount(big_blind, "big_blind")
    if big == 0:
        raise InputError("big_blind", "must be more than 0")
    small = parse_amount(small_blind, "small_blind", big)
    if small > big:
        raise InputError("small_blind", f"{small:g} is more than the big blind of {big:g}")
    return small, big


def _stacks(stacks: Amounts, big_blind: float) -> tuple[float, ...]:
    chips = parse_amounts(stacks, "stacks", big_blind)
    if not MIN_PLAYERS <= len(chips) <= MAX_PLAYERS:
        raise InputError("stacks", f"a table has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(chips)}")
    if 0 in chips:
        raise InputError("stacks", f"stack {chips.index(0) + 1} is 0: leave out a player who has no chips")
    return chips


def _payouts(payouts: Amounts | None, players: int) -> tuple[float, ...] | None:
    prizes = () if payouts is None else parse_amounts(payouts, "payouts")
    if prizes and not any(prizes[:players]):
        raise InputError("payouts", f"the first {players} places pay nothing; leave payouts out for chip EV")
    return prizes or None


def _names(names: Iterable[str] | str | None, players: int) -> tuple[str, ...] | None:
    if isinstance(names, str):
        names = names.split(",") if names.strip() else None
    items = [] if names is None else list_items(names, "names")
    if items and len(items) != players:
        raise InputError("names", f"needs one name for each of the {players} stacks, not {len(items)}")
    for name in items:
        if not isinstance(name, str | int) or len(str(name)) > MAX_NAME_LENGTH:
            raise InputError(
                "names", f"{reprlib.repr(name)} is not a name of up to {MAX_NAME_LENGTH} letters"
            )
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in str(name)):
            raise InputError("names", f"{reprlib.repr(name)} holds a character that cannot be printed")
    return tuple(str(name).strip() for name in items) or None


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return plain_number(value) if isinstance(value, float) else value
