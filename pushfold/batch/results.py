"""What a batch keeps of each solution: an entry as JSON has it, and a flat row for CSV and pandas."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from numbers import Integral, Real
from typing import Any

from pushfold.batch.reading import BatchRow, is_label, split_labels
from pushfold.charts.export.plain import range_text
from pushfold.charts.selection import Selection
from pushfold.errors import InputError
from pushfold.game.betting import RAISES
from pushfold.game.rules import Rules
from pushfold.game.spot import Spot
from pushfold.game.tree import Turn
from pushfold.inputs.amounts import format_amount
from pushfold.solver.solution import Solution
from pushfold.solver.strategy.decision import Decision
from pushfold.solver.strategy.notes import answers_a_rarity, notes_on
from pushfold.solver.strategy.options import Options

Entry = dict[str, Any]
OUTCOME = ("error", "unit", "exploitability", "converged", "warnings")
WITH_CALLS = ("now", "assumed")
RENAMED = {"line": "spot line"}  # In a result, `line` is the row's place in the file.


def solve_row(options: Options, nodes: Sequence[str], row: BatchRow) -> Entry:
    """Never raises: whatever goes wrong with one row must not cost the others."""
    from pushfold.solver.solve import solve

    entry: Entry = {"line": row.line} | labels_of(row)
    if row.error:
        return entry | {"error": row.error}
    try:
        spot = spot_of(row)
        solution = solve(spot, **asdict(options), threads=1)
        named = [turn.name for turn in named_turns(spot, nodes, options.max_allin)]
        for name in named:
            solution = solution.sharpen(name, threads=1)
        chosen = Selection([*named[: bool(spot.line)], *nodes, *named]).of(solution.nodes)
        return entry | _summary(solution, chosen)
    except InputError as error:
        return entry | {"error": str(error)}
    except Exception as error:
        return entry | {"error": f"pushfold failed on this spot: {error!r}"}


def named_turns(spot: Spot, nodes: Sequence[str], max_allin: int | None) -> list[Turn]:
    """The decision after the spot's line, and the named ones that its game has, however rare."""
    rules = Rules(spot, max_allin)
    found = [rules.now, *map(rules.find, Selection(nodes).names)]
    return [Turn.at(rules, betting) for betting in found if betting]


def spot_of(row: BatchRow) -> Spot:
    if isinstance(row.fields, Spot):
        return row.fields
    return Spot.from_dict(split_labels(row.fields)[1] if isinstance(row.fields, Mapping) else row.fields)


def labels_of(row: BatchRow) -> dict[str, Any]:
    labels = split_labels(row.fields)[0] if isinstance(row.fields, Mapping) else {}
    return {key: _as_json(label) for key, label in labels.items()}


def _as_json(label: object) -> object:
    """Numbers stay numbers, and anything else that JSON cannot hold becomes text."""
    if isinstance(label, Real) and not isinstance(label, int):
        return int(label) if isinstance(label, Integral) else float(label) if math.isfinite(label) else None
    return label if isinstance(label, str | int | None) else str(label)


def _summary(solution: Solution, nodes: list[Decision]) -> Entry:
    return {
        "spot": solution.spot.to_dict(resolved=False) | {"calls": solution.spot.calls},
        "seats": list(solution.seats),
        "unit": solution.unit,
        "equity": {"before": solution.equity_before.tolist(), "after": solution.equity_after.tolist()},
        "exploitability": solution.exploitability.tolist(),
        "converged": solution.converged,
        "warnings": list(solution.warnings),
        "nodes": [_node_summary(node) | _context(solution, node) for node in nodes],
    } | (
        {"now": solution.now.history, "rivals": [one.to_dict() for one in solution.rivals]}
        if solution.now
        else {}
    )


def _context(solution: Solution, node: Decision) -> Entry:
    if solution.spot.is_push_fold:
        return {}
    return {
        "so_far": solution.story(node),
        "to": dict(node.to),
        "is_assumed": answers_a_rarity(solution, node),
        "notes": notes_on(solution, node, replies=False),
    } | ({"held": range_text(solution.arriving(node))} if node.turn else {})


def _node_summary(node: Decision) -> Entry:
    played = [action for action in node.actions if action != "fold"]
    return {
        "history": node.history,
        "name": node.name,
        "seat": node.seat,
        "reach": node.reach,
        "percent": {action: node.percent(action) for action in played},
        "range": {action: range_text(node.strategy[action]) for action in played},
    }


def flat(entry: Entry) -> dict[str, Any]:
    """One level of keys. `error` is always there, and None for a spot that was solved."""
    row = {key: value for key, value in entry.items() if key == "line" or is_label(key)}
    if "error" in entry:
        return row | {"error": entry["error"]}
    row |= {RENAMED.get(key, key): _cell(value) for key, value in entry["spot"].items()}
    outcome = (
        None,
        entry["unit"],
        max(entry["exploitability"]),
        entry["converged"],
        " ".join(entry["warnings"]),
    )
    row |= dict(zip(OUTCOME, outcome, strict=True))
    if entry["spot"].get("calls"):
        now = next((node["name"] for node in entry["nodes"] if node["history"] == entry.get("now")), None)
        assumed = "; ".join(node["name"] for node in entry["nodes"] if node["is_assumed"])
        row |= dict(zip(WITH_CALLS, (now, assumed), strict=True))
    for index, seat in enumerate(entry["seats"]):
        row |= {f"{seat} {when}": equities[index] for when, equities in entry["equity"].items()}
    for node in entry["nodes"]:
        cells = [
            cell for action, percent in node["percent"].items() for cell in (percent, node["range"][action])
        ]
        cells += [node["to"][action] for action in node["percent"] if action in RAISES]
        cells += [node["held"]] if "held" in node else []
        row |= dict(
            zip(node_columns(node["name"], list(node["percent"]), "held" in node), cells, strict=True)
        )
    return row


def _cell(value: object) -> object:
    if isinstance(value, list):
        return ",".join(item if isinstance(item, str) else format_amount(item) for item in value)
    return json.dumps(value) if isinstance(value, Mapping) else value


def node_columns(name: str, actions: Sequence[str], is_later_turn: bool) -> list[str]:
    """`actions` are all but the fold."""
    columns = [f"{name} {action}{end}" for action in actions for end in ("", " range")]
    columns += [f"{name} {action} to" for action in actions if action in RAISES]
    return columns + [f"{name} held"] * is_later_turn
