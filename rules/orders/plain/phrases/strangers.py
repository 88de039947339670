"""Pass over a word that is not known, but only where it can do no more than colour an order.

It must not stand where a ship, a verb, a place, an amount or a condition could.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from rules.orders.plain.lexicon import listed_words, stems
from rules.orders.plain.phrases.pieces import END, PAUSES, STRANGE, Piece

# More than this, and the line has not been understood.
_MOST = 3
_PARTING = (*PAUSES, "and", "then", "later", "or", "else")
_OPENING = ("if", "unless", "until", "not", "never", "except", "correction")
_VERBS = ("act", "go", "turn", "way", "aside")
_AIMS = ("ship", "flagship", "class", "nearest", "any", "her", "pick", "place")
_LEADING_TO = ("to", "at", "from", "with", "between", "part", "through", "who", "test")
_NAMING = ("ship", "class", "flagship", "all", "dash")
_PICKED = ("noun", "enemy", "all", "rest", "nearest", "any", "pick")
# Like "crabwise" and "diagonally", or "shan't".
_TELLING = re.compile(r"wise$|wards?$|ways$|^diag|n['’]t$|est$|most$|less$|^(?:un|non|anti)")


def strangers_in(pieces: Sequence[Piece], enemies: Sequence[Piece]) -> list[range]:
    """Where they stand in the line: all of them, or none. `enemies` are the enemy ships."""
    found = []
    for part in _parts(pieces):
        for at, piece in enumerate(part):
            if piece.kind != STRANGE:
                continue
            if not _only_colours(part, at, enemies):
                return []
            found.append(range(piece.start, piece.end))
    return found if len(found) <= _MOST else []


def _parts(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    for parting, run in groupby(pieces, lambda piece: piece.kind in _PARTING):
        if not parting:
            yield list(run)


def _only_colours(part: list[Piece], at: int, enemies: Sequence[Piece]) -> bool:
    word = part[at].text.casefold()
    if part[at].value == "slip" or not word.isalpha() or word[2:] == "" or _TELLING.search(word):
        return False
    if part[at + 1 :] and part[at + 1].text.casefold() in ("me", "us"):
        # In "those guns frighten me", no order is given.
        return False
    if not listed_words("doubtful").isdisjoint(stems(word)):
        return False
    earlier, later = (
        [each for each in side if each.kind not in ("filler", STRANGE)]
        for side in (part[:at], part[at + 1 :])
    )
    last, following = (earlier or [END])[-1], (later or [END])[0]
    if _describes(part, at, following):
        return True
    if any(each.kind in _OPENING for each in earlier) or not _is_whole([*earlier, *later]):
        return False
    if word.endswith("ly"):
        return True
    told = all(each.kind in _NAMING and each not in enemies for each in earlier)
    if told and earlier and _is_plain_verb(part[at], later):
        return True
    if last.kind in ("number", *_PICKED) or following.kind in (*_PICKED, "class", "number"):
        # It may be a unit, or say which ships.
        return False
    verbs = [each for each in earlier if each.kind in _VERBS]
    if last.kind in _LEADING_TO or (verbs and last is verbs[-1] and last.kind == "act"):
        return following in enemies and part[at + 1] is following
    if following.kind in ("to", "act", "go", "turn") or following.kind == "ship":
        # It may be a ship that is told to do that, or a verb: "feign to ram", "torpedo B2".
        return False
    return bool(earlier) and (bool(verbs) or following.kind in ("compass", "way"))


def _is_plain_verb(word: Piece, later: list[Piece]) -> bool:
    """As in "A2 pings arrows at B1", where the words after it say all that is done."""
    deed = later[later[0].kind in ("to", "at", "her") and bool(later[1:])]
    # In "A2 eschews ramming B1", it may undo them.
    governs = deed.kind == "act" and (deed.text.endswith("ing") or later[0].kind == "to")
    own = deed.kind in ("act", "way", "compass", "pace", "side", "to") or deed.value == "face"
    return own and not governs and not word.text.endswith("ing")


def _describes(part: list[Piece], at: int, ship: Piece) -> bool:
    """As in "the old tub A5", and "the hairy lads in the longship"."""
    lead = list(takewhile(lambda p: p.kind in ("filler", STRANGE), reversed(part[:at])))
    one = ship.kind in ("ship", "flagship") or (ship.kind == "class" and ship.text[-1] != "s")
    between = {each.text.casefold() for each in part[at : part.index(ship)]} if one else {"of"}
    opened = any(each.text.casefold() in ("the", "my", "our", "that", "his") for each in lead)
    return opened and between.isdisjoint(("of", "by", "over", "round", "along"))


def _is_whole(order: list[Piece]) -> bool:
    """Whether the known words give a deed, and leave no amount, way or target to be supplied."""
    kinds = {each.kind for each in order}
    acts = [at for at, each in enumerate(order) if each.kind == "act"]
    if acts:
        aimed = any(each.kind in _AIMS for each in order[acts[0] :])
        return aimed or order[acts[0]].value in ("hold", "line", "column", "cut")
    if kinds >= {"turn", "compass"}:
        return True
    directed = not kinds.isdisjoint(("way", "compass", "side"))
    return directed and not kinds.isdisjoint(("number", "pace", "angle"))
