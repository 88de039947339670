"""Damage sheets for the printer: black on white, with boxes to tick off in pencil."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import islice

from PIL import Image, ImageDraw, ImageFilter, ImageOps

from render.cards.panel_grid import arranged
from render.cards.portrait import scale_to_fit, sprite
from render.cards.strips import draw_lines, leading
from render.palette import WHITE
from render.text import Text
from rules.battle.display.card import Card, Panel
from rules.battle.display.scene import Figure
from rules.memory import kept

BLACK = (0, 0, 0)
# A4. All that is printed lies within the length of US Letter too.
DPI, PAGE = 200, (1654, 2339)
MARGIN, TOP, BOTTOM = 80, 135, 2170
GUTTER, PAD = 24, 14
SHEET = (PAGE[0] - 2 * MARGIN - GUTTER) // 2
INSIDE = SHEET - 2 * PAD
PICTURE = (220, 110)
BESIDE = INSIDE - PICTURE[0] - PAD
# A box is 4 mm square, and they stand in fives.
BOX, PITCH, FIVES = 32, 38, 10
MOST_BOXES = 200
SMALL = 22
NOTES = 22
_AT_ONCE = 10


def draw_sheets(title: str, subtitle: str, cards: Sequence[Card]) -> bytes:
    """A PDF, a few pages at a time: all would fill the memory, and each append rereads it."""
    file, pages = BytesIO(), _pages(title, subtitle, cards)
    while batch := list(islice(pages, _AT_ONCE)):
        first, *rest = batch
        more = {"save_all": True, "append_images": rest, "append": bool(file.tell())}
        first.save(file, "PDF", resolution=DPI, title=title, **more)
    return file.getvalue()


def _pages(title: str, subtitle: str, cards: Sequence[Card]) -> Iterator[Image.Image]:
    for number, placed in enumerate(_paginated(cards), 1):
        head = Image.new("RGB", (PAGE[0], TOP), WHITE)
        folio = Text(f"{subtitle} · page {number}", 24, "RobotoMedium")
        folio.draw(head, (PAGE[0] - MARGIN, TOP - 32), BLACK, 1)
        room = PAGE[0] - 2 * MARGIN - folio.width - 30
        Text(title, 44).fitted(room, 26).draw(head, (MARGIN, TOP - 37), BLACK)
        page = Image.new("1", PAGE, 255)
        for part, corner in [(head, (0, 0)), *placed]:
            page.paste(part.convert("1", dither=Image.Dither.NONE), corner)
        yield page


def _paginated(cards: Sequence[Card]) -> Iterator[list[tuple[Image.Image, tuple[int, int]]]]:
    page: list[tuple[Image.Image, tuple[int, int]]] = []
    top = TOP
    for first in range(0, len(cards), 2):
        pair = [_sheet(card) for card in cards[first : first + 2]]
        height = max(sheet.height for sheet in pair)
        if page and top + height > BOTTOM:
            yield page
            page, top = [], TOP
        page += [(sheet, (MARGIN + n * (SHEET + GUTTER), top)) for n, sheet in enumerate(pair)]
        top += height + GUTTER
    yield page


def _small(words: str, width: int, most: int) -> list[Text]:
    return Text(words, SMALL, "RobotoMedium").wrapped(width, most)


def _sheet(card: Card) -> Image.Image:
    name = Text(card.title, 34).wrapped(BESIDE, 2)
    nameless = card.model_copy(update={"title": "", "lines": ()})
    sheet = _nameless(nameless, PAD + sum(map(leading, name))).copy()
    draw_lines(sheet, name, PAD, PAD, BLACK)
    return sheet


@kept(8)
def _nameless(card: Card, top: int) -> Image.Image:
    """All below her name, which is the same for her sisters."""
    sheet = Image.new("RGB", (SHEET, BOTTOM - TOP), WHITE)
    top = draw_lines(sheet, _small(card.subtitle.rpartition(" · ")[0], BESIDE, 3), PAD, top, BLACK)
    sheet.paste(_engraving(card.figure), (SHEET - PAD - PICTURE[0], PAD))
    top += 6
    for fact in card.facts:
        room = (BESIDE if top < PAD + PICTURE[1] else INSIDE) - 110
        draw_lines(sheet, Text(fact.name, SMALL).wrapped(104, 1), PAD, top, BLACK)
        top = draw_lines(sheet, _small(fact.value, room, 3), PAD + 110, top, BLACK)
    top = max(top, PAD + PICTURE[1])
    grid = _grid(card.panels, card.row_names)
    sheet.paste(grid, (PAD, top + 10))
    top = draw_lines(sheet, _small("Notes", INSIDE, 1), PAD, top + grid.height + 18, BLACK)
    sheet = sheet.crop((0, 0, SHEET, min(top + NOTES, sheet.height)))
    ImageDraw.Draw(sheet).rectangle((0, 0, SHEET - 1, sheet.height - 1), outline=BLACK, width=3)
    return sheet


@lru_cache(maxsize=32)
def _engraving(figure: Figure) -> Image.Image:
    """Her lines only, drawn large and then reduced: a solid picture would drink ink."""
    ship = sprite(figure, scale_to_fit(figure, 2 * PICTURE[0] - 12, 2 * PICTURE[1] - 12))
    ground = Image.new("RGB", (2 * PICTURE[0], 2 * PICTURE[1]), WHITE)
    ground.paste(ship, ((ground.width - ship.width) // 2, (ground.height - ship.height) // 2), ship)
    grey = ImageOps.grayscale(ground)
    edges = ImageOps.invert(grey.filter(ImageFilter.FIND_EDGES)).point(lambda v: 255 * (v > 195))
    lines = ImageOps.expand(ImageOps.crop(edges, 2), 2, 255).reduce(2)
    return lines.point(lambda v: 255 * (v > 170)).convert("RGB")


@kept(8)
def _grid(panels: tuple[Panel, ...], row_names: tuple[str, ...]) -> Image.Image:
    gutter = 30 if any(row_names) else 0
    placed = arranged(panels, gutter, INSIDE, Blank)
    grid = Image.new("RGB", (INSIDE, max((box.bottom for _, box in placed), default=0)), WHITE)
    for blank, box in placed:
        grid.paste(blank.draw(box.height), box[:2])
    for row, name in enumerate(row_names):
        if box_of := [box for blank, box in placed if blank.panel.row == row]:
            label = Image.new("RGB", (box_of[0].height, gutter), WHITE)
            Text(name, SMALL).draw(label, (label.width / 2, 12), BLACK, 0.5)
            grid.paste(label.transpose(Image.Transpose.ROTATE_90), (0, box_of[0].top))
    return grid


class Blank:
    """A panel with none of its boxes ticked."""

    def __init__(self, panel: Panel, width: int) -> None:
        self.panel, self.width = panel, width
        room = max(width - 14, 1)
        dice = [f"[{panel.number}]"] if panel.number else []
        if panel.save:
            dice.append(f"save {panel.save}")
        self.head = Text(panel.name, SMALL).wrapped(room, 2) + _small(" ".join(dice), room, 2)
        self.caption = _small(panel.caption, room, 4)
        if panel.boxes > MOST_BOXES:
            self.caption += _small(f"{panel.boxes} in all", room, 1)
        self.boxes = min(panel.boxes, MOST_BOXES)
        fives = (room + FIVES) // (5 * PITCH + FIVES)
        self.across = 5 * fives or max(room // PITCH, 1)

    @property
    def height(self) -> int:
        rows = math.ceil(self.boxes / self.across)
        return 14 + sum(map(leading, self.head + self.caption)) + rows * PITCH

    def draw(self, height: int) -> Image.Image:
        picture = Image.new("RGB", (self.width, height), WHITE)
        pen = ImageDraw.Draw(picture)
        top = draw_lines(picture, self.head, 8, 6, BLACK) + 2
        for number in range(self.boxes):
            row, column = divmod(number, self.across)
            x, y = 8 + column * PITCH + column // 5 * FIVES, top + row * PITCH
            pen.rectangle((x, y, x + BOX, y + BOX), outline=BLACK, width=2)
        draw_lines(
            picture, self.caption, 8, top + math.ceil(self.boxes / self.across) * PITCH, BLACK
        )
        pen.rectangle((0, 0, self.width - 1, height - 1), outline=BLACK)
        return picture
