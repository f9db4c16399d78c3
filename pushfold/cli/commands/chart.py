"""`pushfold chart`: charts that are looked up, and solved only if they must be."""

import sys
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

import pushfold
from pushfold.cli import output
from pushfold.cli.flags import (
    Calls,
    Export,
    FourbetBy,
    IsoTo,
    Json,
    RaiseTo,
    ReraiseBy,
    SimpleOrExact,
    check_exports,
    list_or_file,
)
from pushfold.cli.handouts import handouts_if_due
from pushfold.cli.progress import progress_bar
from pushfold.cli.views.chart import about_stacks, print_limits, show_ranking
from pushfold.errors import InputError

if TYPE_CHECKING:
    from pushfold.charts.handouts.handout import Handout
    from pushfold.charts.key import ChartKey
    from pushfold.charts.table import ChartTable

EXAMPLES = """Stacks and antes are in big blinds, and a stack counts before anything is posted. A spot that
the table lacks is solved on the spot, and says so.

\b
Examples:
  pushfold chart --players 6 --stack 10 --bb-ante 1
  pushfold chart --players 9 --stack 12.5 --ante 0.125 --node 'BB vs CO'
  pushfold chart --players 6 --stack 3 --table-stack 25 --node CO
  pushfold chart --players 3 --stack 20 --node vs-raise
  pushfold chart --players 3 --calls --node BTN
  pushfold chart --players 3 --stack 20 --node SB --simple
  pushfold chart --players 2
  pushfold chart --players 6 --bb-ante 1 --node BTN --export button.html
  pushfold chart --sklansky-chubukov
"""

Players = Annotated[str | None, typer.Option(metavar="N", help="How many are dealt in.")]
Stack = Annotated[
    str | None,
    typer.Option(metavar="BB", help="The depth. Left out, each hand's largest stack is shown on one page."),
]
Ante = Annotated[str, typer.Option(metavar="BB", help="The ante that everyone pays.")]
BigBlindAnte = Annotated[
    str, typer.Option(metavar="BB", help="The ante that the big blind pays for the table.")
]
Payouts = Annotated[
    str | None, typer.Option(metavar="LIST|FILE", help="The prizes. Left out, the game is for chips.")
]
Table = Annotated[
    str | None, typer.Option(metavar="FILE", help="A table of your own, from `pushfold tables build`.")
]
Nodes = Annotated[
    list[str] | None,
    typer.Option(
        "--node",
        "--seat",
        metavar="NAME",
        help="A decision such as CO or 'BB vs CO', or a kind such as pushes.",
    ),
]
Hands = Annotated[
    list[str] | None, typer.Option("--hand", metavar="HAND", help="Say how each seat plays a hand.")
]
TableStack = Annotated[
    str | None, typer.Option(metavar="BB", help="The others' stack, so that only one seat has --stack.")
]
ShortSeat = Annotated[
    str | None,
    typer.Option(metavar="SEAT", help="That seat. Left out, the one of --node, or the first to act."),
]
ByDepth = Annotated[
    bool, typer.Option("--by-depth", help="Without --stack: a decision's ranges at every depth, on one page.")
]
Live = Annotated[bool, typer.Option("--live", help="Solve in any case, for EVs and every decision.")]
FaceUp = Annotated[
    bool, typer.Option("--sklansky-chubukov", help="Rank hands by how deep they can push face up.")
]


def chart(
    players: Players = None,
    stack: Stack = None,
    ante: Ante = "0",
    bb_ante: BigBlindAnte = "0",
    payouts: Payouts = None,
    calls: Calls = None,
    table_stack: TableStack = None,
    short_seat: ShortSeat = None,
    raise_to: RaiseTo = None,
    iso_to: IsoTo = None,
    reraise_by: ReraiseBy = None,
    fourbet_by: FourbetBy = None,
    table: Table = None,
    nodes: Nodes = None,
    hands: Hands = None,
    simple: SimpleOrExact = None,
    by_depth: ByDepth = False,
    live: Live = False,
    face_up: FaceUp = False,
    export: Export = None,
    as_json: Json = False,
) -> None:
    """Look up the charts for a table size and a depth, at once."""
    from pushfold.cards.deck import hand_class
    from pushfold.charts.key import checked_key
    from pushfold.charts.limits import stacks_of
    from pushfold.charts.selection import Selection
    from pushfold.charts.table import as_built, as_table

    check_exports(export)
    classes = [pushfold.HANDS[hand_class(hand)] for hand in hands or ()]
    sizes = {"raise_to": raise_to, "iso_to": iso_to, "reraise_by": reraise_by, "fourbet_by": fourbet_by}
    if face_up:
        game = (players not in (None, "2"), stack, ante != "0", bb_ante != "0", payouts, calls, table_stack)
        if any((*game, *sizes.values(), short_seat, table, nodes, by_depth, live, export, simple)):
            raise InputError("sklansky-chubukov", "is one ranking, heads-up: it takes only --hand and --json")
        return show_ranking(classes, as_json)
    if players is None:
        raise InputError("players", "missing: say how many, as in --players 6 --stack 10")
    prizes = payouts and list_or_file(payouts, "payouts")
    seat = short_seat or (Selection(nodes or ()).short_seat() if table_stack else None)
    key = checked_key(
        players, 1 if stack is None else stack, ante, bb_ante, prizes, calls, table_stack, seat, **sizes
    )
    if stack is not None and by_depth:
        raise InputError("by-depth", "shows every depth: leave out --stack")
    has_stack = stack is not None
    if simple:
        if live:
            raise InputError(
                "live", "for the simple chart of one decision alone, use `pushfold solve --simple`"
            )
        if not has_stack:
            key = stacks_of(pushfold.ChartTable(table, calls=calls), key, in_any_game=calls is None)[-1]
        made = handouts_if_due(None, True, partial(_simple, table, key, has_stack, nodes or []))
        _show_simple(made, has_stack, has_stack and bool(nodes), classes, export or [], as_json)
    elif stack is not None:
        source = as_table(table, key)
        key = key if calls is not None else as_built(source, key)
        _show_chart(source, key, nodes or [], classes, live, export or [], as_json)
    elif live:
        raise InputError("live", "needs --stack; for many stacks, see `pushfold tables build`")
    elif by_depth or calls or key.sizes:
        source = pushfold.ChartTable(table, calls=calls)
        keys = stacks_of(source, key, in_any_game=calls is None)
        make = partial(_simple, table, keys[-1], False, nodes or ["pushes"])
        printed = {path: made for path in export or () if (made := handouts_if_due(path, simple, make))}
        for path, made in printed.items():
            pushfold.export_charts(made, path)
        rest = [path for path in export or () if path not in printed]
        _show_depths(source, keys, nodes or ["pushes"], classes, rest, as_json)
    else:
        _show_limits(
            pushfold.ChartTable(table), key._replace(calls=False), nodes or [], classes, export or [], as_json
        )


