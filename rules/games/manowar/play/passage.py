"""Move one ship along a course, among ships that lie still, until something stops her."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rules.games.manowar.book import Moving
from rules.games.manowar.play.drives import Course, Segment, in_contact, turning_radius
from rules.games.manowar.ship import Warship, WarView
from rules.sea.clearance import gap
from rules.sea.geometry import (
    TOLERANCE,
    Hull,
    Point,
    Pose,
    outline,
    relative,
    stored,
    toward,
    within,
)
from rules.sea.legs import Leg
from rules.sea.movement import Mover, Passage, move_together
from rules.sea.plane import touching_point
from rules.sea.terrain import Edge

# A curve is followed in chords of this many degrees at most.
_CHORD = 11.25
# The sea lets a pure pivot edge away from what it swings into. With any headway it is stopped.
_HEADWAY = 1e-9
# A turn that is stopped within this has not begun.
_AT_ONCE = 0.2


@dataclass(frozen=True)
class Voyage:
    """What comes of following a course. `befall` applies it to the ship."""

    course: Course
    passage: Passage
    # What stopped her: a ship's code, "land" or an edge of the table.
    struck: str = ""
    at: Point | None = None
    # If her bow struck a ship: how far off that ship her straight run began, or 0 in a turn.
    run: float | None = None

    @property
    def aback(self) -> bool:
        return self.course.aback and not self.struck

    def befall(self, ship: Warship) -> None:
        ship.pose, ship.wake, ship.way = self.passage.pose, self.passage.wake, self.passage.way
        ship.aback = self.aback
        ship.aground = self.struck == "land" and not ship.aground


def legs_of(
    start: Pose, course: Course, fending: bool = False, ease: float = 0
) -> list[tuple[Leg, Segment]]:
    """Timed legs, each with the step that it is part of. She first moves `ease` to starboard."""
    moving, pose, legs = course.helm.moving, start, []
    if ease:
        aside = toward((0, 0), start.heading + 90, ease)
        legs.append((Leg(time=abs(ease), slip=aside), course.steps[0]))
    for step in course.steps:
        if step.kind == "run":
            legs.append((Leg(step.amount, time=abs(step.amount)), step))
        elif step.kind != "curve":
            time = abs(step.amount) * moving.per_degree
            legs.append((Leg(0 if fending else _HEADWAY, step.amount, time), step))
        else:
            count = math.ceil(abs(step.amount) / _CHORD)
            chord, here = Segment("curve", step.amount / count), pose
            length = abs(chord.amount) * moving.per_degree
            for _ in range(count):
                there, straight = chord.after(here, moving), here.ahead(length)
                slip = (there.x - straight.x, there.y - straight.y)
                legs.append((Leg(length, chord.amount, length, slip), step))
                here = there
        pose = step.after(pose, moving)
    whole = sum(leg.time for leg, _ in legs)
    return [(Leg(d, a, time / whole, slip), step) for (d, a, time, slip), step in legs]


def wake_of(start: Pose, steps: Sequence[Segment], moving: Moving) -> list[Point]:
    pose, wake = start, [start.point]
    for step in steps:
        count = math.ceil(abs(step.amount) / _CHORD) if step.kind == "curve" else 1
        chord = Segment(step.kind, step.amount / max(1, count))
        for _ in range(count):
            pose = chord.after(pose, moving)
            wake.append(pose.point)
    return wake


def plain_voyage(
    ship: Warship, course: Course, steps: Sequence[Segment], end: Pose, met: Warship | None
) -> Voyage:
    """As `make_way`, for steps known to meet nothing, or only `met` at the end of a run."""
    moving = course.helm.moving
    points = [*map(stored, wake_of(ship.pose, steps, moving)[:-1]), stored(end.point)]
    wake = tuple(point for point, _ in groupby(points))
    headway = {"run": 1, "curve": moving.per_degree}
    way = sum(abs(size) * headway.get(kind, 0) for kind, size in steps)
    way *= 0 if met else -1 if steps[0].kind == "run" and steps[0].amount < 0 else 1
    passage = Passage(end.stored(), wake if len(wake) > 1 else (), round(way, 3), left=False)
    if not met:
        return Voyage(course, passage)
    at, run = touching_point(ship.hull, end, met.hull, met.pose, TOLERANCE), None
    if ship.hull.part(end, at) == "bow":
        run = gap(ship.hull, end.ahead(-steps[-1].amount), met.hull, met.pose)
    return Voyage(course, passage, met.code, stored(at), run)


def make_way(view: WarView, ship: Warship, course: Course, exit: Edge | None = None) -> Voyage:
    """Nothing is changed. An opening turn that is blocked is helped as far as rule 4.11 allows."""
    fending = course.helm.spins and in_contact(view, ship)
    voyage = _follow(view, ship, course, exit, legs_of(ship.pose, course, fending))
    if not voyage.at or not course.steps or (first := course.steps[0]).kind != "curve":
        return voyage
    stopped = voyage.passage.pose
    made = math.dist(ship.pose.point, stopped.point)
    if fending and made < _AT_ONCE:
        spun = course.helm.fit(ship.pose, [first._replace(kind="spin"), *course.steps[1:]])
        return _follow(view, ship, spun, exit, legs_of(ship.pose, spun, fending))
    forward, abeam = relative(stopped, voyage.at)
    opening = made <= min(course.helm.cost(first), ship.hull.radius)
    if opening and forward < TOLERANCE and abeam * first.amount < 0:
        ease = math.copysign(stern_swing(ship.hull, course.helm.moving), first.amount)
        return _follow(view, ship, course, exit, legs_of(ship.pose, course, fending, ease))
    return voyage


def stern_swing(hull: Hull, moving: Moving) -> float:
    """How far a turn carries her stern outside the line of her side, with a hair to spare."""
    radius = turning_radius(moving)
    widest = max(math.hypot(forward, radius + abeam) for forward, abeam in outline(hull).tolist())
    return widest - radius - hull.beam / 2 + 2 * TOLERANCE


def _follow(
    view: WarView,
    ship: Warship,
    course: Course,
    exit: Edge | None,
    timed: list[tuple[Leg, Segment]],
) -> Voyage:
    legs = [leg for leg, _ in timed]
    reach = sum(abs(leg.distance) for leg in legs) + 2 * ship.hull.length
    still = [
        Mover(other.code, other.hull, other.pose)
        for other in view.table.in_the_way(ship, reach)
        if math.dist(ship.pose.point, other.pose.point) < reach + other.hull.length
    ]
    mover = Mover(ship.code, ship.hull, ship.pose, legs, exit)
    movement = move_together([mover, *still], view.table.terrain, lambda *_: False)
    passage = movement.passages[ship.code]
    if not movement.contacts or passage.left:
        return Voyage(course, passage)
    # Of two things touched at once, it is the terrain that matters.
    contact = max(movement.contacts, key=lambda each: each.other == "land")
    if isinstance(contact.other, str):
        return Voyage(course, passage, contact.other, contact.at)
    other, run = view.table.ships[contact.other.code], None
    if contact.one.bow_on:
        straight = _straight_run(timed, contact.time)
        run = straight and float(ship.hull.at(passage.pose.ahead(-straight)).distance(other.shape))
    return Voyage(course, passage, other.code, contact.at, run)


def _straight_run(timed: list[tuple[Leg, Segment]], time: float) -> float:
    """How far she had gone since her last turn, at this moment of her move."""
    run = 0.0
    for leg, step in timed:
        run = run + leg.distance * min(1, time / leg.time) if step.kind == "run" else 0
        time -= leg.time
        if time <= 0:
            break
    return run


def no_ram(view: WarView, ship: Warship, voyage: Voyage) -> str:
    """Why striking an enemy was no ram, or nothing if it was one."""
    if not ship.has_ram(view.book):
        return "she has no ram"
    if not ship.template(view.book).rams_under(voyage.course.helm.power):
        return "she cannot ram under sail"
    if ship.template(view.book).ram_run == 0:
        under_way = voyage.run is not None and len(voyage.passage.wake) > 1
        return "" if under_way else "her ram must strike bow first, and under way"
    run = view.book.ram_run(ship.kind)
    if voyage.run is None or within(voyage.run, run):
        return f"a ram needs a straight run from over {run:g} inches"
    return ""
