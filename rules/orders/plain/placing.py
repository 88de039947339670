"""Write a sentence's steps as a deployment order: a place, a formation and a heading."""

from collections.abc import Sequence

from rules.orders.errors import Ambiguous, Incomplete, Malformed
from rules.orders.language import Language
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import Piece, Unread, out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import Step
from rules.sea.geometry import turn_between
from rules.words import number

TOO_SOON = "The fleets are still deploying, so that order must wait for turn 1."
_WINGS = {"port": "left wing", "starboard": "right wing"}
_SHAPES = {"line": "line at", "column": "column at", "lash": "lashed at"}
_MIDDLE = ("middle", "centre", "center")
_REAR = ("reserve", "rear", "back")


def is_deployment(language: Language) -> bool:
    return named(language, "line at") is not None


def placed(steps: Sequence[Step], language: Language, sight: Sight) -> str:
    found: dict[str, str] = {}
    pointed = any(step.has("point") for step in steps)
    for step in steps:
        for what, said in _parts(step, language, sight, pointed):
            if found.setdefault(what, said) != said:
                raise Ambiguous(f"That gives both “{found[what]}” and “{said}”. Give one.")
    shape, place = found.get("shape", ""), found.get("place", "")
    if place[:1].isdigit():
        place = f"{shape or 'at'} {place}"
    elif shape and (shape != "line at" or not place):
        # On a wing, ships stand abreast in any case.
        raise Incomplete(f"Say where on the grid, as in “{shape} 6,18”.")
    if not (wording := ", ".join(filter(None, [place, found.get("facing")]))):
        raise Unread("Say where she is to start, or which way she is to face.")
    return wording


def _parts(step: Step, language: Language, sight: Sight, pointed: bool) -> list[tuple[str, str]]:
    """Each piece as a "place", a "shape" or a "facing". With no point, "north" may be a wing."""
    parts, faces = [], step.has("turn")
    if step.value("target") == "friend":
        raise Incomplete("A ship is placed on a wing or at a point, and not by another ship.")
    for kind, piece in step.slots.items():
        if kind in ("point", "aside") and piece.text.casefold().endswith(_MIDDLE):
            parts.append(("place", "centre"))
        elif kind == "point":
            parts.append(("place", ",".join(number(each, 3) for each in piece.numbers)))
        elif kind == "compass" and (faces or pointed):
            parts.append(("facing", f"facing {number(sight.heading(piece.value))}"))
        elif kind == "compass":
            parts.append(("place", _toward(piece, sight)))
        elif kind == "target" and faces and not piece.ships:
            parts.append(("facing", f"facing {number((sight.home + 180) % 360)}"))
        elif kind == "side" and not faces and not step.has("number", "angle"):
            parts.append(("place", _WINGS[piece.value]))
        elif kind in ("act", "part", "way") and piece.text.casefold().endswith(_REAR):
            if step.has("number", "target"):
                raise Malformed(TOO_SOON)
            parts.append(("place", "reserve"))
        elif kind == "act":
            parts += _ordered(step, piece, language)
        elif kind in ("not", "never", "condition"):
            raise out_of_place(piece)
        elif kind not in ("go", "turn", "aside") and piece.value != "side":
            raise Malformed(TOO_SOON)
    return parts


def _toward(compass: Piece, sight: Sight) -> str:
    off = turn_between(sight.home + 180, sight.heading(compass.value))
    if abs(off) != 90:
        raise Ambiguous(f"{compass.quoted} is neither wing. Say where on the grid.")
    return _WINGS["port" if off < 0 else "starboard"]


def _ordered(step: Step, act: Piece, language: Language) -> list[tuple[str, str]]:
    verb = named(language, _SHAPES.get(act.value, act.value))
    if verb is None:
        raise Malformed(TOO_SOON)
    if verb.name == "at" or (verb.name == "hold" and step.has("point", "side")):
        return []
    return [("shape" if verb.takes == ("point",) else "place", verb.name)]
