"""The catalogue of momentum cases."""

import math

import pytest

from rules.events import Weight
from tests.rules.games.trierarch.fleet import (
    EAST,
    WEST,
    at_every_angle,
    boarders,
    boats,
    leviathans,
    line,
    rammers,
    trial,
)
from tests.rules.table import island


@at_every_angle
def test_4_1_a_unit_that_moved_runs_on_at_full_speed(angle):
    battle = trial(angle, A1=rammers(0, -10), A2=rammers(8, -10))
    battle.bound("A1 ahead 1")
    assert battle.bound().says("run-on") == "A1 runs on: it goes 10 SL ahead."
    assert battle.at("A1", 0, 1) and battle.at("A2", 8, -10)


def test_4_1_an_unpaid_order_does_not_stop_it():
    battle = trial(A1=rammers(0, 0, way=10))
    battle.bound("A1 back 1", pips=1)
    assert battle.at("A1", 0, 10)


@at_every_angle
def test_4_2_running_on_and_wheeling_both_leave_a_unit_under_way(angle):
    battle = trial(angle, A1=boats(0, 0))
    for orders in ("A1 starboard 90", "", ""):
        battle.bound(orders)
    assert battle.at("A1", 13, 4, EAST)


def test_4_2_backing_ends_it():
    battle = trial(A1=rammers(0, 0, way=10))
    battle.bound("A1 back 1")
    assert not battle.bound().of("run-on") and battle.at("A1", 0, -1)


@pytest.mark.parametrize(("rolls", "y"), [((4, 3), 5), ((3, 4), 1)])
def test_4_2_combat_ends_it_for_winner_loser_and_support(rolls, y):
    battle = trial(A1=boarders(0, 0), A2=boarders(0, -4), B1=leviathans(0, 9))
    battle.bound("A1, A2 ahead full", rolls=[rolls])
    assert not battle.bound().of("run-on")
    assert battle.at("A1", 0, y) and battle.at("A2", 0, y - 4)


def test_4_2_being_pushed_back_ends_it():
    battle = trial(A1=boarders(0, 0), A2=rammers(3, -5, way=10), B1=boarders(0, 4))
    battle.bound(side="B", rolls=[(4, 3)])
    assert battle.at("A2", 3, -8) and not battle.bound().of("run-on")


def test_4_3_holding_costs_a_pip_only_when_under_way():
    battle = trial(A1=rammers(0, 0, way=10), A2=rammers(8, 0, way=10), A3=rammers(16, 0))
    report = battle.bound("A3 hold; A1 hold; A2 hold", pips=1)
    assert report.says("move") == "A1 holds: 1 PIP." and report.one("unpaid").ship == "A2"
    assert battle.at("A1", 0, 0) and battle.at("A2", 8, 10)
    assert battle.bound().one("run-on").ship == "A2"


def test_4_3_one_pip_stops_a_unit_that_is_out_of_command():
    battle = trial(A1=rammers(60, 0, way=10))
    assert battle.bound("A1 hold", pips=1).says("move") == "A1 holds: 1 PIP."
    assert battle.at("A1", 60, 0)


def test_4_4_a_zone_of_control_stops_a_run_across_it_and_the_turns_post_says_so():
    battle = trial(A1=rammers(-9, 0, EAST, way=10), B1=boarders(0, 5))
    report = battle.bound()
    assert report.says("run-on") == (
        "A1 runs on: it goes 5 SL ahead and stops at the zone of control of B1 (rule 4.4)."
    )
    assert report.one("run-on").weight > Weight.DETAIL and battle.at("A1", -4, 0, EAST)


@at_every_angle
def test_4_4_front_ranks_run_on_first_and_after_paid_moves(angle):
    battle = trial(
        angle, A1=rammers(0, -5, way=10), A2=rammers(1, 0, way=10), A3=boarders(-8, 12, EAST)
    )
    report = battle.bound("A3 ahead 7")
    assert [event.ship for event in report.of("run-on")] == ["A2", "A1"]
    assert battle.at("A2", 1, 8) and battle.at("A1", 0, 4)


@at_every_angle
def test_4_4_a_group_runs_on_as_one_and_stops_unharmed(angle):
    battle = trial(angle, [island(3, 12, 9, 15)], A1=rammers(0, 0), A2=boats(4, 0))
    battle.bound("A1, A2 ahead 1")
    battle.bound()
    assert battle.at("A1", 0, 7.5)
    battle.bound()
    assert battle.at("A1", 0, 10) and battle.at("A2", 4, 10) and not battle.lost()
    battle.bound()
    assert not battle.bound().of("run-on")


