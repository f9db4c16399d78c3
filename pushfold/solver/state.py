"""The arrays that fictitious play works on. Those by class are float32 and LANES wide."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Flags, Floats, Integers, Singles
from pushfold.cards.classes import CLASS_COMBOS, CLASS_COUNT, COMBO_COUNT
from pushfold.game.tree import FOLD, Tree
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.removal import padded
from pushfold.showdown.two_way import two_way_table
from pushfold.solver.outcomes import Outcomes
from pushfold.solver.sketch import Sketch

# Every range holds a trace of every hand, so that a decision nobody reaches still has a sensible answer.
TRACE = 1e-7
PRIOR = padded(CLASS_COMBOS / COMBO_COUNT)


class Layout(NamedTuple):
    """The tree as kernels read it. See `Tree`."""

    parent: Integers
    children: Integers
    actor: Integers
    last_action: Integers
    ending_at: Integers
    row_of: Integers  # [ending, seat] -> row of `Outcomes`, or -1 for a seat that folded
    leaning_of: Integers  # [ending, seat] -> row of `State.leanings`
    folds: Flags  # [vertex]: whether a fold leads here
    locked: Flags  # [vertex]
    done: Flags  # [vertex]: a fold after which nothing that happens changes that seat's value
    # [rival's class, own class]: the chance that the rival is dealt that class, then that times own equity.
    # The last row is for `trace`.
    versus: Singles
    trace: Singles  # [class]: the hands that go all in by mistake, mostly good ones


class State(NamedTuple):
    """By vertex (the action that leads to it) unless noted. Values are as in `Outcomes.gains`."""

    strategy: Singles  # how often each class takes the action
    ranges: Singles  # how often each class gets here, trace included
    demand: Singles  # [vertex, rank]: of the folds so far, as in `removal`
    weights: Singles  # at a decision: what those folds do to the chance of each class
    sums: (
        Singles  # [vertex, 3, class]: the rows of `Layout.versus` summed over the range, and the range summed
    )
    frequency: Singles  # the chance of the action, given the folds and that an opponent holds each class
    odds: Singles  # how often each class loses to the range for each time that it wins
    link: Singles  # [seat, vertex]: how those already in scale that chance, as that seat sees it
    reach: Floats
    ev: Singles  # of the action, for each class
    choice: Singles  # at a decision: the vertex that each class's best response picks
    offsets: Singles  # [row, class]: the true value less the sketch, at the last refresh
    means: Singles  # [ending, seat]: the mean value over all hands, which a seat that folded receives
    leanings: Singles  # [row, class]: what the cards that it folded add to that; row 0 stays zero
    resting: Singles  # [seat, vertex, class]: the last value of a decision that is sitting rounds out
    best: Singles  # [seat, class]: the value of a best response
    # Room for the kernels to work in.
    values: Singles
    scratch: Singles
    indices: Integers


@cache
def _versus_and_trace() -> tuple[Singles, Singles]:
    table = two_way_table()
    win, tie, lose = table.odds * (CLASS_COMBOS[:, None] / 1225).astype(np.float32)
    versus = np.hstack([win + tie + lose, win + tie / 2])
    versus[:, CLASS_COUNT:LANES] = versus[:, LANES + CLASS_COUNT :] = PRIOR[:CLASS_COUNT, None]
    trace = TRACE * (1 + 50 * table.place) ** -2
    return np.vstack([versus, (trace[:, None] * versus).sum(axis=0)]).astype(np.float32), padded(trace)


def layout_of(tree: Tree, outcomes: Outcomes, sketch: Sketch) -> Layout:
    row_of = np.full(tree.live.shape, -1)
    row_of[sketch.ending, outcomes.row_seat] = np.arange(len(sketch.ending))
    # Only prizes make a player who has folded care who wins.
    watched = np.broadcast_to((outcomes.players[:, None] == 2) & outcomes.payoffs.in_money, row_of.shape)
    leaning_of = watched * watched.cumsum().reshape(row_of.shape)
    folds, locked = np.zeros((2, len(tree.parent)), np.bool_)
    folds[tree.children[tree.actor >= 0, FOLD]] = True
    return Layout(
        tree.parent,
        tree.children,
        tree.actor,
        tree.last_action,
        tree.ending_at,
        row_of,
        leaning_of,
        folds,
        locked,
        folds & (not outcomes.payoffs.in_money and not outcomes.looks_ahead),
        *_versus_and_trace(),
    )


def first_state(tree: Tree, layout: Layout, sketch: Sketch) -> State:
    """Start from a guess: each player already in halves the share of hands that go in."""
    vertices, seats = tree.last_action.shape
    strategy = np.ones((vertices, LANES), np.float32)
    turns = [turn.vertex for turn in tree.decisions]
    widths = np.array([0.25 / 2 ** turn.history.count("A") for turn in tree.decisions])
    allin = padded(two_way_table().place < widths[:, None])
    options = tree.children[turns]
    opens = options >= 0
    shares = np.where(np.arange(options.shape[1])[:, None] == FOLD, 1 - allin[:, None], allin[:, None])
    shares[:, FOLD + 1 :] /= opens[:, FOLD + 1 :].sum(axis=1)[:, None, None]
    strategy[options[opens]] = shares[opens]
    any_two = layout.versus.sum(axis=0, dtype=float).astype(np.float32)
    return State(
        strategy=strategy,
        ranges=np.ones_like(strategy),
        demand=np.zeros((vertices, 13), np.float32),
        weights=np.ones_like(strategy),
        sums=np.ones((vertices, 3, LANES), np.float32),
        frequency=np.ones_like(strategy),
        odds=np.tile(any_two[:LANES] / any_two[LANES:] - 1, (vertices, 1)),
        link=np.ones((seats, vertices), np.float32),
        reach=np.ones(vertices),
        ev=np.zeros_like(strategy),
        choice=np.zeros_like(strategy),
        offsets=np.zeros((len(sketch.ending), LANES), np.float32),
        means=sketch.means.copy(),
        leanings=np.zeros((layout.leaning_of.max() + 1, LANES), np.float32),
        resting=np.empty((seats, vertices, LANES), np.float32),
        best=np.zeros((seats, LANES), np.float32),
        values=np.zeros_like(strategy),
        scratch=np.empty((3, LANES), np.float32),
        indices=np.empty(LANES + vertices, np.int64),
    )
