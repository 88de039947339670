"""Where a shell strikes a battleship of about 1900, and what it does there."""

from functools import partial
from typing import Any, Literal, get_args

from pydantic import Field

from rules.criticals.tables import Struck, Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.sheets import editables
from rules.sheets.attack_rules import Answer, MainRule, Question, switch
from rules.sheets.editables import Editable, number_of, timer_of
from rules.sheets.sheet_rules import Aim, Facts, Play
from rules.sheets.system import Board, Record, System, through
from rules.words import counted

Mount = Literal["turrets", "casemates", "guns"]
Cause = Literal["bow", "funnel", "mast"]
_MOUNTS: dict[Struck, Mount] = {
    "turret": "turrets",
    "barbette": "turrets",
    "casemate": "casemates",
    "gun": "guns",
}
_CAUSES: dict[Struck, Cause] = {
    "bow": "bow",
    "funnel": "funnel",
    "uptakes": "funnel",
    "mast": "mast",
}
_ARMOURED: tuple[Mount, ...] = ("turrets", "casemates")
_SLOWED = {"bow": "Her bow is opened at the waterline", "mast": "A mast falls"}


class Shell(Inputs):
    result: Struck | None = None
    # Armour-piercing, or high explosive.
    shell: Literal["ap", "he"] = "ap"
    penetrated: bool = False
    # Those that she has already taken.
    engine_hits: int = Field(0, ge=0, le=2)


class Damage(Outcome):
    result: Struck
    effect: Literal["none", "disabled", "silenced", "slowed", "halved", "stopped", "no-steering"]
    knots: int = 0
    moves: int = 0

    def tell(self) -> str:
        part, moves = self.result.replace("-", " "), counted(self.moves, "move")
        if self.result == "nothing":
            return "Nothing that matters is hit."
        slowed = _SLOWED.get(self.result, f"A hit to her {part}")
        return {
            "none": f"A hit on the {part}, but the armour keeps it out.",
            "disabled": f"A {part} is disabled.",
            "silenced": f"The burst silences a {part} for {moves}.",
            "slowed": f"{slowed}: she loses {counted(self.knots, 'knot')}, once for this cause.",
            "halved": "A shot in her engines halves her speed.",
            "stopped": "Another shot in her engines stops her.",
            "no-steering": f"Her {part} is penetrated: she cannot steer for {moves}.",
        }[self.effect]

    def advice(self) -> str:
        if self.effect != "none" or self.result == "nothing":
            return ""
        again = f"resolve it again as “{self.result} penetrated”"
        burst = (
            f", or as “{self.result} he” for a high-explosive burst"
            if self.result in _MOUNTS
            else ""
        )
        return f"If the shell did go through, {again}{burst}."


@procedure(
    "criticals.predreadnought",
    "7.1",
    "source",
    "the die for where it strikes",
    names=("pre-dreadnought hit", "battleship", "shell hit"),
)
def strike(shot: Shell, tables: Tables, dice: Dice) -> Damage:
    """A shell strikes a pre-dreadnought. Name the place, or leave it to the die."""
    rule = tables.predreadnought
    part = shot.result or dice.pick(rule.results, "place")
    if part == "gun" or (part in _MOUNTS and shot.penetrated):
        return Damage(result=part, effect="disabled")
    if part in _MOUNTS and shot.shell == "he":
        return Damage(result=part, effect="silenced", moves=rule.silenced)
    if part in _CAUSES:
        return Damage(result=part, effect="slowed", knots=rule.knots)
    if part == "engines":
        return Damage(result=part, effect="stopped" if shot.engine_hits else "halved")
    if part in ("conning-tower", "aft-deck") and shot.penetrated:
        return Damage(result=part, effect="no-steering", moves=rule.steering)
    return Damage(result=part, effect="none")


@strike.then("It penetrated")
def _penetrated(shot: Shell, got: Damage) -> Shell | None:
    kept_out = got.effect == "none" and got.result != "nothing"
    return Shell(result=got.result, shell=shot.shell, penetrated=True) if kept_out else None


@strike.then("It was high explosive")
def _burst(_: Shell, got: Damage) -> Shell | None:
    kept_out = got.effect == "none" and got.result in _MOUNTS
    return Shell(result=got.result, shell="he") if kept_out else None


