"""The dice procedures, as `navarch resolve` and `navarch odds` give them."""

import json
from fractions import Fraction

import pytest

from bot.cli.procedures import odds, resolve
from rules.errors import Refusal


def outcome(name, inputs, faces):
    return json.loads(resolve(f"manowar.{name}", inputs, faces, as_json=True))["outcome"]


def chance(name, inputs="", **wanted):
    found = json.loads(odds(f"manowar.{name}", inputs, as_json=True))
    assert found["exact"] and sum(Fraction(each["p"]) for each in found["outcomes"]) == 1
    fitting = (each for each in found["outcomes"] if wanted.items() <= each["outcome"].items())
    return sum(Fraction(each["p"]) for each in fitting)


def test_initiative_is_exact_in_spite_of_its_ties():
    assert chance("initiative", first="A", wind="steady") == Fraction(15, 36)
    assert chance("initiative", first="B", wind="clockwise") == Fraction(3, 72)
    assert outcome("initiative", "", "3,3,2,2,1,5") == {"first": "B", "wind": "anticlockwise"}


def test_boarding():
    inputs = "attacker-crew=3 defender-crew=2 grapeshot=1"
    assert chance("boarding", inputs, winner="draw") == Fraction(1, 6)
    assert outcome("boarding", f"{inputs} attacker-admiral=yes", "4,4") == {
        "winner": "attacker",
        "attacker-lost": 0,
        "defender-lost": 1,
    }


def test_cannon():
    inputs = "target=greatship batteries=3 range=5 aim=low"
    # Each shot finds a location 5 times in 6, and half the saves fail.
    assert chance("cannon", inputs, damage=0) == Fraction(7, 12) ** 3
    assert outcome("cannon", inputs, "4,4,1,1,1,6,6") == {"damage": 1, "criticals": 1, "sunk": True}


def test_two_shots_sink_a_greatship_only_through_her_magazine():
    # Both must fail on the same one of her three single boxes, and then the critical is a 12.
    sunk = 3 * Fraction(1, 12) ** 2 * Fraction(1, 36)
    assert chance("cannon", "greatship 2 5 low", sunk=True) == sunk


def test_the_heaviest_real_broadside_is_exact():
    assert chance("cannon", "dreadnought 6 2 low", damage=0) == Fraction(19, 36) ** 6


def test_catapult():
    assert chance("catapult", "wargalley 5", damage=0) == 1 - Fraction(4 + 3 + 4, 36)
    assert chance("catapult", "wargalley 9 bigchukka", damage=0) == 1 - Fraction(5 + 4 + 5, 36)
    facts = outcome("catapult", "target=wargalley range=5", "5,3,3")
    assert (facts["damage"], facts["waterline"], facts["sunk"]) == (1, 1, False)


@pytest.mark.parametrize(
    ("name", "inputs"),
    [("cannon", "greatship 3 9.1"), ("catapult", "greatship 3"), ("catapult", "greatship 10")],
)
def test_out_of_range_is_refused(name, inputs):
    with pytest.raises(Refusal, match="out of range"):
        odds(f"manowar.{name}", inputs, as_json=False)


def test_a_source_rule_says_which_of_its_numbers_are_ours():
    told = resolve("manowar.cannon", "greatship 1 5", "1", as_json=False)
    assert "Rule 5.1 (source). House: range bands" in told
    assert "House: cards" in resolve("manowar.boarding", "attacker-bonus=1", "1,1", as_json=False)
    assert "our own classes" in resolve("manowar.aground", "hulk", "6", as_json=False)


def test_the_tables():
    assert chance("critical", effect="holed") == Fraction(11, 36)
    assert chance("critical", waterline=3) == Fraction(2, 36) / 3
    assert chance("blaze", fire="spreads") == Fraction(1, 3)
    assert chance("ram", "wargalley heavy", sunk=True) == Fraction(4, 6) * Fraction(5, 6)
    assert chance("aground", "corsair", sunk=True) == Fraction(1, 2) / 3
    assert chance("repair", repaired=True) == Fraction(1, 3)
    assert chance("debris", cleared=True) == 1
    assert chance("card", "crew guns", kind="hull") == Fraction(1, 2)
