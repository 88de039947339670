"""The ancient dice rules on their own, as a player at a real table asks for them."""

from fractions import Fraction

import pytest

from rules.catalogue import procedures
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.dice.sources import Given
from rules.errors import Refusal
from rules.games.ancient.display.odds import wins_melee
from tests.rules.table import book_of


def asked(text):
    name, _, inputs = text.partition(" ")
    _, procedure = procedures()[f"ancient.{name}"]
    return procedure, read_inputs(procedure.inputs, inputs), book_of("ancient")


@pytest.mark.parametrize(
    ("text", "facts", "chance"),
    [
        ("ram", {"ship": "sunk"}, "1/3"),
        ("ram", {"ship": "immobile"}, "1/3"),
        ("ram quinqreme bireme immobile", {"ship": "sunk"}, "2/3"),
        ("ram bireme trireme bow-to-bow", {"ship": "unharmed"}, "5/6"),
        ("ram bow-to-bow", {"ship": "sunk"}, "0"),
        ("swipe halved", {"oars": "gone"}, "1/2"),
        ("missiles 21 0", {"casualties": 3}, "2/3"),
        ("missiles crew=20 range=1 fire", {"alight": True}, "1/12"),
        ("fight-fire", {"fire": "burns", "casualties": 6}, "1/12"),
        ("fight-fire failures=2", {"fire": "sinks"}, "1/2"),
        ("grapple", {"grappled": True}, "1/2"),
        ("grapple corvus", {"grappled": True}, "5/6"),
        ("grapple immobile", {"grappled": True}, "1"),
        ("command", {"result": "free"}, "1/3"),
        ("command", {"result": "move-only"}, "1/6"),
        ("command", {"result": "immobile"}, "1/3"),
        ("flagship-lost", {"leaves": True}, "1/6"),
        ("artillery weapon=stone range=1", {"hit": True}, "1/2"),
        ("artillery weapon=stone range=1", {"ship": "sunk"}, "1/6"),
        ("artillery stone 2 fire", {"alight": True}, "1/6"),
        ("artillery bolt 3", {"casualties": 6, "ship": "unharmed"}, "1/36"),
        ("dolphin", {"ship": "sunk"}, "2/3"),
        ("biological", {"weapon": "killer-bees"}, "1/6"),
        ("infestation killer-bees", {"immobile": "always", "casualties": 6}, "1/6"),
        ("infestation weapon=cobras", {"immobile": 3, "casualties": 0}, "1/3"),
        ("infestation greek-fire", {"immobile": 0, "alight": True}, "2/3"),
        ("fight-fire greek-fire", {"fire": "out"}, "1/3"),
        ("wind", {"wind": "choice"}, "1/6"),
        ("wind-change", {"change": "shifts"}, "1/3"),
        ("wind-choice", {"side": "A"}, "1/2"),
        ("sail angle=30 cargo=yes", {"inches": 9}, "1"),
        ("sail 130 cargo dolphin soldiers", {"inches": 0}, "1"),
        ("stow 5", {"ship": 5}, "1/5"),
        ("cut", {"free": True}, "1/2"),
        ("strike 29 corvus", {"casualties": 10}, "1/6"),
        # The attacker needs a 3 or more, and the defender less than 5.
        ("melee 5 3", {"taken": "defender"}, "4/9"),
        ("melee 5 3", {"taken": "attacker"}, "1/9"),
    ],
)
def test_odds(text, facts, chance):
    procedure, inputs, book = asked(text)
    found = procedure.odds(inputs, book)
    assert found.exact and sum(found.chances.values()) == 1
    assert found.of(lambda outcome: facts.items() <= outcome.facts().items()) == Fraction(chance)
    assert all(outcome.tell().endswith(".") for outcome in found.chances)


def test_a_stone_rolls_to_hit_then_for_casualties_then_for_the_hull():
    procedure, inputs, book = asked("artillery weapon=stone range=2")
    outcome = procedure(inputs, book, Dice(Given([5, 3, 6])))
    assert outcome.facts() == {"hit": True, "casualties": 5, "ship": "sunk", "alight": False}


def test_a_round_of_melee_takes_the_attackers_die_first():
    procedure, inputs, book = asked("melee attacker-crew=30 defender-crew=9")
    outcome = procedure(inputs, book, Dice(Given([6, 2])))
    assert outcome.facts() == {"attacker-lost": 2, "defender-lost": 9, "taken": "defender"}
    assert outcome.tell() == "The attacker loses 2 crew and the defender 9. The defender is taken."


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("missiles 20 1.1", "Out of range: deck missiles reach 1 inch."),
        ("artillery weapon=stone range=3", "Out of range: a stone thrower reaches 2 inches."),
        ("ram merchant", "A merchantman has no ram."),
        ("ram trirem", "Did you mean trireme?"),
    ],
)
def test_what_the_rules_forbid_is_refused(text, message):
    procedure, inputs, book = asked(text)
    with pytest.raises(Refusal, match=message):
        procedure.odds(inputs, book)


def test_the_chance_of_winning_a_whole_melee():
    # Two against one: any die kills the one, and only a 1 in reply leaves somebody alive.
    assert wins_melee(book_of("ancient"), 2, 1) == pytest.approx(1 / 6)
    assert wins_melee(book_of("ancient"), 50, 10) == 1
