"""Every pairing of types, and the catalogue of recoils and pursuits."""

from itertools import product

import pytest

from tests.rules.games.trierarch.fleet import (
    EAST,
    NORTH,
    SOUTH,
    TYPES,
    WEST,
    at_every_angle,
    boarders,
    boats,
    factors,
    leviathans,
    line,
    rammers,
    trial,
)
from tests.rules.table import island

FACTOR = {"rammers": 3, "boarders": 3, "boats": 2, "leviathans": 4}
PAIRINGS = list(product(TYPES, TYPES))
# (winner, loser)
ALWAYS_DESTROYED = {("boarders", "rammers"), ("rammers", "rammers"), ("boats", "rammers")}
DESTROYED_BY_A_RAM = {("rammers", "boarders"), ("rammers", "boats")}
BEATS, DOUBLES = (4, 3), (6, 1)


def duel(winner, loser, totals, how):
    """A1 wins: having charged, having been charged, or from standing contact."""
    battle = trial(37, A1=TYPES[winner](0, 0), B1=TYPES[loser](0, 4 if how == "standing" else 6))
    faces = totals[0] - FACTOR[winner], totals[1] - FACTOR[loser]
    if how == "charged":
        battle.bound("B1 attack A1", "B", rolls=[faces[::-1]])
    else:
        battle.bound("A1 attack B1" * (how == "charging"), rolls=[faces])
    return battle


@pytest.mark.parametrize(("winner", "loser"), PAIRINGS)
@pytest.mark.parametrize("how", ["charging", "charged", "standing"])
def test_7_1_every_pairing_when_beaten(winner, loser, how):
    battle = duel(winner, loser, (7, 6), how)
    deadly = ALWAYS_DESTROYED | (DESTROYED_BY_A_RAM if how == "charging" else set())
    if (winner, loser) in deadly:
        assert battle.lost() == {"B1"}
    else:
        assert not battle.lost() and battle.gap("A1", "B1") == pytest.approx(4, abs=0.01)


def test_7_2_rammers_recoil_from_leviathans():
    battle = trial(A1=leviathans(0, 0), B1=rammers(0, 4))
    assert battle.bound(rolls=[(3, 3)]).says("combat").endswith("B1 recoils.")
    assert battle.at("B1", 0, 8)


@pytest.mark.parametrize(("winner", "loser"), PAIRINGS)
def test_7_3_every_pairing_when_doubled(winner, loser):
    # Boats cannot double leviathans unaided: two overlaps make it 8 to 3.
    units = {"A1": TYPES[winner](0, 0), "A2": boats(4, 0), "A3": boats(-4, 0)}
    battle = trial(37, **units, B1=TYPES[loser](0, 4))
    assert "B1 is doubled and destroyed" in battle.bound(rolls=[DOUBLES]).says("combat")
    assert battle.lost() == {"B1"}


@pytest.mark.parametrize(("face", "lost"), [(5, {"B1"}), (4, set())])
def test_7_4_exactly_half_is_doubled(face, lost):
    battle = trial(A1=boarders(0, 0), B1=boarders(0, 4))
    battle.bound(rolls=[(face, 1)])
    assert battle.lost() == lost


def test_7_4_a_tie_is_fought_again():
    battle = trial(A1=rammers(0, -3), B1=rammers(0, 4))
    battle.bound("A1 attack B1", rolls=[(2, 2)])
    assert battle.at("A1", 0, 0) and battle.bound(side="B").of("combat")


@at_every_angle
def test_7_5_a_recoil_pushes_back_friends_that_face_the_same_way(angle):
    behind = {"B2": rammers(2, 9), "B3": rammers(5, 14), "B4": rammers(-4, 8), "B5": boats(1, 19)}
    battle = trial(angle, A1=boarders(0, 0), B1=boarders(0, 4), **behind)
    report = battle.bound(rolls=[BEATS])
    assert report.says("recoil") == "B1 recoils 4 SL, pushing back B2 and B3."
    assert battle.at("B1", 0, 8) and battle.at("B2", 2, 12) and battle.at("B3", 5, 16)
    assert battle.at("B4", -4, 8) and battle.at("B5", 1, 19) and battle.at("A1", 0, 0)


@at_every_angle
@pytest.mark.parametrize("holder", [(4, 4, WEST), (-4, 4, EAST), (0, 8, SOUTH)])
def test_7_5_a_unit_held_in_flank_or_rear_is_destroyed_instead(angle, holder):
    battle = trial(angle, A1=boarders(0, 0), A2=boats(*holder), B1=leviathans(0, 4))
    assert "held in flank or rear" in battle.bound(rolls=[BEATS]).says("combat")
    assert battle.lost() == {"B1"}


