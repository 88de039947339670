"""Build the opening table from a scenario, checking the rules for units, cards and deployment."""

import shapely

from rules.battle.scenario import Entry, Scenario
from rules.battle.state import SideSecrets, State
from rules.errors import Refusal
from rules.game import Side
from rules.games.manowar.book import Book
from rules.games.manowar.options import WarOptions
from rules.games.manowar.ship import Sea, Warship
from rules.sea.geometry import TOLERANCE
from rules.sea.terrain import Chart, Edge, land
from rules.sea.wind import HEADINGS
from rules.words import choose, number

_TRAITS = {"squadron": "squadron", "cards": "cards"}


def muster(scenario: Scenario, options: WarOptions, book: Book) -> State[Sea]:
    if options.activation == "squadrons" and options.turns == "alternating":
        raise Refusal("activation=squadrons needs turns=simultaneous.")
    table = Sea(
        title=scenario.title,
        chart=scenario.chart,
        fleets=scenario.sides(),
        ships={code: _launch(code, side, each, book) for code, side, each in scenario.entries()},
        limit=options.limit,
        alternating=options.turns == "alternating",
        wind=HEADINGS[options.wind],
        variants=options.variants(),
    )
    for side, fleet in table.fleets.items():
        if sum(ship.admiral for ship in table.in_play(side)) > 1:
            raise Refusal(f"{fleet.name} may have only one admiral.")
        for unit in table.units(side):
            _form(unit, book)
        _deploy(table, side, _zone(scenario, side, book))
    return State[Sea](table=table, kept=dict.fromkeys(table.fleets, SideSecrets()))


def _zone(scenario: Scenario, side: Side, book: Book) -> shapely.Polygon:
    fleet = scenario.fleets[side]
    if fleet.zone:
        return shapely.box(*fleet.zone)
    if fleet.edge not in ("east", "west"):
        raise Refusal(f"{fleet.name} must deploy on the east or the west edge.")
    return strip_on(scenario.chart, fleet.edge, book)


def strip_on(chart: Chart, edge: Edge, book: Book) -> shapely.Polygon:
    zone = book.deployment
    west = 0 if edge == "west" else chart.width - zone.depth
    return shapely.box(west, zone.flank, west + zone.depth, chart.height - zone.flank)


def _launch(code: str, side: Side, entry: Entry, book: Book) -> Warship:
    kind = book.class_name(entry.kind)
    template = book.classes[kind]
    traits = {choose("trait", name, _TRAITS): value for name, value in entry.traits.items()}
    bought, kinds = traits.get("cards", 0), len({card.kind for card in book.cards.values()})
    most = kinds - 1 if template.man_o_war else 0
    if not isinstance(bought, int) or not 0 <= bought <= most:
        raise Refusal(f"{entry.name} is a {kind}, and may buy {most} extra cards at most.")
    if template.man_o_war and "squadron" in traits:
        raise Refusal(f"{entry.name} is a Man O' War, and joins no squadron.")
    if template.independent and "squadron" in traits:
        raise Refusal(f"{entry.name} is a {kind}, which acts alone and joins no squadron.")
    wizards = tuple(
        choose("wizard", each, {w: w for w in book.fittings}) for each in entry.fittings
    )
    if wizards and template.dwarf:
        raise Refusal(f"{entry.name} is a Dwarf ship, and Dwarfs have no wizards.")
    if len(wizards) > 1:
        raise Refusal(f"{entry.name} may carry one wizard at most.")
    return Warship(
        code=code,
        name=entry.name,
        side=side,
        kind=kind,
        hull=template.hull,
        points=template.points + bought * book.extra_card + sum(book.fittings[w] for w in wizards),
        fittings=wizards,
        pose=entry.pose,
        crew=template.crew,
        damage=(0,) * len(template.locations),
        squadron=str(traits.get("squadron", "")),
        leads=entry.rank is not None,
        admiral=entry.rank == "flagship",
        cards_due=template.man_o_war + bought,
    )


def _form(unit: list[Warship], book: Book) -> None:
    if len(unit) > book.squadron or len({ship.kind for ship in unit}) > 1:
        raise Refusal(
            f"The squadron “{unit[0].squadron}” may have {book.squadron} ships, of one class."
        )
    for ship in unit:
        ship.leads = ship is unit[0] and bool(ship.squadron)


def _deploy(table: Sea, side: Side, zone: shapely.Polygon) -> None:
    allowed, hulls = zone.buffer(TOLERANCE), shapely.STRtree([s.shape for s in table.in_play()])
    for ship in table.in_play(side):
        if not allowed.covers(ship.shape):
            west, south, east, north = map(number, zone.bounds)
            raise Refusal(
                f"{ship.name} must lie wholly in her deployment zone, "
                f"from {west},{south} to {east},{north}."
            )
        fouled = len(hulls.query(ship.shape, "intersects")) > 1
        if fouled or ship.shape.intersects(land(table.terrain)):
            raise Refusal(f"{ship.name} must start clear of terrain and of other ships.")
