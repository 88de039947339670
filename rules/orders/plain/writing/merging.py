"""Make one step of two verbs that are about one deed."""

from dataclasses import replace

from rules.orders.errors import Incomplete
from rules.orders.language import MOVE, SHOOT, Language
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import END, out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import (
    CLOSING,
    LAYING_ALONGSIDE,
    as_verb,
    settled,
    verb_for,
)

# A way of closing that has one of these words goes on until the ships touch.
_TOUCHING = ("with", "contact", "grips")
# In the game's unit: how near she goes otherwise.
_NEAR = 1


def merged(steps: list[Step], language: Language, sight: Sight) -> list[Step]:
    """Two verbs for one deed are the more exact of them, as in "hit B1 with the catapults"."""
    whole: list[Step] = []
    hooks = any(step.value("act") == "grapple" for step in steps)
    batteries = [step for step in steps if step.value("act").endswith("guns / fire")]
    for step in steps:
        if step.value("act") in ("fire high", "fire low") and batteries:
            aimed = step.slots.get("target", END).ships
            if not aimed or aimed in [each.slots.get("target", END).ships for each in batteries]:
                step = as_verb(step, step.value("act").replace("fire", "aim"), without="target")
        if hooks and step.value("act") == CLOSING and not named(language, "close with"):
            # A plain attack might ram her.
            step = as_verb(step, LAYING_ALONGSIDE)
        # What is done in a later turn is a deed of its own.
        since = max((at for at, each in enumerate(whole) if each.link == "later"), default=0)
        if step.link == "then":
            # Nor is "ram B3, back water, then ram her again" one deed.
            legs = (at for at, each in enumerate(whole) if not each.has("act") and not each.loose)
            since = max([since, *legs])
        for at, other in list(enumerate(whole))[since:]:
            joined = not step.link and other is whole[-1]
            if exact := _more_exact(other, step, joined, language):
                slots = (other if exact is step else step).slots | exact.slots
                ships = [each.slots["target"].ships for each in (other, step) if each.has("target")]
                if len(set(ships)) > 1:
                    # A range is kept from one ship, but she can evade several.
                    slots.pop("far", None)
                    if exact.value("act") == "evade":
                        slots["target"] = replace(slots["target"], ships=sum(ships, ()))
                relation = "range" if other.relation == "range" else exact.relation
                both = replace(exact, slots=slots, link=other.link, relation=relation)
                whole[at] = settled(both, language, sight)
                break
        else:
            whole.append(step)
    return [_approach(step, language) if step.value("act") == CLOSING else step for step in whole]


def _approach(step: Step, language: Language) -> Step:
    """To go near an enemy, or behind her, is not to attack her."""
    words = step.text("act")
    if not step.has("target") and (not words.startswith(("close", "bear")) or "gap" in words):
        raise Incomplete(f"Say which ship, after {step.slots['act'].quoted}.")
    if step.value("target") == "either":
        return step
    if not step.has("target") or step.has("fallback") or any(w in words for w in _TOUCHING):
        return step
    if step.value("part") == "stern" or words.endswith(("behind", "stern")):
        return as_verb(step, "follow", without="part")
    if step.has("part"):
        # No order takes her to the place that is meant by "across B2's bow".
        raise out_of_place(step.slots["part"])
    if words.startswith("cross"):
        raise out_of_place(step.slots["act"])
    if named(language, "close with") or step.relation == "at":
        return step
    near = replace(step.slots["act"], kind="number", value="distance", numbers=(_NEAR,))
    return as_verb(replace(step, slots=step.slots | {"number": near}), "keep")


def _more_exact(one: Step, other: Step, joined: bool, language: Language) -> Step | None:
    first, second = verb_for(one, language), verb_for(other, language)
    differ = (
        one.slots[kind].meaning != other.slots[kind].meaning
        for kind in ("target", "point", "number", "battery")
        if one.has(kind) and other.has(kind)
    )
    if first and first is second and first.name == "evade":
        return one
    if not first or not second or any(differ) or other.link == "later":
        return None
    if first is second:
        return other
    if first.name == "follow" and second.name == "keep" and other.link != "then":
        # "Stick with A1, within 2 inches", and "shadow B1, but stay 5 inches off".
        return one if one.value("target") == "friend" else other
    short = second.name == "keep" and other.link == "comma" and not other.has("target")
    if first.name == "attack" and short:
        # "Go at B6, but stop an inch short".
        return other
    if first.name in ("keep", "follow") and second.name == "evade" and not other.has("target"):
        # "Shadow B6 at 5 inches, and avoid contact".
        return one if other.link in ("comma", "and") and one.has("number") else None
    if first.name == "evade" and joined and "enemy" in second.takes and not second.anyone:
        # "Dodge B4's ram".
        return one
    steers = second.kind == MOVE or second.name == "board"
    if first.name == "face" and second.takes == ("enemy",) and steers and other.has("target"):
        # Her captain turns toward a ship that she attacks.
        return other
    if (
        one.value("act") == CLOSING
        and ("enemy" in second.takes or second.name == "follow")
        and steers
    ):
        return other
    for loose, exact, verb in ((first, other, second), (second, one, first)):
        if "enemy" not in verb.takes:
            if loose.name == "fire" and verb.name == "always fire" and joined:
                return exact
        elif loose.name == "fire" and verb.kind.startswith(SHOOT):
            battery = exact.value("act").endswith("guns / fire")
            if (
                joined
                or battery
                or verb.kind == SHOOT
                or not (one.has("target") and other.has("target"))
            ):
                return exact
        elif (
            loose.name == "fire"
            and joined
            and one.slots.get("target") is other.slots.get("target")
            and loose is first
            and verb.name != "attack"
            and not (verb.name == "ram" and one.text("act").startswith(("fir", "shoot")))
        ):
            # "Aim the ram at B2", and "fling grapnels at B2".
            return exact
        elif loose.name == "attack":
            close = verb.name in ("ram", "board", "swipe") and other.link != "then"
            if joined or close:
                return exact
    return None
