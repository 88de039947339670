"""Deploy a fleet automatically: each type in a group of its own, base to base."""

from collections.abc import Sequence

import numpy as np
import shapely

from rules.battle.bounds import BoundOptions
from rules.battle.deployment.deployer import (
    Body,
    Deployer,
    Ground,
    Lot,
    Spacing,
    in_ranks,
    shared_out,
)
from rules.battle.display.outlook import Outlook
from rules.fleets.fleet import Listed
from rules.game import Side
from rules.games.trierarch.book import Book
from rules.games.trierarch.play.bases import GRAZE, HALF
from rules.games.trierarch.play.groups import groups_among
from rules.games.trierarch.ship import Sea
from rules.sea.geometry import Floats, Hull, within
from rules.sea.terrain import OUTWARD, Chart, Edge
from rules.words import counted

_TABLE, _ZONE = 60, 15
# A wider line is too slow to wheel, so the rest stand behind it in support.
_FILES = 5
# Each with the type that it has most of.
_NAVIES = {"Athens": "rammers", "Rhodes": "rammers", "Rome": "boarders", "Egypt": "leviathans"}
_BASE = np.array([(HALF, HALF), (-HALF, HALF), (-HALF, -HALF), (HALF, -HALF)])


class TrierarchDeployer(Deployer[Sea, Book]):
    rule = "1.8"
    points = 24
    spacing = Spacing(abreast=0, astern=0, apart=2, clear=-GRAZE, step=1)
    lane = 8

    def ground(self, book: Book) -> Ground:
        return Ground(depth=_ZONE, frontage=_TABLE, flank=0, between=_TABLE - 2 * _ZONE)

    def navies(self, book: Book) -> dict[str, list[Lot]]:
        return {
            navy: [Lot.of(3 if kind == liked else 1, kind) for kind in book.types]
            for navy, liked in _NAVIES.items()
        }

    def refits(self, ship: Listed, book: Book) -> list[Listed]:
        return [ship.but(traits={"quality": int(ship.traits.get("quality", 0)) + 1})]

    def draw_up(
        self, ships: Sequence[Listed], options: BoundOptions, book: Book
    ) -> tuple[list[Listed], list[Body]]:
        def seniority(place: int) -> tuple[bool, float]:
            return ships[place].rank != "flagship", book.types[ships[place].kind].speed

        kinds: dict[str, list[int]] = {}
        for place in sorted(range(len(ships)), key=seniority):
            kinds.setdefault(ships[place].kind, []).append(place)
        groups = (group for places in kinds.values() for group in shared_out(places, 2 * _FILES))
        return list(ships), [in_ranks(group, _FILES) for group in groups]

    def strip(self, chart: Chart, edge: Edge, book: Book) -> shapely.Polygon:
        bounds = [0, 0, chart.width, chart.height]
        # The bound across from this edge is drawn in toward it.
        far = {0: 1, 90: 0, 180: 3, 270: 2}[round(OUTWARD[edge])]
        bounds[far] = _ZONE if far > 1 else bounds[far + 2] - _ZONE
        return shapely.box(bounds[0], bounds[1], bounds[2], bounds[3])

    def outline(self, hull: Hull) -> Floats:
        return _BASE

    def foresee(self, table: Sea, book: Book, side: Side, sight: Outlook) -> None:
        units, flagship = table.in_play(side), table.flagship(side)
        groups = counted(len(groups_among(table, units, bent=False)), "group")
        sight.notes.append(f"Your fleet stands in {groups}, and a PIP moves one.")
        for unit in units:
            if flagship and not within(unit.range_to(flagship), book.command.reach):
                sight.warn(unit.code, "will start out of the flagship's reach")
