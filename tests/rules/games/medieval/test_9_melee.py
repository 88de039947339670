"""Section 9 of the rules: melee, capture and morale."""

import pytest

from rules.games.medieval.display.story import STORY
from tests.rules.games.medieval.fleet import (
    QUIET,
    abreast,
    grappled,
    line,
    longship,
    modifiers,
    under_a_cog,
    waters,
)
from tests.rules.table import refusal

SIPHON = {"fittings": ["siphon"]}
FLAG = {"rank": "flagship"}
BEYOND = longship(at=(10.91, 10))


@pytest.mark.parametrize(
    ("ours", "theirs", "others", "lost"),
    [
        ({}, {}, {}, 4),
        ({}, FLAG, {}, 3),
        ({}, {"crew": 12}, {}, 5),
        ({"crew": 13}, {"crew": 13}, {}, 4),
        ({"crew": 12}, {}, {}, 3),
        ({}, {}, {"B2": BEYOND}, 3),
        (SIPHON, {}, {}, 6),
        ({}, SIPHON, {}, 2),
        (SIPHON, SIPHON, {}, 4),
        ({}, {}, {"A2": BEYOND}, 6),
        ({}, {"fittings": ["castles"]}, {}, 2),
    ],
)
def test_9_1_the_defender_loses_a_die_with_its_modifiers(ours, theirs, others, lost):
    battle = abreast(ours, theirs, **others)
    before = battle["B1"].crew
    battle.play(QUIET, QUIET, otherwise=4)
    assert battle["B1"].crew == before - lost


def test_9_1_a_melee_in_which_nobody_falls_is_still_told():
    battle = abreast({}, {"fittings": ["castles"]})
    report = battle.play(QUIET, QUIET, otherwise=1)
    blows, left = [e for e in report if e.kind == "melee"], battle["B1"].crew
    (told,) = (each.tell for each in STORY.totals)
    assert f"{{B1}} loses none ({left} left)" in told(blows)
    assert told([e for e in blows if e.target == "B1"]).endswith(f"no crew ({left} left).")


def test_9_2_both_roll_at_once_and_no_loss_is_below_nothing():
    battle = abreast({"crew": 3}, {"crew": 3})
    battle.play(dice={"melee": [3, 3]})
    assert battle["A1"].crew == battle["B1"].crew == 0
    high = under_a_cog()
    high.play()
    assert high["A1"].crew == 30


def test_9_3_she_attacks_her_target_or_the_weakest_and_the_best_placed_rolls():
    for order, target in (("", "B2"), ("A1 board B1", "B1")):
        battle = abreast(B2=longship(at=(9.545, 10), crew=20))
        assert battle.play(order).one("melee", "A1").target == target
    report = abreast({"crew": 12}, A2=BEYOND).play()
    assert report.says("melee", "A2").startswith("A2, with A1, fights B1: 1 +2 more attackers.")


@pytest.mark.parametrize(("face", "told"), [(5, "unhurt"), (6, "killed")])
def test_9_4_a_six_strikes_the_admiral_of_a_flagship_under_attack(face, told):
    assert told in abreast(theirs=FLAG).play(dice={"admiral": [face]}).says("admiral")
    assert not abreast(theirs=FLAG, gap=1).play(otherwise=6).of("admiral")


def test_9_5_he_is_killed_once_or_lost_with_his_ship():
    battle = abreast(theirs=FLAG)
    battle.play(dice={"admiral": [6]})
    assert not battle.play().of("admiral")
    for state in ({"crew": 0}, {"founders": 1}):
        battle = grappled(theirs=FLAG | state)
        battle.play()
        assert "lost its admiral" in battle.ruleset.standing(battle.view(None), "B")


def test_9_6_an_empty_ship_is_taken_by_an_enemy_in_contact():
    battle = abreast(theirs={"crew": 2})
    report = battle.play(dice={"A1 melee": [1], "B1 melee": [1]})
    assert report.says("capture") == "A1 takes B1 as a prize, and puts 2 crew aboard."
    assert (battle["A1"].crew, battle["B1"].crew, battle["B1"].fate) == (23, 2, "taken")
    assert {event.kind for event in battle.play()} == {"wind"}


@pytest.mark.parametrize(
    ("ours", "theirs"), [({"crew": 2}, {}), ({}, {"burns_out": 9}), ({"crew": 0}, {})]
)
def test_9_6_but_not_without_a_prize_crew_nor_if_she_is_lost(ours, theirs):
    battle = grappled(ours, {"crew": 0} | theirs)
    assert not battle.play().of("capture")
    assert bool(battle.table.grapples) == (battle["A1"].crew > 0)


def test_9_7_a_rescuer_takes_off_crew_equipment_and_the_admiral():
    battle = waters(
        A1=longship(at=(10, 10), heading=90, crew=20),
        A2=longship(at=(13, 10), founders=2, fittings=["artillery", "siphon", "bardi"], **FLAG),
    )
    assert "Try `A2 alongside A1`" in refusal(
        waters(A1=BEYOND, A2=longship(at=(5, 5))), "A2 save A1"
    )
    assert battle.play("A1 rescue A2").says("rescue") == (
        "A1 takes 20 crew, the artillery, the siphon and the admiral off A2."
    )
    assert battle.play().says("sunk") == "A2 goes down, with 10 crew."
    assert battle["A1"].fittings == ("artillery", "siphon") and not battle.table.leaderless


def test_9_8_crew_pass_along_a_line_but_not_across_open_water():
    battle = line({}, {}, {}, A4=longship(at=(11, 10)))
    report = battle.play("A3 transfer 5 to A1; A4 transfer 5 to A1")
    assert battle["A1"].crew == 30 and "not touching" in report.says("lapse", "A4")


@pytest.mark.parametrize(("crew", "hit", "tests"), [(14, 4, 0), (13, 4, 1), (5, 3, 0)])
def test_9_9_she_tests_at_half_crew_in_a_turn_that_she_loses_more(crew, hit, tests):
    report = abreast(theirs={"crew": crew}, gap=1).play("", QUIET, dice={"to hit": [hit]})
    assert len(report.of("morale")) == tests


@pytest.mark.parametrize(
    ("face", "dead", "breaks"), [(2, [], True), (3, [], False), (3, ["B"], True)]
)
def test_9_9_on_a_two_she_flees_or_if_grappled_yields(face, dead, breaks):
    loose, held = abreast(theirs={"crew": 12}), grappled(theirs={"crew": 12})
    for battle in (loose, held):
        battle.table.leaderless = dead
        report = battle.play(dice={"morale": [face]})
        assert modifiers(report.one("morale")) == ({"admiral lost": -1} if dead else {})
    assert (loose["B1"].fleeing, held["B1"].fate == "taken") == (breaks, breaks)


def test_9_9_a_fleeing_ship_takes_no_orders_and_leaves():
    battle = waters(B1=longship(at=(35, 10), heading=90, fleeing=True))
    assert "is fleeing" in refusal(battle, "B1 ahead 1", "B")
    assert battle.play().says("withdraw") == "B1 flees from the battle."
