"""One solve in progress: its arrays, and the three things done to them (play, refresh, measure)."""

from collections.abc import Callable
from typing import NamedTuple, Self

import numpy as np

from pushfold.arrays import Floats, Singles
from pushfold.cards.classes import CLASS_COUNT
from pushfold.game.locks import locked_strategies
from pushfold.game.money import big_blind_worth
from pushfold.game.spot import Spot
from pushfold.game.tree import Tree, build_tree
from pushfold.showdown.removal import COMBOS, showdown_weights
from pushfold.showdown.three_way import three_way_odds
from pushfold.showdown.two_way import dead_card_odds, two_way_odds
from pushfold.solver import rounds
from pushfold.solver.crowds import CROWD, Crowds
from pushfold.solver.lookups import apply_dead_cards, apply_odds
from pushfold.solver.outcomes import Outcomes
from pushfold.solver.ranges import describe_all
from pushfold.solver.sketch import sketch_of
from pushfold.solver.solution import Options, Solution
from pushfold.solver.state import first_state, layout_of

# Raises and heads-up play mix many hands and circle; other tables settle by themselves.
_CIRCLING = rounds.Pace(recency=5.0, foresight=0.7, deviation=0.3)
_SETTLING = rounds.Pace(recency=8.0, foresight=0.0, deviation=0.03)
_SLIP, _SLIP_BIG_BLINDS = 5e-4, 0.2


class Effort(NamedTuple):
    """How carefully a refresh values the pots of three or more."""

    rank: int  # of the three-player table
    error: float  # that sampling may leave in the EVs: the root of the sum of attention x variance
    most_deals: float


class Search:
    def __init__(
        self,
        spot: Spot,
        tree: Tree,
        options: Options,
        threads: int,
        future: Floats | None = None,
        may_pool: bool = True,
    ) -> None:
        self.spot, self.tree, self.options, self.threads, self.future = spot, tree, options, threads, future
        self.outcomes = Outcomes(spot, tree, future)
        self.sketch = sketch_of(tree, self.outcomes)
        self.layout = layout_of(tree, self.outcomes, self.sketch)
        self.state = first_state(tree, self.layout, self.sketch)
        self.players = self.outcomes.players
        self.crowds: Crowds | None = None
        if self.players.max() >= CROWD:
            # Pots differ too much to share deals if it matters who else wins, or a range may be any shape.
            pooled = may_pool and not (spot.payouts or spot.locks)
            self.crowds = Crowds(self.outcomes, self.sketch, options.seed, pooled)
        self.pace = _CIRCLING if spot.raise_to or len(spot.stacks) == 2 else _SETTLING
        if spot.raise_to:
            big_blind = big_blind_worth(spot, float(self.outcomes.before.sum())) / self.outcomes.unit
            self.pace = self.pace._replace(slip=_SLIP, slip_cost=_SLIP_BIG_BLINDS * big_blind)
        self.rounds = 0
        # [vertex]: how much an error at each decision matters. This array follows the reach as it changes.
        self.attention = self.state.reach
        self.acted = tree.last_action[tree.endings]
        for vertex, strategy in locked_strategies(spot, tree).items():
            self.lock(vertex, strategy)
        self.describe()

    @classmethod
    def holding(cls, solution: Solution, threads: int) -> Self:
        """A search with every decision locked to a solution's strategy, and every pot dealt for itself."""
        tree = build_tree(solution.spot, solution.options.max_allin)
        search = cls(solution.spot, tree, solution.options, threads, solution.future, may_pool=False)
        for turn in tree.decisions:
            search.lock(turn.vertex, np.array(list(solution.node(history=turn.history).strategy.values())))
        search.describe()
        return search

    def lock(self, vertex: int, strategy: Floats) -> None:
        """Hold a decision to `strategy` [action, class]. Call `describe` before playing on."""
        self.layout.locked[vertex] = True
        self.state.strategy[self.tree.children[vertex, : len(strategy)], :CLASS_COUNT] = strategy

    def describe(self) -> None:
        describe_all(self.layout, self.state, self.options.bunching)

    def play(self, count: int) -> None:
        """`count` must be a multiple of LONGEST_PERIOD."""
        tree, periods, scratch = self.tree, np.empty_like(self.tree.parent), np.empty_like(self.attention)
        rounds.set_periods(tree.parent, tree.actor, self.attention, self.pace.deviation, periods, scratch)
        rounds.play(self.layout, self.sketch, self.state, self.pace, periods, self.rounds, count)
        self.rounds += count

    def evaluate(self) -> Singles:
        """Set the EV of every action, and return [seat, class]: what a best response is worth."""
        rounds.play(self.layout, self.sketch, self.state, self.pace, np.ones_like(self.tree.parent), 0, 0)
        return self.state.best

    def refresh(self, effort: Effort, tick: Callable[[], None]) -> None:
        """Value every showdown for the ranges as they are now."""
        self.describe()
        weights, board = showdown_weights(self.state.demand[self.tree.endings], self.players)
        hands = self.state.ranges[self.sketch.range] * (weights * COMBOS)[self.sketch.ending]
        hands /= hands.sum(axis=1, keepdims=True)
        self._look_up(hands, board, effort.rank)
        if self.crowds:
            importance = self.attention[self.tree.parent[self.acted]] * self.shares() ** 2
            self.crowds.age(hands)
            wanted = self.crowds.wanted_deals(importance, effort.error**2, effort.most_deals)
            self.crowds.top_up(self.state, hands, board, wanted, self.threads, tick)

    def shares(self) -> Floats:
        """[ending, seat]: the chance of the ending, once that seat has taken its last action."""
        shares: Floats = self.state.reach[self.tree.endings, None] / self.state.reach[self.acted]
        return shares

    def _look_up(self, hands: Singles, board: Singles, rank: int) -> None:
        pairs, triples = (np.flatnonzero(self.players == count) for count in (2, 3))
        if len(pairs):
            held = hands[self.outcomes.rows_of(pairs)]
            odds = two_way_odds(held, board[pairs])
            apply_odds(self.outcomes, self.sketch, self.state, pairs, held, odds)
            if self.outcomes.payoffs.in_money and self.options.bunching and len(self.spot.stacks) > 2:
                by_rank = dead_card_odds(held, odds)
                apply_dead_cards(self.outcomes, self.layout, self.state, pairs, self.acted[pairs], by_rank)
        if len(triples):
            held = hands[self.outcomes.rows_of(triples)]
            odds = three_way_odds(held, board[triples], rank, self.threads)
            apply_odds(self.outcomes, self.sketch, self.state, triples, held, odds)
