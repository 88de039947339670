"""A balanced fleet of so many points, for the computer or a player who brings none."""

from random import Random
from typing import Any

from rules.battle.deployment.deployer import Lot
from rules.battle.ruleset import Ruleset
from rules.errors import Refusal
from rules.fleets.fleet import MOST_SHIPS, FleetList, Listed
from rules.fleets.fleet_rules import FleetRules, fleet_rules_of
from rules.words import counted

# Costs such as 2.6 do not add up exactly.
_ROUNDING = 1e-6


def buy_fleet(
    ruleset: Ruleset[Any, Any],
    book: Any,
    points: float,
    seed: str,
    against: FleetList | None = None,
    navy: str = "",
) -> FleetList:
    """Buy and name a fleet. A seed always gives the same one, sharing no name with `against`."""
    fleet_rules, chance = fleet_rules_of(ruleset.name, book), Random(seed)
    navies = ruleset.deployer.navies(book)
    least = {
        name: min(_cost(fleet_rules, lot) for lot in lots) for name, lots in navies.items() if lots
    }
    if not (able := [name for name, cost in least.items() if cost <= points]):
        cheapest = counted(min(least.values(), default=0), "point")
        raise Refusal(f"No fleet can be raised for that: the cheapest costs {cheapest}.")
    name = navy or chance.choice(
        [each for each in able if not against or each != against.name] or able
    )
    ships = _refitted(
        ruleset, book, fleet_rules, _bought(fleet_rules, navies[name], points, chance), points
    )
    taken = [ship.name for ship in against.ships] if against else []
    for place, ship in enumerate(ships):
        taken.append(next(fleet_rules.period_names(ship.kind, taken)))
        ships[place] = ship.but(name=taken[-1])
    return fleet_rules.completed(FleetList(game=ruleset.name, name=name, ships=tuple(ships)))


def _cost(fleet_rules: FleetRules[Any], lot: Lot) -> float:
    return sum(map(fleet_rules.cost, lot.ships))


def _bought(
    fleet_rules: FleetRules[Any], lots: list[Lot], points: float, chance: Random
) -> list[Listed]:
    """Buy ships, each time from the lot that is furthest behind its share of the points."""
    costs = [_cost(fleet_rules, lot) for lot in lots]
    shares = [lot.share * chance.uniform(0.7, 1.3) for lot in lots]
    bought = [0] * len(lots)
    room = MOST_SHIPS
    most = [max(1, points // lot.one_per) if lot.one_per else room for lot in lots]
    while able := [
        n
        for n, lot in enumerate(lots)
        if costs[n] <= points + _ROUNDING and len(lot.ships) <= room and bought[n] < most[n]
    ]:
        # With more points than ships to spend them on, only the dearer will do.
        dear = [n for n in able if costs[n] / len(lots[n].ships) >= points / room]
        next_ = min(
            dear or [max(able, key=lambda n: costs[n] / len(lots[n].ships))],
            key=lambda n: (bought[n] + 0.5) * costs[n] / shares[n],
        )
        bought[next_] += 1
        points, room = points - costs[next_], room - len(lots[next_].ships)
    dearest = sorted(range(len(lots)), key=lambda n: -fleet_rules.cost(lots[n].ships[0]))
    return [ship for n in dearest for ship in lots[n].ships * bought[n]]


def _refitted(
    ruleset: Ruleset[Any, Any],
    book: Any,
    fleet_rules: FleetRules[Any],
    ships: list[Listed],
    points: float,
) -> list[Listed]:
    """Spend what is left on the ships, a little on each in turn."""
    left, spending = points - sum(map(fleet_rules.cost, ships)) + _ROUNDING, True
    while spending:
        spending = False
        for place, ship in enumerate(ships):
            for better in ruleset.deployer.refits(ship, book):
                extra = fleet_rules.cost(better) - fleet_rules.cost(ship)
                if 0 < extra <= left and not fleet_rules.fault(better):
                    ships[place], left, spending = better, left - extra, True
                    break
    return ships
