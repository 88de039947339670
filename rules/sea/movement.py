"""Move all ships at once, in small steps, each until she runs into something."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from rules.sea.contact import (
    Body,
    Contact,
    Meeting,
    Motion,
    Obstacle,
    Touch,
    fend_off,
    glance,
    meeting,
)
from rules.sea.gaps import SKIN, Gaps, Pair, PoseList
from rules.sea.geometry import (
    Floats,
    Hull,
    Point,
    Pose,
    Shape,
    stored,
    turn_between,
)
from rules.sea.legs import Leg, run, split, track, waypoints
from rules.sea.terrain import OUTWARD, Chart, Edge

# No part of a hull moves further in a step: well under the narrowest beam.
_STRIDE = 0.12
_FEWEST_STEPS = 32
_HALVINGS = 7
_MOST_FENDS = 3

Glances = Callable[[Touch, Touch], bool]


@dataclass(frozen=True)
class Mover:
    """A ship, and the move that she means to make."""

    code: str
    hull: Hull
    pose: Pose
    # Their times add up to one turn, or less.
    legs: Sequence[Leg] = ()
    # The edge that she leaves the table by, if she reaches it.
    exit: Edge | None = None
    # A ship adrift leaves by any edge.
    adrift: bool = False
    # Ships of one party are tied together: when one stops, all do.
    party: str | None = None

    def leaves_by(self, obstacle: Touch | Obstacle) -> bool:
        return obstacle == self.exit or (self.adrift and obstacle in OUTWARD)


@dataclass(frozen=True)
class Passage:
    """Where a ship's move ended, and the track that she left."""

    pose: Pose
    wake: tuple[Point, ...]
    # The speed that she ends the turn with. Negative is astern.
    way: float
    left: bool


@dataclass(frozen=True)
class Movement:
    passages: dict[str, Passage]
    contacts: list[Contact]


def move_together(movers: Sequence[Mover], chart: Chart, glances: Glances) -> Movement:
    """Make every move at once, and report the contacts.

    `glances` says whether a ship striking another slides along her instead of stopping.
    """
    if not movers:
        return Movement({}, [])
    return Seaway(movers, chart, glances).move()


@dataclass
class _Underway:
    mover: Mover
    # The legs that she began at the moment `since`, and those done before it.
    legs: list[Leg]
    since: float = 0.0
    done: list[Leg] = field(default_factory=list)
    stopped: bool = False
    left: bool = False
    fends: int = 0
    glanced: set[str] = field(default_factory=set)

    def progress(self, time: float) -> tuple[list[Leg], list[Leg]]:
        done, to_do = split(self.legs, time - self.since)
        return self.done + done, to_do

    def passage(self, pose: Pose) -> Passage:
        legs = self.done + self.legs
        points = [stored(each.point) for each in waypoints(self.mover.pose, legs)[:-1]]
        points.append(stored(pose.point))
        wake = tuple(p for i, p in enumerate(points) if i == 0 or p != points[i - 1])
        straight = [leg.distance for leg in legs if leg.distance]
        way = 0.0 if self.stopped else sum(d for d in straight if d * straight[-1] > 0)
        return Passage(pose.stored(), wake if len(wake) > 1 else (), round(way, 3), self.left)


