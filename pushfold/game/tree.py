"""The tree of decisions in one hand, as data."""

from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Flags, Floats, Integers
from pushfold.errors import InputError
from pushfold.game.posts import Posts, post
from pushfold.game.spot import Spot

ACTIONS = ("fold", "allin")
FOLD, ALLIN = range(len(ACTIONS))
LETTERS = "FA"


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
    ending_at: Integers  # [vertex] -> ending, or -1
    live: Flags  # [ending, seat]
    bets: Floats  # [ending, seat]: chips that count toward side pots


def build_tree(spot: Spot, max_allin: int | None = None) -> Tree:
    if max_allin is not None and (not isinstance(max_allin, Integral) or max_allin < 2):
        raise InputError("max_allin", f"must be a whole number of 2 or more, not {max_allin!r}")
    posts, seats = post(spot), spot.seats
    count = len(seats)
    decisions: list[Turn] = []
    vertices: list[tuple[int, int, tuple[int, ...]]] = []
    children: list[list[int]] = []
    endings: dict[int, str] = {}

    def grow(history: str, parent: int, last_action: tuple[int, ...], already_in: tuple[int, ...]) -> int:
        """Add the vertex at which the hand next stops, and everything below it."""
        seat = len(history)
        if seat < count and not posts.can_decide(seat, already_in):
            return grow(history + "A", parent, last_action, (*already_in, seat))
        if seat < count and len(already_in) >= (max_allin or count):
            return grow(history + "F", parent, last_action, already_in)
        vertex = len(vertices)
        vertices.append((parent, seat if seat < count else -1, last_action))
        children.append([-1] * len(ACTIONS))
        if seat == count:
            endings[vertex] = history
            return vertex
        facing = "+".join(seats[rival] for rival in already_in)
        name = f"{seats[seat]} vs {facing}" if facing else seats[seat]
        decisions.append(Turn(history, name, seat, ACTIONS, vertex))
        for action, letter in enumerate(LETTERS):
            acted = (*last_action[:seat], len(vertices), *last_action[seat + 1 :])
            now_in = already_in if action == FOLD else (*already_in, seat)
            children[vertex][action] = grow(history + letter, vertex, acted, now_in)
        return vertex

    grow("", 0, (0,) * count, ())
    parent, actor, last_action = (np.array(column) for column in zip(*vertices, strict=True))
    live = np.array([[letter != "F" for letter in history] for history in endings.values()])
    return Tree(
        decisions=tuple(sorted(decisions, key=_reading_order)),
        posts=posts,
        parent=parent,
        children=np.array(children),
        actor=actor,
        last_action=last_action,
        endings=np.array(list(endings)),
        ending_at=np.where(actor < 0, (actor < 0).cumsum() - 1, -1),
        live=live,
        bets=np.where(live, posts.all_in, posts.posted),
    )


def _reading_order(turn: Turn) -> tuple[int, int, str]:
    """Each seat's push, then the calls against it, then the overcalls."""
    opener = (turn.history + "A").index("A")
    return opener, turn.history.count("A"), turn.history + "A"
