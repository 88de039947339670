"""Section 13 of the rules: biological weapons."""

import pytest

from tests.rules.games.ancient.fleet import bireme, galleys, merchantman, trireme
from tests.rules.table import refusal


def armed(weapon=None, target=None, **more):
    return galleys(
        options={"biological": True},
        A1=trireme(at=(10, 10), weapon=weapon),
        B1=trireme(at=(10.5, 10), **target or {}),
        **more,
    )


def aftermath(battle, face, turns=5):
    """B1's losses in each turn from the throw, and whether she could move in the next."""
    losses, stuck = [], []
    for turn in range(turns):
        crew = battle["B1"].crew
        battle.play("" if turn else "A1 throw, always hold fire", "B1 hold fire", otherwise=face)
        losses.append(crew - battle["B1"].crew)
        stuck.append(bool(battle.check("B1 ahead 1", "B").problems))
    return losses, stuck


@pytest.mark.parametrize(
    ("face", "name"),
    list(enumerate(["scorpions", "snakes", "bees", "cobras", "Greek fire", "killer bees"], 1)),
)
def test_13_1_each_ship_rolls_for_her_weapon(face, name):
    battle = armed()
    opening = battle.open(dice={"A1 weapon": [face]})
    assert opening.says("weapon", "A1") == f"A1 takes aboard {name}: {face}."
    assert len(opening.of("weapon")) == 4
    assert f"trireme with {name}" in battle.ruleset.condition(battle.view("B"), "A1")
    assert battle.play().says("vermin", "A1").startswith(f"A1 throws {name} aboard B1")


def test_13_2_it_is_thrown_once_with_no_roll_to_hit_instead_of_missiles():
    battle = armed("bees")
    report = battle.play("A1 throw bees B1, fire B1")
    assert report.says("vermin") == "A1 throws bees aboard B1. She is immobile for 2 turns."
    assert not report.of("shot", "A1") and "throws her weapon instead" in report.says("lapse")
    assert refusal(battle, "A1 throw") == "A1 has already thrown her weapon."
    assert battle.play().of("shot", "A1")


@pytest.mark.parametrize("order", ["fire B1", "never throw weapon", "back 3, throw B1"])
def test_13_2_it_is_kept_when_she_shoots_is_told_to_or_is_not_alongside(order):
    battle = armed("bees")
    assert not battle.play(f"A1 {order}").of("vermin") and battle["A1"].weapon == "bees"


@pytest.mark.parametrize(
    ("weapon", "losses", "turns"),
    [
        ("killer-bees", [3, 3, 3, 3, 3], 5),
        ("cobras", [1, 1, 1, 0, 0], 3),
        ("bees", [0, 0, 0, 0, 0], 2),
        ("snakes", [1, 0, 0, 0, 0], 1),
        ("scorpions", [0, 0, 0, 0, 0], 1),
    ],
)
def test_13_3_each_bag_kills_and_stops_as_the_table_says(weapon, losses, turns):
    assert aftermath(armed(weapon), face=3) == (losses, [True] * turns + [False] * (5 - turns))


def test_13_3_crew_taken_off_escape_the_killer_bees():
    battle = armed("killer-bees", B2=bireme(at=(10.95, 10), crew=0), target={"crew": 8})
    battle.play(dice={"casualties": [2]})
    assert battle.ruleset.figure(battle.view(None), "B1").note == "killer bees"
    assert "overrun by killer bees" in refusal(battle, "B1 withdraw", "B")
    assert not battle.play("", "B1 transfer 6 to B2").of("bite")
    assert battle["B2"].crew == 6


@pytest.mark.parametrize("friend", [trireme(at=(11, 10)), merchantman(at=(11.1, 10))])
def test_13_3_there_is_room_for_all_who_flee_the_killer_bees(friend):
    battle = armed("killer-bees", B2=friend)
    before = battle["B2"].crew
    assert "room" in refusal(battle, "B1 transfer 17 to B2", "B")
    battle.play(dice={"casualties": [3]})
    assert "transfer 17 to B2" in battle.ruleset.suggest(battle.view("B"), ["B1"])
    assert not battle.play("A1 hold fire", "B1 transfer 17 to B2").of("bite")
    assert (battle["B1"].crew, battle["B2"].crew) == (0, before + 17)


def test_13_2_grapnels_do_not_put_her_side_by_side():
    thrower, target = trireme(at=(10, 10), weapon="bees"), trireme(at=(10.85, 10))
    battle = galleys(options={"biological": True}, A1=thrower, B1=target, grapples=[("A1", "B1")])
    assert "not side by side" in battle.play("A1 throw B1").says("lapse")


def test_13_3_greek_fire_catches_on_3_and_goes_out_on_5():
    missed, battle = armed("greek-fire"), armed("greek-fire")
    assert missed.play(dice={"to catch fire": [2]}).says("vermin").endswith("She does not catch.")
    assert battle.play(dice={"to catch fire": [3]}).says("vermin").endswith("She is on fire.")
    assert "burns on: 4 −1 Greek fire" in battle.play(dice={"to put it out": [4]}).says("fire")
    assert "puts out her fire" in battle.play(dice={"to put it out": [5]}).says("fire")


def test_13_4_a_die_less_2_is_never_below_0():
    assert aftermath(armed("cobras"), face=1, turns=3)[0] == [0, 0, 0]


def test_13_4_immobility_starts_with_the_next_turn():
    battle = armed("scorpions")
    assert "fails to grapple" in battle.play("A1 grapple B1").says("grapple")
    assert "which is immobile" in battle.play("A1 grapple B1").says("grapple")


@pytest.mark.parametrize(("weapon", "turns"), [("scorpions", 2), ("cobras", 3)])
def test_13_4_the_longer_of_two_causes_applies(weapon, turns):
    battle = armed(weapon, target={"disabled": 3})
    assert sum(aftermath(battle, face=1)[1]) == turns
