"""The odds of each attack, in words, from the same dice rules that play it."""

from fractions import Fraction

from rules.dice.dice import Dice
from rules.dice.odds import odds
from rules.games.manowar.book import Book, Weapon
from rules.games.manowar.play import procedures
from rules.games.manowar.play.boarders import matched
from rules.games.manowar.play.damage import keel_of
from rules.games.manowar.play.hits import Toll, Volley
from rules.games.manowar.play.ramming import blow
from rules.games.manowar.ship import Warship, WarView
from rules.games.manowar.template import Aim
from rules.memory import by_book
from rules.words import percent


def harms(volley: Volley, target: Warship, rerolls: int) -> Fraction:
    """The chance that a volley does anything at all."""
    # Until one tells, each shot meets the same ship, so one shot's odds serve for them all.
    # Any failed save harms her, except on a mast that is down already.
    pairs = zip(volley.target.locations, target.damage, strict=True)
    masts = tuple(lost if each.mast and lost == each.boxes else 0 for each, lost in pairs)
    saves = sum(volley.modifiers.values()), sum(volley.keel.values())
    shots = {
        n: _harmless(volley.book, target.kind, volley.weapon, volley.aim, saves, Toll(masts, n))
        for n in range(rerolls + 1)
    }
    if not rerolls:
        return 1 - shots[0].get(0, Fraction()) ** volley.shots
    unharmed = {rerolls: Fraction(1)}
    for _ in range(volley.shots):
        unharmed = {
            left: sum((p * shots[n].get(left, 0) for n, p in unharmed.items()), Fraction())
            for left in shots
        }
    return 1 - sum(unharmed.values(), Fraction())


@by_book(1024)
def _harmless(
    book: Book, kind: str, weapon: Weapon, aim: Aim, saves: tuple[int, int], toll: Toll
) -> dict[int | None, Fraction]:
    """The chance of each number of rerolls left after a shot that does nothing."""
    volley = Volley(
        book, book.classes[kind], 1, weapon, aim, {"shot": saves[0]}, {"keel": saves[1]}
    )

    def after(dice: Dice) -> int | None:
        found = volley.fire(toll, dice)
        harmed = found.criticals or found.holes or found.damage != toll.damage
        return None if harmed else found.rerolls

    return odds(after).chances


def ram_odds(book: Book, ship: Warship, target: Warship) -> str:
    return _ram_odds(book, blow(book, ship, target))


@by_book(512)
def _ram_odds(book: Book, ram: procedures.Ram) -> str:
    found = procedures.ram.odds(ram, book)
    holed, sunk = found.of(lambda hit: hit.waterline > 0), found.of(lambda hit: hit.sunk)
    return f"{percent(holed)} to hole her, {percent(sunk)} to sink her"


def aground_odds(book: Book, ship: Warship) -> str:
    found = procedures.aground.odds(keel_of(ship, book), book)
    return f"{percent(found.of(lambda hit: hit.waterline > 0))} to be holed"


def boarding_odds(view: WarView, ship: Warship, target: Warship) -> str:
    return _boarding_odds(view.book, matched(view, ship, target))


@by_book(512)
def _boarding_odds(book: Book, fight: procedures.Boarding) -> str:
    found = procedures.boarding.odds(fight, book)
    wins, loses = (
        found.of(lambda r: r.winner == "attacker"),
        found.of(lambda r: r.winner == "defender"),
    )
    sums = f"+{sum(fight.attack.values())} against +{sum(fight.defence.values())}"
    return f"{sums}: wins the first round {percent(wins)}, loses it {percent(loses)}"
