"""Reading, checking and keeping a server's house rules."""

import copy
import tomllib
import unicodedata
from pathlib import Path
from random import Random

import pytest

from rules.catalogue import find_ruleset, procedures, rulesets
from rules.dice.dice import Dice
from rules.dice.inputs import read_inputs
from rules.edition import Edition
from rules.errors import Refusal
from rules.house.checking import check
from rules.house.figures import ANY, dumped, leaves, span_at
from rules.house.standard import book_type, games
from rules.house.writing import template
from tests.rules.house.wild import fight, put, toml, wild_book
from tests.rules.table import Script

SKIRMISH = """
[scenarios.skirmish]
title = "Été à Lipara"
story = "Two ships meet – by chance."
chart = { width = 20, height = 20, features = [{ outline = [[8, 14], [12, 14], [10, 19]] }] }
fleets.A.name = "Rome"
fleets.A.edge = "west"
fleets.A.ships = [
    { name = "Fides", class = "trireme", at = [4, 10], heading = 90 },
    { name = "Spes", class = "bireme", at = [4, 8], heading = 90 },
]
fleets.B.name = "Carthage"
fleets.B.edge = "east"
fleets.B.ships = [
    { name = "Tanit", class = "trireme", at = [16, 10], heading = 270 },
]
"""
COGS = SKIRMISH.replace("trireme", "cog").replace("bireme", "cog")
ADDED = {
    "ancient": """[classes.octeres]
        crew = 60
        ahead = 3.5
        astern = 1
        pivot = 60
        size = 5
        points = 12
        hull = [2.2, 0.9]
        silhouette = { oars = 14, banks = 5, towers = 3 }""",
    "medieval": """[builds.great]
        oared = false
        speeds = { straight = 3, turning = 2, attack = 0, astern = 0 }
        crew = 60
        points = 12
        height = 2
        size = 3
        [classes.carrack]
        build = "great"
        hull = [2.2, 1]
        silhouette = { build = "galleon", masts = 3, towers = 2 }""",
    "manowar": """[classes."sun barque"]
        race = "Elf"
        man_o_war = true
        points = 200
        honours = 6
        crew = 4
        waterline = { boxes = 3, save = 4 }
        hull = [3, 0.9]
        silhouette = { build = "galleon", masts = 2, lateen = true }
        drives.sail = { speed = 9, fast = 12 }
        batteries.bolts = { mount = "fore", guns = 3 }
        locations = [
            { name = "sails", row = "high", along = [0, 4], rolls = [5, 6], save = 5, mast = true },
            { name = "bow", row = "low", along = [0, 4], rolls = [4], save = 4, battery = "bolts" },
        ]""",
    "trierarch": """[types.liburnians]
        points = 1.5
        speed = 11
        factor = 2
        supported_by = ["liburnians"]
        fears_rams = true
        silhouette = { build = "base", models = 3, array = "ahead" }""",
}


def faults(game, text):
    return list(check(text.encode(), game).faults)


@pytest.mark.parametrize("game", games())
def test_the_download_is_the_standard_game(game):
    checked = check(template(game).encode())
    assert (checked.game, checked.faults, checked.changes) == (game, (), ())
    assert Edition(game, checked.text).scenarios() == Edition(game).scenarios()


@pytest.mark.parametrize("game", games())
def test_every_standard_figure_is_within_its_span(game):
    for path, value in leaves(dumped(Edition(game).book())):
        if type(value) in (int, float) and path[0] != "criticals":
            span = span_at(book_type(game), path)
            assert span.least <= value <= span.most, path
            assert span != ANY or game == "criticals", f"{path} has no span on its field"


@pytest.mark.parametrize(
    ("game", "text", "fault"),
    [
        ("ancient", "classes.trireme.hull = [2, 1.6]", "hull[2]: must be from 0.2 to 1.5"),
        ("ancient", "classes.trireme.tows = [[2, 2]]", "tows[1][1]: must be from 0.1 to 1"),
        ("ancient", "weapons.bees.bites = 21", "bites: must be from 0 to 20"),
        ("medieval", "builds.long.speeds.straight = 13", "straight: must be from 1 to 12"),
        ("medieval", "builds.long.speeds.attack = 16", "attack: must be from 0 to 15"),
        ("manowar", "ram.charts.light = [[1, 7]]", "light[1][2]: must be from 0 to 6"),
        ("criticals", "ironclad.gun_crew = 10", "gun_crew: must be from 0 to 9"),
    ],
)
def test_a_span_binds_an_upload_but_not_a_stored_file(game, text, fault):
    (found,) = check(text.encode(), game).faults
    assert fault in found
    assert Edition(game, text).book() != Edition(game).book()


