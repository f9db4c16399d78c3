"""Reading a stored solution back. `stored.py` declares its keys, and these checks know the game."""

import reprlib
from typing import Any

import numpy as np
from msgspec.structs import asdict

from pushfold.arrays import Floats
from pushfold.cards.classes import CLASS_NAMES
from pushfold.errors import InputError
from pushfold.files.shapes import shaped
from pushfold.game.betting import ACTIONS, RAISES, Betting
from pushfold.game.rules import Offers, Rules
from pushfold.game.spot import Spot, check_format, solved_fields
from pushfold.game.tree import Turn, walk
from pushfold.solver.strategy.decision import Decision, Flop
from pushfold.solver.strategy.options import Options
from pushfold.solver.strategy.stored import (
    ALL_HANDS,
    LARGEST,
    SOME_HANDS,
    StoredFlop,
    StoredNode,
    StoredSolution,
    Tables,
)
from pushfold.solver.strategy.stored_rules import StoredRules
from pushfold.solver.strategy.strategy import FORMAT

FUTURE_KEYS = ("stacks", "bounties_won", "equity")
_ROUNDING = 1e-5


def restored_fields(stored: object, rows: Floats | None = None) -> dict[str, Any]:
    """The fields of a `Solution`."""
    if not isinstance(stored, dict) or "nodes" not in stored:
        raise InputError("solution", "has no nodes: a solution is what `pushfold solve --save` writes")
    check_format(stored.get("format", FORMAT), FORMAT)
    if rows is not None and not (np.abs(rows) < LARGEST).all():
        raise InputError("solution", "holds a figure that is not a finite number")
    top = shaped(stored, StoredSolution, "solution")
    spot = Spot.from_dict(solved_fields(top.spot))
    seats = len(spot.stacks)
    nodes, rules = _decisions(top.nodes, spot, top.options.max_allin, rows)
    if unknown := top.held.keys() - {node.name for node in nodes}:
        raise InputError("held", f"{reprlib.repr(min(unknown))} is not a decision of this spot")
    return {
        "spot": spot,
        "options": Options(**asdict(top.options)),
        "equity_before": _by_seat(top.equity.before, seats, "equity.before"),
        "equity_after": _by_seat(top.equity.after, seats, "equity.after"),
        "exploitability": _by_seat(top.exploitability, seats, "exploitability"),
        "model_error": _by_seat(top.model_error or [0.0] * seats, seats, "model_error"),
        "converged": top.converged,
        "rounds": top.rounds,
        "warnings": top.warnings,
        "nodes": nodes,
        "flops": tuple(_flop(flop, f"flops[{at}]", rules, rows) for at, flop in enumerate(top.flops)),
        "held": top.held,
        "flop_loss": top.flop_loss,
        "future": _future(top, seats) if spot.fgs else None,
    }


def _by_seat(values: list[float], seats: int, path: str) -> Floats:
    if len(values) != seats:
        raise InputError(path, f"needs a number for each of {seats} seats, not {len(values)}")
    return np.array(values)


def _future(top: StoredSolution, seats: int) -> Floats:
    if top.future is None:
        raise InputError("future", "is missing from the solution")
    ends = [
        [_by_seat(getattr(end, key), seats, f"future.{key}") for key in FUTURE_KEYS] for end in top.future
    ]
    return np.array(ends).reshape(-1, 3, seats)


def _by_action(tables: Tables, actions: tuple[str, ...], path: str, rows: Floats | None) -> dict[str, Floats]:
    if set(tables) != set(actions):
        raise InputError(path, f"must hold the actions {' and '.join(actions)}")
    return _by_hand(tables, actions, path, rows)


def _by_hand(
    tables: Tables, names: tuple[str, ...], path: str, rows: Floats | None, is_sparse: bool = False
) -> dict[str, Floats]:
    """Those of `names` that are there. A sparse table leaves out its zeros."""
    found = {}
    for name in filter(tables.__contains__, names):
        if rows is None:
            hands = shaped(tables[name], SOME_HANDS if is_sparse else ALL_HANDS, f"{path}.{name}")
            found[name] = np.array([hands.get(hand, 0.0) for hand in CLASS_NAMES])
        elif 0 <= (row := shaped(tables[name], int, f"{path}.{name}")) < len(rows):
            found[name] = rows[row]
        else:
            raise InputError(f"{path}.{name}", f"there is no row {row}")
    return found


