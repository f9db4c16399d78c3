"""What a finished hand is worth. Nothing here knows of cards."""
