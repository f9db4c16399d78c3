import re
import shlex

import pytest

from pushfold.cli.main import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command line in an empty folder, check its status, and give its output and its errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(line, status=0):
        assert main(shlex.split(line)) == status
        out, errors = capsys.readouterr()
        return out, re.sub(r"Compiling .*\n", "", errors)

    return run
