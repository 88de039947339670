"""The sequence of play."""

from rules.ancient.galley import AncientTurn
from rules.ancient.grappling import grapple_or_cut, transfer_crews
from rules.ancient.melee import fight
from rules.ancient.movement import move_fleets
from rules.ancient.shooting import fight_fires, shoot
from rules.orders.close_action import BOARD
from rules.orders.language import ATTACK, MOVE


def play(turn: AncientTurn) -> None:
    move_fleets(turn)
    shoot(turn)
    corvi = grapple_or_cut(turn)
    transfer_crews(turn)
    fight(turn, corvi)
    fight_fires(turn)
    run_timers(turn)
    end_hopeless_intents(turn)
    turn.carry_over("2.4")
    turn.events += turn.book.scoring.judge(turn.table, one="7.2", both="7.3", night="7.4")


def run_timers(turn: AncientTurn) -> None:
    for ship in turn.table.ships.values():
        ship.disabled = max(0, ship.disabled - 1)


def end_hopeless_intents(turn: AncientTurn) -> None:
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        if not order or not order.verb.lasts or order in turn.finished:
            continue
        if ship.oarless and order.verb not in (BOARD, ATTACK):
            turn.lapse(order, "2.4", "she has lost her oars")
        elif order.verb is BOARD and not ship.crew:
            turn.lapse(order, "2.4", "she has no crew left")
