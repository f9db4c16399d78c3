"""What only a real process shows: exit statuses, signals, pipes and what gets imported."""

import os
import signal
import subprocess
import sys

import pytest

PUSHFOLD = [sys.executable, "-m", "pushfold"]
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and pipes")


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split("\n")[-2].split())


def test_help_loads_nothing_slow():
    loaded = modules_after("from pushfold.cli.main import main; main(['--help']); main(['solve', '--help'])")
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "rich", "textual", "chardet"}


def test_spots_solutions_and_ranges_load_no_numba():
    loaded = modules_after("from pushfold import Range, Solution, load_spot; import pushfold.solver.restore")
    assert "numpy" in loaded
    assert not loaded & {"numba", "textual", "typer"}


def test_bad_input_is_the_exit_status():
    done = subprocess.run([*PUSHFOLD, "solve", "--stacks", "10"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "pushfold: stacks: a table has 2 to 10 players, not 1\n"


@posix_only
@pytest.mark.parametrize("arguments", [["--version"], ["range", "15%"], ["range", "15%", "--json"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PUSHFOLD, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, b"")


@posix_only
def test_ctrl_c_ends_quietly(tmp_path):
    os.mkfifo(tmp_path / "spot")
    command = [*PUSHFOLD, "solve", tmp_path / "spot"]
    # Opening the pipe returns only once the command is reading it.
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process, (tmp_path / "spot").open("w"):
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
