"""What each choice of a touch menu writes. A choice is a word, and perhaps `=` and its detail."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from rules.battle.captains.intents import as_written
from rules.battle.touch.deployment_buttons import faced, slid
from rules.battle.touch.draft_editor import DraftEditor, as_line
from rules.battle.touch.helm_buttons import nudged
from rules.battle.touch.plan_edits import counts_shooting, extended
from rules.orders.language import MOVE, SHOOT
from rules.orders.order import Order, Orders
from rules.orders.plans import steers

_ONWARD = "ahead full"


def written(editor: DraftEditor, choice: str) -> str:
    """Order text that `check` accepts, to be added to the draft. Nothing if there is none."""
    # A large fleet's orders are judged together once, when they are all written.
    text = "\n".join(_lines(replace(editor, singly=True) if editor.sampled else editor, choice))
    if text and choice.startswith(("helm=", "leg=")):
        changed = [order.ship for order in editor.meaning(text).all()]
        return editor.accepted(_in_its_place(editor, text, changed)) or text
    return text


def possible(editor: DraftEditor, choice: str) -> bool:
    """Whether a choice would write anything."""
    if editor.sampled and choice.startswith("helm="):
        # To grey the button, every ship would have to be tried.
        return True
    if editor.sampled and choice.startswith("plan="):
        wording = extended(editor, choice.removeprefix("plan="))
        return bool(wording and editor.tried(wording))
    if editor.sampled and choice.startswith("leg="):
        return any(_with_leg(editor, choice.removeprefix("leg="), editor.tried))
    return any(_lines(editor, choice))


def _lines(editor: DraftEditor, choice: str) -> Iterator[str]:
    word, _, detail = choice.partition("=")
    lines: Iterable[str] = ()
    match word:
        case "do":
            lines = [editor.told(detail)]
        case "plan":
            lines = [_planned(editor, detail)]
        case "helm":
            lines = nudged(editor, detail)
        case "slide":
            lines = [slid(editor, float(detail))]
        case "face":
            lines = [faced(editor, float(detail))]
        case "leg":
            lines = _with_leg(editor, detail, lambda wording: editor.accepted(editor.told(wording)))
        case "nearest":
            lines = _at_the_nearest(editor)
        case "clear":
            lines = [f"{code} clear" for code in editor.ships if editor.drafted.of(code)]
        case "strike":
            lines = [_struck(editor, detail)]
        case "first":
            lines = [_put_first(editor)]
        case "lesson":
            lines = [editor.lesson]
        case "suggest":
            lines = _suggested(editor, fill=False)
        case "fill":
            lines = _suggested(editor, fill=True)
    return filter(None, map(editor.accepted, lines))


def _planned(editor: DraftEditor, addition: str) -> str:
    """Shooting that a count takes into the plan is no longer an order of its own."""
    if not (wording := extended(editor, addition)):
        return ""
    lines = []
    for code in editor.ships if counts_shooting(editor, addition) else ():
        hers = (o for o in editor.drafted.of(code) if not o.verb.kind.startswith((MOVE, SHOOT)))
        lines += [f"{code} clear", *(str(order) for order in hers if not steers(order.verb))]
    return "\n".join([*lines, editor.told(wording)])


def _with_leg(editor: DraftEditor, leg: str, accepted: Callable[[str], str]) -> list[str]:
    order = editor.drafted.get(editor.ships[0], MOVE)
    legs = [str(clause) for clause in order.clauses] if order and order.verb.leg else []
    verb = editor.verb(leg) or editor.verb(leg.rpartition(" ")[0])
    if verb is None or (leg in legs and not verb.takes):
        return []
    if not verb.takes:
        legs = [leg, *legs]
    elif verb.takes == ("distance",) and legs[-1:] == [_ONWARD]:
        legs[-1] = leg
    else:
        legs.append(leg)
    # Some turns, and a choice of oars or sail, mean nothing without a run after them.
    tries = [legs] if verb.takes == ("distance",) else [legs, [*legs, _ONWARD]]
    texts = (accepted(", ".join(each)) for each in tries)
    return [next(filter(None, texts), "")]


def _at_the_nearest(editor: DraftEditor) -> Iterator[str]:
    for party in () if editor.table.deploying else editor.menus.parties(editor.ships):
        yield editor.told("attack nearest", party)


def _struck(editor: DraftEditor, name: str) -> str:
    """`clear` strikes all of a ship's orders, so the rest are given again."""
    code = editor.ships[0]
    hers = editor.drafted.of(code)
    struck = next((order for order in hers if order.verb.name == name), None)
    if struck is None:
        return ""
    kept = [str(order) for order in hers if order is not struck and not order.company]
    companies = [
        as_line(order, [code] if order.clauses == struck.clauses else [])
        for order in editor.drafted.companies()
        if editor.menus.paid or (code in order.company and order.clauses != struck.clauses)
    ]
    text = "\n".join(filter(None, [f"{code} clear", *kept, *companies]))
    return text if editor.menus.paid else _in_its_place(editor, text, [code])


def _queue(editor: DraftEditor) -> tuple[list[Order], int]:
    """The draft's lines in the sequence that they act, and where the chosen ships first come."""
    sequenced = editor.menus.paid or editor.language.sequenced
    queue = editor.drafted.queue() if sequenced else []
    places = (n for n, order in enumerate(queue) if set(order.ships) & set(editor.ships))
    return queue, next(places, len(queue))


def _put_first(editor: DraftEditor) -> str:
    """An order given again goes to the end of the queue, so all the others are."""
    (queue, place), chosen = _queue(editor), editor.ships
    if editor.menus.paid:
        others = (as_line(order) for order in queue if not set(order.company) & set(chosen))
        return "\n".join(others) if 0 < place < len(queue) else ""
    placed = [code for order in queue for code in order.ships]
    if set(chosen) in map(set, accumulate(order.ships for order in queue)):
        return ""
    # What is carried over has no place until it is written again.
    carried = [
        as_written(order)
        for code in chosen
        for order in editor.orders.of(code)
        if code not in placed and order.verb.kind in editor.language.sequenced
    ]
    if not carried and place == len(queue):
        return ""
    return "\n".join(filter(None, [*map(str, carried), *(as_line(o, chosen) for o in queue)]))


def _in_its_place(editor: DraftEditor, text: str, changed: Sequence[str]) -> str:
    """A changed order goes to the end of the queue, so those that were behind it follow it."""
    queue, place = _queue(editor)
    return "\n".join(filter(None, [text, *(as_line(order, changed) for order in queue[place:])]))


def _suggested(editor: DraftEditor, fill: bool) -> list[str]:
    """The admiral's orders: for the chosen ships, or for all that the draft does not steer."""
    ships = editor.ships
    if fill:
        ships = tuple(c for c in editor.units if not any(map(editor.steers, editor.drafted.of(c))))
    # He plans for the whole command when filling, so that a second press adds nothing.
    advice = editor.meaning(editor.ruleset.suggest(editor.view, editor.units if fill else ships))
    wanted = Orders(
        order
        for order in advice.written()
        if order.ship in ships
        # The player's own choices of target and conduct stand.
        and (editor.steers(order) or not editor.orders.get(order.ship, order.verb.kind))
    )
    return str(wanted).splitlines()
