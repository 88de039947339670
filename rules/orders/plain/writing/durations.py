"""Write out an order that is given for a number of turns, as that many steps of a plan."""

from dataclasses import replace

from rules.orders.errors import Ambiguous, Illegal
from rules.orders.plain.phrases.pieces import END
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import slots_but
from rules.orders.plans import GONE, MOST_STEPS

_SEQUENCE = ("then", "later")
# These are for one turn. Any other verb goes on until it is done.
_BRIEF = ("", "hold", "fire", "fire high", "fire low", "hold fire")


def repeated(steps: list[Step], busy: bool) -> list[Step]:
    """`busy` is whether she has a move already."""
    at = next((at for at, step in enumerate(steps) if step.has("turns")), None)
    if at is None and any(step.value("condition") == "until" for step in steps):
        # A condition is judged each turn in any case.
        return [replace(step, slots=slots_but(step, "always")) for step in steps]
    if at is None:
        return steps if busy else _till_she_is_gone(steps)
    (count,) = steps[at].slots.pop("turns").numbers
    starts = [n for n, step in enumerate(steps) if n and step.link in _SEQUENCE]
    start = max((n for n in starts if n <= at), default=0)
    end = min((n for n in starts if n > at), default=len(steps))
    each_turn = [step.slots.pop("always") for step in steps[start:end] if step.has("always")]
    once = [step for step in steps[start:end] if step.slots]
    if count not in range(1, MOST_STEPS + 1):
        raise Illegal(f"A plan has {MOST_STEPS} steps at most, so it can count no more turns.")
    if any(step.value("act") not in _BRIEF or step.has("condition", "point") for step in once):
        raise Illegal("That order goes on until it is done or replaced, and cannot count turns.")
    # "Turn 45 and hold that course" is one turn of the helm.
    again = [_again(step) for step in once if each_turn or step.has("compass") or not step.turns]
    again = [step for step in again if not step.only(*MARKS)]
    if not again:
        raise Ambiguous("Say what she is to do in each of those turns.")
    later = [
        replace(step, slots=dict(step.slots), link=step.link if n else "later")
        for _ in range(int(count) - 1)
        for n, step in enumerate(again)
    ]
    for step in steps[end : end + 1]:
        step.link = "later"
    return [*steps[:start], *once, *later, *repeated(steps[end:], busy=True)]


def until_last(steps: list[Step]) -> list[Step]:
    """In "hunt B5 until she sinks, ramming when you can", the ram is part of the hunt."""
    *before, until, last = [Step(), Step(), *steps]
    lasts = until.value("condition") == "until" and until.value("test") == GONE
    aimed = any(step.has("target") for step in before)
    unaimed = last.only("act") or (last.only("act", "target") and last.value("target") == "her")
    strikes = last.value("act") in ("ram", "board", "fire") and last.link == "comma"
    return [*steps[:-2], last, until] if lasts and aimed and unaimed and strikes else steps


def _till_she_is_gone(steps: list[Step]) -> list[Step]:
    """No standing order has a target. A plan can, but it takes the place of her move."""
    if len(steps) != 1 or not steps[0].has("always") or steps[0].denied:
        return steps
    (step,), target = steps, steps[0].slots.get("target", END)
    if not step.value("act").startswith("fire") or len(target.ships) != 1:
        return steps
    until = replace(step.slots.pop("always"), kind="condition", value="until")
    test = replace(until, kind="test", value=GONE)
    return [step, Step(slots={"condition": until, "test": test, "about": target})]


def _again(step: Step) -> Step:
    """Once she is on her heading, she has only to go ahead."""
    if not step.has("compass"):
        return step
    run = {
        kind: piece for kind, piece in step.slots.items() if kind not in ("compass", "turn", "side")
    }
    way = (
        {"way": replace(step.slots["compass"], kind="way", value="ahead", text="ahead")}
        if step.heads
        else {}
    )
    return replace(step, slots=way | run)
