"""Spot files, in TOML or JSON."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from pushfold.errors import InputError
from pushfold.game.spot import FORMAT, Spot, overridden
from pushfold.solver.solution import MAX_FILE_MEGABYTES
from pushfold.storage import FilePath, parse_json, read_text, write_text

MAX_TOML_CHARACTERS = 3_000_000  # room for the largest field and its payouts
MAX_KEY_DEPTH = 100


def load_spot(path: FilePath, **overrides: Any) -> Spot:
    """Read a spot file, or the spot of a saved solution.

    `overrides` replace the file's fields before amounts are read, so `12bb` follows a new big blind.
    """
    text = read_text(path, MAX_FILE_MEGABYTES)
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


def parse_toml(text: str, path: FilePath) -> dict[str, Any]:
    if len(text) > MAX_TOML_CHARACTERS:
        raise InputError(str(path), f"is longer than the limit of {MAX_TOML_CHARACTERS:,} characters")
    # The parser's time and memory grow with the square of a dotted key's length.
    if re.search(rf"(?m)^(?:[^.,=#\r\n]*+\.){{{MAX_KEY_DEPTH}}}", re.sub(r"[{,]", "\n", text)):
        raise InputError(str(path), "is nested too deeply")
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except RecursionError:
        raise InputError(str(path), "is nested too deeply") from None
    except ValueError as error:
        has_bare_unit = re.search(r"[=\[,]\s*[\d.]+\s*(bb|k|m)\b", text, flags=re.I)
        hint = '; amounts such as "12bb" and "1.5k" need quotes' if has_bare_unit else ""
        raise InputError(str(path), f"is not valid TOML: {error}{hint}") from None
