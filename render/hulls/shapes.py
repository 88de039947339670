"""The outline and drawing of each kind of hull: oared, sailing and paddled."""

import numpy as np

from render.hulls.deck import draw_castles, draw_deck, draw_ends, draw_ram, draw_towers
from render.hulls.look import Look, faired
from render.palette import (
    BRONZE,
    FLAME,
    INK,
    IRON,
    IRON_LIT,
    OAR,
    PAPER,
    PLANK,
    TIMBER,
    WHITE,
    Colour,
    mix,
)
from render.pen import Pen, mirrored, oblong

GALLEY = faired(
    *((0.93, 0.0), (0.84, 0.3), (0.72, 0.58), (0.58, 0.8), (0.42, 0.94), (0.2, 1.0)),
    *((-0.3, 1.0), (-0.52, 0.95), (-0.7, 0.82), (-0.86, 0.62), (-0.96, 0.4), (-1.0, 0.18)),
)
LONGSHIP = faired(
    *((0.82, 0.0), (0.66, 0.36), (0.44, 0.76), (0.18, 0.96)),
    *((-0.22, 0.96), (-0.5, 0.76), (-0.74, 0.36), (-0.92, 0.02)),
)


def draw_bare_galley(pen: Pen, look: Look) -> None:
    draw_deck(pen, look, GALLEY)
    foredeck = [(0.92, 0), (0.72, 0.55), (0.54, 0.78), (0.6, 0)]
    draw_ends(pen, look, foredeck, [(-0.72, 0.66), (-0.85, 0.5), (-0.95, 0.25)])


def draw_galley(pen: Pen, look: Look) -> list[float]:
    draw_bare_galley(pen, look)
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
