"""Critical hits on a steam ironclad."""

from typing import Any, Literal, get_args

from pydantic import Field

from rules.criticals.tables import Ironclad, Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, Procedure, procedure
from rules.errors import Refusal
from rules.sheets import editables
from rules.sheets.attack_rules import MainRule
from rules.sheets.editables import Editable, flag_of, number_of, timer_of
from rules.sheets.sheet_rules import Aim, Facts, Play
from rules.sheets.system import Board, Record, System, through
from rules.words import counted, listed

Part = Literal["gun", "mast", "shaft", "steering", "bridge", "boiler"]
Beam = Literal["port", "starboard"]
_PARTS: tuple[Part, ...] = ("gun", "mast", "shaft", "steering", "bridge", "boiler")


class Steamer(Inputs):
    # Those still working.
    shafts: int = Field(1, ge=1, le=2)
    hit: Part | None = None


class Critical(Outcome):
    hit: Part
    fire: bool = False
    sinks_in: int | None = None
    crew: int = 0
    falls: Beam | None = None
    steam: Literal["full", "half", "none"] = "full"

    def tell(self) -> str:
        told = {
            "gun": f"A gun bursts, killing {self.crew} crew.",
            "mast": f"A mast falls to {self.falls}: she turns that way, and cannot fire that side.",
            "shaft": "A shaft breaks: she is "
            + ("at half steam." if self.steam == "half" else "dead in the water."),
            "steering": "Her steering is jammed until she frees it.",
            "bridge": "Her bridge is hit: she goes straight for one turn.",
            "boiler": "Her boiler is hit: she has no steam.",
        }[self.hit]
        if self.sinks_in:
            told += f" It explodes, and she sinks in {counted(self.sinks_in, 'turn')}."
        if self.fire:
            told += " A fire starts."
        return told


@procedure(
    "criticals.ironclad",
    "1.1",
    "source",
    "the details of a gun, a mast and a shaft",
    names=("ironclad critical", "steamer", "boiler"),
)
def critical(ship: Steamer, tables: Tables, dice: Dice) -> Critical:
    """Roll a critical hit on a steam ironclad, or name the hit and roll what follows."""
    rule = tables.ironclad
    match hit := ship.hit or dice.pick(_PARTS, "ironclad critical"):
        case "gun":
            return Critical(hit=hit, crew=rule.gun_crew, fire=dice.check(rule.gun_fire, "gun fire"))
        case "mast":
            beams: list[tuple[int, Beam]] = [(1, "port"), (rule.mast_to_starboard, "starboard")]
            return Critical(hit=hit, falls=dice.table(beams, "mast falls"))
        case "shaft":
            return Critical(hit=hit, steam="half" if ship.shafts > 1 else "none")
        case "boiler":
            return _boiler(rule, dice)
    return Critical(hit=hit)


def _boiler(rule: Ironclad, dice: Dice) -> Critical:
    rows = [(1, "holds"), (rule.boiler_fire, "fire"), (rule.boiler_explodes, "explodes")]
    result = dice.table(rows, "boiler")
    turns = dice.roll("turns afloat") if result == "explodes" else None
    return Critical(hit="boiler", steam="none", fire=result == "fire", sinks_in=turns)


class Steering(Outcome):
    freed: bool

    def tell(self) -> str:
        return "Her steering is free again." if self.freed else "Her steering stays jammed."


@procedure("criticals.ironclad-steering", "1.2", "source", names=("free steering", "unjam"))
def free_steering(_: Inputs, tables: Tables, dice: Dice) -> Steering:
    """Try to free an ironclad's jammed steering."""
    return Steering(freed=dice.check(tables.ironclad.frees_steering, "free steering"))


@critical.then("Free the steering", free_steering)
def _jammed(_: Steamer, hit: Critical) -> Inputs | None:
    return Inputs() if hit.hit == "steering" else None


class Ship(Record):
    shafts: int = 1
    shafts_broken: int = 0
    no_steam: bool = False
    guns_burst: int = 0
    crew_lost: int = 0
    fires: int = 0
    masked: tuple[Beam, ...] = ()
    # A fallen mast drags her round in her next move.
    dragged: Beam | None = None
    jammed: bool = False
    straight_until: int | None = None
    sinks_on: int | None = None


Marking = Play[Board[Ship], Tables]


