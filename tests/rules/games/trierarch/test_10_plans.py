"""Section 10: plans. The rules that every game has are tried in the same way in each."""

import pytest

from rules.games.trierarch.play.bases import offset
from rules.sea.geometry import Pose, relative
from tests.rules.battle import plan_rules
from tests.rules.battle.arena import arena
from tests.rules.table import refusal
from tests.sampling import crossed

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


def test_10_5_it_follows_in_touch():
    plan_rules.she_follows_half_a_length_astern(GAME)


def test_10_5_ships_keep_station_abeam_nearest_first():
    plan_rules.ships_keep_station_abeam_nearest_first(GAME)


def test_10_5_she_settles_into_every_station():
    plan_rules.she_settles_into_every_station(GAME)


def test_10_5_she_keeps_station_in_the_van():
    plan_rules.she_keeps_station_in_the_van(GAME)


def test_10_5_ships_keep_the_gap_that_they_are_given():
    plan_rules.ships_keep_the_gap_that_they_are_given(GAME)


def test_10_5_no_gap_is_less_than_is_safe():
    plan_rules.no_gap_is_less_than_is_safe(GAME)


def test_10_5_a_screen_lies_abreast_in_the_order_in_which_it_lay():
    plan_rules.a_screen_lies_abreast_in_the_order_in_which_it_lay(GAME)


def test_10_6_she_turns_her_bow_to_an_enemy():
    plan_rules.she_turns_her_bow_to_an_enemy(GAME)


def test_10_7_she_keeps_her_range():
    plan_rules.she_keeps_her_range(GAME)


def test_10_8_she_gets_out_of_reach():
    plan_rules.she_gets_out_of_reach(GAME)


def test_10_8_she_evades_one_enemy_until_that_one_is_gone():
    plan_rules.she_evades_one_enemy_until_that_one_is_gone(GAME)


def test_10_8_evading_one_enemy_she_runs_into_no_other():
    plan_rules.evading_one_enemy_she_runs_into_no_other(GAME)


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


def about(heading, **places):
    """A1 lies in mid-table. Each other is (ahead of it, to starboard, off its heading)."""
    leader = Pose(35, 30, heading)
    poses = {code: offset(leader, *at[:2]).turned(at[2]).stored() for code, at in places.items()}
    return arena(GAME, A1=leader, **poses, B1=(76, 4, 0))


def move_as_one(battle, units):
    before = {code: battle[code].pose for code in units}
    battle.pips = 2
    report = battle.play(f"{', '.join(units)} ahead 3")
    assert "The group" in report.says("move") and not battle.plans()
    assert all(battle.is_at(code, *pose.ahead(3)) for code, pose in before.items())


def lies_at(battle, code, ahead, to_starboard):
    place = relative(battle["A1"].pose, battle[code].pose.point)
    return place == pytest.approx((ahead, to_starboard), abs=0.01)


STRAYS = ((-7, -7, 0), (0, -6, 0), (-12, 5, -40), (9, -9, 170), (3, -4.5, 5), (10, 0, 0))


@pytest.mark.parametrize(
    ("order", "heading", "start"),
    crossed(("follow A1 to port", "rejoin A1", "rejoin the line next to A1"), (90, 33.3), STRAYS),
)
def test_10_5_a_unit_that_rejoins_stays_and_forms_a_group(order, heading, start):
    battle = about(heading, A2=start)
    battle.carry_out(f"A2 {order}", most=7)
    pose = battle["A2"].pose
    battle.play()
    assert battle["A2"].pose == pose and battle.gap("A1", "A2") <= 0.01
    move_as_one(battle, ["A1", "A2"])


@pytest.mark.parametrize("order", ["follow A1 abeam", "to 35,34 facing 90"])
def test_10_2_10_5_within_a_move_the_two_are_a_group_next_turn(order):
    battle = about(90, A2=(-7, -6, 0))
    battle.play(f"A2 {order}")
    assert lies_at(battle, "A2", 0, -4)
    move_as_one(battle, ["A1", "A2"])


def test_10_5_units_join_the_end_of_a_line_one_beyond_another():
    battle = about(90, A2=(0, -4, 0), A3=(-9, -10, 0), A4=(-16, -16, 20))
    battle.carry_out("A3 follow A1 to port; A4 follow A1 to port", most=4)
    assert lies_at(battle, "A3", 0, -8) and lies_at(battle, "A4", 0, -12)
    move_as_one(battle, ["A1", "A2", "A3", "A4"])


def test_10_5_a_line_joins_whole():
    battle = about(90, A2=(-14, -7, 0), A3=(-14, -11, 0))
    battle.carry_out("A2, A3 follow A1 abeam", most=4)
    assert lies_at(battle, "A2", 0, -4) and lies_at(battle, "A3", 0, -8)
    move_as_one(battle, ["A1", "A2", "A3"])


@pytest.mark.parametrize("off", [180, 179.999])
def test_10_5_a_unit_that_faces_the_other_way_rejoins(off):
    battle = about(33.3, A2=(3, -12, off))
    battle.carry_out("A2 follow A1 abeam", most=7)
    move_as_one(battle, ["A1", "A2"])


def test_10_5_a_column_straightens_as_it_joins():
    battle = about(90, A2=(-9.6, -9.7, 0), A3=(-13.6, -9.7, 0))
    battle.carry_out("A2, A3 follow A1 to port", most=8)
    assert lies_at(battle, "A2", 0, -4) and lies_at(battle, "A3", -4, -4)
    move_as_one(battle, ["A1", "A2", "A3"])


def test_10_5_followers_run_on_with_their_leader_for_no_pips():
    battle = about(90, A2=(-4, 0, 0), A3=(0, 4, 0))
    battle.play("A1 ahead 2; A2 follow A1; A3 follow A1 abeam")
    assert not any(each.warnings for each in battle.preview().briefings)
    battle.pips = 0
    report = battle.play() + battle.play()
    assert battle.is_at("A1", 57, 30) and not any(each.kind == "unpaid" for each in report)
    assert lies_at(battle, "A2", -4, 0) and lies_at(battle, "A3", 0, 4)


@pytest.mark.parametrize("order", ["to 45,36 facing 45", "facing 120", "face B1"])
def test_10_2_it_stops_when_it_is_done_and_does_not_run_on(order):
    battle = about(90)
    assert "goes on to “hold”" in "".join(battle.carry_out(f"A1 {order}"))
    pose = battle["A1"].pose
    battle.play()
    assert battle["A1"].pose == pose
