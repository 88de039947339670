"""Opening a league, entering it, and starting it."""

from dataclasses import dataclass, replace
from functools import partial

from bot.features.fixtures.hooks import MOST_BATTLE_DAYS
from bot.features.leagues import jobs
from bot.features.leagues.series import NOUN
from bot.referee.asker import Asker, find_live
from bot.referee.clock.schedule import DAY, read_schedule
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.referee.seating.new_game import LOBBY_DAYS, NewGame, create_game, stale_lobby
from bot.referee.seating.seats import free_seat
from bot.store.database import Transaction
from bot.store.records import MOST_MISSES, Seat, Snapshot
from bot.store.tables.entrants import Entrant
from bot.store.tables.fixtures import Terms
from render.text import printable
from rules.battle.pitched.challenge import Challenge
from rules.catalogue import find_ruleset
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.game import Side
from rules.league.game import LEAGUE
from rules.league.state import FEWEST_PLAYERS, MOST_PLAYERS, Format, League
from rules.words import counted, key

MOST_LEAGUES = 5
USUAL_DEADLINE = "24h"
FEWEST_DAYS, USUAL_DAYS = 3, 21


@dataclass(frozen=True)
class LeagueProposal:
    ruleset: str
    format: Format = "round robin"
    scenario: str | None = None
    # Any one of these three has the players bring their own fleets.
    points: float | None = None
    fleet: str | None = None
    chart: str | None = None
    name: str = ""
    players: int = MOST_PLAYERS
    deadline: str = USUAL_DEADLINE
    round_days: int = USUAL_DAYS
    options: str = ""
    umpire: bool = False

    @property
    def own_fleets(self) -> bool:
        return bool(self.points or self.fleet or self.chart)


