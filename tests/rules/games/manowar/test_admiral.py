"""What the computer admiral orders, and why."""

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
from tests.rules.selfplay import admiral


def orders_for(battle, code):
    return " ".join(line for line in admiral(battle, "A").splitlines() if line.startswith(code))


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


def test_acting_second_he_expects_the_enemy_to_come_on():
    pieces = {"A1": wargalley(at=(20, 10)), "B1": buccaneer(at=(20, 27), heading=90)}
    pieces["B2"] = galleon(at=(38, 10), heading=270)
    first, second = (war(spare=False, first=side, **pieces) for side in "AB")
    second["B1"].pose = first["B1"].pose = first["B1"].pose._replace(y=14, heading=0)
    before = second.state.model_dump_json()
    assert "ram B1" in orders_for(first, "A1") and "B2" in orders_for(second, "A1")
    assert second.state.model_dump_json() == before


def test_an_even_boarding_of_last_hands_gains_nothing_and_a_sealed_hull_none():
    battle = war(
        A1=buccaneer(at=(10, 10), crew=1),
        A2=greatship(at=(10, 20)),
        B1=buccaneer(at=(30, 10), crew=1),
        B2=ironclad(at=(30, 20)),
    )

    def gain(ship, foe):
        return attack_values.by_boarding(battle.book, battle[ship], battle[foe])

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
