"""The names of the seats."""

_LATE_SEATS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")


def seat_names(players: int, dead_small_blind: bool = False) -> tuple[str, ...]:
    """Seats in order of action. With a dead small blind they are named as for one more player."""
    if dead_small_blind:
        return tuple(name for name in seat_names(players + 1) if name != "SB")
    if players <= 5:
        return _LATE_SEATS[-players:]
    early = ("UTG", *(f"UTG{k}" for k in range(1, players - 6)))
    return early + _LATE_SEATS[len(early) - players :]