def _vet(design: LeagueProposal) -> None:
    if not FEWEST_PLAYERS <= design.players <= MOST_PLAYERS:
        raise Refusal(f"A league has {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
    if not FEWEST_DAYS <= design.round_days <= MOST_BATTLE_DAYS:
        raise Refusal(f"A round may take {FEWEST_DAYS} to {MOST_BATTLE_DAYS} days.")
    if design.scenario and design.own_fleets:
        raise Refusal(
            "A scenario has its own fleets and chart. Give a scenario, or else points, "
            "a fleet or a chart."
        )
    if design.fleet and design.umpire:
        raise Refusal("An umpire does not play, and so brings no fleet.")
    if (schedule := read_schedule(design.deadline)) is None:
        raise Refusal("A league needs a deadline, such as 24h, so that a silent player forfeits.")
    if schedule.interval * MOST_MISSES >= design.round_days * DAY:
        raise Refusal(
            f"A round of {design.round_days} days would be over before a silent player had missed "
            f"{MOST_MISSES} deadlines. Give more round_days, or a shorter deadline."
        )


async def open_league(referee: Referee, asker: Asker, design: LeagueProposal) -> Snapshot:
    _vet(design)
    game, fleet, challenge = find_ruleset(design.ruleset).name, None, None
    async with referee.store.read() as transaction:
        edition = await transaction.houses.edition(asker.guild_id, game)
        if design.fleet:
            fleet = (await transaction.fleets.find(asker.user_id, design.fleet)).fleet
    if design.own_fleets:
        points, chart = design.points or 0, design.chart or ""
        challenge = Challenge(points=points, chart=chart, options=design.options)
    battles = edition, design.scenario, design.options, challenge
    job = partial(jobs.set_up, design.format, design.players, *battles, fleet)
    set_up = await referee.workers.run(job, urgent=True)
    seats = [Seat(number, side) for number, side in enumerate(set_up.summary.sides)]
    if not design.umpire:
        seats[0] = replace(seats[0], user_id=asker.user_id)
    new = NewGame(
        guild_id=asker.guild_id,
        channel_id=asker.channel_id,
        master_id=asker.user_id,
        kind=LEAGUE.name,
        name=design.name,
        noun=NOUN,
        # Its own clock never runs, but can be paused like any that has a deadline.
        deadline=design.deadline,
        umpired=design.umpire,
        limited=True,
    )
    async with referee.store.write() as transaction:
        if await transaction.fixtures.count_live(asker.guild_id, NOUN) >= MOST_LEAGUES:
            raise Refusal(f"A server may have {MOST_LEAGUES} leagues at once.")
        game_id = await create_game(transaction, referee.clock(), new, set_up, seats)
        opened = await transaction.games.standing(game_id)
        terms = Terms(game_id, opened.clock.schedule, design.round_days * DAY)
        await transaction.fixtures.set_terms(terms)
        if not design.umpire:
            await _write_down(transaction, game_id, seats[0].side, asker, fleet)
    referee.changed(game_id)
    return opened


async def _write_down(
    transaction: Transaction, game_id: int, side: Side, asker: Asker, fleet: FleetList | None
) -> None:
    """Under the first of their names that a picture can show, and that nobody else has."""
    others = await transaction.entrants.of(game_id)
    taken = {key(each.name) for each in others.values() if each.side != side}
    fit = (n for n in map(printable, asker.names) if key(n) and "?" not in n)
    name = next((n for n in fit if key(n) not in taken), f"Player {side[1:]}")
    listed = fleet.model_dump_json() if fleet else ""
    await transaction.entrants.save(Entrant(game_id, side, asker.user_id, name, listed))


async def enter(referee: Referee, asker: Asker, fleet: FleetList | None) -> Snapshot:
    """Enter the league, or change the fleet that one has entered with."""
    async with referee.store.read() as transaction:
        league = await find_live(transaction, asker)
    if fleet and league.game.summary.points is None:
        raise Refusal("This league is fought on a scenario, so join it without a fleet.")
    if fleet:
        job = partial(jobs.vet_fleet, referee.position(league), fleet)
        await referee.workers.run(job, urgent=True)

    async def write_down(transaction: Transaction) -> None:
        now = await find_live(transaction, asker)
        if now.game.status != "lobby" or now.due or now.game.id != league.game.id:
            fixed = (
                "its fleets are fixed" if now.seat_of(asker.user_id) else "takes no more players"
            )
            raise Refusal(f"This league has started, and {fixed}.")
        seat = now.seat_of(asker.user_id) or free_seat(now, asker.user_id, None)
        await _write_down(transaction, now.game.id, seat.side, asker, fleet)

    if not league.seat_of(asker.user_id):
        return (await lobby.join(referee, asker, first=write_down))[0]
    if fleet is None:
        raise Refusal("You are in this league already.")
    async with referee.store.write() as transaction:
        if not (await find_live(transaction, asker)).seat_of(asker.user_id):
            raise Refusal("You have just left this league. Join it again.")
        await write_down(transaction)
        await transaction.outbox.revise(league.game.id, 0)
    referee.wrote.set()
    return league


async def start(referee: Referee, asker: Asker) -> int:
    """Close the list with those who have entered. Returns how many they are."""
    async with referee.store.write() as transaction:
        league = await find_live(transaction, asker)
        game, seats = league.game, [seat for seat in league.seats if seat.user_id]
        if game.status != "lobby" or league.due:
            raise Refusal("This league has already started.")
        unled = league.masterless or stale_lobby(league, referee.clock())
        runs_it = asker.manager or asker.user_id == game.master_id
        if not (runs_it or (unled and league.seat_of(asker.user_id))):
            raise Refusal(
                "Only the league's maker or a server manager can start it. "
                f"After {LOBBY_DAYS} days, any of its players can."
            )
        if len(seats) < FEWEST_PLAYERS:
            has = counted(len(seats), "player")
            raise Refusal(f"A league needs {FEWEST_PLAYERS} players, and this has {has}.")
        sides = {seat.side: game.summary.sides[seat.side] for seat in seats}
        state = League.model_validate_json(league.step.state)
        state.players = list(sides)
        summary = game.summary.model_copy(update={"sides": sides})
        await transaction.games.restage(game.id, summary, state.model_dump_json())
        await transaction.games.set_seats(game.id, seats)
    referee.changed(game.id)
    return len(seats)
