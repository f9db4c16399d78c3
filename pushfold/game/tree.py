"""The tree of decisions in one hand, as data.

With calls the whole tree can be huge, and most of it is hardly ever reached. It is then cut short where
several players are in already, and a search opens the cuts that matter. At a cut those who are left to act
fold, but for any who are committed; and so that no raise wins for nothing, one player may call it.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pushfold.arrays import Flags, Floats, Integers
from pushfold.errors import InputError
from pushfold.game.betting import Betting, Line
from pushfold.game.posts import Posts
from pushfold.game.rules import Offers, Rules
from pushfold.game.seats import no_such_decision
from pushfold.game.spot_fields import SpotFields

MAX_DECISIONS = 20_000
_ALWAYS_ANSWERED = 3  # players' entries into the pot; after more, the tree may be cut
_SMALL_TREE = 200  # decisions: one with fewer is not worth cutting
_COMMITTED = 0.6  # of what a call comes to


class Turn(NamedTuple):
    """A real decision."""

    betting: Betting
    offers: Offers
    may_call: bool
    """Whether the game knows a call short of all in here, on offer or not."""
    vertex: int = -1

    @staticmethod
    def at(rules: Rules, betting: Betting, offers: Offers | None = None, vertex: int = -1) -> "Turn":
        return Turn(betting, offers or rules.offers(betting), rules.may_call(betting), vertex)

    @property
    def history(self) -> str:
        return self.betting.history

    @property
    def name(self) -> str:
        return self.betting.name

    @property
    def seat(self) -> int:
        return self.betting.seat

    @property
    def line(self) -> Line:
        return self.betting.line

    @property
    def turn(self) -> int:
        """How many turns this seat has had before."""
        return sum([action.seat == self.betting.seat for action in self.line[self.betting.seat :]])

    @property
    def droppable(self) -> tuple[str, ...]:
        """The ways of playing on, if the decision could do without any one of them."""
        return self.actions[1:] if self.may_call and len(self.offers) > 2 else ()

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(self.offers)

    @property
    def to(self) -> dict[str, float]:
        """For each action but the fold, the chips then in front of the player."""
        return {kind: self.betting.action(kind, to).to for kind, to in self.offers.items() if kind != "fold"}


@dataclass(frozen=True)
class Tree:
    """Vertices are decisions and endings. Each comes after its parent, and keeps its number as a tree grows.

    A vertex also stands for the action that leads to it, and so for the range that takes that action.
    Vertex 0 stands for any two cards, the range of a seat that has not acted.
    """

    posts: Posts
    turns: tuple[Turn, ...]
    bettings: tuple[Betting, ...]  # [vertex]
    parent: Integers  # [vertex]; 0 at the root
    children: Integers  # [vertex, action], in the order of `Turn.actions` and then -1s
    actor: Integers  # [vertex]: the seat to act, or -1 at an ending
    last_action: Integers  # [vertex, seat]: the vertex of that seat's latest action
    folds: Flags  # [vertex]: whether a fold leads here
    entries: Integers  # [vertex]: how many actions on the way were not folds
    endings: Integers  # [ending] -> vertex
    ending_at: Integers  # [vertex] -> the ending that it is, or that passive play leads to
    cuts: Flags  # [ending]: whether it stands for decisions that may yet be opened
    guesses: Flags  # [ending]: whether it is a cut at which someone is taken to call
    defenders: Flags  # [ending, seat]: the one who then calls only with the hands that gain by it
    live: Flags  # [ending, seat]
    bets: Floats  # [ending, seat]: chips that count toward side pots, antes too
    sees_flop: Flags  # [ending]

    @cached_property
    def decisions(self) -> tuple[Turn, ...]:
        """In the order in which people read them."""
        return tuple(sorted(self.turns, key=lambda turn: turn.betting.reading_order))

    @cached_property
    def vertex_of(self) -> dict[str, int]:
        """By history."""
        return {betting.history: vertex for vertex, betting in enumerate(self.bettings)}

    @cached_property
    def earlier_action(self) -> Integers:
        """[vertex]: at a seat's later turn, the vertex of its last action; elsewhere 0."""
        earlier: Integers = self.last_action[np.arange(len(self.actor)), self.actor] * (self.actor >= 0)
        return earlier

    @cached_property
    def in_order(self) -> Integers:
        """The vertices from the root down, with each decision just before the rows of its actions."""
        return np.argsort(np.where(self.actor < 0, np.arange(len(self.actor)), self.children[:, 0] - 0.5))

    def actions_at(self, vertex: int) -> Integers:
        """The vertices of a decision's actions."""
        children: Integers = self.children[vertex][self.children[vertex] >= 0]
        return children

    def end(self, ending: int) -> Betting:
        """At a cut, the betting is not over."""
        return self.bettings[int(self.endings[ending])]

    def flop_order(self, endings: Integers) -> Integers:
        """[ending, slot]: the live seats in order of action after the flop, and then -1s."""
        seats = np.roll(np.arange(self.live.shape[1]), -self.posts.first_on_flop)
        order = seats[np.argsort(~self.live[endings][:, seats], axis=1, kind="stable")]
        return np.where(np.take_along_axis(self.live[endings], order, axis=1), order, -1)


