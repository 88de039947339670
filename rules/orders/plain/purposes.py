"""Sort a ship's steps into deeds, and words that only say how or why one is done."""

from dataclasses import replace

from rules.orders.errors import Ambiguous, Incomplete
from rules.orders.language import Language
from rules.orders.plain.inversions import TARGETING
from rules.orders.plain.lexicon import named
from rules.orders.plain.pieces import END
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import (
    CHASING,
    CLOSING,
    FORMING,
    HELPING,
    OUTFLANKING,
    RETIRING,
    as_verb,
    slots_but,
    verb_for,
)

_CONCENTRATING = "concentrate / attack"
# What each of these verbs may be, if not an attack.
_LESS = {CHASING: "follow", OUTFLANKING: "approach", _CONCENTRATING: "fire"}
_CONTACT = ("attack", "ram", "board", "swipe", "swipe / fire")


def untangled(steps: list[Step], language: Language) -> list[Step]:
    """Makes two steps of "shoot at B1 from 6 inches", and one of "disengage and withdraw", of
    "follow A1 in column" and of "hit B2 at ramming speed"."""
    found: list[Step] = []
    steps = _targeted([_one_sense(step, steps, language) for step in steps], language)
    shooting = any(_fires(step) and not step.denied for step in steps)
    rams = any(step.text("pace").startswith("ram") for step in steps)
    follows = any(step.value("act") == "follow" for step in steps)
    for step, after in zip(steps, [*steps[1:], Step("end")], strict=False):
        guns = after.value("battery") or ("side" if "side" in after.text("act") else "")
        if step.value("turn") == "any" and step.only("turn") and guns and after.has("target"):
            # "Turn to bring her port guns on B4".
            abeam = replace(step.first, kind="abeam", value=guns)
            step.slots |= {"abeam": abeam, "target": after.slots["target"]}
            step.relation = "to"
        if step.has("go", "turn") and step.only("go", "turn") and not after.link and _fires(after):
            # "Go shoot B1", and "run out the port guns".
            after.link = step.link
            continue
        if step.only("go") and after.value("act") == "grapple" and after.has("target"):
            # "Row up and grapple B1".
            step = as_verb(step, CLOSING)
        if step.value("act") == "keep" and step.value("aside") == "spacing":
            # "Keep 2 inches apart".
            del step.slots["act"]
        if step.value("act") == "keep" and step.only("act") and shooting:
            # "Stand off and shoot".
            step.slots["number"] = replace(step.first, kind="number", numbers=(1,), scale="reach")
        afar = after.only("number") and after.slots.get("number", END).scale in ("long", "medium")
        if step.value("act") == "attack" and afar and not after.link:
            # "Engage B3 at long range".
            after.slots, after.link = as_verb(step, "fire").slots | after.slots, step.link
            step.slots = {}
            continue
        if (
            step.only("go")
            and not after.link
            and after.value("act") in FORMING
            and after.has("target")
        ):
            # "Move up in line with A2".
            after.link = step.link
            continue
        if step.value("act") == after.value("act") == "kyklos":
            continue
        if step.value("act") == "kyklos" and step.has("point"):
            found.append(Step(step.link, {"point": step.slots.pop("point")}, "to"))
            step.link = "then"
        if step.text("act").startswith(HELPING) and not after.link and _strikes(after):
            # "Cover A2 with arrows".
            after.link = step.link
            continue
        if (
            step.value("act") in RETIRING
            and step.has("number")
            and found
            and found[-1].value("angle") == "180"
        ):
            # "Turn about and retire 2".
            step.slots = slots_but(step, "act") | {
                "go": replace(step.first, kind="go", value="any")
            }
        if found and step.link in ("", "comma") and _is_about(step) and _is_about(found[-1]):
            # "Spin round to face the way she came".
            continue
        if found and step.value("act") in FORMING and step.value("act") == found[-1].value("act"):
            # "Line up side by side".
            found[-1].take_in(step)
            continue
        if step.text("act").startswith("charg") and after.value("act") in ("board", "grapple"):
            raise Ambiguous(f"{step.slots['act'].quoted} may be “ram”, or only to close with her.")
        aimed = any(each.has("target") and each.value("target") != "friend" for each in steps)
        if (
            step.value("act") == "hold"
            and step.value("number") == "distance"
            and step.only("act", "number")
            and aimed
        ):
            # "Go toward B3, but stay 3 inches away".
            step = as_verb(step, "keep")
        runs = [each for each in found if each.distance and not each.has("act")]
        if (
            runs
            and step.slots.keys() == {"number"}
            and step.link in ("then", "later")
            and runs[-1].value("way") != "back"
        ):
            # "Row 2, and then 2 more".
            step.slots["go"] = replace(step.first, kind="go", value="any")
        if step.value("act") == "evade" and after.value("act") == "keep" and after.has("number"):
            # "Give B5 a wide berth: keep 8 inches off".
            after.link, after.slots = step.link, after.slots | slots_but(step, "act")
            continue
        if found and _keeps_facing(step, found[-1]):
            continue
        if (
            step.value("act") == "follow"
            and step.only("act")
            and after.link in ("", "comma")
            and after.value("target") == "friend"
        ):
            # "Rejoin the line next to A4".
            after.link = step.link
            continue
        if found and _is_reason(step, found[-1]):
            continue
        if step.text("act") in ("leave", "leaves") and step.has("target") and after.has("target"):
            # "Leave B5 and ram B6".
            after.link = step.link
            continue
        if step.value("act") == "lower mast" and step.text("act").startswith("masts"):
            # "Shoot at B4, I want her masts down".
            step = as_verb(step, "fire high") if found and found[-1].has("target") else step
        if step.value("act") == CLOSING and step.only("act") and _is_purpose(after):
            # "Move up to support A3".
            after.link = step.link
            continue
        if step.value("turn") == "face" and step.has("compass") and step.has("point"):
            # "Facing east at 12,15".
            found.append(Step(step.link, {"point": step.slots.pop("point")}, "to"))
            step.link = step.relation = ""
        hostile = step.has("target") and step.value("target") != "friend"
        if rams and hostile and step.value("act") in ("", "attack") and not step.has("number"):
            step = as_verb(step, "ram")
        if step.value("act") == "column" and step.value("target") == "friend":
            # The game's own column does not say which ship leads.
            step = as_verb(step, "follow", without="part")
        if follows and step.value("act") == "column" and step.only("act"):
            continue
        backs = after.value("way") == "back" and after.link in ("and", "comma")
        parts = step.value("act") in (RETIRING if step.has("target") else RETIRING[1:])
        if parts and backs and not (step.denied or after.denied):
            # "Disengage and back water" says what, and then how.
            after.link = step.link
            continue
        leaves = step.value("act") == "withdraw" and after.has("point") and after.link == "and"
        if (
            (leaves or step.value("act") == RETIRING[1])
            and step.only("act", "target")
            and _is_bound(after)
        ):
            # "Break off and make for 12,15".
            backs = verb_for(step, language) is named(language, "back")
            after.link = "then" if backs else step.link
            if not backs:
                continue
        if step.value("act") in RETIRING and found and found[-1].value("act") in RETIRING:
            step.link = found.pop().link if found[-1].only("act") else step.link
        if step.value("act").endswith("fire") and step.value("number") == "distance":
            if not any(each.has("target") for each in steps):
                raise Ambiguous("That may be a range to keep, or a condition. Name the enemy.")
            ranged = {"number": step.slots.pop("number")}
            if step.value("target") == "any" or any(
                each.runs or each.value("act") in _CONTACT for each in steps if each is not step
            ):
                # "Ram B4 and fire point blank".
                step.slots["aside"] = replace(ranged["number"], kind="aside", value="range")
                found.append(step)
                continue
            keep = as_verb(replace(step, slots=slots_but(step, "part", "battery") | ranged), "keep")
            found.append(keep)
            step.link = "and"
        found.append(step)
    return found


