"""Give numbers their meaning from what stands beside them: a unit, a comma, "heading"."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from rules.orders.errors import Ambiguous, Illegal
from rules.orders.plain.phrases.pieces import END, Piece, Run, out_of_place, piece_at
from rules.sea.geometry import turn_between

# A point of the compass, and an hour of the clock face, in degrees.
_POINT = 11.25
_HOUR = 30
BANDS = ("close", "medium", "long")
_SPACED = ("apart", "spacing", "separation", "gap", "gaps", "interval", "intervals")
_TURNS = ("turns", "rounds", "moves", "bounds", "goes")
_ARTICLES = ("the", "a", "an", "my", "our", "your")
_AGAINST = ("at", "with", "ship")
_ENDS = ("end", "stop", "comma", "and", "then")
_AXES = (("east", "north"), ("across", "up"))
_SUBJECTS = ("ship", "class", "flagship", "all", "rest", "noun", "pick")
_CREW = ("crew", "men", "hands")
_SPEED = ("speed", "pace", "move", "movement", "distance", "throttle", "power", "sail", "stroke")


def measured(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """The same pieces, with numbers read and filler left out."""
    run, before = Run(_with_axis(pieces)), END
    while run.peek() is not END:
        start, piece = run.at, run.take()
        if piece.kind == "number":
            piece = _measure(run, piece, before)
        elif piece.text.casefold() in ("a", "an") and run.peek().kind == "unit":
            piece = _measure(run, replace(piece, kind="number", numbers=(1,)), before)
        elif piece.kind == "unit" and (
            run.peek(1).text.casefold() == "a half" or run.peek().kind == "between"
        ):
            run.at -= 1
            piece = _measure(run, replace(piece, kind="number", numbers=(1,)), before)
        elif piece.kind == "unit" and piece.value == "distance" and run.peek().kind == "way":
            # "Inch forward".
            piece = replace(piece, kind="pace", value="least")
        elif piece.kind == "unit" and piece.value in ("crew", "pips"):
            piece = replace(piece, kind="filler")
        elif piece.kind == "unit" and piece.value == "points":
            # "Make for the point 14,18", or "point at B2".
            aims = (
                next((p for p in run.pieces[run.at :] if p.kind != "filler"), END).kind != "number"
            )
            piece = replace(piece, kind="turn" if aims else "filler", value="face")
        elif piece.kind in ("to", "at", "from", "with") and _leads_nowhere(run):
            piece = replace(piece, kind="filler")
        elif piece.kind == "resuming" and (run.peek().text == "of" or run.peek().kind in _AGAINST):
            piece = replace(piece, kind="act", value="board")
        elif piece.kind == "resuming":
            yield replace(piece, kind="act", value="board")
            piece = replace(piece, kind="pick", value="touching")
        elif piece.kind == "repeat":
            piece = replace(piece, kind="same", value="last")
        elif piece.kind == "shape":
            raise Illegal(f"No order forms {piece.quoted}. Send each ship to a point.")
        elif piece.kind == "touching":
            piece = replace(piece, kind="aside", value="spacing", numbers=(0,))
        elif piece.kind == "sparing":
            yield replace(piece, kind="not")
            piece = replace(piece, kind="act", value="board")
        elif piece.kind == "plight":
            raise out_of_place(piece)
        elif piece.kind == "compass" and run.peek().text.casefold() == "by":
            piece = _by_a_point(run, piece)
        elif piece.kind == "band":
            piece = replace(piece, kind="number", value="distance", numbers=(1,), scale=piece.value)
        elif piece.kind == "angle" and piece.value != "hard":
            piece = replace(piece, numbers=(float(piece.value),))
        if piece.kind != "filler":
            yield (before := replace(piece, text=run.since(start)))


def _with_axis(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """Alone, "x = 16" is a line across the table: a point with one number left open."""
    axes = [at for at, each in enumerate(pieces) if each.text.casefold() in ("x", "y")]
    if len(axes) != 1:
        return pieces
    (at,) = axes
    end = at + 1 + (piece_at(pieces, at + 1).text == "=")
    size, *after = (piece_at(pieces, end + n) for n in range(4))
    paired = [each.kind for each in after[:2]] == ["comma", "number"] and after[2].kind != "unit"
    times = after[0].text.casefold() in _TURNS
    if size.kind != "number" or paired or after[0].kind == "number" or times:
        return pieces
    if any(each.kind in ("until", "if") for each in pieces):
        raise Ambiguous("A place needs both of its numbers, as in “to 16,18”.")
    point = replace(size, kind="point", value=pieces[at].text.casefold())
    return [*pieces[:at], point, *pieces[end + 1 + (after[0].text.casefold() == "line") :]]


def _by_a_point(run: Run, compass: Piece) -> Piece:
    """As in "north-east by north"."""
    toward = run.peek(1)
    if toward.value not in ("0", "90", "180", "270") or not compass.value.isdecimal():
        return compass
    run.at += 2
    off = turn_between(float(compass.value), float(toward.value))
    if not 0 < abs(off) <= 90:
        raise Ambiguous(f"“{run.since(run.at - 3)}” is no point of the compass.")
    return replace(compass, value=str((float(compass.value) + math.copysign(_POINT, off)) % 360))


def _leads_nowhere(run: Run) -> bool:
    """As "to" does in "ahead 3 to start"."""
    words = list(takewhile(lambda piece: piece.kind not in _ENDS, run.pieces[run.at :]))
    idle = [each.kind == "filler" and each.value == "filler" for each in words]
    return bool(words) and all(idle) and words[-1].text.casefold() not in _ARTICLES


def _measure(run: Run, number: Piece, before: Piece) -> Piece:
    (value,) = number.numbers
    if number.text.casefold() == "single":
        return replace(number, kind="filler")
    twice = run.peek().numbers == number.numbers and run.peek().start == number.end + 2
    if twice and run.peek().text.isalpha() != number.text.isalpha():
        # "2 (two) inches".
        run.take()
    if _has_decimal_comma(run, number):
        run.at += 2
        number = replace(number, numbers=(value := value + run.peek(-1).numbers[0] / 10,))
    elif point := _point(run, number, before):
        return point
    start, word = run.at, run.peek().text.casefold()
    while run.peek().kind in ("dash", "filler") and run.peek().text.casefold() not in _CREW:
        run.take()
    after = run.peek()
    unit = after.value if after.kind == "unit" else ""
    if unit or after.text.casefold() in _CREW:
        run.take()
        unit = unit or "crew"
        half, ends = run.peek(1), run.peek(2).text.casefold() not in _SPEED
        part = half.text.casefold().startswith("a ") or "quarter" in half.text.casefold()
        if run.peek().kind == "and" and part and ends:
            # "An inch and a half".
            value += sum(half.numbers)
            number, run.at = replace(number, numbers=(value,)), run.at + 2 * len(half.numbers)
    elif value < 1 and after.text.casefold() in _SPEED:
        run.take()
        unit = "share"
    else:
        run.at = start
        unit = "distance" if word == "in" and value < 20 else ""
    forms = any(each.value in ("line", "column") for each in run.pieces)
    forms |= any(each.text.casefold() in ("close up", "spread out") for each in run.pieces)
    earlier = " ".join(each.text.casefold() for each in run.pieces[max(start - 3, 0) : start - 1])
    if forms and earlier.removesuffix(" of").endswith(_SPACED):
        # "At intervals of 3 inches".
        return replace(number, kind="aside", value="spacing")
    parted = run.peek().kind == "between" and run.peek(1).kind != "ship"
    if forms and parted:
        # "With 2 inches between ships".
        run.take()
        run.skip("noun", "her", "all", "filler")
        return replace(number, kind="aside", value="spacing")
    gap = run.peek().text.casefold() == "in"
    if forms and unit in ("", "distance") and run.peek(gap).text.casefold() in _SPACED:
        run.at += 1 + gap
        return replace(number, kind="aside", value="spacing")
    counted = word == "more" and run.peek(1).text.casefold() in _TURNS
    if (
        (word in _TURNS and (word != "goes" or before.kind in ("to", "then")))
        or counted
        or (word == "turn" and value == 1 and before.kind in ("act", "to"))
    ):
        run.at += 1 + counted
        return replace(number, kind="turns")
    if not unit and value < 1 and before.kind == "turn" and "." not in number.text:
        return replace(number, kind="angle", value="exact", numbers=(360 * value,))
    alone = before.kind in _SUBJECTS and run.peek().kind in _ENDS
    if not unit and value == 180 and (alone or run.peek(start - run.at - 2).text.casefold() == "a"):
        return replace(number, kind="angle", value="180")
    if unit == "percent" or (unit in ("", "share") and value < 1 and "." not in number.text):
        run.skip("unit")
        share = value / 100 if unit == "percent" else value
        return replace(number, kind="pace", value="share", numbers=(share,))
    if unit == "oclock":
        return replace(number, kind="angle", value="clock", numbers=(value * _HOUR % 360,))
    if unit in ("", "degrees") and _is_heading(run, number, before):
        if value > 360:
            raise Ambiguous("A heading runs from 0 (north) through 90 (east) to 360.")
        return replace(number, kind="compass", value=str(value))
    if unit in ("length", "width"):
        return replace(number, value="distance", scale=unit)
    if unit == "pips":
        # The rules say what an order costs.
        return replace(number, kind="filler")
    if unit in ("degrees", "points"):
        size = value * _POINT if unit == "points" else value
        return replace(number, kind="angle", value="exact", numbers=(size,))
    return replace(number, value=unit)


def _has_decimal_comma(run: Run, whole: Piece) -> bool:
    """As in "3,5 inches" and "2,5 backwards"."""
    comma, tenths, after = (run.peek(n) for n in range(3))
    tight = comma.kind == "comma" and tenths.start == whole.end + 1 and len(tenths.text) == 1
    return tight and tenths.kind == "number" and (after.value == "distance" or after.kind == "way")


def _is_heading(run: Run, number: Piece, before: Piece) -> bool:
    if number.text.casefold().startswith(("zero", "oh")) or (
        len(number.text) == 3 and number.text[0] == "0" and number.text.isdecimal()
    ):
        return True
    sided = "side" in (run.peek().kind, run.peek(1).kind if run.peek().kind == "to" else "")
    if sided:
        return False
    if before.kind == "turn":
        steer = before.text.casefold().startswith("steer") or before.text.casefold().endswith("to")
        return steer or before.value in ("course", "face")
    # "Turn to 270" and "head 270", but not "slow to 2".
    behind = [each for each in run.pieces[: run.at] if each.kind in ("turn", "side", "go", "act")]
    turns = before.kind == "to" and bool(behind) and behind[-1].kind in ("turn", "side")
    heads = turns or before.text.casefold() in ("head", "heads")
    return heads and number.numbers[0] >= 20


def _has_point(run: Run) -> bool:
    return [each.kind for each in run.pieces[: run.at]].count("comma") > 0 and any(
        each.kind == "respectively" for each in run.pieces
    )


def _point(run: Run, east: Piece, before: Piece) -> Piece | None:
    at = 1 + (run.peek(1).kind in ("comma", "and"))
    axes = run.peek().text.casefold(), run.peek(at + 1).text.casefold()
    if before.kind == "to" and axes in _AXES and run.peek(at).kind == "number":
        # "To 12 east, 15 north".
        run.at += at + 2
        return replace(east, kind="point", numbers=(*east.numbers, *run.peek(-2).numbers))
    comma = run.peek().kind == "comma" or run.peek().text == "/"
    at = comma + (run.peek(comma).text.casefold() == "y")
    at += run.peek(at).text == "="
    north, after = run.peek(at), run.peek(at + 1)
    if north.kind != "number":
        return None
    tight = comma and east.end + 1 == north.start
    placed = before.kind in ("to", "at", "go", "act", "ship", "from") or before.value == "face"
    placed |= bool(tight) and (before.kind == "then" or (before.kind == "and" and _has_point(run)))
    measures = after.kind in ("unit", "side") or (after.kind == "way" and not tight)
    third = after.kind == "comma" and run.peek(at + 2).start == after.end
    if (
        placed
        and not third
        and not measures
        and not (len(east.text) == 3 and east.text.isdecimal())
    ):
        run.at += at + 1
        return replace(east, kind="point", numbers=(*east.numbers, *north.numbers))
    if tight:
        # It may be a decimal, a point or two amounts.
        raise out_of_place(replace(east, text=f"{east.text},{north.text}"))
    return None
