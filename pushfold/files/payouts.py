"""Payout files."""

from pushfold.game.amounts import Amount
from pushfold.game.payouts import parse_payouts
from pushfold.storage import FilePath, read_text

MAX_MEGABYTES = 10


def load_payouts(path: FilePath, prize_pool: Amount | None = None) -> tuple[float, ...]:
    """Read a file that holds anything `parse_payouts` takes."""
    return parse_payouts(read_text(path, MAX_MEGABYTES), prize_pool)
