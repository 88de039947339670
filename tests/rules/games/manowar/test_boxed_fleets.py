"""The rules that the Elves, the gun galleys and the Nautilus bring, and wizards."""

import json

import pytest

from bot.cli.procedures import resolve
from rules.battle.pitched.computer_fleet import buy_fleet
from rules.campaign import battles
from rules.campaign.founding import found
from rules.campaign.state import Battle as Meeting
from rules.catalogue import find_ruleset
from rules.dice.sources import Seeded
from rules.edition import Edition
from rules.fleets.fleet import Listed
from rules.fleets.fleet_rules import fleet_rules_of
from rules.fleets.roster import roster_of
from tests.rules import pitches
from tests.rules.games.manowar.fleet import (
    bigchukka,
    black_ark,
    death_fortress,
    dragonship,
    eagleship,
    galleon,
    hawkship,
    hellhammer,
    ironfist,
    nautilus,
    war,
    wargalley,
    wolfship,
)
from tests.rules.sheets.pad import Pad
from tests.rules.table import Battle, book_of, refusal
from tests.rules.tabletop import hurried

FLEETS = fleet_rules_of("manowar")
DICE = Seeded("boxed", 1, {})
QUIET = "B1 hold fire"


def facing_galleon(ship, gap):
    """She heads east, with her bow this far from a galleon's port side."""
    length = book_of("manowar").classes[ship((0, 0)).entry["class"]].hull.length
    return war(A1=ship((24 - 0.55 - gap - length / 2, 18), 90), B1=galleon((24, 18)))


def problems(text):
    return FLEETS.problems(pitches.fleet("manowar", text), 5000)


def test_1_3_a_wolfship_has_a_gun_on_each_side():
    report = war(A1=wolfship((20, 18)), B1=galleon((24, 18))).play("A1 fire B1", QUIET)
    assert "starboard broadside" in report.says("volley") and "1 miss" in report.says("volley")


def test_1_3_a_card_says_which_figures_are_house():
    def line(kind):
        return FLEETS.card(Listed(name="", kind=kind)).lines[0]

    assert "with house hull size and weapons. Her cost is the published" in line("black ark")
    assert "house design" in line("hawkship") and "90° turns, from players'" in line("hawkship")
    assert line("hellhammer").endswith("Her cost is a house figure.")


def test_1_11_an_independent_acts_alone_and_draws_no_card():
    battle = pitches.pitched("manowar", "dreadnought; 2 nautili")
    battle.open(source=DICE)
    assert [len(unit) for unit in battle.table.units("A")] == [1, 1, 1] and not battle["A2"].cards
    assert "is in no squadron" in refusal(battle, "A2 lead")
    assert not problems("dreadnought; 2 nautili")


def test_1_12_a_wizard_is_paid_for_and_does_nothing():
    listed = pitches.fleet("manowar", "greatship with master wizard; greatship with wizard")
    assert FLEETS.points(listed) == 150 + 100 + 150 + 50
    assert "Magic is not played" in roster_of(FLEETS, listed).remarks[0]
    battle = pitches.pitched("manowar", listed)
    battle.open(source=DICE)
    battle.play("A1 ahead 2", source=DICE)
    shown = battle.ruleset.display.condition(battle.view("A"), battle["A1"])
    assert battle["A1"].points == 250 and "master wizard (magic is not played)" in shown
    assert "Dwarfs have no wizards" in problems("ironclad with wizard")[0]


def test_1_13_a_fleet_has_one_black_ark_for_each_thousand_points():
    assert "one for each 1000 points" in problems("2 black arks; 5 death fortresses")[0]
    assert not problems("2 black arks; 6 death fortresses")
    for points, arks in ((1000, 1), (1900, 1), (2000, 2)):
        bought = buy_fleet(find_ruleset("manowar"), FLEETS.book, points, "", navy="Dark Elf")
        assert sum(ship.kind == "black ark" for ship in bought.ships) == arks


def test_4_15_two_moves_of_six_may_both_come_before_firing():
    battle = war(A1=eagleship((10, 18), 90), B1=galleon((40, 5)))
    assert "has 12 inches" in refusal(battle, "A1 ahead 13")
    report = battle.play("A1 ahead 12, sheer off")
    assert battle.is_at("A1", 22, 18) and not report.of("sheer")
    assert any("no second move" in event.text for event in report)


def test_4_15_one_move_may_come_after_firing():
    battle, orders = facing_galleon(eagleship, 16), "A1 ahead full, fire B1, sheer off to 14,18"
    start = battle["A1"].pose.x
    assert "sheers off after firing" in battle.briefing(orders)
    kinds = [event.kind for event in battle.play(orders, QUIET) if event.ship == "A1"]
    assert kinds[:4] == ["move", "volley", "sheer", "move"]
    assert start + 6 < battle["A1"].pose.x <= 15 and not battle["A1"].split


def test_4_15_untold_she_sheers_away_from_the_enemy_and_others_cannot():
    battle = war(A1=hawkship((20, 18), 0), B1=galleon((24, 18)))
    battle.play("A1 hold, sheer off", QUIET)
    assert battle.gap("A1", "B1") > 6
    assert "only one move" in refusal(battle, "B1 sheer off", "B")


