"""The odds that a preview quotes, worked out from the dice rules themselves."""

from fractions import Fraction
from functools import cache

from rules.ancient import procedures
from rules.ancient.book import Book
from rules.ancient.galley import Galley
from rules.ancient.grappling import throw_inputs
from rules.ancient.ramming import RAMS, Blow, ram_inputs
from rules.dice.procedure import Inputs
from rules.words import percent


def blow_odds(book: Book, ship: Galley, target: Galley, kind: Blow) -> str:
    """Such as "ram B2 amidships (sinks 33%, immobile 33%)". Nothing for a harmless contact."""
    if kind == "swipe":
        swipe = procedures.swipe.odds(procedures.Pass(), book).of(lambda each: each.hit)
        return f"swipe {target.code}'s oars (breaks them {percent(swipe)})"
    if kind not in RAMS:
        return ""
    odds = procedures.ram.odds(ram_inputs(ship, target, kind), book)
    sinks = percent(odds.of(lambda damage: damage.ship == "sunk"))
    stops = percent(odds.of(lambda damage: damage.ship == "immobile"))
    return f"ram {target.code} {kind} (sinks {sinks}, immobile {stops})"


def shot_odds(book: Book, ship: Galley, target: Galley, fire: bool) -> str:
    volley = procedures.Volley(crew=ship.crew, range=ship.range_to(target), fire=fire)
    odds = procedures.missiles.odds(volley, book)
    if fire:
        alight = percent(odds.of(lambda shot: shot.alight))
        return f"expects to shoot fire arrows at {target.code} (sets her alight {alight})"
    return f"expects to shoot at {target.code} (hits {percent(odds.of(lambda shot: shot.hit))})"


def melee_odds(book: Book, ship: Galley, enemy: Galley, corvus: bool = False) -> str:
    wins = percent(wins_melee(book, ship.crew, enemy.crew, corvus))
    return (
        f"fights {enemy.code} with {ship.crew} crew to {enemy.crew} (takes her {wins}, one on one)"
    )


def grapples(book: Book, ship: Galley, target: Galley) -> Fraction:
    return procedures.grapple.odds(throw_inputs(ship, target), book).of(lambda each: each.grappled)


def cuts_loose(book: Book) -> Fraction:
    return procedures.cut.odds(Inputs(), book).of(lambda cut: cut.free)


def wins_melee(book: Book, crew: int, enemy_crew: int, corvus: bool = False) -> float:
    """The chance of taking the enemy, if the two fight to the end with no missiles or help."""

    @cache
    def blows(tens: int, corvus: bool) -> list[tuple[int, float]]:
        boarders = procedures.Boarders(crew=max(1, tens * book.melee.crew_per_bonus), corvus=corvus)
        odds = procedures.strike.odds(boarders, book)
        return [(strike.casualties, float(p)) for strike, p in odds.chances.items()]

    @cache
    def wins(ours: int, theirs: int, corvus: bool) -> float:
        if ours <= 0 or theirs <= 0:
            return float(ours > 0)
        return sum(
            p * q * wins(ours - suffered, theirs - dealt, False)
            for dealt, p in blows(ours // book.melee.crew_per_bonus, corvus)
            for suffered, q in blows(theirs // book.melee.crew_per_bonus, False)
        )

    return round(wins(crew, enemy_crew, corvus), 9)
