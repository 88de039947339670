"""Battles from lists, in every game: charts, raised fleets and the deployment step."""

from random import Random

import pytest
import shapely
from shapely.affinity import scale

from rules.battle.deployment.orders import STATIONS
from rules.battle.deployment.zones import zone_of
from rules.battle.pitched.charts import KINDS, read_chart
from rules.catalogue import rulesets
from rules.dice.sources import Seeded
from rules.errors import Refusal
from rules.fleets.fleet_rules import fleet_rules_of
from tests.rules.pitches import deployed, pitched, raised
from tests.rules.selfplay import admiral, deepest_overlap, play_seeded, random_orders
from tests.rules.table import refusal, scenario
from tests.sampling import seeds

every_game = pytest.mark.parametrize("game", rulesets())
SCENARIOS = [(game, name) for game, each in rulesets().items() for name in each.scenarios]


def poses(battle, side=None):
    return {ship.code: ship.pose for ship in battle.table.in_play(side)}


def assert_in_their_zones(battle, zones):
    ships = battle.table.in_play()
    assert all(zones[ship.side].buffer(0.02).covers(ship.shape) for ship in ships)
    assert deepest_overlap(battle.table.chart, [ship.shape for ship in ships]) <= 0.01


@every_game
@pytest.mark.parametrize("kind", KINDS)
def test_a_chart_is_its_own_mirror_image_and_leaves_the_zones_clear(game, kind):
    fleet = raised(game)
    for seed in range(4):
        table = pitched(game, fleet, options="deploy=players", chart=kind, seed=seed).table
        terrain = shapely.union_all([shapely.Polygon(f.outline) for f in table.chart.features])
        assert terrain.is_empty == (kind == "open")
        mirrored = scale(terrain, -1, 1, origin=(table.chart.width / 2, 0))
        assert terrain.symmetric_difference(mirrored).area < 0.1
        assert not any(terrain.intersects(zone_of(table, side)) for side in "AB")
        middle = table.chart.height / 2
        assert not terrain.intersects(shapely.box(0, middle - 2, table.chart.width, middle + 2))


def test_a_chart_can_be_had_again_by_its_number():
    def chart(typed, seed):
        return pitched("ancient", "trireme", chart=typed, seed=seed).table.chart

    assert chart("islands", 42) == chart("Islands #42", 7) != chart("islands", 43)
    assert {read_chart("", seed)[0] for seed in range(40)} == set(KINDS)
    with pytest.raises(Refusal, match="Did you mean islands"):
        chart("ilands", 0)


@every_game
def test_a_raised_fleet_is_legal_and_spends_its_points(game):
    fleet_rules, usual = fleet_rules_of(game), rulesets()[game].deployer.points
    for seed, share in enumerate((0.5, 0.75, 1, 1, 1, 1.5, 3)):
        enemy = raised(game, seed=seed)
        fleet = raised(game, usual * share, seed, enemy)
        assert fleet_rules.problems(fleet, usual * share) == []
        assert fleet_rules.points(fleet) >= usual * share * 0.85
        assert not {s.name for s in fleet.ships} & {s.name for s in enemy.ships}
        assert fleet.name != enemy.name
    with pytest.raises(Refusal, match="the cheapest costs"):
        raised(game, 1)


@every_game
def test_200_ships_a_side_are_drawn_up_clear_of_each_other(game):
    fleet = raised(game, 100_000)
    assert 198 <= len(fleet.ships) <= 200
    battle = pitched(game, fleet, options="deploy=players", chart="islands")
    assert_in_their_zones(battle, {side: zone_of(battle.table, side) for side in "AB"})
    assert [s.name for s in battle.table.in_play("B")] == [s.name for s in fleet.ships]


def random_deployment(battle, side, chance):
    west, south, east, north = zone_of(battle.table, side).bounds
    lines = []
    for _ in range(6):
        ships = ", ".join(chance.sample(battle.units(side), chance.choice([1, 1, 2, 3])))
        point = f"{chance.uniform(west, east):.1f},{chance.uniform(south, north):.1f}"
        places = [f"{verb} {point}" for verb in ("at", "line at", "column at")]
        place = chance.choice([*places, *(verb.name for verb in STATIONS), "hold"])
        lines.append(f"{ships} {place} " + f"facing {chance.randrange(360)}" * chance.randrange(2))
    return battle.check("\n".join(lines), side).draft


@pytest.mark.parametrize(("game", "name"), SCENARIOS)
def test_any_orders_leave_ships_in_their_zones_just_as_previewed(game, name):
    battle, chance = scenario(game, name, "deploy=players"), Random(name)
    zones = {side: zone_of(battle.table, side) for side in "AB"}
    assert not zones["A"].intersects(zones["B"])
    before = poses(battle)
    a, b = (random_deployment(battle, side, chance) for side in "AB")
    shown = {figure.code: figure.pose for figure in battle.preview(b, "B").scene.figures}
    deployed(battle, a, b)
    assert_in_their_zones(battle, zones)
    assert poses(battle) != before
    assert shown == before | poses(battle, "B")