def test_4_4_the_rest_of_a_group_runs_on_when_part_is_held():
    battle = trial(**line("A", boarders, (0, 4, 8), 0))
    battle.bound("A1-A3 ahead 1")
    battle.bound("A2 hold")
    assert battle.at("A1", 0, 8.5) and battle.at("A2", 4, 1) and battle.at("A3", 8, 8.5)


@at_every_angle
@pytest.mark.parametrize("hand", [-1, 1])
def test_4_5_a_unit_running_on_wheels_to_contact_and_rams(angle, hand):
    battle = trial(angle, A1=rammers(-3 * hand, -8, 20 * hand, way=10), B1=boarders(0, 4))
    report = battle.bound(rolls=[(3, 3)])
    assert battle.at("A1", 0, 0) and report.says("combat").startswith("A1 rams B1")


@at_every_angle
def test_4_5_on_an_enemys_corner_too(angle):
    battle = trial(angle, A1=rammers(-3, -6, 15, way=10), B1=boarders(0, 4))
    assert battle.bound().of("combat") and battle.at("A1", 0, 0)


def test_4_6_a_standing_order_forbids_the_wheel_until_it_is_changed():
    battle = trial(A1=rammers(-3, -8, 20, way=10), B1=boarders(0, 4))
    assert not battle.bound("A1 never wheel to contact").of("combat")
    assert battle.gap("A1", "B1") < 0.01 and battle.carried("A") == "A1 never wheel to contact"
    assert battle.bound("A1 always wheel to contact").of("combat")


@at_every_angle
@pytest.mark.parametrize(
    "unit",
    [
        # With too little move left for the wheel.
        rammers(-4, -13.5, 20, way=10),
        boats(-2.5, -10.5, 20, way=6.5),
        # Too far off line for a steered move's slide.
        rammers(0, -10, 20, way=10),
        rammers(3, -10, way=10),
        # A glancing blow.
        rammers(-6.3, -4.2, 88, way=10),
    ],
)
def test_4_6_it_wheels_to_contact_wherever_and_however_late_it_strikes(angle, unit):
    battle = trial(angle, A1=unit, B1=leviathans(0, 0))
    assert "into contact with B1" in battle.briefing()[1]["A1"]
    assert battle.bound(rolls=[(4 if unit.entry["class"] == "boats" else 3, 2)]).of("combat")
    assert battle.at("A1", 0, -4)


@at_every_angle
def test_4_6_it_wheels_onto_a_flank_that_it_ran_into_from_in_front(angle):
    battle = trial(angle, A1=rammers(-10.9, -6.9, 42, way=10), B1=boarders(0, 0))
    assert battle.bound().of("combat") and battle.at("A1", -4, 0, EAST)


def test_4_6_another_enemys_zone_does_not_forbid_the_wheel():
    battle = trial(A1=rammers(-4, -13.5, 20, way=10), B1=boarders(0, 0), B2=boats(7.9, -4, WEST))
    assert battle.bound().of("combat") and battle.at("A1", 0, -4)


def test_4_6_an_attack_does_no_worse_than_running_on():
    battle = trial(A1=rammers(-4, -13.5, 20, way=10), B1=boarders(0, 0))
    report = battle.bound("A1 attack B1", pips=0)
    assert report.of("combat") and not report.of("unpaid") and battle.carried("A") == ""


def running_line(angle, land=()):
    units = line("A", rammers, (0, 4, 8, 12), 0, way=10, consorts=("A1", "A2", "A3", "A4"))
    return trial(angle, land, **units, B1=boarders(-2.9, 10, 150))


def test_4_6_the_track_of_a_wheel_to_contact_does_not_pass_through_the_enemy():
    units = line("A", rammers, (0, 4, 8, 12), 0, way=10, consorts=("A1", "A2", "A3", "A4"))
    battle = trial(**units, B1=boarders(0, 10, 210))
    tracks = {each.code: each.track for each in battle.preview().scene.plans}
    assert "into contact with B1" in battle.briefing()[1]["A1"]
    assert max(north for _, north in tracks["A1"]) < battle["B1"].pose.y


@at_every_angle
def test_4_6_a_whole_group_wheels_to_contact(angle):
    battle = running_line(angle)
    assert battle.bound().one("combat").ship == "A1"
    assert math.isclose(battle["A4"].pose.heading, (angle - 30) % 360, abs_tol=0.01)


@at_every_angle
@pytest.mark.parametrize("rock", [island(8, 12, 12, 16), island(13, 9, 13.5, 9.5)])
def test_4_6_when_the_group_has_no_room_to_wheel_the_unit_that_struck_does(angle, rock):
    battle = running_line(angle, [rock])
    assert battle.bound().one("combat").ship == "A1" and battle["A2"].pose.heading == angle
