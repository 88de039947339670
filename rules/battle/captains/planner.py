"""Choosing a side's moves together. The same orders in the same position give the same moves."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, Generic

import numpy as np

from rules.battle.captains.intents import Intent, share_places
from rules.battle.captains.seamanship import Captain, MoveT, Seamanship, Sounding, Spread, chances
from rules.battle.turn import Turn
from rules.sea.geometry import Floats

# Worth less than this apart, two moves are as good as each other.
_NO_BETTER = 0.02
# The most times that a side's moves are rehearsed.
_REHEARSALS = 3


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
    rehearse: Callable[[Mapping[str, MoveT]], Mapping[str, str]] = lambda _: {},
) -> Plan[MoveT]:
    """For ships that move at once. They choose in the sequence given, each keeping clear of the
    moves settled before hers, and taking the other ships to lie still.

    `captain` gives each intent its captain. Unlike the seamanship, it may know the side's secrets.
    `rehearse` gives each ship that these moves would run into a friend, and that friend.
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
    for _ in range(_REHEARSALS):
        changed = set[str]()
        for code, other in rehearse(friends).items():
            free = code in choosers and other not in changed
            if free and choosers[code].give_up(friends.get(other)):
                settle(code)
                changed.add(code)
        if not changed:
            break
    return chosen


def who_acts_first(
    parties: Sequence[Sequence[Captain[MoveT]]],
    spread: Spread[MoveT],
    written: Sequence[Collection[str]],
    apart: float,
) -> Plan[MoveT]:
    """Each ship's move if her friends let her be, in the sequence that they should act.

    For a game in which dice fall between one ship's move and the next, so that each must `choose`
    again when her moment comes. A party acts together, and lists its leader first. The `written`
    lots go first, as written. Otherwise the next is she who does the others least harm by going
    before them. Ships further than `apart` from each other are taken to do none.
    """
    choosers = {each.code: _Chooser(each, spread) for party in parties for each in party}
    codes = [[each.code for each in party] for party in parties]
    return _in_sequence(choosers, codes, written, apart)


def choose(captain: Captain[MoveT], spread: Spread[MoveT]) -> Choice[MoveT]:
    """One ship's move, with every friend where she now lies."""
    return _Chooser(captain, spread).choose({})


def _in_sequence(
    choosers: Mapping[str, "_Chooser[MoveT]"],
    parties: Sequence[Sequence[str]],
    written: Sequence[Collection[str]],
    apart: float,
) -> Plan[MoveT]:
    hopes: Plan[MoveT] = {}
    # By ship: the moves that come before hers in any case.
    before: dict[str, Mapping[str, MoveT]] = {}
    for leader, *followers in parties:
        hopes[leader], before[leader] = choosers[leader].choose({}), {}
        for code in followers:
            before[code] = {leader: hopes[leader].move}
            hopes[code] = choosers[code].choose(before[code])
    places = dict.fromkeys(hopes, len(written))
    places |= {code: place for place, lot in enumerate(written) for code in lot}
    # What the second loses if the first goes before her, less what the first would lose instead.
    harms: dict[str, dict[str, float]] = {code: defaultdict(float) for code in hopes}
    points = {code: hope.intent.ship.pose.point for code, hope in hopes.items()}
    for one, other in permutations(hopes, 2):
        if places[one] != places[other] or math.dist(points[one], points[other]) > apart:
            continue
        chooser, move = choosers[other], hopes[one].move
        if one not in before[other] and chooser.captain.minds(hopes[other].move, one, move):
            loss = hopes[other].worth - chooser.choose({**before[other], one: move}).worth
            harms[one][other] += loss
            harms[other][one] -= loss
    sequence: Plan[MoveT] = {}

    def drawback(codes: Sequence[str]) -> tuple[int, float]:
        harm = sum(n for code in codes for to, n in harms[code].items() if to not in sequence)
        return min(places[code] for code in codes), round(harm, 4)

    waiting = list(parties)
    while waiting:
        waiting.remove(party := min(waiting, key=drawback))
        while left := [code for code in party if code not in sequence]:
            code = min(left, key=lambda c: (places[c], c != party[0], drawback([c])))
            sequence[code] = hopes[code]
    return sequence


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
        self.row = 0

    def give_up(self, friends_move: MoveT | None) -> bool:
        """Drops the move last chosen, if she can do without it."""
        if not self.row:
            return self.captain.wait_for(friends_move)
        self.worth[self.row] = -math.inf
        return True

    def choose(self, friends: Mapping[str, MoveT]) -> Choice[MoveT]:
        captain, intent = self.captain, self.captain.intent
        row, sounding, worth = self._best(friends)
        self.row = row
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
        shortlist = self.captain.shortlist
        harmful, soundings = self.captain.fouls_harm, self.captain.soundings
        for tried, row in enumerate(np.argsort(-hopes, kind="stable").tolist()):
            if best and (best[2] >= hopes[row] or not shortlist):
                break
            if tried >= soundings and (best or not harmful):
                break
            sounding = self.captain.sound(row, friends)
            worth = float(hopes[row] - sounding.cost)
            if ((row or harmful) and sounding.obstacle) or worth == -math.inf:
                continue
            shortlist -= 1
            if not best or worth > best[2]:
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
