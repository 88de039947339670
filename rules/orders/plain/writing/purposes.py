"""Settle what each of a ship's steps is for, by the steps beside it."""

import re
from dataclasses import replace

from rules.orders.arguments import SLIGHTEST_TURN
from rules.orders.errors import Ambiguous, Incomplete
from rules.orders.language import Language
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.inversions import TARGETING
from rules.orders.plain.phrases.pieces import END
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import (
    CHASING,
    CLOSING,
    CONTACT,
    HELPING,
    OUTFLANKING,
    RETIRING,
    as_verb,
    slots_but,
    verb_for,
)
from rules.orders.plain.writing.echoes import adds_to, leads_in
from rules.orders.plans import IN_RANGE

_CONCENTRATING = "concentrate / attack"
# What each of these verbs may be, if not an attack.
_LESS = {CHASING: "follow", OUTFLANKING: "approach", _CONCENTRATING: "fire"}
# These say what is wanted, and not how.
_ENDS_IN_VIEW = re.compile("finish|sink|destroy|kill|deal|take out|cripple|disable|picks? off")
_SIDE_ON = re.compile("side|guns .*(?:fac|point)")
_ARCS = re.compile("broadside|arc")
_NEARING = ("range", "distance", "closing")
_MOVING_ON = ("move on", "moves on")


def untangled(steps: list[Step], language: Language) -> list[Step]:
    """Each deed as one step, with all that is said of it."""
    found: list[Step] = []
    steps = _targeted([_one_sense(step, steps, language) for step in steps], language)
    steps = _out_of_her_arcs(_without_breaking_off(steps, language))
    for said, after in zip(steps, [*steps[1:], Step("end")], strict=False):
        step = _by_the_last(_by_the_next(said, after, steps), found)
        if leads_in(step, after, language):
            after.link = step.link
        elif not (found and adds_to(found[-1], step)):
            step = _by_the_others(step, steps)
            if step.value("act") in RETIRING and found and found[-1].value("act") in RETIRING:
                # "Disengage and withdraw".
                step.link = found.pop().link if found[-1].only("act") else step.link
            found += _parted(step, [each for each in steps if each is not said])
    return found


def _without_breaking_off(steps: list[Step], language: Language) -> list[Step]:
    """In "break off, cut the lines and row west", the plot says how."""
    first = steps[0] if steps else Step()
    leaves = first.value("act") == RETIRING[1] and first.only("act")
    leaves &= verb_for(first, language) is not named(language, "back")
    plots = any(step.has("compass", "way") and step.link != "then" for step in steps[1:])
    return steps[1:] if leaves and plots else steps


def _out_of_her_arcs(steps: list[Step]) -> list[Step]:
    """In "get on B1's stern, out of her broadsides", that is what the place is for."""
    wary = next(
        (s for s in steps if s.value("act") == "evade" and _ARCS.search(s.text("act"))), None
    )
    astern = [s for s in steps if s.value("part") == "stern" or s.text("act").endswith("behind")]
    shots = [step for step in steps if step.fires and step not in astern]
    if not (wary and len(astern) == 1 and len(steps) == 2 + len(shots)):
        return steps
    (step,) = astern
    if not step.slots.get("target", END).ships and wary.has("target"):
        step.slots["target"] = wary.slots["target"]
    step.slots["aside"] = replace(wary.first, kind="aside", value="arcs")
    step.link = steps[0].link
    step = step if step.value("act") in CONTACT else as_verb(step, "follow", without="part")
    return [step, *shots]


