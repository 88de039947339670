"""A recorded game replays even if the admiral and the preview are broken, so these pin them.

After a deliberate change to an admiral, record its games again. After any that shows in a
preview, run `python -m tests.recorded.previews`.
"""

import gzip
import json

import pytest

from bot.referee import jobs
from rules.dice.sources import admirals_stream
from tests.recorded.previews import FILE, SCENARIOS, previewed, turns
from tests.recorded.record import FOLDER
from tests.sampling import spread


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_admirals_give_the_recorded_orders(name):
    secret = json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))["secret"]
    for position, side, orders in spread(turns(name), 10):
        units = position.step.owes[side]
        stream = admirals_stream(secret, position.step.number + 1, side)
        suggested = position.game.suggest(position.view(side), units, "normal", stream)
        assert jobs.check(position, side, units, "", suggested).draft == orders


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_previews_read_as_recorded(name):
    recorded = json.loads(gzip.decompress(FILE.read_bytes()))[name]
    cases = list(zip(turns(name), recorded, strict=True))
    # The first orders, two sets from the thick of it, and the last.
    for each, preview in spread(cases, 4):
        assert previewed(*each) == preview
