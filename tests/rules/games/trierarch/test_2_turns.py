"""Bounds, PIPs and how long orders last."""

import pytest

from tests.rules.games.trierarch.fleet import (
    at_every_angle,
    boarders,
    leviathans,
    line,
    rammers,
    trial,
)
from tests.rules.table import island


def opened(first="A", pips=(6, 6), **setting):
    battle = trial(**setting)
    battle.open({"initiative": [1 if first == "A" else 6], "PIPs": list(pips)})
    return battle


def test_2_1_a_pair_that_stays_in_contact_fights_in_both_bounds():
    report = opened(A1=boarders(0, 0), B1=boarders(0, 9)).play("A1 ahead full")
    told = [(e.kind, e.ship) for e in report if e.kind in ("move", "combat")]
    assert told == [("move", "A1"), ("combat", "A1"), ("combat", "B1")]


@pytest.mark.parametrize(("face", "first", "met"), [(3, "A", 7), (4, "B", 0)])
def test_2_2_a_die_says_who_moves_first_and_both_sides_see_the_pips(face, first, met):
    battle = trial(A1=boarders(0, 0), B1=boarders(0, 11))
    report = battle.open({"initiative": [face], "A PIPs": [2], "B PIPs": [5]})
    assert report.says("initiative") == f"{first} moves first all battle: {face}."
    assert battle.table.pips == {"A": 2, "B": 5}
    assert len(report.seen_by(None).of("pips")) == 2
    assert set(battle.ruleset.owes(battle.state)) == {"A", "B"}
    battle.play("A1 attack B1", "B1 attack A1")
    assert battle.at("A1", 0, met) and battle.at("B1", 0, met + 4)


def bounds(report):
    return [event.text[1] for event in report.of("bound")]


def test_2_2_the_bounds_alternate_whatever_later_dice_would_say():
    battle = opened("B")
    reports = [battle.play(otherwise=face) for face in (1, 6, 1, 1)]
    assert [side for report in reports for side in bounds(report)] == ["B", "A"] * 4
    assert [event.text for event in reports[1].of("pips")] == [
        "{B} has {dice} PIPs, and moves first.",
        "{A} has {dice} PIPs.",
    ]


def test_2_2_a_stored_battle_keeps_the_order_of_its_open_turn():
    battle = opened("A")
    battle.table.turn, battle.table.sequence = 5, ("B", "A")
    battle.state = battle.ruleset.state_type.model_validate_json(battle.state.model_dump_json())
    assert bounds(battle.play()) + bounds(battle.play()) == ["B", "A", "B", "A"]


def test_2_3_sides_alternate_strictly_and_each_sees_the_others_move():
    battle = opened("B", (3, 2), options={"turns": "alternating"}, B1=boarders(0, 20))
    owed = [list(battle.ruleset.owes(battle.state))]
    assert battle.play(b="B1 ahead 5").says("next") == "A moves now, with **2 PIPs**."
    assert battle.at("B1", 0, 15) and battle.table.turn == 1
    for _ in range(3):
        owed.append(list(battle.ruleset.owes(battle.state)))
        assert not battle.play().of("initiative")
    assert owed == [["B"], ["A"], ["B"], ["A"]]
    assert battle.table.turn == 3


def test_2_4_a_pip_moves_a_unit_or_a_group_and_none_is_saved():
    units = line("A", boarders, (0, 4, 12, 20), 0)
    battle = opened(pips=(2, 1), **units)
    battle.play("A1-A2 ahead 1; A3 ahead 2; A4 ahead 3")
    assert battle.at("A2", 4, 1) and battle.at("A3", 12, 2) and battle.at("A4", 20, 0)
    battle = opened(pips=(6, 6), **units)
    battle.play(dice={"PIPs": [1, 1]})
    assert len(battle.play("A3 ahead 2; A4 ahead 3").of("unpaid")) == 1


@pytest.mark.parametrize(
    ("gap", "land", "cost"),
    [
        (30, False, "1 PIP"),
        (30.1, False, "2 PIPs (+1 out of command)"),
        (15, True, "1 PIP"),
        (15.1, True, "2 PIPs (+1 out of command)"),
    ],
)
def test_2_5_command_reaches_30_or_15_behind_land(gap, land, cost):
    battle = trial(
        37, [island(8, -1, 10, 1)] * land, A1=boarders(0, 0, flag=True), A2=boarders(gap + 4, 0)
    )
    assert battle.bound("A2 ahead 1").says("move").endswith(f": {cost}.")


