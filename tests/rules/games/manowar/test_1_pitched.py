from tests.rules.pitches import deployed, pitched, zone
from tests.rules.table import refusal

EMPIRE = "2 greatships; 3 wolfships; 6 wargalleys"


def test_1_9_squadrons_start_in_formation_round_their_flagships():
    battle = pitched("manowar", EMPIRE, options="deploy=players")
    table = battle.table
    assert (zone(battle, "A"), zone(battle, "B")) == ((0, 9, 9, 27), (39, 9, 48, 27))
    assert sorted(map(len, table.units("A"))) == [1, 1, 3, 3, 3]
    for flagship, *others in (unit for unit in table.units("A") if unit[1:]):
        assert min(s.pose.y for s in others) < flagship.pose.y < max(s.pose.y for s in others)
    assert all(table.in_formation(ship, battle.book) for ship in table.in_play())


def test_1_10_ships_deploy_in_the_strip_and_cards_are_drawn_afterwards():
    battle = pitched("manowar", EMPIRE, options="deploy=players")
    assert "from 0,9 to 9,27. Try `A1 at 8.8,18`" in refusal(battle, "A1 at 12,18")
    warned = {
        each.ship: each.warnings
        for each in battle.preview("A4 at 1.5,26.5; A3 at 1.5,9.5").briefings
    }
    assert "will start out of formation with A3" in warned["A4"]
    battle.open()
    assert not battle["A1"].cards
    deployed(battle, "A1 at 2,25 facing 45")
    assert battle.is_at("A1", 2, 25, 45) and len(battle["A1"].cards) == 1
