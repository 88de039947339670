"""Section 5: firing."""

import pytest

from tests.rules.games.manowar.fleet import (
    bigchukka,
    buccaneer,
    corsair,
    greatship,
    hulk,
    ironclad,
    war,
    wargalley,
)
from tests.rules.table import island, refusal

QUIET = "all hold fire"


def abeam(gap, **more):
    """Two greatships side by side, with B1 to starboard of A1."""
    return war(A1=greatship(at=(10, 10)), B1=greatship(at=(11.2 + gap, 10)), **more)


def lobbing(gap, kind=buccaneer, **more):
    """A catapult's bow, this far from a greatship's side."""
    bow = 0.9 if kind is buccaneer else 0.95
    return war(A1=kind(at=(19.4 - gap - bow, 10), heading=90), B1=greatship(at=(20, 10)), **more)


def test_5_1_each_gun_rolls_a_location_and_a_number_she_lacks_misses():
    battle = abeam(9)
    report = battle.play("A1 fire low B1", QUIET, dice={"location": [5, 1, 2]})
    assert battle.lost("B1") == {"gun deck": 1, "forecastle": 1}
    assert report.says("volley").endswith("gun deck damaged, forecastle damaged, 1 miss.")
    assert "out of range" in abeam(9.1).play("A1 fire B1", QUIET).says("lapse")


@pytest.mark.parametrize(
    ("at", "greatships", "ironclads"),
    [
        ((20, 24), {"fore guns"}, {"fore turret"}),
        ((20, 12), {"aft guns"}, {"aft turret"}),
        ((14, 18), {"port broadside"}, {"port broadside", "fore turret", "aft turret"}),
        ((26, 22), {"starboard broadside"}, {"starboard broadside", "fore turret", "aft turret"}),
    ],
)
def test_5_2_arcs(at, greatships, ironclads):
    for kind, expected in ((greatship, greatships), (ironclad, ironclads)):
        report = war(A1=kind(at=(20, 18)), B1=wargalley(at=at)).play("A1 fire B1", QUIET)
        assert {e.text.split(" her ")[1].split(" at ")[0] for e in report.of("volley")} == expected


@pytest.mark.parametrize(
    ("gap", "band"), [(3, "close"), (3.1, "medium"), (6, "medium"), (6.1, "long")]
)
def test_5_2_range_bands(gap, band):
    assert f"({band} range" in abeam(gap).play("", QUIET).says("volley")


@pytest.mark.parametrize(
    ("order", "lost"),
    [("fire high", "foremast"), ("fire B1 low", "bows"), ("always aim high", "foremast")],
)
def test_5_3_aim_picks_the_row_and_the_middle_counts_for_either(order, lost):
    battle = abeam(5)
    battle.play(f"A1 {order}", QUIET, dice={"location": [4, 3]})
    assert battle.lost("B1") == {lost: 1, "aftcastle": 1}


def test_5_3_a_small_ship_has_no_high_and_low():
    battle = war(A1=greatship(at=(10, 10)), B1=wargalley(at=(15, 10)))
    battle.play("A1 aim low", QUIET, dice={"location": [4, 6, 3]})
    assert battle.lost("B1") == {"mast": 1, "oar deck": 1}


@pytest.mark.parametrize(("code", "order"), [("A2", "fire regardless B1"), ("B2", "fire B1")])
def test_5_4_the_first_ship_in_line_is_hit_at_her_own_range(code, order):
    battle = abeam(8, **{code: corsair(at=(13, 10))})
    report = battle.play(f"A1 {order}, aim low", QUIET, dice={"A1 location": [4]})
    assert battle.lost(code) == {"bows": 1} and not battle.lost("B1")
    assert f"{code} is in the way (close range" in report.says("volley", "A1")


def test_5_4_land_stops_the_shot():
    battle = abeam(8, land=[island(14, 5, 15, 15)])
    assert "hits only land" in battle.play("A1 fire regardless B1", QUIET).says("blocked")