class TreeBuilder:
    """Grows the tree of one game. Until the first `build`, it can be told how to depart from the rules."""

    def __init__(self, spot: SpotFields, max_allin: int | None = None) -> None:
        self.rules = Rules(spot, max_allin)
        self.offered: dict[str, Offers] = {}
        """By history: what a decision offers, in place of what the rules do."""
        self.closed: set[str] = set()
        """Histories at which the hand is taken to end, as at a cut that is never opened."""
        self._wanted: set[str] = set()
        self._turns: list[Turn] = []
        self._bettings = [self.rules.reached(self.rules.start)]
        # By vertex: its parent, which of the parent's actions it is, if that folds, entries, last actions.
        self._rows = [(0,) * (4 + len(spot.stacks))]
        self._table: Integers = np.zeros((0, len(self._rows[0])), int)  # those rows, up to the last tree
        self._tree: Tree | None = None
        wanted = [self.rules.now, *map(self.rules.find, spot.locks or ())] if spot.calls else []
        self.include(betting.history for betting in wanted if betting)

    def include(self, histories: Iterable[str]) -> None:
        """Have later trees hold these decisions, and all on the way."""
        for history in histories:
            while history and history not in self._wanted:
                self._wanted.add(history)
                history = history[:-1]

    def close_beside(self, line: Line) -> None:
        """End the hand wherever play leaves this line before its end."""
        now = self._bettings[0]
        while len(now.line) < len(line):
            taken = line[len(now.line)]
            for kind, to in self._offers(now).items():
                if kind != taken.kind:
                    self.closed.add(self.rules.reached(now.after(kind, to)).history)
            now = self.rules.reached(now.after(taken.kind, taken.to))

    def build(self, opening: Iterable[int] = ()) -> Tree:
        """The tree so far, going on past the cuts at these vertices too."""
        if self._tree is None:
            waiting = [0] * (not self._bettings[0].is_over)
        else:
            cuts = self._tree.endings[self._tree.cuts].tolist()
            waiting = sorted(
                {*opening, *(cut for cut in cuts if self._bettings[cut].history in self._wanted)}
            )
        while waiting or self._tree is None:
            cuts = self._open(waiting)
            waiting = cuts if len(self._turns) < _SMALL_TREE else []
            if not waiting:
                self._tree = self._as_arrays()
        return self._tree

    def _offers(self, betting: Betting) -> Offers:
        return self.offered.get(betting.history) or self.rules.offers(betting)

    def _open(self, waiting: list[int]) -> list[int]:
        """Add these decisions and those that always go with them, and return the new cuts."""
        bettings, rows, reached, cuts = self._bettings, self._rows, self.rules.reached, list[int]()
        always = _ALWAYS_ANSWERED if self.rules.spot.calls else math.inf
        while waiting:
            vertex = waiting.pop()
            betting, row = bettings[vertex], rows[vertex]
            offers, before, behind = self._offers(betting), row[4 : 4 + betting.seat], row[5 + betting.seat :]
            self._turns.append(Turn.at(self.rules, betting, offers, vertex))
            for column, (kind, to) in enumerate(offers.items()):
                child, following, folds = len(rows), reached(betting.after(kind, to)), kind == "fold"
                entries = row[3] + (not folds)
                bettings.append(following)
                rows.append((vertex, column, folds, entries, *before, child, *behind))
                if following.seat < 0 or following.history in self.closed:
                    continue
                (
                    waiting if entries <= always or not column or following.history in self._wanted else cuts
                ).append(child)
            if len(self._turns) > MAX_DECISIONS:
                raise TreeTooLarge(self.rules.spot)
        return cuts

    def _as_arrays(self) -> Tree:
        """Only what is new since the last tree is read from Python's objects."""
        smaller, posts = self._tree, self._bettings[0].posts
        known = len(smaller.parent) if smaller else 0
        added = np.array(self._rows[known:], int).reshape(-1, len(self._rows[0]))
        rows = self._table = np.concatenate([self._table, added])
        (parent, column, folds, entries), last_action = (
            np.ascontiguousarray(rows[:, :4].T),
            rows[:, 4:].copy(),
        )
        actor, children = np.full(len(rows), -1), np.full((len(rows), max(column.max() + 1, 2)), -1)
        actor[[turn.vertex for turn in self._turns]] = [turn.betting.seat for turn in self._turns]
        children[parent[1:], column[1:]] = np.arange(1, len(rows))
        endings, passive_end = (
            np.flatnonzero(actor < 0),
            np.where(actor < 0, np.arange(len(rows)), children[:, 0]),
        )
        while (actor[passive_end] >= 0).any():
            passive_end = passive_end[passive_end]
        new = endings[endings >= known]
        ends = _settle_ends(
            posts, [self._bettings[end] for end in new.tolist()], last_action[new] > 0, self.closed
        )
        if smaller:
            kept = actor[smaller.endings] < 0
            ends = {name: np.concatenate([getattr(smaller, name)[kept], part]) for name, part in ends.items()}
        return Tree(
            posts=posts,
            turns=tuple(self._turns),
            bettings=tuple(self._bettings),
            parent=parent,
            children=children,
            actor=actor,
            last_action=last_action,
            folds=folds > 0,
            entries=entries,
            endings=endings,
            ending_at=endings.searchsorted(passive_end),
            **ends,
        )


