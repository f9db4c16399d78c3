"""Phrases and number formats that the reports of several commands share."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pushfold.game.amounts import format_amount

if TYPE_CHECKING:
    from pushfold.solver.solution import Solution

_MOST_PRIZES_LISTED = 30


def describe_game(solution: "Solution") -> str:
    """The posts, prizes and simplifications as they were read, so that a slip in the input shows."""
    spot, options = solution.spot, solution.options
    posts = [f"Blinds {format_amount(spot.small_blind)}/{format_amount(spot.big_blind)}"]
    if spot.ante:
        posts.append(f"ante {format_amount(spot.ante)}")
    if spot.bb_ante:
        posts.append(f"big-blind ante {format_amount(spot.bb_ante)}")
    lines = [f"{', '.join(posts)}."]
    if spot.payouts is None:
        lines[0] += " Equity is in chips (chip EV)."
    else:
        lines.append(f"{describe_payouts(spot.payouts)} Equity is in money (ICM).")
    shortcuts = [] if options.bunching else ["folded cards are ignored"]
    if options.max_allin is not None:
        shortcuts.append(f"the rest fold once {options.max_allin} are all in")
    if shortcuts:
        lines.append(f"A simplified game: {', and '.join(shortcuts)}.")
    return "\n".join(lines)


def describe_payouts(payouts: Sequence[float]) -> str:
    listed = ", ".join(map(format_amount, payouts[:_MOST_PRIZES_LISTED]))
    more = len(payouts) - _MOST_PRIZES_LISTED
    return f"Payouts {listed}{f' and {more} more' if more > 0 else ''}."


def write_value(value: float, solution: "Solution", *, signed: bool = False) -> str:
    """An equity or EV in the solution's unit, to a thousandth of a big blind and at least to the cent."""
    decimals = 3 - math.floor(math.log10(solution.big_blind_worth))
    least = 2 if solution.unit == "money" else 0
    return f"{value:{'+' if signed else ''}z.{max(decimals, least)}f}"
