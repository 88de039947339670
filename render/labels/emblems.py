"""Signs that go in a label: rank, and the turns left afloat."""

from functools import lru_cache

from PIL import Image

from render.palette import BLOOD, WHITE, Colour
from render.pen import Pen, mirrored, polar, rounded
from render.text import Text


@lru_cache(maxsize=32)
def insignia(rank: str, colour: Colour) -> Image.Image:
    """A star for a flagship, and a small diamond for a command ship."""
    if rank == "flagship":
        pen = Pen.sprite(22, 28)
        pen.fill([polar((14.5, 6.4)[n % 2], 36 * n - 90, (0, 1)) for n in range(10)], colour)
    else:
        pen = Pen.sprite(12, 20)
        pen.fill(mirrored([(7.5, 0), (0, 10), (-7.5, 0)]), colour)
    return pen.finish()


@lru_cache(maxsize=32)
def hourglass(turns: int, height: int) -> Image.Image:
    number = Text(str(min(max(turns, 0), 99)))
    width = number.width + 38
    pen = Pen.sprite(width, height)
    pen.shape(rounded(width / 2 - 2, height / 2 - 2, 5), BLOOD, WHITE, 2)
    glass = pen.inset((17 - width / 2, 0), angle=90)
    glass.fill(mirrored([(12, 8), (8, 8), (0, 1.5), (-8, 8), (-12, 8)]), WHITE)
    plate = pen.finish()
    plate = plate.crop((3, 3, plate.width - 3, plate.height - 3))
    number.draw(plate, (29, height / 2), WHITE)
    return plate
