"""Find the ship that a step is aimed at, where another step names her."""

import re
from dataclasses import replace

from rules.orders.errors import Ambiguous, Incomplete
from rules.orders.language import SHOOT, Language
from rules.orders.plain.phrases.conditions import TOUCHING
from rules.orders.plain.phrases.pieces import Piece, out_of_place
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import (
    as_verb,
    shoots,
    verb_for,
)
from rules.orders.plans import WITHIN

_IT = re.compile(r" (?:it|her|him) ")


def leave_to_gunners(steps: list[Step], language: Language) -> None:
    """After a voyage or a wait, the enemy that is nearest now may be so no longer."""
    later = any(step.has("point") or step.value("condition") == "until" for step in steps)
    later |= any(step.value("about") in ("any", "nearest") for step in steps)
    for step in steps if later else ():
        nearest = step.value("target") == "nearest" and not step.slots["target"].ships
        if nearest and shoots(verb_for(step, language)) and not step.has("battery"):
            step.slots["target"] = replace(step.slots["target"], value="any")


def share_targets(steps: list[Step], language: Language) -> None:
    """In "grapple and board B2", "ram B1, then board her" and "ram B3, then B2"."""
    tested = [s.slots["about"] for s in steps if s.has("about") and s.value("about") != "friend"]
    for at, step in enumerate(steps):
        before = [each for each in steps[:at] if each.has("target") and not each.denied][-1:]
        told = [each.slots["about"] for each in steps[:at][-1:] if each.has("about")]
        told = [each for each in told if each.ships or each.value != "friend"]
        after = [each for each in steps[at + 1 :] if each.has("target")][:1]
        denied = [each for each in steps[:at] if each.has("target") and each.denied]
        verb = verb_for(step, language)
        if step.only("target") and before and step.link:
            listed = step.link in ("comma", "and") and before[0].value("act") != "evade"
            if listed and not steps[at - 1].has("condition"):
                raise Ambiguous("A ship has one target at a time. Say which comes first.")
            step.slots, step.relation = before[0].slots | step.slots, before[0].relation
        elif step.only("target") and not step.relation:
            # What an enemy does is no order.
            raise out_of_place(step.slots["target"])
        elif step.value("target") == "her":
            held = [
                s for s in steps[:at] if s.value("about") == "friend" and s.slots["about"].ships
            ]
            if held and verb and "enemy" in verb.takes and not before:
                step.slots["target"] = _assailant(held[-1])
            elif told:
                step.slots["target"] = told[0]
            elif before:
                step.slots["target"] = before[0].slots["target"]
            elif tested:
                step.slots["target"] = tested[0]
            elif verb and not verb.aimed:
                del step.slots["target"]
            elif (
                after
                and after[0].value("target") != "her"
                and at == 0
                and step.text("act").endswith("ing")
            ):
                # "Board B1 after ramming her".
                step.slots["target"] = after[0].slots["target"]
            elif denied:
                # "Rather than ram B1, board her".
                step.slots["target"] = denied[-1].slots["target"]
            elif step.text("target") in ("him", "them") and (step.relation or shoots(verb)):
                # "Five inches toward him".
                step.slots["target"] = replace(step.slots["target"], value="nearest")
            else:
                raise Incomplete(f"Say which ship {step.slots['target'].quoted} is.")
        elif (
            step.text("target").startswith(("closer", "nearer"))
            and before
            and before[0].slots["target"].ships[1:]
        ):
            # "Keep clear of the wolfships, and fire on the closer one".
            step.slots["target"] = replace(before[0].slots["target"], value="nearest")
        elif verb and verb.name.startswith("aim ") and _is_placed(steps, language):
            # In "stand 8 off B2 and aim high", she is there to shoot at B2.
            step.slots = as_verb(step, verb.name.replace("aim", "fire")).slots
            step.slots["target"] = (before or after)[0].slots["target"]
        elif verb and verb.name == "keep" and not step.has("target") and (before or after):
            # "Shoot B2 and keep 6 away".
            other = (before or after)[0]
            if other.fires or (other.loose and other.relation == "to"):
                step.slots["target"] = other.slots["target"]
        elif verb and verb.takes == ("count", "friend") and before and not step.has("target"):
            # "Come alongside A2 and pass over 5 men".
            step.slots["target"] = before[0].slots["target"]
        elif _IT.search(step.text("act")) and not (step.has("target") or before) and denied:
            # "Do not board the cog, just shoot it up".
            step.slots["target"] = denied[-1].slots["target"]
        elif verb and "enemy" in verb.takes and not step.has("target") and not step.denied:
            links = ("", "and", "then") if shoots(verb) and not before else ("", "and")
            follows = after and after[0] is steps[at + 1] and after[0].link in links
            if follows and not (before and after[0].value("target") == "her"):
                shared = after
            elif verb.kind.startswith(SHOOT):
                meanwhile = step.link in ("", "else") or step.text("act").split(" ")[0].endswith(
                    "ing"
                )
                # A second battery finds its own target.
                shared = [s for s in before if meanwhile or not shoots(verb_for(s, language))]
            else:
                shared = before if verb.anyone else before or after
            if (
                step.has("part")
                and not shared
                and denied
                and not shoots(verb_for(denied[-1], language))
            ):
                # "Rather than ram B4, fire at its hull".
                shared = denied[-1:]
            if tested and all(
                each.value("target") in ("friend", "her") for each in (*before, *after)
            ):
                # "If B1 closes to 3, ram".
                step.slots["target"] = tested[0]
            elif shared and shared[0].value("target") not in ("friend", "her"):
                step.slots["target"] = shared[0].slots["target"]


def _assailant(condition: Step) -> Piece:
    """In "if anyone grapples A1, board that ship", it is the enemy that touches her."""
    if condition.value("test") != "grappled" or condition.has("negated"):
        raise Ambiguous("A ship cannot be picked by what she does. Name her by her code.")
    friend, test = condition.slots["about"], condition.slots["test"]
    condition.slots["test"] = replace(test, value=WITHIN, numbers=(TOUCHING,), ships=friend.ships)
    condition.slots["about"] = replace(friend, value="any", ships=())
    return condition.slots["about"]


def _is_placed(steps: list[Step], language: Language) -> bool:
    """Whether she keeps a range from an enemy, and has no order to shoot."""
    aimed = [step.value("act") for step in steps if step.has("target") and not step.denied]
    others = (step for step in steps if not step.value("act").startswith("aim "))
    return aimed == ["keep"] and not any(shoots(verb_for(step, language)) for step in others)
