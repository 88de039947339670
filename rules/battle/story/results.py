"""What became of each ship's orders, and why they failed. Only her own side reads this."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from rules.battle.state import Ship, Table
from rules.battle.story.fights import MUTUAL, is_loss, is_move, is_news, is_shot, ships_in, victim
from rules.battle.story.telling import Storytelling, totalled
from rules.events import Event
from rules.orders.language import ATTACK, MOVE
from rules.orders.order import Order, Orders
from rules.orders.plans import WORKED_OUT, lead_of
from rules.sea.geometry import relative, turn_between

# A ship's own account of why she did less than she was told, or that she has done it.
_EXPLAINING = (
    *("lapse", "idle", "command", "bump", "shore", "edge", "aback", "short", "aground"),
    *("masked", "blocked", "shaken", "sealed", "no-prize", "no-contact", "unpaid", "arrive"),
    *("plan", "steered"),
)
# In degrees: a smaller turn is keeping on.
_TURNED = 20


class Result(NamedTuple):
    ship: str
    # Her orders, as they could be typed.
    orders: str
    # Sentences, in which {B1} stands for a ship. Empty if she just did as she was told.
    text: str


def results(
    before: Table[Any],
    after: Table[Any],
    orders: Orders,
    lasting: Orders,
    events: Sequence[Event],
    style: Storytelling,
    distance: Callable[[float], str],
) -> list[Result]:
    """`orders` were in force in the step, and `lasting` are those that still are."""
    found, by_ship = [], defaultdict(list)
    for event in events:
        for code in ships_in(after, event):
            by_ship[code].append(event)
    for code in dict.fromkeys(order.ship for order in orders.all()):
        # Standing orders, such as `always grapple`, have no result of their own.
        given = [o for o in orders.of(code) if o.verb.kind == MOVE or o.target or not o.verb.lasts]
        if not given or not before.ships[code].in_play:
            continue
        hers = by_ship[code]
        sentences = _deeds(after, code, given, hers, style)
        if (attack := _errand(given)) and _fell_short(after, attack, hers):
            sentences.append(_escape(before, after, attack, distance))
        if any(is_loss(event) and victim(event) == code for event in hers):
            fate = after.ships[code].fate
            sentences += [f"She was {fate}."] if fate in ("sunk", "taken") else []
        elif sentences and (still := _errand(lasting.of(code))) and _errand(given):
            sentences.append(_goes_on(after, still, hers))
        elif not sentences and any(order.plan for order in lasting.of(code)):
            sentences.append("The plan goes on.")
        found.append(Result(code, "; ".join(o.wording for o in given), " ".join(sentences)))
    return found


def _goes_on(after: Table[Any], order: Order, events: Sequence[Event]) -> str:
    ship, target = after.ships[order.ship], after.ships[order.target or ""]
    waits = any(event.kind == "idle" and event.ship == ship.code for event in events)
    if waits or ship.touches(target) or target in after.grappled_to(ship):
        return "The order stands."
    return f"She is still making for {{{target.code}}}."


def _errand(orders: Sequence[Order]) -> Order | None:
    """The order that sends her to another ship."""
    return next((o for o in map(_in_hand, orders) if o.target and o.verb.lasts), None)


def _in_hand(order: Order) -> Order:
    """A plan's first step, if that is an ordinary order that left her no choice."""
    if not order.plan or (step := order.plan.steps[0]).condition:
        return order
    lead = lead_of(step.clauses)
    return order if lead.fallback or lead.verb in WORKED_OUT else Order(order.ship, (lead,))


def _deeds(
    table: Table[Any], code: str, given: list[Order], events: Sequence[Event], style: Storytelling
) -> list[str]:
    """Her blows, her failed tries with their dice, and what stopped her."""
    targets = {order.target for order in given}
    beaten = {e.target for e in events if e.ship == code and e.target and is_loss(e)}

    def told(event: Event) -> bool:
        if event.kind in MUTUAL:
            return f"{{{code}}}" in event.text
        if event.kind == "lapse" and beaten & set(ships_in(table, event)):
            return False
        if event.ship != code or (event.kind == "command" and not event.weight):
            return event.kind == "grapple" and event.target == code and is_news(event)
        # Every ship shoots unasked, so a miss is told only at a ship that she was sent against.
        if is_shot(event):
            return is_news(event) or event.target in targets
        return event.kind in _EXPLAINING or _is_attempt(event)

    hers = list(filter(told, events))
    return [
        _in_her_words(code, text if is_news(first) else _with_dice(text, first))
        for first, text in totalled(table, hers, style)
    ]


def _is_attempt(event: Event) -> bool:
    return bool(event.target) and not is_move(event) and event.kind not in ("strike", "flag")


def _with_dice(text: str, event: Event) -> str:
    if len(event.rolls) != 1 or (roll := event.rolls[0]).needs is None:
        return text
    return f"{text.removesuffix('.')} (🎲{roll.sum()}, needed {roll.needs})."


def _in_her_words(code: str, text: str) -> str:
    """Her line has already named her."""
    text = re.sub(rf"^\{{{code}\}}'s order (“.*?”) lapses", r"\1 lapsed", text)
    text = re.sub(rf"^\{{{code}\}}'s plan", "Her plan", text)
    return re.sub(rf"^\{{{code}\}} (?!and )", "She ", text)


def _fell_short(after: Table[Any], move: Order, events: Sequence[Event]) -> bool:
    """Whether an attack never reached a target that is still there to be reached."""
    ship, target = after.ships[move.ship], after.ships.get(move.target or "")
    if not (target and ship.in_play and target.is_enemy_of(ship)) or ship.touches(target):
        return False
    for event in events:
        if event.kind in MUTUAL and f"{{{ship.code}}}" in event.text:
            return False
        if event.ship == ship.code and event.kind in ("idle", "no-contact"):
            return False
        if (event.ship, event.target) == (ship.code, target.code) and _is_attempt(event):
            # Guns are one way to attack. A deck's arrows are not what the order was for.
            gunnery = event.kind in ("volley", "stone") and move.verb is ATTACK
            if gunnery or not (is_shot(event) or event.kind in _EXPLAINING):
                return False
    return True


def _escape(
    before: Table[Any], after: Table[Any], move: Order, distance: Callable[[float], str]
) -> str:
    was: Ship = before.ships[move.target or ""]
    now: Ship = after.ships[was.code]
    turn = turn_between(was.pose.heading, now.pose.heading)
    if now.pose == was.pose:
        did = "lay still"
    elif abs(turn) >= _TURNED:
        did = f"turned to {'starboard' if turn > 0 else 'port'}"
    else:
        did = "kept on" if relative(was.pose, now.pose.point)[0] > 0 else "backed away"
    off = distance(max(0.1, round(after.ships[move.ship].range_to(now), 1)))
    return f"No contact: {{{now.code}}} {did}, and is {off} off."
