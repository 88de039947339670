"""Section 5 of the rules: missiles and fire."""

import pytest

from tests.rules.games.ancient.fleet import galleys, quinquereme, trireme
from tests.rules.table import island, refusal


def abreast(gap, **state):
    return galleys(A1=trireme(at=(10, 10), **state), B1=trireme(at=(10.5 + gap, 10)))


def between_two(**nearer):
    """B1 is the nearer to A1, and B2 is in range too."""
    return galleys(
        A1=trireme(at=(10, 10)), B1=trireme(at=(11, 10), **nearer), B2=trireme(at=(8.7, 10))
    )


@pytest.mark.parametrize(
    ("gap", "face", "told"),
    [
        (1, 4, "4. She loses 2 crew."),
        (1, 3, "3. A miss."),
        (0.02, 3, "3. A miss."),
        (0, 3, "3 +1 touching. She loses 2 crew."),
        (0, 2, "2 +1 touching. A miss."),
    ],
)
def test_5_1_deck_missiles_hit_on_four_or_on_three_when_touching(gap, face, told):
    battle = abreast(gap)
    report = battle.play(dice={"A1 to hit": [face]})
    assert report.says("shot", "A1") == f"A1 shoots at B1: {told}"
    assert battle["B1"].crew == (20 if "miss" in told else 18)


@pytest.mark.parametrize(("crew", "kills"), [(1, 1), (10, 1), (11, 2), (41, 5), (50, 5)])
def test_5_1_a_hit_kills_one_for_each_ten_crew_or_part(crew, kills):
    battle = galleys(A1=quinquereme(at=(10, 10), crew=crew), B1=trireme(at=(10, 8)))
    battle.play(dice={"A1 to hit": [4]})
    assert battle["B1"].crew == 20 - kills


def test_5_1_no_more_are_reported_killed_than_were_aboard():
    battle = galleys(A1=quinquereme(at=(10, 10)), B1=trireme(at=(11, 10), crew=3))
    assert battle.play(dice={"A1 to hit": [4]}).says("shot", "A1").endswith("She loses 3 crew.")


def test_5_1_a_ship_with_no_crew_does_not_shoot():
    battle = abreast(0.5, crew=0)
    assert "no crew left" in refusal(battle, "A1 fire B1")
    assert not battle.play().of("shot", "A1")


@pytest.mark.parametrize(
    ("order", "nearer", "target"),
    [
        ("", {}, "B1"),
        ("A1 fire B2", {}, "B2"),
        ("A1 board B2", {}, "B2"),
        ("A1 board B2, fire B1", {}, "B1"),
        ("", {"crew": 0}, "B2"),
        ("", {"fate": "taken"}, "B2"),
    ],
)
def test_5_2_the_named_target_then_her_quarry_then_the_nearest(order, nearer, target):
    battle = between_two(**nearer)
    battle["A1"].disabled = 1
    assert battle.play(order).one("shot", "A1").target == target


def test_5_2_hold_fire():
    assert not between_two().play("A1 hold fire").of("shot", "A1")


def test_5_2_a_named_target_is_only_a_preference():
    report = between_two().play("A1 fire B2", "B2 ahead 6")
    assert report.says("lapse") == "A1's order “fire B2” lapses: B2 is out of range."
    assert report.one("shot", "A1").target == "B1"


def test_5_2_an_order_to_shoot_with_nobody_in_range_is_reported():
    assert abreast(5).play("A1 fire").says("lapse").endswith("she has no target.")


@pytest.mark.parametrize(
    "screen", [{"A2": trireme(at=(10.7, 10))}, {"land": [island(10.6, 5, 10.8, 15)]}]
)
def test_5_2_she_never_shoots_across_a_friend_or_land(screen):
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(11.4, 10)), **screen)
    report = battle.play("A1 fire B1")
    assert not report.of("shot", "A1") and "in the way" in report.says("lapse")


@pytest.mark.parametrize("y", [9, 11])
def test_5_2_a_friend_who_screens_only_one_end_does_not_stop_the_shot(y):
    battle = galleys(A1=trireme(at=(10, 10)), A2=trireme(at=(10.7, y)), B1=trireme(at=(11.4, 10)))
    assert battle.play().of("shot", "A1")


@pytest.mark.parametrize(("face", "told"), [(5, "She does not catch."), (6, "She is on fire.")])
def test_5_3_fire_arrows_kill_nobody_and_catch_on_a_six(face, told):
    battle = abreast(1)
    report = battle.play("A1 fire arrows", dice={"A1 to hit": [4], "to catch fire": [face]})
    assert report.says("shot", "A1") == f"A1 shoots fire arrows at B1: 4, {face}. {told}"
    assert battle["B1"].crew == 20 and bool(battle["B1"].fire) == (face == 6)


def test_5_3_a_burning_ship_is_not_shot_at_with_fire_unless_named():
    battle = between_two(fire={"caught": 0})
    assert battle.play("A1 always fire arrows").one("shot", "A1").target == "B2"
    assert battle.play("A1 fire arrows B1").one("shot", "A1").target == "B1"


def test_5_3_nor_is_a_grappled_one():
    battle = galleys(A1=trireme(at=(10, 10)), B1=trireme(at=(10.6, 10)), grapples=[("A1", "B1")])
    assert not battle.play("A1 always fire arrows").of("shot", "A1")


@pytest.fixture
def burning():
    battle = abreast(1)
    report = battle.play("A1 fire arrows", dice={"A1 to hit": [4], "to catch fire": [6]})
    assert not report.of("fire")
    return battle


def test_5_4_from_the_next_turn_a_four_puts_a_fire_out(burning):
    assert burning.play(dice={"to put it out": [4]}).says("fire") == "B1 puts out her fire: 4."
    assert burning["B1"].crew == 20 and not burning.play().of("fire")


def test_5_4_each_failure_costs_a_die_of_crew_and_the_third_sinks_her(burning):
    report = burning.play(dice={"to put it out": [3], "casualties": [5]})
    assert report.says("fire") == "B1 burns on: 3, 5. She loses 5 crew."
    burning.play(dice={"to put it out": [3], "casualties": [2]})
    assert burning["B1"].crew == 13 and burning["B1"].in_play
    assert "She is sinking" in burning.play(dice={"to put it out": [3]}).says("fire")
    assert burning["B1"].fate == "sunk"


def test_5_4_a_new_fire_starts_the_count_again(burning):
    burning.play()
    burning.play()
    burning.play(dice={"to put it out": [4]})
    burning.play("A1 fire arrows", dice={"A1 to hit": [4], "to catch fire": [6]})
    burning.play()
    assert burning["B1"].in_play


def test_5_4_a_second_hit_does_not_put_off_the_roll(burning):
    report = burning.play("A1 fire arrows B1", dice={"A1 to hit": [4], "to catch fire": [6]})
    assert report.of("fire") and burning["B1"].fire.failures == 1
