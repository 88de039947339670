"""Weapons and ways of moving that a club writes in its own house rules."""

from fractions import Fraction

import pytest

from rules.catalogue import find_ruleset
from rules.dice.inputs import read_inputs
from rules.edition import Edition
from rules.fleets.fleet_rules import fleet_rules_of
from rules.games.manowar.book import Book
from rules.games.manowar.play import salvos
from rules.house.checking import check
from tests.rules import selfplay
from tests.rules.games.manowar.fleet import corsair, galleon, war
from tests.rules.table import book_of

SKAVEN = """
game = "manowar"
weapons.warpfire = { range = 5, least = 1, dice = 2, save = -1, bands = false, ignites = true }
[classes.warp-raider]
race = "Skaven"
points = 75
honours = 3
crew = 3
waterline = { boxes = 3, save = 4, slows = 1 }
hull = [2.4, 0.85]
silhouette = { build = "hulk" }
drives.paddles = { speed = 6, fast = 6 }
batteries.nozzles = { mount = "fore", guns = 2, weapon = "warpfire" }
locations = [
    { name = "nozzles", row = "high", along = [0, 6], rolls = [4], boxes = 2, save = 4, battery = "nozzles", takes = [0, 2] },
    { name = "slaves", row = "low", along = [0, 3], rolls = [5], save = 4, crew = 1 },
    { name = "warpstone", row = "low", along = [3, 6], rolls = [6], save = 4, critical = true },
]
"""  # noqa: E501


def house(text=SKAVEN):
    assert check(text.encode()).faults == ()
    return Edition("manowar", text).book()


def raid(gap, heading=90):
    """The raider lies west of a galleon's port side, this far off."""
    battle = war(
        A1=corsair(at=(20 - 0.55 - gap - 1.2, 18), heading=heading), B1=galleon(at=(20, 18))
    )
    battle.book = house()
    battle["A1"].kind, battle["A1"].damage = "warp-raider", (0, 0, 0)
    return battle


def test_5_11_a_clubs_weapon_has_its_own_dice_and_save_and_sets_fire():
    battle = raid(4)
    assert "nozzles at B1 (4 dice" in battle.briefing("A1 fire low B1")
    dice = {"location": [4, 6, 1, 1], "bows save": [4], "stern save": [5], "blaze": [3]}
    report = battle.play("A1 fire low B1", "B1 hold fire", dice)
    assert battle.lost("B1") == {"bows": 1} and battle.alight("B1") == {"bows"}
    assert report.says("alight") == "B1 is set on fire: her bows."


@pytest.mark.parametrize(("gap", "why"), [(5.1, "out of range"), (0.9, "too close for a warpfire")])
def test_5_11_a_clubs_weapon_has_its_own_ranges(gap, why):
    report = raid(gap).play("A1 fire B1", "B1 hold fire")
    assert not report.of("volley") and any(why in event.text for event in report)


def test_6_11_a_box_may_take_a_crew_a_critical_or_a_whole_battery():
    battle = raid(4)
    report = battle.play(
        "A1 hold fire", "B1 fire low A1", {"location": [5, 6, 1, 1], "critical": [3, 4]}
    )
    assert (battle["A1"].crew, battle["A1"].holes) == (2, 1) and report.one("critical")
    # The hole takes an inch from her move.
    assert "5 inches" in battle.check("A1 ahead 6").problems[0].reason
    battle.play("A1 hold fire", "B1 fire high A1", {"location": [4, 1, 1, 1]})
    assert "(4 dice" in battle.briefing("A1 fire B1")
    battle.play("A1 hold fire", "B1 fire high A1", {"location": [4, 1, 1, 1]})
    assert "no guns" in battle.check("A1 fire B1").problems[0].reason


def test_the_computer_brings_a_clubs_weapon_into_its_range():
    battle = raid(9)
    report = battle.play(selfplay.admiral(battle, "A") + "\nA2 hold", "B1 hold fire")
    assert "fires her nozzles at B1" in report.says("volley", "A1")


def test_a_clubs_weapon_has_odds_at_a_table():
    shot = read_inputs(salvos.Discharge, "target=wargalley weapon=warpfire guns=1 range=4")
    # Each of two dice finds a save of 5, 4 or 5, at −1.
    unharmed = (1 - Fraction(5 + 4 + 5, 36)) ** 2
    assert salvos.weapon.odds(shot, house()).of(lambda got: not got.damage) == unharmed


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('weapon = "warpfire"', 'weapon = "warpfyre"', "Did you mean warpfire?"),
        ("least = 1", "least = 5", "weapons.warpfire.least: must be less than its range."),
        ("range = 5", "range = 50", "weapons.warpfire.range: must be from 1 to 18"),
        ("takes = [0, 2]", "takes = [2]", "the guns lost with each box"),
    ],
)
def test_a_faulty_weapon_is_named(old, new, fault):
    (found,) = check(SKAVEN.replace(old, new).encode()).faults
    assert fault in found


def test_a_bigchukkas_save_may_be_given_among_the_firing_figures():
    assert house('game = "manowar"\nfiring.bigchukka = -2').weapons["bigchukka"].save == -2
    stored = book_of("manowar").model_dump(exclude={"weapons"})
    stored["firing"]["bigchukka"] = -3
    weapons = Book.model_validate(stored).weapons
    assert (list(weapons), weapons["bigchukka"].save) == (["cannon", "catapult", "bigchukka"], -3)
    assert weapons["catapult"] == find_ruleset("manowar").standard_book().weapons["catapult"]


def test_a_stored_class_keeps_a_name_that_a_standard_class_has_too():
    book = Edition("manowar", SKAVEN.replace("warp-raider", '"Eagle Ship"')).book()
    assert fleet_rules_of("manowar", book).class_name("eagle ships") == "Eagle Ship"
    assert book.template("Eagle Ship").race == "Skaven"