def _is_purpose(step: Step) -> bool:
    return step.value("act") == "follow" and step.has("target") and not step.link


def _is_bound(step: Step) -> bool:
    sent = step.value("act") in ("follow", *_CONTACT) or step.value("target") == "friend"
    # "Break off the attack on B1" is one order.
    sent &= step.has("target") and bool(step.link)
    return (step.has("point", "compass") or sent) and not step.denied


def _fires(step: Step) -> bool:
    act = step.value("act")
    return step.has("battery") or (
        act != "hold fire" and (act.endswith("fire") or act.startswith("fire"))
    )


def _keeps_facing(step: Step, move: Step) -> bool:
    """As in "back 2, bows to the enemy": going astern, she keeps her heading."""
    stays = not step.slots.get("target", END).ships or step.text("turn").startswith("keep")
    faces = step.faces and step.has("target") and step.value("turn") == "face"
    return faces and stays and step.link != "then" and move.value("way") == "back"


def _strikes(step: Step) -> bool:
    aimed = step.value("act") in (*_CONTACT, "grapple") and step.has("target")
    return aimed or _fires(step)


def _is_about(step: Step) -> bool:
    return step.slots.get("angle", END).numbers == (180,)


def _is_reason(step: Step, move: Step) -> bool:
    """As in "ahead 4 to get near B6": the plot is the order, and the rest is what it is for."""
    plotted = not move.has("act", "condition") and not move.loose and not move.denied
    return plotted and step.purpose and step.value("act") in (CLOSING, "follow", "keep")


