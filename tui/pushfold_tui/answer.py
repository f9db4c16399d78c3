"""A solution with the figures that the app shows beside it. Making one is slow, so a job does it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import pushfold
from pushfold import Decision, InputError, Presenter, Solution, Spot
from pushfold_tui import wording
from pushfold_tui.background import Report

if TYPE_CHECKING:
    from pushfold.results import FutureEffect

CROWD = 3  # players already all in
FIRST_TARGET = 0.05
_QUICK_SEATS = 3  # Up to here, push or fold is solved in full as quickly as roughly.
_FULL_TABLE = 7  # From here, with calls, even pots of three would hold a first answer up for over a second.


@dataclass(frozen=True)
class Answer:
    spot: Spot
    """As it was asked. That of a first answer's solution does not look ahead."""
    solution: Solution
    bounty_worth: tuple[float, ...] | None = None
    """By seat, in big blinds."""
    lock_change: tuple[float, ...] | None = None
    """By seat, what the locks gain it a hand."""
    ahead: "FutureEffect | None" = None
    lock_cost: float | None = None
    """If one decision is locked, what that costs each time in big blinds."""
    sharp: frozenset[str] = frozenset()
    recalled: bool = False
    """It is from the last launch, and is on show while the spot is solved again."""
    is_first: bool = False
    """It is a rough one, on show until the full solve is done."""

    def to_sharpen(self, decision: Decision | None, missing: str | None) -> str | None:
        """A solve spends little on a rare decision, or leaves it out, so one that is looked at gets more."""
        if missing and missing not in self.sharp and self.solution.leaves_out(missing):
            return missing
        if decision is None or self.is_first or decision.name in self.sharp:
            return None
        is_crowded = sum(action.kind == "allin" for action in decision.line) >= CROWD
        return decision.name if is_crowded or self.solution.is_rough(decision) else None

    def sharpened(self, name: str, progress: Report) -> "Answer":
        solution = self.solution
        with suppress(InputError):  # The name may be from another table.
            solution = solution.sharpen(name, progress=progress)
        return replace(self, solution=solution, sharp=self.sharp | {name})

    def notes(self, decision: Decision | None, in_big_blinds: bool) -> list[str]:
        """What a reader of this decision's chart should know besides."""
        solution = self.solution
        notes = [] if solution.converged or self.is_first else [solution.accuracy]
        notes += [self._about_locks(in_big_blinds)] if self.spot.locks else []
        if self.bounty_worth and decision and (faced := solution.facing(decision)):
            worth = dict(zip(solution.seats, self.bounty_worth, strict=True))
            heads = ", ".join(f"{push.seat} about {worth[push.seat]:.1f} bb" for push in faced)
            notes.append(f"Bounty on {heads}.")
        notes += [] if self.is_first else Presenter(solution).shortcuts
        notes += solution.warnings
        if self.spot.game == "raise/push/fold":
            notes.append("Nobody may limp or flat-call in this game, which flatters raising.")
        if self.ahead and self.ahead.remark:
            notes.append(self.ahead.remark)
        if solution.advice and not notes:
            notes.append("At this depth it pays to limp and to call raises too: g changes the game.")
        return notes

    def _about_locks(self, in_big_blinds: bool) -> str:
        """A locked seat can gain, but only by what the others do about it."""
        solution, names = self.solution, list(self.spot.locks or ())
        heading = f"With {', '.join(names)} locked and the others adjusting to it"
        if not self.lock_change:
            return f"{heading}."
        change = dict(zip(solution.seats, self.lock_change, strict=True))
        locked = list(dict.fromkeys(node.seat for node in solution.nodes if node.name in names))
        figures = ", ".join(
            f"{seat} {'loses' if change[seat] < 0 else 'gains'} "
            + Presenter(solution, in_big_blinds).amount(abs(change[seat]))
            for seat in dict.fromkeys([*locked, max(change, key=change.__getitem__)])
        )
        note = f"{heading}, {figures} a hand, in {wording.short_unit(solution, in_big_blinds)}."
        if self.lock_cost:
            note += f" That is {self.lock_cost:.3f} bb each time."
        if len(locked) == 1 and change[locked[0]] > 0:
            note += f" If they did not adjust, {locked[0]} could only lose."
        return note


def needs_first_answer(spot: Spot) -> bool:
    return bool(spot.fgs) or len(spot.stacks) > (_QUICK_SEATS if spot.is_push_fold else 2)


def first_answer_to(spot: Spot, progress: Report) -> Answer:
    plain = spot.replace(fgs=None, next_blinds=None) if spot.fgs else spot
    solve = partial(pushfold.solve, plain, target=FIRST_TARGET, progress=progress)
    # Most of a large tree is pots of many players, which are rare.
    most_in = 2 if spot.calls and len(spot.stacks) >= _FULL_TABLE else CROWD
    while True:
        try:
            return Answer(spot, solve(max_allin=most_in), pushfold.bounty_worth(spot), is_first=True)
        except InputError:  # A lock may be in a larger pot.
            if not (spot.locks or spot.tendencies) or most_in >= len(spot.stacks):
                raise
            most_in += 1


def answer_to(spot: Spot, progress: Report, insist: bool = False, near: Solution | None = None) -> Answer:
    """`near` is an earlier answer to start from."""
    solves = 2 if spot.locks else 1

    def after(done: int) -> Report:
        return lambda step: progress(step._replace(fraction=min((done + step.fraction) / solves, 1)))

    solution = pushfold.solve(spot, progress=after(0), insist=insist, near=near)
    effect = pushfold.lock_effect(solution, progress=after(1)) if spot.locks else None
    change, cost = (tuple(effect.change), effect.cost) if effect else (None, None)
    ahead = pushfold.future_effect(solution, progress=after(solves)) if spot.fgs else None
    return Answer(spot, solution, pushfold.bounty_worth(spot), change, ahead, cost)