def _decisions(
    stored: list[StoredNode], spot: Spot, max_allin: int | None, rows: Floats | None
) -> tuple[tuple[Decision, ...], Rules]:
    nodes: dict[str, tuple[StoredNode, str]] = {}
    for at, node in enumerate(stored):
        if nodes.setdefault(node.history, (node, f"nodes[{at}]"))[0] is not node:
            raise InputError(f"nodes[{at}].history", f"{reprlib.repr(node.history)} is there twice")

    def offers_at(betting: Betting) -> Offers | None:
        return _offers(*nodes[betting.history], betting) if betting.history in nodes else None

    # Without calls, the spot itself says every action and size.
    says = offers_at if spot.calls else Rules(spot, max_allin).offers
    rules = StoredRules(spot, max_allin, says)
    turns = {turn.history: turn for turn in walk(rules, says)}
    for history, (_, path) in nodes.items():
        if history not in turns:
            raise InputError(f"{path}.history", f"{reprlib.repr(history)} is not a decision of this spot")
    decisions = tuple(_decision(*node, turns[history], rows) for history, node in nodes.items())
    needed = [rules.reached(rules.start), rules.now, *(turn.betting for turn in turns.values())]
    for betting in needed:
        if betting and not betting.is_over and betting.history not in nodes:
            raise InputError("nodes", f"the decision {betting.name!r} is missing")
    return decisions, rules


def _offers(node: StoredNode, path: str, betting: Betting) -> Offers:
    """With calls a node says what it offers, so that it still opens if the usual sizes change."""
    offers = {kind: node.to.get(kind, 0.0) * (kind in RAISES) for kind in ACTIONS if kind in node.strategy}
    passive = "call" if betting.is_free else "fold"
    if next(iter(offers), None) != passive or not all(betting.allows(*offer) for offer in offers.items()):
        raise InputError(f"{path}.strategy", f"these are not the legal actions of {betting.name}")
    return offers


def _decision(node: StoredNode, path: str, turn: Turn, rows: Floats | None) -> Decision:
    assumed = _by_hand(node.assumed, turn.actions, f"{path}.assumed", rows, is_sparse=True)
    return Decision(
        history=turn.history,
        name=turn.name,
        seat=turn.betting.posts.seats[turn.seat],
        reach=node.reach,
        strategy=_strategy(node.strategy, turn.actions, f"{path}.strategy", rows),
        ev=_by_action(node.ev, turn.actions, f"{path}.ev", rows),
        ev_error=node.ev_error,
        line=turn.line,
        turn=turn.turn,
        to=turn.to,
        assumed={action: hands.clip(0, 1) for action, hands in assumed.items()},
        flop_error=node.flop_error,
        flop_errors=node.flop_errors,
        on_flop=_by_hand(node.on_flop, ("equity", "share"), f"{path}.on_flop", rows),
    )


def _flop(flop: StoredFlop, path: str, rules: Rules, rows: Floats | None) -> Flop:
    history, end = flop.history, rules.start
    while not (end := rules.reached(end)).is_over:
        steps = (end.after(kind, to) for kind, to in rules.offers(end).items())
        if (step := next((step for step in steps if history.startswith(step.history)), None)) is None:
            break
        end = step
    if end.history != history or not end.sees_flop:
        raise InputError(f"{path}.history", f"{reprlib.repr(history)} is not a flop of this spot")
    ev = _by_action(flop.ev, tuple(end.posts.seats[seat] for seat in end.live), f"{path}.ev", rows)
    return Flop(history, flop.reach, ev, flop.rough, line=end.line)


def _strategy(tables: Tables, actions: tuple[str, ...], path: str, rows: Floats | None) -> dict[str, Floats]:
    strategy = _by_action(tables, actions, path, rows)
    table = np.array(list(strategy.values()))
    wrong = (table < -_ROUNDING).any(axis=0) | (abs(table.sum(axis=0) - 1) > _ROUNDING)
    if wrong.any():
        hand = CLASS_NAMES[wrong.argmax()]
        raise InputError(path, f"the frequencies of {hand} must be 0 to 1 and add up to 1")
    return {action: frequencies.clip(0, 1) for action, frequencies in strategy.items()}
