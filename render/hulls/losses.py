"""Draw sinking ships, wrecks and wreckage."""

import math
import random

import numpy as np

from render.hulls import bases
from render.hulls.builds import draw_hull, lines
from render.hulls.look import Look
from render.palette import FOAM, INK, MUTED, OAR, PAPER, PLANK, SEA, TIMBER, mix
from render.pen import CLEAR, Pen, dashes, polar, veil


def draw_ripples(pen: Pen, look: Look) -> None:
    """Rings of foam round a ship that is settling."""
    length, beam = look.hull
    for spread, opacity in ((0.26, 0.35), (0.12, 0.7)):
        turns = np.linspace(0, math.tau, 41).tolist()
        x, y = length / 2 + spread, beam / 2 + spread * 1.5
        ripple = [(x * math.cos(turn), y * math.sin(turn)) for turn in turns]
        pen.line(ripple, veil(FOAM, opacity), look.edge * 1.2)


def draw_sinking(pen: Pen, look: Look) -> None:
    """Broken-backed, in rings of foam."""
    if look.silhouette.build == "base":
        square = [(x * 96, y * 96) for x, y in (*bases.SQUARE, bases.SQUARE[0])]
        for dash in dashes(square, 14, 10):
            pen.line(look.at([(x / 100, y / 100) for x, y in dash]), look.livery.line, 2)
        for berth, model in bases.models(pen, look):
            draw_sinking(berth, model)
        return
    draw_ripples(pen, look)
    drowned = look.livery._replace(
        colour=mix(look.livery.colour, SEA, 0.45), trim=mix(look.livery.trim, SEA, 0.45)
    )
    draw_hull(pen, look._replace(livery=drowned))
    _break(pen, look)
    for x, y, dx, dy in ((0.1, 1.4, 0.2, 0.3), (-0.4, -1.6, 0.2, 0.2), (0.3, -1.3, 0.1, -0.5)):
        pen.line(look.at([(x, y), (x + dx, y + dy)]), OAR, look.edge * 1.5)


def draw_wreck(pen: Pen, look: Look) -> None:
    """Keel and ribs, seen through the water."""
    if look.silhouette.build == "base":
        for berth, model in bases.models(pen, look):
            draw_wreck(berth, model)
        return
    pen.shape(lines(look), INK, MUTED, look.edge)
    pen.line(look.at([(-1, 0), (0.9, 0)]), MUTED, look.edge)
    for x in (-0.7, -0.45, 0.2, 0.45):
        pen.line(look.at([(x, -0.8), (x, 0.8)]), MUTED, look.edge)
    _break(pen, look)


def draw_wreckage(pen: Pen, look: Look) -> None:
    """Planks, casks and canvas, over just the water that they block."""
    patch = lines(look)
    pen.shape(patch, veil(FOAM, 0.26), veil(FOAM, 0.26), look.edge * 2)
    rim = [(x * look.scale, y * look.scale) for x, y in (*patch, patch[0])]
    for dash in dashes(rim, 3, 7):
        pen.line([(x / look.scale, y / look.scale) for x, y in dash], FOAM, max(look.edge, 2))
    chance, size = random.Random(3), look.gear
    sail = [(-1, -0.6), (0.2, -0.9), (1, -0.3), (0.5, 0.1), (0.8, 0.7), (-0.3, 0.5), (-0.8, 0.8)]
    pen.inset(look.at([(-0.2, -0.2)])[0], size * 1.1).shape(sail, PAPER, INK, look.edge * 0.6)
    for n, x in enumerate(np.linspace(-0.72, 0.62, 8).tolist()):
        centre = look.at([(x, chance.uniform(0.1, 0.5) * (-1) ** n)])[0]
        piece = pen.inset(centre, size * chance.uniform(0.8, 1.2), chance.uniform(-70, 70))
        if n % 4 == 2:
            piece.shape([polar(0.42, a) for a in range(0, 360, 30)], TIMBER, OAR, look.edge * 0.8)
        else:
            plank = [(-1, -0.2), (1.1, -0.2), (0.7, 0.02), (0.9, 0.2), (-1, 0.2)]
            piece.shape(plank, PLANK if n % 2 else OAR, INK, look.edge * 0.7)


def _break(pen: Pen, look: Look) -> None:
    crack = [(-0.04, -1.25), (-0.2, -0.4), (0.0, 0.2), (-0.18, 1.25)]
    pen.fill(look.at([*crack, *((x + 0.17, y) for x, y in reversed(crack))]), CLEAR)
