"""Sort a step's events into fights: the ships that met, and all that passed between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from rules.battle.state import Table
from rules.events import Event, Weight

_SHOTS = ("shot", "fire-shot", "stone")
# What an outcome shows when a minor event has still changed something.
_EFFECTS = ("casualties", "damage", "alight", "mast", "grappled")
# These hurt the ship that the event names first too.
MUTUAL = ("melee", "board", "combat", "collision")
# Ships that only trade shots are told together, up to this many.
_SKIRMISH = 4


@dataclass(frozen=True)
class Fight:
    # From 1, the worst first. The post, the map and the full report all use it.
    number: int
    ships: tuple[str, ...]
    # In the order that they happened, with the misses and the dice.
    events: tuple[Event, ...]

    @property
    def news(self) -> list[Event]:
        return [event for event in self.events if is_news(event)]


def fights_of(table: Table[Any], events: Sequence[Event]) -> list[Fight]:
    """Only public events make and number a fight, so every reader has the same ones."""
    news = [event for event in events if is_news(event)]
    groups = _groups(table, news)
    found: dict[frozenset[str], list[Event]] = {groups[_scene(event)]: [] for event in news}
    for event in _in_order(table, events):
        if event.ship and not is_move(event) and (group := groups.get(_scene(event))) in found:
            found[group].append(event)
    ranked = sorted(found.values(), key=lambda each: _gravity(table, each), reverse=True)
    return [Fight(number, _cast(table, each), tuple(each)) for number, each in enumerate(ranked, 1)]


def is_news(event: Event) -> bool:
    """Whether a spectator needs it. Bumps, lapses and clean misses change nothing."""
    if event.audience or not event.ship or event.weight in (Weight.DETAIL, Weight.HEADLINE):
        return False
    if event.weight > Weight.MINOR or event.kind == "ram" or event.outcome.get("fire") == "out":
        return True
    return any(event.outcome.get(effect) for effect in _EFFECTS)


def is_move(event: Event) -> bool:
    return event.weight == Weight.DETAIL and not event.rolls and event.kind != "break-off"


def is_shot(event: Event) -> bool:
    return bool(event.target and event.mark and event.mark.kind in _SHOTS)


def is_loss(event: Event) -> bool:
    """A withdrawal counts, since it changes the score."""
    return event.weight == Weight.LOSS or event.kind.startswith("withdraw")


def pair(event: Event) -> frozenset[str | None]:
    return frozenset((event.ship, event.target))


def victim(event: Event) -> str:
    """The ship that an event befell."""
    passive = event.text.startswith((f"{{{event.ship}}} is ", f"{{{event.ship}}} was "))
    if passive or event.outcome.get("attacker") == "destroyed":
        return event.ship or ""
    return event.target or event.ship or ""


def causes(table: Table[Any], news: Sequence[Event], at: int) -> list[int]:
    """Where the news explains the loss at `at`: the enemy's last blow, and what came of it."""
    loss = news[at]
    if loss.target and loss.kind != "capture":
        return []
    code = victim(loss)
    earlier = [n for n in range(at) if _befell(table, news[n], code)]
    blows = [n for n in earlier if news[n].target and news[n].kind != "grapple"]
    return sorted({*blows[-1:], *earlier[-1:]})


def ships_in(table: Table[Any], event: Event) -> list[str]:
    codes = (event.ship, event.target, *re.findall(r"\{(\w+)\}", event.text))
    return [code for code in dict.fromkeys(codes) if code in table.ships]


def _in_order(table: Table[Any], events: Sequence[Event]) -> list[Event]:
    """A melee's totals are logged when it is over, but they are the cause of its captures."""
    ordered: list[Event] = []
    for event in events:
        at = len(ordered)
        if event.kind == "melee" and not event.rolls:
            fallen = set(ships_in(table, event))
            for n in reversed(range(at)):
                if ordered[n].kind == "melee":
                    break
                if ordered[n].kind in ("capture", "part") and victim(ordered[n]) in fallen:
                    at = n
        ordered.insert(at, event)
    return ordered


def _befell(table: Table[Any], event: Event, code: str) -> bool:
    return code in ships_in(table, event) if event.kind in MUTUAL else victim(event) == code


def _scene(event: Event) -> str:
    """The ship in whose fight an event is told. A shot is told where it lands."""
    return (event.target if is_shot(event) else event.ship) or ""


def _groups(table: Table[Any], news: Sequence[Event]) -> dict[str, frozenset[str]]:
    """Each ship's fight. Shots alone do not join fights, or a large battle would be just one."""
    groups = {code: frozenset([code]) for event in news for code in ships_in(table, event)}

    def join(codes: Sequence[str], most: int = len(groups)) -> None:
        joined = frozenset().union(*(groups[code] for code in codes))
        if len(joined) <= most:
            groups.update(dict.fromkeys(joined, joined))

    lost = {victim(event) for event in news if is_loss(event)}
    shots = {(event.ship, event.target) for event in news if is_shot(event)}
    for event in news:
        # A lost ship's last shots belong to her own story, where they come before her end.
        if not is_shot(event) or event.ship in lost:
            join(ships_in(table, event))
    for event in news:
        if is_shot(event) and (event.target, event.ship) in shots:
            join(ships_in(table, event), _SKIRMISH)
    return groups


def _gravity(table: Table[Any], events: Sequence[Event]) -> tuple[float, int, bool, int]:
    news = [event for event in events if is_news(event)]
    lost = {victim(event) for event in news if is_loss(event)}
    points = sum(table.ships[code].points or 1 for code in lost)
    harms = sum(event.weight >= Weight.HARM for event in news)
    return points, harms, not all(map(is_shot, news)), len(news)


def _cast(table: Table[Any], events: Sequence[Event]) -> tuple[str, ...]:
    def codes() -> Iterator[str]:
        for event in filter(is_news, events):
            yield from ships_in(table, event)

    return tuple(dict.fromkeys(codes()))
