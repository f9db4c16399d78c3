"""Rounds of play wherever a seat can act twice. Each is three jobs: ranges, flops, and values."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from pushfold.arrays import Flags, Integers, Singles
from pushfold.showdown.evaluator import LANES
from pushfold.showdown.two_way import two_way_table
from pushfold.solver.search.accuracy import Accuracy
from pushfold.solver.search.agreement import try_settling
from pushfold.solver.search.pacing import Part, Round, periods_by_weight, periods_of, round_of
from pushfold.solver.search.ranges import describe, room_to_describe
from pushfold.solver.search.search import Search
from pushfold.solver.search.settling import take_means, tidy
from pushfold.solver.search.state import lengthened
from pushfold.solver.search.tuning import (
    BOLD_SETTLING,
    COMMON_DECISION,
    CRUMB,
    DUST,
    FIRST_ROUNDS,
    FLOP_PERIODS,
    GUESS_DOUBT,
    HEAD_START,
    HEDGING,
    LEAST_TREMBLING,
    SETTLING,
    TREMBLING,
    TWINS,
    USUAL_STAKE,
    USUAL_TARGET,
    WORK_A_ROUND,
)
from pushfold.solver.search.weighing import Memory, logits_of, play_round, room_to_play


class Hedge:
    """The search's own strategy is the answer: the mean of those played here."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self._memory = Memory(*(np.zeros((1, *shape), np.float32) for shape in [(LANES,)] * 4 + [()] * 2))
        self._playing, self._values = np.zeros((2, 1, LANES), np.float32)
        self._rule = HEDGING._replace(per_big_blind=np.float32(1 / search.endings.big_blind))
        self._follow_tree()

    def resume(self) -> None:
        search = self.search
        search.refresh(search.tuning.opening[0].precision)
        self._restart(np.flatnonzero(search.tree.actor >= 0), HEAD_START, 0.0)
        search.rounds = HEAD_START

    def _restart(self, turns: Integers, age: int, doubt: float) -> None:
        """Play on from the search's strategy at these decisions, as if after so many rounds.

        Every action starts with a chance of `doubt` or more.
        """
        children, state, memory = self.search.tree.children[turns], self.search.state, self._memory
        actions = children[children >= 0]
        self._playing[actions] = strategy = state.strategy[actions]
        memory.logits[actions], memory.age[turns], memory.unrest[actions] = (
            logits_of(strategy + np.float32(doubt)),
            age,
            0,
        )
        memory.played[actions] = (
            state.ranges[actions] + self._rule.absent * strategy * state.mass[actions, None] if age else 0
        )

    def play(self, count: int, tick: Callable[[], None]) -> None:
        """`count` must be a multiple of every period."""
        search = self.search
        search.evaluate()
        if len(self._playing) < len(search.tree.parent):
            # New decisions catch up first, or they would mislead those above them.
            only_new = self._follow_tree().astype(int)
            self._play(only_new, only_new, FIRST_ROUNDS, tick)
        self._play(*self._periods(), count, tick)
        search.rounds += count
        take_means(search.layout, self._memory.played, search.state.strategy, room_to_play()[0])
        search.describe()

    def finish(self, accuracy: Accuracy) -> Accuracy:
        """Drop the largest crumbs that the target can afford."""
        for crumb in (CRUMB, CRUMB / 2, 0.0):
            if tidied := try_settling(self.search, accuracy, partial(self._tidy, crumb)):
                return tidied
        return accuracy

    def _tidy(self, crumb: float, tolerance: Singles) -> None:
        search = self.search
        # The rarer a decision, the further its hands may move.
        shares = (SETTLING * search.target / search.importance().clip(1e-12)).clip(SETTLING, 1)
        if crumb == CRUMB:  # The boldest try also moves the replies to what nobody does.
            shares = np.maximum(shares, BOLD_SETTLING * (search.weights()[0] < COMMON_DECISION))
        limits = tolerance, shares.astype(np.float32), crumb, TWINS * search.target * bool(crumb)
        tidy(
            search.layout,
            search.state,
            search.free_turns(),
            np.argsort(two_way_table().place),
            *limits,
            room_to_play()[0],
        )

    def _follow_tree(self) -> Flags:
        """Make room for what the tree has gained, and say which vertices those are."""
        tree, known = self.search.tree, len(self._playing)
        vertices, may_grow = len(tree.parent), bool(tree.cuts.any())
        own = np.arange(vertices)[:, None]
        is_valued = (tree.last_action > 0) & (~tree.folds[tree.last_action] | (tree.last_action == own))
        self._rows = np.ascontiguousarray((is_valued * is_valued.cumsum().reshape(is_valued.shape)).T)
        self._values = lengthened(self._values, is_valued.sum() + 1, may_grow)
        self._playing = lengthened(self._playing, vertices, may_grow)
        self._memory = Memory(*(lengthened(array, vertices, may_grow) for array in self._memory))
        is_new: Flags = np.arange(vertices) >= known
        is_new[tree.parent[known:]] = True
        self._restart(np.flatnonzero(is_new & (tree.actor >= 0)), 0, GUESS_DOUBT)
        return is_new

    def _periods(self) -> tuple[Integers, Integers]:
        """[vertex]: every how many rounds it is played, and the model values its flop."""
        search, tree = self.search, self.search.tree
        # What a slow decision loses, and how long it takes to settle, both grow with the stacks.
        stacks = np.sort(tree.posts.room * ~tree.folds[tree.last_action[tree.parent]], axis=1)[:, -2]
        stakes = stacks / tree.posts.big_blind * search.endings.big_blind
        weights = search.importance() * (stakes / USUAL_STAKE).clip(1) ** 2
        periods = periods_of(tree, weights, search.tuning.periods)
        return periods, np.maximum(periods, periods_by_weight(weights, FLOP_PERIODS))

    def _plans(self, periods: Integers, flop_periods: Integers) -> dict[int, Round]:
        """By period, what is played in a round whose number is a multiple of it, and of no longer one."""
        search, tree, plans = self.search, self.search.tree, {}
        has_flop = np.zeros(len(periods), bool)
        has_flop[tree.endings[tree.sees_flop]] = bool(search.endings.play)
        for period in {*np.unique(periods).tolist(), *np.unique(flop_periods[has_flop]).tolist()} - {0}:
            is_playing = (periods > 0) & (periods <= period)
            is_valued = is_playing & has_flop & (flop_periods <= period)
            plans[period] = round_of(tree, is_playing, is_valued, search.branches, search.threads)
        return plans

    def _play(self, periods: Integers, flop_periods: Integers, count: int, tick: Callable[[], None]) -> None:
        """A vertex whose period is 0 is not played."""
        search, tree, layout = self.search, self.search.tree, self.search.layout
        folds, is_locked = np.flatnonzero(tree.folds), layout.locked[tree.parent]
        self._values[self._rows[tree.actor[tree.parent[folds]], folds]] = search.state.ev[folds]
        self._playing[is_locked], search.state.tremble_mass[~is_locked] = search.state.strategy[is_locked], 0
        state, endings = search.state._replace(strategy=self._playing), search.endings
        dust, plans = DUST * min(search.target, USUAL_TARGET), self._plans(periods, flop_periods)
        rule = self._rule._replace(trembling=np.float32(np.clip(search.target, LEAST_TREMBLING, TREMBLING)))
        rooms = [(room_to_describe(), room_to_play()) for _ in range(1 + search.threads)]

        def go_down(part: Part, number: int) -> None:
            describe(layout, state, part.turns, dust, False, *rooms[number][0])
            if endings.play and len(part.flops):
                endings.play.value(state.ranges, state.odds, part.flops)

        def go_up(part: Part, number: int) -> None:
            arrays = part.vertices, plan.is_playing, self._values, self._rows, rooms[number][1]
            play_round(layout, endings.estimate, state, self._memory, rule, *arrays)

        def play_branches(part: Part, number: int) -> None:
            go_down(part, number)
            go_up(part, number)

        with ThreadPoolExecutor(search.threads) as pool:
            for number in range(count):
                plan = plans[max(period for period in plans if number % period == 0)]
                rule = rule._replace(is_fresh=number == 0)
                tick()
                go_down(plan.trunk, 0)
                others = [pool.submit(play_branches, part, job) for job, part in enumerate(plan.parts[1:], 1)]
                for part in plan.parts[:1]:
                    play_branches(part, 0)
                for job in others:
                    job.result()
                go_up(plan.trunk, 0)
                search.work += WORK_A_ROUND + plan.work
