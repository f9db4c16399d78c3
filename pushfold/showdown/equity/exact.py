"""Exact equity, without visiting each board of each deal.

A first pass settles every board as if flushes did not exist. Then a pass for each suit corrects the
boards that allow a flush in it. In a pass, a hand is only a shape, which is the kinds of its two cards
(see `runouts`), so deals with the same shapes merge into one lineup, and boards merge into groups.
Suits that the board and the dead cards treat alike share a pass.
"""

from functools import cache, partial
from math import prod
from typing import NamedTuple

import numpy as np

from pushfold.arrays import Floats, Integers
from pushfold.cards.classes import CLASS_COUNT, CLASS_OF_CARDS, COMBO_CARDS, COMBO_MASK
from pushfold.cards.deck import card_mask
from pushfold.kernels.compiled import kernel, subkernel
from pushfold.parallel.threads import run_jobs
from pushfold.showdown.equity.question import Question, no_deal
from pushfold.showdown.equity.runouts import KINDS, SLOT_BITS, Runouts, flush_runouts, rank_runouts
from pushfold.showdown.evaluator import ALL_RANKS, FLUSH_STRENGTH, board_tables

# Three or more ranges past any of these limits are left to sampling. Any two fit the first two limits.
MAX_DEALS = 10_000_000
MAX_LINEUPS = 1_000_000
MAX_WORK = 4_000_000_000  # lineups x groups x players squared: about a second
JOB_WORK = 100_000_000
# Groups that are scored at a time, so that all shapes' strengths on them stay in the processor's cache.
BLOCK = 512

