"""Rule 11.1 in a press: captains steer clear of each other, and of their own side's hulks.

Most of these positions arose in self-play. The wind blows south.
"""

import pytest

from tests.rules.games.medieval.fleet import QUIET, waters
from tests.rules.games.medieval.test_showing import briefing
from tests.rules.table import ship_class

galley = ship_class("galley")


def hulk(at, heading):
    return galley(at, heading, founders=9)


def press(**ships):
    return waters(**ships, options={"wind": "south"})


def bow_to_bow():
    """A2 and A3 must run on, and A1 lies in the way of one and hard by the other."""
    return press(
        A1=galley((25.262, 14.289), 193.962, way=2),
        A2=galley((26.166, 14.647), 182.071, way=5, headway=2.5),
        A3=galley((25.841, 13.148), 348.929, way=5, headway=2.5),
        B1=galley((22.15, 14.824), 352.722, way=3, lively=True),
    )


def hard_by_a_hulk():
    return press(
        A1=galley((18.105, 12.991), 331.642),
        A2=hulk((19.098, 13.118), 288),
        B1=galley((17.66, 14.55), 178.568, lively=True),
    )


def between_two_hulks():
    """Backing an inch would take her from under one to under the other."""
    return press(
        A1=galley((17.859, 7.867), 281.429, way=3),
        A2=hulk((16.433, 8.701), 274.692),
        A3=hulk((20.342, 8.566), 279),
        A4=galley((16.912, 7.072), 306, aground=1),
        B1=galley((17.893, 9.351), 227.225, lively=True),
    )


def behind_a_friend():
    """A1 cannot back, and A2, who is content where she lies, closes the only way out."""
    return press(
        A1=galley((10, 10), 90, rudder=False),
        A2=galley((11.9, 10), 90),
        A3=hulk((9.4, 11.2), 90),
        B1=galley((12.2, 9.545), 90, aground=1),
    )


@pytest.mark.parametrize("battle", [bow_to_bow, hard_by_a_hulk, between_two_hulks, behind_a_friend])
def test_11_1_a_ship_that_is_boxed_in_takes_any_way_out(battle):
    battle = battle()
    assert "collide" not in briefing(battle, "all board B1")
    assert not battle.play("all board B1", QUIET).of("collision", "A1")


def test_11_1_she_threads_a_gap_that_needs_two_gentle_turns():
    battle = waters(
        A1=galley((19.23, 17.213), 193.5, sail=False),
        A2=galley((18.519, 17.519), 211.5, burns_out=9),
        A3=galley((19.22, 14.574), 213.571, sail=False),
        B1=galley((17.38, 16.986), 60.751, lively=True),
        B2=galley((18.376, 15.423), 128.225, fate="taken"),
        options={"wind": "south-east"},
    )
    assert not battle.play("A1 board B1\nA3 starboard 22.5, ahead 2", QUIET).of("collision", "A1")


def test_11_1_with_no_way_out_she_takes_a_drifting_friend_alongside():
    battle = press(
        A1=galley((10, 10), 90), A2=hulk((10, 10.5), 90), B1=galley((10, 9.5), 90, aground=1)
    )
    told = briefing(battle, "A1 board B1")
    assert "tries to lie alongside A2, to avert a collision" in told
    assert "collide" not in told
    report = battle.play("A1 board B1", QUIET)
    assert report.says("alongside") == "A1 and A2 come alongside."
    assert not report.of("collision")


def test_11_1_a_friend_stops_a_fire_that_is_drifting_down_on_a_cripple():
    battle = press(
        A1=galley((18.757, 9.557), 261, lost={"port": 5, "bow": 4, "starboard": 9, "stern": 3}),
        A2=galley((19.302, 10.99), 270, burns_out=9),
        A3=galley((18.906, 12.969), 198),
        B1=galley((16, 11), 130, aground=1),
    )
    report = battle.play("all board B1", QUIET)
    assert "alongside A2" in report.says("idle", "A3")
    assert not report.of("collision")


def test_11_1_she_does_not_count_on_a_graze_to_stop_her_short_of_a_friend():
    battle = press(
        A1=galley((18.443, 18.583), 306, sail=False),
        A2=galley((18.108, 20.863), 155.619, sail=False),
        A3=galley((17.804, 16.895), 270, sail=False),
        B1=ship_class("dromon")((18.236, 17.663), 91.034, sail=False),
        grapples=[("A3", "B1")],
    )
    assert not battle.play("A1 board B1\nA2 back 1", QUIET).of("collision", "A2")


def test_a_collision_that_hangs_on_the_enemy_is_not_promised():
    battle = press(A1=galley((10, 10), 90), A2=hulk((11.5, 11.4), 90), B1=galley((13, 10)))
    told = briefing(battle, "A1 ahead 4")
    assert "may collide with A2 if the enemy stops either of them" in told
    assert "will collide with A2" in briefing(battle, "A1 ahead 1")
