"""Reading a stored solution back. Each error names the key at fault, such as `nodes[3].strategy.fold`."""

import reprlib
from typing import Any

import numpy as np

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_NAMES
from pushfold.errors import InputError
from pushfold.game.spot import Spot, check_format
from pushfold.game.tree import build_tree
from pushfold.solver.decision import Decision
from pushfold.solver.solution import FORMAT, FUTURE_KEYS, Options, Solution

_REQUIRED: Any = object()
_KINDS = {dict: "an object", list: "a list", str: "text", bool: "true or false", int: "a whole number"}
_ROUNDING = 1e-5
_LARGEST = 1e100


class _Section:
    """A JSON object, and the path of keys that leads to it."""

    def __init__(self, content: dict[str, Any], path: str = "") -> None:
        self.content = content
        self.path = path

    def get(self, key: str, kind: type, default: Any = _REQUIRED) -> Any:
        value = self.content.get(key)
        if value is None and default is _REQUIRED:
            raise InputError(self.path + key, "is missing from the solution")
        return default if value is None else _checked(value, kind, self.path + key)

    def section(self, key: str) -> "_Section":
        return _Section(self.get(key, dict), f"{self.path}{key}.")

    def by_seat(self, key: str, seats: int, default: Any = _REQUIRED) -> Floats:
        values = self.get(key, list, default)
        if len(values) != seats:
            raise InputError(self.path + key, f"needs a number for each of {seats} seats, not {len(values)}")
        return np.array([_checked(value, float, self.path + key) for value in values])

    def by_action(self, key: str, actions: tuple[str, ...]) -> dict[str, Floats]:
        tables = self.section(key)
        if set(tables.content) != set(actions):
            raise InputError(self.path + key, f"must hold the actions {' and '.join(actions)}")
        return {action: tables.section(action).by_hand() for action in actions}

    def by_hand(self) -> Floats:
        return np.array([self.get(hand, float) for hand in CLASS_NAMES])


def restore_solution(stored: object) -> Solution:
    if not isinstance(stored, dict) or "nodes" not in stored:
        raise InputError("solution", "has no nodes: a solution is what `pushfold solve --save` writes")
    check_format(stored.get("format", FORMAT), FORMAT)
    top = _Section(stored)
    spot = Spot.from_dict(top.get("spot", dict))
    options = _options(_Section(top.get("options", dict, {}), "options."))
    seats = len(spot.stacks)
    return Solution(
        spot=spot,
        options=options,
        equity_before=top.section("equity").by_seat("before", seats),
        equity_after=top.section("equity").by_seat("after", seats),
        exploitability=top.by_seat("exploitability", seats),
        model_error=top.by_seat("model_error", seats, [0.0] * seats),
        converged=top.get("converged", bool),
        rounds=top.get("rounds", int, 0),
        warnings=tuple(_checked(warning, str, "warnings") for warning in top.get("warnings", list, [])),
        nodes=_decisions(top.get("nodes", list), spot, options),
        future=_future(top.get("future", list), seats) if spot.fgs else None,
    )


def _future(stored: list[Any], seats: int) -> Floats:
    ends = (_Section(_checked(end, dict, "future"), f"future[{index}].") for index, end in enumerate(stored))
    return np.array([[end.by_seat(key, seats) for key in FUTURE_KEYS] for end in ends]).reshape(-1, 3, seats)


def _checked(value: Any, kind: type, path: str) -> Any:
    if kind is float:
        if isinstance(value, float | int) and not isinstance(value, bool) and abs(value) < _LARGEST:
            return float(value)
    elif type(value) is kind:
        return value
    elif kind is int and isinstance(value, float) and value.is_integer():
        return int(value)
    raise InputError(path, f"must be {_KINDS.get(kind, 'a finite number')}, not {reprlib.repr(value)}")


def _options(stored: _Section) -> Options:
    return Options(
        max_allin=stored.get("max_allin", int, None),
        bunching=stored.get("bunching", bool, True),
        method=stored.get("method", str, "fp"),
        target=stored.get("target", float, None),
        seed=stored.get("seed", int, 0),
    )


def _decisions(stored: list[Any], spot: Spot, options: Options) -> tuple[Decision, ...]:
    turns = {turn.history: turn for turn in build_tree(spot, options.max_allin).decisions}
    found: dict[str, Decision] = {}
    for index, content in enumerate(stored):
        node = _Section(_checked(content, dict, f"nodes[{index}]"), f"nodes[{index}].")
        history = node.get("history", str)
        if history not in turns or history in found:
            fault = "is there twice" if history in found else "is not a decision of this spot"
            raise InputError(f"{node.path}history", f"{reprlib.repr(history)} {fault}")
        turn = turns[history]
        found[history] = Decision(
            history=history,
            name=turn.name,
            seat=spot.seats[turn.seat],
            reach=node.get("reach", float),
            strategy=_strategy(node, tuple(turn.actions)),
            ev=node.by_action("ev", tuple(turn.actions)),
            ev_error=node.get("ev_error", float, 0.0),
        )
    for history, turn in turns.items():
        if history not in found:
            raise InputError("nodes", f"the decision {turn.name!r} is missing")
    return tuple(found.values())


def _strategy(node: _Section, actions: tuple[str, ...]) -> dict[str, Floats]:
    strategy = node.by_action("strategy", actions)
    table = np.array(list(strategy.values()))
    wrong = (table < -_ROUNDING).any(axis=0) | (abs(table.sum(axis=0) - 1) > _ROUNDING)
    if wrong.any():
        hand = CLASS_NAMES[wrong.argmax()]
        raise InputError(f"{node.path}strategy", f"the frequencies of {hand} must be 0 to 1 and add up to 1")
    return {action: frequencies.clip(0, 1) for action, frequencies in strategy.items()}
