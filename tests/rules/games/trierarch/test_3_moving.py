"""Groups, wheels, columns, backing, obstacles and zones of control."""

import math

import pytest

from tests.rules.games.trierarch.fleet import (
    EAST,
    NORTH,
    SOUTH,
    TYPES,
    WEST,
    arc,
    at_every_angle,
    boarders,
    boats,
    line,
    rammers,
    trial,
)
from tests.rules.table import island, refusal


@pytest.mark.parametrize(
    ("kind", "speed"), [("rammers", 10), ("boarders", 7.5), ("boats", 6.5), ("leviathans", 6.5)]
)
def test_3_1_speeds(kind, speed):
    battle = trial(A1=TYPES[kind](0, 0))
    assert refusal(battle, "A1 ahead 11") == f"A1 has {speed} SL. Try `A1 ahead {speed}`."
    battle.bound("A1 ahead full")
    assert battle.at("A1", 0, speed)


@at_every_angle
def test_3_2_a_corner_is_enough_to_make_a_group(angle):
    battle = trial(angle, A1=boarders(0, 0), A2=boarders(4, -4), A3=boarders(8, -3))
    battle.bound("A1-A3 ahead 5", pips=1)
    assert battle.at("A1", 0, 5) and battle.at("A2", 4, 1) and battle.at("A3", 8, 2)


def test_3_2_a_unit_in_contact_is_no_part_of_a_group():
    battle = trial(**line("A", boarders, (-4, 0, 4), 0), B1=boarders(0, 4))
    assert "Passed over: A2 is in contact with B1" in battle.check("A1-A3 ahead 2").notes[0]
    assert len(battle.bound("A1-A3 ahead 2").of("move")) == 2


def test_3_3_a_group_goes_at_its_slowest_speed_and_faces_one_way():
    battle = trial(A1=rammers(0, 0), A2=boats(4, 0), A3=boats(8, 0, SOUTH))
    assert refusal(battle, "A1-A2 ahead 10") == (
        "The group A1 and A2 has 6.5 SL, the speed of its boats. Try `A1, A2 ahead 6.5`."
    )
    battle.bound("A1-A3 ahead full", pips=1)
    assert battle.at("A1", 0, 6.5) and battle.at("A3", 8, 0, SOUTH)


def test_3_3_a_group_stops_as_one():
    battle = trial(land=[island(3, 5, 9, 9)], **line("A", boarders, (0, 4), 0))
    battle.bound("A1, A2 ahead full")
    assert battle.at("A1", 0, 3) and battle.at("A2", 4, 3)


@at_every_angle
def test_3_4_a_turn_is_a_wheel_and_not_a_pivot(angle):
    battle = trial(angle, A1=boats(0, 0), A2=boats(20, 0))
    battle.bound("A1 starboard 90; A2 wheel left 90")
    assert battle.at("A1", 0, 4, EAST) and battle.at("A2", 20, 4, WEST)


@at_every_angle
def test_3_5_a_wheel_is_measured_at_the_outer_front_corner(angle):
    battle = trial(angle, **line("A", rammers, (-6, -2), -2))
    battle.bound("A1, A2 starboard 30, ahead full")
    run, sin, cos = 10 - arc(8, 30) - 2, 0.5, math.sqrt(0.75)
    for code, out in (("A2", 2), ("A1", 6)):
        assert battle.at(code, run * sin - out * cos, run * cos + out * sin, 30)


def test_3_5_a_wheel_is_refused_past_90_or_past_the_move():
    battle = trial(A1=rammers(-10, 0), **line("A", boarders, (0, 4, 8), 0, first=2))
    assert refusal(battle, "A1 port 60, port 60").endswith("Try `A1 port 60, port 30`.")
    assert refusal(battle, "A2-A4 port 45") == (
        "The group A2-A4 has 7.5 SL. Wheeling 45° on a front of 12 SL takes 9.42. "
        "Try `A2, A3, A4 port 35.8`."
    )


@at_every_angle
def test_3_6_a_column_bends_and_straightens_as_one_group(angle):
    battle = trial(angle, A1=rammers(0, 0), A2=rammers(0, -4), A3=rammers(0, -8))
    battle.bound("A1-A3 starboard 90, ahead 2", pips=1)
    assert battle.at("A1", 2, 4, EAST) and battle.at("A2", 0, 0) and battle.at("A3", 0, -4)
    battle.bound("A1-A3 ahead 4", pips=1)
    assert battle.at("A2", 2, 4, EAST) and battle.at("A3", 0, 0, NORTH)
    battle.bound("A1-A3 ahead 4", pips=1)
    assert all(battle.at(f"A{n}", 14 - 4 * n, 4, EAST) for n in (1, 2, 3))


@at_every_angle
@pytest.mark.parametrize("wheel", [2, 17, 55])
def test_3_6_a_column_keeps_together_round_a_slight_bend(angle, wheel):
    battle = trial(angle, **{f"A{n + 1}": rammers(0, -4 * n) for n in range(4)})
    for order in (f"port {wheel}, ahead 1", "ahead 5", "ahead 10"):
        report = battle.bound(f"A1-A4 {order}", pips=1)
        assert len(report.of("move")) == 1 and not report.of("unpaid")
    assert math.dist(battle["A4"].pose.ahead(12).point, battle["A1"].pose.point) < 0.01


