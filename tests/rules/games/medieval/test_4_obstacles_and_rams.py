"""Section 4 of the rules: obstacles, rams and collisions."""

import pytest

from tests.rules.games.medieval.fleet import (
    abreast,
    alone,
    cog,
    crossing,
    longship,
    modifiers,
    waters,
)
from tests.rules.table import island, refusal

REEF = island(9, 12, 11, 13, "rocks")
BAR = island(9, 12, 11, 13, "shoal")


@pytest.mark.parametrize(
    ("face", "sector"),
    list(enumerate(["bow", "stern", "port", "port", "starboard", "starboard"], 1)),
)
@pytest.mark.parametrize(("passing", "passes"), [(3, False), (4, True)])
def test_4_1_a_hidden_obstacle_damages_a_sector_and_may_stop_her(face, sector, passing, passes):
    battle = alone(uncharted=[REEF])
    report = battle.play("A1 ahead 4", dice={"sector": [face], "damage": [3], "to pass": [passing]})
    assert "hidden obstacle" in report.says("obstacle")
    assert battle["A1"].lost == {sector: 3}
    assert battle["A1"].pose.y == pytest.approx(14 if passes else 11.26, abs=0.07)


def test_4_2_rocks_are_a_charted_obstacle_and_a_found_one_joins_them():
    hidden, charted = alone(uncharted=[REEF]), alone(land=[REEF])
    hidden.play("A1 ahead 4")
    assert "strikes the rocks" in charted.play("A1 ahead 4").says("obstacle")
    assert hidden.state == charted.state
    assert not charted.play("A1 ahead 4").of("obstacle")
    assert charted["A1"].pose.y > 15


@pytest.mark.parametrize(
    ("ship", "face", "aground"),
    [(longship, 2, True), (longship, 3, False), (cog, 4, True), (cog, 5, False)],
)
def test_4_3_a_sandbar_catches_round_ships_more_often(ship, face, aground):
    battle = alone(ship, land=[BAR], options={"wind": "north"})
    report = battle.play("A1 ahead 3", dice={"sandbar": [face]})
    assert ("runs aground" in report.says("sandbar")) == aground != battle.is_at("A1", 10, 13)


def test_4_3_she_floats_off_on_a_five():
    battle = alone(land=[BAR])
    assert not battle.play("A1 ahead 3").of("refloat")
    battle.play(dice={"refloat": [4]})
    assert "is aground" in refusal(battle, "A1 back 2")
    battle.play(dice={"refloat": [5]})
    assert battle.play("A1 back 2").of("move")


@pytest.mark.parametrize(
    ("heading", "fittings", "lost"),
    [
        (0, (), {"port": 4}),
        (180, ["bardi"], {"starboard": 4}),
        (90, (), {"stern": 4}),
        (90, ["bardi"], {"stern": 2}),
        (270, ["bardi"], {"bow": 2}),
        (50, (), {"port": 2}),
    ],
)
def test_4_4_a_ram_damages_the_sector_struck(heading, fittings, lost):
    battle = crossing(theirs={"fittings": fittings}, heading=heading)
    battle.play("A1 ahead 4", dice={"ram": [4]})
    assert battle["B1"].lost == lost and not battle["A1"].lost


def test_4_4_attack_speed_adds_two_and_round_ships_cannot_ram():
    battle = crossing()
    report = battle.play("A1 ahead 5", dice={"ram": [2]})
    assert report.says("ram") == "A1 rams B1: 2 +2 attack speed. Her port side loses 4 points."
    assert "Try `A1 board B1`" in refusal(alone(cog), "A1 ram B1")


def test_4_5_a_natural_five_sticks_until_the_end_of_the_next_turn():
    loose, battle = crossing(), crossing()
    assert "sticks" not in loose.play("A1 ahead 5", dice={"ram": [4]}).says("ram")
    assert "sticks fast" in battle.play("A1 ahead 4", dice={"ram": [5]}).says("ram")
    assert "locked to B1" in refusal(battle, "A1 back 2")
    assert "locked to A1" in refusal(battle, "B1 ahead 1", "B")
    assert battle.play().of("unstuck")
    assert battle.play("A1 back 2").of("move")


def test_4_6_a_collision_damages_both_at_minus_two():
    battle = waters(A1=longship(at=(10, 10), heading=90), A2=longship(at=(14, 10)))
    report = battle.play("A1 ahead 4", dice={"A1 collision": [6], "A2 collision": [3]})
    assert (battle["A1"].lost, battle["A2"].lost) == ({"bow": 4}, {"port": 1})
    assert modifiers(report.one("collision", "A1")) == {"collision": -2}
    sailing = waters(A1=cog(at=(10, 10), heading=90), B1=longship(at=(13, 10)))
    assert len(sailing.play("A1 ahead 3").of("collision")) == 2


def test_4_7_coming_alongside_does_no_harm():
    battle = crossing()
    report = battle.play("A1 board B1", "B1 hold fire", otherwise=4)
    assert report.of("alongside") and not battle["A1"].lost and not battle["B1"].lost


def test_4_7_nor_does_pulling_up_behind_a_friend_or_pressing_on_a_ship():
    column = waters(A1=longship(at=(10, 10)), A2=longship(at=(10, 8)), land=[island(5, 12, 15, 14)])
    report = column.play("A1, A2 ahead 4", otherwise=5)
    assert report.says("bump") == "A2 pulls up against A1, unharmed." and not column["A1"].lost
    battle = abreast()
    report = battle.play("A1 starboard 45, ahead 3", "B1 ahead 3")
    assert not report.of("ram") and not report.of("collision")
    assert battle.is_at("B1", 10.455, 13)


@pytest.mark.parametrize(
    ("ours", "order", "dice", "x"),
    [
        ({}, "", {}, 14),
        ({}, ", grapple B1", {"grapple": [3]}, 15),
        ({"fittings": ["siphon"]}, "", {}, 15),
    ],
)
def test_4_5_a_stuck_ram_does_not_anchor_grappled_or_burning_ships(ours, order, dice, x):
    battle = crossing(ours)
    battle.play(f"A1 ahead 4{order}", dice={"ram": [5], **dice})
    report = battle.play()
    assert battle.is_at("B1", x, 10) and battle.gap("A1", "B1") <= 0.01
    assert not report.of("collision") and not report.of("spread")
