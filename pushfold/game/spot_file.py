"""Spot files, in TOML or JSON."""

import json
from pathlib import Path
from typing import Any

import tomli_w

from pushfold.files.storage import MAX_SOLUTION_MEGABYTES, FilePath, parse_json, read_text, write_text
from pushfold.files.toml import parse_toml
from pushfold.game.spot import FORMAT, Spot, overridden


def load_spot(path: FilePath, **overrides: Any) -> Spot:
    """Read a spot file, or the spot of a saved solution.

    `overrides` replace the file's fields before amounts are read, so `12bb` follows a new big blind.
    """
    text = read_text(path, MAX_SOLUTION_MEGABYTES)
    is_json = text.lstrip().startswith("{") or Path(path).suffix.lower() == ".json"
    fields = parse_json(text, path) if is_json else parse_toml(text, path)
    if isinstance(fields, dict) and "nodes" in fields and "spot" in fields:
        fields = fields["spot"]
    return Spot.from_dict(overridden(fields, overrides))


def save_spot(spot: Spot, path: FilePath) -> None:
    """Write a spot file: JSON if its name ends in `.json`, and otherwise TOML."""
    given = spot.to_dict(resolved=False)
    fields = {"format": FORMAT} | {key: value for key, value in given.items() if value is not None}
    is_json = Path(path).suffix.lower() == ".json"
    write_text(path, json.dumps(fields, indent=2) + "\n" if is_json else tomli_w.dumps(fields))
