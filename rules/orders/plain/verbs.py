"""Settle which of a game's verbs each step stands for, and which ship it is aimed at."""

import re
from dataclasses import replace

from rules.orders.errors import Ambiguous, Illegal, Incomplete
from rules.orders.language import MOVE, SHOOT, Language
from rules.orders.order import Verb
from rules.orders.plain.inversions import TARGETING
from rules.orders.plain.lexicon import named
from rules.orders.plain.pieces import END, Piece, out_of_place
from rules.orders.plain.sight import Sight
from rules.orders.plain.steps import MARKS, Step
from rules.sea.geometry import turn_between

# Keys of words.toml.
_CLOSING = "close with / attack"
LAYING_ALONGSIDE = "board / attack"
RETIRING = ("withdraw", "disengage / evade / withdraw", "evade")
CHASING = ("chas", "go after", "goes after", "pursu")
_PLACING = ("keep", "attack", _CLOSING)
# A way of closing that has one of these words goes on until the ships touch.
_TOUCHING = ("with", "contact", "grips")
# In the game's unit: how near she goes otherwise.
_NEAR = 1
GOING_ON = ("continu", "carr", "keep")
FORMING = ("line", "column")
# What a loose verb comes to when it is aimed at a part of a ship.
_AIMED = {
    "oars": {"fire": "fire low", "attack": "swipe", "ram": "swipe"},
    "high": {"fire": "fire high", "attack": "fire high"},
    "low": {"fire": "fire low", "attack": "fire low"},
}
# Here "fire" is what she does, and not what the arrows carry.
_PLAIN_ARROWS = re.compile(r"(?:fires|firing|fire \w+) (?:\w+ )?arrows")
# With nowhere to go, these are no words of the helm.
_ALONE = {"pass": "hold", "passes": "hold", "run": "withdraw", "runs": "withdraw"}
# In degrees: a heading this near to that of her own edge is the way home.
_HOMEWARD = 45


def verb_for(step: Step, language: Language) -> Verb | None:
    return named(language, *step.value("act").split(" / ")) if step.has("act") else None


def shoots(verb: Verb | None) -> bool:
    return verb is not None and (verb.kind.startswith(SHOOT) or verb.name.endswith("fire"))


def untangled(steps: list[Step], language: Language) -> list[Step]:
    """Makes two steps of "shoot at B1 from 6 inches", and one of "disengage and withdraw", of
    "follow A1 in column" and of "hit B2 at ramming speed"."""
    found: list[Step] = []
    steps = _targeted(steps, language)
    rams = any(step.text("pace").startswith("ram") for step in steps)
    follows = any(step.value("act") == "follow" for step in steps)
    for step, after in zip(steps, [*steps[1:], Step("end")], strict=False):
        fires = after.has("battery") or after.value("act").endswith("fire")
        if step.has("go", "turn") and step.only("go", "turn") and not after.link and fires:
            # "Go shoot B1", and "run out the port guns".
            after.link = step.link
            continue
        guns = after.value("battery") or ("side" if "broadside" in after.text("act") else "")
        if step.value("turn") == "any" and step.only("turn") and guns and after.has("target"):
            # "Turn to bring her port guns on B4".
            abeam = replace(step.first, kind="abeam", value=guns)
            step.slots |= {"abeam": abeam, "target": after.slots["target"]}
            step.relation = "to"
        if step.value("act") == "lower mast" and step.text("act").startswith("masts"):
            # "Shoot at B4, I want her masts down".
            step = _as(step, "fire high") if found and found[-1].has("target") else step
        if step.value("act") == _CLOSING and step.only("act") and _is_purpose(after):
            # "Move up to support A3".
            after.link = step.link
            continue
        if step.value("turn") == "face" and step.has("compass") and step.has("point"):
            # "Facing east at 12,15".
            found.append(Step(step.link, {"point": step.slots.pop("point")}, "to"))
            step.link = step.relation = ""
        hostile = step.has("target") and step.value("target") != "friend"
        if rams and hostile and step.value("act") in ("", "attack") and not step.has("number"):
            step = _as(step, "ram")
        if follows and step.value("act") == "column" and step.only("act"):
            continue
        backs = after.value("way") == "back" and after.link in ("and", "comma")
        parts = step.value("act") in (RETIRING if step.has("target") else RETIRING[1:])
        if parts and backs and not (step.denied or after.denied):
            # "Disengage and back water" says what, and then how.
            after.link = step.link
            continue
        if step.value("act") == RETIRING[1] and step.only("act") and _is_bound(after):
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
            keep = _as(replace(step, slots=_without(step, "part", "battery") | ranged), "keep")
            found.append(keep)
            step.link = "and"
        found.append(step)
    return found


