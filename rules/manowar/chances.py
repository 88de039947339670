"""The odds of each attack, in words, from the same dice rules that play it."""

from fractions import Fraction
from functools import partial

from rules.dice.dice import Dice
from rules.dice.odds import odds
from rules.manowar import procedures
from rules.manowar.boarders import matched
from rules.manowar.book import Book
from rules.manowar.damage import keel_of
from rules.manowar.hits import Toll, Volley
from rules.manowar.ramming import blow
from rules.manowar.ship import Warship, WarView
from rules.words import percent


def harms(volley: Volley, target: Warship, rerolls: int) -> Fraction:
    """The chance that a volley does anything at all."""

    def after(toll: Toll, dice: Dice) -> int | None:
        """The rerolls left after a shot that does nothing."""
        found = volley.shot(toll, dice, [])
        harmed = found.criticals or found.holes or found.damage != toll.damage
        return None if harmed else found.rerolls

    # Until one tells, each shot meets the same ship, so one shot's odds serve for them all.
    shots = {n: odds(partial(after, Toll(target.damage, n))).chances for n in range(rerolls + 1)}
    unharmed = {rerolls: Fraction(1)}
    for _ in range(volley.shots):
        unharmed = {
            left: sum((p * shots[n].get(left, 0) for n, p in unharmed.items()), Fraction())
            for left in shots
        }
    return 1 - sum(unharmed.values(), Fraction())


def ram_odds(book: Book, ship: Warship, target: Warship) -> str:
    found = procedures.ram.odds(blow(book, ship, target), book)
    holed, sunk = found.of(lambda hit: hit.waterline > 0), found.of(lambda hit: hit.sunk)
    return f"{percent(holed)} to hole her, {percent(sunk)} to sink her"


def aground_odds(book: Book, ship: Warship) -> str:
    found = procedures.aground.odds(keel_of(ship, book), book)
    return f"{percent(found.of(lambda hit: hit.waterline > 0))} to be holed"


def boarding_odds(view: WarView, ship: Warship, target: Warship) -> str:
    fight = matched(view, ship, target)
    found = procedures.boarding.odds(fight, view.book)
    wins, loses = (
        found.of(lambda r: r.winner == "attacker"),
        found.of(lambda r: r.winner == "defender"),
    )
    sums = f"+{sum(fight.attack.values())} against +{sum(fight.defence.values())}"
    return f"{sums}: wins the first round {percent(wins)}, loses it {percent(loses)}"
