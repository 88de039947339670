"""The map's colours, and how each side is told from the others."""

from typing import Literal, NamedTuple

Colour = tuple[int, int, int]
Badge = Literal["square", "pill", "hexagon", "slant", "keystone", "ribbon"]
Pattern = Literal["stripe", "bands", "chevrons", "spots", "halves", "checks"]

INK: Colour = (11, 21, 31)
PAPER: Colour = (244, 238, 222)
WHITE: Colour = (255, 255, 255)
MUTED: Colour = (166, 192, 208)
SLATE: Colour = (88, 104, 118)

SEA: Colour = (20, 56, 84)
GRID: Colour = (170, 210, 235)
FOAM: Colour = (200, 230, 242)
# From deep water to the beach, and from the beach to the summits.
SHALLOWS: tuple[Colour, ...] = ((25, 71, 98), (34, 91, 114), (55, 121, 134))
SAND: Colour = (224, 205, 156)
HILLS: tuple[Colour, ...] = ((141, 158, 101), (122, 142, 88), (104, 125, 77), (88, 108, 68))
COAST: Colour = (66, 66, 50)
SHOAL: Colour = (43, 97, 110)
ROCK: Colour = (118, 114, 108)
ROCK_LIT: Colour = (178, 172, 160)

BRONZE: Colour = (214, 128, 52)
BRONZE_LIT: Colour = (255, 214, 150)
TIMBER: Colour = (116, 72, 38)
PLANK: Colour = (170, 116, 66)
IRON: Colour = (104, 116, 128)
IRON_LIT: Colour = (190, 200, 208)
OAR: Colour = (222, 210, 182)
FLAME: Colour = (244, 84, 34)
EMBER: Colour = (255, 226, 96)
ALARM: Colour = (255, 104, 92)
BLOOD: Colour = (200, 24, 30)
VENOM: Colour = (150, 232, 70)
SOUND: Colour = (150, 226, 150)


class Livery(NamedTuple):
    """Sides differ in lightness, badge and pattern, so that hue is never needed."""

    colour: Colour
    # Lettering and pattern, on that colour.
    trim: Colour
    badge: Badge
    pattern: Pattern

    @property
    def rim(self) -> Colour:
        """A dark side needs a pale edge to stand out from the sea."""
        return INK if self.trim == INK else PAPER

    @property
    def line(self) -> Colour:
        """The side's colour, pale enough for a thin line on the sea."""
        return self.colour if self.trim == INK else mix(self.colour, WHITE, 0.45)


LIVERIES = {
    "A": Livery((255, 198, 66), INK, "square", "stripe"),
    "B": Livery((152, 78, 220), WHITE, "pill", "bands"),
    "C": Livery((240, 244, 246), INK, "hexagon", "chevrons"),
    "D": Livery((190, 36, 44), WHITE, "slant", "spots"),
    "E": Livery((44, 196, 130), INK, "keystone", "halves"),
    "F": Livery((250, 134, 170), INK, "ribbon", "checks"),
}
NEUTRAL = Livery(SLATE, WHITE, "square", "spots")


def livery(side: str) -> Livery:
    return LIVERIES.get(side, NEUTRAL)


def health(share: float) -> Colour:
    """The colour of a bar that shows how much is left."""
    return SOUND if share > 0.6 else EMBER if share > 0.34 else ALARM


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue
