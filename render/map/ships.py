"""Draw the ships on the map, with their wakes and damage."""

import math
from functools import lru_cache

from PIL import Image

from render import symbols
from render.hulls import sprites
from render.hulls.look import Look
from render.map.figures import is_base, is_ship
from render.map.frame import Frame
from render.palette import FOAM, Colour, livery, mix
from render.pen import along, length, stamp, stencil
from rules.battle.display.scene import Figure, Scene
from rules.sea.geometry import Point

# Smoke drifts this way when a game has no wind.
DRIFT = 40

# Each figure in view, with the pixel of her centre.
Shown = list[tuple[Figure, Look, Point]]
# Sprites, the lowest first, with the pixels of their centres.
Models = list[tuple[Image.Image, Point]]


def draw_water(picture: Image.Image, scene: Scene, frame: Frame, shown: Shown) -> None:
    """What lies in or on the water, under every hull."""
    for figure, look, centre in shown:
        if figure.state == "wreck":
            stamp(picture, sprites.wreck(look), centre)
    for figure in filter(is_ship, scene.figures):
        _draw_wake(picture, figure, frame)
    drift = None if scene.calm else round(DRIFT if scene.wind is None else scene.wind) - 90
    for figure, look, centre in shown:
        if figure.state == "wreckage":
            stamp(picture, sprites.wreckage(look), centre)
        if figure.burning and figure.state != "wreck":
            stamp(picture, symbols.smoke(frame.symbol, drift), centre)
        if figure.countdown is not None and figure.state in ("afloat", "prize"):
            stamp(picture, sprites.settling(look), centre)
        if figure.state == "afloat" and sprites.rows(look):
            stamp(picture, sprites.oars(look), centre)


def models(frame: Frame, shown: Shown) -> Models:
    """The ships themselves, then their flames and flags."""
    shown = [each for each in shown if is_ship(each[0])]
    made = [
        ((sprites.sinking if figure.state == "sinking" else sprites.afloat)(look), centre)
        for figure, look, centre in sorted(shown, key=lambda each: each[0].state != "sinking")
    ]
    for figure, _, _ in shown:
        if figure.burning:
            made.append((symbols.flame(frame.symbol * 0.85), _aft(figure, frame, 0.25)))
        if figure.state == "prize":
            made.append((symbols.white_flag(frame.symbol), _aft(figure, frame, 0.7)))
    return made


def draw_ships(picture: Image.Image, made: Models) -> None:
    for sprite, centre in made:
        stamp(picture, sprite, centre)


def _aft(figure: Figure, frame: Frame, share: float) -> Point:
    return frame.pixel(figure.pose.ahead(-share * figure.hull.radius).point)


def in_view(scene: Scene, frame: Frame) -> Shown:
    placed = ((each, frame.pixel(each.pose.point)) for each in scene.figures)
    return [
        (figure, Look.of(figure, frame.scale, figure.pose.heading, scene.wind), centre)
        for figure, centre in placed
        if frame.view.grown(round(figure.hull.length * frame.scale)).holds(centre)
    ]


def _draw_wake(picture: Image.Image, figure: Figure, frame: Frame) -> None:
    """A ribbon that narrows to where she began, with ripples that point the way she went."""
    path = frame.pixels((*figure.wake, figure.pose.point))
    run = length(path)
    if run < 4:
        return
    count = min(max(math.ceil(run / max(frame.scale * frame.size * 0.3, 15)), 2), 80)
    spine = along(path, [run * n / count for n in range(count + 1)])
    # Wakes as wide as their bases would run together into one sheet.
    beam = figure.hull.beam * frame.scale / (4 if is_base(figure) else 2)
    port, starboard, ripples = [spine[0]], [], []
    for n in range(1, count + 1):
        (x1, y1), (x, y), (x2, y2) = spine[n - 1], spine[n], spine[min(n + 1, count)]
        half = beam * (0.12 + 0.88 * n / count) / (math.hypot(x2 - x1, y2 - y1) or 1)
        dx, dy = (x2 - x1) * half, (y2 - y1) * half
        port.append((x + dy, y - dx))
        starboard.append((x - dy, y + dx))
        ripples.append([port[-1], (x + dx * 0.7, y + dy * 0.7), starboard[-1]])
    ribbon = [*port, *reversed(starboard)]
    with stencil(picture, _foam(figure.side), ribbon, 3) as pen:
        pen.fill(ribbon, 48)
        # The last would be under her.
        for n, ripple in enumerate(ripples[:-1]):
            pen.rule(ripple, 100 + 90 * n // count, 1.9)


@lru_cache(maxsize=16)
def _foam(side: str) -> Colour:
    return mix(livery(side).line, FOAM, 0.35)
