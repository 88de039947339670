"""Draw this turn's events. Large signs go under the hulls, and only slight ones over them."""

import math

from PIL import Image

from render import symbols
from render.map import missiles
from render.map.frame import Frame
from render.palette import EMBER, FLAME, FOAM, INK, MUTED, OAR, PAPER, TIMBER, WHITE
from render.pen import dashes, direction, polar, stamp, stroke
from rules.battle.display.scene import Mark, Scene
from rules.sea.geometry import Point


def draw_under(picture: Image.Image, scene: Scene, frame: Frame, falls: missiles.Falls) -> None:
    for mark in scene.marks:
        at, size = frame.pixel(mark.at), frame.symbol
        match mark.kind:
            case "ram" if mark.told:
                stamp(picture, symbols.burst(size * 2.2, FLAME, EMBER), at)
            case "ram":
                stamp(picture, symbols.burst(size * 1.5, MUTED, PAPER), at)
            case "bump":
                stamp(picture, symbols.ripples(size * 1.2, FOAM), at)
            case _ if _is_planned(mark, scene):
                missiles.draw_line_of_fire(picture, mark, frame)
    if not scene.preview:
        missiles.draw_flights(picture, falls, frame)


def draw_over(picture: Image.Image, scene: Scene, frame: Frame, falls: missiles.Falls) -> None:
    for mark in scene.marks:
        at, size = frame.pixel(mark.at), frame.symbol
        match mark.kind:
            case "swipe":
                stamp(picture, symbols.splinters(size * 0.95, WHITE if mark.told else MUTED), at)
            case "ram" if mark.told:
                stamp(picture, symbols.burst(size * 0.65 * frame.size**0.6, EMBER, WHITE), at)
            case "ram" | "bump":
                stamp(picture, symbols.ripples(size * 0.3, FOAM), at)
            case "grapple":
                _draw_grapple(picture, mark, scene, frame)
            case "tow":
                _draw_hawser(picture, mark, scene, frame)
            case _ if _is_planned(mark, scene):
                missiles.draw_aim(picture, mark, falls[mark], frame)
            case kind if kind in missiles.KINDS:
                missiles.draw_fall(picture, mark, falls[mark], frame)


def draw_melees(picture: Image.Image, scene: Scene, frame: Frame) -> None:
    """Just where they are fought, for a picture that has no layout to find them open water."""
    for mark in scene.marks:
        if mark.kind == "melee":
            stamp(picture, symbols.swords(frame.symbol), frame.pixel(mark.middle))


def _is_planned(mark: Mark, scene: Scene) -> bool:
    return mark.kind in missiles.KINDS and scene.preview


def _draw_grapple(picture: Image.Image, mark: Mark, scene: Scene, frame: Frame) -> None:
    """A rope with a hook at each end."""
    # A compass heading, read as a sprite's angle, lies across the ship.
    across = next((ship.pose.heading for ship in missiles.nearest(mark.at, scene.figures)), 0)
    rope, angle = _stretched(mark, frame, round(across) % 360, 0.65)
    stroke(picture, [rope], INK, 6)
    stroke(picture, [rope], OAR if mark.told else MUTED, 3)
    if mark.told:
        for tip, turn in zip(rope, (180, 0), strict=True):
            stamp(picture, symbols.grapnel(frame.symbol * 0.45, (angle + turn) % 360), tip)


def _draw_hawser(picture: Image.Image, mark: Mark, scene: Scene, frame: Frame) -> None:
    """A thick laid rope, with an eye at each end."""
    pair = frame.pixels(ship.pose.point for ship in missiles.nearest(mark.at, scene.figures))
    rope, _ = _stretched(mark, frame, direction(*pair) if len(pair) == 2 else 0, 0.9)
    stroke(picture, [rope], INK, 9)
    stroke(picture, [rope], OAR if mark.told else MUTED, 5.5)
    stroke(picture, dashes(rope, 1, 8), TIMBER, 3.4)
    for end in rope:
        stamp(picture, symbols.eye(frame.symbol * 0.22 + 2), end)


def _stretched(mark: Mark, frame: Frame, lie: int, least: float) -> tuple[list[Point], int]:
    """A rope and its angle, long enough to be seen when the hulls touch."""
    start, end = frame.pixels([mark.at, mark.to or mark.at])
    angle = lie if math.dist(start, end) < 2 else direction(start, end)
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    reach = max(math.dist(start, end) / 2, frame.symbol * least)
    return [polar(-reach, angle, middle), polar(reach, angle, middle)], angle
