"""Charts: tables of solved spots, views across stacks, and exports."""
