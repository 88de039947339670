"""Write down each recorded turn's previews: `python -m tests.recorded.previews`."""

import gzip
import json
from itertools import pairwise

from bot.referee import jobs
from bot.store.records import Step
from rules.battle.display.preview import preview
from rules.catalogue import rulesets
from tests.recorded.record import FOLDER

SCENARIOS = [f"{game}.{name}" for game, each in rulesets().items() for name in each.scenarios]
FILE = FOLDER / "previews.json.gz"


def turns(name):
    """Each position in which a side gave orders, with the side and the orders."""
    record = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    for before, step in pairwise(Step(**row) for row in record["steps"]):
        position = jobs.Position(rulesets()[record["game"]], record["book"], before)
        for side, orders in step.orders.items():
            yield position, side, orders


def previewed(position, side, orders):
    seen = preview(position.game, position.view(side), position.step.owes[side], orders)
    return seen.model_dump(mode="json", exclude={"scene"})


if __name__ == "__main__":
    previews = {name: [previewed(*each) for each in turns(name)] for name in SCENARIOS}
    FILE.write_bytes(gzip.compress(json.dumps(previews).encode(), mtime=0))
