"""Cut a line of plain words into ships, numbers and known phrases."""

import re
from dataclasses import replace
from itertools import takewhile

from rapidfuzz.distance import OSA

from rules.orders.arguments import DEGREE_MARKS, INCH_MARKS, SLIGHTEST_TURN
from rules.orders.hints import no_such_ship
from rules.orders.plain.lexicon import (
    Entry,
    lexicon_of,
    longest,
    longest_from,
    named,
    slips_of,
    stems,
)
from rules.orders.plain.phrases.numerals import DIGITS, number_at
from rules.orders.plain.phrases.pieces import END, NAMING, PAUSES, STRANGE, Piece, Unread
from rules.orders.plain.phrases.topics import FORKED, afterthought_at, topic_at
from rules.orders.plain.sight import Sight
from rules.orders.reader import Reader
from rules.orders.tokens import Cursor
from rules.words import key

_SIGNS = {
    **{",": "comma", ".": "stop", "-": "dash", "/": "and", ")": "filler", "=": "filler"},
    **{"~": "filler", "→": "to", "@": "at", "?": "stop"},
}
_NICKNAMES = {"vikingship": "longship", "vikingboat": "longship", "fives": "quinquereme"}
_TESTING = ("if", "unless", "until")
_LETTERS = {"n": "0", "e": "90", "s": "180", "w": "270"}
_AIMS = {"hi": "high", "lo": "low"}
_EDGES = {"top": "northmost", "bottom": "southmost"}
_COMPASS = ("north", "east", "south", "west")
_COMPARING = {"<": "within", "≤": "within", "≥": "beyond"}
_PARTING = ("comma", "and", "then", "stop", "dash", "else")
# The kinds of phrase that may have ships inside them.
_SPLIT = ("act", "angle", "aside", "turn", "way")
_TESTED = ("test", "comma", "number", "stop")
# "If you can" alone is only polite.
_ABLE_TO = ("reach", "catch", "hit", "see", "bear")
_OURSELVES = ("we", "were", "weve", "you", "youre", "youve", "i", "im")
_AIMING = re.compile(r"[^,.]*\b(?:fac(?:e|es|ing)|point(?:s|ing)?|bears?)\b", re.IGNORECASE)
_ASKING = ("can", "could", "would", "will", "may", "might", "shall", "please")


