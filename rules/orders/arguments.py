"""Parse what follows a verb: an amount, a point, a ship or some other name."""

import re
from dataclasses import replace

from rules.orders.errors import Ambiguous, BadPlan, Incomplete, Malformed
from rules.orders.hints import DEGREES, SAMPLES, example, no_such_name
from rules.orders.order import STATIONS, Amount, Argument, Clause, Verb
from rules.orders.plans import EVADE, FOLLOW, THAT_ENEMY
from rules.orders.reader import Reader
from rules.orders.subjects import read_ship
from rules.sea.geometry import Point
from rules.sea.wind import HEADINGS
from rules.words import clipped, key

LARGEST = 999
# "Move left 3" is more likely 3 inches than a turn of 3°, and "move left 30" a turn.
SLIGHTEST_TURN = 10
PACES: dict[str, Amount] = {"full": "full", "max": "full", "half": "half"}

_INCHES = ("in", "inch", "inches", "sl")
_UNITS = {
    "distance": (*_INCHES, "speed"),
    "angle": DEGREES,
    "count": ("crew", "men", "marines"),
    "many": ("ship", "ships", "x"),
}
# These say that a ship goes, but not which way.
_ANY_WAY = ("move", "straight")
_COMPASS = {name.replace("-", ""): heading for name, heading in HEADINGS.items()}
_ENEMY = ("enemy", "enemies", "ship", "ships", "unit", "target", "foe")
DEGREE_MARKS = frozenset("°º˚")
INCH_MARKS = frozenset('"”″')
_OPENING_QUOTE = re.compile(r'(?<!\d)["“„]')


def read_arguments(reader: Reader, verb: Verb) -> Clause:
    clause = Clause(verb)
    for argument in verb.takes:
        if argument == "point":
            clause = replace(clause, point=_point(reader, verb))
        elif argument == "heading":
            clause = replace(clause, amount=read_heading(reader))
        elif argument == "range":
            least = reader.texts(2) == ("at", "least")
            reader.at += 2 * least
            clause = replace(clause, amount=read_range(reader, verb.name), least=least)
            reader.skip("away", "off", "from")
        elif verb.nearest and _says_nearest(reader):
            clause = replace(clause, nearest=True)
        elif argument in ("enemy", "friend"):
            clause = replace(clause, target=_target(reader, verb, argument == "friend"))
        elif argument in ("place", "class"):
            start = reader.at
            clause = replace(clause, target=_name(reader, verb, argument))
            if argument == "class" and clause.amount is None:
                _require_singular(reader, clause, start)
        elif argument == "many":
            clause = replace(clause, amount=_many(reader, verb))
        else:
            clause = replace(clause, amount=_amount(reader, verb, argument))
    if verb in reader.language.astern and reader.texts(2) == ("from", "astern"):
        reader.at += 2
        clause = replace(clause, astern=True)
    if verb is EVADE and _names_whom_to_evade(reader):
        return replace(clause, target=read_enemy(reader), arcs=reader.language.gun_arcs)
    return _placed(reader, clause) if verb is FOLLOW else clause


def _names_whom_to_evade(reader: Reader) -> bool:
    if reader.that_enemy_ahead():
        return True
    named = reader.ship_ahead() and not (reader.sure_verb() or reader.parted())
    return bool(named) and not _leaves_target_out(reader, friend=False)


def _placed(reader: Reader, follow: Clause) -> Clause:
    follow = replace(follow, station=_station(reader))
    if reader.peek().text != "at" or reader.peek(1).kind == "word":
        return follow
    reader.take()
    if reader.peek().text == "-" and reader.peek(1).kind == "number":
        raise Malformed("A gap takes no minus sign.", reader.mended(1, ""))
    if reader.peek().kind != "number" or reader.next_item_ahead():
        raise Incomplete(f"“at” needs the gap to keep, as in “{follow} at 3”.")
    if reader.joined(3) and reader.peek(1).text == "," and reader.peek(2).text[1:].isdecimal():
        raise Ambiguous("“at” takes a gap, and no point. Write decimals with a full stop.")
    gap = _number(reader, decimal_comma=True)
    if in_degrees(reader) or reader.peek().text in DEGREES:
        raise BadPlan("“at” takes a gap between hulls, and no angle.")
    # "At 3 in the van" can mean only one thing, and its "in" is no unit.
    if not (station := _station(reader)) and not _long_name_ahead(reader):
        reader.skip(*_INCHES)
        station = _station(reader)
    if station and follow.station:
        raise BadPlan(f"Give one station: “{follow.station}” or “{station}”.")
    return replace(follow, station=station or follow.station, gap=gap)