class Ironclads(System[Ship]):
    name, title = "ironclad", "Ironclads"
    example = "Monitor; Tennessee shafts=2"
    attacks = MainRule(critical.name, "hit", "hit")
    fates = ("sunk", "taken", "withdrawn")

    def fill(self, play: Marking, procedure: str, aim: Aim[Ship]) -> Facts:
        working = max(1, aim.target.shafts - aim.target.shafts_broken)
        return {"shafts": working} if procedure == critical.name else {}

    def roll(
        self,
        play: Marking,
        procedure: Procedure[Any, Tables, Any],
        aim: Aim[Ship],
        inputs: Any,
    ) -> Outcome:
        if procedure.name == free_steering.name and not aim.target.jammed:
            raise Refusal(f"The steering of {aim.target.code} is not jammed.")
        return super().roll(play, procedure, aim, inputs)

    def mark(
        self,
        play: Marking,
        procedure: str,
        aim: Aim[Ship],
        inputs: Any,
        got: Critical | Steering,
    ) -> None:
        ship, turn = aim.target, play.table.turn
        if isinstance(got, Steering):
            ship.jammed = not got.freed
            play.noted.append(f"{ship.code} steering")
            return
        ship.guns_burst += got.hit == "gun"
        ship.crew_lost += got.crew
        ship.fires += got.fire
        ship.jammed |= got.hit == "steering"
        ship.no_steam |= got.hit == "boiler"
        if got.hit == "shaft":
            ship.shafts = max(ship.shafts, inputs.shafts)
            ship.shafts_broken = min(ship.shafts, ship.shafts_broken + 1)
        if got.hit == "bridge":
            ship.straight_until = turn + 1
        if got.falls:
            ship.dragged, ship.masked = got.falls, tuple(sorted({*ship.masked, got.falls}))
            play.noted.append(f"{ship.code} mast")
        if got.sinks_in:
            ship.sinks_on = min(turn + got.sinks_in, ship.sinks_on or turn + got.sinks_in)

    def end_turn(self, play: Marking) -> None:
        turn = play.table.turn
        for ship in play.table.in_play():
            if ship.sinks_on and ship.sinks_on <= turn:
                ship.fate, ship.sinks_on = "sunk", None
                play.tell(f"{ship.named} sinks, torn open by her boiler.")
                continue
            if ship.jammed and f"{ship.code} steering" not in play.noted:
                dice = play.dice.about(ship.code)
                tried = free_steering(Inputs(), play.book, dice)
                ship.jammed = not tried.freed
                play.tell(f"{ship.named} works at her helm: {{dice}}. {tried.tell()}", dice)
            if ship.straight_until == turn:
                ship.straight_until = None
                play.tell(f"{ship.named} has her bridge manned again.")
            if f"{ship.code} mast" not in play.noted:
                ship.dragged = None

    def burning(self, play: Marking, record: Ship) -> bool:
        return record.fires > 0

    def state(self, play: Marking, record: Ship) -> list[str]:
        steam = ""
        if record.no_steam:
            steam = "no steam"
        elif record.shafts_broken:
            steam = "dead in the water" if record.shafts_broken >= record.shafts else "half steam"
        return [
            f"sinks at the end of turn {record.sinks_on}" if record.sinks_on else "",
            counted(record.fires, "fire") if record.fires else "",
            steam,
            "steering jammed" if record.jammed else "",
            f"goes straight {through(record.straight_until)}" if record.straight_until else "",
            f"turns to {record.dragged} in her next move" if record.dragged else "",
            f"cannot fire to {listed(record.masked, 'or')}" if record.masked else "",
            f"{counted(record.guns_burst, 'gun')} burst" if record.guns_burst else "",
            f"{record.crew_lost} crew lost" if record.crew_lost else "",
        ]

    def entries(self, play: Marking, record: Ship) -> list[Editable]:
        beams, put = get_args(Beam), editables.setter
        return [
            *(number_of(record, each) for each in ("fires", "guns_burst", "crew_lost")),
            *(flag_of(record, each) for each in ("jammed", "no_steam")),
            number_of(record, "shafts", 2, 1),
            number_of(record, "shafts_broken", record.shafts),
            editables.several(
                "masked", record.masked, put(record, "masked"), {b: b for b in beams}
            ),
            editables.choice(
                "dragged", record.dragged, put(record, "dragged"), editables.optional(*beams)
            ),
            *(timer_of(record, each, play.table.turn) for each in ("straight_until", "sinks_on")),
        ]


SHEET_RULES = Ironclads(Ship)
