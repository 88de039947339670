"""How a fight ends: a ship is taken, yields or flees."""

from collections.abc import Mapping, Sequence

from rules.events import Weight
from rules.games.medieval.play.procedures import boarding
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn


def take_prizes(turn: MedievalTurn) -> None:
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
