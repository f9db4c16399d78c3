"""pushfold's equity beside OMPEval's (`pip install pokerfast`), on one thread each, by processor time."""

import ctypes
from collections.abc import Callable
from importlib import import_module
from statistics import median
from time import process_time
from typing import NamedTuple

import numpy as np

import pushfold
from pushfold.cards.classes import CLASS_COMBOS, CLASS_COUNT
from pushfold.cards.deck import CARD_NAMES
from pushfold.cards.ranking import BY_STRENGTH

# For each player, the least and the greatest percentage of hands; None is one hand.
Widths = list[tuple[float, float] | None]
EXACT: dict[str, tuple[Widths, int]] = {
    "hand against hand": ([None, None], 0),
    "hand against range": ([None, (5, 30)], 0),
    "range against range on a flop": ([(5, 40), (5, 40)], 3),
    "three hands": ([None, None, None], 0),
}
SAMPLED: dict[str, Widths] = {"3 ranges": [(15, 50)] * 3, "6 ranges": [(15, 50)] * 6}
SAMPLING_SECONDS = 0.25


class Row(NamedTuple):
    """Medians over the questions of one kind."""

    question: str
    unit: str  # "ms" when exact, "million deals/s" when sampled
    pushfold: float
    ompeval: float
    speedup: float  # how many times as fast pushfold is
    least_speedup: float  # on its worst question
    difference: float  # the largest between the two engines' equities


def measure_equity(questions: int = 7, seed: int = 0) -> list[Row]:
    """Time both engines, from text to answer, on `questions` random ones of each kind, each asked once."""
    random, rows = np.random.default_rng(seed), []
    for name, (widths, board_size) in EXACT.items():
        runs = [_time_exact(*_question(random, widths, board_size)) for _ in range(questions + 1)]
        rows.append(_row(name, "ms", runs[1:], lambda ours, theirs: theirs / ours))  # The first loads tables.
    for name, widths in SAMPLED.items():
        runs = [_time_sampled(_question(random, widths, 0)[0]) for _ in range(questions + 1)]
        rows.append(_row(name, "million deals/s", runs[1:], lambda ours, theirs: ours / theirs))
    return rows


def _row(
    name: str, unit: str, runs: list[tuple[float, float, float]], speedup: Callable[[float, float], float]
) -> Row:
    ours, theirs, differences = zip(*runs, strict=True)
    speedups = list(map(speedup, ours, theirs))
    return Row(name, unit, median(ours), median(theirs), median(speedups), min(speedups), max(differences))


def _question(random: np.random.Generator, widths: Widths, board_size: int) -> tuple[list[str], str]:
    deck = [CARD_NAMES[card] for card in random.permutation(52)]
    ranges = [
        _range(random, random.uniform(*width)) if width else deck.pop() + deck.pop() for width in widths
    ]
    return ranges, "".join(deck[:board_size])


def _range(random: np.random.Generator, percent: float) -> str:
    """Roughly the best hands, listed one by one, which both engines read alike."""
    order = np.array(BY_STRENGTH)[np.argsort(np.arange(CLASS_COUNT) + random.normal(0, 5, CLASS_COUNT))]
    chosen = order[CLASS_COMBOS[order].cumsum() <= 13.26 * percent]
    return ",".join(pushfold.HANDS[hand] for hand in chosen)


def _time_exact(ranges: list[str], board: str) -> tuple[float, float, float]:
    peer = import_module("pokerfast.equity")
    start = process_time()
    ours = pushfold.equity(ranges, board, threads=1)
    middle = process_time()
    theirs = peer.equity(ranges, board, exact=True, threads=1)
    end = process_time()
    return 1e3 * (middle - start), 1e3 * (end - middle), float(np.abs(ours.equity - theirs).max())


def _time_sampled(ranges: list[str]) -> tuple[float, float, float]:
    # Only pokerfast's C interface tells how many deals were played.
    library, players = import_module("pokerfast.equity")._load(), len(ranges)
    texts = (ctypes.c_char_p * players)(*(text.encode() for text in ranges))
    theirs, deals = (ctypes.c_double * players)(), ctypes.c_uint64()
    start = process_time()
    ours = pushfold.equity(ranges, threads=1)
    middle = process_time()
    library.pf_equity(texts, players, b"", b"", 0, 0.0, 1, SAMPLING_SECONDS, theirs, ctypes.byref(deals))
    end = process_time()
    difference = float(np.abs(ours.equity - list(theirs)).max())
    return ours.samples / (middle - start) / 1e6, deals.value / (end - middle) / 1e6, difference


if __name__ == "__main__":
    for row in measure_equity():
        print(
            f"{row.question:30} pushfold {row.pushfold:6.2f}, OMPEval {row.ompeval:6.2f} {row.unit:15} "
            f"{row.speedup:5.1f}x (least {row.least_speedup:.1f}x), answers within {row.difference:.0e}"
        )
