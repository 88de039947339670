"""The classes of warship in a fleet list: their costs, their figures, and rules for squadrons."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import count

from rules.battle.display.card import Panel
from rules.battle.display.scene import Silhouette
from rules.fleets.fleet import FleetList, Listed
from rules.fleets.fleet_rules import FleetRules, Trait
from rules.fleets.spelling import inches
from rules.game import Side
from rules.games.manowar.book import Book
from rules.games.manowar.display.card import layout, row_names
from rules.games.manowar.display.origins import PRICED, origin
from rules.games.manowar.display.peculiars import odd_ways, odd_weapons
from rules.games.manowar.fleets.setup import _launch
from rules.games.manowar.ship import Warship
from rules.games.manowar.template import Drive, Mounting
from rules.sea.geometry import Hull
from rules.words import counted, listed

_NAMES = {
    "Empire": "Greif, Adler, Falke, Seewolf, Sturmvogel, Hammerschlag, Kurfürst, Komet, Eisenherz, "
    "Wachsam, Standhaft, Donner, Blitz, Hecht, Luchs, Keiler, Markgraf, Nordstern, Treue, Habicht",
    "Bretonnia": "Couronne, Fleur de Lys, Hardi, Vaillant, Licorne, Sirène, Belle Dame, Faucon, "
    "Intrépide, Paladin, Oriflamme, Dauphin, Gloire, Hirondelle, Épervier, Fidèle, Tonnant, Cygne",
    "Dwarf": "Anvil, Oathkeeper, Deep Delver, Ironbeard, Furnace, Granite, Stout Heart, Crucible, "
    "Ale Barrel, Old Reckoning, Flint, Mattock, Piston, Ingot, Lodestone, Grindstone, Chisel",
    "Orc": "Basha, Krumpa, Stompa, Gnasha, Rippa, Wrekka, Choppa, Thumpa, Leaky, Da Big Tub, "
    "Skrapa, Bita, Mangla, Sinka, Splinta, Wallopa, Grabba, Da Fast One",
    "High Elf": "Dawnspear, Silver Wing, Starfall, White Heron, Sunlance, Moonwake, Far Horizon, "
    "Bright Crest, Swift Grace, Morning Star, Sea Lily, Windsong, Pale Flame, Halcyon, Tern",
    "Dark Elf": "Spite, Night's Edge, Cold Malice, Widowmaker, Black Thorn, Bitter Tide, Scourge, "
    "Hollow Crown, Venom, Last Lament, Gloaming, Cruel Mercy, Barb, Shrike, Dirge, Rancour",
}
# For a race that a server has added.
_ANY_RACE = (
    "Tempest, Reckoning, Harbinger, Maelstrom, Dread, Undertow, Omen, Ravager, Squall, Wrath, "
    "Long Night, Breaker, Riptide, Havoc, Doomsayer, Grey Gale"
)


class WarFleetRules(FleetRules[Book]):
    game = "manowar"
    standard_points = 1000
    traits = {"squadron": Trait(("sqn",), numeric=False), "cards": Trait(("extra cards",))}
    also = {
        "champion wizard": ("wizard", "wizard champion", "champion", "mage", "shaman", "sorceress"),
        "master wizard": ("wizard master", "master mage"),
    }
    example = 'greatship "Greif", 1 card, flagship; 3x wolfship; 3x wargalley, squadron "Van"'

    @property
    def classes(self) -> dict[str, float]:
        return {name: each.points for name, each in self.book.classes.items()}

    @property
    def fittings(self) -> dict[str, float]:
        return self.book.fittings

    def remarks(self, ships: Sequence[Listed]) -> Iterator[str]:
        if any(ship.fittings for ship in ships):
            yield "Magic is not played: a wizard is paid for, and casts no spells (rule 1.12)."

    def spellings(self, name: str) -> tuple[str, ...]:
        return self.book.classes[name].also

    def figures(self, kind: str) -> object:
        return self.book.classes[kind]

    def price(self, ship: Listed) -> Decimal:
        cards = ship.traits.get("cards", 0)
        bought = max(cards, 0) if isinstance(cards, int) else 0
        return super().price(ship) + bought * Decimal(str(self.book.extra_card))

    def hull(self, kind: str) -> Hull:
        return self.book.classes[kind].hull

    def silhouette(self, kind: str) -> Silhouette:
        return self.book.classes[kind].silhouette

    def launch(self, ship: Listed, code: str = "A1", side: Side = "A") -> Warship:
        return _launch(code, side, ship.entry(), self.book)

    def names(self, kind: str) -> Sequence[str]:
        race = self.book.classes[kind].race if kind in self.book.classes else ""
        return _NAMES.get(race or "Empire", _ANY_RACE).split(", ")

    def _of_the_line(self, ship: Listed) -> bool:
        return ship.kind in self.book.classes and not self.book.classes[ship.kind].alone

    def precedence(self, ship: Listed) -> tuple[float, ...]:
        capital = ship.kind in self.book.classes and self.book.classes[ship.kind].man_o_war
        return capital, not self._of_the_line(ship), *super().precedence(ship)

    def squadron_size(self, kind: str) -> int:
        return self.book.squadron if self._of_the_line(Listed(name="", kind=kind)) else 0

    def quota(self, ship: Listed, ships: Sequence[Listed]) -> str:
        per = self.book.classes[ship.kind].one_per
        built = sum(each.kind == ship.kind for each in ships)
        if not per or built <= math.ceil(float(sum(map(self.price, ships))) / per):
            return ""
        return (
            f"It has {counted(built, ship.kind)}, and may have one for each {per:g} points, or "
            "part of that (rule 1.13)."
        )

    def limits(self, ships: Sequence[Listed]) -> Iterator[str]:
        size = self.book.squadron
        races = list(dict.fromkeys(self.book.classes[ship.kind].race for ship in ships))
        if len(races) > 1:
            yield f"It mixes {listed(races)} ships. A fleet is of one race (rule 1.3)."
        line = list(filter(self._of_the_line, ships))
        for kind, built in Counter(ship.kind for ship in line).items():
            if odd := built % size:
                yield (
                    f"It has {counted(built, kind)}, and ships of the line come in squadrons of "
                    f"{size} (rule 1.5). Add {size - odd} or remove {odd}."
                )
        squadrons = _squadrons(line)
        for label, members in squadrons.items():
            if len(kinds := list(dict.fromkeys(ship.kind for ship in members))) > 1:
                yield f"The squadron “{label}” mixes {listed(kinds)}. A squadron is of one class."
            elif len(members) > size:
                yield f"The squadron “{label}” has {len(members)} ships. A squadron has {size}."
        for kind, named in Counter(members[0].kind for members in squadrons.values()).items():
            built = sum(ship.kind == kind for ship in line)
            if named * size > built and not built % size:
                yield f"Its {counted(built, kind)} are too few for {named} squadrons of {size}."

    def completed(self, fleet: FleetList) -> FleetList:
        """Ships of the line with no squadron fill the short ones, and then form new ones."""
        ships = list(super().completed(fleet).ships)
        squadrons = _squadrons(ships)
        for place, ship in enumerate(ships):
            if ship.traits.get("squadron") or not self._of_the_line(ship):
                continue
            short = (
                label
                for label, members in squadrons.items()
                if members[0].kind == ship.kind and len(members) < self.book.squadron
            )
            label = next(short, "") or next(str(n) for n in count(1) if str(n) not in squadrons)
            squadrons.setdefault(label, []).append(ship)
            ships[place] = ship.but(traits={"squadron": label} | ship.traits)
        return fleet.of(ships)

    def role(self, kind: str) -> str:
        template = self.book.classes[kind]
        rate = "independent" if template.independent else "ship of the line"
        if template.man_o_war:
            rate = "Man O' War"
        return f"{template.race} {rate}"

    def facts(self, ship: Listed) -> dict[str, str]:
        book, template = self.book, self.book.classes[ship.kind]
        weapons = [_battery(name, each) for name, each in template.batteries.items()]
        if template.ram:
            weapons.append(f"{template.ram} ram")
        unit = "alone" if template.independent else f"in a squadron of {book.squadron}"
        if template.man_o_war:
            unit = f"alone, with a free card; more cost {book.extra_card:g} each"
        return {
            "Move": "; ".join(_drive(power, each) for power, each in template.drives.items()),
            "Crew": str(template.crew),
            "Weapons": ", ".join(weapons) or "none",
            **odd_weapons(book, template),
            "Special": " ".join(odd_ways(book, template)),
            "Limit": f"one for each {template.one_per:g} points" if template.one_per else "",
            "Honours": f"{template.honours:g}",
            "Acts": "" if ship.name else unit,
        }

    def panels(self, ship: Listed) -> tuple[Panel, ...]:
        template = self.book.classes[ship.kind]
        *parts, keel = layout(self.launch(Listed(name=ship.name, kind=ship.kind)), self.book)
        crew = Panel(
            name="crew", row=keel.row + 1, column=0, columns=keel.columns, boxes=template.crew
        )
        return (*parts, keel, crew)

    def row_names(self, kind: str) -> tuple[str, ...]:
        return row_names(self.book.classes[kind])

    def standing(self, kind: str) -> str:
        cost = "the published game's (1.4)" if kind in PRICED else "a house figure"
        return f"Her template is {origin(kind, self.book.classes[kind])}. Her cost is {cost}."


def _squadrons(ships: Sequence[Listed]) -> dict[str, list[Listed]]:
    found: dict[str, list[Listed]] = {}
    for ship in ships:
        if label := ship.traits.get("squadron"):
            found.setdefault(str(label), []).append(ship)
    return found


def _drive(power: str, drive: Drive) -> str:
    when = "wind behind" if power == "sail" else "straight"
    fast = f" ({drive.fast:g} {when})" if drive.fast != drive.speed else ""
    astern = f", astern {drive.astern:g}" if drive.astern else ""
    return f"{power} {inches(drive.speed)}{fast}{astern}" + (", spins" if drive.spins else "")


def _battery(name: str, mounting: Mounting) -> str:
    told = f"{name} {mounting.guns * mounting.dice}"
    return f"{told} a side" if mounting.mount == "broadside" else told
