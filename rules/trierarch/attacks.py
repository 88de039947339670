"""Finding a move that ends lined up on an enemy, or the reason that there is none."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from rules.sea.geometry import Pose, turn_between, within
from rules.trierarch.bases import FACES, SIDE, berth, may_strike
from rules.trierarch.formation import Formation, Leg, Legs, tidied, widest_wheel
from rules.trierarch.manoeuvre import Manoeuvre, Move
from rules.trierarch.unit import Unit
from rules.trierarch.waters import EDGE, LAND, Passage
from rules.words import number

# The first wheels that are tried, where one wheel alone will not line up.
_OPENINGS = (0, *(hand * a for a in (3, 6, 10, 15, 22, 30, 45, 60, 75, 90) for hand in (-1, 1)))
_NUDGES = (0, -20, 20, -45, 45)
_MOST_STRIKERS = 3
_MOST_TRIES = 16


class Attack:
    def __init__(self, helm: Manoeuvre, target: Unit) -> None:
        self.helm, self.target = helm, target
        # Where the group's front could line up now, and where only other units prevent it.
        self.goals: list[Pose] = []
        self.crowded: list[Pose] = []
        self._fouled = ""
        body, poses = helm.body, helm.body.poses()
        nearest = sorted(
            (code for code in poses if not _screened(body, code)),
            key=lambda code: round(math.dist(poses[code].point, target.pose.point), 2),
        )
        for face in FACES:
            for code in nearest[:_MOST_STRIKERS]:
                goal = body.placing(code, berth(target.pose, face))
                turn = abs(turn_between(body.front.heading, goal.front.heading))
                if may_strike(poses[code], target.pose, face) and within(turn, 135):
                    fouled = helm.waters.under(*goal.poses().values())
                    self._fouled = self._fouled or fouled
                    if fouled not in (LAND, EDGE):
                        (self.crowded if fouled else self.goals).append(goal.front)

    def ways(self, allowance: float, goals: Sequence[Pose]) -> list[Legs]:
        """Every way found to line up, if nothing were in the way. The shortest come first."""
        body, rule, found = self.helm.body, self.helm.book.moving, []
        goals = [g for g in goals if math.dist(body.front[:2], g[:2]) <= allowance + SIDE]
        for angle in _OPENINGS if goals else ():
            opening = tidied(Leg("wheel", angle))
            if body.length(*opening) > min(allowance, self.helm.pace):
                break
            turned = body.after(*opening)
            for goal in goals:
                for rest in turned.ways_to(goal, rule.slide):
                    legs = (*opening, *rest)
                    length = body.length(*legs)
                    if within(length, allowance) and within(widest_wheel(legs), rule.wheel):
                        aside = sum(abs(leg.amount) for leg in legs if leg.kind == "slide")
                        found.append((round(length + aside / 4 + len(legs) / 20, 2), legs))
        return [legs for _, legs in sorted(found, key=lambda each: each[0])]

    def strike(self) -> Move | str:
        """The move into contact, or why there is none this turn."""
        helm, blocked = self.helm, ""
        for way in self.ways(helm.pace, self.goals)[:_MOST_TRIES]:
            for legs in _slides(way):
                if not (fault := self._fault(legs)):
                    return helm.finish(Passage(legs))
                blocked = blocked or fault
        # Close in, the only way may be to touch first and wheel on the point of contact.
        reach = helm.pace + helm.book.moving.slide
        near = any(math.dist(helm.body.front[:2], goal[:2]) <= reach for goal in self.goals)
        for angle in _NUDGES if near else ():
            legs = helm.body.fit([Leg("wheel", angle), Leg("ahead", helm.pace)], helm.pace)
            run = helm.waters.pass_along(helm.body, legs).legs
            if lined := helm.lined_up(run, None if run else SIDE, self.target):
                return helm.finish(Passage(lined))
        return f"{blocked} is in the way" if blocked else self._why_not()

    def _fault(self, legs: Legs) -> str:
        helm, body = self.helm, self.helm.body
        made, met = helm.waters.sweep(body, legs)
        short = math.dist(body.after(*made).front.point, body.after(*legs).front.point)
        if not within(short, 0):
            return met
        if flank := helm.barred_flank(legs):
            return flank
        return next((f"the zone of control of {owner}" for owner in helm.trespasses(legs)), "")

    @cached_property
    def approaches(self) -> list[Legs]:
        """Ways that take more than one move."""
        return self.ways(math.inf, self.goals)

    def _why_not(self) -> str:
        if not (ways := self.approaches):
            if self._fouled:
                return f"{self._fouled} leaves no room to line up"
            return "no wheel from here lines up"
        needed = min(self.helm.body.length(*legs) for legs in ways)
        return f"lining up takes {number(needed, 2)} SL, and the move is {number(self.helm.pace)}"


def _slides(legs: Legs) -> Iterator[Legs]:
    """A gap between two other bases can be entered only by sliding first."""
    yield legs
    if [leg.kind for leg in legs[-2:]] == ["ahead", "slide"]:
        yield (*legs[:-2], legs[-1], legs[-2])


def _screened(body: Formation, code: str) -> bool:
    forward, across = body.places[code]
    return any(f > forward and abs(s - across) < SIDE / 2 for f, s in body.places.values())
