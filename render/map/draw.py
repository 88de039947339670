"""The map of a battle, public or a private preview."""

from PIL import Image, ImageDraw

from render import palette, symbols
from render.labels import draw
from render.map import grid, insets, marks, missiles, plans, pointers, ships
from render.map.chart import draw_sea
from render.map.frame import Frame, frame_for
from render.map.heading import draw_heading
from render.map.layout import Layout, lay_out
from render.map.zones import draw_zones
from render.pen import stamp, stroke
from render.png import png
from rules.battle.display.scene import Scene

# How far a close-up's bystanders fade into the sea, of 255.
VEIL = 150


def draw_map(scene: Scene) -> bytes:
    """A PNG of a scene. The same scene always gives the same bytes."""
    return png(paint_map(scene))


def paint_map(scene: Scene, frame: Frame | None = None) -> Image.Image:
    """The picture in full colour, painted from the sea upward."""
    frame = frame or frame_for(scene)
    falls = missiles.falls(scene, frame)
    layout = lay_out(scene, frame, falls)
    figures = {figure.code: figure for figure in scene.figures}
    picture = draw_sea(scene.chart, frame)
    grid.draw_grid(picture, scene.chart, frame)
    draw_zones(picture, scene.zones, frame)

    shown = ships.in_view(scene, frame)
    labels = layout.labels
    if clash := scene.close_up:
        aside = [label for label in labels if label.code not in clash.ships]
        _draw_bystanders(picture, scene, frame, shown, aside)
        shown = [each for each in shown if each[0].code in clash.ships]
        labels = [label for label in labels if label.code in clash.ships]
        fighting = tuple(each for each in scene.figures if each.code in clash.ships)
        scene = scene.model_copy(update={"figures": fighting})
    ships.draw_water(picture, scene, frame, shown)
    plans.draw_plans(picture, scene, frame)
    marks.draw_under(picture, scene, frame, falls)
    for text, box, ashore in layout.names:
        text.draw(picture, box.centre, palette.INK if ashore else palette.FOAM, 0.5)
    draw.draw_leaders(picture, labels, figures, frame.scale, crowded=False)
    _draw_signs(picture, layout, on_base=False)
    pointers.draw_stalks(picture, layout.numbers)
    ships.draw_ships(picture, ships.models(frame, shown))
    marks.draw_over(picture, scene, frame, falls)
    plans.draw_goals(picture, scene, frame)
    _draw_signs(picture, layout, on_base=True)

    insets.draw_scale(picture, scene, frame, layout.scale)
    if layout.locator:
        insets.draw_locator(picture, scene, frame, layout.locator)
    draw.draw_leaders(picture, labels, figures, frame.scale, crowded=True)
    draw.draw_labels(picture, labels, figures)
    pointers.draw_numbers(picture, layout.numbers)
    pointers.draw_strays(picture, layout.strays, frame)
    grid.draw_border(picture, scene.chart, frame)
    draw_heading(picture, scene)
    return picture


def _draw_bystanders(
    picture: Image.Image, scene: Scene, frame: Frame, shown: ships.Shown, labels: list[draw.Label]
) -> None:
    """Every ship in a close-up, faintly. Those of its fight are drawn again over them."""
    figures = {figure.code: figure for figure in scene.figures}
    draw.draw_leaders(picture, labels, figures, frame.scale, crowded=False)
    ships.draw_ships(picture, ships.models(frame, shown))
    draw.draw_leaders(picture, labels, figures, frame.scale, crowded=True)
    draw.draw_labels(picture, labels, figures)
    ImageDraw.Draw(picture, "RGBA").rectangle(frame.view, (*palette.SEA, VEIL))


def _draw_signs(picture: Image.Image, layout: Layout, on_base: bool) -> None:
    for kind, box, about, _ in (sign for sign in layout.signs if sign.on_base == on_base):
        stroke(picture, [[box.centre, about]], palette.FLAME, 4)
        sign = symbols.swords if kind == "melee" else symbols.warning
        stamp(picture, sign(box.width / 2), box.centre)
