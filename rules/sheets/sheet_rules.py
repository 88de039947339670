"""What a game supplies to have damage sheets: how its records are made, marked and shown."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from rules.battle.display.card import Card, Gauge
from rules.battle.display.scene import Figure
from rules.dice.dice import Dice, Roll
from rules.dice.inputs import Dashed
from rules.dice.procedure import Outcome, Procedure
from rules.errors import Refusal
from rules.events import Event
from rules.game import Side
from rules.model import Frozen
from rules.sheets.editables import Editable
from rules.words import listed

if TYPE_CHECKING:
    from rules.sheets.attack_rules import AttackRules

MOST_RECORDS = 100
OUTDATED = "The sheet has changed since then, and that can no longer be done."

# It has `turn`, and `ships`: records by code, each with `code`, `name`, `side` and `fate`.
TableT = TypeVar("TableT", bound=BaseModel)
BookT = TypeVar("BookT", bound=BaseModel)
RecordT = TypeVar("RecordT")
Facts = dict[str, Any]


class Deed(Frozen):
    """A mark that follows from a result, but that only the player can choose."""

    label: str
    question: str
    # The record that it falls on, and the one that it is because of.
    ship: str
    other: str


class Chore(NamedTuple):
    """A mark that waits for a player, for as long as the records allow it."""

    kind: str
    # The record that it is about, or none if it is the whole sheet's.
    ship: str
    label: str
    # Marks the `Play` that offered it. It is given the answer, if there is a question.
    do: Callable[[str], None]
    question: str = ""
    # Each answer's label, by its value.
    answers: Mapping[str, str] = {}


class Tally(NamedTuple):
    """A record that is still in the game, as the sheet's picture shows her."""

    gauges: Sequence[Gauge] = ()
    # What is wrong with her that no gauge shows, the most pressing first.
    troubles: Sequence[str] = ()
    facts: str = ""
    figure: Figure | None = None


@dataclass
class Play(Generic[TableT, BookT]):
    """A sheet while it is being read or marked."""

    table: TableT
    book: BookT
    sides: dict[Side, str]
    # What has happened in this turn that its end must know of.
    noted: list[str]
    dice: Dice
    events: list[Event] = field(default_factory=list)
    # On offer. The player may take one.
    deeds: list[Deed] = field(default_factory=list)

    def tell(self, text: str, dice: Dice | None = None) -> None:
        """As in a battle's report, {A1} stands for a record and {dice} for the rolls."""
        self.events.append(Event(kind="sheet", text=text, rolls=tuple(dice.rolls) if dice else ()))

    def lines(self) -> list[str]:
        return [self._told(event) for event in self.events]

    def _told(self, event: Event) -> str:
        records = getattr(self.table, "ships")  # noqa: B009

        def fill(match: re.Match[str]) -> str:
            if match[1] == "dice":
                return "; ".join(map(_die, event.rolls))
            if match[1] in records:
                return f"{match[1]} {records[match[1]].name}"
            return self.sides.get(match[1], match[0])

        return re.sub(r"\{(\w+)\}", fill, event.text)


def _die(roll: Roll) -> str:
    return f"🎲{roll.sum()}" if roll.needs is None else f"🎲{roll.sum()} (needs {roll.needs}+)"


@dataclass(frozen=True)
class Aim(Generic[RecordT]):
    """Whom a roll is about. In a fight the actor attacks and the target defends."""

    target: RecordT
    actor: RecordT | None = None
    # The part of the target that the player named.
    part: str = ""
    # Those who attack with the actor.
    helpers: tuple[RecordT, ...] = ()
    # The inputs that the player has given so far, by the names that are typed.
    said: Facts = field(default_factory=dict)


