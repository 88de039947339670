"""The admiral values an attack by the rules being played, house rules and all."""

import pytest

from rules.games.ancient.captains.attack_values import AttackValues
from tests.rules.games.ancient.fleet import galleys, quadrireme, trireme


def stone_at_two_inches(stone=None, fire=None):
    """Its worth against a trireme. That is beyond deck missiles, and hits on 5 or more."""
    battle = galleys(
        A1=quadrireme(at=(10, 10), fittings=["stone-thrower"]), B1=trireme(at=(12, 10))
    )
    book = battle.book
    engines = book.artillery | {"stone": book.artillery["stone"].model_copy(update=stone)}
    house = book.model_copy(
        update={"artillery": engines, "fire": book.fire.model_copy(update=fire)}
    )
    values = AttackValues(battle.table, house)
    return values.volley(battle["A1"], battle["B1"], 2)


def worth(wrecked):
    """A trireme is 4 points, half of them in her 20 crew, of whom a stone kills a die and 2."""
    return pytest.approx(4 * (5.5 / 20 / 2 + wrecked) * 2 / 6)


def test_a_stone_is_worth_what_it_kills_sinks_and_burns():
    # It sinks her on 5 or more. Half of the rest catch fire, each at a fifth of a ship.
    assert stone_at_two_inches() == worth(1 / 3 + 2 / 3 / 2 / 5)


def test_a_house_damage_table_changes_the_worth_of_a_stone():
    assert stone_at_two_inches(stone={"damage": ((1, "sunk"),)}) == worth(1)


@pytest.mark.parametrize("fire", [{"put_out": 1}, {"catches": 9}])
def test_fire_that_a_house_rule_makes_harmless_is_worth_nothing(fire):
    assert stone_at_two_inches(fire=fire) == worth(1 / 3)
