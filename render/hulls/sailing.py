"""Round ships, cogs and galleons."""

import numpy as np

from render.hulls.deck import draw_castles, draw_deck, draw_ends, draw_towers
from render.hulls.look import Look, faired
from render.palette import INK, IRON_LIT, OAR, PLANK, TIMBER, WHITE, mix
from render.pen import Pen, mirrored, oblong

ROUND = faired(
    *((1.0, 0.0), (0.9, 0.3), (0.76, 0.6), (0.58, 0.83), (0.36, 0.96), (0.1, 1.0)),
    *((-0.3, 1.0), (-0.55, 0.95), (-0.75, 0.8), (-0.9, 0.6), (-0.98, 0.38), (-1.0, 0.15)),
)
COG = faired(
    *((1.0, 0.0), (0.78, 0.46), (0.52, 0.88), (0.2, 1.0), (-0.3, 1.0)),
    *((-0.62, 0.9), (-0.86, 0.56), (-0.92, 0.3)),
)
GALLEON = faired(
    *((0.86, 0.0), (0.74, 0.42), (0.56, 0.8), (0.3, 0.94), (-0.3, 0.94)),
    *((-0.7, 0.82), (-0.98, 0.66), (-1.0, 0.64)),
)


def draw_round(pen: Pen, look: Look) -> list[float]:
    for hand in (1, -1):
        steering_oar = [(-0.6, 0.8 * hand), (-1.0, 0.84 * hand), (-0.96, 1.04 * hand)]
        pen.shape(look.at(steering_oar), OAR, INK, look.edge * 0.6)
    draw_deck(pen, look, ROUND)
    foredeck = [(0.92, 0), (0.72, 0.55), (0.54, 0.78), (0.6, 0)]
    draw_ends(pen, look, foredeck, [(-0.72, 0.66), (-0.85, 0.5), (-0.95, 0.25)])
    return draw_towers(pen, look)


def draw_cog(pen: Pen, look: Look) -> list[float]:
    pen.shape(look.at(oblong(-1.02, -0.08, -0.85, 0.08)), OAR, INK, look.edge * 0.7)
    draw_deck(pen, look, COG, PLANK)
    strake = look.at([(x * 0.95, y * 0.87) for x, y in (*COG, COG[0])])
    pen.line(strake, mix(TIMBER, INK, 0.3), look.edge * 0.6)
    foredeck = [(0.94, 0), (0.7, 0.38), (0.5, 0.6), (0.56, 0)]
    draw_ends(pen, look, foredeck, [(-0.6, 0.62), (-0.76, 0.42), (-0.82, 0.2)])
    draw_castles(pen, look, 2 if look.silhouette.towers else 0)
    return []


def draw_galleon(pen: Pen, look: Look) -> list[float]:
    guns = min(max(round(look.hull.length * 2), 3), 6)
    for x in np.linspace(-0.5, 0.36, guns).tolist():
        barrels = look.at([(x, -1.12), (x, 1.12)])
        pen.line(barrels, INK, look.scale * 0.07 + look.edge * 1.4)
        pen.line(barrels, IRON_LIT, look.scale * 0.07)
    beakhead = [(1.06, 0), (0.78, 0.22), (0.7, 0.3)]
    pen.shape(look.at(mirrored(beakhead)), WHITE, INK, look.edge * 0.8)
    draw_deck(pen, look, GALLEON)
    foredeck = [(0.85, 0), (0.72, 0.4), (0.56, 0.7), (0.6, 0)]
    draw_ends(pen, look, foredeck, [(-0.76, 0.72), (-0.98, 0.6)])
    decks = (
        ([(-0.58, 0.8), (-1.0, 0.66)], mix(look.livery.colour, INK, 0.3)),
        ([(0.74, 0.2), (0.66, 0.5), (0.48, 0.68)], WHITE),
        ([(-0.8, 0.6), (-1.0, 0.54)], mix(look.livery.colour, INK, 0.6)),
    )
    for half, floor in decks[: look.silhouette.towers + (look.silhouette.towers > 1)]:
        walls = look.at(mirrored(half))
        pen.shape(walls, floor, INK, look.edge * 1.3)
        pen.line([*walls, walls[0]], PLANK, look.edge * 1.3)
    pen.line(look.at([(0.7, 0), (1.04, 0)]), TIMBER, look.edge * 1.2)
    return []
