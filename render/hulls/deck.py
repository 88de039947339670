"""What hulls of every build share: paint, oars, towers and castles."""

import numpy as np

from render import palette
from render.hulls.look import Look
from render.palette import INK, OAR, PAPER, TIMBER, WHITE, Colour, mix
from render.pen import Path, Pen, mirrored, oblong
from rules.sea.geometry import Point


def draw_deck(pen: Pen, look: Look, lines: Path, gunwale: Colour | None = None) -> None:
    """A hull in her side's colour and pattern, inside a gunwale if she has a stout one."""
    livery, outline = look.livery, look.at(lines)
    pen.shape(outline, gunwale or livery.colour, INK, look.edge)
    if livery.rim != INK:
        pen.line([*outline, outline[0]], livery.rim, look.edge * 0.95)
    x, y = (0.9, 0.74) if gunwale else (1, 1)
    if gunwale:
        pen.fill([(forward * x, out * y) for forward, out in outline], livery.colour)
    for patch in _pattern(livery.pattern):
        shrunk = [(forward * x, out * y) for forward, out in patch]
        pen.fill(look.at(shrunk), mix(livery.colour, livery.trim, 0.82))


def draw_ends(pen: Pen, look: Look, foredeck: Path, poop: Path) -> None:
    """The foredeck is pale and the poop dark, which shows the bow when all else is too small to."""
    pen.fill(look.at(mirrored(poop)), mix(look.livery.colour, INK, 0.55))
    pen.fill(look.at(mirrored(foredeck)), WHITE)


def draw_oars(pen: Pen, look: Look) -> None:
    """Swept aft, so that the whole ship reads as an arrow. More banks reach further."""
    banks = min(max(look.silhouette.banks, 1), 5)
    reach, side = 0.13 + 0.05 * banks, look.hull.beam / 2
    fore, aft = look.hull.radius * 0.5, look.hull.radius * -0.52
    # Oars closer than this would blur into a smear.
    count = min(look.silhouette.oars, int((fore - aft) * look.scale / 4) + 1)
    for x in np.linspace(aft, fore, count).tolist():
        for hand in (1, -1):
            oar = [(x - out * 0.45, hand * (side + out)) for out in (-0.06, reach)]
            pen.line(oar, OAR, look.edge * 0.85)
            if look.scale > 45:
                for bank in range(banks):
                    out = reach - bank * 0.065
                    pen.disc((x - out * 0.45, hand * (side + out)), 0.018, PAPER)


def draw_ram(pen: Pen, look: Look) -> None:
    beak = [(1.06, 0), (0.86, 0.3), (0.72, 0.46), (0.78, 0)]
    pen.shape(look.at(mirrored(beak)), palette.BRONZE, INK, look.edge * 0.5)
    pen.fill(look.at([(1.03, 0), (0.86, -0.2), (0.8, 0)]), palette.BRONZE_LIT)


def draw_towers(pen: Pen, look: Look) -> list[float]:
    """Returns where they stand."""
    count = min(max(look.silhouette.towers, 0), 4)
    stations: list[float] = np.linspace(-0.55, 0.3, count).tolist()
    half = look.hull.beam * 0.22
    for station in stations:
        tower = pen.inset((station * look.hull.radius, 0), half)
        tower.shape(oblong(-1, -1, 1, 1), OAR, INK, look.edge * 0.8)
        tower.fill(oblong(-0.5, -0.5, 0.5, 0.5), TIMBER)
    return stations


def draw_castles(pen: Pen, look: Look, count: int) -> None:
    """A square aftcastle, and then a pointed forecastle, each with its battlements."""
    aft = oblong(-0.98, -0.74, -0.56, 0.74), mix(look.livery.colour, INK, 0.45)
    fore = [(1.0, 0), (0.78, 0.5), (0.56, 0.62), (0.56, -0.62), (0.78, -0.5)], WHITE
    for shape, floor in (aft, fore)[:count]:
        walls = look.at(shape)
        pen.shape(walls, floor, INK, look.edge)
        width = look.gear * look.scale * 0.2
        pen.line([*walls, walls[0]], TIMBER, width)
        for start, end in zip(walls, [*walls[1:], walls[0]], strict=True):
            merlons = max(round(np.hypot(*np.subtract(end, start)) / (look.gear * 0.7)), 1)
            for x, y in np.linspace(start, end, merlons, endpoint=False).tolist():
                pen.inset((x, y), look.gear * 0.16).fill(oblong(-1, -1, 1, 1), OAR)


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
