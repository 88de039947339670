"""The outline and drawing of the hulls that only fantasy fleets have."""

import numpy as np

from render.hulls.deck import draw_castles, draw_deck, draw_ends
from render.hulls.look import Look, faired
from render.hulls.shapes import GALLEON, draw_bare_galley
from render.palette import (
    BRONZE,
    EMBER,
    FLAME,
    INK,
    IRON,
    IRON_LIT,
    PAPER,
    PLANK,
    WHITE,
    Colour,
    mix,
)
from render.pen import Pen, mirrored, oblong

_OBSIDIAN = (58, 40, 84)
_AMETHYST = (186, 150, 232)
_SCALES = (70, 168, 140)

SUBMARINE = faired((1.0, 0.0), (0.9, 0.6), (0.6, 1.0), (-0.4, 1.0), (-0.75, 0.6), (-0.92, 0.15))
SWAN = faired((1.0, 0.0), (0.7, 0.3), (0.3, 0.84), (-0.2, 1.0), (-0.6, 0.8), (-0.92, 0.2))
ARK = mirrored(
    [
        *((1.04, 0), (0.7, 0.36), (0.78, 0.72), (0.46, 0.72), (0.36, 1.06), (0.1, 0.84)),
        *((-0.2, 1.08), (-0.38, 0.84), (-0.76, 1.0), (-0.76, 0.56), (-1.02, 0.42), (-0.9, 0)),
    ]
)
SERPENT = faired((0.6, 0.0), (0.46, 0.6), (0.16, 1.0), (-0.4, 0.96), (-0.7, 0.5), (-0.8, 0.1))


def draw_carrack(pen: Pen, look: Look) -> list[float]:
    """A knight's ship: battlemented, with shields hung along her sides."""
    draw_deck(pen, look, GALLEON, PLANK)
    draw_ends(
        pen, look, [(1.02, 0), (0.72, 0.4), (0.56, 0.66), (0.6, 0)], [(-0.76, 0.6), (-0.9, 0.5)]
    )
    for n, x in enumerate(np.linspace(-0.44, 0.36, 4).tolist()):
        for hand in (1, -1):
            shield = [(-0.09, 0.72), (0.09, 0.72), (0.09, 1.0), (0, 1.2), (-0.09, 1.0)]
            hung = look.at([(x + along, out * hand) for along, out in shield])
            pen.shape(hung, EMBER if n % 2 else WHITE, INK, look.edge * 0.7)
    draw_castles(pen, look, look.silhouette.towers)
    return []


def draw_gunboat(pen: Pen, look: Look) -> list[float]:
    draw_bare_galley(pen, look)
    barrel = [(1.04, 0.34), (0.92, 0.34), (0.9, 0.26), (-0.2, 0.44), (-0.32, 0.2)]
    pen.shape(look.at(mirrored(barrel)), IRON, INK, look.edge)
    for x in (0.05, 0.5):
        pen.fill(look.at(oblong(x, -0.34, x + 0.08, 0.34)), BRONZE)
    return [0.3]


def draw_bomb(pen: Pen, look: Look) -> list[float]:
    draw_bare_galley(pen, look)
    mortar = pen.inset((look.hull.radius * 0.12, 0), look.hull.beam * 0.44)
    for radius, colour in ((1, INK), (0.9, IRON_LIT), (0.7, BRONZE), (0.52, INK)):
        mortar.disc((0, 0), radius, colour)
    return [0.12]


def draw_submarine(pen: Pen, look: Look) -> list[float]:
    pen.shape(
        look.at(mirrored([(-0.62, 0), (-0.9, 1.1), (-1.02, 1.1), (-0.92, 0)])),
        BRONZE,
        INK,
        look.edge,
    )
    draw_deck(pen, look, SUBMARINE, IRON)
    pen.fill(look.at(mirrored([(0.97, 0), (0.86, 0.5), (0.66, 0.76), (0.7, 0)])), WHITE)
    tower = pen.inset((look.hull.radius * 0.1, 0), look.hull.beam * 0.4)
    for radius, colour in ((1, INK), (0.86, BRONZE), (0.5, IRON_LIT)):
        tower.disc((0, 0), radius, colour)
    return [0.1]


def draw_swan(pen: Pen, look: Look) -> list[float]:
    """Slender and white, with wings swept back from her quarters."""
    for hand in (1, -1):
        wing = [(-0.1, 0.9), (-0.5, 1.4), (-1.0, 1.5), (-0.76, 1.1), (-0.92, 0.9), (-0.6, 0.5)]
        pen.shape(look.at([(x, y * hand) for x, y in wing]), WHITE, INK, look.edge * 0.7)
    draw_deck(pen, look, SWAN, WHITE)
    pen.shape(look.at(mirrored([(1.08, 0), (0.8, 0.3), (0.68, 0)])), EMBER, INK, look.edge * 0.6)
    if not look.silhouette.towers:
        return []
    _spire(pen, look, -0.76, PAPER, EMBER)
    return [-0.76]


def draw_ark(pen: Pen, look: Look) -> list[float]:
    """A floating crag, with a deck inside its black walls."""
    pen.shape(look.at(ARK), _OBSIDIAN, _AMETHYST, look.edge * 1.2)
    inner = look._replace(hull=type(look.hull)(look.hull.length * 0.74, look.hull.beam * 0.62))
    draw_deck(pen, inner, GALLEON)
    pen.fill(look.at(mirrored([(1.0, 0), (0.7, 0.26), (0.76, 0)])), WHITE)
    stations = [0.58, -0.76][: look.silhouette.towers]
    for station in stations:
        _spire(pen, look, station, _OBSIDIAN, _AMETHYST)
    return stations


def draw_serpent(pen: Pen, look: Look) -> list[float]:
    """A sea beast, which bears a fortress or draws a bladed hull."""
    tail = look.at([(-0.6, 0), (-0.82, 0.3), (-0.94, 0), (-1.02, -0.4)])
    for line in (tail, look.at([(0.4, 0), (0.8, 0)])):
        pen.line(line, INK, look.gear * look.scale * 0.7 + look.edge * 2)
        pen.line(line, _SCALES, look.gear * look.scale * 0.7)
    for x in (0.24, -0.1, -0.44):
        blades = [(x + 0.14, 0), (x + 0.08, 0.9), (x - 0.2, 1.4), (x - 0.12, 0.8), (x - 0.12, 0)]
        pen.shape(look.at(mirrored(blades)), _AMETHYST, INK, look.edge * 0.7)
    draw_deck(pen, look, SERPENT, _OBSIDIAN)
    head = [(1.06, 0.1), (0.86, 0.34), (0.62, 0.62), (0.7, 0.24), (0.66, 0)]
    pen.shape(look.at(mirrored(head)), mix(_SCALES, WHITE, 0.45), INK, look.edge * 0.8)
    for eye in look.at([(0.86, 0.16), (0.86, -0.16)]):
        pen.disc(eye, look.gear * 0.14, FLAME)
    stations = [0.16, -0.36][: look.silhouette.towers]
    for station in stations:
        _spire(pen, look, station, _OBSIDIAN, _AMETHYST)
    return stations


def _spire(pen: Pen, look: Look, station: float, roof: Colour, tip: Colour) -> None:
    spire = pen.inset((station * look.hull.radius, 0), look.gear * 0.85)
    star = [(1, 0), (0.4, 0.4), (0, 1), (-0.4, 0.4), (-1, 0)]
    spire.shape(mirrored(star), roof, tip, look.edge)
    spire.disc((0, 0), 0.25, tip)
