"""The odds of a showdown between two ranges, from exact counts."""

from functools import cache
from typing import NamedTuple

import numpy as np

import pushfold_tables
from pushfold.arrays import Floats, Singles
from pushfold.cards.classes import CLASS_COMBOS
from pushfold.kernels.lanes import times
from pushfold.showdown.removal import RANKS_HELD, padded

BOARDS = 1_712_304
_SLIGHT_TILT = 0.02  # of the largest


class TwoWayTable(NamedTuple):
    """Matrices by [rival's class, own class], scaled by the share of their combos that fit one deck."""

    odds: Singles  # win, tie, lose
    covariance: Singles  # of a win with the count of each rank on the board, then of a loss
    place: Floats  # by class: the share of hands that are better to be all in with


@cache
def two_way_table() -> TwoWayTable:
    stored = pushfold_tables.load("two_way")
    combos = np.outer(CLASS_COMBOS, CLASS_COMBOS)
    wins, covariance = stored["wins"], stored["covariance"] * (stored["pairs"] / combos)
    return TwoWayTable(
        odds=padded(np.stack([wins.T, stored["ties"], wins]) / (combos * BOARDS)),
        covariance=padded(np.concatenate([covariance.transpose(0, 2, 1), covariance])),
        place=stored["place"],
    )


def two_way_odds(hands: Singles, board: Singles, tilts: int = 13) -> Singles:
    """[showdown, player, result, class]: the weight of each result when that player holds that class.

    `hands` is [showdown, player, class], the weight of all of a class's combos together. `board` is
    [showdown, rank], from `showdown_weights`. Results are numbered as in `results`. Time grows with `tilts`,
    the number of directions in which folds are allowed to have changed the board's ranks.
    """
    table = two_way_table()
    rivals = hands[:, ::-1].reshape(-1, hands.shape[2])
    odds = times(rivals, table.odds)
    excess = np.repeat(board - 1, 2, axis=0)
    if np.abs(excess).max() > 1e-6:
        # Folds tilt the deck in much the same way from one showdown to the next, so few directions will do.
        _, sizes, directions = np.linalg.svd(board - 1, full_matrices=False)
        directions = directions[sizes > _SLIGHT_TILT * sizes[0]][:tilts]
        covariance = times(directions, table.covariance.reshape(2, 13, -1))
        slopes = times(rivals, covariance.reshape(-1, *table.odds.shape[1:])).reshape(2, -1, *rivals.shape)
        win, lose = np.einsum("odpc,pd->opc", slopes, np.einsum("pr,dr->pd", excess, directions))
        odds += np.stack([win, -win - lose, lose])
    return np.stack([odds[:, 0::2], odds[::-1, 1::2]]).transpose(2, 0, 1, 3)


def dead_card_odds(hands: Singles, odds: Singles) -> Singles:
    """[showdown, result, rank]: the chance of each result, given that a card of that rank is in neither
    hand and not on the board. `odds` is from `two_way_odds`."""
    joint = odds * hands[:, :, None]
    in_hands = np.einsum("erc,kc->erk", joint.sum(axis=1), RANKS_HELD) / 4
    slopes = times(hands[:, 1], two_way_table().covariance).reshape(2, 13, *hands[:, 0].shape)
    win, lose = np.einsum("okec,ec->oek", slopes, hands[:, 0]) / 4
    # A card that is in neither hand misses the board 43 times in 48, apart from its link to the result.
    free = (joint[:, 0].sum(axis=2, keepdims=True) - in_hands) * np.float32(43 / 48)
    free = np.maximum(free - np.stack([win, -win - lose, lose], axis=1), np.float32(1e-9))
    free /= free.sum(axis=1, keepdims=True)
    chances: Singles = free
    return chances