@every_game
def test_the_computer_deploys_and_the_battle_goes_on_from_turn_1(game):
    battle = pitched(game, raised(game), raised(game, seed=1), "deploy=players", "coast")
    zones = {side: zone_of(battle.table, side) for side in "AB"}
    assert "deploy in secret" in battle.open().says("deploy")
    before = poses(battle, "A")
    deployed(battle, "", admiral(battle, "B"))
    assert poses(battle, "A") == before
    assert_in_their_zones(battle, zones)
    assert not battle.table.deploying and battle.ruleset.turns(battle.state) == (0, 1)
    play_seeded(battle, 1, admiral(battle, "A"), admiral(battle, "B"))
    assert battle.ruleset.turns(battle.state) == (1, 2) and poses(battle, "A") != before


def test_the_computer_does_not_always_take_the_place_that_is_shown():
    battles = (
        pitched("ancient", raised("ancient", seed=n), options="deploy=players") for n in range(6)
    )
    assert len({admiral(battle, "B").partition("\n")[0] for battle in battles}) > 2


def test_a_ship_sent_to_another_s_place_goes_beside_it_with_a_warning():
    battle = pitched("ancient", "3 triremes", options="deploy=players")
    x, y, _ = before = battle["A2"].pose
    assert "nearest free water" in battle.preview(f"A1 at {x},{y}").briefings[0].warnings[0]
    deployed(battle, f"A1 at {x},{y}")
    assert battle["A2"].pose == before and 0 < battle.gap("A1", "A2") < 0.6


def test_wings_are_as_the_fleet_sees_them():
    battle = pitched("ancient", "3 triremes", options="deploy=players")
    deployed(battle, "A1 left wing; A2 reserve", "B1 left wing; B2 right wing facing north")
    assert battle["B1"].pose.y < 12 and battle["A1"].pose.y > 22 and battle["A2"].pose.x < 2
    assert battle["B2"].pose.y > 22 and battle["B2"].pose.heading == 0


def test_orders_for_a_turn_must_wait_and_placing_ends_with_the_deployment():
    battle = pitched("ancient", "3 triremes", options="deploy=players")
    assert "still deploying" in refusal(battle, "A1 ram B1")
    assert "needs a point" in refusal(battle, "A1-A3 line")
    assert "enemy ship" in refusal(battle, "B1 centre")
    assert "0 (north)" in refusal(battle, "A1 facing 400")
    for order, _ in battle.ruleset.examples_for(battle.view("A")):
        assert battle.draft(order)
    deployed(battle, "A1 at 3,20")
    assert not battle.carried("A") and battle.draft("A1 at 3,22") == "A1 to 3,22"


def test_what_a_campaign_has_marked_on_a_ship_outlasts_the_deployment():
    battle = pitched("ancient", "3 triremes", options="deploy=players")
    battle["A1"].crew = 7
    deployed(battle, "A1 reserve")
    assert battle["A1"].crew == 7


AWKWARD = ["all", "A1", "B2", "ram", "hold", "3", "Port Royal", "at", "centre", "🚢", "{A1}", "龍"]


def awkward(game):
    fleet = raised(game, rulesets()[game].deployer.points * 2)
    ships = [ship.but(name=name) for ship, name in zip(fleet.ships, AWKWARD, strict=False)]
    return fleet.of([*ships, *fleet.ships[len(ships) :]])


@every_game
@pytest.mark.parametrize("options", ["", "deploy=players"])
def test_no_name_takes_an_order_meant_for_a_code(game, options):
    battle = pitched(game, awkward(game), options=options)
    assert battle.table.fleets["A"].name != battle.table.fleets["B"].name
    for side in "AB":
        for code in battle.units(side):
            for typed in (code, f"{code} {battle[code].name}"):
                if "🚢" not in typed and "{" not in typed:
                    assert battle.draft(f"{typed} hold", side) == f"{code} hold"
        assert not battle.check(admiral(battle, side), side).problems
    assert set(battle.units("A")) <= set(battle.draft("all hold").replace(",", " ").split())


@every_game
def test_no_name_changes_the_meaning_of_orders_given_by_code(game):
    plain, chance = raised(game), Random(game)
    words = [" ".join(phrase) for phrase in rulesets()[game].language.phrases]
    words += ["full", "half", "all", "A2", "B1", "B", "3", "30", "to", "and", "the", "in", "turn"]
    usual = pitched(game, plain)
    usual.open(source=Seeded("", 0, {}))
    orders = [random_orders(usual, "A", chance) for _ in range(4)]
    for _ in seeds(4, 12):
        names = (" ".join(chance.sample(words, chance.choice([1, 1, 2]))) for _ in plain.ships)
        fleet = plain.of(s.but(name=n) for s, n in zip(plain.ships, names, strict=True))
        battle = pitched(game, fleet)
        battle.open(source=Seeded("", 0, {}))
        assert [battle.draft(each) for each in orders] == orders, [s.name for s in fleet.ships]


def test_a_name_on_both_sides_means_ours_to_obey_and_theirs_to_attack():
    battle = pitched("ancient", 'trireme "Argo"; trireme "Port Royal"; trireme "ram"; trireme "龍"')
    assert battle.draft("Argo ram Argo") == "A1 ram B1"
    assert battle.draft("Port Royal port 30; 龍 attack Port Royal") == "A2 port 30\nA4 attack B2"
    assert battle.draft("A1 ram ship ram") == "A1 ram B3"
    assert battle.draft("Ship ram ahead 2") == "A3 ahead 2"
