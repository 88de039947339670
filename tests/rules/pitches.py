"""Pitched battles from lists as a player would paste them."""

from rules.battle.pitched.computer_fleet import buy_fleet
from rules.battle.pitched.setup import pitch
from rules.catalogue import find_ruleset
from rules.dice.sources import Seeded
from rules.fleets.fleet_rules import fleet_rules_of
from tests.rules.fleets.kit import read_list
from tests.rules.table import Battle, book_of


def fleet(game, text, name="Home"):
    return read_list(fleet_rules_of(game), text, name=name) if isinstance(text, str) else text


def raised(game, points=None, seed="", against=None):
    ruleset = find_ruleset(game)
    return buy_fleet(ruleset, book_of(game), points or ruleset.deployer.points, str(seed), against)


def pitched(game, a, b=None, options="", chart="open", seed=0):
    ruleset = find_ruleset(game)
    fleets = {"A": fleet(game, a), "B": fleet(game, b or a, "Away")}
    opening = pitch(ruleset, book_of(game), fleets, options, chart, seed)
    return Battle(ruleset, opening.state, opening.book)


def deployed(battle, a="", b=""):
    """Play the deployment step, and return its report."""
    battle.open()
    return battle.play(a, b, source=Seeded("deploy", 1, {}))


def zone(battle, side):
    xs, ys = zip(*(point for outline in battle.table.zones[side] for point in outline), strict=True)
    return min(xs), min(ys), max(xs), max(ys)