class Battleship(Record):
    # When unharmed.
    speed: int
    # Those not disabled.
    turrets: int
    casemates: int
    guns: int
    # Each silenced mount, with its last silent turn, the soonest first.
    silenced: list[tuple[int, Mount]] = []
    slowed_by: tuple[Cause, ...] = ()
    engine_hits: int = 0
    no_steering_until: int | None = None

    def knots(self, tables: Tables) -> float:
        left = max(0, self.speed - tables.predreadnought.knots * len(self.slowed_by))
        return left * (1, 0.5, 0)[self.engine_hits]

    def silent(self, mount: Mount) -> list[int]:
        return [until for until, each in self.silenced if each == mount]

    def silence(self, mount: Mount, until: int, count: int) -> None:
        """Have this many silent. Where there are too few mounts, the latest bursts count."""
        turns = self.silent(mount)
        turns += [until] * (count - len(turns))
        turns = turns[max(0, len(turns) - min(count, getattr(self, mount))) :]
        others = [each for each in self.silenced if each[1] != mount]
        self.silenced = sorted([*others, *((turn, mount) for turn in turns)])

    def keep(self, mount: Mount, left: int) -> None:
        setattr(self, mount, max(0, left))
        self.silence(mount, 0, len(self.silent(mount)))


Marking = Play[Board[Battleship], Tables]


class Battleships(System[Battleship]):
    name, title = "predreadnought", "Pre-dreadnoughts"
    example = "Mikasa speed=18 turrets=2 casemates=14 guns=20; Asahi"
    attacks = MainRule(
        strike.name,
        "hit",
        "effect",
        Question(
            "shell",
            "Which shell?",
            (
                Answer("ap", "Armour-piercing", {"shell": "ap"}),
                Answer("he", "High explosive", {"shell": "he"}),
            ),
        ),
        switch("penetrated", "Penetrates"),
    )
    fates = ("sunk", "withdrawn")
    gauged = ("turrets", "casemates", "guns")

    def start(self, tables: Tables) -> Facts:
        return tables.predreadnought.start.model_dump()

    def fill(self, play: Marking, procedure: str, aim: Aim[Battleship]) -> Facts:
        return {"engine_hits": aim.target.engine_hits}

    def mark(
        self,
        play: Marking,
        procedure: str,
        aim: Aim[Battleship],
        inputs: Any,
        got: Damage,
    ) -> None:
        ship, until = aim.target, play.table.turn + got.moves
        match got.effect:
            case "disabled":
                ship.keep(_MOUNTS[got.result], getattr(ship, _MOUNTS[got.result]) - 1)
            case "silenced":
                ship.silence(_MOUNTS[got.result], until, len(ship.silent(_MOUNTS[got.result])) + 1)
            case "slowed":
                ship.slowed_by = tuple(sorted({*ship.slowed_by, _CAUSES[got.result]}))
            case "halved" | "stopped":
                ship.engine_hits = 2 if got.effect == "stopped" else min(2, ship.engine_hits + 1)
            case "no-steering":
                ship.no_steering_until = until

    def end_turn(self, play: Marking) -> None:
        turn = play.table.turn
        for ship in play.table.in_play():
            for mount in _ARMOURED:
                if back := ship.silent(mount).count(turn):
                    play.tell(f"{ship.named} has {counted(back, mount[:-1])} back in action.")
            ship.silenced = [each for each in ship.silenced if each[0] > turn]
            if ship.no_steering_until == turn:
                ship.no_steering_until = None
                play.tell(f"{ship.named} can steer again.")

    def state(self, play: Marking, record: Battleship) -> list[str]:
        causes = [*record.slowed_by, "engines"] if record.engine_hits else record.slowed_by
        speed = counted(knots, "knot") if (knots := record.knots(play.book)) else "stopped"
        told = [f"{speed} ({', '.join(causes)})" if causes else speed]
        for mount in get_args(Mount):
            silent = record.silent(mount)
            turns = ", ".join(map(str, dict.fromkeys(silent)))
            quiet = f" ({len(silent)} silent to the end of turn {turns})" if silent else ""
            told.append(counted(getattr(record, mount), mount[:-1]) + quiet)
        until = record.no_steering_until
        return [*told, f"cannot steer {through(until)}" if until else ""]

    def entries(self, play: Marking, record: Battleship) -> list[Editable]:
        turn, causes = play.table.turn, {each: each for each in get_args(Cause)}
        until = turn + play.book.predreadnought.silenced
        return [
            *(
                editables.count(each, getattr(record, each), partial(record.keep, each), 99)
                for each in get_args(Mount)
            ),
            *(
                editables.count(
                    f"{each}-silenced",
                    len(record.silent(each)),
                    partial(record.silence, each, until),
                    getattr(record, each),
                )
                for each in _ARMOURED
            ),
            editables.several(
                "slowed-by", record.slowed_by, editables.setter(record, "slowed_by"), causes
            ),
            number_of(record, "engine_hits", 2),
            timer_of(record, "no_steering_until", turn),
            number_of(record, "speed", 99),
        ]


SHEET_RULES = Battleships(Battleship)
