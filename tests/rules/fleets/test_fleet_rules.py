import math

import pytest

from rules.catalogue import rulesets
from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import fleet_rules_of
from tests.rules.fleets.kit import read_list


def built(game, text):
    return fleet_rules_of(game), read_list(fleet_rules_of(game), text)


@pytest.mark.parametrize(
    ("game", "text", "points"),
    [
        ("ancient", "4x Trireme", 16),
        ("ancient", "quinquereme with corvus and stone thrower; merchantman with dolphin", 21),
        ("medieval", "cog with castles, tops and artillery; dromon with siphon", 22),
        ("trierarch", "rammers +3", 2.6),
        ("trierarch", "leviathans -1", 2.7),
        ("trierarch", "10 boats +1", 16.5),
        ("manowar", "greatship, 2 cards; 3 wargalleys; 3 wolfships", 650),
    ],
)
def test_points_are_those_of_the_rules(game, text, points):
    fleet_rules, fleet = built(game, text)
    assert fleet_rules.points(fleet) == points
    assert sum(fleet_rules.launch(ship).points for ship in fleet.ships) == pytest.approx(points)
    assert fleet_rules.problems(fleet) == []


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        ("ancient", 'trireme with corvus "Argo"', "Argo is a trireme: only a quinquereme"),
        ("ancient", "quinquereme with dolphin and bolt thrower", "room for one"),
        ("ancient", "quinquereme with 2 corvus", "2 times"),
        ("ancient", "merchantman, 11 soldiers", "can hide 10"),
        ("ancient", "9 triremes; bireme, command ship", "0 command ships, not 1"),
        ("ancient", "trireme, flagship; bireme, flagship", "A fleet has one"),
        ("ancient", 'trireme "L’Orient"; bireme "lorient"', "2 ships are called L’Orient"),
        ("medieval", "2 dromons with siphon; 2 galleys", "1 siphon, not 2"),
        ("medieval", "cog, command ship", "this game has none"),
        ("trierarch", "12 rammers; boats", "1.5 points over the limit of 24"),
        ("trierarch", "rammers +6", "from -5 to 5"),
        ("manowar", "7 greatships", "50 points over the limit of 1000"),
        ("manowar", "greatship; 4 wargalleys", "Add 2 or remove 1"),
        ("manowar", "greatship; hulk", "mixes Empire and Orc"),
        ("manowar", "greatship, 4 cards", "3 extra cards at most"),
        ("manowar", "greatship, squadron Van", "joins no squadron"),
        ("manowar", "6 wargalleys, squadron Van", "has 6 ships"),
        ("manowar", "3 wargalleys squadron 1; 3 wolfships squadron 1", "of one class"),
        ("manowar", "2 monitors squadron 1; monitor, squadron 2", "too few for 2 squadrons"),
    ],
)
def test_each_limit_gives_its_reason(game, text, reason):
    fleet_rules, fleet = built(game, text)
    (problem,) = fleet_rules.problems(fleet)
    assert reason in problem


@pytest.mark.parametrize(
    ("game", "text"),
    [
        ("ancient", "10 triremes; bireme, command ship"),
        ("medieval", "2 dromons with siphon; 3 galleys"),
        ("trierarch", "5 rammers +2; 5 rammers -2; 2 boarders"),
    ],
)
def test_a_fleet_just_inside_a_limit_is_legal(game, text):
    fleet_rules, fleet = built(game, text)
    assert fleet_rules.problems(fleet) == []


def test_a_battles_limit_comes_before_the_fleets_and_the_games():
    fleet_rules, fleet = built("trierarch", "Limit: 30\n15 rammers")
    assert fleet_rules.problems(fleet) == fleet_rules.problems(fleet, math.inf) == []
    assert "limit of 28" in fleet_rules.problems(fleet, 28)[0]


def test_a_class_from_other_house_rules_is_a_problem_and_no_crash():
    fleet_rules = fleet_rules_of("manowar")
    fleet = FleetList(game="manowar", name="", ships=(Listed(name="", kind="doombringer"),))
    assert fleet_rules.points(fleet) == 0
    assert "“doombringer”, which these rules do not have" in fleet_rules.problems(fleet)[0]


def test_completing_supplies_the_admiral_and_squadrons_of_three():
    fleet_rules, fleet = built(
        "manowar", "wargalley, squadron Van; 5 wargalleys; greatship; 3 wolfships"
    )
    ships = fleet_rules.completed(fleet).ships
    assert [ship.kind for ship in ships if ship.rank] == ["greatship"]
    squadrons = [ship.traits.get("squadron") for ship in ships]
    assert squadrons == ["Van"] * 3 + ["1"] * 3 + [None] + ["2"] * 3


@pytest.mark.parametrize("game", rulesets())
def test_two_hundred_ships_get_two_hundred_names(game):
    fleet_rules = fleet_rules_of(game)
    fleet = read_list(fleet_rules, f"200 {next(iter(fleet_rules.classes))}")
    assert len({ship.name for ship in fleet.ships}) == 200


@pytest.mark.parametrize("game", rulesets())
def test_each_games_example_and_scenario_fleets_are_legal(game):
    fleet_rules = fleet_rules_of(game)
    assert fleet_rules.problems(read_list(fleet_rules, fleet_rules.example)) == []
    for scenario in rulesets()[game].scenarios.values():
        for muster in scenario.fleets.values():
            ships = [Listed(**each.model_dump(exclude={"at", "heading"})) for each in muster.ships]
            assert fleet_rules.problems(FleetList(game=game, name="", ships=ships), math.inf) == []
