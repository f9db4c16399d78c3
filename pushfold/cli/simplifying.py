"""What `solve` does for --simple and --without."""

from itertools import count
from typing import TYPE_CHECKING, Annotated

import typer

import pushfold
from pushfold.cli.progress import progress_bar
from pushfold.errors import InputError
from pushfold.game.spot import Spot

if TYPE_CHECKING:
    from pushfold.simple.chart import PricedChart
    from pushfold.simple.pricing import Dropped
    from pushfold.solver.solution import Solution

Without = Annotated[
    str | None, typer.Option(metavar="ACTION", help="Price never taking an action at --node, such as limp.")
]


def check_without(spot: Spot, nodes: list[str], action: str) -> None:
    from pushfold.game.tree import find_turn
    from pushfold.simple.pricing import droppable

    if len(nodes) != 1:
        raise InputError("without", "needs one decision, as in --node SB --without limp")
    droppable(find_turn(spot, nodes[0], "node"), action)


def dropped_at(solution: "Solution", name: str, action: str, threads: int | None) -> "Dropped":
    with progress_bar("Comparing") as show:
        return pushfold.price_without(
            solution, name, action, threads=threads, progress=lambda step: show(step.fraction)
        )


def simple_charts(
    solution: "Solution", nodes: list[str], without: str | None, threads: int | None
) -> list["PricedChart"]:
    from pushfold.simple.simplify import common_decisions
    from pushfold.solver.progress import part_of

    if not (names := nodes or common_decisions(solution)):
        raise InputError("simple", "there is no free decision here to make simple")
    with progress_bar("Simplifying") as show:
        parts = (
            part_of(lambda step: show(step.fraction), at / len(names), (at + 1) / len(names))
            for at in count()
        )
        return [
            pushfold.simplify(solution, name, without=without, threads=threads, progress=next(parts))
            for name in names
        ]
