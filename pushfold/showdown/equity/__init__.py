"""Each player's share of the pot, for hands and ranges on any board."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.deck import CARD_NAMES, Cards
from pushfold.cards.ranges import Range
from pushfold.errors import InputError
from pushfold.parallel.threads import thread_count
from pushfold.showdown.equity.exact import enumerate_deals
from pushfold.showdown.equity.question import Question, read_question
from pushfold.showdown.equity.sampled import sample_deals

MIN_SAMPLES = 1_000
MAX_SAMPLES = 1_000_000_000


@dataclass(frozen=True, eq=False)
class Equity:
    """The answer of `equity`. Each array has a number from 0 to 1 for each player."""

    ranges: tuple[Range, ...]
    board: str
    dead: str
    equity: Floats  # share of the pot
    win: Floats  # chance of winning alone
    tie: Floats  # chance of sharing the pot
    exact: bool
    standard_error: Floats  # of `equity`; 0 when exact
    samples: int  # deals played; 0 when exact

    def to_dict(self) -> dict[str, object]:
        return {
            "ranges": [player.text for player in self.ranges],
            "board": self.board,
            "dead": self.dead,
            "equity": self.equity.tolist(),
            "win": self.win.tolist(),
            "tie": self.tie.tolist(),
            "exact": self.exact,
            "standard_error": self.standard_error.tolist(),
            "samples": self.samples,
        }


def equity(
    ranges: Iterable[object],
    board: Cards | None = "",
    dead: Cards | None = "",
    *,
    samples: int | None = None,
    seed: int = 0,
    threads: int | None = None,
) -> Equity:
    """The all-in equity of 2 to 10 hands or ranges, each anything that `Range` accepts.

    It is exact for two ranges, and for more when that is quick. Otherwise about `samples` deals are played:
    by default five million, or fewer where they are slow to deal. The same `seed` gives the same answer on
    any number of threads.

    >>> equity(["AhKh", "QsQd"], board="2h7h9c").equity.round(4).tolist()
    [0.5414, 0.4586]
    """
    if samples is not None and not (isinstance(samples, Integral) and MIN_SAMPLES <= samples <= MAX_SAMPLES):
        raise InputError("samples", f"must be a whole number from {MIN_SAMPLES:,} to {MAX_SAMPLES:,}")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError("seed", f"must be a whole number, 0 or more, not {seed!r}")
    question, threads = read_question(ranges, board, dead), thread_count(threads)
    tally = enumerate_deals(question, threads)
    if tally is not None:
        return summarise(question, tally[None], 0)
    return summarise(question, *sample_deals(question, samples, int(seed), threads))


def summarise(question: Question, tallies: Floats, samples: int) -> Equity:
    """From [batch, player, k], the weight of the deals won by that player and k others."""
    players = len(question.ranges)
    pots = (tallies / np.arange(1, players + 1)).sum(axis=2)
    total = pots.sum()
    shares, chances = pots.sum(axis=0) / total, tallies.sum(axis=0) / total
    error = np.zeros(players)
    if samples:
        # The error of a ratio, since batches of weighted deals differ in their total.
        misses = (pots - shares * pots.sum(axis=1, keepdims=True)) / total
        error = np.sqrt((misses**2).sum(axis=0) * len(pots) / (len(pots) - 1))
    board, dead = ("".join(CARD_NAMES[card] for card in cards) for cards in (question.board, question.dead))
    win, tie = chances[:, 0], np.minimum(chances[:, 1:].sum(axis=1), 1)
    return Equity(question.ranges, board, dead, shares, win, tie, not samples, error, samples)