def cut(reader: Reader, sight: Sight) -> list[Piece]:
    pieces: list[Piece] = []
    kinds = {key(each.kind): each.kind for each in sight.ships.values()}
    kinds |= {name: kinds[kind] for name, kind in _NICKNAMES.items() if kind in kinds}
    reader.skip_numbering()
    # A line that begins with an enemy may ask about her: "B2 over 6 away?"
    first = reader.ship_ahead()
    testing = bool(first and not reader.names.means_friend(first.key) and "?" in reader.line)
    while not reader.done:
        start, gap = reader.peek().start, reader.gap() if reader.at else ""
        if "!" in gap or "•" in gap or reader.next_item_ahead():
            pieces.append(Piece("stop", start, ""))
            reader.skip_numbering()
            if reader.done:
                break
            start = reader.peek().start
        elif "&" in gap or "+" in gap:
            pieces.append(Piece("and", start, ""))
        if reader.peek().text == "?" and (asked := _question(pieces)) is not None:
            pieces.insert(asked, Piece("if", pieces[asked].start, "", "if"))
            pieces.append(Piece("comma", start, reader.take().text))
            continue
        opens = not pieces or pieces[-1].kind in ("stop", "comma")
        if opens and not testing and (topic := topic_at(reader)):
            pieces.append(topic)
            continue
        if (
            pieces
            and (pieces[-1].kind in PAUSES or "(" in gap)
            and (end := afterthought_at(reader))
        ):
            reader.at += end
            continue
        if not testing and (parts := _split_phrase(reader, kinds, pieces)):
            pieces += parts
            continue
        if testing and gap.strip() == ">":
            pieces.append(Piece("test", start, "", "beyond"))
        elif gap.strip() == ">" and pieces and pieces[-1].kind == "ship" and _enemy_ahead(reader):
            pieces.append(Piece("to", start, ""))
        piece = _lone_word(reader, pieces) or _piece(reader, kinds, testing)
        testing = piece.kind in _TESTING or (testing and piece.kind not in _TESTED)
        pieces.append(replace(piece, start=start, text=reader.line[start : reader.peek(-1).end]))
        if pieces[-1].text.casefold() == "as" and reader.ship_ahead():
            # Of an enemy it gives a reason, and of a friend it is "while".
            pieces[-1] = piece = replace(
                pieces[-1], kind="because" if _enemy_ahead(reader) else "comma"
            )
        if pieces[-1].text.casefold() == "general" and _is_subject(pieces, reader):
            pieces[-1] = replace(pieces[-1], kind="flagship", value="flagship")
        if piece.value == "crew" and _is_ship_by_crew(pieces, kinds):
            pieces[-1] = replace(pieces[-1], kind="class", value=kinds["longship"])
        if piece.kind == "because" and _is_aim(pieces[-1], reader):
            # "Turn so that she faces B2" says how far, and not why.
            pieces[-1] = piece = replace(pieces[-1], kind="filler", value="filler")
        if piece.kind == "because":
            del pieces[-1]
            while not reader.done and reader.peek().text not in (",", ".", "and", "then", "but"):
                reader.take()
        elif _is_called(pieces, reader):
            # "Right, A2 is to…"
            del pieces[-1]
        elif pieces[-1].text.casefold() == "neither" and _is_of_two(pieces):
            pieces.insert(-1, replace(pieces[-1], kind="both"))
        elif piece.kind == "nobody":
            whom = replace(pieces[-1], kind="any" if testing else "all")
            whom = replace(whom, kind="rest") if reader.skip("else") else whom
            pieces[-1:] = [whom, replace(whom, kind="not")]
        elif piece.kind == "number" and _is_odds(reader, piece):
            pieces[-1] = replace(pieces[-1], kind="filler", value="filler")
        elif piece.kind == "number" and ":" in reader.gap() and _is_turn(pieces[-2:-1]):
            pieces[-1] = replace(pieces[-1], value="title")
        elif piece.kind == "number" and (unit := _marked(reader.gap())):
            pieces.append(Piece("unit", reader.peek(-1).end, "", unit))
    return pieces


def _is_subject(pieces: list[Piece], reader: Reader) -> bool:
    """As in "General hangs back", and not "general advance"."""
    return all(each.kind == "filler" for each in pieces) and reader.peek().text.endswith("s")


def _is_turn(before: list[Piece]) -> bool:
    return any(each.text.casefold() == "turn" for each in before)


def _is_odds(reader: Reader, number: Piece) -> bool:
    """Takes the rest of "2:1", "2v1" or "two on one"."""
    linked = reader.peek().text in ("v", "vs", "on", "to", "against")
    one = reader.peek(linked).text in ("1", "one") and (linked or reader.gap() == ":")
    ends = reader.peek(linked + 1).text in ("", ".", "on", "against", "odds", ",")
    ends &= reader.peek(linked + 2).kind != "number"
    odds = number.numbers in ((2,), (3,)) and one and ends
    reader.at += odds * (1 + linked)
    return odds


def _is_called(pieces: list[Piece], reader: Reader) -> bool:
    *before, word = pieces
    if word.text.casefold() == "admiral":
        if any(each.text.casefold() in ("yours", "sincerely", "regards") for each in before):
            return True
        named = any(each.kind in ("ship", "all") for each in before) or reader.peek().text == ","
        return named and (not before or before[-1].text.casefold() in (",", "please", "thanks"))
    return word.kind == "side" and not before and reader.peek().text == ","


def _is_ship_by_crew(pieces: list[Piece], kinds: dict[str, str]) -> bool:
    """Where they open a line, "the Vikings" are the longships."""
    opens = all(piece.kind == "filler" for piece in pieces[:-1])
    return opens and pieces[-1].text.casefold() == "vikings" and "longship" in kinds


