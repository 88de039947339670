"""A battle as an animated GIF: ships sail along their wakes, and then the turn's map stands."""

import math
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import accumulate, pairwise

from PIL import Image

from render.labels import draw
from render.map import grid, ships
from render.map.chart import draw_sea
from render.map.draw import paint_map
from render.map.frame import PICTURE, Box
from render.map.heading import draw_heading
from render.map.layout import Layout, lay_out
from rules.battle.display.scene import Figure, Scene
from rules.sea.geometry import Pose

# In milliseconds: one turn's movement, a pause on its map, and the pause at the end.
MOVING, STILL, LAST = 1000, 1600, 4000
# A long battle or a big fleet gets fewer frames to a turn, to bound the work.
_MOST_FRAMES = 120
_MOST_HULLS = 4000
_FRAMES_A_TURN = 12
# Past `_MOST_FRAMES` maps, or this many ships on them all, only some of the maps are shown.
_MOST_STILL_HULLS = 6000


def most_maps(scenes: Sequence[Scene]) -> int:
    """How many of the scenes after the first a replay can show. It spaces them evenly."""
    return min(_MOST_FRAMES, _MOST_STILL_HULLS // len(scenes[-1].figures))


def draw_replay(scenes: Sequence[Scene], most_bytes: int) -> bytes:
    """From the first scene through the others. It gives up motion, and then size, to fit."""
    frames = min(_MOST_FRAMES, _MOST_HULLS // len(scenes[-1].figures))
    between = min(_FRAMES_A_TURN, frames // (len(scenes) - 1))
    scale = 0.5 if scenes[3:] else 0.75
    most, last = most_maps(scenes), len(scenes) - 1
    if last > most:
        scenes = [scenes[math.ceil(n * last / most)] for n in range(most + 1)]
    while len(gif := _gif(scenes, between, scale)) > most_bytes:
        between, scale = (between // 3, scale) if between else (0, scale * 0.7)
    return gif


def _gif(scenes: Sequence[Scene], between: int, scale: float) -> bytes:
    size = round(PICTURE.width * scale), round(PICTURE.height * scale)
    frames: list[Image.Image] = []
    times: list[int] = []
    for before, after in pairwise(scenes):
        still = paint_map(after).resize(size, Image.Resampling.HAMMING)
        # One palette for the turn lets the file leave out each pixel that stays the same.
        colours = still.quantize(255, Image.Quantize.FASTOCTREE)
        for picture in _moving(before, after, between):
            small = picture.resize(size, Image.Resampling.HAMMING)
            frames.append(small.quantize(palette=colours, dither=Image.Dither.NONE))
            times.append(MOVING // between if frames[1:] else STILL)
        frames.append(still.quantize(palette=colours, dither=Image.Dither.NONE))
        times.append(STILL)
    file, durations = BytesIO(), [*times[:-1], LAST]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _moving(before: Scene, after: Scene, count: int) -> Iterator[Image.Image]:
    """Ships keep their old state until they arrive, so that nothing is given away early."""
    ends = {figure.code: figure for figure in after.figures}
    if not count or not any(_moved(each, ends.get(each.code)) for each in before.figures):
        return
    layout = lay_out(after)
    sea = draw_sea(after.chart, layout.frame)
    grid.draw_grid(sea, after.chart, layout.frame)
    for n in range(count):
        share = (1 - math.cos(math.pi * n / count)) / 2
        figures = tuple(_part_way(each, ends.get(each.code), share) for each in before.figures)
        scene = before.model_copy(update={"figures": figures, "moment": _under_way(after)})
        picture = sea.copy()
        shown = ships.in_view(scene, layout.frame)
        ships.draw_water(picture, scene, layout.frame, shown)
        now = {figure.code: figure for figure in figures}
        riding = list(_riding(layout, now, ends))
        draw.draw_leaders(picture, riding, now, layout.frame.scale, crowded=False)
        ships.draw_ships(picture, ships.models(layout.frame, shown))
        draw.draw_leaders(picture, riding, now, layout.frame.scale, crowded=True)
        draw.draw_labels(picture, riding, now)
        grid.draw_border(picture, scene.chart, layout.frame)
        draw_heading(picture, scene)
        yield picture


def _under_way(after: Scene) -> str:
    return after.moment.replace("after", "during")


def _moved(start: Figure, end: Figure | None) -> bool:
    """A unit that attacks and recoils may end just where she began."""
    return end is not None and (end.pose != start.pose or end.wake not in ((), start.wake))


def _part_way(start: Figure, end: Figure | None, share: float) -> Figure:
    settled = {"state": "wreck"} if start.state == "sinking" else {}
    if end is None or not _moved(start, end):
        return start.model_copy(update={"wake": (), **settled})
    wake = end.wake
    if start.wake and wake[: len(start.wake)] == start.wake:
        # A turn of two steps keeps the first one's wake.
        wake = wake[len(start.wake) :]
    path = [start.pose.point, *wake, end.pose.point]
    run = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(path))]
    gone = share * run[-1]
    leg = min(sum(mark <= gone for mark in run), len(path) - 1)
    (ax, ay), (bx, by) = path[leg - 1], path[leg]
    part = (gone - run[leg - 1]) / (run[leg] - run[leg - 1] or 1)
    swing = (end.pose.heading - start.pose.heading + 180) % 360 - 180
    # Ships mostly turn first and then run.
    heading = start.pose.heading + swing * min(1, 2 * share)
    pose = Pose(ax + (bx - ax) * part, ay + (by - ay) * part, heading).stored()
    return start.model_copy(update={"pose": pose, "wake": tuple(path[:leg]), **settled})


def _riding(layout: Layout, now: draw.Figures, ends: draw.Figures) -> Iterator[draw.Label]:
    """Each label keeps the place beside its ship that it has on the turn's map."""
    for label in layout.labels:
        if figure := now.get(label.code):
            (x, y), (ex, ey) = layout.frame.pixels([figure.pose.point, ends[label.code].pose.point])
            head, tail, centre = (
                (px + x - ex, py + y - ey) for px, py in (*label.leader, label.box.centre)
            )
            width, height = draw.label_sprite(figure).size
            # It may be shorter than it will be, with no note yet.
            across = min(max(centre[0], head[0] - width / 2), head[0] + width / 2)
            box = Box.around((across, centre[1]), width, height)
            yield label._replace(box=box, leader=(head, tail))
