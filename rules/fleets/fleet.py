"""A fleet on paper: its ships, before any of them is put on a table."""

import re
import unicodedata
from collections.abc import Iterable

from rules.battle.scenario import Entry
from rules.battle.state import Rank
from rules.errors import Refusal
from rules.model import Frozen
from rules.sea.geometry import Point
from rules.words import clipped, key

MOST_SHIPS = 200
LONGEST_NAME = 40
HIGHEST_LIMIT = 100_000
# Of the characters that show nothing, only these have work to do: in emoji, and in Persian.
_JOINERS = "\u200c\u200d"
# They come with text that is copied from a terminal, or from an `ansi` block in Discord.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]")


class Listed(Frozen):
    """One ship in a fleet list: a scenario's `Entry` without a position."""

    # Empty until the fleet rules name her.
    name: str
    # Her class, as the book names it.
    kind: str
    fittings: tuple[str, ...] = ()
    rank: Rank | None = None
    traits: dict[str, int | str] = {}

    def entry(self, at: Point = (0, 0), heading: float = 90) -> Entry:
        fields = {"class": self.kind, "at": at, "heading": heading}
        return Entry.model_validate(self.model_dump(exclude={"kind"}) | fields)

    def but(self, **changes: object) -> "Listed":
        return self.model_copy(update=changes)


class FleetList(Frozen):
    game: str
    name: str
    ships: tuple[Listed, ...] = ()
    # The points that it is being built to, if they are not the game's usual.
    limit: float | None = None

    def of(self, ships: Iterable[Listed]) -> "FleetList":
        kept = tuple(ships)
        require_room(len(kept))
        return self.model_copy(update={"ships": kept})


def require_room(ships: int) -> None:
    if ships > MOST_SHIPS:
        raise Refusal(f"A fleet may have {MOST_SHIPS} ships at most, and that makes {ships}.")


def tidy(text: str) -> str:
    """The text on one line, without characters that cannot be seen or stored."""
    shown = (
        each
        for each in unicodedata.normalize("NFC", " ".join(COLOUR_CODE.sub("", text).split()))
        if each in _JOINERS or unicodedata.category(each) not in ("Cc", "Cf", "Cs")
    )
    return " ".join("".join(shown).split()).strip(_JOINERS + " ")


def a_name(text: str) -> str:
    name = tidy(text)
    if len(name) > LONGEST_NAME:
        raise Refusal(f"The name “{clipped(name)}” is longer than {LONGEST_NAME} characters.")
    return name


def name_key(name: str) -> str:
    """What two spellings of a name have in common, even one with no letters in it."""
    return key(name) or name.strip()
