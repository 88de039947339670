"""The score, in which a ship counts as sunk from the moment that she is burning or sinking."""

from rules.games.medieval.table import MedievalTurn, Sea


def reckoned(table: Sea) -> Sea:
    """A copy of the table for scoring, with every doomed ship marked as sunk."""
    ships = {
        code: ship.model_copy(update={"fate": "sunk"}) if ship.doomed else ship
        for code, ship in table.ships.items()
    }
    return table.model_copy(update={"ships": ships})


def judge(turn: MedievalTurn) -> None:
    table = reckoned(turn.table)
    turn.events += turn.book.scoring.judge(table, one="10.2", both="10.3", night="10.4")
    turn.table.result = table.result
