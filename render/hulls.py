"""Ships from above. They are drawn in table units, as (forward, to starboard) of the centre."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from render import palette
from render.palette import INK, PAPER, Livery, mix
from render.pen import CLEAR, Pen, mirrored, oblong, veil
from rules.battle.scene import Silhouette
from rules.sea.geometry import Hull, Point

# Shares of the half-length and half-beam, from stem to stern, close to the collision shape.
LINES = {
    "galley": [
        *((0.93, 0.0), (0.84, 0.3), (0.72, 0.58), (0.58, 0.8), (0.42, 0.94), (0.2, 1.0)),
        *((-0.3, 1.0), (-0.52, 0.95), (-0.7, 0.82), (-0.86, 0.62), (-0.96, 0.4), (-1.0, 0.18)),
    ],
    "round": [
        *((1.0, 0.0), (0.9, 0.3), (0.76, 0.6), (0.58, 0.83), (0.36, 0.96), (0.1, 1.0)),
        *((-0.3, 1.0), (-0.55, 0.95), (-0.75, 0.8), (-0.9, 0.6), (-0.98, 0.38), (-1.0, 0.15)),
    ],
}


class Look(NamedTuple):
    """All that decides a ship's sprite."""

    hull: Hull
    silhouette: Silhouette
    livery: Livery
    corvus: bool
    scale: float
    heading: int

    def pen(self, longer: float = 0, wider: float = 0) -> Pen:
        length, beam = self.hull
        return Pen.sprite(length + longer, beam + wider, self.scale, self.heading - 90)

    def at(self, points: list[Point]) -> list[Point]:
        """Shares of the half-length and half-beam, in units."""
        length, beam = self.hull
        return [(x * length / 2, y * beam / 2) for x, y in points]

    @property
    def lines(self) -> list[Point]:
        stem, *rest = LINES[self.silhouette.build]
        # Cutting each corner turns the few points into a curve.
        curve = [
            (x1 + (x2 - x1) * share, y1 + (y2 - y1) * share)
            for (x1, y1), (x2, y2) in pairwise([stem, *rest, (-1, 0)])
            for share in (0.25, 0.75)
        ]
        return self.at(mirrored([stem, *curve]))

    @property
    def edge(self) -> float:
        """The pixels of a fine line at this scale."""
        return min(max(self.scale / 50, 0.9), 2)


@lru_cache(maxsize=512)
def afloat(look: Look) -> Image.Image:
    pen = look.pen(0.12, 0.3)
    _deck(pen, look)
    if look.silhouette.build == "galley":
        _ram(pen, look)
    for x in np.linspace(-0.55, 0.3, min(look.silhouette.towers, 4)).tolist():
        _tower(pen, look, x * look.hull.radius)
    if look.corvus:
        _corvus(pen, look)
    if look.silhouette.masts:
        _sail(pen, look)
    return pen.finish()


@lru_cache(maxsize=512)
def oars(look: Look) -> Image.Image:
    """Swept aft, so that the whole ship reads as an arrow. More banks reach further."""
    banks = min(max(look.silhouette.banks, 1), 5)
    reach, side = 0.13 + 0.05 * banks, look.hull.beam / 2
    pen = look.pen(0.1, 2 * reach + 0.05)
    fore, aft = look.hull.radius * 0.5, look.hull.radius * -0.52
    # Oars closer than this would blur into a smear.
    count = min(look.silhouette.oars, int((fore - aft) * look.scale / 4) + 1)
    for x in np.linspace(aft, fore, count).tolist():
        for hand in (1, -1):
            oar = [(x - out * 0.45, hand * (side + out)) for out in (-0.06, reach)]
            pen.line(oar, palette.OAR, look.edge * 0.85)
            if look.scale > 45:
                for bank in range(banks):
                    out = reach - bank * 0.065
                    pen.disc((x - out * 0.45, hand * (side + out)), 0.018, PAPER)
    return pen.finish(0.9)


@lru_cache(maxsize=64)
def sinking(look: Look) -> Image.Image:
    """Broken-backed and going down by the stern, in rings of foam."""
    pen = look.pen(0.6, 0.85)
    length, beam = look.hull
    for spread, opacity in ((0.26, 0.35), (0.12, 0.7)):
        turns = np.linspace(0, math.tau, 41).tolist()
        x, y = length / 2 + spread, beam / 2 + spread * 1.5
        ripple = [(x * math.cos(turn), y * math.sin(turn)) for turn in turns]
        pen.line(ripple, veil(palette.FOAM, opacity), look.edge * 1.2)
    drowned = look.livery._replace(
        colour=mix(look.livery.colour, palette.SEA, 0.45),
        trim=mix(look.livery.trim, palette.SEA, 0.45),
    )
    _deck(pen, look._replace(livery=drowned))
    if look.silhouette.build == "galley":
        _ram(pen, look)
    _break(pen, look)
    for x, y, dx, dy in ((0.1, 1.4, 0.2, 0.3), (-0.4, -1.6, 0.2, 0.2), (0.3, -1.3, 0.1, -0.5)):
        pen.line(look.at([(x, y), (x + dx, y + dy)]), palette.OAR, look.edge * 1.5)
    return pen.finish()


