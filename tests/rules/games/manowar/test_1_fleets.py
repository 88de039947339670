"""Section 1: the table, the templates, units, deployment and cards."""

import pytest

from rules.errors import Refusal
from tests.rules.games.manowar.fleet import (
    SIZE,
    SQUADRON,
    Loaded,
    corsair,
    galleon,
    greatship,
    hulk,
    ironclad,
    war,
    wargalley,
    wolfship,
)
from tests.rules.table import book_of, refusal, scenario, sea, ship_class


def deployed(**pieces):
    return sea("manowar", size=SIZE, **({"B1": galleon(at=(44, 18))} | pieces))


def test_1_1_the_table_is_48_by_36_and_the_wind_is_an_option():
    assert "0,0 to 48,36" in refusal(scenario("manowar"), "A1 to 49,10")
    battle = war(A1=greatship(at=(10, 10), heading=45), options={"wind": "north-east"})
    battle.play("A1 ahead 9")
    assert battle.is_at("A1", 16.364, 16.364)


@pytest.mark.parametrize(
    ("kind", "crew", "boxes", "save", "honours", "shots"),
    [
        ("greatship", 5, 4, 4, 6, 3),
        ("corsair", 3, 3, 4, 4, 3),
        ("dreadnought", 4, 4, 3, 8, 6),
        ("ironclad", 3, 3, 3, 6, 3),
        ("wargalley", 2, 2, 5, 2, 0),
    ],
)
def test_1_2_the_found_templates(kind, crew, boxes, save, honours, shots):
    def rammed(face):
        battle = war(A1=wolfship(at=(14, 10), heading=90), B1=ship_class(kind)(at=(20, 10)))
        battle["B1"].holes = boxes - 1
        return battle, battle.play("A1 ahead 6, hold fire", dice={"waterline save": [face]})

    battle, report = rammed(save)
    assert battle["B1"].crew == crew and battle["B1"].in_play
    assert sum(len(event.rolls) for event in report.of("volley", "B1")) == shots
    assert rammed(save - 1)[0].score("A") == honours


@pytest.mark.parametrize(
    ("kind", "order", "inches"),
    [
        ("wolfship", "oars", 6),
        ("galleon", "sail", 9),
        ("buccaneer", "sail", 9),
        ("monitor", "steam", 6),
        ("hulk", "paddles", 4),
        ("bigchukka", "sail", 4),
        ("drillakilla", "paddles", 7),
    ],
)
def test_1_3_our_own_classes_move_as_the_page_says_and_are_marked_as_ours(kind, order, inches):
    battle = war(A1=ship_class(kind)(at=(10, 10), heading=90))
    battle.play(f"A1 {order}, ahead full")
    assert battle.is_at("A1", 10 + inches, 10)
    assert "house design" in battle.ruleset.card(battle.view("A"), "A1").lines[-1]


def test_1_3_there_are_six_fleets():
    races = [template.race for template in book_of("manowar").classes.values()]
    assert sorted(races) == sorted(
        ["Empire"] * 5 + ["Dwarf"] * 4 + ["Bretonnia", "Orc", "High Elf", "Dark Elf"] * 3
    )


def test_1_4_points():
    fleet = [greatship, galleon, wargalley, wolfship, corsair]
    ships = {f"A{n}": kind(at=(4, 8 + 3.5 * n)) for n, kind in enumerate(fleet, 1)}
    battle = deployed(
        **ships | {"A5": corsair(at=(7, 20)), "A6": galleon((7, 12), traits={"cards": 2})}
    )
    assert [ship.points for ship in battle.table.in_play("A")] == [150, 150, 50, 100, 100, 200]


def test_1_5_a_squadron_is_three_ships_of_the_line_and_acts_as_one():
    ships = {f"A{n}": wargalley(at=(4, 10 + 2 * n), traits=SQUADRON) for n in (1, 2, 3, 4)}
    with pytest.raises(Refusal, match="may have 3 ships"):
        deployed(**ships)
    with pytest.raises(Refusal, match="joins no squadron"):
        deployed(A1=greatship(at=(4, 18), traits=SQUADRON))
    battle = war(A1=ships["A1"], A2=greatship(at=(20, 20)), A3=ships["A4"])
    assert [e.ship for e in battle.play("A1-A3 ahead 1").of("move")] == ["A1", "A3", "A2"]


