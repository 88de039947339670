"""What is fixed when a campaign is made: its figures, chart and ship designs."""

import math
import tomllib
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from rules.campaign.theatre import Theatre
from rules.catalogue import rulesets
from rules.game import Side
from rules.memory import kept
from rules.model import Frozen

GRADES = ("green", "seasoned", "veteran")


class Gold(Frozen):
    start: int
    home: int
    per_worth: int
    repair: float


class Meeting(Frozen):
    slips_away: int
    hopeless: float
    outruns: int
    outruns_damaged: int
    gets_away: int = 5


class Crews(Frozen):
    grades: tuple[int, int]


class Victory(Frozen):
    siege: int
    battle: int
    mastery: float
    landing: int = 1
    stake: int = 0
    stake_share: float = 0


class Figures(Frozen):
    speed: int
    sight: int
    most_squadrons: int
    most_ships: int
    battle_turns: int
    gold: Gold
    meeting: Meeting
    crews: Crews
    victory: Victory
    # None in a campaign that began before there were politics, and so has none.
    betrayal: int | None = None


class Design(Frozen):
    """What a port can build: one of the game's classes, with or without fittings."""

    kind: str
    fittings: tuple[str, ...] = ()
    price: int


class Book(Frozen):
    figures: Figures
    theatre: Theatre
    seasons: int
    homes: dict[Side, str]
    # The game that battles are fought in, with its own book as JSON and its options.
    ruleset: str
    battle_book: str
    battle_options: str
    designs: dict[str, Design]
    # The designs that each faction may build.
    navies: dict[Side, tuple[str, ...]]
    # The names that suit the factions' races, and those that their players have given them.
    realms: dict[Side, str] = {}
    given_names: dict[Side, str] = {}
    # Yards keep to the game's limits on a fleet. In an older campaign they never did.
    quotas: bool = False

    @property
    def names(self) -> dict[Side, str]:
        charted = {side: self.theatre.places[home].faction for side, home in self.homes.items()}
        return charted | self.realms | self.given_names

    @cached_property
    def contested(self) -> dict[str, int]:
        """Each port that is nobody's home, with its worth."""
        places, homes = self.theatre.places, self.homes.values()
        return {port: places[port].worth for port in self.theatre.ports if port not in homes}

    @property
    def mastery(self) -> int:
        """The worth of ports that wins at once."""
        return math.ceil(self.figures.victory.mastery * sum(self.contested.values()))

    def handicap(self, side: Side) -> int:
        laurels = self.theatre.handicaps.get(len(self.homes), ())
        return dict(zip(self.homes, laurels, strict=False)).get(side, 0)

    def pay(self, port: str) -> int:
        gold, worth = self.figures.gold, self.theatre.places[port].worth
        return gold.home if port in self.homes.values() else gold.per_worth * worth

    def needs(self, port: str) -> int:
        """The ships that it takes to win or blockade a port."""
        return self.slips(port) + self.figures.victory.landing

    def slips(self, port: str) -> int:
        """How many ships a port can build in a season."""
        return 3 if port in self.homes.values() else self.theatre.places[port].worth

    def game_book(self) -> Any:
        return _game_book(self.ruleset, self.battle_book)


@kept(2)
def _game_book(ruleset: str, text: str) -> Any:
    return rulesets()[ruleset].book_type.model_validate_json(text)


@cache
def standard_figures() -> Figures:
    text = files("rules.campaign").joinpath("figures.toml").read_text(encoding="utf-8")
    return Figures.model_validate(tomllib.loads(text))
