"""Fighting fires."""

from rules.events import Weight
from rules.games.ancient.play import procedures
from rules.games.ancient.play.damage import apply_firefight
from rules.games.ancient.ship import AncientTurn


def fight_fires(turn: AncientTurn) -> None:
    for ship in turn.table.on_table():
        if not ship.fire or ship.fire.caught == turn.table.turn:
            continue
        dice = turn.dice.about(f"{ship.code} burns")
        burning = procedures.Burning(failures=ship.fire.failures, greek_fire=ship.fire.greek)
        fight = procedures.fight_fire(burning, turn.book, dice)
        text, weight = "{ship} burns on: {dice}.", Weight.HARM
        if fight.fire == "out":
            text, weight = "{ship} puts out her fire: {dice}.", Weight.MINOR
        elif fight.fire == "sinks":
            text, weight = "{ship} burns to the waterline: {dice}. She is sinking.", Weight.LOSS
        elif lost := min(ship.crew, fight.casualties):
            text += f" She loses {lost} crew."
        turn.tell("fire", "5.4", text, ship, weight=weight, dice=dice, outcome=fight)
        apply_firefight(turn, ship, fight)
