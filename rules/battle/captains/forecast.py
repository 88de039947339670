"""What a preview can honestly say of a side's moves. Nothing that the enemy decides is promised."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

import shapely

from rules.battle.captains.planner import Plan
from rules.battle.captains.seamanship import (
    Flags,
    MoveT,
    Reply,
    Seamanship,
    Spread,
    Strike,
    chances,
)
from rules.battle.display.outlook import Outlook, Prospect
from rules.battle.display.scene import Zone
from rules.battle.state import Ship
from rules.game import Side
from rules.sea.geometry import Floats, stored
from rules.words import listed

# Chances come out a little high, since the enemy has more moves than a spread holds.
LIKELY = 0.8
UNLIKELY = 0.4
_ESCAPES_TOLD = 2
OUT_OF_REACH = "closing, with no blow in reach this turn"


class Forecast(Generic[MoveT]):
    def __init__(
        self,
        seamanship: Seamanship[MoveT],
        side: Side | None,
        moves: Mapping[str, MoveT],
        spread: Spread[MoveT],
    ) -> None:
        self.seamanship, self.side, self.moves, self.spread = seamanship, side, moves, spread

    def prospects(self, ship: Ship, move: MoveT) -> dict[Strike, Prospect]:
        """Each attack that this move would let her make against any of the replies."""
        lookout = self.seamanship.lookout(ship, move)
        strikes = lookout.weigh(self.spread).strikes.items() if lookout else ()
        return {
            strike: self.prospect(strike, made[-1]) for strike, made in strikes if made[-1].any()
        }

    def prospect(self, strike: Strike, made: Flags | Floats) -> Prospect:
        """`made` says whether, or how probably, she makes the attack against each reply."""
        target, manners = self.seamanship.table.ships[strike.target], dict[str, float]()
        odds = chances(self.spread)
        for reply, chance, struck in zip(self.spread, odds, made, strict=True):
            manner = self.seamanship.manner(target, reply.moves.get(target.code))
            manners[manner] = manners.get(manner, 0) + (-chance if struck else chance)
        escapes = sorted((m for m in manners if m and manners[m] > 0), key=manners.__getitem__)
        return Prospect(*strike, round(float(odds @ made), 3), tuple(escapes[::-1][:_ESCAPES_TOLD]))

    @cached_property
    def threats(self) -> dict[str, dict[str, list[str]]]:
        """By ship and then by enemy: every way that any move of that enemy could strike her."""
        found: dict[str, dict[str, list[str]]] = {}
        for enemy in self.seamanship.table.in_play():
            if enemy.side != self.side and (lookout := self.seamanship.lookout(enemy)):
                held = [each.code for each in self.seamanship.table.grappled_to(enemy)]
                for strike, made in lookout.weigh([Reply(self.moves)]).strikes.items():
                    # One that is grappled to her already is no news.
                    if made.any() and strike.target not in held:
                        ways = found.setdefault(strike.target, {}).setdefault(enemy.code, [])
                        ways.append(strike.how)
        return found

    def warn(
        self,
        sight: Outlook,
        told: Sequence[str] = ("ram", "board", "fire on"),
        when: str = "",
        her: str = "her",
    ) -> None:
        """One warning for each ship in danger. An enemy is named once, for the first of the ways
        `told` in which she can strike. `when` opens the warning."""
        for code, by_enemy in self.threats.items():
            able: dict[str, list[str]] = {how: [] for how in told}
            for enemy, ways in by_enemy.items():
                if worst := next((how for how in told if how in ways), None):
                    able[worst].append(enemy)
            if dangers := [f"{listed(who)} can {how} {her}" for how, who in able.items() if who]:
                sight.warn(code, when + "; ".join(dangers))


def tell_attack(sight: Outlook, code: str, prospect: Prospect, effect: str = "") -> None:
    """`effect` is what the dice then do, such as "sinks 33%"."""
    sight.prospects.setdefault(code, []).append(prospect)
    text = f"{in_words(prospect.chance)} to {prospect.how} {prospect.target}"
    if effect:
        text += f" ({effect})"
    if prospect.escapes:
        ways = listed(prospect.escapes, "or")
        if all(each.startswith("turning") for each in prospect.escapes) and prospect.escapes[1:]:
            ways = "turning either way"
        text += f"; {prospect.target} can escape by {ways}"
    sight.expect(code, text)


def in_words(chance: float) -> str:
    if chance >= LIKELY:
        return "likely"
    return "unlikely" if chance <= UNLIKELY else "about an even chance"


def warn_of_idle(sight: Outlook, chosen: Plan[Any]) -> None:
    for code, choice in chosen.items():
        if choice.idle:
            sight.warn(code, f"waits: {choice.idle}")


def reach_of_enemy(seamanship: Seamanship[Any], side: Side | None) -> tuple[Zone, ...]:
    table = seamanship.table
    reaches = [seamanship.reach(ship) for ship in table.in_play() if ship.side != side]
    water = shapely.union_all(reaches) & shapely.box(0, 0, table.chart.width, table.chart.height)
    return tuple(
        Zone(outline=tuple(stored((x, y)) for x, y in part.exterior.coords), strength=0.4)
        for part in shapely.get_parts(water.simplify(0.05))
        if part.area
    )
