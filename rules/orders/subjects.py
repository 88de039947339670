"""Parse the ships that an order is for: one, a list, a range or `all`."""

from rules.orders.errors import Ambiguous, Illegal, Malformed, Unaddressed
from rules.orders.hints import no_such_ship
from rules.orders.reader import JOINERS, Reader
from rules.words import clipped


def read_ship(reader: Reader, friend: bool) -> str:
    if not (found := reader.ship_ahead()):
        raise no_such_ship(reader)
    reader.at += found.length
    code = reader.names.pick(found.key, friend)
    # "A1 Argo", as reports print her, is one ship.
    again = None if reader.sure_verb() else reader.ship_ahead()
    if again and again.key != found.key and reader.names.means(again.key, code):
        reader.at += again.length
    return code


def read_subjects(reader: Reader) -> dict[str, bool]:
    """Each ship's code, and whether she was chosen in bulk (by `all` or a range)."""
    if reader.all_ahead():
        reader.take()
        reader.skip("ships")
        if not reader.names.mine:
            raise Illegal(f"You have no {reader.names.noun}s left to order.")
        return dict.fromkeys(reader.names.mine, True)
    if not reader.ship_ahead() and (phrase := reader.verb_ahead()):
        if (found := reader.ship_ahead(phrase.length)) and reader.names.means_friend(found.key):
            swapped = f"{reader.names.pick(found.key, friend=True)} {reader.typed(phrase.length)}"
            mended = reader.mended(phrase.length + found.length, swapped)
            raise Malformed(f"Name the {reader.names.noun} first, then her order.", mended)
        reason = f"Say which {reader.names.noun} this is for."
        raise Unaddressed(reason, reader.mended(0, reader.subject))
    chosen: dict[str, bool] = {}
    # The last ship, if she was typed as one word or code, and whether that was her code.
    last, coded = "", False
    while True:
        start, by_code = reader.at, bool(reader.code_ahead())
        adjoins = bool(last) and reader.peek(-1).text not in JOINERS and not reader.parted()
        length = found.length if (found := reader.ship_ahead()) else 0
        first = read_ship(reader, friend=True)
        if chosen and (not reader.names.is_friend(first) or _sorts_differ(reader, first, chosen)):
            reader.at = start
            raise _enemy_in_list(reader, first)
        alone = reader.at == start + length
        if adjoins and alone and by_code != coded and first != last:
            one, other = (reader.names.ships[code].label for code in (last, first))
            raise Ambiguous(f"That names both {one} and {other}. For both, put a comma between.")
        last, coded = first if alone else "", by_code
        chosen |= _through(reader, first)
        while reader.skip(",", "and") and (code := _sister(reader, first)):
            chosen |= _through(reader, code)
        if not reader.ship_ahead() or reader.sure_verb():
            return chosen


def _sorts_differ(reader: Reader, code: str, chosen: dict[str, bool]) -> bool:
    """In "A1 Athens", the port is where to go, even if it is a port that could take orders."""
    first, this = (reader.names.ships[each].sort for each in (next(iter(chosen)), code))
    return this == "place" != first


def _enemy_in_list(reader: Reader, code: str) -> Ambiguous:
    if (sort := reader.names.ships[code].sort) != "ship":
        verb = next(each for each in reader.language.verbs if sort in each.takes)
        return Ambiguous(f"{code} is a {sort}. Say what to do.", reader.mended(0, verb.name))
    astern = ", or write “back” to go astern" if reader.code_ahead().startswith("B") else ""
    reason = f"{code} is an enemy ship. Say what to do about her{astern}."
    return Ambiguous(reason, reader.mended(0, "attack"))


def _sister(reader: Reader, code: str) -> str | None:
    """The ship that a bare number stands for, as the 8 in A5-8 or in A5, 8."""
    if reader.peek().kind != "number":
        return None
    phrase = reader.verb_ahead(1)
    if phrase and phrase.verb.leg and not reader.joined(3, -2):
        after = reader.peek(1 + phrase.length)
        # In "A1, 3 ahead" it is more likely the distance.
        if after.kind != "number" and after.text not in ("full", "half"):
            return None
    sister = reader.names.ships[code].side + reader.peek().text
    if sister not in reader.names.ships:
        raise Malformed(f"There is no {reader.names.noun} {clipped(sister)} {reader.names.within}.")
    reader.take()
    return sister


def _through(reader: Reader, first: str) -> dict[str, bool]:
    if not reader.skip("-") or reader.sure_verb():
        return {first: False}
    if reader.ship_ahead() or reader.code_ahead():
        last = read_ship(reader, friend=True)
    elif not (last := _sister(reader, first) or ""):
        return {first: False}
    ships = reader.names.ships
    if ships[first].side != ships[last].side:
        raise Malformed(f"{first} and {last} are on different sides, so they make no range.")
    codes = list(ships)
    low, high = sorted((codes.index(first), codes.index(last)))
    return dict.fromkeys(codes[low : high + 1], True)
