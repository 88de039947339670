"""Refuse two orders that run together into a phrase with another meaning.

Commas may be left out, so "cancel ram B1" would be read as "cancel, ram B1". Stored orders always
have their commas, and are never refused here.
"""

from rules.orders.arguments import amount_ahead
from rules.orders.errors import Ambiguous, Malformed
from rules.orders.language import CLEAR, CLEAR_STANDING, MOVE, SHOOT
from rules.orders.order import Clause
from rules.orders.reader import Reader
from rules.words import clipped

# As a whole order, each may also mean "do not do what follows".
_STOPS = ("hold", "stop", "halt", "stay", "wait", "break")
# No phrase has one of these in its middle, so a new order starts here.
_OPENERS = ("always", "never", "hold", "cease", "no", "dont")
# Orders that are things too, after these words.
_OBJECTS = {"cut": ("grapple", "tow", "lash"), "dump": ("fire",), "avoid": ("blockade", "fight")}
# In everyday speech, a friend who is named next is their object.
_TRANSITIVE = ("tow", "lash", "rescue")


def check_run_on(reader: Reader, clause: Clause, start: int) -> None:
    """`clause` was read from `start` up to here, and no comma follows it."""
    words = reader.texts(reader.at - start, start - reader.at)
    bare = clause == Clause(clause.verb)
    if phrase := reader.sure_verb():
        measured = amount_ahead(reader, phrase.length)
        if phrase.verb.takes == ("angle",) and not measured:
            raise Malformed(f"“{phrase.verb.name}” needs a number after it, in degrees.")
        if phrase.verb.takes == ("distance",) and not measured:
            _check_direction(reader, clause, words, phrase.length)
        if clause.verb in (CLEAR, CLEAR_STANDING) or (
            bare and not measured and _is_one_phrase(reader, clause, words)
        ):
            both = _typed(reader, len(words), phrase.length)
            hint = " “clear” strikes out all of a ship's orders." if clause.verb is CLEAR else ""
            raise Ambiguous(f"“{both}” is not an order.{hint} If it is two, put a comma between.")
    elif bare and reader.all_ahead() and reader.verb_ahead(1):
        if reader.peek(1).text not in _OPENERS:
            raise _about_all(reader)
    elif bare and reader.friend_ahead():
        _check_friend(reader, clause, words)


def check_all(reader: Reader, clauses: list[Clause]) -> None:
    """In "A1 port 30, all ahead full", the whole fleet's order would replace her own."""
    phrase = reader.verb_ahead(1) if reader.all_ahead() and reader.subjects != "all" else None
    if phrase and any(clause.verb.kind == phrase.verb.kind for clause in clauses):
        raise _about_all(reader)


def _about_all(reader: Reader) -> Ambiguous:
    # Past the word, or the line would be cut in two there and both halves accepted.
    word = reader.take().text
    return Ambiguous(
        f"“{word}” means all your ships. Put their order first, on a line of its own, "
        f"or leave the word out if only {reader.subject} is meant."
    )


def _check_direction(reader: Reader, clause: Clause, words: tuple[str, ...], length: int) -> None:
    """With no distance, "ahead" or "astern" may only describe the order before it."""
    both = _typed(reader, len(words), length)
    if words[-1] == "line":
        raise Ambiguous(f"“{both}” may mean a column. Write “column”, or “line, ahead full”.")
    if "enemy" in clause.verb.takes:
        raise Ambiguous(f"“{both}” is not an order. If she is to move too, put a comma between.")
    if "," in words and clause.verb.takes == ("angle",):
        raise Ambiguous(f"The comma in “{both}” could be a decimal. Write as in port 45, ahead 3.")


def _is_one_phrase(reader: Reader, clause: Clause, words: tuple[str, ...]) -> bool:
    """Such as "stop boarding", "never fire high" or "throw dolphin"."""
    if not (phrase := reader.sure_verb()) or reader.peek().text in _OPENERS:
        return False
    if clause.verb.kind == MOVE:
        return words[-1] in _STOPS
    if clause.verb.anyone:
        return phrase.verb.kind != MOVE and bool(phrase.verb.anyone or phrase.verb.lasts)
    if words[-1] in ("fire", "shoot"):
        return phrase.verb.kind.startswith((SHOOT, "standing"))
    return phrase.verb.name in _OBJECTS.get(words[-1], ())


def _check_friend(reader: Reader, clause: Clause, words: tuple[str, ...]) -> None:
    """A friend starts the next order, unless she may be the object of this one."""
    length = found.length if (found := reader.ship_ahead()) else 0
    her, next_verb = clipped(reader.typed(length)), reader.verb_ahead(length)
    listing = next_verb is not None and next_verb.verb is clause.verb
    if reader.peek(length).kind == "end":
        reader.at += length
        raise Malformed(f"{her} cannot follow “{clause}”.")
    if words[-1] in _TRANSITIVE and not listing:
        reader.at += length
        raise Ambiguous(
            f"{her} may belong to “{clause}”, or start an order of her own. "
            "Give each ship's orders on a line of their own."
        )


def _typed(reader: Reader, behind: int, ahead: int) -> str:
    return clipped(reader.line[reader.peek(-behind).start : reader.peek(ahead - 1).end])