def test_4_16_a_hawkship_turns_ninety_degrees_for_two_inches():
    battle = war(A1=hawkship((10, 18), 0), B1=galleon((40, 5)))
    battle.play("A1 starboard 90, ahead 10")
    assert battle.is_at("A1", 21.273, 19.273, 90)


@pytest.mark.parametrize(("ship", "means"), [(black_ark, "magic"), (death_fortress, "harness")])
def test_4_16_magic_and_harness_ignore_the_wind(ship, means):
    battle = war(A1=ship((20, 20), 180), B1=galleon((40, 5)))
    battle.play(f"A1 {means}, ahead 6")
    assert battle.is_at("A1", 20, 14)


@pytest.mark.parametrize(
    ("ship", "gap", "holds"), [(hellhammer, 11, 5), (hellhammer, 5, 6), (ironfist, 8, 6)]
)
def test_5_11_a_great_gun_and_a_mortar_take_two_from_the_save(ship, gap, holds):
    for face in (holds, holds - 1):
        battle = facing_galleon(ship, gap)
        battle.play("A1 fire B1", QUIET, {"location": [2], "forecastle save": [face]})
        assert ("forecastle" in battle.lost("B1")) == (face < holds)


def test_5_11_a_torpedo_strikes_low_and_goes_on_through_the_bottom():
    battle = facing_galleon(nautilus, 5)
    battle.play("A1 fire high B1", QUIET, {"location": [4, 1]})
    assert (battle.lost("B1"), battle["B1"].holes) == ({"bows": 1}, 1)


@pytest.mark.parametrize("gap", [1, 12])
def test_5_12_bolt_throwers_reach_twelve_with_no_modifier(gap):
    battle = facing_galleon(hawkship, gap)
    battle.play("A1 fire low B1", QUIET, {"location": [4, 6], "bows save": [4], "stern save": [3]})
    assert battle.lost("B1") == {"stern": 1}
    assert not facing_galleon(hawkship, 12.1).play("A1 fire B1", QUIET).of("volley")


def test_5_12_bolt_throwers_give_no_grapeshot():
    battle = war(A1=wargalley((21, 18), 90), B1=eagleship((24, 18)))
    assert "+2 against +5" in battle.briefing("A1 ahead 3, board B1")


def test_5_12_a_bolt_thrower_is_rolled_at_a_table():
    inputs = "target=greatship weapon=bolt-thrower guns=1 range=11"
    assert json.loads(resolve("manowar.weapon", inputs, "2,3", as_json=True))["outcome"]["damage"]


@pytest.mark.parametrize(("gap", "fired"), [(6, True), (6.1, False)])
def test_5_13_a_nautilus_is_fired_at_only_from_six_inches(gap, fired):
    report = facing_galleon(nautilus, gap).play("A1 hold fire", "B1 fire A1")
    assert bool(report.of("volley")) == fired
    assert any("too low" in event.text for event in report) != fired


@pytest.mark.parametrize(("wrecked", "lost"), [(0, 0), (2, 1)])
def test_5_14_a_wrecked_location_does_not_slow_a_stone(wrecked, lost):
    battle = facing_galleon(bigchukka, 5).hurt("B1", foremast=wrecked)
    battle.play("A1 fire B1", QUIET, {"location": [4], "forecastle save": [4]})
    assert battle.lost("B1").get("forecastle", 0) == lost


def test_7_4_a_dragonship_rams_under_sail_with_no_run_up():
    for orders in ("A1 ahead 2", "A1 ram B1", "A1 port 45"):
        battle = facing_galleon(dragonship, 0.5)
        assert battle.play(f"{orders}, hold fire", QUIET).one("ram") and battle["B1"].holes == 1
    assert not battle.play("A1 ahead 2, hold fire", QUIET).of("ram")


def test_a_sheet_knows_her_weapon_and_marks_the_fires_that_it_sets():
    pad = Pad("manowar", "death fortress; nautilus", "greatship")
    hurried.resolve(pad, "dragon fire 2", 4, 5, 2, 5, actor="A1")
    assert pad["B1"].endswith("1 box lost, fire")
    shot = hurried.resolve(pad, "weapon 5", 4, 1, 2, 1, actor="A2")
    assert "weapon torpedo, guns 2, range 5, aim low" in shot.post.text
    assert "waterline 3/4" in pad["B1"]


def test_the_fifth_and_sixth_factions_of_a_campaign_are_elves_who_can_fight():
    opening = found(Edition("manowar"), factions=6)
    war, book = opening.state, opening.book
    ships = {side: [ship.name for ship in war.factions[side].ships] for side in "EF"}
    meeting = Meeting(number=1, season=1, places=dict.fromkeys("EF", book.homes["E"]), ships=ships)
    laid = battles.opening(war, book, meeting)
    battle = Battle(find_ruleset("manowar"), laid.state, laid.book)
    assert {battle["A1"].kind, battle["B1"].kind} == {"eagleship", "black ark"}
    battle.open(source=DICE)
    assert battle.play("all attack B1", "all attack A1", source=DICE).of("move")
