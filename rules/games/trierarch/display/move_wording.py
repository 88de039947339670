"""Put a group's move into words, for the report and the preview alike."""

from collections.abc import Callable, Sequence

from rules.battle.turn import named
from rules.events import Weight
from rules.games.trierarch.movement import Deed
from rules.games.trierarch.play.bases import face_struck
from rules.games.trierarch.play.command import priced
from rules.games.trierarch.play.formation import Leg
from rules.games.trierarch.play.groups import span
from rules.games.trierarch.play.zones import ZONE
from rules.games.trierarch.ship import SeaTurn, Unit
from rules.words import listed, number

# Anything less is only the taking up of rounding.
_WORTH_TELLING = 0.05
_WHERE = {"front": "front", "rear": "rear", "port": "flank", "starboard": "flank"}


def _legs(legs: Sequence[Leg]) -> str:
    words = []
    for index, (kind, amount) in enumerate(legs):
        size, hand = number(abs(amount)), "starboard" if amount > 0 else "port"
        # A wheel on the point of contact is stored with a step astern, which nobody rows.
        if abs(amount) < _WORTH_TELLING or (kind == "ahead" and amount < 0 and index):
            continue
        if kind == "ahead":
            words.append(f"goes {size} SL ahead" if amount > 0 else f"backs {size} SL")
        elif kind == "wheel":
            words.append(f"wheels {size}° to {hand}")
        else:
            words.append(f"slides {size} SL to {hand}")
    return ", ".join(words) or "barely moves"


def doings(deed: Deed, name: Callable[[Unit], str]) -> str:
    """What follows the group's name."""
    move, course = deed.course.move, deed.course
    standing = f"is stopped by {move.met}" if move.met else "holds"
    text = _legs(move.legs) if move.legs else standing
    if course.leaves:
        return f"{text} and leaves the battle" if move.legs else "leaves the battle"
    if deed.contacts:
        struck = [
            f"the {_WHERE[face]} of {name(enemy)}"
            if (face := face_struck(unit.pose, enemy.pose)) and face != "front"
            else name(enemy)
            for unit, enemy in deed.contacts
        ]
        return f"{text}, into contact with {listed(list(dict.fromkeys(struck)))}"
    return f"{text} and stops at {move.met}" if move.met and move.legs else text


def tell_deed(turn: SeaTurn, deed: Deed) -> None:
    first, order, course = deed.group[0], deed.order, deed.course
    who = "{ship}" if len(deed.group) == 1 else f"The group {span(deed.group)}"
    if order and deed.unpaid:
        goes = "{ship} goes" if len(deed.group) == 1 else f"{span(deed.group)} go"
        text = f"{goes} unpaid: “{order.wording}” needs {priced(deed.price)}."
        turn.tell("unpaid", "2.6", text, first, audience=first.side)
        return
    # An intent that cost nothing is told as running on, so that the enemy learns nothing of it.
    if not order or (course.move.legs and not deed.price and not course.leaves):
        # Nothing on the map shows why it stopped in open water.
        zoned = course.move.met.startswith(ZONE)
        weight = Weight.MINOR if deed.contacts or zoned else Weight.DETAIL
        text = f"{who} runs on: it {doings(deed, named)}{' (rule 4.4)' if zoned else ''}."
        turn.tell("run-on", "4.1", text, first, weight=weight)
    elif course.leaves:
        text = f"{who} {doings(deed, named)}: {priced(deed.price)}."
        turn.tell("withdrawal", "3.12", text, first, weight=Weight.HARM)
    elif course.move.legs or deed.price:
        text = f"{who} {doings(deed, named)}: {priced(deed.price)}."
        turn.tell("move", "2.4", text, first, weight=Weight.DETAIL)
    elif course.move.met and not course.why_not:
        text = f"{who} cannot move: {course.move.met} is in the way."
        turn.tell("blocked", "3.9", text, first, audience=first.side)
    if course.why_not:
        verb = "cannot reach" if course.move.legs else "waits, and cannot reach"
        text = f"{who} {verb} {{target}} yet: {course.why_not}."
        kind, weight = ("no-contact", Weight.DETAIL) if course.move.legs else ("idle", Weight.MINOR)
        turn.tell(kind, "9.1", text, first, course.target, weight=weight, audience=first.side)
