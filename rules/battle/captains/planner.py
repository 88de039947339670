"""Choosing a side's moves together. The same orders in the same position give the same moves."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Generic

import numpy as np

from rules.battle.captains.intents import Intent, share_places
from rules.battle.captains.seamanship import Captain, MoveT, Seamanship, Sounding, Spread, chances
from rules.battle.turn import Turn
from rules.sea.geometry import Floats

# The most moves of one ship that are looked at exactly.
_SOUNDINGS = 24
# Worth less than this apart, two moves are as good as each other.
_NO_BETTER = 0.02


@dataclass(frozen=True)
class Choice(Generic[MoveT]):
    intent: Intent
    move: MoveT
    worth: float
    # But for friends or the shore, she would have done better.
    hindered: bool
    # Why a ship that was told to attack lies idle.
    idle: str


Plan = dict[str, Choice[MoveT]]


def plan(
    seamanship: Seamanship[MoveT],
    intents: Sequence[Intent],
    captain: Callable[[Intent], Captain[MoveT]],
    spread: Spread[MoveT],
    settled: Mapping[str, MoveT] | None = None,
) -> Plan[MoveT]:
    """For ships that move at once. They choose in the sequence given, each keeping clear of the
    moves settled before hers, and taking the other ships to lie still.

    `captain` gives each intent its captain. Unlike the seamanship, it may know the side's secrets.
    """
    choosers, friends = _choosers(seamanship, intents, captain, spread), dict(settled or {})
    chosen: Plan[MoveT] = {}

    def settle(code: str) -> None:
        friends.pop(code, None)
        chosen[code] = choosers[code].choose(friends)
        friends[code] = chosen[code].move

    for code in choosers:
        settle(code)
    # Those in her way may have turned out to be leaving.
    for code in [code for code in list(choosers)[:-1] if chosen[code].hindered]:
        settle(code)
    return chosen


def plan_in_turn(
    seamanship: Seamanship[MoveT],
    intents: Sequence[Intent],
    captain: Callable[[Intent], Captain[MoveT]],
    spread: Spread[MoveT],
    written: Collection[str] = (),
    apart: float = math.inf,
) -> Plan[MoveT]:
    """For ships that act one after another. The plan lists them in the sequence that they act.

    The `written` go first, as written. Of the rest, the next is she who does the others least harm
    by going before them. Ships further than `apart` from each other are taken to do none.
    """
    choosers = _choosers(seamanship, intents, captain, spread)
    sequence = [code for code in written if code in choosers]
    friends: dict[str, MoveT] = {}
    chosen: Plan[MoveT] = {}

    def settle(code: str) -> None:
        chosen[code] = choosers[code].choose(friends)
        friends[code] = chosen[code].move

    for code in sequence:
        settle(code)
    waiting = [code for code in choosers if code not in chosen]
    hopes = {code: choosers[code].choose(friends) for code in waiting}
    # What the second loses if the first goes before her. It is a gain if the first makes way.
    harm = {
        (one, other): hopes[other].worth
        - choosers[other].choose({**friends, one: hopes[one].move}).worth
        for one, other in permutations(waiting, 2)
        if math.dist(*(hopes[each].intent.ship.pose.point for each in (one, other))) <= apart
    }

    def drawback(code: str) -> float:
        return round(sum(harm.get((code, c), 0) - harm.get((c, code), 0) for c in waiting), 4)

    while waiting:
        settle(code := min(waiting, key=drawback))
        waiting.remove(code)
    return chosen


def tell_idle(turn: Turn[Any, Any], chosen: Plan[Any], rule: str) -> None:
    """Tells each ship's own side why she does nothing about her attack."""
    for code, choice in chosen.items():
        if choice.idle:
            ship, text = turn.table.ships[code], f"{{ship}} waits: {choice.idle}."
            turn.tell("idle", rule, text, ship, audience=ship.side)


class _Chooser(Generic[MoveT]):
    def __init__(self, captain: Captain[MoveT], spread: Spread[MoveT]) -> None:
        self.captain = captain
        self.worth: Floats = captain.weigh(spread).worth @ chances(spread)

    def choose(self, friends: Mapping[str, MoveT]) -> Choice[MoveT]:
        captain, intent = self.captain, self.captain.intent
        row, sounding, worth = self._best(friends)
        hindered = bool(self.worth.max() - worth > _NO_BETTER)
        idle = captain.why_idle(sounding, row) if intent.hostile else ""
        if idle and hindered:
            obstacle = captain.sound(int(self.worth.argmax()), friends).obstacle
            idle = f"{obstacle} is in her way" if obstacle else idle
        return Choice(intent, sounding.move, worth, hindered or bool(idle), idle)

    def _best(self, friends: Mapping[str, MoveT]) -> tuple[int, Sounding[MoveT], float]:
        # Rounded, so that equal moves are chosen alike from either side of the table.
        hopes = (self.worth - self.captain.hindrance(friends)).round(4)
        best: tuple[int, Sounding[MoveT], float] | None = None
        for row in np.argsort(-hopes, kind="stable")[:_SOUNDINGS].tolist():
            if best and best[2] >= hopes[row]:
                break
            sounding = self.captain.sound(row, friends)
            worth = float(hopes[row] - sounding.cost)
            if not (row and sounding.obstacle) and (not best or worth > best[2]):
                best = row, sounding, worth
        return best or (0, self.captain.sound(0, friends), float(hopes[0]))


def _choosers(
    seamanship: Seamanship[MoveT],
    intents: Sequence[Intent],
    captain: Callable[[Intent], Captain[MoveT]],
    spread: Spread[MoveT],
) -> dict[str, _Chooser[MoveT]]:
    placed = share_places(intents, seamanship.places)
    return {each.ship.code: _Chooser(captain(each), spread) for each in placed}
