"""Readers and writers for what users type and store."""
