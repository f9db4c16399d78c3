"""Finding a decision among those that were solved, and following the hand to it and from it."""

import reprlib
from functools import cached_property
from typing import Generic, TypeVar

from pushfold.errors import InputError
from pushfold.game.betting import RAISES, Action, Betting, Line, history_of
from pushfold.game.line import describe_line, written_line
from pushfold.game.rules import Offers, Rules
from pushfold.game.seats import decision_key, no_such_decision
from pushfold.game.spot import Spot
from pushfold.game.tree import Turn
from pushfold.solver.strategy.decision import Choice
from pushfold.solver.strategy.options import Options
from pushfold.solver.strategy.stored_rules import StoredRules

Node = TypeVar("Node", bound=Choice, covariant=True)


class SolvedTree(Generic[Node]):
    spot: Spot
    options: Options
    nodes: tuple[Node, ...]

    @property
    def seats(self) -> tuple[str, ...]:
        return self.spot.seats

    @property
    def now(self) -> Node | None:
        """The decision that follows the spot's `line`, if it has one."""
        betting = self._rules.now
        return betting and self._by_history.get(betting.history)

    def node(self, name: str | None = None, *, history: str | None = None) -> Node:
        """Find a decision by its history, or by its name in any letter case, with seats or players."""
        if history is not None and name is None:
            if found := self._by_history.get(str(history).upper()):
                return found
            raise InputError("history", f"no decision follows {reprlib.repr(history)}")
        if name is None or history is not None:
            raise InputError("node", "give either a name or a history")
        if found := self._by_name.get(decision_key(str(name))):
            return found
        if betting := self._rules.find(str(name)):
            if found := self._by_history.get(betting.history):
                return found
            raise InputError("node", self._why_left_out(betting.name))
        raise InputError("node", no_such_decision(str(name), [node.name for node in self.nodes], self.seats))

    def leaves_out(self, name: str) -> bool:
        """Whether the game has a decision of this name that is too rare to be among the `nodes`."""
        betting = self._rules.find(name)
        return betting is not None and betting.history not in self._by_history

    def droppable(self, decision: Choice | str) -> tuple[str, ...]:
        """The actions of a decision whose loss `price_without` can price."""
        return Turn.at(self._rules, self.betting(decision)).droppable

    def path(self, decision: Choice | str) -> tuple[tuple[Node, str], ...]:
        """The decisions that lead to this one, each with the action taken there."""
        return tuple((node, action.kind) for node, action in self._steps(self._as_given(decision).line))

    def is_push_or_fold(self, decision: Choice | str) -> bool:
        """Whether nobody could do anything else, at a decision or on the way to it."""
        node = self._as_given(decision)
        turns: list[Choice] = [node, *(turn for turn, _ in self._steps(node.line))]
        return all(turn.actions == ("fold", "allin") for turn in turns)

    def after(self, decision: Choice | str, action: str) -> Node | None:
        """The decision that follows an action. None if the betting is over, or that decision was left out."""
        following = self._after(decision, action)
        return None if following.is_over else self._by_history.get(following.history)

    def line_after(self, decision: Choice | str, action: str | None = None) -> str | None:
        """The `line` that leads to a decision, or on past one of its actions. None if the betting is over."""
        betting = self.betting(decision) if action is None else self._after(decision, action)
        return None if betting.is_over else written_line(betting.line, self.seats)

    def betting(self, decision: Choice | str) -> Betting:
        """The table at a decision: its `seat`, `bets`, `pot`, the `facing` bet and who is `live`."""
        return self._rules.start.following(self._as_given(decision).line)

    def story(self, decision: Choice | str) -> str:
        """The action before a decision, such as `CO raises to 2, BTN jams`. Empty for one who is first in."""
        return describe_line(self._as_given(decision).line, self.seats)

    def facing(self, decision: Choice | str) -> tuple[Node, ...]:
        """The earlier decisions at which another player chose to go in: none for a push, one for a call.

        A player who is all in from a blind or ante made no choice, and so is not among them.
        """
        node = self._as_given(decision)
        return tuple(
            turn for turn, action in self._steps(node.line) if action.enters and turn.seat != node.seat
        )

    def _why_left_out(self, name: str) -> str:
        return f"{name} is too rare to be in this solution: sharpen solves it"

    def _steps(self, line: Line) -> list[tuple[Node, Action]]:
        history = history_of(line)
        turns = ((self._by_history.get(history[:turn]), action) for turn, action in enumerate(line))
        return [(node, action) for node, action in turns if node and action.chosen]

    def _after(self, decision: Choice | str, action: str) -> Betting:
        node = self._decision(decision)
        if action not in node.actions:
            raise InputError("action", f"{node.name} has {' and '.join(node.actions)}, not {action!r}")
        return self._rules.reached(self.betting(node).after(action, node.to.get(action, 0.0)))

    @cached_property
    def _rules(self) -> Rules:
        return StoredRules(self.spot, self.options.max_allin, self._offers_at)

    def _offers_at(self, betting: Betting) -> Offers | None:
        if (node := self._by_history.get(betting.history)) is None:
            return None
        return {action: node.to[action] if action in RAISES else 0.0 for action in node.actions}

    def _as_given(self, given: Choice | str) -> Choice:
        return given if isinstance(given, Choice) else self.node(given)

    def _decision(self, given: Choice | str) -> Node:
        """This solution's own, even if `given` is the same decision of another."""
        if isinstance(given, Choice) and (own := self._by_history.get(given.history)) is given:
            return own
        return self.node(given.name if isinstance(given, Choice) else given)

    @cached_property
    def _by_history(self) -> dict[str, Node]:
        return {node.history: node for node in self.nodes}

    @cached_property
    def _by_name(self) -> dict[str, Node]:
        return {decision_key(node.name): node for node in self.nodes}
