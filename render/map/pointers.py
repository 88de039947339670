"""What points at something: each fight's number, and the label of a ship that is out of view."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from render import symbols
from render.labels.draw import Cut, label_sprite
from render.labels.free_space import Obstacles, Room, astray, boxes_at, grown
from render.map.crossings import overlap
from render.map.figures import is_base
from render.map.frame import WIDEST, Box, Frame
from render.palette import INK, WHITE, livery
from render.pen import Pen, direction, polar, stamp, stroke
from render.text import Text
from rules.battle.display.scene import Clash, Figure, Scene
from rules.sea.geometry import Point

# A number's radius, in the widest picture.
RADIUS = 30
# Fights past this many are the least of a great battle, and would only hide it.
MOST_NUMBERS = 25
# The places tried for a number: ten rings of twenty-four, in its radii.
_REACHES = np.linspace(1.5, 9, 10).repeat(24)
_WAYS = np.array([polar(1, turn - 90) for turn in range(0, 360, 15)] * 10).T.copy()
ARROW = 22


class Number(NamedTuple):
    number: int
    box: Box
    about: Point


class Stray(NamedTuple):
    ship: Figure
    cut: Cut
    # It holds her label, and an arrow on the side where she lies.
    box: Box


def place_numbers(scene: Scene, frame: Frame, obstacles: Obstacles) -> list[Number]:
    """Each in the nearest open water to its fight, the worst fight choosing first."""
    radius, numbers = round(RADIUS * frame.picture.width / WIDEST), list[Number]()
    bases = any(map(is_base, scene.figures))
    hulls = np.array(frame.pixels(figure.pose.point for figure in scene.figures)).reshape(-1, 2)
    for clash in scene.clashes[:MOST_NUMBERS]:
        if not frame.view.holds(about := frame.pixel(clash.at)):
            continue
        if bases and (front := _front(clash, frame, 2 * radius, numbers)):
            numbers.append(Number(clash.number, front, front.centre))
            obstacles.solid.take_box(front)
            continue
        centres = np.array(about)[:, None] + radius * _REACHES * _WAYS
        boxes = boxes_at(centres, 2 * radius, 2 * radius)
        hidden = 5 * obstacles.solid.covered_nearby(grown(boxes, -2))
        hidden += obstacles.ghosts.covered(boxes)
        # Beside another fight's ship, it would be taken for hers.
        nearest = np.hypot(*(hulls.T[..., None] - centres[:, None])).argmin(axis=0)
        foreign = np.array([each.code not in clash.ships for each in scene.figures])[nearest]
        costs = hidden + 10 * _REACHES + 20 * foreign + 1e4 * astray(boxes, frame.view)
        numbers.append(Number(clash.number, Box(*boxes[:, costs.argmin()].tolist()), about))
        obstacles.solid.take_box(numbers[-1].box)
    for number in numbers:
        obstacles.ghosts.take_path([number.box.centre, number.about])
    return numbers


def _front(clash: Clash, frame: Frame, side: int, numbers: Sequence[Number]) -> Box | None:
    """Where two bases met. A block of them leaves no open water near."""
    for mark in clash.marks:
        box = Box.around(frame.pixel(mark.middle), side, side)
        free = all(math.dist(box.centre, other.box.centre) > side for other in numbers)
        if free and frame.view.grown(-side // 2).holds(box.centre):
            return box
    return None


def draw_stalks(picture: Image.Image, numbers: Sequence[Number]) -> None:
    """They go under the hulls."""
    stroke(picture, [[each.box.centre, each.about] for each in numbers], WHITE, 5)


def draw_numbers(picture: Image.Image, numbers: Sequence[Number]) -> None:
    for number, box, _ in numbers:
        stamp(picture, _disc(number, box.width // 2), box.centre)


@lru_cache(maxsize=96)
def _disc(number: int, radius: int) -> Image.Image:
    pen = Pen.sprite(2.3, 2.3, radius)
    pen.disc((0, 0), 1.12, INK)
    pen.disc((0, 0), 1, WHITE)
    disc = pen.finish()
    text = Text(str(number), round(radius * (1.6 if number < 10 else 1.3)))
    text.draw(disc, (disc.width / 2, disc.height / 2), INK, 0.5)
    return disc


def place_strays(scene: Scene, frame: Frame, solid: Room) -> list[Stray]:
    """At the edge of the view, as near as can be to where each lies beyond it."""
    if scene.focus or scene.close_up:
        return []
    cut, strays = Cut(frame.picture.width / WIDEST, note=False), list[Stray]()
    for ship in scene.figures:
        x, y = frame.pixel(ship.pose.point)
        if ship.state != "afloat" or frame.view.holds((x, y)):
            continue
        width, height = (side + 2 * ARROW for side in label_sprite(ship, cut=cut).size)
        left, top, right, bottom = frame.view.grown(-4)
        slides = np.arange(-400, 401, 10)
        upright = not left <= x <= right
        xs = np.clip(x + slides * (not upright), left + width / 2, right - width / 2)
        ys = np.clip(y + slides * upright, top + height / 2, bottom - height / 2)
        boxes = boxes_at(np.array([xs, ys]), width, height)
        costs = 100 * solid.covered_nearby(grown(boxes, -ARROW // 2)) + np.abs(slides)
        # Her arrow may touch a ship, but not another's arrow.
        costs += 10_000 * sum(overlap(boxes, other.box, 1) for other in strays)
        strays.append(Stray(ship, cut, Box(*boxes[:, costs.argmin()].tolist())))
        solid.take_box(strays[-1].box)
    return strays


def draw_strays(picture: Image.Image, strays: Sequence[Stray], frame: Frame) -> None:
    for ship, cut, box in strays:
        angle = direction(box.centre, frame.pixel(ship.pose.point))
        east, south = polar(1, angle)
        reach = 0.5 / max(abs(east) / box.width, abs(south) / box.height)
        tip = polar(min(reach, math.hypot(box.width, box.height) / 2 - 8), angle, box.centre)
        stamp(picture, symbols.arrowhead(ARROW, angle, livery(ship.side).line), tip)
        stamp(picture, label_sprite(ship, cut=cut), box.centre)