def _one_sense(step: Step, steps: list[Step], language: Language) -> Step:
    """Some verbs may be an attack, or less. Her other steps tell which, or else the player must."""
    act, others = step.value("act"), [s for s in steps if s is not step and not s.denied]
    if act not in _LESS:
        return step
    word, shooting = step.slots["act"], any(map(_fires, others))
    strikes = any(s.value("act") in (*_CONTACT, "grapple") or s.link == "or" for s in others)
    strikes |= not shooting and any(each.value("test") == "gone" for each in others)
    named_her = any(each.has("target", "about") for each in steps)
    guns = named(language, "fire port broadside")
    if act == CHASING and (step.value("target") == "friend" or (shooting and not strikes)):
        sense = "follow" if step.has("target") else "attack"
    elif (
        any(each.value("act") in ("ram", "board", "grapple") for each in others) and not step.denied
    ):
        sense = CLOSING
    elif act == _CONCENTRATING and shooting and not strikes:
        sense = TARGETING
    elif strikes or step.denied or not named_her or (act == _CONCENTRATING and not guns):
        sense = "attack"
    else:
        raise Ambiguous(f"{word.quoted} may be “attack” or “{_LESS[act]}”.")
    return replace(step, slots=step.slots | {"act": replace(word, value=sense)})


def _targeted(steps: list[Step], language: Language) -> list[Step]:
    """ "Target B2" gives its target to the order that comes with it. Alone, it is one to shoot."""
    for step in steps:
        if step.value("act") != TARGETING:
            continue
        others = [each for each in steps if each is not step and each.has("act", "battery")]
        for other in others if step.slots.keys() == {"act", "target"} else ():
            verb = verb_for(other, language) or named(language, "fire" * other.has("battery"))
            unaimed = not other.has("target") or other.value("target") == "her"
            if verb and "enemy" in verb.takes and unaimed and not other.denied:
                other.slots["target"] = step.slots["target"]
                return [each for each in steps if each is not step]
        if not any(each.has("target") for each in steps):
            raise Incomplete(f"Say which ship, after {step.slots['act'].quoted}.")
        step.slots["act"] = replace(step.slots["act"], value="fire / attack")
        if verb := verb_for(step, language):
            step.slots["act"] = replace(step.slots["act"], value=verb.name)
    return steps
