"""Common payout structures and kinds of bounty."""

# By name, the share of a bounty that is paid at once. Mystery bounties are typed at their average.
BOUNTY_KINDS = {"None": "", "Knockout or mystery": "1", "Progressive": "0.5"}


def presets(players: int) -> dict[str, str]:
    """By name, the text of the payouts field. Percent signs keep shares from passing for money."""
    return {
        "Chip EV": "",
        "Winner takes all": "100%",
        "65/35": "65%, 35%",
        "50/30/20": "50%, 30%, 20%",
        "Double or nothing, 3 paid": "20, 20, 20",
        "Double or nothing, 5 paid": "20, 20, 20, 20, 20",
        "Satellite, one misses out": ", ".join(["100"] * (players - 1)),
        "Final table, 9 paid": "30%, 20%, 14%, 10.5%, 8%, 6%, 4.75%, 3.75%, 3%",
    }
