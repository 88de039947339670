"""Draw one panel of a card: a part of the ship, with its name, numbers and boxes."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from render import symbols
from render.cards.strips import draw_lines, leading
from render.palette import ALARM, BLOOD, FLAME, INK, MUTED, PAPER, SEA, SLATE, WHITE, mix
from render.pen import Pen, rounded, stamp
from render.text import Text
from rules.battle.display.card import Panel

PAD = 10
HEAD = 48
# From one box to the next, and the most that are drawn rather than counted.
PITCH = 47
MOST_BOXES = 60
FLAMES = 48
RUIN = mix(INK, BLOOD, 0.62)


class Plate:
    """A panel laid out to a width. It can be drawn at its own height, or any greater."""

    def __init__(self, panel: Panel, width: int) -> None:
        self.panel, self.width = panel, width
        room = max(width - 2 * PAD, 1)
        self.number = Text(panel.number).fitted(room / 2 - 20)
        self.die = max(self.number.width + 14, 40) if self.number.words else 0
        save = Text(f"save {panel.save}" if panel.save else "", face="RobotoMedium")
        if save.width > room - self.die - 8:
            save = save._replace(words=panel.save)
        self.save = save.fitted(room - self.die - 8)
        # A wide panel has room for its name between its number and its save.
        name = Text(panel.name)
        between = room - self.die - self.save.width - 30
        self.inline = room > 300 and len(name.wrapped(between, 2)) < 2
        self.head = HEAD if self.inline or self.die or self.save.words else 0
        self.name = name.wrapped(between, 1) if self.inline else name.wrapped(room, 3)
        self.caption = Text(panel.caption, face="RobotoMedium").wrapped(room, 4)
        self.boxes = max(panel.boxes, 0) if panel.boxes <= MOST_BOXES else 1
        self.rows = math.ceil(self.boxes / max(room // PITCH, 1))

    @property
    def height(self) -> int:
        words = sum(map(leading, self.caption if self.inline else self.name + self.caption))
        fire = FLAMES * self.panel.burning
        return 2 * PAD + self.head + words + self.rows * PITCH + 6 + fire

    def draw(self, height: int) -> Image.Image:
        panel = self.panel
        gone = 0 < panel.boxes <= panel.lost
        picture = _ground(self.width, height, gone, panel.burning)
        # A panel much taller than it needs, such as a bow, has its words in the middle.
        spare = height - self.height
        top = PAD + (spare // 2 if panel.rows > 1 else 0)
        if self.die:
            stamp(picture, _die(self.die), (PAD + self.die / 2, top + 21))
            self.number.draw(picture, (PAD + self.die / 2, top + 21), INK, 0.5)
        self.save.draw(picture, (self.width - PAD, top + 21), MUTED, 1)
        if self.inline:
            draw_lines(picture, self.name, PAD + self.die + 12 * bool(self.die), top + 2, PAPER)
            top += self.head
        else:
            top = draw_lines(picture, self.name, PAD, top + self.head, PAPER)
        self._draw_boxes(picture, top + 3)
        draw_lines(
            picture, self.caption, PAD, top + self.rows * PITCH + 6, PAPER if gone else MUTED
        )
        return picture

    def _draw_boxes(self, picture: Image.Image, top: int) -> None:
        panel = self.panel
        if panel.boxes > MOST_BOXES:
            count = Text(f"{max(panel.boxes - panel.lost, 0)}/{panel.boxes}")
            draw_lines(picture, count.wrapped(self.width - 2 * PAD, 1), PAD, top, PAPER)
            return
        for n in range(self.boxes):
            row, column = divmod(n, math.ceil(self.boxes / self.rows))
            centre = PAD + column * PITCH + 21, top + row * PITCH + 22
            stamp(picture, _box(n < panel.lost), centre)


def _ground(width: int, height: int, gone: bool, burning: bool) -> Image.Image:
    picture = Image.new("RGB", (width, height), RUIN if gone else SEA)
    draw = ImageDraw.Draw(picture)
    if gone:
        for x in range(0, width + height, 36):
            draw.line((x + 10, -10, x - height - 10, height + 10), INK, 15)
    if burning:
        count = max(width // 44, 1)
        for n in range(count):
            foot = width * (n + 0.5) / count, height - 6
            stamp(picture, symbols.flame((27, 21)[n % 2]), foot)
    edge = FLAME if burning else ALARM if gone else SLATE
    draw.rectangle((0, 0, width - 1, height - 1), outline=edge, width=4 if burning or gone else 2)
    return picture


@lru_cache(maxsize=16)
def _die(width: int) -> Image.Image:
    pen = Pen.sprite(width, 40)
    pen.fill(rounded(width / 2, 20, 9), PAPER)
    return pen.finish()


@lru_cache(maxsize=2)
def _box(lost: bool) -> Image.Image:
    pen = Pen.sprite(42, 42)
    pen.shape(rounded(17.5, 17.5, 2), BLOOD if lost else INK, ALARM if lost else MUTED, 3)
    if lost:
        for y in (-11, 11):
            pen.line([(-11, y), (11, -y)], WHITE, 6)
    return pen.finish()
