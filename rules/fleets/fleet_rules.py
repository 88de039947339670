"""A game's rules for fleets: which ships can be built, at what cost, and within what limits."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import count
from typing import Any, Generic, NamedTuple

from rules.battle.display.card import Card, Fact, Panel
from rules.battle.display.scene import Figure, Silhouette
from rules.battle.state import BookT, Rank, Ship
from rules.catalogue import find_ruleset, rulesets
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import MOST_SHIPS, FleetList, Listed, name_key
from rules.fleets.spelling import Spellings, described, points_text, roman
from rules.game import Side
from rules.memory import kept
from rules.sea.geometry import Hull, Pose
from rules.words import capital, key, listed


class Trait(NamedTuple):
    """Something besides fittings that one game lets a ship be given."""

    also: tuple[str, ...] = ()
    # A whole number, or else a label.
    numeric: bool = True
    # Written with its sign, and known by that alone: "rammers +2".
    signed: bool = False


class FleetRules(ABC, Generic[BookT]):
    """Each game names a subclass of this in its definition."""

    game: str
    standard_points: float | None = None
    ranks: tuple[Rank, ...] = ("flagship",)
    traits: Mapping[str, Trait] = {}
    # Other words for its classes and fittings.
    also: Mapping[str, tuple[str, ...]] = {}
    # Classes that are known by a number, as a quinquereme is a "five".
    numbers: Mapping[str, str] = {}
    # A list for the help.
    example: str

    def __init__(self, book: BookT) -> None:
        self.book = book

    @property
    @abstractmethod
    def classes(self) -> dict[str, float]:
        """Each class, with its points."""

    @property
    def fittings(self) -> dict[str, float]:
        return {}

    @abstractmethod
    def hull(self, kind: str) -> Hull: ...

    @abstractmethod
    def silhouette(self, kind: str) -> Silhouette: ...

    @abstractmethod
    def launch(self, ship: Listed, code: str = "A1", side: Side = "A") -> Ship:
        """The game's own model of her. It refuses a ship that its rules forbid."""

    @abstractmethod
    def names(self, kind: str) -> Sequence[str]:
        """Names of the period."""

    @abstractmethod
    def role(self, kind: str) -> str:
        """A class in a few words."""

    @abstractmethod
    def facts(self, ship: Listed) -> dict[str, str]:
        """Her figures, under headings that are the same for every class."""

    @abstractmethod
    def panels(self, ship: Listed) -> tuple[Panel, ...]:
        """What she has to lose."""

    @abstractmethod
    def standing(self, kind: str) -> str:
        """Which of a standard class's figures are the published game's, and which are ours."""

    def row_names(self, kind: str) -> tuple[str, ...]:
        return ()

    def squadron_size(self, kind: str) -> int:
        """How many of a class make a squadron, or 0 if they do not come in squadrons."""
        return 0

    def limits(self, ships: Sequence[Listed]) -> Iterator[str]:
        """How a fleet of known classes breaks this game's own limits."""
        return iter(())

    def quota(self, ship: Listed, ships: Sequence[Listed]) -> str:
        """How a fleet has too many ships like this one of them, or nothing."""
        return ""

    def remarks(self, ships: Sequence[Listed]) -> Iterator[str]:
        """What their owner should know of these ships, though it is no fault."""
        return iter(())

    def options(self, fleet: FleetList) -> dict[str, bool]:
        """The options without which some of its gear would stay ashore."""
        return {}

    def spellings(self, name: str) -> tuple[str, ...]:
        return self.also.get(name, ())

    def price(self, ship: Listed) -> Decimal:
        parts = [self.classes[ship.kind], *(self.fittings.get(f, 0) for f in ship.fittings)]
        return sum((Decimal(str(part)) for part in parts), Decimal())

    def figures(self, kind: str) -> object:
        """All that the book says of a class, to tell whether house rules have changed it."""
        return self.classes[kind]

    @property
    def title(self) -> str:
        return rulesets()[self.game].title

    @cached_property
    def class_words(self) -> Spellings:
        words = Spellings("class of ship", {name: self.spellings(name) for name in self.classes})
        # In a list "five" is a count, so only "fives" is the class.
        plurals = {
            word + ("es" if word.endswith("x") else "s"): kind
            for word, kind in self.numbers.items()
        }
        words.known = plurals | words.known
        return words

    @cached_property
    def fitting_words(self) -> Spellings:
        return Spellings("fitting", {name: self.also.get(name, ()) for name in self.fittings})

    def class_name(self, typed: str) -> str:
        return self.numbers.get(key(typed)) or self.class_words.choose(typed)

    def cost(self, ship: Listed) -> float:
        return float(self.price(ship)) if ship.kind in self.classes else 0

    def points(self, fleet: FleetList) -> float:
        return float(sum(self.price(ship) for ship in fleet.ships if ship.kind in self.classes))

    def limit(self, fleet: FleetList) -> float | None:
        return fleet.limit or self.standard_points

    def problems(self, fleet: FleetList, limit: float | None = None) -> list[str]:
        """Why a fleet may not fight. What `completed` would supply is no problem."""
        if fleet.game != self.game:
            return [f"It is a fleet for {fleet.game}, not {self.game}."]
        if not 0 < len(fleet.ships) <= MOST_SHIPS:
            return [f"It has over {MOST_SHIPS} ships." if fleet.ships else "It has no ships."]
        ships, found = self.named(fleet).ships, []
        points, limit = self.points(fleet), limit or self.limit(fleet)
        if limit and points > limit:
            found.append(
                f"It costs {points_text(points)}, which is "
                f"{points_text(points - limit)} over the limit of {limit:g}."
            )
        if len(flagships := [ship.name for ship in ships if ship.rank == "flagship"]) > 1:
            found.append(f"{listed(flagships)} are each the flagship. A fleet has one.")
        first = {name_key(ship.name): ship.name for ship in reversed(ships)}
        for name, sharing in Counter(name_key(ship.name) for ship in ships).items():
            if sharing > 1:
                found.append(f"{sharing} ships are called {first[name]}. Each needs her own name.")
        found += filter(None, map(self.fault, ships))
        known = [ship for ship in ships if ship.kind in self.classes]
        unlike = {(ship.kind, ship.fittings): ship for ship in known}.values()
        found += filter(None, dict.fromkeys(self.quota(ship, known) for ship in unlike))
        return [*found, *self.limits(known)]

    def fault(self, ship: Listed) -> str:
        """What is wrong with one ship, or nothing."""
        if ship.kind not in self.classes:
            return f"{ship.name} is of the class “{ship.kind}”, which these rules do not have."
        for fitting, carried in Counter(ship.fittings).items():
            if fitting not in self.fittings:
                return f"{ship.name} has the fitting “{fitting}”, which these rules do not have."
            if carried > 1:
                return f"{ship.name} has the fitting “{fitting}” {carried} times. Once is the most."
        if ship.rank and ship.rank not in self.ranks:
            return f"{ship.name} is a {ship.rank} ship, and this game has none."
        try:
            self.launch(ship)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def period_names(self, kind: str, taken: Iterable[str] = ()) -> Iterator[str]:
        used = set(map(name_key, taken))
        for lap in count(1):
            for name in self.names(kind):
                numbered = f"{name} {roman(lap)}" if lap > 1 else name
                if name_key(numbered) not in used:
                    yield numbered

    def named(self, fleet: FleetList) -> FleetList:
        taken, ships = [ship.name for ship in fleet.ships if ship.name], []
        for ship in fleet.ships:
            if not ship.name:
                taken.append(next(self.period_names(ship.kind, taken)))
            ships.append(ship if ship.name else ship.but(name=taken[-1]))
        return fleet.of(ships)

    def completed(self, fleet: FleetList) -> FleetList:
        """Ready for battle. Unless it has a flagship, the first of its dearest class is that."""
        ships = list(self.named(fleet).ships)
        if ships and not any(ship.rank == "flagship" for ship in ships):
            worth = [(not ship.rank, *self.precedence(ship)) for ship in ships]
            place = worth.index(max(worth))
            ships[place] = ships[place].but(rank="flagship")
        return fleet.of(ships)

    def precedence(self, ship: Listed) -> tuple[float, ...]:
        return self.classes.get(ship.kind, 0), self.cost(ship)

    def figure(self, ship: Listed, code: str = "") -> Figure:
        return Figure(
            code=code,
            side="A",
            pose=Pose(0, 0, 90),
            hull=self.hull(ship.kind),
            silhouette=self.silhouette(ship.kind),
            fittings=ship.fittings,
            rank=ship.rank,
            rig="set",
        )

    def provenance(self, kind: str) -> str:
        standard = fleet_rules_of(self.game)
        if self is standard:
            return self.standing(kind)
        if kind not in standard.classes:
            return "This class comes from this server's house rules."
        plain = Listed(name="", kind=kind)
        mine, usual = (
            (fleet_rules.figures(kind), fleet_rules.facts(plain), fleet_rules.panels(plain))
            for fleet_rules in (self, standard)
        )
        if mine != usual:
            return "This server's house rules have changed these figures."
        return self.standing(kind)

    def card(self, ship: Listed) -> Card:
        """An undamaged ship, or with no name her class."""
        what = described(ship, self.traits) if ship.name else self.role(ship.kind)
        facts = {"Cost": points_text(self.cost(ship))} | self.facts(ship)
        return Card(
            title=ship.name or capital(ship.kind),
            subtitle=f"{capital(what)} · {self.title}",
            figure=self.figure(ship),
            facts=tuple(Fact(name=name, value=value) for name, value in facts.items() if value),
            panels=self.panels(ship),
            row_names=self.row_names(ship.kind),
            lines=(self.provenance(ship.kind), *self.remarks([ship])),
        )


def fleet_rules_of(game: str, book: Any = None) -> FleetRules[Any]:
    """A game's fleet rules, from the standard book unless another is given."""
    if book is None:
        return fleet_rules_for(Edition(find_ruleset(game).name))
    return find_ruleset(game).fleet_rules(book)


@kept(4)
def fleet_rules_for(edition: Edition) -> FleetRules[Any]:
    return fleet_rules_of(edition.game, edition.book())
