"""What the tests of several rooms share."""

import gc
import signal

import platformdirs
import pytest

# A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
gc.set_threshold(50_000)  # as the command line does


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the drill results or solved tournaments of whoever runs it."""
    monkeypatch.setattr(platformdirs, "user_data_path", lambda _: tmp_path / ".data")
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: tmp_path / ".cache")
    return tmp_path / ".data"


@pytest.fixture
def played():
    """Write a PokerStars hand at blinds of 50/100.

    `moves` has a word for each turn: `f`, `k`, or the player's whole bet after it. Seats take them in order,
    unless one is named, as in `0:f`.
    """

    def write(stacks, hero, cards, moves, number=1, tournament=700, buy_in="$9+$1 USD", names=None):
        names = names or [f"P{seat}" for seat in range(len(stacks))]
        bets = [0] * (len(stacks) - 2) + [min(50, stacks[-2]), min(100, stacks[-1])]
        lines = [
            f"PokerStars Hand #{number}: Tournament #{tournament}, {buy_in} Hold'em No Limit (50/100)",
            *(f"Seat {seat + 1}: {names[seat]} ({stack} in chips)" for seat, stack in enumerate(stacks)),
            f"{names[-2]}: posts small blind {bets[-2]}",
            f"{names[-1]}: posts big blind {bets[-1]}",
            f"*** HOLE CARDS ***\nDealt to {names[hero]} [{cards[:2]} {cards[2:]}]",
        ]
        for turn, word in enumerate(moves.split()):
            named, _, move = word.rpartition(":")
            seat = int(named or turn)
            high, to = max(bets), int(move) if move.isdigit() else bets[seat]
            words = f"raises {to - high} to {to}" if to > high else f"calls {to - bets[seat]}"
            lines.append(f"{names[seat]}: {({'f': 'folds', 'k': 'checks'}).get(move, words)}")
            bets[seat] = to
        return "\n".join([*lines, "*** FLOP *** [2c 3d 4h]\n\n"])

    return write
