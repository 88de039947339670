"""A ship alone and large, with her bow to the right."""

from PIL import Image

from render import symbols
from render.hulls import losses
from render.hulls.builds import draw_ship
from render.hulls.deck import draw_oars
from render.hulls.look import Look
from render.hulls.sprites import reach, rows
from render.labels.draw import label_sprite
from render.palette import SEA
from render.pen import stamp
from rules.battle.display.scene import Figure

MARGIN = 14
DRAW = {
    "sinking": losses.draw_sinking,
    "wreck": losses.draw_wreck,
    "wreckage": losses.draw_wreckage,
}


def portrait(figure: Figure, width: int, height: int) -> Image.Image:
    strip = Image.new("RGB", (width, height), SEA)
    ship = sprite(figure, scale_to_fit(figure, width - 4 * MARGIN, height - 2 * MARGIN))
    x, y = width / 2, height / 2
    stamp(strip, ship, (x, y))
    if figure.burning:
        for forward, size in ((-0.26, 34), (0.14, 27)):
            stamp(strip, symbols.flame(size), (x + forward * ship.width, y + 16))
    if figure.state == "prize":
        stamp(strip, symbols.white_flag(50), (x - 0.38 * ship.width, y))
    if figure.code:
        label = label_sprite(figure.model_copy(update={"strength": None, "note": ""}))
        strip.paste(label, (10, 10), label)
    return strip


def scale_to_fit(figure: Figure, width: int, height: int) -> float:
    # She is drawn small, to learn how far her oars and sails reach.
    trial = sprite(figure, 60 / figure.hull.length)
    return 60 / figure.hull.length * min(width / trial.width, height / trial.height)


def sprite(figure: Figure, scale: float) -> Image.Image:
    """A large picture of a ship. It bypasses the map's caches, which it would swell."""
    look = Look.of(figure, scale, 90)
    longer, wider = reach(look)
    pen = look.pen(longer + 0.6, wider + 0.85)
    if figure.state == "afloat" and rows(look):
        draw_oars(pen, look)
    DRAW.get(figure.state, draw_ship)(pen, look)
    drawn = pen.finish()
    return drawn.crop(drawn.getbbox())
