"""Read a bare number as a ship, where it can be nothing else: "1, 2 and 3 ram B1"."""

from dataclasses import replace

from rules.orders.names import Names
from rules.orders.plain.phrases.pieces import (
    ATTACKS,
    END,
    ENDING,
    NAMING,
    PAUSES,
    Piece,
    is_friend,
    piece_at,
)
from rules.words import key

_LISTING = ("comma", "and", "dash", "through", "to")
_GOING = ("turn", "go", "way", "side", "to", "at")
_DEEDS = ("hold", "follow", "ram", "board", "attack")
_BETWEEN = ("filler", "both", "all")


def _coded(piece: Piece, names: Names, friend: bool) -> Piece | None:
    """The ship that a bare number may stand for."""
    if piece.kind != "number" or not piece.text.isdecimal():
        return None
    codes = [c for c in names.ships if c[1:] == piece.text and names.is_friend(c) == friend]
    return Piece("ship", piece.start, piece.text, key(codes[0])) if len(codes) == 1 else None


def numbered_ships(pieces: list[Piece], names: Names) -> list[Piece]:
    """Numbers that open a clause and are then told to do something: "1, 2 and 3 ram B1"."""
    bare, pieces = False, _run_together(pieces, names)
    for at in range(len(pieces)):
        before = piece_at(pieces, at - 1)
        if not _coded(pieces[at], names, True):
            continue
        tight = before.text in ("/", ",") and before.end == pieces[at].start
        listed = before.text == "/" or piece_at(pieces, at + 1).kind not in ("unit", "way", "end")
        if tight and listed and is_friend(piece_at(pieces, at - 2), names):
            # "A1/2/3".
            pieces[at] = _coded(pieces[at], names, True) or pieces[at]
            continue
        if bare and before.value == "follow" and piece_at(pieces, at + 1).kind in ENDING:
            # "5 follows 4".
            pieces[at] = _coded(pieces[at], names, True) or pieces[at]
            continue
        aims = before.kind == "act" and before.value in ATTACKS
        if ((bare and aims) or before.text.casefold() in ("his", "their")) and piece_at(
            pieces, at + 1
        ).kind in ("end", "comma", "stop"):
            pieces[at] = _coded(pieces[at], names, False) or pieces[at]
            continue
        pointed = piece_at(pieces, at - 2).kind == "number" and piece_at(pieces, at - 3).kind in (
            "to",
            "at",
        )
        opens = (
            before.kind in ("end", "stop", "comma", "with", "and" * bare)
            or _is_group(before)
            or (at == 2 and (pieces[0].value, before.text.casefold()) == ("fire", "on"))
            or (at == 1 and is_friend(before, names))
        )
        if not opens or (pointed and before.kind == "comma"):
            continue
        end = at + 1
        while _coded(piece_at(pieces, end + (piece_at(pieces, end).kind in _LISTING)), names, True):
            end += 1 + (pieces[end].kind in _LISTING)
        verb, *rest = [each for each in pieces[end:] if each.kind not in _BETWEEN][:2] or [END]
        sized = bool(rest) and rest[0].kind in ("number", "pace", "side", "compass", "way", "to")
        sized |= verb.text.casefold().startswith("advanc")
        sized |= (
            verb.kind in ("to", "at")
            and (bare or not at or end > at + 1)
            and bool(rest)
            and rest[0].kind in (*NAMING, "nearest", "enemy")
        )
        # "2 3 4 move up".
        sized |= (bare or not at) and end > at + 2
        if verb.kind == "comma" and _is_group(before):
            # "Group 4 5 6, go to 16,10".
            verb = replace(verb, kind="act")
        told = verb.kind == "act" or (verb.kind in _GOING and sized)
        told |= end > at + 2 and (verb.value == "leader" or (bare and verb.value == "stern"))
        paced = verb.kind == "pace" or verb.text.casefold() == "half"
        spans = any(each.kind == "dash" for each in pieces[at:end])
        told |= paced and (bare or not at or spans) and end > at + 2
        joined = any(each.kind == "and" for each in pieces[at:end])
        # "2 and 3 up 5", "ram B1 with 4 and 5", and "A4 and A5 attack B3, 4 rams".
        told |= joined and (not at or (before.kind == "with" and verb.kind in ENDING))
        again = any(p.value == (_coded(pieces[at], names, True) or END).value for p in pieces[:at])
        bare |= again and verb.kind == "act" and _is_finite(verb)
        bare |= before.kind == "comma" and verb.value in _DEEDS and _is_finite(verb)
        # "3 ahead for A2" is a distance, and so is the 3 of "A1, 3 ahead".
        several = any(each.kind != "comma" for each in pieces[at + 1 : end - 1])
        named_late = verb.kind == "way" and bool(rest) and rest[0].kind == "to"
        told |= verb.kind == "compass" and bare and end > at + 1
        if (
            told
            and not named_late
            and (bare or several or not at or _is_list(pieces[at - 1 : end]))
        ):
            pieces[at:end] = [_coded(each, names, True) or each for each in pieces[at:end]]
            bare = True
    return pieces


def _run_together(pieces: list[Piece], names: Names) -> list[Piece]:
    """As in "123 go straight, 456 turn south"."""
    for at in reversed(range(len(pieces))):
        piece = pieces[at]
        opens = piece_at(pieces, at - 1).kind in ("end", "and", *PAUSES) or _is_group(
            piece_at(pieces, at - 1)
        )
        if opens and piece.text[2:] and piece.text in "123456789":
            digits = (
                replace(piece, start=piece.start + n, text=d) for n, d in enumerate(piece.text)
            )
            ships = [ship for digit in digits if (ship := _coded(digit, names, True))]
            if len(ships) == len(piece.text):
                pieces[at : at + 1] = [p for s in ships for p in (s, replace(s, kind="and"))][:-1]
    return pieces


def _is_list(pieces: list[Piece]) -> bool:
    """As in "A4 5 6"."""
    return [each.kind for each in pieces[:3]] == ["ship", "number", "number"]


def _is_group(word: Piece) -> bool:
    return word.text.casefold().endswith(("group", "groups"))


def _is_finite(word: Piece) -> bool:
    verb = word.kind in ("go", "way", "act", "turn") and word.text.split()[0].endswith("s")
    return verb or word.text.casefold() in ("will", "shall", "should", "is to")
