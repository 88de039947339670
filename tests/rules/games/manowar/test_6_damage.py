"""Section 6: damage. And section 7: ramming."""

import pytest

from tests.rules.games.manowar.fleet import (
    corsair,
    dreadnought,
    greatship,
    ironclad,
    war,
    wargalley,
    wolfship,
)
from tests.rules.table import refusal

QUIET = "all hold fire"


def under_fire(kind=greatship, x=16, **setting):
    return war(A1=greatship(at=(10, 10)), B1=kind(at=(x, 10)), **setting)


def critical(one, other, b="", **dice):
    battle = under_fire().hurt("B1", bows=1)
    faces = {"A1 location": [4], "critical": [one, other], "blaze": [], **dice}
    return battle, battle.play("A1 aim low", b, dice=faces)


@pytest.mark.parametrize(("face", "lost"), [(4, {}), (3, {"bows": 1})])
def test_6_1_a_failed_save_damages_the_location(face, lost):
    battle = under_fire()
    battle.play("A1 aim low", QUIET, dice={"location": [4], "bows save": [face]})
    assert battle.lost("B1") == lost


@pytest.mark.parametrize(("x", "least"), [(13, 4), (16, 3), (19, 2)])
def test_6_2_saves_are_harder_close_and_easier_far(x, least):
    battle = under_fire(dreadnought, x)
    dice = {"location": [2, 5], "bows save": [least], "boiler save": [least - 1]}
    battle.play("A1 aim low", QUIET, dice=dice)
    assert battle.lost("B1") == {"boiler": 1}


def test_6_2_a_1_always_fails_and_the_report_says_so():
    battle = war(A1=wargalley(at=(10, 10), heading=90), B1=ironclad(at=(16, 10)))
    battle["B1"].cards = ("stout keel",)
    battle.book = battle.book.model_copy(deep=True)
    battle.book.cards["stout keel"] = battle.book.cards["stout keel"].model_copy(
        update={"waterline_save": 2}
    )
    report = battle.play("A1 ahead 6", QUIET)
    assert battle["B1"].holes == 1 and "a 1 always fails" in str(report.one("ram").rolls[0])


def test_6_3_a_broadside_hit_takes_a_gun_from_both_sides():
    battle = under_fire(A2=greatship(at=(22, 10)))
    report = battle.play("A1 aim low", dice={"A1 location": [5]})
    assert [len(event.rolls) for event in report.of("volley", "B1")] == [2, 2]


@pytest.mark.parametrize(
    ("kind", "aim", "rolls", "inches"),
    [
        (greatship, "high", [4, 5], 9),
        (greatship, "high", [4, 4], 6),
        (corsair, "high", [5, 6], 3),
        (dreadnought, "low", [4], 3),
        (dreadnought, "low", [5], 0),
        (ironclad, "low", [4], 0),
        (wargalley, "high", [4], 6),
        (wargalley, "high", [4, 6], 0),
    ],
)
def test_6_3_damage_slows_her_as_her_template_says(kind, aim, rolls, inches):
    battle = under_fire(kind)
    battle.play(f"A1 aim {aim}", "B1 ahead full", dice={"A1 location": rolls})
    assert battle.is_at("B1", 16, 10 + inches)


def test_6_3_an_ironclad_loses_her_ram_with_her_bows():
    battle = under_fire(ironclad)
    battle.play("A1 aim low", dice={"A1 location": [2]})
    assert "no ram" in refusal(battle, "B1 ram A1", "B")


def test_6_4_only_a_full_location_gives_a_critical_and_never_a_mast():
    def criticals(aim, rolls):
        return len(under_fire().play(f"A1 aim {aim}", QUIET, {"location": rolls}).of("critical"))

    assert criticals("low", [2, 2]) == criticals("high", [4, 4, 4]) == 0
    assert criticals("low", [2, 2, 2]) == 1 and criticals("low", [4, 4, 4]) == 2


@pytest.mark.parametrize(
    ("other", "moves", "fires"), [(1, False, False), (2, False, True), (3, True, False)]
)
def test_6_5_a_shock_lasts_for_her_next_activation(other, moves, fires):
    battle, report = critical(1, other, "B1 ahead 1")
    assert (bool(report.of("move")), bool(report.of("volley", "B1"))) == (moves, fires)
    assert report.of("shaken")
    report = battle.play("", "B1 ahead 1")
    assert report.of("move") and report.of("volley", "B1")


@pytest.mark.parametrize(
    ("dice", "crew", "holes"), [((1, 4), 4, 0), ((3, 3), 4, 0), ((3, 4), 5, 1), ((4, 4), 5, 1)]
)
def test_6_5_crew_and_holes(dice, crew, holes):
    battle, _ = critical(*dice)
    assert (battle["B1"].crew, battle["B1"].holes) == (crew, holes)


def test_6_5_fire_flooding_and_the_magazine():
    for other in (4, 5):
        assert critical(5, other, blaze=[3])[0].alight("B1") == {"bows"}
    assert critical(5, 6, **{"holes (1 to 3)": [6]})[0]["B1"].holes == 3
    assert critical(6, 6)[0]["B1"].fate == "sunk"


def test_6_6_every_fire_rolls_and_damages_what_it_spreads_to_with_no_save():
    battle = war(A1=greatship(at=(10, 10))).hurt("A1", alight=["foremast", "stern"])
    report = battle.play(dice={"blaze": [1, 2], "fire spreads": [1, 2]}, otherwise=6)
    assert len(report.of("blaze")) == 2
    assert battle.lost("A1") == {"mainmast": 1, "gun deck": 1}


