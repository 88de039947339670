"""Sections 10 and 11 of the rules: victory, and captains."""

import math

import pytest

from tests.rules.games.medieval.fleet import (
    QUIET,
    alone,
    cog,
    crossing,
    grappled,
    line,
    longship,
    waters,
)
from tests.rules.table import island, scenario, sea


def test_10_1_sunk_and_lost_ships_score_once_prizes_twice_and_runaways_half():
    battle = grappled(
        theirs={"crew": 0},
        B2=cog(at=(20, 20), burns_out=9),
        B3=longship(at=(25, 5), founders=1),
        B4=longship(at=(38, 10), heading=90),
    )
    battle.play("", "B4 withdraw")
    assert battle.score("A") == 8 + 7 + 4 + 2


@pytest.mark.parametrize(("consort", "winner"), [(longship, None), (cog, "A")])
def test_10_2_a_fleet_breaks_on_losing_more_than_half(consort, winner):
    battle = sea(
        "medieval",
        A1=longship(at=(5, 5)),
        B1=consort(at=(20, 10), fittings=["combustibles"]),
        B2=longship(at=(30, 10)),
    )
    battle.play(dice={"self-ignite": [6]})
    assert (battle.result and battle.result.winner) == winner


def test_10_3_if_both_break_the_higher_score_wins():
    pots = ["combustibles"]
    battle = sea(
        "medieval", A1=longship(at=(5, 5), fittings=pots), B1=cog(at=(30, 9), fittings=pots)
    )
    assert (
        battle.play(otherwise=6).says("victory") == "Both fleets break. A wins on points, 7 to 4."
    )


def test_10_4_night_ends_the_battle():
    battle = alone(options={"limit": 2})
    assert not battle.play().of("victory")
    assert "The battle is drawn" in battle.play().says("victory")


def test_11_1_he_leads_his_target_and_can_be_outguessed():
    def meets(order):
        battle = waters(A1=longship(at=(10, 12), heading=90), B1=longship(at=(14, 9), way=3))
        return bool(battle.play("A1 ram B1", order).of("ram"))

    assert meets("B1 ahead 3") and not meets("B1 back 2")


@pytest.mark.parametrize("kind", ["land", "rocks", "shoal"])
def test_11_1_he_steers_round_what_the_chart_shows(kind):
    battle = alone(land=[island(9, 14, 11, 15, kind)])
    reports = [battle.play("A1 to 10,21")] + [battle.play() for _ in range(4)]
    assert {e.kind for report in reports for e in report} <= {"move", "arrive", "wind", "run on"}
    assert math.dist(battle["A1"].pose.point, (10, 21)) <= 0.3


@pytest.mark.parametrize("goal", [(10, 18), (17, 4), (4, 10), (10, 3)])
def test_11_2_he_makes_for_a_point_and_stops_there(goal):
    battle = alone()
    battle.play(f"A1 to {goal[0]},{goal[1]}")
    for _ in range(5):
        battle.play()
    assert math.dist(battle["A1"].pose.point, goal) <= 0.3 and not battle.carried("A")


def test_11_2_a_round_ship_waits_for_a_point_upwind():
    battle = alone(cog, heading=150)
    battle.play("A1 to 2,10")
    assert battle.is_at("A1", 10, 10) and battle.carried("A")


def test_11_3_he_rams_at_attack_speed_and_backs_off_for_another_run():
    battle = crossing()
    assert "+2 attack speed" in battle.play("A1 ram B1").says("ram")
    battle.play()
    assert battle["A1"].way == pytest.approx(-2)
    assert battle.play().of("ram")


@pytest.mark.parametrize(("x", "attacks"), [(14, 0), (15.7, 1)])
def test_11_4_he_boards_and_saves_attack_speed_if_he_can(x, attacks):
    battle = waters(A1=longship(at=(10, 10), heading=90), B1=longship(at=(x, 10)))
    report = battle.play("A1 board B1", dice={"grapple": [4]})
    assert battle.table.grapples and len(report.of("attack speed")) == attacks


@pytest.mark.parametrize(
    ("ours", "theirs", "rams"),
    [
        ({"crew": 20}, {}, False),
        ({"crew": 19}, {}, True),
        ({}, {"fittings": ["castles"]}, True),
        ({"crew": 13, "fittings": ["siphon"]}, {}, False),
    ],
)
def test_11_5_attack_rams_only_when_a_melee_would_go_badly(ours, theirs, rams):
    report = crossing(ours, theirs).play("A1 attack B1", QUIET)
    assert (bool(report.of("ram")), bool(report.of("alongside"))) == (rams, not rams)


