"""Where everything that is free to move goes: insets, signs, numbers, labels and place names."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from render.labels.draw import Label
from render.labels.free_space import CELL, Ints, Obstacles, Room, astray, boxes_at, grown
from render.labels.place_names import Name, place_names
from render.labels.placing import place_labels
from render.labels.thinning import CROWD, cuts_for
from render.map import insets, missiles, plans, pointers
from render.map.crossings import overlap
from render.map.figures import is_base, is_ship, rim, shape
from render.map.frame import Box, Frame, frame_for
from render.pen import polar
from rules.battle.display.scene import Scene
from rules.sea.geometry import Hull, Point

# Pixels between an inset and the edge of the view.
INSET = 12
WARNING = 22
# The places tried for a sign: nine rings of eighteen.
_SIGN_REACHES = np.linspace(0, 1, 9).repeat(18)
_SIGN_WAYS = np.array([polar(1, turn - 90) for turn in range(0, 360, 20)] * 9).T.copy()


class Sign(NamedTuple):
    """A solid symbol, moved off the ships to the nearest open water."""

    kind: Literal["melee", "warning"]
    box: Box
    about: Point
    # Bases have room for a sign, and a block of them leaves no open water near.
    on_base: bool = False


class Layout(NamedTuple):
    frame: Frame
    scale: Box
    locator: Box | None
    signs: list[Sign]
    labels: list[Label]
    names: list[Name]
    numbers: list[pointers.Number]
    strays: list[pointers.Stray]


def lay_out(
    scene: Scene, frame: Frame | None = None, falls: missiles.Falls | None = None
) -> Layout:
    """The frame and the falls of shot are the scene's own, if they are known already."""
    frame = frame or frame_for(scene)
    obstacles = _obstacles(scene, frame, falls or missiles.falls(scene, frame))
    solid = obstacles.solid

    strays = pointers.place_strays(scene, frame, solid)
    locator = None
    if frame.crops(scene.chart):
        berth, clear = _berth(insets.locator_size(scene.chart), frame.view, obstacles, east=True)
        locator = berth if clear else None
    scale, _ = _berth(
        insets.scale_size(scene, frame), frame.view, obstacles, east=False, taken=locator
    )
    for box in filter(None, (locator, scale)):
        solid.take_box(box)

    # A close-up names all of its ships, even one that is now wreckage.
    close = scene.close_up.ships if scene.close_up else ()
    ships = [
        figure
        for figure in scene.figures
        if (is_ship(figure) or figure.code in close)
        and frame.view.holds(frame.pixel(figure.pose.point))
    ]
    # In a crowd, the fights' numbers stand for their melees.
    signs = _signs(scene, frame, obstacles, melees=len(ships) <= CROWD or not scene.clashes)
    numbers = pointers.place_numbers(scene, frame, obstacles)
    signs = [s for s in signs if not any(each.box.holds(s.box.centre) for each in numbers)]
    taken = [each.box for each in signs] + [each.box.grown(4) for each in numbers]
    labels = place_labels(ships, cuts_for(scene, ships, frame), frame, obstacles, taken)

    names = place_names(scene.chart, frame, obstacles, labels)
    return Layout(frame, scale, locator, signs, labels, names, numbers, strays)


