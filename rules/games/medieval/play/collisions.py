"""Find each contact of a move, and resolve it as a ram, a collision or a harmless touch."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from rules.battle.display.scene import Mark
from rules.battle.play.courses import Course
from rules.dice.procedure import Inputs
from rules.events import Weight
from rules.games.medieval.book import Book
from rules.games.medieval.play.effects import Effects
from rules.games.medieval.play.fire import spreads
from rules.games.medieval.play.plotting import Charge
from rules.games.medieval.play.procedures import hull
from rules.games.medieval.ship import SECTOR_NAMES, Vessel
from rules.games.medieval.table import MedievalTurn, Sea
from rules.sea.contact import Contact, Touch, shore_name
from rules.sea.geometry import TOLERANCE, Shape
from rules.sea.halting import Crosses, move_until_halted
from rules.sea.movement import Movement, Mover
from rules.words import counted

# Worst first.
Blow = Literal["ram", "collision", "alongside", "follows", "presses"]


def sail(
    table: Sea,
    ships: Sequence[Vessel],
    courses: Mapping[str, Course],
    hazards: Sequence[Shape] = (),
    crosses: Crosses = lambda *_: True,
) -> Movement:
    """Where these ships' courses take them, and what they touch."""
    movers = []
    for ship in ships:
        way = courses.get(ship.code, Course([]))
        movers.append(
            Mover(ship.code, ship.hull, ship.pose, way.legs, way.exit, way.adrift, way.party)
        )

    def halts(one: str, other: str) -> bool:
        return not table.touches(table.ships[one], table.ships[other])

    return move_until_halted(movers, table.coast, halts, hazards, crosses)


def blows(
    table: Sea, courses: Mapping[str, Course], contact: Contact
) -> tuple[Blow, list[tuple[Touch, Touch]]]:
    """What two ships' meeting is, and who ran into whom. `table` is as it was before the move."""
    pairs = [pair for pair in contact.each_way() if pair[0].code in contact.stopped]
    kinds = [_blow(table, courses, *pair) for pair in pairs]
    worst = min(kinds, key=get_args(Blow).index)
    return worst, [pair for pair, kind in zip(pairs, kinds, strict=True) if kind == worst]


def _blow(table: Sea, courses: Mapping[str, Course], striker: Touch, struck: Touch) -> Blow:
    ship, target = table.ships[striker.code], table.ships[struck.code]
    course, theirs = (courses.get(each.code, Course([])) for each in (ship, target))
    if table.touches(ship, target) or (course.party and course.party == theirs.party):
        return "presses"
    if _comes_alongside(table, course, ship, target):
        return "alongside"
    hostile = target.in_play and target.side != ship.side
    if hostile and striker.bow_on and ship.oared and not course.party:
        return "ram"
    # A ship that waits for a burning hulk to drift down on her has not come alongside.
    if _comes_alongside(table, theirs, target, ship) and (struck.closing or not ship.burning):
        return "alongside"
    halted = struck.motion == "still" and theirs.legs and not theirs.adrift
    return "follows" if halted and ship.side == target.side and not course.adrift else "collision"


def _comes_alongside(table: Sea, course: Course, ship: Vessel, other: Vessel) -> bool:
    """A captain who is ready to board one enemy is ready to meet any that is not a hulk."""
    if course.closing_with is None:
        return False
    boarding = table.ships[course.closing_with].side != ship.side
    sound_enemy = other.side != ship.side and not other.doomed
    return course.closing_with == other.code or (boarding and sound_enemy)


def ram_inputs(
    book: Book, course: Course, target: Vessel, contact: Contact, striker: Touch, struck: Touch
) -> hull.Ram:
    sector = target.sector_at(contact.at, struck.pose)
    off_keel = 90 - abs(striker.angle_to(struck) - 90)
    return hull.Ram(
        attack_speed=isinstance(course, Charge),
        glancing=struck.part == "side" and off_keel < book.ram.glancing_angle - TOLERANCE,
        bardi=target.has_bardi_on(sector),
    )


