"""Draw square bases, each carrying a few model galleys."""

from collections.abc import Iterator

import numpy as np

from render.hulls.deck import draw_oars
from render.hulls.look import Look
from render.hulls.shapes import draw_galley
from render.palette import INK, SEA, WHITE, mix
from render.pen import Pen, mirrored, oblong
from rules.battle.display.scene import Silhouette
from rules.sea.geometry import Hull

SQUARE = oblong(-1, -1, 1, 1)
# A bar along the front edge, with a tooth at each corner.
FRONT = mirrored([(1, 1), (0.62, 1), (0.86, 0.78)])
# Forward, to starboard and askew, for each boat of a gaggle.
GAGGLE = (
    *((0.38, -0.3, -9), (0.26, 0.48, 12), (-0.5, -0.52, 8), (-0.5, 0.24, -10)),
    *((-0.08, 0.0, 0), (-0.3, 0.72, 5)),
)


def draw_base(pen: Pen, look: Look) -> list[float]:
    pen.fill(look.at(SQUARE), INK)
    # The dark seam lies inside the square, so that it shows between bases that touch.
    stand = pen.inset((0, 0), 1 - 1.6 / (look.hull.radius * look.scale + 2))
    colour = look.livery.colour
    stand.fill(look.at(SQUARE), look.livery.line)
    floor = mix(colour, SEA, 0.56) if look.livery.trim == INK else mix(colour, INK, 0.66)
    stand.fill(look.at(oblong(-0.95, -0.95, 0.95, 0.95)), floor)
    stand.fill(look.at(FRONT), WHITE)
    for berth, model in models(pen, look):
        draw_oars(berth, model)
        draw_galley(berth, model)
    return []


def models(pen: Pen, look: Look) -> Iterator[tuple[Pen, Look]]:
    """Each model, and a pen centred on her."""
    count = min(max(look.silhouette.models, 1), len(GAGGLE))
    ranks = np.linspace(-1, 1, 2 * count + 1)[1::2].tolist()
    places: list[tuple[float, float, float]]
    if count == 1:
        places, length = [(-0.06, 0, 0)], 1.66
        hull, build = Hull(1.4, 0.58), Silhouette(oars=9, banks=3, towers=2)
    elif look.silhouette.array == "ahead":
        places, length = [(rank * 0.88 - 0.05, 0, 0) for rank in ranks], 1.7 / count
        hull, build = Hull(1.4, 0.56), Silhouette(oars=7, banks=3)
    elif look.silhouette.array == "abreast":
        places, length = [(-0.08, rank * 0.9, 0) for rank in ranks], min(3.4 / count, 1.3)
        hull, build = Hull(1.4, 0.42), Silhouette(oars=7)
    else:
        places, length = list(GAGGLE[:count]), 0.7
        hull, build = Hull(1.4, 0.56), Silhouette(oars=4)
    size = length * look.hull.radius / hull.length
    model = Look(hull, build, look.livery, look.scale * size, look.heading)
    for forward, out, askew in places:
        yield pen.inset(look.at([(forward, out)])[0], size, askew), model
