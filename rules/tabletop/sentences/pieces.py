"""Cut a sentence into ships, numbers and known words, with the order language's reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.orders.hints import no_such_ship
from rules.orders.language import CORE_VERBS, Language
from rules.orders.names import Named, Names
from rules.orders.reader import Reader
from rules.orders.subjects import read_ship
from rules.sheets.sheet import AnyPlay, find_all
from rules.tabletop.sentences.words import Meaning, Sort, Vocabulary, slipped, stems, unheld
from rules.words import NUMBER_WORDS, key

_LONGEST_PHRASE = 5
_SHORTEST_CLASS = 3
_NEEDED = ("attack", "fire", "shoot", "ram", "board", "grapple", "hit")
# The reader has no token for these, or would pass over them.
_SIGNS = [
    (re.compile(sign), word)
    for sign, word in (
        (r"(?<=\d) ?½", ".5"),
        (r"(?<=\d) ?¼", ".25"),
        (r"(?<=\d) ?¾", ".75"),
        (r"(?<=\d) 1/2\b", ".5"),
        (r"(?<![\w,.])(\d+),(\d)(?![\d,])", r"\1.\2"),
        (r"""(?<![^\W\d]\d)(?<![^\W\d]\d\d)(?<=\d)(?:["”″]|''|’’)""", " inches "),
        (r"(?i)\b(?:over|beyond|more than) (\d+)(?![.\d])", r"range \1.1"),
        (r"(?i)(?:\b(?:under|less than) |<=? ?)(?=\d)", " range "),
        (r"(?i)(?<=\d)-?ish\b", ""),
        (r"[-=]*>+|→|@", " at "),
        (r"(?i)\bw/", " with "),
        (r"(?i)\b(?:side|team|player|fleet) ([ab])(?:['’]s)?\b(?![ -]?\d)", r"side\1"),
        (r"(?i)\b([ab])['’]s\b", r"side\1"),
        (r"(?i)(?<=[a-z] )(?:#|no\.? ?|number )(?=\d+ [a-z])", ""),
        # That is no number of inches.
        (r"(?i)\bband (?=\d)", "band #"),
        (r"(?i)(?:(?<=\d )|(?<=aim )|(?<=aiming ))down\W*$", "low"),
        (r"&|\+(?! ?\d)", " and "),
        (r"[;|]|(?<!\d)/|/(?!\d)", ","),
        (r"[?~]|(?<=[^\W\d])=", " "),
    )
]
_DICTATED = re.compile(rf"(?ai)(?<!rolled )\b([ab])[ -]({'|'.join(NUMBER_WORDS)})\b(?![ -]inch)")
_LANGUAGE = Language(CORE_VERBS)


@dataclass
class Piece:
    sort: Sort
    value: str
    # As it was typed.
    text: str
    # Of ships: all that it could mean, and whether it means only some of those.
    codes: tuple[str, ...] = ()
    some: bool = False
    # How many it says, which may be all of them once their side is known.
    count: float = 0
    # It ends in 's, or comes after a comma.
    owns: bool = False
    parted: bool = False
    # "mine" or "theirs", if the player says so.
    whose: str = ""
    # Of a verb: the "who" before it, or the "back" or "again" after it.
    turn: str = ""

    def is_link(self, *values: str) -> bool:
        return self.sort == "link" and self.value in values


def pieces(play: AnyPlay, text: str, known: Vocabulary) -> list[Piece]:
    for sign, word in _SIGNS:
        text = sign.sub(word, text)
    text = _DICTATED.sub(lambda said: f"{said[1]}{NUMBER_WORDS[said[2].lower()]}", text)
    ships = play.table.ships.values()
    names = Names((Named(e.code, e.name, e.side) for e in ships), within="on this sheet")
    reader, found = Reader(text, _LANGUAGE, names), list[Piece]()
    known = {**known, **_classes(play, known)}
    while True:
        parted = reader.skip(",", ".", ")") or "(" in reader.gap()
        if reader.peek().text == "-" and not reader.joined(2):
            parted = reader.skip("-", ",")
        if reader.done:
            return _with_rates(found, known)
        start = reader.peek().start - reader.gap().endswith("+")
        piece = _ships(reader, play, known) or _number(reader) or _word(reader, known)
        if reader.peek().text == "s" and reader.gap() in ("", "'", "’"):
            piece.owns = bool(reader.take())
        piece.text, piece.parted = text[start : reader.peek(-1).end], parted
        piece.owns |= bool(re.search("['’]s?$", piece.text))
        found.append(piece)


def _with_rates(found: list[Piece], known: Vocabulary) -> list[Piece]:
    """In "our five rams their four" they are classes, but not in "our five triremes"."""
    for before, piece, after in zip(found, found[1:], [*found[2:], None], strict=False):
        rate = known.get(f"{key(piece.text)}s") if piece.sort == "number" else None
        owned = before.sort == "idle" and (before.value or key(before.text) == "the")
        counts = after and not after.parted and after.sort in ("class", "ships", "unknown")
        if rate and rate.sort == "class" and owned and not counts:
            piece.sort, piece.value = rate
    return found


