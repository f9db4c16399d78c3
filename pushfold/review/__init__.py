"""Grading the push/fold decisions in hand histories."""
