"""Tell a step that only leads in to the next, or says the last one again, from a deed."""

from dataclasses import replace

from rules.orders.language import Language
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import END
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import (
    CLOSING,
    CONTACT,
    FORMING,
    HELPING,
    RETIRING,
    as_verb,
    verb_for,
)


def leads_in(step: Step, after: Step, language: Language) -> bool:
    """Whether it is only the way in to the next step, which then takes what it needs from it."""
    act, next_act, joined = step.value("act"), after.value("act"), not after.link
    if step.denied:
        return False
    if act == "attack" and joined and after.only("number") and _scale(after) in ("long", "medium"):
        # "Engage B3 at long range".
        after.slots, step.slots = as_verb(step, "fire").slots | after.slots, {}
        return True
    aims = next_act.startswith("aim ") or after.fires or after.value("part") in ("high", "low")
    if step.only("target") and not step.link and after.fires and after.value("target") == "her":
        # "All that can see B1 fire at her".
        after.slots["target"] = step.slots["target"]
        return True
    if step.only("target") and aims and after.link == "comma" and not after.has("target", "not"):
        # "Everything on B1, aim low".
        after.slots |= step.slots
        return True
    ranged = next_act == "keep" or after.only("number")
    ranged |= not next_act and after.relation == "from"
    if act == "evade" and ranged and after.has("number") and not after.has("go", "way"):
        # "Give B5 a wide berth: keep 8 inches off".
        after.slots |= as_verb(step, "keep").slots
        return True
    if step.turns_about and next_act == "withdraw" and after.text("act").endswith("home"):
        # "Turn round and run for home".
        return True
    if act in RETIRING:
        return _is_replaced(step, after, language)
    if step.text("turn").startswith("keep") and after.link == "and" and _keeps_facing(step, after):
        return True
    if act == "follow" and step.only("act"):
        # "Rejoin the line next to A4".
        return after.link in ("", "comma") and after.value("target") == "friend"
    if step.text("act").startswith(HELPING):
        # "Cover A2 with arrows".
        return joined and _strikes(after)
    if step.text("turn").startswith("come") and step.only("turn") and after.link == "and":
        # "Come up and board".
        return after.has("act", "same")
    if step.only("turn") and step.has("turn") and after.turns and after.link != "then":
        # "Turn and face south".
        return not after.denied
    if step.has("go", "turn") and step.only("go", "turn"):
        # "Go shoot B1", and "move up in line with A2".
        forms = next_act in FORMING and after.has("target") and step.only("go")
        return joined and (forms or after.fires or next_act == CLOSING)
    if step.only("go", "way") and step.text("way").endswith("back") and (after.purpose or joined):
        # "Bring her back to rejoin A5", and "get back into line".
        return next_act in ("follow", CLOSING, *FORMING) or after.value("target") == "friend"
    if (act, next_act) == ("line", "column") and joined:
        # "Line them up one behind the other".
        return True
    if act == CLOSING and step.value("target") == "friend" and next_act == "line":
        # "Close up on the flag, in line abreast".
        after.add(step.slots["target"])
        if not (after.has("aside") or named(language, "line") or language.moves_as_one):
            after.slots["aside"] = replace(step.first, kind="aside", value="spacing", numbers=(1,))
        return True
    # "Move up to support A3".
    helps = (next_act in FORMING or (next_act == "follow" and after.has("target"))) and joined
    helps |= next_act in FORMING and after.link == "comma"
    return (act == CLOSING and step.only("act") and helps) or act == next_act == "kyklos"


def _is_replaced(leaving: Step, after: Step, language: Language) -> bool:
    """As in "disengage and back water", "leave B5 and ram B6" and "break off, make for 12,15"."""
    act, named_her = leaving.value("act"), leaving.has("target")
    if leaving.text("act") in ("leave", "leaves") and after.text("act").startswith("where"):
        return True
    if leaving.only("act") and after.relation == "from" and after.only("target", "pace"):
        # "Get out of there, away from B6".
        after.slots["act"] = replace(leaving.slots["act"], value="away / evade")
        return True
    if leaving.text("act") in ("leave", "leaves") and named_her and after.has("target"):
        return True
    backs = after.value("way") == "back" and after.link in ("and", "comma") and not after.denied
    if backs and (named_her or act != "withdraw" or after.has("number")):
        return True
    goal = after.has("point") or (after.has("compass") and after.has("number"))
    if act == "withdraw" and after.has("compass") and after.link == "comma" and leaving.only("act"):
        # "Withdraw, heading 270".
        after.slots["go"] = replace(leaving.first, kind="go", value="any")
        return True
    leaves = act == RETIRING[1] or (act == "withdraw" and goal and after.link in ("and", "comma"))
    leaves |= after.value("target") == "friend" and after.link in ("and", "comma")
    if not (leaves and leaving.only("act", "target") and _is_bound(after)):
        return False
    if verb_for(leaving, language) is named(language, "back"):
        # Here to break off is a move of its own.
        after.link = "later" if after.has("compass") else "then"
        return False
    return True


