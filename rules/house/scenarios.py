"""Checking a scenario: its text, its chart, and that its ships start clear of everything."""

from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import Any

import shapely

from rules.battle.ruleset import Ruleset
from rules.battle.scenario import LONGEST_BATTLE, Entry, Scenario, ScenarioFleet
from rules.battle.state import Table
from rules.errors import Refusal
from rules.fleets.fleet import LONGEST_NAME, MOST_SHIPS, Listed, tidy
from rules.fleets.fleet_rules import FleetRules
from rules.house.figures import outside, shaped, shown
from rules.house.limits import Fault, HouseLimits, Path, unknown
from rules.sea.geometry import TOLERANCE
from rules.sea.terrain import Chart, Feature, land
from rules.words import listed

MOST_SCENARIOS = 25
MOST_FEATURES = 20
MOST_POINTS = 40
# Each crossing adds to the coast, and twenty features could make tens of thousands.
MOST_CROSSINGS = 500
TABLE = (12, 200)
_LONGEST_TITLE, _LONGEST_STORY = 60, 400


def faults_in(
    at: Path,
    scenario: Scenario,
    ruleset: Ruleset[Any, Any],
    fleet_rules: FleetRules[Any],
    house_limits: HouseLimits,
) -> list[Fault]:
    """What is wrong with a scenario. It stops at the first stage that finds any fault."""
    options, faults = shaped(ruleset.options_type, scenario.options, (*at, "options"))
    faults += _on_paper(at, scenario)
    if faults or options is None:
        return faults
    for side, muster in scenario.fleets.items():
        faults += _in_fleet(
            (*at, "fleets", side), muster, scenario.chart, fleet_rules, house_limits
        )
    if faults:
        return faults
    try:
        state = ruleset.muster(scenario.charted(), options, fleet_rules.book)
    except Refusal as refusal:
        return [Fault(at, str(refusal))]
    if scenario.uncharted and not state.uncharted:
        return [Fault((*at, "uncharted"), "this game has no uncharted hazards.")]
    return list(_fouled(at, state.table))


def _text(path: Path, text: str, longest: int, needed: bool = True) -> Iterator[Fault]:
    if len(text) > longest:
        yield Fault(path, f"may be {longest} characters at most, not {len(text)}.")
    elif needed and not tidy(text):
        yield Fault(path, "must not be empty.")
    elif tidy(text).replace(" ", "") != "".join(text.split()) or not _one_line(text):
        yield Fault(path, "must be one line, with no hidden characters.")


def _one_line(text: str) -> bool:
    return all(c == " " or not c.isspace() for c in text)


def _on_paper(at: Path, scenario: Scenario) -> Iterator[Fault]:
    chart = scenario.chart
    yield from _text((*at, "title"), scenario.title, _LONGEST_TITLE)
    yield from _text((*at, "story"), scenario.story, _LONGEST_STORY, needed=False)
    yield from outside((*at, "chart", "width"), chart.width, *TABLE)
    yield from outside((*at, "chart", "height"), chart.height, *TABLE)
    yield from _features((*at, "chart", "features"), chart.features)
    yield from _features((*at, "uncharted"), scenario.uncharted)
    yield from _objective((*at, "objective"), scenario)
    if scenario.listed:
        yield Fault((*at, "listed"), "is not a key of a scenario.")
    if list(scenario.fleets) != ["A", "B"]:
        yield Fault((*at, "fleets"), "needs two fleets, A and then B.")
    elif scenario.fleets["A"].edge == scenario.fleets["B"].edge:
        yield Fault((*at, "fleets", "B", "edge"), "must not be fleet A's edge too.")


def _objective(at: Path, scenario: Scenario) -> Iterator[Fault]:
    if not (objective := scenario.objective):
        return
    yield from outside((*at, "turns"), objective.turns, 1, LONGEST_BATTLE)
    yield from outside((*at, "share"), objective.share, 0.05, 1)
    yield from unknown((*at, "side"), objective.side, list(scenario.fleets), "side")
    if objective.radius is not None:
        yield from outside((*at, "radius"), objective.radius, 1, TABLE[1] / 2)
    if objective.at and not scenario.chart.holds(objective.at):
        yield Fault((*at, "at"), "must be on the table.")


def _features(at: Path, features: tuple[Feature, ...]) -> Iterator[Fault]:
    if len(features) > MOST_FEATURES:
        yield Fault(at, f"may have {MOST_FEATURES} features at most, not {len(features)}.")
    elif faults := list(_each_feature(at, features)):
        yield from faults
    elif _tangled(features):
        why = f"their outlines may cross each other {MOST_CROSSINGS} times at most."
        yield Fault(at, f"{why} Draw features that overlap as one.")


