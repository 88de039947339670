"""Galleys and longships."""

import numpy as np

from render.hulls.deck import draw_deck, draw_ends, draw_ram, draw_towers
from render.hulls.look import Look, faired
from render.palette import FLAME, INK, PAPER, TIMBER, WHITE
from render.pen import Pen, mirrored

GALLEY = faired(
    *((0.93, 0.0), (0.84, 0.3), (0.72, 0.58), (0.58, 0.8), (0.42, 0.94), (0.2, 1.0)),
    *((-0.3, 1.0), (-0.52, 0.95), (-0.7, 0.82), (-0.86, 0.62), (-0.96, 0.4), (-1.0, 0.18)),
)
LONGSHIP = faired(
    *((0.82, 0.0), (0.66, 0.36), (0.44, 0.76), (0.18, 0.96)),
    *((-0.22, 0.96), (-0.5, 0.76), (-0.74, 0.36), (-0.92, 0.02)),
)


def draw_galley(pen: Pen, look: Look) -> list[float]:
    draw_deck(pen, look, GALLEY)
    foredeck = [(0.92, 0), (0.72, 0.55), (0.54, 0.78), (0.6, 0)]
    draw_ends(pen, look, foredeck, [(-0.72, 0.66), (-0.85, 0.5), (-0.95, 0.25)])
    draw_ram(pen, look)
    return draw_towers(pen, look)


def draw_longship(pen: Pen, look: Look) -> list[float]:
    tail = look.at([(-0.8, 0), (-0.94, 0), (-1.0, 0.16), (-0.96, 0.34), (-0.9, 0.26)])
    pen.line(tail, INK, look.edge * 3.4)
    pen.line(tail, look.livery.line, look.edge * 1.6)
    draw_deck(pen, look, LONGSHIP)
    draw_ends(pen, look, [(0.8, 0), (0.5, 0.6), (0.54, 0)], [(-0.62, 0.48), (-0.88, 0.04)])
    _shields(pen, look)
    _dragon(pen.inset((look.hull.radius * 0.84, 0), look.gear * 1.05), look)
    return draw_towers(pen, look)


def _shields(pen: Pen, look: Look) -> None:
    radius = look.hull.beam * 0.125
    for n, x in enumerate(np.linspace(-0.54, 0.46, 7).tolist()):
        out = 0.96 - 1.05 * (x + 0.04) ** 2
        for centre in look.at([(x, out), (x, -out)]):
            pen.disc(centre, radius + look.edge * 0.6 / look.scale, INK)
            pen.disc(centre, radius, look.livery.colour if n % 2 else PAPER)
            pen.disc(centre, radius * 0.3, TIMBER)


def _dragon(pen: Pen, look: Look) -> None:
    pen.line([(0.8, 0), (1.3, 0)], FLAME, look.edge * 1.5)
    head = [(1.0, 0.16), (0.45, 0.3), (0.1, 0.56), (-0.72, 0.8), (-0.38, 0.3), (-1.0, 0.2)]
    pen.shape(mirrored(head), WHITE, INK, look.edge * 0.7)
    for hand in (1, -1):
        pen.fill([(0.36, 0.12 * hand), (0.02, 0.42 * hand), (-0.08, 0.14 * hand)], FLAME)
