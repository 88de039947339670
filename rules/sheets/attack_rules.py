"""What a game supplies for attacks at a table: a ship's weapons, and what to ask about each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from rules.dice.dice import Dice
from rules.dice.odds import odds
from rules.dice.procedure import Outcome
from rules.sheets.sheet_rules import Aim, BookT, Facts, Play, RecordT, TableT
from rules.words import listed

# Questions that several games ask, under the same names.
RANGE, PART = "range", "part"
_LIKELIEST = 6


@dataclass(frozen=True)
class Answer:
    value: str
    # Empty for a default that goes without saying, such as "not glancing".
    label: str
    # What it gives the dice rule, by the fields' names. "part" is where the target is struck.
    inputs: Facts = field(default_factory=dict)
    # Other values that mean the same.
    also: tuple[str, ...] = ()
    # For a range band: more than the first number of inches, and up to the second.
    inches: tuple[float, float] | None = None


@dataclass(frozen=True)
class Question:
    """Something that only the table can tell."""

    name: str
    text: str
    answers: tuple[Answer, ...]
    # The value that holds unless the player gives another. With none, they must answer.
    default: str | None = None


@dataclass(frozen=True)
class Weapon:
    """One way in which a ship can attack a target, as both now stand."""

    # The same on every ship that has it, such as "port" or "ram".
    key: str
    label: str
    # What she does, between her name and the target's: "ram", or "fire {count} gun{s} at".
    verb: str
    # Empty if it needs no dice, and is the sheet's deed instead.
    procedure: str
    # What a player may call it, besides its key.
    words: tuple[str, ...] = ()
    inputs: Facts = field(default_factory=dict)
    # The first that has no default is the one that changes most often, such as the range.
    questions: tuple[Question, ...] = ()
    # The input that says how many guns fire, if any does.
    counted_by: str = ""
    # What using it spends for the turn, such as its batteries, and how often (0: at will).
    spends: tuple[str, ...] = ()
    times: int = 1
    # The weapon that she would use next on the same target, as a melee follows a grapple.
    then: str = ""
    # The ships must touch, so it has no range.
    touches: bool = False
    # Why the sheet does not offer it, such as "is not grappled to B1".
    doubt: str = ""

    @property
    def count(self) -> int:
        return int(self.inputs[self.counted_by]) if self.counted_by else 0


class Blow(NamedTuple):
    """One roll of a dice rule. An attack by several ships is one or more."""

    procedure: str
    ships: tuple[Any, ...]
    inputs: Facts


class Foreseen(NamedTuple):
    """A blow that is ready to weigh."""

    aim: Aim[Any]
    inputs: Any
    rule: Callable[[Dice], Outcome]


class Chances(NamedTuple):
    # Such as ("sinks her", 1/3). They may overlap.
    effects: list[tuple[str, Fraction]]
    note: str = ""


class AttackRules(Generic[TableT, BookT, RecordT]):
    # Where the dice rule takes nothing from the attacker, none need be named.
    needs_attacker = True
    # Several may attack as one.
    together = True
    # A headline is made from the records. Otherwise it is the dice rule's own sentence.
    tells_fates = True

    def weapons(
        self, play: Play[TableT, BookT], ship: RecordT, target: RecordT
    ) -> Sequence[Weapon]:
        """What she really has to attack this target with, the most usual first."""
        raise NotImplementedError

    def doubtful(
        self, play: Play[TableT, BookT], ship: RecordT, target: RecordT
    ) -> Sequence[Weapon]:
        """What she could use if the sheet has missed something. A sentence may ask for it."""
        return ()

    def squadron(self, play: Play[TableT, BookT], ship: RecordT) -> Sequence[RecordT]:
        """The ships that act as one with her, herself among them."""
        return [ship]

    def engaged(self, play: Play[TableT, BookT], ship: RecordT) -> Sequence[RecordT]:
        """The enemies that she is known to be fighting, and so will most likely attack."""
        return ()

    def caution(self, play: Play[TableT, BookT], ship: RecordT, weapon: Weapon) -> str:
        """Why she probably may not use it now, such as "is in a panic"."""
        return ""

    def blows(self, play: Play[TableT, BookT], singly: list[Blow]) -> list[Blow]:
        """Join the blows of several ships, where the rules make them one roll."""
        return singly

    def finish(self, play: Play[TableT, BookT], blows: Sequence[Blow], target: RecordT) -> None:
        """Mark what follows from all the blows together."""

    def effects(self, outcome: Any) -> Sequence[str]:
        """What an outcome comes to, in the few words that its odds are shown under."""
        raise NotImplementedError

    def chances(self, play: Play[TableT, BookT], blows: Sequence[Foreseen]) -> Chances:
        """Of the first blow only, since each changes the target for the next."""
        found: dict[str, Fraction] = {}
        for outcome, chance in odds(blows[0].rule).chances.items():
            for effect in filter(None, self.effects(outcome)):
                found[effect] = found.get(effect, Fraction()) + chance
        likeliest = sorted(found.items(), key=lambda each: -each[1])[:_LIKELIEST]
        first = blows[0].aim.actor
        return Chances(likeliest, f"for {first.code}, the first" if first and blows[1:] else "")

    def advice(self, outcome: Any) -> str:
        """What to do with the models, where the sheet does not show it."""
        return ""

    def harm(self, play: Play[TableT, BookT], before: RecordT, after: RecordT) -> Sequence[str]:
        """What a ship that is still in the game has suffered, such as "loses 2 crew"."""
        return ()

    def unharmed(self, play: Play[TableT, BookT], aim: Aim[Any], outcome: Any) -> str:
        """The headline of an attack in which `harm` found nothing. {B1} stands for a record."""
        return f"{{{aim.target.code}}}: {outcome.tell()}"


class MainRule(AttackRules[Any, Any, Any]):
    """The attack of a critical-hit system: one rule, the same for every record."""

    tells_fates = together = False

    def __init__(
        self,
        procedure: str,
        verb: str,
        told_by: str,
        *questions: Question,
        needs_attacker: bool = False,
    ) -> None:
        """`told_by` is the field of the outcome that its odds are shown under."""
        self.needs_attacker, self._told_by = needs_attacker, told_by
        words = ("attack", "fire", "shoot", "strike", "fight", "melee")
        self._weapon = Weapon("hit", "Hit", verb, procedure, words, questions=questions, times=0)

    def weapons(self, play: Play[Any, Any], ship: Any, target: Any) -> Sequence[Weapon]:
        return [self._weapon]

    def advice(self, outcome: Any) -> str:
        # The other systems' advice is for paper, and says only what the sheet has done.
        return str(outcome.advice()) if self.needs_attacker else ""

    def effects(self, outcome: Any) -> Sequence[str]:
        effect = getattr(outcome, self._told_by)
        return ["no harm" if effect == "none" else effect.replace("-", " ")]


def one_of(name: str, text: str, values: Sequence[str], optional: bool = False) -> Question:
    """An input that takes a word. If it is optional, the dice settle it unless the player does."""
    answers = [Answer(e, e.replace("-", " ").capitalize(), {name: e}) for e in values]
    if optional:
        return Question(name, text, (Answer("any", ""), *answers), "any")
    return Question(name, text, tuple(answers))


def switch(name: str, label: str) -> Question:
    """A flag of the dice rule, which is off unless the player says so."""
    field_name = name.replace("-", "_")
    answers = Answer("no", "", {field_name: False}), Answer("yes", label, {field_name: True})
    return Question(name, f"{label}?", answers, "no")


def ranges(bands: Sequence[tuple[str, str, float]], least: float = -1) -> Question:
    """Bands are (value, label, reach), the nearest first. Each is rolled at its far end."""
    nearest = [least, *(reach for _, _, reach in bands)]
    answers = (
        Answer(value, label, {RANGE: reach}, inches=(near, reach))
        for (value, label, reach), near in zip(bands, nearest, strict=False)
    )
    return Question(RANGE, "At what range?", tuple(answers))


def spent(ship: Any, what: str) -> str:
    """What is noted, until the turn ends, each time that she uses a battery or the like."""
    return f"{ship.code} spent {what}"


def losing(*losses: str) -> list[str]:
    """Such as ["loses 2 crew and her mast"], or nothing if every loss is empty."""
    lost = list(filter(None, losses))
    return [f"loses {listed(lost)}"] if lost else []


def fewer(before: int, after: int, what: str) -> str:
    return f"{before - after} {what}" if after < before else ""
