"""What the computer admiral orders, and why."""

from random import Random

import pytest

from rules.games.manowar.captains import attack_values
from tests.rules.games.manowar.fleet import (
    buccaneer,
    galleon,
    greatship,
    hulk,
    ironclad,
    war,
    wargalley,
)
from tests.rules.games.manowar.test_11_captains import ONE_BEHIND_ANOTHER
from tests.rules.table import scenario


def admiral(battle, side, level="hard", stream=None):
    return battle.ruleset.suggest(battle.view(side), battle.units(side), level, stream)


def orders_for(battle, code):
    return " ".join(line for line in admiral(battle, "A").splitlines() if line.startswith(code))


def battle_cry(battle):
    return {each for each in ("attack B1", "board B1") if each in orders_for(battle, "A1")}


def test_he_does_not_open_the_same_way_each_time():
    battle = scenario("manowar")
    assert len({admiral(battle, "B", "normal", Random(seed)) for seed in range(4)}) == 4


def test_he_writes_first_the_ship_that_should_act_first():
    battle = war(**ONE_BEHIND_ANOTHER)
    assert battle.play(admiral(battle, "A", "normal")).of("ram", "A1")


def test_an_admiral_who_defends_makes_his_ship_less_worth_boarding():
    def gain(rule, ship, foe):
        pieces = {"A1": greatship(at=(10, 10)), "B1": galleon(at=(30, 10), rank="flagship")}
        battle = war(options={"admiral": rule}, **pieces)
        battle["A1"].admiral, battle["B1"].admiral = False, True
        return attack_values.by_boarding(battle.view("A"), battle[ship], battle[foe])

    assert gain("both", "A1", "B1") < gain("attacking", "A1", "B1")


def test_he_passes_the_nearest_enemy_to_board_a_richer_one():
    battle = war(
        A1=hulk(at=(20, 10)),
        B1=wargalley(at=(24, 10)),
        B2=ironclad(at=(20, 16), heading=90, holes=1),
    )
    assert "board B2" in orders_for(battle, "A1")
    assert battle.play(admiral(battle, "A")).of("board")[0].target == "B2"


def test_he_rams_a_stronger_ship_and_does_not_board_her():
    battle = war(A1=wargalley(at=(20, 11)), B1=galleon(at=(20, 17), heading=90))
    report = battle.play(admiral(battle, "A"))
    assert report.of("ram") and not report.of("board")


def test_acting_second_he_allows_for_the_enemy_coming_on():
    pieces = {"A1": greatship(at=(20, 10), heading=90), "B1": wargalley(at=(33, 10), heading=270)}
    first, second = (war(spare=False, first=side, **pieces) for side in "AB")
    before = second.state.model_dump_json()
    assert battle_cry(second) == {"attack B1", "board B1"} != battle_cry(first)
    assert second.state.model_dump_json() == before


def test_an_even_boarding_of_last_hands_gains_nothing_and_a_sealed_hull_none():
    battle = war(
        A1=buccaneer(at=(10, 10), crew=1),
        A2=greatship(at=(10, 20)),
        B1=buccaneer(at=(30, 10), crew=1),
        B2=ironclad(at=(30, 20)),
    )

    def gain(ship, foe):
        return attack_values.by_boarding(battle.view("A"), battle[ship], battle[foe])

    assert gain("A1", "B1") == pytest.approx(0) and gain("A2", "B2") == 0
    assert 1.5 < gain("A2", "B1") <= 2 and gain("B1", "A2") < 0


def test_a_house_rule_on_saves_changes_what_a_ram_is_worth():
    """A light ram holes 1 box on 1 to 4, and 2 on a 5 or 6, whenever the save fails."""
    battle = war(A1=wargalley(at=(20, 11)), B1=galleon(at=(20, 17), heading=90))
    template = battle["B1"].template(battle.book)
    unsaved = template.honours / template.waterline.boxes * 8 / 6

    def worth(always_fails):
        firing = battle.book.firing.model_copy(update={"always_fails": always_fails})
        book = battle.book.model_copy(update={"firing": firing})
        return attack_values.by_ramming(book, battle["A1"], battle["B1"])

    assert worth(1) == pytest.approx(unsaved * (template.waterline.save - 1) / 6)
    assert worth(5) == pytest.approx(unsaved * 5 / 6) and worth(5) > worth(1)
