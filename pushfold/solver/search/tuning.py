"""Most numbers that steer a search. Values are in big blinds, or in percent of the table's equity.

A weight is a share of all hands. `tests/solver/test_tuning.py` has spots that need the main rules.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pushfold.solver.endings.values import Precision

Ladder = tuple[tuple[float, int], ...]
"""Every how many rounds something is done, below each weight."""

USUAL_TARGET, LOOSE_TARGET = 2e-3, 3e-3  # with raises; beyond the second, a looser one saves work
ON_THE_WAY = 0.1  # of a decision's weight goes to those before it
RARE_PUSH = 1e-6  # A push, or a locked action, that is rarer than this is topped up with trembles.
ASSUMED_WIDTH = 0.04  # of the hands, in those of a push
TREMBLING = 5e-4  # the share of every hand that trembles under Hedge
LEAST_TREMBLING = 5e-5  # A finer target than that share gets less, down to this.
CRUMB = 0.05  # Nobody can learn a lower frequency.
TOLERANCE = 0.04  # big blinds that a hand may lose by its own EVs, besides their error
SETTLING, BOLD_SETTLING = 1e-3, 0.03  # the share of a range that one such hand may move
WORST_DECISION, COMMON_DECISION = 0.03, 3e-4  # what one should lose at most each time, from this reach
HURRIED = 10  # times that loss is let pass, once a search has no work to spare
LOOSENESS = 0.03  # of what is at stake: the error from a rival's range, if it might be any of its mixed hands
TWINS = 0.5  # of the target: two actions whose EVs are this close are one
GUESS_DOUBT = 0.05  # the least chance of an action, in a start from a guess
HEAD_START = 64  # rounds that a start from a neighbour is worth
DUST = 0.05  # of the target: the share of a range by which a hand must change before the odds follow
USUAL_STAKE = 20  # an effective stack: where more is at stake, less of the tree rests
# What playing a flop adds follows the ranges slowly, so the model can be asked less often than the showdown.
FLOP_PERIODS: Ladder = ((3e-3, 2), (3e-4, 4), (3e-5, 8))
FIRST_ROUNDS = 12  # that new decisions play by themselves
MOST_GROWN = 11_000  # decisions, which keeps a solve under 1 GB
FAIR_SIZE = 7_000  # decisions: a larger tree grows only where play goes
DECISIONS_A_CUT = 4  # about what opening one adds
WORK_BETWEEN_REPORTS = 5e5
FLOP_COST = 3  # vertices' work
WORK_A_ROUND = 50  # of Python
WORK_FOR_THREADS = 200  # vertices for each


class Hedging(NamedTuple):
    """The rule of `weighing.py`, in single precision."""

    step: np.float32 = np.float32(0.27)  # over the root of an action's unrest...
    longest_step: np.float32 = np.float32(24)  # ...but no more than this...
    first_step: np.float32 = np.float32(2.5)  # ...and this, before any unrest is known
    longest_rise: np.float32 = np.float32(1)  # of a logit in a round, or an action could outrun its replies
    calming: np.float32 = np.float32(0.85)  # the share of the unrest that a round keeps
    least_mixing: np.float32 = np.float32(0.01)  # A pure action's unrest is measured as if it mixed this.
    forgetting: np.float32 = np.float32(10)  # Logits fade by one over this and the round.
    deepest: np.float32 = np.float32(6)  # that a logit may be under the best, so that it can come back
    trembling: np.float32 = np.float32(TREMBLING)
    tremble_fade: np.float32 = np.float32(0.4)  # the loss that makes a tremble e times rarer
    locked_tremble_fade: np.float32 = np.float32(0.1)  # the same at a lock
    smoothing: np.float32 = np.float32(0.06)  # the weight of a round in the losses that trembles go by
    recency: np.float32 = np.float32(8)  # The weight of round t in the answer is about this over t...
    absent: np.float32 = np.float32(0.01)  # ...and so much of that for a hand that does not arrive.
    per_big_blind: np.float32 = np.float32(1)
    is_fresh: bool = False  # whether the endings were just refreshed, which is no change to be expected again


HEDGING = Hedging()


class Stage(NamedTuple):
    """Rounds of play, then a refresh."""

    rounds: int
    precision: Precision
    grows: float = 0  # if not 0, cuts are opened from this multiple of `least_grown`


_ROUGH = Precision(32, 0.15, 1e5)


@dataclass(frozen=True)
class Tuning:
    """The defaults are those of push/fold for chips."""

    recency: float = 8.0  # of fictitious play; the textbook's 1 barely settles
    optimism: float = 0.0  # likewise
    assumed: float = RARE_PUSH  # the share of hands by which a stored action's assumed range tops it up
    settling: tuple[tuple[int, float], ...] = ((2, 0.5), (6, 0.2), (12, 0.05))  # rounds, and the share moved

    # Where the work goes.
    deviation: float = 0.03  # A reply to an action that nobody takes counts as if it had this chance.
    least_chance: float = 0.0  # Under Hedge an action that is close comes back within a few rounds.
    values_deviations: bool = False  # whether that also holds for the care that its endings get
    periods: Ladder = ((0.015, 2), (0.004, 4), (0.001, 8))

    # Growing the tree.
    least_grown: float = 0.015  # of the target: the weight from which a cut is opened
    growth_deviation: float = 0.03
    guess_deviation: float = 3.0  # at a cut where a call is guessed: whoever reads the solution sees a fold
    most_left_out: float = 9e-4  # past this share of hands at cuts, any stage grows to halve it
    most_guessed: float = 7e-5  # It also grows if a decision with such a cut has become this common.

    # Stages. Ranges move far at first, so careful values would be wasted.
    opening: tuple[Stage, ...] = (Stage(24, Precision(32, 0.06, 4e5)),)
    careful: Precision = Precision(64, 0.027, 3e6)
    first_careful: int = 16  # rounds
    lengthening: float = 0.5  # A later stage is this share of the rounds so far...
    least_lengthening: float = 1  # ...or as little as this, where the target is near...
    fewest_rounds: float = 400  # ...and at least this over the fifth root of the vertices.
    # The estimate between refreshes follows pots of four or more badly. Where over this share of hands end
    # in one, stages stay short, and are rough for longer.
    multiway_share: float = 0.02
    multiway_lengthening: float = 0.2
    multiway_rounds: int = 90
    multiway_precision: Precision = Precision(32, 0.08, 2e5)

    far: float = math.inf  # times the target: a stage from further out is like the last opening one
    rough_end: tuple[Stage, ...] = (
        Stage(16, _ROUGH),
    )  # what follows the opening, if only equities are wanted

    # Stopping.
    wanted: float = 1 / 3  # of a default target: play goes on toward this while it pays...
    fine_enough: float = math.inf  # ...or to this, if that is less...
    spare_work: float = math.inf  # ...but past this much work, nothing is done that the target does not need
    spare_rounds: int = 0  # until which play also goes on for the sake of one common decision...
    worst_decision: float = WORST_DECISION  # ...that loses more than this
    most_deals: float = 2.4e7
    most_rounds: int = 40_000
    least_rounds: int = 0  # before it gives up for the work
    most_work: float = 2e8  # about ten seconds of one core
    work_a_refresh: float = 100  # for each vertex and seat
    work_a_deal: float = 3

    @property
    def longest_period(self) -> int:
        return self.periods[-1][1]


PUSH_FOLD = Tuning()
# The estimate between refreshes is close for chips, and can be far out for prizes.
FOR_PRIZES = replace(PUSH_FOLD, opening=(Stage(8, _ROUGH), Stage(16, PUSH_FOLD.opening[0].precision)))
# Heads-up many hands mix, so play circles and replies are finely balanced.
HEADS_UP = replace(
    PUSH_FOLD,
    recency=5.0,
    optimism=0.7,
    deviation=0.3,
    settling=((1, 1e-4), (4, 1e-3)),
    opening=(),
    first_careful=0,
)
# Its work is in vertices played.
WITH_RAISES = Tuning(
    assumed=TREMBLING,
    deviation=0.3,
    least_chance=0.003,
    values_deviations=True,
    periods=((1e-4, 4), (5e-6, 16)),
    opening=(
        # The first ranges are a poor guide to where play goes.
        Stage(32, _ROUGH._replace(stale=1e-4), grows=10),
        Stage(32, _ROUGH._replace(stale=1e-4), grows=2),
        Stage(32, Precision(32, 0.06, 4e5, stale=1e-5), grows=1),
    ),
    careful=Precision(64, 0.027, 3e6, minor=1e-3, stale=2e-6),
    first_careful=0,
    fewest_rounds=0,
    least_lengthening=1 / 6,
    far=3,
    rough_end=(),
    wanted=0.7,
    fine_enough=7e-4,
    multiway_share=1.0,
    spare_rounds=400,
    least_rounds=400,
    spare_work=3e5,
    most_work=6e6,
    work_a_refresh=2,
    work_a_deal=0.25,
)


def loosened(tuning: Tuning, target: float | None) -> Tuning:
    """For a target that is looser than usual. The gain falls with about the square of the rounds."""
    times = (target or 0) / LOOSE_TARGET
    if times <= 1:
        return tuning
    slack, (rank, error, deals, minor, stale) = times**0.5, tuning.careful
    opening = tuning.opening[: round(len(tuning.opening) / slack**0.5)]
    return replace(
        tuning,
        worst_decision=tuning.worst_decision * slack,
        opening=opening or tuning.opening[:1],
        careful=Precision(rank, error * slack, deals / times, minor * times, stale * times),
    )
