"""Turn a plotted order into a move, mend an illegal move, and write it as an order."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from rules.battle.play.courses import Course
from rules.games.medieval.play.speed import Move, Pace, Stretch, length
from rules.games.medieval.ship import Vessel
from rules.orders.language import AHEAD, BACK, PORT, STARBOARD
from rules.orders.order import Clause
from rules.orders.parse import MOST_LEGS
from rules.sea.geometry import turn_between, within
from rules.sea.legs import Leg
from rules.sea.traffic import Traffic


@dataclass(frozen=True)
class Charge(Course):
    """A course at attack speed."""


def plot(clauses: Sequence[Clause], pace: Pace) -> list[Stretch]:
    """Runs marked `full` share what the others leave of her move, short of attack speed."""
    most = abs(pace.allowance(_stretches(clauses, 1, 1)))
    spare = most - abs(length(_stretches(clauses, 0, most / 2)))
    fulls = sum(clause.amount == "full" for clause in clauses)
    return _stretches(clauses, max(0, spare) / (fulls or 1), most / 2)


def _stretches(clauses: Sequence[Clause], full: float, half: float) -> list[Stretch]:
    move: list[Stretch] = []
    for clause in clauses:
        amount = clause.amount or 0
        if isinstance(amount, str):
            amount = full if amount == "full" else half
        amount *= -1 if clause.verb in (BACK, PORT) else 1
        if clause.verb in (PORT, STARBOARD):
            if amount:
                move.append(Stretch(amount, 0))
        elif move and move[-1].distance * amount >= 0:
            move[-1] = Stretch(move[-1].angle, move[-1].distance + amount)
        elif amount:
            move.append(Stretch(0, amount))
    return move


def needs_attack_speed(pace: Pace, move: Move) -> bool:
    return length(move) > 0 and not within(length(move), pace.allowance(move))


def closes_to_contact(pace: Pace, legs: Sequence[Leg]) -> bool:
    """Whether it meets an enemy, either where she lies or on the course that she is keeping."""
    ship, run = pace.ship, sum(abs(leg.distance) for leg in legs)
    near = (
        s
        for s in pace.table.enemies(ship)
        if ship.is_within(s, run + abs(s.way) + ship.hull.length)
    )
    ships: list[Vessel] = [ship, *near]
    traffic = Traffic(pace.table.coast, [(s.code, s.hull, s.pose) for s in ships])
    fouls = [traffic.first_foul(ship.code, legs)]
    for enemy in ships[1:]:
        traffic.expect(enemy.code, [Leg(enemy.way, time=1)])
    fouls.append(traffic.first_foul(ship.code, legs))
    return any(foul and foul[1] in pace.table.ships for foul in fouls)


def mend(pace: Pace, move: Move) -> list[Stretch]:
    """The legal move nearest to this one: wide turns are swept, and the rest is cut to fit."""
    if length(move) < 0:
        return pace.fit(move)
    helm, wind = pace.book.helm, pace.book.wind
    swept: list[Stretch] = []
    heading = pace.ship.pose.heading
    for angle, distance in move:
        if not pace.ship.rudder:
            angle = 0
        elif not pace.sails_on(heading + angle):
            off = turn_between(pace.table.wind, heading + angle)
            angle = math.trunc(
                turn_between(heading, pace.table.wind + math.copysign(wind.arc, off))
            )
        heading += angle
        while abs(angle) > helm.sweep:
            swept.append(Stretch(math.copysign(helm.sweep, angle), helm.leg))
            angle -= swept[-1].angle
        swept.append(Stretch(angle, max(distance, helm.leg if angle else 0)))
    return pace.fit(swept[: MOST_LEGS // 2])


def clauses_of(move: Move) -> tuple[Clause, ...]:
    clauses = []
    for angle, distance in move:
        clauses.append(Clause(STARBOARD if angle > 0 else PORT, round(abs(angle), 3)))
        clauses.append(Clause(AHEAD if distance > 0 else BACK, round(abs(distance), 3)))
    return tuple(clause for clause in clauses if clause.amount)
