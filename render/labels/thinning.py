"""How much each label says. The thicker the crowd, the less, so that the ships stay in sight."""

import math
from collections.abc import Sequence

from render.labels.draw import Cut
from render.map.frame import WIDEST, Frame
from rules.battle.display.scene import Figure, Scene
from rules.sea.geometry import Point

# Past this many ships in view, labels shrink toward the least that a phone can show.
FEW = 10
# Past this many, they are that small, and lose their side's letter.
CROWD = 24
# Past this many, they shrink further, to no less than this share.
THRONG, SMALLEST = 60, 0.5
# Ships within this share of the picture's width compete for the same water.
ELBOW_ROOM = 0.09
# A ship with more such neighbours goes without her note: among a few, and in a crowd.
HEMMED_IN, HEMMED_IN_A_CROWD = 3, 0


def cuts_for(scene: Scene, ships: Sequence[Figure], frame: Frame) -> list[Cut]:
    count = len(ships)
    least = frame.picture.width / WIDEST
    size = 1 if count <= FEW else min(least * 1.15, 1) if count <= CROWD else least
    if count > THRONG:
        size *= max(SMALLEST, round(0.8 * math.sqrt(THRONG / count), 1))
        return [Cut(size, note=False, letter=False)] * count
    if clash := scene.close_up:
        aside = Cut(least, note=False)
        return [Cut(size) if ship.code in clash.ships else aside for ship in ships]
    reach = ELBOW_ROOM * frame.picture.width / frame.scale
    most = HEMMED_IN_A_CROWD if count > CROWD else HEMMED_IN
    points = [ship.pose.point for ship in ships]

    def has_room(ship: Figure, here: Point) -> bool:
        # A hollow badge and a white flag already say that she is out of the fight.
        if count > FEW and ship.state != "afloat" and not ship.note:
            return False
        return count <= FEW or sum(math.dist(here, other) < reach for other in points) <= most + 1

    return [Cut(size, has_room(*each), count <= CROWD) for each in zip(ships, points, strict=True)]
