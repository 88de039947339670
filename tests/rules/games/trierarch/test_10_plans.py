"""Section 10: plans. The rules that every game has are tried in the same way in each."""

from tests.rules.battle import plan_rules
from tests.rules.battle.arena import arena
from tests.rules.table import refusal

GAME = "trierarch"


def test_10_1_steps_go_on_from_turn_to_turn():
    plan_rules.steps_go_on_from_turn_to_turn(GAME)


def test_10_1_an_attack_is_done_when_its_target_is_gone():
    plan_rules.an_attack_is_done_when_its_target_is_gone(GAME)


def test_10_1_a_step_is_repeated_for_its_count():
    plan_rules.a_step_is_repeated_for_its_count(GAME)


def test_10_1_a_step_ends_with_its_count_or_when_it_is_done():
    plan_rules.a_step_ends_with_its_count_or_when_it_is_done(GAME)


def test_10_1_a_new_move_replaces_the_plan():
    plan_rules.a_new_move_replaces_the_plan(GAME)


def test_10_1_clear_standing_ends_all_that_is_carried_over():
    plan_rules.clear_standing_ends_all_that_is_carried_over(GAME)


def test_10_2_she_ends_at_the_point_on_the_heading():
    plan_rules.she_ends_at_the_point_on_the_heading(GAME)


def test_10_3_the_fallback_is_taken_when_only_she_is_in_range():
    plan_rules.the_fallback_is_taken_when_only_she_is_in_range(GAME)


def test_10_4_a_range_may_be_measured_from_another_ship():
    plan_rules.a_range_may_be_measured_from_another_ship(GAME)


def test_10_4_that_enemy_is_the_nearest_that_meets_the_condition():
    plan_rules.that_enemy_is_the_nearest_that_meets_the_condition(GAME)


def test_10_4_the_condition_is_judged_each_turn():
    plan_rules.the_condition_is_judged_each_turn(GAME)


def test_10_5_she_follows_half_a_length_astern():
    plan_rules.she_follows_half_a_length_astern(GAME)


def test_10_5_ships_keep_station_abeam_nearest_first():
    plan_rules.ships_keep_station_abeam_nearest_first(GAME)


def test_10_5_she_keeps_station_in_the_van():
    plan_rules.she_keeps_station_in_the_van(GAME)


def test_10_6_she_turns_her_bow_to_an_enemy():
    plan_rules.she_turns_her_bow_to_an_enemy(GAME)


def test_10_7_she_keeps_her_range():
    plan_rules.she_keeps_her_range(GAME)


def test_10_8_she_gets_out_of_reach():
    plan_rules.she_gets_out_of_reach(GAME)


def test_10_9_a_plan_is_limited_and_secret():
    plan_rules.a_plan_is_limited_and_secret(GAME)


def test_10_1_an_unpaid_step_waits():
    battle = arena(GAME, A1=(20, 20, 90), B1=(60, 20, 270))
    battle.pips = 0
    battle.play("A1 ahead 2 then to 40,20")
    assert battle.is_at("A1", 20, 20) and battle.plans() == "A1 ahead 2, then to 40,20"


def test_10_4_a_group_judges_as_one():
    battle = arena(GAME, A1=(20, 20, 0), A2=(24, 20, 0), B1=(33, 20, 0))
    battle.play("A1, A2 ahead 3 if B1 within 6, otherwise hold")
    assert battle.is_at("A1", 20, 23) and battle.is_at("A2", 24, 23)


def test_10_4_a_state_that_the_game_lacks_is_refused():
    battle = arena(GAME, A1=(20, 20, 0), B1=(33, 20, 0))
    assert "grappled, stopped or gone" in refusal(battle, "A1 evade if burning, otherwise hold")
