"""A solved spot, with its own accuracy."""

import json
import math
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.ranges import Range
from pushfold.errors import InputError
from pushfold.files.storage import MAX_SOLUTION_MEGABYTES, FilePath, parse_json, read_text, write_text
from pushfold.game.money import big_blind_worth
from pushfold.game.seats import decision_key, no_such_decision
from pushfold.game.spot import Spot
from pushfold.solver.decision import HANDS, Decision, Play, percent_of
from pushfold.solver.progress import Progress
from pushfold.solver.record import Record

FORMAT = 1
FUTURE_KEYS = ("stacks", "bounties_won", "equity")
_ROUGH_BIG_BLINDS = 0.15


@dataclass(frozen=True)
class Options:
    """How a spot was solved. `target` is None only if it was loaded from a file that does not say."""

    max_allin: int | None = None
    bunching: bool = True
    method: str = "fp"
    target: float | None = None
    seed: int = 0


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Record):
    """The equilibrium of a spot. Its arrays hold one number a seat, in the order of `seats`."""

    spot: Spot
    options: Options
    equity_before: Floats
    """What the starting stacks are worth, in `unit`."""
    equity_after: Floats
    """What each seat expects to hold when the hand is over, in `unit`."""
    exploitability: Floats
    """What a best response would gain a hand: in big blinds, or with payouts in % of the table's equity."""
    model_error: Floats
    """The part of `exploitability` that is an estimate of the error in sampled and compressed odds."""
    converged: bool
    rounds: int
    warnings: tuple[str, ...]
    nodes: tuple[Decision, ...]
    future: Floats | None = None
    """With `fgs`, [end, 3, seat]: chips and bounty money that the hand can leave, and what they are worth."""

    @property
    def seats(self) -> tuple[str, ...]:
        return self.spot.seats

    @property
    def unit(self) -> Literal["chips", "money"]:
        return self.spot.unit

    @property
    def big_blind_worth(self) -> float:
        """One big blind in `unit`. In money it is approximate: an average over the table's chips."""
        if self.unit == "chips":
            return self.spot.big_blind
        return big_blind_worth(self.spot, float(self.equity_before.sum()))

    @property
    def accuracy(self) -> str:
        """How close this is to an equilibrium, in plain words."""
        if not self.nodes:
            return "Nobody has a decision: the blinds and antes settle who is in."
        worst = int(self.exploitability.argmax())
        gain = self._exploitability_in_words(float(self.exploitability[worst]))
        if self.model_error[worst] > 0:
            gain = f"about {gain}"
        if self.converged:
            locks = " outside the locks" if self.spot.locks else ""
            return f"Converged: no seat can gain more than {gain} by playing differently{locks}."
        target = f" The target was {self.options.target:g}." if self.options.target else ""
        return f"Not converged: {self.seats[worst]} can still gain {gain} by playing differently.{target}"

    def node(self, name: str | None = None, *, history: str | None = None) -> Decision:
        """Find a decision by its name in any letter case, such as `"bb vs co"`, or by its history."""
        if history is not None and name is None:
            if found := self._by_history.get(str(history).upper()):
                return found
            raise InputError("history", f"no decision follows {reprlib.repr(history)}")
        if name is None or history is not None:
            raise InputError("node", "give either a name or a history")
        if found := self._by_name.get(decision_key(str(name))):
            return found
        raise InputError("node", no_such_decision(str(name), [node.name for node in self.nodes], self.seats))

    def facing(self, decision: Decision | str) -> tuple[Decision, ...]:
        """The earlier decisions at which another player chose to go in: none for a push, one for a call.

        A player who is all in from a blind or ante made no choice, and so is not among them.
        """
        decision = self._as_given(decision)
        turns = (decision.history[:turn] for turn, letter in enumerate(decision.history) if letter != "F")
        earlier = (self._by_history[history] for history in turns if history in self._by_history)
        return tuple(node for node in earlier if node.seat != decision.seat)

    def arriving(self, decision: Decision | str) -> Floats:
        """How often each hand is held at a decision: always, except at a raiser's second turn."""
        node = self._decision(decision)
        if len(node.history) < len(self.seats):
            return np.ones(len(HANDS))
        return self._by_history[node.history.partition("R")[0]].strategy["raise"]

    def plan(self, decision: Decision | str) -> dict[str, Floats]:
        """A decision's strategy, with any raise split into `raise-fold` and `raise-call`.

        The split is the raiser's second turns, averaged by how often each comes up.
        """
        node = self._decision(decision)
        plan = dict(node.strategy)
        if "raise" not in plan:
            return plan
        seats, raised = len(self.seats), node.history + "R"
        turns = [
            turn for turn in self.nodes if len(turn.history) == seats and turn.history.startswith(raised)
        ]
        weights = np.array([turn.reach + 1e-300 for turn in turns])
        calls = sum(
            weight * turn.strategy["allin"]
            for weight, turn in zip(weights / weights.sum(), turns, strict=True)
        )
        raises, pushes = plan["raise"], plan["allin"]
        calling = np.minimum(raises * calls, raises)
        return {"fold": plan["fold"], "raise-fold": raises - calling, "raise-call": calling, "allin": pushes}

    def plays(self, decision: Decision | str) -> tuple[Play, ...]:
        """The ranges of a decision's `plan` but for the folds, all in first.

        At a raiser's second turn they hold only hands that raised.
        """
        plan, verbs = self.plan(decision), self.verbs(decision)
        held = {
            action: plan[action] * self.arriving(decision) for action in reversed(plan) if action != "fold"
        }
        return tuple(
            Play(action, verbs.get(action, action), percent_of(hands), Range.from_classes(hands.round(2)))
            for action, hands in held.items()
        )

    def summary(self, decision: Decision | str) -> str:
        """A decision's widths in words, such as `push 5.0%, raise 31.2%`."""
        node = self._decision(decision)
        if len(node.history) < len(self.seats):
            played = list(self.verbs(node).items())[:-1]
            return ", ".join(f"{verb} {node.percent(action):.1f}%" for action, verb in played)
        calls, raises = self.plays(decision)[0].percent, percent_of(self.arriving(decision))
        return f"call {calls:.1f}%" + (f", or {calls / raises:.0%} of raises" if raises else "")

    def is_rough(self, decision: Decision | str) -> bool:
        """Whether a decision's `ev_error` is large enough that its chart should say so."""
        return self._as_given(decision).ev_error > _ROUGH_BIG_BLINDS * self.big_blind_worth

    def sharpen(
        self,
        decision: Decision | str,
        *,
        threads: int | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> "Solution":
        """A new solution in which a decision's `ev_error` is about 0.1 bb or less.

        A solve spends few deals on rare decisions, such as a call with three players already all in.
        """
        from pushfold.solver.sharpen import sharpen

        return sharpen(self, self._decision(decision).name, threads, progress)

    def verbs(self, decision: Decision | str) -> dict[str, str]:
        """What players call each action of a decision, such as push or call, with fold last."""
        decision = self._as_given(decision)
        others = {action: action for action in reversed(decision.actions) if action != "allin"}
        calls = any(decision.history[len(node.history)] == "A" for node in self.facing(decision))
        return {"allin": "call" if calls else "push"} | others

    def format_value(self, value: float, *, signed: bool = False) -> str:
        """An equity or EV in `unit`, to a thousandth of a big blind and at least to the cent."""
        decimals = 3 - math.floor(math.log10(self.big_blind_worth))
        least = 2 if self.unit == "money" else 0
        return f"{value:{'+' if signed else ''}z.{max(decimals, least)}f}"

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `pushfold solve --json` prints them."""
        return {
            "format": FORMAT,
            "spot": self.spot.to_dict(),
            "options": asdict(self.options),
            "seats": list(self.seats),
            "unit": self.unit,
            "equity": {"before": self.equity_before.tolist(), "after": self.equity_after.tolist()},
            "exploitability": self.exploitability.tolist(),
            "model_error": self.model_error.tolist(),
            "converged": bool(self.converged),
            "rounds": int(self.rounds),
            "warnings": list(self.warnings),
            "nodes": [node.to_dict() for node in self.nodes],
            **(
                {}
                if self.future is None
                else {"future": [dict(zip(FUTURE_KEYS, end, strict=True)) for end in self.future.tolist()]}
            ),
        }

    @staticmethod
    def from_dict(stored: Mapping[str, Any]) -> "Solution":
        """Read back what `to_dict` gave, checking that its nodes are the decisions of its spot."""
        from pushfold.solver.restore import restore_solution

        return restore_solution(stored)

    def save(self, path: FilePath) -> None:
        """Write this as JSON. An older file is replaced only once the new one is whole."""
        write_text(path, json.dumps(self.to_dict()) + "\n")

    @staticmethod
    def load(path: FilePath) -> "Solution":
        return Solution.from_dict(parse_json(read_text(path, MAX_SOLUTION_MEGABYTES), path))

    def __repr__(self) -> str:
        state = "converged" if self.converged else "not converged"
        return f"<Solution for {' '.join(self.seats)}: {len(self.nodes)} decisions, {state}>"

    def _as_given(self, given: Decision | str) -> Decision:
        return given if isinstance(given, Decision) else self.node(given)

    def _decision(self, given: Decision | str) -> Decision:
        """This solution's own, even if `given` is the same decision of another."""
        return self.node(given.name if isinstance(given, Decision) else given)

    @cached_property
    def _by_history(self) -> dict[str, Decision]:
        return {node.history: node for node in self.nodes}

    @cached_property
    def _by_name(self) -> dict[str, Decision]:
        return {decision_key(node.name): node for node in self.nodes}

    def _exploitability_in_words(self, gain: float) -> str:
        if self.unit == "chips":
            return f"{_rounded_up(gain)} bb a hand"
        money = gain / 100 * float(self.equity_before.sum())
        return f"{_rounded_up(gain)}% of the table's equity ({_rounded_up(money)} in money) a hand"


def _rounded_up(bound: float) -> str:
    """Two significant digits without an exponent, rounded up so that a bound stays true."""
    bound = max(bound, 1e-9)
    decimals = max(0, 1 - math.floor(math.log10(bound)))
    text = f"{math.ceil(round(bound * 10**decimals, 6)) / 10**decimals:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text
