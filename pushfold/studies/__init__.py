"""Questions that set a solution against another: locks, range widths and future hands."""