class Impacts:
    """Rolls for each contact of a move, and adds the damage and the fires to `effects`."""

    def __init__(self, turn: MedievalTurn, courses: Mapping[str, Course], effects: Effects) -> None:
        self.turn, self.courses, self.before = turn, courses, turn.table.copied()
        self.effects = effects
        # A bow can meet two hulls at the same instant.
        self.rammers: set[str] = set()

    def judge(self, contact: Contact) -> None:
        if isinstance(contact.other, str):
            self._shore(contact, contact.other)
            return
        turn, ships = self.turn, self.turn.table.ships
        kind, pairs = blows(self.before, self.courses, contact)
        first, second = pairs[0]
        ship, other = ships[first.code], ships[second.code]
        if kind == "ram":
            for striker, struck in pairs:
                if striker.code not in self.rammers:
                    self._ram(contact, striker, struck)
        elif kind == "collision":
            for one, two in contact.each_way():
                self._collide(contact, one, two)
        elif kind == "alongside":
            turn.tell("alongside", "4.7", "{ship} and {target} come alongside.", ship, other)
        elif kind == "follows":
            turn.tell("bump", "4.7", "{ship} pulls up against {target}, unharmed.", ship, other)
        elif first.motion != "drifting":
            text = "{ship} is hard against {target}, and gets no further."
            turn.tell("bump", "4.7", text, ship, other, weight=Weight.DETAIL)
        if kind in ("ram", "collision") and ship.burning != other.burning:
            burning, sound = (ship, other) if ship.burning else (other, ship)
            if spreads(turn, burning, sound, "6.11"):
                self.effects.ignite(sound)

    def _ram(self, contact: Contact, striker: Touch, struck: Touch) -> None:
        turn, table = self.turn, self.turn.table
        ship, target = table.ships[striker.code], table.ships[struck.code]
        dice = turn.dice.about(f"{ship.code} rams {target.code}")
        inputs = ram_inputs(turn.book, self.courses[ship.code], target, contact, striker, struck)
        rammed = hull.ram(inputs, turn.book, dice)
        harm = self.effects.hit(target, target.sector_at(contact.at, struck.pose), rammed, by=ship)
        self.rammers.add(ship.code)
        sticks = " The ram sticks fast." if rammed.stuck else ""
        turn.tell(
            "ram",
            "4.4",
            f"{{ship}} rams {{target}}: {{dice}}. {harm.tell()}{sticks}",
            ship,
            target,
            weight=Weight.HARM if harm.points else Weight.MINOR,
            dice=dice,
            outcome=rammed,
            mark=Mark(kind="ram", at=contact.at, told=harm.points > 0),
        )
        course = self.courses.get(target.code)
        if course and course.party and not course.adrift and table.grappled_to(target):
            table.cast_off(target)
            turn.tell("part", "8.9", "The blow parts {ship}'s tow lines.", target)

    def _collide(self, contact: Contact, touch: Touch, other: Touch) -> None:
        turn, ships = self.turn, self.turn.table.ships
        ship = ships[touch.code]
        dice = turn.dice.about(f"{ship.code} collides with {other.code}")
        hit = hull.collision(Inputs(), turn.book, dice)
        harm = self.effects.hit(ship, ship.sector_at(contact.at, touch.pose), hit)
        how = "colliding with" if touch.closing else "struck by"
        points = counted(harm.points, "point") if harm.points else "nothing"
        loss = f"{points} in her {SECTOR_NAMES[harm.sector]}"
        turn.tell(
            "collision",
            "4.6",
            f"{{ship}}, {how} {{target}}, loses {loss}: {{dice}}.",
            ship,
            ships[other.code],
            dice=dice,
            outcome=hit,
            mark=Mark(kind="bump", at=contact.at) if touch.closing else None,
        )

    def _shore(self, contact: Contact, obstacle: str) -> None:
        ship, course = self.turn.table.ships[contact.one.code], self.courses[contact.one.code]
        if obstacle != course.exit and (obstacle == "land" or not course.adrift):
            text = f"{{ship}} is stopped by {shore_name(obstacle)}."
            weight = Weight.DETAIL if course.adrift else Weight.MINOR
            self.turn.tell("shore", "3.12", text, ship, weight=weight)
