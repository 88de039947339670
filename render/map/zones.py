"""Areas shaded under the ships. Those of one side merge where they overlap."""

from collections.abc import Sequence
from itertools import groupby

import shapely
from PIL import Image, ImageChops, ImageDraw
from shapely.geometry.base import BaseGeometry

from render.map.frame import Box, Frame
from render.palette import ALARM, INK, Colour, livery
from render.pen import Path, dashes, stroke, tint
from rules.battle.display.scene import Zone
from rules.sea.geometry import TOLERANCE

# The opacity of the strongest zone, of 255. Any more, and a side's ships are lost in it.
DEEPEST = 84
# Pixels between the lines that hatch a danger.
HATCH = 22
# Past this many zones, the lines between their shades would be a tangle.
MOST_LINED = 18
# Past this many in several shades, such as a fleet's range bands, so would the line round them.
MOST_OUTLINED = 36
# In pixels.
STRIP = 128


def draw_zones(picture: Image.Image, zones: Sequence[Zone], frame: Frame) -> None:
    for side in dict.fromkeys(zone.side for zone in zones):
        ours = [zone for zone in zones if zone.side == side and len(zone.outline) > 2]
        ours.sort(key=lambda zone: zone.strength)
        colour = ALARM if side is None else livery(side).line
        _shade(picture, ours, frame, colour, hatched=side is None)
        # A dark side's outline is broken, to tell it from a light side's without hue.
        broken = side is not None and livery(side).trim != INK
        whole, contours = _merged(_outlined(ours), frame)
        if whole.is_empty:
            continue
        if len(contours) > 1:
            rim = whole.boundary.buffer(2, quad_segs=1)
            for contour in shapely.difference(contours, rim):
                stroke(
                    picture, _pieces(contour, frame.view, broken), colour, 1.9, 150, capped=False
                )
        stroke(picture, _pieces(whole.boundary, frame.view, broken), colour, 3.2, 220)


def _outlined(zones: Sequence[Zone]) -> Sequence[Zone]:
    shades = [zone.strength for zone in zones if zone.strength]
    tangled = len(shades) > MOST_OUTLINED and len(set(shades)) > 1
    return [zone for zone in zones if not zone.strength] if tangled else zones


def _shade(
    picture: Image.Image, zones: Sequence[Zone], frame: Frame, colour: Colour, hatched: bool
) -> None:
    """The strongest zone at each place decides its shade, so overlaps grow no darker."""
    mask = Image.new("L", picture.size)
    draw = ImageDraw.Draw(mask)
    for zone in zones:
        if zone.strength > 0:
            draw.polygon(frame.pixels(zone.outline), round(DEEPEST * min(zone.strength, 1)))
    if not (box := mask.getbbox()):
        return
    mask = mask.crop(box)
    if hatched:
        lines = Image.new("L", mask.size)
        for x in range(0, sum(mask.size), HATCH):
            ImageDraw.Draw(lines).line((x, 0, x - mask.height, mask.height), 255, 5)
        mask = ImageChops.add(mask, ImageChops.multiply(mask, lines))
    # Blending takes as long where the mask is empty, so each strip is cut down to what it holds.
    for top in range(0, mask.height, STRIP):
        for left in range(0, mask.width, 2 * STRIP):
            strip = mask.crop((left, top, left + 2 * STRIP, top + STRIP))
            if held := strip.getbbox():
                corner = box[0] + left + held[0], box[1] + top + held[1]
                tint(picture, colour, corner, strip.crop(held))


def _merged(zones: Sequence[Zone], frame: Frame) -> tuple[BaseGeometry, list[BaseGeometry]]:
    """All of them as one shape in pixels, and the lines where one shade gives way to the next."""
    whole: BaseGeometry = shapely.Polygon()
    contours = []
    shade = float if len(zones) <= MOST_LINED else bool
    for strength, alike in groupby(reversed(zones), lambda zone: shade(zone.strength)):
        shapes = shapely.make_valid([shapely.polygons(frame.pixels(z.outline)) for z in alike])
        # Grown a little, or rounding would leave seams between zones that lie edge to edge.
        band = shapely.union_all(shapes)
        grown = band.buffer(TOLERANCE * frame.scale, join_style="mitre").simplify(0.3)
        if not grown.is_empty:
            whole = whole.union(grown)
            # A zone with no shade has only its line, which must show across the others.
            contours.append((whole if strength else grown).boundary)
    return whole, contours


def _pieces(lines: BaseGeometry, view: Box, broken: bool) -> list[Path]:
    """What is in view of some lines, in lengths short enough to draw on small patches."""
    pieces: list[Path] = []
    for line in shapely.get_parts(shapely.clip_by_rect(lines, *view.grown(8))):
        path = shapely.get_coordinates(line.segmentize(40)).tolist()
        if broken:
            pieces += dashes(path, 15, 10)
        else:
            pieces += [path[first : first + 5] for first in range(0, len(path) - 1, 4)]
    return pieces
