"""Move a beaten unit back, pushing any friends behind it, and move rammers that pursue."""

from typing import NamedTuple

from rules.battle.turn import named
from rules.events import Weight
from rules.games.trierarch.book import Book
from rules.games.trierarch.play.bases import parallel
from rules.games.trierarch.play.obstacles import Waters
from rules.games.trierarch.ship import Sea, SeaTurn, Unit
from rules.sea.geometry import TOLERANCE, within
from rules.words import listed, number


class Retreat(NamedTuple):
    # How far the unit goes back, and each friend that it pushes.
    steps: dict[str, float]
    blocked_by: str = ""


def _waters(table: Sea, without: Unit) -> Waters:
    return Waters(table.chart, {u.code: u.pose for u in table.in_play() if u is not without})


def retreat(table: Sea, book: Book, unit: Unit) -> Retreat:
    """Work out a unit's recoil, or what blocks it. Nothing is moved."""
    waters, steps = _waters(table, unit), {unit.code: book.combat.recoil}
    pushing = [unit]
    while pushing:
        pusher = pushing.pop()
        distance = steps[pusher.code]
        for gap, met in waters.before(pusher.pose.turned(180), distance):
            if within(distance, gap):
                continue
            friend = table.ships.get(met)
            if not friend or friend.side != unit.side or not parallel(friend.pose, unit.pose):
                return Retreat({}, met)
            if distance - gap > steps.get(met, 0) + TOLERANCE:
                steps[met] = distance - gap
                pushing.append(friend)
    return Retreat(steps)


def recoil(turn: SeaTurn, unit: Unit, way: Retreat, rule: str = "7.5", why: str = "") -> None:
    moved = [turn.table.ships[code] for code in way.steps]
    for each in moved:
        each.go(each.pose.ahead(-way.steps[each.code]))
        each.halt()
    pushed = f", pushing back {listed([named(u) for u in moved[1:]])}" if moved[1:] else ""
    text = f"{{ship}} recoils {number(way.steps[unit.code])} SL{why}{pushed}."
    turn.tell("recoil", rule, text, unit, weight=Weight.MINOR if pushed or why else Weight.DETAIL)


def pursue(turn: SeaTurn, winner: Unit, support: Unit | None, distance: float) -> None:
    table = turn.table
    run, met = _waters(table, winner).room(winner.pose, distance)
    winner.go(winner.pose.ahead(run))
    if support:
        support.go(support.pose.ahead(_waters(table, support).room(support.pose, run)[0]))
    text = f"{{ship}} pursues {number(run)} SL" + (f" with {named(support)}" if support else "")
    if met:
        text += f", and stops at {named(table.ships[met]) if met in table.ships else met}"
    turn.tell("pursuit", "7.9", f"{text}.", winner)
