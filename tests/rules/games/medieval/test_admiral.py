"""The computer admiral's choices."""

from random import Random

import pytest
import shapely

from rules.games.medieval.play.targets import facing_sector
from rules.sea.geometry import Pose, nearest_points
from tests.rules.games.medieval.fleet import (
    abreast,
    cog,
    crossing,
    grappled,
    line,
    longship,
    waters,
)
from tests.rules.selfplay import admiral
from tests.rules.table import scenario, sea


def sluys():
    return scenario("medieval", "sluys")


def orders_to(battle, code, level="normal"):
    lines = battle.ruleset.suggest(battle.view(code[0]), battle.units(code[0]), level).splitlines()
    return next(each for each in lines if each.startswith(f"{code} ")).removeprefix(f"{code} ")


def test_he_rams_on_the_way_into_a_melee():
    battle = crossing()
    report = battle.play(admiral(battle, "A"))
    assert report.of("ram", "A1") and report.of("melee", "A1")


def test_he_passes_over_a_nearer_enemy_for_a_side_that_is_nearly_stove_in():
    def target(**state):
        near, far = longship(at=(13, 9)), longship(at=(14, 12), **state)
        return orders_to(waters(A1=longship(at=(10, 10), heading=90), B1=near, B2=far), "A1")

    assert (target(), target(lost={"port": 7})) == ("ram B1", "ram B2")


def test_he_keeps_his_bows_out_of_a_siphon():
    siphon, other = longship(at=(13, 10), fittings=["siphon"]), longship(at=(14, 13))
    battle = waters(A1=longship(at=(10, 10), heading=90), B1=siphon, B2=other)
    assert orders_to(battle, "A1") == "ram B2"


@pytest.mark.parametrize(
    ("position", "ours", "theirs", "orders"),
    [(abreast, 25, 10, "board B1"), (abreast, 10, 25, "ram B1"), (grappled, 10, 25, "ram B1, cut")],
)
def test_he_stays_in_a_melee_only_while_it_pays(position, ours, theirs, orders):
    assert orders_to(position({"crew": ours}, {"crew": theirs}), "A1") == orders


def test_his_lashed_line_grapples_the_ships_that_ram_it():
    battle = line({}, {}, B1=longship(at=(13, 10), heading=270))
    battle.play(admiral(battle, "A"), "B1 ram A1", dice={"grapple": [4]})
    assert battle.table.grapples == [("A1", "B1")]


@pytest.mark.parametrize(("turn", "orders"), [(4, "hold"), (5, "ram B1")])
def test_he_takes_on_a_towering_ship_rather_than_wait_for_a_draw(turn, orders):
    battle = sea("medieval", A1=longship(at=(10, 10)), B1=cog(at=(25, 10), fittings=["castles"]))
    battle.table.turn = turn
    assert orders_to(battle, "A1") == orders


def test_at_hard_he_frees_long_ships_from_their_line_and_keeps_round_ones_in_theirs():
    assert "unlash" in orders_to(line({}, {}), "A1", "hard")
    assert "unlash" not in orders_to(line({}, {}), "A1") + orders_to(sluys(), "B1", "hard")


@pytest.mark.parametrize(("crew", "rams"), [(25, True), (5, False)])
def test_at_hard_he_does_not_ram_into_a_melee_that_would_finish_her(crew, rams):
    battle = crossing({"crew": crew}, {"aground": 1})
    assert bool(battle.play(f"A1 {orders_to(battle, 'A1', 'hard')}").of("ram")) == rams


def test_at_hard_a_cog_goes_for_a_cog_and_not_a_nearer_galley():
    ours = cog(at=(10, 10), heading=90, fittings=["tops"])
    battle = waters(A1=ours, B1=longship(at=(19, 11)), B2=cog(at=(21, 9), heading=90))
    assert orders_to(battle, "A1").startswith("attack B1")
    assert orders_to(battle, "A1", "hard").startswith("attack B2")


@pytest.mark.parametrize(("crew", "cuts"), [(28, False), (17, True)])
def test_at_hard_a_ship_that_may_lose_heart_cuts_so_as_not_to_be_a_prize(crew, cuts):
    cogs = {"A1": cog(at=(10, 10), heading=90, crew=crew), "B1": cog(at=(10, 10.76), heading=90)}
    battle = waters(**cogs, grapples=[("A1", "B1")])
    assert ("cut" in orders_to(battle, "A1", "hard").split(", ")) == cuts


def test_at_hard_artillery_shoots_at_the_damage():
    battle = waters(
        A1=cog(at=(10, 10), heading=90, fittings=["artillery"]),
        B1=cog(at=(14, 11), heading=270),
        B2=cog(at=(16, 9), heading=270, lost={"bow": 6}),
    )
    assert "fire B2" in orders_to(battle, "A1", "hard")


def test_the_facing_sector_is_where_the_line_between_centres_enters_the_hull():
    battle, random = waters(A1=longship(at=(10, 10)), B1=cog(at=(20, 20), heading=33)), Random(1)
    ship, target = battle["A1"], battle["B1"]
    for _ in range(100):
        ship.pose = Pose(20, 20, random.uniform(0, 360)).ahead(3)
        inside = shapely.LineString([ship.pose.point, target.pose.point]) & target.shape
        entry = nearest_points(inside, shapely.Point(ship.pose.point))[0]
        assert facing_sector(ship, target) == target.sector_at(entry)
