"""The lists that only a plan has: conditions, "that enemy", and what ends a step."""

from collections.abc import Iterator

from rules.battle.touch.draft_editor import DraftEditor
from rules.battle.touch.menus import OPEN, Offer
from rules.battle.touch.plan_edits import ADDING, extended
from rules.battle.touch.presses import possible
from rules.orders.order import Clause
from rules.orders.plans import (
    ENEMY,
    EVERY_TURN,
    FOLLOW,
    GONE,
    IN_RANGE,
    KEEP,
    SELF,
    SIDE_ON,
    STATES,
    THAT_ENEMY,
    WITHIN,
    Step,
)
from rules.sea.wind import compass_point
from rules.words import capital

HEADINGS = range(0, 360, 45)
RANGES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 18, 20)
_NEARNESS = (0.5, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20)
_COUNTS = (2, 3, 4, 5, 6, 8, 10, EVERY_TURN)
# A control's id holds the list's name, and a character for every six ships of the fleet.
_ROOM = 52
# In a list's name, where the ship that a range is measured from is still to be chosen.
_WHOSE = "of"
_MEANINGS = {
    IN_RANGE: "Near enough to attack in this turn",
    SIDE_ON: "Your ship lies off her beam",
    "grappled": "Locked with another ship",
    GONE: "Sunk, taken or withdrawn",
}


def fits(editor: DraftEditor, page: str) -> bool:
    return len(page) - 1 + int(editor.ships[-1][1:]) // 6 <= _ROOM


def endings(editor: DraftEditor, how: str) -> Iterator[Offer]:
    labels = {str(heading): capital(compass_point(heading)) for heading in HEADINGS}
    if how == "or":
        labels = {THAT_ENEMY: capital(THAT_ENEMY)}
        labels |= {e.code: f"{e.code} {e.name}" for _, e in editor.others(friends=False)}
    if how == "for":
        labels = {str(turns): capital(Step((), turns=turns).duration) for turns in _COUNTS}
    for what, label in labels.items():
        if possible(editor, f"plan={(addition := how + ADDING + what)}"):
            yield Offer(label, f"plan={addition}", capital(extended(editor, addition)))


def conditions(editor: DraftEditor, subject: str = "", origin: str = "") -> Iterator[Offer]:
    """First whom it is about, and then what is asked of her. A range may be from a third ship."""
    if not subject:
        own = "These ships" if editor.ships[1:] else "Your own ship"
        lists = {SELF: own, ENEMY: "Any enemy"}
        for _, ship in (*editor.others(friends=False), *editor.others(friends=True)):
            lists[ship.code] = f"{ship.code} {ship.name}"
        for about, label in lists.items():
            yield from _further(editor, f"{label}…", about)
        return
    if origin == _WHOSE:
        for _, ship in (*editor.others(friends=True), *editor.others(friends=False)):
            yield from _further(editor, f"…is near {ship.code} {ship.name}…", subject, ship.code)
        return
    ranges = [f"{WITHIN} {each}" for each in _NEARNESS] if subject != SELF else []
    if origin:
        yield from _tests(editor, subject, [f"{each} of {origin}" for each in ranges])
        return
    if ranges:
        yield from _tests(editor, subject, [IN_RANGE])
        note = "To guard a friend: the range is measured from her"
        if fits(editor, f"if {subject} {WITHIN} 0.5 of A100{ADDING}step"):
            yield from _further(editor, "…is near another ship…", subject, _WHOSE, note)
        yield from _tests(editor, subject, ranges)
    if subject != ENEMY:
        yield from _tests(editor, subject, [SIDE_ON, *STATES] if ranges else list(STATES))


def _further(
    editor: DraftEditor, label: str, subject: str, origin: str = "", note: str = ""
) -> Iterator[Offer]:
    if next(conditions(editor, subject, origin), None):
        yield Offer(label, f"{OPEN}if/{subject}/{origin}".rstrip("/"), note)


def _tests(editor: DraftEditor, subject: str, tests: list[str]) -> Iterator[Offer]:
    for test in tests:
        how = f"if {subject} {test}"
        if fits(editor, page := f"{how}{ADDING}step") and possible(
            editor, f"plan={how}{ADDING}hold"
        ):
            yield Offer(f"…is {test}", OPEN + page, _MEANINGS.get(test, ""))


def at_that_enemy(editor: DraftEditor, part: str) -> Iterator[Offer]:
    """The chief attacks `first`, the ranges to `keep`, or else all other orders against her.
    They mean nothing outside a plan, so they are judged only as they are added to one."""
    if part == KEEP.name:
        clauses = [Clause(KEEP, each, THAT_ENEMY) for each in RANGES]
    else:
        aimed = (v for v in editor.language.verbs if v.takes == ("enemy",) or v is FOLLOW)
        others = [verb for verb in aimed if verb not in editor.menus.headline]
        verbs = editor.menus.headline if part else others
        clauses = [Clause(verb, target=THAT_ENEMY) for verb in verbs]
    for clause in clauses:
        label = str(clause)
        if label.startswith("fire"):
            label = f"{clause.verb.name} at {THAT_ENEMY}"
        note = "Of several, the nearest" if part == "first" else ""
        yield Offer(capital(label), f"do={clause}", note)
    if not part:
        yield Offer(f"Keep off {THAT_ENEMY}…", f"{OPEN}that/{KEEP.name}")
    elif part != KEEP.name:
        yield Offer(f"More orders against {THAT_ENEMY}…", f"{OPEN}that")
