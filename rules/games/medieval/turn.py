"""One turn of the medieval game, phase by phase. The wind is rolled as the turn opens."""

from rules.battle.turn import named
from rules.games.medieval.movement import move_fleets
from rules.games.medieval.play.crews import land_or_embark, rescue, transfer
from rules.games.medieval.play.fire import dump, self_ignite
from rules.games.medieval.play.grappling import grapple_or_cut
from rules.games.medieval.play.hazards import refloat
from rules.games.medieval.play.lashing import lash_or_unlash, share_crews
from rules.games.medieval.play.melee import check_morale, fight, take_prizes
from rules.games.medieval.play.shooting import shoot
from rules.games.medieval.play.sinking import free_rams, go_down
from rules.games.medieval.play.towing import tows
from rules.games.medieval.play.victory import judge
from rules.games.medieval.play.weather import trim_sails
from rules.games.medieval.table import MedievalTurn
from rules.games.medieval.verbs import TOW, TOWING
from rules.orders.close_action import BOARD
from rules.orders.language import ATTACK, MOVE


def play(turn: MedievalTurn) -> None:
    dump(turn)
    self_ignite(turn)
    under_way = move_fleets(turn)
    shoot(turn)
    grapple_or_cut(turn)
    rescue(turn)
    lash_or_unlash(turn, under_way)
    transfer(turn)
    land_or_embark(turn)
    share_crews(turn)
    fight(turn)
    take_prizes(turn)
    check_morale(turn)
    go_down(turn)
    free_rams(turn)
    refloat(turn)
    trim_sails(turn)
    end_hopeless_intents(turn)
    turn.carry_over("2.4")
    judge(turn)


def end_hopeless_intents(turn: MedievalTurn) -> None:
    """Cancel the lasting orders that can no longer be carried out."""
    table = turn.table
    for ship in table.in_play():
        tow = turn.orders.get(ship.code, TOWING)
        if tow and tow.verb is TOW and not (tows(ship, turn.orders) and table.grappled_to(ship)):
            turn.lapse(tow, "8.9", "she has no ship in tow")
        order = turn.orders.get(ship.code, MOVE)
        if not order or not order.verb.lasts or order in turn.finished:
            continue
        target = table.ships.get(order.target or "")
        if ship.unfit:
            turn.lapse(order, "2.4", f"she {ship.unfit}")
        elif not ship.oared and not ship.rudder and order.verb not in (BOARD, ATTACK):
            turn.lapse(order, "2.4", "she has lost her rudder")
        elif order.clauses[0].nearest:
            continue
        elif target and target.in_play and target.doomed and target.side != ship.side:
            turn.lapse(order, "2.4", f"{named(target)} {target.unfit}")
