"""Whole battles under seeded random orders, and the hidden obstacles."""

from random import Random

import pytest

from rules.battle.display.mapping import scene_of
from tests.rules import selfplay
from tests.rules.games.medieval.crowds import crowd, crowded_sea, deepest_overlap
from tests.rules.table import scenario


@pytest.mark.parametrize("seed", range(3))
def test_a_battle_of_random_orders_ends_and_stays_sound_throughout(seed):
    random = Random(seed)
    battle = crowded_sea(crowd(random, 8)) if seed else scenario("medieval", "sluys", "limit=5")

    def player(battle, side):
        orders = selfplay.random_orders(battle, side, random)
        assert battle.draft(selfplay.admiral(battle, side), side)
        assert len(battle.preview(orders, side).briefings) == len(battle.units(side))
        return orders

    for report in selfplay.play_out(battle, seed, player):
        state, view, table = battle.state, battle.view(None), battle.table
        assert state.model_validate_json(state.model_dump_json()) == state
        assert all(bool(event.rolls) == ("{dice}" in event.text) for event in report)
        assert deepest_overlap(table.chart, [ship.shape for ship in table.on_table()]) < 1e-4
        assert all(battle.gap(*pair) < 0.45 for pair in table.grapples + table.lashings)
        assert scene_of(battle.ruleset, view, report).wind == table.wind
        assert all(battle.ruleset.card(view, code).lines for code in table.ships)
    assert battle.table.last_turn <= battle.table.limit and not battle.ruleset.owes(battle.state)


def test_hidden_obstacles_show_in_nothing_until_they_are_found():
    def all_that_players_get(battle):
        ruleset, views = battle.ruleset, [battle.view(side) for side in ("A", "B", None)]
        orders = "A1 to 20,18; A5 to 19,8.5; " + selfplay.random_orders(battle, "A", Random(1))
        return (
            views,
            [scene_of(ruleset, view) for view in views],
            [ruleset.card(view, "A1") for view in views],
            [battle.preview(part) for part in orders.rsplit("; ", 1)],
            [selfplay.admiral(battle, side) for side in "AB"],
        )

    foul, clear = scenario("medieval", "sluys"), scenario("medieval", "sluys")
    clear.state.uncharted = ()
    for battle in (foul, clear):
        battle.play("A1, A5 ahead 4")
    assert all_that_players_get(foul) == all_that_players_get(clear)
    assert len(foul.play("A1 to 20,18; A5 to 19,8.5").of("obstacle")) == 2
    assert len(foul.view(None).table.chart.features) == len(clear.table.chart.features) + 2
