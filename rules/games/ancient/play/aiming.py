"""Choose each ship's targets for the shoot phase. No dice are rolled here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.battle.play.line_of_fire import clear_shot, no_shot
from rules.battle.turn import named
from rules.games.ancient import verbs
from rules.games.ancient.book import Book
from rules.games.ancient.play.alongside import side_by_side
from rules.games.ancient.play.soldiers import may_hide
from rules.games.ancient.ship import Galley, Sea
from rules.orders.language import ALWAYS_HOLD_FIRE, HOLD_FIRE, MOVE, SHOOT, STANDING_SHOOT
from rules.orders.order import Order, Orders
from rules.sea.terrain import land

Arm = Literal["deck", "artillery", "dolphin", "weapon"]
KINDS: dict[str, tuple[Arm, ...]] = {
    SHOOT: ("deck", "artillery"),
    verbs.ARTILLERY: ("artillery",),
    verbs.DOLPHIN: ("dolphin",),
    verbs.WEAPON: ("weapon",),
}


@dataclass(frozen=True)
class Aim:
    arm: Arm
    target: Galley
    fire: bool = False


def aims(table: Sea, book: Book, ship: Galley, orders: Orders) -> list[Aim]:
    """What she will shoot, drop or throw this turn, and at whom."""
    if not ship.may_attack:
        return []
    gunner = _Gunner(table, book, ship, orders)
    # It takes the place of deck missiles, so it does not go unasked when they are asked for.
    free = orders.get(ship.code, verbs.WEAPON) or not orders.get(ship.code, SHOOT)
    armed = bool(ship.weapon and free)
    weapon = gunner.alongside("weapon", verbs.WEAPON, verbs.STANDING_WEAPON, armed)
    carried = "dolphin" in ship.fittings
    dolphin = gunner.alongside("dolphin", verbs.DOLPHIN, verbs.STANDING_DOLPHIN, carried)
    return [aim for aim in (weapon or gunner.deck(), gunner.artillery(), dolphin) if aim]


def unmet(
    table: Sea, book: Book, ship: Galley, orders: Orders, done: list[Aim]
) -> list[tuple[Order, str]]:
    """Each order to shoot, drop or throw that these aims do not fulfil, with the reason."""
    found = []
    for kind, arms in KINDS.items():
        order = orders.get(ship.code, kind)
        if not order or order.verb is HOLD_FIRE:
            continue
        if not any(aim.arm in arms and order.target in (None, aim.target.code) for aim in done):
            threw = kind == SHOOT and any(aim.arm == "weapon" for aim in done)
            why = (
                "she throws her weapon instead"
                if threw
                else _why_not(table, book, ship, orders, order)
            )
            found.append((order, why))
    return found


def _why_not(table: Sea, book: Book, ship: Galley, orders: Orders, order: Order) -> str:
    kind = order.verb.kind
    target = table.ships.get(order.target or "")
    if kind in (verbs.DOLPHIN, verbs.WEAPON) and not (target and target.fate):
        return f"she is not side by side with {named(target) if target else 'any target'}"
    if not ship.crew and not (target and target.fate):
        return "she has no crew left"
    reach = book.missiles.range
    if ship.engine and orders.get(ship.code, verbs.ARTILLERY) in (None, order):
        reach = book.artillery[ship.engine].range
    return no_shot(table, ship, order.target, reach)


class _Gunner:
    def __init__(self, table: Sea, book: Book, ship: Galley, orders: Orders) -> None:
        self.table, self.book, self.ship, self.orders = table, book, ship, orders
        self.verb = orders.verb(ship.code, SHOOT, STANDING_SHOOT)
        self.holds = self.verb in (HOLD_FIRE, ALWAYS_HOLD_FIRE)

    def deck(self) -> Aim | None:
        if self.holds or not self.ship.crew:
            return None
        fire = self.verb in (verbs.FIRE_ARROWS, verbs.ALWAYS_FIRE_ARROWS)

        def worthwhile(other: Galley) -> bool:
            return not other.fire and not self.table.grappled_to(other) if fire else other.crew > 0

        target = self.best_in_sight(worthwhile)
        return Aim("deck", target, fire) if target else None

    def artillery(self) -> Aim | None:
        ship, code = self.ship, self.ship.code
        if not (ship.engine and ship.crew) or (
            self.holds and not self.orders.get(code, verbs.ARTILLERY)
        ):
            return None
        verb = self.orders.verb(code, verbs.ARTILLERY, verbs.STANDING_ARTILLERY)
        fire = verb in (verbs.FIRE_SHOT, verbs.ALWAYS_FIRE_SHOT)
        wrecks = fire or ship.engine == "stone"

        def worthwhile(other: Galley) -> bool:
            # Nobody unasked burns or holes a ship that a friend is about to take.
            return not self.table.grappled_to(other) if wrecks else other.crew > 0

        reach = self.book.artillery[ship.engine].range
        near, kinds = self.enemies(reach), (verbs.ARTILLERY, SHOOT)
        target = self.best(near, worthwhile, *kinds) or self.best(near, self.may_hide, *kinds)
        return Aim("artillery", target, fire) if target else None

    def may_hide(self, other: Galley) -> bool:
        """With no better target, a hold that may have soldiers in it is worth a bolt."""
        return may_hide(self.table, self.book, other) and not self.table.grappled_to(other)

    def alongside(self, arm: Arm, kind: str, standing: str, carried: bool) -> Aim | None:
        ship, order = self.ship, self.orders.get(self.ship.code, kind)
        keeps = self.orders.verb(ship.code, standing) in (verbs.KEEP_DOLPHIN, verbs.KEEP_WEAPON)
        if not carried or (not order and (self.holds or keeps)):
            return None
        beside = [other for other in self.enemies(0) if side_by_side(ship, other)]

        def worthwhile(other: Galley) -> bool:
            # It can be used only once, so a named target is waited for.
            if order:
                return not order.target
            return all(each is ship for each in self.table.grappled_to(other))

        target = self.best(beside, worthwhile, kind)
        return Aim(arm, target) if target else None

    def enemies(self, reach: float) -> list[Galley]:
        return self.table.enemies_near(self.ship, reach)

    def best_in_sight(self, worthwhile: Callable[[Galley], bool]) -> Galley | None:
        """For deck missiles. Artillery throws over whatever is between."""
        targets, shore = self.enemies(self.book.missiles.range), land(self.table.chart)
        while target := self.best(targets, worthwhile, SHOOT):
            if clear_shot(self.table, self.ship, target, shore):
                break
            targets = [each for each in targets if each is not target]
        return target

    def best(
        self, targets: list[Galley], worthwhile: Callable[[Galley], bool], *kinds: str
    ) -> Galley | None:
        """The named target if she is among them; else the ship being fought; else the nearest."""
        code = self.ship.code
        for wanted in (self.orders.target(code, kind) for kind in kinds):
            if found := [other for other in targets if other.code == wanted]:
                return found[0]
        fought = self.orders.target(code, MOVE)
        return min(
            filter(worthwhile, targets), key=lambda other: other.code != fought, default=None
        )
