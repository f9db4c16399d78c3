"""Reading and writing text, JSON, TOML and CSV safely. Nothing here knows of poker."""
