"""Choose each battery's target, aim and load, where orders leave the choice to the gunners."""

from collections.abc import Sequence

from rules.dice.odds import odds
from rules.games.manowar.book import Band, Book
from rules.games.manowar.play.batteries import ARCS, Arc, Battery, batteries
from rules.games.manowar.play.hits import Volley, locate, saves
from rules.games.manowar.play.line_of_fire import LineOfFire, Sights
from rules.games.manowar.play.weapons import Arm
from rules.games.manowar.ship import Warship
from rules.games.manowar.template import Aim
from rules.games.manowar.verbs import (
    AIM,
    AIM_HIGH,
    AIM_LOW,
    ALWAYS_HIGH,
    ALWAYS_LOW,
    BATTERIES,
    BOARDING,
    FIRE_HIGH,
    FIRE_LOW,
    FIRE_REGARDLESS,
    LOAD,
    SAVE_SHOT,
    STANDING_AIM,
    STANDING_LOAD,
)
from rules.memory import by_book
from rules.orders.language import ALWAYS_HOLD_FIRE, FIRE, HOLD_FIRE, MOVE, SHOOT, STANDING_SHOOT
from rules.orders.order import Clause, Order, Orders, Verb
from rules.sea.geometry import within
from rules.words import number

_AIMS: dict[Verb | None, Aim] = {
    **dict.fromkeys((AIM_HIGH, FIRE_HIGH, ALWAYS_HIGH), "high"),
    **dict.fromkeys((AIM_LOW, FIRE_LOW, ALWAYS_LOW), "low"),
}
# What gunners think a hit is worth, in boxes.
_CRITICAL = 1.6
_MAST = 0.6
_STONE = 1.6
_FIRE = 1.6


def holds_fire(ship: Warship, orders: Orders) -> bool:
    return _told_to_hold(ship, orders) and not named_arcs(ship, orders)


def named_arcs(ship: Warship, orders: Orders) -> dict[Arc, Order]:
    """The arcs whose guns have been given an order of their own."""
    found = ((arc, orders.get(ship.code, BATTERIES[arc].kind)) for arc in ARCS)
    return {arc: order for arc, order in found if order}


def missed(sights: Sights, lines: Sequence[LineOfFire], orders: Orders) -> dict[Order, str]:
    """Each order to a named battery that these lines do not carry out, and why."""
    found = {}
    for arc, order in named_arcs(sights.ship, orders).items():
        if any(line.arc == arc and order.target in (None, line.target.code) for line in lines):
            continue
        found[order] = f"her {arc} guns have no clear shot at {order.target or 'any enemy'}"
    return found


def _told_to_hold(ship: Warship, orders: Orders) -> bool:
    return orders.verb(ship.code, SHOOT, STANDING_SHOOT) in (HOLD_FIRE, ALWAYS_HOLD_FIRE)


def choose_line(sights: Sights, battery: Battery, orders: Orders) -> LineOfFire | None:
    """As this battery was told, if it was named and can. Otherwise as the rest of her guns."""
    ship = sights.ship
    for arc, order in named_arcs(ship, orders).items():
        if arc not in battery.arcs:
            continue
        how = FIRE_REGARDLESS if orders.verb(ship.code, SHOOT) is FIRE_REGARDLESS else FIRE
        own = Orders([*orders.of(ship.code), Order(ship.code, (Clause(how, target=order.target),))])
        line = _best_line(sights, battery._replace(arcs=(arc,)), own)
        if line and order.target in (None, line.target.code):
            return line
    return None if _told_to_hold(ship, orders) else _best_line(sights, battery, orders)


def _best_line(sights: Sights, battery: Battery, orders: Orders) -> LineOfFire | None:
    """At the ship named, else the one that she was sent against, else the best in sight."""
    table, book, ship = sights.view.table, sights.view.book, sights.ship
    reckless = orders.verb(ship.code, SHOOT) is FIRE_REGARDLESS and not battery.arm.lobbed
    for kind in (SHOOT, MOVE, BOARDING):
        target = table.ships.get(orders.target(ship.code, kind) or "")
        if not target or not target.in_play or target.side == ship.side:
            continue
        # An empty ship that she means to occupy is worth more afloat.
        if kind == BOARDING and not target.crew:
            continue
        line = sights.line(battery, target)
        if line and (line.clear or reckless or (kind == SHOOT and _finds_enemy(ship, line))):
            return line
    lines = [line for foe in sights.may_bear(battery) if (line := sights.line(battery, foe))]
    return max(
        (line for line in lines if line.clear or reckless),
        key=lambda line: (
            line.clear,
            worth(book, battery, line.target.kind, line.target.damage, line.band),
            -round(line.range, 6),
        ),
        default=None,
    )


def _finds_enemy(ship: Warship, line: LineOfFire) -> bool:
    first = line.first
    return not line.battery.arm.lobbed and bool(first and first.in_play and first.side != ship.side)


