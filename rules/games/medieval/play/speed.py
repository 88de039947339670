"""How far a ship may go this turn, and why; and whether a move keeps to the rules."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rules.games.medieval.book import Book, Gait
from rules.games.medieval.play.procedures.hull import Hurts, slowed_by
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import Sea
from rules.sea.geometry import TOLERANCE, turn_between, within
from rules.sea.legs import Leg
from rules.sea.wind import compass_point, off_downwind
from rules.words import counted, listed, number

# A change of course costs no distance, but takes as long as this many inches for each degree.
SWING = 0.012


class Stretch(NamedTuple):
    """A change of course (negative is to port), and the run after it (negative is astern)."""

    angle: float
    distance: float


Move = Sequence[Stretch]


def length(move: Move) -> float:
    return sum([distance for _, distance in move])


def effort(move: Move) -> float:
    """Its length, with each swing counted as the inches that would take as long."""
    return sum([abs(angle) * SWING + abs(distance) for angle, distance in move])


def timed(move: Move) -> list[Leg]:
    """The move spread over the whole turn, so a short one is a slow one."""
    whole = effort(move) or 1
    legs = []
    for angle, distance in move:
        if (time := abs(angle) * SWING / whole) > 1e-9:
            legs.append(Leg(0.0, angle, time))
        if (time := abs(distance) / whole) > 1e-9:
            legs.append(Leg(distance, 0.0, time))
    return legs


def inches(amount: float) -> str:
    return counted(amount, "inch", "inches")


@dataclass
class Pace:
    """One ship's speeds this turn, and the check of a move against them."""

    table: Sea
    book: Book
    ship: Vessel
    towing: bool = False
    _most: dict[tuple[Gait, bool], float] = field(default_factory=dict, init=False)

    def sails_on(self, heading: float) -> bool:
        return self.ship.oared or within(off_downwind(heading, self.table.wind), self.book.wind.arc)

    def closest_heading(self, wanted: float) -> float:
        """The nearest to it that she can sail."""
        if self.sails_on(wanted):
            return wanted
        wind = self.table.wind
        return wind + math.copysign(self.book.wind.arc, turn_between(wind, wanted))

    @property
    def off_the_wind(self) -> bool:
        return not self.sails_on(self.ship.pose.heading)

    @property
    def stalled(self) -> bool:
        """Whether she is a round ship at rest, who cannot back away from what lies ahead."""
        return not self.ship.oared and not self.ship.way

    def headings(self, move: Move) -> list[float]:
        return list(accumulate((each.angle for each in move), initial=self.ship.pose.heading))[1:]

    def fair(self, move: Move = ()) -> bool:
        """Whether her sail draws on every leg, or with no move on her present heading."""
        if not self._drawing:
            return False
        headings = self.headings(move) or [self.ship.pose.heading]
        return all(within(off_downwind(h, self.table.wind), self.book.wind.fair) for h in headings)

    @cached_property
    def _drawing(self) -> bool:
        return self.ship.sail and not self.ship.dismasted(self.book)

    @cached_property
    def _slowed(self) -> dict[Gait, dict[str, float]]:
        speeds = self.book.build(self.ship.kind).speeds
        if max(self.ship.lost.values(), default=0) < min(
            self.book.damage.crippled, self.book.damage.sector
        ):
            return {gait: {} for gait in speeds}
        hurts = Hurts(oared=self.ship.oared).model_copy(update=dict(self.ship.lost.items()))
        return {
            gait: slowed_by(
                hurts.model_copy(
                    update={"attacking": gait == "attack", "backing": gait == "astern"}
                ),
                self.book,
            )
            for gait in speeds
        }

    def _caps(self) -> dict[str, float]:
        caps = {} if self.ship.rudder else {"with no rudder": self.book.helm.rudderless}
        return caps | ({"when towing": self.book.helm.towing} if self.towing else {})

    def most(self, gait: Gait, fair: bool = False) -> float:
        if (gait, fair) not in self._most:
            speed = self.book.build(self.ship.kind).speeds[gait] + self.book.wind.gain * fair
            speed -= sum(self._slowed[gait].values())
            self._most[gait, fair] = max(0, min([speed, *self._caps().values()]))
        return self._most[gait, fair]

    def top(self, attack: bool = False) -> float:
        """The most that she could make on any course."""
        ordinary = self.most("straight", self._drawing)
        return max(ordinary, self.most("attack", self._drawing)) if attack else ordinary

    @cached_property
    def most_legs(self) -> int:
        """How many times she could change course."""
        return math.ceil(self.top(attack=True) / self.book.helm.leg) * self.ship.rudder

    def why(self, gait: Gait, fair: bool = False) -> str:
        """Such as " (4, less 2 for her port side and its oars)". Nothing if it is plain."""
        speeds = self.book.build(self.ship.kind).speeds
        parts = [number(speeds[gait])]
        if gait == "turning" and speeds[gait] != speeds["straight"]:
            parts = [f"{parts[0]} when changing course"]
        if fair:
            parts.append(f"plus {number(self.book.wind.gain)} for a fair wind")
        if slowed := [f"{number(n)} for {cause}" for cause, n in self._slowed[gait].items()]:
            parts.append(f"less {listed(slowed)}")
        parts += [f"{number(cap)} at most {when}" for when, cap in self._caps().items()]
        return f" ({', '.join(parts)})" if parts != [number(speeds[gait])] else ""

    def gait(self, move: Move, attack: bool = False) -> tuple[Gait, bool]:
        if length(move) < 0:
            return "astern", False
        turning = any(angle for angle, _ in move)
        return "attack" if attack else "turning" if turning else "straight", self.fair(move)

    def allowance(self, move: Move, attack: bool = False) -> float:
        return self.most(*self.gait(move, attack))

    @cached_property
    def headway(self) -> float:
        """The least that she must go ahead."""
        if not self.ship.headway or self.off_the_wind or not self.ship.rudder:
            return 0
        return min(self.ship.headway, self.most("straight"))

    def headway_after(self, run: float) -> float:
        if run <= 0:
            return 0
        speed = self.most("straight")
        return round(run / 2, 3) if run > max(speed - 1, speed / 2) + TOLERANCE else 0

    @property
    def no_attack(self) -> str:
        """Why she cannot use attack speed this turn, or nothing if she can."""
        ship = self.ship
        if not ship.oared or not ship.rudder or self.towing:
            return "is beyond her"
        if len(ship.attacks) >= self.book.helm.attacks:
            return f"has been used all {self.book.helm.attacks} times"
        return "was used last turn" if self.table.turn - 1 in ship.attacks else ""

    def allows(self, move: Move, attack: bool = False) -> bool:
        # The commonest faults are found first, and without putting them into words.
        run, most = length(move), self.allowance(move, attack)
        if not within(abs(run), most) or not within(self._least(most), run if self.headway else 0):
            return False
        return not (self._astern_fault(move) or self._helm_fault(move))

    def _least(self, most: float) -> float:
        return min(self.headway, most or math.inf)

    def fault(self, move: Move, attack: bool = False) -> str:
        """What is wrong with a move, as the rest of a sentence about her; or nothing."""
        run = length(move)
        if fault := self._astern_fault(move) or self._helm_fault(move):
            return fault
        gait, fair = self.gait(move, attack)
        if not within(abs(run), most := self.most(gait, fair)):
            way = {"astern": " astern", "attack": " at attack speed"}.get(gait, "")
            return f"has {inches(most)}{way}{self.why(gait, fair)}"
        if self.headway and not within(least := self._least(most), run):
            return f"was at full speed, and must run on at least {inches(least)} before she stops"
        return ""

    def _astern_fault(self, move: Move) -> str:
        if all(distance >= 0 for _, distance in move):
            return ""
        if not self.ship.oared:
            return "has no oars, and cannot go astern"
        if not self.ship.rudder:
            return "has lost her rudder, and can only go straight ahead"
        mixed = len(move) > 1 or move[0].angle
        return "backs water in a straight line, and for the whole turn" if mixed else ""

    def _helm_fault(self, move: Move) -> str:
        helm, heading = self.book.helm, self.ship.pose.heading
        for angle, distance in move:
            heading += angle
            if angle and not self.ship.rudder:
                return "has lost her rudder, and can only go straight ahead"
            if angle and not (within(abs(angle), helm.sweep) and within(helm.leg, distance)):
                return (
                    f"cannot pivot: she changes course {number(helm.sweep)}° at a time, "
                    f"with {inches(helm.leg)} ahead after each"
                )
            if distance and not self.sails_on(heading):
                # To the nearest degree, it may be a heading that she can sail.
                shown = f"{round(heading) % 360:03}"
                if self.sails_on(round(heading)):
                    shown = number(heading % 360, 2)
                return (
                    f"sails only within {number(self.book.wind.arc)}° of the wind, which blows to "
                    f"the {compass_point(self.table.wind)}, and not on {shown}°"
                )
        return ""

    def fit(self, move: Move, attack: bool = False) -> list[Stretch]:
        """As much of a move as she can make, run on if it is too short; or nothing."""
        run = length(move)
        if run < 0:
            backing = [Stretch(0, max(run, -self.most("astern")))]
            return backing if length(backing) and not self.fault(backing) else []
        if run > 0 and run >= self.headway and self.allows(move, attack):
            return list(move)
        top = self.top(attack=True)
        for distance in (max(run, self.headway), *range(int(min(run, top)), 0, -1)):
            cut = self.cut(move, distance)
            if cut and self.allows(cut, attack):
                return cut
        return []

    def cut(self, move: Move, distance: float) -> list[Stretch]:
        """The move made exactly this long. She leaves out a turn that she has no room to follow."""
        kept, angle, gone, before = 0, 0.0, 0.0, 0.0
        for index, (turn, run) in enumerate(move):
            left = distance - gone
            if left < TOLERANCE or (turn and not within(self.book.helm.leg, left)):
                break
            kept, angle, before, gone = index, turn, gone, gone + run
        return [*move[:kept], Stretch(angle, distance - before)] if distance > 0 else []
