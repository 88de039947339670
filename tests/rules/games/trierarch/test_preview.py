"""What a player is told before posting."""

import pytest
import shapely

from rules.games.trierarch import RULESET
from tests.rules.games.trierarch.fleet import boarders, boats, line, rammers, trial
from tests.rules.table import island, scenario


def test_pips_spent_and_left_and_what_goes_unpaid():
    battle = trial(**line("A", boarders, (0, 4, 12), 0))
    notes, said = battle.briefing("A1, A2 ahead 3; A3 back 1", pips=2)
    assert notes[0] == "PIPs: 2 rolled, 1 spent, 1 left." and notes[1].startswith("Unpaid: A3.")
    assert said["A1"] == "the group A1 and A2 goes 3 SL ahead: 1 PIP"
    assert said["A3"] == "unpaid: this needs 2 PIPs (+1 backing)"


def test_who_runs_on_and_where_to():
    battle = trial(land=[island(-3, 8, 3, 12)], A1=rammers(0, 0, way=10))
    notes, said = battle.briefing()
    assert "Running on, with no PIP spent to stop them: A1." in notes
    assert "A1 ends at 100,106" in said["A1"] and "6 SL ahead and stops at land" in said["A1"]
    (plan,) = battle.preview().scene.plans
    assert plan.unordered and plan.warning and plan.end[:2] == (100, 106)
    assert battle.at("A1", 0, 0)


def test_each_combats_factors_and_odds():
    _, said = trial(A1=rammers(0, -5), B1=boarders(0, 4)).briefing("A1 attack B1")
    assert said["A1"].endswith(
        "rams B1 at +3 (+3 rammers) to +3 (+3 boarders): "
        "destroys it 42%, ties 17%, is destroyed 42%"
    )


def test_an_attack_out_of_reach_says_why_and_a_blocked_recoil_is_warned_of():
    units = {
        "A1": boarders(0, 0),
        "A2": boarders(10, -9),
        "B1": boarders(0, 4),
        "B2": boarders(10, 4),
    }
    _, said = trial(land=[island(-3, -9, 3, -4)], **units).briefing("A2 attack B2")
    assert "any defeat destroys it" in said["A1"]
    assert "no contact with B2 this turn: lining up takes 9 SL" in said["A2"]


def test_the_side_that_moves_second_is_told_so():
    battle = scenario("trierarch")
    battle.open({"initiative": [6]})
    told = [any("enemy moves first" in n for n in battle.preview("", s).notes) for s in "AB"]
    assert told == [True, False]


def test_9_5_the_second_mover_is_given_chances_and_promised_nothing():
    battle = trial(A1=rammers(0, -6), B1=boarders(0, 4))
    battle.table.sequence, battle.table.pips = ("B", "A"), {"A": 2, "B": 2}
    first = battle.preview("A1 attack B1").briefings[0]
    assert all(each.startswith("if nothing changes first") for each in first.outlook[:2])
    assert first.outlook[2].endswith(" to ram B1; B1 can escape by attacking first")
    assert not first.outlook[2].startswith("likely")
    assert first.warnings == ("B1 can reach it before it moves",)


def test_9_5_an_enemy_who_cannot_get_away_is_likely_to_be_struck():
    battle = trial(A1=rammers(0, -9), B1=boarders(0, 4))
    battle.table.sequence, battle.table.pips = ("B", "A"), {"A": 2, "B": 0}
    assert battle.preview("A1 attack B1").briefings[0].outlook[-1].startswith("likely to ram B1")


def test_9_5_who_can_strike_a_unit_where_it_ends_is_warned_of_and_shaded():
    battle = trial(A1=boarders(0, -12), B1=rammers(0, 6))
    assert battle.briefing("A1 ahead 5")[1]["A1"].endswith("B1 can ram it")
    assert "can ram" not in battle.briefing("A1 ahead 3")[1]["A1"]
    water = shapely.union_all([shapely.Polygon(z.outline) for z in RULESET.reach(battle.view("A"))])
    # Its front is at 104, and it moves 10.
    assert [water.contains(shapely.Point(100, y)) for y in (94.5, 92)] == [True, False]


def test_9_5_rammers_that_may_throw_back_an_attack_may_still_ram():
    def chance(orders):
        battle = trial(A1=rammers(0, -4), B1=boats(0, 4))
        battle.table.sequence, battle.table.pips = ("B", "A"), {"A": 2, "B": 2}
        view = battle.view("A")
        sight = RULESET.foresee(view, RULESET.orders(view, battle.draft(orders)))
        return sight.prospects["A1"][0].chance

    # The boats strike first in guesses that count 4 of 6, and at +2 to +3 recoil 15 times in 36.
    assert chance("A1 attack") - chance("A1 attack B1") == pytest.approx(4 / 6 * 15 / 36)


def test_9_3_a_second_rank_is_told_once_that_it_stays():
    battle = trial(A1=boarders(0, 0), A2=boarders(0, -4), B1=boarders(0, 4))
    assert battle.briefing("A2 attack")[1]["A2"] == "stays as the second rank of a fight"


def test_the_helps_examples_are_legal_in_the_first_battle():
    battle = scenario("trierarch")
    assert all(not battle.check(text).problems for text, _ in RULESET.examples)
