from rules.games.trierarch.play.groups import groups_among
from tests.rules.pitches import deployed, pitched, zone


def groups(battle):
    found = groups_among(battle.table, battle.table.in_play("A"))
    return sorted([unit.code for unit in group] for group in found)


def test_1_7_each_type_stands_base_to_base_as_a_group():
    battle = pitched("trierarch", "2 leviathans; 7 boarders; 2 rammers", options="deploy=players")
    assert (zone(battle, "A"), zone(battle, "B")) == ((0, 0, 15, 60), (45, 0, 60, 60))
    assert groups(battle) == [["A1", "A2"], ["A10", "A11"], [f"A{n}" for n in range(3, 10)]]
    assert sum(bool(battle.table.second_rank(unit)) for unit in battle.table.in_play("A")) == 2


def test_1_8_units_named_together_touch_and_both_sides_deploy_at_once():
    battle = pitched("trierarch", "6 rammers", options="deploy=players turns=alternating")
    assert set(battle.ruleset.owes(battle.state)) == {"A", "B"}
    deployed(battle, "A1-A3 line at 8,50; A4-A6 column at 7,10")
    assert groups(battle) == [["A1", "A2", "A3"], ["A4", "A5", "A6"]]
    assert battle.is_at("A1", 8, 54) and battle.is_at("A4", 11, 10)
    assert len(battle.ruleset.owes(battle.state)) == 1
