"""The names of seats and decisions."""

import re
import reprlib
from collections.abc import Sequence
from difflib import get_close_matches

_LATE_SEATS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")


def seat_names(players: int, dead_small_blind: bool = False) -> tuple[str, ...]:
    """Seats in order of action. With a dead small blind they are named as for one more player."""
    if dead_small_blind:
        return tuple(name for name in seat_names(players + 1) if name != "SB")
    if players <= 5:
        return _LATE_SEATS[-players:]
    early = ("UTG", *(f"UTG{k}" for k in range(1, players - 6)))
    return early + _LATE_SEATS[len(early) - players :]


def decision_key(name: str) -> str:
    """A decision's name without its letter case, its spacing or the order of the opponents."""
    words = [word for word in re.findall(r"[\w:]+", name.upper()) if word not in ("V", "VS", "VERSUS")]
    return " ".join(words[:1] + sorted(words[1:]))


def no_such_decision(name: str, names: Sequence[str], seats: Sequence[str]) -> str:
    """The reason for refusing a name that is not among `names`."""
    by_key = {decision_key(known): known for known in names}
    close = get_close_matches(decision_key(name[:100]), by_key, n=3, cutoff=0.5)
    tries = " or ".join(map(repr, [by_key[key] for key in close] or names[:3]))
    hint = f"the seats act in the order {' '.join(seats)}; try {tries}"
    return f"there is no decision {reprlib.repr(name)}; {hint if names else 'nobody has one in this spot'}"
