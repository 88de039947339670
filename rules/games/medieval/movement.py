"""The move phase: all ships move or drift at once, and then rams and collisions take effect."""

from collections.abc import Mapping

from rules.battle.captains.at_once import Steered
from rules.battle.captains.planner import tell_idle
from rules.battle.play.courses import Course
from rules.battle.play.moving import RuleNumbers, take_places
from rules.events import Weight
from rules.game import Side
from rules.games.medieval.captains.seamanship import VesselSeamanship
from rules.games.medieval.captains.steering import set_courses
from rules.games.medieval.play.collisions import Impacts, sail
from rules.games.medieval.play.effects import Effects
from rules.games.medieval.play.hazards import Soundings
from rules.games.medieval.play.plotting import Charge
from rules.games.medieval.play.speed import Pace, inches
from rules.games.medieval.play.towing import cannot_tow, settle_prizes, tows
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn
from rules.orders.close_action import CUT, LINES
from rules.orders.language import HOLD, MOVE
from rules.sea.legs import run
from rules.sea.movement import Movement

_RULES = RuleNumbers(move="3.1", errand="11.2", withdraw="3.13")


def move_fleets(turn: MedievalTurn) -> set[str]:
    """Returns the ships that went anywhere under oars, sail or tow."""
    table, book = turn.table, turn.book
    _slip_prizes(turn)
    seamanship = VesselSeamanship.at(table, book)
    courses = dict(seamanship.adrift)

    def steer(side: Side) -> Steered:
        spread = seamanship.spreads.facing(side)
        return set_courses(turn.view(side), turn.orders_of(side), seamanship, spread)

    for side in table.fleets:
        steered = turn.steer_once(side, steer)
        courses |= steered.courses
        tell_idle(turn, steered.chosen, "11.1")
    _tell_courses(turn, courses)
    effects = Effects(turn)
    soundings = Soundings(turn, effects)
    movement = sail(table, table.on_table(), courses, soundings.shapes, soundings.crosses)
    impacts = Impacts(turn, courses, effects)
    delayed = {ship.code for ship in table.in_play() if table.held(ship)}
    take_places(turn, movement, _RULES, lambda ship: ship.code in delayed)
    for ship in table.in_play():
        ship.headway = Pace(table, book, ship).headway_after(ship.way)
        ship.lively = not seamanship.kept_on(ship)
    for contact in movement.contacts:
        impacts.judge(contact)
    effects.apply()
    _leave_table(turn, movement, courses)
    return {code for code, course in courses.items() if course.legs and not course.adrift}


def _slip_prizes(turn: MedievalTurn) -> None:
    for ship, prize in settle_prizes(turn.table, turn.book, turn.orders):
        turn.tell("cast off", "8.3", "{ship} casts off her prize, {target}.", ship, prize)
        order = turn.orders.get(ship.code, LINES)
        if order and order.verb is CUT and not turn.table.grappled_to(ship):
            turn.finished.add(order)


def _tell_courses(turn: MedievalTurn, courses: Mapping[str, Course]) -> None:
    table, book = turn.table, turn.book
    for ship in table.in_play():
        course, order = courses.get(ship.code, Course([])), turn.orders.get(ship.code, MOVE)
        towing = course.party == ship.code and not course.adrift
        idle = not ship.fleeing and (not order or order.verb is HOLD)
        if isinstance(course, Charge):
            ship.attacks += (table.turn,)
            text = f"{{ship}} goes to attack speed ({book.helm.attacks - len(ship.attacks)} left)."
            turn.tell("attack speed", "3.7", text, ship, weight=Weight.DETAIL)
        elif towing:
            turn.tell("tow", "8.8", "{ship} tows {target}.", ship, table.grappled_to(ship)[0])
        elif course.adrift:
            why = ship.adrift(book) or table.held(ship) or "is off the wind"
            text = f"{{ship}} {why}, and drifts."
            turn.tell("drift", _drift_rule(turn, ship), text, ship, weight=Weight.DETAIL)
        elif idle and run(course.legs) and not course.party:
            text = f"{{ship}} was at full speed, and runs on {inches(run(course.legs))}."
            turn.tell("run on", "3.10", text, ship, weight=Weight.DETAIL)
        sent = order and order.target and order.verb.lasts
        if sent and (fast := table.fast(ship)) and not table.enemies_touching(ship):
            turn.tell("idle", "11.1", f"{{ship}} waits: she {fast}.", ship, audience=ship.side)
        if order and order.verb.leg and not towing:
            if ship.doomed:
                turn.lapse(order, "2.4", f"she {ship.unfit}")
            elif held := table.held(ship):
                why = cannot_tow(table, book, ship) if tows(ship, turn.orders) else ""
                turn.lapse(order, "2.4", why or f"she {held}")


def _drift_rule(turn: MedievalTurn, ship: Vessel) -> str:
    if ship.doomed:
        return "6.10" if ship.burning else "7.13"
    if turn.table.grappled_to(ship):
        return "8.5"
    if ship.adrift(turn.book):
        return "7.11"
    return "4.5" if turn.table.stuck_to(ship) else "3.11"


def _leave_table(turn: MedievalTurn, movement: Movement, courses: Mapping[str, Course]) -> None:
    table = turn.table
    for ship in table.on_table():
        if not movement.passages[ship.code].left:
            continue
        course = courses[ship.code]
        tug = table.ships[course.party] if course.party and not course.adrift else ship
        if ship.doomed:
            table.lose(ship, "sunk")
            text = "{ship} drifts out of the battle, and is lost."
        elif ship.fate:
            table.cast_off(ship)
            continue
        elif tug.side != ship.side:
            table.lose(ship, "taken")
            text = "{ship} is towed out of the battle, and is taken."
        else:
            table.lose(ship, "withdrawn")
            how = "flees from" if ship.fleeing else "withdraws from"
            text = f"{{ship}} {how if course.exit else 'drifts out of'} the battle."
        turn.tell("withdraw", _RULES.withdraw, text, ship, weight=Weight.HARM)
