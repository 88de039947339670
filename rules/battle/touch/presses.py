"""What each choice of a touch menu writes. A choice is a word, and perhaps `=` and its detail."""

from collections.abc import Callable, Iterable, Iterator

from rules.battle.touch.deployment_buttons import faced, slid
from rules.battle.touch.draft_editor import Desk, as_line
from rules.battle.touch.helm_buttons import nudged
from rules.orders.language import MOVE
from rules.orders.order import Order, Orders

_ONWARD = "ahead full"


def written(desk: Desk, choice: str) -> str:
    """Order text that `check` accepts, to be added to the draft. Nothing if there is none."""
    text = "\n".join(_lines(desk, choice))
    if text and choice.startswith(("helm=", "leg=")):
        return desk.accepted(_in_its_place(desk, text)) or text
    return text


def possible(desk: Desk, choice: str) -> bool:
    if desk.sampled and choice.startswith("helm="):
        # To grey the button, every helm would have to be tried.
        return True
    if desk.sampled and choice.startswith("leg="):
        return any(_with_leg(desk, choice.removeprefix("leg="), desk.tried))
    return any(_lines(desk, choice))


def _lines(desk: Desk, choice: str) -> Iterator[str]:
    word, _, detail = choice.partition("=")
    lines: Iterable[str] = ()
    match word:
        case "do":
            lines = [desk.told(detail)]
        case "helm":
            lines = nudged(desk, detail)
        case "slide":
            lines = [slid(desk, float(detail))]
        case "face":
            lines = [faced(desk, float(detail))]
        case "leg":
            lines = _with_leg(desk, detail, lambda wording: desk.accepted(desk.told(wording)))
        case "nearest":
            lines = _at_the_nearest(desk)
        case "clear":
            lines = [f"{code} clear" for code in desk.ships if desk.drafted.of(code)]
        case "strike":
            lines = [_struck(desk, detail)]
        case "first":
            lines = [_paid_first(desk)]
        case "lesson":
            lines = [desk.lesson]
        case "suggest":
            lines = _suggested(desk, fill=False)
        case "fill":
            lines = _suggested(desk, fill=True)
    return filter(None, map(desk.accepted, lines))


def _with_leg(desk: Desk, leg: str, accepted: Callable[[str], str]) -> list[str]:
    order = desk.drafted.get(desk.ships[0], MOVE)
    legs = [str(clause) for clause in order.clauses] if order and order.verb.leg else []
    verb = desk.verb(leg) or desk.verb(leg.rpartition(" ")[0])
    if verb is None or (leg in legs and not verb.takes):
        return []
    if not verb.takes:
        legs = [leg, *legs]
    elif verb.takes == ("distance",) and legs[-1:] == [_ONWARD]:
        legs[-1] = leg
    else:
        legs.append(leg)
    # Some turns, and a choice of oars or sail, mean nothing without a run after them.
    tries = [legs, *[[*legs, _ONWARD]] * (verb.takes != ("distance",))]
    texts = (accepted(", ".join(each)) for each in tries)
    return [next(filter(None, texts), "")]


def _at_the_nearest(desk: Desk) -> Iterator[str]:
    table, headline = desk.table, desk.menus.headline
    for party in desk.menus.parties(desk.ships) if headline else ():
        ours = [table.ships[code] for code in party]
        enemies = [each for each in table.enemies(ours[0]) if desk.menus.worth_attacking(each.code)]
        if enemies:
            nearest = min(enemies, key=lambda enemy: min(map(enemy.range_to, ours)))
            yield desk.told(f"{headline[0].name} {nearest.code}", party)


def _struck(desk: Desk, name: str) -> str:
    """`clear` strikes all of a ship's orders, so the rest are given again."""
    code = desk.ships[0]
    hers = desk.drafted.of(code)
    struck = next((order for order in hers if order.verb.name == name), None)
    if struck is None:
        return ""
    kept = [str(order) for order in hers if order is not struck and not order.company]
    companies = [
        as_line(order, [code] * (order.clauses == struck.clauses))
        for order in desk.drafted.companies()
        if desk.menus.paid or (code in order.company and order.clauses != struck.clauses)
    ]
    return "\n".join(filter(None, [f"{code} clear", *kept, *companies]))


def _moves(desk: Desk) -> tuple[list[Order], int]:
    """The moves that PIPs pay for, in sequence, and where the chosen ships first come."""
    moves = [order for order in desk.drafted.companies() if order.verb.kind == MOVE]
    places = (n for n, order in enumerate(moves) if set(order.company) & set(desk.ships))
    return moves, next(places, len(moves))


def _paid_first(desk: Desk) -> str:
    moves, place = _moves(desk)
    if not desk.menus.paid or place in (0, len(moves)):
        return ""
    return "\n".join(as_line(order) for order in moves if not set(order.company) & set(desk.ships))


def _in_its_place(desk: Desk, text: str) -> str:
    """A changed order goes to the end of the queue, so those that were behind it follow it."""
    if not desk.menus.paid:
        return text
    moves, place = _moves(desk)
    changed = [order.ship for order in desk.meaning(text).all()]
    return "\n".join(filter(None, [text, *(as_line(order, changed) for order in moves[place:])]))


def _suggested(desk: Desk, fill: bool) -> list[str]:
    """The admiral's orders: for the chosen ships, or for all that the draft does not steer."""
    ships = desk.ships
    if fill:
        ships = tuple(c for c in desk.units if not any(map(desk.steers, desk.drafted.of(c))))
    # He plans for the whole command when filling, so that a second press adds nothing.
    advice = desk.meaning(desk.ruleset.suggest(desk.view, desk.units if fill else ships))
    wanted = Orders(
        order
        for order in advice.written()
        if order.ship in ships
        # The player's own choices of target and conduct stand.
        and (desk.steers(order) or not desk.orders.get(order.ship, order.verb.kind))
    )
    return str(wanted).splitlines()
