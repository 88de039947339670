"""Ships in their places, with their wakes and whatever has befallen them."""

import math
from collections.abc import Sequence

from PIL import Image

from render import hulls, symbols
from render.frame import VIEW, Frame
from render.palette import FOAM, livery, mix
from render.pen import along, direction, length, polar, stamp, stencil
from rules.battle.scene import Figure
from rules.sea.geometry import Point

# Smoke drifts this way when a game has no wind.
DRIFT = 40


def look(figure: Figure, frame: Frame, heading: float | None = None) -> hulls.Look:
    return hulls.Look(
        figure.hull,
        figure.silhouette,
        livery(figure.side),
        "corvus" in figure.fittings,
        frame.scale,
        round(figure.pose.heading if heading is None else heading) % 360,
    )


def draw_water(
    picture: Image.Image, figures: Sequence[Figure], frame: Frame, wind: float | None
) -> None:
    """What lies in or on the water, under every hull."""
    for figure in figures:
        if figure.state == "wreck":
            stamp(picture, hulls.wreck(look(figure, frame)), frame.pixel(figure.pose.point))
        elif figure.wake:
            _draw_wake(picture, figure, frame)
    for figure, centre in _in_view(figures, frame):
        if figure.burning:
            drift = round(DRIFT if wind is None else wind) - 90
            stamp(picture, symbols.smoke(frame.symbol, drift), centre)
        if figure.state == "afloat" and figure.silhouette.oars:
            stamp(picture, hulls.oars(look(figure, frame)), centre)


def draw_ships(picture: Image.Image, figures: Sequence[Figure], frame: Frame) -> None:
    shown = sorted(_in_view(figures, frame), key=lambda each: each[0].state != "sinking")
    for figure, centre in shown:
        sprite = hulls.sinking if figure.state == "sinking" else hulls.afloat
        stamp(picture, sprite(look(figure, frame)), centre)
    for figure, _ in shown:
        if figure.burning:
            stamp(picture, symbols.flame(frame.symbol * 0.75), _aft(figure, frame, 0.25))
        if figure.state == "prize":
            stamp(picture, symbols.white_flag(frame.symbol), _aft(figure, frame, 0.7))


def _aft(figure: Figure, frame: Frame, share: float) -> Point:
    return frame.pixel(figure.pose.ahead(-share * figure.hull.radius).point)


def _in_view(figures: Sequence[Figure], frame: Frame) -> list[tuple[Figure, Point]]:
    placed = ((each, frame.pixel(each.pose.point)) for each in figures if each.state != "wreck")
    return [
        (figure, centre)
        for figure, centre in placed
        if VIEW.grown(round(figure.hull.length * frame.scale)).holds(centre)
    ]


def _draw_wake(picture: Image.Image, figure: Figure, frame: Frame) -> None:
    """A ribbon that narrows to where she began, with ripples that point the way she went."""
    path = frame.pixels((*figure.wake, figure.pose.point))
    run = length(path)
    if run < 4:
        return
    count = min(max(math.ceil(run / max(frame.scale * 0.3, 15)), 2), 80)
    spine = along(path, [run * n / count for n in range(count + 1)])
    beam = figure.hull.beam * frame.scale / 2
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
