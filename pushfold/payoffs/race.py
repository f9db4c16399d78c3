"""Malmuth-Harville for any number of players, by integration.

Players finish, first place first, in the order of independent exponential clocks whose rates are their
stacks. An equity is then one integral over time: the density of finishing at that moment, times the prize
to expect for the number of players who have finished already. That number stays close to its mean, so a few
dozen values of its characteristic function describe it in full, and a player is left out by a division.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray

from pushfold.arrays import Floats
from pushfold.kernels.compiled import kernel

_TAIL = 30  # chances below exp(-_TAIL) are dropped
_NODES, _WEIGHTS = legendre.leggauss(16)


class _Count(NamedTuple):
    """How many players have finished by some moment."""

    waiting: Floats  # [player]: the chance of not being one of them
    variance: float
    fewest: int
    span: int  # the count, with or without any one player, is among this odd number of values


def race_equities(stacks: Floats, prizes: Floats) -> Floats:
    """Every player's equity. Stacks are above zero, and `prizes` are by place."""
    equities = np.zeros(len(stacks))
    paid = len(np.trim_zeros(prizes[: len(stacks)], "b"))
    for time, width in _moments(stacks, paid, stacks.sum()):
        count = _count_at(stacks, time)
        turns, terms = _terms(count, prizes, 1)
        expected = _sums_without_each(count.waiting, turns, _planar(terms[0]))
        equities += width * stacks * count.waiting * expected
    return equities


def fold_field(others: Floats, prizes: Floats, seats: int, table_chips: float) -> Floats:
    """What the other tables add to one table's prizes, as `field_equities` takes it.

    However the table's chips are split, its part of the integrand is a smooth function of time. So it is
    interpolated from a few moments, and the field's sharp turns are integrated here, once.
    """
    paid = len(np.trim_zeros(prizes, "b"))
    times, widths = np.array(list(_moments(others, paid, others.sum() + table_chips))).T
    expected = np.array([_terms(_count_at(others, time), prizes, seats)[1].real.sum(1) for time in times])
    added = (expected - places(prizes, len(others), seats)) * widths[:, None]
    start = 4 / table_chips
    length = math.log1p(times[-1] / start)
    moments = 4 * math.ceil(1.5 + 1.1 * length)  # errs by about 1e-8 of the table's equity
    nodes, weights = legendre.leggauss(moments)
    fine = legendre.legvander(2 * np.log1p(times / start) / length - 1, moments - 1)
    coarse = legendre.legvander(nodes, moments - 1) * weights[:, None] * (np.arange(moments) + 0.5)
    # einsum, because a matrix product this small is slower on several threads than on one.
    columns = np.einsum("kd,md->km", np.einsum("tk,td->kd", added, fine), coarse)
    return np.ascontiguousarray(np.vstack([start * np.expm1((nodes + 1) * length / 2), columns]))


def places(prizes: Floats, first: int, count: int) -> Floats:
    """The prizes of `count` places from index `first` on, with zeros past the last one paid."""
    padded, paid = np.zeros(count), prizes[first : first + count]
    padded[: len(paid)] = paid
    return padded


def _moments(stacks: Floats, paid: int, all_chips: float) -> Iterator[tuple[float, float]]:
    """Times and their widths: Gauss-Legendre panels, each a few standard deviations of the count long."""
    start = 0.0
    count = _count_at(stacks, start)
    while count.fewest < paid and count.waiting.sum() > math.exp(-_TAIL):
        pace = float((stacks * count.waiting).sum())
        length = min((4 + 6 * math.sqrt(count.variance)) / pace, max(1.5 * start, 4 / all_chips))
        yield from zip(start + length / 2 * (_NODES + 1), length / 2 * _WEIGHTS, strict=True)
        start += length
        count = _count_at(stacks, start)


def _count_at(stacks: Floats, time: float) -> _Count:
    waiting = np.exp(np.maximum(stacks * -time, -10.0 * _TAIL))  # subnormal numbers are slow
    mean, variance = len(stacks) - float(waiting.sum()), float((waiting * (1 - waiting)).sum())
    reach = _TAIL / 3 + math.sqrt(_TAIL**2 / 9 + 2 * _TAIL * variance)  # Bernstein's inequality
    fewest, most = max(math.ceil(mean - reach) - 1, 0), min(int(mean + reach), len(stacks))
    return _Count(waiting, variance, fewest, (most - fewest + 1) | 1)


def _terms(count: _Count, prizes: Floats, rows: int) -> tuple[Floats, NDArray[np.complex128]]:
    """Roots of unity less one, and a row of Fourier terms for each k: they add up to the prize to expect
    behind the players counted and k more."""
    angles = np.arange(count.span // 2 + 1) * (2 * np.pi / count.span)
    angles = angles[count.variance * (1 - np.cos(angles)) < _TAIL + 1]
    turns = _planar(np.expm1(1j * angles))
    real, imaginary = _characteristic(count.waiting, turns)
    # The transform sees the count modulo the span, so each prize is put where its count falls.
    behind = (np.arange(count.span) - count.fewest) % count.span + np.arange(rows)[:, None]
    spectrum = np.fft.rfft(places(prizes, count.fewest, count.span + rows)[behind])[:, : len(angles)]
    spectrum[:, 0] /= 2
    return turns, spectrum * (real + 1j * imaginary) * (2 / count.span)


def _planar(numbers: NDArray[np.complex128]) -> Floats:
    """Real parts above imaginary ones, which kernels can vectorise."""
    return np.array([numbers.real, numbers.imag])


@kernel
def _characteristic(waiting: Floats, turns: Floats) -> Floats:
    product = np.zeros(turns.shape)
    for k in range(turns.shape[1]):
        product[0, k] = 1
    for stays in waiting:
        for k in range(turns.shape[1]):
            x, y = 1 + (1 - stays) * turns[0, k], (1 - stays) * turns[1, k]
            real, imaginary = product[0, k], product[1, k]
            product[0, k], product[1, k] = real * x - imaginary * y, real * y + imaginary * x
    return product


@kernel
def _sums_without_each(waiting: Floats, turns: Floats, terms: Floats) -> Floats:
    """Divide each player's factor out of the terms. An odd span keeps every factor away from zero."""
    sums = np.zeros(len(waiting))
    for k in range(turns.shape[1]):
        across, up, real, imaginary = turns[0, k], turns[1, k], terms[0, k], terms[1, k]
        for player in range(len(waiting)):
            x, y = 1 + (1 - waiting[player]) * across, (1 - waiting[player]) * up
            sums[player] += (real * x + imaginary * y) / (x * x + y * y)
    return sums
