"""Rules 1.2, 3.5 and 5.2: a player's own race, fleet and names, and the limits on building."""

import pytest

from rules.campaign import battles
from rules.campaign.display import choices
from rules.campaign.founding import Entrant, enter, found, races_in
from rules.campaign.game import CAMPAIGN
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import FleetList, Listed
from rules.house.races import race_file
from tests.rules.campaign.war import Trial, opening


def fleet(game, *ships):
    listed = (s if isinstance(s, Listed) else Listed(name="", kind=s) for s in ships)
    return FleetList(game=game, name="Mine", ships=tuple(listed))


def entered(game="manowar", side="A", manned="", **asked):
    return enter(opening(game), side, Entrant(**asked), manned)


def test_1_2_the_computer_takes_the_races_that_are_left_and_is_named_for_them():
    assert opening("manowar").summary.sides == {
        "A": "The Empire",
        "B": "Bretonnia",
        "C": "Dwarf Hold",
    }
    laid = enter(entered(race="the dwarves"), "C", Entrant(race="ORCS", name="Da Boyz"), "A")
    assert races_in(laid.book) == {"A": "Dwarf", "B": "Empire", "C": "Orc"}
    assert laid.summary.sides == {"A": "Dwarf Hold", "B": "The Empire", "C": "Da Boyz"}
    assert laid.summary.forces["C"].startswith("Orc ships: 5 drillakillas")
    assert enter(laid, "C", None, "A").summary.sides["C"] == "Bretonnia"


def test_1_2_a_player_keeps_race_and_name_when_another_picks_the_same():
    laid = enter(entered(side="C", race="Orc"), "A", Entrant(race="Orc"), "C")
    assert (laid.book.names["C"], laid.book.names["A"]) == ("Orc Horde", "Orc Horde II")


def test_1_2_a_house_race_can_be_chosen():
    text = race_file(Edition("manowar"), "Orc")[1].replace('"Orc"', '"Skaven"')
    for kind in ("hulk", "bigchukka", "drillakilla"):
        text = text.replace(f"classes.{kind}", f"classes.rat{kind}")
    laid = enter(found(Edition("manowar", text)), "A", Entrant(race="skaven"), "")
    assert laid.summary.sides["A"] == "Skaven Fleet"
    assert {ship.design[:3] for ship in laid.state.factions["A"].ships} == {"rat"}


@pytest.mark.parametrize(
    ("game", "ship", "price"),
    [
        ("ancient", Listed(name="Argo", kind="quinquereme", fittings=("corvus",)), 25),
        ("medieval", Listed(name="Argo", kind="cog", fittings=("tops",)), 18),
        ("trierarch", Listed(name="Argo", kind="rammers", traits={"quality": 2}), None),
        ("manowar", Listed(name="Argo", kind="hulk", traits={"cards": 1}), None),
    ],
)
def test_1_2_a_brought_ship_keeps_her_name_and_gear_and_is_secret(game, ship, price):
    laid = entered(game, fleet=fleet(game, ship))
    (argo,), book = laid.state.factions["A"].ships, laid.book
    assert argo.on_paper(book) == ship
    assert argo.price(book) == price if price else argo.price(book) > book.designs[ship.kind].price
    assert laid.state.factions["A"].gold == 70 - argo.price(book)
    assert "fleet of its own" in laid.summary.forces["A"]
    assert book == entered(game, race=races_in(book)["A"]).book


@pytest.mark.parametrize(
    ("game", "asked", "why"),
    [
        ("ancient", {"fleet": fleet("ancient", *["trireme"] * 8)}, "costs 80 gold"),
        ("ancient", {"fleet": fleet("medieval", "cog")}, "a fleet for medieval"),
        ("ancient", {"fleet": fleet("ancient")}, "has 0 ships"),
        ("ancient", {"race": "Orc"}, "this game has none"),
        ("ancient", {"name": "Maravel"}, "Faction B is called Maravel"),
        ("ancient", {"name": "@everyone"}, "cannot be a name"),
        ("ancient", {"name": "b"}, "means something else"),
        ("manowar", {"race": "Orc", "fleet": fleet("manowar", "monitor")}, "do not build"),
        ("manowar", {"fleet": fleet("manowar", "black ark", "black ark")}, "rule 1.13"),
    ],
)
def test_1_2_what_cannot_be_brought(game, asked, why):
    with pytest.raises(Refusal, match=why):
        entered(game, **asked)


