"""Finding a procedure by what players call it."""

from contextlib import suppress
from random import Random

import pytest

from rules.edition import Edition
from rules.errors import Refusal
from rules.tabletop import hints
from rules.tabletop.filling import completed
from rules.tabletop.finding import find, known
from rules.tabletop.request import Request
from rules.tabletop.settling import chosen, inputs_of


def read(text, here=()):
    (found,) = find(text, here)
    request = completed(chosen(Request(), found), Edition(found.game).book())
    return request.what, request.values


@pytest.mark.parametrize(
    ("text", "name", "values"),
    [
        ("stone 2", "ancient.artillery", {"weapon": "stone", "range": "2"}),
        ("Ston 1.5 fire", "ancient.artillery", {"weapon": "stone", "range": "1.5", "fire": True}),
        ("stone stone 2", "ancient.artillery", {"weapon": "stone", "range": "2"}),
        ("artillery bolt", "ancient.artillery", {"weapon": "bolt"}),
        ("fire arrows 20", "ancient.missiles", {"fire": True, "crew": "20"}),
        ("killer bees", "ancient.infestation", {"weapon": "killer-bees"}),
        ("dolph", "ancient.dolphin", {}),
        ("wind change", "ancient.wind-change", {}),
        ("ancient.wind", "ancient.wind", {}),
        ("Man O’ War ram", "manowar.ram", {}),
        ("ram medieval glancing", "medieval.ram", {"glancing": True}),
        ("med ram", "medieval.ram", {}),
        ("ram bireme trireme", "ancient.ram", {"rammer": "bireme", "target": "trireme"}),
        ("ram great ship", "manowar.ram", {"target": "greatship"}),
        ("mow boarding 4v3", "manowar.boarding", {"attacker-crew": "4", "defender-crew": "3"}),
        ("ancient melee 20,15", "ancient.melee", {"attacker-crew": "20", "defender-crew": "15"}),
        ("stone2 no fire", "ancient.artillery", {"weapon": "stone", "range": "2", "fire": False}),
        ("cannon 5", "manowar.cannon", {"range": "5"}),
        ("cannon 3 guns range 5", "manowar.cannon", {"batteries": "3", "range": "5"}),
        ("burn 7", "medieval.burn", {"crew": "7"}),
        ("medieval ram attack speed", "medieval.ram", {"attack-speed": True}),
        ("warship king", "criticals.warship", {"card": "K"}),
        ("shell turret pen", "criticals.predreadnought", {"result": "turret", "penetrated": True}),
        (
            "combat rammer boats -1",
            "trierarch.combat",
            {"attacker": "rammers", "defender": "boats", "defender-quality": "-1"},
        ),
        ("pips", "trierarch.pips", {}),
    ],
)
def test_a_few_letters_are_enough(text, name, values):
    assert read(text) == (name, values)


def test_a_name_that_games_share_is_settled_by_the_game_in_the_channel():
    assert [each.game for each in find("ram")] == ["ancient", "manowar", "medieval"]
    assert read("ram", here=["manowar."])[0] == "manowar.ram"
    assert read("dolphin", here=["manowar."])[0] == "ancient.dolphin"
    assert read("ancient ram", here=["manowar."])[0] == "ancient.ram"
    assert read("fire arrows 20", here=["manowar."])[0] == "ancient.missiles"
    assert read("critical", here=["criticals.ironclad"])[0] == "criticals.ironclad"


@pytest.mark.parametrize("name", known())
def test_every_name_finds_its_procedure_and_every_suggestion_finds_just_one(name):
    game = name.partition(".")[0]
    for entry in known()[name].names:
        meant = [e for e in find(f"{game} {entry.partition(':')[0]}") if e.procedure.name == name]
        assert meant and read(meant[0].handle)[0] == name


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("dolfin", "Did you mean dolphin"),
        ("?!", "no procedure"),
        (" ", "Which"),
        ("x" * 501, "long"),
    ],
)
def test_what_is_not_found_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        find(text)


def test_suggestions_keep_the_inputs_and_are_never_cut_short():
    assert hints.procedures("ston 2", ())[0][1] == "ancient stone 2"
    assert hints.procedures("stone " + "2 " * 60, ()) == []
    assert [text for _, text in hints.inputs("stone", "2 f", ())] == ["2 f", "2 fire"]


def test_fuzzed_names_and_inputs_are_read_or_refused_and_raise_nothing_else():
    names = ["stone", "ram", "tank", "combat", "man o war", "sail", "cost", "warship", "c", "."]
    words = "2 -1 1,5 1e999 nan = , ; fire range= range=x already=stunned, boats ancient ² ٣"
    random, read_in_full = Random(5), 0
    for _ in range(600):
        text = " ".join(
            [random.choice(names), *random.choices(words.split(), k=random.randint(0, 3))]
        )
        hints.procedures(text, ["manowar."])
        hints.inputs(text, random.choice(words.split()), ())
        with suppress(Refusal):
            found = find(text, ["ancient."])[0]
            inputs_of(completed(chosen(Request(), found), Edition(found.game).book()))
            read_in_full += 1
    assert read_in_full > 40
