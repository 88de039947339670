"""What a ship carries. Engines are drawn facing forward, in units of their own radius."""

from collections.abc import Callable

from render import palette
from render.hulls.deck import draw_castles, draw_ram
from render.hulls.look import Look
from render.palette import BRONZE, INK, IRON, IRON_LIT, OAR, PLANK, TIMBER
from render.pen import Pen, mirrored, oblong, polar

# Places along the keel, in the order that they are taken, and the room that each wants.
STATIONS = (0.46, 0.3, -0.34, -0.56, 0.1, -0.12, 0.62, -0.74)
ROOM = 0.27


def draw_hull_fittings(pen: Pen, look: Look) -> None:
    """Those built into the hull, which lie under the sails."""
    if "castles" in look.fittings:
        draw_castles(pen, look, 2)
    if "ram" in look.fittings:
        draw_ram(pen, look)
    if "bardi" in look.fittings:
        _bardi(pen, look)
    if "siphon" in look.fittings:
        _siphon(pen.inset((look.hull.radius * 0.6, 0), look.gear), look.edge)


def draw_deck_fittings(pen: Pen, look: Look, taken: list[float]) -> None:
    """Each engine takes the first station that masts, towers and other engines have left."""
    for name in look.fittings:
        if name in ENGINES:
            draw, size = ENGINES[name]
            station = max(STATIONS, key=lambda x: min([ROOM, *(abs(x - each) for each in taken)]))
            taken = [*taken, station]
            draw(pen.inset((station * look.hull.radius, 0), look.gear * size), look.edge * 0.7)
    if "corvus" in look.fittings:
        _corvus(pen, look)
    if "dolphin" in look.fittings:
        _dolphin(pen, look)


def _bolt_thrower(pen: Pen, edge: float) -> None:
    bow = [(0.5, 0), (0.36, 0.55), (-0.1, 1.0), (0.1, 0.5), (0.16, 0)]
    pen.line([(-0.1, -1), (-0.65, 0), (-0.1, 1)], INK, edge)
    pen.shape(mirrored(bow), PLANK, INK, edge)
    bolt = [(1.15, 0), (0.62, 0.28), (0.62, 0.12), (-0.85, 0.12)]
    pen.shape(mirrored(bolt), palette.WHITE, INK, edge)


def _stone_thrower(pen: Pen, edge: float) -> None:
    pen.shape(oblong(0.25, -0.9, 0.65, 0.9), PLANK, INK, edge)
    pen.shape(oblong(-0.9, -0.3, 0.9, 0.3), OAR, INK, edge)
    _boulder(pen, (-0.35, 0), 0.5, edge)


def _catapult(pen: Pen, edge: float) -> None:
    for y in (-0.6, 0.6):
        pen.shape(oblong(-0.7, y - 0.14, 0.9, y + 0.14), PLANK, INK, edge)
    pen.shape(oblong(0.4, -0.85, 0.72, 0.85), PLANK, INK, edge)
    pen.shape(oblong(-0.7, -0.14, 0.6, 0.14), OAR, INK, edge)
    _boulder(pen, (-0.72, 0), 0.42, edge)


def _artillery(pen: Pen, edge: float) -> None:
    pen.shape([polar(0.85, turn) for turn in range(22, 382, 45)], TIMBER, INK, edge)
    _bolt_thrower(pen, edge)


def _cargo(pen: Pen, edge: float) -> None:
    pen.shape(oblong(-0.85, -0.85, 0.85, 0.85), TIMBER, INK, edge)
    for jar in oblong(-0.42, -0.42, 0.42, 0.42):
        for radius, colour in ((0.44, INK), (0.38, BRONZE), (0.2, OAR), (0.11, INK)):
            pen.disc(jar, radius, colour)


def _boulder(pen: Pen, centre: tuple[float, float], radius: float, edge: float) -> None:
    rim = [polar(radius, turn, centre) for turn in range(0, 360, 45)]
    pen.shape(rim, palette.ROCK_LIT, INK, edge)


def _siphon(pen: Pen, edge: float) -> None:
    jet = [(2.3, 0), (1.75, 0.45), (1.1, 0.1)]
    pen.shape(mirrored(jet), palette.FLAME, INK, edge * 0.5)
    pen.fill(mirrored([(1.9, 0), (1.6, 0.2), (1.1, 0)]), palette.EMBER)
    pen.shape(mirrored([(1.15, 0.28), (0.8, 0.15), (0, 0.15)]), BRONZE, INK, edge * 0.7)
    for radius, colour in ((0.66, INK), (0.55, BRONZE), (0.26, palette.FLAME)):
        pen.disc((-0.1, 0), radius, colour)


def _bardi(pen: Pen, look: Look) -> None:
    """A beard of iron spikes at each end."""
    for end in (1, -1):
        band = pen.inset((end * look.hull.radius * 0.68, 0), look.hull.beam / 2, 90 - 90 * end)
        for turn in (-75, -42, 42, 75):
            spike = [polar(0.42, turn - 20), polar(1.05, turn * 0.9), polar(0.42, turn + 20)]
            band.shape(spike, IRON_LIT, INK, look.edge * 0.6)


def _corvus(pen: Pen, look: Look) -> None:
    """A planked bridge, swung out over the starboard bow."""
    (heel, _), (tip, out) = look.at([(0.42, 0), (0.8, 1.2)])
    bridge = [(heel, 0.0), (tip, out)]
    pen.line(bridge, INK, look.scale * 0.11 + look.edge * 1.5)
    pen.line(bridge, OAR, look.scale * 0.11)
    for share in (0.35, 0.6, 0.85):
        x, y = heel + (tip - heel) * share, out * share
        pen.line([(x - 0.035, y + 0.04), (x + 0.035, y - 0.04)], TIMBER, look.edge * 0.8)
    pen.disc(bridge[0], 0.035, INK)


def _dolphin(pen: Pen, look: Look) -> None:
    """A leaden fish, hung from a boom over the port bow."""
    boom = look.at([(0.2, 0), (0.56, -1.3)])
    pen.line(boom, INK, look.edge * 3.2)
    pen.line(boom, PLANK, look.edge * 1.8)
    fish = [(1, 0), (0.6, 0.38), (0, 0.42), (-0.6, 0.12), (-1, 0.42), (-0.88, 0)]
    weight = pen.inset(boom[1], look.gear * 0.9)
    weight.shape(mirrored(fish), IRON_LIT, INK, look.edge * 0.7)
    weight.disc((0, 0), 0.16, IRON)


# How each is drawn, and how large.
ENGINES: dict[str, tuple[Callable[[Pen, float], None], float]] = {
    "bolt-thrower": (_bolt_thrower, 1),
    "stone-thrower": (_stone_thrower, 1),
    "artillery": (_artillery, 0.95),
    "catapult": (_catapult, 1),
    "bigchukka": (_catapult, 1.7),
    "cargo": (_cargo, 1),
}
