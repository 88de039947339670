"""Labels that keep station on moving ships, and give way to each other."""

import math
from collections.abc import Sequence

import numpy as np

from render.labels.draw import Label, label_sprite
from render.labels.free_space import Room, astray, boxes_at
from render.map.crossings import overlap
from render.map.figures import is_base, is_ship, rim
from render.map.frame import Box, Frame
from render.pen import polar
from rules.battle.display.scene import Figure
from rules.sea.geometry import Floats

# The stations tried round a ship: rings of sixteen, this many label heights beyond her side.
_GAPS = np.array((0.8, 1.3, 2, 3)).repeat(16)
_WAYS = np.array([polar(1, 22.5 * n) for n in range(16)] * 4).T.copy()
# In pixels of leader: for each cell of a hull that is hidden, and for leaving a station at all.
ON_HULL, RESTLESS = 4, 25


class Riders:
    """Each label starts from the station that it has on the step's map, and moves if it must."""

    def __init__(self, labels: Sequence[Label], ends: Sequence[Figure], frame: Frame) -> None:
        self.frame = frame
        centres = {each.code: frame.pixel(each.pose.point) for each in ends}
        self.cuts = {label.code: label.cut._replace(note=False) for label in labels}
        self.stations: dict[str, Floats] = {
            label.code: np.subtract(_code_end(label), centres[label.code]) for label in labels
        }

    def labels(self, figures: Sequence[Figure]) -> list[Label]:
        """None touches another. A ship with no room near her goes without, for the moment."""
        frame, hulls = self.frame, Room(self.frame.picture)
        ships = [each for each in figures if is_ship(each)]
        for ship in ships:
            hulls.take_shape(frame.pixels(rim(ship)))
        # A ship that has left no label on the map is labelled like the others until she is gone.
        usual = next(iter(self.cuts.values()), None)
        placed: list[Label] = []
        taken = np.empty((4, 0, 1), np.int64)
        for ship in ships:
            centre, cut = frame.pixel(ship.pose.point), self.cuts.get(ship.code, usual)
            if not cut or not frame.view.holds(centre):
                continue
            width, height = label_sprite(ship, cut=cut).size
            beam = ship.hull.beam * frame.scale / 2
            station = self.stations.get(ship.code, np.zeros(2))
            offsets = np.c_[station, _WAYS * (beam + _GAPS * height)]
            boxes = boxes_at(offsets + np.c_[[*centre]], width, height)
            aboard = is_base(ship) & (np.hypot(*offsets) < beam)
            costs = np.hypot(*offsets) + np.hypot(*(offsets - station[:, None])) / 2
            costs += ON_HULL * hulls.covered(boxes) * ~aboard
            costs[1:] += RESTLESS
            costs[astray(boxes, frame.view) | overlap(boxes, taken, 1).any(axis=0)] = math.inf
            if costs[best := costs.argmin()] < math.inf:
                self.stations[ship.code] = offsets[:, best]
                box = Box(*boxes[:, best].tolist())
                leader = box.centre, box.centre if aboard[best] else centre
                placed.append(Label(ship.code, box, leader, False, cut))
                taken = np.concatenate([taken, boxes[:, best, None, None]], axis=1)
        return placed


def _code_end(label: Label) -> tuple[float, float]:
    """Roughly the middle of a label without its note, which lies away from the ship."""
    (x, y), reach = label.box.centre, label.box.height
    return min(max(x, label.leader[0][0] - reach / 2), label.leader[0][0] + reach / 2), y
