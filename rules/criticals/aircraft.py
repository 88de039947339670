"""Special damage to an aeroplane, and the strain of flying one that is nearly gone."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, get_args

from rules.battle.display.card import Gauge
from rules.criticals.tables import Special, Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, Procedure, procedure
from rules.errors import Refusal
from rules.sheets import editables
from rules.sheets.attack_rules import MainRule, one_of
from rules.sheets.corrections import amend
from rules.sheets.editables import Editable, flag_of, number_of
from rules.sheets.sheet_rules import Aim, Chore, Facts, Play, Tally, gauge
from rules.sheets.system import Board, Record, System, through
from rules.words import counted, key, listed

Direction = Literal["left", "right"]
Section = Literal["airframe", "engine"]
_SECTIONS: tuple[Section, ...] = get_args(Section)


class Burst(Inputs):
    result: Special | None = None


class Damage(Outcome):
    result: Special
    fuel: int = 0
    destroyed: bool = False
    # The way that a jammed rudder forces it, and for how long.
    rudder: Direction | None = None
    turns: int = 0
    lost_speeds: tuple[int, ...] = ()

    def tell(self) -> str:
        if self.destroyed and self.result != "pilot":
            return "The fuel tank explodes: the aircraft is destroyed."
        return {
            "engine": f"The engine is damaged: {_no_speeds(self.lost_speeds)}.",
            "rudder": f"The rudder jams: it must turn {self.rudder} for "
            f"{counted(self.turns, 'turn')}.",
            "fabric": "The fabric tears: no restricted manoeuvres.",
            "struts": "The struts are damaged: no restricted manoeuvres.",
            "weapon": "A weapon is destroyed.",
            "observer": "The observer is killed, if there is one.",
            "pilot": "The pilot is killed, and the aircraft is lost.",
        }.get(self.result, f"The fuel tank leaks: {self.fuel} fuel is lost.")

    def advice(self) -> str:
        return "Take the model off the table." if self.destroyed else ""


def _no_speeds(speeds: Sequence[int]) -> str:
    return f"no speed {listed([str(each) for each in speeds], 'or')}"


@procedure(
    "criticals.aircraft",
    "4.1",
    "source",
    "the dice for the result, the tank and the rudder",
    names=("aircraft damage", "aeroplane", "plane", "dogfight"),
)
def special(burst: Burst, tables: Tables, dice: Dice) -> Damage:
    """Special damage to an aircraft. Name the result, or leave it to the die."""
    rule = tables.aircraft
    match result := burst.result or dice.pick(rule.results, "damage"):
        case "tank" if dice.check(rule.explodes, "tank explodes"):
            return Damage(result=result, destroyed=True)
        case "tank" | "fuel-leak":
            return Damage(result=result, fuel=rule.leak)
        case "engine":
            return Damage(result=result, lost_speeds=rule.lost_speeds)
        case "rudder":
            left = dice.face_of("rudder, left if odd", lambda face: face % 2)
            return Damage(result=result, rudder="left" if left else "right", turns=rule.jam)
    return Damage(result=result, destroyed=result in ("explodes", "pilot"))


class Manoeuvre(Inputs):
    section: Section


class Strain(Outcome):
    result: Literal["holds", "breaks-up", "seizes"]

    def tell(self) -> str:
        return {
            "holds": "It stands the strain.",
            "breaks-up": "The aircraft breaks up, and is destroyed.",
            "seizes": "The engine seizes.",
        }[self.result]


@procedure(
    "criticals.aircraft-strain",
    "4.3",
    "source",
    names=("aircraft strain", "restricted manoeuvre", "restricted maneuver", "break up"),
)
def strain(move: Manoeuvre, tables: Tables, dice: Dice) -> Strain:
    """Fly a restricted manoeuvre with a critically damaged section."""
    if not dice.check(tables.aircraft.strain, f"{move.section} fails"):
        return Strain(result="holds")
    return Strain(result="breaks-up" if move.section == "airframe" else "seizes")


class Plane(Record):
    fuel: int
    weapons: int
    airframe_boxes: int
    airframe_triangles: int
    engine_boxes: int
    engine_triangles: int
    # Hits cross off a section's boxes, and then its triangles.
    airframe_hits: int = 0
    engine_hits: int = 0
    engine_damaged: bool = False
    seized: bool = False
    rudder: Direction | None = None
    jammed_until: int | None = None
    restricted_banned: bool = False
    observer_killed: bool = False

    def left(self, section: Section) -> tuple[int, int]:
        """Its boxes and its triangles."""
        boxes, triangles, hits = self._figures(section)
        return max(0, boxes - hits), max(0, min(triangles, boxes + triangles - hits))

    def boxes(self, section: Section) -> int:
        """All that it has when whole, with its triangles."""
        return sum(self._figures(section)[:2])

    def critical(self, section: Section) -> bool:
        boxes, _, hits = self._figures(section)
        return hits > boxes

    def _figures(self, section: Section) -> list[int]:
        return [getattr(self, f"{section}_{each}") for each in ("boxes", "triangles", "hits")]


Marking = Play[Board[Plane], Tables]


class Planes(System[Plane]):
    name, title, noun = "aircraft", "Aircraft", "aircraft"
    example = "2x Camel fuel=38 airframe-boxes=12; Bristol weapons=3"
    attacks = MainRule(
        special.name,
        "hit",
        "result",
        one_of("result", "Which damage?", get_args(Special), optional=True),
    )
    fates = ("destroyed", "landed")
    gauged = ("fuel", "weapons")

    def start(self, tables: Tables) -> Facts:
        return tables.aircraft.start.model_dump()

    def fill(self, play: Marking, procedure: str, aim: Aim[Plane]) -> Facts:
        critical = [each for each in _SECTIONS if aim.target.critical(each)]
        if procedure == strain.name and not critical:
            raise _sound("airframe or engine", aim.target)
        return {"section": critical[0]} if procedure == strain.name and len(critical) == 1 else {}

    def roll(
        self,
        play: Marking,
        procedure: Procedure[Any, Tables, Any],
        aim: Aim[Plane],
        inputs: Any,
    ) -> Outcome:
        if isinstance(inputs, Manoeuvre) and not aim.target.critical(inputs.section):
            raise _sound(inputs.section, aim.target)
        return super().roll(play, procedure, aim, inputs)

    def mark(
        self,
        play: Marking,
        procedure: str,
        aim: Aim[Plane],
        inputs: Any,
        got: Damage | Strain,
    ) -> None:
        plane = aim.target
        if isinstance(got, Strain):
            plane.seized |= got.result == "seizes"
            plane.fate = "destroyed" if got.result == "breaks-up" else None
            return
        plane.fate = "destroyed" if got.destroyed else None
        plane.fuel = max(0, plane.fuel - got.fuel)
        plane.weapons = max(0, plane.weapons - (got.result == "weapon"))
        plane.engine_damaged |= got.result == "engine"
        plane.restricted_banned |= got.result in ("fabric", "struts")
        plane.observer_killed |= got.result == "observer"
        if got.rudder:
            plane.rudder, plane.jammed_until = got.rudder, play.table.turn + got.turns

    def end_turn(self, play: Marking) -> None:
        for plane in play.table.in_play():
            if plane.jammed_until == play.table.turn:
                plane.rudder = plane.jammed_until = None
                play.tell(f"The rudder of {plane.named} comes free.")

    def state(self, play: Marking, record: Plane) -> list[str]:
        sections = [
            "{} {}□ {}△".format(each, *record.left(each))
            + (" (critical)" if record.critical(each) else "")
            for each in _SECTIONS
        ]
        jam = f"must turn {record.rudder} {through(record.jammed_until)}"
        return [
            f"fuel {record.fuel}" if record.fuel else "out of fuel",
            counted(record.weapons, "weapon"),
            *sections,
            "engine seized" if record.seized else "",
            _no_speeds(play.book.aircraft.lost_speeds) if record.engine_damaged else "",
            jam if record.rudder else "",
            "no restricted manoeuvres" if record.restricted_banned else "",
            "observer killed" if record.observer_killed else "",
        ]

    def gauges(self, play: Marking, record: Plane) -> list[Gauge]:
        sections = (gauge(e, sum(record.left(e)), record.boxes(e)) for e in _SECTIONS)
        return [*sections, *super().gauges(play, record)]

    def tally(self, play: Marking, record: Plane) -> Tally:
        # The gauges stand for its boxes and triangles.
        tally = super().tally(play, record)
        critical = [f"{each} critical" for each in _SECTIONS if record.critical(each)]
        return tally._replace(troubles=[*critical, *(e for e in tally.troubles if "□" not in e)])

    def spare_chores(self, play: Marking, record: Plane) -> Sequence[Chore]:
        """The game's own rules give ordinary hits and use up fuel, so the player says how much."""

        def mark(entry: str, count: str) -> None:
            amend(partial(self.editables, play, record), f"{entry}{count}")

        entries = {f"{e.capitalize()} hits": f"{e}-hits=+" for e in _SECTIONS} | {
            "Fuel used": "fuel=-"
        }
        counts = {str(count): str(count) for count in range(1, 11)}
        return [
            Chore(
                key(label), record.code, label, partial(mark, entry), f"{label}: how many?", counts
            )
            for label, entry in entries.items()
        ]

    def entries(self, play: Marking, record: Plane) -> list[Editable]:
        turn = play.table.turn

        def jam(hand: Direction | None, until: int | None) -> None:
            record.rudder, record.jammed_until = (hand, until) if hand and until else (None, None)

        until = record.jammed_until or turn + play.book.aircraft.jam
        hands = editables.optional(*get_args(Direction))
        return [
            number_of(record, "fuel"),
            *(number_of(record, f"{each}_hits") for each in _SECTIONS),
            number_of(record, "weapons"),
            editables.choice("rudder", record.rudder, lambda hand: jam(hand, until), hands),
            editables.timer(
                "jammed-until", record.jammed_until, lambda t: jam(record.rudder or "left", t), turn
            ),
            *(flag_of(record, each) for each in ("engine_damaged", "seized")),
            *(flag_of(record, each) for each in ("restricted_banned", "observer_killed")),
            *(number_of(record, f"{each}_boxes") for each in _SECTIONS),
            *(number_of(record, f"{each}_triangles", least=1) for each in _SECTIONS),
        ]


def _sound(section: str, plane: Plane) -> Refusal:
    return Refusal(
        f"The {section} of {plane.code} is not critical, so it needs no roll. "
        f"Mark its hits with /sheet correct, such as {section.split()[0]}-hits=+2."
    )


SHEET_RULES = Planes(Plane)
