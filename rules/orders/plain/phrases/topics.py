"""Pass over what only tells how a ship stands, as "B6 is badly holed, so…" does."""

import re
from dataclasses import replace
from itertools import takewhile

from rules.orders.names import Names
from rules.orders.plain.lexicon import lexicon_of, longest_from
from rules.orders.plain.phrases.pieces import (
    ATTACKS,
    END,
    Piece,
    is_friend,
    out_of_place,
    piece_at,
)
from rules.orders.reader import Reader

_BEING = ("is", "s", "has", "was", "looks", "seems")
_TELLING = ("test", "passive", "plight", "flagship")
_REMARK_ENDS = (")", ",", ".", "-", "so", "")
# With one of these, what is said of a ship may be a condition.
FORKED = re.compile(r"\?|, else\b|\b(?:otherwise|or else|if not)\b", re.IGNORECASE)


def _remark_end(reader: Reader, at: int) -> int:
    """Where words end that only tell how a ship stands, as "badly holed" does. Else 0."""
    told, root = False, lexicon_of(reader.language, testing=True)
    if FORKED.search(reader.line) or reader.peek(at).text == "to":
        return 0
    while (word := reader.peek(at).text) not in _REMARK_ENDS:
        length, entry = longest_from(reader, root, at)
        state = entry.kind in _TELLING and entry.value not in ("stopped", "moving")
        if not length or not (state or entry.kind == "filler" or word == "too"):
            return 0
        at, told = at + length, told or state
    return at if told else 0


def topic_at(reader: Reader) -> Piece | None:
    """The ship of "B6 is badly holed, so…"."""
    ship = reader.ship_ahead()
    if not ship or reader.peek(ship.length).text not in _BEING:
        return None
    end = _remark_end(reader, ship.length + 1)
    if not end or reader.peek(end + 1).kind == "end":
        return None
    topic = Piece("topic", reader.peek().start, reader.typed(ship.length), ship.key)
    reader.at += end + 1
    return topic


def afterthought_at(reader: Reader) -> int:
    """The length of a closing remark: "…, she is a sitting duck"."""
    word = reader.peek().text
    said = word in ("she", "he", "it") and reader.peek(1).text in _BEING
    end = _remark_end(reader, 1 + said) if said or word in ("shes", "hes", "its") else 0
    if (ship := reader.ship_ahead()) and reader.peek(ship.length).text in _BEING:
        end = _remark_end(reader, ship.length + 1)
    return end if reader.peek(end).text in ("", ".", ")") else 0


def without_topics(pieces: list[Piece], names: Names) -> list[Piece]:
    """In "B6 is crippled, A1 ram her", the remark only says who "her" is."""
    for at in reversed([at for at, piece in enumerate(pieces) if piece.kind == "topic"]):
        topic, rest = replace(pieces[at], kind="ship"), pieces[at + 1 :]
        first = next((each for each in rest if each.kind != "filler"), END)
        friend = is_friend(topic, names)
        if friend and first.kind not in ("ship", "all", "rest", "class", "flagship", "topic"):
            pieces[at] = topic
            continue
        clause = list(takewhile(lambda p: p.kind != "ship" or is_friend(p, names), rest))
        her = next((n for n, each in enumerate(clause) if each.kind == "her"), None)
        helps = her is not None and piece_at(rest, her - 1).value == "follow"
        if her is not None and (helps or not friend):
            if piece_at(rest, her - 1).kind not in ("act", "at", "to", "from"):
                raise out_of_place(rest[her])
            rest[her] = replace(rest[her], kind="ship", value=topic.value)
        elif not friend and clause == rest and piece_at(rest, len(rest) - 1).value in ATTACKS:
            rest.append(replace(topic, start=rest[-1].end, text=""))
        pieces[at:] = [replace(each, start=topic.start) for each in rest[:1]] + rest[1:]
    return pieces
