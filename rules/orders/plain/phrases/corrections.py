"""Take back what a player corrects in the same breath: "ram B5, sorry, I mean B6"."""

from dataclasses import replace
from itertools import pairwise, takewhile

from rules.orders.errors import Ambiguous
from rules.orders.names import Names
from rules.orders.plain.phrases.pieces import END, ENDING, PAUSES, Piece

# These take something back only if what follows can stand in its place.
_SLIPS = ("sorry", "sry", "oops", "actually", "no")
_REPLACEABLE = ("ship", "number", "side", "compass", "part")
_ENDS = (*ENDING, "correction")


def corrected(pieces: list[Piece], names: Names) -> list[Piece]:
    at = 1
    for n, (one, other) in enumerate(pairwise(pieces)):
        if one.kind == "comma" and other.text.casefold() == "make it" and _has(pieces[:n], "if"):
            # "If B1 is sunk, make it B2".
            pieces[n + 1] = replace(other, kind="filler", value="filler")
    while at < len(pieces):
        gap = list(takewhile(_parts, pieces[at:]))
        said, right = pieces[:at], pieces[at + len(gap) :]
        words = [each.text.casefold() for each in gap if _retracts(each)]
        # "B1, no B2" may forbid the second.
        sure = words and (words != ["no"] or gap[-1].kind in PAUSES)
        firm = any(each.kind == "correction" or each.text.casefold() == "oops" for each in gap)
        if sure and right and (mended := _mended(said, right, names, firm)):
            # "Sorry, B3 I mean".
            pieces = mended[: -1 if mended[-1].kind == "correction" else None]
        else:
            at += max(len(gap), 1)
    for at, piece in enumerate(pieces):
        ordered = _has(pieces[:at], "act", "go", "way", "turn", "side")
        if piece.kind == "correction" and not ordered and piece.text.casefold().endswith("that"):
            # "A1, belay that".
            pieces[at] = replace(piece, kind="act", value="clear")
        elif piece.kind == "correction" and ordered:
            raise Ambiguous(f"{piece.quoted} may take back an order. Give only what stands.")
    return [piece for piece in pieces if piece.kind != "correction"]


def _has(pieces: list[Piece], *kinds: str) -> bool:
    return any(each.kind in kinds for each in pieces)


def _retracts(piece: Piece) -> bool:
    return piece.kind == "correction" or piece.text.casefold() in _SLIPS


def _parts(piece: Piece) -> bool:
    return piece.kind in PAUSES or _retracts(piece) or piece.text.casefold() == "i"


def _mended(said: list[Piece], right: list[Piece], names: Names, firm: bool) -> list[Piece]:
    def sort(piece: Piece) -> tuple[str, bool]:
        return piece.kind, piece.kind == "ship" and names.means_friend(piece.value)

    new, beyond = right[0], (right[1:] or [END])[0]
    start = max((n for n, each in enumerate(said) if each.kind == "stop"), default=0)
    if beyond.kind == "not" and right[2:] and right[2].value in (p.value for p in said[start:]):
        # "Sorry, B4 not B5".
        right, beyond = [new, *right[3:]], (right[3:] or [END])[0]
    alike = [n for n in range(start, len(said)) if sort(said[n]) == sort(new)]
    aims = [n for n in range(start, len(said)) if said[n].value.endswith(("high", "low"))]
    if new.kind == "part" and aims and not alike:
        said[aims[-1]] = replace(said[aims[-1]], value="fire")
        return [*said, *right]
    if not alike:
        return []
    at, wrong = alike[-1], said[alike[-1]]
    new = replace(new, start=wrong.start)
    between = [each for each in said[at + 1 :] if each.kind not in ("unit", "filler")]
    sole = beyond.kind in (*_ENDS, "unit", "part") or beyond.kind == "number" != new.kind
    if new.kind in _REPLACEABLE and (sole or not at) and (not between or not alike[1:]):
        # One word gives way to the next of its kind.
        units = beyond.kind == "unit"
        kept = [each for each in said[at + 1 :] if not (units and each.kind == "unit")]
        return [*said[:at], new, *right[1 : 1 + units], *kept, *right[1 + units :]]
    again = [sort(each) for each in right[: len(between) + 1]] == list(map(sort, [wrong, *between]))
    if firm and new.kind == "act" and beyond.kind in ("her", "filler", "end") and between:
        # "Ram B2, scratch that, rake him".
        return [*said[:at], new, *said[at + 1 :], *right[1 + (beyond.kind == "her") :]]
    if firm and again and new.kind in ("ship", "act", "way", "go", "turn", "side"):
        # The order is said over again.
        return [*said[:at], new, *right[1:]]
    return []
