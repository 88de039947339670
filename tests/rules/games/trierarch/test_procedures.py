"""The public procedures, as `resolve` and `odds` answer them."""

import json
from fractions import Fraction
from random import Random

import pytest

from bot.cli.procedures import odds, resolve
from rules.errors import Refusal
from rules.games.trierarch.play.procedures import Clash, Fighter, combat, combat_odds
from tests.rules.table import book_of


def outcome(name, text, faces=None):
    return json.loads(resolve(f"trierarch.{name}", text, faces, as_json=True))["outcome"]


def chance(name, text, **facts):
    found = json.loads(odds(f"trierarch.{name}", text, as_json=True))
    assert found["exact"]
    fitting = (each for each in found["outcomes"] if facts.items() <= each["outcome"].items())
    return sum(Fraction(each["p"]) for each in fitting)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("type=rammers quality=3", 2.6),
        ("type=leviathans quality=-1", 2.7),
        ("boats -3", 1.05),
        ("boarders", 2),
    ],
)
def test_costs(text, points):
    assert outcome("cost", text) == {"points": points}


@pytest.mark.parametrize(
    ("text", "facts", "expected"),
    [
        ("attacker=rammers defender=boarders charged=yes", {"attacker": "destroyed"}, "5/12"),
        ("attacker=rammers defender=boarders charged=yes", {"defender": "destroyed"}, "5/12"),
        ("rammers boarders charged defender-overlaps=2", {"pursuit": 8}, "5/12"),
        # Only 5 or 6 against a 1 doubles.
        ("rammers boarders", {"defender": "destroyed"}, "1/18"),
        ("boarders boarders", {"attacker": "holds", "defender": "holds"}, "1/6"),
        ("boarders boarders defender-flanked=1", {"defender": "destroyed"}, "7/12"),
        ("boarders boarders defender-blocked", {"defender": "destroyed"}, "5/12"),
        # Half the time +1, which wins 21 throws in 36; otherwise 15.
        ("rammers rammers attacker-quality=3", {"defender": "destroyed"}, "1/2"),
        ("rammers rammers attacker-flagship defender-support=rammers", {"pursuit": 0}, "1/6"),
    ],
)
def test_odds_of_a_combat(text, facts, expected):
    assert chance("combat", text, **facts) == Fraction(expected)


def test_each_sides_quality_die_follows_its_combat_die():
    text = "boarders boats attacker-quality=-2 defender-quality=1"
    assert outcome("combat", text, "3,2,3,1") == {
        "attacker": "recoils",
        "defender": "holds",
        "pursuit": 0,
    }


def test_pips_and_initiative():
    assert outcome("pips", "", "4") == {"pips": 4}
    assert chance("initiative", "", first="A") == Fraction(1, 2)


@pytest.mark.parametrize(
    ("name", "text", "faces", "message"),
    [
        ("cost", "rammers 6", None, "less than or equal to 5"),
        ("cost", "type=triremes", None, "no type called"),
        ("combat", "rammers", None, "defender is missing"),
        ("combat", "boats boats attacker-overlaps=3", None, "less than or equal to 2"),
        ("combat", "boats boats defender-quality=1", "1,2", "defender quality"),
    ],
)
def test_bad_input_is_refused(name, text, faces, message):
    with pytest.raises(Refusal, match=message):
        outcome(name, text, faces)


def test_the_totals_shown_include_quality_and_a_tie_is_marked_as_house():
    told = resolve("trierarch.combat", "boarders boats attacker-quality=2", "1,2,3", as_json=False)
    assert "attacker: 1 +3 boarders +1 quality = 5" in told and "defender: 3 +2 boats = 5" in told
    assert "A tie: they fight again next bound (7.4, house)." in told


def test_a_previews_odds_are_those_of_following_every_die():
    random, book = Random(6), book_of("trierarch")

    def fighter():
        kind, support = random.choices(list(book.types), k=2)
        counts = random.randint(0, 2), random.randint(0, 1)
        flags = random.choices([False, True], k=2)
        return Fighter(kind, random.randint(-5, 5), support, *counts, *flags)

    for charged in (False, True) * 6:
        clash = Clash.between(fighter(), fighter(), charged)
        assert combat_odds(clash, book) == combat.odds(clash, book)
