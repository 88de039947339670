"""A recorded game replays even if the admiral and the preview are broken, so these pin them.

After a deliberate change to an admiral, record its games again. After any that shows in a
preview, run `python -m tests.recorded.previews`.
"""

import gzip
import json

import pytest

from bot.referee import jobs
from tests.recorded.previews import FILE, SCENARIOS, previewed, turns


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_admirals_give_the_recorded_orders(name):
    for position, side, orders in turns(name):
        units = position.step.owes[side]
        suggested = position.game.suggest(position.view(side), units)
        assert jobs.check(position, side, units, "", suggested).draft == orders


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_previews_read_as_recorded(name):
    recorded = json.loads(gzip.decompress(FILE.read_bytes()))[name]
    assert [previewed(*each) for each in turns(name)] == recorded