def test_what_is_left_out_stays_standard_and_a_whole_class_replaces_hers():
    text = "classes.trireme.crew = 25\n" + ADDED["ancient"].replace("octeres", "quinquereme")
    book = Edition("ancient", text).book()
    assert (book.classes["trireme"].crew, book.classes["trireme"].ahead) == (25, 6)
    assert book.classes["quinquereme"].tows == () and book.ram.sinks == 5
    assert "classes.trireme.crew: 25 (was 20)" in check(text.encode(), "ancient").changes
    assert Edition("ancient").book().classes["trireme"].crew == 20


def test_a_figure_beside_one_that_is_changed_stays_standard():
    text = "weapons.bees.roll = 4\nartillery.stone = { range = 5, casualties = 1, fire = 0 }"
    book, usual = Edition("ancient", text).book(), Edition("ancient").book()
    assert book.weapons["bees"].immobile == usual.weapons["bees"].immobile > 0
    assert book.artillery["stone"].damage == usual.artillery["stone"].damage != ()
    text = "classes.monitor.drives.steam = { speed = 8, fast = 8 }"
    before, after = (Edition("manowar", t).book().classes["monitor"].drives for t in ("", text))
    assert after["steam"].speed == 8 and after["steam"].astern == before["steam"].astern > 0


def test_a_stored_file_opens_after_a_release_adds_or_drops_a_key():
    stored = template("ancient").replace("\nbow_to_bow", "\nsince_dropped")
    stored = stored.replace("\nsize = 2", "\nsize = 3").replace("\npivot = 90", "\n#")
    book = Edition("ancient", stored).book()
    assert book.ram.bow_to_bow == -2 and book.classes["quinquereme"].pivot == 90
    assert book.classes["trireme"].size == 3
    with pytest.raises(Refusal, match="/house reset"):
        Edition("ancient", 'veer = "far"').book()


def test_man_o_war_takes_the_server_s_ironclad_table():
    edition = Edition("manowar", criticals="ironclad.boiler_explodes = 4")
    assert edition.book().criticals.ironclad.boiler_explodes == 4


@pytest.mark.parametrize("game", rulesets())
def test_an_added_class_is_played_and_drawn(game):
    checked = check(ADDED[game].encode(), game)
    assert not checked.faults and checked.changes[-1].endswith(": added")
    kind = checked.changes[-1].removesuffix(": added").partition(".")[2].strip('"')
    book = Edition(game, checked.text).book()
    reports = fight(game, book, Random(1), 4, [kind, kind], drawn=True)
    assert any(event.rolls and event.ship for report in reports for event in report)


def test_an_added_trierarch_type_can_be_named_at_a_table():
    book, combat = (
        Edition("trierarch", ADDED["trierarch"]).book(),
        procedures()["trierarch.combat"][1],
    )
    clash = read_inputs(combat.inputs, "Liburnians boats attacker-support=liburnians")
    # 1 + 2 + 1 for support against 2 + 2.
    verdict = combat(clash, book, Dice(Script({"attacker": [1], "defender": [2]}, 1)))
    assert (verdict.attacker, verdict.defender) == ("holds", "holds")
    with pytest.raises(Refusal, match="no type called “liburnians”"):
        combat.odds(clash, Edition("trierarch").book())


def test_a_scenario_is_added_and_the_first_battle_withdrawn():
    edition = Edition("ancient", "scenarios.first-blood = false" + SKIRMISH)
    assert check(edition.text.encode(), "ancient").changes == (
        "scenarios.first-blood: withdrawn",
        "scenarios.skirmish: added",
    )
    opening = find_ruleset("ancient").set_up(None, "", edition.book(), edition.scenarios())
    assert opening.summary.sides == {"A": "Rome", "B": "Carthage"}
    assert opening.state.table.ships["A2"].pose == (4, 8, 90)


