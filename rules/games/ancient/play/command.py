"""Command and control: flagships, their radii, and ships that act on their own."""

import math

from rules.battle.display.scene import Zone
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.events import Weight
from rules.games.ancient.book import Book, Conduct
from rules.games.ancient.play.damage import flee
from rules.games.ancient.play.towing import part
from rules.games.ancient.ship import AncientTurn, Galley, Sea
from rules.orders.close_action import GRAPPLE, NEVER_CUT
from rules.orders.language import ATTACK, MOVE, SHOOT
from rules.orders.order import Clause, Order, Orders, Verb
from rules.sea.geometry import stored, within

_DOES: dict[Conduct, str] = {
    "free": "does as ordered",
    "move-only": "moves, but will not attack",
    "immobile": "does nothing, and counts as immobile",
    "attack-nearest": "attacks the nearest enemy",
}


class Obedience(Outcome):
    result: Conduct

    def tell(self) -> str:
        return f"She {_DOES[self.result]}."


@procedure("ancient.command", "9.3", "source")
def command(_: Inputs, book: Book, dice: Dice) -> Obedience:
    """What a ship outside every command radius does this turn."""
    return Obedience(result=dice.table(book.command.conduct, "command"))


class Nerve(Outcome):
    leaves: bool

    def tell(self) -> str:
        return "She leaves the battle." if self.leaves else "She fights on."


@procedure("ancient.flagship-lost", "9.5", "source")
def flagship_lost(_: Inputs, book: Book, dice: Dice) -> Nerve:
    """One ship's will to fight, when her flagship is lost."""
    return Nerve(leaves=dice.check(book.command.flees, "to lose heart"))


def appoint(fleet: list[Galley], book: Book) -> None:
    """Fill the ranks that the scenario has not."""
    if not any(ship.rank == "flagship" for ship in fleet):
        candidates = [ship for ship in fleet if not ship.rank]
        flagship = max(candidates, key=lambda ship: (ship.crew, -_spread(ship, fleet)))
        flagship.rank = "flagship"
    per = book.command.ships_per_command
    wanted = len(fleet) // per if len(fleet) > per else 0
    while sum(ship.rank == "command" for ship in fleet) < wanted:
        loose = [ship for ship in fleet if not in_command(fleet, ship, book)]
        radius = book.command.radius["command"]
        best = max(
            loose or [ship for ship in fleet if not ship.rank],
            key=lambda ship: sum(within(ship.range_to(other), radius) for other in loose),
        )
        best.rank = "command"


def _spread(ship: Galley, fleet: list[Galley]) -> float:
    return round(sum(math.dist(ship.pose.point, other.pose.point) for other in fleet), 2)


def in_command(fleet: list[Galley], ship: Galley, book: Book) -> bool:
    radii = ((leader, book.command.radius[leader.rank]) for leader in fleet if leader.rank)
    return any(within(ship.range_to(leader), radius) for leader, radius in radii)


def out_of_command(table: Sea, ship: Galley, book: Book) -> bool:
    playing = table.options.command and ship.in_play
    return playing and not in_command(table.in_play(ship.side), ship, book)


def radii(table: Sea, book: Book) -> tuple[Zone, ...]:
    """Each leader's command radius, as a zone for the map."""
    rings = (
        (ship, ship.shape.buffer(book.command.radius[ship.rank]).exterior.coords)
        for ship in table.in_play()
        if ship.rank
    )
    return tuple(
        Zone(outline=tuple(stored((x, y)) for x, y in ring), side=ship.side, strength=0.15)
        for ship, ring in rings
    )


def obeyed(turn: AncientTurn) -> Orders:
    """Roll for each ship out of command. Returns the orders that are really followed."""
    table = turn.table
    for ship in [ship for ship in table.in_play() if out_of_command(table, ship, turn.book)]:
        dice = turn.dice.about(f"{ship.code} commands")
        obedience = command(Inputs(), turn.book, dice)
        ship.conduct = obedience.result
        text = f"{{ship}} is out of command: {{dice}}. She {_DOES[ship.conduct]}."
        weight = Weight.DETAIL if ship.conduct == "free" else Weight.MINOR
        turn.tell("command", "9.3", text, ship, weight=weight, dice=dice, outcome=obedience)
    orders = Orders(o for o in turn.orders.written() if _heeds(table.ships[o.ship].conduct, o.verb))
    for ship in table.in_play():
        move = turn.orders.get(ship.code, MOVE)
        if ship.conduct == "attack-nearest" or (move and not _heeds(ship.conduct, move.verb)):
            turn.put_off.add(ship.code)
        if ship.conduct == "attack-nearest":
            if (order := turn.orders.get(ship.code, MOVE)) and order.company:
                turn.lapse(order, "9.4", "she has left her group to attack")
            if table.tow_of(ship) and not table.stuck(ship):
                part(table, ship)
                turn.tell("tow", "9.4", "{ship} casts off the tow to attack.", ship)
            nearest = min(table.enemies(ship), key=ship.range_to)
            orders.give(Order(ship.code, (Clause(ATTACK, target=nearest.code),)))
            orders.give(Order(ship.code, (Clause(NEVER_CUT),)))
    return orders


def _heeds(conduct: Conduct, verb: Verb) -> bool:
    attacks = verb is GRAPPLE or verb.kind.startswith(SHOOT)
    return conduct == "free" or (conduct == "move-only" and not attacks)


def mourn_flagships(turn: AncientTurn, flagships: list[Galley]) -> None:
    """Of those in play as the turn began: a prize that later burns is not lost twice."""
    table = turn.table
    for flagship in (ship for ship in flagships if ship.fate in ("sunk", "taken")):
        text = "The flagship {ship} is lost, and her fleet wavers."
        turn.tell("flagship", "9.5", text, flagship, weight=Weight.LOSS)
        for ship in table.in_play(flagship.side):
            dice = turn.dice.about(f"{ship.code} wavers")
            nerve = flagship_lost(Inputs(), turn.book, dice)
            text = f"{{ship}} {'loses heart and flees' if nerve.leaves else 'fights on'}: {{dice}}."
            weight = Weight.LOSS if nerve.leaves else Weight.DETAIL
            turn.tell("nerve", "9.5", text, ship, weight=weight, dice=dice, outcome=nerve)
            if nerve.leaves:
                flee(table, ship)
