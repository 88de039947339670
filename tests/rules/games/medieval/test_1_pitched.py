from tests.rules.pitches import deployed, pitched, zone
from tests.rules.table import scenario


def test_1_6_round_ships_take_the_centre_on_a_heading_that_they_can_sail():
    battle = pitched("medieval", "2 cogs; 4 longships", options="deploy=players")
    assert (zone(battle, "A"), zone(battle, "B")) == ((0, 5, 11, 27), (24, 5, 35, 27))
    by_latitude = sorted(battle.table.in_play("A"), key=lambda ship: ship.pose.y)
    assert [ship.kind for ship in by_latitude] == ["longship"] * 2 + ["cog"] * 2 + ["longship"] * 2
    assert battle.table.wind == 0
    assert [battle[code].pose.heading for code in ("A1", "B1", "A3", "B3")] == [60, 300, 90, 270]


def test_1_7_a_line_can_start_lashed_and_ships_moved_apart_are_not():
    battle = pitched("medieval", "4 longships", options="deploy=players")
    deployed(battle, "A1-A3 lashed at 5,15")
    assert battle.table.lashings == [("A1", "A2"), ("A2", "A3")]
    assert not battle["A1"].sail and battle["A4"].sail

    sluys = scenario("medieval", "sluys", "deploy=players")
    lashed = list(sluys.table.lashings)
    deployed(sluys, b="B1 reserve")
    assert ("B1", "B2") in lashed
    assert sluys.table.lashings == [pair for pair in lashed if "B1" not in pair]
