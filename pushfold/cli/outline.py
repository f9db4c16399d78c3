"""A solution's ranges as text: all the common ones in an outline, or one decision's as a chart."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from pushfold.cli.grid import print_grid, print_raises
from pushfold.solver.decision import Decision
from pushfold.solver.solution import Solution
from pushfold.solver.wording import AFTER_A_RARITY, answers_a_rarity

if TYPE_CHECKING:  # It loads numba, which a stored chart does without.
    from pushfold.studies.future import FutureEffect

_NARROWEST_RANGE = 20


def outline_of(solution: Solution) -> list[list[Decision]]:
    """Each opening decision, then the answers to its push, then those to its raise with the second turns."""
    groups: dict[int, list[Decision]] = {}
    for node in sorted(solution.nodes, key=_order):
        if len(faced := solution.facing(node)) <= 1 and not answers_a_rarity(solution, node):
            opener = node.history.find("R") if "R" in node.history else len((*faced, node)[0].history)
            groups.setdefault(opener, []).append(node)
    return [groups[opener] for opener in sorted(groups)]


def _order(node: Decision) -> tuple[bool, str | int]:
    # After a raise, the alphabet sorts the answers by seat, each just before the raiser's reply.
    return (True, node.history + "A") if "R" in node.history else (False, len(node.history))


def print_outline(console: Console, solution: Solution, ahead: "FutureEffect | None") -> None:
    groups = outline_of(solution)
    shown = [node for group in groups for node in group]
    names = {
        node.name: "  " * (bool(row) + (len(node.history) == len(solution.seats))) + node.name
        for group in groups
        for row, node in enumerate(group)
    }
    plain = f"    {ahead.plain_model}" if ahead else ""
    width = max(map(len, [plain, *names.values()])) + 2
    verbs = max(len(play.verb) for node in shown for play in solution.plays(node.name))
    for group in groups:
        console.print()
        for node in group:
            rows = [(names[node.name], solution, "bold" if node is group[0] else "")]
            for label, source, style in rows + ([(plain, ahead.plain, "dim")] if ahead else []):
                for row, play in enumerate(source.plays(node.name)):
                    start = f"{'' if row else label:<{width}}{play.verb:<{verbs}} {play.percent:5.1f}%  "
                    print_range(console, Text(start, style), play.range.text)
    _print_left_out(console, solution, shown)


def _print_left_out(console: Console, solution: Solution, shown: Sequence[Decision]) -> None:
    names = {node.name for node in shown}
    if hidden := [node for node in solution.nodes if node.name not in names]:
        likeliest = max(hidden, key=lambda node: node.reach)
        kind = "overcall" if solution.spot.raise_to is None else "rarer decision"
        counted = f"1 {kind} is" if len(hidden) == 1 else f"{len(hidden)} {kind}s are"
        console.print(f"\n{counted} not shown. Try --node '{likeliest.name}'.")


def print_range(console: Console, label: Text, text: str) -> None:
    """On a terminal, a long range wraps at its commas. In a pipe it stays on one line."""
    text = text or "nothing"
    if console.is_terminal:
        room = max(console.width - len(label) - 1, _NARROWEST_RANGE)
        text = f"\n{' ' * len(label)}".join(re.findall(rf".{{1,{room}}}(?:,|$)", text))
    console.print(Text.assemble(label, text), soft_wrap=True)


def print_chart(console: Console, solution: Solution, node: Decision, ahead: "FutureEffect | None") -> None:
    title = f"{node.name}: {solution.summary(node.name)}"
    console.print(Text.assemble("\n", (title, "bold"), f" (comes up {node.how_often})\n"))
    if "raise" in node.actions:
        print_raises(console, solution.plan(node.name))
    else:
        print_grid(console, node.strategy["allin"], solution.arriving(node.name))
    console.print()
    _print_plays(console, solution, node)
    if ahead:
        console.print(f"\nBy {ahead.plain_model}: {ahead.plain.summary(node.name)}", style="bold")
        _print_plays(console, ahead.plain, node)
        print_range(console, Text("Looking ahead adds: "), ahead.added(node.name).text)
        print_range(console, Text("Looking ahead drops: "), ahead.dropped(node.name).text)
    if answers_a_rarity(solution, node):
        console.print(Text(f"\n{AFTER_A_RARITY}", "yellow"))
    if solution.is_rough(node):
        error = node.ev_error / solution.big_blind_worth
        caution = (
            f"This chart is rough: its odds are sampled, and each hand's gain over folding has a standard "
            f"error of about {error:.2f} bb. Hands near the edge of the range may belong on the other side."
        )
        console.print(Text(f"\n{caution}", "yellow"))


def _print_plays(console: Console, solution: Solution, node: Decision) -> None:
    plays = solution.plays(node.name)
    for play in plays:
        label = f"{play.verb.capitalize()} {play.percent:.1f}%: " if len(plays) > 1 else "Range: "
        print_range(console, Text(label), play.range.text)