@pytest.mark.parametrize(("face", "fires"), [(2, 2), (3, 1), (4, 1), (5, 0), (6, 0)])
def test_6_7_the_blaze_table_and_no_critical_from_fire(face, fires):
    battle = war(A1=wargalley(at=(10, 10))).hurt("A1", alight=["mast"], forecastle=1, oar_deck=1)
    report = battle.play(dice={"blaze": [face]})
    assert len(battle.alight("A1")) == fires and not report.of("critical")
    assert battle.lost("A1") == {"forecastle": 1, "oar deck": 1}


def charging(kind=wargalley, gap=4, **target):
    """A rammer heading east, this far from a greatship's side."""
    bow = {wargalley: 0.9, wolfship: 1.2, greatship: 1.6}[kind]
    return war(A1=kind(at=(19.4 - gap - bow, 10), heading=90), B1=greatship(at=(20, 10), **target))


@pytest.mark.parametrize(("holes", "fate"), [(2, None), (3, "sunk")])
def test_6_8_she_sinks_when_every_waterline_box_is_full(holes, fate):
    battle = charging(holes=holes)
    battle.play("A1 ahead 6")
    assert battle["B1"].fate == fate


def test_6_9_wreckage_stops_ships_and_shots():
    battle = war(
        A1=wargalley(at=(14, 10), heading=90),
        B1=greatship(at=(20, 10), holes=3),
        B2=corsair(at=(24, 10)),
    ).with_lasting_wreckage()
    assert "wreckage is in the line" in battle.play("A1 ahead 6").says("masked", "A1")
    assert battle.ruleset.figure(battle.view(None), "B1").state == "wreckage"
    assert "the wreckage of B1" in battle.play("A1 ahead 6").says("bump")


def burst(face, kind=ironclad, b="", **dice):
    battle = under_fire(kind, options={"criticals": "ironclad"}).hurt("B1", bows=1)
    faces = {"A1 location": [2], "ironclad critical": [face]}
    faces |= {why.replace("_", " "): each for why, each in dice.items()}
    return battle, battle.play("A1 aim low", b, dice=faces)


def test_6_10_a_burst_gun_and_a_fallen_mast():
    battle, report = burst(1, gun_fire=[5], blaze=[3])
    assert battle["B1"].crew == 2 and battle.alight("B1") == {"bows"}
    assert len(report.of("volley", "B1")) == 2
    battle, report = burst(2, b="B1 ahead 6", mast_falls=[3])
    assert battle["B1"].pose.heading == 315 and not report.of("volley", "B1")
    battle.play("A1 hold fire", "B1 starboard 45")
    assert battle["B1"].pose.heading == 0


@pytest.mark.parametrize(
    ("face", "kind", "inches"), [(3, ironclad, 0), (3, dreadnought, 3), (6, ironclad, 0)]
)
def test_6_10_a_shaft_or_the_boiler(face, kind, inches):
    assert burst(face, kind, "B1 ahead full")[0].is_at("B1", 16, 10 + inches)


def test_6_10_the_steering_and_the_bridge():
    battle, _ = burst(4, free_steering=[4])
    assert "cannot steer" in refusal(battle, "B1 port 45", "B")
    battle.play(dice={"free steering": [5]})
    assert battle.draft("B1 port 45", "B")
    battle, _ = burst(5, b="B1 ahead 2, port 45")
    assert battle.is_at("B1", 16, 12, 0) and battle.draft("B1 port 45", "B")


def test_6_10_an_exploded_boiler_sinks_her_in_a_die_of_turns_and_sail_ships_are_exempt():
    battle, _ = burst(6, boiler=[6], turns_afloat=[2])
    assert not battle.play().of("sink") and battle.play().of("sink")
    battle = under_fire(options={"criticals": "ironclad"})
    assert battle.play("A1 aim low", QUIET, {"location": [4, 4]}).one("critical").rule == "6.5"


def test_7_1_a_ram_needs_more_than_3_inches_and_a_failed_save():
    assert "from over 3 inches" in charging(gap=3).play("A1 ahead 6").says("bump")
    assert not charging(greatship).play("A1 ahead 6").of("ram")
    for save, holes in ((4, 0), (3, 1)):
        battle = charging(gap=3.1)
        battle.play("A1 ahead 6", dice={"waterline save": [save]})
        assert battle["B1"].holes == holes


def test_7_2_the_run_must_be_straight_and_not_under_sail():
    assert charging(gap=3.7).play("A1 oars, port 5, ahead full").of("ram")
    assert charging(gap=3.7).play("A1 oars, ahead 1, port 5, ahead full").of("bump")
    assert "under sail" in charging().play("A1 sail, ahead 6").says("bump")


@pytest.mark.parametrize(
    ("kind", "chart"), [(wargalley, [1, 1, 1, 1, 2, 2]), (wolfship, [1, 2, 2, 2, 2, 3])]
)
def test_7_3_the_ram_charts(kind, chart):
    for face, holes in enumerate(chart, 1):
        battle = charging(kind)
        battle.play("A1 ahead 6", dice={"ram chart": [face]})
        assert battle["B1"].holes == holes


def test_6_10_a_bridge_hit_sends_her_straight_on_whatever_she_plotted():
    ships = {"A1": wargalley(at=(10, 10), heading=90), "B1": dreadnought(at=(15, 10))}
    battle = war(**ships, options={"criticals": "ironclad"}).hurt("B1", bridge=1)
    dice = {"location": [4], "ironclad critical": [5]}
    report = battle.play("A1 fire high B1", "B1 port 45, ahead 4, hold fire", dice)
    assert report.of("short") and battle.is_at("B1", 15, 14, 0)
