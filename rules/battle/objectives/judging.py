"""Setting an objective, and deciding at the end of each turn whether it has been won."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from rules.battle.objectives.objective import Contest, Objective
from rules.battle.play.victory import end_battle
from rules.battle.state import Ship, Table
from rules.battle.turn import FATES, Turn, named
from rules.events import Weight
from rules.game import Side
from rules.sea.geometry import within
from rules.words import counted, number

# The usual ring's radius, as a share of the table's shorter side.
_RING = 1 / 6
# Who wins, why, and by which rule.
Verdict = tuple[Side, str, str]


def set_objective(table: Table[Any], objective: Objective, flagships: Sequence[str] = ()) -> None:
    """`flagships` are those that the scenario names, even where the game gives them no rank."""
    chart = table.chart

    def flagship(side: Side) -> str:
        ships = table.in_play(side)
        return str(max(ships, key=lambda s: (s.rank == "flagship", s.code in flagships)).code)

    settled = {
        "at": objective.at or (chart.width / 2, chart.height / 2),
        "radius": objective.radius or round(_RING * min(chart.width, chart.height)),
        "edge": table.fleets[enemy_of(table, objective.side)].edge,
        "flagships": {side: flagship(side) for side in table.fleets},
        "held": dict.fromkeys(table.fleets, 0),
    }
    table.contest = Contest.model_validate(objective.model_dump() | settled)
    if (contest := table.contest).win == "escape":
        # The far edge becomes the runners' own, so that `withdraw` makes for it in every game.
        fleet = table.fleets[contest.side]
        table.fleets[contest.side] = fleet.model_copy(update={"edge": contest.edge})


def enemy_of(table: Table[Any], side: Side) -> Side:
    return next(each for each in table.fleets if each != side)


def points_of(ships: Iterable[Ship]) -> float:
    return round(float(sum(ship.points for ship in ships)), 3)


def in_ring(contest: Contest, ship: Ship) -> bool:
    return within(math.dist(ship.pose.point, contest.at), contest.radius)


def holder(table: Table[Any], contest: Contest) -> Side | None:
    inside = {
        side: points_of(ship for ship in table.in_play(side) if in_ring(contest, ship))
        for side in table.fleets
    }
    return _leader(inside)


def got_away(table: Table[Any]) -> float:
    return points_of(filter(table.has_escaped, table.ships.values()))


def must_get_away(table: Table[Any], contest: Contest) -> float:
    whole = points_of(ship for ship in table.ships.values() if ship.side == contest.side)
    return round(contest.share * whole, 3)


def judge(turn: Turn[Any, Any]) -> None:
    """The objective's verdict takes the place of any that the game has given this turn."""
    table: Table[Any] = turn.table
    if not (contest := table.contest) or not turn.over:
        return
    ways = {"hold": _hold, "escape": _escape, "flagship": _flagship}
    theirs = [event for event in turn.events if event.kind == "victory"]
    turn.events = [event for event in turn.events if event.kind != "victory"]
    if verdict := ways[contest.win](turn, contest):
        winner, why, rule = verdict
        theirs = [end_battle(table, winner, f"{why} {{{winner}}} wins!", f"objectives {rule}")]
    turn.events += theirs


def _hold(turn: Turn[Any, Any], contest: Contest) -> Verdict | None:
    table, held = turn.table, dict(contest.held)
    if side := holder(table, contest):
        held[side] += 1
        table.contest = contest.model_copy(update={"held": held})
        text = f"{{{side}}} holds the ring: {held[side]} of {counted(contest.turns, 'turn')}."
        turn.tell("objective", "objectives 2.1", text, weight=Weight.HEADLINE)
        if held[side] >= contest.turns:
            return side, f"The ring has been held for {counted(held[side], 'turn')}.", "2.2"
    if table.turn >= table.limit and (side := _leader(held)) and table.in_play(side):
        return side, f"{_night(table)} {{{side}}} has held the ring the longer.", "2.2"
    return None


def _escape(turn: Turn[Any, Any], contest: Contest) -> Verdict | None:
    table, runner = turn.table, contest.side
    away, needed = got_away(table), must_get_away(table, contest)
    told = f"{{{runner}}} has got {counted(away, 'point')} away, and needed {number(needed, 3)}."
    if away >= needed:
        return runner, told, "3.2"
    blocker = enemy_of(table, runner)
    won_the_fight = table.result and table.result.winner == runner and table.turn < table.limit
    if won_the_fight or not table.in_play(blocker):
        return None
    if round(away + points_of(table.in_play(runner)), 3) < needed or table.result:
        cause = _night(table) if table.turn >= table.limit else "Too few are left to run."
        return blocker, f"{cause} {told}", "3.3"
    return None


def _flagship(turn: Turn[Any, Any], contest: Contest) -> Verdict | None:
    table = turn.table
    lost = [ship for code in contest.flagships.values() if (ship := table.ships[code]).fate]
    if len(lost) != 1:
        return None
    why = f"The flagship {named(lost[0])} {FATES[lost[0].fate]}."
    return enemy_of(table, lost[0].side), why, "4.1"


def _night(table: Table[Any]) -> str:
    return f"Night falls after turn {table.limit}."


def _leader(amounts: dict[Side, Any]) -> Side | None:
    best = [side for side, amount in amounts.items() if amount == max(amounts.values())]
    return best[0] if len(best) == 1 else None
