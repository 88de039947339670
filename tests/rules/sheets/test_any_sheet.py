"""What holds for every kind of sheet: typed lists, corrections, and random use."""

from contextlib import suppress
from random import Random

import pytest

from rules.catalogue import procedures
from rules.dice.dice import Dice
from rules.dice.inputs import choices, fields, is_list, validated
from rules.dice.sources import Fresh
from rules.errors import Refusal
from rules.sheets import editing, opening, reading, resolving
from rules.sheets.sheet import all_sheet_rules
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
        ("Hood hull 45, speed: 4; 2xKöln", ["Hood", "Köln 1", "Köln 2"]),
        ("```\n1. Hood\n2) **Ajax**\n```", ["Hood", "Ajax"]),
        ('"Hull 45"; "Salt and Pepper" hull=4', ["Hull 45", "Salt and Pepper"]),
        ('"Hood, the Mighty", Henry V Rex', ["Hood, the Mighty", "Henry V Rex"]),
        ("Hood (1941); U-47", ["Hood (1941)", "U-47"]),
        ('"88 Flak"; Ajax *2', ["88 Flak", "Ajax 1", "Ajax 2"]),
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
        ("3 Destroyers", "Write 3x Destroyers"),
        ("Hood vs Bismarck", "other side"),
        ("Hood and Exeter", "Put a comma"),
        ("British:\nHood", "heading"),
        ("two destroyers", "count first"),
        ("Destroyer (x2)", "count first"),
        ("Destroyers 2x", "count first"),
        ("Hood (45)", "name a figure"),
        ("Hood 45hp", "Give figures"),
        ("Hood hull -3", "Give figures"),
        ("Hood, sunk", "/sheet correct"),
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


@pytest.mark.parametrize(
    ("game", "plain", "full"),
    [
        *(
            ("manowar", t, "crew=4")
            for t in ("crew -1", "-1 crew", "crew-1", "crew -= 1", "crew-=1")
        ),
        *(("manowar", t, "fate=sunk") for t in ("sunk", "Sunk.", "fate: destroyed")),
        *(("manowar", t, "fate=taken") for t in ("fate=captured", "captured")),
        ("manowar", "foremast hit", "foremast-lost=1"),
        ("manowar", "gun deck hit, -1 crew and aground", "gun-deck-lost=1 crew=4 aground=yes"),
        ("manowar", "fires=bows, stern, crew=3", "fires=bows,stern crew=3"),
        ("medieval", "no rudder; bow - 3", "rudder=no bow=7"),
        ("medieval", "fittings=-castles", "fittings=tops"),
        ("medieval", "fittings=+bardi", "fittings=castles,tops,bardi"),
        ("aircraft", "engine hit", "engine-hits=1"),
        *(
            ("manowar", t, "crew=3")
            for t in (
                "loses 2 crew",
                "two men killed",
                "3 crew left",
                "crew is now 3",
                "down to 3 crew",
            )
        ),
        ("manowar", "has been sunk", "fate=sunk"),
        ("manowar", "gains a crew", "crew=6"),
        ("manowar", "2 hits below the waterline", "waterline=2"),
        ("manowar", "forecastle destroyed", "forecastle-lost=2"),
        ("manowar", "aftcastle hit twice", "aftcastle-lost=2"),
        ("manowar", "bows on fire and fire in the stern", "fires=bows,stern"),
        ("manowar", "ran aground", "aground=yes"),
        ("medieval", "rudder destroyed", "rudder=no"),
        ("medieval", "takes 3 damage to her bow", "bow=7"),
        ("aircraft", "2 hits on the airframe, lost 3 fuel", "airframe-hits=2 fuel=37"),
        ("viking", "takes a wound", "wounds=1"),
    ],
)
def test_a_correction_in_plain_words(game, plain, full):
    ships = {"manowar": "greatship", "medieval": "cog with castles and tops"}.get(game, "Camel")
    said, written = Pad(game, ships), Pad(game, ships)
    said.correct("A1", plain)
    written.correct("A1", full)
    assert said.sheet == written.sheet


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("rudder hit", "Say what rudder becomes"),
        ("bow destroyed", "Say what bow becomes"),
        ("loses 90 crew", "from 0 to"),
        ("-2 crew taken", "cannot read “taken”"),
        ("bow 3", "Write bow=3 to set it, or bow -3"),
        ("3 crew", "Write crew=3 to set it, or crew -3"),
        ("nearly sunk", "cannot read"),
        ("fate=-sunk", "not a count"),
        ("fittings=tops,-bardi", "whole list"),
        ("crew=3 -1 crew", "twice"),
    ],
)
def test_a_correction_that_could_mean_two_things_is_refused(text, why):
    assert why in refusal(Pad("medieval", "cog").correct, "A1", text)


