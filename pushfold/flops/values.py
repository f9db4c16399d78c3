"""What playing each flop of a tree adds to checking it down, by the learned model.

Pots of two and of three players are learned. In a larger one each player is valued as if alone with the next
to act and the one before, and that is scaled down.
"""

import numpy as np

from pushfold.arrays import Flags, Floats, Integers, Singles
from pushfold.flops.features import class_tables, narrowness, odds_against
from pushfold.flops.network import shipped_networks
from pushfold.flops.stakes import Duels, Worth, describe_stakes, fight_duels, share_in_play
from pushfold.flops.valuing import Exchange, Players, value_flops

_CROWD_ERROR = 0.03  # of the pot, with four players or more: against solves of four, in `benchmark flops`
_CROWDING = 0.2  # fitted to solves of four-way pots, where a power of 1 is out by 10 to 35% more
_SOLVES_ERROR = 0.01  # of the pot: of the solves that it learned from, against another solver's
_MOST_ERROR = 0.2  # of the pot: about that of taking every flop to be checked down
# The model's error in a whole range's gain, over the gain that it might be. See `_conserving`.
_SLACK = 0.01
_STAKE_INPUTS = 64  # at most


class FlopValues:
    """The flops of one table, numbered in the order that they are given.

    `bets` [flop, seat] are the chips put in, antes included, and `all_in` [seat] the most that each can
    put in. `order` [flop, seat] lists the live seats in order of action after the flop, then -1s. `dead`
    is the big-blind ante. `worth` is called only here and by `extend`.
    """

    def __init__(
        self, bets: Floats, all_in: Floats, order: Integers, dead: float, big_blind: float, worth: Worth
    ) -> None:
        self._all_in, self._dead, self._big_blind, self._worth = all_in, dead, big_blind, worth
        self.error: Floats = np.zeros((0, len(all_in)))
        """[flop, seat]: the typical error with wide ranges, in worth's unit."""
        self.pot: Floats = np.zeros((0, len(all_in)))
        """[flop, seat]: what winning it is worth, likewise."""
        self.rough: Flags = np.zeros(0, np.bool_)
        self._live: Flags = np.zeros((0, len(all_in)), np.bool_)
        self._players: Players | None = None
        self.extend(bets, order)

    def extend(self, bets: Floats, order: Integers) -> None:
        """Add more flops. No other thread may be valuing any."""
        order, counts = all_in_last(bets, self._all_in, order), (order >= 0).sum(axis=1)
        live = (order[:, :, None] == np.arange(len(self._all_in))).any(axis=1)
        betting = (live & (self._all_in - bets > 1e-9 * self._all_in.max())).sum(axis=1)
        error, pot = np.zeros((2, *bets.shape))
        first, size = counts.cumsum() - counts, counts.sum()
        new = Players(
            first + self._live.sum(),
            counts,
            order[order >= 0].astype(np.int64),
            np.zeros((size, _STAKE_INPUTS), np.float32),
            np.zeros(size, np.int64),
            np.zeros(size, np.float32),
            np.zeros(size, np.float32),
            np.zeros((size, len(self._all_in)), np.float32),
        )
        for count in np.unique(counts).tolist():
            flops = np.flatnonzero(counts == count)
            seats, rows = order[flops, :count], first[flops, None] + np.arange(count)
            duels = fight_duels(bets[flops], self._all_in, seats, self._dead, self._worth)
            own = duels._replace(worth=np.take_along_axis(duels.worth, seats[:, None, None, None], axis=-1))
            stakes = describe_stakes(own, self._big_blind / (bets[flops].sum(axis=1) + self._dead))
            unit, inputs = stakes.unit * crowd_share(count), stakes.inputs.shape[-1]
            new.stakes[rows, :inputs], new.stake_inputs[rows], new.unit[rows] = stakes.inputs, inputs, unit
            new.whole_pot[rows] = 1 / share_in_play(stakes.depth).clip(1e-9)
            own_seat = seats[:, :, None] == np.arange(len(self._all_in))
            new.corrections[rows] = (_conserving(duels, seats, stakes.pot).mT - own_seat) * unit[:, :, None]
            held_out = np.interp(stakes.pressure, *shipped_networks()[count > 2].errors)
            share = np.hypot(held_out, _SOLVES_ERROR if count < 4 else _CROWD_ERROR)
            error[flops[:, None], seats], pot[flops[:, None], seats] = stakes.unit * share, stakes.pot
        self._players = (
            Players._make(map(np.concatenate, zip(self._players, new, strict=True))) if self._players else new
        )
        self.error, self.pot = np.vstack([self.error, error]), np.vstack([self.pot, pot])
        self.rough = np.append(self.rough, (betting > 1) & ((counts > 3) | (betting < counts)))
        self._live = np.vstack([self._live, live])

    def write_gains(self, flops: Integers, keys: Integers, exchange: Exchange) -> None:
        """As `gains`, in place and without the GIL. Threads may each take some of the flops."""
        assert self._players
        value_flops(shipped_networks(), class_tables(), self._players, flops, keys, exchange)

    def gains(self, flops: Integers, hands: Singles) -> Singles:
        """[flop, seat, class]: what play adds to each class's value, in worth's unit, in the range or not.

        `hands` has the same shape, and for each live seat the weight of all of a class's combos together.
        A seat that has folded gains one amount with every class.
        """
        count, seats, classes = hands.shape
        gains, means = np.zeros(hands.shape, np.float32), np.zeros((count, seats), np.float32)
        rows, ones = (
            np.arange(count * seats, dtype=np.int32).reshape(count, seats),
            np.ones((count, classes), np.float32),
        )
        ranges = hands.reshape(-1, classes)
        exchange = Exchange(ranges, odds_against(ranges), rows, ones, gains.reshape(-1, classes), rows, means)
        self.write_gains(flops, np.arange(count), exchange)
        return np.where(self._live[flops, :, None], gains, means[:, :, None])

    def errors(self, flops: Integers, hands: Singles) -> Floats:
        """[flop, seat]: the typical error of `gains`, which is more than `error` if a range is narrow."""
        times_usual = (narrowness(hands) * self._live[flops]).max(axis=1, keepdims=True)
        errors: Floats = np.minimum(self.error[flops] * times_usual, _MOST_ERROR * self.pot[flops])
        return errors


