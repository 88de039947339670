"""Damage sheets for the critical-hit systems, whose records are only names and numbers."""

import re
from functools import partial
from typing import Any, Generic, TypeVar

from rules.battle.display.card import Gauge
from rules.criticals.tables import Tables
from rules.errors import Refusal
from rules.game import Side
from rules.model import Model
from rules.sheets.corrections import amend
from rules.sheets.editables import Editable, fate, setter
from rules.sheets.sheet_rules import Aim, Facts, Play, SheetRules, Tally, fresh_codes, gauge
from rules.words import clipped, key, unfenced

LONGEST_LIST = 4000
LONGEST_NAME = 32
_SETTING = re.compile(r"[\w-]+ ?=")
_TIMES = re.compile(
    r"(\d{1,6}) ?(?:[x×*] |×|x(?=(?-i:[A-Z])))(.*)|(.*?)(?: [x×*]|×) ?(\d{1,6})", re.IGNORECASE
)
_NUMBERED = re.compile(r"(\d{1,6}) (.+)")
_QUOTED = r'["“][^"“”\n]*["”]'
_BULLET = re.compile(r"^(?:[-–—•*>] ?|\d{1,3}[.)] )+")
_FIGURES = "hp|hits?|health|wounds?|damage|armou?r|crew|guns?|speed|move|points|pts"
# What a name may hide, and how to write that instead.
_DOUBTS = {
    r" ((?-i:v)|vs|versus|against)\.? ": "Give the other side as the enemy",
    r" (and|&|\+) ": "Put a comma between two names",
    r"(^|[ (])(sunk|destroyed|dead|damaged)\)?$": "Mark that with /sheet correct",
    r":": "Leave out a heading",
    r"^(two|three|four|five|six|seven|eight|nine|ten|(a )?pair of|x\d+) | x\d|\d ?x( |$)": (
        "Put a count first, as in 3x"
    ),
    r"[(\[] ?x?\d{1,3}\b": "Put a count first, as in 3x, and name a figure with =",
}


class Record(Model):
    code: str
    name: str
    side: Side
    # How it left the game, in the system's own word.
    fate: str | None = None
    # What it began with of each figure that has a gauge. Older records have none.
    whole: dict[str, int] = {}

    @property
    def named(self) -> str:
        return f"{{{self.code}}}"


RecordT = TypeVar("RecordT", bound=Record)


class Board(Model, Generic[RecordT]):
    turn: int = 1
    ships: dict[str, RecordT] = {}
    # The cards drawn since the last shuffle, where there is a deck.
    drawn: list[str] = []

    def in_play(self) -> list[RecordT]:
        return [record for record in self.ships.values() if record.fate is None]