@at_every_angle
@pytest.mark.parametrize("bend", [20, 55, 90])
def test_3_7_a_bent_column_is_a_group_and_may_back(angle, bend):
    battle = trial(angle, A1=rammers(0, 0), A2=rammers(0, -4), A3=rammers(0, -8))
    battle.bound(f"A1-A3 starboard {bend}, ahead 2", pips=1)
    goals = {code: battle[code].pose.ahead(-3) for code in ("A1", "A2", "A3")}
    assert battle.bound("A1-A3 back 3", pips=2).says("move").endswith("2 PIPs (+1 backing).")
    assert all(battle.is_at(code, *goal) for code, goal in goals.items())
    assert not battle.bound().of("run-on")


@at_every_angle
def test_3_7_a_group_backs_at_half_speed_for_two_pips(angle):
    battle = trial(angle, **line("A", boarders, (0, 4), 0))
    assert refusal(battle, "A1-A2 back 4").endswith("Try `A1, A2 back 3.75`.")
    assert battle.bound("A1-A2 back full", pips=1).of("unpaid")
    battle.bound("A1-A2 back full", pips=2)
    assert battle.at("A1", 0, -3.75) and battle.at("A2", 4, -3.75)


def test_3_8_a_lone_unit_backs_and_only_straight():
    battle = trial(A1=rammers(0, 0))
    assert refusal(battle, "A1 back 2, port 20").endswith("Try `A1 back 2`.")
    assert battle.bound("A1 back full").says("move") == "A1 backs 5 SL: 2 PIPs (+1 backing)."


@at_every_angle
def test_3_9_friends_and_land_stop_a_move(angle):
    units = {"A1": rammers(0, 0), "A2": boats(3, 9), "A3": rammers(12, 0)}
    battle = trial(angle, [island(13, 8, 20, 12)], **units)
    report = battle.bound("A1 ahead full; A3 ahead full")
    assert battle.at("A1", 0, 5) and battle.at("A3", 12, 6) and not battle.lost()
    assert report.says("move", "A3") == "A3 goes 6 SL ahead and stops at land: 1 PIP."


def test_3_9_the_edge_stops_a_move():
    battle = trial(A1=rammers(40, 95))
    assert "stops at the table's edge" in battle.bound("A1 ahead full").says("move")
    assert battle.at("A1", 40, 98)


@at_every_angle
def test_3_9_a_stern_may_swing_over_a_neighbour_but_not_end_there(angle):
    battle = trial(angle, **line("A", rammers, (-4, 0, 4), 0))
    assert "A1 is in the way" in battle.bound("A2 starboard 20").says("blocked")
    assert battle.at("A2", 0, 0)
    assert "goes 8.6 SL ahead" in battle.bound("A2 starboard 20, ahead full").says("move")


@at_every_angle
def test_3_10_nobody_rows_across_an_enemys_front(angle):
    battle = trial(angle, A1=rammers(-8, 0, EAST), B1=boarders(0, 6))
    assert "stops at the zone of control of B1" in battle.bound("A1 ahead full").says("move")
    assert battle.at("A1", -4, 0, EAST)


@at_every_angle
def test_3_10_a_zone_is_4_deep(angle):
    battle = trial(angle, A1=rammers(-8, 0, EAST), B1=boarders(0, 8))
    battle.bound("A1 ahead full")
    assert battle.at("A1", 2, 0, EAST)


@at_every_angle
def test_3_10_a_screened_zone_may_be_entered(angle):
    battle = trial(angle, A1=rammers(-10, 0, EAST), A2=boats(3.5, 2, EAST), B1=boarders(0, 7))
    battle.bound("A1 ahead 9")
    assert battle.at("A1", -1, 0, EAST)


@at_every_angle
def test_3_10_in_a_zone_a_unit_may_close_or_back_but_not_turn_away(angle):
    battle = trial(angle, A1=rammers(0, 0), B1=boarders(0, 7.5))
    assert "zone of control of B1" in battle.bound("A1 port 90, ahead full").says("blocked")
    battle.bound("A1 ahead 1")
    assert battle.at("A1", 0, 1)
    battle.bound("A1 back 3")
    assert battle.at("A1", 0, -2)


@at_every_angle
def test_3_11_breaking_off_is_straight_back(angle):
    battle = trial(angle, A1=rammers(0, 0), B1=boarders(0, 4))
    assert refusal(battle, "A1 port 30").endswith("can only break off. Try `A1 back full`.")
    assert not battle.bound("A1 break off").of("combat")
    assert battle.at("A1", 0, -5)


def test_3_11_not_while_held_in_flank():
    battle = trial(A1=rammers(0, 0), B1=boarders(0, 4), B2=boarders(4, 0, WEST))
    assert refusal(battle, "A1 back 2") == "A1 is held in flank or rear by B2, and cannot move."


@pytest.mark.parametrize("heading", [WEST, NORTH, EAST])
def test_3_12_a_group_withdraws_by_its_own_edge(heading):
    second = (-84, 0) if heading == NORTH else (-88, 4)
    battle = trial(A1=boarders(-88, 0, heading, flag=True), A2=boarders(*second, heading))
    battle.bound("A1, A2 withdraw")
    for _ in range(3):
        if not battle.result:
            battle.bound()
    assert battle["A1"].fate == battle["A2"].fate == "withdrawn"
    assert battle.score("B") == 2
