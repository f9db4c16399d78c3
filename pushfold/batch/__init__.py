"""Solving many spots: from a file of rows, or from Python."""