@at_every_angle
@pytest.mark.parametrize(
    ("setting", "obstacle"),
    [
        ({"A2": boats(3, 11, NORTH)}, "A2"),
        ({"B2": boats(3, 11, EAST)}, "B2"),
        ({"B2": boats(0, 10, 170)}, "B2"),
        ({"land": [island(1, 9.9, 9, 15)]}, "land"),
        ({"B2": rammers(0, 8), "land": [island(-9, 13, 9, 19)]}, "land"),
    ],
)
def test_7_6_a_unit_with_no_room_to_recoil_is_destroyed(angle, setting, obstacle):
    battle = trial(angle, A1=boarders(0, 0), B1=boarders(0, 4), **setting)
    assert f"cannot recoil with {obstacle} in the way" in battle.bound(rolls=[BEATS]).says("combat")
    assert battle.lost() == {"B1"}


@at_every_angle
def test_7_6_exactly_4_is_room_enough(angle):
    units = {"A1": boarders(0, 0), "A2": boats(4, 8, NORTH), "B1": boarders(0, 4)}
    battle = trial(angle, [island(-9, 10, 1, 15)], **units)
    battle.bound(rolls=[BEATS])
    assert battle.at("B1", 0, 8) and not battle.lost()


def test_7_6_the_edge_blocks_a_recoil():
    battle = trial(A1=boarders(40, 91), B1=boarders(40, 95))
    assert "the table's edge in the way" in battle.bound(rolls=[BEATS]).says("combat")


@at_every_angle
def test_7_7_flank_and_rear_attackers_recoil_with_their_friend(angle):
    units = {"A1": boats(0, 0), "A2": boats(4, 4, WEST), "A3": boats(0, 8, SOUTH)}
    battle = trial(angle, [island(-1, 12, 1, 15)], **units, B1=leviathans(0, 4))
    report = battle.bound(rolls=[(3, 4)])
    assert battle.at("A1", 0, -4) and battle.at("A2", 8, 4, WEST)
    assert battle.lost() == {"A3"} and "land is in the way" in report.says("trapped")


@pytest.mark.parametrize(
    ("behind", "options", "lost"),
    [(boats, {}, {"B1", "B2"}), (boats, {"support-dies": False}, {"B1"}), (rammers, {}, {"B1"})],
)
def test_7_8_a_rank_that_gave_support_dies_with_the_front(behind, options, lost):
    battle = trial(options=options, A1=leviathans(0, 0), B1=boarders(0, 4), B2=behind(0, 8))
    battle.bound(rolls=[DOUBLES])
    assert battle.lost() == lost


@at_every_angle
def test_7_9_rammers_pursue_8(angle):
    battle = trial(angle, A1=rammers(0, -5), B1=boarders(0, 4))
    assert battle.bound("A1 attack B1", rolls=[BEATS]).says("pursuit") == "A1 pursues 8 SL."
    assert battle.at("A1", 0, 8) and not battle.bound().of("run-on")


def test_7_9_nobody_else_pursues_and_nor_do_rammers_after_a_recoil():
    battle = trial(A1=rammers(0, 0), A2=boarders(9, 0), **line("B", boarders, (0, 9), 4))
    assert not battle.bound(rolls=[BEATS, DOUBLES]).of("pursuit")
    assert battle.lost() == {"B2"} and battle.at("A1", 0, 0) and battle.at("A2", 9, 0)


@at_every_angle
def test_7_10_defending_rammers_pursue_with_their_support(angle):
    battle = trial(angle, A1=rammers(0, 0), B1=rammers(0, 4), B2=rammers(0, 8), B3=rammers(0, 12))
    battle.bound(rolls=[(3, 3)])
    assert battle.at("B1", 0, -4) and battle.at("B2", 0, 0) and battle.at("B3", 0, 12)


@at_every_angle
def test_7_10_a_pursuit_stops_at_land_and_follows_a_blocked_recoil(angle):
    battle = trial(angle, [island(-9, 8, 9, 15)], A1=rammers(0, 0), B1=boarders(0, 4))
    assert battle.bound(rolls=[BEATS]).says("pursuit") == "A1 pursues 6 SL, and stops at land."


@at_every_angle
def test_7_10_a_pursuit_into_the_next_rank_fights_next_bound_and_is_no_ram(angle):
    battle = trial(angle, A1=rammers(0, -5), B1=boarders(0, 4), B2=boarders(0, 8), B3=boats(4, 8))
    assert len(battle.bound("A1 attack B1", rolls=[BEATS]).of("combat")) == 1
    assert battle.at("A1", 0, 4)
    report = battle.bound(rolls=[(5, 3)])
    assert factors(report)[0] == {"rammers": 3, "overlapped": -1} and battle.lost() == {"B1"}


@at_every_angle
def test_7_10_pursuers_do_not_line_up(angle):
    battle = trial(angle, A1=rammers(0, 0), B1=boats(0, 4), B2=boats(1, 10))
    battle.bound(rolls=[DOUBLES])
    assert battle.at("A1", 0, 6) and not battle.bound().of("combat")
