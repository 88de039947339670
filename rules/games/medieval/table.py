"""The state of a medieval battle: the wind, and what ties its ships together."""

from collections.abc import Callable

from rules.battle.state import Fate, Ship, Table, View
from rules.battle.turn import Turn
from rules.game import Side
from rules.games.medieval.book import Book
from rules.games.medieval.ship import Vessel
from rules.model import Frozen
from rules.sea.geometry import Point
from rules.sea.terrain import Chart
from rules.words import listed


class StuckRam(Frozen):
    rammer: str
    target: str
    # It works free at the end of this turn.
    until: int


class Party(Frozen):
    """Crew put ashore."""

    side: Side
    at: Point
    crew: int


class Sea(Table[Vessel]):
    # The heading that it blows to.
    wind: float
    fire_drifts_upwind: bool = False
    lashings: list[tuple[str, str]] = []
    stuck: list[StuckRam] = []
    ashore: list[Party] = []
    # The sides whose admirals are lost.
    leaderless: list[Side] = []

    @property
    def coast(self) -> Chart:
        """The chart with only what no ship can pass. Rocks and sandbars are diced for."""
        solid = tuple(each for each in self.chart.features if each.kind == "land")
        if len(solid) == len(self.chart.features):
            return self.chart
        return self.chart.model_copy(update={"features": solid})

    def lashed_to(self, ship: Ship) -> list[Vessel]:
        pairs = (pair for pair in self.lashings if ship.code in pair)
        return [self.ships[code] for pair in pairs for code in pair if code != ship.code]

    def lines(self) -> list[list[Vessel]]:
        return self.model_copy(update={"grapples": self.lashings}).grappled_groups()

    def knots(self) -> list[list[Vessel]]:
        """Each group that grapnels, lashings and stuck rams hold together."""
        ties = [*self.grapples, *self.lashings, *((r.rammer, r.target) for r in self.stuck)]
        return self.model_copy(update={"grapples": ties}).grappled_groups()

    def line_of(self, ship: Vessel) -> list[Vessel]:
        return next((line for line in self.lines() if any(s is ship for s in line)), [])

    def tied_to(self, ship: Ship) -> list[Vessel]:
        return self.grappled_to(ship) + self.lashed_to(ship)

    def stuck_to(self, ship: Ship) -> list[Vessel]:
        pairs = (pair for r in self.stuck if ship.code in (pair := (r.rammer, r.target)))
        codes = {code for pair in pairs for code in pair if code != ship.code}
        return [self.ships[code] for code in sorted(codes)]

    def holders(self, ship: Ship) -> list[Vessel]:
        """The enemies grappled to her, leaving out prizes."""
        return [other for other in self.grappled_to(ship) if other.in_play]

    def touching(self, ship: Ship, wanted: Callable[[Vessel], bool] = bool) -> list[Vessel]:
        """All that are in contact with her. Lines hold ships in contact."""
        tied = self._ties(ship)
        near = self.about(ship, 0)
        if not tied <= (codes := {other.code for other in near}):
            near = [other for code, other in self.ships.items() if code in tied or code in codes]
        return [o for o in near if wanted(o) and (o.code in tied or ship.touches(o))]

    def _ties(self, ship: Ship) -> set[str]:
        """The ships that grapnels, lashings or a ram hold to her."""
        code, rams = ship.code, [(ram.rammer, ram.target) for ram in self.stuck]
        pairs = [pair for pair in self.grapples + self.lashings + rams if code in pair]
        return {one if other == code else other for one, other in pairs}

    def touches(self, ship: Ship, other: Ship) -> bool:
        if other.code in self._ties(ship):
            return True
        other = self.ships[other.code]
        return other.on_table and other.code != ship.code and ship.touches(other)

    def enemies_touching(self, ship: Ship) -> list[Vessel]:
        return self.touching(ship, lambda other: other.side != ship.side and other.in_play)

    def quarry(self, ship: Ship) -> list[Vessel]:
        """A ship that is burning or sinking is beaten already."""
        choices = super().quarry(ship), self.enemies(ship)
        sound = ([enemy for enemy in each if not enemy.doomed] for each in choices)
        return next(filter(None, sound), choices[0])

    def fast(self, ship: Vessel) -> str:
        """What holds her besides grapnels, or nothing."""
        if ship.aground is not None:
            return "is aground"
        if others := self.lashed_to(ship):
            return f"is lashed to {codes_of(others)}"
        if others := self.stuck_to(ship):
            return f"is locked to {codes_of(others)} by a ram"
        return ""

    def held(self, ship: Vessel, by_prizes: bool = True) -> str:
        """What keeps her from going her own way, or nothing. She can let go of prizes at will."""
        holders = self.grappled_to(ship) if by_prizes else self.holders(ship)
        return self.fast(ship) or (f"is grappled to {codes_of(holders)}" if holders else "")

    def lash(self, one: Ship, other: Ship) -> None:
        first, second = sorted((one.code, other.code))
        self.lashings = sorted({*self.lashings, (first, second)})

    def unlash(self, *ships: Ship) -> None:
        """Drop the lashings between two ships, or all of one ship's."""
        codes = {ship.code for ship in ships}
        self.lashings = [pair for pair in self.lashings if not codes <= set(pair)]

    def lose(self, ship: Ship, fate: Fate) -> None:
        super().lose(ship, fate)
        self.ships[ship.code].headway = 0
        self.stuck = [r for r in self.stuck if ship.code not in (r.rammer, r.target)]
        # A prize stays in her old line until she is cut out.
        if fate != "taken":
            self.unlash(ship)
        if ship.rank == "flagship" and fate != "withdrawn":
            self.lose_admiral(ship.side)

    def lose_admiral(self, side: Side) -> None:
        self.leaderless = sorted({*self.leaderless, side})


MedievalView = View[Sea, Book]
MedievalTurn = Turn[Sea, Book]


def codes_of(ships: list[Vessel]) -> str:
    return listed([ship.code for ship in ships])
