"""What a hurried player types is read as meant, asked about, or refused with the cause."""

import json
from random import Random

import pytest

from bot.cli import procedures as terminal
from bot.features.table.requests import progress
from bot.features.table.resolve import replies
from rules.dice.inputs import choices, fields
from rules.errors import Refusal
from rules.sheets import editing
from rules.tabletop.finding import find, known
from rules.tabletop.request import Request
from tests.rules.sheets.pad import Pad, refusal
from tests.rules.tabletop.hurried import MESSAGE, go_on, resolve
from tests.sampling import seeds

FLEETS = {
    "manowar": ("wargalley; greatship; ironclad; hulk; wolfship", "greatship; wargalley"),
    "ancient": ("quinquereme with corvus and bolt-thrower; trireme", "bireme; trireme"),
    "medieval": ("dromon with siphon; cog with artillery and combustibles; galley", "2x galley"),
    "trierarch": ("rammers +1; boats", "2x boarders"),
}


def pad_of(game):
    return Pad(game, *FLEETS.get(game, ("One; Two", "Three; Four"))) if game else None


def lost(pad, code):
    ship = pad.record(code)
    places = zip(ship.template(pad.sheet.book()).locations, ship.damage, strict=True)
    return {place.name: boxes for place, boxes in places if boxes}


def test_cannon_dice_are_all_the_locations_and_then_their_saves():
    pad = pad_of("manowar")
    shot = resolve(pad, "cannon batteries=3 6", 4, 5, 6, 2, 2, 2, actor="A5")
    assert lost(pad, "B1") == {"foremast": 1, "mainmast": 1, "mizzenmast": 1}
    assert "Location: 4, 5, 6\n" in shot.post.text


def test_the_dice_are_asked_for_in_the_order_that_they_are_read():
    def wanted(typed, *faces, actor):
        text = resolve(pad_of("manowar"), typed, *faces, actor=actor).post.text
        return text.split("**")[-2]

    faces = (4, 1, 6, 2)
    asked = [wanted("cannon batteries=3 6", *faces[:n], actor="A5") for n in range(5)]
    assert asked == [
        "3 dice for locations",
        "2 dice for locations",
        "location",
        "foremast save, mizzenmast save",
        "mizzenmast save",
    ]
    faces = (4, 6, 1, 1, 6)
    asked = [wanted("catapult 6", *faces[:n], actor="A4") for n in range(6)]
    assert asked == [
        *("2 dice for locations", "location", "foremast save, mizzenmast save"),
        "mizzenmast save, forecastle save",
        *("forecastle save, aftcastle save", "aftcastle save"),
    ]


def test_a_miss_is_rerolled_before_any_save():
    pad = pad_of("manowar")
    pad.correct("A2", "cards=master-gunner")
    resolve(pad, "cannon 2 6", 1, 6, 4, 1, 6, actor="A2")
    assert lost(pad, "B1") == {"foremast": 1}


def test_the_terminal_takes_a_handful_too():
    told = terminal.resolve("cannon", "greatship 3 6", "4 5 6 2 2 2", as_json=True)
    assert json.loads(told)["outcome"]["damage"] == 3


@pytest.mark.parametrize("at_end", [False, True])
def test_a_ships_fires_are_all_rolled_for_before_any_spreads(at_end):
    pad = pad_of("manowar")
    pad.correct("B1", "fires=bows,stern")
    if at_end:
        pad.end(1, 6, 1)
    else:
        resolve(pad, "blaze", 1, 6, 1, actor="")
    assert "stern" not in editing.entries(pad.sheet, "B1")[1].partition("fires=")[2].split()[0]
    assert len(pad.record("B1").fires) == 2


@pytest.mark.parametrize(
    ("game", "typed", "actor", "values"),
    [
        ("manowar", "cannon 6 hull", "A1", {"aim": "low", "range": "6"}),
        ("manowar", "cannon 6 lo", "A1", {"aim": "low", "range": "6"}),
        ("manowar", "cannon 1 6", "A1", {"batteries": "1", "range": "6"}),
        ("manowar", "cannon 6in 3", "A2", {"batteries": "3", "range": "6"}),
        ("manowar", 'cannon 3 guns 6"', "A2", {"batteries": "3", "range": "6"}),
        ("manowar", "cannon 2 ½", "A1", {"batteries": 1, "range": "2.5"}),
        ("manowar", "cannon 3 guns range 6", "A2", {"batteries": "3"}),
        ("manowar", "ram light", "A1", {"chart": "light"}),
        ("ancient", "ram at bireme", "A1", {"rammer": "quinquereme", "target": "bireme"}),
        ("trierarch", "combat rammers boarders", "A1", {"attacker-support": None}),
        ("trierarch", "combat charge", "A1", {"charged": True}),
        ("warship", "hit", "A1", {"card": None}),
        ("medieval", "arrows 3", "A1", {"weapon": "bows", "range": "3"}),
        ("", "blaze +1", "", {"bonus": "+1"}),
        ("", "missiles at 1", "", {"crew": None, "range": "1"}),
        ("", "ram vs bireme", "", {"rammer": None, "target": "bireme"}),
        ("", "combat rammers vs +1 boarders", "", {"defender-quality": "+1"}),
        ("", "combat rammers vs boarders +1 -1", "", {"attacker-quality": "+1"}),
    ],
)
def test_read_as_meant(game, typed, actor, values):
    request = resolve(pad_of(game), typed, actor=actor).request
    assert {name: request.values.get(name) for name in values} == values and not request.doubt


