"""A spot and its tree of decisions."""
