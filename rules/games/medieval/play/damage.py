"""Apply hull damage, and what follows: lost speed, rudder, artillery or mast, and sinking."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.medieval.book import SECTORS, Book, Sector
from rules.games.medieval.play.procedures import hull
from rules.games.medieval.ship import SECTOR_NAMES, Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.words import counted


class Harm(NamedTuple):
    ship: Vessel
    sector: Sector
    points: int

    def tell(self) -> str:
        if not self.points:
            return f"Her {SECTOR_NAMES[self.sector]} is unharmed."
        return f"Her {SECTOR_NAMES[self.sector]} loses {counted(self.points, 'point')}."


def might_drag_down(table: Sea, book: Book, target: Vessel, sector: Sector) -> bool:
    """Whether one more die of damage there could hole a ship that her enemies are tied to."""
    holed = target.damage(sector) + book.damage.points(6) >= book.damage.sector
    return holed and bool(table.grappled_to(target))


def suffer(turn: MedievalTurn, harms: Sequence[Harm]) -> None:
    """Damage takes effect at the end of its phase, so two ships can sink each other."""
    totals: Counter[tuple[str, Sector]] = Counter()
    for ship, sector, points in harms:
        totals[ship.code, sector] += points
    for ship in turn.table.on_table():
        for sector in SECTORS:
            if points := totals.get((ship.code, sector), 0):
                _lose(turn, ship, sector, points)


def _lose(turn: MedievalTurn, ship: Vessel, sector: Sector, points: int) -> None:
    rule, before, castled = turn.book.damage, ship.damage(sector), ship.has_castles(turn.book)
    now = ship.lost[sector] = min(rule.sector, before + points)
    if before < rule.crippled <= now:
        text = f"{{ship}} has lost {now} of {rule.sector} in her {SECTOR_NAMES[sector]}, and slows."
        turn.tell("slowed", "7.4", text, ship)
        if sector == "stern":
            _test_rudder(turn, ship)
        if sector == "bow" and ship.has_artillery:
            _test_artillery(turn, ship)
    if castled and not ship.has_castles(turn.book):
        text = "{ship}'s castles are wrecked, and give her no more height."
        turn.tell("castles", "7.8", text, ship, weight=Weight.HARM)
    if before < rule.sector == now and sector == "mast":
        ship.sail = False
        tops = ", tops and all" if "tops" in ship.fittings else ""
        text = f"{{ship}}'s mast goes by the board{tops}."
        turn.tell("dismasted", "7.9", text, ship, weight=Weight.HARM)
    elif before < rule.sector == now and ship.founders is None:
        _hole(turn, ship, sector)


def apply_rudder_test(ship: Vessel, check: hull.Check) -> None:
    ship.rudder &= not check.destroyed


def apply_artillery_test(ship: Vessel, check: hull.Check) -> None:
    ship.artillery_wrecked |= check.destroyed


def apply_sinking(table: Sea, ship: Vessel, afloat: hull.Afloat) -> None:
    ship.founders = table.turn + afloat.turns


def _test_rudder(turn: MedievalTurn, ship: Vessel) -> None:
    dice = turn.dice.about(f"{ship.code} steers")
    check = hull.rudder(Inputs(), turn.book, dice)
    apply_rudder_test(ship, check)
    text = f"{{ship}}'s rudder {'is destroyed' if check.destroyed else 'holds'}: {{dice}}."
    weight = Weight.HARM if check.destroyed else Weight.MINOR
    turn.tell("rudder", "7.5", text, ship, weight=weight, dice=dice, outcome=check)


def _test_artillery(turn: MedievalTurn, ship: Vessel) -> None:
    dice = turn.dice.about(f"{ship.code} mounts")
    check = hull.bow_artillery(Inputs(), turn.book, dice)
    apply_artillery_test(ship, check)
    text = f"{{ship}}'s artillery {'is wrecked' if check.destroyed else 'survives'}: {{dice}}."
    weight = Weight.HARM if check.destroyed else Weight.MINOR
    turn.tell("artillery", "7.6", text, ship, weight=weight, dice=dice, outcome=check)


def _hole(turn: MedievalTurn, ship: Vessel, sector: Sector) -> None:
    dice = turn.dice.about(f"{ship.code} sinks")
    afloat = hull.sink(Inputs(), turn.book, dice)
    apply_sinking(turn.table, ship, afloat)
    sooner = ship.goes_down != ship.founders
    text = f"{{ship}}'s {SECTOR_NAMES[sector]} is stove in, and she is sinking: {{dice}}. "
    text += "The fire will have her first." if sooner else afloat.tell()
    turn.tell("holed", "7.10", text, ship, weight=Weight.LOSS, dice=dice, outcome=afloat)