NO_SUIT = 4
# [watched suit, card]
_KIND = np.arange(52) % 13 + 13 * np.equal.outer(np.arange(NO_SUIT + 1), np.arange(52) // 13)
# [watched suit, combo]
_SHAPE = np.sort(_KIND[:, COMBO_CARDS], axis=2) @ np.array([KINDS, 1])
_first, _second = np.divmod(np.arange(KINDS * KINDS), KINDS)
# [shape]: its two kinds, its class if it were offsuit, and its ranks in the watched suit.
_SHAPE_FACTS = np.column_stack(
    [_first, _second, CLASS_OF_CARDS[_first % 13, 13 + _second % 13], (1 << _first | 1 << _second) >> 13]
)


class Pass(NamedTuple):
    runouts: Runouts
    flushes: bool
    board: Integers  # kinds
    known: Integers  # kinds of the board and the dead cards
    shapes: Integers  # rows of _SHAPE_FACTS
    lineups: Integers  # [lineup, player] -> row of `shapes`
    weights: Floats  # [lineup]
    ends: Integers  # [lineup]: the groups from here on give none of its players a flush


def enumerate_deals(question: Question, threads: int) -> Floats | None:
    """[player, k]: the weight of the deals won by that player and k others. None if it would be slow."""
    passes = _plan(question)
    if passes is None:
        return None
    players = len(question.ranges)
    works = [int(one.ends.sum()) * players**2 for one in passes]
    if players > 2 and sum(works) > MAX_WORK:
        return None
    jobs = []
    for one in passes:
        step = BLOCK * max(1, JOB_WORK // (len(one.lineups) * players**2 * BLOCK))
        end = int(one.ends.max())
        jobs += [(one, start, min(start + step, end)) for start in range(0, end, step)]
    tallies = run_jobs(partial(_run_job, players), jobs, threads if sum(works) > JOB_WORK else 1)
    return np.maximum(np.sum(tallies, axis=0), 0.0)  # type: ignore[no-any-return]


def _plan(question: Question) -> list[Pass] | None:
    starts = question.starts.tolist()
    players = len(starts) - 1
    deals = prod(starts[p + 1] - starts[p] for p in range(players))
    if deals > MAX_DEALS:
        return None
    suits, leaders = _watched_suits(question)
    shapes = _SHAPE[suits][:, question.combos]
    held = np.zeros((players, len(_SHAPE_FACTS)), bool)
    held[question.owners, shapes] = True
    sizes = held.sum(axis=1).tolist()
    likely_work = min(deals, prod(sizes)) * int(flush_runouts(5 - len(question.board)).ends[1]) * players**2
    if prod(sizes) > MAX_LINEUPS or (players > 2 and likely_work > 3 * MAX_WORK):
        return None
    # A lineup's number has a digit for each player: the shape's place among those that the player can hold.
    strides = np.array([prod(sizes[player + 1 :]) for player in range(players)])
    codes = (held.cumsum(axis=1)[question.owners, shapes] - 1) * strides[question.owners]
    passes = sorted(set(leaders))
    codes[:, : starts[1]] += np.array([passes.index(suit) for suit in leaders])[:, None] * prod(sizes)
    merged = np.zeros((len(passes), prod(sizes)))
    masks, partial_deal = COMBO_MASK[question.combos], np.zeros((players + 1, 2 + len(suits)), np.int64)
    by_combo = np.ascontiguousarray(codes.T)
    _merge(question.starts, masks, question.weights, by_combo, partial_deal, np.ones(players), merged.ravel())
    if not merged[0].any():
        raise no_deal()
    anyones = held.any(axis=0)
    shape_rows = (anyones.cumsum() - 1)[held.nonzero()[1]]
    first_rows = np.array([sum(sizes[:player]) for player in range(players)])
    plan = []
    for suit, weights in zip(passes, merged, strict=True):
        numbers = weights.nonzero()[0]
        lineups = shape_rows[numbers[:, None] // strides % sizes + first_rows]
        plan.append(_pass(question, suit, _SHAPE_FACTS[anyones], lineups, weights[numbers]))
    return plan


def _watched_suits(question: Question) -> tuple[list[int], list[int]]:
    """The suits that can make a flush, then NO_SUIT; and for each, the first suit that is just like it."""
    board, dead = card_mask(question.board), card_mask(question.dead)
    known = [(board >> 13 * suit & ALL_RANKS, dead >> 13 * suit & ALL_RANKS) for suit in range(4)]
    suits = [suit for suit in range(4) if len(question.board) - known[suit][0].bit_count() <= 2]
    return [*suits, NO_SUIT], [*(known.index(known[suit]) for suit in suits), NO_SUIT]


def _pass(question: Question, suit: int, shapes: Integers, lineups: Integers, weights: Floats) -> Pass:
    known = _KIND[suit][question.board + question.dead]
    board, to_come = known[: len(question.board)], 5 - len(question.board)
    if suit == NO_SUIT:
        runouts = rank_runouts(to_come)
        ends = np.full(len(lineups), runouts.ends[0])
    else:
        runouts = flush_runouts(to_come)
        # A flush needs as many cards of the suit in the hand as the board has outside it.
        outside = sum(card // 13 != suit for card in question.board)
        by_cards_held = np.array([0] * outside + runouts.ends.tolist())
        ends = by_cards_held[np.bitwise_count(shapes[:, 3])][lineups].max(axis=1)
    return Pass(runouts, suit != NO_SUIT, board, known, shapes, lineups, weights, ends)


@kernel
def _merge(
    starts: Integers,
    masks: Integers,
    weights: Floats,
    codes: Integers,
    deal: Integers,
    chance: Floats,
    merged: Floats,
) -> None:
    """Add each deal's weight to its lineup in each suit.

    `deal[p]` holds the next combo to try for player p, then the cards and the codes of those before p.
    """
    last, player = len(starts) - 2, 0
    while player >= 0:
        combo = deal[player, 0]
        if combo == starts[player + 1]:
            player -= 1
            continue
        deal[player, 0] += 1
        if masks[combo] & deal[player, 1]:
            continue
        weight = chance[player] * weights[combo]
        for suit in range(codes.shape[1]):
            deal[player + 1, 2 + suit] = deal[player, 2 + suit] + codes[combo, suit]
            if player == last:
                merged[deal[player + 1, 2 + suit]] += weight
        if player < last:
            player += 1
            deal[player, 0] = starts[player]
            deal[player, 1] = deal[player - 1, 1] | masks[combo]
            chance[player] = weight


@cache
def _plain_by_class() -> Integers:
    return np.ascontiguousarray(board_tables().plain[:, :CLASS_COUNT].T)


def _run_job(players: int, job: tuple[Pass, int, int]) -> Floats:
    one, start, stop = job
    runouts, tally = one.runouts, np.zeros((players, players))
    _score_groups(
        (start, stop, one.flushes),
        (runouts.pattern, runouts.suited, runouts.left, runouts.taken, runouts.scale),
        (one.board, one.known, one.shapes, one.lineups, one.weights, one.ends),
        (board_tables().next_pattern, _plain_by_class(), FLUSH_STRENGTH),
        np.empty((3, len(one.shapes), BLOCK), np.uint16),
        np.empty((5, BLOCK), np.uint16),
        tally,
    )
    return tally


@kernel
def _score_groups(
    job: tuple[int, int, bool],
    runouts: tuple[Integers, Integers, Integers, Integers, Integers],
    deals: tuple[Integers, Integers, Integers, Integers, Floats, Integers],
    tables: tuple[Integers, Integers, Integers],
    by_shape: Integers,
    scratch: Integers,
    tally: Floats,
) -> None:
    """Add to `tally` what one job's groups give. `by_shape` and `scratch` are overwritten."""
    start, stop, flushes = job
    pattern, suited, full_deck, taken, scale = runouts
    board, known, shapes, lineups, weights, ends = deals
    next_pattern, plain_by_class, flush_strength = tables
    held, plain, best = by_shape[0], by_shape[1], by_shape[2]
    patterns, left, boards = scratch[0], scratch[1], scratch[2]
    board_suited = 0
    for kind in board:
        board_suited |= 1 << kind >> 13
    for first in range(start, stop, BLOCK):
        size = min(BLOCK, stop - first)
        _open_block(pattern[first:], full_deck[first:], size, board, next_pattern, patterns, left)
        for kind in known:
            _subtract(left, taken[kind, first:], size, left)
        for row in range(len(shapes)):
            _add(taken[shapes[row, 0], first:], taken[shapes[row, 1], first:], size, held[row])
            _look_up(plain_by_class[shapes[row, 2]], patterns, size, plain[row])
            if flushes:
                own = board_suited | shapes[row, 3]
                _with_flushes(plain[row], flush_strength, suited[first:], own, size, best[row])
        for lineup in range(len(lineups)):
            reach, rows, weight = min(size, ends[lineup] - first), lineups[lineup], weights[lineup]
            if reach > 0:
                _count_boards(left, held, rows, scale[first:], reach, boards)
                _settle(plain, rows, boards, reach, -weight if flushes else weight, scratch, tally)
                if flushes:
                    _settle(best, rows, boards, reach, weight, scratch, tally)


@subkernel
def _open_block(
    drawn: Integers,
    full_deck: Integers,
    size: int,
    board: Integers,
    next_pattern: Integers,
    patterns: Integers,
    left: Integers,
) -> None:
    for group in range(size):
        patterns[group], left[group] = drawn[group], full_deck[group]
    for kind in board:
        for group in range(size):
            patterns[group] = next_pattern[patterns[group], kind % 13]


@subkernel
def _add(one: Integers, other: Integers, size: int, out: Integers) -> None:
    for group in range(size):
        out[group] = one[group] + other[group]


@subkernel
def _subtract(one: Integers, other: Integers, size: int, out: Integers) -> None:
    for group in range(size):
        out[group] = one[group] - other[group]


@subkernel
def _look_up(table: Integers, places: Integers, size: int, out: Integers) -> None:
    for group in range(size):
        out[group] = table[places[group]]


@subkernel
def _with_flushes(
    plain: Integers, table: Integers, drawn: Integers, own: int, size: int, out: Integers
) -> None:
    for group in range(size):
        out[group] = max(plain[group], table[np.uint16(drawn[group] | own)])


@subkernel
def _count_boards(
    left: Integers, held: Integers, rows: Integers, scale: Integers, size: int, boards: Integers
) -> None:
    """24 times the number of boards in each group, once a lineup's cards are out of the deck."""
    one, other = held[rows[0]], held[rows[1]]
    for group in range(size):
        boards[group] = left[group] - one[group] - other[group]
    for player in range(2, len(rows)):
        another = held[rows[player]]
        for group in range(size):
            boards[group] -= another[group]
    for group in range(size):
        slots, count = boards[group], scale[group]
        for slot in range(5):
            count = np.uint16(count * (slots >> SLOT_BITS * slot & 7))
        boards[group] = count


@subkernel
def _settle(
    strengths: Integers,
    rows: Integers,
    boards: Integers,
    size: int,
    weight: float,
    scratch: Integers,
    tally: Floats,
) -> None:
    """Credit each group's boards to its winners. The narrow types keep the vectors full."""
    one, other = strengths[rows[0]], strengths[rows[1]]
    if len(rows) == 2:
        wins = losses = total = np.int32(0)
        for group in range(size):
            count = np.int32(boards[group])
            wins = np.int32(wins + count * (one[group] > other[group]))
            losses = np.int32(losses + count * (one[group] < other[group]))
            total = np.int32(total + count)
        for player in range(2):
            tally[player, 0] += weight * (losses if player else wins)
            tally[player, 1] += weight * (total - wins - losses)
        return
    top, winners = scratch[3], scratch[4]
    for group in range(size):
        top[group], winners[group] = max(one[group], other[group]), 0
    for player in range(2, len(rows)):
        own = strengths[rows[player]]
        for group in range(size):
            top[group] = max(top[group], own[group])
    for row in rows:
        own = strengths[row]
        for group in range(size):
            winners[group] += own[group] == top[group]
    for player in range(len(rows)):
        own = strengths[rows[player]]
        for others in range(len(rows)):
            sharing, total = np.uint16(others + 1), np.int32(0)
            for group in range(size):
                won = (own[group] == top[group]) & (winners[group] == sharing)
                total = np.int32(total + np.int32(boards[group]) * won)
            tally[player, others] += weight * total
