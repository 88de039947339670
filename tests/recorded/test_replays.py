"""Steps of each recorded game, played again from their snapshots and their orders.

After a deliberate change to a rule or a captain, raise the rule set's `version` and record again.
"""

import gzip
import json
from itertools import pairwise

import pytest

from bot.referee import jobs
from bot.store.records import Step
from rules.catalogue import rulesets
from rules.sea.geometry import TOLERANCE
from tests.recorded.record import FOLDER
from tests.sampling import spread

SCENARIOS = [f"{game}.{name}" for game, each in rulesets().items() for name in each.scenarios]


def assert_alike(found, recorded, where):
    """Outcomes exactly; measurements within the tolerance."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_alike(found[key], value, f"{where}.{key}")
    elif isinstance(recorded, list):
        assert len(found) == len(recorded), where
        for index, pair in enumerate(zip(found, recorded, strict=True)):
            assert_alike(*pair, f"{where}[{index}]")
    elif isinstance(recorded, float):
        assert abs((found - recorded + 180) % 360 - 180) <= TOLERANCE, where
    else:
        assert found == recorded, where


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_recorded_game_replays(name):
    record = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))
    ruleset, steps = rulesets()[record["game"]], [Step(**row) for row in record["steps"]]
    for before, step in spread(pairwise(steps), 8):
        position = jobs.Position(ruleset, record["book"], before)
        if step.kind == "start":
            again = jobs.start(position, record["secret"])
        else:
            hands = [jobs.SeatOrders(side, (), text) for side, text in step.orders.items()]
            again = jobs.resolve(position, record["secret"], hands)
        for part in ("events", "state"):
            found, recorded = (json.loads(getattr(each, part)) for each in (again, step))
            assert_alike(found, recorded, f"step {step.number} {part}")
    assert again.result is not None
