"""The deployment step of `deploy=players`: playing it, previewing it, and the computer's part."""

import zlib
from collections.abc import Sequence
from typing import Any

import shapely
from shapely.affinity import translate

from rules.battle.deployment.deployer import Deployer
from rules.battle.deployment.orders import AT, arrange, told
from rules.battle.deployment.zones import FreeWater, facing_of, zone_of
from rules.battle.display.outlook import Outlook
from rules.battle.state import Table, View
from rules.battle.turn import Turn
from rules.events import Weight
from rules.game import Side
from rules.orders.order import Clause, Order, Orders
from rules.sea.geometry import Pose, stored, toward
from rules.words import number


def announce(turn: Turn[Any, Any], deployer: Deployer[Any, Any]) -> None:
    text = (
        "Both sides now deploy in secret, each in its shaded zone. "
        "A ship that is given no order starts where she is shown."
    )
    turn.tell("deploy", deployer.rule, text, weight=Weight.HEADLINE)


def play(turn: Turn[Any, Any], deployer: Deployer[Any, Any]) -> None:
    table = turn.table
    for side in table.fleets:
        if not _deploy(table, side, turn.orders_of(side), deployer)[0]:
            text = f"{{{side}}}'s orders leave no room for all its ships, which stay as shown."
            turn.tell("deploy", deployer.rule, text, weight=Weight.HARM)
    deployer.settle(table, turn.book, turn.orders.companies())
    for ship in table.in_play():
        text = f"{{ship}} deploys at {_place(ship.pose)}."
        turn.tell("deployed", deployer.rule, text, ship, weight=Weight.DETAIL)
    table.zones = {}


def _deploy(
    table: Table[Any], side: Side, orders: Orders, deployer: Deployer[Any, Any]
) -> tuple[bool, set[str]]:
    deployment = arrange(table, side, orders, deployer)
    for code, pose in deployment.poses.items():
        table.ships[code].pose = pose
    return deployment.possible, deployment.shifted


def _place(pose: Pose) -> str:
    return f"{number(pose.x)},{number(pose.y)}, facing {number(pose.heading)}°"


def foresee(
    view: View[Any, Any], orders: Orders, deployer: Deployer[Any, Any]
) -> tuple[View[Any, Any], Outlook]:
    """The table as this side's orders alone would leave it."""
    table, sight, side = view.table.copied(), Outlook(), view.side or ""
    possible, shifted = _deploy(table, side, orders, deployer)
    deployer.settle(table, view.book, orders.companies())
    sight.notes.append(
        f"Deploy in your zone, {told(zone_of(table, side))}. "
        "The enemy is shown where he starts if he gives no orders."
    )
    if not possible:
        sight.notes.append("These orders leave no room for all your ships, so none would move.")
    for ship in table.in_play(side):
        if orders.of(ship.code):
            sight.expect(ship.code, f"starts at {_place(ship.pose)}")
        if ship.code in shifted:
            sight.warn(ship.code, "does not fit as ordered, and goes to the nearest free water")
    deployer.foresee(table, view.book, side, sight)
    return View(table, view.book, side, view.kept), sight


def examples(view: View[Any, Any]) -> list[tuple[str, str]]:
    """Like all samples they use side A's codes, but the point is in the viewer's zone."""
    side = view.side or "A"
    codes = [f"A{ship.code[1:]}" for ship in view.table.in_play(side)]
    inside = zone_of(view.table, side).representative_point()
    point, one = f"{number(inside.x, 0)},{number(inside.y, 0)}", codes[0]
    some = f"{one}-{codes[:3][-1]}" if codes[1:] else one
    return [
        (f"{some} left wing", "or centre, right wing or reserve"),
        (f"{one} at {point} facing 45", "a point of the grid, and a compass heading"),
        (f"{some} line at {point}", "abreast, from left to right"),
        (f"{some} column at {point}", "in file, from front to back"),
    ]


def admiral(view: View[Any, Any], units: Sequence[str], deployer: Deployer[Any, Any]) -> Orders:
    """The computer's deployment: slide the whole fleet to where the water ahead is clearest."""
    table, side = view.table, view.side or ""
    fleet = table.in_play(side)
    if len(units) < len(fleet):
        # Its part of the array stays, to leave a team-mate's ships their water.
        return Orders()
    water, facing = FreeWater(table, side, deployer), facing_of(table, side)
    west, south, east, north = water.bounds
    wide = north - south if facing % 180 else east - west
    hulls = shapely.union_all([ship.shape for ship in fleet]).convex_hull
    run = hulls.distance(shapely.union_all([s.shape for s in table.enemies(fleet[0])]))
    lane = hulls.union(translate(hulls, *toward((0, 0), facing, run))).convex_hull
    shore, names = deployer.shore(table.chart), "".join(s.name for s in table.ships.values())
    choices = []
    for aside in dict.fromkeys(round(wide * share / 24) for share in range(-4, 5)):
        x, y = toward((0, 0), facing + 90, aside)
        poses = [Pose(s.pose.x + x, s.pose.y + y, s.pose.heading) for s in fleet]
        if not aside or water.fits(fleet, poses):
            foul = round(translate(lane, x, y).intersection(shore).area / lane.area, 2)
            # Where the water is all alike, one battle's choice is no guide to the next.
            whim = zlib.crc32(f"{aside} {side} {names}".encode(errors="replace"))
            choices.append((foul, whim, aside, poses))
    *_, aside, poses = min(choices)
    return Orders(
        Order(ship.code, (Clause(AT, point=stored(pose.point)),), (ship.code,))
        for ship, pose in zip(fleet, poses, strict=True)
        if aside
    )
