"""What happened this turn. Large signs go under the hulls, and only slight ones over them."""

import math
from collections.abc import Sequence

import shapely
from PIL import Image

from render import symbols
from render.frame import Frame
from render.palette import EMBER, FLAME, FOAM, INK, MUTED, OAR, PAPER, WHITE
from render.pen import along, dashes, direction, polar, stamp, stroke
from rules.battle.scene import Figure, Mark
from rules.sea.geometry import Point


def draw_under(
    picture: Image.Image, marks: Sequence[Mark], figures: Sequence[Figure], frame: Frame
) -> None:
    for mark in marks:
        at, size = frame.pixel(mark.at), frame.symbol
        match mark.kind:
            case "ram" if mark.told:
                stamp(picture, symbols.burst(size * 2.2, FLAME, EMBER), at)
            case "ram":
                stamp(picture, symbols.burst(size * 1.5, MUTED, PAPER), at)
            case "bump":
                stamp(picture, symbols.ripples(size * 1.2, FOAM), at)
            case "shot" | "fire-shot":
                _draw_flight(picture, mark, figures, frame)


def draw_over(
    picture: Image.Image, marks: Sequence[Mark], figures: Sequence[Figure], frame: Frame
) -> None:
    for mark in marks:
        at, size = frame.pixel(mark.at), frame.symbol
        match mark.kind:
            case "swipe":
                stamp(picture, symbols.splinters(size * 0.95, WHITE if mark.told else MUTED), at)
            case "ram" if mark.told:
                stamp(picture, symbols.burst(size * 0.65, EMBER, WHITE), at)
            case "ram" | "bump":
                stamp(picture, symbols.ripples(size * 0.3, FOAM), at)
            case "shot" | "fire-shot" if mark.told:
                colours = (FLAME, EMBER) if mark.kind == "fire-shot" else (PAPER, WHITE)
                stamp(picture, symbols.burst(size * 0.62, *colours), fall(mark, figures, frame))
            case "grapple":
                _draw_grapple(picture, mark, figures, frame)


def _draw_flight(picture: Image.Image, mark: Mark, figures: Sequence[Figure], frame: Frame) -> None:
    """A hit is a solid arrow. A miss is dotted, and ends in a splash."""
    start, end = frame.pixel(mark.at), fall(mark, figures, frame)
    colour = FLAME if mark.kind == "fire-shot" else PAPER
    angle, size = direction(start, end), frame.symbol * 0.55
    if not mark.told:
        stroke(picture, dashes([start, end], 4, 9), colour, 3.2, 210)
        stamp(picture, symbols.ripples(size, FOAM), end)
    elif math.dist(start, end) > 2 * size:
        tip = polar(-size * 0.6, angle, end)
        stroke(picture, dashes([start, polar(-size, angle, tip)], 30, 0), colour, 3.2)
        stamp(picture, symbols.arrowhead(size * 1.2, angle, colour), tip)


def fall(mark: Mark, figures: Sequence[Figure], frame: Frame) -> Point:
    """Where a shot lands: on the near side of the ship aimed at, or short if it missed."""
    end = mark.to or mark.at
    flight = shapely.LineString([mark.at, end])
    target = _nearest(end, figures)
    if target and flight.length:
        hull = target.hull.at(target.pose)
        if hull.intersects(shapely.Point(end)):
            inside = flight.intersection(hull).length
            end = along([mark.at, end], [flight.length - inside])[0]
    short = 0 if mark.told else frame.symbol * 0.9
    return along(frame.pixels([end, mark.at]), [short])[0]


def _draw_grapple(
    picture: Image.Image, mark: Mark, figures: Sequence[Figure], frame: Frame
) -> None:
    """A rope with a hook at each end, stretched to be seen when the hulls touch."""
    start, end = frame.pixels([mark.at, mark.to or mark.at])
    angle = direction(start, end)
    if math.dist(start, end) < 1 and (ship := _nearest(mark.at, figures)):
        # A compass heading, read as a sprite's angle, lies across the ship.
        angle = round(ship.pose.heading) % 360
    middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    reach = max(math.dist(start, end) / 2, frame.symbol * 0.65)
    rope = [polar(-reach, angle, middle), polar(reach, angle, middle)]
    stroke(picture, [rope], INK, 6)
    stroke(picture, [rope], OAR if mark.told else MUTED, 3)
    if mark.told:
        for tip, turn in zip(rope, (180, 0), strict=True):
            stamp(picture, symbols.grapnel(frame.symbol * 0.45, (angle + turn) % 360), tip)


def _nearest(point: Point, figures: Sequence[Figure]) -> Figure | None:
    ships = (figure for figure in figures if figure.state != "wreck")
    return min(ships, key=lambda ship: math.dist(ship.pose.point, point), default=None)