def _tangled(features: tuple[Feature, ...]) -> bool:
    rings = [shapely.LinearRing(each.smoothed().outline) for each in features]
    met = (one & other for one, other in combinations(rings, 2))
    counts = (shapely.get_num_geometries(each) for each in met if not each.is_empty)
    return any(total > MOST_CROSSINGS for total in accumulate(counts))


def _each_feature(at: Path, features: tuple[Feature, ...]) -> Iterator[Fault]:
    for number, feature in enumerate(features):
        path = (*at, number, "outline")
        yield from _text((*at, number, "name"), feature.name, LONGEST_NAME, needed=False)
        if len(feature.outline) > MOST_POINTS:
            yield Fault(path, f"may have {MOST_POINTS} points at most, not {len(feature.outline)}.")
        elif not all(-TABLE[1] <= n <= 2 * TABLE[1] for point in feature.outline for n in point):
            yield Fault(path, f"has a point outside {-TABLE[1]} to {2 * TABLE[1]}.")
        elif not all(
            (shape := shapely.Polygon(each.outline)).is_valid and shape.area >= 0.1
            for each in (feature, feature.smoothed())
        ):
            yield Fault(path, "must go once round some area, and not cross itself.")


def _in_fleet(
    at: Path,
    muster: ScenarioFleet,
    chart: Chart,
    fleet_rules: FleetRules[Any],
    house_limits: HouseLimits,
) -> Iterator[Fault]:
    yield from _text((*at, "name"), muster.name, LONGEST_NAME)
    if len(muster.ships) > MOST_SHIPS:
        yield Fault((*at, "ships"), f"may have {MOST_SHIPS} at most, not {len(muster.ships)}.")
        return
    if muster.zone:
        west, south, east, north = muster.zone
        if not (0 <= west < east - 1 < chart.width and 0 <= south < north - 1 < chart.height):
            yield Fault((*at, "zone"), "is [west, south, east, north], and must be on the table.")
    ranks = [entry.rank for entry in muster.ships]
    if ranks.count("flagship") > 1 or set(ranks) == {"command"}:
        yield Fault((*at, "ships"), "may have one flagship, and must have room for one.")
    for number, entry in enumerate(muster.ships):
        yield from _in_ship((*at, "ships", number), entry, chart, fleet_rules, house_limits)


def _in_ship(
    at: Path, entry: Entry, chart: Chart, fleet_rules: FleetRules[Any], house_limits: HouseLimits
) -> Iterator[Fault]:
    faults = [
        *_text((*at, "name"), entry.name, LONGEST_NAME),
        *outside((*at, "at", 0), entry.at[0], 0, chart.width),
        *outside((*at, "at", 1), entry.at[1], 0, chart.height),
        *outside((*at, "heading"), entry.heading, -360, 360),
        *unknown((*at, "class"), entry.kind, list(fleet_rules.classes), "class"),
    ]
    if entry.rank and entry.rank not in fleet_rules.ranks:
        faults.append(Fault((*at, "rank"), f"this game has no {entry.rank} ships."))
    for fitting in entry.fittings:
        faults += unknown((*at, "fittings"), fitting, list(fleet_rules.fittings), "fitting")
    for name, value in entry.traits.items():
        path, allowed = (*at, "traits", name), house_limits.traits.get(name)
        faults += unknown(path, name, list(house_limits.traits), "trait")
        if allowed is None:
            faults += _text(path, str(value), LONGEST_NAME)
        elif isinstance(allowed[0], str):
            if value not in allowed:
                faults.append(Fault(path, f"must be {listed(list(map(str, allowed)), 'or')}."))
        elif isinstance(value, str):
            faults.append(Fault(path, f"must be a whole number, not {shown(value)}."))
        else:
            faults += outside(path, value, *map(float, allowed))
    yield from faults
    ship = Listed(name=entry.name, kind=entry.kind, fittings=entry.fittings, traits=entry.traits)
    if not faults and (why := fleet_rules.fault(ship)):
        yield Fault(at, why)


def _fouled(at: Path, table: Table[Any]) -> Iterator[Fault]:
    ships = table.in_play()
    # Bases may touch.
    cores = [ship.shape.buffer(-TOLERANCE) for ship in ships]
    whole, tree = shapely.box(0, 0, table.chart.width, table.chart.height), shapely.STRtree(cores)
    for place, (ship, core) in enumerate(zip(ships, cores, strict=True)):
        path = (*at, "fleets", ship.side, "ships", int(ship.code[1:]) - 1)
        if not whole.covers(core):
            yield Fault(path, f"{ship.name} lies partly off the table.")
        elif core.intersects(land(table.chart)):
            yield Fault(path, f"{ship.name} lies on land or rocks.")
        elif (other := min(tree.query(core, "intersects"))) < place:
            yield Fault(path, f"{ship.name} overlaps {ships[other].name}.")
        elif any(each.side != ship.side for _, each in table.near(ship, 1)):
            yield Fault(path, f"{ship.name} must start more than 1 from any enemy.")