@lru_cache(maxsize=128)
def wreck(look: Look) -> Image.Image:
    """Keel and ribs, seen through the water."""
    pen = look.pen()
    pen.shape(look.lines, INK, palette.MUTED, look.edge)
    pen.line(look.at([(-1, 0), (0.9, 0)]), palette.MUTED, look.edge)
    for x in (-0.7, -0.45, 0.2, 0.45):
        pen.line(look.at([(x, -0.8), (x, 0.8)]), palette.MUTED, look.edge)
    _break(pen, look)
    return pen.finish(0.36)


@lru_cache(maxsize=256)
def ghost(look: Look, opacity: float) -> Image.Image:
    pen = look.pen(0.1, 0.1)
    colour = look.livery.line
    pen.shape(look.lines, veil(colour, 0.24), colour, max(look.edge * 1.3, 2))
    pen.fill(look.at(mirrored([(1.03, 0), (0.58, 0.8), (0.68, 0)])), colour)
    return pen.finish(opacity)


def _deck(pen: Pen, look: Look) -> None:
    livery = look.livery
    pen.shape(look.lines, livery.colour, INK, look.edge)
    if livery.rim != INK:
        pen.line([*look.lines, look.lines[0]], livery.rim, look.edge * 0.95)
    trim = mix(livery.colour, livery.trim, 0.82)
    for patch in _pattern(livery.pattern):
        pen.fill(look.at(patch), trim)
    # The poop is dark and the foredeck pale, which shows the bow when the ram is too small to.
    poop = [(-0.72, 0.66), (-0.85, 0.5), (-0.95, 0.25)]
    pen.fill(look.at(mirrored(poop)), mix(livery.colour, INK, 0.55))
    pen.fill(look.at(mirrored([(0.92, 0), (0.72, 0.55), (0.54, 0.78), (0.6, 0)])), palette.WHITE)


def _pattern(pattern: palette.Pattern) -> list[list[Point]]:
    match pattern:
        case "stripe":
            return [oblong(-0.72, -0.19, 0.5, 0.19)]
        case "bands":
            return [oblong(x, -0.9, x + 0.09, 0.9) for x in (-0.48, -0.14, 0.2)]
        case "chevrons":
            return [
                mirrored([(x + 0.26, 0), (x + 0.1, 0.85), (x - 0.02, 0.85), (x + 0.14, 0)])
                for x in (-0.55, -0.2, 0.15)
            ]
        case "spots":
            return [mirrored([(x + 0.14, 0), (x, 0.5), (x - 0.14, 0)]) for x in (-0.48, -0.1, 0.28)]
        case "halves":
            return [oblong(-0.62, 0, 0.46, 0.72)]
        case "checks":
            return [
                oblong(x, 0, x + 0.27, 0.78 * (-1) ** n)
                for n, x in enumerate((-0.62, -0.35, -0.08, 0.19))
            ]


def _ram(pen: Pen, look: Look) -> None:
    beak = [(1.06, 0), (0.86, 0.3), (0.72, 0.46), (0.78, 0)]
    pen.shape(look.at(mirrored(beak)), palette.BRONZE, INK, look.edge * 0.5)
    pen.fill(look.at([(1.03, 0), (0.86, -0.2), (0.8, 0)]), palette.BRONZE_LIT)


def _tower(pen: Pen, look: Look, x: float) -> None:
    half = look.hull.beam * 0.22
    pen.shape(oblong(x - half, -half, x + half, half), palette.OAR, INK, look.edge * 0.8)
    pen.fill(oblong(x - half / 2, -half / 2, x + half / 2, half / 2), palette.TIMBER)


def _corvus(pen: Pen, look: Look) -> None:
    """A planked bridge, swung out over the starboard bow."""
    (heel, _), (tip, out) = look.at([(0.42, 0), (0.8, 1.2)])
    bridge = [(heel, 0.0), (tip, out)]
    pen.line(bridge, INK, look.scale * 0.11 + look.edge * 1.5)
    pen.line(bridge, palette.OAR, look.scale * 0.11)
    for share in (0.35, 0.6, 0.85):
        x, y = heel + (tip - heel) * share, out * share
        pen.line([(x - 0.035, y + 0.04), (x + 0.035, y - 0.04)], palette.TIMBER, look.edge * 0.8)
    pen.disc(bridge[0], 0.035, INK)


def _sail(pen: Pen, look: Look) -> None:
    """A square sail, bellied toward the bow. A merchant's is the fuller."""
    belly = 0.36 if look.silhouette.build == "round" else 0.17
    span = 1 + 0.16 / look.hull.beam
    shares = np.linspace(-1, 1, 9).tolist()
    canvas = [(belly * (1 - share**2) - 0.12, share * span) for share in shares]
    pen.shape(look.at(canvas), PAPER, INK, look.edge * 0.6)
    pen.line(look.at([canvas[0], canvas[-1]]), palette.TIMBER, look.edge * 1.3)


def _break(pen: Pen, look: Look) -> None:
    crack = [(-0.04, -1.25), (-0.2, -0.4), (0.0, 0.2), (-0.18, 1.25)]
    pen.fill(look.at([*crack, *((x + 0.17, y) for x, y in reversed(crack))]), CLEAR)
