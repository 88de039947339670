"""One turn of the ancient game, phase by phase."""

from rules.battle.play.victory import give_up
from rules.battle.turn import orders_in_force
from rules.game import Side
from rules.games.ancient.book import Book
from rules.games.ancient.captains.seamanship import GalleySeamanship
from rules.games.ancient.captains.steering import lowers_mast
from rules.games.ancient.movement import move_fleets
from rules.games.ancient.play import towing
from rules.games.ancient.play.alongside import issue_weapons, plague
from rules.games.ancient.play.command import mourn_flagships, obeyed
from rules.games.ancient.play.damage import fight_fires
from rules.games.ancient.play.formations import dress
from rules.games.ancient.play.grappling import grapple_or_cut, transfer_crews
from rules.games.ancient.play.melee import fight
from rules.games.ancient.play.sailing import do_chores
from rules.games.ancient.play.shooting import shoot
from rules.games.ancient.play.soldiers import call_up_soldiers, stow_soldiers
from rules.games.ancient.play.wind import roll_wind
from rules.games.ancient.ship import AncientTurn, Sea
from rules.games.ancient.verbs import JETTISON, LANGUAGE, TOW
from rules.orders.close_action import BOARD
from rules.orders.language import ATTACK, MOVE


def open_turn(turn: AncientTurn) -> None:
    """What happens before orders are given: hiding soldiers, issuing weapons, and the wind."""
    options = turn.table.options
    if turn.table.turn == 1:
        stow_soldiers(turn)
        if options.biological:
            issue_weapons(turn)
    if options.sailing:
        roll_wind(turn, lambda side: orders_in_force(turn.view(side), LANGUAGE))


def play(turn: AncientTurn) -> None:
    seamanship = GalleySeamanship.at(turn.table, turn.book)
    # A ship out of command ignores her orders for a turn, but does not forget them.
    given, turn.orders = turn.orders, obeyed(turn)
    afloat = turn.table.in_play()
    lowering = [s.code for s in afloat if lowers_mast(turn.table, turn.book, s, turn.orders)]
    move_fleets(turn, given, seamanship)
    call_up_soldiers(turn)
    shoot(turn)
    corvi = grapple_or_cut(turn)
    transfer_crews(turn)
    fight(turn, corvi)
    fight_fires(turn)
    do_chores(turn, lowering)
    run_timers(turn)
    mourn_flagships(turn, [ship for ship in afloat if ship.rank == "flagship"])
    close_ranks(turn)
    turn.orders = given
    end_hopeless_intents(turn)
    turn.carry_over("2.4")
    judge(turn)


def run_timers(turn: AncientTurn) -> None:
    """Count down immobility, forget this turn's command rolls, and let vermin bite."""
    for ship in turn.table.ships.values():
        ship.disabled, ship.conduct = max(0, ship.disabled - 1), "free"
    plague(turn)


def close_ranks(turn: AncientTurn) -> None:
    """Take out of tows and formations the ships that no longer belong in them."""
    for ship in turn.table.ships.values():
        if not towing.towable(towing.train(turn.table, ship)[0], ship):
            towing.part(turn.table, ship)
    dress(turn.table, turn.book)


def end_hopeless_intents(turn: AncientTurn) -> None:
    """Cancel the lasting orders that can no longer be carried out."""
    for ship in turn.table.in_play():
        order = turn.orders.get(ship.code, MOVE)
        if not order or not order.verb.lasts or order in turn.finished:
            continue
        if ship.crippled and order.verb not in (BOARD, ATTACK, JETTISON):
            turn.lapse(order, "2.4", f"she {turn.table.stuck(ship)}")
        elif order.verb is BOARD and not ship.crew:
            turn.lapse(order, "2.4", "she has no crew left")
        elif order.verb is TOW and (why := towing.hopeless(turn.table, ship, order)):
            turn.lapse(order, "2.4", why)


def judge(turn: AncientTurn) -> None:
    """End the battle if a convoy is through, a fleet has broken, or time is up."""
    table, book = turn.table, turn.book
    beaten = [side for side in table.fleets if not _convoy_is_through(table, book, side)]
    if len(beaten) == 1:
        turn.events.append(give_up(table, beaten[0], "cannot stop the convoy", "14.9"))
    else:
        turn.events += book.scoring.judge(table, one="7.2", both="7.3", night="7.4")


def _convoy_is_through(table: Sea, book: Book, side: Side) -> bool:
    convoy = [s for s in table.ships.values() if s.side == side and book.classes[s.kind].hides]
    return 2 * sum(ship.delivered for ship in convoy) > len(convoy)
