"""The digest that ties an export to its game's last post.

It is taken of the file's JSON and not of any model, so that it means the same in every release.
"""

import hashlib
import json
import math
import re
import secrets
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

Entry = dict[str, Any]

_OPENING = ("navarch", "game", "name", "sides", "book")
# The parts whose entries name people.
NAMING = ("players", "log")


def chain(record: Mapping[str, Any]) -> Iterator[str]:
    """The digest after each step, and last of all the whole record's."""
    digest = _extended("", {key: record.get(key) for key in _OPENING})
    for step in record["steps"]:
        digest = _extended(digest, _without(step, "digest"))
        yield digest
    ending = _without(record, *_OPENING, "format", "steps", "digest")
    ending |= {part: [nameless(entry) for entry in record.get(part, ())] for part in NAMING}
    yield _extended(digest, ending)


def sealed(entry: Entry) -> Entry:
    """Add a salt and a hash. The digest uses only the hash, so the names can be erased later."""
    salted = entry | {"salt": secrets.token_hex(16)}
    return salted | {"seal": _extended("", salted)}


def nameless(entry: Entry) -> Entry:
    """The entry as it is kept once a player that it names has been forgotten."""
    blank = _without(entry, "salt")
    if blank.get("user_id"):
        blank["user_id"] = 0
    if isinstance(news := blank.get("news"), str):
        blank["news"] = re.sub(r"<@\d+>", "a player", news)
    return blank


def keeps_its_seal(entry: Entry) -> bool:
    """With its salt erased, an entry must name nobody."""
    if "salt" not in entry:
        return entry == nameless(entry)
    salted = _without(entry, "seal")
    if entry.get("seal") == _extended("", salted):
        return True
    ids = _unrounded(entry.get("user_id"))
    return any(entry.get("seal") == _extended("", salted | {"user_id": each}) for each in ids)


def _unrounded(number: object) -> Iterator[int]:
    """What a Discord id may have been, if a program has since held it as a double.

    One that writes it without a point gives the double in full, or its shortest digits and zeros.
    """
    if isinstance(number, int | float) and 2**53 <= number < 2**64:
        double = float(number)
        if number in (double, Decimal(repr(double))):
            exact, spread = int(double), int(math.ulp(double)) // 2
            yield from range(exact - spread, exact + spread + 1)


def _without(entry: Mapping[str, Any], *keys: str) -> Entry:
    return {key: value for key, value in entry.items() if key not in keys}


def _extended(digest: str, part: Entry) -> str:
    # A program that saves the file again may write 2.0 as 2.
    plain = json.loads(json.dumps(part), parse_float=_number)
    text = json.dumps(plain, separators=(",", ":"))
    return hashlib.sha256(f"{digest}|{text}".encode()).hexdigest()


def _number(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number
