"""Section 4 of the rules: rams and oar swipes."""

import pytest

from rules.sea.geometry import toward
from tests.rules.games.ancient.fleet import bireme, galleys, quadrireme, quinquereme, trireme
from tests.rules.table import refusal


def closing(heading, rammer=trireme, target=trireme, **state):
    """A1 is 3 inches from the centre of B1, and points at it. B1 lies heading north."""
    return galleys(
        A1=rammer(at=toward((14, 10), heading, -3), heading=heading),
        B1=target(at=(14, 10), **state),
    )


def glancing(heading, **state):
    """The same, but so placed that her shoulder meets the middle of B1's side."""
    side = (13.75, 10.5) if heading < 180 else (14.25, 9.5)
    return galleys(
        A1=trireme(at=toward(side, heading, -3), heading=heading), B1=trireme(at=(14, 10), **state)
    )


@pytest.mark.parametrize("heading", [45, 90, 135, 225, 270, 315])
def test_4_1_a_bow_within_45_degrees_of_square_rams_and_stops(heading):
    battle = closing(heading)
    assert battle.play("A1 ahead 6").says("ram") == "A1 rams B1 amidships: 1. Her hull holds."
    assert battle.gap("A1", "B1") <= 0.01


@pytest.mark.parametrize("heading", [44, 136, 224, 316])
def test_4_1_a_shallower_blow_is_no_ram(heading):
    report = closing(heading).play("A1 ahead 6")
    assert report.of("swipe") and not report.of("ram")


@pytest.mark.parametrize("heading", [0, 15, 345])
def test_4_1_the_stern_may_be_rammed_from_behind(heading):
    assert "A1 rams B1 in the stern" in closing(heading).play("A1 ahead 6").says("ram")


@pytest.mark.parametrize(("run", "rams"), [(1, True), (0.97, False)])
def test_4_1_a_ram_needs_a_run_of_an_inch(run, rams):
    battle = galleys(A1=trireme(at=(13 - run, 10), heading=90), B1=trireme(at=(14, 10)))
    report = battle.play("A1 ahead 6")
    assert bool(report.of("ram")) == rams
    assert rams or report.says("bump").endswith("A ram needs a run of 1 inch.")


def test_4_1_last_turns_run_does_not_count_but_backing_off_makes_a_new_one():
    battle = closing(90)
    battle.play("A1 ahead 1.9")
    assert not battle.play("A1 ahead 6").of("ram")
    assert battle.play("A1 back 1, ahead full").of("ram")


def test_4_1_a_move_that_ends_at_her_side_rams():
    assert closing(90).play("A1 ahead 2").of("ram")


@pytest.mark.parametrize("order", ["ahead 2.02, port 30", "ahead 2.02, back 1"])
def test_4_1_a_ram_at_the_very_end_of_a_leg_counts(order):
    assert closing(90).play(f"A1 {order}").of("ram")


def test_4_1_a_bow_that_meets_two_ships_at_once_rams_one():
    battle = galleys(
        A1=trireme(at=(10, 10), heading=90),
        B1=trireme(at=(14, 10.76)),
        B2=trireme(at=(14, 9.24), heading=180),
    )
    assert len(battle.play("A1 ahead 6").of("ram")) == 1


@pytest.mark.parametrize(
    ("face", "told", "fate", "immobile"),
    [
        (2, "Her hull holds.", None, False),
        (3, "She is immobile next turn.", None, True),
        (4, "She is immobile next turn.", None, True),
        (5, "She is sinking.", "sunk", False),
        (6, "She is sinking.", "sunk", False),
    ],
)
def test_4_2_ram_damage(face, told, fate, immobile):
    battle = closing(90)
    report = battle.play("A1 ram B1", dice={"ram": [face]})
    assert report.says("ram") == f"A1 rams B1 amidships: {face}. {told}"
    assert (battle["B1"].fate, battle["B1"].immobile) == (fate, immobile)
    assert battle["A1"].in_play and not battle["A1"].immobile


@pytest.mark.parametrize(
    ("rammer", "target", "state", "least", "modifiers"),
    [
        (quadrireme, trireme, {}, 4, "+1 larger"),
        (quinquereme, bireme, {}, 4, "+1 larger"),
        (bireme, quinquereme, {}, 6, "−1 smaller"),
        (trireme, trireme, {"disabled": 1}, 4, "+1 target immobile"),
        (trireme, bireme, {"swiped": 2}, 3, "+1 larger +1 target immobile"),
    ],
)
def test_4_3_size_and_an_immobile_target_modify_the_die(rammer, target, state, least, modifiers):
    for face in (least - 1, least):
        battle = closing(90, rammer, target, **state)
        assert f"{face} {modifiers}." in battle.play("A1 ahead 4", dice={"ram": [face]}).says("ram")
        assert (battle["B1"].fate == "sunk") == (face == least)


def test_4_3_grappled_is_not_immobile():
    battle = galleys(
        A1=trireme(at=(10, 10), heading=90),
        A2=trireme(at=(14.6, 10)),
        B1=trireme(at=(14, 10)),
        grapples=[("A2", "B1")],
    )
    assert battle.play("A1 ahead 6").one("ram").rolls[0].modifiers == {}


def test_4_3_a_ship_rammed_twice_in_a_turn_is_not_yet_immobile_for_the_second():
    battle = galleys(
        A1=trireme(at=(11, 10), heading=90),
        A2=trireme(at=(19, 10), heading=270),
        B1=trireme(at=(14, 10)),
    )
    battle.play("A1, A2 ahead 6", dice={"ram": [4, 4]})
    assert battle["B1"].in_play and battle["B1"].disabled == 1


