"""A campaign's stored state: the public board, and each faction's secret gold and ships."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Literal

from rules.campaign.book import Book
from rules.campaign.campaign_service import Wear, service_of
from rules.fleets.fleet import Listed
from rules.game import Result, Side
from rules.model import Frozen, Model
from rules.words import counted, listed, plural

Stance = Literal["fight", "avoid"]
PactKind = Literal["truce", "alliance"]
A_PACT = {"truce": "a truce", "alliance": "an alliance"}


class Outfit(Frozen):
    """What a ship from a player's own list has beyond her design, and what that cost."""

    fittings: tuple[str, ...] = ()
    traits: dict[str, int] = {}
    gold: int = 0


class Vessel(Model):
    # No two ships of a faction, or of a battle, ever share one.
    name: str
    design: str
    wear: Wear = Wear()
    battles: int = 0
    # Each line begins with its season. {A} stands for a faction.
    history: list[str] = []
    outfit: Outfit | None = None

    def price(self, book: Book) -> int:
        return book.designs[self.design].price + (self.outfit.gold if self.outfit else 0)

    def on_paper(self, book: Book) -> Listed:
        """As a fleet list would give her."""
        design, outfit = book.designs[self.design], self.outfit or Outfit()
        traits = service_of(book.ruleset).traits(outfit.traits, self.wear, self.grade(book))
        fittings = (*design.fittings, *outfit.fittings)
        return Listed(name=self.name, kind=design.kind, fittings=fittings, traits=traits)

    def grade(self, book: Book) -> int:
        return sum(self.battles >= needed for needed in book.figures.crews.grades)

    def strength(self, book: Book) -> float:
        return self.price(book) * (1 - self.wear.percent / 200)

    def repair_bill(self, book: Book) -> int:
        return math.ceil(self.price(book) * self.wear.percent * book.figures.gold.repair / 100)


class Squadron(Model):
    code: str
    side: Side
    at: str
    ships: list[Vessel]
    stance: Stance = "fight"
    # The places that it has yet to pass, and the port that it is to blockade at the last.
    course: list[str] = []
    blockade: str | None = None
    # The number of the battle that holds it.
    battle: int | None = None
    # It has fallen back this season, and takes no further part in it.
    beaten: bool = False
    name: str = ""

    @property
    def label(self) -> str:
        return f"{self.code} {self.name}".strip()

    @property
    def goal(self) -> str:
        return self.course[-1] if self.course else self.at


class Faction(Model):
    side: Side
    gold: int
    squadrons: dict[str, Squadron] = {}
    # Paid for this season, by port.
    building: dict[str, list[Vessel]] = {}
    # Every name that it has given a ship, and its ships that are no more.
    christened: list[str] = []
    lost: list[Vessel] = []

    @property
    def ships(self) -> list[Vessel]:
        afloat = [ship for squadron in self.squadrons.values() for ship in squadron.ships]
        return afloat + [ship for slips in self.building.values() for ship in slips]

    def squadron_of(self, ship: str) -> Squadron | None:
        holds = (s for s in self.squadrons.values() if any(v.name == ship for v in s.ships))
        return next(holds, None)

    def form(self, at: str, ships: list[Vessel], taken: Iterable[str] = ()) -> Squadron:
        """A new squadron, with the lowest free code."""
        used = {*self.squadrons, *taken}
        code = next(code for n in count(1) if (code := f"{self.side}{n}") not in used)
        self.squadrons[code] = Squadron(code=code, side=self.side, at=at, ships=ships)
        return self.squadrons[code]

    def strike_off(self, ship: Vessel) -> None:
        """Take a ship out of her squadron, which ends with its last ship."""
        if squadron := self.squadron_of(ship.name):
            squadron.ships = [each for each in squadron.ships if each.name != ship.name]
            if not squadron.ships:
                del self.squadrons[squadron.code]


class Blockade(Frozen):
    side: Side
    seasons: int


class Pact(Model):
    kind: PactKind
    sides: tuple[Side, Side]
    since: int
    # The faction that has given notice. The pact then ends as the season closes.
    notice: Side | None = None


class Deal(Frozen):
    """A political order: an offer of a pact, a gift of gold or a port, or a breach."""

    kind: PactKind | Literal["gold", "port", "notice", "betrayal"]
    by: Side
    to: Side
    gold: int = 0
    port: str = ""

    @property
    def sides(self) -> tuple[Side, Side]:
        return min(self.by, self.to), max(self.by, self.to)

    @property
    def pact(self) -> PactKind | None:
        """What it offers."""
        return self.kind if self.kind in ("truce", "alliance") else None

    def __str__(self) -> str:
        if self.kind in ("notice", "betrayal"):
            return f"break with {self.to}{' now' if self.kind == 'betrayal' else ''}"
        gifts = {"gold": f"give {self.gold} gold", "port": f"cede {self.port}"}
        return f"{gifts.get(self.kind, f'offer {self.kind}')} to {self.to}"


