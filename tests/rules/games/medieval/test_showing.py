"""What players are shown: the preview, the roster, the map and a ship's card."""

import pytest

from render.cards.ship_card import draw_card
from rules.battle.display.mapping import scene_of
from rules.battle.story.results import results
from tests.rules.games.medieval.fleet import (
    abreast,
    alone,
    cog,
    crossing,
    grappled,
    line,
    longship,
    under_a_cog,
    waters,
)
from tests.rules.table import island


def briefing(battle, orders="", code="A1"):
    found = next(each for each in battle.preview(orders).briefings if each.ship == code)
    return " | ".join([*found.outlook, *(f"! {text}" for text in found.warnings)])


def test_the_preview_warns_of_self_ignition_until_she_dumps():
    battle = alone(fittings=["combustibles"])
    assert "! her combustibles may set her alight (17% a turn, 52% in 4)" in briefing(battle)
    assert briefing(battle, "A1 dump") == ""


def test_the_preview_warns_of_fire_drifting_down_on_a_friend():
    battle = waters(A1=longship(at=(10, 10), burns_out=3), A2=longship(at=(11.2, 10)))
    assert "! her fire will drift down on A2 (spreads 50%)" in briefing(battle)
    assert "! burning: goes down in 3 turns" in briefing(battle)
    assert "! is in the path of the fire in A1" in briefing(battle, code="A2")
    assert briefing(battle, "A2 ahead 4", "A2") == ""


@pytest.mark.parametrize(
    ("battle", "orders", "told"),
    [
        (lambda: crossing(None, {"aground": 1}), "A1 ram B1", "likely to ram B1 (her "),
        (crossing, "A1 ram B1", ": 5.5 points on average)"),
        (crossing, "A1 hold", "! B1 can ram her"),
        (crossing, "A1 board B1", "likely to board B1 (grapnels hold 50%; one on one"),
        (crossing, "A1 board B1", "may fight B1, killing about 3.5"),
        (grappled, "", "fights B1, killing about 3.5"),
        (under_a_cog, "", "may drop rocks on B1's starboard side (3.5 points on average)"),
        (lambda: abreast({"crew": 9}, {"aground": 1}), "A1 ram B1", "draws off for another run"),
        (grappled, "A1 cut", "tries to cut loose (50%)"),
        (lambda: abreast(gap=3), "", "shoot her bows at B1 (hits 33%)"),
        (lambda: abreast({"fittings": ["siphon"]}), "", "sets B1 alight with Greek fire"),
        (lambda: abreast(None, {"fittings": ["siphon"]}), "", "! may be touching B1, whose Greek"),
        (lambda: grappled(None, {"founders": 2}), "", "! B1 will drag her down"),
        (lambda: alone(headway=2), "A1 hold", "runs on 2 inches"),
        (lambda: alone(cog), "", "she is off the wind, and drifts 1 inch"),
        (lambda: alone(land=[island(9, 12, 11, 13, "shoal")]), "A1 ahead 3", "(aground 33%)"),
        (lambda: alone(land=[island(9, 12, 11, 13, "rocks")]), "A1 ahead 3", "! will strike the"),
        (
            lambda: alone(land=[island(9, 12, 11, 13)]),
            "A1 ahead 3",
            "! will be stopped by the shore",
        ),
        (lambda: line({}, {}), "A1 attack B1", "! she is lashed to A2, and cannot move"),
        (lambda: line({}, {}), "A1 attack B1", "this turn: order “unlash” to free her"),
        (alone, "A1 lash", "! cannot lash"),
    ],
)
def test_the_preview_gives_odds_and_warnings(battle, orders, told):
    assert told in briefing(battle(), orders)


@pytest.mark.parametrize(
    ("lost", "told"),
    [
        (0, "likely to board B1 (grapnels"),
        # Rocks do a die of damage, and her side has 10 points.
        (6, "about an even chance to board B1 (she is holed first 50%; grapnels"),
    ],
)
def test_the_chance_of_boarding_allows_for_the_rocks_that_fall_first(lost, told):
    battle = under_a_cog(theirs={"aground": 1, "lost": {"starboard": lost}})
    assert briefing(battle, "A1 board B1").startswith(told)


SIPHON, AGROUND = {"fittings": ["siphon"]}, {"aground": 1}


