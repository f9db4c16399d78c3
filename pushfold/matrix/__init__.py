"""Small two-player matrix games, solved in exact fractions."""
