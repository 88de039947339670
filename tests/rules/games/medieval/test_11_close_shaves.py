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


def test_a_collision_that_hangs_on_the_enemy_is_not_promised():
    battle = press(A1=galley((10, 10), 90), A2=hulk((11.5, 11.4), 90), B1=galley((13, 10)))
    told = briefing(battle, "A1 ahead 4")
    assert "may collide with A2 if the enemy stops either of them" in told
    assert "will collide with A2" in briefing(battle, "A1 ahead 1")