def _simple(
    table: str | None, key: "ChartKey", has_stack: bool, nodes: list[str], progress: Any
) -> list["Handout"]:
    """The handout's charts at this spot's stack, or at every one."""
    from pushfold.charts.limits import stacks_of
    from pushfold.charts.table import as_table

    keys = [key] if has_stack else stacks_of(as_table(table, key), key)
    return pushfold.handouts(table, keys=keys, nodes=nodes, progress=progress)


def _show_simple(
    made: list["Handout"],
    has_stack: bool,
    is_drawn: bool,
    hands: list[str],
    exports: list[str],
    as_json: bool,
) -> None:
    from pushfold.cli.views.simple import print_handouts

    for path in exports:
        pushfold.export_charts(made, path)
    if as_json:
        return output.print_json(made[0].to_dict() if has_stack else [handout.to_dict() for handout in made])
    print_handouts(made, hands, is_drawn)


def _show_chart(
    table: "ChartTable",
    key: "ChartKey",
    nodes: list[str],
    hands: list[str],
    live: bool,
    exports: list[str],
    as_json: bool,
) -> None:
    from pushfold.charts.chart import solve_chart
    from pushfold.charts.selection import Selection
    from pushfold.game.seats import decision_key
    from pushfold.game.tree import find_turn

    # A mistyped name is refused before any solve.
    found = table.find(key)
    stored = {decision_key(node.name) for node in found.nodes} if found else set()
    asked = (name for name in Selection(nodes).names if decision_key(name) not in stored)
    named = {name: find_turn(key.spot, name, "node", table.options.max_allin).name for name in asked}
    nodes = [named.get(name, name) for name in nodes]
    selection = Selection(nodes)
    if found is None:
        origin = f"Solved live: this spot is not in {table.name}."
    elif live or hands or set(map(decision_key, selection.names)) - stored:
        found, origin = None, "Solved live, for EVs and every decision."
    else:
        origin = f"From {table.name}."
    if found is None:
        with output.compile_notice(), progress_bar("Solving") as show:
            solved = solve_chart(key, table.options, progress=lambda step: show(step.fraction))
            for name in selection.names:
                solved = solved.sharpen(name)
        found = solved
    if not (decisions := selection.of(found.nodes, key.short_seat)) and nodes and found.nodes:
        raise InputError("node", "nobody has such a decision in this spot")
    for path in exports:
        pushfold.export_charts(found, path, nodes=nodes)
    if as_json:
        output.print_json(found.to_dict())
        if found.source == "live":
            print(pushfold.printable(origin), file=sys.stderr)
    else:
        from pushfold.cli.views.solution import print_solution

        output.console().print(origin)
        print_solution(found, decisions, hands)
        output.console().print(about_stacks(key), end="")
    output.warn(found.warnings)


def _show_limits(
    table: "ChartTable",
    game: "ChartKey",
    nodes: list[str],
    hands: list[str],
    exports: list[str],
    as_json: bool,
) -> None:
    from pushfold.charts.limits import pages_of, stacks_of
    from pushfold.charts.selection import Selection

    selection = Selection(nodes or ["pushes", "BB vs SB"])
    pages = pages_of(table, stacks_of(table, game), selection)
    if nodes:
        selection.check()
    if not pages:
        raise InputError("node", f"nobody has such a decision at the stacks in {table.name}")
    for path in exports:
        pushfold.export_charts(pages, path)
    if as_json:
        return output.print_json([page.to_dict() for page in pages])
    print_limits(table, game, pages, hands)


def _show_depths(
    table: "ChartTable",
    keys: list["ChartKey"],
    nodes: list[str],
    hands: list[str],
    exports: list[str],
    as_json: bool,
) -> None:
    from pushfold.charts.selection import Selection
    from pushfold.cli.views.depths import print_depths

    selection, charts = Selection(nodes), list(table.charts(keys))
    chosen = [selection.of(chart.nodes, keys[0].short_seat) for chart in charts]
    selection.check()
    if not any(chosen):
        raise InputError("node", f"nobody has such a decision at the stacks in {table.name}")
    for path in exports:
        pushfold.export_charts(charts, path, nodes=nodes, by_depth=True)
    if as_json:
        entries = (
            {"spot": chart.spot.to_dict(), "nodes": [node.to_dict() for node in own]}
            for chart, own in zip(charts, chosen, strict=True)
        )
        return output.print_json(list(entries))
    print_depths(table, keys, charts, chosen, hands)
