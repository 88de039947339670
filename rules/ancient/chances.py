"""The odds that a preview quotes, worked out from the dice rules themselves."""

from fractions import Fraction
from functools import cache

from rules.ancient import artillery, broadside, procedures
from rules.ancient.aiming import Aim
from rules.ancient.book import Book, Conduct
from rules.ancient.command import command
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


def shot_odds(book: Book, ship: Galley, aim: Aim) -> str:
    target, distance = aim.target.code, ship.range_to(aim.target)
    if aim.arm == "weapon":
        return f"expects to throw {broadside.weapon_name(ship.weapon or 'bees')} aboard {target}"
    if aim.arm == "dolphin":
        sinks = broadside.dolphin.odds(Inputs(), book).of(lambda damage: damage.ship == "sunk")
        return f"expects to drop her dolphin on {target} (sinks {percent(sinks)})"
    if aim.arm == "artillery" and ship.engine:
        throw = artillery.Aim(weapon=ship.engine, range=distance, fire=aim.fire)
        strikes = artillery.artillery.odds(throw, book)
        chances = {
            "hits": strikes.of(lambda strike: strike.hit),
            "sinks": strikes.of(lambda strike: strike.ship == "sunk"),
            "sets her alight": strikes.of(lambda strike: strike.alight),
        }
        told = ", ".join(f"{what} {percent(chance)}" for what, chance in chances.items() if chance)
        return f"expects to throw a {ship.engine} at {target} ({told})"
    odds = procedures.missiles.odds(
        procedures.Volley(crew=ship.crew, range=distance, fire=aim.fire), book
    )
    if aim.fire:
        alight = percent(odds.of(lambda shot: shot.alight))
        return f"expects to shoot fire arrows at {target} (sets her alight {alight})"
    return f"expects to shoot at {target} (hits {percent(odds.of(lambda shot: shot.hit))})"


def conduct_odds(book: Book) -> str:
    odds = command.odds(Inputs(), book)
    chances = {obedience.result: chance for obedience, chance in odds.chances.items()}
    does: dict[Conduct, str] = {
        "free": "obeys",
        "move-only": "only moves",
        "immobile": "does nothing",
        "attack-nearest": "attacks the nearest",
    }
    return ", ".join(f"{does[each]} {percent(chances[each])}" for each in does if each in chances)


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
