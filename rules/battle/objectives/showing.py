"""An objective in words, and on the map."""

from typing import Any

from rules.battle.display.scene import Scene, Zone
from rules.battle.objectives.judging import enemy_of, got_away, holder, must_get_away
from rules.battle.objectives.objective import Contest
from rules.battle.state import Table
from rules.game import Side
from rules.sea.geometry import Point, stored, toward
from rules.words import counted, number

# The band that marks the runners' edge, as a share of the way across.
_BAND = 0.04


def to_win(table: Table[Any], usual: str) -> str:
    """`usual` is the game's own terms. {A} stands for a side's name."""
    contest, last = table.contest, f"after turn {table.limit}"
    if contest is None:
        return f"To win: {usual}, or lead {last}."
    if contest.win == "escape":
        runner, needed = contest.side, counted(must_get_away(table, contest), "point")
        return (
            f"To win: {{{runner}}} must `withdraw` {needed} of ships by the {contest.edge} edge by "
            f"turn {table.limit} ({number(got_away(table), 3)} so far), or beat the enemy's fleet. "
            f"{{{enemy_of(table, runner)}}} must prevent it."
        )
    if contest.win == "flagship":
        flagships = " or ".join(contest.flagships.values())
        return f"To win: sink or take the enemy's flagship ({flagships}), {usual}, or lead {last}."
    held = ", ".join(f"{{{side}}} {turns}" for side, turns in contest.held.items())
    ring = f"the ring at {number(contest.at[0])},{number(contest.at[1])}"
    return (
        f"To win: outweigh the enemy, in points, in {ring} for {counted(contest.turns, 'turn')} "
        f"(held: {held}), {usual}, or have held it the longer {last}."
    )


def standing(table: Table[Any], side: Side, usual: str) -> str:
    """How near a side is to defeat. Runners do not break."""
    if not (table.contest and table.runs(side)):
        return usual
    needed = number(must_get_away(table, table.contest), 3)
    return f"has got {counted(got_away(table), 'point')} away, and needs {needed}"


def marked(table: Table[Any], scene: Scene) -> Scene:
    if not (contest := table.contest):
        return scene
    whole = scene.whole
    if contest.win == "hold":
        side = holder(table, contest)
        zones = [Zone(outline=_ring(contest.at, contest.radius), side=side, strength=0.4)]
        if side is None:
            zones = [Zone(outline=zones[0].outline)]
        aim = "ring held " + ", ".join(f"{side} {n}" for side, n in contest.held.items())
    elif contest.win == "escape":
        zones, whole = [Zone(outline=_band(table, contest), side=contest.side, strength=1)], True
        aim = f"{number(got_away(table))} of {number(must_get_away(table, contest))} away"
    else:
        afloat = [ship for ship in table.in_play() if ship.code in contest.flagships.values()]
        zones = [Zone(outline=_ring(s.pose.point, 0.8 * s.hull.length)) for s in afloat]
        aim = "sink the flagship"
    update = {"zones": (*scene.zones, *zones), "whole": whole, "moment": f"{scene.moment} · {aim}"}
    return scene.model_copy(update=update)


def _ring(centre: Point, radius: float) -> tuple[Point, ...]:
    return tuple(stored(toward(centre, bearing, radius)) for bearing in range(0, 360, 10))


def _band(table: Table[Any], contest: Contest) -> tuple[Point, ...]:
    width, height = table.chart.width, table.chart.height
    west, south, east, north = {
        "west": (0, 0, _BAND * width, height),
        "east": ((1 - _BAND) * width, 0, width, height),
        "south": (0, 0, width, _BAND * height),
        "north": (0, (1 - _BAND) * height, width, height),
    }[contest.edge]
    return (west, south), (east, south), (east, north), (west, north)
