"""`attack` and `to`."""

import math

import pytest

from rules.games.trierarch.play.bases import offset
from rules.sea.geometry import Pose
from tests.rules.games.trierarch.fleet import (
    EAST,
    SOUTH,
    at_every_angle,
    boarders,
    boats,
    line,
    rammers,
    trial,
    turned,
)
from tests.rules.table import island, scenario


@at_every_angle
def test_9_1_a_line_lines_up_on_a_line(angle):
    battle = trial(
        angle, **line("A", rammers, (-5, -1, 3, 7), -7), **line("B", boarders, (-4, 0, 4, 8), 4)
    )
    battle.bound("A1-A4 port 8")
    assert len(battle.bound("A1-A4 attack B2", pips=1).of("combat")) == 4
    assert all(battle.at(f"A{n + 1}", 4 * n - 4, 0) for n in range(4))
    assert battle.carried("A") == ""


@at_every_angle
def test_9_1_two_wheels_make_up_more_than_a_slide(angle):
    battle = trial(angle, A1=rammers(4.5, -7), B1=boarders(0, 4))
    assert battle.bound("A1 attack B1").of("combat") and battle.at("A1", 0, 0)


@at_every_angle
def test_9_1_a_gap_in_the_line_is_entered_by_sliding_first(angle):
    units = {"A1": boarders(1, -6)} | line("A", boarders, (-4, 4), 0, first=2)
    battle = trial(angle, **units, **line("B", boarders, (0, -4, 4), 4))
    assert battle.bound("A1 attack B1").of("combat", "A1") and battle.at("A1", 0, 0)


@pytest.mark.parametrize(
    ("setting", "why"),
    [
        ({"A1": boarders(0, -9)}, "lining up takes 9 SL, and the move is 7.5"),
        ({"A1": boarders(0, -7), "A2": boarders(3, 0)}, "A2 leaves no room to line up"),
        ({"A1": rammers(0, -9), "land": [island(-9, -5, 9, -4)]}, "land is in the way"),
        ({"A1": rammers(0, -5, SOUTH)}, "no wheel from here lines up"),
    ],
)
def test_9_1_with_no_legal_move_only_its_own_side_is_told_why(setting, why):
    battle = trial(**setting, B1=boarders(0, 4))
    report = battle.bound("A1 attack B1")
    assert report.says("no-contact") == f"A1 cannot reach B1 yet: {why}."
    assert not report.of("combat") and not report.seen_by("B").of("no-contact")
    assert battle.carried("A") == "A1 attack B1"


@pytest.mark.parametrize("heading", range(0, 360, 45))
@pytest.mark.parametrize("start", [(0, -20), (18, -9), (-14, 12), (3, -3), (-6, 3)])
def test_9_1_an_attack_from_anywhere_arrives(start, heading):
    battle = trial(A1=boarders(*start, heading), B1=boarders(0, 4))
    reports = [battle.bound("A1 attack B1")]
    while len(reports) < 8 and not reports[-1].of("combat"):
        reports.append(battle.bound())
    assert reports[-1].of("combat")


@pytest.mark.parametrize(
    ("files", "start", "target"),
    [
        (4, Pose(-13, -7, 45), "B3"),
        (4, Pose(14, -10, 30), "B2"),
        (4, Pose(-8, -6, 60), "B3"),
        (2, Pose(-3, -6, 45), "B3"),
        (1, Pose(-13, -15, 330), "B3"),
    ],
)
@pytest.mark.parametrize("angle", [0, 123.456])
def test_9_1_an_attack_at_a_slant_does_not_jam_on_the_enemys_line(angle, files, start, target):
    poses = (offset(start, 0, 4 * n - 2 * (files - 1)) for n in range(files))
    units = {f"A{n}": boarders(*pose, flag=n == 1) for n, pose in enumerate(poses, 1)}
    battle = trial(angle, reserves=0, **units, **line("B", boarders, (0, 4, 8), 4))
    reports = [battle.bound(f"{', '.join(units)} attack {target}")]
    while len(reports) < 6 and not reports[-1].of("combat"):
        reports.append(battle.bound())
    assert reports[-1].of("combat")
    assert not any("backs" in move.text for report in reports for move in report.of("move"))


@pytest.mark.parametrize("target", ["B1", "B2", "B3"])
def test_9_1_a_line_with_no_way_to_line_up_sends_in_a_part(target):
    units = {f"A{n + 1}": boarders(11, -4 * n, EAST) for n in range(6)}
    battle = trial(**units, **line("B", boarders, (0, 4, 8), 4))
    reports = [battle.bound(f"A1-A6 attack {target}")]
    while len(reports) < 7 and not reports[-1].of("combat"):
        reports.append(battle.bound())
    assert reports[-1].of("combat") and all(report.of("move") for report in reports[:2])


@pytest.mark.parametrize("order", ["A3 attack B2", "A3 attack B4", "A7 attack B2"])
def test_9_1_a_unit_leaves_its_line_and_rounds_idle_friends_without_backing(order):
    battle = scenario("trierarch", "chios")
    code, _, target = order.split()
    for turn in range(10):
        battle.table.pips = {"A": 2}
        report = battle.play("" if turn else order)
        assert not report.of("idle") and not any("backs" in e.text for e in report.of("move"))
        if report.of("combat"):
            break
    assert (report.one("combat").ship, battle.carried("A")) in [(code, ""), (target, "")]


def test_9_1_a_unit_that_cannot_move_says_what_stops_it():
    battle = trial(A1=boarders(0, 0), B1=boarders(0, 30), land=[island(-20, 2, 20, 6)])
    report = battle.bound("A1 attack B1", pips=1)
    assert report.says("idle").endswith("it has to back for room, and cannot this turn.")
    assert not report.seen_by("B").of("idle")
    assert "backs" in battle.bound(pips=2).says("move")


