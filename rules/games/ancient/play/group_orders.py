"""Check a group's orders, and report how each manoeuvre went."""

import math
from collections.abc import Mapping
from dataclasses import replace

from rules.battle.turn import named
from rules.events import Weight
from rules.game import Side
from rules.games.ancient.book import Book
from rules.games.ancient.play import group_moves
from rules.games.ancient.play.formations import array_of, disband, dress, form
from rules.games.ancient.play.group_moves import (
    Manoeuvre,
    absent,
    angle_of,
    array_asked,
    distance_of,
    has_turned,
    members,
    top_speed,
)
from rules.games.ancient.ship import AncientTurn, AncientView, Galley, Sea
from rules.games.ancient.verbs import BREAK, KYKLOS
from rules.orders.errors import Illegal, Unable
from rules.orders.language import AHEAD, PORT, STARBOARD
from rules.orders.order import Order, Orders
from rules.sea.geometry import Pose, turn_between, within
from rules.sea.legs import waypoints
from rules.sea.terrain import land
from rules.words import counted, listed, number

_ON_STATION = 0.1
_FIDGET = 15


def vet_member(view: AncientView, ship: Galley, order: Order) -> None:
    table = view.table
    table.options.require("formations")
    if held := table.held(ship):
        raise Unable(f"{ship.code} {held}, and cannot keep formation.")
    if ship.mast_up or table.tow_of(ship):
        what = "is under sail" if ship.mast_up else "has a tow"
        why = f"{ship.code} {what}, and cannot be drilled with a group."
        raise Unable(why, f"{', '.join(order.company)} ahead full")
    if order.verb is BREAK and not table.formation_of(ship):
        raise Unable(f"{ship.code} is in no formation.")


def vet_group(view: AncientView, order: Order) -> None:
    table = view.table
    if order.verb is BREAK:
        return
    # Those that cannot obey are passed over, and the rest are the group.
    ships = [each for each in members(table, order) if not each.immobile]
    order = replace(order, company=tuple(each.code for each in ships))
    if len(ships) < (least := 3 if order.verb is KYKLOS else 2):
        raise Illegal(f"A {order.verb.name} takes {least} ships or more, named together.")
    _vet_legs(view, order, ships, f"{', '.join(order.company)} {order.verb.name}")
    _vet_sea_room(table, group_moves.plan(view, order))


def _vet_sea_room(table: Sea, plan: Manoeuvre) -> None:
    places = list(plan.rowed_to.items())
    for code, course in plan.courses.items() if plan.kind == "turn" else ():
        places += [(code, pose) for pose in waypoints(table.ships[code].pose, course.legs)[1:]]
    for code, pose in places:
        hull = table.ships[code].hull.at(pose)
        corners = hull.bounds[:2], hull.bounds[2:]
        if land(table.chart).intersects(hull) or not all(map(table.chart.holds, corners)):
            raise Illegal(f"There is no sea room for a {plan.array} there.")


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
        speed = top_speed(array_asked(order), ships, view.book)
        if not within(distance_of(order, speed), speed):
            why = "its slowest ship's"
            if wanted.name == "column":
                why += ", and 1 for the column"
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


def fall_in(table: Sea, book: Book, plans: list[Manoeuvre]) -> None:
    """Before the move: a line that is told to be one is shielded at once."""
    for plan in plans:
        if plan.kind == "advance":
            form(table, plan.array, plan.ships)
        elif plan.kind in ("break", "form"):
            disband(table, [ship for ship in plan.ships if not absent(ship)])
    dress(table, book)


def take_stock(
    turn: AncientTurn, side: Side, given: Orders, plans: list[Manoeuvre], before: Mapping[str, Pose]
) -> None:
    """After the move: report each manoeuvre, and keep the stations of those still going on."""
    stations: dict[str, Pose] = {}
    for plan in plans:
        done = plan.kind != "none" and _done(plan)
        going = any(absent(ship) or _stirred(ship, before[ship.code]) for ship in plan.ships)
        if not done and plan.stations and going:
            stations |= plan.stations
            _report(turn, plan, done=False)
            continue
        if not done:
            turn.lapse(plan.order, "10.5", "her group cannot carry it out")
        elif plan.ships:
            _fall_into_place(turn.table, plan)
            _report(turn, plan, done=True)
        turn.finished |= {o for o in given.written() if o.company and o.ship in plan.order.company}
    turn.kept[side] = turn.kept[side].model_copy(update={"stations": stations})


def _stirred(ship: Galley, start: Pose) -> bool:
    """More than the fidgeting of a ship that is wedged."""
    turned = abs(turn_between(start.heading, ship.pose.heading))
    return turned > _FIDGET or math.dist(start.point, ship.pose.point) > _ON_STATION


def _fall_into_place(table: Sea, plan: Manoeuvre) -> None:
    # An advance was formed before it moved, and a ship that fell behind is not to be put back.
    if plan.kind not in ("break", "advance"):
        form(table, plan.array, plan.ships)
        for ship in plan.ships:
            ship.in_ring = plan.array == "kyklos"


def _done(plan: Manoeuvre) -> bool:
    if plan.kind == "follow":
        return all(has_turned(ship, plan.stations[ship.code]) for ship in plan.ships)
    return all(_on_station(ship, plan.stations[ship.code]) for ship in plan.ships if plan.stations)


def _on_station(ship: Galley, station: Pose) -> bool:
    aligned = abs(turn_between(ship.pose.heading, station.heading)) < 0.5
    return aligned and math.dist(ship.pose.point, station.point) <= _ON_STATION


def _report(turn: AncientTurn, plan: Manoeuvre, done: bool) -> None:
    first, array = plan.ships[0], plan.array
    who = listed([named(ship) for ship in plan.ships])
    if len(plan.ships) > 3:
        who = f"{named(first)} and {len(plan.ships) - 1} more"
    rule, does = {
        "form": ("10.7" if array == "kyklos" else "10.5", "form" if done else "are forming"),
        "advance": ("10.2" if array == "line" else "10.3", f"keep in {array}"),
        "turn": ("10.4", f"turn together into {array}"),
        "follow": ("10.6", f"{'finish' if done else 'are'} turning by the lead"),
        "break": ("10.8", "breaks formation" if len(plan.ships) == 1 else "break formation"),
    }[plan.kind]
    weight = Weight.DETAIL if plan.kind == "advance" else Weight.MINOR
    if plan.kind in ("advance", "turn") and array_of(plan.ships, turn.book.formation.gap) != array:
        does, weight = f"fall out of {array}", Weight.MINOR
    text = f"{who} {does} a {array}." if plan.kind == "form" else f"{who} {does}."
    # The enemy sees ships milling about, and not what they are forming.
    audience = first.side if plan.kind == "form" and not done else None
    turn.tell("formation", rule, text, first, weight=weight, audience=audience)
