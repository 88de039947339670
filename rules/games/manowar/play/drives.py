"""How far a ship can go and turn in one move under sail, oars, paddles or steam."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from rules.games.manowar.book import Book, Moving
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.template import Drive, Power
from rules.memory import by_book
from rules.sea.geometry import TOLERANCE, Pose, within
from rules.sea.wind import off_downwind

_NOTHING = 1e-6


class Segment(NamedTuple):
    """A run (negative is astern), or a turn (negative is to port).

    A curve carries her forward. A spin is on the spot.
    """

    kind: Literal["run", "curve", "spin"]
    amount: float

    def after(self, pose: Pose, moving: Moving) -> Pose:
        (kind, amount), (x, y, heading) = self, pose
        if kind == "run":
            way, run, amount = heading, amount, 0.0
        elif kind == "curve":
            way = heading + amount / 2.0
            run = 2.0 * turning_radius(moving) * math.sin(math.radians(abs(amount)) / 2.0)
        else:
            return Pose(x, y, heading + amount)
        way = math.radians(way)
        return Pose(x + run * math.sin(way), y + run * math.cos(way), heading + amount)


def turning_radius(moving: Moving) -> float:
    return math.degrees(moving.turn_cost / moving.turn)


def head_to_wind(heading: float, wind: float, moving: Moving) -> bool:
    return abs((heading - wind) % 360 - 180) < moving.head_to_wind - TOLERANCE


class Course(NamedTuple):
    """As much of a plot as one move allows, with nothing in the way."""

    helm: "Propulsion"
    steps: tuple[Segment, ...]
    end: Pose
    # It ends by turning into the wind, or for lack of movement.
    aback: bool = False
    short: bool = False


class Propulsion(NamedTuple):
    """The limits on a ship's move under one means, in this wind and with her damage."""

    power: Power
    moving: Moving
    speed: float
    # Her move if it has no turn in it.
    straight: float
    astern: float
    spins: bool = False
    steers: bool = True
    # Under sail only.
    wind: float | None = None
    in_irons: bool = False

    def cost(self, step: Segment) -> float:
        if step.kind == "spin":
            return math.ceil(abs(step.amount) / self.moving.spin - _NOTHING) * self.speed / 2
        return abs(step.amount) * (1 if step.kind == "run" else self.moving.per_degree)

    def allowance(self, steps: Sequence[Segment]) -> float:
        for kind, _ in steps:
            if kind != "run":
                return self.speed
        return self.straight

    def fit(self, start: Pose, steps: Sequence[Segment], heed_wind: bool = True) -> Course:
        steps = [step for step in steps if abs(step.amount) > _NOTHING]
        if not self.steers and (runs := [step for step in steps if step.kind == "run"]) != steps:
            return self.fit(start, runs, heed_wind)._replace(short=True)
        if steps and steps[0].kind == "run" and steps[0].amount < 0:
            back = min(-steps[0].amount, self.astern)
            astern = (Segment("run", -back),) if back > 0 else ()
            short = len(steps) > 1 or not within(-steps[0].amount, back)
            return Course(self, astern, start.ahead(-back), short=short)
        left, pose, done, moving = self.allowance(steps), start, [], self.moving
        wind = self.wind if heed_wind and not self.in_irons else None
        for step in steps if self.wind is None else self._pieces(steps):
            cost = self.cost(step)
            if (part := self._part(step, cost, left)) is not step:
                cost = self.cost(part)
            if abs(part.amount) > _NOTHING:
                done.append(part)
                left, pose = left - cost if left > cost else 0.0, part.after(pose, moving)
            if wind is not None and head_to_wind(pose.heading, wind, moving):
                return Course(self, tuple(done), pose, aback=True)
            if part is not step and part != step:
                return Course(self, tuple(done), pose, short=True)
        return Course(self, tuple(done), pose)

    def _pieces(self, steps: Sequence[Segment]) -> Iterator[Segment]:
        """Under sail a long turn is several, the odd part first: the wind may end any of them."""
        most = self.moving.turn
        for step in steps:
            if step.kind == "run" or abs(step.amount) <= most:
                yield step
                continue
            whole = math.ceil(abs(step.amount) / most - _NOTHING) - 1
            piece = math.copysign(most, step.amount)
            yield Segment(step.kind, step.amount - whole * piece)
            yield from [Segment(step.kind, piece)] * whole

    def _part(self, step: Segment, cost: float, left: float) -> Segment:
        if step.kind == "run":
            able = not self.in_irons and step.amount > 0
        else:
            able = step.kind == "curve" or self.spins
        if not able:
            return Segment(step.kind, 0)
        if within(cost, left):
            return step
        if step.kind == "spin":
            most = math.floor(2 * left / self.speed + _NOTHING) * self.moving.spin
        else:
            most = left / (1 if step.kind == "run" else self.moving.per_degree)
        return Segment(step.kind, math.copysign(most, step.amount))


