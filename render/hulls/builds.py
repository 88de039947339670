"""Draw a whole ship, choosing the hull by her build."""

from collections.abc import Callable
from typing import NamedTuple

from render.hulls import bases, fantasy, shapes
from render.hulls.fittings import draw_deck_fittings, draw_hull_fittings
from render.hulls.look import Look
from render.hulls.rigging import draw_rigging, masts
from render.pen import Path, Pen
from rules.sea.geometry import Point


class Build(NamedTuple):
    # Shares of the half-length and half-beam, close to the collision shape.
    lines: Path
    # Draws the hull, and returns the places along her keel where something now stands.
    draw: Callable[[Pen, Look], list[float]]


BUILDS = {
    "galley": Build(shapes.GALLEY, shapes.draw_galley),
    "longship": Build(shapes.LONGSHIP, shapes.draw_longship),
    "round": Build(shapes.ROUND, shapes.draw_round),
    "cog": Build(shapes.COG, shapes.draw_cog),
    "galleon": Build(shapes.GALLEON, shapes.draw_galleon),
    "steamer": Build(shapes.STEAMER, shapes.draw_steamer),
    "hulk": Build(shapes.HULK, shapes.draw_hulk),
    "carrack": Build(shapes.GALLEON, fantasy.draw_carrack),
    "gunboat": Build(shapes.GALLEY, fantasy.draw_gunboat),
    "bomb": Build(shapes.GALLEY, fantasy.draw_bomb),
    "submarine": Build(fantasy.SUBMARINE, fantasy.draw_submarine),
    "swan": Build(fantasy.SWAN, fantasy.draw_swan),
    "ark": Build(fantasy.ARK, fantasy.draw_ark),
    "serpent": Build(fantasy.SERPENT, fantasy.draw_serpent),
    "base": Build(bases.SQUARE, bases.draw_base),
}


def lines(look: Look) -> list[Point]:
    return look.at(BUILDS[look.silhouette.build].lines)


def draw_hull(pen: Pen, look: Look) -> list[float]:
    return BUILDS[look.silhouette.build].draw(pen, look)


def draw_ship(pen: Pen, look: Look) -> None:
    taken = draw_hull(pen, look)
    if look.silhouette.build != "base":
        draw_hull_fittings(pen, look)
        draw_rigging(pen, look)
        draw_deck_fittings(pen, look, [*taken, *(station for station, _ in masts(look))])
