"""A weapon as it is fired: its own figures, laid along the book's range ruler."""

from dataclasses import dataclass

from rules.games.manowar.book import Band, Book, Weapon
from rules.memory import by_book
from rules.sea.geometry import within
from rules.words import number


# Compared by identity, since batteries are the keys of the captains' caches.
@dataclass(frozen=True, eq=False)
class Arm:
    name: str
    weapon: Weapon
    # It fires at more than `least` inches, if that is not 0, and up to `reach`.
    least: float
    reach: float
    # The bands that it fires in, nearest first. The last ends at its reach.
    bands: tuple[Band, ...]

    @property
    def lobbed(self) -> bool:
        """Thrown high, and so never down a line that has something else on it."""
        return self.weapon.aim == "high"

    def too_close(self, distance: float) -> bool:
        return self.least > 0 and within(distance, self.least)

    def reaches(self, distance: float) -> bool:
        return within(distance, self.reach) and not self.too_close(distance)

    def band(self, distance: float) -> Band:
        """The band that a range is in, or else the nearest to it."""
        for band in self.bands:
            if within(distance, band.reach):
                return band
        return self.bands[-1]

    def modifiers(self, band: Band) -> dict[str, int]:
        """What it adds to the target's saves."""
        by_range = {f"{band.name} range": band.save} if self.weapon.bands else {}
        return by_range | {self.name: self.weapon.save}

    @property
    def span(self) -> str:
        least = f"over {number(self.least)} and " if self.least else ""
        return f"{least}up to {number(self.reach)} inches"

    @property
    def told(self) -> str:
        """Its figures in a few words."""
        weapon = self.weapon
        parts = {
            self.span: True,
            f"{weapon.dice} dice a gun": weapon.dice > 1,
            f"saves {weapon.save:+}".replace("-", "−"): weapon.save != 0,
            "no range modifier": not weapon.bands,
            f"aims {weapon.aim}": weapon.aim != "either",
            "falls through": weapon.falls,
            "sets fire": weapon.ignites,
            "grapeshot": weapon.grapeshot,
        }
        return ", ".join(text for text, true in parts.items() if true)


@by_book(64)
def arm(book: Book, name: str) -> Arm:
    weapon, ruler = book.weapons[name], book.firing.bands
    least = ruler[0].reach if weapon.least == "close" else weapon.least
    reach = weapon.range or book.firing.reach
    last = next((band for band in ruler if band.reach >= reach), ruler[-1])
    inner = [band for band in ruler[: ruler.index(last)] if band.reach > least]
    return Arm(name, weapon, least, reach, (*inner, last.model_copy(update={"reach": reach})))


@by_book(64)
def gun_reach(book: Book, kind: str) -> float:
    """How far a class looks for a fight: the range ruler, or her longest weapon if that is more."""
    mountings = book.classes[kind].batteries.values()
    return max([book.firing.reach, *(arm(book, each.weapon).reach for each in mountings)])
