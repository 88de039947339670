"""A league's calls into the rules, as pure functions of plain data for the workers."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.features.fixtures.battles import play_on
from bot.referee import jobs
from bot.referee.jobs import Position, SetUp
from bot.referee.seating.new_game import LONGEST_NAME
from rules.battle.pitched.challenge import Challenge, usual_points
from rules.battle.pitched.charts import SEEDS
from rules.battle.state import Ship
from rules.catalogue import rulesets
from rules.edition import Edition
from rules.fleets.fleet import FleetList
from rules.game import Side
from rules.league import battles
from rules.league.game import LEAGUE
from rules.league.state import Format, How, League, Report, places
from rules.words import clipped


def set_up(
    format_: Format,
    players: int,
    edition: Edition,
    scenario: str | None,
    options: str,
    challenge: Challenge | None,
    fleet: FleetList | None,
) -> SetUp:
    """A challenge with no points takes those of the maker's fleet, or the game's usual."""
    if challenge and not challenge.points:
        points = usual_points(rulesets()[edition.game], edition.book(), fleet)
        challenge = challenge.model_copy(update={"points": points})
    book = battles.fix_terms(format_, edition, scenario, options, challenge)
    if fleet:
        battles.opening(book, {"A": fleet})
    return jobs.opened(LEAGUE, battles.among(book, places(players)))


def vet_fleet(league: Position, fleet: FleetList) -> None:
    battles.opening(league.book(), {"A": fleet})


def lay_table(
    league: Position, name: str, secret: str, fleets: Mapping[Side, str]
) -> tuple[str, SetUp]:
    """The game that a battle is fought in, and its opening. A round's battles share a chart."""
    book, number = league.book(), league.step.turn
    seed = int(hashlib.sha256(f"chart {secret} {number}".encode()).hexdigest(), 16) % SEEDS
    brought = {side: FleetList.model_validate_json(each) for side, each in fleets.items()}
    opening = battles.opening(book, brought, seed)
    stage = league.state().round_name(number).removesuffix("s")
    told = {
        "title": f"{clipped(name, LONGEST_NAME - len(stage) - 2)}, {stage}",
        "house_rules": book.battle_summary.house_rules,
    }
    opening = replace(opening, summary=opening.summary.model_copy(update=told))
    return book.ruleset, jobs.opened(rulesets()[book.ruleset], opening)


def report(
    league: Position, number: int, how: How, winner: Side | None, ships: Iterable[Ship] = ()
) -> str:
    """`winner` is a side of the table."""
    state: League = league.state()
    players, fought = dict(zip("AB", state.matches[number - 1].players, strict=True)), list(ships)
    kept = {players[side]: battles.share_kept(fought, side) for side in players if fought}
    won = players[winner] if winner else None
    return Report(number=number, how=how, winner=won, kept=kept).model_dump_json()


def report_fought(league: Position, number: int, how: How, battle: Position, secret: str) -> str:
    """The computer plays whatever is left of it."""
    last = [battle.step, *play_on(battle, secret)][-1]
    ships = replace(battle, step=last).state().table.ships.values()
    return report(league, number, how, last.result.winner if last.result else None, ships)
