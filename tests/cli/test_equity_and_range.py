import json
import signal
import subprocess
import sys

import pytest

from pushfold.cli.main import main


def test_equity_as_json(capsys):
    assert main(["equity", "AhKh", "QsQd", "--board", "2h 7h 9c", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["equity"] == result["win"] == pytest.approx([536 / 990, 454 / 990])
    assert (result["tie"], result["exact"], result["board"]) == ([0, 0], True, "2h7h9c")


def test_equity_says_whether_it_is_exact(capsys):
    main(["equity", "AhKh", "QsQd"])
    shown = capsys.readouterr().out
    assert "46.21%" in shown
    assert "Exact" in shown
    main(["equity", "random", "random", "random", "--samples", "30000"])
    assert "Sampled from 30,000 deals: standard error" in capsys.readouterr().out


def test_range_as_json(capsys):
    assert main(["range", "qq+", "KK:0.5", "--json"]) == 0
    expected = {"combos": 15, "percent": pytest.approx(1500 / 1326), "text": "AA,KK:0.5,QQ"}
    assert json.loads(capsys.readouterr().out) == expected


def test_range_draws_the_grid(capsys):
    main(["range", "AA,AQs"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == ["AA", ".", "AQs"] + ["."] * 10
    assert lines[-2:] == ["10 of 1326 combos, 0.8%", "AA,AQs"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["range", "QQ+,XX,22"], "XX"), (["equity", "AhAd", "AhAs"], "Ah"), (["equity", "AA"], "2 to 10")],
)
def test_bad_input_exits_2_with_one_line(capsys, arguments, named):
    assert main(arguments) == 2
    shown = capsys.readouterr()
    assert (shown.out, shown.err.count("\n")) == ("", 1)
    assert named in shown.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_stops_a_long_sample():
    code = """
import signal, sys, threading
import pushfold
from pushfold.cli.main import main
signal.signal(signal.SIGINT, signal.default_int_handler)
pushfold.equity(["50%"] * 10, "2c3d4h5s9s", samples=1000)
threading.Timer(0.3, print, ["running"], {"flush": True}).start()
sys.exit(main(["equity", *["50%"] * 10, "--board", "2c3d4h5s9s", "--samples", "1000000000"]))
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 130
        finally:
            process.kill()
