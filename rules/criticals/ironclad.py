"""Critical hits on a steam ironclad."""

from typing import Literal

from pydantic import Field

from rules.criticals.tables import Ironclad, Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.words import counted

Part = Literal["gun", "mast", "shaft", "steering", "bridge", "boiler"]
Beam = Literal["port", "starboard"]
_PARTS: tuple[Part, ...] = ("gun", "mast", "shaft", "steering", "bridge", "boiler")


class Steamer(Inputs):
    # Those still working.
    shafts: int = Field(1, ge=1, le=2)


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
        return told + " A fire starts." * self.fire


@procedure("criticals.ironclad", "1.1", "source", "the details of a gun, a mast and a shaft")
def critical(ship: Steamer, tables: Tables, dice: Dice) -> Critical:
    """Roll a critical hit on a steam ironclad."""
    rule = tables.ironclad
    match hit := dice.pick(_PARTS, "ironclad critical"):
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


@procedure("criticals.ironclad-steering", "1.2", "source")
def free_steering(_: Inputs, tables: Tables, dice: Dice) -> Steering:
    """Try to free an ironclad's jammed steering."""
    return Steering(freed=dice.check(tables.ironclad.frees_steering, "free steering"))
