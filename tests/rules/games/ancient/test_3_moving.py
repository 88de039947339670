"""Section 3 of the rules: moving."""

import pytest

from tests.rules.games.ancient.fleet import galleys, quinquereme, trireme
from tests.rules.table import island, refusal


@pytest.fixture
def alone():
    return galleys(A1=trireme(at=(10, 10)))


def test_3_1_each_leg_uses_its_share_of_the_move(alone):
    assert refusal(alone, "A1 back 1.5, ahead 3.1").endswith("Try `A1 back 1.5, ahead 3`.")
    report = alone.play("A1 back 1.5, ahead 3")
    assert alone.is_at("A1", 10, 11.5, 0)
    assert report.says("move") == "A1 moves to 10,11.5, heading 000°."


@pytest.mark.parametrize(
    ("order", "y"),
    [("ahead half", 13), ("back half", 8.5), ("back 1, ahead full", 13), ("ahead 0", 10)],
)
def test_3_1_full_is_what_is_left_and_half_is_half_her_speed(alone, order, y):
    alone.play(f"A1 {order}")
    assert alone.is_at("A1", 10, y)


def test_3_1_she_goes_no_further_than_her_speed(alone):
    assert refusal(alone, "A1 ahead 6.02") == "A1 has 6 inches ahead. Try `A1 ahead 6`."
    assert refusal(alone, "A1 back 4") == "A1 has 3 inches astern. Try `A1 back 3`."


@pytest.mark.parametrize(
    ("order", "pose"),
    [
        ("starboard 30, ahead 6", (13, 15.196, 30)),
        ("ahead 6, port 30", (10, 16, 330)),
        ("port 15, ahead 6, starboard 15", (8.447, 15.796, 0)),
    ],
)
def test_3_2_thirty_degrees_are_free_anywhere_in_a_move_ahead(alone, order, pose):
    alone.play(f"A1 {order}")
    assert alone.is_at("A1", *pose)


@pytest.mark.parametrize(
    "order", ["port 31, ahead 6", "port 20, ahead 6, starboard 20", "port 30, back 3"]
)
def test_3_2_no_more_is_free_and_none_astern(alone, order):
    assert "for pivoting" in refusal(alone, f"A1 {order}")


def test_3_3_further_turning_costs_its_share(alone):
    assert refusal(alone, "A1 port 90, ahead 5") == (
        "A1 has 4 inches ahead (6, less 2 for pivoting 60°). Try `A1 port 90, ahead 4`."
    )
    assert refusal(alone, "A1 ahead 6, port 90").endswith("Try `A1 ahead 4, port 90`.")
    alone.play("A1 port 90, ahead full")
    assert alone.is_at("A1", 6, 10, 270)


def test_3_3_a_big_ship_pays_more_to_turn():
    battle = galleys(A1=quinquereme(at=(10, 10), heading=15))
    battle.play("A1 starboard 75, ahead full")
    assert battle.is_at("A1", 12, 10, 90)


def test_3_4_ships_move_at_once_and_meet_in_proportion_to_their_speeds():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(16, 10), heading=270))
    battle.play("A1 ahead 6", "B1 ahead 3")
    assert battle.is_at("A1", 13, 10) and battle.is_at("B1", 14.5, 10)


def test_3_4_a_ship_may_row_into_the_place_that_another_is_leaving():
    battle = galleys(A1=trireme(at=(10, 10)), A2=trireme(at=(10, 11.5)))
    assert not battle.play("A1, A2 ahead 6").of("bump")
    assert battle.is_at("A1", 10, 16) and battle.is_at("A2", 10, 17.5)


def test_3_4_the_ship_struck_carries_on():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(14, 7)))
    report = battle.play("A1 ahead 6", "B1 ahead 6")
    assert "A1 rams B1 amidships" in report.says("ram")
    assert battle.is_at("A1", 13, 10) and battle.is_at("B1", 14, 13)


def test_3_4_nobody_is_pushed():
    battle = galleys(A1=quinquereme(at=(10, 10), heading=90), A2=trireme(at=(13, 10)))
    battle.play("A1 ahead 4")
    assert battle.is_at("A1", 11.85, 10) and battle["A2"].pose == (13, 10, 0)


@pytest.mark.parametrize("kind", ["land", "rocks"])
def test_3_5_land_stops_a_ship_unharmed(kind):
    battle = galleys(A1=trireme(at=(10, 10)), land=[island(8, 13, 12, 13.1, kind)])
    assert battle.play("A1 ahead 6").says("shore") == "A1 is stopped by the shore."
    assert battle.is_at("A1", 10, 12.25)
    battle.play("A1 back 3")
    assert battle.is_at("A1", 10, 9.25)


def test_3_5_even_her_own_edge_stops_a_ship_that_is_not_withdrawing():
    battle = galleys(A1=trireme(at=(3, 10), heading=270))
    assert battle.play("A1 ahead 6").says("shore") == "A1 is stopped by the edge of the table."
    assert battle.is_at("A1", 0.75, 10) and battle["A1"].in_play


@pytest.mark.parametrize(
    ("order", "pose"), [("back 2", (11, 10, 90)), ("port 90, ahead 4", (13, 14, 0))]
)
def test_3_6_backing_or_turning_from_a_contact_is_no_collision(order, pose):
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(14, 10)))
    battle.play("A1 ahead 6")
    report = battle.play(f"A1 {order}")
    assert battle.is_at("A1", *pose)
    assert not report.of("bump") and not report.of("ram")


def test_3_6_a_ship_whose_stern_swings_against_another_edges_away():
    battle = galleys(A1=trireme(at=(10, 10)), A2=trireme(at=(10.5, 10)))
    assert not battle.play("A1 port 90").of("bump")
    assert battle["A1"].pose.heading == 270 and 9.3 < battle["A1"].pose.x <= 9.5
    assert battle["A2"].pose == (10.5, 10, 0)


def test_3_7_an_immobile_ship_loses_exactly_her_next_move():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(14, 10)))
    battle.play("A1 ahead 6", dice={"ram": [3]})
    assert "B1 is immobile, and cannot move" in refusal(battle, "B1 port 10", "B")
    assert not battle.play("", "B1 to 14,20").of("move")
    battle.play()
    assert battle.is_at("B1", 14, 16)


def test_3_7_she_is_immobile_from_the_end_of_the_phase_but_fights_on():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(14, 10)))
    report = battle.play("A1 ahead 6, grapple", "B1 grapple", dice={"ram": [3], "B1 grapple": [4]})
    assert report.says("grapple", "A1") == "A1 grapples B1, which is immobile."
    assert report.of("shot", "B1") and report.of("strike", "B1")


def test_3_8_a_withdrawing_ship_leaves_on_touching_her_own_edge():
    battle = galleys(A1=trireme(at=(7, 10), heading=270), B1=trireme(at=(36, 10), heading=90))
    assert battle.play("A1 withdraw", "B1 withdraw").says("withdraw") == (
        "B1 withdraws from the battle."
    )
    assert battle.is_at("A1", 1, 10) and battle["A1"].in_play
    assert not battle.play().of("shore")
    assert battle["A1"].fate == "withdrawn"
    assert "has left the battle" in refusal(battle, "A1 hold")


def test_3_1_a_move_just_too_long_is_not_said_to_take_100_percent():
    battle = galleys(A1=trireme(at=(10, 10)))
    assert "takes more than all of A1's move" in refusal(battle, "A1 back 1.5, ahead 3.02")
