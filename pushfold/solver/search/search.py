"""A tree, the values of its endings, and a strategy: describing it, valuing it, and growing the tree."""

from collections.abc import Callable

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.cards.classes import CLASS_COUNT
from pushfold.game.tree import TreeBuilder
from pushfold.parallel.threads import run_jobs
from pushfold.showdown.removal import PRIOR
from pushfold.solver.endings.values import Endings, Precision, Ranges
from pushfold.solver.search.pacing import branches_of, round_of
from pushfold.solver.search.ranges import describe, room_to_describe, spread_weights
from pushfold.solver.search.state import grown_state, layout_of, root_state
from pushfold.solver.search.tuning import (
    DECISIONS_A_CUT,
    FAIR_SIZE,
    MOST_GROWN,
    ON_THE_WAY,
    WORK_FOR_THREADS,
    Tuning,
)
from pushfold.solver.search.values import evaluate


class Search:
    """Between calls, `state` follows from the answer so far."""

    def __init__(
        self, builder: TreeBuilder, endings: Endings, tuning: Tuning, bunching: bool, threads: int
    ) -> None:
        """`endings` are those of the builder's tree."""
        self.builder, self.endings, self.tuning, self.threads = builder, endings, tuning, threads
        self.rounds, self.work, self.target, self._bunching = 0, 0.0, 0.0, bunching
        self.focus: dict[int, float] = {0: 1.0}
        """By vertex: decisions that matter as if they were reached this often."""
        self.tree, outcomes = endings.tree, endings.outcomes
        self._folding_ends_interest = not outcomes.payoffs.in_money and not outcomes.looks_ahead
        self.layout = layout_of(self.tree, self._folding_ends_interest)
        self.state = grown_state(root_state(len(outcomes.before)), self.tree)
        self._share_out()

    def start_from(self, vertex: int, strategy: Floats, trembles: Floats | None = None) -> None:
        """Give a decision `strategy` [action, class], and with `trembles` hold it to both.

        Call `describe` before playing on.
        """
        actions, state = self.tree.actions_at(vertex), self.state
        state.strategy[actions, :CLASS_COUNT] = strategy
        if trembles is not None:
            state.trembles[actions, :CLASS_COUNT] = trembles
            self.layout.held[vertex] = self.layout.locked[vertex] = True
            state.tremble_mass[actions] = self.tuning.assumed * trembles.any(axis=1)

    def lock(self, vertex: int, strategy: Floats) -> None:
        self.start_from(vertex, strategy)
        self.layout.locked[vertex] = True

    def free_turns(self) -> Integers:
        """The vertices of the decisions that are not locked."""
        return np.flatnonzero((self.tree.actor >= 0) & ~self.layout.locked)

    def answer(self) -> tuple[Singles, ...]:
        """A copy of the strategy, for `restore`."""
        state = self.state
        return state.strategy.copy(), state.trembles[state.tremble_mass > 0], state.tremble_mass.copy()

    def restore(self, answer: tuple[Singles, ...]) -> None:
        state = self.state
        state.strategy[:], state.trembles[answer[2] > 0], state.tremble_mass[:] = answer
        self.describe()

    def describe(self) -> None:
        def work(turns: Integers) -> None:
            describe(self.layout, self.state, turns, 0.0, self._bunching, *room_to_describe())

        work(self._turns[0])
        run_jobs(work, self._turns[1:], self.threads)

    def evaluate(self) -> Floats:
        """Set the EV of every action, and return [seat]: what a best response is worth."""
        rows, best = np.arange(len(self.tree.parent)), np.zeros(self.tree.live.shape[1])

        def work(seats: range) -> None:
            values = np.empty_like(self.state.ev)
            for seat in seats:
                evaluate(self.layout, self.endings.estimate, self.state, seat, rows, values)
                best[seat] = (values[0] * PRIOR).sum(dtype=float)

        jobs = min(max(len(self._turns) - 1, 1), len(best))
        run_jobs(work, [range(job, len(best), jobs) for job in range(jobs)], self.threads)
        return best

    def weights(self, least_chance: float = 0.0) -> tuple[Floats, Floats]:
        """[vertex]: how much each matters as the hand is played, and at the most if one action is changed."""
        tree, (played, deviating) = self.tree, np.zeros((2, len(self.tree.parent)))
        played[list(self.focus)] = list(self.focus.values())
        deviating[0] = played[0]
        spread_weights(tree.parent, self.state.reach, least_chance, played, deviating)
        # The ranges that a decision faces matter to it too.
        for vertex, weight in self.focus.items():
            while vertex:
                vertex = tree.parent[vertex]
                played[vertex] = max(played[vertex], ON_THE_WAY * weight)
        return played, np.maximum(played, deviating)

    def importance(self) -> Floats:
        """[vertex]: both weights in one."""
        played, deviating = self.weights(self.tuning.least_chance)
        return np.maximum(played, self.tuning.deviation * deviating)

    def shares(self, acted: Integers | None = None) -> Floats:
        """[ending, seat]: the chance of the ending, once that seat has taken its last action, or this one."""
        reach, acted = self.state.reach, self.endings.acted if acted is None else acted
        shares: Floats = reach[self.tree.endings, None] / reach[acted]
        return shares

    def answered(self, actions: Integers) -> Singles:
        """[action, class]: the strategy topped up with its trembles, which is what the replies answer."""
        state, earlier = self.state, self.tree.earlier_action[self.tree.parent[actions]]
        trembles = state.trembles[actions]
        width = (PRIOR * state.ranges[earlier] * trembles).sum(axis=1) + 1e-35
        scale = state.tremble_mass[actions] * state.mass[earlier] / width
        shares: Singles = state.strategy[actions] + scale[:, None] * trembles
        return shares

    def refresh(self, precision: Precision, tick: Callable[[], None] = lambda: None) -> None:
        """Value every ending for the ranges as they were last described."""
        state, weight = self.state, self.importance() if self.tuning.values_deviations else self.weights()[0]
        weights = weight[self.tree.parent[self.endings.acted]] * self.shares() ** 2
        self.endings.refresh(Ranges(state.ranges, state.odds, state.depletion), weights, precision, tick)

    @property
    def left_out(self) -> float:
        """The share of hands that come to a cut."""
        return float(self.state.reach[self.tree.endings] @ self.tree.cuts)

    @property
    def likeliest_guess(self) -> float:
        """The reach of the commonest decision that has a raise whose replies are only guessed."""
        tree = self.tree
        return float(self.state.reach[tree.parent[tree.endings[tree.guesses]]].max(initial=0))

    def grow(self, least: float, left_out: float = 1.0) -> bool:
        """Open the likeliest cuts until the rest are met in at most `left_out` of hands and, while the tree
        is of a fair size, those that weigh `least` or more. Say if any were, and refresh after it."""
        tree, (played, deviating), tuning = self.tree, self.weights(), self.tuning
        cuts = tree.endings[tree.cuts]
        likeliest = np.argsort(-self.state.reach[cuts], kind="stable")
        needed = likeliest[self.state.reach[cuts[likeliest]][::-1].cumsum()[::-1] > left_out]
        needed = needed[: max(MOST_GROWN - len(tree.turns), 0) // DECISIONS_A_CUT]
        deviation = np.where(tree.guesses[tree.cuts], tuning.guess_deviation, tuning.growth_deviation)
        weights = np.maximum(played[cuts], deviation * deviating[cuts])
        weights[needed] = 0
        room = max((FAIR_SIZE - len(tree.turns)) // DECISIONS_A_CUT - len(needed), 0)
        heaviest = np.argsort(-weights, kind="stable")[: min((weights >= least).sum(), room)]
        opened = cuts[np.concatenate([needed, heaviest])]
        if len(opened):
            self.open(opened)
        return bool(len(opened))

    def open(self, cuts: Integers) -> None:
        """Go on past the cuts at these vertices, and past those that the builder was told to include."""
        self.tree = self.builder.build(cuts.tolist())
        self.endings.grow(self.tree)
        self.layout = layout_of(self.tree, self._folding_ends_interest, self.layout)
        self.state = grown_state(self.state, self.tree)
        self._share_out()
        self.describe()

    def _share_out(self) -> None:
        tree = self.tree
        is_shared = self.threads > 1 and len(tree.parent) > WORK_FOR_THREADS
        self.branches = branches_of(tree, self.threads) if is_shared else np.zeros_like(tree.parent)
        every = np.ones(len(tree.parent), bool)
        trunk, parts, *_ = round_of(tree, every, ~every, self.branches, self.threads)
        self._turns = [part.turns for part in (trunk, *parts)]
