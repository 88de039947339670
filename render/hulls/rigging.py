"""Masts and sails: set, furled or down."""

import numpy as np

from render.hulls.look import Look
from render.palette import INK, PAPER, PLANK, SAND, TIMBER, mix
from render.pen import Path, Pen
from rules.sea.geometry import Point

# Where each mast is stepped and how wide its yard is, for each number of them.
MASTS = (
    (),
    ((-0.04, 1.0),),
    ((0.22, 0.85), (-0.34, 1.0)),
    ((0.34, 0.8), (-0.08, 1.0), (-0.54, 0.75)),
)


def masts(look: Look) -> tuple[tuple[float, float], ...]:
    return MASTS[min(max(look.silhouette.masts, 0), 3)]


def draw_rigging(pen: Pen, look: Look) -> None:
    for station, share in masts(look):
        mast = pen.inset((station * look.hull.radius, 0))
        if look.rig == "down":
            lying = look.at([(0, 0.3), (-0.6 / len(masts(look)) ** 0.7, 0.42)])
            _spar(mast, look, lying, PLANK, 1.8)
            mast.disc((0, 0), look.gear * 0.26, INK)
            continue
        if look.silhouette.lateen:
            _lateen(mast, look, share)
        else:
            _square(mast, look, share)
        top = "tops" in look.fittings
        for radius, colour in ((0.66, INK), (0.56, PAPER), (0.36, TIMBER)) if top else ():
            mast.disc((0, 0), look.gear * radius, colour)
        mast.disc((0, 0), look.gear * 0.2, INK)


def _square(pen: Pen, look: Look, share: float) -> None:
    half = (look.hull.beam * 0.64 + 0.16) * share
    if look.rig != "set":
        _furled(pen, look, [(0, -half * 0.74), (0, half * 0.74)])
        return
    belly = look.hull.length * (0.27, 0.18, 0.135)[len(masts(look)) - 1]
    across = np.linspace(-1, 1, 17).tolist()

    def curve(fullness: float) -> list[Point]:
        return [(belly * fullness * (1 - abs(y) ** 3) - 0.04, y * half) for y in across]

    pen.shape(curve(1), PAPER, INK, look.edge)
    pen.fill([*curve(0.2), *reversed(curve(0))], mix(PAPER, TIMBER, 0.3))
    # A dark side's band is broad, or under full sail she would pass for a light one.
    band = 0.54 if look.livery.trim == INK else 0.2
    pen.fill([*curve(0.7), *reversed(curve(band))], look.livery.colour)
    pen.line([(-0.04, -half), (-0.04, half)], TIMBER, look.edge * 1.3)


def _lateen(pen: Pen, look: Look, share: float) -> None:
    half = look.hull.length * share * (0.4, 0.29, 0.22)[len(masts(look)) - 1]
    fleet_rules = pen.inset((0, 0), half, -look.lee * (26 if look.rig == "set" else 18))
    if look.rig != "set":
        _furled(fleet_rules, look, [(-1, 0), (0.9, 0)])
        return
    leech = [(0.9, 0), (0.5, 0.4), (0.05, 0.7), (-0.5, 0.92), (-0.68, 0.45), (-1, 0)]
    fleet_rules.shape([(x, y * look.lee) for x, y in leech], PAPER, INK, look.edge * 0.8)
    inner = (-0.66, 0.48) if look.livery.trim == INK else (-0.9, 0.12)
    cloth = [(0.9, 0), (-0.58, 0.68), inner]
    fleet_rules.fill([(x, y * look.lee) for x, y in cloth], look.livery.colour)
    _spar(fleet_rules, look, [(-1, 0), (0.9, 0)], TIMBER, 1.2)


def _furled(pen: Pen, look: Look, fleet_rules: Path) -> None:
    _spar(pen, look, fleet_rules, SAND, 2)
    for x, y in np.linspace(fleet_rules[0], fleet_rules[1], 7)[1:-1].tolist():
        pen.line([(x, y), (x, y)], TIMBER, look.edge * 1.6)


def _spar(pen: Pen, look: Look, spar: Path, colour: tuple[int, ...], width: float) -> None:
    pen.line(spar, INK, look.edge * (width + 1.3))
    pen.line(spar, colour, look.edge * width)