def _settle_ends(posts: Posts, ends: list[Betting], have_acted: Flags, closed: set[str]) -> dict[str, Any]:
    """The fields of a `Tree` that say how these endings leave the table."""
    room, seats = np.array(posts.room), np.arange(len(posts.seats))
    bets = np.array([end.bets for end in ends]).reshape(-1, len(seats))
    live = np.array([sum([1 << seat for seat in end.live]) for end in ends], int)[:, None] >> seats & 1 > 0
    highest = (bets * live).max(axis=1, keepdims=True)
    due = np.minimum(room, highest)
    owing = live & (bets < due) & np.array([end.seat >= 0 for end in ends], bool)[:, None]
    calling = owing & (bets > _COMMITTED * due)
    is_unmatched = ((live & ~owing | calling) & (due == highest)).sum(axis=1, keepdims=True) < 2
    invested = np.where(owing & have_acted, bets, -1)
    defenders = is_unmatched & ~calling & (invested >= 0) & (seats == invested.argmax(axis=1, keepdims=True))
    calling |= defenders
    bets, live = np.where(calling, due, bets), live & ~owing | calling
    cuts = np.array([end.seat >= 0 and end.history not in closed for end in ends], bool)
    return {
        "cuts": cuts,
        "guesses": cuts & calling.any(axis=1),
        "defenders": defenders,
        "live": live,
        "bets": bets + posts.antes,
        "sees_flop": (live & (bets < room)).sum(axis=1) > 1,
    }


class TreeTooLarge(InputError):
    def __init__(self, spot: SpotFields) -> None:
        fewer_limpers = ["fewer limpers (--limpers)"] if spot.limpers else []
        cures = [*fewer_limpers, "no reraise (--reraise-by 0)", "a limit on the players in (--max-allin 3)"]
        reason = f"this game has over {MAX_DECISIONS:,} common decisions; shrink it with {' or '.join(cures)}"
        super().__init__("calls", reason)

    def __reduce__(self) -> tuple[type, tuple[str, str]]:
        return InputError, (self.field, self.reason)


def build_tree(spot: SpotFields, max_allin: int | None = None) -> Tree:
    """The whole tree or, with calls, the part that every solve starts from."""
    return TreeBuilder(spot, max_allin).build()


def walk(rules: Rules, offers_at: Callable[[Betting], Offers | None]) -> Iterator[Turn]:
    """The decisions of a stored tree, without vertices. `offers_at` gives None for one that it lacks."""
    waiting = [rules.start]
    while waiting:
        betting = rules.reached(waiting.pop())
        if not betting.is_over and (offers := offers_at(betting)):
            yield Turn.at(rules, betting, offers)
            waiting += [betting.after(kind, to) for kind, to in offers.items()]


def find_turn(spot: SpotFields, name: str, field: str, max_allin: int | None = None) -> Turn:
    """A decision of the game by its name, whether or not a tree holds it. It has no vertex."""
    rules = Rules(spot, max_allin)
    if betting := rules.find(name):
        return Turn.at(rules, betting)
    names = [turn.name for turn in build_tree(spot, max_allin).decisions]
    raise InputError(field, no_such_decision(name, names, spot.seats))
