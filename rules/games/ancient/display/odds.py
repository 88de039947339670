"""The odds that a preview quotes, worked out from the dice rules themselves."""

from fractions import Fraction

import numpy as np

from rules.dice.procedure import Inputs
from rules.games.ancient.book import Book, Conduct
from rules.games.ancient.play import alongside, artillery, procedures
from rules.games.ancient.play.aiming import Aim
from rules.games.ancient.play.command import command
from rules.games.ancient.play.grappling import throw_inputs
from rules.games.ancient.play.ramming import RAMS, Blow, ram_inputs
from rules.games.ancient.ship import Galley
from rules.memory import by_book, kept
from rules.sea.geometry import Floats
from rules.words import percent

# Each number of casualties, and its chance.
Blows = tuple[tuple[int, float], ...]


def blow_odds(book: Book, ship: Galley, target: Galley, kind: Blow) -> str:
    """Such as "sinks 33%, immobile 33%". Nothing for a harmless contact."""
    if kind == "swipe":
        swipe = procedures.swipe.odds(procedures.Pass(), book).of(lambda each: each.hit)
        return f"breaks her oars {percent(swipe)}"
    if kind not in RAMS:
        return ""
    odds = procedures.ram.odds(ram_inputs(ship, target, kind), book)
    sinks = percent(odds.of(lambda damage: damage.ship == "sunk"))
    stops = percent(odds.of(lambda damage: damage.ship == "immobile"))
    return f"sinks {sinks}, immobile {stops}"


def shot_odds(book: Book, ship: Galley, aim: Aim) -> str:
    target, distance = aim.target.code, ship.range_to(aim.target)
    if aim.arm == "weapon":
        return f"may throw {alongside.weapon_name(ship.weapon or 'bees')} aboard {target}"
    if aim.arm == "dolphin":
        sinks = alongside.dolphin.odds(Inputs(), book).of(lambda damage: damage.ship == "sunk")
        return f"may drop her dolphin on {target} (sinks {percent(sinks)})"
    if aim.arm == "artillery" and ship.engine:
        throw = artillery.Aim(weapon=ship.engine, range=distance, fire=aim.fire)
        strikes = artillery.artillery.odds(throw, book)
        chances = {
            "hits": strikes.of(lambda strike: strike.hit),
            "sinks": strikes.of(lambda strike: strike.ship == "sunk"),
            "sets her alight": strikes.of(lambda strike: strike.alight),
        }
        told = ", ".join(f"{what} {percent(chance)}" for what, chance in chances.items() if chance)
        return f"may throw a {ship.engine} at {target} ({told})"
    odds = procedures.missiles.odds(
        procedures.Volley(crew=ship.crew, range=distance, fire=aim.fire), book
    )
    if aim.fire:
        alight = percent(odds.of(lambda shot: shot.alight))
        return f"may shoot fire arrows at {target} (sets her alight {alight})"
    return f"may shoot at {target} (hits {percent(odds.of(lambda shot: shot.hit))})"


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
    per_bonus = book.melee.crew_per_bonus
    if crew <= 0 or enemy_crew <= 0:
        return float(crew > 0)
    plain = tuple(_blows(book, n, False) for n in range(max(crew, enemy_crew) // per_bonus + 1))
    wins = _fought_out(plain, per_bonus)
    first_round = (
        p * q * wins[max(crew - suffered, 0), max(enemy_crew - dealt, 0)]
        for dealt, p in _blows(book, crew // per_bonus, corvus)
        for suffered, q in plain[enemy_crew // per_bonus]
    )
    return round(float(sum(first_round)), 9)


@by_book(256)
def _blows(book: Book, strength: int, corvus: bool) -> Blows:
    crew = max(1, strength * book.melee.crew_per_bonus)
    odds = procedures.strike.odds(procedures.Boarders(crew=crew, corvus=corvus), book)
    return tuple((strike.casualties, float(p)) for strike, p in odds.chances.items())


@kept(8)
def _fought_out(blows: tuple[Blows, ...], per_bonus: int) -> Floats:
    """The chance of winning for every two crews, given the blows of each strength of crew."""
    size, most = len(blows) * per_bonus, max(count for each in blows for count, _ in each)
    # A row for each crew: its chance of dealing each number of casualties.
    deals = np.zeros((size, most + 1))
    for strength, each in enumerate(blows):
        for count, chance in each:
            deals[strength * per_bonus : (strength + 1) * per_bonus, count] += chance
    less = np.maximum(np.arange(size)[:, None] - np.arange(most + 1), 0)
    wins = np.zeros((size, size))
    for ours in range(1, size):
        row = wins[ours]
        row[:] = ((wins[less[ours]][:, less] @ deals[ours]).T * deals).sum(axis=1)
        row[0] = 1
        # A round in which she loses nobody leads back to this same row.
        for theirs in np.flatnonzero(deals[1:, 0]) + 1:
            row[theirs] += deals[theirs, 0] * (row[less[theirs, 1:]] @ deals[ours, 1:])
            row[theirs] /= (1 - deals[theirs, 0] * deals[ours, 0]) or 1
    return wins
