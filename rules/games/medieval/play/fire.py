"""Fires: how they start from combustibles and spread. Nothing puts one out."""

from collections.abc import Collection, Sequence

from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.medieval.play.procedures import fire, hull
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.games.medieval.verbs import STORES

FUELS = ("combustibles", "siphon")


def dump(turn: MedievalTurn) -> None:
    """Throw combustibles overboard, where that is ordered."""
    for ship in turn.table.in_play():
        if turn.orders.get(ship.code, STORES):
            ship.give_up(*FUELS)
            turn.tell("dump", "6.2", "{ship} throws her combustibles overboard.", ship)


def self_ignite(turn: MedievalTurn, only: Sequence[Vessel] = ()) -> None:
    alight = []
    for ship in only or turn.table.on_table():
        if ship.may_self_ignite and not ship.burning:
            dice = turn.dice.about(f"{ship.code} smoulders")
            flames = fire.self_ignite(fire.Fuel(), turn.book, dice)
            result = "set her alight" if flames.alight else "are safe this turn"
            text = f"{{ship}}'s own combustibles {result}: {{dice}}."
            weight = Weight.LOSS if flames.alight else Weight.DETAIL
            turn.tell("self-ignite", "6.1", text, ship, weight=weight, dice=dice, outcome=flames)
            if flames.alight:
                alight.append(ship)
    break_out(turn, alight)


def break_out(
    turn: MedievalTurn, ships: Sequence[Vessel], spared: Collection[tuple[str, str]] = ()
) -> None:
    """Set ships alight, and then those they touch. A `spared` pair is (burning, untouched)."""
    while fresh := list({s.code: s for s in ships if s.on_table and not s.burning}.values()):
        for ship in fresh:
            _burn(turn, ship)
        ships = [
            other
            for ship in fresh
            for other in turn.table.touching(ship)
            if not other.burning and (ship.code, other.code) not in spared
            if spreads(turn, ship, other, "6.12")
        ]


def spreads(turn: MedievalTurn, ship: Vessel, other: Vessel, rule: str) -> bool:
    """Roll for fire crossing from a burning ship to another, and report it."""
    dice = turn.dice.about(f"{other.code} catches from {ship.code}")
    flames = fire.fire_spread(Inputs(), turn.book, dice)
    how = "spreads" if flames.alight else "does not spread"
    text = f"Fire {how} from {{ship}} to {{target}}: {{dice}}."
    weight = Weight.LOSS if flames.alight else Weight.MINOR
    turn.tell("spread", rule, text, ship, other, weight=weight, dice=dice, outcome=flames)
    return flames.alight


def apply_burning(table: Sea, ship: Vessel, afloat: hull.Afloat) -> None:
    ship.burns_out, ship.way = table.turn + afloat.turns, 0


def _burn(turn: MedievalTurn, ship: Vessel) -> None:
    dice = turn.dice.about(f"{ship.code} burns")
    afloat = fire.burn(fire.Blaze.model_validate({"crew": ship.crew, **ship.lost}), turn.book, dice)
    apply_burning(turn.table, ship, afloat)
    sooner = ship.goes_down != ship.burns_out
    text = "{ship} is ablaze: {dice}. "
    text += "The sea will have her first." if sooner else afloat.tell()
    turn.tell("burn", "6.7", text, ship, weight=Weight.LOSS, dice=dice, outcome=afloat)
