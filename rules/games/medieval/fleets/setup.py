"""The medieval game's options, and building a battle's opening state from a scenario."""

import math
from itertools import combinations
from typing import Literal

from rules.battle.scenario import Entry, Options, Scenario
from rules.battle.state import SideSecrets, State
from rules.errors import Refusal
from rules.game import Side
from rules.games.medieval.book import Book
from rules.games.medieval.play.lashing import side_by_side
from rules.games.medieval.play.weather import must_furl
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.sea.wind import HEADINGS, CompassPoint
from rules.words import choose


class MedievalOptions(Options):
    # Where it blows to as the battle opens.
    wind: CompassPoint = "east"
    burning_drift: Literal["downwind", "upwind"] = "downwind"

    def tell(self) -> str:
        upwind = ", burning ships drift upwind" if self.burning_drift == "upwind" else ""
        return f"{super().tell()}, wind to the {self.wind}{upwind}"


def muster(scenario: Scenario, options: MedievalOptions, book: Book) -> State[Sea]:
    table = lay_table(scenario, options, book)
    kept = dict.fromkeys(table.fleets, SideSecrets())
    return State[Sea](table=table, kept=kept, uncharted=scenario.uncharted)


def lay_table(scenario: Scenario, options: MedievalOptions, book: Book) -> Sea:
    table = Sea(
        title=scenario.title,
        chart=scenario.chart,
        fleets=scenario.sides(),
        ships={code: launch(code, side, each, book) for code, side, each in scenario.entries()},
        limit=options.limit,
        wind=HEADINGS[options.wind],
        fire_drifts_upwind=options.burning_drift == "upwind",
    )
    for side, fleet in table.fleets.items():
        ships = table.in_play(side)
        most = math.ceil(len(ships) / book.ships_per_siphon)
        if sum("siphon" in ship.fittings for ship in ships) > most and not scenario.listed:
            raise Refusal(f"{fleet.name} may have one siphon to {book.ships_per_siphon} ships.")
    lashed = [table.ships[code] for code, _, e in scenario.entries() if e.traits.get("lashed")]
    for one, other in combinations(lashed, 2):
        if one.side == other.side and side_by_side(one, other, book):
            table.lash(one, other)
    set_sails(table, book)
    return table


def set_sails(table: Sea, book: Book) -> None:
    for ship in table.in_play():
        ship.sail = not (must_furl(table, book, ship) or (ship.oared and table.lashed_to(ship)))


def launch(code: str, side: Side, entry: Entry, book: Book) -> Vessel:
    kind = choose("class of ship", entry.kind, {name: name for name in book.classes})
    fittings = tuple(choose("fitting", f, {n: n for n in book.fittings}) for f in entry.fittings)
    build = book.build(kind)
    crew = build.crew + book.flagship_crew * (entry.rank == "flagship")
    return Vessel(
        code=code,
        name=entry.name,
        side=side,
        kind=kind,
        hull=book.classes[kind].hull,
        points=build.points + sum(book.fittings[each] for each in fittings),
        fittings=fittings,
        rank=entry.rank,
        pose=entry.pose,
        oared=build.oared,
        complement=crew,
        crew=crew,
    )
