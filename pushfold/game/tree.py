"""The tree of decisions in one hand, as data."""

from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Flags, Floats, Integers
from pushfold.errors import InputError
from pushfold.game.posts import Posts, post
from pushfold.game.spot import Spot

ACTIONS = ("fold", "allin", "raise")
FOLD, ALLIN, RAISE = range(len(ACTIONS))
LETTERS = "FAR"


class Turn(NamedTuple):
    """A real decision."""

    history: str
    name: str
    seat: int
    actions: tuple[str, ...]
    vertex: int


@dataclass(frozen=True)
class Tree:
    """Vertices are decisions and endings, numbered so that parents come first.

    A vertex also stands for the action that leads to it, and so for the range that takes that action.
    Vertex 0 stands for any two cards, the range of a seat that has not acted.
    """

    decisions: tuple[Turn, ...]
    posts: Posts
    parent: Integers  # [vertex]; 0 at the root
    children: Integers  # [vertex, action]; -1 for an action that is not open
    actor: Integers  # [vertex]: the seat to act, or -1 at an ending
    last_action: Integers  # [vertex, seat]: the vertex of that seat's latest action
    endings: Integers  # [ending] -> vertex
    ending_at: Integers  # [vertex] -> the ending that it is, or the first one below it
    live: Flags  # [ending, seat]
    bets: Floats  # [ending, seat]: chips that count toward side pots

    @property
    def earlier_action(self) -> Integers:
        """[vertex]: at a raiser's second turn, the vertex of the raise; elsewhere 0."""
        earlier: Integers = self.last_action[np.arange(len(self.actor)), self.actor] * (self.actor >= 0)
        return earlier


class _Growth:
    """A tree under construction."""

    def __init__(self, spot: Spot, max_allin: int | None) -> None:
        self.posts, self.seats = post(spot), spot.seats
        self.most_in = max_allin or len(self.seats)
        self.open_actions = 2 if spot.raise_to is None else 3
        self.decisions: list[Turn] = []
        self.vertices: list[tuple[int, int, tuple[int, ...], list[int]]] = []
        self.endings: dict[int, str] = {}

    def grow(
        self, history: str, parent: int, last_action: tuple[int, ...], already_in: tuple[int, ...]
    ) -> int:
        """Add the vertex at which the hand next stops, and everything below it."""
        seat, raiser = len(history), history.find("R")
        if seat >= len(self.seats):
            called = seat == len(self.seats) and raiser >= 0 and self.posts.is_reraised(already_in[1:])
            seat = raiser if called else -1
        elif not self.posts.can_decide(seat, already_in):
            return self.grow(history + "A", parent, last_action, (*already_in, seat))
        elif len(already_in) >= self.most_in:
            return self.grow(history + "F", parent, last_action, already_in)
        vertex, children = len(self.vertices), [-1] * self.open_actions
        self.vertices.append((parent, seat, last_action, children))
        if seat < 0:
            self.endings[vertex] = history
            return vertex
        actions = ACTIONS if not already_in and self.posts.can_raise(seat) else ACTIONS[:RAISE]
        self.decisions.append(Turn(history, self._name(seat, already_in, raiser), seat, actions, vertex))
        for action in range(len(actions)):
            acted = (*last_action[:seat], len(self.vertices), *last_action[seat + 1 :])
            now_in = already_in if action == FOLD else (*already_in, seat)
            children[action] = self.grow(history + LETTERS[action], vertex, acted, now_in)
        return vertex

    def _name(self, seat: int, already_in: tuple[int, ...], raiser: int) -> str:
        players = (seat, *(rival for rival in already_in if rival != seat))
        own, *rivals = (self.seats[player] + ":raise" * (player == raiser) for player in players)
        return f"{own} vs {'+'.join(rivals)}" if rivals else own


def build_tree(spot: Spot, max_allin: int | None = None) -> Tree:
    if max_allin is not None and (not isinstance(max_allin, Integral) or max_allin < 2):
        raise InputError("max_allin", f"must be a whole number of 2 or more, not {max_allin!r}")
    growth, count = _Growth(spot, max_allin), len(spot.stacks)
    growth.grow("", 0, (0,) * count, ())
    parent, actor, last_action, children = (np.array(column) for column in zip(*growth.vertices, strict=True))
    # A letter for each seat, then one for the raiser's second turn.
    letters = np.array([list(history.ljust(count + 1)) for history in growth.endings.values()])
    first, second, posts = letters[:, :count], letters[:, count:], growth.posts
    all_in = (first == "A") | ((first == "R") & (second == "A"))
    return Tree(
        decisions=tuple(sorted(growth.decisions, key=_reading_order)),
        posts=posts,
        parent=parent,
        children=children,
        actor=actor,
        last_action=last_action,
        endings=np.array(list(growth.endings)),
        ending_at=(actor < 0).cumsum() - (actor < 0),
        live=all_in | ((first == "R") & (second != "F")),
        bets=np.where(all_in, posts.all_in, np.where(first == "R", posts.raised, posts.posted)),
    )


def _reading_order(turn: Turn) -> tuple[int, bool, int, bool, str]:
    """Each seat's push, the calls against it and the overcalls; then the same for its raise."""
    history = turn.history
    opener = len(history) - len(history.lstrip("F"))
    return opener, "R" in history, history.count("A"), len(history) == turn.seat, history + "A"