class SheetRules(ABC, Generic[TableT, BookT, RecordT]):
    name: str
    title: str
    # Whose procedures and house rules it uses.
    shelf: str
    noun = "ship"
    # A list of records, as a player would type it.
    example: str
    table_type: type[TableT]
    book_type: type[BookT]
    options_type: type[Dashed] = Dashed
    attacks: "AttackRules[TableT, BookT, RecordT]"
    # The procedures that mark the actor too.
    duels: tuple[str, ...] = ()
    # By their short names: those that take no actor, and those that take several.
    solos: tuple[str, ...] = ()
    joint: tuple[str, ...] = ()

    @abstractmethod
    def lay(self, book: BookT, options: Any) -> TableT:
        """A table with nothing on it."""

    @abstractmethod
    def enlist(self, play: Play[TableT, BookT], side: Side, text: str) -> None:
        """Add the records of a typed list."""

    @abstractmethod
    def fill(self, play: Play[TableT, BookT], procedure: str, aim: Aim[RecordT]) -> Facts:
        """The inputs that the records can supply, by their fields' names."""

    @abstractmethod
    def mark(
        self, play: Play[TableT, BookT], procedure: str, aim: Aim[RecordT], inputs: Any, got: Any
    ) -> None:
        """Enter an outcome."""

    @abstractmethod
    def end_turn(self, play: Play[TableT, BookT]) -> None:
        """Run the timers and make the rolls that end a turn."""

    @abstractmethod
    def condition(self, play: Play[TableT, BookT], record: RecordT) -> str:
        """A record's line on the sheet."""

    @abstractmethod
    def tally(self, play: Play[TableT, BookT], record: RecordT) -> Tally: ...

    @abstractmethod
    def editables(self, play: Play[TableT, BookT], record: RecordT) -> list[Editable]: ...

    def roll(
        self,
        play: Play[TableT, BookT],
        procedure: Procedure[Any, BookT, Any],
        aim: Aim[RecordT],
        inputs: Any,
    ) -> Outcome:
        got = self.foreseen(play, procedure, aim, inputs)(play.dice)
        self.mark(play, procedure.name, aim, inputs, got)
        return got

    def foreseen(
        self,
        play: Play[TableT, BookT],
        procedure: Procedure[Any, BookT, Any],
        aim: Aim[RecordT],
        inputs: Any,
    ) -> Callable[[Dice], Outcome]:
        """The roll for its odds: it marks nothing, and knows all that `roll` would."""
        return partial(procedure, inputs, play.book)

    def bounds(
        self, play: Play[TableT, BookT], procedure: str, aim: Aim[RecordT]
    ) -> dict[str, range]:
        """What could be true of the counts that only the table settles."""
        return {}

    def remark(
        self, play: Play[TableT, BookT], procedure: str, aim: Aim[RecordT], inputs: Any
    ) -> str:
        """Why the actor could not do this, such as "has no dolphin". Players may know better."""
        return ""

    def instead(self, play: Play[TableT, BookT], procedure: str, aim: Aim[RecordT]) -> None:
        """Offer deeds in place of a roll that has no point."""

    def do(self, play: Play[TableT, BookT], ship: RecordT, other: RecordT) -> None:
        """Carry out a deed, and tell of it first."""
        raise NotImplementedError

    def chores(self, play: Play[TableT, BookT]) -> Sequence[Chore]:
        """Those that have arisen, the most pressing first. They are offered under the sheet."""
        return ()

    def spare_chores(self, play: Play[TableT, BookT], record: RecordT) -> Sequence[Chore]:
        """Those that a record in play may do at any time. They are offered only under it."""
        return ()

    def owns(self, procedure: str) -> bool:
        return procedure.startswith(f"{self.shelf}.")

    def parts(self, play: Play[TableT, BookT], procedure: str, record: RecordT) -> Sequence[str]:
        """The parts of a target that this roll could fall on, where the player must say which."""
        return ()

    def strikes_part(self, inputs: Any) -> bool:
        return True

    def in_reach(self, procedure: str, record: Any) -> bool:
        return record.fate is None

    def open_turn(self, play: Play[TableT, BookT]) -> None:
        """Make the rolls that begin a turn. Few games have any that mark a sheet."""

    def details(self, play: Play[TableT, BookT], record: RecordT) -> list[str]:
        return []

    def card(self, play: Play[TableT, BookT], record: RecordT) -> Card | None:
        return None

    def burning(self, play: Play[TableT, BookT], record: RecordT) -> bool:
        return False

    def standing(self, play: Play[TableT, BookT], side: Side) -> str:
        """How near a side is to defeat, in games that say."""
        return ""

    def footnote(self, play: Play[TableT, BookT]) -> str:
        return ""


def by_code(records: Iterable[Any]) -> dict[str, str]:
    """As the answers of a chore."""
    return {each.code: f"{each.code} {each.name}" for each in records}


def gauge(name: str, left: int, full: int) -> Gauge:
    return Gauge(name=name, left=left, full=max(left, full))


def fresh_codes(records: Mapping[str, Any], side: Side, wanted: int) -> list[str]:
    if len(records) + wanted > MOST_RECORDS:
        raise Refusal(f"A sheet holds {MOST_RECORDS}; that would make {len(records) + wanted}.")
    numbers = (int(code[1:]) for code in records if re.fullmatch(rf"{side}\d+", code))
    first = max(numbers, default=0) + 1
    return [f"{side}{number}" for number in range(first, first + wanted)]


def needs_part(code: str, parts: Sequence[str]) -> Refusal:
    return Refusal(
        f"Say where {code} is struck, such as target: {code} {parts[0]}. "
        f"Choose from {listed(parts, 'or')}."
    )
