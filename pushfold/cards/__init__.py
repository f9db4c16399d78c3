"""Cards, the 169 hand classes, ranges and their text."""
