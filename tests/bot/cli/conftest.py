import sys

import pytest

from bot.cli.main import main


@pytest.fixture
def terminal(monkeypatch, capsys, tmp_path):
    """Runs the command. Returns its exit status or error message, and what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["navarch", *line.split()])
        with pytest.raises(SystemExit) as ending:
            main()
        printed = capsys.readouterr()
        return ending.value.code, printed.out or printed.err

    return run
