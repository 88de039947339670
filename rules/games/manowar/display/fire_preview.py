"""Preview one ship's fire: her targets, her chances, and whatever blocks her lines of fire."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.battle.display.outlook import Outlook
from rules.games.manowar.captains.steering import errand
from rules.games.manowar.display import odds, overlays
from rules.games.manowar.play.batteries import Arc, batteries
from rules.games.manowar.play.gunners import (
    blocked_lines,
    choose_line,
    described,
    holds_fire,
    lay,
    loads_heavy,
    masked_foe,
    missed,
    no_shot,
)
from rules.games.manowar.play.line_of_fire import LineOfFire, Sights
from rules.games.manowar.play.weapons import Arm
from rules.games.manowar.ship import Warship, WarView
from rules.orders.language import SHOOT
from rules.orders.order import Orders
from rules.words import counted, percent


class Shot(NamedTuple):
    target: str
    # What the dice may do, and a whole sentence that says it.
    effect: str
    text: str


def foresee_fire(
    view: WarView, ship: Warship, orders: Orders, sight: Outlook, every_arc: bool, will: str
) -> list[Shot]:
    """Without `every_arc`, only the arcs that have a line of fire in them are shaded."""
    if holds_fire(ship, orders):
        return []
    if "no-fire" in ship.shocks:
        sight.warn(ship.code, "a critical hit keeps her from firing this turn")
        return []
    guns, sights = batteries(ship, view.book), Sights(view, ship)
    lines = [line for each in guns if (line := choose_line(sights, each, orders))]
    shots = list(_shots(view, ship, lines, orders, sight, will))
    for why in missed(sights, lines, orders).values():
        sight.warn(ship.code, why)
    lines += _masked(sights, lines, orders, sight, will)
    by_reach = sorted(guns, key=lambda each: each.arm.reach)
    shaded: dict[Arc, Arm] = {arc: b.arm for b in by_reach for arc in b.arcs if every_arc}
    for line in lines:
        shaded[line.arc] = line.battery.arm
        sight.marks.append(line.mark(told=line.clear))
        if line.first and not line.clear:
            sight.zones += overlays.in_the_line(line.first)
    for arc, fired in shaded.items():
        sight.zones += overlays.range_bands(view.book, ship, arc, fired)
    return shots


def _shots(
    view: WarView,
    ship: Warship,
    lines: Sequence[LineOfFire],
    orders: Orders,
    sight: Outlook,
    will: str,
) -> Iterator[Shot]:
    """Batteries that fire alike at one ship share a sentence."""
    book, rerolls = view.book, ship.bonus(view.book, "rerolls")
    alike: dict[tuple[str, str], list[tuple[LineOfFire, float]]] = {}
    for line in lines:
        if not line.clear:
            what = f"{line.obstacle}, in the line to {line.target.code}"
            sight.warn(ship.code, f"her {line.battery.name} {will} hit {what}")
        if (struck := line.first) and not struck.wreckage:
            volley, heavy = (
                lay(book, ship, line, struck, orders),
                loads_heavy(book, ship, line, orders),
            )
            chance = float(odds.harms(volley, struck, rerolls))
            alike.setdefault((struck.code, described(line, volley, heavy)), []).append(
                (line, chance)
            )
            ship.shot_spent, rerolls = ship.shot_spent or heavy, 0
    for (code, how), shots in alike.items():
        what = shots[0][0].battery.name if len(shots) == 1 else f"{len(shots)} batteries"
        dice = counted(sum(line.battery.shots for line, _ in shots), "die", "dice")
        harm = percent(1 - math.prod(1 - chance for _, chance in shots))
        yield Shot(
            code, f"{dice}, {harm} to harm", f"{what} at {code} ({dice}, {how}): {harm} to harm"
        )


def _masked(
    sights: Sights, lines: Sequence[LineOfFire], orders: Orders, sight: Outlook, will: str
) -> list[LineOfFire]:
    """The lines that she will not fire down, to the ship that she most wants to hit."""
    table, ship = sights.view.table, sights.ship
    order, named = errand(ship, orders), orders.target(ship.code, SHOOT)
    wanted = table.ships.get(named or (order and order.target) or "")
    if not wanted or wanted.fate or wanted.side == ship.side:
        wanted = None if lines else masked_foe(sights)
    if not wanted or any(line.target is wanted for line in lines):
        return []
    blocked = blocked_lines(sights, wanted)
    if named or blocked:
        lacks = "no shot" if will == "will" else "would have no shot"
        sight.warn(ship.code, f"{lacks} at {wanted.code}: {no_shot(sights, wanted)}")
    return blocked
