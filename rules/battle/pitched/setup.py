"""A pitched battle: two fleets from their lists, drawn up facing each other on a new chart."""

from collections.abc import Mapping
from typing import Any

from rules.battle.deployment.battle_array import array_of, block_of, room_for
from rules.battle.pitched.charts import KINDS, read_chart, rough_chart
from rules.battle.ruleset import Ruleset
from rules.battle.scenario import Options, Scenario, ScenarioFleet
from rules.dice.inputs import read_inputs
from rules.errors import Refusal
from rules.fleets.fleet import MOST_SHIPS, FleetList, Listed
from rules.fleets.fleet_rules import fleet_rules_of
from rules.game import Opening, Side
from rules.sea.geometry import Pose
from rules.sea.terrain import OUTWARD, Edge
from rules.words import key

TITLE = "Pitched battle"
EDGES: dict[Side, Edge] = {"A": "west", "B": "east"}


def pitch(
    ruleset: Ruleset[Any, Any],
    book: Any,
    fleets: Mapping[Side, FleetList],
    options: str = "",
    chart: str = "",
    seed: int = 0,
    *,
    title: str = "",
    story: str = "",
) -> Opening[Any, Any]:
    """Set up the battle. Codes follow each list's order. Points and limits are not checked."""
    scenario, settings = drawn_up(ruleset, book, fleets, options, chart, seed)
    told = {"title": title or scenario.title, "story": story or scenario.story}
    return ruleset.stage(scenario.model_copy(update=told).charted(), settings, book)


def drawn_up(
    ruleset: Ruleset[Any, Any],
    book: Any,
    fleets: Mapping[Side, FleetList],
    options: str = "",
    chart: str = "",
    seed: int = 0,
) -> tuple[Scenario, Options]:
    """The battle as a scenario's file would give it, with its coasts not yet smoothed."""
    deployer, fleet_rules = ruleset.deployer, fleet_rules_of(ruleset.name, book)
    kind, seed = read_chart(chart, seed)
    lists: dict[Side, list[Listed]] = {}
    for side in EDGES:
        fleet = fleets[side]
        if not 1 <= len(fleet.ships) <= MOST_SHIPS:
            raise Refusal(f"A fleet needs 1 to {MOST_SHIPS} ships to fight.")
        ships = tuple(s.but(kind=fleet_rules.class_name(s.kind)) for s in fleet.ships)
        lists[side] = list(fleet_rules.completed(fleet.model_copy(update={"ships": ships})).ships)
    names = _told_apart({side: fleets[side].name for side in EDGES})
    settings = settings_for(ruleset, book, {names[side]: lists[side] for side in EDGES}, options)

    spacing, blocks = deployer.spacing, {}
    for side in EDGES:
        lists[side], bodies = deployer.draw_up(lists[side], settings, book)
        hulls = [fleet_rules.hull(ship.kind) for ship in lists[side]]
        blocks[side] = [block_of(body, hulls, spacing.abreast, spacing.astern) for body in bodies]
    ground = room_for(list(blocks.values()), deployer.ground(book), spacing)

    musters = {}
    for side, edge in EDGES.items():
        facing = (OUTWARD[edge] + 180) % 360
        x = ground.depth if edge == "west" else ground.width - ground.depth
        array = array_of(blocks[side], ground.frontage, spacing.apart)
        poses = array.poses(Pose(x, ground.height / 2, facing))
        entries = tuple(
            ship.entry(at=poses[n].point, heading=deployer.heading(ship, facing, settings, book))
            for n, ship in enumerate(lists[side])
        )
        musters[side] = ScenarioFleet(
            name=names[side], edge=edge, ships=entries, zone=ground.zone(edge)
        )
    scenario = Scenario(
        title=TITLE,
        story=f"The fleets meet on chart “{kind} {seed}”: {KINDS[kind]}.",
        chart=rough_chart(kind, seed, ground, deployer.lane, deployer.shoal),
        fleets=musters,
        listed=True,
    )
    return scenario, settings


def settings_for(
    ruleset: Ruleset[Any, Any], book: Any, fleets: Mapping[str, list[Listed]], options: str
) -> Options:
    """The typed options, with those switched on that these fleets (by name) need."""
    deployer = ruleset.deployer
    needs = {name: deployer.needs(ships, book) for name, ships in fleets.items()}
    wanted = {option: True for each in needs.values() for option in each}
    settings = read_inputs(ruleset.options_type, options, "option", deployer.defaults | wanted)
    for name, each in needs.items():
        for option, what in each.items():
            if not getattr(settings, option):
                raise Refusal(
                    f"{name} has {what}, which needs the option “{option}”, "
                    "and this battle has that switched off."
                )
    return settings


def _told_apart(names: dict[Side, str]) -> dict[Side, str]:
    names = {side: name or f"Fleet {side}" for side, name in names.items()}
    if len({key(name) or name for name in names.values()}) == len(names):
        return names
    return {side: f"{name} ({EDGES[side]})" for side, name in names.items()}