def _obstacles(scene: Scene, frame: Frame, falls: missiles.Falls) -> Obstacles:
    solid, ghosts, marks = (Room(frame.picture) for _ in range(3))
    size = frame.symbol
    for feature in scene.chart.features:
        # A reef is small enough for one label to hide it.
        if feature.kind == "rocks":
            ghosts.take_shape(frame.pixels(feature.outline))
    for figure in scene.figures:
        room = marks if figure.state == "wreck" else solid
        room.take_shape(frame.pixels(rim(figure)))
        x, y = frame.pixel(figure.pose.point)
        if figure.silhouette.oars and figure.state == "afloat" and not is_base(figure):
            oars = Hull(figure.hull.length * 0.8, figure.hull.beam + 0.5)
            marks.take_shape(frame.pixels(rim(figure, hull=oars)))
        if figure.silhouette.masts and figure.rig == "set":
            sails = Hull(figure.hull.length * 0.7, figure.hull.beam * 1.3 + 0.3)
            ghosts.take_shape(frame.pixels(rim(figure, hull=sails)))
        if figure.wake:
            marks.take_path([*frame.pixels(figure.wake), (x, y)])
        if figure.state == "prize":
            x, y = frame.pixel(figure.pose.ahead(-0.7 * figure.hull.radius).point)
            ghosts.take_box(Box.around((x + size * 0.6, y - size), round(size * 1.3), size * 2))
        if figure.burning:
            ghosts.take_box(Box.around((x, y - size / 2), size, size * 2))
    for mark in scene.marks:
        if mark.to:
            marks.take_path(frame.pixels([mark.at, mark.to]))
        if fall := falls.get(mark):
            ghosts.take_box(Box.around(fall, 2 * size, 2 * size))
        end = Box.around(frame.pixel(mark.to or mark.at), size, size)
        marks.take_box(end.grown(size))
        ghosts.take_box(end.grown(size // 2) if mark.kind in ("ram", "swipe") else end)
    for room, moves in ((ghosts, scene.plans), (marks, scene.forecasts)):
        for plan, ship in plans.planned(scene, moves):
            marks.take_path(plans.track(plan, ship, frame))
            if plans.moves(plan, ship):
                room.take_shape(frame.pixels(rim(ship, plan.end)))
            if plan.goal:
                x, y = frame.pixel(plan.goal)
                room.take_box(Box.around((x, y - plans.PIN), plans.PIN * 2, plans.PIN * 3))
    for centre, radius in plans.target_rings(scene, frame):
        marks.take_shape([polar(radius, angle, centre) for angle in range(0, 360, 30)])
    return Obstacles(solid, ghosts, marks)


def _berth(
    size: tuple[int, int], view: Box, obstacles: Obstacles, east: bool, taken: Box | None = None
) -> tuple[Box, bool]:
    """The emptiest corner, or failing that a place along an edge. And is it clear of ships?"""
    boxes, off_corner = _berths(size, view, east)
    hides = obstacles.solid.covered(boxes) + obstacles.ghosts.covered(boxes)
    if taken:
        hides += taken.width * taken.height * overlap(boxes, taken, CELL)
    # Ships close by will want the room for their labels.
    crowds = obstacles.solid.covered(grown(boxes, 70)) + obstacles.marks.covered(boxes)
    best = np.lexsort((crowds, off_corner, hides))[0]
    return Box(*boxes[:, best].tolist()), not hides[best]


@lru_cache(maxsize=32)
def _berths(size: tuple[int, int], view: Box, east: bool) -> tuple[Ints, NDArray[np.bool_]]:
    """Boxes all round the view, and which of them are not in a corner."""
    width, height = size
    inner = view.grown(-INSET)
    xs = np.linspace(inner.left + width / 2, inner.right - width / 2, 13)[:: -1 if east else 1]
    ys = np.linspace(inner.bottom - height / 2, inner.top + height / 2, 9)
    corners = [(x, y) for y in ys[[0, -1]] for x in xs[[0, -1]]]
    edges = [(x, y) for y in ys[[0, -1]] for x in xs] + [(x, y) for x in xs[[0, -1]] for y in ys]
    places = corners + edges
    return boxes_at(np.array(places).T, width, height), np.arange(len(places)) >= len(corners)


def _signs(scene: Scene, frame: Frame, obstacles: Obstacles, melees: bool) -> list[Sign]:
    wanted: list[tuple[Literal["melee", "warning"], int, Point]] = []
    for mark in scene.marks:
        if mark.kind == "melee" and melees:
            wanted.append(("melee", max(frame.symbol, 17), frame.pixel(mark.middle)))
    wanted += [("warning", WARNING, frame.pixel(p.end.point)) for p in scene.plans if p.warning]
    bases = [shape(each) for each in scene.figures if is_base(each) and is_ship(each)]
    signs = []
    for kind, radius, about in wanted:
        if not frame.view.holds(about):
            continue
        here = frame.point(about)
        on_base = bool(bases and shapely.dwithin(bases, shapely.points(here), 0.1).any())
        box = Box.around(about, 2 * radius, 2 * radius)
        if not on_base:
            reaches = _SIGN_REACHES * (frame.scale * frame.size * 1.3 + radius)
            boxes = boxes_at(
                np.array(about)[:, None] + reaches * _SIGN_WAYS, 2 * radius, 2 * radius
            )
            hidden = 5 * obstacles.solid.covered_nearby(grown(boxes, -4))
            costs = (
                hidden
                + obstacles.ghosts.covered(boxes)
                + reaches / 3
                + 1000 * astray(boxes, frame.view)
            )
            box = Box(*boxes[:, costs.argmin()].tolist())
        signs.append(Sign(kind, box, about, on_base))
        obstacles.solid.take_box(signs[-1].box)
    return signs