def _is_purpose(step: Step) -> bool:
    return step.value("act") == "follow" and step.has("target") and not step.link


def _is_bound(step: Step) -> bool:
    return step.has("point", "compass") and not step.denied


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
        step.slots["act"] = replace(step.slots["act"], value="fire / attack")
        if verb := verb_for(step, language):
            step.slots["act"] = replace(step.slots["act"], value=verb.name)
    return steps


def settled(step: Step, language: Language, sight: Sight) -> Step:
    """The step with the verb that its words come to together, or with none if it is a leg."""
    if step.text("go").startswith("run") and step.text("compass").endswith("edge"):
        # "Run for the west edge" is to withdraw, if that is her own.
        step = _as(step, "withdraw")
    step = _as_verb(step, language, sight) if step.has("act") else _as_helm(step, language)
    if not step.has("act"):
        return step
    if step.has("battery") and step.value("act").endswith("fire"):
        step = _as(step, f"fire {step.value('battery')} guns / fire", without="battery")
    if (verb := verb_for(step, language)) is None:
        if step.value("act") not in FORMING or step.denied:
            raise Illegal(f"This game has no such order as {step.slots['act'].quoted}.")
        if step.value("act") == "column" and step.value("target") == "friend":
            return settled(_as(step, "follow", without="part"), language, sight)
        return _in_place_of_verb(step, "aside", "formation", without=("target", "part"))
    aimed = _AIMED.get(step.value("part"), {}).get(verb.name)
    if step.text("act").startswith("aim") and not step.has("target"):
        aimed = f"aim {step.value('part')}" if step.has("part") else None
    return _as(step, aimed, without="part") if aimed and named(language, aimed) else step


def _as_verb(step: Step, language: Language, sight: Sight) -> Step:
    act, friend = step.value("act"), step.value("target") == "friend"
    ranged = step.has("number") and (step.has("target") or step.relation == "range")
    if ranged and act in ("hold", "keep", "follow", _CLOSING, *RETIRING):
        toward = act == _CLOSING and step.relation == "to" and step.has("target")
        toward |= act == "withdraw"
        if not toward and not friend:
            return _as(step, "keep")
    if act in ("hold", "keep") and (friend or step.value("part") == "stern"):
        return _as(step, "follow", without="part")
    if _PLAIN_ARROWS.fullmatch(step.text("act")):
        return _as(step, "fire")
    if step.text("act") == "bolts" and step.only("act"):
        return _as(step, "withdraw")
    if step.text("act").startswith("charg") and not step.has("target"):
        return _as(step, "attack")
    if friend and step.text("act").startswith(CHASING):
        return _as(step, "follow")
    if act == "line" and friend and step.value("part") == "stern":
        return _as(step, "follow", without="part")
    if act in ("aim high", "aim low") and step.has("target"):
        return _as(step, act.replace("aim", "fire"))
    if act == "lash" and step.has("target") and not friend:
        return _as(step, "grapple")
    if act == "lower mast" and not named(language, act) and named(language, "set sail", "sail"):
        return _in_place_of_verb(step, "aside", "unasked")
    if act == "grapple" and not named(language, act):
        return _as(step, "board")
    if step.text("act").startswith("cast off") and step.has("target") and not friend:
        return _as(step, "cut")
    if act in RETIRING and friend and step.relation != "from":
        return _as(step, "follow")
    if act in ("hold", "keep") and step.relation == "from":
        return _as(step, "evade")
    if act in ("hold", *RETIRING) and step.has("point"):
        return _as(step, "to")
    if act in RETIRING and step.has("compass"):
        off = turn_between(sight.heading(step.value("compass")), sight.home)
        if act == "withdraw" and abs(off) < _HOMEWARD and not step.has("number"):
            return _as(step, act, without="compass")
        return _in_place_of_verb(step, "go", "any", without=("target",))
    if act in RETIRING and step.has("number"):
        return _in_place_of_verb(step, "way", "back")
    if act in RETIRING and step.has("target") and named(language, "evade"):
        # To flee from one ship is not to leave the battle.
        return _as(step, "evade") if verb_for(step, language) != named(language, "back") else step
    if act == _CLOSING and step.has("number", "point"):
        return replace(_in_place_of_verb(step, "go", "any"), relation="to")
    if act == _CLOSING and friend:
        return _as(step, "alongside / follow")
    return step


