"""`pushfold icm`: what stacks are worth in prize money."""

import math
from collections.abc import Sequence
from typing import Annotated

import typer

import pushfold
from pushfold.cli import output
from pushfold.cli.flags import Json
from pushfold.cli.wording import describe_payouts
from pushfold.errors import InputError
from pushfold.game.amounts import format_amount, parse_amounts
from pushfold.game.doubts import doubts_about_payouts

EXAMPLES = """\b
Examples:
  pushfold icm --stacks 5000,3000,2000 --payouts 70,30
  pushfold icm --stacks 1.2m,800k,450k,0 --payouts 5000,3200,2100,1400
"""

Stacks = Annotated[str, typer.Option(metavar="LIST", help="Every player's stack; 0 has just busted.")]
Payouts = Annotated[str, typer.Option(metavar="LIST", help="The prizes, first place first.")]


def icm(stacks: Stacks, payouts: Payouts, as_json: Json = False) -> None:
    """Value stacks in prize money (Malmuth-Harville)."""
    chips, prizes = _read_stacks(stacks), parse_amounts(payouts, "payouts")
    with output.compile_notice():
        equity = pushfold.icm(chips, prizes)
    warnings = list(doubts_about_payouts(prizes, len(chips)))
    if as_json:
        output.print_json({"stacks": chips, "payouts": prizes, "equity": equity, "warnings": warnings})
    else:
        _print_equities(chips, prizes, equity)
    output.warn(warnings)


def _read_stacks(text: str) -> tuple[float, ...]:
    """Only the stacks' proportions count, so they may be in big blinds of any size, if all of them are."""
    stacks = parse_amounts(text, "stacks", big_blind=1)
    if 0 < text.lower().count("bb") < sum(stack > 0 for stack in stacks):
        raise InputError(
            "stacks", "mixes big blinds with chips, and there are no blinds here to convert them"
        )
    return stacks


def _print_equities(stacks: Sequence[float], payouts: Sequence[float], equity: Sequence[float]) -> None:
    chips, money = sum(stacks), sum(equity) or 1
    decimals = max(2, 3 - math.floor(math.log10(money)))
    table = output.table("Player", "Stack", "Of chips", "Equity", "Of prizes")
    for player, (stack, worth) in enumerate(zip(stacks, equity, strict=True), start=1):
        cells = f"{stack / chips:.2%}", f"{worth:.{decimals}f}", f"{worth / money:.2%}"
        table.add_row(str(player), format_amount(stack), *cells)
    console = output.console()
    console.print(describe_payouts(payouts), end="\n\n")
    console.print(table)
