"""Fitting the network to solved flops."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.optimize import isotonic_regression

from pushfold.arrays import Floats, Integers, Singles
from pushfold.cards.classes import CLASS_COUNT, HIGH_RANK, LOW_RANK, SUITED
from pushfold.flops.features import describe_ranges, narrowness
from pushfold.flops.network import LAYERS, Network
from pushfold.flops.solving import error_weights
from pushfold.flops.stakes import Duels, Stakes, describe_stakes
from pushfold.showdown.removal import padded
from training.examples import Examples

_PRESSURES = np.array([1.02, 1.25, 1.7, 3, 6])  # errors are measured between these


class Plan(NamedTuple):
    widths: tuple[int, ...] = (96, 96, 96, 16)
    epochs: int = 60
    batch: int = 256
    rate: float = 0.01
    decay: float = 0.5
    apart: float = 0.03  # how readily one class departs from those like it


PLANS = {2: Plan(), 3: Plan(widths=(64, 64, 64, 16), epochs=16)}  # by the number of players


class Rows(NamedTuple):
    """One for each player of each flop. Gains and their noise are in the unit of the network's output."""

    inputs: Singles
    leads: Singles
    gains: Singles
    weights: Singles  # by class
    noise: Singles  # the weighted mean of the variance of the gains
    in_pots: Singles  # the unit, as a share of the pot
    pressure: Floats
    narrowness: Singles
    care: Singles

    def among(self, chosen: Integers) -> "Rows":
        return Rows._make(array[chosen] for array in self)


def described(examples: Examples) -> tuple[Stakes, Singles, Singles]:
    """Their stakes, and the network's inputs and leads by flop and player.

    A short solve plays loosely, which pays the strongest hands too much. A last input tells how short it was.
    """
    stakes = describe_stakes(Duels(*(examples[name] for name in Duels._fields)), examples["least_bet"])
    inputs, leads = describe_ranges(padded(examples["hands"]))
    haste = np.broadcast_to(examples["care"][:, None, None] ** -0.5, (*inputs.shape[:2], 1))
    return stakes, np.concatenate([stakes.inputs, inputs, haste], axis=2, dtype=np.float32), leads


def rows_of(examples: Examples) -> Rows:
    stakes, inputs, leads = described(examples)
    unit = stakes.unit[..., None] + 1e-300
    weights = error_weights(examples["hands"])
    # A player to whom nothing matters has nothing to teach.
    kept = stakes.pot > 1e-6
    return Rows(
        inputs[kept],
        leads[kept],
        padded((examples["gains"] / unit)[kept]),
        padded(weights[kept]),
        (weights[kept] * (examples["noise"] / unit)[kept] ** 2).sum(axis=1).astype(np.float32),
        (stakes.unit[kept] / stakes.pot[kept]).astype(np.float32),
        stakes.pressure[kept],
        np.broadcast_to(narrowness(examples["hands"]).max(axis=1, keepdims=True), kept.shape)[kept],
        np.broadcast_to(examples["care"][:, None], kept.shape)[kept].astype(np.float32),
    )


def _terms(leads: Singles) -> Singles:
    """[row, term, class], in the order of `sum_terms`."""
    product = leads[:, 1:2] * leads[:, -1:]
    return np.concatenate([np.ones_like(product), leads[:, :2], product, leads[:, 2:]], axis=1)


def _run(
    weights: Sequence[Singles], biases: Sequence[Singles], rows: Singles, trace: list[Singles]
) -> Singles:
    """As `run_layers`. `trace` gets what is needed to go back: each layer's input, and each bend's slope."""
    for index, (weight, bias) in enumerate(zip(weights, biases, strict=True)):
        trace.append(rows)
        rows = rows @ weight + bias
        if index < LAYERS - 2:
            gate = rows / np.sqrt(1 + rows**2)
            trace.append(np.asarray(1 + gate * (2 - gate**2), np.float32))
            rows += rows * gate
    return rows


def predict(network: Network, inputs: Singles, leads: Singles) -> Singles:
    """[row, class]."""
    terms = _terms(leads)
    coefficients = _run(network.weights, network.biases, inputs.clip(*network.bounds), [])
    shares: Singles = np.einsum("rtc,rtc->rc", coefficients.reshape(terms.shape), terms)
    return shares


def with_last_input(network: Network, value: float) -> Network:
    """The network without its last input, which is held at this value."""
    (first, *later), (bias, *others) = network.weights, network.biases
    biases = (bias + np.float32(value) * first[-1], *others)
    return network._replace(bounds=network.bounds[:, :-1], weights=(first[:-1], *later), biases=biases)


def squared_errors(network: Network, rows: Rows) -> Singles:
    """By row, as a share of the pot, with the solves' own noise taken out."""
    missed = predict(network, rows.inputs, rows.leads) - rows.gains
    errors: Singles = ((rows.weights * missed**2).sum(axis=1) - rows.noise) * rows.in_pots**2
    return errors


def with_errors(network: Network, held_out: Rows) -> Network:
    errors = squared_errors(network, held_out) / held_out.narrowness**2
    bands = _PRESSURES.searchsorted(held_out.pressure)
    members = [bands == band for band in np.unique(bands)]
    squares = [errors[among].sum().clip(0) / (held_out.in_pots[among] ** 2).sum() for among in members]
    # More pressure makes no pot easier: a dip is the luck of a small sample.
    typical = np.sqrt(isotonic_regression(squares, weights=np.sum(members, axis=1)).x)
    return network._replace(
        errors=np.array([[np.median(held_out.pressure[among]) for among in members], typical])
    )