def _as_helm(step: Step, language: Language) -> Step:
    beam = step.has("side") and step.has("target") and step.only("side", "target", "part")
    if beam and named(language, "fire port broadside"):
        # "Starboard at B2".
        battery = replace(step.slots["side"], kind="battery")
        step = replace(step, slots=_without(step, "side") | {"battery": battery})
    if step.has("battery"):
        return _as(step, "fire")
    if step.value("number") == "crew" and step.value("target") == "friend":
        return _as(step, "transfer")
    hostile = step.has("target") and step.value("target") != "friend" and step.relation != "from"
    if hostile and step.faces and not step.has("compass"):
        return _as(step, "face")
    if step.only("go", *MARKS) and (alone := _ALONE.get(step.text("go"))):
        return _as(step, alone)
    if hostile and step.relation == "range" and step.only("go", "way", "number", "target"):
        # In "advance to within 2 of B2", the number is no run.
        return _as(step, "keep") if step.value("way") != "back" else step
    if step.relation == "from" and step.slots.keys() == {"number", "target"}:
        ranged_first = step.first.kind == "number"
        return _as(step, "keep") if ranged_first else step
    flees = (
        step.has("target") and step.only("go", "target", "pace", "way") and step.relation == "from"
    )
    flees &= step.value("pace") in ("", "full") and step.text("way")[:4] in ("", "fall", "pull")
    if flees and step.value("target") != "friend":
        return _as(step, "evade")
    if step.value("part") == "oars" and not step.has("target"):
        oars = replace(step.slots["part"], kind="go")
        return replace(step, slots=_without(step, "part") | {"go": oars})
    ranged = ["number"] if step.has("part") and step.value("target") == "friend" else []
    if step.has("target") and step.only("go", "target", "part", *MARKS, *ranged):
        if step.value("target") == "friend" and step.relation == "with":
            return _as(step, "follow", without="part")
        if step.value("target") == "friend" and (step.has("part") or step.relation == "to"):
            if step.value("part") == "bow":
                raise out_of_place(step.slots["part"])
            stern = step.value("part") == "stern" or step.has("number")
            return _as(step, "follow" if stern else "alongside / follow", without="part")
        if step.denied and step.only("target", "not") and step.text("not").startswith("avoid"):
            return _as(step, "evade", without="not")
        # "Into B2's flank", "get behind B1" and "on B1".
        bare = step.only("target") and step.relation == "to" and not step.link
        if step.has("part") or bare or (step.relation == "at" and not step.link):
            rounds = step.has("go") and step.value("part") in ("", "stern")
            rounds |= step.text("part") in ("behind", "astern of")
            rounds |= step.has("go") and step.relation != "at"
            return _as(step, _CLOSING if rounds else "attack")
    if step.has("aside"):
        # "Repair the rigging".
        return replace(step, slots=_without(step, "part"))
    if step.has("part"):
        raise out_of_place(step.slots["part"])
    paced = step.has("number") or step.value("pace") not in ("", "full")
    if step.has("point") and step.relation != "from" and not paced and step.heads:
        return _as(step, "to")
    return step


def _without(step: Step, *kinds: str) -> dict[str, Piece]:
    return {kind: piece for kind, piece in step.slots.items() if kind not in kinds}


def _as(step: Step, act: str, without: str = "") -> Step:
    kept = _without(step, without, "go", "way", "pace", "turn")
    word = step.slots.get("act") or step.first
    return replace(step, slots=kept | {"act": replace(word, kind="act", value=act)})


def _in_place_of_verb(step: Step, kind: str, value: str, without: tuple[str, ...] = ()) -> Step:
    piece = replace(step.slots["act"], kind=kind, value=value)
    return replace(step, slots=_without(step, "act", *without) | {kind: piece})


def share_targets(steps: list[Step], language: Language) -> None:
    """In "grapple and board B2", "ram B1, then board her" and "ram B3, then B2"."""
    tested = [s.slots["about"] for s in steps if s.has("about") and s.value("about") != "friend"]
    for at, step in enumerate(steps):
        before = [each for each in steps[:at] if each.has("target") and not each.denied][-1:]
        told = [each.slots["about"] for each in steps[:at][-1:] if each.has("about")]
        told = [each for each in told if each.ships or each.value != "friend"]
        after = [each for each in steps[at + 1 :] if each.has("target")][:1]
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
            if told:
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
            elif spared := [each for each in steps[:at] if each.has("target") and each.denied]:
                # "Rather than ram B1, board her".
                step.slots["target"] = spared[-1].slots["target"]
            else:
                raise Incomplete(f"Say which ship {step.slots['target'].quoted} is.")
        elif verb and verb.name.startswith("aim ") and _is_placed(steps, language):
            # In "stand 8 off B2 and aim high", she is there to shoot at B2.
            step.slots = _as(step, verb.name.replace("aim", "fire")).slots
            step.slots["target"] = (before or after)[0].slots["target"]
        elif verb and verb.name == "keep" and not step.has("target") and (before or after):
            # "Shoot B2 and keep 6 away".
            if (other := (before or after)[0]).value("act").endswith("fire"):
                step.slots["target"] = other.slots["target"]
        elif verb and "enemy" in verb.takes and not step.has("target") and not step.denied:
            if after and after[0] is steps[at + 1] and after[0].link in ("", "and"):
                shared = after
            elif verb.kind.startswith(SHOOT):
                meanwhile = step.link in ("", "else") or step.text("act").split(" ")[0].endswith(
                    "ing"
                )
                # Her gunners find their own target, unless she is placed for one.
                shared = [s for s in before if meanwhile or s.value("act") in _PLACING]
            else:
                shared = before if verb.anyone else before or after
            if tested and all(each.value("target") == "friend" for each in (*before, *after)):
                # "If B1 closes to 3, ram".
                step.slots["target"] = tested[0]
            elif shared and shared[0].value("target") not in ("friend", "her"):
                step.slots["target"] = shared[0].slots["target"]


