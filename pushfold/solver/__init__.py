"""Fictitious play, its result and the audit of that result."""