def _straightened(matrix: Singles) -> Singles:
    """The matrix with all its singular values near 1, by Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return _straightened(matrix.T).T
    matrix = matrix / (np.linalg.norm(matrix) + np.float32(1e-12))
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


@cache
def _likenesses() -> Singles:
    """[trait, class]. The last layer is a mix of these, so that like hands learn from each other's solves."""
    pair, gap = HIGH_RANK == LOW_RANK, HIGH_RANK - LOW_RANK
    highs, lows = (
        np.exp(-(((ranks - np.arange(0, 13, 2)[:, None]) / 2.5) ** 2)) for ranks in (HIGH_RANK, LOW_RANK)
    )
    ranks = np.arange(13)[:, None]
    unpaired = np.vstack(
        [highs, lows, (highs[::2, None] * lows[::2]).reshape(-1, CLASS_COUNT), HIGH_RANK == 12]
    )
    finer = np.vstack([ranks == HIGH_RANK, ranks == LOW_RANK, gap == ranks[1:5]])
    parts = [np.ones(CLASS_COUNT), SUITED, pair, unpaired * ~pair, unpaired * SUITED / 2, finer * ~pair / 2]
    return padded(np.vstack([*parts, highs * pair, (ranks == HIGH_RANK) * pair / 2]))


def _gradients(weights: list[Singles], biases: list[Singles], rows: Rows) -> list[Singles]:
    """Of a loss that is the squared error in pots up to a few percent, and grows more slowly beyond."""
    trace: list[Singles] = []
    terms = _terms(rows.leads)
    coefficients = _run(weights, biases, rows.inputs, trace).reshape(terms.shape)
    missed = np.einsum("rtc,rtc->rc", coefficients, terms) - rows.gains
    pull, scale = missed * rows.weights, rows.in_pots**2
    pull *= (scale * rows.care**0.5 / np.sqrt(scale * np.einsum("rc,rc->r", pull, missed) + 0.02**2))[:, None]
    slope = (terms * pull[:, None]).reshape(len(pull), -1)
    of_weights, of_biases = [], []
    for index in reversed(range(LAYERS)):
        if index < LAYERS - 2:
            slope *= trace.pop()
        of_weights.append(trace.pop().T @ slope)
        of_biases.append(slope.sum(axis=0))
        slope = slope @ weights[index].T if index else slope
    return of_weights[::-1] + of_biases[::-1]


def fit(rows: Rows, plan: Plan, tick: Callable[[], object] = lambda: None) -> Network:
    """Hidden layers follow momentum made orthogonal (Muon), and the rest Adam. `tick` marks each epoch."""
    chance = np.random.default_rng(0)
    bounds = np.array([rows.inputs.min(axis=0), rows.inputs.max(axis=0)])
    middle, scale = rows.inputs.mean(axis=0), 1 / (rows.inputs.std(axis=0) + 0.03)
    rows = rows._replace(inputs=(rows.inputs - middle) * scale)
    basis = np.vstack([_likenesses(), padded(plan.apart * np.eye(CLASS_COUNT))])
    sizes = [len(middle), *plan.widths, _terms(rows.leads[:1]).shape[1] * len(basis)]
    parameters = [
        chance.normal(0, 0.5 / wide**0.5, (wide, out)).astype(np.float32) for wide, out in pairwise(sizes)
    ]
    parameters[-1] *= 0.02
    parameters += [np.zeros(out, np.float32) for out in sizes[1:]]

    def through(arrays: list[Singles], matrix: Singles) -> list[Singles]:
        """With the last layer's weights and biases taken through the basis, one way or the other."""
        return [
            (array.reshape(-1, len(matrix)) @ matrix).reshape(*array.shape[:-1], -1)
            if index % LAYERS == LAYERS - 1
            else array
            for index, array in enumerate(arrays)
        ]

    means, squares = ([np.zeros_like(array) for array in parameters] for _ in range(2))
    batches, step = max(len(rows.inputs) // plan.batch, 1), 0
    for _ in range(plan.epochs):
        for chosen in np.array_split(chance.permutation(len(rows.inputs)), batches):
            rate = plan.rate * min((step + 1) / 50, 1 - step / (plan.epochs * batches))
            step += 1
            layers = through(parameters, basis)
            gradients = through(_gradients(layers[:LAYERS], layers[LAYERS:], rows.among(chosen)), basis.T)
            for index, (array, gradient, mean, square) in enumerate(
                zip(parameters, gradients, means, squares, strict=True)
            ):
                mean += 0.1 * (gradient - mean)
                if index < LAYERS - 1:
                    array -= rate * (0.2 * max(array.shape) ** 0.5 * _straightened(mean) + plan.decay * array)
                else:
                    square += max(0.01, 1 / step) * (gradient**2 - square)
                    array -= 0.2 * rate * (mean / (np.sqrt(square) + 1e-9) + plan.decay * array)
        tick()
    layers = through(parameters, basis)
    layers[0] *= scale[:, None]
    layers[LAYERS] -= middle @ layers[0]
    return Network(bounds, tuple(layers[:LAYERS]), tuple(layers[LAYERS:]), np.zeros((2, 1)))
