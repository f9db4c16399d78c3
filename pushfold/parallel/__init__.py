"""Spreading work over threads, processes or a cluster. Nothing here knows of poker."""
