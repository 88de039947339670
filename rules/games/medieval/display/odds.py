"""The odds that a preview quotes, worked out from the dice rules themselves."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import TypeVar

from rules.dice.odds import Odds
from rules.dice.procedure import Inputs
from rules.games.medieval.book import Book, Sector
from rules.games.medieval.play.procedures import boarding, fire, hull, missiles, water
from rules.games.medieval.ship import SECTOR_NAMES, Vessel
from rules.sea.geometry import within
from rules.words import number, percent

HitT = TypeVar("HitT", bound=hull.Hit)


def damage(book: Book, odds: Odds[HitT], target: Vessel, sector: Sector) -> str:
    """Such as "B2's port side (3.5 points on average, holes her 17%)"."""
    return f"{target.code}'s {SECTOR_NAMES[sector]} ({_toll(book, odds, target, sector)})"


def harm(book: Book, odds: Odds[HitT], target: Vessel, sector: Sector) -> str:
    """The same, of a ship that is named already."""
    return f"her {SECTOR_NAMES[sector]}: {_toll(book, odds, target, sector)}"


def _toll(book: Book, odds: Odds[HitT], target: Vessel, sector: Sector) -> str:
    left = book.damage.sector - target.damage(sector)
    holes = odds.of(lambda hit: hit.damage >= left)
    sinks = f", holes her {percent(holes)}" if holes and not target.doomed else ""
    points = number(float(odds.mean(lambda hit: hit.damage)))
    return f"{points} points on average{sinks}"


def floats(blows: Sequence[Odds[HitT]], points: int) -> float:
    """The chance that a sector with this many points left is not stove in by these blows."""
    left = {points: 1.0}
    for blow in blows:
        before, left = left, defaultdict(float)
        for (had, one), (hit, other) in product(before.items(), blow.chances.items()):
            if hit.damage < had:
                left[had - hit.damage] += one * float(other)
    return sum(left.values())


def banded(book: Book, volley: missiles.Volley) -> missiles.Volley:
    """The same shot from the far end of its band of range, where the odds are the same."""
    arm = missiles.figures(book, volley.weapon)
    close = within(volley.range, arm.close)
    return volley.model_copy(update={"range": min(arm.close, arm.range) if close else arm.range})


def shot(book: Book, volley: missiles.Volley) -> str:
    odds = missiles.shoot.odds(volley, book)
    hits = f"hits {percent(odds.of(lambda each: each.hit))}"
    if not volley.fire:
        return hits
    return f"{hits}, sets her alight {percent(odds.of(lambda each: each.alight))}"


def casualties(book: Book, assault: boarding.Assault) -> str:
    odds = boarding.melee.odds(assault, book)
    return number(float(odds.mean(lambda fallen: fallen.casualties)))


def grapples(book: Book, throw: boarding.Throw) -> str:
    return percent(boarding.grapple.odds(throw, book).of(lambda each: each.grappled))


def cuts(book: Book, lashings: bool = False) -> str:
    odds = boarding.cut.odds(boarding.Lines(prize_lashings=lashings), book)
    return percent(odds.of(lambda each: each.free))


def self_ignites(book: Book, turns: int = 1) -> str:
    safe = fire.self_ignite.odds(fire.Fuel(), book).of(lambda flames: not flames.alight)
    return percent(1 - safe**turns)


def spreads(book: Book) -> str:
    return percent(fire.fire_spread.odds(Inputs(), book).of(lambda flames: flames.alight))


def grounds(book: Book, ship: Vessel) -> str:
    odds = water.sandbar.odds(water.Draught(round_ship=not ship.oared), book)
    return percent(odds.of(lambda bar: bar.aground))
