"""The Sklansky-Chubukov ranking: how deep the small blind can push a hand face up, and beat folding."""

import math
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

import pushfold_tables
from pushfold.cards.classes import CLASS_INDEX, CLASS_NAMES, COMBO_CARDS, COMBO_MASK, FIRST_COMBO
from pushfold.cards.deck import CARD_NAMES


class FaceUpPush(NamedTuple):
    """A hand's place in the ranking. The big blind sees it, and decides combo by combo."""

    hand: str
    number: float
    """As published: the most chips behind after posting, at blinds of 1 and 2. Infinite for AA."""
    calls: int
    """How many of the 1,225 combos call at that stack."""
    equity: float
    """Against those."""

    @property
    def stack(self) -> float:
        """The same limit in big blinds before posting, as everywhere else in pushfold."""
        return (self.number + 1) / 2


def sklansky_chubukov() -> list[FaceUpPush]:
    """All 169 hands, best first.

    >>> [(push.hand, round(push.number)) for push in sklansky_chubukov()[1:3]]
    [('KK', 954), ('AKs', 555)]
    """
    stored = pushfold_tables.load("face_up")
    columns = (stored[name].tolist() for name in FaceUpPush._fields[1:])
    return sorted(map(FaceUpPush, CLASS_NAMES, *columns), key=lambda push: -push.number)


def face_up_push(hand: str) -> FaceUpPush:
    """Work out one entry from exact equities. The shipped ranking is built with this."""
    own = FIRST_COMBO[CLASS_INDEX[hand]]
    rivals = COMBO_CARDS[COMBO_MASK & COMBO_MASK[own] == 0].tolist()
    equities = np.sort([_equity(*_plainest(COMBO_CARDS[own].tolist(), rival)) for rival in rivals])
    # With x behind, a fold wins 3 and a call wins equity * (2x + 2) - x. The best hands call first, and
    # the big blind picks the number of them that makes the push break even soonest.
    calls, won = np.arange(1, len(equities) + 1), equities.cumsum()
    slope = calls - 2 * won
    limits = np.where(
        slope > 1e-9, (3 * (len(equities) - calls) + 2 * won) / np.maximum(slope, 1e-9), math.inf
    )
    best = int(limits.argmin())
    return FaceUpPush(hand, float(limits[best]), best + 1, float(won[best]) / (best + 1))


def _plainest(*hands: list[int]) -> tuple[str, ...]:
    """One spelling for all matchups that differ only by a renaming of suits."""
    return min(
        tuple(
            "".join(sorted(CARD_NAMES[13 * suits[card // 13] + card % 13] for card in hand)) for hand in hands
        )
        for suits in permutations(range(4))
    )


@cache
def _equity(own: str, rival: str) -> float:
    from pushfold.showdown.equity import equity

    return 1 - _equity(rival, own) if rival < own else float(equity([own, rival], threads=1).equity[0])