def _is_of_two(pieces: list[Piece]) -> bool:
    """As in "A1 shoots, A2 shoots, neither moves", and not "A1 neither moves nor shoots"."""
    return any(piece.kind in _PARTING for piece in pieces[-2:-1])


def _is_aim(word: Piece, reader: Reader) -> bool:
    return word.text.casefold() == "so that" and bool(_AIMING.match(reader.line, word.end))


def _enemy_ahead(reader: Reader) -> bool:
    return bool((ship := reader.ship_ahead()) and not reader.names.means_friend(ship.key))


def _question(pieces: list[Piece]) -> int | None:
    """Where a condition starts that is put as a question: "B3 within 4? Ram her"."""
    clause = list(takewhile(lambda piece: piece.kind not in _PARTING, reversed(pieces)))[::-1]
    kinds = [piece.kind for piece in clause]
    if "test" not in kinds or "if" in kinds:
        return None
    at = kinds.index("test")
    # The first ship of a clause is the one that is being ordered, if there is another.
    ships = [n for n, kind in enumerate(kinds[:at]) if kind in ("ship", "enemy", "any")]
    return len(pieces) - len(clause) + (ships[-1] if ships else at)


def _lone_word(reader: Reader, before: list[Piece]) -> Piece | None:
    """Words that only what comes before can settle: "N" may be "and", and "right then" nothing."""
    word, after = reader.peek().text, reader.peek(1)
    if word in _OURSELVES and before and before[-1].kind in _TESTING and not reader.ship_ahead():
        reader.take()
        return Piece("self", 0, "", "we")
    named_last = before and before[-1].kind in NAMING and after.text in ("", ".", ",", "and")
    if word == "last" and named_last and any(p.value in ("column", "follow") for p in before):
        return Piece("hindmost", 0, reader.take().text)
    if word in _EDGES and after.text in DIGITS:
        return Piece("pick", 0, "", _EDGES[reader.take().text])
    if word in _AIMS and any(each.kind in ("act", "battery", "ship") for each in before):
        return Piece("part", 0, "", _AIMS[reader.take().text])
    if word not in (*_LETTERS, "right") or reader.ship_ahead():
        return None
    last = [piece for piece in before[-6:] if piece.kind != "filler"][-3:] or [END]
    if word == "right":
        turning = last[-1].kind in ("turn", "angle") or last[-1].value == "degrees"
        turning |= last[-1].kind == "number" and last[-1].numbers[0] >= SLIGHTEST_TURN
        sided = any(piece.kind == "side" for piece in last[-2:])
        fits = turning and not sided and after.text in ("then", "now", "on", "in", "away")
        piece = Piece("side", 0, "", "starboard")
    else:
        steered = last[-1].kind in ("turn", "go", "to")
        alone = after.kind != "word" or after.text in ("then", "and", "for") or steered
        if word == "n" and reader.typed() == "n":
            joins = longest_from(reader, lexicon_of(reader.language), 1)[1].kind in ("act", "turn")
            alone = (steered and not joins) or after.kind in ("end", "sign")
        alone &= (word, after.text) != ("w", "/")
        fits = alone and not (word == "s" and after.kind == "number" and not steered)
        fits &= bool(reader.gap()) or last[-1].kind == "number"
        piece = Piece("compass", 0, "", _LETTERS[word])
    reader.at += fits
    return piece if fits else None


