"""The scenarios, as set out and as the computer admirals play them."""

import math
from statistics import median

import pytest

from rules.errors import Refusal
from rules.games.ancient import RULESET
from rules.sea.geometry import Pose
from tests.rules.selfplay import admiral, deepest_overlap, play_out, play_seeded
from tests.rules.table import scenario


@pytest.mark.parametrize(
    ("name", "ships"),
    [
        (None, (3, 3)),
        ("mylae", (10, 10)),
        ("Salamis", (20, 20)),
        ("convoy", (9, 8)),
        ("ecnomus", (8, 8)),
        ("arginusae", (22, 22)),
    ],
)
def test_fleets_start_clear_of_each_other_and_of_land(name, ships):
    battle = scenario("ancient", name)
    assert (len(battle.units("A")), len(battle.units("B"))) == ships
    with_room = [ship.shape.buffer(0.1) for ship in battle.table.in_play()]
    assert deepest_overlap(battle.table.chart, with_room) == 0
    assert battle.table.limit <= 20


def test_the_limit_is_an_option_up_to_twenty():
    assert scenario("ancient", options="limit=9").table.limit == 9
    with pytest.raises(Refusal, match="less than or equal to 20"):
        scenario("ancient", options="limit=21")


def test_the_help_examples_are_all_readable():
    battle = scenario("ancient")
    problems = battle.check("\n".join(text for text, _ in RULESET.examples)).problems
    assert {problem.kind for problem in problems} <= {"illegal"}


def test_the_first_battle_sees_fighting_by_turn_3_and_ends_in_6_to_15():
    games = [list(play_out(scenario("ancient"), seed)) for seed in range(6)]
    assert all(any(event.rolls for report in game[:3] for event in report) for game in games)
    lengths = [len(game) for game in games]
    assert 6 <= median(lengths) <= 15
    assert sum(6 <= length <= 15 for length in lengths) >= 5
    assert {"ram", "capture"} <= {e.kind for game in games for report in game for e in report}


def test_the_admirals_fight_mylae_to_the_end_with_no_overlap():
    battle = scenario("ancient", "mylae")
    for _ in play_out(battle, seed=1):
        hulls = [ship.shape for ship in battle.table.on_table()]
        assert deepest_overlap(battle.table.chart, hulls) == 0
    assert battle.table.turn <= battle.table.limit


def test_the_admiral_orders_every_ship_at_salamis():
    battle = scenario("ancient", "salamis")
    for _ in range(2):
        orders = [admiral(battle, side) for side in "AB"]
        assert [line.split()[0] for line in orders[1].splitlines()] == battle.units("B")
        play_seeded(battle, 1, *orders)


@pytest.mark.parametrize("side", "AB")
def test_every_ship_at_salamis_can_withdraw(side):
    battle = scenario("ancient", "salamis")
    battle.play(**{side.lower(): "all withdraw"})
    while not battle.result:
        battle.play()
    assert {ship.fate for ship in battle.table.ships.values() if ship.side == side} == {"withdrawn"}
    assert battle.table.turn <= 8


@pytest.mark.parametrize(
    ("start", "goal"),
    [
        (Pose(12.6, 24, 90), (13, 17)),
        (Pose(20, 26.7, 90), (26, 26.7)),
        (Pose(2, 27, 0), (9, 30)),
        (Pose(20, 46, 180), (3, 4)),
        (Pose(6.023, 33.544, 174.674), (8.1, 41.5)),
        (Pose(1.5, 27, 30), (14, 38)),
        (Pose(6.707, 21.279, 329.885), (20, 8)),
    ],
)
def test_a_captain_finds_his_way_round_the_islands_from_hard_against_the_shore(start, goal):
    battle = scenario("ancient", "salamis")
    battle.table.ships = {code: battle[code] for code in ("A1", "B1")}
    battle["A1"].pose = start
    battle.play("A1 ahead full")
    reports = [battle.play(f"A1 to {goal[0]},{goal[1]}")]
    while battle.carried("A") and not battle.result:
        reports.append(battle.play())
    assert math.dist(battle["A1"].pose.point, goal) <= 0.3
    assert not any(report.of("shore") for report in reports)