@pytest.mark.parametrize("at", [(8.5, 18), (4, 10.5), (4, 25.5), (44, 12)])
def test_1_6_a_fleet_deploys_wholly_inside_its_zone(at):
    with pytest.raises(Refusal, match="deployment zone, from 0,9 to 9,27"):
        deployed(A1=greatship(at=at))
    battle = deployed(A1=greatship(at=(8.4, 10.6)))
    battle.play("A1 ahead 1", source=Loaded({}, 1))
    assert battle.is_at("A1", 8.4, 11.6)


def test_1_7_one_card_is_free_more_are_bought_and_no_kind_comes_twice():
    battle = deployed(A1=greatship(at=(4, 18), traits={"cards": 3}), A2=wargalley(at=(4, 12)))
    report = battle.open(source=Loaded({}, 1))
    kinds = [battle.book.cards[card].kind for card in battle["A1"].cards]
    assert sorted(kinds) == ["crew", "guns", "hull", "special"]
    assert len(battle["B1"].cards) == 1 and not battle["A2"].cards
    assert "B1 draws “veteran boarders”" in report.says("cards", "B1")
    assert not battle.play("A1 hold", source=Loaded({}, 1)).of("cards")
    with pytest.raises(Refusal, match="3 extra cards at most"):
        deployed(A1=greatship(at=(4, 18), traits={"cards": 4}))


def gunnery(card, distance=5):
    return war(A1=greatship(at=(10, 10), cards=[card]), B1=hulk(at=(11.35 + distance, 10)))


def test_1_8_crew_cards():
    battle = deployed(A1=greatship(at=(4, 18)))
    battle.open(source=Loaded({"A1 card": [2]}, 1))
    assert battle["A1"].crew == 6
    battle = gunnery("veteran boarders", 0)
    report = battle.play("A1 board B1, hold fire, always break off", dice={"attacker": [2]})
    assert report.of("board")[0].rolls[0].modifiers == {"crew": 5, "card": 1}


def test_1_8_a_master_gunner_rerolls_one_miss_a_turn():
    battle = gunnery("master gunner")
    for _ in range(2):
        report = battle.play("A1 aim low", dice={"miss rerolled": [4]})
        assert [roll.why for roll in report.one("volley").rolls].count("miss rerolled") == 1
    assert battle.lost("B1") == {"bows": 2}


def test_1_8_heavy_shot_is_used_once_when_told_or_at_close_range():
    def saved(battle, orders):
        before = battle.lost("B1")
        face = 5 if battle.gap("A1", "B1") < 3 else 4
        battle.play(f"A1 aim low{orders}", dice={"A1 location": [4], "bows save": [face]})
        return battle.lost("B1") == before

    far, near = gunnery("heavy shot"), gunnery("heavy shot", 2)
    assert [saved(far, orders) for orders in ("", ", heavy shot", "")] == [True, False, True]
    assert "used her heavy shot" in refusal(far, "A1 heavy shot")
    assert saved(near, ", save heavy shot") and not saved(near, ", heavy shot at will")


@pytest.mark.parametrize(("card", "holes"), [("double bottom", 4), ("stout keel", 3)])
def test_1_8_hull_cards(card, holes):
    target = greatship(at=(20, 10), cards=[card], holes=3)
    battle = war(A1=ironclad(at=(14, 10), heading=90), B1=target)
    battle.play("A1 ram B1", dice={"waterline save": [3]})
    assert battle["B1"].holes == holes and battle["B1"].in_play


def test_1_8_special_cards():
    battle = war(A1=greatship(at=(10, 10), heading=90, cards=["clean lines", "fire watch"]))
    battle.hurt("A1", alight=["bows"]).play("A1 ahead full", dice={"blaze": [4]})
    assert battle.is_at("A1", 17, 10) and not battle.alight("A1")


def test_a_found_template_says_which_of_its_figures_are_ours():
    battle = war(A1=ironclad(at=(10, 10)), A2=greatship(at=(20, 10)))
    dwarf, imperial = (battle.ruleset.card(battle.view("A"), c).lines[-1] for c in ("A1", "A2"))
    assert "house hull size, ram chart and turret dice" in dwarf and "(house)" in dwarf
    assert imperial.endswith("with house hull size.") and "(house)" not in imperial
