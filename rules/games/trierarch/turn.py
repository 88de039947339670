"""The sequence of play: each side in turn moves, turns to face, and fights."""

from collections.abc import Sequence

from rules.battle.bounds import play_bounds
from rules.battle.turn import named
from rules.events import Weight
from rules.game import Side
from rules.games.trierarch.display.move_wording import tell_deed
from rules.games.trierarch.movement import Deed, Movement, arrivals, end_attack
from rules.games.trierarch.play.combat import fight
from rules.games.trierarch.play.fights import turn_to_face
from rules.games.trierarch.ship import SeaTurn
from rules.games.trierarch.verbs import HOLD
from rules.orders.language import MOVE
from rules.words import counted


def play(turn: SeaTurn) -> None:
    play_bounds(turn, play_bound, judge)
    end_step(turn)


def play_bound(turn: SeaTurn, side: Side) -> None:
    table = turn.table
    text = f"{{{side}}} takes its bound, with {counted(table.pips.get(side, 0), 'PIP')}."
    turn.tell("bound", "2.1", text, weight=Weight.DETAIL)
    deeds = Movement(turn, side, tell_deed).play()
    catch(turn, side, deeds)
    arrived = arrivals(deeds)
    turn_to_face(turn, side, arrived)
    fight(turn, side, arrived)
    if any(turn.book.scoring.beaten(table, each) for each in table.fleets):
        judge(turn)


def catch(turn: SeaTurn, side: Side, deeds: Sequence[Deed]) -> None:
    """A unit brought into contact loses the move that it had still to make."""
    caught = {enemy.code: unit for deed in deeds for unit, enemy in deed.contacts}
    meetings = {(enemy.code, unit.code) for deed in deeds for unit, enemy in deed.contacts}
    for order in turn.orders.written():
        if order.verb.kind != MOVE or order.verb is HOLD or order in turn.finished:
            continue
        if order.clauses[0].nearest:
            continue
        if any((code, order.target) in meetings for code in order.company):
            end_attack(turn, order)
        elif order.ship in caught and (order.verb.lasts or side != turn.table.acting[-1]):
            turn.lapse(order, "2.8", f"it is caught by {named(caught[order.ship])}")


def judge(turn: SeaTurn) -> None:
    turn.events += turn.book.scoring.judge(turn.table, one="8.1", both="8.2", night="8.2")


def end_step(turn: SeaTurn) -> None:
    if turn.table.result:
        return
    turn.carry_over("2.7")
    if not turn.over:
        side = turn.table.sequence[-1]
        pips = counted(turn.table.pips.get(side, 0), "PIP")
        turn.tell("next", "2.3", f"{{{side}}} moves now, with **{pips}**.", weight=Weight.HEADLINE)
