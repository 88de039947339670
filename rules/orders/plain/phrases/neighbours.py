"""Tell what sort of word stands beside another."""

from collections.abc import Sequence

from rules.orders.names import Names
from rules.orders.plain.phrases.pieces import END, Piece

MARKED_PAUSES = ("comma", "dash", "stop")
LISTING = ("comma", "and", "dash", "through", "to")
STEERING = ("turn", "go", "way", "side", "compass", "angle", "pace")
PARTING = (*MARKED_PAUSES, "and", "then")
ENDING = ("end", *PARTING)
NAMING = ("ship", "flagship", "class")
ATTACKS = ("attack", "ram", "board", "grapple", "swipe", "fire")


def piece_at(pieces: Sequence[Piece], at: int) -> Piece:
    return pieces[at] if 0 <= at < len(pieces) else END


def is_friend(piece: Piece, names: Names) -> bool:
    return piece.kind == "ship" and names.means_friend(piece.value)


def is_finite(word: Piece) -> bool:
    verb = word.kind in ("go", "way", "act", "turn") and word.text.split()[0].endswith("s")
    return verb or word.text.casefold() in ("will", "shall", "should", "is to")
