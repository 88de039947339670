"""Fighting fires."""

from rules.events import Weight
from rules.games.ancient.play import procedures
from rules.games.ancient.play.soldiers import kill
from rules.games.ancient.ship import AncientTurn


def fight_fires(turn: AncientTurn) -> None:
    for ship in turn.table.on_table():
        if not ship.fire or ship.fire.caught == turn.table.turn:
            continue
        dice = turn.dice.about(f"{ship.code} burns")
        burning = procedures.Burning(failures=ship.fire.failures, greek_fire=ship.fire.greek)
        fight = procedures.fight_fire(burning, turn.book, dice)
        lost = min(ship.crew, fight.casualties)
        ship.fire.failures += 1
        text, weight = (
            "{ship} burns on: {dice}." + f" She loses {lost} crew." * bool(lost),
            Weight.HARM,
        )
        if fight.fire == "out":
            text, weight = "{ship} puts out her fire: {dice}.", Weight.MINOR
            ship.fire = None
        elif fight.fire == "sinks":
            text, weight = "{ship} burns to the waterline: {dice}. She is sinking.", Weight.LOSS
            turn.table.lose(ship, "sunk")
        turn.tell("fire", "5.4", text, ship, weight=weight, dice=dice, outcome=fight)
        kill(turn, ship, fight.casualties)