def test_2_5_one_unit_in_command_is_enough_for_its_group():
    battle = trial(A1=boarders(0, 0, flag=True), A2=boarders(34, 0), A3=boarders(38, 0))
    assert battle.bound("A2, A3 ahead 1").says("move").endswith(": 1 PIP.")


def test_2_5_every_move_costs_more_without_the_flagship():
    gone = {"fate": "sunk", "fate_turn": 1}
    battle = trial(
        A1=boarders(0, 0, flag=True, **gone), A2=boarders(5, 0), B1=boarders(0, 9, **gone)
    )
    assert battle.bound("A2 ahead 1").says("move").endswith("2 PIPs (+1 no flagship).")


def test_2_6_orders_are_paid_as_written_and_a_cheaper_one_may_follow_an_unpaid():
    battle = trial(**line("A", boarders, (0, 6, 12), 0))
    report = battle.bound("A3 ahead 1; A1 back 1; A2 ahead 1", pips=2)
    assert battle.at("A3", 12, 1) and battle.at("A1", 0, 0) and battle.at("A2", 6, 1)
    assert report.says("unpaid") == "A1 goes unpaid: “back 1” needs 2 PIPs (+1 backing)."
    assert not report.seen_by("B").of("unpaid")


def test_2_6_new_orders_come_before_carried_ones():
    battle = trial(**line("A", boarders, (0, 8), 0))
    battle.bound(f"A1 to {battle.point(-20, 20)}", pips=0)
    assert battle.bound("A2 ahead 1", pips=1).one("unpaid").ship == "A1"


def test_2_6_units_named_together_pay_for_each_group():
    battle = trial(**line("A", boarders, (0, 4, 12), 0))
    battle.bound("A1-A3 ahead 2", pips=1)
    assert battle.at("A2", 4, 2) and battle.at("A3", 12, 0)


@at_every_angle
def test_2_7_an_intent_is_free_while_it_needs_no_steering(angle):
    battle = trial(angle, A1=boarders(0, -10), B1=boarders(0, 15))
    assert battle.bound("A1 attack B1").says("move").endswith("1 PIP.")
    assert battle.bound(pips=0).says("run-on") == "A1 runs on: it goes 7.5 SL ahead."
    assert battle.bound(pips=0).of("combat") and battle.at("A1", 0, 11)
    assert battle.carried("A") == ""


def test_2_7_an_intent_pays_again_when_it_must_steer():
    battle = trial(A1=boarders(0, -10), B1=boarders(0, 25))
    battle.bound("A1 attack B1")
    battle.bound("B1 port 60, ahead full", "B")
    assert battle.bound().says("move").endswith("1 PIP.")


def test_2_7_an_attack_lapses_when_its_target_is_gone():
    battle = trial(A1=boarders(20, -10), A2=leviathans(0, 0), B1=boarders(0, 4))
    report = battle.bound("A1 attack B1", rolls=[(6, 1)])
    assert "lapses" in report.says("lapse") and battle.carried("A") == ""


def test_2_8_an_attack_is_over_for_the_whole_group_when_its_target_strikes_first():
    battle = opened("B", **line("A", leviathans, (0, 4), 0), B1=boarders(0, 9))
    report = battle.play("A1, A2 attack B1", "B1 ahead full", {"attacker": [3], "defender": [2]})
    assert battle.carried("A") == "" and battle.at("A2", 4, 0)
    assert [each.ship for each in report.of("lapse")] == ["A2"]


def test_2_8_a_unit_caught_by_the_first_bound_loses_its_order():
    battle = opened(A1=rammers(0, -8), **line("B", leviathans, (0, 4), 4))
    report = battle.play("A1 attack B1", "B1, B2 ahead 1", dice={"attacker": [3], "defender": [1]})
    assert report.says("lapse") == "B1's order “ahead 1” lapses: it is caught by A1."
    assert battle.at("B1", 0, 8) and battle.at("B2", 4, 3)