def _split_phrase(reader: Reader, kinds: dict[str, str], before: list[Piece]) -> list[Piece]:
    """A phrase with ships inside it: "hold A2 back", "set B2 ablaze"."""
    root, first = lexicon_of(reader.language), reader.peek()
    heads, head = [root], 0
    while heads and (tail := _past_ships(reader, head)) == head:
        word, head = reader.peek(head).text, head + 1
        heads = [each.longer[s] for each in heads for s in stems(word) if s in each.longer]
    if not (head and heads):
        return []
    end, entry = max((longest(reader, each, tail) for each in heads), key=lambda each: each[0])
    if end - tail < max(1, longest_from(reader, root, tail)[0]) or entry.kind not in _SPLIT:
        return []
    ship = reader.ship_ahead(head)
    ours = not ship or reader.names.means_friend(ship.key)
    verb = named(reader.language, *entry.value.split(" / "))
    if not ours and not (verb and (verb.aimed or verb.name in ("cut", "evade"))):
        return []
    if ours and first.text in ("let", "lets"):
        return []
    acts = ours and not (verb and ("friend" in verb.takes or verb.name == "tow"))
    # "Join A5 up with A6".
    acts |= ours and bool(reader.ship_ahead(end))
    clause = takewhile(lambda piece: piece.kind not in _PARTING, reversed(before))
    if acts and any(piece.kind == "ship" for piece in clause):
        # In "A1 kindly hold A2 fire", they are two orders.
        return []
    start, ships = reader.at, list[Piece]()
    reader.at += head
    while reader.at < start + tail:
        at = reader.peek().start
        piece = _piece(reader, kinds, testing=False)
        ships.append(replace(piece, start=at, text=reader.line[at : reader.peek(-1).end]))
    reader.at = start + end
    phrase = Piece(entry.kind, first.start, reader.line[first.start : reader.peek(-1).end])
    phrase = replace(phrase, value=entry.value)
    if not acts:
        return [phrase, *ships]
    return [replace(ships[0], start=first.start), *ships[1:], phrase]


def _past_ships(reader: Reader, at: int) -> int:
    """Where a list of ships that starts here ends."""
    if reader.peek(at).text in ("everyone", "everybody"):
        return at + 1
    while ship := reader.ship_ahead(at):
        at += ship.length
        at += reader.peek(at).text == "s"
        if reader.peek(at).text not in (",", "and", "-") or not reader.ship_ahead(at + 1):
            break
        at += 1
    return at


def _marked(gap: str) -> str:
    if not DEGREE_MARKS.isdisjoint(gap):
        return "degrees"
    return "distance" if gap[:1] in INCH_MARKS or gap[:2] == "''" else ""


def _piece(reader: Reader, kinds: dict[str, str], testing: bool) -> Piece:
    ship, token = reader.ship_ahead(), reader.peek()
    slips = {} if ship else slips_of(reader.language)
    length, entry = longest(reader, lexicon_of(reader.language, testing), slips=slips)
    if testing and entry.kind == "any" and reader.peek(length - 1).text == "alongside":
        # In "if anything comes alongside", the rest is the test.
        length = 1
    if entry.kind == "filler" and reader.peek(length - 1).text == "everything":
        # "Attack B1 with everything except A2".
        odd = longest_from(reader, lexicon_of(reader.language), length)[1].kind == "except"
        opens = length == 1 and reader.peek(-1).text in ("", ".")
        entry = Entry("all", "all") if odd or opens else entry
    able = token.text == "if" and entry.kind == "filler" and reader.peek(length).text in _ABLE_TO
    if reader.texts(length) in (("if", "alongside"), ("if", "in", "contact")):
        able = bool(FORKED.search(reader.line))
    if reader.texts(length) == ("if", "not"):
        # "If not grappled", and not "if not, grapple".
        able = longest_from(reader, lexicon_of(reader.language), 2)[1].kind == "test"
    if able or (token.text == "should" and _should_is_if(reader)):
        reader.take()
        return Piece("if", 0, "", "if")
    article = token.text == "a" and not reader.joined(2) and _measure_follows(reader)
    if ship and ship.length >= length and not article:
        if reader.sure_verb():
            raise Unread(f"“{reader.typed()}” is both a ship and an order. Use the ship's code.")
        reader.at += ship.length
        if reader.peek().text == "s" and reader.gap() in ("", "'", "’"):
            reader.take()
        return Piece("ship", 0, "", ship.key)
    if reader.code_ahead()[:1] in ("A", "B") and not article and reader.joined(2):
        raise no_such_ship(reader)
    if length < 2 and token.text not in kinds and (number := number_at(reader)) is not None:
        return Piece("number", 0, "", numbers=(number,))
    for count in (3, 2, 1):
        typed = "".join(reader.texts(count))
        spellings = (*stems(typed), typed.removesuffix("men") + "man")
        kind = next((kinds[each] for each in spellings if each in kinds), "")
        if kind and count >= length and reader.peek(count - 1).kind == "word":
            reader.at += count
            return Piece("class", 0, "", kind)
    if length:
        reader.at += length
        return Piece(entry.kind, 0, "", entry.value)
    if token.text in ("centre", "center") and reader.texts(2, -2) == ("behind", "the"):
        reader.take()
        return Piece("centre", 0, "")
    if token.text == "last" and reader.peek(1).text in DIGITS:
        return Piece(reader.take().text, 0, "")
    if kind := _class_like(token.text, kinds):
        reader.take()
        return Piece("class", 0, "", kind)
    if re.search("['’]s$", reader.typed()) and reader.names.knows(token.text[:-1]):
        return Piece("ship", 0, "", reader.take().text[:-1])
    return _sign(reader)


