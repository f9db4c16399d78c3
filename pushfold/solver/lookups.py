"""Valuing the endings with two or three players in, from the matchup tables."""

import numpy as np

from pushfold.arrays import Integers, Singles
from pushfold.showdown.removal import COMBOS, RANKS_HELD
from pushfold.solver.outcomes import Outcomes
from pushfold.solver.sketch import Sketch, sketch_values
from pushfold.solver.state import Layout, State


def apply_odds(
    outcomes: Outcomes, sketch: Sketch, state: State, endings: Integers, hands: Singles, odds: Singles
) -> None:
    """Set the offsets and mean values of these endings from `odds` [ending, slot, result, class]."""
    rows = outcomes.rows_of(endings)
    # Compressed odds can dip under zero where ranges can hardly be dealt together.
    odds = np.maximum(odds, np.float32(1e-20))
    gains = outcomes.gains_at(endings[:, None], np.arange(odds.shape[2]))
    own = gains[np.arange(len(endings))[:, None], :, outcomes.row_seat[rows]]
    values = np.einsum("eprc,epr->epc", odds, own) / odds.sum(axis=2)
    state.offsets[rows] = values - sketch_values(sketch, state.odds, rows.ravel()).reshape(values.shape)
    chances = np.einsum("erc,ec->er", odds[:, 0], hands[:, 0]) + np.float32(1e-30)
    state.means[endings] = np.einsum("er,ers->es", chances / chances.sum(axis=1)[:, None], gains)


def apply_dead_cards(
    outcomes: Outcomes, layout: Layout, state: State, endings: Integers, acted: Integers, odds: Singles
) -> None:
    """Let a folded seat's value follow its own cards, which are out of the deck while others show down.

    `odds` is [ending, result, rank], when one card of that rank is dead, and `acted` is [ending, seat].
    """
    gains = outcomes.gains_at(endings[:, None], np.arange(odds.shape[1]))
    by_rank = np.einsum("erk,ers->esk", odds, gains - gains[:, :1])
    by_class = np.einsum("esk,kc->esc", by_rank, RANKS_HELD)
    # The mean value already allows for the cards that the seat folds on average.
    folding = state.ranges[acted] * COMBOS
    by_class -= ((by_class * folding).sum(axis=2) / folding.sum(axis=2))[:, :, None]
    state.leanings[layout.leaning_of[endings]] = by_class
