"""Record a self-played game: `python -m tests.recorded.record GAME SCENARIO [SEED]`.

It also writes the game's maps to `maps/`, to be looked at before the record is committed.
"""

import gzip
import json
import sys
from dataclasses import asdict
from pathlib import Path

from bot.features.battles.seen_battle import SeenBattle
from bot.referee import jobs
from rules.catalogue import find_ruleset

FOLDER = Path(__file__).parent


def self_play(game, scenario, seed, options=""):
    ruleset = find_ruleset(game)
    set_up = jobs.set_up(ruleset, scenario, options)
    steps = [set_up.step, jobs.start(jobs.Position(ruleset, set_up.book, set_up.step), seed)]
    while not steps[-1].result:
        seat_orders = [jobs.SeatOrders(side, units, None) for side, units in steps[-1].owes.items()]
        steps.append(
            jobs.resolve(jobs.Position(ruleset, set_up.book, steps[-1]), seed, seat_orders)
        )
    return set_up, steps


def record(game, scenario, seed="1"):
    ruleset, (set_up, steps) = find_ruleset(game), self_play(game, scenario, seed)
    rows = [asdict(step) | {"result": None} for step in steps]
    text = json.dumps({"game": game, "secret": seed, "book": set_up.book, "steps": rows})
    (FOLDER / f"{game}.{scenario}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    maps = Path("maps", f"{game}.{scenario}")
    maps.mkdir(parents=True, exist_ok=True)
    for step in steps[1:]:
        battle = SeenBattle(set_up.summary.title, None, jobs.Position(ruleset, set_up.book, step))
        (maps / f"step-{step.number:02}.png").write_bytes(battle.map().data)
    print(f"{steps[-1].played} turns, won by {steps[-1].result.winner}. Maps are in {maps}")


if __name__ == "__main__":
    record(*sys.argv[1:])
