"""Whole battles under seeded random orders, with and without the optional rules."""

import re
from random import Random

import pytest

from rules.battle.display.mapping import scene_of
from rules.battle.display.measure import measure
from tests.rules.games.ancient.crowds import crowd, crowded_sea, fleet_orders, full_sea
from tests.rules.selfplay import admiral, deepest_overlap, play_out, play_seeded, random_orders
from tests.rules.table import scenario
from tests.sampling import seeds


@pytest.mark.parametrize("seed", seeds(1, 2))
def test_with_every_option_the_same_inputs_give_the_same_turn(seed):
    random = Random(seed)
    one, other = full_sea(Random(seed)), full_sea(Random(seed))
    assert one.open() == other.open()
    for _ in range(3):
        orders = [fleet_orders(one, side, random) for side in "AB"]
        other.state = one.ruleset.state_type.model_validate_json(one.state.model_dump_json())
        assert play_seeded(one, seed, *orders) == play_seeded(other, seed, *orders)
        assert one.state == other.state


@pytest.mark.parametrize(
    ("setting", "seed"),
    [("first", 0), ("crowd", 1), *(("every option", seed) for seed in seeds(1, 2))],
)
def test_random_orders_end_a_battle_that_can_be_stored_and_shown_at_every_turn(setting, seed):
    random = Random(seed)
    if setting == "every option":
        battle, give_orders = full_sea(random), fleet_orders
    else:
        battle = crowded_sea(crowd(random, 8)) if setting == "crowd" else scenario("ancient")
        give_orders = random_orders
    ruleset = battle.ruleset

    def player(battle, side):
        orders = give_orders(battle, side, random)
        briefings = battle.preview(orders, side).briefings
        assert [each.ship for each in briefings] == battle.units(side)
        assert battle.draft(admiral(battle, side), side)
        return orders

    for report in play_out(battle, seed, player):
        assert battle.table.turn <= battle.table.limit + 1
        hulls = [ship.shape for ship in battle.table.on_table()]
        assert deepest_overlap(battle.table.chart, hulls) < 1e-4
        for group in (*battle.table.formations, *battle.table.tows):
            assert len(group.ships) > 1 and all(battle[code].in_play for code in group.ships)
        assert (
            ruleset.state_type.model_validate_json(battle.state.model_dump_json()) == battle.state
        )
        for event in report:
            assert type(event).model_validate_json(event.model_dump_json()) == event
            assert ("{dice}" in event.text) == bool(event.rolls)
            assert set(re.findall(r"{(.*?)}", event.text)) <= {
                "dice",
                "A",
                "B",
                *battle.table.ships,
            }
        view = battle.view(None)
        assert scene_of(ruleset, view, report).banners
        for code, ship in battle.table.ships.items():
            assert ruleset.sheet(view, code) and ruleset.condition(view, code)
            assert not ship.on_table or "bearing" in measure(ruleset, view, code, "0,0")
    assert ruleset.owes(battle.state) == {}
