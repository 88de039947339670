"""The types of unit in a fleet list: their costs, their figures, and grades of quality."""

from collections.abc import Sequence
from decimal import Decimal

from rules.battle.display.card import Panel
from rules.battle.display.scene import Silhouette
from rules.fleets.fleet import Listed
from rules.fleets.fleet_rules import FleetRules, Trait
from rules.game import Side
from rules.games.trierarch.book import Book, UnitType
from rules.games.trierarch.play.bases import SIDE
from rules.games.trierarch.ship import MOST_GRADES, Unit, launch
from rules.sea.geometry import Hull
from rules.words import counted, listed

# A unit is several ships, so it goes by the city that sent them.
_CITIES = (
    "Aigina, Korinthos, Megara, Samos, Naxos, Miletos, Ephesos, Knidos, Kos, Thasos, Lesbos, "
    "Sikyon, Chalkis, Eretria, Kerkyra, Ambrakia, Leukas, Syrakousai, Taras, Massalia, Sidon, "
    "Tyros, Arados, Kition, Paphos, Byzantion, Kyzikos, Sinope, Phokaia, Halikarnassos"
)
_ARRAYS = {"ahead": " in line ahead", "abreast": " in line abreast", "gaggle": " in a gaggle"}


class TrierarchFleetRules(FleetRules[Book]):
    game = "trierarch"
    standard_points = 24
    traits = {"quality": Trait(("q", "grade"), signed=True)}
    example = '4x rammers +1; 5 boarders; leviathan "Herakles", flagship'

    @property
    def classes(self) -> dict[str, float]:
        return {name: float(each.points) for name, each in self.book.types.items()}

    def figures(self, kind: str) -> UnitType:
        return self.book.types[kind]

    def price(self, ship: Listed) -> Decimal:
        return self.book.cost(ship.kind, _quality(ship))

    def hull(self, kind: str) -> Hull:
        return Hull(SIDE, SIDE)

    def silhouette(self, kind: str) -> Silhouette:
        return self.figures(kind).silhouette

    def launch(self, ship: Listed, code: str = "A1", side: Side = "A") -> Unit:
        return launch(code, side, ship.entry(), self.book)

    def names(self, kind: str) -> Sequence[str]:
        return _CITIES.split(", ")

    def role(self, kind: str) -> str:
        look = self.silhouette(kind)
        vessels = counted(look.models, "vessel")
        return vessels + _ARRAYS[look.array] if look.models > 1 else vessels

    def facts(self, ship: Listed) -> dict[str, str]:
        book, kind, grade = self.book, self.figures(ship.kind), _quality(ship)
        quality = f"up to {MOST_GRADES} grades either way, each {book.quality.cost:.0%} of its cost"
        if ship.name:
            bonus = book.quality.bonus if grade > 0 else -book.quality.bonus
            quality = f"{bonus:+} on a second die of {abs(grade)} or less" if grade else "average"
        flag = f", {book.combat.flagship:+} as flagship" if ship.rank == "flagship" else ""
        return {
            "Move": f"{kind.speed:g} SL, or {kind.speed * book.moving.astern:g} astern",
            "Combat": f"{kind.factor:+}{flag}",
            "Support": f"from {listed(kind.supported_by, 'or')}" if kind.supported_by else "none",
            "Quality": quality,
            "Base": f"{SIDE:g} SL square",
        }

    def panels(self, ship: Listed) -> tuple[Panel, ...]:
        kind = self.figures(ship.kind)
        killers = list(kind.destroyed_by)
        if kind.fears_rams:
            killers.append("rammers that have just struck")
        beaten = f", or if beaten by {listed(killers, 'or')}" if killers else ""
        caption = f"if doubled{beaten}. Otherwise a beaten unit recoils"
        return (Panel(name="destroyed", row=0, column=0, boxes=1, caption=caption),)

    def standing(self, kind: str) -> str:
        return "These figures are the published game's (rules 1.3 and 1.4)."


def _quality(ship: Listed) -> int:
    grade = ship.traits.get("quality", 0)
    return grade if isinstance(grade, int) else 0
