"""Who wins with which cards. Nothing here knows of money."""
