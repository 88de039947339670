"""Error messages for orders that cannot be parsed, with a guess at what was meant."""

from rapidfuzz.distance import OSA

from rules.orders.errors import Incomplete, Malformed
from rules.orders.language import Language
from rules.orders.order import Argument, Clause, Verb
from rules.orders.reader import TURNS, Reader
from rules.words import clipped, key, listed, nearest

SAMPLES = {"distance": "3", "angle": "30", "count": "10", "point": "20,14", "many": "2"}
SAMPLES |= {"heading": "90", "range": "6 from"}
DEGREES = ("deg", "degs", "degree", "degrees")
CONDITIONS = ("if", "when", "unless", "once", "until", "after", "should", "or", "otherwise", "else")
LATER = ("next", "later")
EXCEPTIONS = ("but", "except")
_NEGATIONS = ("no", "not", "never", "dont", "do")
# Each is a slip away from an order that means something else, as "half" is from "halt".
_NO_SLIPS = ("half", "stern", "short", "shot", "too", "stow", "hull", "lane", "lose", "bark")


def example(reader: Reader, verb: Verb) -> str:
    def sample(argument: Argument) -> str:
        ships = (
            code
            for code in reader.names.ships
            if code != reader.subject and reader.names.is_friend(code) == (argument == "friend")
        )
        return SAMPLES.get(argument) or next(iter(reader.names.of_sort(argument) or ships), "")

    return " ".join(
        [reader.subjects or reader.subject, verb.name, *map(sample, verb.takes)]
    ).strip()


def no_such_ship(reader: Reader) -> Malformed:
    noun = reader.names.noun
    if code := reader.code_ahead():
        return Malformed(f"There is no {noun} {clipped(code)} {reader.names.within}.")
    unknown = Malformed(f"There is no {noun} called “{clipped(reader.typed())}”.")
    if reader.peek().text in ("nearest", "closest", "enemy", "anyone", "anything"):
        return Malformed(f"Name the {noun} by its code, as on the map.")
    return _hedge(reader) or _stray(reader) or _misspelt_ship(reader) or unknown


def no_such_name(reader: Reader, verb: Verb, sort: str) -> Malformed:
    """The error for when a place or a class was wanted."""
    if reader.peek().kind != "word" or reader.ship_ahead() or reader.verb_ahead():
        return Incomplete(
            f"“{verb.name}” needs a {sort}.", example(reader, verb) if reader.done else ""
        )
    known = reader.names.of_sort(sort)
    for count in (3, 2, 1):
        typed = _words(reader, count)
        begun = [name for name in known if len(typed) > 2 and key(name).startswith(key(typed))]
        guess = begun[0] if len(begun) == 1 else nearest(typed, known)
        if guess and count <= len(guess.split()):
            reason = f"There is no {sort} called “{clipped(typed)}”. Did you mean {guess}?"
            return Malformed(reason, reader.mended(count, guess))
    choices = listed(known, "or")
    return Malformed(f"There is no {sort} called “{clipped(reader.typed())}”. Try {choices}.")


def no_such_verb(reader: Reader, before: Clause | None) -> Malformed:
    if before and (found := reader.ship_ahead()):
        return Malformed(f"{clipped(reader.typed(found.length))} cannot follow “{before}”.")
    if reader.peek().kind == "number":
        return _loose_number(reader)
    if reader.peek().text in TURNS:
        return _turn(reader)
    if reader.peek().text in ("north", "south", "east", "west"):
        return Malformed("Orders do not use the compass. Turn, or make for a point on the grid.")
    if hedge := _hedge(reader):
        return hedge
    if reader.code_ahead()[:1] in {ship.side for ship in reader.names.ships.values()}:
        return no_such_ship(reader)
    return no_such_word(reader)


def no_such_word(reader: Reader) -> Malformed:
    unknown = Malformed(f"“{clipped(reader.typed())}” is not an order. /help lists them.")
    return _stray(reader) or _misspelt_verb(reader) or _misspelt_ship(reader) or unknown