def _by_the_next(step: Step, after: Step, steps: list[Step]) -> Step:
    guns = after.value("battery") or ("side" if _SIDE_ON.search(after.text("act")) else "")
    unaimed = after.only("battery", "turn") and not any(each.has("target") for each in steps)
    if guns and after.text("turn") == "bear" and unaimed:
        # Guns that are brought to bear on nobody bear on the nearest.
        after.slots["target"] = replace(after.slots.pop("turn"), kind="target", value="nearest")
    if step.value("turn") == "any" and step.only("turn", "side") and guns and after.has("target"):
        # "Turn to bring her port guns on B4".
        step.slots["turn"] = replace(step.slots["turn"], text="turn")
        abeam = replace(step.first, kind="abeam", value=guns)
        step.slots |= {"abeam": abeam, "target": after.slots["target"]}
        step.relation = "to"
    toward = (
        step.only("go", "pace", "target")
        and step.relation == "to"
        and step.value("target") != "friend"
    )
    toward &= not any(each.has("number") for each in steps)
    toward |= step.text("act").startswith(("chase", "pursu")) and step.has("target")
    untouched = any(s.denied and s.text("act").endswith("contact") for s in steps)
    untouched &= not any(each.has("number") for each in steps)
    toward |= untouched and step.value("act") == CLOSING and step.slots.keys() == {"act", "target"}
    if toward and any(
        s.value("act") in CONTACT and s.slots.keys() == {"not", "act"} for s in steps
    ):
        # "Move toward B2, but do not attack".
        near = replace(step.first, kind="number", value="distance", numbers=(1,))
        return as_verb(replace(step, slots=step.slots | {"number": near}), "keep", "pace")
    sheltered = step.value("part") == "stern" and step.value("target") in ("friend", "either")
    if step.value("act") == "evade" and sheltered:
        # "Keep out of trouble behind the flagship".
        return as_verb(step, "follow", without="part")
    if step.text("act").endswith("behind") and step.has("target") and after.fires:
        # "Get behind B1 for a stern shot".
        after.link = after.link or "and"
        return as_verb(step, "follow", without="part")
    if step.text("act").endswith(("alongside", "beside")) and _only_helps(after):
        # "Get alongside the flag to support".
        after.slots = {"aside": replace(after.first, kind="aside", value="steady")}
    if step.value("act") == "hold fire" and step.has("target") and after.only("target"):
        # "Stop shooting at B3, switch to B1".
        after.slots |= as_verb(step, "fire").slots | after.slots
        return Step(step.link, {"aside": replace(step.first, kind="aside", value="steady")})
    spaced = after.value("aside") == "spacing" and after.only("aside")
    if spaced and step.value("act") == CLOSING and step.value("target") in ("", "friend"):
        # "Close up on A5, an inch between ships".
        return as_verb(step, "line")
    if step.only("go") and after.value("act") == "grapple" and after.has("target"):
        # "Row up and grapple B1".
        return as_verb(step, CLOSING)
    if step.text("act").startswith("meet") and after.value("turn") == "face" and after.only("turn"):
        # "Turn to meet B5 bow on".
        after.slots = {"aside": replace(after.first, kind="aside", value="steady")}
        return as_verb(step, "face")
    if step.text("act").startswith("charg") and after.value("act") in ("board", "grapple"):
        return as_verb(step, CLOSING)
    return step


def _only_helps(step: Step) -> bool:
    return step.only("act") and step.text("act").startswith(HELPING)


def _by_the_last(step: Step, found: list[Step]) -> Step:
    if not found:
        return step
    going = {"go": replace(step.first, kind="go", value="any")}
    runs = [each.value("way") != "back" for each in found if each.distance and not each.has("act")]
    aimed = any(each.has("act") and each.has("target") for each in found)
    if step.value("act") in RETIRING and step.has("number") and found[-1].turns_about:
        # "Turn about and retire 2".
        step.slots = slots_but(step, "act") | going
    elif step.value("act") == "withdraw" and step.only("act") and _is_steered(found[-1], step):
        # "Turn north and make off": the heading says where.
        step.slots = going
    elif step.slots.keys() == {"number"} and _is_more(step, found[-1], any(runs[-1:])):
        # "Row 2, and then 2 more".
        step.slots |= going
    elif aimed and step.slots.keys() == {"go", "target"} and step.text("go") in _MOVING_ON:
        # "Ram B2, then move on to B3".
        step.slots, step.relation = slots_but(step, "go"), ""
    elif step.value("part") == "stern" and _is_rounding(step, found[-1]):
        # "Round their north end, and get in behind them".
        last = replace(found[-1].slots["point"], kind="target", value="", numbers=())
        return as_verb(
            replace(step, slots=step.slots | {"target": last}, link="then"), "follow", "part"
        )
    elif step.turns_about and step.link == "and" and found[-1].has("point"):
        # "Go through the gap and come about".
        step.link = "then"
    elif step.text("act").startswith("masts") and found[-1].has("target"):
        # "Shoot at B4, I want her masts down".
        return as_verb(step, "fire high")
    return step


def _by_the_others(step: Step, steps: list[Step]) -> Step:
    act = step.value("act")
    hostile = [each for each in steps if each.has("target") and each.value("target") != "friend"]
    rams = any(each.text("pace").startswith("ram") for each in steps)
    nearer = step.slots.keys() == {"go", "target"} and step.text("target") in ("closer", "nearer")
    nearer |= act == CLOSING and step.only("act") and step.text("act").endswith(_NEARING)
    if nearer and not step.relation:
        # "Move closer", and "close the range".
        others = [each.slots["target"] for each in hostile if each is not step]
        whom = others[0] if others else replace(step.first, kind="target", value="nearest")
        return as_verb(replace(step, slots=step.slots | {"target": whom}), CLOSING)
    if act == "keep" and step.value("aside") == "spacing":
        # "Keep 2 inches apart".
        del step.slots["act"]
    elif act == "keep" and step.only("act") and any(s.fires and not s.denied for s in steps):
        # "Stand off and shoot".
        step.slots["number"] = replace(step.first, kind="number", numbers=(1,), scale="reach")
    elif act == "keep" and step.only("act") and step.link == "else":
        # "Otherwise stand off".
        return as_verb(step, "evade")
    elif act == "hold" and hostile and step.slots.keys() == {"act", "number"}:
        # "Go toward B3, but stay 3 inches away".
        return as_verb(step, "keep")
    elif act in ("", "attack") and rams and step in hostile and not step.has("number"):
        # "Hit B2 at ramming speed".
        return as_verb(step, "ram")
    elif act == "attack" and any(s.fires and s.text("act").endswith(" only") for s in steps):
        # "Take B3, shooting only".
        return as_verb(step, "fire")
    elif act == "attack" and _ENDS_IN_VIEW.match(step.text("act")) and _only_shoots(steps, step):
        # "Finish off B2 with the guns".
        return as_verb(step, "fire")
    elif step.text("same") in ("join in", "joins in") and step in hostile:
        return as_verb(step, "attack", without="same")
    elif act == "attack" and "arc" in step.text("target"):
        return as_verb(step, "fire")
    elif act == "lash" and hostile and not step.has("target"):
        # "Come alongside B1 and make fast".
        return as_verb(step, "grapple")
    elif act == "column" and step.value("target") == "friend":
        # The game's own column does not say which ship leads.
        return as_verb(step, "follow", without="part")
    return step


