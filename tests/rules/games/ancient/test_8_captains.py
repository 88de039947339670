"""Section 8 of the rules: captains."""

import math

import pytest

from rules.sea.geometry import toward
from tests.rules.games.ancient.fleet import bireme, galleys, quadrireme, quinquereme, trireme
from tests.rules.table import island
from tests.sampling import crossed


def crossing(way=4):
    return galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(15, 7), way=way))


@pytest.mark.parametrize(("last_move", "counts_on_her"), [("ahead 4", True), ("ahead 1", False)])
def test_8_1_he_counts_on_an_enemy_who_kept_on_within_his_reach(last_move, counts_on_her):
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(15, 3), way=4))
    battle.play("", f"B1 {last_move}")
    assert battle["B1"].lively != counts_on_her
    if counts_on_her:
        assert battle.play("A1 ram B1", "B1 ahead 4").one("ram").target == "B1"


@pytest.mark.parametrize("dodge", ["hold", "back 3", "starboard 90, ahead 4"])
def test_8_1_he_does_not_follow_a_change_of_course(dodge):
    assert not crossing().play("A1 ram B1", f"B1 {dodge}").of("ram")


def test_8_1_a_ship_that_was_stopped_is_expected_to_lie_still():
    battle = galleys(
        A1=trireme(at=(10, 10), heading=90),
        B1=trireme(at=(15, 6)),
        land=[island(14, 10.75, 16, 12)],
    )
    battle.play("", "B1 ahead 6")
    assert battle.play("A1 ram B1").of("ram")


@pytest.mark.parametrize(
    "obstacle",
    [
        {"land": [island(13, 8, 15, 12)]},
        {"A2": trireme(at=(13, 10))},
        {"B1": trireme(at=(13, 10), fate="taken")},
    ],
)
def test_8_2_he_steers_round_what_a_plotted_move_runs_into(obstacle):
    def hits(report):
        return report.of("bump") + report.of("shore")

    battle, plotted = (galleys(A1=trireme(at=(10, 10), heading=90), **obstacle) for _ in range(2))
    assert hits(plotted.play("A1 ahead 6"))
    assert not hits(battle.play("A1 to 19,10")) + hits(battle.play()) + hits(battle.play())
    assert math.dist(battle["A1"].pose.point, (19, 10)) <= 0.3


def test_8_2_he_does_not_back_into_a_friend_who_is_swinging():
    battle = galleys(
        A1=trireme(at=(16.29, 24.002), heading=330.932),
        A2=trireme(at=(17.294, 23.095), heading=311.429),
        B1=trireme(at=(15.6, 25.4), heading=320, lively=True),
        size=(40, 40),
    )
    report = battle.play("A1 ram B1\nA2 starboard 60, ahead 1.2, starboard 90, ahead 0.8")
    assert not [bump for bump in report.of("bump", "A1") if bump.target == "A2"]
    assert report.of("move", "A1")


def test_8_2_he_waits_for_a_friend_who_is_edging_off_another():
    battle = galleys(
        A1=trireme(at=(7.1, 9.1), heading=10),
        A2=trireme(at=(10, 10)),
        A3=trireme(at=(10.6, 10)),
        B1=trireme(at=(35, 10)),
    )
    report = battle.play("A1 attack B1\nA2 starboard 90")
    assert not report.of("bump", "A1")
    assert report.of("idle", "A1")
    assert battle.play().of("move", "A1")


def test_8_2_he_keeps_clear_of_a_friends_course():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), A2=trireme(at=(14, 7)))
    assert not battle.play("A1 to 16,10; A2 ahead 6").of("bump")
    assert battle.is_at("A2", 14, 13)


@pytest.mark.parametrize(("y", "done"), [(16.29, True), (16.32, False)])
def test_8_3_he_has_arrived_within_three_tenths(y, done):
    battle = galleys(A1=trireme(at=(10, 10)))
    assert bool(battle.play(f"A1 to 10,{y}").of("arrive")) == done
    assert battle.is_at("A1", 10, 16) and (battle.carried("A") == "") == done


@pytest.mark.parametrize("point", ["10,0", "0,0", "12.9,10"])
def test_8_3_a_point_too_near_the_shore_is_given_up_once_he_is_beside_it(point):
    battle = galleys(A1=trireme(at=(8, 6)), land=[island(13, 8, 15, 12)])
    told = [battle.play(f"A1 to {point}"), *(battle.play() for _ in range(4))]
    assert math.dist(battle["A1"].pose.point, map(float, point.split(","))) < 1.5
    assert battle.carried("A") == "" and not any(report.of("shore") for report in told)


def test_8_4_too_close_to_ram_he_backs_off_and_charges_in_one_turn():
    battle = galleys(A1=trireme(at=(13, 10), heading=90), B1=trireme(at=(14, 10)))
    assert "amidships" in battle.play("A1 ram B1").says("ram")


def test_8_4_with_no_charge_this_turn_he_lines_up_for_the_next():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), B1=trireme(at=(17.5, 10)))
    battle.play("A1 ram B1")
    assert "amidships" in battle.play().says("ram")


def test_8_4_he_keeps_at_it_until_she_is_gone():
    battle = crossing(way=0)
    assert battle.play("A1 ram B1").of("ram")
    battle.play(dice={"ram": [5]})
    assert battle["B1"].fate == "sunk" and battle.carried("A") == ""


def test_8_4_swipe_comes_in_at_a_shallow_angle():
    battle = galleys(A1=trireme(at=(12, 12), heading=160), B1=trireme(at=(14, 8)))
    report = battle.play("A1 swipe B1")
    assert report.of("swipe") and not report.of("ram")


