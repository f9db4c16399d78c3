"""Dividing the chips and the bounties when a hand is over."""

from pushfold.arrays import Floats, Integers
from pushfold.kernels.compiled import bit_count, subkernel
from pushfold.showdown.results import BEATS, TIES


@subkernel
def uncalled_chips(bets: Floats) -> float:
    largest = second = 0.0
    for bet in bets:
        largest, second = max(largest, bet), max(second, min(largest, bet))
    return largest - second


@subkernel
def award_pots(
    bets: Floats,
    dead: float,
    contenders: Integers,
    result: int,
    kept: float,
    heads: Floats,
    chips: Floats,
    cash: Floats,
) -> None:
    """Add each seat's winnings to `chips`, which holds what was not bet, and its bounties to `cash`.

    `contenders` are the live seats, largest bet first, in the order that `result` is numbered for.
    `kept` is the share of the called chips that the rake leaves, and `heads` what each knockout pays.
    """
    winners, unpaid_from = 0, 0
    for slot, seat in enumerate(contenders):
        outcome = result % 3 if slot else BEATS
        result //= 3 if slot else 1
        winners = 1 << seat if outcome == BEATS else winners | (outcome == TIES) << seat
        floor = bets[contenders[slot + 1]] if slot + 1 < len(contenders) else 0.0
        if floor == bets[seat]:
            continue  # the next player has the same bet, and is in this pot too
        pot = dead if slot + 1 == len(contenders) else 0.0
        for bet in bets:
            pot += max(min(bet, bets[seat]) - floor, 0.0)
        pot = kept * pot + ((1 - kept) * uncalled_chips(bets) if slot == 0 else 0.0)
        knockouts = 0.0
        for loser in contenders[unpaid_from : slot + 1]:
            if not winners >> loser & 1 and chips[loser] == 0:
                knockouts += heads[loser]
        unpaid_from = slot + 1
        for winner in contenders:
            if winners >> winner & 1:
                chips[winner] += pot / bit_count(winners)
                cash[winner] += knockouts / bit_count(winners)
