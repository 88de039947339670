"""A battle as an animated GIF: ships sail along their wakes, and then the turn's map stands."""

import math
import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from PIL import Image

from render import gif
from render.labels import draw
from render.labels.riding import Riders
from render.map import grid, marks, missiles, ships
from render.map.chart import draw_sea
from render.map.draw import paint_map
from render.map.figures import is_ship
from render.map.frame import SHAPES, Box, Frame, frame_for
from render.map.heading import draw_heading
from render.map.layout import lay_out
from render.map.motion import moments
from rules.battle.display.scene import Scene

# In milliseconds: one go's movement, and a rest after one side's go.
MOVING, REST = 1000, 900
# A long battle or a big fleet gets fewer frames to a turn, to bound the work.
_MOST_FRAMES = 120
_MOST_HULLS = 4000
_FRAMES_A_TURN = 12
_FRAMES_A_GO = 7
# Past `_MOST_FRAMES` maps, or this many ships on them all, only some of the maps are shown.
_MOST_STILL_HULLS = 6000


def most_maps(scenes: Sequence[Scene]) -> int:
    """How many of the scenes after the first a replay can show. It spaces them evenly."""
    return min(_MOST_FRAMES, _MOST_STILL_HULLS // len(scenes[-1].figures))


def draw_replay(scenes: Sequence[Scene], most_bytes: int) -> bytes:
    """From the first scene through the others. It gives up motion, and then size, to fit."""
    frames = min(_MOST_FRAMES, _MOST_HULLS // len(scenes[-1].figures))
    goes = max(len(scene.bounds) for scene in scenes[1:])
    wanted = max(2 * _FRAMES_A_TURN, _FRAMES_A_GO * goes) if goes > 1 else _FRAMES_A_TURN
    between = min(wanted, frames // (len(scenes) - 1))
    scale = 0.5 if scenes[3:] else 0.75
    most, last = most_maps(scenes), len(scenes) - 1
    if last > most:
        scenes = [scenes[math.ceil(n * last / most)] for n in range(most + 1)]
    return gif.fitted(partial(_gif, scenes), between, scale, most_bytes)


def _gif(scenes: Sequence[Scene], between: int, scale: float) -> bytes:
    shape = statistics.mode(_frame(*pair, SHAPES).picture for pair in pairwise(scenes))
    size = round(shape.width * scale), round(shape.height * scale)

    def take(before: Scene, after: Scene) -> gif.Take:
        frame = _frame(before, after, [shape])
        shots = (
            (gif.shrunk(picture, size), REST if rests else MOVING // min(between, _FRAMES_A_TURN))
            for picture, rests in _moving(before, after, frame, between)
        )
        return gif.shrunk(paint_map(after, frame), size), gif.STILL, shots

    return gif.write_gif(take(*pair) for pair in pairwise(scenes))


def _frame(before: Scene, after: Scene, shapes: Sequence[Box]) -> Frame:
    """Every ship stays in view, from where she starts to where she ends."""
    starts = [each.pose.point for each in before.figures if each.state == "afloat"]
    paths = [p for each in after.figures if is_ship(each) for p in (*each.wake, each.pose.point)]
    return frame_for(after, shapes, starts + paths)


def _moving(
    before: Scene, after: Scene, frame: Frame, count: int
) -> Iterator[tuple[Image.Image, bool]]:
    """Each picture, and whether the film rests on it."""
    if not (shown_at := list(moments(before, after, count))):
        return
    riders = Riders(lay_out(after, frame).labels, after.figures, frame)
    sea = draw_sea(after.chart, frame)
    grid.draw_grid(sea, after.chart, frame)
    for scene, rests in shown_at:
        picture, shown, falls = (
            sea.copy(),
            ships.in_view(scene, frame),
            missiles.falls(scene, frame),
        )
        figures, labels = {each.code: each for each in scene.figures}, riders.labels(scene.figures)
        ships.draw_water(picture, scene, frame, shown)
        marks.draw_under(picture, scene, frame, falls)
        draw.draw_leaders(picture, labels, figures, frame.scale, crowded=False)
        ships.draw_ships(picture, ships.models(frame, shown))
        marks.draw_over(picture, scene, frame, falls)
        marks.draw_melees(picture, scene, frame)
        draw.draw_labels(picture, labels, figures)
        grid.draw_border(picture, scene.chart, frame)
        draw_heading(picture, scene)
        yield picture, rests
