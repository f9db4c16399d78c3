"""A spot: its amounts, payouts and file, and its tree of decisions."""
