"""What a negation comes to. It is never dropped: it is obeyed, or the sentence is refused."""

from dataclasses import replace
from itertools import pairwise

from rules.orders.errors import Ambiguous
from rules.orders.language import MOVE, Language
from rules.orders.order import Verb
from rules.orders.plain.pieces import Unread
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import named, verb_for

# An attack is one or the other of these.
_OTHER_MEANS = {"ram": "board", "board": "ram"}


def spread_denials(steps: list[Step], language: Language) -> None:
    """The "not" of "do not fire or board" is about both."""
    for before, step in pairwise(steps):
        if not before.denied or step.has("condition"):
            continue
        if step.link == "or":
            step.slots["not"], step.link = before.first, "and"
        verb = verb_for(before, language)
        shared = verb and "enemy" in verb.takes and not verb.anyone and not before.has("target")
        if step.link == "and" and shared and step.has("target") and not step.denied:
            raise Ambiguous(f"It is not clear how far {before.first.quoted} reaches. Put a comma.")


def obeying(denied: Step, steps: list[Step], language: Language) -> str:
    """The order that keeps a ship from doing something, or nothing if her other `steps` do."""
    verb, verbs = verb_for(denied, language), [verb_for(step, language) for step in steps]
    moves = [step for step, its in zip(steps, verbs, strict=True) if not its or its.kind == MOVE]
    if verb is None:
        goes = denied.has("go", "way") and denied.only("not", "never", "go", "way")
        stays = all(s.value("act") == "hold" or (s.turns and not s.has("go")) for s in moves)
        if goes and stays and denied.value("way") != "back":
            return "" if moves else "hold"
    elif verb.name == "fire":
        shoots = any(its and its.kind == verb.kind for its in verbs)
        if not shoots and (not denied.has("target") or denied.value("target") == "any"):
            return "always hold fire" if denied.has("never") else "hold fire"
    elif verb not in verbs:
        if _narrowed(verb, moves, language):
            return ""
        if never := named(language, f"never {verb.name}"):
            return never.name
        # Plotted moves and a plain attack may come to anything.
        tasks = (verb_for(step, language) for step in moves)
        safe = moves and all(its and its.name != "attack" and not its.leg for its in tasks)
        if verb.kind == MOVE and safe:
            return ""
    word = denied.slots.get("not") or denied.slots["never"]
    raise Unread(f"{word.quoted} gives her nothing to do. Say what is to be done instead.")


def _narrowed(denied: Verb, moves: list[Step], language: Language) -> bool:
    """Makes "attack B1 but do not ram" a boarding, where those are the two means."""
    other = named(language, _OTHER_MEANS.get(denied.name, ""))
    if not other or {denied.kind, other.kind} != {MOVE} or len(moves) != 1:
        return False
    (attack,) = moves
    if verb_for(attack, language) is not named(language, "attack") or not attack.has("target"):
        return False
    attack.slots["act"] = replace(attack.slots["act"], value=other.name)
    return True
