"""Section 11: captains."""

import math

import pytest
import shapely

from rules.games.manowar.captains.pilot import Pilot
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
from tests.rules.table import Report, book_of, island, ship_class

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


ONE_BEHIND_ANOTHER = {
    "A1": ironclad(at=(20, 9)),
    "A2": greatship(at=(20, 12.6), heading=90),
    "B1": hulk(at=(20, 16.5), heading=90),
}


def acted(report):
    return list(dict.fromkeys(e.ship for e in report.of("move") if e.ship[0] == "A"))


@pytest.mark.parametrize("squadron", [{}, SQUADRON])
@pytest.mark.parametrize("codes", [["A1", "A2", "A3"], ["A3", "A1", "A2"], ["A2", "A3", "A1"]])
def test_2_7_ships_act_in_the_order_written(codes, squadron):
    ships = {f"A{n}": corsair(at=(8 + 2 * n, 8), traits=squadron) for n in (1, 2, 3)}
    assert acted(war(**ships).play("; ".join(f"{code} ahead 2" for code in codes))) == codes


def test_2_7_a_ship_told_to_move_first_does_so_for_that_turn():
    battle = war(**{f"A{n}": corsair(at=(8 + 2 * n, 8)) for n in (1, 2, 3)})
    orders = "A1 ahead 1; A3 ahead 1; A2 ahead 1"
    assert acted(battle.play(f"{orders}; A2 move first")) == ["A2", "A1", "A3"]
    assert acted(battle.play(orders)) == ["A1", "A3", "A2"]


def test_2_7_a_squadron_acts_together_and_new_orders_come_before_those_carried_over():
    ships = {f"A{n}": corsair(at=(8 + 2 * n, 8), traits=SQUADRON) for n in (1, 2)}
    battle = war(**ships, A3=greatship(at=(20, 8)))
    assert acted(battle.play("A2 ahead 1; A3 to 20,30; A1 ahead 1")) == ["A2", "A1", "A3"]
    assert acted(battle.play("A1-A2 ahead 1")) == ["A1", "A2", "A3"]


def test_11_7_she_who_is_in_the_way_acts_first_unless_the_player_writes_otherwise():
    report = war(**ONE_BEHIND_ANOTHER).play("A1-A2 attack B1, never board", QUIET)
    assert acted(report) == ["A2", "A1"] and report.of("ram", "A1")
    assert not war(**ONE_BEHIND_ANOTHER).play("A1 attack B1; A2 attack B1", QUIET).of("ram", "A1")


def test_11_7_a_column_told_to_advance_moves_from_the_front():
    battle = war(A1=ironclad(at=(20, 8)), A2=ironclad(at=(20, 12)))
    assert not battle.play("A1-A2 ahead 4").of("bump") and battle.is_at("A1", 20, 12)


@pytest.mark.parametrize("x", [13, 14, 15, 16])
@pytest.mark.parametrize("orders", ["A1 attack B1; A2 ram B1", "A1-A2 attack B1"])
def test_11_7_no_captain_ends_in_the_way_of_a_ram(orders, x):
    battle = war(
        A1=greatship(at=(x, 13), heading=90),
        A2=ironclad(at=(20, 9)),
        B1=hulk(at=(20, 16.5), heading=90),
    )
    assert battle.play(f"{orders}; A1 never board", QUIET).of("ram", "A2")


@pytest.mark.parametrize("gap", [0.005, 0.05, 0.3])
def test_11_1_stopped_by_a_hulk_he_backs_off_and_goes_round_her(gap):
    battle = war(
        A1=greatship(at=(20, 14), heading=90),
        A2=wargalley(at=(22 + gap, 14), crew=0),
        B1=hulk(at=(40, 14)),
    )
    battle["A2"].pose = battle["A2"].pose._replace(x=22 + 2 * gap - battle.gap("A1", "A2"))
    report = voyage(battle, "A1 attack B1", 8)
    assert report.of("volley") and not report.of("bump")


def test_11_1_head_to_wind_and_inshore_she_has_no_way_to_creep():
    battle = war(A1=greatship(at=(20, 14), heading=180, aback=True), land=[island(20.7, 9, 24, 19)])
    assert Pilot(battle.view("A"), battle["A1"]).creep_up() is None


def test_11_8_a_ship_that_cannot_get_on_says_why():
    battle = war(A1=greatship(at=(10, 10)), B1=hulk(at=(40, 10)))
    battle.hurt("A1", foremast=2, mainmast=2, mizzenmast=2)
    assert "immobile" in battle.play("A1 attack B1").says("idle")


def test_11_3_the_nearest_is_whoever_is_nearest_when_her_moment_comes():
    battle = war(
        first="B",
        A1=ironclad(at=(20, 10)),
        B1=corsair(at=(14, 10)),
        B2=corsair(at=(26, 16), heading=270),
    )
    report = battle.play("A1 attack", "B1 ahead full; B2 ahead 6; all hold fire")
    assert report.one("ram", "A1").target == "B2"


def test_11_3_a_ram_that_needs_no_run_is_used_from_close_by():
    kind = next(name for name, each in book_of("manowar").classes.items() if each.ram_run == 0)
    battle = war(A1=ship_class(kind)(at=(20, 14)), B1=hulk(at=(20, 17), heading=90))
    assert 0 < battle.gap("A1", "B1") < 3 and battle.play("A1 attack B1", QUIET).of("ram")


def test_11_9_a_preview_promises_nothing_when_the_enemy_acts_first():
    pieces = {"A1": ironclad(at=(20, 10)), "B1": galleon(at=(20, 17), heading=90)}
    assert "rams B1" in war(**pieces).briefing("A1 ram B1")
    told = war(first="B", **pieces).briefing("A1 ram B1")
    assert "to ram B1" in told and "B1 can escape by" in told
    assert "rams B1" not in told and "will" not in told


def test_11_9_a_preview_warns_who_can_strike_her_where_she_ends():
    battle = war(A1=ironclad(at=(20, 4), heading=0), B1=wargalley(at=(20, 18), heading=180))
    assert "B1 can ram her" in battle.briefing("A1 ahead full")
    assert "can ram" not in battle.briefing("A1 hold")
    water = shapely.union_all(
        [shapely.Polygon(z.outline) for z in battle.ruleset.reach(battle.view("A"))]
    )
    assert water.contains(shapely.Point(20, 8)) and not water.contains(shapely.Point(2, 2))
