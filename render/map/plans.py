"""Draw a preview's planned moves, and its guesses at the enemy's."""

import math
from collections.abc import Iterator

from PIL import Image

from render import symbols
from render.hulls import sprites
from render.hulls.look import Look
from render.map.figures import is_base
from render.map.frame import Frame
from render.palette import PAPER, livery
from render.pen import along, dashes, direction, faded, length, stamp, stroke
from rules.battle.display.scene import Figure, Later, Plan, Scene
from rules.sea.geometry import TOLERANCE, Point, turn_between

PIN = 20
FAINT = 0.42
# The opacity of the ghost of a ship that moves unordered.
ADRIFT = 0.7
# Of the parts of a plan that are for later turns, by how far off they are.
LATER = (0.62, 0.48, 0.38)


def planned(scene: Scene, plans: tuple[Plan, ...]) -> Iterator[tuple[Plan, Figure]]:
    figures = {figure.code: figure for figure in scene.figures}
    return ((plan, figures[plan.code]) for plan in plans if plan.code in figures)


def moves(plan: Plan, ship: Figure) -> bool:
    turn = abs(turn_between(ship.pose.heading, plan.end.heading))
    return math.dist(plan.end.point, ship.pose.point) > TOLERANCE or turn > 0.5


def track(plan: Plan, ship: Figure, frame: Frame) -> list[Point]:
    return frame.pixels((ship.pose.point, *plan.track, plan.end.point))


def targets(scene: Scene) -> list[Figure]:
    codes = {plan.target for plan in scene.plans}
    return [figure for figure in scene.figures if figure.code in codes]


def target_rings(scene: Scene, frame: Frame) -> list[tuple[Point, float]]:
    return [
        (frame.pixel(figure.pose.point), figure.hull.radius * frame.scale + 9)
        for figure in targets(scene)
        if not is_base(figure)
    ]


def draw_plans(picture: Image.Image, scene: Scene, frame: Frame) -> None:
    figures = {figure.code: figure for figure in scene.figures}
    for stage in scene.later:
        _draw_later(picture, stage, figures, frame)
    for code in dict.fromkeys(stage.target for stage in scene.later if stage.target):
        ring = symbols.sight(figures[code].hull.radius * frame.scale + 9)
        stamp(picture, faded(ring, LATER[1]), frame.pixel(figures[code].pose.point))
    for plans, opacity in ((scene.forecasts, FAINT), (scene.plans, 1)):
        for plan, ship in planned(scene, plans):
            if moves(plan, ship):
                look = Look.of(ship, frame.scale, plan.end.heading)
                ghost = sprites.ghost(look, min(opacity, ADRIFT if plan.unordered else 1))
                stamp(picture, ghost, frame.pixel(plan.end.point))
            _draw_track(picture, plan, ship, frame, opacity)
            if plan.goal:
                onward = frame.pixels([plan.end.ahead(ship.hull.radius).point, plan.goal])
                stroke(picture, dashes(onward, 1, 12), livery(ship.side).line, 3.5, 170)
    for centre, radius in target_rings(scene, frame):
        stamp(picture, symbols.sight(radius), centre)


def draw_goals(picture: Image.Image, scene: Scene, frame: Frame) -> None:
    # A ring round a base would be hidden by her neighbours, so she is marked from above.
    for base in filter(is_base, targets(scene)):
        corners = symbols.brackets(base.hull.radius * frame.scale - 3, round(base.pose.heading))
        stamp(picture, corners, frame.pixel(base.pose.point))
    for plan, ship in planned(scene, scene.plans):
        if plan.goal:
            stamp(picture, symbols.pin(PIN, livery(ship.side).line), frame.pixel(plan.goal))


def _draw_later(
    picture: Image.Image, stage: Later, figures: dict[str, Figure], frame: Frame
) -> None:
    """A solid line, so that it is not taken for this turn's track or for a guess at the enemy's."""
    ship, opacity = figures[stage.code], LATER[min(stage.depth, len(LATER)) - 1]
    colour, path = livery(ship.side).line, frame.pixels(stage.track)
    if not stage.target:
        ghost = sprites.ghost(Look.of(ship, frame.scale, stage.end.heading), opacity)
        stamp(picture, ghost, frame.pixel(stage.end.point))
    size = frame.symbol * 0.7
    tip = length(path) - (0 if stage.target else ship.hull.radius * frame.scale) if path[1:] else 0
    if tip > size:
        line = along(path, [*range(0, round(tip - size), 6), tip - size])
        stroke(picture, [line], colour, 5, round(255 * opacity))
        neck, point = along(path, [tip - size, tip])
        stamp(picture, symbols.arrowhead(size, direction(neck, point), colour, opacity), point)


def _draw_track(
    picture: Image.Image, plan: Plan, ship: Figure, frame: Frame, opacity: float
) -> None:
    path = track(plan, ship, frame)
    run, size = length(path), frame.symbol * (0.85 if opacity == 1 else 0.6)
    if run < 2:
        return
    # The arrow stops at the ghost's stern, unless the move is too short to leave it room.
    radius = ship.hull.radius * frame.scale
    tip = run - radius if run > 2 * radius + size else run
    colour = livery(ship.side).line
    if plan.unordered and opacity == 1:
        _draw_drift(picture, path, tip, size * 0.75)
        return
    for start, end in dashes(path, *((14, 13) if opacity == 1 else (6, 10)), tip - size - 4):
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        stamp(
            picture,
            symbols.dash(6 * round(direction(start, end) / 6) % 180, colour, opacity),
            middle,
        )
    neck, point = along(path, [tip - size, tip])
    stamp(picture, symbols.arrowhead(size, direction(neck, point), colour, opacity), point)


def _draw_drift(picture: Image.Image, path: list[Point], tip: float, size: float) -> None:
    """A file of chevrons, in no side's colour since nobody chose it."""
    for distance in range(round(tip - size / 2), -1, -round(size * 1.9)):
        behind, here = along(path, [distance - 2, distance + 2])
        stamp(picture, symbols.chevron(size, direction(behind, here), PAPER), here)