def _station(reader: Reader) -> str:
    for station in STATIONS:
        words = tuple(station.split())
        # "To port 30" is a turn.
        if reader.texts(len(words)) == words and not amount_ahead(reader, len(words)):
            reader.at += len(words)
            return station
    return ""


def read_leg(reader: Reader, verb: Verb, amount: Amount | None = None) -> Clause:
    """One straight leg, in however many words: "move 4 inches straight ahead"."""
    start, directed = reader.at, False
    while (phrase := reader.sure_verb()) and phrase.verb.takes == ("distance",):
        another = amount is not None and amount_ahead(reader, phrase.length)
        if reader.at > start and (another or reader.parted()):
            if not directed and not reader.parted():
                raise Ambiguous("That gives two distances. For two legs, put a comma between.")
            break
        if reader.peek(phrase.length - 1).text not in _ANY_WAY:
            if directed and (verb.name == "back") != (phrase.verb.name == "back"):
                raise Ambiguous("That says both ahead and back. Give each leg its own distance.")
            # Of two words for one way, "row ahead" says more than "ahead".
            verb, directed = verb if phrase.verb.name == "ahead" else phrase.verb, True
        reader.at += phrase.length
        _refuse_minus(reader, verb)
        if amount is None and amount_ahead(reader):
            amount = _amount(reader, verb, "distance")
        _skip_units(reader, "distance")
        if _goes_on_after_comma(reader, verb, directed, amount):
            reader.take()
    return Clause(verb, "full" if amount is None else amount)


def read_heading(reader: Reader) -> float:
    """In degrees, or a point of the compass."""
    for count in (3, 2, 1):
        words = reader.texts(count)
        if (name := "".join(words).replace("-", "")) in _COMPASS and words[-1] != "-":
            reader.at += len(words)
            return _COMPASS[name]
    if reader.peek().kind != "number" or (heading := _number(reader, decimal_comma=False)) > 360:
        raise Malformed("“facing” needs a heading: 0 to 360, or a point such as north-east.")
    _skip_units(reader, "angle")
    return heading % 360


def read_range(reader: Reader, word: str) -> float:
    if reader.peek().kind != "number":
        raise Incomplete(f"“{word}” needs a distance, as in “{word} 6”.")
    distance = _number(reader, decimal_comma=True)
    _skip_units(reader, "distance")
    return distance


def read_enemy(reader: Reader) -> str:
    if not reader.that_enemy_ahead():
        return read_ship(reader, friend=False)
    reader.at += 2
    return THAT_ENEMY


def _goes_on_after_comma(reader: Reader, verb: Verb, directed: bool, amount: Amount | None) -> bool:
    """As "move 4, straight ahead" and "move, back 2" do, and "back 2, ahead" does not."""
    phrase = reader.verb_ahead(1) if reader.peek().text in (",", "-") else None
    if not phrase or phrase.verb.takes != ("distance",):
        return False
    if amount_ahead(reader, 1 + phrase.length):
        return amount is None and not directed
    return not directed or "back" not in (verb.name, phrase.verb.name)


def amount_ahead(reader: Reader, offset: int = 0) -> bool:
    if reader.peek(offset).kind == "number":
        return not reader.next_item_ahead(offset)
    return reader.peek(offset).text in PACES and not _long_name_ahead(reader, offset)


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
    _refuse_minus(reader, verb)
    if argument == "distance" and reader.peek().text in PACES:
        return PACES[reader.take().text]
    if reader.peek().kind != "number" or reader.next_item_ahead():
        sample = reader.mended(0, SAMPLES[argument]) if reader.done or reader.parted() else ""
        raise Incomplete(f"“{verb.name}” needs a number.", sample)
    amount = _number(reader, decimal_comma=argument != "count")
    if argument == "count" and amount != int(amount):
        raise Incomplete(f"“{verb.name}” needs a whole number.", example(reader, verb))
    if argument == "distance" and in_degrees(reader):
        raise Malformed(f"“{verb.name}” takes a distance. To turn, write port or starboard.")
    inches = argument == "angle" and reader.gap()[:1] in INCH_MARKS
    if inches and not _OPENING_QUOTE.search(reader.line, 0, reader.peek(-1).start):
        raise Malformed(f"“{verb.name}” takes degrees, not inches.")
    _skip_units(reader, argument)
    return amount


def in_degrees(reader: Reader) -> bool:
    """Whether the number just read was marked as an angle."""
    return reader.peek(-1).text in DEGREES or not DEGREE_MARKS.isdisjoint(reader.gap())


