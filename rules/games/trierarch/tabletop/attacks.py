"""A Trierarch combat on a damage sheet, and what the table must tell of the units around it."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.games.trierarch.book import RAMMERS, Book
from rules.games.trierarch.play import procedures
from rules.games.trierarch.ship import Sea, Unit
from rules.sheets.attack_rules import Answer, AttackRules, Question, Weapon, switch
from rules.sheets.sheet_rules import Aim, Play

Marking = Play[Sea, Book]
_CHARGED = Question(
    "charged",
    "Have the rammers just moved into contact?",
    (Answer("yes", "Just charged", {"charged": True}), Answer("no", "Already in contact")),
)


class UnitAttacks(AttackRules[Sea, Book, Unit]):
    # Only the unit in front fights. The others are its support, or overlap the enemy.
    together = False

    def weapons(self, play: Marking, ship: Unit, target: Unit) -> Sequence[Weapon]:
        # A charge changes nothing but for rammers (6.7).
        charged = _CHARGED if ship.kind == RAMMERS else _unasked(_CHARGED)
        asked = (
            charged,
            *_around(play, "defender", target, ship),
            *_around(play, "attacker", ship, target),
            switch("flank-ram", "Other rammers charged a flank"),
        )
        words = ("attack", "melee", "ram", "board", "charge", "combat")
        # A unit fights in its enemy's bound as well as its own.
        return [
            Weapon("fight", "Fight", "attack", procedures.combat.name, words, {}, asked, times=0)
        ]

    def effects(self, outcome: Any) -> Sequence[str]:
        fates = {"target": outcome.defender, "attacker": outcome.attacker}
        return [f"{who} {fate}" for who, fate in fates.items() if fate != "holds"]

    def advice(self, outcome: Any) -> str:
        return f"The rammers pursue {outcome.pursuit} SL." if outcome.pursuit else ""

    def unharmed(self, play: Marking, aim: Aim[Unit], outcome: Any) -> str:
        if outcome.attacker == outcome.defender:
            return "A tie: they fight again next bound."
        loser = aim.actor if aim.actor and outcome.defender == "holds" else aim.target
        return f"{{{loser.code}}} recoils."


def _unasked(question: Question) -> Question:
    answers = tuple(Answer(each.value, "", each.inputs) for each in question.answers)
    return Question(question.name, question.text, answers, "no")


def _around(play: Marking, role: str, unit: Unit, enemy: Unit) -> Iterator[Question]:
    """Only what the other units on the sheet could do."""
    friends = {each.kind for each in play.table.in_play(unit.side) if each is not unit}
    others = len(play.table.in_play(enemy.side)) - 1
    support = {
        kind: f"{unit.code} has {kind} behind it"
        for kind in play.book.types
        if kind in friends and procedures.supports(play.book, unit.kind, kind, enemy.kind)
    }
    overlaps = {1: f"{unit.code} is overlapped once", 2: f"{unit.code} is overlapped twice"}
    flanked = {n: f"{unit.code} has {n} on flank or rear" for n in (1, 2, 3)}
    yield _optional(f"{role}-support", f"What supports {unit.code}?", "none", support)
    asked = {
        "overlaps": f"How many enemies overlap {unit.code}?",
        "flanked": f"How many enemies besides {enemy.code} touch the flank or rear of {unit.code}? "
        "A unit that is struck only there turns to face.",
    }
    for name, labels in (("overlaps", overlaps), ("flanked", flanked)):
        possible = {count: label for count, label in labels.items() if count <= others}
        yield _optional(f"{role}-{name}", asked[name], "0", possible)
    yield switch(f"{role}-blocked", f"{unit.code} cannot recoil")


def _optional(name: str, text: str, default: str, labels: dict[Any, str]) -> Question:
    answers = (Answer(str(v), label, {name.replace("-", "_"): v}) for v, label in labels.items())
    return Question(name, text, (Answer(default, ""), *answers), default)
