"""Section 3 of the rules: moving."""

import pytest

from tests.rules.games.medieval.fleet import (
    QUIET,
    alone,
    cog,
    crossing,
    longship,
    modifiers,
    waters,
)
from tests.rules.table import island, refusal

ROOT_HALF = 0.5**0.5


def test_3_1_a_long_ship_goes_four_ahead_or_two_astern():
    for order, y in (("ahead full", 14), ("back full", 8), ("ahead half", 12)):
        battle = alone()
        battle.play(f"A1 {order}")
        assert battle.is_at("A1", 10, y)
    assert refusal(alone(), "A1 back 3") == "A1 has 2 inches astern. Try `A1 back 2`."


def test_3_1_a_round_ship_goes_three_or_two_if_she_changes_course():
    battle = alone(cog, heading=35)
    assert refusal(battle, "A1 ahead 4") == "A1 has 3 inches. Try `A1 ahead 3`."
    assert refusal(battle, "A1 port 5, ahead 3") == (
        "A1 has 2 inches (2 when changing course). Try `A1 port 5, ahead 2`."
    )
    assert "cannot go astern" in refusal(battle, "A1 back 1")
    battle.play("A1 port 5, ahead full")
    assert battle.is_at("A1", 11, 10 + 3**0.5, 30)


def test_3_2_a_round_ship_sails_within_sixty_degrees_of_the_wind():
    battle = alone(cog, heading=120)
    assert refusal(battle, "A1 starboard 31, ahead 2") == (
        "A1 sails only within 60° of the wind, which blows to the east, and not on 151°. "
        "Try `A1 starboard 30, ahead 2`."
    )
    battle.play("A1 starboard 30, ahead 2")
    assert battle.is_at("A1", 11, 10 - 3**0.5, 150)


@pytest.mark.parametrize(
    ("ship", "heading", "sail", "run"),
    [(cog, 45, True, 4), (cog, 44, True, 3), (longship, 135, True, 5), (longship, 90, False, 4)],
)
def test_3_3_a_fair_wind_adds_an_inch(ship, heading, sail, run):
    battle = alone(ship, heading, sail=sail)
    battle.play("A1 ahead full")
    assert battle["A1"].way == run


def test_3_4_a_long_ship_furls_within_six_and_takes_a_turn_to_set_sail():
    battle = waters(A1=longship(at=(10, 10), heading=90), B1=longship(at=(19, 10)))
    assert battle.play("A1 ahead 2").of("furl", "A1")
    assert "too near" in battle.play("A1 set sail").says("lapse")
    report = battle.play("A1 set sail, ahead full", "B1 ahead 4")
    assert battle["A1"].way == 4 and not report.of("sail")
    far = alone(heading=90, sail=False)
    assert far.play("A1 set sail, ahead full").says("sail") == "A1 sets sail."
    far.play("A1 ahead full")
    assert far.is_at("A1", 19, 10)


def test_3_5_a_wide_turn_is_made_in_sweeps():
    battle = alone()
    assert refusal(battle, "A1 port 90") == (
        "A1 cannot pivot: she changes course 45° at a time, with 1 inch ahead after each. "
        "Try `A1 port 45, ahead 1, port 45, ahead 1`."
    )
    battle.play("A1 port 45, ahead 1, port 45, ahead full")
    assert battle.is_at("A1", 7 - ROOT_HALF, 10 + ROOT_HALF, 270)


def test_3_6_a_leg_is_an_inch_and_backing_is_straight():
    battle = alone()
    assert "Try `A1 port 20, ahead 1`" in refusal(battle, "A1 port 20, ahead 0.9")
    assert "straight line" in refusal(battle, "A1 back 1, ahead 2")
    assert "straight line" in refusal(battle, "A1 port 10, back 1")
    battle.play("A1 " + "starboard 45, ahead 1, " * 4)
    assert battle.is_at("A1", 11 + 2 * ROOT_HALF, 9, 180)


def charging(**state):
    return waters(A1=longship(at=(10, 10), **state), B1=longship(at=(10, 15.5), heading=90))


def test_3_7_attack_speed_is_five_never_twice_running_and_four_times_in_all():
    battle = charging()
    assert modifiers(battle.play("A1 ahead 5").one("ram")) == {"attack speed": 2}
    assert "Attack speed was used last turn. Try `A1 ahead 4`" in refusal(battle, "A1 ahead 5")
    assert "all 4 times" in refusal(charging(attacks=(-7, -5, -3, -1)), "A1 ahead 5")
    assert charging(attacks=(-5, -3, -1)).play("A1 ahead 5").of("ram")
    assert "has 4 inches" in refusal(charging(), "A1 ahead 5.1")


