"""Steamers and hulks."""

import numpy as np

from render.hulls.deck import draw_deck, draw_ends, draw_towers
from render.hulls.look import Look
from render.palette import BRONZE, INK, IRON, IRON_LIT, OAR, PLANK, TIMBER, WHITE, Colour, mix
from render.pen import Pen, mirrored, oblong

STEAMER = mirrored([(1.0, 0), (0.56, 0.84), (-0.74, 0.84), (-1.0, 0.42)])
# No two planks of a hulk are the same length.
HULK = [
    *((1.0, 0.0), (0.8, 0.34), (0.84, 0.56), (0.62, 0.7), (0.6, 0.96), (0.1, 0.9), (0.06, 1.0)),
    *((-0.66, 0.94), (-0.82, 0.98), (-0.8, 0.5), (-0.78, -0.5), (-0.84, -0.94), (-0.36, -1.0)),
    *((-0.32, -0.9), (0.3, -0.98), (0.66, -0.92), (0.62, -0.66), (0.86, -0.54), (0.8, -0.3)),
]
# Where each turret stands, for each number of them.
TURRETS = ((), (0.4,), (0.4, -0.56), (0.42, 0.18, -0.56), (0.42, 0.18, -0.38, -0.62))
FUNNEL = -0.1


def draw_steamer(pen: Pen, look: Look) -> list[float]:
    draw_deck(pen, look, STEAMER, IRON)
    draw_ends(pen, look, [(0.97, 0), (0.62, 0.64), (0.68, 0)], [(-0.72, 0.56), (-0.9, 0.3)])
    for hand in (1, -1):
        _wheel(pen, look, (-0.38, 0.7 * hand, 0.18, 1.2 * hand), IRON_LIT)
    stations = TURRETS[min(max(look.silhouette.towers, 0), 4)]
    size = look.gear * (0.95 if len(stations) < 3 else 0.56)
    # The inner turrets come last, as their guns lie over the outer.
    for station in sorted(stations, key=abs, reverse=True):
        turret = pen.inset((station * look.hull.radius, 0), size, 0 if station > 0 else 180)
        for y in (-0.34, 0.34):
            turret.shape(oblong(0, y - 0.13, 1.65, y + 0.13), IRON, INK, look.edge * 0.7)
        turret.disc((0, 0), 1, INK)
        turret.disc((0, 0), 0.86, IRON_LIT)
        turret.disc((-0.15, 0), 0.4, IRON)
    funnel = pen.inset((FUNNEL * look.hull.radius, 0), look.gear * 0.72)
    for radius, colour in ((1, INK), (0.88, BRONZE), (0.62, INK)):
        funnel.disc((0, 0), radius, colour)
    return [*stations, FUNNEL]


def draw_hulk(pen: Pen, look: Look) -> list[float]:
    _wheel(pen, look, (-1.02, -0.66, -0.76, 0.66), OAR)
    draw_deck(pen, look, HULK, PLANK)
    for x, lean in ((-0.6, 0.05), (-0.3, -0.04), (0.04, 0.04), (0.36, -0.03)):
        seam = look.at([(x - lean, -0.9), (x + lean, 0.9)])
        pen.line(seam, mix(TIMBER, INK, 0.4), look.edge * 0.7)
    for hand in (1, -1):
        _wheel(pen, look, (-0.42, 0.84 * hand, 0.02, 1.2 * hand), OAR)
    for x, y, half in ((0.88, 0.6, 0.2), (0.88, -0.6, 0.2), (1.05, 0, 0.36)):
        tusk = [(x, y), (0.56, y + half), (0.62, y), (0.56, y - half)]
        pen.shape(look.at(tusk), WHITE, INK, look.edge * 0.7)
    return draw_towers(pen, look)


def _wheel(pen: Pen, look: Look, box: tuple[float, float, float, float], colour: Colour) -> None:
    aft, inner, fore, outer = box
    pen.shape(look.at(oblong(*box)), colour, INK, look.edge)
    paddles = min(max(round((fore - aft) * look.hull.radius / 0.11), 3), 6)
    for x in np.linspace(aft, fore, paddles + 1)[1:-1].tolist():
        pen.line(look.at([(x, inner), (x, outer)]), mix(colour, INK, 0.75), look.edge * 0.9)
