"""Sections 1 and 2 of the rules: the ships, and the turn."""

import pytest

from rules.errors import Refusal
from tests.rules.games.medieval.fleet import (
    QUIET,
    abreast,
    alone,
    cog,
    dromon,
    grappled,
    longship,
    modifiers,
    under_a_cog,
    waters,
)
from tests.rules.table import refusal, ship_class


@pytest.mark.parametrize(("gap", "fights"), [(0.005, 2), (0.03, 0)])
def test_1_1_contact_is_touching_or_being_tied(gap, fights):
    assert len(abreast(gap=gap).play().of("melee")) == fights
    assert len(grappled(gap=gap).play().of("melee")) == 2


@pytest.mark.parametrize(
    ("oared", "sailed"), [("longship", "knorr"), ("dromon", "cog"), ("galley", "lateener")]
)
def test_1_2_long_ships_row_into_the_wind_and_round_ships_cannot(oared, sailed):
    battle = alone(ship_class(oared), heading=270)
    battle.play("A1 ahead 4")
    assert battle.is_at("A1", 6, 10)
    assert "sails only" in refusal(alone(ship_class(sailed), heading=270), "A1 ahead 1")


def test_1_3_crews_points_and_room():
    battle = waters(
        A1=longship(at=(10, 10)), A2=longship(at=(10.455, 10), rank="flagship"), B1=cog(at=(30, 9))
    )
    found = [(battle[code].crew, battle[code].points) for code in ("A1", "A2", "B1")]
    assert found == [(25, 4), (30, 4), (30, 7)]
    assert "Try `A2 transfer 15 to A1`" in refusal(battle, "A2 transfer 16 to A1")
    battle.play("A2 transfer 15 to A1")
    assert battle["A1"].crew == 40


def test_1_4_fittings_cost_points_and_siphons_are_rationed():
    fittings = ("bardi", "tops", "castles", "artillery", "siphon", "combustibles")
    battle = waters(A1=dromon(at=(1, 10), heading=270, fittings=fittings))
    battle.play("A1 withdraw")
    assert battle.score("B") == (4 + 1 + 1 + 2 + 2 + 6) / 2
    with pytest.raises(Refusal, match="one siphon to 4 ships"):
        waters(**{f"A{n}": dromon(at=(n * 3, 9), fittings=["siphon"]) for n in (1, 2)})


def test_1_5_castles_overtop_a_round_ship_and_she_a_long_one():
    assert modifiers(under_a_cog().play().one("melee", "B1")) == {"higher ship": -2}
    report = under_a_cog(theirs={"fittings": ["castles"]}).play()
    assert modifiers(report.one("melee", "A1")) == {"higher ship": -2}


def test_2_1_the_phases_come_in_order():
    battle = waters(
        A1=longship(at=(10, 10), heading=90, fittings=["combustibles", "tops"]),
        A2=longship(at=(5, 5), fittings=["combustibles"]),
        B1=longship(at=(14, 10), crew=13),
    )
    report = battle.play("A1 ahead 4, grapple; A2 dump", "B1 hold fire", otherwise=3)
    assert list(dict.fromkeys(event.kind for event in report)) == [
        *("dump", "self-ignite", "move", "ram", "shot", "rocks", "slowed"),
        *("grapple", "melee", "morale", "wind"),
    ]


def test_2_2_two_ships_can_set_each_other_alight():
    battle = abreast({"fittings": ["siphon"]}, {"fittings": ["siphon"]})
    assert len(battle.play().of("shot")) == 2
    assert battle["A1"].burning and battle["B1"].burning


def test_2_3_intents_and_standing_orders_last_and_plots_do_not():
    battle = waters(A1=longship(at=(10, 5)), A2=longship(at=(20, 5)))
    battle.play("A1 ahead 2, hold fire; A2 to 20,20, never drop rocks")
    battle.play()
    assert battle.is_at("A1", 10, 7) and battle.is_at("A2", 20, 13)
    assert battle.carried("A") == "A2 to 20,20, never drop rocks"


def test_2_4_an_impossible_order_lapses_with_its_reason():
    battle = waters(A1=longship(at=(10, 10), fittings=["combustibles"]), B1=longship(at=(30, 10)))
    report = battle.play("A1 ahead 3", "B1 attack A1", dice={"self-ignite": [6]})
    assert report.seen_by("A").says("lapse") == "A1's order “ahead 3” lapses: she is burning."
    assert report.says("lapse", "B1") == "B1's order “attack A1” lapses: A1 is burning."
    assert battle.carried("B") == ""


@pytest.mark.parametrize(
    ("dice", "wind", "told"),
    [
        ({"wind": [5]}, 0, "holds, blowing to the north"),
        ({"wind": [6], "shift": [3]}, 315, "now blows to the north-west"),
        ({"wind": [6], "shift": [4]}, 45, "now blows to the north-east"),
    ],
)
def test_2_5_a_six_shifts_the_wind_before_orders_are_written(dice, wind, told):
    battle = alone(options={"wind": "north"})
    assert told in battle.play(QUIET, dice=dice).says("wind")
    assert battle.preview().scene.wind == wind
