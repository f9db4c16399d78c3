"""Parsing TOML in bounded time and memory."""

import re
import tomllib
from typing import Any

from pushfold.errors import InputError
from pushfold.files.storage import FilePath

MAX_TOML_CHARACTERS = 3_000_000  # room for the largest field and its payouts
MAX_KEY_DEPTH = 100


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
