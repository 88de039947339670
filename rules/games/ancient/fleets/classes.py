"""The rules for ancient fleet lists: classes, fittings, costs and command ships."""

from collections.abc import Iterator, Sequence

from rules.battle.display.card import Panel
from rules.battle.display.scene import Figure, Silhouette
from rules.errors import Refusal
from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import FleetRules, Trait
from rules.fleets.spelling import inches
from rules.game import Side
from rules.games.ancient.book import Book
from rules.games.ancient.fleets.setup import launch
from rules.games.ancient.options import AncientOptions
from rules.games.ancient.ship import Galley
from rules.sea.geometry import Hull
from rules.words import counted, listed

_WARSHIPS = (
    "Nike, Salaminia, Paralos, Eleutheria, Amphitrite, Thetis, Galateia, Tritogeneia, Aura, "
    "Doris, Euploia, Soteria, Hebe, Iris, Pandora, Panthera, Lykaina, Leaina, Sphendone, Lonche, "
    "Andreia, Dynamis, Eunoia, Homonoia, Pronoia, Tacheia, Okeia, Petomene, Seiren, Nereis, "
    "Aquila, Neptunus, Triton, Castor, Pollux, Hercules, Diana, Vesta, Ceres, Apollo, "
    "Libertas, Pietas, Clementia, Providentia, Triumphus, Taurus, Draco, Pegasus"
)
_TRADERS = "Isis, Europa, Demeter, Annona, Hermes, Tyche, Abundantia, Felicitas, Syrakosia, Pax"
_GREEK = {
    "bireme": ("dieres", "dikrotos"),
    "trireme": ("trieres", "triereis", "triremis", "tris"),
    "penteconter": ("fifty-oared galley", "fifty-oared ship", "fifty-oarer", "50-oared galley"),
    "quadrireme": ("tetrereis",),
    "quinquereme": ("pentereis",),
}
_ALL_ABOARD = AncientOptions(command=True, dolphins=True, soldiers=True)


