"""The admiral values an attack by the rules being played, house rules and all."""

import pytest

from rules.games.medieval.captains import attack_values
from tests.rules.games.medieval.fleet import abreast


def amended(book, page, **figures):
    return book.model_copy(update={page: getattr(book, page).model_copy(update=figures)})


def test_a_house_damage_table_changes_the_worth_of_a_ram():
    battle = abreast()

    def ram(book):
        return attack_values.ram(battle.table, book, battle["B1"], "port", attack_speed=False)

    points = battle["B1"].points
    assert 0 < ram(battle.book) < points / 2
    # Only a 6 does anything, and it holes her.
    house = amended(battle.book, "damage", table=(0, 0, 0, 0, 0, 0, 10))
    assert ram(house) == pytest.approx(points / 6)


def test_a_house_modifier_changes_the_worth_of_a_melee():
    battle = abreast(ours={"fittings": ["siphon"]})

    def melee(siphon):
        book = amended(battle.book, "melee", siphon=siphon)
        return attack_values.AttackValues(battle.table, book).melee("A1", "B1")

    assert melee(siphon=0) < melee(siphon=1) < melee(siphon=3)
