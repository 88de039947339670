"""By post a turn takes days, so no scenario spends more than one on the approach."""

import pytest

from rules.dice.sources import Seeded
from tests.recorded.previews import SCENARIOS
from tests.rules.table import scenario

BLOWS = {"ram", "shot", "artillery", "grapple", "volley", "stone", "combat"}
# These lines go at their leviathans' pace, so the PIPs must be spent on faster units.
CLOSING = {
    "trierarch.chios": ("A1 attack B1", "B1 attack A1"),
    "trierarch.actium": ("A12 attack B9", "B9 attack A12"),
}


def blows(name, orders, turns):
    """Those of the last turn, with the same orders given in each."""
    battle = scenario(*name.split("."))
    battle.open(source=Seeded(name, 0, {}))
    for turn in range(1, turns + 1):
        drafts = (battle.check(text, side).draft for text, side in zip(orders, "AB", strict=True))
        report = battle.play(*drafts, source=Seeded(name, turn, {}))
    return BLOWS & {event.kind for event in report}


@pytest.mark.parametrize("name", SCENARIOS)
def test_fleets_that_both_close_come_to_blows_on_turn_2(name):
    assert blows(name, CLOSING.get(name, ("all attack", "all attack")), turns=2)


@pytest.mark.parametrize("orders", [("all attack", ""), ("", "all attack")])
@pytest.mark.parametrize("name", SCENARIOS)
def test_a_fleet_that_waits_is_not_struck_on_turn_1(name, orders):
    assert not blows(name, orders, turns=1)