def test_3_8_attack_speed_must_be_aimed_at_an_enemy_and_is_spent_on_a_miss():
    assert "only for closing to contact" in refusal(alone(), "A1 ahead 5")
    battle = charging()
    report = battle.play("A1 ahead 5", "B1 ahead 3")
    assert report.says("attack speed") == "A1 goes to attack speed (3 left)."
    assert battle.is_at("A1", 10, 15)
    assert not charging().play("A1 ahead full").of("attack speed")


def test_3_9_stopping_from_full_speed_takes_two_turns():
    battle = alone()
    for order, y in (("ahead 4", 14), ("hold", 16), ("hold", 16)):
        battle.play(f"A1 {order}")
        assert battle.is_at("A1", 10, y)


def test_3_10_she_runs_on_half_as_far_unless_she_was_slower_or_was_stopped():
    battle = alone()
    battle.play("A1 ahead 4")
    for order in ("A1 ahead 1", "A1 back 1"):
        assert "must run on at least 2 inches" in refusal(battle, order)
    assert battle.play().says("run on") == "A1 was at full speed, and runs on 2 inches."
    battle.play("A1 ahead 3")
    battle.play()
    assert battle.is_at("A1", 10, 19)
    rammer = crossing()
    rammer.play("A1 ahead 4")
    assert rammer.draft("A1 back 2")


def test_3_11_a_round_ship_off_the_wind_drifts_and_turns_on_the_spot():
    battle = alone(cog, heading=270)
    battle.play()
    assert battle.is_at("A1", 11, 10, 270)
    assert "Try `A1 starboard 45`" in refusal(battle, "A1 starboard 60")
    battle.play("A1 starboard 45")
    battle.play("A1 starboard 45")
    assert battle.is_at("A1", 13, 10, 0)
    battle.play("A1 starboard 30, ahead 2")
    assert battle.is_at("A1", 14, 10 + 3**0.5, 30)


def test_3_12_both_ships_stop_at_contact_and_land_does_no_harm():
    battle = waters(A1=longship(at=(10, 10), heading=90), B1=longship(at=(13.025, 8)))
    battle.play("A1 ahead 4", "B1 ahead 4")
    assert battle.is_at("A1", 12, 10) and battle.is_at("B1", 13.025, 10)
    coast = alone(land=[island(5, 12, 15, 14)])
    assert coast.play("A1 ahead 4").says("shore") == "A1 is stopped by the shore."
    assert coast.is_at("A1", 10, 11.2) and not coast["A1"].lost


def test_3_13_ships_leave_by_their_own_edge_or_downwind():
    battle = waters(
        A1=longship(at=(3, 10), heading=270),
        A2=cog(at=(37, 10), heading=90),
        A3=cog(at=(39, 20), heading=90, rudder=False),
        A4=longship(at=(20, 2), heading=180),
    )
    report = battle.play("A1, A2 withdraw; A4 ahead 4")
    assert [battle[f"A{n}"].fate for n in (1, 2, 3, 4)] == ["withdrawn"] * 3 + [None]
    assert report.says("withdraw", "A3") == "A3 drifts out of the battle."


def test_3_14_landing_and_embarking_each_take_her_move():
    battle = alone(land=[island(5, 11, 15, 14)])
    assert "cannot both be done" in refusal(battle, "A1 land 10, back 2")
    assert battle.play("A1 land 10").says("land") == "A1 lands 10 crew."
    assert battle["A1"].crew == 15 and battle.preview().scene.zones
    assert battle.play("A1 embark").says("embark") == "A1 embarks 10 crew."
    assert battle["A1"].crew == 25 and not battle.table.ashore


def test_3_15_a_friend_at_the_shore_nearby_can_embark_them():
    ships = {f"A{n}": longship(at=at) for n, at in enumerate([(10, 10), (12, 10), (14, 10)], 1)}
    battle = waters(**ships, A4=longship(at=(8, 9.5)), land=[island(5, 11, 15, 14)])
    assert "within 0.4 inches of the shore" in refusal(battle, "A4 land 5")
    battle.play(f"A1 land 20; {QUIET}")
    assert "None of your crew" in refusal(battle, "A3 embark")
    battle.play("A2 embark")
    assert battle["A2"].crew == 40 and [party.crew for party in battle.table.ashore] == [5]


def test_3_2_a_heading_just_outside_the_arc_is_not_rounded_into_it():
    assert "and not on 150.3°" in refusal(alone(cog, heading=150.3), "A1 ahead 1")