def test_1_2_a_name_that_orders_cannot_use_gives_way():
    names = ("*Argo*", "Argo", "Lantern", "B2", "Hold", "🐙")
    ships = (Listed(name=name, kind="trireme") for name in names)
    got = [
        s.name for s in entered("ancient", fleet=fleet("ancient", *ships)).state.factions["A"].ships
    ]
    assert got[0] == "Argo" and len({*got}) == 6 and not {*got[1:]} & {*names}


@pytest.mark.parametrize(
    "text",
    [
        "A1 rename Sea Wolves",
        "rename a1 to Sea Wolves",
        "A1 RENAME: “Sea Wolves”",
        "rename A1 Sea Wolves",
    ],
)
def test_3_5_a_squadron_answers_to_its_new_name(text):
    trial = Trial(A1="Highmark 3")
    draft = trial.check(f"{text}; Kab rename Nike's Pride; Kab split to Lantern").draft
    assert draft.splitlines()[1:] == ["A1 rename Sea Wolves", "Kab rename Nike's Pride"]
    trial.season(A=draft)
    assert [ship.name for ship in trial["A2"].ships] == ["Nike's Pride"]
    after = trial.check("sea wolves sail Lantern; nikes pride rename Nike")
    assert after.draft == "A1 sail Lantern\nNike's Pride rename Nike"
    assert trial.check("Nike's Pride clear", draft=after.draft).draft == "A1 sail Lantern"


@pytest.mark.parametrize(
    "name", ["Kac", "Lantern", "triremes", "B1", "Sail", "x" * 31, "a*b*c", "<@1>", "{A}", ""]
)
def test_3_5_names_that_are_refused(name):
    checked = Trial(A1="Highmark 3").check(f"Kab rename {name}")
    assert not checked.draft and len(checked.problems) == 1


@pytest.mark.parametrize("name", ["1st Fleet", "Gold Squadron", "Truce Breaker", "Hold Fast"])
def test_3_5_a_name_may_hold_the_words_of_orders(name):
    trial = Trial(A1="Highmark 3")
    trial.season(A=trial.check(f"A1 rename {name}").draft)
    assert trial.check(f"{name} sail Lantern").draft == "A1 sail Lantern"


def test_3_5_namesakes_are_told_apart_only_when_they_meet():
    trial = Trial(A1="Highmark 1", B1="Amberhold 1")
    trial.season(A="Kab rename Argo", B="Kac rename Argo")
    assert trial.names("A") == trial.names("B") == ["Argo"]
    trial.season(A="A1 sail Crown Isle", B="B1 sail Crown Isle")
    assert trial.board.battles[0].ships == {"A": ["Argo"], "B": ["Argo II"]}


def test_5_2_yards_keep_to_the_limit_on_black_arks():
    trial = Trial("manowar", "black ark", gold=200, A1="Highmark 1")
    trial.book = entered(race="Dark Elf").book
    view = trial.view("A")
    assert "rule 1.13" in trial.check("build black ark").problems[0].reason
    assert not any("black ark" in each.text for each in choices.builds(view, "Highmark"))
    assert "black ark" not in CAMPAIGN.suggest(view, ["A"])
    # 250 + 11 * 50 + 250 is past 1,000 points.
    ark = trial["A1"].ships[0]
    trial["A1"].ships += [
        ark.model_copy(update={"name": f"R{n}", "design": "doomreaver"}) for n in range(11)
    ]
    assert not trial.check("build black ark").problems
    trial.board.owners["Lantern"] = "A"
    trial.season(A="Highmark build 1 black ark\nLantern build 1 black ark")
    assert [ship.design for ship in trial.war.factions["A"].ships].count("black ark") == 2


def test_5_2_a_fleet_that_prizes_have_left_over_the_limit_still_fights():
    trial = Trial("manowar", "black ark", A1="Highmark 2", B1="Amberhold 1")
    trial.season(A="A1 sail Crown Isle", B="B1 sail Crown Isle")
    table = battles.opening(trial.war, trial.book, trial.board.battles[0]).state.table
    assert len(table.ships) == 3


def test_5_2_yards_keep_to_the_limit_on_siphons():
    checked = Trial("medieval", "cog", gold=200, A1="Highmark 2").check("build 2 fire dromons")
    assert checked.problems[0].suggestion == "Highmark build 1 fire dromon"


def test_a_class_whose_name_ends_in_s_is_counted_in_ships():
    assert "1 death fortress" in entered(race="Dark Elf").summary.forces["A"]
    trial = Trial("manowar", "monitor", gold=50, A1="Highmark 1")
    trial.book = entered(race="Dwarf").book
    assert trial.check("build 2 nautiluses").draft == "Highmark build 2 nautilus"
