"""The scenarios, as set out and as the computer admirals open them."""

from itertools import islice

import pytest
import shapely

from rules.games.medieval import RULESET
from tests.rules.selfplay import admiral, deepest_overlap, play_out
from tests.rules.table import scenario

each_scenario = pytest.mark.parametrize("name", RULESET.scenarios)


@each_scenario
def test_fleets_start_in_clear_water_and_are_fighting_by_turn_3(name):
    battle = scenario("medieval", name)
    with_room = [ship.shape.buffer(0.05) for ship in battle.table.in_play()]
    assert deepest_overlap(battle.table.chart, with_room) == 0
    assert any(report.of("shot") for report in islice(play_out(battle, seed=1), 3))


@each_scenario
def test_obstacles_are_hidden_only_in_shallow_water(name):
    chosen = RULESET.scenarios[name]
    banks = [shapely.Polygon(f.outline) for f in chosen.chart.features if f.kind != "rocks"]
    shallows = shapely.union_all(banks).buffer(3)
    assert all(shallows.contains(shapely.Polygon(each.outline)) for each in chosen.uncharted)


@pytest.mark.parametrize(("name", "ships"), [("svolder", 5), ("sluys", 4)])
def test_the_defenders_start_lashed_in_one_line(name, ships):
    assert [len(line) for line in scenario("medieval", name).table.lines()] == [ships]


def test_the_options_are_typed_with_dashes():
    opening = RULESET.set_up("sluys", "wind=north-east burning-drift=upwind limit=9")
    assert opening.summary.options == (
        "9 turns at most, wind to the north-east, burning ships drift upwind"
    )
    assert opening.state.table.wind == 45


def test_the_help_examples_are_all_readable():
    checked = scenario("medieval").check("\n".join(text for text, _ in RULESET.examples))
    assert {problem.kind for problem in checked.problems} <= {"illegal"}


def test_the_besiegers_shoot_their_fire_pots_at_the_siphon():
    battle = scenario("medieval", "greek-fire")
    shots = battle.play(admiral(battle, "A"), admiral(battle, "B")).of("shot")
    assert {shot.target for shot in shots if "burning shot" in shot.text} == {"A3"}


@pytest.mark.parametrize(("turn", "unlashes"), [(8, False), (9, True)])
def test_a_lashed_line_tires_of_an_enemy_who_only_hovers(turn, unlashes):
    battle = scenario("medieval", "svolder")
    battle.table.turn, battle["B3"].pose = turn, battle["A3"].pose.ahead(4)
    assert ("unlash" in admiral(battle, "A")) == unlashes
