"""Each faction's laurels, season by season, as a graph."""

import math
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw

from render import palette
from render.campaign.waters import WIDTH
from render.labels.draw import badge
from render.palette import livery
from render.pen import stamp, stroke
from render.png import png
from render.text import Text
from rules.game import Side
from rules.sea.geometry import Point

_HEIGHT = 820
_LEFT, _TOP, _RIGHT, _BOTTOM = 100, 110, 980, 740
_ROW = 56


def draw_standings(seasons: Sequence[Mapping[Side, int]], names: Mapping[Side, str]) -> bytes:
    """`seasons` starts from before the first. A faction that has made peace is in no later one."""
    picture = Image.new("RGB", (WIDTH, _HEIGHT), palette.INK)
    Text("Laurels after each season", 46).draw(picture, (18, 40), palette.PAPER)
    most = max(1, *(amount for laurels in seasons for amount in laurels.values()))
    step = 5 * math.ceil(most / 25)

    def at(season: int, amount: int) -> Point:
        x = _LEFT + (_RIGHT - _LEFT) * season / (len(seasons) - 1)
        return x, _BOTTOM - (_BOTTOM - _TOP) * amount / most

    for amount in range(0, most + 1, step):
        y = at(0, amount)[1]
        ImageDraw.Draw(picture).line([(_LEFT, y), (_RIGHT, y)], palette.SEA, 3)
        Text(str(amount)).draw(picture, (_LEFT - 16, y), palette.MUTED, 1)
    for season in range(len(seasons) - 1, 0, -math.ceil(len(seasons) / 13)):
        Text(str(season)).draw(picture, (at(season, 0)[0], _BOTTOM + 42), palette.MUTED, 0.5)
    scores = {side: [each[side] for each in seasons if side in each] for side in names}
    floor = _TOP - _ROW
    for place, side in enumerate(sorted(names, key=lambda side: -scores[side][-1])):
        path, colour = [at(*each) for each in enumerate(scores[side])], livery(side).line
        # Names keep their order, apart and on the picture, however close the scores.
        floor = min(
            max(round(path[-1][1]), floor + _ROW), _BOTTOM - _ROW * (len(names) - place - 1)
        )
        out = len(path) < len(seasons)
        if not out:
            stroke(picture, [[path[-1], (_RIGHT + 34, floor)]], colour, 3)
        stroke(picture, [path], colour, 9)
        plate = badge(Text(names[side]).fitted(260), livery(side), out, padding=8)
        stamp(picture, plate, (_RIGHT + 36 + plate.width / 2, floor))
        score = Text(str(scores[side][-1]))
        score.draw(picture, (_RIGHT + 48 + plate.width, floor), palette.PAPER)
    return png(picture)