def test_5_5_a_captain_holds_fire_rather_than_hit_a_friend_and_the_preview_shows_her():
    battle = abeam(8, A2=wargalley(at=(13, 10)))
    assert "A2 is in the line of fire" in battle.briefing("A1 fire B1")
    scene = battle.preview("A1 fire B1").scene
    assert [mark.told for mark in scene.marks] == [False]
    assert sum(zone.side is None for zone in scene.zones) == 1
    report = battle.play("", QUIET)
    assert not report.of("volley") and "A2 is in the line" in report.says("masked")


def test_5_6_batteries_take_the_named_ship_or_find_their_own():
    def targets(orders):
        battle = abeam(2, B2=corsair(at=(17, 15)), B3=corsair(at=(4, 10)))
        return {event.target for event in battle.play(orders, QUIET).of("volley")}

    assert targets("") == {"B1", "B3"}
    assert "B2" in targets("A1 fire B2") and "B1" not in targets("A1 fire B2")
    assert targets("A1 hold fire") == targets("A1 always hold fire") == set()
    assert "no guns" in refusal(war(A1=wargalley(at=(9, 9))).hurt("A1", forecastle=1), "A1 fire")


def test_5_7_a_catapult_cannot_fire_close_and_gives_no_save_for_range():
    assert "too close" in lobbing(3).play("A1 fire B1", QUIET).says("lapse")
    battle = lobbing(9)
    battle.play("", QUIET, dice={"location": [2], "forecastle save": [3], "bows save": [3]})
    assert battle.lost("B1") == {"forecastle": 1}


@pytest.mark.parametrize(("thrower", "at"), [(buccaneer, (12.6, 13.6)), (hulk, (13.2, 14))])
def test_5_7_a_close_ship_is_too_close_even_if_her_far_end_is_in_another_arc(thrower, at):
    battle = war(A1=thrower(at=(10, 10)), B1=greatship(at=at, heading=90))
    assert battle.gap("A1", "B1") < 3
    report = battle.play("A1 fire B1", QUIET)
    assert not report.of("stone") and "too close" in report.says("lapse")


def test_5_7_a_catapult_is_no_grapeshot():
    report = lobbing(0, first="B").play("", "B1 board A1, hold fire")
    assert report.of("board")[0].rolls[1].modifiers == {"crew": 3}


def test_5_8_a_catapult_aims_high_and_needs_a_clear_line():
    battle = lobbing(5)
    battle.play("A1 fire low B1", QUIET, dice={"location": [4], "forecastle save": [3]})
    assert battle.lost("B1") == {"foremast": 1}
    battle = lobbing(7, A2=wargalley(at=(16, 10)))
    assert not battle.play("A1 fire regardless B1", QUIET).of("stone")


@pytest.mark.parametrize("falls", [1, 2])
def test_5_9_the_stone_falls_level_by_level_and_through_the_bottom(falls):
    battle = lobbing(5)
    castle, low = [("forecastle", "gun deck"), ("aftcastle", "stern")][falls - 1]
    dice = {"location": [5], "stone falls": [falls, 2], f"{castle} save": [2]}
    report = battle.play("", QUIET, dice=dice)
    assert battle.lost("B1") == {"mainmast": 1, castle: 1, low: 1} and battle["B1"].holes == 1
    saves = [roll for roll in report.one("stone").rolls if roll.needs]
    assert [sum(roll.modifiers.values()) for roll in saves] == [0, 1, 2, 3]


def test_5_10_the_bigchukka_is_minus_one_to_every_save():
    battle = lobbing(5, bigchukka)
    dice = {"location": [2], "forecastle save": [4], "bows save": [3], "waterline save": [3]}
    battle.play("", QUIET, dice=dice)
    assert battle.lost("B1") == {"forecastle": 1, "bows": 1} and not battle["B1"].holes