class AncientFleetRules(FleetRules[Book]):
    game = "ancient"
    ranks = ("flagship", "command")
    traits = {"soldiers": Trait(("hidden soldiers",))}
    also = {
        "corvus": ("corvi", "boarding bridge"),
        "bolt-thrower": ("bolt",),
        "stone-thrower": ("stone",),
    }
    numbers = {
        "two": "bireme",
        "three": "trireme",
        "four": "quadrireme",
        "five": "quinquereme",
        "six": "hexareme",
        "ten": "deceres",
    }
    example = '4x trireme; 2 quinqueremes with corvus "Victoria"'

    @property
    def classes(self) -> dict[str, float]:
        return {name: each.points for name, each in self.book.classes.items()}

    @property
    def fittings(self) -> dict[str, float]:
        return {name: each.points for name, each in self.book.fittings.items()}

    def spellings(self, name: str) -> tuple[str, ...]:
        return (*_GREEK.get(name, ()), *self.book.classes[name].also)

    def figures(self, kind: str) -> object:
        return self.book.classes[kind]

    def hull(self, kind: str) -> Hull:
        return self.book.classes[kind].hull

    def silhouette(self, kind: str) -> Silhouette:
        return self.book.classes[kind].silhouette

    def figure(self, ship: Listed, code: str = "") -> Figure:
        figure = super().figure(ship, code)
        if "dolphin" not in ship.fittings:
            return figure
        yardarm = figure.silhouette.model_copy(update={"masts": 1})
        return figure.model_copy(update={"silhouette": yardarm, "rig": "furled"})

    def launch(self, ship: Listed, code: str = "A1", side: Side = "A") -> Galley:
        galley = launch(code, side, ship.entry(), _ALL_ABOARD, self.book)
        soldiers, room = ship.traits.get("soldiers", 0), self.book.classes[galley.kind].hides
        if not isinstance(soldiers, int) or not 0 <= soldiers <= room:
            raise Refusal(f"{ship.name} is a {galley.kind}, and can hide {room or 'no'} soldiers.")
        return galley

    def names(self, kind: str) -> Sequence[str]:
        trader = kind in self.book.classes and not self.book.classes[kind].crew
        return (_TRADERS if trader else _WARSHIPS).split(", ")

    def limits(self, ships: Sequence[Listed]) -> Iterator[str]:
        per = self.book.command.ships_per_command
        most = len(ships) // per if len(ships) > per else 0
        if len(named := [ship.name for ship in ships if ship.rank == "command"]) > most:
            yield (
                f"A fleet of {len(ships)} has {counted(most, 'command ship')}, not {len(named)} "
                f"({listed(named)}): from {per + 1} ships, one for every full {per} (rule 9.1)."
            )

    def options(self, fleet: FleetList) -> dict[str, bool]:
        carried = (self.book.fittings.get(f) for ship in fleet.ships for f in ship.fittings)
        needed = [fitting.option for fitting in carried if fitting and fitting.option]
        needed += ["soldiers" for ship in fleet.ships if ship.traits.get("soldiers")]
        return dict.fromkeys(needed, True)

    def role(self, kind: str) -> str:
        figures = self.book.classes[kind]
        if not figures.ram:
            return "sailing ship" if figures.mast else "ship with no ram"
        return "galley with a sail" if figures.mast else "war galley"

    def facts(self, ship: Listed) -> dict[str, str]:
        book, kind = self.book, self.book.classes[ship.kind]
        helm = self._fitted(ship).helm(book)
        winds = sorted(point.inches for point in book.sail.points)
        oars = f"{inches(helm.ahead)} ahead, {helm.astern:g} astern, pivots {helm.pivot:g}°"
        extras = [
            f"{name.replace('-', ' ')} (+{each.points:g})"
            for name, each in book.fittings.items()
            if ship.kind in each.classes and not ship.name
        ]
        hides = f", but can hide {kind.hides} soldiers" if kind.hides else ""
        return {
            "Move": f"{oars}; sail {winds[0]} to {inches(winds[-1])}"
            if kind.mast and winds
            else oars,
            "Crew": f"{kind.crew or 'none'}{hides}",
            "Size": f"{kind.size}; hull {kind.hull.length:g} × {inches(kind.hull[1])}",
            "Weapons": ", ".join(self._weapons(ship)) or "none",
            "May carry": ", ".join(extras),
        }

    def _fitted(self, ship: Listed) -> Galley:
        """Even a ship with fittings that she may not carry has a card."""
        galley = self.launch(Listed(name=ship.name, kind=ship.kind))
        galley.fittings = tuple(each for each in ship.fittings if each in self.fittings)
        return galley

    def _weapons(self, ship: Listed) -> Iterator[str]:
        book, kind = self.book, self.book.classes[ship.kind]
        if kind.ram:
            yield "ram"
        if kind.crew:
            yield f"deck missiles ({inches(book.missiles.range)})"
        if engine := self._fitted(ship).engine:
            yield f"{engine} thrower ({inches(book.artillery[engine].range)})"
        yield from (each for each in ship.fittings if each in ("corvus", "dolphin"))

    def panels(self, ship: Listed) -> tuple[Panel, ...]:
        kind, fire = self.book.classes[ship.kind], self.book.fire
        aboard = "crew" if kind.crew else "soldiers, if any"
        ram = f"a ram sinks her on {self.book.ram.sinks}+"
        return (
            Panel(name=aboard, row=0, column=0, columns=3, boxes=kind.berths),
            Panel(name="oars", row=1, column=0, boxes=2, caption="half speed, then immobile"),
            Panel(
                name="fire",
                row=1,
                column=1,
                boxes=fire.failures_to_sink,
                caption="failures in a row that sink her",
            ),
            Panel(name="hull", row=1, column=2, boxes=1, caption=ram),
        )

    def standing(self, kind: str) -> str:
        if kind in ("bireme", "trireme", "quadrireme", "quinquereme"):
            return "Her crew is the published game's (rule 1.2). The rest are house figures (1.3)."
        if kind not in ("pirate", "pirate-catcher", "merchantman"):
            return "She is a house class: none of her figures is the published game's (rule 1.3)."
        return "Her speeds under sail are the published game's. The rest are house figures (1.3)."
