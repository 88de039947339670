"""Section 7 of the rules: damage and its effects."""

import pytest

from tests.rules.games.medieval.fleet import (
    QUIET,
    alone,
    cog,
    crossing,
    grappled,
    longship,
    modifiers,
    waters,
)
from tests.rules.table import island, refusal

FACES = {"bow": 1, "stern": 2, "port": 3, "starboard": 5}


def holed(sector, damage, dice=None, **state):
    """A1 rows over rocks, and takes this damage there."""
    battle = alone(land=[island(9, 11, 11, 11.2, "rocks")], **state)
    rolls = {"sector": [FACES[sector]], "damage": [damage], "to pass": [6]}
    return battle, battle.play("A1 ahead 1", dice=rolls | (dice or {}))


@pytest.mark.parametrize(("before", "sinking"), [(3, False), (4, True)])
def test_7_1_a_sector_has_ten_points(before, sinking):
    battle, report = holed("port", 6, lost={"port": before, "starboard": 4})
    assert battle["A1"].lost["port"] == before + 6 and bool(report.of("holed")) == sinking


def test_7_2_damage_past_ten_is_lost():
    battle, _ = holed("bow", 6, lost={"bow": 9})
    assert battle["A1"].lost == {"bow": 10}


@pytest.mark.parametrize(("order", "face", "lost"), [("5", 6, 6), ("4", 3, 1), ("4", 1, 0)])
def test_7_3_points_lost_are_the_modified_die(order, face, lost):
    battle = crossing(theirs={"fittings": ["bardi"]}, heading=270)
    battle.play(f"A1 ahead {order}", dice={"ram": [face]})
    assert battle["B1"].damage("bow") == lost


@pytest.mark.parametrize(
    ("ship", "lost", "run"),
    [
        (longship, {"bow": 4, "port": 4}, 4),
        (longship, {"bow": 5}, 3),
        (longship, {"stern": 9, "mast": 5}, 2),
        (longship, {"starboard": 5}, 2),
        (longship, {"port": 5, "bow": 5}, 1),
        (cog, {"port": 5}, 2),
    ],
)
def test_7_4_each_sector_at_five_costs_an_inch_and_oars_another(ship, lost, run):
    battle = alone(ship, heading=35, lost=lost)
    battle.play("A1 ahead full")
    assert battle["A1"].way == run


def test_7_4_the_refusal_says_why():
    battle, _ = holed("port", 5)
    assert refusal(battle, "A1 ahead 4") == (
        "A1 has 2 inches (4, less 2 for her port side and its oars). Try `A1 ahead 2`."
    )
    assert "Try `A1 hold`" in refusal(alone(lost={"port": 5, "starboard": 5}), "A1 ahead full")


@pytest.mark.parametrize(("face", "rudder"), [(3, True), (4, False)])
def test_7_5_five_in_the_stern_tests_the_rudder(face, rudder):
    assert not holed("stern", 4)[1].of("rudder")
    assert holed("stern", 5, {"rudder": [face]})[0]["A1"].rudder == rudder


@pytest.mark.parametrize(("face", "shots"), [(3, 1), (4, 0)])
def test_7_6_five_in_the_bow_tests_the_artillery(face, shots):
    battle = waters(
        A1=longship(at=(10, 10), fittings=["artillery"]),
        B1=longship(at=(10, 17.5)),
        land=[island(9, 11, 11, 11.2, "rocks")],
    )
    report = battle.play("A1 ahead 1", dice={"damage": [5], "to pass": [6], "artillery": [face]})
    assert len(report.of("shot")) == len(battle.play().of("shot")) == shots


@pytest.mark.parametrize("state", [{"rudder": False}, {"crew": 0}])
def test_7_7_a_sailing_ship_with_no_rudder_or_crew_drifts(state):
    battle = alone(cog, heading=60, **state)
    assert "can only drift" in refusal(battle, "A1 ahead 2")
    battle.play()
    assert battle.is_at("A1", 11, 10, 60)


def test_7_7_an_oared_ship_with_no_rudder_lies_still_or_goes_two_ahead():
    battle = alone(heading=90, rudder=False)
    assert "only go straight ahead" in refusal(battle, "A1 back 1")
    battle.play()
    assert battle.is_at("A1", 10, 10)
    battle.play("A1 ahead full")
    assert battle.is_at("A1", 12, 10)


@pytest.mark.parametrize("end", ["bow", "stern"])
@pytest.mark.parametrize(("lost", "higher"), [(7, True), (8, False)])
def test_7_8_eight_in_either_end_wrecks_the_castles(end, lost, higher):
    report = grappled({"fittings": ["castles"], "lost": {end: lost}}).play()
    assert ("higher ship" in modifiers(report.one("melee", "B1"))) == higher
    assert (
        bool(holed(end, 6, fittings=["castles"], lost={end: lost - 6})[1].of("castles")) != higher
    )


