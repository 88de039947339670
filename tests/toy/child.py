"""The real bot with Punts in its list of games: `python -m tests.toy.child URL ARGS...`."""

import runpy

from rules.games import GAMES
from tests.toy import RULESET

# Worker processes import this module again, and so get the game too.
GAMES[RULESET.name] = RULESET.package

if __name__ == "__main__":
    runpy.run_module("tests.standin.child", run_name="__main__")
