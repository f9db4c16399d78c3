"""Flags that several commands share. This module is part of `--help`, so it imports nothing slow."""

from typing import Annotated

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value instead.")]
Seed = Annotated[int, typer.Option(metavar="N", help="Seed of the random numbers.")]
Threads = Annotated[int | None, typer.Option(metavar="N", help="Threads to use.  [default: every core]")]
