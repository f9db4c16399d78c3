"""Which of the legal actions a game offers: push or fold, a raise first in, or limps, calls and reraises."""

from collections.abc import Mapping
from math import isclose
from numbers import Integral

from pushfold.errors import InputError
from pushfold.game.betting import RAISES, Betting, passes_through
from pushfold.game.line import read_line
from pushfold.game.seats import actions_named
from pushfold.game.sizes import Sizes, sizes_in, usual_size
from pushfold.game.spot_fields import SpotFields

# Of the effective stack: a larger raise can hardly fold, so all in stands for it. One who is in already
# does four-bet to more, as with 50 big blinds.
_COMMITTING, _COMMITTING_AGAIN = 1 / 3, 0.42
_MOST_RAISES = 3
_MOST_CALLERS = 2  # of one bet, besides whoever closes the betting
_ALIKE = 0.12  # No solve can tell apart two raises that are closer than this share.
_ROUNDING = 1 + 1e-9

Offers = dict[str, float]
"""By kind of action, the size if it is a raise. The first is the one that adds no chips."""


class Rules:
    def __init__(self, spot: SpotFields, max_allin: int | None = None) -> None:
        if max_allin is not None and (not isinstance(max_allin, Integral) or max_allin < 2):
            raise InputError("max_allin", f"must be a whole number of 2 or more, not {max_allin!r}")
        self.spot, self.start, self._most_in = spot, Betting.start(spot), max_allin
        self._locked_raises: set[str] = set()
        end = self._as_offered(read_line(spot.line, spot, self.raise_size)) if spot.line else None
        self.closing = end.line[-1] if end and end.is_over else None
        """The last action of a line that ends on a flop. It is a call or a fold, and so is on offer."""
        self.now = self.start.following(end.line[:-1]) if end and self.closing else end
        """The decision that follows the spot's line or, if that ends on a flop, its last."""
        for name, lock in (spot.locks or {}).items() if spot.calls else ():
            self._locked_raises.update(self._raises_named(str(name), lock))

    def offers(self, betting: Betting) -> Offers:
        if not self.spot.calls:
            opens = self.spot.raise_to and len(betting.live) + len(betting.line) == len(betting.bets)
            sizes = self._raises_on_offer(betting) if opens and len(betting.line) == betting.seat else []
            return {"fold": 0.0, "allin": 0.0, **dict(zip(RAISES, sizes, strict=False))}
        offers = {} if betting.is_free else {"fold": 0.0}
        on_line = self._is_on_line(betting)
        played = self.now.line[len(betting.line) :][:1] if self.now and on_line else ()
        line_calls = on_line and (not played or played[0].kind == "call")
        if betting.may_call and (line_calls or self._offers_call(betting)):
            offers["call"] = 0.0
        sizes = self._raises_on_offer(betting)
        if played and played[0].verb == "raise":
            sizes = _with_size(sizes, played[0].to, len(sizes))
        elif on_line and not played and self.spot.also_raise and betting.allows_raise(self.spot.also_raise):
            sizes = beside(sizes, betting.posts.snapped(self.spot.also_raise))
        offers.update(zip(RAISES, sizes, strict=False))
        if betting.allows("allin"):
            offers["allin"] = 0.0
        return offers

    def may_call(self, betting: Betting) -> bool:
        """If not, `call` is only another word for going all in."""
        return self.spot.calls and betting.may_call

    def reached(self, betting: Betting) -> Betting:
        """The first decision from here that `max_allin` does not remove, or the end."""
        while self._most_in and betting.seat == len(betting.line):
            already_in = len(betting.live) - (len(betting.bets) - betting.seat)
            if (
                already_in < self._most_in
                or self._is_on_line(betting)
                or (self.spot.calls and betting.is_free)
            ):
                break
            betting = betting.after("fold", chosen=False)
        return betting

    def find(self, name: str, grafting: bool = False) -> Betting | None:
        """The decision of this name, in any letter case and with seats or players' names.

        With `grafting`, its actions need only be legal, and raises that are not on offer have the usual size.
        """
        named = actions_named(name, self.spot.seats, self.spot.names)
        if named is None:
            return None
        (own, *_), waiting, betting = named, {seat: list(words) for seat, words in named.items()}, self.start
        followed = 0
        while not (betting := self.reached(betting)).is_over:
            for action in betting.line[followed:]:
                if not action.chosen and action.kind == "allin" and waiting.get(action.seat) == ["allin"]:
                    waiting[action.seat] = []
            followed, words = len(betting.line), waiting.get(betting.seat)
            if betting.seat == own and not words:
                return None if any(waiting.values()) else betting
            word, offers = words.pop(0) if words else "fold", self.offers(betting)
            kind = "call" if word in ("limp", "check") else word
            to = offers.get(kind, self.raise_size(betting) if kind == "raise" else 0.0)
            is_legal = betting.allows(kind, to) and not (kind == "fold" and betting.is_free)
            if not (kind in offers or (grafting and is_legal)) or (word == "limp" and betting.is_raised):
                return None
            betting = betting.after(kind, to)
        return None

    def raise_size(self, betting: Betting) -> float:
        """The spot's smallest size for a raise here, or else the usual one."""
        return (self._given_sizes(betting) or [_legal(betting, usual_size(betting))])[0]

    def _raises_named(self, name: str, lock: object) -> list[str]:
        """The histories at which a lock, by its name or its actions, needs a raise."""
        if (betting := self.find(name, grafting=True)) is None:
            return []
        turns = [turn for turn, action in enumerate(betting.line) if action.verb == "raise"]
        is_raising = isinstance(lock, Mapping) and any("raise" in str(word).lower() for word in lock)
        return [betting.history[:turn] for turn in turns] + [betting.history] * is_raising

    def _is_on_line(self, betting: Betting) -> bool:
        return self.now is not None and passes_through(self.now.line, betting.line)

    def _as_offered(self, end: Betting) -> Betting:
        """The same betting, with each raise named for its place among the sizes of its decision."""
        now = self.start
        while len(now.line) < len(end.line):
            _, kind, to, verb, chosen = end.line[len(now.line)]
            if verb == "raise":
                sizes = self._raises_on_offer(now)
                kind = RAISES[_with_size(sizes, to, len(sizes)).index(to)]
            now = now.after(kind, to, chosen)
        return now

    def _given_sizes(self, betting: Betting) -> list[float] | None:
        """The spot's own, if it has any for this raise, and none less than a full raise."""
        spot, raises, times, added = self.spot, betting.raises, 1.0, 0.0
        given: Sizes | None
        if raises:
            given, times = spot.reraise_by if raises == 1 else spot.fourbet_by, betting.highest
        elif limps := betting.limps:
            given, added = spot.iso_to, (limps - 1) * spot.big_blind
        else:
            given = spot.raise_to[betting.seat] if isinstance(spot.raise_to, tuple) else spot.raise_to
        if given is None:
            return None
        return sorted({_legal(betting, size * times + added) for size in sizes_in(given) if size})

    def _raises_on_offer(self, betting: Betting) -> list[float]:
        """A size that was asked for is offered wherever it is legal, and the usual one unless it commits
        and no lock names it.
        """
        if not betting.may_raise or (raises := betting.raises) >= _MOST_RAISES:
            return []
        if (given := self._given_sizes(betting)) is not None:
            return [size for size in given if betting.allows_raise(size)]
        is_again = raises == _MOST_RAISES - 1 and len(betting.line) > betting.seat
        most = (_COMMITTING_AGAIN if is_again else _COMMITTING) * betting.effective * _ROUNDING
        if betting.history in self._locked_raises:
            most = betting.effective / _ROUNDING
        if betting.least_raise > most:
            return []
        usual = _legal(betting, usual_size(betting))
        return [usual] if usual <= most else []

    def _offers_call(self, betting: Betting) -> bool:
        """To a limper, to the first two callers, and to whoever closes the betting."""
        if betting.is_free or not betting.may_raise:
            return True
        if not betting.is_raised:
            limpers = ("SB",) if self.spot.limpers is None else self.spot.limpers
            is_asked = limpers == "all" or betting.posts.seats[betting.seat] in limpers
            # One who follows a limper, or a jam that is no more than a limp, may limp too.
            return is_asked or betting.limps > 0
        # To one who is not in yet, the first callers are those of the hand. To the others, of this bet.
        is_cold = len(betting.line) == betting.seat
        calls = (
            sum([kind == verb == "call" for _, kind, _, verb, _ in betting.line])
            if is_cold
            else betting.callers
        )
        return calls < _MOST_CALLERS or betting.closes


def _legal(betting: Betting, to: float) -> float:
    return betting.posts.snapped(max(float(f"{to:.12g}"), betting.least_raise))


def beside(sizes: list[float], to: float) -> list[float]:
    """These sizes and one more, which takes the place of any that is much the same."""
    return _with_size([size for size in sizes if not isclose(size, to, rel_tol=_ALIKE)], to, len(RAISES))


def _with_size(sizes: list[float], to: float, most: int) -> list[float]:
    """These sizes and one more, which takes the place of the nearest if they would then be over `most`."""
    others = sorted(sizes, key=lambda size: abs(size - to))
    is_replacing = len(sizes) >= most or (others and isclose(others[0], to, rel_tol=1e-3))
    return sorted([to, *others[bool(is_replacing) :]])