def test_4_4_bow_to_bow_each_rolls_at_minus_two():
    battle = closing(180)
    battle.play("A1 back 3")
    report = battle.play("A1 ahead 6", "B1 ahead 6", dice={"A1 ram": [5], "B1 ram": [4]})
    assert report.says("ram", "A1") == (
        "A1 rams B1 bow to bow: 5 −2 bow to bow. She is immobile next turn."
    )
    assert report.says("ram", "B1").endswith("4 −2 bow to bow. Her hull holds.")


@pytest.mark.parametrize("order", ["B1 hold", "B1 ahead 1"])
def test_4_4_a_ship_that_has_not_had_her_inch_does_not_roll(order):
    assert closing(180).play("A1 ahead 6", order).one("ram").ship == "A1"


def test_4_5_running_into_a_friend_only_stops_her():
    battle = galleys(A1=trireme(at=(10, 10), heading=90), A2=trireme(at=(14, 7)))
    report = battle.play("A1, A2 ahead 6")
    assert report.says("bump") == "A1 runs into A2 and stops." and not report.of("ram")
    assert battle.is_at("A1", 13, 10) and battle.is_at("A2", 14, 13)


def test_4_5_a_prize_is_not_rammed():
    report = closing(90, fate="taken", crew=0).play("A1 ahead 6")
    assert report.of("bump") and not report.of("ram")


def test_4_5_backing_into_an_enemy_is_no_ram():
    battle = galleys(A1=trireme(at=(12.5, 10), heading=270), B1=trireme(at=(14, 10)))
    report = battle.play("A1 ahead 1, back 2")
    assert report.says("bump") == "A1 backs into B1 and stops." and not report.of("ram")


def test_4_5_nor_is_swinging_her_bow_into_one():
    battle = galleys(A1=trireme(at=(13.2, 8.5)), B1=trireme(at=(14, 10)))
    report = battle.play("A1 ahead 1.5, starboard 90")
    assert report.says("bump") == "A1 swings into B1 and stops." and not report.of("ram")


@pytest.mark.parametrize(
    ("face", "told", "swiped"),
    [(3, "She pulls them in just in time.", 0), (4, "Her speed is halved.", 1)],
)
@pytest.mark.parametrize(("heading", "parallel"), [(30, 0), (210, 180)])
def test_4_6_a_shallow_bow_swipes_and_carries_on_parallel(face, told, swiped, heading, parallel):
    battle = glancing(heading)
    report = battle.play("A1 ahead 6", dice={"oar swipe": [face]})
    assert report.says("swipe") == f"A1 swipes at the oars of B1: {face}. {told}"
    assert battle["B1"].swiped == swiped and battle["A1"].swiped == 0
    assert battle["A1"].pose.heading == parallel and battle.gap("A1", "B1") > 1


def test_4_6_she_carries_on_though_her_run_is_written_as_two_legs():
    report = glancing(30).play("A1 ahead 2.1, ahead full")
    assert report.of("swipe") and not report.of("bump")


@pytest.mark.parametrize("heading", [40, 140, 220, 320])
def test_4_6_even_a_big_ship_at_a_steep_angle_carries_on(heading):
    side = (13.65 if heading < 180 else 14.35, 10.5 if heading in (40, 320) else 9.5)
    battle = galleys(
        A1=quinquereme(at=toward(side, heading, -3), heading=heading), B1=quinquereme(at=(14, 10))
    )
    report = battle.play("A1 ahead 4")
    assert report.of("swipe") and not report.of("bump")


def test_4_6_she_swipes_an_enemy_once_a_turn():
    report = glancing(30).play("A1 ahead 2.4, starboard 30, ahead full")
    assert len(report.of("swipe")) == 1 and report.of("bump")


def test_4_6_she_does_not_swipe_the_ship_that_she_is_boarding():
    report = closing(40).play("A1 board B1")
    assert report.says("bump") == "A1 comes alongside B1." and not report.of("swipe")
    assert closing(40).play("A1 ahead 6").of("swipe")


def test_4_7_one_swipe_halves_her_speed_both_ways():
    battle = glancing(30)
    battle.play("A1 ahead 6", dice={"oar swipe": [4]})
    assert refusal(battle, "B1 ahead 4", "B") == (
        "B1 has 3 inches ahead (6, halved for her broken oars). Try `B1 ahead 3`."
    )
    battle.play("", "B1 back full")
    assert battle.is_at("B1", 14, 8.5)


def test_4_7_a_second_swipe_stops_her_for_good():
    battle = glancing(30, swiped=1)
    report = battle.play("A1 ahead 6", dice={"oar swipe": [4]})
    assert report.says("swipe").endswith("She is stopped for good.")
    battle.play()
    battle.play()
    for order in ("ahead 1", "port 10", "withdraw", "ram A1"):
        assert "has lost her oars" in refusal(battle, f"B1 {order}", "B")


def test_4_7_two_swipes_in_one_turn_stop_her_too():
    battle = galleys(
        A1=trireme(at=toward((13.75, 10.5), 30, -3), heading=30),
        A2=trireme(at=toward((14.25, 10.5), 330, -3), heading=330),
        B1=trireme(at=(14, 10)),
    )
    battle.play("A1, A2 ahead 6", dice={"oar swipe": [4, 4]})
    assert battle["B1"].oarless
