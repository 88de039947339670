"""Measure, fit and draw text, including players' own, which may hold any character."""

import unicodedata
from bisect import bisect
from functools import lru_cache
from typing import Literal, NamedTuple

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from render.palette import Colour
from rules.memory import kept
from rules.sea.geometry import Point

Face = Literal["RobotoBold", "RobotoMedium", "RobotoMediumItalic"]

# The smallest size that can be read when the map is 400 pixels wide.
LEGIBLE = 33
# No line of the map has room for more characters.
LONGEST = 120


class Text(NamedTuple):
    words: str
    size: int = LEGIBLE
    face: Face = "RobotoBold"

    @property
    def width(self) -> int:
        return _mask(self).width

    def fitted(self, width: float, smallest: int = LEGIBLE) -> "Text":
        """Made printable, then shrunk, then cut short, until it fits a width."""
        return _fitted(self, width, smallest)

    def wrapped(self, width: float, most: int) -> list["Text"]:
        """Made printable and broken into at most some lines, the last cut short if need be."""
        font = _font(self.face, self.size)
        rest = printable(self.words[: LONGEST * most])
        lines: list[Text] = []
        while len(lines) < most - 1 and font.getlength(rest[:LONGEST]) > width:
            ends = range(1, min(len(rest), LONGEST))
            fits = max(bisect(ends, width, key=lambda end: font.getlength(rest[:end])), 1)
            # After a space or a hyphen if there is one, or else in the middle of a word.
            cut = max(rest.rfind(" ", 0, fits + 1), rest.rfind("-", 1, fits) + 1) or fits
            lines.append(self._replace(words=rest[:cut]))
            rest = rest[cut:].lstrip()
        lines += [self._replace(words=rest)] if rest else []
        return [line.fitted(width, self.size) for line in lines]

    def draw(self, image: Image.Image, at: Point, colour: Colour, align: float = 0) -> None:
        """Capitals are centred on the point's height. Align 0 starts there, and 1 ends there."""
        mask = _mask(self)
        corner = round(at[0] - mask.width * align), round(at[1] - mask.height / 2)
        image.paste(colour, corner, mask)


def printable(words: str) -> str:
    """One line in the font's own characters: other letters become "?", other symbols go."""
    shown = (
        each if each.isspace() or _in_font(each) else "?" if each.isalnum() else ""
        for each in unicodedata.normalize("NFKC", words)
    )
    return " ".join("".join(shown).split())


@kept(1)
def _fitted(text: Text, width: float, smallest: int) -> Text:
    words, size = printable(text.words)[:LONGEST], text.size
    while size > smallest and _font(text.face, size).getlength(words) > width:
        size -= 1
    font = _font(text.face, size)
    while words and font.getlength(words) > width:
        rest = words.removesuffix("…")[:-1].rstrip()
        words = rest and f"{rest}…"
    return Text(words, size, text.face)


@lru_cache(maxsize=64)
def _font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, so every machine spaces letters alike.
    path = font_roboto.font_files[face]
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _in_font(character: str) -> bool:
    # Pillow cannot list a font's characters, but draws all it lacks as it does U+FFFF.
    return character.isprintable() and _mask(Text(character)) != _mask(Text("\uffff"))


@lru_cache(maxsize=512)
def _mask(text: Text) -> Image.Image:
    font = _font(text.face, text.size)
    width = max(font.getlength(text.words), font.getbbox(text.words)[2])
    mask = Image.new("L", (round(width), 2 * round(text.size * 0.7)))
    baseline = round(mask.height / 2 + text.size * 0.355)
    ImageDraw.Draw(mask).text((0, baseline), text.words, 255, font, anchor="ls")
    return mask
