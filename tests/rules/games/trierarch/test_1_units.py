"""The table, the units and what they cost."""

from fractions import Fraction

import pytest

from rules.errors import Refusal
from rules.games.trierarch import RULESET
from tests.rules.games.trierarch.fleet import (
    TYPES,
    boarders,
    boats,
    factors,
    leviathans,
    rammers,
    trial,
)
from tests.rules.selfplay import deepest_overlap
from tests.rules.table import scenario

every_scenario = pytest.mark.parametrize("name", RULESET.scenarios)


@every_scenario
def test_1_1_fleets_start_within_15_of_their_own_edges_of_a_60_table(name):
    table = scenario("trierarch", name).table
    assert (table.chart.width, table.chart.height) == (60, 60)
    for unit in table.in_play():
        home = table.chart.beyond(table.fleets[unit.side].edge)
        assert unit.shape.distance(home) + 4 <= 15.001
    assert deepest_overlap(table.chart, [unit.shape for unit in table.in_play()]) < 0.001


@pytest.mark.parametrize(("gap", "pips"), [(0.009, 1), (0.02, 2)])
def test_1_2_bases_within_a_hundredth_are_touching(gap, pips):
    battle = trial(A1=boarders(0, 0), A2=boarders(4 + gap, 0))
    assert len(battle.bound("A1, A2 ahead 2").of("move")) == pips


@pytest.mark.parametrize(
    ("kind", "models", "array", "points", "factor"),
    [
        ("rammers", 2, "ahead", 2, 3),
        ("boarders", 3, "abreast", 2, 3),
        ("boats", 4, "gaggle", 1.5, 2),
        ("leviathans", 1, "ahead", 3, 4),
    ],
)
def test_1_3_the_four_types(kind, models, array, points, factor):
    battle = trial(A1=TYPES[kind](0, 0), B1=boats(0, 4))
    drawn = RULESET.figure(battle.view(None), "A1").silhouette
    assert (drawn.build, drawn.models, drawn.array) == ("base", models, array)
    assert (battle["A1"].points, battle["A1"].shape.area) == (points, 16)
    assert factors(battle.bound())[0] == {kind: factor}


def test_1_4_each_grade_is_a_tenth_of_the_cost():
    battle = trial(A1=rammers(0, 0, quality=3), B1=leviathans(0, 4, quality=-1))
    assert (battle["A1"].points, battle["B1"].points) == (2.6, 2.7)
    battle.bound(rolls=[(6, 1)])
    assert battle.score("A") == 2.7
    with pytest.raises(Refusal, match="from -5 to 5"):
        trial(A1=rammers(0, 0, quality=6))


def test_1_5_costs_are_linear_and_exact():
    battle = trial(A1=leviathans(0, 0), B1=boats(0, 4, quality=-3), B2=boats(0, 8, quality=5))
    battle.bound(rolls=[(6, 1)])
    assert (battle["B1"].points, battle["B2"].points, battle.score("A")) == (1.05, 2.25, 3.3)


@every_scenario
def test_1_6_a_fleet_is_24_points_with_one_flagship(name):
    battle = scenario("trierarch", name)
    for side in "AB":
        units = battle.table.in_play(side)
        assert sum(Fraction(str(unit.points)) for unit in units) == 24
        assert sum(unit.flagship for unit in units) == 1
    assert "(24 points)" in RULESET.set_up(name, "").summary.forces["A"]


def test_1_6_two_flagships_are_refused():
    with pytest.raises(Refusal, match="exactly one flagship"):
        trial(A1=boats(0, 0, flag=True), A2=boats(9, 0, flag=True))
