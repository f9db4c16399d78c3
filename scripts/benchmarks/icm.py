"""pushfold's ICM on large fields, and beside pokerkit's (`pip install pokerkit`) on those that it can do."""

import tracemalloc
from collections.abc import Callable, Sequence
from importlib import import_module
from statistics import median
from time import process_time
from typing import NamedTuple

import numpy as np

import pushfold

Calculator = Callable[[list[float], list[float]], Sequence[float]]
# Players and places paid. pokerkit goes through every order of the paid places, so it gets the small ones.
SHARED = ((6, 3), (9, 3), (9, 9), (50, 3))
LARGE = ((1_000, 150), (10_000, 1_500))


class Row(NamedTuple):
    """Processor time on one thread, as the median over fields of one size."""

    players: int
    paid: int
    milliseconds: float
    megabytes: float  # the most that one call allocates, beyond the interpreter and the compiled code
    pokerkit_milliseconds: float | None
    difference: float  # the largest from pokerkit, or else of the total from the prizes; as a share of them


def measure_icm(fields: int = 5, seed: int = 0) -> list[Row]:
    random = np.random.default_rng(seed)
    pokerkit = import_module("pokerkit")

    def peer(stacks: list[float], payouts: list[float]) -> Sequence[float]:
        return list(pokerkit.calculate_icm(payouts, stacks))

    return [_row(random, *size, fields, peer if size in SHARED else None) for size in SHARED + LARGE]


def _row(random: np.random.Generator, players: int, paid: int, fields: int, peer: Calculator | None) -> Row:
    shares = 1 / np.arange(1, paid + 1)
    payouts = (shares / shares.sum()).tolist()
    warm_up, *questions = random.lognormal(10, 0.65, (fields + 1, players)).tolist()
    pushfold.icm(warm_up, payouts)
    milliseconds, ours = _timed(pushfold.icm, questions, payouts)
    tracemalloc.start()
    pushfold.icm(warm_up, payouts)
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    if peer is None:
        return Row(players, paid, milliseconds, megabytes, None, float(abs(np.sum(ours, axis=1) - 1).max()))
    peer_milliseconds, theirs = _timed(peer, questions, payouts)
    return Row(
        players, paid, milliseconds, megabytes, peer_milliseconds, float(abs(np.subtract(ours, theirs)).max())
    )


def _timed(
    calculate: Calculator, questions: list[list[float]], payouts: list[float]
) -> tuple[float, list[Sequence[float]]]:
    times, answers = [], []
    for stacks in questions:
        start = process_time()
        answers.append(calculate(stacks, payouts))
        times.append(1e3 * (process_time() - start))
    return median(times), answers


if __name__ == "__main__":
    for row in measure_icm():
        beside = "" if row.pokerkit_milliseconds is None else f", pokerkit {row.pokerkit_milliseconds:.2f} ms"
        print(
            f"{row.players:6,} players, {row.paid:5,} paid: {row.milliseconds:7.2f} ms, "
            f"{row.megabytes:.2f} MB{beside}, within {row.difference:.0e}"
        )
