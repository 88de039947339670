"""Damage to a fighting vehicle, by the face that is hit."""

from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from rules.criticals.tables import Effect, Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.sheets import editables
from rules.sheets.attack_rules import MainRule, one_of
from rules.sheets.editables import Editable, flag_of, number_of
from rules.sheets.sheet_rules import Aim, Facts, Play
from rules.sheets.system import Board, Record, System
from rules.words import counted, listed

_EFFECTS: tuple[Effect, ...] = get_args(Effect)


class Hit(Inputs):
    synonyms: ClassVar = {"flank": "side", "back": "rear", "immobilized": "immobilised"}

    facing: Literal["front", "side", "rear"]
    # What it has suffered in this turn.
    already: tuple[Effect, ...] = Field((), max_length=20)


class Damage(Outcome):
    effect: Effect
    # Off a stunned crew's next activation.
    penalty: int = 0

    def tell(self) -> str:
        return {
            "stunned": f"The crew are stunned: −{self.penalty} on their next activation.",
            "weapon": "A weapon is destroyed.",
            "immobilised": "The vehicle is immobilised.",
            "destroyed": "The vehicle is destroyed. The crew bail out, and each takes a hit.",
        }[self.effect]


@procedure("criticals.vehicle", "5.1", "source", names=("vehicle damage", "tank", "armoured car"))
def damage(hit: Hit, tables: Tables, dice: Dice) -> Damage:
    """Damage a vehicle from the front, side or rear."""
    rule = tables.vehicle
    why = {"front": "front, lower of two", "side": "side", "rear": "rear, higher of two"}
    rolls = range(1 if hit.facing == "side" else 2)
    faces = [dice.roll(why[hit.facing], sides=len(rule.effects)) for _ in rolls]
    rolled = rule.effects[(min if hit.facing == "front" else max)(faces) - 1]
    worse = _EFFECTS[_EFFECTS.index(rolled) :]
    effect = next((each for each in worse if each not in hit.already), worse[-1])
    return Damage(effect=effect, penalty=rule.stunned if effect == "stunned" else 0)


@damage.then("Another hit this turn", by_hand=True)
def _hit_again(hit: Hit, got: Damage) -> Hit | None:
    if got.effect == "destroyed":
        return None
    return Hit(facing=hit.facing, already=(*hit.already, got.effect))


class Vehicle(Record):
    weapons: int
    this_turn: tuple[Effect, ...] = ()
    stunned: bool = False
    immobilised: bool = False


Marking = Play[Board[Vehicle], Tables]


class Vehicles(System[Vehicle]):
    name, title, noun = "vehicle", "Vehicles", "vehicle"
    example = "3x Sherman weapons=2; Half-track"
    attacks = MainRule(
        damage.name,
        "hit",
        "effect",
        one_of("facing", "Where is it struck?", ("front", "side", "rear")),
    )
    fates = ("destroyed", "withdrawn")
    gauged = ("weapons",)

    def start(self, tables: Tables) -> Facts:
        return tables.vehicle.start.model_dump()

    def fill(self, play: Marking, procedure: str, aim: Aim[Vehicle]) -> Facts:
        return {"already": list(aim.target.this_turn)}

    def mark(
        self, play: Marking, procedure: str, aim: Aim[Vehicle], inputs: Any, got: Damage
    ) -> None:
        vehicle = aim.target
        vehicle.this_turn = tuple(dict.fromkeys((*vehicle.this_turn, got.effect)))
        vehicle.stunned |= got.effect == "stunned"
        vehicle.weapons = max(0, vehicle.weapons - (got.effect == "weapon"))
        vehicle.immobilised |= got.effect == "immobilised"
        vehicle.fate = "destroyed" if got.effect == "destroyed" else None

    def end_turn(self, play: Marking) -> None:
        for vehicle in play.table.in_play():
            # A crew stunned in this turn may not have been activated since.
            if vehicle.stunned and "stunned" not in vehicle.this_turn:
                vehicle.stunned = False
                play.tell(f"The crew of {vehicle.named} are no longer stunned.")
            vehicle.this_turn = ()

    def state(self, play: Marking, record: Vehicle) -> list[str]:
        return [
            counted(record.weapons, "weapon"),
            f"stunned (−{play.book.vehicle.stunned} next activation)" if record.stunned else "",
            "immobilised" if record.immobilised else "",
            f"this turn: {listed(record.this_turn)}" if record.this_turn else "",
        ]

    def entries(self, play: Marking, record: Vehicle) -> list[Editable]:
        effects: dict[str, Effect] = {each: each for each in _EFFECTS}
        return [
            flag_of(record, "stunned"),
            number_of(record, "weapons"),
            flag_of(record, "immobilised"),
            editables.several(
                "this-turn", record.this_turn, editables.setter(record, "this_turn"), effects
            ),
        ]


SHEET_RULES = Vehicles(Vehicle)
