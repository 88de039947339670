import pytest

from rules.errors import Refusal
from rules.games.ancient.play.command import out_of_command
from tests.rules.pitches import deployed, pitched, zone
from tests.rules.table import scenario


def test_1_5_fleets_start_17_apart_in_one_line():
    battle = pitched("ancient", "9 triremes", options="deploy=players")
    assert (zone(battle, "A"), zone(battle, "B")) == ((0, 5, 10, 29), (27, 5, 37, 29))
    assert {ship.pose.x for ship in battle.table.in_play("A")} == {10 - 1.5 / 2}
    assert battle.gap("A1", "B1") == pytest.approx(17)
    deployed(battle)
    assert battle.draft("A1-A9 line")


@pytest.mark.parametrize("ships", [1, 9, 10, 11, 19, 20, 47, 200])
def test_1_5_every_ship_starts_in_command(ships):
    battle = pitched("ancient", f"{ships} quinqueremes", f"{ships} biremes", "command")
    assert not any(out_of_command(battle.table, s, battle.book) for s in battle.table.in_play())
    ranks = [ship.rank for ship in battle.table.in_play("A")]
    assert ranks.count("flagship") == 1
    assert ranks.count("command") == (ships // 10 if ships > 10 else 0)


def test_1_5_gear_switches_its_option_on_and_cargo_stays_ashore():
    gear = "quinquereme with dolphin; merchantman with cargo, 10 soldiers"
    battle = pitched("ancient", gear, "2 triremes")
    options = battle.table.options
    assert options.dolphins and options.soldiers and options.sailing and not options.command
    assert (battle["A1"].fittings, battle["A2"].fittings) == (("dolphin",), ())
    assert battle.state.kept["A"].hidden_crew == {"A2": 10}
    with pytest.raises(Refusal, match="Home has a dolphin, which needs the option “dolphins”"):
        pitched("ancient", gear, "2 triremes", "dolphins=no")


def test_1_6_ships_placed_in_line_or_column_start_in_that_formation():
    battle = pitched("ancient", "7 triremes", options="deploy=players")
    deployed(battle, "A1-A3 line at 5,24; A4, A5 column at 4,8; A6, A7 at 4,15")
    assert battle.is_at("A2", 5, 24, 90) and battle["A1"].pose.y > 24
    assert [(f.array, f.ships) for f in battle.table.formations] == [
        ("line", ["A1", "A2", "A3"]),
        ("column", ["A4", "A5"]),
    ]


def test_1_6_a_scenario_s_ships_may_go_4_inches_but_no_nearer_to_the_enemy():
    battle = scenario("ancient", "mylae", "deploy=players")
    x, y, _ = battle["A5"].pose
    assert not battle.check(f"A5 at {x},{y - 4}").problems
    assert battle.check(f"A5 at {x},{y - 6}").problems
    assert battle.check(f"A5 at {x},{y + 2}").problems