def crowd_share(players: int) -> float:
    """What is left of a three-way pot's gains, as shares of the pot, among this many."""
    return float(min(3 / players, 1) ** _CROWDING)


def all_in_last(bets: Floats, all_in: Floats, order: Integers) -> Integers:
    """The order of action, with those who cannot act moved to the end, where the model expects them."""
    done = (order < 0) | np.take_along_axis(all_in - bets <= 1e-9 * all_in.max(), order, axis=1)
    return np.take_along_axis(order, done.argsort(axis=1, kind="stable"), axis=1)


def _conserving(duels: Duels, players: Integers, pot: Floats) -> Floats:
    """[flop, seat, player]: turns the gains of the players' whole ranges into gains for every seat.

    Play can only make some endings likelier and others less so. So the gains are taken to be the mix of the
    differences between the duels' endings that best fits the model's. That conserves whatever the endings do,
    be it chips or prize money, and gives those who folded their due from the risks that the players run.
    """
    apart = ~np.eye(players.shape[1], dtype=bool)
    endings = duels.worth[:, apart]
    moves = (endings - endings[:, :, :1].mean(axis=1, keepdims=True)) / (1 + duels.added[:, apart, :, None])
    moves = moves.reshape(len(players), -1, moves.shape[-1])
    per_pot = np.divide(1, pot, out=np.zeros_like(pot), where=pot > 0)
    seen = np.take_along_axis(moves, players[:, None], axis=2) * per_pot[:, None]
    fit = np.linalg.inv(seen.mT @ seen + _SLACK**2 * np.eye(players.shape[1]))
    mixing: Floats = moves.mT @ seen @ fit * per_pot[:, None]
    return mixing
