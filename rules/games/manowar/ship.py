"""The state of a battle: each warship with her damage, and the table with its wind."""

import math

from rules.battle.bounds import BoundTable
from rules.battle.state import Ship, View
from rules.battle.turn import Turn
from rules.criticals.ironclad import Beam
from rules.game import Side
from rules.games.manowar.book import Book, Perk, Shock
from rules.games.manowar.options import Variants
from rules.games.manowar.template import Template
from rules.model import Model
from rules.sea.coast import Coast
from rules.sea.terrain import Chart, by_chart


class Works(Model):
    """What ironclad criticals have done to a steamer."""

    # The battery of each gun that has burst.
    burst: tuple[str, ...] = ()
    masked: tuple[Beam, ...] = ()
    # The way that a fallen mast will drag her in her next move.
    slews: Beam | None = None
    shafts_broken: int = 0
    jammed: bool = False
    bridge_hit: bool = False
    no_steam: bool = False
    # The turn at whose end she goes down.
    sinks_on: int | None = None


class Warship(Ship):
    crew: int
    # Boxes lost in each location, the locations alight, and boxes lost below the waterline.
    damage: tuple[int, ...]
    fires: tuple[int, ...] = ()
    holes: int = 0
    # Empty for a Man O' War, which is a unit on her own.
    squadron: str = ""
    leads: bool = False
    admiral: bool = False
    cards: tuple[str, ...] = ()
    cards_due: int = 0
    shot_spent: bool = False
    # These wait for her next activation.
    shocks: tuple[Shock, ...] = ()
    aground: bool = False
    # Her last move ended by turning into the wind.
    aback: bool = False
    # She began her activation out of formation, and has yet to move.
    straggling: bool = False
    # During her activation: she is keeping her second move until she has fired.
    split: bool = False
    # While she is a prize: the enemy's crew aboard, and the ship that they came from.
    prize_crew: int = 0
    captor: str = ""
    wreckage: bool = False
    works: Works = Works()

    @property
    def flagship(self) -> bool:
        return self.admiral

    @property
    def crewed(self) -> bool:
        return self.fate is None and self.crew > 0

    @property
    def undamaged(self) -> bool:
        return not self.holes and not any(self.damage)

    def template(self, book: Book) -> Template:
        return book.classes[self.kind]

    def perks(self, book: Book, perk: Perk) -> dict[str, int]:
        """What her cards add to something, as modifiers by name."""
        return {name: n for name in self.cards if (n := getattr(book.cards[name], perk))}

    def bonus(self, book: Book, perk: Perk) -> int:
        return sum(self.perks(book, perk).values()) if self.cards else 0

    def complement(self, book: Book) -> int:
        return self.template(book).crew + self.bonus(book, "crew")

    def waterline(self, book: Book) -> int:
        return self.template(book).waterline.boxes + self.bonus(book, "waterline")

    def has_lost(self, book: Book, what: str) -> bool:
        return self.template(book).disabled(what, self.damage)

    def has_ram(self, book: Book) -> bool:
        return self.template(book).ram is not None and not self.has_lost(book, "ram")

    def mark(self, place: int, boxes: int) -> None:
        self.damage = tuple(n + boxes if i == place else n for i, n in enumerate(self.damage))


@by_chart
def _solid_coast(chart: Chart) -> Coast:
    """In this game a sandbar is as solid as an island."""
    features = tuple(each.model_copy(update={"kind": "land"}) for each in chart.features)
    return Coast.of(chart.model_copy(update={"features": features}))


class Sea(BoundTable[Warship]):
    # The heading that it blows to.
    wind: float
    variants: Variants = Variants()

    @property
    def coast(self) -> Coast:
        return _solid_coast(self.chart)

    @property
    def terrain(self) -> Chart:
        return self.coast.chart

    def crewed(self, side: Side) -> list[Warship]:
        return [ship for ship in self.in_play(side) if ship.crew]

    def foes(self, ship: Warship) -> list[Warship]:
        return [other for other in self.enemies(ship) if other.crew]

    def in_the_way(self, ship: Warship, reach: float = math.inf) -> list[Warship]:
        """Every other hull that stops a ship or a shot, less those plainly out of reach."""
        (x, y, _), code, furthest = ship.pose, ship.code, reach + ship.hull.length
        return [
            other
            for other in self.ships.values()
            if math.hypot((there := other.pose)[0] - x, there[1] - y) <= furthest + other.hull[0]
            and (other.fate is None or other.on_table or other.wreckage)
            and other.code != code
        ]

    def unit(self, ship: Warship) -> list[Warship]:
        """The ships that act with her, flagship first."""
        if not ship.squadron:
            return [ship]
        squadron = (each for each in self.ships.values() if each.squadron == ship.squadron)
        ships = (each for each in squadron if each.side == ship.side and each.crewed)
        return sorted(ships, key=lambda each: not each.leads)

    def units(self, side: Side) -> list[list[Warship]]:
        firsts: dict[str, Warship] = {}
        for ship in self.crewed(side):
            firsts.setdefault(ship.squadron or ship.code, ship)
        return [self.unit(ship) for ship in firsts.values()]

    def flagship(self, ship: Warship) -> Warship:
        return next(iter(self.unit(ship)), ship)

    def in_formation(self, ship: Warship, book: Book) -> bool:
        return ship.is_within(self.flagship(ship), book.formation)

    def adrift(self, side: Side) -> Warship | None:
        """The wreckage that a side's admiral is clinging to."""
        wrecks = (s for s in self.ships.values() if s.wreckage and s.side == side)
        return next((wreck for wreck in wrecks if wreck.admiral), None)


WarView = View[Sea, Book]
WarTurn = Turn[Sea, Book]
