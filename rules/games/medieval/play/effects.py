"""Applying hits and fire to ships. Battles and damage sheets both do it here."""

from rules.games.medieval.book import Sector
from rules.games.medieval.play.damage import Harm, suffer
from rules.games.medieval.play.fire import break_out
from rules.games.medieval.play.procedures import hull, missiles, water
from rules.games.medieval.ship import Vessel
from rules.games.medieval.table import MedievalTurn, StuckRam


class Effects:
    """Collects the results of a phase's rolls, so that all of them take effect at its end."""

    def __init__(self, turn: MedievalTurn) -> None:
        self._turn = turn
        self._fallen: list[tuple[Vessel, int]] = []
        self._harms: list[Harm] = []
        self._alight: list[Vessel] = []
        self._spared: set[tuple[str, str]] = set()

    def hit(self, ship: Vessel, sector: Sector, hit: hull.Hit, by: Vessel | None = None) -> Harm:
        """A ram, a collision or dropped rocks. A ram sticks at once."""
        table = self._turn.table
        if by and isinstance(hit, hull.Rammed) and hit.stuck:
            table.stuck.append(StuckRam(rammer=by.code, target=ship.code, until=table.turn + 1))
        return self._harm(ship, sector, hit.damage)

    def obstacle(self, ship: Vessel, struck: water.Struck) -> None:
        self._harm(ship, struck.sector, struck.damage)

    def shot(self, ship: Vessel, facing: Sector | None, shot: missiles.Shot) -> Harm | None:
        """`facing` is the sector toward the shooter. Bows strike only the crew, and give none."""
        self._fallen.append((ship, shot.casualties))
        if shot.alight:
            self.ignite(ship)
        if not (shot.hit and facing):
            return None
        return self._harm(ship, "mast" if shot.mast else facing, shot.damage)

    def ignite(self, ship: Vessel, siphon: Vessel | None = None) -> None:
        """Greek fire does not cross back to the ship whose `siphon` threw it."""
        self._alight.append(ship)
        if siphon:
            self._spared.add((ship.code, siphon.code))

    def apply(self) -> None:
        for ship, casualties in self._fallen:
            ship.bleed(casualties, self._turn.table.turn)
        suffer(self._turn, self._harms)
        break_out(self._turn, self._alight, self._spared)

    def _harm(self, ship: Vessel, sector: Sector, points: int) -> Harm:
        self._harms.append(Harm(ship, sector, points))
        return self._harms[-1]
