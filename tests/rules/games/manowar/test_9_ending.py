"""Section 9: the end phase. And section 10: victory."""

import pytest

from tests.rules.games.manowar.fleet import (
    SQUADRON,
    corsair,
    dreadnought,
    greatship,
    ironclad,
    war,
    wargalley,
)
from tests.rules.table import refusal

WRECK = {"fate": "sunk", "fate_turn": 0, "wreckage": True}
PRIZE = {"fate": "taken", "fate_turn": 0, "crew": 0, "prize_crew": 1}


def test_9_1_the_order_of_the_end_phase():
    battle = war(
        A1=greatship(at=(10, 10), rank="flagship", **WRECK),
        A2=wargalley(at=(10.905, 10), traits=SQUADRON),
        A3=wargalley(at=(25, 10), traits=SQUADRON),
        B1=corsair(at=(30, 25), **PRIZE),
        options={"limit": 1},
    ).hurt("A2", alight=["mast"])
    kinds = [event.kind for event in battle.play("A2 scuttle B1")]
    assert kinds == ["formation", "rescue", "debris", "blaze", "move", "sink", "victory"]


@pytest.mark.parametrize(("x", "rescued"), [(20.905, True), (21, False)])
def test_9_2_a_friend_in_contact_rescues_the_admiral(x, rescued):
    battle = war(
        A1=greatship(at=(20, 10), rank="flagship", holes=3),
        A2=wargalley(at=(x, 10)),
        B1=ironclad(at=(14, 10), heading=90),
    )
    report = battle.play(b="B1 ram A1")
    assert "clings to the wreckage" in report.says("sink")
    assert battle["A2"].admiral == rescued
    assert ("admiral is lost" in report.says("debris")) != rescued


def test_9_3_wreckage_is_cleared_in_every_end_phase():
    battle = war(A1=ironclad(at=(14, 10), heading=90), B1=corsair(at=(20, 10), holes=2))
    assert battle.play("A1 ahead 6").says("debris") == "The wreckage of B1 goes down."
    assert not battle.play("A1 ahead 6").of("bump")


def test_9_3_house_rules_may_give_wreckage_a_roll_from_the_turn_after():
    battle = war(A1=ironclad(at=(14, 10), heading=90), B1=corsair(at=(20, 10), holes=2))
    battle.with_lasting_wreckage()
    assert not battle.play("A1 ahead 6").of("debris")
    battle.play(dice={"debris": [4]})
    assert battle["B1"].wreckage
    battle.play(dice={"debris": [5]})
    assert not battle.play("A1 ahead 6").of("bump")


def test_9_4_only_dwarfs_repair_and_not_the_waterline_or_a_fire():
    battle = war(A1=ironclad(at=(10, 10), holes=1), A2=greatship(at=(20, 10)))
    battle.hurt("A1", alight=["bows"], bows=1).hurt("A2", bows=1)
    assert not battle.play(dice={"blaze": [3]}, otherwise=6).of("repair")
    battle.play(otherwise=6)
    assert not battle.lost("A1") and battle["A1"].holes == 1 and battle.lost("A2") == {"bows": 1}
    assert "only Dwarfs" in refusal(battle, "A2 repair guns")


@pytest.mark.parametrize(("order", "left"), [("", "gun deck"), ("A1 repair guns", "boiler")])
def test_9_5_one_box_a_turn_on_5(order, left):
    battle = war(A1=dreadnought(at=(10, 10))).hurt("A1", gun_deck=1, boiler=1)
    battle.play(order, dice={"repair": [4]})
    assert len(battle.lost("A1")) == 2
    battle.play(dice={"repair": [5]})
    assert battle.lost("A1") == {left: 1}


def test_9_6_a_prize_is_scuttled_and_her_crew_saved_if_a_ship_is_touching():
    def taking(orders):
        battle = war(A1=greatship(at=(10, 10)), B1=corsair(at=(11.025, 10), crew=0))
        assert "not a prize of yours" in refusal(battle, "A1 scuttle B1")
        battle.play(orders)
        return battle

    battle = taking("A1 board B1, always scuttle")
    assert (battle["B1"].fate, battle["A1"].crew) == ("sunk", 5)
    battle = taking("A1 board B1")
    assert "prize crew is lost" in battle.play("A1 ahead 9, scuttle B1").says("sink")
    assert (battle["A1"].crew, battle.score("A")) == (4, 4)


@pytest.mark.parametrize("turns", ["simultaneous", "alternating"])
def test_10_1_wiping_out_the_enemy_wins_at_once(turns):
    ships = {"A1": ironclad(at=(14, 10), heading=90), "B1": corsair(at=(20, 10), holes=2)}
    battle = war(spare=False, options={"turns": turns}, **ships)
    assert "A wins!" in battle.play("A1 ram B1").says("victory")
    assert battle.result.winner == "A" and battle.ruleset.owes(battle.state) == {}


def test_10_2_honours_for_the_sunk_the_held_and_half_for_the_withdrawn():
    battle = war(
        A1=ironclad(at=(14, 10), heading=90),
        B1=corsair(at=(20, 10), holes=2),
        B2=wargalley(at=(30, 20), **PRIZE),
        B3=greatship(at=(44, 10), heading=90),
        B4=dreadnought(at=(30, 30), crew=0),
    )
    battle.play("A1 ram B1", "B3 withdraw")
    assert (battle.score("A"), battle.score("B")) == (4 + 2 + 3, 0)


@pytest.mark.parametrize(("order", "winner"), [("A1 ram B1", "A"), ("", None)])
def test_10_3_at_nightfall_more_honours_win(order, winner):
    ships = {"A1": ironclad(at=(14, 10), heading=90), "B1": corsair(at=(20, 10), holes=2)}
    battle = war(options={"limit": 2}, **ships)
    battle.play(order)
    assert not battle.result
    assert "Night falls after turn 2" in battle.play().says("victory")
    assert battle.result.winner == winner


@pytest.mark.parametrize(
    ("victory", "kind", "over"),
    [("honours", greatship, True), ("honours", corsair, False), ("wipeout", greatship, False)],
)
def test_10_4_three_fifths_of_the_enemys_honours_may_end_it(victory, kind, over):
    ships = {"A1": ironclad(at=(14, 10), heading=90), "B1": kind(at=(20, 10), holes=2)}
    # With the corsair, a greatship is 6 honours of 10, and another corsair 4 of 8.
    battle = war(options={"victory": victory}, spare=False, **ships, B2=corsair(at=(40, 30)))
    battle.play("A1 ram B1", dice={"ram chart": [6]})
    assert battle["B1"].fate == "sunk" and bool(battle.result) == over
