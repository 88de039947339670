"""Find the ships that move as a column, and so gain its extra inch.

Any ships in file that go straight on count, whether or not they were ordered into column.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.battle.play.courses import Course, goal_of
from rules.games.ancient.play.formations import ONE_HEADING, in_file
from rules.games.ancient.play.plotting import inches_asked
from rules.games.ancient.play.sailing import feigning, rows, speed_on
from rules.games.ancient.ship import AncientView, Galley
from rules.games.ancient.verbs import CAST_OFF, SWIPE, TOW
from rules.orders.close_action import RAM
from rules.orders.language import AHEAD, WITHDRAW
from rules.orders.order import Order
from rules.sea.geometry import TOLERANCE, bearing, relative, turn_between, within


@dataclass(frozen=True)
class InColumn(Course):
    """A course at the pace of a column."""


class Column(NamedTuple):
    ships: list[str]
    pace: float


class Run(NamedTuple):
    """A ship that means to go straight on: her own speed, and the distances that would do."""

    ship: Galley
    speed: float
    least: float
    most: float


def own_speed(view: AncientView, ship: Galley) -> float:
    return speed_on(view, ship, ship.pose.heading) if ship.mast_up else ship.helm(view.book).ahead


def bonus(view: AncientView, ship: Galley) -> float:
    """What a column would add to her speed. A sail must be drawing, and a tow has its own pace."""
    table = view.table
    becalmed = ship.mast_up and rows(view, ship, ship.pose.heading)
    if not table.options.formations or becalmed or table.tow_of(ship):
        return 0
    return view.book.formation.column_bonus


def bonus_at_hand(view: AncientView, ship: Galley) -> float:
    """The same, if she stands in file with a friend."""
    gap = view.book.formation.gap
    near = view.table.about(ship, gap + TOLERANCE)
    friends = [other for other in near if other.in_play and other.side == ship.side]
    filed = any(in_file(ship, other, gap) or in_file(other, ship, gap) for other in friends)
    return bonus(view, ship) if filed else 0


def straight_ahead(view: AncientView, order: Order) -> float | None:
    """The inches of a plotted move that only goes ahead. They are infinite for `ahead full`."""
    clauses = [clause for clause in order.clauses if clause.verb is not CAST_OFF]
    if not clauses or any(clause.verb is not AHEAD for clause in clauses):
        return None
    speed = own_speed(view, view.table.ships[order.ship])
    return sum(math.inf if c.amount == "full" else inches_asked(c, speed) for c in clauses)


def needs_column(view: AncientView, order: Order) -> bool:
    """Whether she is told to go further than she can alone, and no further than in a column."""
    ship, asked = view.table.ships[order.ship], straight_ahead(view, order)
    if asked is None or within(asked, speed := own_speed(view, ship)):
        return False
    return within(asked, speed + bonus_at_hand(view, ship))


def columns(
    view: AncientView, moves: Sequence[Order], settled: Mapping[str, Course]
) -> dict[str, Column]:
    """Each ship's column. `settled` are the courses of groups, which others may follow or lead."""
    runs = [run for order in moves if (run := _run(view, order))]
    for code, course in settled.items():
        if len(course.legs) == 1 and (inches := course.legs[0].distance) > 0:
            ship = view.table.ships[code]
            runs.append(Run(ship, own_speed(view, ship), inches, inches))
    found = (each for file in _files(view, runs) for each in _keeping_together(view, file))
    return {code: column for column in found for code in column.ships}


def _run(view: AncientView, order: Order) -> Run | None:
    ship = view.table.ships[order.ship]
    if not (extra := bonus(view, ship)):
        return None
    speed = own_speed(view if order.verb.leg else feigning(view, ship), ship)
    if not order.verb.leg:
        return Run(ship, speed, 0, min(speed + extra, _sea_room(view, ship, order)))
    if (asked := straight_ahead(view, order)) is None:
        return None
    return Run(ship, speed, 0 if asked == math.inf else asked, min(asked, speed + extra))


def _sea_room(view: AncientView, ship: Galley, order: Order) -> float:
    """How far her captain would go without turning. One who means to strike works round."""
    goal = goal_of(view.table, ship, order)
    off = abs(turn_between(ship.pose.heading, bearing(ship.pose.point, goal)))
    if order.verb in (RAM, SWIPE, TOW) or off > ONE_HEADING:
        return 0
    if target := view.table.ships.get(order.target or ""):
        return ship.range_to(target) - abs(target.way)
    return math.inf if order.verb is WITHDRAW else relative(ship.pose, goal)[0]


def _files(view: AncientView, runs: list[Run]) -> Iterator[list[Run]]:
    """From each leader back."""
    gap = view.book.formation.gap
    astern = {a.ship.code: b for a in runs for b in runs if in_file(a.ship, b.ship, gap)}
    followers = {run.ship.code for run in astern.values()}
    for file in ([run] for run in runs if run.ship.code not in followers):
        while follower := astern.get(file[-1].ship.code):
            file.append(follower)
        yield file


def _keeping_together(view: AncientView, file: list[Run]) -> Iterator[Column]:
    groups = [file[:1]]
    for run in file[1:]:
        if _pace(view, [*groups[-1], run]):
            groups[-1].append(run)
        else:
            groups.append([run])
    for group in (each for each in groups if len(each) > 1):
        yield Column([run.ship.code for run in group], _pace(view, group))


def _pace(view: AncientView, group: list[Run]) -> float:
    """How far they all go, or 0 if that gains nothing or is not what one of them was told."""
    leader, pace = group[0], min(run.most for run in group)
    # She waits for a slower ship only if they have been named as one formation.
    formation = view.table.formation_of(leader.ship)
    named = formation and group[-1].ship.code in formation.ships
    least = max(0 if named else min(leader.speed, leader.most), *(run.least for run in group))
    gains = not within(pace, min(run.speed for run in group))
    return pace if gains and within(least, pace) else 0