def test_11_6_he_comes_alongside_a_friend():
    battle = waters(A1=longship(at=(10, 10)), A2=cog(at=(13, 15), heading=90))
    reports = battle.play("A1 alongside A2") + battle.play()
    assert battle.gap("A1", "A2") <= 0.01 and not battle.carried("A")
    assert "collision" not in {event.kind for event in reports}


def test_11_2_with_no_rudder_he_does_not_row_away_from_the_point():
    battle = alone(rudder=False)
    battle.play("A1 to 20,10")
    assert battle.is_at("A1", 10, 10)


def test_11_1_captains_share_the_end_of_a_line_and_do_not_collide():
    battle = scenario("medieval", "svolder")
    battle.open()
    events = [e for _ in range(4) for e in battle.play(QUIET, "all board A5", otherwise=1)]
    assert not [event for event in events if event.kind == "collision"]
    boarders = battle.table.enemies_touching(battle["A5"])
    assert len(boarders) >= 3 and any(ship.pose.y < 11.2 for ship in boarders)


@pytest.mark.parametrize("end", ["A1", "A5"])
def test_11_1_ships_that_converge_leave_each_other_room_to_run_on(end):
    battle = scenario("medieval", "svolder")
    battle.open()
    events = [e for _ in range(2) for e in battle.play(QUIET, f"all attack {end}")]
    assert not [event for event in events if event.kind == "collision"]


def test_a_ram_on_the_nearest_enemy_passes_over_one_that_is_sinking():
    battle = crossing(theirs={"founders": 9})
    assert battle.draft("A1 ram the nearest enemy") == "A1 ram B2"


def test_11_1_a_round_ship_with_her_target_to_windward_says_why_she_waits():
    battle = waters(A1=cog(at=(14, 10), heading=90), B1=longship(at=(8, 10)))
    report = battle.play("A1 attack B1")
    assert battle.is_at("A1", 14, 10) and report.one("idle").audience == "A"
    assert "cannot sail up the wind to B1" in report.says("idle")


def test_11_5_attack_nearest_passes_over_a_ship_that_is_lost_and_goes_on():
    battle = waters(
        A1=longship(at=(10, 10), heading=90),
        B1=longship(at=(12, 14), founders=5),
        B2=longship(at=(14, 10), lost={"port": 9, "bow": 9, "stern": 9}, crew=40),
    )
    report = battle.play("A1 attack nearest", dice={"ram": [4]})
    assert report.one("ram").target == "B2" and battle["B2"].doomed
    assert not report.of("lapse") and "A1 attack nearest" in battle.carried("A")


@pytest.mark.parametrize("heading", [250, 257, 270, 290])
def test_11_3_he_does_not_row_on_into_a_ship_that_he_is_touching(heading):
    battle = line({}, {}, B1=longship(at=(13, 10), heading=heading))
    battle.play(QUIET, "B1 ram A1", otherwise=1)
    assert battle.gap("A1", "B1") <= 0.01
    assert not battle.play(QUIET, "B1 ram A2", otherwise=1).of("bump")


def test_11_1_a_round_ship_that_is_pinned_by_a_friend_does_not_grind_against_her():
    battle = waters(
        A1=cog(at=(12.7, 6), heading=120),
        A2=cog(at=(11.8, 5.3), heading=168),
        B1=cog(at=(30, 12), aground=1),
        options={"wind": "south-west"},
    )
    reports = [battle.play("A1 attack B1", otherwise=1) for _ in range(4)]
    assert not [event for report in reports for event in report if event.kind == "bump"]


@pytest.mark.parametrize("x", [19, 30])
def test_11_1_a_round_ship_with_no_way_round_crosses_rocks_and_does_not_wait_for_ever(x):
    battle = waters(
        A1=cog(at=(10, 10), heading=90),
        B1=cog(at=(x, 10), aground=1, fittings=["artillery"]),
        land=[island(11, 6, 11.5, 14, "rocks")],
    )
    battle.play("A1 attack B1", QUIET, otherwise=1)
    battle.play(otherwise=1)
    assert not battle.is_at("A1", 10, 10)


def test_11_1_a_ship_that_is_waiting_makes_way_for_a_friend_adrift():
    battle = waters(
        A1=cog(at=(16.8, 19.1), heading=60),
        A2=cog(at=(17, 17.5), heading=225),
        B1=cog(at=(14, 3), aground=1),
        options={"wind": "north"},
    )
    assert not battle.play("A1 attack B1", otherwise=1).of("collision")


def test_11_1_a_ship_that_waits_against_a_sinking_enemy_says_why():
    battle = waters(
        A1=cog(at=(14, 10), heading=90),
        B1=longship(at=(8, 10)),
        B2=cog(at=(15.505, 10), heading=90, aground=1, founders=9),
    )
    report = battle.play("A1 attack B1", QUIET)
    assert battle.is_at("A1", 14, 10) and "cannot sail up the wind to B1" in report.says("idle")
