"""Section 12: plans. The rules that every game has are tried in the same way in each."""

from tests.rules.battle import plan_rules
from tests.rules.battle.arena import arena, told

GAME = "medieval"


def test_12_1_steps_go_on_from_turn_to_turn():
    plan_rules.steps_go_on_from_turn_to_turn(GAME)


def test_12_1_an_attack_is_done_when_its_target_is_gone():
    plan_rules.an_attack_is_done_when_its_target_is_gone(GAME)


def test_12_1_a_step_is_repeated_for_its_count():
    plan_rules.a_step_is_repeated_for_its_count(GAME)


def test_12_1_a_step_ends_with_its_count_or_when_it_is_done():
    plan_rules.a_step_ends_with_its_count_or_when_it_is_done(GAME)


def test_12_1_a_new_move_replaces_the_plan():
    plan_rules.a_new_move_replaces_the_plan(GAME)


def test_12_1_clear_standing_ends_all_that_is_carried_over():
    plan_rules.clear_standing_ends_all_that_is_carried_over(GAME)


def test_12_2_she_ends_at_the_point_on_the_heading():
    plan_rules.she_ends_at_the_point_on_the_heading(GAME)


def test_12_3_the_fallback_is_taken_when_only_she_is_in_range():
    plan_rules.the_fallback_is_taken_when_only_she_is_in_range(GAME)


def test_12_4_a_range_may_be_measured_from_another_ship():
    plan_rules.a_range_may_be_measured_from_another_ship(GAME)


def test_12_4_that_enemy_is_the_nearest_that_meets_the_condition():
    plan_rules.that_enemy_is_the_nearest_that_meets_the_condition(GAME)


def test_12_4_the_condition_is_judged_each_turn():
    plan_rules.the_condition_is_judged_each_turn(GAME)


def test_12_5_she_follows_half_a_length_astern():
    plan_rules.she_follows_half_a_length_astern(GAME)


def test_12_5_ships_keep_station_abeam_nearest_first():
    plan_rules.ships_keep_station_abeam_nearest_first(GAME)


def test_12_5_she_settles_into_every_station():
    plan_rules.she_settles_into_every_station(GAME)


def test_12_5_she_keeps_station_in_the_van():
    plan_rules.she_keeps_station_in_the_van(GAME)


def test_12_5_a_screen_lies_abreast_in_the_order_in_which_it_lay():
    plan_rules.a_screen_lies_abreast_in_the_order_in_which_it_lay(GAME)


def test_12_5_ships_keep_the_gap_that_they_are_given():
    plan_rules.ships_keep_the_gap_that_they_are_given(GAME)


def test_12_5_no_gap_is_less_than_is_safe():
    plan_rules.no_gap_is_less_than_is_safe(GAME)


def test_12_6_she_turns_her_bow_to_an_enemy():
    plan_rules.she_turns_her_bow_to_an_enemy(GAME)


def test_12_7_she_keeps_her_range():
    plan_rules.she_keeps_her_range(GAME)


def test_12_8_she_gets_out_of_reach():
    plan_rules.she_gets_out_of_reach(GAME)


def test_12_8_she_evades_one_enemy_until_that_one_is_gone():
    plan_rules.she_evades_one_enemy_until_that_one_is_gone(GAME)


def test_12_8_evading_one_enemy_she_runs_into_no_other():
    plan_rules.evading_one_enemy_she_runs_into_no_other(GAME)


def test_12_9_a_plan_is_limited_and_secret():
    plan_rules.a_plan_is_limited_and_secret(GAME)


def test_12_6_a_round_ship_gives_up_facing_into_the_wind():
    battle = arena(GAME, "cog", A1=(20, 20, 0), B1=(20, 5, 0))
    assert "can turn no nearer" in battle.carry_out("A1 face B1")[-1]


def test_12_4_a_state_is_asked_of_her_own_ship():
    battle = arena(GAME, A1=(20, 20, 90), B1=(40, 20, 0))
    assert "so “attack B1”" in told(battle.play("A1 attack B1, withdraw if damaged"))
    battle["A1"].lost = {"bow": 1}
    assert "A1 is damaged, so “withdraw”" in told(battle.play())
