"""A medieval ship: five sectors, a crew, her fittings, and the timers that may sink her."""

from rules.battle.state import Crewed
from rules.games.medieval.book import Book, Sector
from rules.sea.geometry import Point, Pose, relative

SECTOR_NAMES: dict[Sector, str] = {
    "bow": "bow",
    "stern": "stern",
    "port": "port side",
    "starboard": "starboard side",
    "mast": "mast",
}


class Vessel(Crewed):
    oared: bool
    complement: int
    lost: dict[Sector, int] = {}
    sail: bool = True
    rudder: bool = True
    artillery_wrecked: bool = False
    # How far she must run on this turn, having ended the last at full speed.
    headway: float = 0
    # The turns in which she has used attack speed.
    attacks: tuple[int, ...] = ()
    # The turn in which she ran aground.
    aground: int | None = None
    # The turn at whose end her fire, and her holed hull, will sink her.
    burns_out: int | None = None
    founders: int | None = None
    # The last turn in which she lost crew to the enemy.
    bled: int | None = None
    fleeing: bool = False
    # Enemy captains do not count on her keeping her course and speed.
    lively: bool = False

    @property
    def burning(self) -> bool:
        return self.burns_out is not None

    @property
    def goes_down(self) -> int | None:
        return min((t for t in (self.burns_out, self.founders) if t is not None), default=None)

    @property
    def doomed(self) -> bool:
        return self.burns_out is not None or self.founders is not None

    @property
    def halved(self) -> bool:
        return self.crew * 2 <= self.complement

    @property
    def unfit(self) -> str:
        """Why she can take no offensive action, or nothing if she can."""
        if self.doomed:
            return "is burning" if self.burning else "is sinking"
        if not self.crew:
            return "has no crew left"
        return "is fleeing" if self.fleeing else ""

    @property
    def fighting(self) -> bool:
        return self.in_play and not self.unfit

    @property
    def drops_rocks(self) -> bool:
        """The crew of a ship that is sinking or fleeing still can."""
        return self.in_play and self.crew > 0 and not self.burning

    @property
    def has_artillery(self) -> bool:
        return "artillery" in self.fittings and not self.artillery_wrecked

    @property
    def may_self_ignite(self) -> bool:
        return "combustibles" in self.fittings and "siphon" not in self.fittings

    def damage(self, sector: Sector) -> int:
        return self.lost.get(sector, 0)

    def dismasted(self, book: Book) -> bool:
        return self.damage("mast") >= book.damage.sector

    def has_tops(self, book: Book) -> bool:
        return "tops" in self.fittings and not self.dismasted(book)

    def has_castles(self, book: Book) -> bool:
        worst = max(self.damage("bow"), self.damage("stern"))
        return "castles" in self.fittings and worst < book.damage.castles

    def height(self, book: Book) -> int:
        return book.castle_height if self.has_castles(book) else book.build(self.kind).height

    def berths(self, book: Book) -> int:
        return self.complement + book.spare_berths

    def has_bardi_on(self, sector: Sector) -> bool:
        return "bardi" in self.fittings and sector in ("bow", "stern")

    def adrift(self, book: Book) -> str:
        """Why she can only drift, or nothing if she can be worked."""
        if self.doomed or not self.crew:
            return self.unfit
        if not self.oared and not self.rudder:
            return "has lost her rudder"
        return "has lost her mast" if not self.oared and self.dismasted(book) else ""

    def steers_adrift(self, book: Book) -> bool:
        return bool(self.adrift(book) and self.rudder and self.crew and not self.doomed)

    def sector_at(self, point: Point, pose: Pose | None = None) -> Sector:
        part = self.hull.part(pose or self.pose, point)
        if part != "side":
            return part
        return "starboard" if relative(pose or self.pose, point)[1] > 0 else "port"

    def bleed(self, casualties: int, turn: int) -> None:
        if self.lose_crew(casualties):
            self.bled = turn

    def give_up(self, *fittings: str) -> None:
        self.fittings = tuple(each for each in self.fittings if each not in fittings)
