"""The pieces that a line of plain words is cut into, and how to look at their neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.orders.errors import Malformed
from rules.orders.names import Names
from rules.words import clipped

# The kind of a word or sign that is not known.
STRANGE = "strange"
PAUSES = ("comma", "dash", "stop")
ENDING = ("end", "and", "then", *PAUSES)
NAMING = ("ship", "flagship", "class")
ATTACKS = ("attack", "ram", "board", "grapple", "swipe", "fire")


@dataclass(frozen=True)
class Piece:
    kind: str
    # Where it stands in the line, and what was typed there.
    start: int
    text: str
    # Which one of its kind it is: a key of words.toml, or a ship's code.
    value: str = ""
    numbers: tuple[float, ...] = ()
    ships: tuple[str, ...] = ()
    # For a distance that is not in the game's own unit: "length", "width" or a band of range.
    # For a ship's side, it is which one.
    scale: str = ""

    @property
    def meaning(self) -> object:
        return self.value, self.numbers, self.ships, self.scale

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def quoted(self) -> str:
        return f"“{clipped(self.text)}”"


END = Piece("end", 0, "")


class Unread(Malformed):
    """The words are known, but make no order. The order language may have more to say."""


def out_of_place(piece: Piece) -> Unread:
    return Unread(f"I cannot tell what {piece.quoted} belongs to. Say it another way.")


class Run:
    """Pieces, and how far they have been read."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.pieces, self.at = pieces, 0

    def peek(self, ahead: int = 0) -> Piece:
        index = self.at + ahead
        return self.pieces[index] if 0 <= index < len(self.pieces) else END

    def take(self) -> Piece:
        self.at += 1
        return self.peek(-1)

    def skip(self, *kinds: str) -> bool:
        start = self.at
        while self.peek().kind in kinds:
            self.at += 1
        return self.at > start

    def since(self, start: int) -> str:
        """What was typed from an earlier piece up to here."""
        return typed(self.pieces[start : self.at])


def typed(pieces: Sequence[Piece]) -> str:
    text = ""
    for piece in pieces:
        text = text.ljust(piece.start - pieces[0].start) + piece.text
    return text


def piece_at(pieces: Sequence[Piece], at: int) -> Piece:
    return pieces[at] if 0 <= at < len(pieces) else END


def is_friend(piece: Piece, names: Names) -> bool:
    return piece.kind == "ship" and names.means_friend(piece.value)
