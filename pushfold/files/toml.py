"""Parsing TOML in bounded time and memory."""

import re
import tomllib
from typing import Any

from pushfold.errors import InputError
from pushfold.files.storage import FilePath

MAX_TOML_CHARACTERS = 3_000_000  # room for the largest field and its payouts
MAX_KEY_DEPTH = 100
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\r\n]|\\.)*+"|'[^'\r\n]*+')[ \t]*+"""


def parse_toml(text: str, path: FilePath) -> dict[str, Any]:
    if len(text) > MAX_TOML_CHARACTERS:
        raise InputError(str(path), f"is longer than the limit of {MAX_TOML_CHARACTERS:,} characters")
    # The parser's time and memory grow with the square of a dotted key's length.
    if re.search(rf"(?:^|[\r\n\[{{,])(?:{_KEY_PART}\.){{{MAX_KEY_DEPTH}}}", text):
        raise InputError(str(path), "is nested too deeply")
    if re.search(r"0[xob][0-9a-fA-F_]{1000}", text):  # Python would refuse to print it in a message.
        raise InputError(str(path), "holds a number of more than 1,000 digits")
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except RecursionError:
        raise InputError(str(path), "is nested too deeply") from None
    except ValueError as error:
        has_bare_unit = re.search(r"[=\[,]\s*[\d.]+\s*(bb|k|m)\b", text, flags=re.I)
        hint = '; amounts such as "12bb" and "1.5k" need quotes' if has_bare_unit else ""
        raise InputError(str(path), f"is not valid TOML: {error}{hint}") from None
