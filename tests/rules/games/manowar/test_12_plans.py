"""Section 12: plans. The rules that every game has are tried in the same way in each."""

import pytest
import shapely

from tests.rules.battle import plan_rules
from tests.rules.battle.arena import arena
from tests.rules.games.manowar.fleet import greatship, war, wolfship
from tests.rules.table import refusal

GAME = "manowar"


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


def test_12_5_ships_keep_the_gap_that_they_are_given():
    plan_rules.ships_keep_the_gap_that_they_are_given(GAME)


def test_12_5_no_gap_is_less_than_is_safe():
    plan_rules.no_gap_is_less_than_is_safe(GAME)


def test_12_5_a_screen_lies_abreast_in_the_order_in_which_it_lay():
    plan_rules.a_screen_lies_abreast_in_the_order_in_which_it_lay(GAME)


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


@pytest.mark.parametrize("start", [(24, 22, 90), (24, 20.5, 270), (26, 14, 90), (21, 23, 180)])
def test_12_8_a_wolfship_leaves_a_greatships_broadsides(start):
    battle = war(A1=wolfship(start[:2], start[2]), B1=greatship((24, 18), 90))

    def under_a_broadside():
        # By 5.2: any of her hull within 45° of either beam, and within 9.
        beams = shapely.MultiPolygon(
            [shapely.Polygon([(24, 18), (4, 18 + n), (44, 18 + n)]) for n in (20, -20)]
        )
        part = battle["A1"].shape & beams
        return not part.is_empty and part.distance(battle["B1"].shape) <= 9

    (briefing,) = (each for each in battle.preview("A1 evade B1").briefings if each.ship == "A1")
    assert briefing.orders == ("keeps out of B1's reach and the arcs of her guns",)
    assert under_a_broadside()
    for order in ("A1 evade B1", "", ""):
        battle.play(order, "B1 hold")
        assert not under_a_broadside()


def test_12_9_a_plan_is_limited_and_secret():
    plan_rules.a_plan_is_limited_and_secret(GAME)


def test_12_10_she_tacks_through_the_wind():
    battle, headings = arena(GAME, "galleon", A1=(20, 20, 120), B1=(44, 5, 0)), []
    battle.play("A1 tack")
    while battle.plans() and len(headings) < 5:
        headings.append(battle["A1"].pose.heading)
        battle.play()
    assert headings and all(120 < each < 228 for each in headings)
    assert abs(battle["A1"].pose.heading - (180 + 45 + 2)) <= 2


def test_12_10_a_ship_without_sails_cannot_tack():
    battle = arena(GAME, "ironclad", A1=(20, 20, 120), B1=(44, 5, 0))
    assert refusal(battle, "A1 tack") == "A1 has no sails to tack with."


def between_three():
    return arena(GAME, "galleon", A1=(20, 20, 0), B1=(14, 22, 0), B2=(16, 18, 0), B3=(25, 20, 0))


def targets(battle, orders):
    return {each.target for each in battle.play(orders, "all hold fire").of("volley", "A1")}


def test_12_11_a_named_battery_has_its_own_target():
    assert targets(between_three(), "A1 hold") == {"B2", "B3"}
    assert targets(between_three(), "A1 fire port broadside at B1") == {"B1", "B3"}
    assert targets(between_three(), "A1 hold fire, fire port broadside at B1") == {"B1"}


def test_12_11_guns_that_do_not_bear_say_so():
    battle, order = between_three(), "A1 fire port broadside at B3"
    assert "her port guns have no clear shot at B3" in battle.briefing(order)
    assert "no clear shot at B3" in battle.play(order).says("lapse", "A1")
    assert battle.draft("A1 fire port 30") == "A1 port 30, fire"
