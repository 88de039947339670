"""The catalogue of factors: quality, rear support, overlaps and rams."""

from itertools import product

import pytest

from bot.features.battles.posts.report import in_full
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


@at_every_angle
def test_6_1_the_report_names_every_factor(angle):
    battle = trial(
        angle,
        A1=boarders(0, 0, flag=True),
        A2=boarders(0, -4),
        A3=boarders(-4, 0),
        A4=boarders(4, 4, WEST),
        A5=boarders(0, 8, SOUTH),
        B1=leviathans(0, 4, quality=2),
    )
    assert battle.bound(rolls=[(1, 4)], defender_quality=[2]).says("combat") == (
        "A1 fights B1: **6** (🎲1 +3 boarders +1 flagship +1 rear support) to **6** (🎲4 "
        "+4 leviathans −1 overlapped −2 flank or rear contact +1 quality). A tie: they fight on."
    )


@at_every_angle
def test_6_1_a_flank_both_overlapped_and_in_contact_counts_once(angle):
    units = line("A", boarders, (0, 4), 0) | {"A3": boarders(4, 4, WEST)}
    report = trial(angle, **units, B1=boarders(0, 4)).bound()
    assert factors(report)[1] == {"boarders": 3, "flank or rear contact": -1}


@pytest.mark.parametrize(
    ("quality", "die", "result"),
    [(3, 3, ("holds", "recoils")), (3, 4, ("holds", "holds")), (-1, 1, ("recoils", "holds"))],
)
def test_6_2_the_second_die_counts_at_or_under_the_grade(quality, die, result):
    battle = trial(A1=boarders(0, 0, quality=quality), B1=boarders(0, 4))
    combat = battle.bound(rolls=[(3, 3)], attacker_quality=[die]).one("combat")
    assert (combat.outcome["attacker"], combat.outcome["defender"]) == result
    assert [roll.why for roll in combat.rolls] == ["attacker", "attacker quality", "defender"]


def test_6_2_the_full_report_gives_each_die_of_a_combat_once():
    battle = trial(A1=boarders(0, 0, quality=2), B1=boarders(0, 4))
    combat = battle.bound(rolls=[(3, 3)], attacker_quality=[5]).one("combat")
    (line,) = in_full(battle.table, [combat])
    assert line.count("🎲") == 3
    assert line.endswith("A tie: they fight on. 🎲5 (attacker quality). (rule 7.4)")


def test_6_3_quality_is_worth_exactly_one_and_is_not_clamped():
    battle = trial(A1=boarders(0, 0, quality=5), B1=boarders(0, 4, quality=-5))
    told = battle.bound(rolls=[(6, 1)]).says("combat")
    assert "**10** (🎲6 +3 boarders +1 quality) to **3** (🎲1 +3 boarders −1 quality)" in told


@pytest.mark.parametrize(("front", "behind"), list(product(TYPES, TYPES)))
@pytest.mark.parametrize("enemy", ["boats", "rammers"])
def test_6_4_who_supports_whom(front, behind, enemy):
    battle = trial(37, A1=TYPES[front](0, 0), A2=TYPES[behind](0, -4), B1=TYPES[enemy](0, 4))
    if front == "rammers":
        supported = behind == "rammers"
    else:
        supported = behind in ("boarders", "boats") and enemy != "rammers"
    assert factors(battle.bound())[0].get("rear support", 0) == supported


@at_every_angle
@pytest.mark.parametrize("behind", [(1, -4), (0, -4.1), (0, -4, EAST)])
def test_6_4_a_second_rank_must_be_lined_up(angle, behind):
    battle = trial(angle, A1=boarders(0, 0), A2=boarders(*behind), B1=boarders(0, 4))
    assert factors(battle.bound())[0] == {"boarders": 3}


@at_every_angle
def test_6_5_rammers_are_supported_against_rammers(angle):
    battle = trial(angle, A1=rammers(0, 0), B1=rammers(0, 4), B2=rammers(0, 8))
    assert factors(battle.bound())[1] == {"rammers": 3, "rear support": 1}


