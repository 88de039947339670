"""The medieval dice rules on their own, as a player at a real table asks for them."""

from fractions import Fraction

import pytest

from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.sources import Given
from rules.errors import Refusal
from rules.games.medieval import RULESET
from tests.rules.table import book_of

BOOK = book_of("medieval")


def asked(text):
    name, _, inputs = text.partition(" ")
    procedure = RULESET.procedures[f"medieval.{name}"]
    return procedure, read_inputs(procedure.inputs, inputs)


@pytest.mark.parametrize(
    ("text", "faces", "facts"),
    [
        ("burn crew=12 bow=7 port=4", [3], {"turns": 4}),
        ("speed-loss oared=yes port=5", [], {"inches": 2}),
        ("speed-loss oared mast=10", [], {"inches": 2}),
        ("speed-loss oared attacking mast=10", [], {"inches": 1}),
        ("speed-loss port=9 starboard=5 bow=4", [], {"inches": 2}),
        ("ignite greek-fire=yes", [], {"alight": True}),
        ("self-ignite greek-fire", [], {"alight": False}),
        ("rocks bardi", [1], {"damage": 0}),
        ("sink", [4], {"turns": 4}),
        ("obstacle", [4, 2, 4], {"sector": "port", "damage": 2, "passes": True}),
        ("melee flagship defender-halved flankers=2 extra-attackers=2", [3], {"casualties": 5}),
        ("melee higher attacker-halved defender-siphon", [4], {"casualties": 0}),
        ("fight higher=attacker attacker-siphon", [3, 5], {"attacker-lost": 1, "defender-lost": 5}),
        ("ram attack-speed bardi glancing", [5], {"damage": 3, "stuck": True}),
    ],
)
def test_worked_values(text, faces, facts):
    procedure, inputs = asked(text)
    source = Given(faces)
    assert procedure(inputs, BOOK, Dice(source)).facts() == facts
    source.finish()


@pytest.mark.parametrize(
    ("text", "fact", "chance"),
    [
        ("self-ignite", "alight", "1/6"),
        ("ignite", "alight", "1/6"),
        ("fire-spread", "alight", "1/2"),
        ("rudder", "destroyed", "1/2"),
        ("bow-artillery", "destroyed", "1/2"),
        ("grapple", "grappled", "1/2"),
        ("grapple ram-stuck", "grappled", "2/3"),
        ("cut prize-lashings", "free", "2/3"),
        ("ram attack-speed", "stuck", "1/3"),
        ("collision", "damage", "2/3"),
        ("shoot bows 3 higher", "hit", "1/2"),
        ("shoot artillery 3 fire", "alight", "1/12"),
        ("shoot artillery 5", "mast", "1/6"),
        ("sandbar round-ship", "aground", "2/3"),
        ("refloat", "aground", "2/3"),
        ("admiral", "struck", "1/6"),
    ],
)
def test_odds(text, fact, chance):
    procedure, inputs = asked(text)
    assert procedure.odds(inputs, BOOK).of(lambda each: each.facts()[fact]) == Fraction(chance)


@pytest.mark.parametrize("procedure", RULESET.procedures.values(), ids=RULESET.procedures)
def test_every_outcome_has_exact_odds_and_a_sentence(procedure):
    odds = procedure.odds(procedure.inputs(), BOOK)
    assert odds.exact and all(outcome.tell().endswith(".") for outcome in odds.chances)


def test_a_shot_out_of_range_is_refused():
    procedure, inputs = asked("shoot bows 4.5")
    with pytest.raises(Refusal, match="the reach of bows is 4 inches"):
        procedure.odds(inputs, BOOK)


@pytest.mark.parametrize("name", ["rocks", "obstacle"])
def test_published_rolls_say_that_the_damage_table_is_ours(name):
    procedure, inputs = asked(name)
    assert all("house" in each.tell() for each in procedure.odds(inputs, BOOK).chances)
