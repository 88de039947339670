"""The scenarios, as the computer admiral plays them."""

from random import Random

import pytest

from rules.battle.objectives.judging import in_ring, set_objective
from rules.battle.objectives.objective import Objective
from rules.games.trierarch import RULESET
from tests.rules.games.trierarch.fleet import boarders, leviathans, rammers, trial
from tests.rules.selfplay import admiral, play_out, play_seeded, random_orders
from tests.rules.table import scenario


def hard(battle):
    return RULESET.suggest(battle.view("A"), battle.units("A"), "hard")


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_the_admiral_varies_his_opening_with_legal_orders(level):
    battle = scenario("trierarch")
    battle.open(otherwise=4)
    view, units = battle.view("A"), battle.units("A")
    openings = [RULESET.suggest(view, units, level, Random(seed)) for seed in (0, 1, 2, 3, 0)]
    assert openings[0] == openings[-1] and len(set(map(battle.draft, openings))) >= 3


@pytest.mark.parametrize("name", RULESET.scenarios)
def test_the_admiral_keeps_his_line_within_his_pips_and_fights_by_turn_3(name):
    battle = scenario("trierarch", name)
    battle.open(otherwise=3)
    reports = []
    for _ in range(3):
        orders = [admiral(battle, side) for side in "AB"]
        assert max(text.count(",") for text in orders[0].splitlines()) >= 3
        reports.append(play_seeded(battle, 1, *orders))
    assert not reports[0].of("unpaid")
    assert sum(len(report.of("combat")) for report in reports) >= 3


def test_9_6_the_admiral_takes_a_flank_and_stops_a_hopeless_charge():
    units = {"A1": boarders(0, 0), "A2": boarders(4, 0), "A3": rammers(-20, -2, way=10)}
    battle = trial(**units, B1=boarders(0, 4), B2=leviathans(-20, 6, flag=True), reserves=0)
    battle.table.pips = {"A": 2}
    assert {"A2 attack B1", "A3 hold"} <= set(hard(battle).splitlines())


def test_9_6_hard_holds_a_front_with_one_unit_to_take_the_flank_with_another():
    battle = trial(A1=boarders(0, -3), A2=boarders(7, 4, 270), B1=leviathans(0, 4), reserves=0)
    battle.table.pips = {"A": 2}
    report = battle.bound(hard(battle), pips=2, rolls=[(4, 3)])
    assert battle.lost() == {"B1"} and "held in flank" in report.says("combat")


def test_9_6_hard_refuses_a_bad_fight_and_takes_a_good_one():
    enemy = {"B1": leviathans(-15, 9), "B2": boarders(15, 9)}
    battle = trial(A1=boarders(-15, 0, quality=-3), A2=leviathans(15, 0), **enemy, reserves=0)
    battle.table.pips = {"A": 6}
    assert [each.ship for each in battle.bound(hard(battle)).of("combat")] == ["A2"]


@pytest.mark.parametrize(
    ("level", "unit", "bait"),
    [("normal", rammers(0, 3), leviathans(8, 11)), ("hard", boarders(0, 3), boarders(0, 11))],
)
def test_the_admiral_is_not_drawn_out_of_a_ring_that_he_must_hold(level, unit, bait):
    battle = trial(A1=unit, B1=bait, reserves=0)
    set_objective(battle.table, Objective(win="hold", at=(100, 100), radius=4), ["A2", "B2"])
    battle.table.pips = {"A": 6}
    battle.bound(RULESET.suggest(battle.view("A"), battle.units("A"), level))
    assert in_ring(battle.table.contest, battle["A1"])


def test_the_admiral_beats_random_orders():
    random = Random(3)
    battle = scenario("trierarch")

    def player(battle, side):
        return admiral(battle, side) if side == "B" else random_orders(battle, side, random)

    list(play_out(battle, 3, player))
    assert battle.result.winner == "B"


def test_the_admiral_values_quality_as_the_house_rules_do():
    def attacks(quality, bonus):
        battle = trial(A1=boarders(0, 0, quality=quality), B1=boarders(0, 6), reserves=0)
        battle.table.pips = {"A": 2}
        house = battle.book.quality.model_copy(update={"bonus": bonus})
        battle.book = battle.book.model_copy(update={"quality": house})
        return "A1 attack B1" in hard(battle)

    assert attacks(quality=0, bonus=1) and not attacks(quality=-5, bonus=1)
    assert attacks(quality=-5, bonus=0)
