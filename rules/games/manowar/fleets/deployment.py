"""Deploy a fleet automatically: Men O' War in the centre, squadrons abreast on each side."""

from collections.abc import Sequence

import shapely

from rules.battle.deployment.deployer import Body, Deployer, Ground, Lot, Spacing, in_ranks
from rules.battle.display.outlook import Outlook
from rules.fleets.fleet import Listed
from rules.game import Side
from rules.games.manowar.book import Book
from rules.games.manowar.fleets.setup import strip_on
from rules.games.manowar.options import WarOptions
from rules.games.manowar.ship import Sea
from rules.sea.terrain import Chart, Edge

_WIDTH, _HEIGHT = 48, 36


class WarDeployer(Deployer[Sea, Book]):
    rule = "1.10"
    points = 1000
    spacing = Spacing(abreast=1.2, astern=1.2, apart=1.3)
    shoal = "shoal"
    lane = 4

    def ground(self, book: Book) -> Ground:
        depth, flank = book.deployment.depth, book.deployment.flank
        return Ground(depth, _HEIGHT - 2 * flank, flank, _WIDTH - 2 * depth)

    def navies(self, book: Book) -> dict[str, list[Lot]]:
        races: dict[str, list[Lot]] = {}
        for kind, template in book.classes.items():
            share, count = 1.3 if template.man_o_war else 1, 1 if template.alone else book.squadron
            lot = Lot.of(share, kind, count=count)._replace(one_per=template.one_per)
            races.setdefault(template.race, []).append(lot)
        return races

    def refits(self, ship: Listed, book: Book) -> list[Listed]:
        return [ship.but(traits={"cards": int(ship.traits.get("cards", 0)) + 1})]

    def draw_up(
        self, ships: Sequence[Listed], options: WarOptions, book: Book
    ) -> tuple[list[Listed], list[Body]]:
        units: dict[int | str, list[int]] = {}
        for place in sorted(range(len(ships)), key=lambda n: ships[n].rank is None):
            units.setdefault(str(ships[place].traits.get("squadron", "")) or place, []).append(
                place
            )

        def seniority(unit: list[int]) -> tuple[bool, bool]:
            leader = ships[unit[0]]
            return leader.rank != "flagship", not book.classes[leader.kind].man_o_war

        return list(ships), [in_ranks(u, len(u)) for u in sorted(units.values(), key=seniority)]

    def strip(self, chart: Chart, edge: Edge, book: Book) -> shapely.Polygon:
        return strip_on(chart, edge, book)

    def foresee(self, table: Sea, book: Book, side: Side, sight: Outlook) -> None:
        for ship in table.in_play(side):
            if not table.in_formation(ship, book):
                sight.warn(
                    ship.code, f"will start out of formation with {table.flagship(ship).code}"
                )
