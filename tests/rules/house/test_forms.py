"""Classes, tables and scenarios typed into forms, and races passed between servers."""

import tomllib
from pathlib import Path
from random import Random

import pytest

from rules.catalogue import rulesets
from rules.edition import Edition
from rules.fleets.fleet_rules import fleet_rules_for
from rules.house.checking import check, opened_file
from rules.house.forms.proposals import Filled, class_form, class_pages, propose
from rules.house.quoting import own_figures
from rules.house.races import race_file
from rules.house.standard import games, house_limits_of
from rules.house.writing import template
from rules.rulebook import rules_of
from tests.rules import selfplay
from tests.rules.house import typed
from tests.rules.table import Battle
from tests.sampling import crossed

GAMES = ["ancient", "medieval", "manowar", "trierarch"]
OLD_FILES = Path(__file__).parents[2] / "recorded" / "files-1"
MODELS = {"ancient": "trireme", "medieval": "cog", "manowar": "wolfship", "trierarch": "boats"}


def sent(edition, subject, about, texts):
    return propose(edition, Filled(subject=subject, game=edition.game, about=about, texts=texts))


def saved(edition, subject, about, texts):
    proposal = sent(edition, subject, about, texts)
    assert not proposal.faults
    assert check(proposal.text.encode()).faults == ()
    return Edition(edition.game, proposal.text)


def boxes(edition, like, name="", **swaps):
    texts = [page.text for page in class_pages(edition, like, name)]
    for old, new in swaps.values():
        assert any(old in text for text in texts)
        texts = [text.replace(old, new) for text in texts]
    return texts


def points(edition, like, name="", to=7):
    texts = boxes(edition, like, name)
    lines = (f"Points: {to}" if "Points" in line else line for line in texts[1].splitlines())
    return [texts[0], "\n".join(lines), *texts[2:]]


@pytest.fixture(scope="module")
def club():
    edition = Edition("manowar")
    for texts in typed.TEMPLATES:
        edition = saved(edition, "class", "greatship", texts)
    return edition


@pytest.mark.parametrize("game", GAMES)
def test_every_standard_class_sent_back_untouched_changes_nothing(game):
    edition = Edition(game)
    for kind in class_form(edition).classes:
        proposal = sent(edition, "class", kind, boxes(edition, kind))
        assert (kind, proposal.faults, proposal.changes) == (kind, (), ())


@pytest.mark.parametrize("game", games())
def test_every_table_sent_back_untouched_rolls_the_same(game):
    edition = Edition(game)
    for name, table in house_limits_of(game).tables.items():
        after = saved(edition, "table", name, [table.page(edition.book()).text])
        assert table.results(after.book()) == table.results(edition.book())


@pytest.mark.parametrize(("game", "file"), crossed(GAMES, ["released", "none", "download"]))
def test_a_class_is_made_and_changed_and_the_rest_of_the_file_stays(game, file):
    old = (OLD_FILES / f"house-{game}.toml").read_text(encoding="utf-8")
    text = {"none": "", "download": template(game), "released": old + "\n# Ask Mo.\n"}[file]
    edition = Edition(game, text if "game =" in text or not text else f'game = "{game}"\n{text}')
    like = MODELS[game]
    made = saved(edition, "class", like, points(edition, like, "Sea Hag"))
    made = saved(made, "class", "sea hag", points(made, "sea hag", to=9))
    made = saved(made, "class", like, points(made, like, to=8))
    before = fleet_rules_for(edition).classes
    assert fleet_rules_for(made).classes == before | {"sea hag": 9, like: 8}
    assert made.scenarios() == edition.scenarios()
    comments = [line.partition("#")[2] for line in text.splitlines() if "#" in line]
    assert [line.partition("#")[2] for line in made.text.splitlines() if "#" in line] == comments


