"""What the preview says of each plan, and its sketch of the turns to come."""

import math
from collections.abc import Iterator
from typing import Any

import shapely
from shapely.ops import substring

from rules.battle.display.outlook import Outlook
from rules.battle.display.scene import Later
from rules.battle.plans.helm import InHand
from rules.battle.plans.in_hand import Plans
from rules.battle.plans.legality import fault, parts
from rules.battle.plans.steering import is_water, turn_of
from rules.battle.plans.wording import choice_made
from rules.battle.state import Ship, Table, nearest_to
from rules.orders.language import MOVE
from rules.orders.order import Clause
from rules.orders.plans import (
    EVADE,
    EVERY_TURN,
    FACE,
    FACING,
    KEEP,
    WORKED_OUT,
    Clauses,
    lead_of,
    wording_of,
)
from rules.sea.geometry import Point, Pose, bearing, stored, toward
from rules.sea.route import route
from rules.sea.terrain import OUTWARD
from rules.words import number

# In hull lengths: about how far a full move goes, for a sketch.
_FULL = 3
# How many turns are sketched of a move that is made every turn.
_SKETCHED = 3


def foresee_plans(plans: Plans, sight: Outlook) -> list[Later]:
    """Adds its words to the outlook, and returns what is to be drawn."""
    ends = {each.code: each.end for each in sight.plans}
    sketches: list[Later] = []
    for code, hers in plans.in_hand.items():
        sight.outlook[code] = [*_now(hers), *sight.outlook.get(code, ())]
        for warning in _doubts(plans, hers):
            sight.warn(code, warning.removesuffix("."))
        ship = plans.table.ships[code]
        # Ships that move as one share a sketch.
        if code == _middle(hers):
            sketches += _sketch(plans.table, ship, ends.get(code, ship.pose), hers)
    for at, track in enumerate(sight.plans):
        # The point that her captain steers for is not always one that she was given.
        if mine := plans.in_hand.get(track.code):
            goal = mine.lead.point if track.code == _middle(mine) else None
            sight.plans[at] = track.model_copy(update={"goal": goal})
    return sketches


