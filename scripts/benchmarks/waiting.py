"""How long whole commands take, and how much memory they need. It runs on Linux and macOS."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

FINAL_TABLE = (
    "--stacks 7400,5200,3100,6800,22000,5600 --blinds 500/1000 --bb-ante 1000 "
    "--payouts 5000,3200,2100,1400,950"
)
COMMANDS = {
    "`--help`": "--help",
    "heads-up solve": "solve --stacks 10,10",
    "six-handed final table": f"solve {FINAL_TABLE}",
    "ten short stacks with prizes": "solve --stacks 3,4,2,5,3,6,2,4,3,5 --payouts 30,20,14,10,8,6,5,4,3",
}
LARGEST = {
    "ten stacks of 25 bb": "solve --stacks 25x10 --bb-ante 1",
    "nine stacks of 100 bb": "solve --stacks 100x9 --ante 0.125",
}


class Row(NamedTuple):
    command: str
    seconds: float
    megabytes: float


def _run(arguments: str, cache: str) -> tuple[float, float]:
    command = [sys.executable, "-m", "pushfold", *arguments.split()]
    quiet, start = subprocess.DEVNULL, time.perf_counter()
    # An installed package has its bytecode, whatever this shell says about writing any.
    environment = os.environ | {"NUMBA_CACHE_DIR": cache, "PYTHONDONTWRITEBYTECODE": ""}
    with subprocess.Popen(command, stdout=quiet, stderr=quiet, env=environment) as run:
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        sys.exit(f"pushfold {arguments} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def measure_waiting() -> list[Row]:
    with tempfile.TemporaryDirectory() as cache:
        rows = [Row("first run ever: the six-handed table", *_run(f"solve {FINAL_TABLE}", cache))]
        for name, arguments in COMMANDS.items():
            seconds, megabytes = zip(*(_run(arguments, cache) for _ in range(5)), strict=True)
            rows.append(Row(name, statistics.median(seconds), max(megabytes)))
        rows.append(Row("first run with calls, after those", *_run("solve --stacks 20,20,20 --calls", cache)))
        rows.append(Row("first look ahead, after those", *_run(f"solve {FINAL_TABLE} --fgs 1", cache)))
        rows += [Row(name, *_run(arguments, cache)) for name, arguments in LARGEST.items()]
    return rows