@pytest.mark.parametrize(
    "text",
    [
        "classes.trireme.crew = 25 # ours\nveer = 20\nclasses.bireme.crew = 12\n",
        "classes = { trireme = { crew = 25 } } # ours\n",
        "[classes]\ntrireme.crew = 25 # ours\n[ram]\nrun = 2\n",
        "[classes.trireme]\ncrew = 25 # ours\n[ram]\n[classes.trireme.silhouette]\noars = 9\n",
    ],
)
def test_a_file_is_changed_however_it_spells_its_tables(text):
    edition = Edition("ancient", f'game = "ancient"\n{text}')
    made = saved(edition, "class", "trireme", points(edition, "trireme"))
    made = saved(made, "class", "quinquereme", points(made, "quinquereme", "octeres"))
    made = saved(made, "table", "dolphin", ["1-5: immobile\n6: sunk"])
    made = saved(made, "table", "stone-thrower", ["1-5: unharmed\n6: sunk"])
    book = made.book()
    assert (book.classes["trireme"].crew, book.classes["trireme"].points) == (25, 7)
    assert "octeres" in book.fittings["corvus"].classes and "# ours" in made.text
    assert book.dolphin == ((1, "immobile"), (6, "sunk"))


def test_the_undead_and_chaos_dwarf_templates_are_read_as_their_cards_say(club):
    def rows(kind):
        return [(each.row, each.rolls, each.boxes, each.save) for each in classes[kind].locations]

    classes = club.book().classes
    ghost, city = classes["ghostship"], classes["floating necropolis"]
    assert (ghost.crew, ghost.honours, ghost.waterline.boxes, ghost.waterline.save) == (5, 5, 4, 4)
    assert rows("ghostship")[:3] == [
        ("high", (4,), 1, 5),
        ("high", (5, 6), 2, 5),
        ("middle", (2,), 1, 4),
    ]
    fore, aft, deck, aftdeck, bows, *_ = ghost.locations
    assert (fore.slows, aft.slows, aft.drive) == (((2, 2),), ((2, 2), (2, 2)), "sail")
    assert (deck.crew, aftdeck.battery, bows.battery) == (1, "broadside", "fore battery")
    assert (city.waterline.boxes, city.waterline.slows, city.drives["magic"].speed) == (7, 1, 6)
    assert city.locations[4].guns_lost(2) == 2 and city.locations[4].battery == "side skulls"
    assert club.book().weapons["screaming skull"].falls
    gun, _, _, _, powder, one, other, _ = classes["great leveller"].locations
    assert [gun.guns_lost(n) for n in (1, 2, 3)] == [0, 0, 2] and powder.critical
    assert (one.rolls, other.rolls, other.slows, other.drive) == ((4,), (5,), ((2, 2),), "steam")
    destroyer = classes["hull-destroyer"]
    assert not destroyer.aims and not destroyer.alone
    assert not destroyer.disabled("ram", (1, 0, 0, 0, 0)) and destroyer.disabled(
        "ram", (2, 0, 0, 0, 0)
    )
    for kind in list(classes)[-4:]:
        assert sent(club, "class", kind, boxes(club, kind)).changes == ()


