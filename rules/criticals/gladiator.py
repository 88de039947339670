"""A gladiator's wounds, and the bleeding that tires him."""

from typing import Any, ClassVar, get_args

from rules.criticals.tables import BodyPart, Severity, Tables
from rules.dice.dice import Dice
from rules.dice.procedure import Inputs, Outcome, procedure
from rules.sheets.attack_rules import MainRule, one_of
from rules.sheets.editables import MOST, Editable, number_of
from rules.sheets.sheet_rules import Aim, Facts, Play
from rules.sheets.system import Board, Record, System
from rules.words import counted


class Cut(Inputs):
    synonyms: ClassVar = {"vitals": "head", "body": "torso", "arm": "limb", "leg": "limb"}

    severity: Severity | None = None
    place: BodyPart | None = None


class Wound(Outcome):
    severity: Severity
    place: BodyPart
    bleed: int = 0
    concedes: bool = False
    # Those forfeited.
    action_dice: int = 0

    def tell(self) -> str:
        where = "a limb" if self.place == "limb" else f"the {self.place}"
        told = f"A {self.severity.replace('-', ' ')} to {where}"
        if self.bleed:
            told += f": {counted(self.bleed, 'Bleed Token')}"
        if self.concedes:
            return f"{told}. He {'is disabled' if self.place == 'head' else 'trips'}, and concedes."
        if self.action_dice:
            return f"{told}. He forfeits {_dice(self.action_dice)}."
        return f"{told}."

    def advice(self) -> str:
        bleeds = self.bleed and not self.concedes
        return (
            "A Bleed Token stays for good, and tires him in each Fatigue phase." if bleeds else ""
        )


def _dice(amount: int) -> str:
    return counted(amount, "Action Die", "Action Dice")


@procedure(
    "criticals.gladiator",
    "3.1",
    "source",
    "the dice for severity and place, and one token to a wound",
    names=("gladiator wound", "bleed token", "deep wound", "slow kill"),
)
def wound(cut: Cut, tables: Tables, dice: Dice) -> Wound:
    """Wound a gladiator. Name the severity and the place, or leave them to the dice."""
    rule = tables.gladiator
    severity = cut.severity or dice.pick(rule.severity, "severity")
    place = cut.place or dice.pick(rule.place, "place")
    mortal = severity == "slow-kill"
    return Wound(
        severity=severity,
        place=place,
        bleed=0 if severity == "scratch" else rule.bleed,
        concedes=mortal and place != "limb",
        action_dice=rule.limb_dice if mortal and place == "limb" else 0,
    )


class Fighter(Record):
    action_dice: int
    bleed: int = 0
    fatigue: int = 0


Marking = Play[Board[Fighter], Tables]


class Gladiators(System[Fighter]):
    name, title, noun = "gladiator", "Gladiators", "gladiator"
    example = "Flamma action-dice=6; Priscus"
    attacks = MainRule(
        wound.name,
        "wound",
        "severity",
        one_of("severity", "How deep?", get_args(Severity), optional=True),
        one_of("place", "Where?", get_args(BodyPart), optional=True),
    )
    fates = ("conceded", "dead")
    gauged = ("action_dice",)

    def start(self, tables: Tables) -> Facts:
        return tables.gladiator.start.model_dump()

    def mark(
        self, play: Marking, procedure: str, aim: Aim[Fighter], inputs: Any, got: Wound
    ) -> None:
        victim = aim.target
        victim.bleed += got.bleed
        victim.action_dice = max(0, victim.action_dice - got.action_dice)
        victim.fate = "conceded" if got.concedes else None

    def end_turn(self, play: Marking) -> None:
        for each in play.table.in_play():
            if gained := each.bleed * play.book.gladiator.fatigue:
                each.fatigue += gained
                play.tell(f"{each.named} bleeds: {gained} more Fatigue, making {each.fatigue}.")

    def state(self, play: Marking, record: Fighter) -> list[str]:
        return [
            _dice(record.action_dice),
            counted(record.bleed, "Bleed Token") if record.bleed else "",
            f"Fatigue {record.fatigue}" if record.fatigue else "",
        ]

    def entries(self, play: Marking, record: Fighter) -> list[Editable]:
        # Nothing but Undo takes a Bleed Token off.
        bleed = number_of(record, "bleed", MOST, record.bleed)
        return [number_of(record, "fatigue"), bleed, number_of(record, "action_dice")]


SHEET_RULES = Gladiators(Fighter)
