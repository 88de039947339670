"""What follows a verb: an amount, a point, a ship or some other name."""

from dataclasses import replace

from rules.orders.errors import Ambiguous, Malformed
from rules.orders.hints import SAMPLES, example, no_such_name
from rules.orders.order import Amount, Argument, Clause, Verb
from rules.orders.reader import Reader
from rules.orders.subjects import read_ship
from rules.sea.geometry import Point
from rules.words import clipped

LARGEST = 999
PACES: dict[str, Amount] = {"full": "full", "max": "full", "half": "half"}

_UNITS = {
    "distance": ("in", "inch", "inches", "sl", "speed"),
    "angle": ("deg", "degs", "degree", "degrees"),
    "count": ("crew", "men", "marines"),
    "many": ("ship", "ships", "x"),
}


def read_arguments(reader: Reader, verb: Verb) -> Clause:
    clause = Clause(verb)
    for argument in verb.takes:
        if argument == "point":
            clause = replace(clause, point=_point(reader, verb))
        elif argument in ("enemy", "friend"):
            clause = replace(clause, target=_target(reader, verb, argument == "friend"))
        elif argument in ("place", "class"):
            clause = replace(clause, target=_name(reader, verb, argument))
        elif argument == "many":
            clause = replace(clause, amount=_many(reader, verb))
        else:
            clause = replace(clause, amount=_amount(reader, verb, argument))
    return clause


def _number(reader: Reader, decimal_comma: bool) -> float:
    split = reader.peek(1).text == "," and reader.peek(2).text.isdecimal() and reader.joined(3)
    text = reader.take().text
    if decimal_comma and split and text.isdecimal():
        reader.take()
        text += "." + reader.take().text
    if float(text) > LARGEST:
        raise Malformed(f"{clipped(text, 12)} is too large: numbers go up to {LARGEST}.")
    return round(float(text), 3)


def _amount(reader: Reader, verb: Verb, argument: Argument) -> Amount:
    if reader.peek().text == "-" and reader.peek(1).kind == "number":
        raise Malformed(f"“{verb.name}” takes no minus sign.", reader.mended(1, ""))
    amount: Amount = "full"
    if reader.peek().kind == "number" and not reader.next_item_ahead():
        amount = _number(reader, decimal_comma=True)
        if argument == "count" and amount != int(amount):
            raise Malformed(f"“{verb.name}” needs a whole number.", example(reader, verb))
    elif argument != "distance":
        raise Malformed(f"“{verb.name}” needs a number.", reader.mended(0, SAMPLES[argument]))
    elif reader.peek().text in PACES and not _long_name_ahead(reader):
        amount = PACES[reader.take().text]
    if not _long_name_ahead(reader):
        reader.skip(*_UNITS[argument])
    return amount


def _many(reader: Reader, verb: Verb) -> float | None:
    """A count that may be left out."""
    if reader.peek().kind != "number":
        reader.skip("a", "an", "one")
        return None
    amount = _number(reader, decimal_comma=False)
    if amount < 1 or amount != int(amount):
        raise Malformed(f"“{verb.name}” needs a whole number, from 1 up.", example(reader, verb))
    reader.skip(*_UNITS["many"])
    return amount


def _name(reader: Reader, verb: Verb, sort: str) -> str | None:
    while not reader.ship_ahead() and reader.peek().text in ("to", "for", "at", "the"):
        reader.take()
    found = reader.ship_ahead()
    if found and reader.names.ships[code := reader.names.pick(found.key)].sort == sort:
        reader.at += found.length
        return code
    word = reader.peek()
    another = found or reader.verb_ahead() or word.text in ("and", "then")
    if verb.anyone and (another or word.kind != "word"):
        return None
    raise no_such_name(reader, verb, sort)


def _long_name_ahead(reader: Reader) -> bool:
    """A ship called Half Moon or In Extremis only starts like an amount."""
    ship = reader.ship_ahead()
    return ship is not None and ship.length > 1


def _point(reader: Reader, verb: Verb) -> Point:
    start = reader.at
    numbers: list[float] = []
    while reader.peek().kind == "number" and not (len(numbers) > 1 and reader.numbering_ahead()):
        if reader.next_item_ahead() and reader.peek(-1).text != ",":
            break
        numbers.append(_number(reader, decimal_comma=False))
        if reader.peek(1).kind == "number":
            reader.skip(",")
    if len(numbers) == 2:
        return numbers[0], numbers[1]
    if len(numbers) < 2:
        raise Malformed(
            f"“{verb.name}” needs a point from the map's grid: east, then north.",
            example(reader, verb),
        )
    count, reader.at = reader.at - start, start
    meant = "{:g}.{:g},{:g}.{:g}".format(*numbers) if len(numbers) == 4 else ""
    raise Ambiguous(
        "A point is two numbers with a comma between them. "
        "Write decimals with a full stop, as in 20.5,14.",
        meant and reader.mended(count, meant),
    )


def _target(reader: Reader, verb: Verb, friend: bool) -> str | None:
    promised = not reader.ship_ahead() and reader.skip(
        "at", "on", "with", "the", *([] if verb.anyone else ["to"])
    )
    if verb.anyone and not promised and _leaves_target_out(reader):
        return None
    if not reader.ship_ahead() and (reader.peek().kind != "word" or reader.verb_ahead()):
        raise Malformed(f"“{verb.name}” needs a {reader.names.noun}.", example(reader, verb))
    return read_ship(reader, friend)


def _leaves_target_out(reader: Reader) -> bool:
    found = reader.ship_ahead()
    if found is None:
        word = reader.peek()
        goes_on = word.text in ("and", "then", *PACES) or reader.verb_ahead() is not None
        return word.kind != "word" or goes_on or (reader.all_ahead() and reader.order_ahead())
    if not reader.names.is_friend(reader.names.pick(found.key, friend=False)):
        return False
    # A friend starts the next order, unless she stands where only a target could.
    after = reader.peek(found.length)
    return after.kind != "end" and not (after.text == "," and reader.verb_ahead(found.length + 1))
