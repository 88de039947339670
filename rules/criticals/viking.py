"""A Viking's blow in melee, and the Raven Token that a great one leaves."""

from typing import Any, ClassVar, Literal

from pydantic import Field

from rules.criticals.tables import Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.sheets.attack_rules import MainRule, switch
from rules.sheets.editables import Editable, flag_of, number_of
from rules.sheets.sheet_rules import Aim, Facts, Play
from rules.sheets.system import Board, Record, System
from rules.words import counted


class Attack(Inputs):
    synonyms: ClassVar = {"armour": "armor"}

    # The attacker's rating and the target's.
    melee: int = Field(ge=1, le=6)
    armor: int = Field(ge=0, le=6)
    rune: bool = False


class Blow(Outcome):
    result: Literal["miss", "saved", "wound", "raven"]
    # Inches from a Raven Token within which morale is tested.
    morale_reach: int = 0

    def tell(self) -> str:
        return {
            "miss": "A miss.",
            "saved": "A hit, but the armor turns it.",
            "wound": "A wound.",
            "raven": "The ravens feast: the target takes a Raven Token.",
        }[self.result]

    def advice(self) -> str:
        if self.result != "raven":
            return ""
        reach = counted(self.morale_reach, "inch", "inches")
        return f"At the end of the turn, each figure of his side within {reach} tests morale."


@procedure(
    "criticals.viking",
    "2.2",
    "source",
    names=("viking attack", "ravenfeast", "raven token", "free attack"),
)
def attack(blow: Attack, tables: Tables, dice: Dice) -> Blow:
    """Strike in a Viking melee: to hit, armor, and any free attack."""
    rule = tables.viking
    hit = dice.roll(f"to hit, at or under {blow.melee}")
    if hit > blow.melee:
        return Blow(result="miss")
    armor = dice.roll(f"armor, at or under {blow.armor}")
    wounds, free = armor > blow.armor, (hit, armor) == (rule.hit, rule.armor)
    again = free and dice.roll(f"free attack, at or under {blow.melee}") <= blow.melee
    if again or (wounds and blow.rune):
        return Blow(result="raven", morale_reach=rule.morale_reach)
    return Blow(result="wound" if wounds else "saved")


class Warrior(Record):
    melee: int
    armor: int
    wounds: int = 0
    ravens: int = 0
    # His friends nearby test morale as this turn ends.
    morale_due: bool = False


Marking = Play[Board[Warrior], Tables]


class Vikings(System[Warrior]):
    name, title, noun = "viking", "Vikings", "figure"
    example = "Ragnar melee=4 armor=4; 3x Bondi"
    attacks = MainRule(
        attack.name, "attack", "result", switch("rune", "Rune weapon"), needs_attacker=True
    )
    fates = ("dead", "fled")

    def start(self, tables: Tables) -> Facts:
        return tables.viking.start.model_dump()

    def fill(self, play: Marking, procedure: str, aim: Aim[Warrior]) -> Facts:
        return {"armor": aim.target.armor} | ({"melee": aim.actor.melee} if aim.actor else {})

    def mark(
        self, play: Marking, procedure: str, aim: Aim[Warrior], inputs: Any, got: Blow
    ) -> None:
        aim.target.wounds += got.result == "wound"
        aim.target.ravens += got.result == "raven"
        aim.target.morale_due |= got.result == "raven"

    def end_turn(self, play: Marking) -> None:
        reach = counted(play.book.viking.morale_reach, "inch", "inches")
        for victim in _mourned(play.table):
            victim.morale_due = False
            play.tell(f"Test morale now: each friend within {reach} of {victim.named}.")

    def state(self, play: Marking, record: Warrior) -> list[str]:
        return [
            f"melee {record.melee}, armor {record.armor}",
            counted(record.wounds, "wound") if record.wounds else "",
            counted(record.ravens, "Raven Token") if record.ravens else "",
        ]

    def footnote(self, play: Marking) -> str:
        codes = ", ".join(victim.code for victim in _mourned(play.table))
        return f"Morale tests are due around {codes} as this turn ends." if codes else ""

    def entries(self, play: Marking, record: Warrior) -> list[Editable]:
        return [
            number_of(record, "wounds"),
            number_of(record, "ravens"),
            flag_of(record, "morale_due"),
            number_of(record, "melee", 6, 1),
            number_of(record, "armor", 6),
        ]


def _mourned(board: Board[Warrior]) -> list[Warrior]:
    return [each for each in board.ships.values() if each.morale_due]


SHEET_RULES = Vikings(Warrior)
