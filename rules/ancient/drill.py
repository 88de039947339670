"""A group's orders in the turn: which are allowed, and what comes of them."""

import math

from rules.ancient import manoeuvres
from rules.ancient.formations import array_of, disband, form
from rules.ancient.galley import AncientTurn, AncientView, Galley, Sea
from rules.ancient.manoeuvres import Manoeuvre, able, angle_of, distance_of, has_turned, top_speed
from rules.ancient.verbs import BREAK, KYKLOS
from rules.battle.turn import named
from rules.events import Weight
from rules.game import Side
from rules.orders.errors import Illegal, Unable
from rules.orders.language import AHEAD, PORT, STARBOARD
from rules.orders.order import Order
from rules.sea.geometry import Pose, turn_between, within
from rules.sea.terrain import land
from rules.words import counted, listed, number

_ON_STATION = 0.1


def vet_group(view: AncientView, ship: Galley, order: Order) -> None:
    table = view.table
    table.options.require("formations")
    if held := table.held(ship):
        raise Unable(f"{ship.code} {held}, and cannot keep formation.")
    if ship.mast_up or table.tow_of(ship):
        raise Unable(
            f"{ship.code} {'is under sail' if ship.mast_up else 'has a tow'}: formations are rowed."
        )
    if order.verb is BREAK:
        if not table.formation_of(ship):
            raise Unable(f"{ship.code} is in no formation.")
        return
    ships, least = able(table, order), 3 if order.verb is KYKLOS else 2
    if len(ships) < least:
        raise Illegal(f"A {order.verb.name} takes {least} ships or more, named together.")
    group = f"{', '.join(each.code for each in ships)} {order.verb.name}"
    _vet_legs(view, order, ships, group)
    chart = table.chart
    for code, pose in manoeuvres.plan(view, order).stations.items():
        hull = table.ships[code].hull.at(pose)
        west, south, east, north = hull.bounds
        if land(chart).intersects(hull) or not all(
            map(chart.holds, [(west, south), (east, north)])
        ):
            raise Illegal(f"There is no sea room for a {order.verb.name} there.")


def _vet_legs(view: AncientView, order: Order, ships: list[Galley], group: str) -> None:
    wanted, *legs = (clause.verb for clause in order.clauses)
    present, angle = array_of(ships, view.book.formation.gap), angle_of(order)
    if legs not in ([], [AHEAD], [PORT], [STARBOARD]):
        raise Illegal(
            "In one turn a formation goes straight ahead or turns 90°.", f"{group}, ahead full"
        )
    way = "starboard" if angle > 0 else "port"
    if legs in ([PORT], [STARBOARD]):
        if not present:
            raise Illegal("They must form up before they can turn together.", group)
        if present == wanted.name == "line":
            why = "A line cannot wheel. It turns into column, which can turn by the lead."
            raise Illegal(why, f"{group.removesuffix('line')}column, {way} 90")
        if abs(angle) != 90:
            raise Illegal("A formation turns by 90°.", f"{group}, {way} 90")
    elif legs and present and present != wanted.name:
        raise Illegal(f"They are in {present}, and changing takes a whole turn.", group)
    elif legs:
        speed = top_speed("column" if wanted.name == "column" else "line", ships, view.book)
        if not within(distance_of(order, speed), speed):
            why = "its slowest ship's" + ", and 1 for the column" * (wanted.name == "column")
            has = f"This {wanted.name} has {counted(speed, 'inch', 'inches')} ({why})."
            raise Illegal(has, f"{group}, ahead {number(speed, 2)}")


def outlook(plan: Manoeuvre) -> str:
    """What the preview says that the group will do."""
    if plan.kind == "follow":
        turns = sum(not has_turned(ship, plan.stations[ship.code]) for ship in plan.ships)
        return f"turn by the lead, one ship a turn: {counted(turns, 'turn')} to go"
    return {
        "form": f"row to their places in the {plan.array}, for as many turns as it takes",
        "advance": f"keep in {plan.array}",
        "turn": f"turn together into {plan.array}",
        "break": "break formation at full speed",
        "none": "can no longer carry out their order together",
    }[plan.kind]


def fall_in(table: Sea, plans: list[Manoeuvre]) -> None:
    """Before the move: a line that is told to be one is shielded at once."""
    for plan in plans:
        if plan.kind == "advance":
            form(table, plan.array, plan.ships)
        elif plan.kind == "break":
            disband(table, plan.ships)


def take_stock(turn: AncientTurn, side: Side, plans: list[Manoeuvre], stirred: set[str]) -> None:
    """After the move: report each manoeuvre, and keep the stations of those still going on."""
    table, stations = turn.table, dict(turn.kept[side].stations)
    for plan in plans:
        for code in plan.order.company if not plan.order.carried else ():
            stations.pop(code, None)
        stations |= plan.stations
        company = [table.ships[code] for code in plan.order.company]
        # A ship that is immobile for now is waited for.
        waiting = any(s.in_play and s.immobile and not s.crippled for s in company)
        done = plan.kind != "none" and _done(plan) and not (waiting and plan.stations)
        if done or (plan.stations and (waiting or stirred & set(plan.stations))):
            _report(turn, plan, done)
            if not done:
                continue
        else:
            turn.lapse(plan.order, "10.5", "her group cannot carry it out")
        turn.finished |= {
            o for o in turn.orders.written() if o.company and o.ship in plan.order.company
        }
    turn.kept[side] = turn.kept[side].model_copy(update={"stations": stations})


def _done(plan: Manoeuvre) -> bool:
    if plan.kind == "follow":
        return all(has_turned(ship, plan.stations[ship.code]) for ship in plan.ships)
    return all(_on_station(ship, plan.stations[ship.code]) for ship in plan.ships if plan.stations)


def _on_station(ship: Galley, station: Pose) -> bool:
    aligned = abs(turn_between(ship.pose.heading, station.heading)) < 0.5
    return aligned and math.dist(ship.pose.point, station.point) <= _ON_STATION


def _report(turn: AncientTurn, plan: Manoeuvre, done: bool) -> None:
    if not plan.ships:
        return
    who, array = listed([named(ship) for ship in plan.ships]), plan.array
    if len(plan.ships) > 2:
        who = f"{named(plan.ships[0])} and {len(plan.ships) - 1} more"
    if done and plan.kind != "break":
        form(turn.table, array, plan.ships)
        for ship in plan.ships:
            ship.in_ring = array == "kyklos"
    rule, text = {
        "form": ("10.7" if array == "kyklos" else "10.5", f"{who} form a {array}."),
        "advance": ("10.2" if array == "line" else "10.3", f"{who} keep in {array}."),
        "turn": ("10.4", f"{who} turn together into {array}."),
        "follow": ("10.6", f"{who} {'finish' if done else 'are'} turning by the lead."),
        "break": ("10.8", f"{who} break formation."),
    }[plan.kind]
    # The enemy sees ships milling about, and not what they are forming.
    private = plan.kind == "form" and not done
    text = f"{who} are forming a {array}." if private else text
    weight = Weight.DETAIL if plan.kind == "advance" else Weight.MINOR
    audience = plan.ships[0].side if private else None
    turn.tell("formation", rule, text, plan.ships[0], weight=weight, audience=audience)
