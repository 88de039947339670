"""The melee phase: crews in contact fight."""

from collections.abc import Mapping

from rules.battle.display.mapping import between
from rules.battle.display.scene import Mark
from rules.battle.turn import named
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.medieval.book import Book
from rules.games.medieval.play.procedures import boarding
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.orders.close_action import BOARD
from rules.orders.language import MOVE
from rules.orders.order import Orders
from rules.words import listed


def assault(
    table: Sea, book: Book, ship: Vessel, defender: Vessel, extra: int = 0
) -> boarding.Assault:
    flankers = table.touching(
        defender, lambda other: other.side == defender.side and other.fighting
    )
    return boarding.Assault(
        flagship=defender.rank == "flagship",
        defender_halved=defender.halved,
        attacker_halved=ship.halved,
        higher=defender.height(book) > ship.height(book),
        attacker_siphon="siphon" in ship.fittings,
        defender_siphon="siphon" in defender.fittings,
        flankers=len(flankers),
        extra_attackers=extra,
    )


def opponents(table: Sea, orders: Orders) -> dict[str, Vessel]:
    """Whom each ship strikes at. One that can only defend strikes back at an attacker."""
    chosen: dict[str, Vessel] = {}
    for ship in table.in_play():
        order = orders.get(ship.code, MOVE)
        sent = order.target if order else None
        boarded = sent if order and order.verb is BOARD else None
        enemies = table.enemies_touching(ship) if ship.fighting else []
        if enemies := [e for e in enemies if e.crew and (not e.doomed or e.code == boarded)]:
            chosen[ship.code] = min(enemies, key=lambda e: (e.code != sent, e.crew))
    attackers = _attackers(table, chosen)
    for ship in table.in_play():
        if ship.unfit and ship.code in attackers:
            chosen[ship.code] = min(attackers[ship.code], key=lambda enemy: enemy.crew)
    return chosen


def _attackers(table: Sea, chosen: Mapping[str, Vessel]) -> dict[str, list[Vessel]]:
    attackers: dict[str, list[Vessel]] = {}
    for code, defender in chosen.items():
        attackers.setdefault(defender.code, []).append(table.ships[code])
    return attackers


def assaults(
    table: Sea, book: Book, orders: Orders
) -> list[tuple[list[Vessel], Vessel, boarding.Assault]]:
    """For each defender: her attackers, led by the best placed, and the one roll that they make."""
    attackers, found = _attackers(table, opponents(table, orders)), []
    for defender in table.in_play():
        ships = attackers.get(defender.code, [])
        rolls = {s.code: assault(table, book, s, defender, len(ships) - 1) for s in ships}
        if len(ships) > 1:
            ships.sort(key=lambda ship: -sum(rolls[ship.code].modifiers(book).values()))
        if ships:
            found.append((ships, defender, rolls[ships[0].code]))
    return found


def fight(turn: MedievalTurn) -> None:
    table, marked = turn.table, set()
    for (ship, *others), defender, inputs in assaults(table, turn.book, turn.orders):
        dice = turn.dice.about(f"{ship.code} fights {defender.code}")
        fallen = boarding.melee(inputs, turn.book, dice)
        lost = min(fallen.casualties, defender.crew)
        defender.bleed(lost, table.turn)
        helped = f", with {listed([named(each) for each in others])}," * bool(others)
        answer = (defender.code, ship.code) in marked
        marked.add((ship.code, defender.code))
        turn.tell(
            "melee",
            "9.1",
            f"{{ship}}{helped} fights {{target}}: {{dice}}. "
            f"{{target}} loses {lost or 'no'} crew ({defender.crew} left).",
            ship,
            defender,
            weight=Weight.HARM if lost else Weight.MINOR,
            dice=dice,
            outcome=fallen,
            mark=None if answer else Mark(kind="melee", at=between(ship, defender)["at"]),
        )
        if defender.rank == "flagship" and defender.side not in table.leaderless:
            _risk_admiral(turn, defender)


def _risk_admiral(turn: MedievalTurn, ship: Vessel) -> None:
    dice = turn.dice.about(f"{ship.code} guards")
    peril = boarding.admiral(Inputs(), turn.book, dice)
    if peril.struck:
        turn.table.lose_admiral(ship.side)
    text = f"The admiral in {{ship}} is {'killed' if peril.struck else 'unhurt'}: {{dice}}."
    weight = Weight.LOSS if peril.struck else Weight.DETAIL
    turn.tell("admiral", "9.4", text, ship, weight=weight, dice=dice, outcome=peril)
