"""Find a move that ends lined up on an enemy, or the reason that there is none."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

import shapely

from rules.games.trierarch.play.bases import FACES, GRAZE, SIDE, berth, may_strike, parallel, square
from rules.games.trierarch.play.formation import Formation, Leg, Legs, tidied, widest_wheel
from rules.games.trierarch.play.groups import Group
from rules.games.trierarch.play.manoeuvre import Manoeuvre, Move
from rules.games.trierarch.play.obstacles import EDGE, LAND, Passage, Waters
from rules.games.trierarch.play.zones import ZONE, Zones
from rules.games.trierarch.ship import Unit
from rules.sea.geometry import Pose, Shape, relative, turn_between, within
from rules.sea.terrain import land
from rules.words import number

# The first wheels that are tried, where one wheel alone will not line up.
_OPENINGS = (0, *(hand * a for a in (3, 6, 10, 15, 22, 30, 45, 60, 75, 90) for hand in (-1, 1)))
_NUDGES = (0, -20, 20, -45, 45)
_MOST_STRIKERS = 3
_MOST_TRIES = 16
_MOST_LONG_TRIES = 24
# In moves, over the straight distance.
_MOST_DETOUR = 4


def gap_to(group: Group, enemy: Unit) -> float:
    """Between the nearest centres."""
    return round(min(math.dist(unit.pose.point, enemy.pose.point) for unit in group), 2)


def in_reach(helm: Manoeuvre) -> list[Unit]:
    """The enemies that are not plainly too far off to strike, the nearest first."""
    gaps = {code: gap_to(helm.group, enemy) for code, enemy in helm.enemies.items()}
    near = (code for code in gaps if gaps[code] <= helm.pace + SIDE + helm.book.moving.slide)
    return [helm.enemies[code] for code in sorted(near, key=gaps.__getitem__)]


def penned_by(helm: Manoeuvre, move: Move) -> Unit | None:
    """A friend in a fight, or about to be, that this move would leave with no room to recoil."""
    table, side, depth = helm.table, helm.group[0].side, helm.book.combat.recoil
    reach = helm.pace + depth + 2 * SIDE
    near = (each for unit in helm.group for each in table.around(unit, reach))
    for friend in {each.code: each for each in near if each.side == side}.values():
        across = [end for end in move.ends.values() if not parallel(end, friend.pose)]
        if across and _faces_an_enemy(helm, friend):
            room = square(friend.pose.ahead(-depth), GRAZE)
            if any(square(end).intersects(room) for end in across):
                return friend
    return None


def _faces_an_enemy(helm: Manoeuvre, unit: Unit) -> bool:
    """One is before it, and within his move of it."""
    types = helm.book.types
    for other in helm.table.around(unit, max(each.speed for each in types.values()) + 2 * SIDE):
        forward, aside = relative(unit.pose, other.pose.point)
        before = (
            forward > 0 and within(forward - SIDE, types[other.kind].speed) and abs(aside) < SIDE
        )
        if before and other.side != unit.side:
            return True
    return False


class Attack:
    def __init__(self, helm: Manoeuvre, target: Unit) -> None:
        self.helm, self.target = helm, target
        # Where the group's front could line up now, and where only other units prevent it.
        self.goals: list[Pose] = []
        self.crowded: list[Pose] = []
        self._fouled = self._blocked = ""
        # The same for every unit of its front: after a long wheel, any may be the nearest.
        self._all_goals: list[Pose] = []
        body, poses = helm.body, helm.body.poses()
        nearest = sorted(
            (code for code in poses if not _screened(body, code)),
            key=lambda code: round(math.dist(poses[code].point, target.pose.point), 2),
        )
        for face in FACES:
            for place, code in enumerate(nearest):
                goal = body.placing(code, berth(target.pose, face))
                turn = abs(turn_between(body.front.heading, goal.front.heading))
                if may_strike(poses[code], target.pose, face) and within(turn, 135):
                    fouled = helm.waters.under(*goal.poses().values())
                    self._fouled = self._fouled or fouled
                    if not fouled:
                        self._all_goals.append(goal.front)
                    if place < _MOST_STRIKERS and fouled not in (LAND, EDGE):
                        (self.crowded if fouled else self.goals).append(goal.front)

    def ways(self, allowance: float, goals: Sequence[Pose]) -> list[Legs]:
        """Every way found to line up, if nothing were in the way. The shortest come first."""
        body, rule = self.helm.body, self.helm.book.moving
        goals = [goal for goal in goals if within(body.least_to(goal, rule.slide), allowance)]
        return [
            legs
            for legs in _ways(body, goals, min(allowance, self.helm.pace), rule.slide)
            if within(body.length(*legs), allowance) and within(widest_wheel(legs), rule.wheel)
        ]

    def clear_way(self, astern: float = 0) -> Legs:
        """A way of several moves, from this far astern, that neither land nor the enemy bars."""
        helm, body = self.helm, self.helm.body.after(Leg("ahead", -astern))

        def clear(legs: Legs) -> bool:
            if _overland(land(helm.table.chart), body, legs):
                return False
            waters, zones = self._lasting_obstacles
            made, _ = waters.sweep(body, legs)
            return _arrives(body, made, legs) and not any(
                zones.trespasses(start, move) for start, move in _moves(body, legs, helm.pace)
            )

        ways = _ways(body, self._all_goals, math.inf, helm.book.moving.slide)
        longest = math.dist(body.front.point, self.target.pose.point) + _MOST_DETOUR * helm.pace
        short = (legs for legs in ways[:_MOST_LONG_TRIES] if body.length(*legs) <= longest)
        return next(filter(clear, short), ())

    @cached_property
    def _lasting_obstacles(self) -> tuple[Waters, Zones]:
        """Friends are left out: they will have moved on, or can be ordered to."""
        table = self.helm.table
        poses = {unit.code: unit.pose for unit in table.in_play(self.target.side)}
        return Waters(table.chart, poses), Zones(
            poses, self.helm.waters, self.helm.book.moving.zone
        )

    def strike(self) -> Move | None:
        """The move into contact, if there is one this turn."""
        helm = self.helm
        for way in self.ways(helm.pace, self._all_goals)[:_MOST_TRIES]:
            for legs in _slides(way):
                if not (fault := self._fault(legs)):
                    return helm.finish(Passage(legs))
                self._blocked = self._blocked or fault
        # Close in, the only way may be to touch first and wheel on the point of contact.
        reach = helm.pace + helm.book.moving.slide
        near = any(math.dist(helm.body.front[:2], goal[:2]) <= reach for goal in self.goals)
        for angle in _NUDGES if near else ():
            legs = helm.body.fit([Leg("wheel", angle), Leg("ahead", helm.pace)], helm.pace)
            run = helm.waters.pass_along(helm.body, legs).legs
            if lined := helm.lined_up(run, None if run else SIDE, self.target):
                return helm.finish(Passage(lined))
        return None

    def _fault(self, legs: Legs) -> str:
        helm, body = self.helm, self.helm.body
        made, met = helm.waters.sweep(body, legs)
        if not _arrives(body, made, legs):
            return met
        if flank := helm.barred_flank(legs):
            return flank
        return next((f"{ZONE} {owner}" for owner in helm.trespasses(legs)), "")

    @cached_property
    def approaches(self) -> list[Legs]:
        """Ways that take more than one move."""
        return self.ways(math.inf, self.goals)

    def why_not(self) -> str:
        """Asked once `strike` has failed, or the target is out of reach."""
        if self._blocked:
            return f"{self._blocked} is in the way"
        if not (ways := self.approaches):
            if self._fouled and not self._all_goals:
                return f"{self._fouled} leaves no room to line up"
            if self.helm.body.width > SIDE:
                return "no wheel from here lines up so wide a front"
            return "no wheel from here lines up"
        needed = min(self.helm.body.length(*legs) for legs in ways)
        return f"lining up takes {number(needed, 2)} SL, and the move is {number(self.helm.pace)}"


def _ways(body: Formation, goals: Sequence[Pose], first_wheel: float, slide: float) -> list[Legs]:
    found = []
    for angle in _OPENINGS if goals else ():
        opening = tidied(Leg("wheel", angle))
        if body.length(*opening) > first_wheel:
            break
        turned = body.after(*opening)
        for goal in goals:
            for rest in turned.ways_to(goal, slide):
                legs = (*opening, *rest)
                aside = sum(abs(leg.amount) for leg in legs if leg.kind == "slide")
                found.append((round(body.length(*legs) + aside / 4 + len(legs) / 20, 2), legs))
    return [legs for _, legs in sorted(found, key=lambda each: each[0])]


def _overland(shore: Shape, body: Formation, legs: Legs) -> bool:
    """A quick test that spares sweeping every base along a way that plainly runs aground."""
    for leg in legs:
        if leg.kind == "ahead" and leg.amount > SIDE:
            pose = next(iter(body.poses().values()))
            ends = [pose.ahead(far).point for far in (SIDE, leg.amount)]
            if shore.intersects(shapely.linestrings(ends)):
                return True
        body = body.after(leg)
    return False


def _arrives(body: Formation, made: Legs, legs: Legs) -> bool:
    return within(math.dist(body.after(*made).front.point, body.after(*legs).front.point), 0)


def _moves(body: Formation, legs: Legs, pace: float) -> Iterator[tuple[Formation, Legs]]:
    """A long way a move at a time, each with its start: zones of control judge each by itself."""
    while move := body.fit(legs, pace):
        yield body, move
        last = legs[len(move) - 1]
        rest = Leg(last.kind, last.amount - move[-1].amount)
        body, legs = body.after(*move), tidied(rest, *legs[len(move) :])


def _slides(legs: Legs) -> Iterator[Legs]:
    """A gap between two other bases can be entered only by sliding first."""
    yield legs
    if [leg.kind for leg in legs[-2:]] == ["ahead", "slide"]:
        yield (*legs[:-2], legs[-1], legs[-2])


def _screened(body: Formation, code: str) -> bool:
    forward, across = body.places[code]
    return any(f > forward and abs(s - across) < SIDE / 2 for f, s in body.places.values())
