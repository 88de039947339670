"""Carry out one ship's move, and report it."""

import math

from rules.battle.captains.planner import tell_idle
from rules.battle.display.scene import Mark
from rules.events import Weight
from rules.games.manowar.captains.activations import Activations
from rules.games.manowar.captains.steering import ARRIVED, BESIDE, alone
from rules.games.manowar.play import procedures
from rules.games.manowar.play.damage import hole, keel_of, pass_flag, waterline_news
from rules.games.manowar.play.drives import held
from rules.games.manowar.play.passage import Voyage
from rules.games.manowar.play.second_move import sheering_off
from rules.games.manowar.ship import Warship, WarTurn
from rules.games.manowar.verbs import SECOND_MOVE
from rules.orders.language import MOVE, TO
from rules.sea.geometry import within
from rules.words import number


def move(turn: WarTurn, ship: Warship, plan: Activations | None = None) -> Voyage | None:
    """Move a ship as her orders say. None if she stays where she is. A straggler has no plan."""
    order, why = turn.orders.get(ship.code, MOVE), held(ship, turn.book)
    voyage = None
    if not why:
        choice = plan.steer(ship) if plan else alone(turn.view(ship.side), ship, turn.orders)
        voyage = choice.move.voyage
        tell_idle(turn, {ship.code: choice}, "11.8")
    elif order and order.verb.lasts and not ship.shocks:
        turn.tell("idle", "11.8", f"{{ship}} waits: she {why}.", ship, audience=ship.side)
    if order and order.verb.leg:
        _account_for_plot(turn, ship, voyage, why)
    if voyage:
        _sail(turn, ship, voyage)
    if not why:
        ship.works.slews, ship.works.bridge_hit = None, False
        ship.aback = bool(voyage and voyage.aback)
    if order and order.verb is TO and (point := order.clauses[0].point):
        off = math.dist(point, ship.pose.point)
        if within(off, ARRIVED):
            turn.finished.add(order)
            text = f"{{ship}} has carried out “{order.wording}”."
            turn.tell("arrive", "11.2", text, ship, audience=ship.side)
        elif not voyage and not why and off <= BESIDE:
            turn.lapse(order, "11.2", "she can get no nearer")
    return voyage


def sheer_off(turn: WarTurn, ship: Warship) -> None:
    """Make the move that a ship has kept until after firing, if she was told to."""
    view, order = turn.view(ship.side), turn.orders.get(ship.code, SECOND_MOVE)
    onward = sheering_off(view, ship, turn.orders)
    if onward and not held(ship, turn.book) and (voyage := alone(view, ship, onward).move.voyage):
        wake = ship.wake
        turn.tell("sheer", "4.15", "{ship} sheers off with her second move.", ship)
        _sail(turn, ship, voyage)
        ship.wake = (*wake[:-1], *ship.wake) if ship.wake else wake
    elif order and ship.crewed:
        turn.lapse(order, "4.15", "she has no second move to make")
    ship.split = False


def _account_for_plot(turn: WarTurn, ship: Warship, voyage: Voyage | None, why: str) -> None:
    order = turn.orders.get(ship.code, MOVE)
    assert order
    if not voyage:
        turn.lapse(order, "2.8", f"she {why or 'has lost that means of moving'}")
    elif ship.works.slews:
        turn.lapse(order, "6.10", "a fallen mast drags her round")
    elif voyage.course.short and not ship.aground:
        text = f"{{ship}} can no longer make all of “{order.wording}”."
        turn.tell("short", "2.8", text, ship)


def _sail(turn: WarTurn, ship: Warship, voyage: Voyage) -> None:
    start, backing_off = ship.pose, ship.aground
    voyage.befall(ship)
    x, y, heading = ship.pose
    where = f"{number(x)},{number(y)}, heading {round(heading) % 360:03}°"
    if backing_off:
        turn.tell("refloat", "4.13", f"{{ship}} backs off to {where}.", ship)
    elif ship.pose != start:
        how = "straggles" if ship.straggling else "moves"
        text = f"{{ship}} {how} under {voyage.course.helm.power} to {where}."
        turn.tell("move", "2.7", text, ship, weight=Weight.DETAIL)
    if voyage.aback:
        turn.tell("aback", "4.4", "{ship} turns into the wind, and stops.", ship)
    if voyage.passage.left:
        turn.table.lose(ship, "withdrawn")
        turn.tell("withdraw", "4.14", "{ship} withdraws from the battle.", ship, weight=Weight.HARM)
        pass_flag(turn, ship)
    elif ship.aground:
        _run_aground(turn, ship, voyage)
    elif voyage.struck and voyage.struck != "land" and voyage.struck not in turn.table.ships:
        turn.tell("edge", "4.10", "{ship} stops at the edge of the table.", ship)


def _run_aground(turn: WarTurn, ship: Warship, voyage: Voyage) -> None:
    dice = turn.dice.about(f"{ship.code} runs aground")
    result = procedures.aground(keel_of(ship, turn.book), turn.book, dice)
    text = f"{{ship}} runs aground: {{dice}}. {waterline_news(ship, turn.book, result.waterline)}"
    mark = Mark(kind="bump", at=voyage.at or ship.pose.point)
    turn.tell(
        "aground", "4.12", text, ship, weight=Weight.HARM, dice=dice, outcome=result, mark=mark
    )
    hole(turn, ship, result.waterline)