def _refuse_minus(reader: Reader, verb: Verb) -> None:
    if reader.peek().text == "-" and reader.peek(1).kind == "number":
        # Without its sign, a turn would go the other way.
        mended = "" if "angle" in verb.takes else reader.mended(1, "")
        raise Malformed(f"“{verb.name}” takes no minus sign.", mended)


def _skip_units(reader: Reader, argument: Argument) -> None:
    if not _long_name_ahead(reader):
        reader.skip(*_UNITS[argument])


def _require_singular(reader: Reader, clause: Clause, start: int) -> None:
    typed = "".join(reader.texts(reader.at - start, start - reader.at))
    if not typed.endswith(key(clause.target or "")):
        raise Incomplete(f"Say how many to {clause.verb.name}, as in 2 {clause.target}.")


def _many(reader: Reader, verb: Verb) -> float | None:
    """A count that may be left out."""
    if reader.peek().kind != "number":
        reader.skip("a", "an", "one")
        return None
    amount = _number(reader, decimal_comma=False)
    if amount < 1 or amount != int(amount):
        raise Incomplete(f"“{verb.name}” needs a whole number, from 1 up.", example(reader, verb))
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


def _long_name_ahead(reader: Reader, offset: int = 0) -> bool:
    """A ship called Half Moon or In Extremis only starts like an amount."""
    ship = reader.ship_ahead(offset)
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
        raise Incomplete(
            f"“{verb.name}” needs a point from the map's grid: east, then north.",
            example(reader, verb) if reader.done else "",
        )
    count, reader.at = reader.at - start, start
    meant = "{:g}.{:g},{:g}.{:g}".format(*numbers) if len(numbers) == 4 else ""
    raise Ambiguous(
        "A point is two numbers with a comma between them. "
        "Write decimals with a full stop, as in 20.5,14.",
        meant and reader.mended(count, meant),
    )


def _says_nearest(reader: Reader) -> bool:
    """Takes "the nearest enemy" in any of its forms. No target at all means the same."""
    start = reader.at
    for words in (("the", "her", "their", "your"), ("nearest", "closest")):
        if reader.ship_ahead() or not reader.skip(*words):
            continue
        if "nearest" in words:
            while not reader.ship_ahead() and reader.peek().text in _ENEMY:
                reader.take()
            return True
    reader.at = start
    if reader.peek().text in (",", "and"):
        return reader.verb_ahead(1) is not None and not reader.ship_ahead(1)
    return reader.done or (_link_ahead(reader) and not reader.ship_ahead())


def _link_ahead(reader: Reader) -> bool:
    """In a plan, these come straight after an order."""
    return reader.peek().text in ("if", "unless", "otherwise") or reader.count_ahead()


def _target(reader: Reader, verb: Verb, friend: bool) -> str | None:
    promised = not reader.ship_ahead() and reader.skip(
        "at", "on", "with", "the", *([] if verb.anyone else ["to"])
    )
    promised |= reader.peek(-1).text == "to"
    if reader.that_enemy_ahead():
        if verb.prizes or (friend and verb is not FOLLOW):
            needed = "a friend" if friend else "a prize"
            raise BadPlan(f"“{verb.name}” needs {needed}, so it cannot take “{THAT_ENEMY}”.")
        return read_enemy(reader)
    if verb.anyone and not promised and _leaves_target_out(reader, friend):
        return None
    if not reader.ship_ahead() and (reader.peek().kind != "word" or reader.verb_ahead()):
        sample = (
            example(reader, verb)
            if "number" not in (reader.peek().kind, reader.peek(1).kind)
            else ""
        )
        raise Incomplete(f"“{verb.name}” needs a {reader.names.noun}.", sample)
    return read_ship(reader, friend)


def _leaves_target_out(reader: Reader, friend: bool) -> bool:
    found = reader.ship_ahead()
    if found is None:
        word = reader.peek()
        goes_on = word.text in ("and", "then", *PACES) or _link_ahead(reader) or reader.verb_ahead()
        ends = word.kind != "word" or bool(goes_on)
        return ends or (reader.all_ahead() and reader.order_ahead())
    if not reader.names.is_friend(reader.names.pick(found.key, friend=False)):
        return False
    # A friend starts the next order, unless she stands where only a target could.
    if friend:
        return reader.verb_ahead(found.length) is not None
    after = reader.peek(found.length)
    return after.kind != "end" and not (after.text == "," and reader.verb_ahead(found.length + 1))