def _classes(play: AnyPlay, known: Vocabulary) -> dict[str, Meaning]:
    """A class goes by its name, or by the start or the end of it: "quin", "galley"."""
    kinds = {getattr(each, "kind", "") for each in play.table.ships.values()} - {""}
    shortened: dict[str, set[str]] = {}
    for kind in kinds:
        name = key(kind)
        for cut in range(_SHORTEST_CLASS, len(name)):
            for part in (name[:cut], name[-cut - 1 :]):
                if not any(stem in known for stem in (*stems(part), unheld(part))):
                    shortened.setdefault(part, set()).add(kind)
    found = {part: Meaning("class", *meant) for part, meant in shortened.items() if len(meant) == 1}
    found |= dict.fromkeys(("bigone", "bigship", "biggest"), Meaning("class", "flagship"))
    return found | {key(kind): Meaning("class", kind) for kind in (*kinds, "flagship")}


def _ships(reader: Reader, play: AnyPlay, known: Vocabulary) -> Piece | None:
    """One ship, or a range of them."""
    ship = reader.ship_ahead()
    # In "rolled a 4", that is no A4.
    if reader.peek().text == "a" and not reader.joined(2) and _is_article(reader):
        return None
    if not ship:
        if reader.code_ahead()[:1] in play.sides and reader.joined(2):
            raise no_such_ship(reader)
        return _owner(reader)
    meaning, length = _phrase(reader, known) or (Meaning("unknown"), 0)
    # A ship may be called Hammer, but one that is called Fire or Port goes by her code.
    needed = meaning.sort in ("place", "answer", "number", "link") or ship.key in _NEEDED
    if length > ship.length or (length == ship.length and needed):
        return None
    first = read_ship(reader, friend=True)
    tight = reader.peek().text == "-" and not reader.gap() and reader.joined(2)
    if tight and (last := first[0] + reader.peek(1).text) in play.table.ships:
        reader.at += 2
    elif reader.peek().text in ("-", "thru", "through") and reader.peek(1).text == first[0].lower():
        reader.take()
        last = read_ship(reader, friend=True)
    else:
        return Piece("ships", "", "", (first,))
    # As in an order, a range passes over those that are gone.
    run = find_all(play, f"{first}-{last}")
    return Piece(
        "ships", "", "", tuple(each.code for each in [e for e in run if not e.fate] or run)
    )


def _is_article(reader: Reader) -> bool:
    thrown = "rolled" in reader.texts(reader.at, -reader.at)
    signed = reader.peek(1).text == "-" or "+" in reader.typed(2)
    return thrown or signed or reader.peek(2).text in ("in", "inch", "inches", "gun", "-")


def _owner(reader: Reader) -> Piece | None:
    """Such as "Merle's", which is one word to the reader."""
    name = reader.peek().text.removesuffix("s")
    if not re.search("['’]", reader.typed()) or not reader.names.knows(name):
        return None
    reader.take()
    return Piece("ships", "", "", (reader.names.pick(name),))


def _number(reader: Reader) -> Piece | None:
    """One with a sign is a modifier, which only a rule's own inputs take."""
    signed = reader.peek().text == "-" or reader.gap().endswith("+")
    minus = reader.peek().text == "-"
    if reader.peek(minus).kind != "number":
        return None
    if reader.joined(2) and reader.peek(1).text in ("st", "nd", "rd", "th"):
        return None
    reader.at += minus
    return Piece("unknown" if signed else "number", reader.take().text, "")


def _word(reader: Reader, known: Vocabulary) -> Piece:
    if reader.peek().text == "-":
        reader.take()
        return Piece("idle", "", "")
    word = reader.peek().text
    meaning, length = _phrase(reader, known) or (slipped(word, known) or Meaning("unknown"), 1)
    # A slip in the second word of a phrase, as in "greek fier".
    then = reader.peek(1).text
    odd = meaning == Meaning("unknown") and len(then) > _SHORTEST_CLASS and then not in known
    if odd and (phrase := slipped(word + then, known)):
        meaning, length = phrase, 2
    reader.at += length
    return Piece(meaning.sort, meaning.value, "")


def _phrase(reader: Reader, known: Vocabulary) -> tuple[Meaning, int] | None:
    """The longest known phrase that starts here, with its first or last word in any form."""
    words = reader.texts(_LONGEST_PHRASE)
    for length in range(len(words), 0, -1):
        said = [word for word in words[:length] if word not in ("-", "the")] or words[:1]
        if length > 1 and (words[0] in ("a", "the") or words[length - 1] in ("-", "the")):
            continue
        for spelling in _spellings(list(said)):
            if spelling in known:
                return known[spelling], length
    return None


def _spellings(words: list[str]) -> Iterator[str]:
    first, *rest = words
    # One who "fires arrows" shoots no "fire arrows".
    verb = first != "fire" and "fire" in stems(first) and rest[:1] in (["arrows"], ["shot"])
    for stem in [first] if verb else stems(first):
        yield "".join([stem, *rest])
    for stem in stems(rest[-1]) if rest else ():
        yield "".join([*words[:-1], stem])