@at_every_angle
@pytest.mark.parametrize(
    ("others", "overlaps"),
    [
        ({"A2": boarders(4, 0)}, 1),
        ({"A2": boarders(4, 0), "A3": boarders(-4, 0)}, 2),
        ({"A2": boarders(4, 0), "B2": boarders(4, 4)}, 0),
        ({"A2": boarders(4, -0.1)}, 0),
        ({"A2": boarders(4, 0, WEST)}, 0),
        ({"A2": boarders(4, 2)}, 1),
        ({"A2": boarders(4, 6, SOUTH)}, 1),
        ({"A2": boarders(4, 4, NORTH), "B2": boarders(4, 8)}, 1),
        ({"A2": boarders(4, 8)}, 0),
        ({"A2": boarders(4, 0), "A3": boarders(4, 4)}, 1),
    ],
)
def test_6_6_overlaps(angle, others, overlaps):
    report = trial(angle, A1=boarders(0, 0), B1=boarders(0, 4), **others).bound("A1 fight first")
    assert factors(report, "A1")[1].get("overlapped", 0) == -overlaps


@at_every_angle
def test_6_7_a_ram_ignores_overlaps_but_not_a_flank_contact(angle):
    units = {"A1": rammers(0, -6), "A2": boarders(-4, 0), "A3": boarders(9, 4, WEST)}
    report = trial(angle, **units, B1=boarders(0, 4)).bound("A1 attack B1; A3 attack B1")
    assert factors(report)[1] == {"boarders": 3, "flank or rear contact": -1}
    assert "ignoring overlaps" in report.says("combat")


@at_every_angle
def test_6_8_the_rammers_own_overlaps_go_too_and_only_for_that_bound(angle):
    battle = trial(angle, A1=rammers(0, -6), **line("B", boarders, (0, -4, 4), 4))
    assert factors(battle.bound("A1 attack B1"))[0] == {"rammers": 3}
    assert factors(battle.bound())[0] == {"rammers": 3, "overlapped": -2}


@at_every_angle
@pytest.mark.parametrize("start", [(-8, 0, EAST), (0, 8, SOUTH)])
def test_6_8_rammers_that_strike_a_flank_or_the_rear_cancel_overlaps_too(angle, start):
    battle = trial(
        angle, A1=boarders(0, -4), A2=rammers(*start), B1=boarders(0, 0), B2=boarders(4, 0)
    )
    assert "at +3 (+3 boarders) to +2" in battle.briefing("A2 ahead full")[1]["A1"]
    assert (
        "ignoring overlaps: **6** (🎲3 +3 boarders) to **5** (🎲3 +3 boarders −1 flank or rear"
    ) in battle.bound("A2 ahead full", rolls=[(3, 3)]).says("combat")


@pytest.mark.parametrize(
    ("unit", "orders"), [(rammers(-4, 0, EAST), ""), (boats(-8, 0, EAST), "A2 ahead 4")]
)
def test_6_8_other_flank_contacts_leave_the_overlap(unit, orders):
    battle = trial(A1=boarders(0, -4), A2=unit, B1=boarders(0, 0), B2=boarders(4, 0))
    assert factors(battle.bound(orders))[0] == {"boarders": 3, "overlapped": -1}


def test_6_8_backing_by_a_hair_is_no_new_ram():
    battle = trial(A1=rammers(0, 0), B1=boarders(0, 4))
    assert battle.bound("A1 back 0.005").says("combat").startswith("A1 fights B1")


def test_6_8_rammers_that_are_charged_have_not_moved_into_contact():
    battle = trial(**line("A", boarders, (0, 4), -5), B1=rammers(0, 4, way=10))
    assert factors(battle.bound("A1, A2 attack B1"))[1] == {"rammers": 3, "overlapped": -1}


@pytest.mark.parametrize(
    ("orders", "sequence"),
    [("", ["A3", "A1", "A2"]), ("A2 fight first; A1 fight next", ["A2", "A1", "A3"])],
)
def test_6_9_the_moving_side_chooses_the_order(orders, sequence):
    units = line("A", boarders, (0, 4), 0) | {"A3": leviathans(8, 0)}
    report = trial(**units, **line("B", boarders, (0, 4, 8), 4)).bound(orders, pips=0)
    assert [event.ship for event in report.of("combat")] == sequence


@at_every_angle
def test_6_9_one_result_opens_an_overlap_for_the_next(angle):
    battle = trial(angle, **line("A", boarders, (0, 4), 0), **line("B", boarders, (0, 4), 4))
    report = battle.bound("A2 fight first", rolls=[(4, 3), (1, 2)])
    assert factors(report, "A1")[1] == {"boarders": 3, "overlapped": -1}