@pytest.mark.parametrize(
    ("game", "typed", "ships", "cause"),
    [
        ("manowar", "cannon 4 rake", {}, "“rake” fits no input"),
        ("", "cannon 4 rake", {}, "“rake” fits no input"),
        ("manowar", "catapult 6 low", {"actor": "A4"}, "“low” fits no input"),
        ("manowar", "cannon target=galleon 6", {}, "B1 is a greatship"),
        ("manowar", "cannon 3 guns 6", {}, "batteries=3 or batteries=6"),
        ("manowar", "cannon 6", {"actor": "A1, A2"}, "one actor"),
        ("manowar", "cannon 6", {"actor": "A2 port"}, "no ship called “A2 port”"),
        ("manowar", "fire", {}, "A1 would do nothing"),
        ("manowar", "boarding attacker 2 defender 5", {}, "“attacker” fits no input"),
        ("manowar", "crit stern", {"target": "B1 bows"}, "her bows, or her stern"),
        ("ancient", "stone bolt 2", {}, "weapon is given twice"),
        ("ancient", "bolt 2 -fire", {}, "“-fire” fits no input"),
        ("ancient", "bolt +1", {}, "“+1” fits no input"),
        ("medieval", "shoot 3 stern", {"actor": "A2"}, "Say which shoots"),
        ("medieval", "ignite", {"actor": "A3"}, "no combustibles or siphon"),
        ("medieval", "fight", {"actor": "A1, B2"}, "not on one side"),
        ("trierarch", "combat flank", {}, "“flank” fits no input"),
        ("warship", "hit 1.0", {}, "“1.0” fits no input"),
        ("medieval", "fight 8 6", {}, "Say what “8” is: attacker-flankers=8"),
        ("", "medieval fight 3 v 2", {}, "Say what “3” is"),
        ("", "medieval melee 3", {}, "flankers=3 or extra-attackers=3"),
        ("", "medieval burn 12 3", {}, "bow=3, stern=3"),
        ("", "ancient fire 2", {}, "failures=2"),
        ("", "manowar fire 2", {}, "bonus=2"),
        ("", "manowar ram 3 4", {}, "extra-boxes=4 or bonus=4"),
        ("", "A2 stone", {}, "no procedure"),
        ("", "sail 9 inches", {}, "“inches” fits no input"),
    ],
)
def test_refused_with_the_cause(game, typed, ships, cause):
    assert cause in refusal(resolve, pad_of(game), typed, **ships)


@pytest.mark.parametrize(
    ("game", "typed", "actor", "says"),
    [
        ("manowar", "cannon 6 3", "A1", "batteries 6, but the sheet says 1"),
        ("manowar", "cannon 6 3", "A2", "batteries 6, but the sheet says at most 5"),
        ("manowar", "cannon 6 galleon", "A1", "target galleon, but the sheet says greatship"),
        ("manowar", "cannon 6", "A3", "Pick **batteries**"),
        ("manowar", "boarding 5", "A1", "grapeshot 5, but the sheet says at most 3"),
        ("ancient", "ram bireme", "A1", "the sheet says quinquereme"),
        ("ancient", "melee 20 15", "A1", "the sheet says 50"),
        ("medieval", "fire", "A2", "Which do you mean"),
        ("predreadnought", "hit 2", "A1", "the sheet says 0"),
    ],
)
def test_what_the_records_contradict_is_asked_about_and_marks_nothing(game, typed, actor, says):
    asked = resolve(pad_of(game), typed, 6, 1, actor=actor)
    assert says in asked.post.text and not asked.change


