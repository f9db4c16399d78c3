"""The values of a tree's endings, brought up to date with the ranges at each refresh."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from pushfold.arrays import Flags, Floats, Integers, Singles
from pushfold.game.money import big_blind_worth
from pushfold.game.spot import Spot
from pushfold.game.tree import Tree
from pushfold.parallel.threads import run_jobs
from pushfold.showdown.removal import COMBOS, showdown_weights
from pushfold.showdown.three_way import three_way_odds
from pushfold.showdown.two_way import dead_card_odds, two_way_odds
from pushfold.solver.endings.estimate import estimate_of, estimated_values
from pushfold.solver.endings.lookups import apply_chances, dead_card_values, hands_held
from pushfold.solver.endings.outcomes import Outcomes
from pushfold.solver.endings.sampled import SAMPLED_FROM, SampledPots
from pushfold.solver.strategy.options import Options

if TYPE_CHECKING:
    from pushfold.solver.endings.flop_play import FlopPlay

# The error of a value as a share of what is at stake, measured against audits: for each fold, for a seat
# that folded, whose own cards are left out of larger pots, and for the three-player table at each rank.
_PER_FOLD, _WATCHING_TWO, _WATCHING_MORE = 0.00015, 0.001, 0.003
_AT_RANK = {32: 0.003, 64: 0.001, 80: 0.001}
_TILTS_AT_RANK = {32: 2, 64: 13, 80: 13}  # of the board, in a lookup for two that is as careful
_ESTIMATE = np.array(
    [0, 0, 0.005, 0.03]
)  # by players: of the estimate alone, or after all hands have changed
_CUT = 0.03  # where the decisions that follow are not solved
_LOWEST_RANK = min(_AT_RANK)
_FLOPS_A_JOB = 200
_A_JOB = 48  # endings: their odds then stay in the processor's cache


class Precision(NamedTuple):
    """How carefully a refresh values the pots of three or more."""

    rank: int  # of the three-player table
    error: float  # that sampling may leave in the EVs: the root of the sum of weight x variance
    most_deals: float
    minor: float = 0.0  # pots of less weight than this are read at the lowest rank
    stale: float = 0.0  # a pot keeps its last lookup while weight x the square of the error is under this


class Ranges(NamedTuple):
    """By vertex, as the search keeps them."""

    hands: Singles
    odds: Singles
    depletion: Singles


class Endings:
    """It follows its tree as that grows, and keeps what it has looked up and dealt."""

    def __init__(
        self,
        spot: Spot,
        tree: Tree,
        options: Options,
        threads: int,
        future: Floats | None = None,
        may_pool: bool = True,
    ) -> None:
        self._spot, self._options, self._threads, self._future = spot, options, threads, future
        # Pots differ too much to share deals if it matters who else wins, or a range may be any shape.
        self._pooled = may_pool and not (spot.payouts or spot.locks)
        self._lay_out(tree, Outcomes(spot, tree, future))
        self.big_blind = big_blind_worth(spot, float(self.outcomes.before.sum())) / self.outcomes.unit
        """In the unit of the values."""
        self.play: FlopPlay | None = None
        self._find_flops()

    def _lay_out(self, tree: Tree, outcomes: Outcomes) -> None:
        self.tree, self.outcomes, self.players = tree, outcomes, outcomes.players
        self.acted = tree.last_action[tree.endings]
        self.flops = np.flatnonzero(tree.sees_flop)
        # Only prizes make a player who has folded care who wins.
        self._has_watchers = outcomes.payoffs.in_money and self._options.bunching and len(outcomes.before) > 2
        has_extras = ~tree.live & (self.players[:, None] == 2) & self._has_watchers
        has_extras[self.flops] |= tree.live[self.flops] & (self._spot.flop == "played")
        self.estimate = estimate_of(tree, outcomes, has_extras)
        self._table_errors, self._stale_errors = np.zeros((2, len(self.players)))
        # [row, class]: the hands at each ending's last lookup.
        self._looked_up = np.zeros_like(self.estimate.offsets)
        self.sampled: SampledPots | None = None
        if self.players.max() >= SAMPLED_FROM:
            self.sampled = SampledPots(outcomes, self.estimate, self._options.seed, self._pooled)

    def _find_flops(self) -> None:
        if self._spot.flop == "played" and len(self.flops):
            from pushfold.solver.endings.flop_play import FlopPlay  # Push/fold needs no model of flops.

            self.play = self.play or FlopPlay()
            self.play.follow(self.tree, self.outcomes, self.estimate)

    def grow(self, tree: Tree) -> None:
        """Go over to a larger tree, and refresh before using its new endings."""
        kept, old, sampled = tree.actor[self.tree.endings] < 0, self.estimate, self.sampled
        count, rows = kept.sum(), kept[old.ending]
        errors, looked_up = self._table_errors[kept], self._looked_up
        outcomes = Outcomes(self._spot, tree, self._future, self.outcomes.payoffs)
        outcomes.inherit(self.outcomes, kept)
        self._lay_out(tree, outcomes)
        new, extras = self.estimate, old.extra_of[kept][old.extra_of[kept] > 0]
        new.means[:count], new.played_means[:count] = old.means[kept], old.played_means[kept]
        self._table_errors[:count] = errors
        np.compress(rows, old.offsets, axis=0, out=new.offsets[: rows.sum()])
        np.compress(rows, looked_up, axis=0, out=self._looked_up[: rows.sum()])
        new.extras[1 : 1 + len(extras)] = old.extras[extras]
        if self.sampled and sampled:
            self.sampled.inherit(sampled, kept)
        self._find_flops()

    def refresh(
        self, ranges: Ranges, weights: Floats, precision: Precision, tick: Callable[[], None]
    ) -> None:
        """Value every ending. `weights` [ending, seat] say how much the square of each error matters."""
        estimate = self.estimate
        by_class, board = showdown_weights(ranges.depletion[self.tree.endings], self.players)
        by_class *= COMBOS
        hands, moved = hands_held(estimate, ranges.hands, by_class, self._looked_up)
        due = self._due(hands, moved, weights, precision.stale)
        self._look_up(ranges, hands, board, due, weights.max(axis=1) < precision.minor, precision.rank)
        if self.sampled:
            self.sampled.age(hands)
            wanted = self.sampled.wanted_deals(weights, precision.error**2, precision.most_deals)
            self.sampled.top_up(ranges.odds, hands, board, wanted, self._threads, tick)
        if self.play:
            self.play.weigh(by_class)
            self.revalue_flops(ranges.hands, ranges.odds)

    def revalue_flops(self, ranges: Singles, odds: Singles) -> None:
        """Value the play of every flop for `ranges` [vertex, class]."""
        if self.play:
            jobs = _in_jobs(self.flops, _FLOPS_A_JOB)
            run_jobs(partial(self.play.value, ranges, odds), jobs, self._threads)

    def values_of(self, ending: int, seat: int, odds: Singles) -> tuple[Singles, Singles]:
        """By class, what an ending is worth to a live seat: checked down, and as this game plays it."""
        row = self.estimate.row_of[ending, seat : seat + 1]
        checked = (estimated_values(self.estimate, odds, row) + self.estimate.offsets[row])[0]
        return checked, checked + self.estimate.extras[self.estimate.extra_of[ending, seat]]

    def table_totals(self) -> Floats:
        """[ending]: what the table as a whole gains."""
        totals: Floats = (self.estimate.means + self.estimate.played_means).sum(axis=1, dtype=float)
        return totals

    def errors(self) -> Floats:
        """[ending, seat]: about what the tables and card removal put a value out by."""
        players, live = self.players[:, None], self.tree.live
        own = _PER_FOLD * (live.shape[1] - players) + (self._table_errors + self._stale_errors)[:, None]
        share = np.where(live, own, np.where(players == 2, _WATCHING_TWO, _WATCHING_MORE))
        errors: Floats = share * self.estimate.swing + self.outcomes.shortcut_errors()[:, None]
        return errors

    def variances(self) -> Floats:
        """[ending, seat]: the squares of the errors from deals, and from cuts, which err either way."""
        cuts: Floats = np.square(
            self.cut_errors()[:, None] * np.where(self.tree.live, 1, _WATCHING_MORE / _CUT)
        )
        return cuts + self.sampled.variance() if self.sampled else cuts

    def cut_errors(self) -> Floats:
        """[ending]: about what it changes that the decisions after a cut are not solved."""
        errors: Floats = _CUT * self.tree.cuts * self.estimate.swing.max(axis=1)
        return errors

    def flop_errors(self, ranges: Singles) -> Floats:
        """[ending, seat]: about what the model of flops is out by."""
        errors = np.zeros(self.tree.live.shape)
        if self.play:
            for flops in _in_jobs(self.flops, _FLOPS_A_JOB):
                errors[flops] = self.play.errors(ranges, flops)
        return errors

    def _due(self, hands: Singles, moved: Floats, weights: Floats, stale: float) -> Flags:
        """[ending]: those whose ranges have moved enough, for their weight, to be looked up again."""
        errors = _ESTIMATE[self.players * (self.players < SAMPLED_FROM)] * moved.clip(0, 1)
        due: Flags = (weights * self.estimate.swing**2).max(axis=1) * errors**2 >= stale
        if stale:
            rows = due[self.estimate.ending]
            self._looked_up[rows] = hands[rows]
        self._stale_errors = np.where(due, 0, errors)
        return due

    def _look_up(
        self, ranges: Ranges, hands: Singles, board: Singles, due: Flags, minor: Flags, rank: int
    ) -> None:
        outcomes, estimate = self.outcomes, self.estimate

        def look_up(endings: Integers) -> None:
            held = hands[outcomes.rows_of(endings)]
            used = _LOWEST_RANK if minor[endings[0]] else rank
            if held.shape[1] == 2:
                chances = two_way_odds(held, board[endings], _TILTS_AT_RANK[used])
            else:
                chances, self._table_errors[endings] = (
                    three_way_odds(held, board[endings], used, 1),
                    _AT_RANK[used],
                )
            apply_chances(outcomes, estimate, ranges.odds, endings, held, chances)
            if held.shape[1] == 2 and self._has_watchers:
                folded, by_rank = ranges.hands[self.acted[endings]], dead_card_odds(held, chances)
                watching = ~self.tree.live[endings]
                added = dead_card_values(outcomes, endings, folded, by_rank)
                estimate.extras[estimate.extra_of[endings][watching]] = added[watching]

        jobs = [
            job
            for players, size in ((3, _A_JOB), (2, 3 * _A_JOB))
            for kind in (due & ~minor, due & minor)
            for job in _in_jobs(np.flatnonzero(kind & (self.players == players)), size)
        ]
        run_jobs(look_up, jobs, self._threads if len(self.players) > _A_JOB else 1)


def _in_jobs(items: Integers, size: int) -> list[Integers]:
    return [items[start : start + size] for start in range(0, len(items), size)]
