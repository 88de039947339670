"""A war as an animated GIF: each season's fleets sail, and then its chart stands."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from PIL import Image

from render import gif
from render.campaign import map as chart
from render.campaign import tokens
from render.campaign.waters import WIDTH, lane
from render.pen import along, length, stamp
from rules.campaign.view import View
from rules.game import Side
from rules.sea.geometry import Point

# In milliseconds: a season's sailing, and the pause on its fleets meeting.
_SAILING, _MEETING = 900, 1100
_MOST_FRAMES, _FRAMES_A_SEASON = 100, 8
_SCALE = 0.5


@dataclass(frozen=True)
class Voyage:
    side: Side
    ships: int
    # The places that it passes, from first to last. One alone, if it stays there.
    track: tuple[str, ...]


@dataclass(frozen=True)
class Scene:
    view: View
    moment: str
    # Said beside the pacts, such as a betrayal.
    notes: Sequence[str] = ()
    # Those of the season, if this is where its sailing ended.
    voyages: Sequence[Voyage] = ()


def draw_replay(scenes: Sequence[Scene], title: str, most_bytes: int) -> bytes:
    sailings = sum(bool(scene.voyages) for scene in scenes)
    between = min(_FRAMES_A_SEASON, _MOST_FRAMES // max(sailings, 1))
    return gif.fitted(partial(_gif, scenes, title), between, _SCALE, most_bytes)


def _gif(scenes: Sequence[Scene], title: str, between: int, scale: float) -> bytes:
    return gif.write_gif(_takes(scenes, title, between, scale))


def _takes(scenes: Sequence[Scene], title: str, between: int, scale: float) -> Iterator[gif.Take]:
    # Ports and names change little, and so do the places of the labels.
    names = chart.place_names(scenes[0].view)
    before: tuple[Image.Image, list[chart.Label]] | None = None
    # Every frame is of one size, so all have the line for politics or none has.
    political = any(scene.notes or scene.view.board.pacts for scene in scenes)
    for scene in scenes:
        view = scene.view
        labels = chart.lay_out(view, names, by_place=True)
        ground = chart.paint_ground(view, names.labels)
        fleets, notes = chart.with_fleets(ground.copy(), view, labels), scene.notes
        still = chart.headed(fleets, view, title, scene.moment, notes if political else None)
        size = round(WIDTH * scale), round(still.height * scale)
        shots: Iterator[gif.Shot] = iter(())
        if before and any(voyage.track[1:] for voyage in scene.voyages):
            sea = still.copy()
            sea.paste(before[0], (0, top := still.height - ground.height))
            shots = _sailing(gif.shrunk(sea, size), top, scene, (before[1], labels), between)
        yield gif.shrunk(still, size), _MEETING if view.board.open_battles else gif.STILL, shots
        before = ground, labels


def _sailing(
    sea: Image.Image, top: int, scene: Scene, labels: Sequence[list[chart.Label]], count: int
) -> Iterator[gif.Shot]:
    """Each fleet leaves its label's berth, follows the lanes, and comes to its new berth."""
    theatre, scale, spots = scene.view.book.theatre, sea.width / WIDTH, chart.spots(scene.view)
    start, end = ({(e.side, e.place): e.box.centre for e in each} for each in labels)
    fleets: list[tuple[Image.Image, list[Point]]] = []
    for voyage in scene.voyages:
        side, first, last = voyage.side, voyage.track[0], voyage.track[-1]
        lanes = [point for ends in pairwise(voyage.track) for point in lane(theatre, *ends)]
        path = [start.get((side, first), spots[first]), *lanes, end.get((side, last), spots[last])]
        chip = tokens.chip(side, side, voyage.ships)
        chip = gif.shrunk(chip, (math.ceil(chip.width * scale), math.ceil(chip.height * scale)))
        fleets.append(
            (chip, along(path, [length(path) * (n + 1) / (count + 1) for n in range(count)]))
        )
    for n in range(count):
        picture = sea.copy()
        for chip, points in fleets:
            stamp(picture, chip, (points[n][0] * scale, (points[n][1] + top) * scale))
        yield picture, _SAILING // count
