"""Set a battle up by its server's house rules, and again as fleets are brought to it."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.referee import jobs
from bot.referee.asker import Asker
from bot.referee.jobs import AnyGame, Position, SetUp
from bot.referee.referee import Referee
from bot.store.database import Transaction
from bot.store.records import Snapshot
from rules.battle.pitched.challenge import Challenge, answered, usual_points
from rules.battle.pitched.charts import SEEDS
from rules.battle.ruleset import Ruleset
from rules.edition import Edition
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.game import Opening, Side
from rules.words import choose, counted

Restage = Callable[[Transaction], Awaitable[None]]


@dataclass(frozen=True)
class Pitch:
    """What makes a battle one between players' own fleets. Any one of these does."""

    points: float | None = None
    chart: str | None = None
    # The name of one of the maker's saved fleets.
    fleet: str | None = None


class Overtaken(Refusal):
    """The lobby changed while a fleet was being checked."""


async def set_up(
    referee: Referee, asker: Asker, game: AnyGame, scenario: str | None, options: str
) -> SetUp:
    job = partial(jobs.set_up, game, scenario, options)
    if isinstance(game, Ruleset):
        async with referee.store.read() as transaction:
            edition = await transaction.houses.edition(asker.guild_id, game.name)
        job = partial(_scenario, game, edition, scenario, options)
    return await referee.workers.run(job, urgent=True)


def _scenario(game: Ruleset[Any, Any], edition: Edition, name: str | None, options: str) -> SetUp:
    return _opened(game, edition, game.set_up(name, options, edition.book(), edition.scenarios()))


def _opened(game: AnyGame, edition: Edition, opening: Opening[Any, Any]) -> SetUp:
    summary = opening.summary.model_copy(update={"house_rules": not edition.is_standard})
    return jobs.opened(game, replace(opening, summary=summary))


async def pitch(
    referee: Referee,
    asker: Asker,
    game: AnyGame,
    asked: Pitch,
    options: str,
    side: str | None,
    secret: str,
) -> SetUp:
    """`side` is the maker's as typed, or None for an umpire."""
    if not isinstance(game, Ruleset):
        raise Refusal("This game is not played with fleets.")
    if asked.fleet and side is None:
        raise Refusal("An umpire has no side to bring a fleet to.")
    brought = {}
    async with referee.store.read() as transaction:
        edition = await transaction.houses.edition(asker.guild_id, game.name)
        if asked.fleet and side:
            saved = await transaction.fleets.find(asker.user_id, asked.fleet)
            brought[choose("side", side, {"A": "A", "B": "B"})] = saved.fleet
    # The chart's number is public, and tells nothing of the dice.
    seed = int(hashlib.sha256(f"chart {secret}".encode()).hexdigest(), 16) % SEEDS
    challenge = Challenge(
        points=0, chart=asked.chart or "", seed=seed, options=options, brought=brought
    )
    job = partial(_pitched, game, edition, challenge, asked.points)
    return await referee.workers.run(job, urgent=True)


def _pitched(
    game: Ruleset[Any, Any], edition: Edition, challenge: Challenge, points: float | None
) -> SetUp:
    book = edition.book()
    if points is None:
        points = usual_points(game, book, next(iter(challenge.brought.values()), None))
    challenge = challenge.model_copy(update={"points": points})
    return _opened(game, edition, answered(game, book, challenge))


def takes_fleets(snapshot: Snapshot) -> bool:
    return snapshot.game.status == "lobby" and snapshot.game.summary.points is not None


def require_takes_fleets(snapshot: Snapshot) -> None:
    if (noun := snapshot.game.noun) != "battle":
        raise Refusal(f"This is a {noun}, so join it with /{noun} join.")
    if snapshot.game.summary.points is None:
        raise Refusal(
            "This battle has its own fleets, so join it without one. "
            "/battle new with points: opens one that players bring fleets to."
        )
    if not takes_fleets(snapshot):
        raise Refusal("This battle has begun, and its fleets are fixed. Join it without one.")


async def restage(
    referee: Referee, snapshot: Snapshot, side: Side, fleet: FleetList | None
) -> Restage:
    """Work out the lobby's battle with a side's fleet, or without. Returns what stores that."""
    job = partial(_with_fleet, referee.position(snapshot), side, fleet)
    anew = await referee.workers.run(job, urgent=True)
    for each, units in anew.units.items():
        if len(units) < (seats := len(snapshot.team(each))):
            ships = counted(len(units), "ship")
            raise Refusal(f"Side {each} has {seats} seats, and a fleet of {ships} is too few.")
    return restaged(snapshot, anew)


def restaged(snapshot: Snapshot, anew: SetUp) -> Restage:
    """What stores another opening for a lobby, if the lobby is still as it was."""
    game = snapshot.game
    summary = anew.summary.model_copy(update={"house_rules": game.summary.house_rules})

    async def store(transaction: Transaction) -> None:
        now = await transaction.games.standing(game.id)
        was = snapshot.step, snapshot.book, snapshot.seats
        if now.game.status != "lobby" or (now.step, now.book, now.seats) != was:
            raise Overtaken(f"The {game.noun} changed while I was checking that. Try again.")
        await transaction.games.restage(game.id, summary, anew.step.state)
        await transaction.games.rebook(now.game, anew.book_hash, anew.book)
        await transaction.outbox.revise(game.id, 0)

    return store


def _with_fleet(position: Position, side: Side, fleet: FleetList | None) -> SetUp:
    game = position.game
    assert isinstance(game, Ruleset)
    challenge = Challenge.model_validate_json(position.state().challenge).bringing(side, fleet)
    return jobs.opened(game, answered(game, position.book(), challenge))
