"""Run pushfold or one of its tools from this checkout, setting up .venv first if need be.

    python3 scripts/run.py pushfold solve --stacks 10,10
    python3 scripts/run.py pytest
    python3 scripts/run.py ruff check .
    python3 scripts/run.py mypy
    python3 scripts/run.py lint-imports
    python3 scripts/run.py benchmark
    python3 scripts/run.py python my_script.py

It needs only Python 3.11 or later, on Linux, macOS or Windows.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {
    "pushfold": "",
    "python": "",
    "pytest": "[test]",
    "ruff": "[lint]",
    "mypy": "[lint]",
    "lint-imports": "[lint]",
    "benchmark": "[bench]",
}
ARGUMENTS = {
    "python": [],
    "lint-imports": ["-c", "from importlinter.cli import lint_imports_command as run; run()"],
    "benchmark": [str(ROOT / "scripts" / "benchmark.py")],
}


def set_up(extra: str) -> None:
    """Install the project with an extra, unless that was done for this folder and these dependencies."""
    if not PYTHON.exists():
        # A link to a Python that has since been removed would get in the way.
        venv.create(VENV, symlinks=os.name != "nt", clear=PYTHON.is_symlink())
    state = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == state:
        return
    print(f"Installing pushfold{extra} into {VENV}. This is needed only once.", file=sys.stderr, flush=True)
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".{extra}"]
    if subprocess.call([*find_pip(), *install], cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit("The installation failed: pip's reason is above. Run the same command to try again.")
    stamp.write_text(state)


def find_pip() -> "list[str]":
    """Debian and Ubuntu split ensurepip off from Python; there the system's pip can do the job."""
    own = [str(PYTHON), "-m", "pip"]
    if succeeds([*own, "--version"]) or succeeds([str(PYTHON), "-m", "ensurepip"]):
        return own
    systems = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if succeeds([*systems, "--version"]):
        return systems
    sys.exit("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")


def succeeds(command: "list[str]") -> bool:
    return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an old Python meets first
        sys.exit(f"pushfold needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if len(sys.argv) < 2 or sys.argv[1] not in EXTRAS:
        print(__doc__, file=sys.stderr)
        return 2
    tool, *arguments = sys.argv[1:]
    set_up(EXTRAS[tool])
    command = [str(PYTHON), *ARGUMENTS.get(tool, ["-m", tool]), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches both processes, and the tool is the one to answer it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