def test_plain_words_put_back_what_they_marked():
    pad = Pad("manowar", "greatship")
    whole = pad["A1"]
    pad.correct("A1", "foremast hit, stern ablaze, sunk")
    pad.correct("A1", "not sunk, foremast repaired, the stern fire is out")
    assert pad["A1"] == whole


def test_each_ship_may_have_a_change_of_her_own():
    said, written = Pad("ancient", "4x trireme"), Pad("ancient", "4x trireme")
    text = "A1 sunk, A2 and A3 lose 2 crew, on fire and A4 grappled to A3"
    assert editing.has_changes(said.sheet, text) and not editing.has_changes(said.sheet, "A1, A2")
    said.correct("", text)
    for ships, changes in (("A1", "sunk"), ("A2-A3", "crew=18 fire=yes"), ("A4", "grappled=A3")):
        written.correct(ships, changes)
    assert said.sheet == written.sheet
    assert "Say what changes for “A3”" in refusal(said.correct, "", "A2 sunk; A3")


@pytest.mark.parametrize("ships", ["A1, A2", "a1 and a2", "A1 A2", "A1-A2", "A1-2", "A2 & A1"])
def test_several_ships_are_corrected_at_once(ships):
    pad = Pad("ancient", "12x trireme")
    pad.correct(ships, "crew -1")
    assert [s.code for s in opening.ships_of(pad.sheet) if s.crew == 19] == ["A1", "A2"]
    assert "no ship called" in refusal(pad.correct, "A1 2", "sunk")


def some_inputs(rule, filled, chance):
    values = {}
    for name, field in fields(rule.inputs).items():
        if choices(field) and not is_list(field) and (field.is_required() or chance.random() < 0.5):
            values[name] = chance.choice(choices(field))
        elif field.annotation in (bool, int, float):
            values[name] = chance.randint(0, 1 if field.annotation is bool else 4)
    return validated(rule.inputs, values | filled)


def act(sheet, chance):
    play, sheet_rules = sheet.open(), sheet.sheet_rules
    target, actor = chance.sample(list(play.table.ships), 2)
    if (deed := chance.random()) < 0.15:
        return editing.end_turn(sheet)
    if deed < 0.45:
        entry = chance.choice(editing.entries(sheet, target)[1].splitlines()).partition("=")[0]
        return editing.correct(sheet, target, f"{entry}={chance.choice(WORDS)}")
    rule = chance.choice(
        [each for name, (_, each) in procedures().items() if sheet_rules.owns(name)]
    )
    parts = sheet_rules.parts(play, rule.name, play.table.ships[target])
    target, actor = f"{target} {chance.choice(parts or [''])}", chance.choice([actor, actor, None])
    inputs = some_inputs(rule, resolving.fill(sheet, rule.name, target, actor), chance)
    return resolving.roll(sheet, rule.name, inputs, target, actor, Dice(Fresh(chance)))[1]


@pytest.mark.parametrize("game", all_sheet_rules())
def test_random_use_is_only_ever_refused_and_leaves_a_sheet_that_reads(game, monkeypatch):
    ships, chance, states = LISTS.get(game, all_sheet_rules()[game].example), Random(0), set()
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
