"""The band above the map: title, moment, wind and each side's standing."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from render.labels.draw import badge
from render.palette import MUTED, PAPER, SEA, livery
from render.pen import Pen, mirrored, stamp
from render.text import Text
from rules.battle.display.scene import Banner, Scene

# The middles of the two lines.
LINES = (31, 79)
EDGE = 18
GAP = 18
# The title keeps this much, however many sides there are.
TITLE_ROOM = 300
LONGEST_NAME = 270
ROSE = 42


def draw_heading(picture: Image.Image, scene: Scene) -> None:
    wind = Text("calm") if scene.calm else Text("wind", face="RobotoMedium")
    shows_wind = scene.calm or scene.wind is not None
    wind_room = wind.width + 2 * ROSE + 10 + 2 * GAP if shows_wind else 0
    columns = [scene.banners[first : first + 2] for first in range(0, len(scene.banners), 2)]
    right = picture.width - EDGE
    room = (right - EDGE - TITLE_ROOM - wind_room) // max(len(columns), 1) - 2 * GAP
    for column in reversed(columns):
        right -= _draw_standings(picture, column, scene.score_unit, right, room) + 2 * GAP
    if shows_wind:
        middle = sum(LINES) / 2
        blows = None if scene.calm or scene.wind is None else round(scene.wind) % 360
        stamp(picture, _rose(blows), (right - ROSE, middle))
        wind.draw(picture, (right - 2 * ROSE - 10, middle), PAPER if scene.calm else MUTED, 1)
    room = right - wind_room - EDGE
    Text(scene.title, 46).fitted(room).draw(picture, (EDGE, LINES[0]), PAPER)
    Text(scene.moment, face="RobotoMedium").fitted(room).draw(picture, (EDGE, LINES[1]), MUTED)


def _draw_standings(
    picture: Image.Image, banners: Sequence[Banner], unit: str, right: int, room: int
) -> int:
    """Up to two sides, one above the other in a small table. Returns the width it took."""
    roomy = room > 480
    ships = [Text(f"{each.afloat}/{each.ships}{' afloat' if roomy else ''}") for each in banners]
    scores = [Text(f"{round(each.score, 3) + 0:g} {unit}").fitted(200) for each in banners]
    ships_width, score_width = (max(text.width for text in texts) for texts in (ships, scores))
    figures = ships_width + score_width + 2 * GAP
    name_room = min(room - figures - 34, LONGEST_NAME)
    names = [_name(banner, name_room) for banner in banners]
    widest = max(name.width for name in names)
    plates = [
        badge(name, livery(banner.side), padding=widest - name.width + 8)
        for name, banner in zip(names, banners, strict=True)
    ]
    plate_width = max(plate.width for plate in plates)
    for y, plate, afloat, score in zip(LINES, plates, ships, scores, strict=False):
        stamp(picture, plate, (right - figures - plate_width / 2, y))
        afloat.draw(picture, (right - score_width - GAP, y), MUTED, 1)
        score.draw(picture, (right, y), PAPER, 1)
    return figures + plate_width


def _name(banner: Banner, room: int) -> Text:
    """A side's letter stays, even when there is no room for its name."""
    name = Text(f"{banner.side} · {banner.name}").fitted(room)
    return name if any(map(str.isalnum, name.words[len(banner.side) :])) else Text(banner.side)


@lru_cache(maxsize=32)
def _rose(wind: int | None) -> Image.Image:
    pen = Pen.sprite(2, 2, ROSE, (wind or 0) - 90)
    pen.disc((0, 0), 1, SEA)
    pen.ring((0, 0), 1, MUTED, 2.5)
    if wind is None:
        # A ring within a ring, as on a weather chart.
        pen.ring((0, 0), 0.45, PAPER, 6)
    else:
        pen.fill(mirrored([(0.84, 0), (0.12, 0.5), (0.2, 0.15), (-0.76, 0.15)]), PAPER)
    return pen.finish()