def test_7_9_a_dismasted_sailing_ship_only_drifts():
    battle = waters(
        A1=cog(at=(10, 10), heading=90, lost={"mast": 4}),
        B1=longship(at=(10, 16), heading=180, fittings=["artillery"]),
    )
    assert battle.play(dice={"to hit": [6], "damage": [6]}).of("dismasted")
    assert "has lost her mast" in refusal(battle, "A1 ahead 1")
    battle.play()
    assert battle.is_at("A1", 11, 10) and not battle["A1"].doomed


@pytest.mark.parametrize(("order", "way"), [("ahead full", 2), ("back full", -1), ("ahead 4", 4)])
def test_7_9_a_dismasted_oared_ship_loses_another_inch_unless_attacking_or_backing(order, way):
    battle = waters(
        A1=longship(at=(10, 10), heading=90, lost={"mast": 10}), B1=longship(at=(14.9, 10))
    )
    battle.play(f"A1 {order}", "B1 ahead 3")
    assert battle["A1"].way == way


def test_7_10_a_holed_ship_floats_for_a_die_of_turns_and_her_crew_go_with_her():
    battle, _ = holed("starboard", 6, {"sinking": [2]}, lost={"starboard": 4})
    assert not battle.play().of("sunk")
    assert battle.play().says("sunk") == "A1 goes down, with 25 crew."


def test_7_11_the_effects_of_damage():
    empty = alone(crew=0)
    empty.play()
    assert empty.is_at("A1", 11, 10)
    assert "Try `A1 ahead 2`" in refusal(alone(rudder=False), "A1 port 10, ahead 2")
    assert not holed("stern", 3, lost={"stern": 5})[1].of("rudder")
    assert not grappled({"fittings": ["tops"], "lost": {"mast": 10}}).play().of("rocks")


@pytest.mark.parametrize("order", ["port 45", "to 10,25"])
def test_7_11_a_dismasted_ship_steers_off_downwind_if_she_has_a_rudder(order):
    battle = alone(cog, heading=90, lost={"mast": 10})
    assert "Try `A1 port 45`" in refusal(battle, "A1 port 46")
    battle.play(f"A1 {order}")
    assert battle.is_at("A1", 10 + 0.5**0.5, 10 + 0.5**0.5)
    assert "only drift" in refusal(alone(cog, lost={"mast": 10}, rudder=False), f"A1 {order}")


@pytest.mark.parametrize(("founders", "turns"), [(2, 2), (9, 4)])
def test_7_12_the_sooner_timer_counts(founders, turns):
    battle = alone(fittings=["combustibles"], crew=5, founders=founders)
    battle.play(dice={"self-ignite": [6], "burning": [2]})
    assert battle.ruleset.figure(battle.view(None), "A1").countdown == turns - 1
    while battle["A1"].in_play:
        battle.play()
    assert battle["A1"].fate_turn == turns


@pytest.mark.parametrize("doom", ["founders", "burns_out"])
def test_7_13_a_lost_ship_drifts_defends_cuts_and_hands_over_crew(doom):
    battle = grappled({doom: 9}, A2=longship(at=(9.545, 10), crew=5))
    assert "no offensive action" in refusal(battle, "A1 fire")
    assert not battle.play(QUIET, "B1 never cut grapnels").of("melee", "A1")
    assert battle.is_at("A1", 11, 10)
    report = battle.play("A1 cut", "B1 board A1", dice={"cut": [4]})
    assert report.of("melee", "A1") and not battle.table.grapples
    giver = waters(A1=longship(at=(10, 10), **{doom: 9}), A2=longship(at=(10.455, 10)))
    giver.play("A1 transfer 10 to A2")
    assert giver["A2"].crew == 35


@pytest.mark.parametrize("order", ["back full", "back half", "back 1"])
@pytest.mark.parametrize(
    ("ship", "why"),
    [
        (
            {"lost": {"port": 5}},
            "has 0 inches astern (2, less 2 for her port side and its oars)",
        ),
        ({"ship": cog, "heading": 90}, "has no oars, and cannot go astern"),
        ({"ship": cog, "heading": 270}, "has no oars, and cannot go astern"),
    ],
)
def test_7_4_a_ship_that_cannot_back_is_told_why(ship, why, order):
    assert refusal(alone(**ship), f"A1 {order}") == f"A1 {why}. Try `A1 hold`."


@pytest.mark.parametrize(
    ("hurt", "x"), [({"rudder": False}, 11), ({"lost": {"mast": 10}}, 11), ({}, 10)]
)
def test_7_7_a_sailing_prize_that_can_only_drift_does(hurt, x):
    battle = waters(A1=longship(at=(20, 20)), B1=cog(at=(10, 10), fate="taken", crew=2, **hurt))
    battle.play("A1 hold")
    assert battle.is_at("B1", x, 10)