def _is_placed(steps: list[Step], language: Language) -> bool:
    """Whether she keeps a range from an enemy, and has no order to shoot."""
    aimed = [step.value("act") for step in steps if step.has("target") and not step.denied]
    others = (step for step in steps if not step.value("act").startswith("aim "))
    return aimed == ["keep"] and not any(shoots(verb_for(step, language)) for step in others)


def merged(steps: list[Step], language: Language, sight: Sight) -> list[Step]:
    """Two verbs for one deed are the more exact of them, as in "hit B1 with the catapults"."""
    whole: list[Step] = []
    hooks = any(step.value("act") == "grapple" for step in steps)
    batteries = [step for step in steps if step.value("act").endswith("guns / fire")]
    for step in steps:
        if step.value("act") in ("fire high", "fire low") and len(batteries) == 1:
            aimed = step.slots.get("target", END).ships
            if not aimed or aimed == batteries[0].slots.get("target", END).ships:
                step = _as(step, step.value("act").replace("fire", "aim"), without="target")
        if hooks and step.value("act") == _CLOSING and not named(language, "close with"):
            # A plain attack might ram her.
            step = _as(step, LAYING_ALONGSIDE)
        for at, other in enumerate(whole):
            joined = not step.link and other is whole[-1]
            if exact := _more_exact(other, step, joined, language):
                slots = (other if exact is step else step).slots | exact.slots
                whole[at] = settled(replace(exact, slots=slots, link=other.link), language, sight)
                break
        else:
            whole.append(step)
    return [_approach(step, language) if step.value("act") == _CLOSING else step for step in whole]


def _approach(step: Step, language: Language) -> Step:
    """To go near an enemy, or behind her, is not to attack her."""
    words = step.text("act")
    if not step.has("target") or step.has("fallback") or any(w in words for w in _TOUCHING):
        return step
    if step.value("part") == "stern" or words.endswith(("behind", "stern")):
        return _as(step, "follow", without="part")
    if step.has("part"):
        # No order takes her to the place that is meant by "across B2's bow".
        raise out_of_place(step.slots["part"])
    if words.startswith("cross"):
        raise out_of_place(step.slots["act"])
    if named(language, "close with") or step.relation == "at":
        return step
    near = replace(step.slots["act"], kind="number", value="distance", numbers=(_NEAR,))
    return _as(replace(step, slots=step.slots | {"number": near}), "keep")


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
    if first.name == "evade" and joined and "enemy" in second.takes and not second.anyone:
        # "Dodge B4's ram".
        return one
    steers = second.kind == MOVE or second.name == "board"
    if first.name == "face" and second.takes == ("enemy",) and steers and other.has("target"):
        # Her captain turns toward a ship that she attacks.
        return other
    if one.value("act") == _CLOSING and "enemy" in second.takes and steers:
        return other
    for loose, exact, verb in ((first, other, second), (second, one, first)):
        if "enemy" not in verb.takes:
            if loose.name == "fire" and verb.name == "always fire" and joined:
                return exact
        elif loose.name == "fire" and verb.kind.startswith(SHOOT):
            if joined or verb.kind == SHOOT or not (one.has("target") and other.has("target")):
                return exact
        elif (
            loose.name == "fire"
            and joined
            and one.slots.get("target") is other.slots.get("target")
            and loose is first
            and not (verb.name == "ram" and one.text("act").startswith(("fir", "shoot")))
        ):
            # "Aim the ram at B2", and "fling grapnels at B2".
            return exact
        elif loose.name == "attack":
            close = verb.name in ("ram", "board", "swipe") and other.link != "then"
            if joined or close:
                return exact
    return None