class Battle(Model):
    """A battle within a campaign. All of it is public."""

    number: int
    season: int
    # Where each faction lies, which differs on a lane. The first two lead sides A and B.
    places: dict[Side, str]
    # The ally who fights beside either of those.
    allies: dict[Side, Side] = {}
    # Their names, in the order of their codes on the table.
    ships: dict[Side, list[str]] = {}
    # The faction in it, if any, that led the war as it was joined, and so has laurels at stake.
    leader: Side | None = None
    stake: int = 0
    # For the chart that it is fought on.
    seed: int = 1
    result: Result | None = None

    @property
    def sides(self) -> dict[Side, Side]:
        """The faction that leads each side of the table, and stands for it in a result."""
        return dict(zip("AB", self.places, strict=False))

    @property
    def teams(self) -> dict[Side, list[Side]]:
        """The factions on each side of the table."""
        return {letter: self.team(side) for letter, side in self.sides.items()}

    def team(self, side: Side) -> list[Side]:
        return next(([*pair] for pair in self.allies.items() if side in pair), [side])

    def enemies(self, side: Side) -> list[Side]:
        return [each for each in self.places if each not in self.team(side)]

    @property
    def victors(self) -> list[Side]:
        return self.team(self.result.winner) if self.result and self.result.winner else []

    @property
    def site(self) -> list[str]:
        return list(dict.fromkeys(self.places.values()))

    @property
    def where(self) -> str:
        return f"between {listed(self.site)}" if self.site[1:] else f"at {self.site[0]}"

    @property
    def title(self) -> str:
        return f"Battle {self.where}" if self.site[1:] else f"Battle of {self.site[0]}"


class Board(Model):
    # The season that is open for orders, or whose battles are being fought.
    season: int = 1
    owners: dict[str, Side]
    blockades: dict[str, Blockade] = {}
    laurels: dict[Side, int]
    battles: list[Battle] = []
    resigned: list[Side] = []
    pacts: list[Pact] = []
    result: Result | None = None

    @property
    def open_battles(self) -> list[Battle]:
        return [battle for battle in self.battles if battle.result is None]

    @property
    def at_war(self) -> list[Side]:
        return [side for side in self.laurels if side not in self.resigned]

    @property
    def leader(self) -> Side | None:
        """The one with more laurels than any other, among three or more."""
        best = max(self.laurels[side] for side in self.at_war)
        first = [side for side in self.at_war if self.laurels[side] == best]
        return first[0] if len(first) == 1 and len(self.at_war) > 2 else None

    def stake(self, book: Book) -> int:
        """The laurels that the leader would pay to each faction that beat it."""
        rule = book.figures.victory
        best, second, *_ = sorted((self.laurels[side] for side in self.at_war), reverse=True)
        return max(rule.stake, int(rule.stake_share * (best - second)))

    def pact(self, one: Side, other: Side) -> Pact | None:
        return next((pact for pact in self.pacts if {one, other} == set(pact.sides)), None)

    def hostile(self, one: Side, other: Side) -> bool:
        return one != other and not self.pact(one, other)

    def ally(self, side: Side) -> Side | None:
        pairs = (p.sides for p in self.pacts if p.kind == "alliance" and side in p.sides)
        return next((each for pair in pairs for each in pair if each != side), None)

    def friends(self, side: Side) -> list[Side]:
        """Itself, and any ally."""
        return [side, ally] if (ally := self.ally(side)) else [side]

    def havens(self, side: Side) -> list[str]:
        """The ports where its ships can repair and take refuge."""
        return [port for friend in self.friends(side) for port in self.open_ports(friend)]

    def ports_of(self, side: Side) -> list[str]:
        return [port for port, owner in self.owners.items() if owner == side]

    def open_ports(self, side: Side) -> list[str]:
        return [port for port in self.ports_of(side) if port not in self.blockades]

    def income(self, side: Side, book: Book) -> int:
        return sum(book.pay(port) for port in self.open_ports(side))

    def held(self, side: Side, book: Book) -> int:
        """The worth of its contested ports that are open."""
        worth = book.contested
        return sum(worth.get(port, 0) for port in self.open_ports(side))

    def on_course(self, side: Side, book: Book) -> int:
        """Its laurels at the end, if no port changes hands and no battle is won."""
        left = book.seasons - self.season + 1
        return self.laurels[side] + left * (self.held(side, book) + book.handicap(side))


class War(Model):
    board: Board
    factions: dict[Side, Faction]
    # The offers and gifts of the latest season, and the ports to be ceded as it closes.
    deals: list[Deal] = []

    def copied(self) -> "War":
        """Several times quicker than a deep copy."""
        return War.model_validate(self.model_dump())

    def squadrons(self) -> Iterator[Squadron]:
        for faction in self.factions.values():
            yield from faction.squadrons.values()


def ships_in(squadrons: Iterable[Squadron]) -> list[Vessel]:
    return [ship for squadron in squadrons for ship in squadron.ships]


def strength(ships: Iterable[Vessel], book: Book) -> float:
    return sum(ship.strength(book) for ship in ships)


def so_many(count: int, design: str) -> str:
    """Such as "2 triremes". A design with a plural name, such as "boats", is counted in units."""
    if design == plural(design):
        return f"{counted(count, 'unit')} of {design}"
    return counted(count, design, plural(design))


def tally(designs: Iterable[str]) -> str:
    """Such as "3 triremes and 1 bireme"."""
    return listed([so_many(n, name) for name, n in Counter(designs).most_common()])