def drives(ship: Warship, book: Book) -> Mapping[Power, Drive]:
    """Those that still work, as her damage and her cards leave them."""
    works, template = ship.works, ship.template(book)
    share = 0 if works.no_steam else 1 - works.shafts_broken / template.shafts
    drag, moves = ship.holes * template.waterline.slows, 1 if ship.split else template.moves
    return _drives(book, ship.kind, ship.damage, ship.bonus(book, "move"), share, drag, moves)


def can_drive_ram(ship: Warship, book: Book) -> bool:
    return any(map(ship.template(book).rams_under, drives(ship, book)))


@by_book(1024)
def _drives(
    book: Book,
    kind: str,
    damage: tuple[int, ...],
    bonus: int,
    share: float,
    drag: float,
    moves: int,
) -> Mapping[Power, Drive]:
    template, found = book.classes[kind], {}
    for power, drive in template.drives.items():
        losses = [
            loss
            for location, lost in zip(template.locations, damage, strict=True)
            if location.drive == power
            for loss in location.slows[:lost]
        ]
        speed = drive.speed - drag - sum(usual for usual, _ in losses)
        fast = drive.fast - drag - sum(fast for _, fast in losses)
        if speed > 0 and share > 0 and not template.disabled(power, damage):
            speed, fast = ((each * moves + bonus) * share for each in (speed, fast))
            astern = min(drive.astern * share, speed)
            found[power] = Drive(speed=speed, fast=fast, astern=astern, spins=drive.spins)
    return found


def in_contact(view: WarView, ship: Warship, near: Sequence[Warship] | None = None) -> bool:
    near = view.table.in_the_way(ship, 0) if near is None else near
    return any(map(ship.touches, near)) or _inshore(view, ship, 0)


def _inshore(view: WarView, ship: Warship, reach: float) -> bool:
    coast = view.table.coast
    return coast.near(ship.pose.point, reach + ship.hull.length) and coast.is_within(
        ship.shape, reach
    )


def helms(view: WarView, ship: Warship, near: Sequence[Warship] | None = None) -> list[Propulsion]:
    """One for each means that she has left, sail last. `near` has any hull that she touches."""
    near = view.table.in_the_way(ship, 0) if near is None else near
    moving, wind, heading = view.book.moving_of(ship.kind), view.table.wind, ship.pose.heading
    cramped = (
        ship.aground or any(map(ship.touches, near)) or _inshore(view, ship, moving.warp_reach)
    )
    steers = not (ship.works.jammed or ship.works.bridge_hit)
    found = []
    for power, drive in drives(ship, view.book).items():
        astern = max(drive.astern, moving.back_off) if cramped else drive.astern
        speed, straight, sails = drive.speed, drive.fast, power == "sail"
        irons = sails and (ship.aback or head_to_wind(heading, wind, moving))
        if sails:
            behind = within(off_downwind(heading, wind), moving.wind_behind)
            speed = min(speed, moving.turn_cost) if irons else drive.fast if behind else speed
            straight = speed
            if ship.aback:
                astern = 0.0
        blows = wind if sails else None
        found.append(
            Propulsion(power, moving, speed, straight, astern, drive.spins, steers, blows, irons)
        )
    return sorted(found, key=lambda helm: helm.power == "sail")


def held(ship: Warship, book: Book) -> str:
    """Why a ship cannot move in her next activation, or nothing if she can."""
    if not ship.crew:
        return "has no crew"
    # A straggler's move belongs to an activation that began before any new shock.
    shocks = () if ship.straggling else ship.shocks
    if "panic" in shocks:
        return "is in a panic"
    if "no-move" in shocks:
        return "is stopped by a critical hit"
    return "" if drives(ship, book) else "is immobile"
