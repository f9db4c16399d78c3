"""Batches and chart look-ups, timed as whole commands. Run it on an idle machine with two cores or more."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import numpy as np
import psutil

LOOK_UPS = {
    "chart, nine players": "chart --players 9 --stack 10 --bb-ante 1",
    "chart, nine players, as JSON": "chart --players 9 --stack 10 --bb-ante 1 --json",
    "chart, the heads-up page": "chart --players 2",
}


class Row(NamedTuple):
    measure: str
    value: float
    unit: str


class _Run(NamedTuple):
    seconds: float
    megabytes: float  # the most that the command and its workers held together


def measure_batch(spots: int = 600, sizes: tuple[int, int] = (1000, 10_000), seed: int = 0) -> list[Row]:
    """Time `spots` six-handed spots on one worker and two, and watch memory over heads-up ones."""
    random = np.random.default_rng(seed)
    with TemporaryDirectory() as folder:

        def batch(rows: int, players: int, workers: int) -> list[str]:
            path = Path(folder, f"{rows}-{players}.csv")
            if not path.exists():
                stacks = random.uniform(4, 20, (rows, players)).round(1)
                path.write_text("stacks\n" + "".join(" ".join(map(str, row)) + "\n" for row in stacks))
            return ["batch", str(path), "--format", "csv", "--workers", str(workers)]

        _time(batch(4, 6, 2), folder)  # Compiles, if need be.
        pairs = [[_time(batch(spots, 6, workers), folder).seconds for workers in (1, 2)] for _ in range(3)]
        one, two = map(median, zip(*pairs, strict=True))
        rows = [Row(f"{spots} six-handed spots, one worker", one, "s"), Row("two workers", two, "s")]
        rows.append(Row("two workers against one", one / two, "times"))
        for size in sizes:
            run = _time(batch(size, 2, 2), folder, watch=True)
            rows.append(Row(f"memory over {size:,} heads-up rows, two workers", run.megabytes, "MB"))
        return rows


def measure_look_ups(runs: int = 9) -> list[Row]:
    with TemporaryDirectory() as folder:
        times = {
            name: [_time(line.split(), folder).seconds for _ in range(runs + 1)]
            for name, line in LOOK_UPS.items()
        }
    return [Row(name, median(seconds[1:]), "s") for name, seconds in times.items()]


def _time(arguments: list[str], folder: str, watch: bool = False) -> _Run:
    # An installed package has its bytecode, whatever this shell says about writing any.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
    command, start, most = [sys.executable, "-m", "pushfold", *arguments], perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as running:
        while watch and running.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                top = psutil.Process(running.pid)
                most = max(most, sum(process.memory_info().rss for process in (top, *top.children())))
                running.wait(0.2)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, command)
    return _Run(perf_counter() - start, most / 1e6)


if __name__ == "__main__":
    for row in measure_batch():
        print(f"{row.measure:50} {row.value:8.2f} {row.unit}")
