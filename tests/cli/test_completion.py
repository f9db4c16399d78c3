import pytest

from pushfold.cli.main import main


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pushfold so", ["solve"]),
        ("pushfold tables b", ["build"]),
        ("pushfold solve --stacks 10,10 --no-b", ["--no-bunching"]),
        ("pushfold chart --play", ["--players"]),
        ("pushfold solve spot.t", []),  # The shell then completes the file's name.
    ],
)
def test_the_shell_is_offered_commands_and_flags(typed, offered, monkeypatch, capsys):
    monkeypatch.setenv("_PUSHFOLD_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    with pytest.raises(SystemExit, match="0"):
        main([])
    assert capsys.readouterr().out.split() == offered