@pytest.mark.parametrize(
    ("battle", "orders", "told"),
    [
        (lambda: crossing(SIPHON, AGROUND), "A1 attack B1", "likely to burn B1"),
        (
            lambda: crossing(SIPHON, AGROUND),
            "A1 attack B1; A1 never use greek fire",
            "likely to board B1",
        ),
        (
            lambda: abreast(None, SIPHON | AGROUND),
            "A1 board B1",
            "unlikely to board B1 (fire or a ram prevents it 100%",
        ),
        (
            lambda: abreast(None, AGROUND, A2=longship(at=(13, 10), heading=270, **SIPHON)),
            "all board B1",
            "unlikely to board B1 (fire or a ram prevents it 100%",
        ),
    ],
)
def test_nobody_is_likely_to_board_where_greek_fire_comes_first(battle, orders, told):
    battle = battle()
    assert briefing(battle, orders).startswith(told)
    thrown = battle.play(orders).of("grapple", "A1")
    assert bool(thrown) == told.startswith("likely to board")


@pytest.mark.parametrize(("lost", "told"), [(0, "likely"), (9, "unlikely")])
def test_the_chance_of_boarding_allows_for_a_ram_that_may_hole_her_first(lost, told):
    rammer = longship(at=(7, 10), heading=90, lively=True)
    battle = abreast({"lost": {"port": lost}}, AGROUND, B2=rammer)
    assert briefing(battle, "A1 board B1").startswith(f"{told} to board B1")


@pytest.mark.parametrize(("answer", "thrown"), [("B1 hold", True), ("B1 ram A1", False)])
def test_a_long_ship_in_contact_may_as_well_draw_off_as_stay(answer, thrown):
    battle = waters(
        A1=longship(at=(10, 10), heading=90), B1=longship(at=(11.605, 10), heading=270, lively=True)
    )
    told = briefing(battle, "A1 board B1")
    assert told.startswith("about an even chance to board B1") and "escape by backing" in told
    assert bool(battle.play("A1 board B1", answer).of("grapple")) == thrown


def test_a_ship_that_is_fleeing_is_not_expected_to_wait_to_be_boarded():
    battle = crossing(theirs={"fleeing": True}, heading=90)
    told = briefing(battle, "A1 board B1")
    assert told.startswith("closing, with no blow in reach") and "fight" not in told
    assert not battle.play("A1 board B1").of("grapple")


def test_a_boarder_is_not_warned_that_her_own_target_is_in_her_way():
    battle = crossing()
    battle.play("A1 board B1", otherwise=1)
    assert "may fight B1" in (told := briefing(battle)) and "in her way" not in told


@pytest.mark.parametrize(
    ("battle", "told"),
    [
        (lambda: line({}, {}), "She waits: she is lashed to A2. The order stands."),
        (grappled, "The order stands."),
        (lambda: abreast(gap=9), "She is still making for {B1}."),
    ],
)
def test_only_a_ship_that_is_on_her_way_is_said_to_be_making_for_her_target(battle, told):
    battle = battle()
    before, orders = battle.table, battle.ruleset.orders(battle.view("A"), "A1 attack B1")
    events = battle.play("A1 attack B1", otherwise=1)
    (result,) = results(before, battle.table, orders, orders, events, battle.ruleset.story, str)
    assert result.text.endswith(told)


def test_the_sheet_and_the_card_say_why_her_speed_is_what_it_is():
    battle = alone(heading=90, lost={"port": 6, "bow": 8}, fittings=["castles", "bardi"], crew=17)
    view = battle.view(None)
    why = "Speed 2 inches (4, plus 1 for a fair wind, less 1 for her bow and 2 for her port side"
    assert why in " ".join(battle.ruleset.sheet(view, "A1"))
    assert battle.ruleset.condition(view, "A1") == (
        "longship with bardi, crew 17/25, bow 2/10, port 4/10"
    )
    card = battle.ruleset.card(view, "A1")
    assert why in " ".join(card.lines)
    assert [(gauge.name, gauge.left) for gauge in card.gauges[:2]] == [("Crew", 17), ("Speed", 2)]
    assert {panel.name: (panel.lost, panel.caption) for panel in card.panels if panel.lost} == {
        "Port": (6, "Speed −2"),
        "Bow": (8, "Speed −1; castle wrecked; bardi"),
    }
    assert draw_card(card).startswith(b"\x89PNG")


def test_the_map_shows_builds_fire_turns_afloat_lashings_and_wind():
    battle = line({"burns_out": 3}, {}, B1=cog(at=(20, 10), lost={"mast": 10}))
    scene = scene_of(battle.ruleset, battle.view(None))
    figures = {figure.code: figure for figure in scene.figures}
    assert (figures["A1"].burning, figures["A1"].countdown) == (True, 3)
    assert (figures["A1"].silhouette.build, figures["B1"].silhouette.build) == ("longship", "cog")
    assert figures["B1"].rig == "down" and scene.wind == 90 and len(scene.marks) == 1
    assert battle.ruleset.card(battle.view(None), "A1").alarms == (
        "Burning: goes down in 3 turns",
        "Lashed to A2",
    )