def _middle(hers: InHand) -> str:
    return hers.body[len(hers.body) // 2]


def _now(hers: InHand) -> Iterator[str]:
    if choice := choice_made(hers):
        yield f"now {choice}"
    move = next((order for order in hers.orders if order.verb.kind == MOVE), None)
    if hers.lead.verb in WORKED_OUT and move and not hers.waiting:
        text = f"this turn that is “{move.wording}”"
        if hers.lead.verb is KEEP and hers.expects is not None:
            text += f", to end about {number(round(hers.expects, 1))} from {hers.lead.target}"
        yield text


def _doubts(plans: Plans, hers: InHand) -> Iterator[str]:
    if hers.waiting:
        yield f"the plan waits: {hers.waiting}"
    first, *later = hers.plan.steps
    idle = [first.branch(not hers.holds)]
    for branch in (*idle, *(branch for step in later for branch in step.branches)):
        for part in parts(hers.order, branch):
            if part.verb.kind == MOVE and (why := fault(plans.game, plans.view, part)):
                move = wording_of(tuple(each for each in branch if each.verb.kind == MOVE))
                yield f"as things stand, “{move}” would wait: {why.reason}"


def _sketch(table: Table[Any], ship: Ship, pose: Pose, hers: InHand) -> Iterator[Later]:
    """From where this turn leaves her, with every other ship where she now lies."""
    first, *later = hers.plan.steps
    if first.condition:
        other = first.branch(not hers.holds)
        yield from _stage(table, ship, ship.pose, other, 1, first.turns)
    written = lead_of(hers.branch)
    spare = written.target if hers.lead.target == written.fallback else written.fallback
    if written.fallback and spare:
        yield _toward(table, ship, pose, table.ships[spare], 1)
    if not first.is_one_turn and (hers.lead.verb not in WORKED_OUT or hers.lead.verb is FACING):
        for stage in _stage(table, ship, pose, hers.clauses, 1, max(first.turns - 1, 0)):
            pose = stage.end
            # The way to her point is drawn with this turn's move.
            yield stage.model_copy(update={"track": () if stage.goal else stage.track})
    for depth, step in enumerate(later, 1):
        start = pose
        for branch in step.branches[::-1]:
            for stage in _stage(table, ship, start, branch, depth, step.turns):
                pose = stage.end
                yield stage
            if (fallback := table.ships.get(lead_of(branch).fallback or "")) and fallback.in_play:
                yield _toward(table, ship, start, fallback, depth + 1)


def _stage(
    table: Table[Any], ship: Ship, pose: Pose, branch: Clauses, depth: int, turns: float
) -> list[Later]:
    if not lead_of(branch).verb.leg:
        stages = _steered(table, ship, pose, lead_of(branch), depth)
        return [
            _cut_short(each, (turns or EVERY_TURN) * _FULL * ship.hull.length) for each in stages
        ]
    track = [pose.point]
    for _ in range(_SKETCHED if turns == EVERY_TURN else int(turns) or 1):
        for leg in (each for each in branch if each.verb.leg):
            pose = _reckoned(ship, pose, leg)
            track.append(pose.point)
        if not is_water(table.chart, pose.point):
            break
    return [_later(table, ship, track, pose, depth)]


def _cut_short(stage: Later, reach: float) -> Later:
    """As far as she might get before her count runs out."""
    if not stage.track[1:] or (line := shapely.LineString(stage.track)).length <= reach:
        return stage
    track = tuple(stored((x, y)) for x, y in substring(line, 0, reach).coords)
    end = Pose(*track[-1], bearing(*track[-2:])).stored()
    return stage.model_copy(update={"track": track, "end": end})


def _steered(table: Table[Any], ship: Ship, pose: Pose, lead: Clause, depth: int) -> list[Later]:
    enemies = table.enemies(ship)
    target = table.ships.get(lead.target or "")
    if lead.nearest and enemies:
        target = nearest_to(ship.model_copy(update={"pose": pose}), enemies)
    track: list[Point] = [pose.point]
    if lead.point:
        track += route(table.chart, pose.point, lead.point)
        arriving = bearing(*track[-2:]) if math.dist(*track[-2:]) > 0.5 else pose.heading
        pose = Pose(*lead.point, arriving if lead.heading is None else lead.heading)
    elif target and lead.verb is FACE:
        pose = Pose(*pose.point, bearing(pose.point, target.pose.point))
    elif target and lead.verb is not EVADE and not lead.least:
        off = float(lead.amount or 0) if lead.verb is KEEP else lead.gap or 0
        return [_toward(table, ship, pose, target, depth, off)] if target.in_play else []
    elif lead.verb is FACING:
        pose = Pose(*pose.point, float(lead.amount or 0))
    elif lead.verb.name == "withdraw":
        edge = table.fleets[ship.side].edge
        pose = Pose(*pose.point, OUTWARD[edge]).ahead(_FULL * ship.hull.length)
        track.append(pose.point)
    else:
        return []
    return [_later(table, ship, track, pose, depth, goal=lead.point)]


def _reckoned(ship: Ship, pose: Pose, leg: Clause) -> Pose:
    """A plotted leg, roughly."""
    verb, amount = leg.verb.name, leg.amount
    if turn := turn_of(leg):
        return pose.turned(turn)
    full = (_FULL - (verb == "back")) * ship.hull.length
    size = {"full": full, "half": full / 2}[amount] if isinstance(amount, str) else amount or 0
    return pose.ahead(-size if verb == "back" else size)


def _toward(
    table: Table[Any], ship: Ship, pose: Pose, target: Ship, depth: int, off: float = 0
) -> Later:
    track = [pose.point, *route(table.chart, pose.point, target.pose.point)]
    heading, short = bearing(*track[-2:]), off + ship.hull.radius + target.hull.radius
    track[-1] = toward(track[-1], heading, -min(short, math.dist(*track[-2:])))
    end = Pose(*track[-1], heading)
    return _later(table, ship, track, end, depth, target=target.code)


def _later(
    table: Table[Any],
    ship: Ship,
    track: list[Point],
    end: Pose,
    depth: int,
    goal: Point | None = None,
    target: str | None = None,
) -> Later:
    width, height = table.chart.width, table.chart.height

    def on_table(point: Point) -> Point:
        return stored((min(max(point[0], 0), width), min(max(point[1], 0), height)))

    end = Pose(*on_table(end.point), end.heading).stored()
    points = tuple(map(on_table, track))
    return Later(code=ship.code, track=points, end=end, depth=depth, goal=goal, target=target)
