"""Read a number in figures or in words, with any fraction."""

import re

from rules.counts import SPELT, value_of
from rules.orders.arguments import LARGEST
from rules.orders.errors import Malformed
from rules.orders.reader import Reader
from rules.words import clipped

_SPELT = re.compile(SPELT, re.IGNORECASE)
_UNITS = "zero one two three four five six seven eight nine"
DIGITS = {word: n for n, word in enumerate(_UNITS.split())} | {"oh": 0, "o": 0, "niner": 9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4}


def number_at(reader: Reader) -> float | None:
    """In figures or words, with any fraction: "3¼", "two and a half", "zero four five"."""
    if (fraction := _fraction(reader)) is not None:
        return fraction
    if (whole := _whole(reader)) is None:
        return None
    start = reader.at
    if reader.peek().text == "point" and reader.peek(1).text in DIGITS:
        reader.at += 2
        return whole + DIGITS[reader.peek(-1).text] / 10
    # In "port 45 and half speed", the half is no part of the 45.
    joined = reader.peek().kind == "number" or (reader.skip("and") and reader.peek().text != "half")
    if joined and (fraction := _fraction(reader)) and reader.peek().text != "speed":
        return whole + fraction
    reader.at = start
    return whole


def _whole(reader: Reader) -> float | None:
    token = reader.peek()
    if token.kind == "number":
        if float(token.text) > LARGEST:
            raise Malformed(f"{clipped(token.text, 12)} is too large: numbers go up to {LARGEST}.")
        return round(float(reader.take().text), 3)
    words = [at for at in range(5) if reader.peek(at).text != "-"][:3]
    if len(words) == 3 and all(reader.peek(at).text in DIGITS for at in words):
        digits = "".join(str(DIGITS[reader.peek(at).text]) for at in words)
        reader.at += words[-1] + 1
        return float(digits)
    if token.text == "zero":
        reader.take()
        return 0
    if not (value := _spelt(reader)):
        return None
    # "One eighty" and "two-seventy".
    start = reader.at
    reader.skip("-")
    if value <= 3 and 20 <= (tens := _spelt(reader)) < 100:
        return 100 * value + tens
    reader.at = start
    return value


def _spelt(reader: Reader) -> int:
    if not (found := _SPELT.match(reader.line, reader.peek().start)):
        return 0
    while not reader.done and reader.peek().end <= found.end():
        reader.take()
    return value_of(found[0])


def _fraction(reader: Reader) -> float | None:
    top, line, bottom = (reader.peek(at).text for at in range(3))
    if reader.peek(-1).text == "/" or reader.peek(3).text == "/":
        # "A1/2/3".
        return None
    if line in ("/", "⁄") and len(top) == len(bottom) == 1 and "0" < top < bottom <= "8":
        reader.at += 3
        return int(top) / int(bottom)
    count = {"a": 1, **DIGITS}.get(top)
    at = 0 if count is None else 2 if line == "-" else 1
    parts = _PARTS.get(reader.peek(at).text.removesuffix("s"))
    # Alone, a "quarter" is part of a ship, and "third" a place in a line.
    named = at or parts == 2 or reader.peek(1).text in ("speed", "ahead")
    turning = reader.peek(at + 1).text in ("turn", "circle")
    if not parts or not named or (count or 1) >= parts or turning:
        return None
    reader.at += at + 1
    return (count or 1) / parts