def test_the_undead_and_the_chaos_dwarfs_fight_a_battle_to_its_end(club):
    fleets = ("Ghostship, Floating Necropolis", "2 Great Levellers, 3 Hull-Destroyers")
    texts = typed.scenario_texts("manowar", "beat the fleet", "open", fleets=fleets)
    edition, ruleset = saved(club, "scenario", "", texts), rulesets()["manowar"]
    opening = ruleset.set_up("The Strait", "", edition.book(), edition.scenarios())
    battle = Battle(ruleset, opening.state, opening.book)
    events = [event for report in selfplay.play_out(battle, 1) for event in report]
    assert battle.result and any(event.kind == "stone" for event in events)
    hurt = {ship.side for ship in battle.table.ships.values() if any(ship.damage)}
    assert hurt == {"A", "B"}


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("Crew: 3", "Crew: 30", "Figures, line 5 (“Crew: 30”): must be from 1 to 10, not 30."),
        ("Crew: 3", "Crue: 3", "Figures, line 5 (“Crue: 3”): There is no figure called “Crue”"),
        ("Crew: 3", "Crew: 3\nCrew: 4", "line 6 (“Crew: 4”): Crew is given already"),
        ("Crew: 3", "Crew: 2,5", "line 5 (“Crew: 2,5”): It gives two figures for crew"),
        ("Crew: 3", "", "A line is missing: “Crew: …”."),
        ("Oars: 4 (6)", "Oars: 4 (3)", "line 8 (“Oars: 4 (3), astern 2, spins”): fast must not be"),
        ("3 cannon", "3 canon", "Weapons, line 1 (“fore guns: 3 canon, fore”): There is no weapon"),
        (
            "3 aftcastle",
            "2 aftcastle",
            "Locations, line 5 (“2 aftcastle: 1 box, 4+, broadside -1”)",
        ),
        ("loses oars", "loses legs", "Locations, line 8 (“5-6 oar deck"),
        ("2.4 long", "24 long", "Look, line 1 (“Hull: 24 long, 0.8 wide”): must be from 1 to 4.5"),
        ("wolfship", "flagship", "Name: “flagship” has another meaning in a fleet list"),
    ],
)
def test_an_error_names_its_line(old, new, told):
    edition = Edition("manowar")
    (fault,) = sent(edition, "class", "wolfship", boxes(edition, "wolfship", a=(old, new))).faults
    assert told in fault


def test_a_medieval_class_gets_figures_of_her_own_and_errors_name_their_line():
    edition = Edition("medieval")
    book = saved(edition, "class", "cog", boxes(edition, "cog", a=("Crew: 30", "Crew: 40"))).book()
    crews = {kind: book.builds[book.classes[kind].build].crew for kind in ("cog", "knorr")}
    assert crews == {"cog": 40, "knorr": 30}
    slow = boxes(edition, "cog", a=("Turning: 2", "Turning: 9"))
    assert sent(edition, "class", "cog", slow).faults[0].startswith("Figures, line 5 (“Turning: 9")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("2-6: crew\n8-12: fire", "No line says what a roll of 7 does."),
        ("2-7: crew\n7-12: fire", "line 2 (“7-12: fire”): A 7 is on line 1 already."),
        ("1-12: crew", "line 1 (“1-12: crew”): A 1 cannot be rolled on this table."),
        ("2-12: magasine", "Did you mean magazine?"),
        ("crew", "line 1 (“crew”): Write the roll and then its result"),
    ],
)
def test_a_table_needs_each_roll_once(text, told):
    (fault,) = sent(Edition("manowar"), "table", "critical", [text]).faults
    assert told in fault


def test_a_table_is_read_as_people_write_one_and_quoted_by_its_rule():
    text = "11+ Magazine\r\n2 – 4 = no move\r\n\r\n5, 6 and 7: Crew.\r\n8 to 10 - stove in"
    book = saved(Edition("manowar"), "table", "critical", [text]).book()
    assert book.tables.critical == ((2, "no-move"), (5, "crew"), (8, "stove-in"), (11, "magazine"))
    quoted = "The critical table is 2-4: no-move; 5-7: crew; 8-10: stove-in; 11-12: magazine"
    assert own_figures("manowar", book, "6.5") == [quoted]
    assert own_figures("manowar", book, "6.7") == []


@pytest.mark.parametrize("game", games())
def test_every_part_of_a_book_is_quoted_by_rules_that_exist(game):
    limits, numbers = house_limits_of(game), {rule.number for rule in rules_of(game)}
    cited = {*" ".join(limits.rules.values()).split(), *(t.rule for t in limits.tables.values())}
    assert cited <= numbers | {number.partition(".")[0] for number in numbers}
    parts = {*limits.rules, *(table.path[0] for table in limits.tables.values())}
    assert parts == set(type(Edition(game).book()).model_fields) - {"criticals"}


