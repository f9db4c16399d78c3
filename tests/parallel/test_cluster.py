"""The same work on a real dask scheduler with two worker processes, all started here on loopback."""

import os
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

import pushfold
from pushfold.parallel.workers import map_on_workers

# With the dashboard off, dask still serves a status page, and by default on every interface.
LOOPBACK = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
WORKER = "--host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --dashboard-address 127.0.0.1:0"


@pytest.fixture
def cluster(tmp_path):
    with LocalCluster(
        n_workers=0, protocol="tcp", host="127.0.0.1", dashboard_address=None, scheduler_kwargs=LOOPBACK
    ) as scheduler:
        address = scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, *WORKER.split()]
        workers = [
            subprocess.Popen([*command, "--local-directory", str(tmp_path)], stderr=subprocess.DEVNULL)
            for _ in range(2)
        ]
        try:
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=120)
            yield address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_no_result_is_lost_when_a_worker_is_killed(cluster, tmp_path):
    address, workers = cluster
    spots = [{"stacks": [2 + number / 20] * 2} for number in range(200)]
    spots[150] = {"stacks": [1]}
    alone = list(pushfold.solve_many(spots, workers=1))
    rows = []
    for row in pushfold.solve_many(spots, scheduler=address):
        rows.append(row)
        if len(rows) == 20:
            workers[0].kill()
    assert workers[0].wait(timeout=10) != 0
    assert rows == alone

    assert set(map_on_workers(lambda _: os.getpid(), range(3), scheduler=address)) == {workers[1].pid}
    table = pushfold.build_table(tmp_path / "t.db", players=2, stacks="3-7", scheduler=address)
    assert [found.agrees for found in pushfold.verify_table(table, scheduler=address)] == [True] * 5


def test_without_dask_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(pushfold.InputError, match=r"needs dask: run pip install \".\[dask\]\""):
        list(pushfold.solve_many([{"stacks": [5, 5]}], scheduler="tcp://127.0.0.1:0"))