def adds_to(last: Step, step: Step) -> bool:
    """Whether it only says the last step again, or gives the reason for it."""
    if step.text("act").startswith("rejoin") and step.only("act"):
        # "Move up level with A3, and rejoin the line".
        return last.value("target") == "friend"
    if step.value("act") in FORMING and step.value("act") == last.value("act"):
        # "Line up side by side".
        last.take_in(step)
        return True
    guided = step.value("act") == "follow" and step.slots.keys() == {"act", "target"}
    if guided and last.only("act") and last.value("act") == "line" and step.link in ("", "comma"):
        # "Line abreast, taking station on A1".
        last.add(step.slots["target"])
        return True
    placed = step.has("part") and step.value("target") in ("", "her") and not last.has("part")
    placed &= step.value("act") in ("", "hold", "keep", "follow") and step.link in ("", "comma")
    if placed and last.value("act") == "follow" and last.value("target") == "friend":
        # "Escort A1, staying 2 inches off her port side".
        last.slots |= {kind: step.slots[kind] for kind in ("part", "number") if step.has(kind)}
        return True
    if step.value("turn") == last.value("turn") == "face" and step.only("turn") and not step.link:
        # "Turn to meet B4 bow on".
        return True
    if last.has("point") and step.text("act").startswith(("avoid", "giving")):
        # A captain who makes for a point steers round every ship.
        return not step.slots.get("target", END).ships
    if last.value("part") == "oars" and step.only("side", "part") and step.value("part") == "side":
        # "Rake her oars, port side".
        last.slots["aside"] = replace(step.first, kind="aside", value="side")
        return True
    aims = last.value("act").startswith("aim ") or last.text("part") in ("high", "low")
    if aims and step.slots.keys() == {"target"} and not last.has("target"):
        # "A2 high, A3 low, both at B1".
        last.slots |= step.slots
        return True
    aloof = step.value("act") == "evade" and not step.has("target")
    aloof &= step.link in ("and", "comma")
    aloof |= step.value("act") == "hold" and step.text("act").endswith("there")
    behind = last.value("part") == "stern" and last.value("target") == "friend"
    if (behind or last.value("act") == "follow") and (
        aloof or step.text("act").endswith("reserve")
    ):
        # "Follow A5 as a reserve, and keep out of the fight".
        return True
    # "Spin round to face the way she came".
    again = step.link in ("", "comma") and step.turns_about and last.turns_about
    return again or _keeps_facing(step, last) or _is_reason(step, last)


def _scale(step: Step) -> str:
    return step.slots.get("number", END).scale


def _is_bound(step: Step) -> bool:
    sent = step.value("act") in ("follow", *CONTACT) or step.value("target") == "friend"
    # "Break off the attack on B1" is one order.
    sent &= step.has("target") and bool(step.link)
    return (step.has("point", "compass") or sent) and not step.denied


def _keeps_facing(step: Step, move: Step) -> bool:
    """As in "back 2, bows to the enemy": going astern, she keeps her heading."""
    stays = not step.slots.get("target", END).ships or step.text("turn").startswith("keep")
    faces = step.only("turn", "target") and step.value("turn") == "face"
    return faces and stays and step.link != "then" and move.value("way") == "back"


def _strikes(step: Step) -> bool:
    aimed = step.value("act") in (*CONTACT, "grapple") and step.has("target")
    return aimed or step.fires


def _is_reason(step: Step, move: Step) -> bool:
    """As in "ahead 4 to get near B6": the plot is the order, and the rest is what it is for."""
    if step.purpose and step.text("act").startswith(HELPING) and move.fires:
        # "Shoot at B3 to cover them".
        return True
    pins = step.purpose or step.text("act").startswith(("pin", "tie"))
    if move.value("act") in (*CONTACT, "grapple") and move.has("target") and pins:
        # "Grapple B2 to pin her".
        return step.value("act") == "attack" and step.value("target") in ("", "her")
    plotted = not move.has("act", "condition") and not move.loose and not move.denied
    return plotted and step.purpose and step.value("act") in (CLOSING, "follow", "keep")
