"""Making every decision's strategy agree with its EVs, however seldom it or a hand at it is reached.

A search spends little on what is rare, and a mean strategy keeps traces of its early rounds.
"""

from collections.abc import Callable

import numpy as np

from pushfold.arrays import Floats, Integers, Singles
from pushfold.cards.classes import CLASS_COUNT
from pushfold.solver.search.accuracy import Accuracy, by_action, in_batches, measure, range_errors, regrets
from pushfold.solver.search.search import Search
from pushfold.solver.search.tuning import TOLERANCE, WORST_DECISION

_NOISE = 0.01  # of the target


def agrees(search: Search, accuracy: Accuracy) -> bool:
    turns = search.free_turns()
    return bool(
        (_worst(search, turns) <= TOLERANCE * search.endings.big_blind + accuracy.ev_error[turns]).all()
    )


def try_settling(search: Search, accuracy: Accuracy, settle: Callable[[Singles], None]) -> Accuracy | None:
    """Change the strategy by `settle`, which is told by vertex what a hand may lose.

    If that costs too much, undo it and return None: some replies are right only because of what they deter.
    """
    before = search.answer()
    settle(((TOLERANCE * search.endings.big_blind + accuracy.ev_error) / 2).astype(np.float32))
    search.describe()
    settled = measure(search)
    most = search.target if accuracy.worst <= search.target else accuracy.worst + _NOISE * search.target
    if settled.worst <= most and settled.worst_decision <= max(1.2 * accuracy.worst_decision, WORST_DECISION):
        return settled
    search.restore(before)
    search.evaluate()
    return None


def with_final_errors(search: Search, accuracy: Accuracy) -> Accuracy:
    """Add the errors that bear on a decision's EVs, but not on what a best response gains.

    At a rare decision the EVs may not come to rest. They are then out from those of an equilibrium by
    about what its hands still lose.
    """
    turns, ev_error = search.free_turns(), np.hypot(accuracy.ev_error, range_errors(search))
    ev_error[turns] = np.maximum(
        ev_error[turns], _worst(search, turns) - TOLERANCE * search.endings.big_blind
    )
    return accuracy._replace(ev_error=ev_error)


def _worst(search: Search, turns: Integers) -> Floats:
    losses = (regrets(*by_action(search, batch))[:, :CLASS_COUNT] for batch in in_batches(turns))
    return np.concatenate([lost.max(axis=1, initial=0) for lost in losses], dtype=float)
