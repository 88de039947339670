"""Sort the steps round an "if", an "or" or an "otherwise" into what is done, and when."""

from dataclasses import dataclass, field, replace

from rules.orders.errors import Ambiguous
from rules.orders.language import Language
from rules.orders.plain.phrases.pieces import END, Unread
from rules.orders.plain.steps import Step
from rules.orders.plain.verbs import verb_for
from rules.orders.plans import GONE, IN_RANGE, SIDE_ON, STATES, WITHIN

_ALTERNATIVES = ("or", "else")


@dataclass
class Branches:
    # What comes before the condition, or is done while it does not hold.
    usual: list[Step]
    condition: Step | None = None
    special: list[Step] = field(default_factory=list)
    otherwise: list[Step] = field(default_factory=list)
    # The condition has no part in `usual`, which is a step of its own.
    later: bool = False


def name_subjects(steps: list[Step]) -> None:
    """In "fire at B2, if sunk B3" the condition is about the target before it."""
    for at, step in enumerate(steps):
        # A ship that is held fast attacks nobody, so there it is the target that is meant.
        attacks = at and steps[at - 1].value("act") in ("ram", "board", "attack") and not step.link
        held = ("immobile", "stopped", "grappled") if attacks else ()
        first = not any(each.has("target") for each in steps[:at])
        if first and not step.has("about") and step.value("test") in set(STATES) - {GONE}:
            # No other ship has been named yet.
            step.slots["about"] = replace(step.slots["test"], kind="about", value="friend")
        if step.has("about") or step.value("test") not in (GONE, IN_RANGE, WITHIN, SIDE_ON, *held):
            continue
        aimed = [each.slots["target"] for each in steps[:at] if each.has("target")]
        aimed = [each for each in aimed if each.value != "her"] or aimed
        if aimed[1:] and steps[at - 1].link in _ALTERNATIVES:
            # "B4, or B3 if that is too far".
            aimed.pop()
        if aimed and aimed[-1].value != "friend":
            step.slots["about"] = aimed[-1]


def with_fallbacks(steps: list[Step], language: Language) -> list[Step]:
    """Folds "or B4", "else B4" and "if she is sunk, B4" into the attack before them."""
    for at, step in enumerate(steps):
        verb, rest = verb_for(step, language), steps[at + 1 : at + 3]
        if not (verb and verb.lasts and verb.takes == ("enemy",) and step.has("target")):
            continue
        tests = [each for each in rest if _is_about_losing(each, step)]
        others = [each for each in rest if each not in tests][:1]
        if not others or verb_for(others[0], language) is not verb or not others[0].has("target"):
            continue
        (other,), taken = others, rest[: len(tests) + 1]
        if other.link == "else" and any(each.has("condition") for each in steps[:at]):
            continue
        if any(each.has("condition") for each in rest[len(taken) :]):
            # In "B3, or B4 if B3 is grappled", the condition chooses between them.
            continue
        if (tests or other.link in _ALTERNATIVES) and other in taken and step.slots["target"].ships:
            step.slots["fallback"] = other.slots["target"]
            return steps[: at + 1] + steps[at + 1 + len(taken) :]
    return steps


def _is_about_losing(step: Step, attack: Step) -> bool:
    if not step.has("about") or step.slots["about"].ships != attack.slots["target"].ships:
        return False
    lost = {GONE: not step.has("negated"), IN_RANGE: step.has("negated")}.get(step.value("test"))
    # In "ram B1 if she is out of range", the condition is on that ram.
    return bool(lost and step.value("condition") == "if")