class System(SheetRules[Board[RecordT], Tables, RecordT]):
    shelf = "criticals"
    book_type = Tables
    fates: tuple[str, ...]
    # The figures that count down as it is harmed.
    gauged: tuple[str, ...] = ()

    def __init__(self, record_type: type[RecordT]) -> None:
        self.record_type = record_type
        self.table_type = Board[record_type]  # type: ignore[valid-type]

    def start(self, tables: Tables) -> Facts:
        """A new record's figures, until the player gives others."""
        return {}

    def entries(self, play: Play[Board[RecordT], Tables], record: RecordT) -> list[Editable]:
        raise NotImplementedError

    def state(self, play: Play[Board[RecordT], Tables], record: RecordT) -> list[str]:
        """A record that is still in play, in phrases. Empty ones are dropped."""
        raise NotImplementedError

    def lay(self, book: Tables, options: Any) -> Board[RecordT]:
        return self.table_type()

    def owns(self, procedure: str) -> bool:
        return procedure.split("-")[0] == f"criticals.{self.name}"

    def enlist(self, play: Play[Board[RecordT], Tables], side: Side, text: str) -> None:
        if len(text) > LONGEST_LIST:
            raise Refusal(f"A list may be {LONGEST_LIST} characters; that has {len(text)}.")
        assumed: set[str] = set()
        blank = self.record_type(code="", name="", side=side, **self.start(play.book))
        entries = "|".join(
            editable.name.replace("-", "[-_ ]") for editable in self.editables(play, blank)
        )
        # "hull 45" and "hull: 45" are settings too, and no part of a name.
        text = re.sub(rf"(?i){_QUOTED}|\b({entries})(?: *: *| +)(?=\d)", _setting, unfenced(text))
        for item in filter(None, map(str.strip, _items(text))):
            name, times, settings = self._read(item, entries)
            assumed |= {each for each in self.start(play.book) if key(each) not in key(settings)}
            for place, code in enumerate(fresh_codes(play.table.ships, side, times), 1):
                called = f"{name} {place}" if times > 1 else name
                record = blank.model_copy(update={"code": code, "name": called}, deep=True)
                play.table.ships[code] = record
                if settings:
                    amend(partial(self.editables, play, record), settings)
                record.whole = {each: getattr(record, each) for each in self.gauged}
        if assumed and not play.events:
            play.tell("Figures that the list leaves out are house ones. Correct them as you need.")

    def _read(self, item: str, entries: str) -> tuple[str, int, str]:
        first = _SETTING.search(item)
        settings = item[first.start() :] if first else ""
        name, times = _BULLET.sub("", item.removesuffix(settings)), 1
        # A colon before settings is no heading's.
        name = name.strip(" ,-*:" if settings else " ,-*")
        if match := _TIMES.fullmatch(name):
            name, times = match[2] or match[3] or "", int(match[1] or match[4])
        elif match := _NUMBERED.fullmatch(name):
            raise Refusal(
                f"Is “{clipped(name)}” a number of them, or a name? Write {match[1]}x "
                f"{clipped(match[2])}, or put the name in double quotes."
            )
        if not re.fullmatch(_QUOTED, name):
            self._require_plain(name, entries)
        name = name.strip('"“”')
        if not key(name) or not times:
            raise Refusal(f"“{clipped(item)}” names no {self.noun}. Write: {self.example}")
        if len(name) > LONGEST_NAME:
            raise Refusal(f"“{clipped(name)}” is too long: a name may be {LONGEST_NAME} letters.")
        return name, times, settings

    def _require_plain(self, name: str, entries: str) -> None:
        figure = rf"\d ?({entries}|{_FIGURES})\b|\b({entries}|{_FIGURES}) ?[-+]?\d"
        for pattern, advice in (_DOUBTS | {figure: f"Give figures as in {self.example}"}).items():
            if re.search(pattern, name[: LONGEST_NAME * 2], re.IGNORECASE):
                raise Refusal(
                    f"“{clipped(name)}” may be more than a name. {advice}. "
                    "If it is all one name, put it in double quotes."
                )

    def fill(self, play: Play[Board[RecordT], Tables], procedure: str, aim: Aim[RecordT]) -> Facts:
        return {}

    def condition(self, play: Play[Board[RecordT], Tables], record: RecordT) -> str:
        return record.fate or ", ".join(filter(None, self.state(play, record))) or "unharmed"

    def gauges(self, play: Play[Board[RecordT], Tables], record: RecordT) -> list[Gauge]:
        return [
            gauge(name.replace("_", " "), getattr(record, name), record.whole.get(name, 0))
            for name in self.gauged
            if getattr(record, name) or record.whole.get(name)
        ]

    def tally(self, play: Play[Board[RecordT], Tables], record: RecordT) -> Tally:
        """Its troubles are whatever would not be said of a new record with the same figures."""
        figures = {name: getattr(record, name) for name in self.start(play.book)}
        new = self.record_type(code="", name="", side=record.side, **figures)
        sound, state = self.state(play, new), list(filter(None, self.state(play, record)))
        gauges = self.gauges(play, record)
        facts = "" if gauges else ", ".join(each for each in state if each in sound)
        return Tally(gauges, [each for each in state if each not in sound], facts)

    def editables(self, play: Play[Board[RecordT], Tables], record: RecordT) -> list[Editable]:
        return [*self.entries(play, record), fate(record.fate, setter(record, "fate"), self.fates)]


def _setting(match: re.Match[str]) -> str:
    return f"{match[1].replace(' ', '-')}=" if match[1] else match[0]


def _items(text: str) -> list[str]:
    """A comma parts two names, but not two settings, nor the words of one."""
    lines = (" ".join(line.split()) for line in _split(r"[;\n]", text))
    printable = ("".join(filter(str.isprintable, line)) for line in lines)
    pattern = r", (?![\w-]+ ?=)"
    return [i for line in printable for i in _split(pattern if "=" in line else ",", line)]


def _split(pattern: str, text: str) -> list[str]:
    """Never inside a quoted name."""
    return re.sub(rf"({_QUOTED})|{pattern}", lambda found: found[1] or "\n", text).split("\n")


def through(turn: int | None) -> str:
    return f"to the end of turn {turn}"
