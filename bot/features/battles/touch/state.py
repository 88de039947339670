"""Where a player is in the touch panel. It is all in the routes, so a restart loses nothing."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Sequence
from dataclasses import dataclass

from bot.referee.asker import Stamp

ROUTE = "t"
SEVERAL = "several"
WHAT_IF = "whatif"


@dataclass(frozen=True)
class PanelState:
    stamp: Stamp
    # With none chosen, the panel picks the first that need orders.
    ships: tuple[str, ...] = ()
    # The list that is open, and which 25 of it.
    page: str = ""
    leaf: int = 0
    # Which 25 of the fleet are listed. None is those that hold the chosen ships.
    shelf: int | None = None
    zoom: bool = False
    # The enemy's reach is shaded.
    reach: bool = False
    # A mark of the picture that the message holds, so that the same one is not sent again.
    drawn: str = ""

    def route(self, control: str) -> str:
        shelf = "" if self.shelf is None else self.shelf
        picture = f"{self.zoom + 2 * self.reach}{self.drawn}"
        parts = (*self.stamp, packed(self.ships), self.page, self.leaf, shelf, picture)
        return ":".join(map(str, (ROUTE, *parts, control)))

    @classmethod
    def read(cls, about: Sequence[str]) -> tuple["PanelState", str]:
        """The state, and the control that was used."""
        game, step, rewinds, ships, page, leaf, shelf, picture, control = about
        stamp = Stamp(int(game), int(step), int(rewinds))
        listed = int(shelf) if shelf else None
        zoom, reach, drawn = picture[0] in "13", picture[0] in "23", picture[1:]
        return cls(stamp, unpacked(ships), page, int(leaf), listed, zoom, reach, drawn), control


def packed(ships: Sequence[str]) -> str:
    """A side's letter, and a bit for each ship's number: any 200 ships fit in 36 characters."""
    if not ships:
        return ""
    bits = sum(1 << int(code[1:]) for code in ships)
    data = bits.to_bytes(-(-bits.bit_length() // 8), "little")
    return ships[0][0] + urlsafe_b64encode(data).decode().rstrip("=")


def unpacked(text: str) -> tuple[str, ...]:
    bits = int.from_bytes(urlsafe_b64decode(text[1:] + "=="), "little")
    return tuple(f"{text[0]}{n}" for n in range(bits.bit_length()) if bits >> n & 1)
