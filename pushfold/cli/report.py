"""A solution as text: the table, its ranges, one decision's chart, or one hand's play."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

import pushfold
from pushfold.cli import output
from pushfold.cli.grid import print_grid
from pushfold.cli.studies import print_curve, print_lock_effect
from pushfold.game.amounts import format_amount
from pushfold.solver.decision import Decision
from pushfold.solver.solution import Solution
from pushfold.solver.wording import describe_game, write_value

if TYPE_CHECKING:  # They load numba, which a stored chart does without.
    from pushfold.studies.locks import LockEffect
    from pushfold.studies.widths import WidthCurve

_ROUGH_BIG_BLINDS = 0.15
_NARROWEST_RANGE = 20


def print_solution(
    solution: Solution,
    decisions: Sequence[Decision],
    hands: Sequence[str],
    effect: "LockEffect | None" = None,
    curves: Sequence["WidthCurve"] = (),
) -> None:
    """Print the table, then the charts and hands asked for, or else every push and the calls against it."""
    console = output.console()
    console.print(describe_game(solution), end="\n\n")
    _print_seats(console, solution)
    for decision in decisions:
        _print_chart(console, solution, decision)
    if solution.nodes:
        for hand in hands:
            _print_hand(console, solution, hand, decisions or _pushes_then_calls(solution))
        if not decisions and not hands:
            _print_ranges(console, solution)
    for curve in curves:
        print_curve(console, solution, curve)
    if effect:
        print_lock_effect(console, solution, effect)
    console.print(Text(f"\n{solution.accuracy}", "" if solution.converged else "bold yellow"))


def _print_seats(console: Console, solution: Solution) -> None:
    spot = solution.spot
    who = ("Seat", "Name") if spot.names else ("Seat",)
    table = output.table(*who, "Stack", "bb", "Equity before", "After", "Change", text_columns=len(who))
    for index, (seat, stack) in enumerate(zip(spot.seats, spot.stacks, strict=True)):
        before, after = solution.equity_before[index], solution.equity_after[index]
        table.add_row(
            *((seat, spot.names[index]) if spot.names else (seat,)),
            format_amount(stack),
            f"{stack / spot.big_blind:.1f}",
            write_value(before, solution),
            write_value(after, solution),
            write_value(after - before, solution, signed=True),
        )
    console.print(table)
    _print_bounties(console, solution)
    deciders = {node.seat for node in solution.nodes}
    if deciders and (idle := [seat for seat in spot.seats if seat not in deciders]):
        console.print(f"\n{', '.join(idle)} {'has' if len(idle) == 1 else 'have'} no decision to make.")


def _print_bounties(console: Console, solution: Solution) -> None:
    spot = solution.spot
    if spot.bounties and (worth := pushfold.bounty_worth(spot)):
        table = output.table("Seat", "Bounty", "Paid at once", "In bb (approx.)")
        for seat, bounty, big_blinds in zip(spot.seats, spot.bounties, worth, strict=True):
            table.add_row(
                seat, format_amount(bounty), f"{bounty * (spot.bounty_cash or 0):.2f}", f"{big_blinds:.1f}"
            )
        console.print("", table)


def _outline(solution: Solution) -> dict[str, list[Decision]]:
    """By the history of each push, that push and then the calls against it, in order of action."""
    outline: dict[str, list[Decision]] = {}
    for node in sorted(solution.nodes, key=lambda node: len(node.history)):
        facing = solution.facing(node)
        if len(facing) <= 1:
            outline.setdefault((facing[0] if facing else node).history, []).append(node)
    return outline


def _pushes_then_calls(solution: Solution) -> list[Decision]:
    groups = _outline(solution).values()
    return [push for push, *_ in groups] + [call for _, *calls in groups for call in calls]


def _print_ranges(console: Console, solution: Solution) -> None:
    groups = _outline(solution).values()
    width = max(len(node.name) for group in groups for node in group) + 2
    for push, *calls in groups:
        console.print()
        _print_range(console, Text(f"{push.name:<{width}}  {_width(solution, push)}  ", "bold"), push)
        for call in calls:
            _print_range(console, Text(f"{'  ' + call.name:<{width}}  {_width(solution, call)}  "), call)
    if overcalls := [node for node in solution.nodes if len(solution.facing(node)) > 1]:
        likeliest = max(overcalls, key=lambda node: node.reach)
        counted = "1 overcall is" if len(overcalls) == 1 else f"{len(overcalls)} overcalls are"
        console.print(f"\n{counted} not shown. Try --node '{likeliest.name}'.")


def _print_range(console: Console, label: Text, decision: Decision) -> None:
    """On a terminal, a long range wraps at its commas. In a pipe it stays on one line."""
    text = decision.range().text or "nothing"
    if console.is_terminal:
        room = max(console.width - len(label) - 1, _NARROWEST_RANGE)
        text = f"\n{' ' * len(label)}".join(re.findall(rf".{{1,{room}}}(?:,|$)", text))
    console.print(Text.assemble(label, text), soft_wrap=True)


def _print_chart(console: Console, solution: Solution, decision: Decision) -> None:
    title = f"{decision.name}: {_verb(solution, decision)} {decision.percent():.1f}%"
    console.print(Text.assemble("\n", (title, "bold"), f" (comes up {decision.how_often})\n"))
    print_grid(console, decision.strategy["allin"])
    console.print()
    _print_range(console, Text("Range: "), decision)
    error = decision.ev_error / solution.big_blind_worth
    if error > _ROUGH_BIG_BLINDS:
        caution = (
            f"This chart is rough: its odds are sampled, and each hand's gain over folding has a standard "
            f"error of about {error:.2f} bb. Hands near the edge of the range may belong on the other side."
        )
        console.print(Text(f"\n{caution}", "yellow"))


def _print_hand(console: Console, solution: Solution, hand: str, decisions: Sequence[Decision]) -> None:
    # One column is enough where a chip is a big blind.
    units: list[str] = [] if solution.unit == "chips" and solution.spot.big_blind == 1 else [solution.unit]
    units.append("bb (approx.)" if solution.unit == "money" else "bb")
    table = output.table("Decision", "Play", *(f"Gain in {unit}" for unit in units), text_columns=2)
    in_doubt = {node.name for node in decisions if abs(node.gain(hand)) < 2 * node.ev_error}
    for decision in decisions:
        gain = decision.gain(hand)
        gains = write_value(gain, solution, signed=True), f"{gain / solution.big_blind_worth:+z.3f}"
        play = _play(solution, decision, hand) + (" ?" if decision.name in in_doubt else "")
        table.add_row(decision.name, play, *gains[-len(units) :])
    console.print(Text.assemble("\n", (hand, "bold"), ": what going all in gains over folding\n"))
    console.print(table)
    if in_doubt:
        console.print("? Too close to tell: the gain is within two standard errors of zero.")


def _play(solution: Solution, decision: Decision, hand: str) -> Text:
    percent = round(100 * decision.frequency(hand))
    if percent == 0:
        return Text("fold")
    return Text(_verb(solution, decision) + ("" if percent == 100 else f" {percent}%"), "bold")


def _verb(solution: Solution, decision: Decision) -> str:
    return solution.verbs(decision)["allin"]


def _width(solution: Solution, decision: Decision) -> str:
    return f"{_verb(solution, decision)} {decision.percent():5.1f}%"
