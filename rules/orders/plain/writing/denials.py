"""What a negation comes to. It is never dropped: it is obeyed, or the sentence is refused."""

from dataclasses import replace
from itertools import pairwise

from rules.orders.errors import Ambiguous, Illegal
from rules.orders.language import MOVE, Language
from rules.orders.order import Verb
from rules.orders.plain.lexicon import named
from rules.orders.plain.phrases.pieces import Unread, out_of_place
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import verb_for
from rules.orders.plans import steers

NO_SPARING = "Gunners cannot be told to spare one ship. Give them another, or “hold fire”."
# An attack is one or the other of these.
_OTHER_MEANS = {"ram": "board", "board": "ram"}
_STEERING = ("compass", "target", "point")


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


def obeying(denied: Step, steps: list[Step], language: Language, busy: bool, harmless: bool) -> str:
    """The order that keeps a ship from doing something, or nothing if her other `steps` do.

    `busy` is whether she has a move already, and `harmless` whether her plot can meet no enemy.
    """
    verb, verbs = verb_for(denied, language), [verb_for(step, language) for step in steps]
    moves = [step for step, its in zip(steps, verbs, strict=True) if not its or its.kind == MOVE]
    if _is_passed_over(denied, verb, moves) or _is_replaced(denied, steps):
        return ""
    strikes = verb and verb.name in ("attack", "ram", "board", "grapple", "swipe")
    if denied.value("target") == "friend" or (denied.value("target") == "either" and not strikes):
        raise out_of_place(denied.slots["target"])
    if denied.has("aside") or (denied.only("not", "go") and _is_other_power(denied, moves)):
        return ""
    if verb is None:
        goes = denied.has("go", "way") and denied.only("not", "never", "go", "way")
        stays = all(
            s.value("act") in ("hold", "face") or (s.turns and not s.has("go")) for s in moves
        )
        if goes and stays and denied.value("way") != "back":
            return "" if moves else "hold"
        straight = all(s.runs and not s.turns and not s.has(*_STEERING) for s in moves)
        if denied.only("not", "turn") and moves and straight:
            return ""
    elif verb.name == "fire":
        shoots = any(its and its.kind == verb.kind for its in verbs)
        if not shoots and (not denied.has("target") or denied.value("target") == "any"):
            return "always hold fire" if denied.has("never") else "hold fire"
        if not shoots:
            raise Illegal(NO_SPARING)
    elif verb not in verbs:
        if _narrowed(verb, moves, language):
            return ""
        if never := named(language, f"never {verb.name.removeprefix('always ')}"):
            return never.name
        # Plotted moves and a plain attack may come to anything.
        led = [step for step in moves if not step.loose] or moves
        tasks = (verb_for(step, language) for step in led)
        idle = steps and not busy
        safe = (moves or idle) and all(
            its and its.name != "attack" and not its.leg for its in tasks
        )
        safe = safe or (moves and (not verb.aimed or all(s.value("way") == "back" for s in moves)))
        if steers(verb) and (safe or (harmless and verb.aimed)):
            return ""
    else:
        twin = steps[verbs.index(verb)]
        if twin.value("act") != denied.value("act"):
            both = f"{twin.slots['act'].quoted} and {denied.slots['act'].quoted}"
            raise Illegal(f"In this game {both} are one order, “{verb.name}”.")
    word = denied.slots.get("not") or denied.slots["never"]
    raise Unread(f"{word.quoted} gives her nothing to do. Say what is to be done instead.")


def _is_other_power(denied: Step, moves: list[Step]) -> bool:
    """As in "no sails, row 3"."""
    others = {step.value("go") for step in moves}
    return denied.value("go") not in others and {denied.value("go"), *others} >= {"oars", "sail"}


def _is_passed_over(denied: Step, verb: Verb | None, moves: list[Step]) -> bool:
    """As B2 is in "ram B3, not B2": her moves are all against another ship."""
    if not (moves and denied.has("target") and denied.only("not", "act", "target")):
        return False
    spared = denied.slots["target"].ships
    others = [step.slots["target"].ships if step.has("target") else () for step in moves]
    apart = all(len(ships) == 1 and ships[0] not in spared for ships in others)
    return bool(spared) and apart and (verb is None or steers(verb))


def _is_replaced(denied: Step, steps: list[Step]) -> bool:
    """As in "shoot B4, not B3" and "go 2, not 4"."""
    for kind in ("target", "number"):
        own = [step.slots[kind] for step in steps if step.has(kind)]
        if denied.slots.keys() == {"not", kind} and own:
            wrong = denied.slots[kind]
            exact = all(each.numbers or len(each.ships) == 1 for each in own)
            return exact and all((p.numbers, p.ships) != (wrong.numbers, wrong.ships) for p in own)
    return False


def _narrowed(denied: Verb, moves: list[Step], language: Language) -> bool:
    """Makes "attack B1 but do not ram" a boarding, where those are the two means."""
    other = named(language, _OTHER_MEANS.get(denied.name, ""))
    if not other or {denied.kind, other.kind} != {MOVE} or len(moves) != 1:
        return False
    (attack,) = moves
    if verb_for(attack, language) is not named(language, "attack") or not attack.has("target"):
        return False
    if attack.value("act") != "attack":
        # She was only to close with her.
        return False
    attack.slots["act"] = replace(attack.slots["act"], value=other.name)
    return True