@pytest.mark.parametrize(
    ("game", "text", "fault"),
    [
        ("ancient", "classes.trireme.crwe = 5", "trireme.crwe: is not a key of this game. Did you"),
        ("ancient", "classes.trireme.ahead = 900", "trireme.ahead: must be from 1 to 15, not 900"),
        ("ancient", "classes.trireme.crew = 2.5", "trireme.crew: must be a whole number, not 2.5"),
        ("ancient", "classes.trireme.crew = true", "trireme.crew: must be a number, not true"),
        ("ancient", "classes.trireme.ahead = nan", "trireme.ahead: must be a number, not nan"),
        ("ancient", "classes.trireme.hull = [1]", "classes.trireme.hull"),
        ("ancient", "classes.trireme.hull = [1, 1.4]", "trireme.hull: is [length, beam]"),
        ("ancient", "classes.Trireme.crew = 5", "classes.Trireme.ahead: is missing"),
        ("ancient", 'classes.bireme.also = ["trireme"]', "already means the trireme"),
        ("ancient", 'fittings.corvus.classes = ["quinqereme"]', "Did you mean quinquereme?"),
        ("ancient", 'fittings.corvus.option = "limit"', "corvus.option: there is no option"),
        ("ancient", "missiles.crew_per_casualty = 0", "crew_per_casualty: must be from 1 to"),
        ("ancient", 'dolphin = [[3, "sunk"]]', "dolphin: has no row for a roll of 1"),
        ("ancient", 'dolphin = [[1, "wet"]]', "dolphin[1][2]: must be 'unharmed', 'immobile' or"),
        ("ancient", "weapons.bees.roll = 6", "weapons: has more than one row for a roll of 6"),
        ("ancient", ADDED["ancient"].replace("octeres", '"<@1> **x**"'), "a name starts with"),
        ("ancient", ADDED["ancient"].replace("octeres", "Tri-Reme"), "another spelling of"),
        ("ancient", "classes.trireme.hull = [4, 1.5]", "no longer fits your figures"),
        ("ancient", "scenarios.nowhere = false", "there is no such scenario to withdraw"),
        ("ancient", SKIRMISH.replace("[4, 8]", "[4.5, 10]"), "ships[2]: Spes overlaps Fides"),
        ("ancient", SKIRMISH.replace("[4, 8]", "[10, 16]"), "ships[2]: Spes lies on land"),
        ("ancient", SKIRMISH.replace("[4, 8]", "[0.2, 8]"), "Spes lies partly off the table"),
        ("ancient", SKIRMISH.replace('"bireme"', '"birem"'), "ships[2].class: there is no class"),
        ("ancient", SKIRMISH.replace("fleets.B", "fleets.C"), "needs two fleets, A and then B"),
        ("ancient", SKIRMISH.replace("[10, 19]", "[8, 19], [12, 19]"), "not cross itself"),
        ("ancient", SKIRMISH.replace("Spes", "Sp\\nes"), "name: must be one line"),
        ("ancient", SKIRMISH + "options.limit = 99", "options.limit: must be less than or equal"),
        ("ancient", SKIRMISH.replace("90 }", '90, traits.soldiers = "x" }'), "a whole number"),
        ("medieval", 'classes.cog.build = "rund"', "classes.cog.build: there is no build"),
        ("medieval", 'shoals.sectors = ["bow"]', "shoals.sectors: needs six sectors"),
        ("ancient", SKIRMISH + "uncharted = [{outline = [[8,2], [12,2], [9,5]]}]", "no uncharted"),
        ("ancient", "classes.trireme.hull = {length=2, beam=1, x=1}", "are length, beam"),
        ("ancient", 'classes.trireme.also = ["biremes"]', "already means the bireme"),
        ("ancient", ADDED["ancient"].replace("octeres", "triremes"), "nothing in “trireme”"),
        ("medieval", "fittings.castle = 3", "change nothing in “castles”"),
        ("medieval", "fittings.artilery = 3", "change nothing in “artillery”"),
        ("medieval", COGS.replace("90 }", '90, rank = "command" }'), "has no command ships"),
        ("medieval", ADDED["medieval"].replace('= "great"', '= "round"'), "great: no class has"),
        ("manowar", 'classes.monitor.race = "dwarf"', "another race than “Dwarf”"),
        ("manowar", ADDED["manowar"].replace('"Elf"', '"Orcs"'), "another race than “Orc”"),
        ("medieval", "helm.sweep = 0", "helm.sweep: must be from"),
        ("manowar", 'tables.critical = [[2, "fire"], [13, "crew"]]', "the most that can be rolled"),
        ("manowar", ADDED["manowar"].replace('= "bolts"', '= "bolt"'), "Did you mean bolts?"),
        ("manowar", ADDED["manowar"].replace('"high"', '"middle"').replace("[4]", "[5]"), "a 5 al"),
        ("manowar", "criticals.ironclad.gun_crew = 2", "criticals: has a file of its own"),
        ("trierarch", 'types.boats.supported_by = ["rafts"]', "types.boats.supported_by"),
        ("criticals", "vehicle.effects = []", "vehicle.effects: has too few items"),
        ("criticals", "ironclad.boiler_fire = 9", "ironclad.boiler_fire: must be from 1 to 7"),
    ],
)
def test_a_fault_is_told_by_its_key(game, text, fault):
    assert fault in "\n".join(faults(game, text))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"veer = 30\nveer = 40", "Line 2 is not TOML"),
        (b"veer = 2,5", "Write decimals with a full stop"),
        ("game = “ancient”".encode(), "Use straight quotes"),
        (b"dolphin = [[1, 2]", "Is a bracket or a quote left open"),
        (b'game = "manowar"', "says that it is for manowar, not ancient"),
        (b"#" * 300_000, "256 KiB"),
        (b"a" + b".a" * 5000 + b" = 1", "Line 1 is over 2,000 characters"),
        (b"a" + b".a" * 900 + b" = 1", "nested too deeply"),
        (b"a = " + b"[\n" * 5000, "nested too deeply"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00\x00\x00!\x00\xdf\xa4", "not plain text"),
        (b"", "There is nothing in that file"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(data, why):
    with pytest.raises(Refusal, match=why):
        check(data, "ancient")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_reads_alike_however_it_was_saved(encoding, ending):
    saved = SKIRMISH.replace("\n", ending).replace("title =", "title\xa0=").encode(encoding)
    assert check(saved, "ancient").text == SKIRMISH


def test_a_fence_and_decomposed_accents_make_no_difference():
    saved = unicodedata.normalize("NFD", f"```toml{SKIRMISH}```")
    assert check(saved.encode(), "ancient").text == SKIRMISH


JUNK = [0, -1, 10**30, 1e-9, float("inf"), "", "x", "{A1}", True, False, [], [[]], {}, {"a": 1}]


@pytest.mark.parametrize("game", games())
def test_any_damage_to_a_file_is_told_or_leaves_a_game_that_sets_up(game):
    chance, whole = Random(game), tomllib.loads(template(game))
    if scenarios := whole.get("scenarios"):
        kept = min(scenarios, key=lambda name: len(str(scenarios[name])))
        whole["scenarios"] = dict.fromkeys(scenarios, False) | {kept: scenarios[kept]}
    paths = [path for path, _ in leaves(whole) if path and path != ("game",)]
    refused = 0
    for path in chance.sample(paths, 25):
        data = copy.deepcopy(whole)
        put(data, path, chance.choice(JUNK))
        checked = check(toml(data).encode(), game)
        refused += bool(checked.faults)
        if not checked.faults and scenarios:
            edition = Edition(game, checked.text)
            find_ruleset(game).set_up(None, "deploy=players", edition.book(), edition.scenarios())
    assert refused > 10


@pytest.mark.parametrize("game", rulesets())
def test_figures_at_the_ends_of_their_spans_can_be_played(game):
    chance = Random(game)
    book = wild_book(game, chance, 25)
    assert book != Edition(game).book() and fight(game, book, chance, 3)


def test_the_manual_s_example_is_sound():
    page = (Path(__file__).parents[3] / "docs" / "house-files.md").read_text("utf-8")
    checked = check(page.split("```toml")[1].split("```")[0].encode())
    assert not checked.faults and len(checked.changes) == 5
