"""The catalogue of contacts: front, flank and rear, sliding, lining up and turning to face."""

import pytest

from tests.rules.games.trierarch.fleet import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    at_every_angle,
    boarders,
    factors,
    line,
    rammers,
    trial,
)

pytestmark = at_every_angle


def test_5_1_front_to_front(angle):
    battle = trial(angle, A1=boarders(0, -7.5), B1=boarders(0, 4))
    assert battle.bound("A1 ahead full").one("combat").target == "B1"
    assert battle.at("A1", 0, 0)


@pytest.mark.parametrize(
    ("start", "end", "where"),
    [
        ((-9, 5, EAST), (-4, 4, EAST), "flank"),
        ((9, 3, WEST), (4, 4, WEST), "flank"),
        ((1, 13, SOUTH), (0, 8, SOUTH), "rear"),
    ],
)
def test_5_1_front_to_side_or_rear(angle, start, end, where):
    battle = trial(angle, A1=boarders(0, 0), A2=boarders(*start), B1=boarders(0, 4))
    report = battle.bound("A2 attack B1", rolls=[(1, 2)])
    assert f"into contact with the {where} of B1" in report.says("move")
    assert battle.at("A2", *end) and factors(report)[1]["flank or rear contact"] == -1


@pytest.mark.parametrize("enemy", [(3, 4), (4, 4), (4, 0), (0, 4.02)])
def test_5_1_bases_that_are_not_lined_up_do_not_fight(angle, enemy):
    assert not trial(angle, A1=boarders(0, 0), B1=boarders(*enemy)).bound().of("combat")


def test_5_2_an_overlapping_unit_wheels_onto_the_flank(angle):
    battle = trial(angle, **line("A", boarders, (0, 4, 8), 0), B1=boarders(0, 4))
    battle.bound("A2 attack B1", rolls=[(1, 2)])
    assert battle.at("A2", 4, 4, WEST)


@pytest.mark.parametrize("orders", ["A2 attack B1", "A2 ahead 2, port 90"])
def test_5_2_no_flank_is_struck_from_in_front(angle, orders):
    battle = trial(angle, A1=boarders(0, 0), A2=rammers(4, -2), B1=boarders(0, 4))
    assert "flank or rear contact" not in factors(battle.bound(orders))[1]


@pytest.mark.parametrize(("x", "fights"), [(2, True), (-2, True), (2.1, False)])
def test_5_3_a_slide_of_2_is_free(angle, x, fights):
    battle = trial(angle, A1=boarders(x, -7.5), B1=boarders(0, 4))
    assert bool(battle.bound("A1 ahead full").of("combat")) == fights
    assert battle.at("A1", 0 if fights else x, 0)


def test_5_3_a_whole_line_slides_and_keeps_its_overlap(angle):
    battle = trial(
        angle, **line("A", boarders, (1.5, 5.5, 9.5), -5), **line("B", boarders, (0, 4), 4)
    )
    report = battle.bound("A1-A3 ahead full", rolls=[(1, 1), (1, 1)])
    assert factors(report, "A2")[1] == {"boarders": 3, "overlapped": -1}
    assert battle.at("A1", 0, 0) and battle.at("A3", 8, 0)


def test_5_4_a_line_wheels_to_line_up(angle):
    battle = trial(angle, **line("A", rammers, (0, 4), -6), **line("B", boarders, (1, 5, 9), 4))
    battle.bound("A1, A2 starboard 12")
    assert len(battle.bound("A1, A2 ahead full").of("combat")) == 2
    assert battle.at("A1", 1, 0) and battle.at("A2", 5, 0)


def test_5_4_a_unit_that_already_touches_slides_further_to_attack(angle):
    battle = trial(angle, A1=boarders(3.5, 0), B1=boarders(0, 4))
    assert battle.bound("A1 attack B1").of("combat") and battle.at("A1", 0, 0)


def test_5_4_a_column_closes_up_behind_its_head(angle):
    battle = trial(angle, A1=rammers(0, 0), A2=rammers(0, -4), B1=boarders(4, 10, 200))
    assert factors(battle.bound("A1, A2 attack B1", rolls=[(1, 2)]))[0]["rear support"] == 1


@pytest.mark.parametrize(("start", "facing"), [((9, 4, WEST), EAST), ((0, 13, SOUTH), NORTH)])
def test_5_5_a_unit_with_a_free_front_faces_its_attacker(angle, start, facing):
    battle = trial(angle, A1=boarders(*start), B1=boarders(0, 4))
    report = battle.bound("A1 attack B1")
    assert battle.at("B1", 0, 4, facing) and factors(report) == ({"boarders": 3}, {"boarders": 3})
    assert report.says("face") == "B1 turns to face A1."


@pytest.mark.parametrize(("first", "second", "facing"), [("A1", "A2", EAST), ("A2", "A1", WEST)])
def test_5_5_it_turns_to_its_first_attacker(angle, first, second, facing):
    battle = trial(angle, A1=boarders(9, 4, WEST), A2=boarders(-9, 4, EAST), B1=boarders(0, 4))
    report = battle.bound(f"{first} attack B1; {second} attack B1", rolls=[(1, 2)])
    assert battle.at("B1", 0, 4, facing)
    assert factors(report, first)[1] == {"boarders": 3, "flank or rear contact": -1}