def blocked_lines(sights: Sights, target: Warship) -> list[LineOfFire]:
    lines = (sights.line(each, target) for each in batteries(sights.ship, sights.view.book))
    return [line for line in lines if line and not line.clear]


def masked_foe(sights: Sights) -> Warship | None:
    """The nearest that she could fire at, but for something in the way."""
    ship = sights.ship
    foes = (each for each in sights.others if each.side != ship.side and each.crewed)
    return min((foe for foe in foes if blocked_lines(sights, foe)), key=ship.range_to, default=None)


def no_shot(sights: Sights, target: Warship) -> str:
    """Why no battery fires at a ship."""
    if blocked := blocked_lines(sights, target):
        return f"{blocked[0].obstacle} is in the line of fire"
    book, distance = sights.view.book, sights.ship.range_to(target)
    arms = [each.arm for each in batteries(sights.ship, book)]
    if not within(distance, max((each.reach for each in arms), default=book.firing.reach)):
        return f"{target.code} is out of range"
    if (awash := target.template(book).awash) and not within(distance, awash):
        return f"{target.code} lies too low to hit from over {number(awash)} inches"
    if arms and all(each.too_close(distance) for each in arms):
        return f"{target.code} is too close for a {arms[0].name}"
    return f"no battery bears on {target.code}"


def worth(book: Book, battery: Battery, kind: str, damage: tuple[int, ...], band: Band) -> float:
    """Roughly the harm that a battery would do to a ship in one of its bands, at its best aim."""
    weapon = battery.arm.weapon
    weight = battery.shots * (_STONE if weapon.falls else 1) * (_FIRE if weapon.ignites else 1)
    return weight * _best_shots(book, battery.arm, kind, damage)[band.reach]


@by_book(2048)
def _best_shots(book: Book, fired: Arm, kind: str, damage: tuple[int, ...]) -> dict[float, float]:
    """By the far end of each band."""
    aims: Sequence[Aim] = ("high", "low") if fired.weapon.aim == "either" else (fired.weapon.aim,)
    modifiers = {band.reach: sum(fired.modifiers(band).values()) for band in fired.bands}
    return {
        reach: max(_per_shot(book, kind, damage, aim, modifier) for aim in aims)
        for reach, modifier in modifiers.items()
    }


@by_book(4096)
def _per_shot(book: Book, kind: str, damage: tuple[int, ...], aim: Aim, modifier: int) -> float:
    template, total = book.classes[kind], 0.0
    lands = _landing_chances(book, kind, aim)
    for place, (location, lost) in enumerate(zip(template.locations, damage, strict=True)):
        if place in lands:
            fails = _fail_chance(book, location.save, modifier)
            whole, wrecked = (_MAST, 0.0) if location.mast else (1.0, _CRITICAL)
            total += lands[place] * fails * (whole if lost < location.boxes else wrecked)
    return total


@by_book(128)
def _landing_chances(book: Book, kind: str, aim: Aim) -> dict[int | None, float]:
    found = odds(lambda dice: locate(book.classes[kind], aim, dice))
    return {place: float(chance) for place, chance in found.chances.items()}


@by_book(128)
def _fail_chance(book: Book, needs: int, modifier: int) -> float:
    found = odds(lambda dice: saves(book, needs, "", {"shot": modifier}, dice))
    return float(found.of(lambda saved: not saved))


def loads_heavy(book: Book, ship: Warship, line: LineOfFire, orders: Orders) -> bool:
    if ship.shot_spent or not ship.bonus(book, "heavy_shot"):
        return False
    nearest = line.battery.arm.bands[0]
    at_will = orders.verb(ship.code, STANDING_LOAD) is not SAVE_SHOT and line.band == nearest
    return at_will or orders.get(ship.code, LOAD) is not None


def lay(book: Book, ship: Warship, line: LineOfFire, struck: Warship, orders: Orders) -> Volley:
    """The volley that a battery fires down a line, at the ship that it will strike."""
    battery = line.battery
    modifiers = battery.arm.modifiers(line.band)
    if loads_heavy(book, ship, line, orders):
        modifiers |= ship.perks(book, "heavy_shot")
    told = (_AIMS.get(orders.verb(ship.code, kind)) for kind in (AIM, SHOOT, STANDING_AIM))
    aims: Sequence[Aim] = ("low", "high")
    target, modifier = line.target, sum(modifiers.values())
    best = max(aims, key=lambda aim: _per_shot(book, target.kind, target.damage, aim, modifier))
    weapon = battery.arm.weapon
    aim = next((each for each in told if each), best) if weapon.aim == "either" else weapon.aim
    keel = struck.perks(book, "waterline_save")
    return Volley(book, struck.template(book), battery.shots, weapon, aim, modifiers, keel)


def described(line: LineOfFire, volley: Volley, heavy: bool) -> str:
    words = [f"{line.band.name} range"]
    if volley.target.aims and volley.weapon.aim == "either":
        words.append(volley.aim)
    if heavy:
        words.append("heavy shot")
    return ", ".join(words)
