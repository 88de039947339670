"""Leagues played by handing in results."""

from rules.dice.dice import Dice
from rules.dice.sources import Seeded
from rules.game import REPORT
from rules.league.game import LEAGUE
from rules.league.state import League, Report, places


def drawn(format_, count, secret="secret"):
    unpaired = League(format=format_, players=places(count))
    return LEAGUE.open(unpaired, None, Dice(Seeded(secret, 1, {})))[0]


def reported(league, number, winner, how="by post", **more):
    orders = {REPORT: Report(number=number, how=how, winner=winner, **more).model_dump_json()}
    return LEAGUE.resolve(league, orders, None, Dice(Seeded("secret", number, orders)))[0]


def played_out(league, judge):
    """`judge` is given a match's players, and returns the winner, or that and how."""
    while not league.over:
        number, match = next(iter(league.open_matches.items()))
        verdict = judge(*match.players)
        league = reported(league, number, *verdict if isinstance(verdict, tuple) else [verdict])
    return league
