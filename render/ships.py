"""Ships in their places, with their wakes and whatever has befallen them."""

import math

from PIL import Image

from render import symbols
from render.figures import is_base, is_ship
from render.frame import VIEW, Frame
from render.hulls import sprites
from render.hulls.look import Look
from render.palette import FOAM, livery, mix
from render.pen import along, direction, length, polar, stamp, stencil
from rules.battle.scene import Figure, Scene
from rules.sea.geometry import Point

# Smoke drifts this way when a game has no wind.
DRIFT = 40


def draw_water(picture: Image.Image, scene: Scene, frame: Frame) -> None:
    """What lies in or on the water, under every hull."""
    shown = _in_view(scene, frame)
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


def draw_ships(picture: Image.Image, scene: Scene, frame: Frame) -> None:
    shown = [each for each in _in_view(scene, frame) if is_ship(each[0])]
    for figure, look, centre in sorted(shown, key=lambda each: each[0].state != "sinking"):
        sprite = sprites.sinking if figure.state == "sinking" else sprites.afloat
        stamp(picture, sprite(look), centre)
    for figure, _, _ in shown:
        if figure.burning:
            stamp(picture, symbols.flame(frame.symbol * 0.85), _aft(figure, frame, 0.25))
        if figure.state == "prize":
            stamp(picture, symbols.white_flag(frame.symbol), _aft(figure, frame, 0.7))


def _aft(figure: Figure, frame: Frame, share: float) -> Point:
    return frame.pixel(figure.pose.ahead(-share * figure.hull.radius).point)


def _in_view(scene: Scene, frame: Frame) -> list[tuple[Figure, Look, Point]]:
    placed = ((each, frame.pixel(each.pose.point)) for each in scene.figures)
    return [
        (figure, Look.of(figure, frame.scale, figure.pose.heading, scene.wind), centre)
        for figure, centre in placed
        if VIEW.grown(round(figure.hull.length * frame.scale)).holds(centre)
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
        angle = direction(spine[n - 1], spine[min(n + 1, count)])
        half = beam * (0.12 + 0.88 * n / count)
        port.append(polar(half, angle - 90, spine[n]))
        starboard.append(polar(half, angle + 90, spine[n]))
        ripples.append([port[-1], polar(half * 0.7, angle, spine[n]), starboard[-1]])
    with stencil(picture, mix(livery(figure.side).line, FOAM, 0.35), spine, beam + 3) as pen:
        pen.fill([*port, *reversed(starboard)], 48)
        for n, ripple in enumerate(ripples):
            pen.line(ripple, 100 + 90 * n // count, 1.9)
