"""How a spot is played: what a solution and a stored chart have in common."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, asdict, dataclass, field, replace
from typing import Any, Literal, Self

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.ranges import Range
from pushfold.errors import InputError
from pushfold.files.storage import MAX_SOLUTION_MEGABYTES, MEGABYTE, FilePath, write_text
from pushfold.game.betting import ACTIONS, Line, passes_through
from pushfold.game.doubts import CALLS_MATTER_FROM, effective_big_blinds
from pushfold.game.line import describe_line
from pushfold.game.locks import as_lock
from pushfold.game.money import big_blind_worth
from pushfold.game.spot import Spot
from pushfold.inputs.amounts import format_amount
from pushfold.solver.strategy.decision import HANDS, Choice, Holding, Play, RivalRange, percent_of
from pushfold.solver.strategy.options import Options
from pushfold.solver.strategy.record import Record
from pushfold.solver.strategy.sizing import same_actions
from pushfold.solver.strategy.solved_tree import Node, SolvedTree
from pushfold.solver.strategy.tables import Written, json_text
from pushfold.solver.strategy.wording import describe_game, rounded_up, with_share

FORMAT = 3
_ROUGH_BIG_BLINDS = 0.15


@dataclass(frozen=True, eq=False, repr=False)
class Strategy(Record, SolvedTree[Node]):
    """Every seat's ranges in one spot, and their accuracy. Its arrays hold one number a seat."""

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
    nodes: tuple[Node, ...]
    _: KW_ONLY
    flop_loss: float = 0.0
    """What the model of flops may cost the worst seat a hand, besides `exploitability` and in its unit."""
    held: Mapping[str, str] = field(default_factory=dict)
    """The decisions that the solve locked, by name, and to what: `typical`, `tendency` or `equilibrium`."""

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
        flops = ""
        if self.flop_loss > 0:
            cost = self._exploitability_in_words(self.flop_loss)
            flops = f" Flops are valued by a model, whose error may cost about {cost} more."
        if self.converged:
            locks = " outside the locks" if self.spot.locks else ""
            locks = " outside the ranges that are held" if self.held else locks
            return f"Converged: no seat can gain more than {gain} by playing differently{locks}.{flops}"
        target = f" The target was {self.options.target:g}." if self.options.target else ""
        return (
            f"Not converged: {self.seats[worst]} can still gain {gain} by playing differently.{target}{flops}"
        )

    @property
    def advice(self) -> str | None:
        """What the game's lack of calls costs, if the stacks are deep enough for that to matter."""
        depth = effective_big_blinds(self.spot)
        if self.spot.calls or depth <= CALLS_MATTER_FROM:
            return None
        return (
            f"At {depth:,.3g} bb it pays to limp and to call raises too, and this game has neither. "
            "Solve with --calls for the real one."
        )

    @property
    def rivals(self) -> tuple[RivalRange, ...]:
        """The range behind each action of the spot's `line` but the folds."""
        ranges, line = [], self._rules.now.line if self._rules.now else ()
        for node, action in self._steps(line):
            if action.enters:
                held = self.holding(line[: len(node.line) + 1], action.seat)
                source = self.range_source(node)
                ranges.append(RivalRange(node.name, node.seat, action.kind, source, held.percent, held.range))
        return tuple(ranges)

    def range_source(self, decision: Choice | str) -> str:
        """Where a decision's strategy comes from: `equilibrium`, `typical`, `locked` or `tendency`."""
        name = self._as_given(decision).name
        return "locked" if name in (self.spot.locks or ()) else self.held.get(name, "equilibrium")

    def as_locked(self) -> Self:
        """The same solution, with the decisions that are `held` among its spot's locks."""
        if not self.held:
            return self
        locks = {name: as_lock(self.node(name).strategy) for name in self.held}
        return replace(self, spot=self.spot.as_locked({**(self.spot.locks or {}), **locks}), held={})

    def opponents(self, decision: Choice | str) -> tuple[Holding, ...]:
        """One range for each other player who has chosen to be in, and still is."""
        node = self._decision(decision)
        last = {action.seat: action for action in node.line if self.seats[action.seat] != node.seat}
        return tuple(self.holding(node.line, seat) for seat, action in last.items() if action.enters)

    def holding(self, line: Line, seat: int) -> Holding:
        """What the seat with this index can have at the end of a decision's or a flop's `line`."""
        steps = [(node, action) for node, action in self._steps(line) if action.seat == seat]
        hands = self.weights(line, seat)
        # The range of an action that is seldom taken would round to nothing.
        shown = Range.from_classes((hands / (hands.max() or 1)).round(2))
        done = ", then ".join(describe_line((action,), self.seats).partition(" ")[2] for _, action in steps)
        is_assumed = any(action.kind in node.assumed for node, action in steps)
        return Holding(self.seats[seat], done, percent_of(hands), shown, is_assumed)

    def weights(self, line: Line, seat: int, assuming: bool = True) -> Floats:
        """The same by class: how often each takes all of that seat's actions, or is assumed to."""
        hands = np.ones(len(HANDS))
        for node, action in self._steps(line):
            if action.seat == seat:
                taken = node.assumed if assuming and action.kind in node.assumed else node.strategy
                hands = hands * taken[action.kind]
        return hands

    def arriving(self, decision: Choice | str) -> Floats:
        """How often each hand is held at a decision: always, except at a seat's later turns."""
        node = self._decision(decision)
        return self.weights(node.line, self.seats.index(node.seat), assuming=self.spot.calls)

    def plan(self, decision: Choice | str) -> dict[str, Floats]:
        """A decision's strategy as it is shown, weakest action first. Those that are the `same` are one.

        Without calls, a sole raise is split into `raise-fold` and `raise-call`, by the raiser's second
        turns, averaged by how often each comes up.
        """
        node = self._decision(decision)
        plan = {action: node.strategy[action] for action in ACTIONS if action in node.strategy}
        for action, shown in self.same(node).items():
            plan[shown] = np.minimum(plan[shown] + plan.pop(action), 1)
        if self.spot.calls or node.raises != ("raise",) or self.same(node):
            return plan
        raised = self._after(node, "raise").line
        turns = [turn for turn in self.nodes if turn.seat == node.seat and passes_through(turn.line, raised)]
        weights = np.array([turn.reach + 1e-300 for turn in turns])
        calls = sum(
            weight * turn.strategy["allin"]
            for weight, turn in zip(weights / weights.sum(), turns, strict=True)
        )
        raises, pushes = plan["raise"], plan["allin"]
        calling = np.minimum(raises * calls, raises)
        return {"fold": plan["fold"], "raise-fold": raises - calling, "raise-call": calling, "allin": pushes}

    def same(self, decision: Choice | str) -> dict[str, str]:
        """Actions that come to the same thing as a commoner one, such as a call that leaves only crumbs."""
        node = self._decision(decision)
        if len(node.actions) < 3 or node.name in (self.spot.locks or ()):
            return {}
        return same_actions(node, self.betting(node), self.big_blind_worth)

    def plays(self, decision: Choice | str) -> tuple[Play, ...]:
        """The ranges of a decision's `plan` but for the folds, all in first.

        At a later turn they hold only the hands that get there.
        """
        plan, verbs = self.plan(decision), self.verbs(decision)
        held = {
            action: plan[action] * self.arriving(decision) for action in reversed(plan) if action != "fold"
        }
        return tuple(
            Play(action, verbs.get(action, action), percent_of(hands), Range.from_classes(hands.round(2)))
            for action, hands in held.items()
        )

    def summary(self, decision: Choice | str) -> str:
        """A decision's widths in words, such as `push 5.0%, raise 31.2%`."""
        node = self._decision(decision)
        if not node.turn:
            shown = self.plan(node) if self.same(node) else node.strategy
            played = (item for item in self.verbs(node).items() if item[0] in shown.keys() - {"fold"})
            return ", ".join(with_share(verb, f"{percent_of(shown[action]):.1f}%") for action, verb in played)
        plays, held = self.plays(node), percent_of(self.arriving(node))
        if not self.spot.calls:
            calls = plays[0].percent
            return f"call {calls:.1f}%" + (f", or {calls / held:.0%} of raises" if held else "")
        shares = ", ".join(with_share(play.verb, f"{play.percent / (held or 1):.0%}") for play in plays)
        return f"{shares} of the {held:.1f}% held"

    def is_rough(self, decision: Choice | str) -> bool:
        """Whether a decision's `ev_error` is large enough that its chart should say so."""
        return self._as_given(decision).ev_error > _ROUGH_BIG_BLINDS * self.big_blind_worth

    def verbs(self, decision: Choice | str) -> dict[str, str]:
        """What players call each action, such as push or call, the strongest first.

        Where there are several raises, each says its size: `raise to 2.5`.
        """
        node = self._as_given(decision)
        actions = [action for action in reversed(ACTIONS) if action in node.strategy]
        if self.spot.calls:
            betting = self.betting(node)
            verbs = {action: betting.action(action).verb for action in actions}
        else:
            calls = any(action.chosen and action.kind == "allin" for action in node.line)
            verbs = {action: action for action in actions} | {"allin": "call" if calls else "push"}
        sizes = node.raises if len(node.raises) > 1 else ()
        return verbs | {action: f"raise to {format_amount(node.to[action])}" for action in sizes}

    def format_value(self, value: float, *, signed: bool = False) -> str:
        """An equity or EV in `unit`, to a thousandth of a big blind and at least to the cent."""
        decimals = 3 - math.floor(math.log10(self.big_blind_worth))
        least = 2 if self.unit == "money" else 0
        return f"{value:{'+' if signed else ''}z.{max(decimals, least)}f}"

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `pushfold solve --json` prints them."""
        return self._stored(Written())

    def _stored(self, tables: Written) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "game": self.spot.game,
            "description": describe_game(self).replace("\n", " "),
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
            "nodes": [self._stored_node(node, tables) for node in self.nodes],
            **({"flop_loss": self.flop_loss} if self.flop_loss else {}),
            **({"advice": self.advice} if self.advice else {}),
            **({"now": self._rules.now.history} if self._rules.now else {}),
            **({"rivals": [rival.to_dict() for rival in self.rivals]} if self.spot.line else {}),
            **({"held": dict(self.held)} if self.held else {}),
        }

    def _stored_node(self, node: Choice, tables: Written) -> dict[str, Any]:
        same = self.same(node) if tables.is_for_reading else {}
        return node._stored(tables) | ({"same": same} if same else {})

    def save(self, path: FilePath) -> None:
        """Write this as JSON. An older file is replaced only once the new one is whole."""
        text = json_text(self.to_dict()) + "\n"
        if len(text) > MAX_SOLUTION_MEGABYTES * MEGABYTE:
            reason = (
                f"would be over {MAX_SOLUTION_MEGABYTES} MB, too large to open again: end its name in .pfz"
            )
            raise InputError(str(path), reason)
        write_text(path, text)

    def __repr__(self) -> str:
        state = "converged" if self.converged else "not converged"
        return f"<{type(self).__name__} for {' '.join(self.seats)}: {len(self.nodes)} decisions, {state}>"

    def _exploitability_in_words(self, gain: float) -> str:
        if self.unit == "chips":
            return f"{rounded_up(gain)} bb a hand"
        money = gain / 100 * float(self.equity_before.sum())
        return f"{rounded_up(gain)}% of the table's equity ({rounded_up(money)} in money) a hand"
