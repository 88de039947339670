"""Section 4: moving. The wind blows to the north, and a curve's radius is 8 / pi inches."""

import math
from random import Random

import pytest

from rules.battle.state import SideSecrets
from rules.sea.geometry import turn_between
from tests.rules.games.manowar.fleet import (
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
from tests.rules.table import island, refusal

RADIUS = 8 / math.pi


def alone(kind, heading=0, **setting):
    return war(A1=kind(at=(20, 18), heading=heading), **setting)


def made(battle, order):
    start = battle["A1"].pose.point
    battle.play(f"A1 {order}")
    return round(math.dist(start, battle["A1"].pose.point), 2)


def test_4_1_a_sailing_ship_is_faster_with_the_wind_behind_her():
    assert made(alone(greatship), "ahead full") == 9
    assert refusal(alone(greatship, 90), "A1 ahead 9") == (
        "A1 has 6 inches under sail. Try `A1 ahead 6`."
    )


@pytest.mark.parametrize(("heading", "inches"), [(45, 9), (315, 9), (46, 6), (135, 6), (225, 6)])
def test_4_2_points_of_sail(heading, inches):
    assert made(alone(greatship, heading), "ahead full") == inches
    assert "stopped by the wind" in refusal(alone(greatship, 136), "A1 ahead 1")


def test_4_3_a_45_degree_turn_curves_through_2_inches():
    battle = alone(greatship)
    battle.play("A1 starboard 90, ahead full")
    assert battle.is_at("A1", 20 + RADIUS + 5, 18 + RADIUS, 90)
    assert refusal(battle, "A1 port 45, ahead 5").endswith("Try `A1 port 45, ahead 4`.")


def test_4_4_sailing_into_the_wind_ends_the_move_and_leaves_only_a_2_inch_turn():
    battle = alone(corsair, 135)
    assert "turns into the wind" in battle.briefing("A1 starboard 45, ahead 5")
    report = battle.play("A1 starboard 45, ahead 5")
    assert report.of("aback") and battle["A1"].pose.heading == 180
    assert math.dist(battle["A1"].pose.point, (20, 18)) < 2
    for order in ("ahead 1", "port 90", "port 45, ahead 1"):
        assert "only turn up to 45°" in refusal(battle, f"A1 {order}")
    battle.play("A1 starboard 45")
    assert made(battle, "ahead full") == 9


def test_4_4_a_wind_shift_does_not_give_back_her_next_move():
    battle = alone(corsair, 135)
    battle.play("A1 starboard 45", dice={"A's initiative": [2], "B's initiative": [2]})
    assert "stopped by the wind" in refusal(battle, "A1 ahead 1")


def test_4_4_being_touched_does_not_let_her_back_instead_of_turning():
    battle = war(A1=corsair(at=(20, 18), heading=135), B1=wargalley(at=(25, 16.2), heading=270))
    battle.play("A1 starboard 45", "B1 ahead 6")
    assert battle["A1"].touches(battle["B1"])
    assert "cannot go astern" in refusal(battle, "A1 back 2")


def test_4_5_oars_give_6_straight_into_the_wind_or_4_with_a_turn():
    assert made(alone(wargalley, 180), "ahead full") == 6
    battle = alone(wargalley, 180)
    assert "4 inches under oars if she turns" in refusal(battle, "A1 port 45, ahead 3")
    assert battle.draft("A1 oars, ahead half, port 45")
    battle.play("A1 port 90")
    assert battle.is_at("A1", 20 + RADIUS, 18 - RADIUS, 90)


def test_4_6_a_spin_of_90_costs_half_the_move_and_180_all():
    battle = alone(wargalley)
    battle.play("A1 spin port 90, ahead full")
    assert battle.is_at("A1", 18, 18, 270)
    assert refusal(battle, "A1 spin port 180, ahead 1").endswith("Try `A1 spin port 180`.")
    assert refusal(battle, "A1 oars, port 180").endswith("Try `A1 oars, spin port 180`.")
    assert refusal(alone(greatship), "A1 spin port 45") == (
        "A1 cannot turn on the spot under sail. Try `A1 port 45`."
    )


@pytest.mark.parametrize(("kind", "means"), [(greatship, ""), (wargalley, "sail, "), (hulk, "")])
def test_4_6_neither_sail_nor_plain_paddles_turn_on_the_spot_near_the_edge(kind, means):
    battle = war(A1=kind(at=(20, 2.2 if means else 2.5), heading=90))
    assert "cannot turn on the spot" in refusal(battle, f"A1 {means}spin port 90, ahead 2")


def test_4_6_a_stored_order_to_spin_under_sail_is_reported_and_not_made():
    battle = war(A1=greatship(at=(20, 2.5), heading=90))
    battle.state.kept["A"] = SideSecrets(orders="A1 spin port 90, ahead 2")
    assert battle.play().of("short") and battle.is_at("A1", 20, 2.5, 90)


def test_4_7_paddles_go_into_the_wind_and_spin_only_if_the_template_says_so():
    assert made(alone(hulk, 180), "ahead full") == 4
    assert "cannot turn on the spot" in refusal(alone(hulk), "A1 spin port 90")
    assert made(alone(drillakilla), "spin port 180") == 0


def test_4_8_the_starting_heading_fixes_a_sailing_ships_speed():
    battle = alone(greatship, 90)
    battle.play("A1 port 90, ahead full")
    assert battle.is_at("A1", 20 + RADIUS, 18 + RADIUS + 2, 0)


def test_4_8_steam_and_backing():
    assert made(alone(ironclad, 180), "ahead full") == 6
    assert made(alone(ironclad), "spin starboard 90, ahead full") == 3
    assert [made(alone(kind), "back full") for kind in (ironclad, wargalley)] == [3, 2]
    assert "whole move" in refusal(alone(ironclad), "A1 back 1, ahead 1")
    assert "cannot go astern" in refusal(alone(greatship), "A1 back 1")


def test_4_9_one_means_in_a_move():
    assert [made(alone(wargalley), f"{way}ahead full") for way in ("", "oars, ", "row ")] == [
        9,
        6,
        6,
    ]
    assert "one means" in refusal(alone(wargalley), "A1 oars, ahead 2, sail, ahead 2")
    assert "only under sail" in refusal(alone(greatship), "A1 oars, ahead 2")
    assert "under oars" in alone(wargalley).play("A1 ahead 5").says("move")


def test_4_9_part_turns():
    assert made(alone(wargalley), "spin port 10, ahead full") == 2
    battle = alone(corsair, 120)
    battle.play("A1 starboard 150")
    assert battle["A1"].pose.heading == 180


def test_4_10_a_collision_only_stops_the_mover():
    battle = war(A1=ironclad(at=(10, 10), heading=90), A2=greatship(at=(16, 10)))
    assert "will stop against A2" in battle.briefing("A1 ahead 6")
    assert battle.play("A1 ahead 6").of("bump")
    assert battle.is_at("A1", 14.15, 10) and battle.is_at("A2", 16, 10)
    assert battle["A1"].undamaged and battle["A2"].undamaged
    battle = war(A1=greatship(at=(20, 30)))
    assert battle.play("A1 ahead 9").of("edge") and battle.is_at("A1", 20, 34.4)


def bow_on(kind):
    battle = war(A1=kind(at=(20, 12)), A2=greatship(at=(20, 16), heading=90))
    battle.play("A1 ahead 4")
    assert battle["A1"].touches(battle["A2"])
    return battle


def test_4_11_a_sailing_ship_backs_out_of_a_contact_and_cannot_pivot_in_it():
    battle = bow_on(greatship)
    assert made(battle, "port 90, ahead 3") == 0
    assert abs(turn_between(0, battle["A1"].pose.heading)) < 1
    assert made(battle, "back 2") == 2


def test_4_11_a_galley_makes_a_blocked_turn_on_the_spot_for_half_her_move():
    battle = bow_on(wargalley)
    start = battle["A1"].pose.x
    battle.play("A1 oars, port 90")
    assert battle["A1"].pose.heading == 270 and battle["A1"].pose.x == pytest.approx(start, abs=0.1)
    assert bow_on(wargalley).play("A1 oars, port 10, ahead 3").of("short")


@pytest.mark.parametrize("land", [(), [island(10, 21, 30, 24)]])
def test_4_11_near_the_shore_a_sailing_ship_backs_for_room_to_turn(land):
    y = 19.3 if land else 34.3
    battle = war(A1=greatship(at=(20, y)), land=land)
    assert refusal(battle, "A1 spin port 90").startswith(
        "A1 cannot turn on the spot under sail. She may back 2 inches for room."
    )
    battle.play("A1 back 2")
    assert "cannot go astern" in refusal(battle, "A1 back 2")
    battle.play("A1 port 90, ahead 2")
    assert battle.is_at("A1", 18 - RADIUS, y - 2 + RADIUS, 270) and battle["A1"].undamaged


@pytest.mark.parametrize(
    "beside", [{}, {"land": [island(10, 5, 30, 10)]}, {"A2": greatship(at=(20, 9.4), heading=90)}]
)
def test_4_11_her_stern_is_eased_clear_as_she_turns_away(beside):
    y = 10.605 if beside else 0.605
    battle = war(A1=greatship(at=(20, y), heading=90), **beside)
    report = battle.play("A1 port 90")
    assert not any(map(report.of, ("aground", "edge", "bump"))) and battle["A1"].pose.heading == 0
    assert math.dist(battle["A1"].pose.point, (20 + RADIUS, y + RADIUS)) < 0.25


@pytest.mark.parametrize(
    ("kind", "at", "heading", "wind"),
    [
        (buccaneer, (46.365, 35.511), 73.479, 315),
        (buccaneer, (46.738, 1.988), 180, 90),
        (corsair, (1.553, 34.609), 245.278, 270),
        (galleon, (33.735, 27.516), 270, 45),
        (galleon, (0.573, 15.887), 0, 90),
        (galleon, (47.056, 34.435), 152.411, 180),
        (hulk, (45.675, 34.638), 90, 90),
    ],
)
def test_4_11_a_captain_works_her_out_of_a_tight_place(kind, at, heading, wind):
    ships = {"A1": kind(at=at, heading=heading), "B1": wargalley(at=(24, 3))}
    battle = war(spare=False, land=[island(16, 28, 32, 38)], options={"limit": 20}, **ships)
    battle.table.wind = wind
    for _ in range(14):
        assert not battle.play("A1 to 24,18").of("aground")
        if math.dist(battle["A1"].pose.point, (24, 18)) < 8:
            return
    pytest.fail(f"still at {battle['A1'].pose}")


@pytest.mark.parametrize("seed", range(6))
def test_4_11_a_captain_who_eases_her_stern_still_keeps_clear_of_other_ships(seed):
    random = Random(seed)
    battle = war(
        A1=corsair(at=(20, 0.43), heading=90),
        A2=hulk(at=(random.uniform(24, 27), random.uniform(6.5, 8)), heading=90),
    )
    assert not battle.play("A1 to 30,16").of("bump") and battle["A1"].pose.y > 1


@pytest.mark.parametrize("kind", ["land", "rocks", "shoal"])
@pytest.mark.parametrize(
    ("save", "die", "holes"), [(4, [], 0), (3, [2], 1), (3, [3], 2), (3, [5], 3)]
)
def test_4_12_terrain_stops_her_and_may_hole_her(kind, save, die, holes):
    battle = alone(greatship, land=[island(15, 24, 25, 26, kind)])
    battle.play("A1 ahead 9", dice={"waterline save": [save], "holes (1 to 3)": die})
    assert battle.is_at("A1", 20, 22.4) and battle["A1"].aground and battle["A1"].holes == holes


def test_4_13_a_grounded_ship_spends_her_next_move_backing_2():
    battle = alone(greatship, land=[island(15, 24, 25, 26)])
    assert "will run aground: 50%" in battle.briefing("A1 ahead 9")
    battle.play("A1 ahead 9")
    assert refusal(battle, "A1 port 45").endswith("Try `A1 back 2`.")
    assert battle.play("A1 to 5,5").of("refloat")
    assert battle.is_at("A1", 20, 20.4) and not battle["A1"].aground


def test_4_14_a_ship_withdraws_by_her_own_edge():
    battle = alone(corsair, 90)
    for orders in ("A1 withdraw", "", "", ""):
        battle.play(orders)
    assert battle["A1"].fate == "withdrawn" and battle["A1"].pose.x < 2
