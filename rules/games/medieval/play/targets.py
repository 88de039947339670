"""Choose each ship's targets for bows, artillery, rocks and Greek fire."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from rules.battle.play.line_of_fire import clear_shot
from rules.games.medieval import verbs
from rules.games.medieval.book import Book, Sector
from rules.games.medieval.play.damage import might_drag_down
from rules.games.medieval.play.procedures.missiles import Arm, Volley, figures
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.orders.language import ALWAYS_HOLD_FIRE, ATTACK, HOLD_FIRE, MOVE, SHOOT, STANDING_SHOOT
from rules.orders.order import Orders
from rules.sea.geometry import END, TOLERANCE, bearing, relative, turn_between, within
from rules.sea.terrain import land

# No captain risks being dragged down to hole a ship that is worth less than this share of his.
_FAIR_TRADE = 2 / 3


class Aim(NamedTuple):
    target: Vessel
    volley: Volley


def facing_sector(ship: Vessel, target: Vessel) -> Sector:
    """Where the line between their centres enters the target."""
    forward, abeam = relative(target.pose, ship.pose.point)
    # It enters by a side if it is no further forward than her waist when it is as far out.
    hull = target.hull
    if abs(forward) * hull.beam / 2 < (hull.length * (0.5 - END) - TOLERANCE) * abs(abeam):
        return "starboard" if abeam > 0 else "port"
    return "bow" if forward > 0 else "stern"


def touched_sector(ship: Vessel, target: Vessel) -> Sector:
    """The middle of the stretch along which they touch."""
    middle = (ship.shape.buffer(ship.range_to(target) + TOLERANCE) & target.shape).centroid
    return target.sector_at((middle.x, middle.y))


def worth_holing(table: Sea, ship: Vessel) -> bool:
    """Whether the enemies that are grappled to her alone are worth the risk of sinking with."""
    alone = (enemy for enemy in table.holders(ship) if len(table.holders(enemy)) == 1)
    return all(enemy.points >= ship.points * _FAIR_TRADE for enemy in alone)


class Gunner(NamedTuple):
    """Chooses one ship's targets from her orders."""

    table: Sea
    book: Book
    ship: Vessel
    orders: Orders

    @property
    def holds_fire(self) -> bool:
        verb = self.orders.verb(self.ship.code, SHOOT, STANDING_SHOOT)
        return verb in (HOLD_FIRE, ALWAYS_HOLD_FIRE)

    @property
    def arms(self) -> list[Arm]:
        return ["bows", "artillery"] if self.ship.has_artillery else ["bows"]

    def aims(self) -> list[Aim]:
        if self.holds_fire or not self.ship.fighting:
            return []
        aims: list[Aim] = []
        for arm in self.arms:
            aims += filter(None, [self._aim(arm, clear=[aim.target.code for aim in aims])])
        return aims

    def _aim(self, arm: Arm, clear: Collection[str]) -> Aim | None:
        """She is known already to have a `clear` shot at some ships."""
        table, book, ship = self.table, self.book, self.ship
        named = self.orders.target(ship.code, SHOOT)
        for distance, target in self._in_reach(arm):
            if target.code != named and not self._worthwhile(arm, target):
                continue
            if target.code in clear or clear_shot(table, ship, target, land(table.coast)):
                higher = ship.height(book) > target.height(book)
                fire = self._with_fire(target)
                return Aim(target, Volley(weapon=arm, range=distance, higher=higher, fire=fire))
        return None

    def _in_reach(self, arm: Arm) -> Iterator[tuple[float, Vessel]]:
        """The named target; then the ship that she was sent against; then the nearest."""
        table, ship, reach = self.table, self.ship, figures(self.book, arm).range

        def ranged(others: Iterable[Vessel]) -> list[tuple[float, Vessel]]:
            enemies = (o for o in others if o.side != ship.side and o.in_play)
            ranges = ((ship.range_to(o), o) for o in enemies if self.bears(arm, o))
            return [each for each in ranges if within(each[0], reach)]

        chosen = dict.fromkeys(self.orders.target(ship.code, kind) for kind in (SHOOT, MOVE))
        yield from ranged(table.ships[code] for code in chosen if code)
        rest = ranged(other for other in table.about(ship, reach) if other.code not in chosen)
        yield from sorted(rest, key=lambda each: each[0])

    def bears(self, arm: Arm, target: Vessel) -> bool:
        if arm == "bows":
            return True
        pose = self.ship.pose
        off = abs(turn_between(pose.heading, bearing(pose.point, target.pose.point)))
        return within(off, self.book.artillery.arc)

    def _worthwhile(self, arm: Arm, target: Vessel) -> bool:
        if target.doomed:
            return False
        if arm == "bows":
            return target.crew > 0
        return not self.table.grappled_to(target) or not might_drag_down(
            self.table, self.book, target, facing_sector(self.ship, target)
        )

    def _with_fire(self, target: Vessel) -> bool:
        ship, order = self.ship, self.orders.get(self.ship.code, SHOOT)
        if "combustibles" not in ship.fittings or target.burning:
            return False
        if order and order.verb is verbs.BURN:
            if order.target in (None, target.code):
                return True
        elif (order and order.verb is verbs.FIRE_PLAIN) or (
            self.orders.verb(ship.code, STANDING_SHOOT) is verbs.ALWAYS_PLAIN
        ):
            return False
        return not any(other.side == ship.side for other in self.table.touching(target))

    def overlooks(self, target: Vessel) -> bool:
        return self.ship.has_tops(self.book) or self.ship.height(self.book) > target.height(
            self.book
        )

    def under_rocks(self) -> Vessel | None:
        table, ship = self.table, self.ship
        order = self.orders.get(ship.code, verbs.ROCKS)
        standing = self.orders.verb(ship.code, verbs.STANDING_ROCKS)
        unwanted = not order and (self.holds_fire or standing is verbs.NEVER_ROCKS)
        if unwanted or not ship.drops_rocks:
            return None
        if not ship.has_tops(self.book) and not ship.height(self.book):
            return None
        below = [enemy for enemy in table.enemies_touching(ship) if self.overlooks(enemy)]
        if order:
            return next((enemy for enemy in below if order.target in (None, enemy.code)), None)
        fought = self.orders.target(ship.code, MOVE)
        left_to_him = not standing and self.orders.verb(ship.code, MOVE) is ATTACK
        dares = standing is verbs.ALWAYS_ROCKS or (left_to_him and worth_holing(table, ship))
        for enemy in sorted(below, key=lambda enemy: enemy.code != fought):
            risky = might_drag_down(table, self.book, enemy, touched_sector(ship, enemy))
            if not enemy.doomed and (dares or not risky):
                return enemy
        return None

    @property
    def spouts(self) -> bool:
        """Whether she has Greek fire, and will use it."""
        ship = self.ship
        held_back = self.orders.verb(ship.code, verbs.STANDING_SIPHON) is verbs.NEVER_SIPHON
        return "siphon" in ship.fittings and not (ship.burning or held_back or self.holds_fire)

    def under_siphon(self) -> list[Vessel]:
        touched = self.table.enemies_touching(self.ship) if self.spouts else ()
        return [enemy for enemy in touched if not enemy.burning]
