"""Section 11: captains."""

import math

import pytest

from tests.rules.games.manowar.fleet import (
    SQUADRON,
    buccaneer,
    corsair,
    drillakilla,
    galleon,
    greatship,
    hulk,
    ironclad,
    war,
    wargalley,
)
from tests.rules.table import Report, island

QUIET = "all always hold fire"


def voyage(battle, orders, most):
    """Every event until side A has no intent left, or for so many turns."""
    events = battle.play(orders, QUIET)
    for _ in range(most - 1):
        if battle.carried("A") and not battle.result:
            events += battle.play()
    return Report(events)


@pytest.mark.parametrize("kind", [greatship, ironclad, hulk])
def test_11_1_a_captain_steers_round_terrain_and_ships(kind):
    battle = war(
        A1=kind(at=(8, 14), heading=90),
        A2=greatship(at=(13, 14)),
        land=[island(20, 9, 24, 19, "shoal")],
    )
    report = voyage(battle, "A1 to 32,14", 12)
    assert report.of("arrive") and not report.of("aground") and not report.of("bump")


@pytest.mark.parametrize("heading", [90, 120, 135, 160])
@pytest.mark.parametrize("kind", [wargalley, hulk])
def test_11_1_a_ship_with_other_means_is_not_sailed_into_the_wind(kind, heading):
    battle = war(A1=kind(at=(20, 26), heading=heading), B1=greatship(at=(25, 10), heading=90))
    assert not voyage(battle, "A1 attack B1", 2).of("aback")


def test_11_1_an_attacking_captain_keeps_formation():
    ships = {f"A{n}": corsair(at=(8, 8 + 3 * n), heading=90, traits=SQUADRON) for n in (1, 2)}
    battle = war(B1=greatship(at=(40, 14)), **ships)
    assert not voyage(battle, "A2 attack B1", 3).of("formation")


@pytest.mark.parametrize("kind", [greatship, corsair])
@pytest.mark.parametrize("heading", [0, 100, 150, 180, 225])
def test_11_2_a_sailing_captain_beats_to_a_point_dead_to_windward(kind, heading):
    battle = war(A1=kind(at=(24, 26), heading=heading))
    report = voyage(battle, "A1 to 24,8", 12)
    assert report.of("arrive") and math.dist(battle["A1"].pose.point, (24, 8)) <= 1.01


def test_11_2_he_gives_up_a_point_that_another_ship_lies_on():
    battle = war(A1=ironclad(at=(10, 10), heading=90), A2=hulk(at=(18, 10), heading=90))
    assert "no nearer" in voyage(battle, "A1 to 18,10", 8).says("lapse")


@pytest.mark.parametrize("kind", [greatship, galleon, corsair])
def test_11_3_a_sailing_ship_turns_her_broadside_to_the_target(kind):
    battle = war(A1=kind(at=(20, 8)), B1=hulk(at=(20, 17), heading=90))
    assert any("broadside" in e.text for e in battle.play("A1 attack B1", QUIET).of("volley"))


@pytest.mark.parametrize("kind", [greatship, corsair])
def test_11_3_from_head_to_wind_he_beats_up_to_an_enemy_to_windward(kind):
    battle = war(A1=kind(at=(24, 31), heading=180), B1=hulk(at=(24, 5), heading=90))
    assert voyage(battle, "A1 attack B1", 8).of("volley")


def test_11_3_a_catapult_keeps_its_distance_and_a_rammer_rams():
    battle = war(A1=buccaneer(at=(20, 8)), B1=hulk(at=(20, 17), heading=90))
    assert len(voyage(battle, "A1 attack B1", 3).of("stone")) == 3
    battle = war(A1=wargalley(at=(20, 11)), B1=hulk(at=(20, 17), heading=90))
    assert battle.play("A1 attack B1", QUIET).of("ram")


def test_11_3_he_boards_a_weaker_ship_and_turns_on_another_if_his_target_is_lost():
    battle = war(A1=greatship(at=(20, 10)), B1=wargalley(at=(20, 17), heading=90))
    assert battle.play("A1 attack B1", QUIET).of("capture")
    battle = war(
        A1=ironclad(at=(14, 10), heading=90),
        A2=ironclad(at=(14, 20), heading=90),
        B1=corsair(at=(20, 10), holes=2),
        B2=corsair(at=(20, 20)),
    )
    assert battle.play("A1-A2 attack B1", QUIET).one("ram", "A2").target == "B2"


def test_11_4_a_rammer_draws_off_for_another_run():
    battle = war(A1=drillakilla(at=(14, 10), heading=90), B1=hulk(at=(20, 10)))
    assert len(voyage(battle, "A1 ram B1", 5).of("ram")) >= 2


def test_11_5_board_steers_her_unless_she_has_a_move_and_a_later_move_ends_it():
    battle = war(A1=greatship(at=(10, 10), heading=90), B1=wargalley(at=(26, 12)))
    battle.play("A1 to 10,30")
    assert voyage(battle, "A1 board B1", 6).of("capture")
    battle = war(A1=greatship(at=(10, 10), heading=90), B1=wargalley(at=(36, 12)))
    battle.play("A1 ahead 1, board B1")
    assert battle.is_at("A1", 11, 10) and battle.carried("A") == "A1 board B1"
    battle.play("A1 hold")
    assert battle.carried("A") == ""


def test_11_6_recrew_and_rescue():
    battle = war(A1=greatship(at=(10, 10), heading=90), A2=wargalley(at=(22, 14), crew=0))
    assert voyage(battle, "A1 recrew A2", 5).of("transfer") and battle["A2"].crew == 1
    wreck = greatship(at=(17, 10), rank="flagship", fate="sunk", fate_turn=1, wreckage=True)
    battle = war(A1=wargalley(at=(10, 10), heading=90), A2=wreck)
    assert battle.play("A1 rescue").of("rescue") and battle["A1"].admiral
    assert battle.carried("A") == ""
