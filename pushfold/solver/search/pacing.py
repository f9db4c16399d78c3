"""Sharing a search's rounds out over its tree: how often each vertex is played, and by which thread."""

from typing import NamedTuple

import numpy as np

from pushfold.arrays import Flags, Floats, Integers
from pushfold.game.tree import Tree
from pushfold.solver.search.tuning import FLOP_COST, WORK_FOR_THREADS, Ladder


class Part(NamedTuple):
    """Vertices that one thread plays, in order from the root."""

    vertices: Integers
    turns: Integers  # those that are decisions
    flops: Integers  # the endings among them whose flops are valued anew


class Round(NamedTuple):
    trunk: Part
    parts: list[Part]  # of the branches, one for each thread
    is_playing: Flags  # [vertex]
    work: float


def periods_by_weight(weights: Floats, ladder: Ladder) -> Integers:
    periods = np.ones(len(weights), int)
    for below, period in ladder:
        periods[weights < below] = period
    return periods


def periods_of(tree: Tree, weights: Floats, ladder: Ladder) -> Integers:
    """[vertex]: every how many rounds it is played, which is never more often than its parent."""
    periods = periods_by_weight(weights, ladder)
    while (periods < (above := periods[tree.parent])).any():
        periods = np.maximum(periods, above)
    return periods


def branches_of(tree: Tree, threads: int) -> Integers:
    """[vertex]: the top of its branch, or 0 in the trunk. Within a round, no branch bears on another.

    Each way to open the hand is a branch or, for more threads than those keep busy, each second entry.
    """
    is_branch = tree.entries >= (1 if threads <= 2 and (tree.entries == 0).sum() > 4 else 2)
    top = np.where(is_branch[tree.parent], tree.parent, np.arange(len(is_branch))) * is_branch
    while (top != (higher := top[top])).any():
        top = higher
    return top


def round_of(tree: Tree, is_playing: Flags, is_valued: Flags, branches: Integers, threads: int) -> Round:
    """Share out the vertices that are playing, of which some have their flops valued. A small round is all
    trunk."""
    costs = is_playing + FLOP_COST * is_valued
    count = min(threads, int(costs.sum()) // WORK_FOR_THREADS)
    sizes, loads = np.bincount(branches, costs), [0.0] * count * (count > 1)
    part_of_branch, tops = np.zeros(len(sizes), int), np.flatnonzero(sizes[1:]) + 1
    for top in tops[np.argsort(-sizes[tops])].tolist() if loads else ():
        lightest = loads.index(min(loads))
        part_of_branch[top] = 1 + lightest
        loads[lightest] += sizes[top]
    playing, parts = tree.in_order[is_playing[tree.in_order]], []
    for part in range(1 + len(loads)):
        vertices = playing[part_of_branch[branches[playing]] == part]
        flops = tree.ending_at[vertices[is_valued[vertices]]]
        parts.append(Part(vertices, vertices[tree.actor[vertices] >= 0], flops))
    return Round(parts[0], parts[1:], is_playing, float(costs.sum()))
