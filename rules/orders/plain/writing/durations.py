"""Give an order that is for several turns, or for every turn, the count of a plan's step."""

from dataclasses import replace

from rules.orders.errors import Ambiguous
from rules.orders.plain.phrases.pieces import END, Piece
from rules.orders.plain.steps import MARKS, Step
from rules.orders.plain.verbs import slots_but
from rules.orders.plans import EVERY_TURN, GONE
from rules.words import number

_MEETING = ("contact", "alongside", "touches")
_SEQUENCE = ("then", "later")


def repeated(steps: list[Step], busy: bool) -> list[Step]:
    """Leaves the count on the first step that it is for. `busy` is whether she has a move."""
    _shoot_until_there(steps)
    at = next((at for at, step in enumerate(steps) if step.has("turns")), None)
    if at is None and any(step.value("condition") == "until" for step in steps):
        # A condition is judged each turn in any case.
        return [replace(step, slots=slots_but(step, "always")) for step in steps]
    if at is None and (at := _endless(steps, busy)) is None:
        return steps
    count = steps[at].slots.pop("turns", replace(steps[at].first, numbers=(EVERY_TURN,)))
    starts = [n for n, step in enumerate(steps) if n and step.link in _SEQUENCE]
    start = max((n for n in starts if n <= at), default=0)
    end = min((n for n in starts if n > at), default=len(steps))
    each_turn = [step.slots.pop("always") for step in steps[start:end] if step.has("always")]
    once = [step for step in steps[start:end] if step.slots]
    for step in once:
        if step.value("act").startswith("fire") and step.value("target") == "nearest":
            # Who is nearest will change, and her gunners see to that.
            step.slots["target"] = replace(step.slots["target"], value="any", ships=())
    # "Turn 45 and hold that course" is one turn of the helm.
    again = [_again(step) for step in once if each_turn or step.has("compass") or not step.turns]
    deeds = [step for step in again if not step.only(*MARKS)]
    if not deeds:
        raise Ambiguous("Say what she is to do in each of those turns.")
    for step in steps[end : end + 1]:
        step.link = "later"
    joins_on = start and once[0].link == "then" and not once[0].has("act")
    if again == once and not joins_on:
        _count(deeds, count, 0)
    elif count.numbers[0] > 1:
        deeds = [replace(step, slots=dict(step.slots)) for step in deeds]
        deeds[0].link = "later"
        _count(deeds, count, 1)
        once += deeds
    return [*steps[:start], *once, *repeated(steps[end:], busy=True)]


def _shoot_until_there(steps: list[Step]) -> None:
    """In "go to 12,10, then shoot B6", the shot must wait for a turn that is not yet known."""
    if not steps[1:]:
        return
    halts = [step.value("act") for step in steps[1:-1]]
    if halts not in ([], ["hold"]) or not steps[0].has("point") or steps[0].has("pace", "number"):
        return
    shot = steps[-1]
    if shot.fires and (halts or shot.link == "then") and shot.slots.get("target", END).ships:
        shot.link, shot.slots["always"] = "and", replace(shot.first, kind="always")


def _count(steps: list[Step], count: Piece, less: int) -> None:
    if (turns := count.numbers[0] - less) != 1:
        first = next((step for step in steps if not (step.denied or step.has("condition"))), None)
        if not first:
            raise Ambiguous("Say what she is to do in each of those turns.")
        first.slots["turns"] = replace(count, kind="turns", numbers=(turns,))


def duration(steps: list[Step]) -> str:
    """In the order language, where it closes a step of a plan. It is taken from `steps`."""
    counts = [step.slots.pop("turns").numbers[0] for step in steps if step.has("turns")]
    if not counts:
        return ""
    return " every turn" if counts[0] == EVERY_TURN else f" for {number(counts[0])} turns"


def _endless(steps: list[Step], busy: bool) -> int | None:
    """Where "always" is said of a plot or of shots at one ship, which no standing order gives."""
    at = next((at for at, step in enumerate(steps) if step.has("always")), None)
    given = [step for step in steps if not (step.denied or step.only(*MARKS))]
    if at is None or any(step.has("condition") for step in steps):
        return None
    shots = [step for step in given if step.value("act").startswith("fire") or step.has("battery")]
    moves = [step for step in given if step not in shots]
    plotted = any(not step.has("act", "point", "target") and not step.faces for step in moves)
    # In "ahead 3, and from now on aim low", the move is for this turn.
    plotted &= steps[at] not in shots or at == 0
    aimed = any(step.slots.get("target", END).ships for step in steps)
    return at if plotted or (shots and aimed and (moves or not busy)) else None


def until_last(steps: list[Step]) -> list[Step]:
    """In "hunt B5 until she sinks, ramming when you can", the ram is part of the hunt."""
    *before, until, last = [Step(), Step(), *steps]
    meets = last.value("condition") == "until" and last.text("test").endswith(_MEETING)
    if meets and until.value("act").endswith("attack"):
        # That is what an attack does.
        return steps[:-1]
    lasts = until.value("condition") == "until" and until.value("test") == GONE
    aimed = any(step.has("target") for step in before)
    unaimed = last.only("act") or (last.only("act", "target") and last.value("target") == "her")
    strikes = last.value("act") in ("ram", "board", "fire") and last.link == "comma"
    return [*steps[:-2], last, until] if lasts and aimed and unaimed and strikes else steps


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