def test_a_race_is_added_to_another_servers_rules_and_they_keep_their_own(club):
    race, file = race_file(club, "undead")
    theirs = Edition("manowar", 'game = "manowar"\nclasses.hulk.crew = 7  # da boyz\n')
    game, text, _ = opened_file(file.replace("\n", "\r\n").encode("utf-16"))
    added = saved(theirs, "addition", "", [text])
    book = added.book()
    assert (race, game, book.classes["hulk"].crew) == ("Undead", "manowar", 7)
    for kind in ("ghostship", "floating necropolis"):
        assert book.classes[kind] == club.book().classes[kind]
    assert book.weapons == club.book().weapons and "great leveller" not in book.classes
    assert "# da boyz" in added.text and sent(added, "addition", "", [text]).changes == ()
    assert list(tomllib.loads(file)["weapons"]) == ["screaming skull"]


@pytest.mark.parametrize(
    ("game", "chart"), crossed(GAMES, ["open", "islands", "coast", "strait", "shoals"])
)
def test_a_scenario_is_drawn_up_on_any_chart_and_its_title_replaces_it(game, chart):
    edition = saved(Edition(game), "scenario", "", typed.scenario_texts(game, "B escapes", chart))
    again = saved(edition, "scenario", "", typed.scenario_texts(game, "hold", "coast 9", 6))
    assert edition.scenarios()["the-strait"].objective.side == "B"
    scenario = again.scenarios()["the-strait"]
    assert (scenario.options["limit"], scenario.objective.win) == (6, "hold")
    assert len(again.scenarios()) == len(Edition(game).scenarios()) + 1


def test_a_scenarios_errors_name_their_box_and_line():
    def faults(**changes):
        texts = typed.scenario_texts("ancient", **{"win": "hold"} | changes)
        return " ".join(sent(Edition("ancient"), "scenario", "", texts).faults)

    assert faults(win="dance").startswith("Terms, line 3 (“To win: dance”): I cannot read")
    assert faults(turns=99).startswith("Terms, line 2 (“Turns: 99”)")
    assert faults(chart="moon").startswith("Terms, line 1 (“Chart: moon”)")
    assert faults(fleets=("3 triremes", "3 zeppelins")).startswith("Fleet B, from the east: ")
    assert faults(title="x" * 61).startswith("Title: may be 60 characters")


@pytest.mark.parametrize("game", GAMES)
def test_a_mangled_form_is_refused_or_makes_a_sound_file(game):
    random, edition = Random(7), Edition(game)
    scraps = ["", "-", "0", "-1", "99999999", "1.5", ":", ",", "\n", "each", "none", "(", "٣", "²"]
    for _ in range(60):
        texts = boxes(edition, MODELS[game], "hag")
        words = texts[box := random.randrange(len(texts))].split(" ")
        words[random.randrange(len(words))] = random.choice(scraps)
        texts[box] = " ".join(words)
        proposal = sent(edition, "class", MODELS[game], texts)
        assert proposal.faults or "added" in " ".join(proposal.changes)


def test_a_fleet_that_breaks_its_games_limits_is_allowed_with_a_note():
    texts = typed.scenario_texts("manowar", "hold", fleets=("greatship, hulk", "3 wargalleys"))
    proposal = sent(Edition("manowar"), "scenario", "", texts)
    assert not proposal.faults and "Fleet A: It mixes Empire and Orc" in proposal.notes[0]


def test_a_table_of_numbers_may_name_what_it_counts():
    book = saved(Edition("manowar"), "table", "heavy ram", ["1-5: 1 box\n6+: two boxes"]).book()
    assert book.ram.charts["heavy"] == ((1, 1), (6, 2))


def test_a_whole_file_can_be_added_to_a_servers_own():
    ours = Edition("manowar", 'game = "manowar"\nweapons.sling = { range = 4 }\n')
    theirs = template("manowar").replace("extra_card = 25", "extra_card = 30")
    book = saved(ours, "addition", "", [theirs]).book()
    assert (book.extra_card, book.weapons["sling"].range) == (30, 4)
