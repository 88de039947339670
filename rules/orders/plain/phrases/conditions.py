"""Read "if B1 comes within 5" and its like into one piece, of the kind `condition`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile

from rules.orders.errors import Ambiguous, Incomplete
from rules.orders.plain.phrases.inversions import deed_of
from rules.orders.plain.phrases.pieces import END, Piece, Run
from rules.orders.plans import IN_RANGE, STATES, WITHIN
from rules.words import listed

_AFTER_CONDITION = ("comma", "then", "end", "stop", "else", "ours")
_OPENERS = ("if", "unless", "until")
# Keys of words.toml that are another test denied.
_OPPOSITES = {"beyond": WITHIN, "out of range": IN_RANGE, "afloat": "gone"}
_OPPOSITES |= {"whole": "damaged", "free": "grappled", "moving": "stopped"}
_OWN = set(STATES) - {"gone"}
# The range, in the game's unit, at which a ship counts as alongside.
TOUCHING = 0.5
# What a ship does to come within range says nothing more.
_NEARING = ("go", "turn", "to", "at")


def with_conditions(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """A condition is followed by what it is about, if that is named, as a piece of kind `about`."""
    run = Run(pieces)
    while (piece := run.take()) is not END:
        before = run.peek(-2)
        if piece.kind in ("not", "never") and (kept := _keeping_off(run, piece)):
            yield from kept
        elif before.value == "hold" and piece.text.casefold() == "for" and _is_tested(run):
            # "Wait for B1 to come within 3".
            yield from _condition(run, replace(piece, kind="until"))
        elif piece.kind == "until" and run.peek().value in ("face", "course"):
            # "Turn right until she faces south".
            continue
        elif piece.kind == "until" and (run.peek().kind, run.peek(1).kind) == ("go", "compass"):
            # "Turn right until she heads south".
            run.take()
        elif piece.kind == "until" and (run.peek().kind, run.peek(1).value) == ("self", "course"):
            # "Come to port until you are heading north".
            run.take()
        elif piece.kind == "until" and before.kind == "theirs" and _is_range(run):
            # "Approach B3 till 4 inches".
            yield replace(piece, kind="to")
        elif (
            piece.kind == "theirs"
            and run.at == 1
            and run.peek().kind == "test"
            and _is_for_one(run)
        ):
            # "B1 within 3 of A1: she backs".
            run.at -= 1
            yield from _condition(run, replace(piece, kind="if"))
        elif piece.kind == "until" and _is_done_to_her(run):
            # "Chase B6 until you have rammed her".
            run.skip("self")
            yield replace(piece, kind="and")
            yield replace(done := run.take(), kind="act", value=deed_of(done))
        elif piece.kind in _OPENERS:
            yield from _condition(run, piece)
        elif piece.kind == "self" or (piece.kind == "bound" and before.kind == "number"):
            # In "keep 6 or more from B1", that is what keeping is.
            continue
        elif _is_anyone(before) and piece.kind in ("who", "turn") and _comes_within(run):
            # "Ram anything that comes within 4".
            run.skip("turn")
            yield from _condition(run, replace(piece, kind="if"))
        elif piece.kind != "test":
            yield piece
        elif before.kind == "ours" and (_is_unopened(run) or _picks_ships(piece, before)):
            # "A1: within 4 of B1, ram her, otherwise hold".
            run.at -= 1
            yield from _condition(run, replace(piece, kind="if"))
        elif before.kind == "ours" and piece.value in STATES:
            # "A5 is on fire, so she stops" only gives a reason.
            continue
        elif piece.value == "burning":
            # "Set B1 on fire".
            yield replace(piece, kind="act", value="fire arrows / burn")
        elif _is_anyone(before) and piece.value in (WITHIN, IN_RANGE):
            # "Ram any enemy within 5".
            run.at -= 1
            yield from _condition(run, replace(piece, kind="if"))
        elif piece.value == IN_RANGE and run.peek().kind == "theirs" and " " in piece.text:
            # "Move within range of B1".
            yield replace(piece, kind="act", value="close with / attack")
            if not any(word in piece.text.casefold() for word in ("ram", "strik", "grap", "board")):
                yield replace(piece, kind="number", value="distance", numbers=(1,), scale="reach")
        elif piece.value in (WITHIN, "beyond") and run.peek().kind == "number":
            # "Close to within 3 of B1".
            if run.peek(-3).kind == "test":
                raise _unknown()
            if before.kind in ("ours", "comma", "and", "then"):
                yield replace(piece, kind="act", value="close with / attack")
            yield replace(piece, kind="to")
        else:
            raise _unknown()


def _is_unopened(run: Run) -> bool:
    """Whether an "otherwise" is to come, and there is no "if" for it."""
    kinds = [piece.kind for piece in run.pieces]
    return "else" in kinds[run.at :] and "if" not in kinds


def _is_range(run: Run) -> bool:
    return run.peek().kind == "number" and run.peek(1).kind in ("end", "stop", "and", "comma")


def _is_for_one(run: Run) -> bool:
    return run.peek().value == WITHIN and run.peek(2).kind == "ours"


def _picks_ships(test: Piece, ships: Piece) -> bool:
    """As in "all ships in range fire at B2"."""
    return test.value == IN_RANGE and bool(ships.value)


def _is_done_to_her(run: Run) -> bool:
    at = run.peek().kind == "self"
    return bool(deed_of(run.peek(at))) and (at or run.peek(1).kind == "her")


def _is_anyone(piece: Piece) -> bool:
    return piece.kind == "theirs" and not piece.ships


def _comes_within(run: Run) -> bool:
    return run.peek(run.peek().kind == "turn").value == WITHIN


def _is_tested(run: Run) -> bool:
    coming = [run.peek(at) for at in (1, 2, 3)]
    return run.peek().kind == "theirs" and any(p.kind == "test" or _is_coming(p) for p in coming)


def _is_coming(piece: Piece) -> bool:
    return piece.text.casefold() in ("come", "comes", "approach", "close", "come on")


def _keeping_off(run: Run, denial: Piece) -> list[Piece]:
    """ "Don't let B1 get closer than 5" is a range to keep, and "don't let her ram you" evasion."""
    start = run.at
    enemy = [run.take()] if run.peek().kind in ("theirs", "her") else []
    while run.peek().kind in _NEARING or run.peek().value.startswith("close with"):
        run.take()
    word = run.take()
    if word.kind == "test" and word.value == WITHIN and run.peek().kind == "number":
        return [replace(denial, kind="act", value="keep"), run.take(), *enemy]
    flees = word.value.endswith(("evade", "withdraw"))
    # In "don't let her ram", she may be the ship that is being ordered.
    strikes = word.kind == "act" and not flees and run.pieces[start].kind != "her"
    threat = enemy and (strikes or word.value == IN_RANGE)
    nears = enemy and run.at > start + 2 and word.kind in ("end", "stop", "comma", "her")
    if nears or (threat and run.peek().kind not in ("ours", "theirs")):
        run.at -= bool(nears)
        run.skip("her")
        return [replace(denial, kind="act", value="evade"), *enemy]
    run.at = start
    return []


def _condition(run: Run, opener: Piece) -> Iterator[Piece]:
    denied, subject = run.skip("not"), None
    # "If the range to B1 is under 4".
    run.skip("to")
    if run.peek().text.casefold() == "nothing":
        denied, subject = not denied, replace(run.take(), kind="theirs", value="any")
    if run.peek().kind in ("theirs", "ours", "her"):
        subject = run.take()
    elif run.peek().kind == "self":
        subject = replace(run.take(), kind="ours")
    elif run.peek().text.casefold() == "target":
        run.take()
    coming = END
    while run.peek().kind in (*_NEARING, "not") or run.peek().value.startswith("close with"):
        coming = run.peek() if _is_coming(run.peek()) else coming
        denied ^= run.take().kind == "not"
    arrives = coming is not END and run.peek().kind in ("her", "and", "comma", "then")
    test, amount = replace(coming, kind="test", value=IN_RANGE) if arrives else run.take(), END
    if subject and subject.value == "we" and _OPPOSITES.get(test.value, test.value) not in _OWN:
        subject = None
    if test.value == "gone" and subject and subject.kind == "ours":
        # In "unless A4 sank B5", it is B5 that is gone.
        active = test.text.casefold() in ("sank", "sinks") and run.peek().kind == "theirs"
        subject = run.take() if active or run.peek().kind == "her" else subject
    if test.text.casefold() == "attacked" and subject and subject.kind == "ours" and subject.ships:
        # An attack is made by contact.
        enemy = replace(subject, kind="theirs", value="any", ships=())
        yield replace(opener, kind="condition", value=opener.kind)
        yield replace(test, value=WITHIN, numbers=(TOUCHING,), ships=subject.ships)
        yield from [replace(opener, kind="negated")] * denied
        yield replace(enemy, kind="about")
        return
    if test.text.casefold() == "attacks" and run.peek().kind == "ours":
        test = replace(test, value="touching")
    if test.text.casefold().removesuffix("s") in ("grapple", "board"):
        # In "if B1 grapples A4", it is A4 that is then grappled.
        subject = run.take() if run.peek().kind in ("ours", "her") else None
    if test.kind == "number":
        # "If B1 is at close range", and "if she is 6 or more away".
        nears = test.scale or opener.kind == "until"
        bound = run.take().value if run.peek().kind == "bound" else WITHIN if nears else ""
        test, amount = replace(test, kind="test" if bound else "", value=bound), test
    elif test.value == IN_RANGE and (run.peek().kind, run.peek(1).kind) == ("to", "number"):
        # "If B1 closes to 4".
        run.take()
        test, amount = replace(test, value=WITHIN), run.take()
    elif test.value == "touching":
        test, amount = replace(test, value=WITHIN), replace(test, numbers=(TOUCHING,))
    elif test.value in (WITHIN, "beyond") and run.peek().kind == "number":
        amount = run.take()
    value = _OPPOSITES.get(test.value, test.value)
    if test.kind != "test" or value == "unknown" or (value == WITHIN and amount is END):
        raise _unknown()
    friend = subject if subject and subject.kind == "ours" and subject.ships else END
    # "Within 3 of B1", but not "if sunk, B3".
    if amount is not END and (run.peek().kind, run.peek(1).kind) == ("from", "theirs"):
        run.take()
    if value == IN_RANGE and (run.peek().kind, run.peek(1).kind) == ("to", "theirs"):
        # "If A3 is close enough to B3".
        run.take()
    reaches = amount is not END or test.text.casefold().startswith("can")
    reaches |= value == IN_RANGE and friend is not END
    if friend is not END and amount is not END:
        # "If A2 is in contact with her".
        run.at += run.peek().kind in ("to", "with") and run.peek(1).kind in ("her", "theirs")
        subject = None if run.skip("her") else subject
    if not subject and value == "grappled" and run.peek(1).kind == "theirs":
        # "If grappled to B2".
        reaches = run.skip("to", "with")
    if reaches and run.peek().kind == "theirs" and (not subject or subject.kind != "theirs"):
        if subject and subject.kind == "ours" and opener is run.pieces[0]:
            # "If A1 can reach B2, she rams".
            yield subject
        subject = run.take()
    elif run.peek().kind == "her":
        # "If she cannot reach her".
        run.take()
    while run.peek().kind == "or" and _OPPOSITES.get(run.peek(1).value) is None:
        if (run.peek(1).kind, run.peek(1).value) != ("test", value):
            break
        # "If sunk or captured".
        run.at += 2
    origin = _measured_from(run, friend) if value in (WITHIN, IN_RANGE) else END
    if origin.ships[1:] or (origin.ships and value == IN_RANGE):
        raise Ambiguous("From another ship, say the range, as in “if B1 within 4 of A2”.")
    struck = run.peek().kind == "ours" and run.peek(1).kind in ("comma", "then", "and")
    if run.peek().kind == "part" or (
        struck and amount is END and subject and subject.kind == "theirs"
    ):
        raise _unknown()
    # "If B1 sinks first".
    run.skip("first")
    denied ^= test.value in _OPPOSITES
    yield replace(opener, kind="condition", value=opener.kind)
    yield replace(
        amount, kind="test", value=value, start=test.start, text=test.text, ships=origin.ships
    )
    if denied:
        yield replace(opener, kind="negated")
    if subject and subject.kind != "her":
        ours = subject.kind == "ours"
        yield replace(subject, kind="about", value="friend" if ours else subject.value)


def _measured_from(run: Run, friend: Piece) -> Piece:
    """A friend that is named in a condition on range, and is not the ship that is being ordered."""
    named_last = run.peek().kind == "ours" and run.peek(1).kind in _AFTER_CONDITION
    if named_last:
        friend = run.peek()
    elif run.peek(-1).kind not in ("theirs", "her"):
        return END
    earlier = takewhile(lambda piece: piece.kind != "stop", reversed(run.pieces[: run.at]))
    later = (piece for piece in run.pieces[run.at :] if piece.kind not in ("comma", "then"))
    named = (each for each in (*earlier, *islice(later, 2)) if each is not friend)
    others = [each.ships for each in named if each.kind == "ours" and each.ships]
    if not friend.ships or all(each == friend.ships for each in others):
        return END
    run.at += named_last
    return friend


def _unknown() -> Incomplete:
    return Incomplete(
        "A condition is on range, as in “if B1 within 6” or “if in range”, or on whether a ship is "
        f"{listed(STATES, 'or')}."
    )
