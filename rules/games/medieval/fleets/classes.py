"""The rules for medieval fleet lists: classes, fittings, costs and the limit on siphons."""

import math
from collections.abc import Sequence

from rules.battle.display.card import Panel
from rules.battle.display.scene import Silhouette
from rules.fleets.fleet import Listed
from rules.fleets.fleet_rules import FleetRules
from rules.fleets.spelling import inches
from rules.game import Side
from rules.games.medieval.book import Book, Sector
from rules.games.medieval.fleets.setup import launch
from rules.games.medieval.ship import Vessel
from rules.sea.geometry import Hull
from rules.words import counted, listed

_NORSE = (
    "Sea Stallion, Wave Rider, Ormen, Visund, Trana, Hrafn, Fafnir, Sleipnir, Naglfar, Ellida, "
    "Skidbladnir, Mariusud, Ognarbrand, Gullbringa, Hreinn, Fjord Elk, Surf Dragon, Oar Steed, "
    "Storm Petrel, Grey Goose, Whale Road, Ran's Daughter, Wind Wolf, Gold Mane"
)
_GREEK = (
    "Theotokos, Hagios Georgios, Hagios Nikolaos, Hagia Sophia, Archangelos, Nikephoros, "
    "Hagios Demetrios, Hodegetria, Anastasis, Pantokrator, Eirene, Hagios Theodoros"
)
_LATIN = (
    "San Marco, San Giorgio, Santa Maria, Falcone, Leone, Aquila, Paradiso, Oliva, Stella, "
    "Bonaventura, San Nicola, Pellegrina, Rosa, Allegranza, Santa Croce, Regina"
)
_NORTHERN = (
    "Thomas, Christopher, Edward, Katherine, Trinity, Grace Dieu, Godale, Margaret, Nicholas, "
    "Plenty, Welfare, Blithe, Saint Denis, Saint Georges, Mariole, Rodecogge, Gabriel, Jonette"
)
_NAMES = {"longship": _NORSE, "knorr": _NORSE, "dromon": _GREEK, "cog": _NORTHERN}


class MedievalFleetRules(FleetRules[Book]):
    game = "medieval"
    also = {
        "longship": ("drakkar", "drekar", "longboat", "snekkja", "skeid"),
        "cog": ("kogge", "koggen"),
        "galley": ("galea", "galeai"),
        "knorr": ("knarr",),
        "dromon": ("dromond",),
        "tops": ("fighting tops",),
        "artillery": ("catapult", "ballista"),
        "siphon": ("greek fire", "greek fire siphon", "syphon"),
    }
    example = '3x longship; cog with castles and tops "Thomas", flagship'

    @property
    def classes(self) -> dict[str, float]:
        return {name: self.book.build(name).points for name in self.book.classes}

    @property
    def fittings(self) -> dict[str, float]:
        return self.book.fittings

    def figures(self, kind: str) -> object:
        return self.book.classes[kind], self.book.build(kind)

    def hull(self, kind: str) -> Hull:
        return self.book.classes[kind].hull

    def silhouette(self, kind: str) -> Silhouette:
        return self.book.classes[kind].silhouette

    def launch(self, ship: Listed, code: str = "A1", side: Side = "A") -> Vessel:
        return launch(code, side, ship.entry(), self.book)

    def names(self, kind: str) -> Sequence[str]:
        return _NAMES.get(kind, _LATIN).split(", ")

    def quota(self, ship: Listed, ships: Sequence[Listed]) -> str:
        per = self.book.ships_per_siphon
        most = math.ceil(len(ships) / per)
        armed = [each.name for each in ships if "siphon" in each.fittings]
        if "siphon" in ship.fittings and len(armed) > most:
            return (
                f"A fleet of {len(ships)} may have {counted(most, 'siphon')}, not {len(armed)} "
                f"({listed(armed)}): one for every {per} ships or part of {per} (rule 1.4)."
            )
        return ""

    def role(self, kind: str) -> str:
        return f"{self.book.classes[kind].build} ship"

    def _crew(self, ship: Listed) -> int:
        return self.book.build(ship.kind).crew + self.book.flagship_crew * (ship.rank == "flagship")

    def facts(self, ship: Listed) -> dict[str, str]:
        book, build, hull = self.book, self.book.build(ship.kind), self.hull(ship.kind)
        speeds = build.speeds
        speed = inches(speeds["straight"])
        if build.oared:
            speed += f", attack {speeds['attack']:g}, astern {speeds['astern']:g}"
        else:
            speed += f", or {speeds['turning']:g} turning, within {book.wind.arc:g}° of the wind"
        weapons = [f"bows ({inches(book.bows.range)})"]
        if build.oared:
            weapons.append("ram")
        if "artillery" in ship.fittings:
            weapons.append(f"artillery ({inches(book.artillery.range)})")
        weapons += [each for each in ship.fittings if each in ("siphon", "combustibles")]
        height = book.castle_height if "castles" in ship.fittings else build.height
        extras = (f"{name} (+{points:g})" for name, points in book.fittings.items())
        return {
            "Move": f"{speed}; {book.wind.gain:+g} in a fair wind",
            "Crew": str(self._crew(ship)),
            "Size": f"height {height}; hull {hull.length:g} × {inches(hull[1])}",
            "Weapons": ", ".join(weapons),
            "May carry": "" if ship.name else ", ".join(extras),
        }

    def panels(self, ship: Listed) -> tuple[Panel, ...]:
        damage, oared = self.book.damage, self.book.build(ship.kind).oared
        slowed = f"at {damage.crippled}: speed −{damage.slows:g}"
        side = f"at {damage.crippled}: speed −{damage.slows * (1 + oared):g}"
        engine = ", artillery at risk" if "artillery" in ship.fittings else ""
        # Row, column, rows spanned, and what its loss does.
        sectors: dict[Sector, tuple[int, int, int, str]] = {
            "stern": (0, 0, 3, f"{slowed}, rudder at risk"),
            "port": (0, 1, 1, side),
            "mast": (1, 1, 1, slowed),
            "starboard": (2, 1, 1, side),
            "bow": (0, 2, 3, slowed + engine),
        }
        hull = (
            Panel(name=name, row=row, column=column, rows=rows, boxes=damage.sector, caption=does)
            for name, (row, column, rows, does) in sectors.items()
        )
        return (*hull, Panel(name="crew", row=3, column=0, columns=3, boxes=self._crew(ship)))

    def standing(self, kind: str) -> str:
        return (
            "Her speeds and sectors are the published game's (rules 3.1 and 7.1). "
            "Crew, cost, height, hull and weapons are house figures."
        )