@pytest.mark.parametrize(("bearing", "heading"), [(0, 180), (180, 0), (175, 10), (190, 0)])
def test_8_4_swipe_does_not_ram_either_end_of_a_ship_that_lies_still(bearing, heading):
    hunter = trireme(at=toward((20, 15), bearing, 2), heading=heading)
    battle = galleys(A1=hunter, B1=trireme(at=(20, 15)))
    kinds = {event.kind for _ in range(2) for event in battle.play("A1 swipe B1")}
    assert "swipe" in kinds and "ram" not in kinds


def test_8_5_he_ends_the_turn_against_her_and_grapples():
    battle = crossing()
    battle.play("A1 board B1", "B1 ahead 4", dice={"grapple": [4]})
    assert battle.table.grapples == [("A1", "B1")]


@pytest.mark.parametrize(
    ("crew", "gap", "boards"),
    [(30, 3, True), (29, 3, False), (20, 2, True), (20, 2.1, False), (19, 1, False)],
)
def test_8_6_attack_boards_with_ten_more_or_with_as_many_when_close(crew, gap, boards):
    battle = galleys(A1=quadrireme(at=(10, 10), crew=crew), B1=trireme(at=(10.55 + gap, 10)))
    twin = galleys(A1=quadrireme(at=(10, 10), crew=crew), B1=trireme(at=(10.55 + gap, 10)))
    battle.play("A1 attack B1", "B1 ahead 6")
    twin.play(f"A1 {'board' if boards else 'ram'} B1", "B1 ahead 6")
    assert battle["A1"].pose == twin["A1"].pose


@pytest.mark.parametrize(("crew", "grapples"), [(20, True), (19, False)])
def test_8_6_after_a_ram_he_counts_again(crew, grapples):
    battle = galleys(A1=trireme(at=(10, 10), heading=90, crew=crew), B1=trireme(at=(14, 10)))
    report = battle.play("A1 attack B1")
    assert report.of("ram") and bool(report.of("grapple")) == grapples


@pytest.mark.parametrize("bearing", range(0, 360, 45))
@pytest.mark.parametrize("friend", ["hold", "ahead 2", "alongside A1"])
def test_8_7_alongside_touches_a_friend_and_is_done(bearing, friend):
    battle = galleys(A1=trireme(at=toward((14, 10), bearing, 3)), A2=trireme(at=(14, 10), crew=5))
    orders = f"A1 alongside A2, transfer 5 to A2; A2 {friend}"
    report = battle.play(orders)
    report = report if report.of("transfer") else battle.play(orders)
    assert report.says("arrive", "A1") == "A1 has carried out “alongside A2”."
    assert battle["A2"].crew == 10 and battle.carried("A") == ""


@pytest.mark.parametrize(
    ("verb", "blow"), [("ram", "ram"), ("swipe", "swipe"), ("board", "grapple")]
)
@pytest.mark.parametrize(
    ("chase", "bearing"), crossed([(trireme, 3), (bireme, 4), (quinquereme, 1)], range(0, 360, 60))
)
def test_an_intent_connects_with_a_moving_enemy(verb, blow, chase, bearing):
    hunter, speed = chase
    battle = galleys(
        A1=hunter(at=toward((20, 9), bearing, 6), heading=bearing + 150),
        B1=trireme(at=(20, 9), way=speed),
        size=(40, 40),
    )
    reports = (battle.play(f"A1 {verb} B1", f"B1 ahead {speed}") for _ in range(5))
    assert any(report.of(blow, "A1") for report in reports)


def test_8_2_captains_share_out_the_places_round_a_target():
    hunters = {f"A{n}": trireme(at=(10, 7 + 1.5 * n), heading=90) for n in (1, 2, 3)}
    battle = galleys(**hunters, B1=quinquereme(at=(15, 10), swiped=2, crew=0))
    reports = [battle.play("all ram B1"), battle.play(), battle.play()]
    assert {ram.ship for report in reports for ram in report.of("ram")} == set(hunters)
    assert not [bump for report in reports for bump in report.of("bump") if bump.target != "B1"]


def test_8_2_a_captain_who_is_boxed_in_says_so_to_his_own_side():
    box = [
        island(9, 11, 11, 12),
        island(9, 8, 11, 9),
        island(10.4, 9, 11, 11),
        island(9, 9, 9.6, 11),
    ]
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(20, 10)), land=box)
    battle.play("A1 attack B1")
    assert "waits: she finds no clear way" in battle.preview().briefings[0].warnings
    assert battle.play().one("idle").audience == "A"


def test_8_6_all_attack_takes_each_ships_nearest_and_goes_on_to_the_next():
    ours = {"A1": trireme(at=(10, 10), heading=90), "A2": trireme(at=(10, 25), heading=90)}
    theirs = {"B1": trireme(at=(14, 10), swiped=2), "B2": quinquereme(at=(30, 25))}
    battle = galleys(**ours, **theirs)
    assert [plan.target for plan in battle.preview("all attack").scene.plans][:2] == ["B1", "B1"]
    report = battle.play("all attack", dice={"A1 ram": [6]})
    assert battle["B1"].fate == "sunk" and not report.of("lapse")
    assert battle.carried("A").startswith("A1 attack nearest\nA2 attack nearest")
    assert [plan.target for plan in battle.preview().scene.plans][:2] == ["B2", "B2"]


@pytest.mark.parametrize(
    "typed", ["attack", "attack nearest", "Attack the nearest enemy", "engage closest ship"]
)
@pytest.mark.parametrize("more", ["", ", hold fire"])
def test_8_6_ways_to_say_attack_nearest(typed, more):
    assert crossing().draft(f"A1 {typed}{more}") == f"A1 attack nearest{more}"