def test_the_answer_to_a_doubt_is_rolled_with_the_dice_that_were_given():
    pad = pad_of("manowar")
    asked = resolve(pad, "cannon 6 3", 4, 1)
    assert [menu.route.rpartition(":")[2] for menu in asked.post.rows[:2]] == ["batteries", "range"]
    picked = go_on(pad, asked.request, hold=True, picked=("range", ["6"]))
    assert "batteries 1, range 6" in go_on(pad, picked.request.but(asks=())).post.text
    assert lost(pad, "B1") == {"foremast": 1}


def test_a_count_that_is_given_twice_overrules_the_sheet_and_the_result_says_so():
    pad = pad_of("manowar")
    asked = resolve(pad, "cannon 6 batteries=2", 1, 1)
    assert "at most 1, not 2" in asked.post.text and not asked.change
    picked = go_on(pad, asked.request, hold=True, picked=("batteries", ["2"]))
    told = go_on(pad, picked.request.but(asks=())).post.text.replace("\\", "")
    assert "(the sheet has batteries 1)" in told and "at most 1 shot" in told


VALID = {
    "manowar": ["cannon 6", "cannon 1 6 low", "ram", "boarding grapeshot 2", "critical bows"],
    "ancient": ["ram", "bolt 2", "shoot 1", "grapple", "melee", "swipe", "strike"],
    "medieval": ["ram port", "bows 3", "fight", "melee", "ignite", "rocks stern", "grapple"],
    "trierarch": ["combat charged", "combat defender overlaps 1"],
    "viking": ["hit"],
    "gladiator": ["hit", "deep wound"],
    "aircraft": ["hit", "engine"],
    "vehicle": ["rear"],
    "warship": ["hit", "king"],
    "ironclad": ["hit", "boiler"],
    "predreadnought": ["hit", "turret he"],
    "": ["stone 2", "cannon greatship 3 6", "combat rammers boats", "burn 12", "viking 4 3"],
}
MEANINGFUL = "2 4 7 +1 -1 1.5 3in A2 B2 not no twice half rake port stern hull galleon trireme"


@pytest.mark.parametrize("game", VALID)
def test_a_word_or_number_put_into_a_request_changes_its_reading_or_is_refused(game):
    pad, chance, changed = pad_of(game), Random(game), 0
    sheet = pad and pad.sheet

    def reading(texts):
        if pad:
            pad.sheet = sheet
        request = resolve(pad, texts["typed"], target=texts["target"], actor=texts["actor"]).request
        return request.model_dump(exclude={"actor", "target", "typed"}), request.target.split()[1:]

    for typed in VALID[game]:
        valid = {"typed": typed, "target": "B1", "actor": "A1"}
        before = reading(valid)
        inputs = fields(known()[before[0]["what"]].inputs)
        own = [word for name, field in inputs.items() for word in choices(field) or [name]]
        # To name what is in force already adds nothing.
        standing = [
            *before[0]["values"].values(),
            *(n for n, v in before[0]["values"].items() if v),
        ]
        words = [word for word in (*MEANINGFUL.split(), *own) if word not in standing]
        for _ in seeds(20, 40):
            option = chance.choice(["typed", "typed", "target", "actor"] if pad else ["typed"])
            parts, word = valid[option].split(), chance.choice(words)
            if word in (*parts, *before[1]):
                continue
            parts.insert(chance.randint(0, len(parts)), word)
            try:
                after = reading(valid | {option: " ".join(parts)})
            except Refusal:
                continue
            assert after != before, parts
            changed += 1
    assert changed


def test_the_terminal_needs_to_be_told_how_many_batteries_fire():
    assert "how many batteries" in refusal(terminal.resolve, "cannon", "greatship 6", None, True)
    assert "how many batteries" in refusal(terminal.odds, "cannon", "greatship 6", True)


def test_a_rule_of_another_game_is_rolled_only_if_it_is_named_or_picked():
    def meant(typed, pick=""):
        return progress.identify(Request(typed=typed), ("medieval.",), MESSAGE, pick)

    asked = meant("archers 4 vs 2")
    assert not asked.request.what and "another game" in asked.post.text
    pick = replies.choice(find("archers 4 vs 2")[0])
    assert meant("archers 4 vs 2", pick).request.what == "ancient.missiles"
    assert meant("ancient archers 4 vs 2").request.what == "ancient.missiles"
    assert meant("arrows 3").request.what == "medieval.shoot"
    assert meant("viking 4 3").request.what == "criticals.viking"


def test_a_ships_last_crew_may_take_a_prize_and_she_is_warned():
    pad = pad_of("manowar")
    pad.correct("A1", "crew=1")
    pad.correct("B2", "crew=0")
    asked = resolve(pad, "boarding", target="B2").request
    assert "her last crew" in asked.deeds[0].question
    go_on(pad, asked, deed=asked.deeds[0])
    assert (pad.record("B2").fate, pad.record("A1").crew) == ("taken", 0)