class Seaway:
    """Every ship's move, advanced together a step at a time."""

    def __init__(self, movers: Sequence[Mover], chart: Chart, glances: Glances) -> None:
        self.ships = [_Underway(mover, list(mover.legs)) for mover in movers]
        self.glances = glances
        self.contacts: list[Contact] = []
        self.poses = np.array([mover.pose for mover in movers], dtype=float)
        self.step, self.time = 0, 0.0
        self.times = np.linspace(0, 1, _steps(movers) + 1)[1:]
        self.tracks = np.repeat(self.poses[None], len(self.times), axis=0)
        for index, mover in enumerate(movers):
            if mover.legs:
                self.tracks[:, index] = track(mover.pose, mover.legs, self.times)
        self.gaps = Gaps([mover.hull for mover in movers], self.poses, self.tracks, chart)
        self.obstacles = self.gaps.obstacles

    def next_watched(self) -> float:
        """The first step in which anything could happen."""
        return self.gaps.next_due()

    def move(self) -> Movement:
        times = self.times.tolist()
        while self.step < len(times):
            step = int(min(self.next_watched(), len(times) - 1))
            if step > self.step:
                self.step, self.poses, self.time = (
                    step,
                    self.tracks[step - 1].copy(),
                    times[step - 1],
                )
            # Each pass ends the step, halts a ship or uses up one of her few diversions.
            while self.advance(self.tracks[self.step].copy(), times[self.step]):
                pass
            self.step += 1
        passages = {
            ship.mover.code: ship.passage(Pose(*pose))
            for ship, pose in zip(self.ships, self.poses.tolist(), strict=True)
        }
        return Movement(passages, self.contacts)

    def advance(self, wanted: Floats, time: float) -> bool:
        """Move everyone to `wanted`, or as far as the first contact. True if there was one."""
        start, gaps = self.poses, self.gaps
        before, after = start.tolist(), wanted.tolist()
        near = gaps.at_risk(self.step, after)
        clashing = gaps.clashes([pair for pair in near if near[pair] < SKIN], before, after)
        if not clashing:
            self.poses, self.time = wanted, time
            return False
        motion = wanted - start
        clear, first = self._first_clash(clashing, clashing, before, motion)
        # Others may graze on the way there, though they would be clear by the step's end.
        others = [pair for pair in near if pair not in clashing]
        if clear and gaps.clashes(others, before, (start + motion * clear).tolist()):
            clear, first = self._first_clash([*near], clashing, before, motion)
        self.poses = start + motion * clear
        self.time += (time - self.time) * clear
        self.meet(first, motion)
        return True

    def _first_clash(
        self, pairs: list[Pair], clashing: list[Pair], before: PoseList, motion: Floats
    ) -> tuple[float, list[Pair]]:
        """The share of the motion that these pairs can make, and which of them then clash."""
        clear, blocked = 0.0, 1.0
        for _ in range(_HALVINGS):
            share = (clear + blocked) / 2
            if found := self.gaps.clashes(pairs, before, (self.poses + motion * share).tolist()):
                blocked, clashing = share, found
            else:
                clear = share
        return clear, clashing

    def meet(self, pairs: Sequence[Pair], motion: Floats) -> None:
        # Every contact of this instant is judged before any takes effect, so none comes first.
        changes: dict[int, list[Leg]] = {}
        poses = self.poses.tolist()
        for bodies in pairs:
            one, other = self.gaps.shapes(bodies, poses)
            met = meeting(self.body(bodies[0], one, motion), self.body(bodies[1], other, motion))
            for index, legs in self.judge(bodies, met, motion).items():
                # Two things in her way at once leave no way round.
                changes[index] = [] if index in changes else legs
        halted = {self.ships[index].mover.party for index in changes} - {None}
        changes |= {i: [] for i, ship in enumerate(self.ships) if ship.mover.party in halted}
        for index, legs in changes.items():
            ship = self.ships[index]
            ship.done, _ = ship.progress(self.time)
            ship.legs, ship.since, ship.stopped = legs, self.time, not legs
            if legs:
                self.tracks[:, index] = track(Pose(*poses[index]), legs, self.times, self.time)
            else:
                self.tracks[:, index] = poses[index]
                self.gaps.halt(index)
            if ship.left:
                self.gaps.forget(index)
        if diverted := [index for index, legs in changes.items() if legs]:
            self.gaps.set_off(diverted, self.poses, self.tracks, self.step)

    def body(self, index: int, shape: Shape, motion: Floats) -> Body:
        if index >= len(self.ships):
            return Body(shape)
        return Body(shape, self.poses[index].tolist(), motion[index].tolist())

    def judge(self, bodies: tuple[int, int], met: Meeting, motion: Floats) -> dict[int, list[Leg]]:
        """Record a contact. Returns the new legs of each ship that ran into the other."""
        at, normals = met.at, dict(zip(bodies, met.normals, strict=True))
        speeds = dict(zip(bodies, met.speeds, strict=True))
        ships = [index for index in bodies if index < len(self.ships)]
        closing = [i for i in ships if speeds[i] > 1e-7] or [i for i in ships if motion[i].any()]
        touches = {i: self.touch(i, at, i in closing) for i in ships}
        other = touches.get(bodies[1]) or self.obstacles[bodies[1] - len(self.ships)]
        glancing = [i for i in closing if self.may_glance(i, touches)]
        changes: dict[int, list[Leg]] = {}
        for index in closing:
            ship, touch = self.ships[index], touches[index]
            _, to_do = ship.progress(self.time)
            if ship.mover.leaves_by(other):
                ship.left, changes[index] = True, []
            elif ship.mover.party:
                changes[index] = []
            elif index in glancing:
                changes[index] = self.sheer(index, touches, both=len(glancing) == 2)
            elif touch.motion == "turning" and touch.part != "bow" and ship.fends < _MOST_FENDS:
                ship.fends += 1
                changes[index] = fend_off(touch.pose, ship.mover.hull, to_do, normals[index])
            else:
                changes[index] = []
        stopped = frozenset(touches[i].code for i in closing if not changes[i])
        glanced = frozenset(touches[i].code for i in glancing)
        if stopped or glanced:
            contact = Contact(self.time, stored(at), touches[bodies[0]], other)
            self.contacts.append(replace(contact, stopped=stopped, glanced=glanced))
        return changes

    def touch(self, index: int, at: Point, closing: bool) -> Touch:
        ship, pose = self.ships[index], Pose(*self.poses[index].tolist())
        done, to_do = ship.progress(self.time)
        part = ship.mover.hull.part(pose, at)
        return Touch(ship.mover.code, pose, part, closing, _motion(to_do), run(done))

    def may_glance(self, index: int, touches: dict[int, Touch]) -> bool:
        return any(
            touches[index].bow_on
            and not self.ships[index].mover.party
            and struck.code not in self.ships[index].glanced
            and self.glances(touches[index], struck)
            for other, struck in touches.items()
            if other != index
        )

    def sheer(self, index: int, touches: dict[int, Touch], both: bool) -> list[Leg]:
        ship, pose = self.ships[index], touches[index].pose
        other = next(i for i in touches if i != index)
        struck = touches[other].pose
        ship.glanced.add(touches[other].code)
        keel = struck.heading
        if both:
            keel += ((turn_between(keel, pose.heading) + 90) % 180 - 90) / 2
        _, to_do = ship.progress(self.time)
        return glance(pose, ship.mover.hull, to_do, struck, self.ships[other].mover.hull, keel)


def _motion(to_do: Sequence[Leg]) -> Motion:
    if not to_do:
        return "still"
    if to_do[0].distance:
        return "ahead" if to_do[0].distance > 0 else "astern"
    return "turning" if to_do[0].angle else "drifting"


def _steps(movers: Sequence[Mover]) -> int:
    speeds = [
        (
            abs(leg.distance)
            + math.hypot(*leg.slip)
            + math.radians(abs(leg.angle)) * each.hull.radius
        )
        / leg.time
        for each in movers
        for leg in each.legs
        if leg.time
    ]
    return max(_FEWEST_STEPS, math.ceil(max(speeds, default=0) / _STRIDE))
