"""Taking a faction in a campaign's lobby with one's own race, fleet and name, and leaving it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.features.battles.opening.own_fleets import sit_with
from bot.features.running import players
from bot.posts.markup import bold, escape
from bot.posts.post import Post
from bot.referee import jobs
from bot.referee.asker import Asker
from bot.referee.jobs import Position, SetUp
from bot.referee.referee import Referee
from bot.referee.seating import setup
from bot.referee.seating.seats import free_seat, read_side
from bot.store.records import Snapshot
from rules.campaign import founding
from rules.campaign.founding import Entrant
from rules.campaign.game import CAMPAIGN
from rules.campaign.state import tally
from rules.errors import Refusal
from rules.game import LobbySummary, Opening, Side


@dataclass(frozen=True)
class Wishes:
    """As typed. The fleet is the name of one that the player has saved."""

    race: str = ""
    fleet: str = ""
    name: str = ""

    async def entrant(self, referee: Referee, asker: Asker) -> Entrant | None:
        if self == Wishes():
            return None
        async with referee.store.read() as transaction:
            saved = await transaction.fleets.find(asker.user_id, self.fleet) if self.fleet else None
        return Entrant(name=self.name, race=self.race, fleet=saved.fleet if saved else None)


async def join(referee: Referee, asker: Asker, typed: str | None, wishes: Wishes) -> Post:
    """Take a seat, or change the faction that one has. If a wish is refused, nothing is done."""
    if (entrant := await wishes.entrant(referee, asker)) is None:
        return await players.join(referee, asker, typed)

    async def prepare(war: Snapshot) -> tuple[Side, setup.Restage]:
        if war.game.status != "lobby":
            raise Refusal(
                "This campaign has begun, so its factions' races, fleets and names are fixed. "
                "Join it without them."
            )
        mine = war.side_of(asker.user_id)
        wanted = read_side(war.game.summary, typed) if typed else mine
        if mine not in (None, wanted):
            raise Refusal(f"You already have a seat, on side {mine}.")
        position, manned = referee.position(war), _manned(war)
        if wanted is None:
            job = partial(_home_for, position, entrant, manned)
            wanted = await referee.workers.run(job, urgent=True)
        side = mine or free_seat(war, asker.user_id, wanted).side
        entry = partial(_entered, position, war.game.summary, side, entrant, manned)
        anew = await referee.workers.run(entry, urgent=True)
        first = next((seat.user_id for seat in war.team(side) if seat.user_id), asker.user_id)
        if first != asker.user_id and (anew.book, anew.step.state) != (war.book, war.step.state):
            raise Refusal(
                f"Only the first player of {war.game.summary.sides[side]} ({side}) can change its "
                "race, fleet or name. Join without them, to share it."
            )
        return side, setup.restaged(war, anew)

    war, seat = await sit_with(referee, asker, prepare)
    then = players.when_it_starts(war)
    return Post(f"{await command_line(referee, war, seat.side)} {then}")


async def races_for(referee: Referee, war: Snapshot, side: Side) -> list[str]:
    """Only a faction's first player chooses, and only in the lobby."""
    if war.game.status != "lobby" or side in _manned(war):
        return []
    return await asyncio.to_thread(_races, referee.position(war), side)


async def command_line(referee: Referee, war: Snapshot, side: Side) -> str:
    """For the faction's own players, since a fleet that is brought is a secret."""
    forces = await referee.workers.run(partial(_forces, referee.position(war), side), urgent=True)
    return f"You command {bold(war.game.summary.sides[side])} ({side}), with {escape(forces)}."


async def leave(referee: Referee, war: Snapshot, side: Side) -> None:
    """What was brought goes with the last of a faction's players to leave the lobby."""
    if war.game.status == "lobby" and side not in (manned := _manned(war)):
        job = partial(_entered, referee.position(war), war.game.summary, side, None, manned)
        # If the lobby has moved on, whoever moved it has settled the faction.
        with suppress(Refusal):
            store = setup.restaged(war, await referee.workers.run(job, urgent=True))
            async with referee.store.write() as transaction:
                await store(transaction)
            referee.changed(war.game.id)


def _manned(war: Snapshot) -> set[Side]:
    return {seat.side for seat in war.seats if seat.user_id}


def _races(war: Position, side: Side) -> list[str]:
    book = war.book()
    now = founding.races_in(book).get(side)
    return sorted(founding.races_of(book.ruleset, book.game_book()), key=lambda race: race != now)


def _home_for(war: Position, entrant: Entrant, manned: set[Side]) -> Side | None:
    return founding.home_for(war.book(), entrant, manned)


def _entered(
    war: Position, summary: LobbySummary, side: Side, entrant: Entrant | None, manned: set[Side]
) -> SetUp:
    opening = Opening(summary, war.book(), war.state())
    return jobs.opened(CAMPAIGN, founding.enter(opening, side, entrant, manned))


def _forces(war: Position, side: Side) -> str:
    faction = war.state().factions[side]
    return f"{tally(ship.design for ship in faction.ships)}, and {faction.gold} gold"