def _class_like(word: str, kinds: dict[str, str]) -> str:
    """A class by a short or mistyped name: "quins", "wolves", "trirems"."""
    stem = re.sub("(?:ie)?s$", "", word.replace("ves", "fs"))
    found = {
        kind
        for name, kind in kinds.items()
        if (word != stem and len(stem) > 2 and name.startswith(stem))
        or (len(stem) > 5 and OSA.distance(stem, name) == 1)
    }
    return found.pop() if len(found) == 1 else ""


def _is_slip(reader: Reader) -> bool:
    """Whether the word is more likely a ship's name or an order, mistyped, than anything else."""
    word = reader.peek().text
    names = (key(part) for ship in reader.names.ships.values() for part in ship.name.split())
    verbs = (each for phrase in reader.language.phrases for each in phrase[:1])
    near = (each for each in (*verbs, *_COMPASS) if each[0] == word[0] and each[3:])
    return bool(word[2:]) and any(OSA.distance(word, each) < 2 for each in (*names, *near))


def _should_is_if(reader: Reader) -> bool:
    """As in "should B2 close", and not "should A1 ram?" or "A1 should ram"."""
    if not (ship := reader.ship_ahead(1)):
        return reader.peek(1).text in ("any", "anything", "anyone") or "enemy" in reader.texts(3)
    return not reader.names.means_friend(ship.key) or reader.peek(1 + ship.length).text == "be"


def _measure_follows(reader: Reader) -> bool:
    """As in "a 45 degree turn", where "a 45" is no ship."""
    gap = reader.line[reader.peek(1).end : reader.peek(2).start]
    unit = reader.peek(2).text.startswith(("deg", "inch", "point", "-"))
    return unit or bool(_marked(gap)) or not reader.ship_ahead()


def asks(cursor: Cursor) -> bool:
    """Whether the words so far are a request. "A1 ram B1?" may be a player in two minds."""
    return any(word in _ASKING for word in cursor.texts(cursor.at, -cursor.at))


def _sign(reader: Reader) -> Piece:
    text = reader.peek().text
    minus = text == "-" and reader.peek(1).kind == "number" and reader.joined(2) and reader.gap()
    doubt = text == "?" and not asks(reader)
    if text == "%":
        reader.take()
        return Piece("unit", 0, "", "percent")
    hyphen = reader.joined(3, -1) and reader.peek(-1).kind == reader.peek(1).kind == "word"
    if text == "-" and hyphen and not reader.ship_ahead(1):
        reader.take()
        return Piece("filler", 0, "")
    if text in _COMPARING:
        return Piece("test", 0, "", _COMPARING[reader.take().text])
    if text not in _SIGNS or minus or doubt:
        slip = not minus and _is_slip(reader)
        reader.take()
        return Piece(STRANGE, 0, "", "slip" * slip)
    reader.take()
    return Piece("to" if text == "-" and reader.gap()[:1] == ">" else _SIGNS[text], 0, "")
