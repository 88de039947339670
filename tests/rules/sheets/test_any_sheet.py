"""What holds for every kind of sheet: typed lists, corrections, and random use."""

from contextlib import suppress
from random import Random

import pytest

from rules.catalogue import procedures
from rules.dice.dice import Dice
from rules.dice.inputs import choices, fields, is_list, validated
from rules.dice.sources import Fresh
from rules.errors import Refusal
from rules.sheets import editing, reading, resolving
from rules.sheets.sheet import keepers
from tests.rules.sheets.pad import Pad, refusal

LISTS = {
    "manowar": "greatship; monitor; dreadnought; bigchukka; wolfship",
    "medieval": "cog with castles, artillery and combustibles; galley with siphon; galley",
}
OPTIONS = {"manowar": "criticals=ironclad", "ancient": "command"}
WORDS = ["0", "1", "2", "-1", "+3", "10", "yes", "no", "none", "A1", "B2", "sunk", "taken", "port"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Hood, Exeter\nAjax; Achilles", ["Hood", "Exeter", "Ajax", "Achilles"]),
        ("2x Z boat; Köln ×2", ["Z boat 1", "Z boat 2", "Köln 1", "Köln 2"]),
        ("Hood hull = 9, speed=4, Exeter hull=3", ["Hood", "Exeter"]),
        ("- U 47: hull=3", ["U 47"]),
    ],
)
def test_a_systems_list_is_read_as_people_write_it(typed, names):
    column = reading.summary(Pad("warship", typed).sheet).columns[0]
    assert [line.name for line in column.lines] == names


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("hull=3", "names no ship"),
        ("Hood hul=3", "Did you mean hull?"),
        ("Hood hull=lots", "whole number"),
        ("Hood hull=1000", "from 0 to 999"),
        ("H" * 33, "too long"),
        ("101x Hood", "holds 100"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(typed, why):
    assert why in refusal(Pad, "warship", typed)


def test_a_correction_is_all_or_nothing_and_stays_within_the_ship():
    pad = Pad("manowar", "wargalley")
    assert "from 0 to 1" in refusal(pad.correct, "A1", "crew=1 mast-lost=2")
    assert pad["A1"] == "wargalley, crew 2/2, waterline 2/2"
    pad.correct("A1", "waterline=-2")
    assert "sunk" in pad["A1"]
    pad.correct("A1", "fate=none")
    assert pad["A1"] == "wargalley, crew 2/2, waterline 1/2"


def some_inputs(rule, filled, chance):
    values = {}
    for name, field in fields(rule.inputs).items():
        if choices(field) and not is_list(field) and (field.is_required() or chance.random() < 0.5):
            values[name] = chance.choice(choices(field))
        elif field.annotation in (bool, int, float):
            values[name] = chance.randint(0, 1 if field.annotation is bool else 4)
    return validated(rule.inputs, values | filled)


def act(sheet, chance):
    play, keeper = sheet.open(), sheet.keeper
    target, actor = chance.sample(list(play.table.ships), 2)
    if (deed := chance.random()) < 0.15:
        return editing.end_turn(sheet)
    if deed < 0.45:
        entry = chance.choice(editing.entries(sheet, target)[1].splitlines()).partition("=")[0]
        return editing.correct(sheet, target, f"{entry}={chance.choice(WORDS)}")
    rule = chance.choice([each for name, (_, each) in procedures().items() if keeper.owns(name)])
    parts = keeper.parts(play, rule.name, play.table.ships[target])
    target, actor = f"{target} {chance.choice(parts or [''])}", chance.choice([actor, actor, None])
    inputs = some_inputs(rule, resolving.fill(sheet, rule.name, target, actor), chance)
    return resolving.roll(sheet, rule.name, inputs, target, actor, Dice(Fresh(chance)))[1]


@pytest.mark.parametrize("game", keepers())
def test_random_use_is_only_ever_refused_and_leaves_a_sheet_that_reads(game, monkeypatch):
    ships, chance, states = LISTS.get(game, keepers()[game].example), Random(0), set()
    monkeypatch.setattr(editing, "SystemRandom", lambda: chance)
    sheet = Pad(game, ships, ships, OPTIONS.get(game, "")).sheet
    for _ in range(120):
        with suppress(Refusal):
            change = act(sheet, chance)
            assert "{" not in "".join(change.lines)
            states.add((sheet := change.sheet).state)
    for column in reading.summary(sheet).columns:
        for line in column.lines:
            assert reading.closeup(sheet, line.code).line == line
    assert len(states) > 10
