"""Take the filler and politeness out of a campaign's orders, by the words that battles know."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.campaign.orders.verbs import LANGUAGE
from rules.counts import SPELT, value_of
from rules.orders.names import Names
from rules.orders.plain.lexicon import lexicon_of, longest
from rules.orders.plain.phrases.cutting import asks
from rules.orders.reader import Reader
from rules.orders.tokens import Cursor

COUNT = re.compile(SPELT, re.IGNORECASE)
# A list's number, at the start of a line.
BULLET = re.compile(r"\W*\d{1,2}[.)]\s")
# These add nothing in a battle, but on a chart they say how many, which way or to whom.
_TELLING = re.compile(
    "some|everything|the lot|each|pair|spare|out|a?round|by|give|most|(?:split|detach|two|three).*"
)
_OWN_FILLER = re.compile(r"(?:for |in )?this season\b", re.IGNORECASE)
_REASON_ENDS = (",", ".", "and", "then", "but", "")
_SENDING = r"(?:send|move|take|sail) ([A-F]\d+) "
_NEW_SUBJECT = re.compile(rf"(?:,| and| then)+ (?={_SENDING}|repair [A-F]\d)", re.IGNORECASE)
_VERBS = "|".join(" ".join(words) for words in LANGUAGE.phrases)
# Each turns a way of speaking into the order language, in a line that has lost its filler.
_REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), reworded)
    for pattern, reworded in (
        (r"^(?:[,.]|and\b|then\b|to\b|\s)+|(?:,|\band|\s)+$", ""),
        (r"(?: ,)+", ","),
        (r"\bsplit off\b", "split"),
        (rf"\bto (?=(?:{_VERBS})\b)", ""),
        (rf"^{_SENDING}(?=(?:{_VERBS})\b)", r"\1 "),
        (rf"^{_SENDING}", r"\1 sail "),
        (rf"^((?:{_VERBS}) [^,]+) with ([A-F]\d+)$", r"\2 \1"),
    )
]


class Filler(NamedTuple):
    start: int
    end: int
    # Its words, folded.
    text: str
    # It begins with such a word as "because".
    reason: bool


def _filler_ahead(cursor: Cursor) -> int:
    """The length in tokens of a coming phrase that adds nothing, or of a reason."""
    if own := _OWN_FILLER.match(cursor.line, cursor.peek().start):
        return len(own[0].split())
    if cursor.peek(1).kind == "number" and cursor.joined(2):
        return 0
    if cursor.peek().text == "?":
        return asks(cursor)
    length, entry = longest(cursor, lexicon_of(LANGUAGE))
    while entry.kind == "because" and cursor.peek(length).text not in _REASON_ENDS:
        length += 1
    telling = _TELLING.fullmatch(" ".join(cursor.texts(length)))
    return length if entry.kind in ("filler", "because") and not telling else 0


def fillers(line: str) -> Iterator[Filler]:
    cursor = Cursor(line)
    while not cursor.done:
        if length := _filler_ahead(cursor):
            end = cursor.peek(length - 1).end
            reason = longest(cursor, lexicon_of(LANGUAGE))[1].kind == "because"
            yield Filler(cursor.peek().start, end, " ".join(cursor.texts(length)), reason)
        cursor.at += length or 1


def bare(line: str, names: Names, home: str) -> list[str]:
    """The line's sentences, as near to the order language as leaving words out will bring them."""
    text = _NEW_SUBJECT.sub("\n", "".join(_kept(Reader(line, LANGUAGE, names), home)))
    sentences = text.splitlines()
    for pattern, reworded in _REWORDINGS:
        sentences = [pattern.sub(reworded, each) for each in sentences]
    return list(filter(None, sentences))


def _kept(reader: Reader, home: str) -> Iterator[str]:
    reader.at = 2 if BULLET.match(reader.line) else 0
    while not reader.done:
        if "!" in reader.gap():
            yield "\n"
        token, name, verb = reader.peek(), reader.ship_ahead(), reader.sure_verb()
        count, idle = COUNT.match(reader.line, token.start), _filler_ahead(reader)
        space = " " if reader.gap() or token.text == "," else ""
        # A name that is also a courtesy, such as Huzzah, is still the name.
        if name and name.length >= idle and not verb:
            squadrons = [code for code in reader.names.mine if reader.names.means(name.key, code)]
            yield space + (squadrons[0] if squadrons else reader.typed(name.length))
            reader.at += name.length
        elif count:
            yield f" {value_of(count[0])}"
            while not reader.done and reader.peek().end <= count.end():
                reader.take()
        elif idle > (verb.length if verb else 0) and not _needed(reader, idle):
            reader.at += idle
            yield "\n" if token.text == "?" else ""
        else:
            length = verb.length if verb else 1
            yield {".": "\n", "home": f" {home}"}.get(token.text, space + reader.typed(length))
            reader.at += length


def _needed(reader: Reader, length: int) -> bool:
    """As in "build a trireme in Delos", or before a strange word: "Old Mol" is a misspelt name."""
    if reader.ship_ahead(length):
        return reader.texts(length) == ("in",)
    after = reader.peek(length)
    known = after.kind != "word" or len(after.text) == 1 or after.text == "home"
    known = known or longest(reader, lexicon_of(LANGUAGE), length)[0] > length
    named = reader.at > 0 and reader.typed()[0].isupper()
    return named and not known