def branches_of(steps: list[Step]) -> Branches:
    conditions = [at for at, step in enumerate(steps) if step.has("condition")]
    if len(conditions) == 2 and _are_opposite(*(steps[at] for at in conditions)):
        # "If B1 is in range ram her, and if she is not, hold".
        at = conditions.pop()
        steps = [
            *steps[:at],
            *(replace(s, link="else") for s in steps[at + 1 : at + 2]),
            *steps[at + 2 :],
        ]
    forks = [at for at, step in enumerate(steps) if step.link in _ALTERNATIVES]
    if conditions[1:] or forks[1:]:
        raise Ambiguous("A plan may have one “if” and one “otherwise” at most.")
    if not conditions:
        return _by_range(steps, forks[0]) if forks else Branches(steps)
    (at,), condition = conditions, steps[conditions[0]]
    fork = forks[0] if forks else len(steps)
    if fork <= at:
        # "Fire at B1, or at B2 if B1 is sunk".
        special = [step for step in steps[fork:] if step is not condition]
        start = _common(steps[:fork], special)
        return _ordered(Branches(steps[:start], condition, special, steps[start:fork]))
    before, after, otherwise = steps[:at], steps[at + 1 : fork], steps[fork:]
    if after and condition.value("condition") != "if" and before and not otherwise:
        lost = condition.slots.get("about") if condition.value("test") == GONE else None
        if lost and any(step.slots.get("target", END).ships == lost.ships for step in after):
            raise Ambiguous("That is an order against a ship that is gone. Put the “until” last.")
        if before[1:] and before[-1].value("act") == "hold" and before[0].has("point"):
            # "Go to 15,6, and wait there until B1 is within 9".
            return Branches(before[:-1], condition, after, before[-1:], later=True)
        # "Hold until B1 is within 3, then ram her".
        return Branches([], condition, after, before)
    if after and (condition.link or not before):
        # "Ram B2, and if she survives, board".
        outlasts = condition.value("test") == GONE and condition.has("negated")
        later = condition.link == "then" or (condition.link == "and" and outlasts)
        found = Branches(before, condition, after, otherwise, later)
        return _ordered(found)
    if after:
        raise Ambiguous("Say whether the order after the condition comes “otherwise”, or first.")
    start = _last_order(before, whole=bool(otherwise))
    # She may shoot and then attack in one turn.
    later = not all(step.fires for step in before[:start]) and before[start].link == "then"
    return _ordered(Branches(before[:start], condition, before[start:], otherwise, later))


def _are_opposite(one: Step, other: Step) -> bool:
    same = all(
        one.has(kind) and one.slots[kind].meaning == other.slots[kind].meaning
        for kind in ("condition", "test", "about")
        if other.has(kind)
    )
    return same and one.has("negated") != other.has("negated")


def _ordered(found: Branches) -> Branches:
    """With "unless" and "until" made "if not"."""
    condition = found.condition
    assert condition
    if not found.special:
        raise Unread("Say what is to be done in each part of her plan.")
    if condition.value("condition") != "if" and not condition.slots.pop("negated", None):
        condition.slots["negated"] = condition.slots["condition"]
    return found


def _last_order(steps: list[Step], whole: bool) -> int:
    """Where the part that a closing condition is about begins. The legs of a move are one order."""
    for at in range(len(steps) - 1, 0, -1):
        step, legs = steps[at], not steps[at].has("act") and not steps[at - 1].has("act")
        if not legs and (step.link == "then" or (step.link and not whole)):
            return at
    return 0


def _by_range(steps: list[Step], fork: int) -> Branches:
    """ "Fire at B1, else B2" and "ram B1 if you can, otherwise hold" turn on her being in range."""
    aimed = [step.slots["target"] for step in steps[:fork] if step.has("target")]
    other = steps[fork].slots.get("target")
    if not aimed or (steps[fork].link == "or" and (not other or other is aimed[-1])):
        raise Unread("“or” is not an order: say which one she is to do, or on what condition.")
    test = replace(aimed[-1], kind="test", value=IN_RANGE)
    condition = Step(slots={"test": test, "about": aimed[-1]})
    start = _common(steps[:fork], steps[fork:])
    return Branches(steps[:start], condition, steps[start:fork], steps[fork:])


def _common(first: list[Step], second: list[Step]) -> int:
    """In "ahead 2, fire at B3 or B5", how many steps come before what the choice is about."""
    if not all(step.value("act").startswith("fire") for step in (first[-1], *second)):
        return 0
    return next(at for at, step in enumerate(first) if step.value("act").startswith("fire"))