def _only_shoots(steps: list[Step], attack: Step) -> bool:
    others = [each for each in steps if each is not attack and not each.has("condition")]
    hers = all(s.value("target") == "her" or not s.has("target") for s in others[:1])
    return hers and bool(others) and others[0].fires and others[0].link in ("", "comma")


def _parted(step: Step, others: list[Step]) -> list[Step]:
    """It may be two deeds, as "shoot at B1 from 6 inches" is, or part of another."""
    act = step.value("act")
    if step.value("part") == "stern" and step.slots.get("point", END).ships and not act:
        # "Round their north end to get behind them".
        behind = Step("and", {"part": step.slots.pop("part")})
        return [step, _by_the_last(behind, [step])]
    if act == "column" and step.only("act") and any(s.value("act") == "follow" for s in others):
        return []
    faces = step.value("turn") == "face" and step.has("compass")
    if step.has("point") and (faces or act == "kyklos"):
        # "Facing east at 12,15".
        voyage = Step(step.link, {"point": step.slots.pop("point")}, "to")
        return [voyage, replace(step, link="" if faces else "then", relation="")]
    if not (act.endswith("fire") and step.value("number") == "distance"):
        return [step]
    if not any(each.has("target") for each in (step, *others)):
        raise Ambiguous("That may be a range to keep, or a condition. Name the enemy.")
    far = step.slots.pop("number")
    if step.value("target") == "any" or any(s.runs or s.value("act") in CONTACT for s in others):
        # "Ram B4 and fire point blank".
        step.slots["aside"] = replace(far, kind="aside", value="range")
        return [step]
    ranged = replace(step, slots=slots_but(step, "part", "battery") | {"number": far})
    return [as_verb(ranged, "keep"), replace(step, link="and")]


def _is_steered(turn: Step, flight: Step) -> bool:
    return turn.faces and turn.has("compass") and flight.link == "and"


def _is_rounding(step: Step, last: Step) -> bool:
    bare = step.only("go", "part", "target") and not step.slots.get("target", END).ships
    return bare and bool(last.slots.get("point", END).ships)


def _is_more(step: Step, last: Step, ran: bool) -> bool:
    turned = last.turns and last.has("number", "angle", "compass")
    turned &= step.slots["number"].numbers[0] < SLIGHTEST_TURN
    return (step.link in ("then", "later") and ran) or (step.link in ("then", "and") and turned)


def _one_sense(step: Step, steps: list[Step], language: Language) -> Step:
    """Some verbs may be an attack, or less. Her other steps tell which, or else the player must."""
    act, others = step.value("act"), [s for s in steps if s is not step and not s.denied]
    if act not in _LESS:
        return step
    word, shooting = step.slots["act"], any(each.fires for each in others)
    shooting |= any(each.value("part") in ("high", "low") for each in steps)
    strikes = any(s.value("act") in (*CONTACT, "grapple") or s.link == "or" for s in others)
    strikes |= not shooting and any(each.value("test") == "gone" for each in others)
    named_her = any(each.has("target", "about") for each in steps)
    guns = named(language, "fire port broadside")
    if act == CHASING and (step.value("target") == "friend" or (shooting and not strikes)):
        sense = "follow" if step.has("target") else "attack"
    elif any(each.value("act") in ("ram", "board", "grapple") for each in others) and not (
        step.denied or any(each.value("test") == IN_RANGE for each in others)
    ):
        sense = CLOSING
    elif act == _CONCENTRATING and shooting and not strikes:
        sense = TARGETING
    elif act == CHASING and not step.text("act").startswith(HELPING):
        # To catch her is to attack her.
        sense = "attack"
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
        rams = any(each.text("pace").startswith("ram") for each in steps)
        step.slots["act"] = replace(step.slots["act"], value="ram" if rams else "fire / attack")
        if verb := verb_for(step, language):
            step.slots["act"] = replace(step.slots["act"], value=verb.name)
    return steps
