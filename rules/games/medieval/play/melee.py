"""The melee phase: crews in contact fight, and then ships are taken, yield or flee."""

from collections.abc import Mapping, Sequence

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


def flankers(table: Sea, ship: Vessel) -> int:
    return len(table.touching(ship, lambda other: other.side == ship.side and other.fighting))


def assault(
    table: Sea, book: Book, ship: Vessel, defender: Vessel, extra: int = 0
) -> boarding.Assault:
    """The inputs of her melee roll, with `extra` other ships attacking too."""
    return assault_with(book, ship, defender, flankers(table, defender), extra)


def assault_with(
    book: Book, ship: Vessel, defender: Vessel, flanking: int, extra: int
) -> boarding.Assault:
    return boarding.Assault(
        flagship=defender.rank == "flagship",
        defender_halved=defender.halved,
        attacker_halved=ship.halved,
        higher=defender.height(book) > ship.height(book),
        attacker_siphon="siphon" in ship.fittings,
        defender_siphon="siphon" in defender.fittings,
        flankers=flanking,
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
        helped = f", with {listed([named(each) for each in others])}," if others else ""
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
            risk_admiral(turn, defender)


def risk_admiral(turn: MedievalTurn, ship: Vessel) -> None:
    dice = turn.dice.about(f"{ship.code} guards")
    peril = boarding.admiral(Inputs(), turn.book, dice)
    if peril.struck:
        turn.table.lose_admiral(ship.side)
    text = f"The admiral in {{ship}} is {'killed' if peril.struck else 'unhurt'}: {{dice}}."
    weight = Weight.LOSS if peril.struck else Weight.DETAIL
    turn.tell("admiral", "9.4", text, ship, weight=weight, dice=dice, outcome=peril)


def take_prizes(turn: MedievalTurn) -> None:
    """Ships with no crew left fall to an enemy that touches them."""
    table = turn.table
    for ship in table.in_play():
        if not ship.crew and not ship.doomed:
            _take(turn, ship, table.enemies_touching(ship))
    for ship in table.in_play():
        for enemy in table.holders(ship):
            if not ship.crew and not enemy.crew:
                table.cast_off(ship, enemy)
                text = "Nobody is left on {ship} or {target}. The grapples drop."
                turn.tell("part", "9.6", text, ship, enemy, weight=Weight.HARM)


def check_morale(turn: MedievalTurn) -> None:
    table = turn.table
    broken: dict[str, str] = {}
    for ship in table.in_play():
        grappled = any(enemy.fighting for enemy in table.holders(ship))
        shaken = ship.halved and ship.bled == table.turn and ship.crew and not ship.doomed
        if not shaken or (ship.fleeing and not grappled):
            continue
        dice = turn.dice.about(f"{ship.code} wavers")
        plight = boarding.Plight(grappled=grappled, admiral_dead=ship.side in table.leaderless)
        nerve = boarding.morale(plight, turn.book, dice)
        if nerve.result != "fights on":
            broken[ship.code] = nerve.result
        text = f"{{ship}}, down to {ship.crew} crew, {nerve.result}: {{dice}}."
        weight = Weight.HARM if ship.code in broken else Weight.MINOR
        turn.tell("morale", "9.9", text, ship, weight=weight, dice=dice, outcome=nerve)
    lose_heart(turn, broken)


def lose_heart(turn: MedievalTurn, broken: Mapping[str, str]) -> None:
    """Apply failed tests of morale: by its code, each ship "flees" or "yields"."""
    table = turn.table
    # All break before any is taken, so two ships cannot yield to each other.
    for code in broken:
        table.ships[code].fleeing = True
    for code, result in broken.items():
        ship = table.ships[code]
        if result == "flees" or not _take(turn, ship, table.holders(ship)):
            table.unlash(ship)
            if result == "yields":
                text = "Nobody can put a prize crew aboard {ship}, so she flees."
                turn.tell("flee", "9.9", text, ship)


def _take(turn: MedievalTurn, ship: Vessel, enemies: Sequence[Vessel]) -> bool:
    table, needed = turn.table, turn.book.melee.prize_crew
    able = [enemy for enemy in enemies if enemy.fighting and enemy.crew > needed]
    if not able:
        return False
    captor, holders = max(able, key=lambda enemy: enemy.crew), table.holders(ship)
    table.lose(ship, "taken")
    ship.crew, ship.fleeing = captor.lose_crew(needed), False
    ship.give_up("combustibles")
    for holder in holders:
        table.grapple(holder, ship)
    text = f"{{ship}} takes {{target}} as a prize, and puts {needed} crew aboard."
    turn.tell("capture", "9.6", text, captor, ship, weight=Weight.LOSS)
    return True
