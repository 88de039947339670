"""Areas shaded under the ships. Those of one side merge where they overlap."""

from collections.abc import Sequence

import shapely
from PIL import Image, ImageChops, ImageDraw
from shapely.geometry.base import BaseGeometry

from render.frame import PICTURE, VIEW, Frame
from render.palette import ALARM, INK, Colour, livery
from render.pen import Path, dashes, stroke
from rules.battle.scene import Zone
from rules.sea.geometry import TOLERANCE

# The opacity of the strongest zone, of 255. Any more, and a side's ships are lost in it.
DEEPEST = 84
# Pixels between the lines that hatch a danger.
HATCH = 22


def draw_zones(picture: Image.Image, zones: Sequence[Zone], frame: Frame) -> None:
    for side in dict.fromkeys(zone.side for zone in zones):
        ours = [zone for zone in zones if zone.side == side and len(zone.outline) > 2]
        ours.sort(key=lambda zone: zone.strength)
        colour = ALARM if side is None else livery(side).line
        _shade(picture, ours, frame, colour, hatched=side is None)
        # A dark side's outline is broken, to tell it from a light side's without hue.
        broken = side is not None and livery(side).trim != INK
        whole = _merged(ours, frame)
        rim = whole.boundary.buffer(2) if ours and not whole.is_empty else whole
        for strength in dict.fromkeys(zone.strength for zone in ours):
            band = _merged([zone for zone in ours if zone.strength == strength], frame)
            if not band.is_empty:
                stroke(picture, _pieces(band.boundary.difference(rim), broken), colour, 1.9, 150)
        if not whole.is_empty:
            stroke(picture, _pieces(whole.boundary, broken), colour, 3.2, 220)


def _shade(
    picture: Image.Image, zones: Sequence[Zone], frame: Frame, colour: Colour, hatched: bool
) -> None:
    """The strongest zone at each place decides its shade, so overlaps grow no darker."""
    mask = Image.new("L", PICTURE[2:])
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
    picture.paste(colour, box[:2], mask)


def _merged(zones: Sequence[Zone], frame: Frame) -> BaseGeometry:
    # Grown a little, or rounding would leave seams between zones that lie edge to edge.
    shapes = [shapely.make_valid(shapely.Polygon(frame.pixels(zone.outline))) for zone in zones]
    grown = [shape.buffer(TOLERANCE * frame.scale, join_style="mitre") for shape in shapes]
    return shapely.union_all(grown)


def _pieces(lines: BaseGeometry, broken: bool) -> list[Path]:
    """What is in view of some lines, in lengths short enough to draw on small patches."""
    pieces: list[Path] = []
    for line in shapely.get_parts(shapely.clip_by_rect(lines, *VIEW.grown(8))):
        path = list(line.segmentize(24).coords)
        if broken:
            pieces += dashes(path, 15, 10)
        else:
            pieces += [path[first : first + 3] for first in range(0, len(path) - 1, 2)]
    return pieces
