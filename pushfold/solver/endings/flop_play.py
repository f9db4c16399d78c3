"""Keeping what the play of each flop adds in step with the ranges."""

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.flops.values import FlopValues
from pushfold.flops.valuing import Exchange
from pushfold.game.tree import Tree
from pushfold.showdown.removal import COMBOS
from pushfold.solver.endings.estimate import Estimate
from pushfold.solver.endings.outcomes import Outcomes


class FlopPlay:
    """Joins the model of flops to a tree's endings. `number` [ending] is how the model knows each."""

    model: FlopValues

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}  # by a flop's bets and order, which many endings share

    def follow(self, tree: Tree, outcomes: Outcomes, estimate: Estimate) -> None:
        """Take on a tree, or a larger one."""
        posts, flops, known = tree.posts, np.flatnonzero(tree.sees_flop), len(self._numbers)
        bets, order = tree.bets[flops], tree.flop_order(flops)
        self.number = np.zeros(len(tree.endings), np.int64)
        self.number[flops] = [
            self._numbers.setdefault(row.tobytes(), len(self._numbers)) for row in np.hstack([bets, order])
        ]
        new = np.unique(self.number[flops], return_index=True)[1]
        new = new[self.number[flops[new]] >= known]
        if known:
            self.model.extend(bets[new], order[new])
        else:
            all_in, dead = np.add(posts.room, posts.antes), sum(posts.dead)
            self.model = FlopValues(bets[new], all_in, order[new], dead, posts.big_blind, outcomes.worth)
        self._estimate, self._live = estimate, tree.live
        self._acted = tree.last_action[tree.endings].astype(np.int32)
        self._extra_of = estimate.extra_of.astype(np.int32)
        self._weights = np.tile(COMBOS, (len(tree.endings), 1))

    def weigh(self, weights: Singles) -> None:
        """Set [ending, class]: the combos of each class, allowing for the cards that were folded."""
        self._weights = weights

    def value(self, ranges: Singles, odds: Singles, endings: Integers) -> None:
        """Put in the estimate what these flops add, for `ranges` and their `odds` [vertex, class]."""
        extras, means = self._estimate.extras, self._estimate.played_means
        exchange = Exchange(ranges, odds, self._acted, self._weights, extras, self._extra_of, means)
        self.model.write_gains(self.number[endings], endings.astype(np.int64, copy=False), exchange)

    def errors(self, ranges: Singles, endings: Integers) -> Floats:
        """[ending, seat]."""
        return self.model.errors(self.number[endings], self._hands(ranges, endings))

    def _hands(self, ranges: Singles, endings: Integers) -> Singles:
        flop, seat = np.nonzero(self._live[endings])
        held = ranges[self._acted[endings[flop], seat]] * self._weights[endings[flop]]
        hands = np.zeros((len(endings), self._live.shape[1], held.shape[1]), np.float32)
        hands[flop, seat] = held / held.sum(axis=1, keepdims=True)
        return hands
