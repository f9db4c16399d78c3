"""Questions about prize money that need no cards."""