def _turn(reader: Reader) -> Malformed:
    if ("port",) not in reader.language.phrases:
        return Malformed(f"“{clipped(reader.typed())}” is not an order here. /help lists them.")
    numbered = reader.peek(1).kind == "number"
    words = 3 if reader.peek(2).text in DEGREES else 2
    way = reader.verb_ahead(words) if numbered else None
    if way and way.verb.takes == ("angle",):
        mended = reader.mended(words + way.length, f"{way.verb.name} {reader.peek(1).text}")
        return Malformed("Say which way to turn, and then how far.", mended)
    sample = reader.mended(1, "port") if numbered else ""
    return Incomplete("Say which way to turn: port or starboard.", sample)


def _hedge(reader: Reader) -> Malformed | None:
    """No suggestion: with such a word mended away, the order would mean its opposite."""
    word = reader.peek().text
    if word in EXCEPTIONS:
        return Malformed("Order them all, then give the odd ship her own order on the next line.")
    if word in CONDITIONS:
        return Malformed(no_condition(f"“{word}”", reader.language))
    if word in LATER:
        return Malformed(f"“{word}” is not an order: orders are for this turn.")
    if word in _NEGATIONS:
        return Malformed(f"“{reader.typed()}” is not an order. Say what is to be done instead.")
    return None


def no_condition(quoted: str, language: Language) -> str:
    if not language.has_plans:
        return f"{quoted} is not an order: an order cannot have a condition."
    return (
        f"{quoted} cannot stand there. Name the ship first, and write a plan as in "
        "“A1 to 14,18 then attack B1” or “A1 attack B1 if B1 within 6, otherwise hold”."
    )


def _stray(reader: Reader) -> Malformed | None:
    if reader.peek().kind != "stray":
        return None
    # Dropping the sign from 1½ or 3/4 would leave a different number.
    in_number = reader.peek(-1).kind == "number" and reader.peek(-1).end >= reader.peek().start
    mended = "" if in_number else reader.mended(1, "")
    return Malformed(f"“{reader.typed()}” has no meaning in an order.", mended)


def _loose_number(reader: Reader) -> Malformed:
    number, phrase = clipped(reader.typed()), reader.verb_ahead(1)
    if phrase and phrase.verb.leg:
        mended = reader.mended(1 + phrase.length, f"{phrase.verb.name} {number}")
        return Malformed(f"The number goes after “{phrase.verb.name}”.", mended)
    return Malformed(f"The number {number} belongs to no order.")


def _misspelt_ship(reader: Reader) -> Malformed | None:
    for count in (3, 2, 1):
        typed = _words(reader, count)
        guess = reader.names.guess(typed) if len(typed) > 2 else None
        if guess and (count == 1 or len(reader.names.ships[guess].name.split()) == count):
            meant = reader.names.ships[guess]
            return Malformed(
                f"There is no {meant.sort} called “{clipped(typed)}”. Did you mean {meant.label}?",
                reader.mended(count, guess),
            )
    return None


def _misspelt_verb(reader: Reader) -> Malformed | None:
    for count in (3, 2, 1):
        if not (typed := _words(reader, count)):
            continue
        likeness = {
            verb.name: least
            for words, verb in reader.language.phrases.items()
            if len(words) == count
            if (least := min(_likeness(reader.peek(i).text, w) for i, w in enumerate(words)))
        }
        if likeness:
            mended = reader.mended(count, max(likeness, key=likeness.__getitem__))
            return Malformed(f"“{clipped(typed)}” is not an order.", mended)
    return None


def _likeness(typed: str, word: str) -> float:
    """0 unless a slip of the finger explains it: a wrong guess is worse than none."""
    slips = OSA.distance(typed, word)
    # With another first letter, a short word is another word: "row" and "tow", "tack" and "back".
    if slips and (typed in _NO_SLIPS or (len(word) < 5 and word[0] not in typed[:2])):
        return 0
    allowed = 0 if min(len(typed), len(word)) < 3 else 1 if len(word) < 8 else 2
    return 1 - slips / len(word) if slips <= allowed else 0


def _words(reader: Reader, count: int) -> str:
    """The next tokens, if all are words and the last is not the letter of a code."""
    all_words = all(reader.peek(i).kind == "word" for i in range(count))
    return reader.typed(count) if all_words and len(reader.peek(count - 1).text) > 1 else ""