def test_9_1_units_left_idle_because_their_group_has_met_its_target_are_told():
    battle = trial(A1=boarders(0, 0), A2=boarders(4, 0), B1=boarders(0, 9))
    battle.table.pips = {"A": 2, "B": 2}
    battle.table.sequence = ("B", "A")
    report = battle.play("A1, A2 attack B1", "B1 attack A1")
    assert report.says("lapse").startswith("A2's order “attack B1” lapses: its group is already")


def test_9_3_all_attack_sends_each_at_its_nearest_and_on_to_the_next():
    enemy = {"B1": boats(-10, 4), "B2": boarders(10, 4), "B3": boarders(-10, 14)}
    battle = trial(A1=boarders(-10, -5), A2=boarders(10, -5), **enemy)
    report = battle.bound("A1, A2 attack", rolls=[(6, 1), (3, 3)])
    assert [(each.ship, each.target) for each in report.of("combat")] == [
        ("A1", "B1"),
        ("A2", "B2"),
    ]
    assert battle.lost() == {"B1"} and battle.carried("A") == "A1, A2 attack nearest"
    assert not battle.bound().of("lapse")
    assert battle.bound().one("combat", "A1").target == "B3"


def test_9_3_the_order_outlasts_being_caught_and_is_taken_in_a_fight():
    battle = trial(A1=boarders(0, 0), B1=boarders(0, 14))
    battle.bound("A1 attack")
    assert battle.bound("B1 attack A1", side="B").of("combat")
    assert battle.carried("A") == battle.draft("A1 attack") == "A1 attack nearest"


def test_9_3_a_second_rank_stays_behind_its_fight_and_says_so():
    battle = trial(A1=boarders(0, 0), A2=boarders(0, -4), B1=boarders(0, 4, SOUTH))
    report = battle.bound("A2 attack")
    assert report.says("idle") == "A2 waits: it is the second rank of a fight."
    assert not report.seen_by("B").of("idle")


def test_9_4_one_who_can_strike_is_paid_first_unless_the_player_says_otherwise():
    def fights(orders):
        battle = trial(A1=boarders(-10, -20), A2=boarders(0, -5), B1=boarders(0, 4))
        return bool(battle.bound(orders, pips=1).of("combat"))

    assert fights("A1, A2 attack B1") and not fights("A1 attack B1; A2 attack B1")


def test_9_4_the_unpaid_of_one_order_share_a_line():
    battle = trial(**line("A", boarders, (0, 6, 12), 0), B1=boarders(0, 30))
    report = battle.bound("A1-A3 attack", pips=1)
    assert report.says("unpaid") == "A2 and A3 go unpaid: “attack nearest” needs 1 PIP."


@at_every_angle
@pytest.mark.parametrize("heading", [0, EAST, SOUTH])
def test_9_2_a_captain_goes_round_land_and_stops_at_the_point(angle, heading):
    battle = trial(angle, [island(-6, 2, 6, 8)], A1=rammers(0, 0, heading, flag=True))
    battle.bound(f"A1 to {battle.point(0, 20)}")
    for _ in range(9):
        battle.bound()
    assert math.dist(battle["A1"].pose.point, turned(angle, 0, 20)) <= 2.01
    assert battle.carried("A") == "" and not battle["A1"].way


def test_9_2_a_line_arrives_as_a_group():
    battle = trial(**line("A", boarders, (-4, 0, 4), 0))
    battle.bound(f"A1-A3 to {battle.point(10, 18)}")
    for _ in range(5):
        battle.bound(pips=2)
    assert math.dist(battle["A2"].pose.point, turned(0, 10, 18)) <= 2.01
    assert battle.gap("A1", "A2") < 0.01 and battle.gap("A2", "A3") < 0.01


@pytest.mark.parametrize("place", [(-3, -12, 15), (2, -11, -20)])
def test_9_1_he_stops_short_of_blocking_the_recoil_of_a_friend_in_a_fight(place):
    battle = trial(A1=boarders(0, 0), A2=boarders(*place), B1=boarders(0, 4))
    report = battle.bound("A2 attack B1", pips=1, rolls=[(2, 3)])
    assert report.of("move") and battle.at("A1", 0, -4) and not battle.lost()


@pytest.mark.parametrize("place", [(-3, -12, 15), (2, -11, -20)])
def test_9_1_or_of_a_friend_who_is_about_to_be_struck(place):
    battle = trial(A1=boarders(0, 0), A2=boarders(*place), B1=boarders(0, 9))
    assert battle.bound("A2 attack B1", pips=1).of("move")
    battle.bound("B1 attack A1", side="B", rolls=[(3, 2)])
    assert battle.at("A1", 0, -4) and not battle.lost()


def test_9_1_a_second_rank_whose_group_has_met_its_target_says_why_it_stays():
    battle = trial(A1=boarders(0, 0), A2=boarders(0, -4), B1=boarders(0, 9))
    battle.table.pips, battle.table.sequence = {"A": 2, "B": 2}, ("B", "A")
    report = battle.play("A1, A2 attack B1", "B1 attack A1")
    assert report.says("idle") == "A2 waits: it is the second rank of a fight."


def test_9_2_a_line_does_not_wheel_for_a_point_that_it_will_pass_within_2_of():
    battle = trial(**line("A", boarders, (-6, -2, 2, 6), 0))
    battle.bound(f"A1-A4 to {battle.point(1.9, 12)}")
    assert battle.at("A1", -6, 7.5)
