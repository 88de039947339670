"""Most of a terminal command's time is importing, so each must load only what it uses."""

import subprocess
import sys

import pytest

from rules.catalogue import rulesets
from rules.games import GAMES
from tests.bot.harness import CHECKOUT
from tests.recorded.record import FOLDER

_LISTING = """
import atexit, sys
atexit.register(lambda: print(*sys.modules))
from bot.cli.main import main
main()
"""
_HEAVY = {"discord", "numpy", "shapely", "PIL", "openpyxl", "rules.battle", *GAMES.values()}
_BATTLES = {"numpy", "shapely", "rules.battle"}


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [
        (["roll", "2d6"], set()),
        (["odds", "2d6"], {"numpy"}),
        (["backup"], set()),
        (["health"], set()),
        # It has no token, and so connects to nothing.
        (["doctor"], {"discord"}),
        (["resolve", "ancient.ram", "trireme", "trireme"], {*_BATTLES, GAMES["ancient"]}),
        (["house", "download", "trierarch"], {*_BATTLES, GAMES["trierarch"]}),
        (["ship", "greatship", "--ruleset", "manowar"], {*_BATTLES, GAMES["manowar"]}),
        (["verify", FOLDER / "export-2.json.gz"], {*_BATTLES, GAMES["ancient"]}),
    ],
    ids=lambda each: each[0] if isinstance(each, list) else "",
)
def test_a_command_imports_only_what_it_uses(tmp_path, arguments, needed):
    done = subprocess.run(
        [sys.executable, "-c", _LISTING, *arguments],
        cwd=tmp_path,
        env={"PYTHONPATH": str(CHECKOUT)},
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr
    assert _HEAVY.intersection(done.stdout.splitlines()[-1].split()) == needed


def test_each_game_is_listed_under_its_own_name():
    assert {each.name: each.package for each in rulesets().values()} == GAMES
