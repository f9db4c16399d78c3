"""Train the model of what flops are worth from nothing, and write it to tables/pushfold_tables.

    python scripts/train_flops.py FOLDER

Each round adds solved flops to FOLDER, and fits the model anew to all so far. The first has made-up ranges,
and the others also those that solves reach with the round before's model. Run it again to resume it.
A cluster's workers need this checkout, with its scripts on their path.
"""

import argparse
import shutil
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from rich.progress import Progress, track
from training.examples import MOST_CARE, Examples, joined, solved_examples
from training.fitting import PLANS, fit, rows_of, with_errors, with_last_input
from training.invented import invented_flop
from training.reached import reached_flops
from training.rehearsal import fit_with_guesses

from pushfold.files.storage import replacing
from pushfold.flops.network import FORMAT, Network, shipped_networks
from pushfold.parallel.workers import map_on_workers
from pushfold_tables import FOLDER

JOBS = (6, 14, 8, 51, 60)  # in each round
FLOPS_A_JOB = {2: 256, 3: 96}
REACHED = 0.75  # the share of a later round's flops that come from solves
HELD_OUT_EVERY = 12  # solves: whole ones, since their flops share the boards


class Job(NamedTuple):
    round: int
    number: int

    @property
    def players(self) -> int:
        return 3 if self.number % 5 == 3 else 2

    @property
    def care(self) -> int:
        """Some jobs solve fewer flops for longer, which shows what the others lack."""
        return MOST_CARE if self.number % 5 in (1, 4)[: self.round] else 1

    @property
    def file(self) -> str:
        return f"{self.round}-{self.players}-{self.number:05}.npz"


def work(job: Job) -> tuple[Job, Examples]:
    shipped_networks.cache_clear()
    chance, count = np.random.default_rng(job), FLOPS_A_JOB[job.players] // job.care
    flops = list(islice(reached_flops(chance, job.players), round(REACHED * count) if job.round else 0))
    flops += [invented_flop(chance, job.players) for _ in range(count - len(flops))]
    return job, solved_examples(flops, 100_000 * job.round + job.number, job.care)


def save(path: Path, arrays: dict[str, Any]) -> None:
    with replacing(path) as file:
        np.savez_compressed(file.buffer, **arrays)


def train(files: list[Path], players: int, two_way: Network | None = None) -> Network:
    solved, plan = joined([dict(np.load(file)) for file in files]), PLANS[players]
    held = np.unique(solved["deal"], return_inverse=True)[1] % HELD_OUT_EVERY == 2
    seen, unseen = ({name: array[among] for name, array in solved.items()} for among in (~held, held))
    with Progress() as progress:
        tick = partial(progress.advance, progress.add_task(f"Fitting {players}-way pots", total=plan.epochs))
        network = fit_with_guesses(seen, two_way, plan, tick) if two_way else fit(rows_of(seen), plan, tick)
    network = with_errors(network, rows_of(unseen))
    print(f"{(~held).sum():,} flops, and {held.sum():,} held out. Errors, by pressure:")
    print(", ".join(f"{error:.1%} at {pressure:.2f}" for pressure, error in network.errors.T), flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, nargs="+", default=JOBS, help="in each round; half a minute each")
    parser.add_argument("--workers", type=int, help="processes; by default, one for each core")
    parser.add_argument("--scheduler", help="the address of a dask cluster")
    options = parser.parse_args()
    folder, jobs = options.folder, list[Job]()
    folder.mkdir(parents=True, exist_ok=True)
    for index, count in enumerate(options.jobs):
        jobs += [Job(index, number) for number in range(count)]
        left = [job for job in jobs if not (folder / job.file).exists()]
        done = map_on_workers(
            work, left, workers=options.workers, scheduler=options.scheduler, in_order=False
        )
        for job, examples in track(done, f"Solving the flops of round {index}", len(left)):
            save(folder / job.file, examples)
        if not (weights := folder / f"weights-{index}-{len(jobs)}.npz").exists():
            two_way = train([folder / job.file for job in jobs if job.players == 2], 2)
            three_way = train([folder / job.file for job in jobs if job.players == 3], 3, two_way)
            two, three = (with_last_input(network, MOST_CARE**-0.5) for network in (two_way, three_way))
            save(weights, {"format": FORMAT} | two.arrays("2/") | three.arrays("3/"))
        shutil.copyfile(weights, FOLDER / "flops.npz")


if __name__ == "__main__":
    main()
