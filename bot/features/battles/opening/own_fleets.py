"""Bringing a saved fleet to a battle's lobby, and taking it away again."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.referee.asker import Asker, find_live
from bot.referee.referee import Referee
from bot.referee.seating import lobby, setup
from bot.referee.seating.seats import free_seat, read_side
from bot.store.records import Seat, Snapshot
from rules.errors import Refusal
from rules.fleets.fleet import FleetList
from rules.game import Side

Prepare = Callable[[Snapshot], Awaitable[tuple[Side, setup.Restage]]]


async def bring(
    referee: Referee, asker: Asker, typed: str | None, fleet: FleetList
) -> tuple[Snapshot, Seat]:
    """Take a seat with a fleet, or change the fleet of the seat that one has. Both or neither."""

    async def prepare(snapshot: Snapshot) -> tuple[Side, setup.Restage]:
        setup.require_takes_fleets(snapshot)
        summary, mine = snapshot.game.summary, snapshot.seat_of(asker.user_id)
        wanted = read_side(summary, typed) if typed else None
        if mine and wanted not in (None, mine.side):
            raise Refusal(f"You already have a seat, on side {mine.side}.")
        side = (mine or free_seat(snapshot, asker.user_id, wanted)).side
        if not may_choose(snapshot, side, asker.user_id):
            raise Refusal(
                f"Side {side} already has the fleet “{summary.sides[side]}”. Join without one, to "
                "share it. Only the side's first player can change it."
            )
        return side, await setup.restage(referee, snapshot, side, fleet)

    return await sit_with(referee, asker, prepare)


async def sit_with(referee: Referee, asker: Asker, prepare: Prepare) -> tuple[Snapshot, Seat]:
    """Change a lobby's opening, and take a seat on that side unless one has it already."""
    for _ in range(2):
        with suppress(setup.Overtaken):
            return await _sit_with(referee, asker, prepare)
    return await _sit_with(referee, asker, prepare)


async def _sit_with(referee: Referee, asker: Asker, prepare: Prepare) -> tuple[Snapshot, Seat]:
    async with referee.store.read() as transaction:
        snapshot = await find_live(transaction, asker)
    side, store = await prepare(snapshot)
    if (mine := snapshot.seat_of(asker.user_id)) is None:
        return await lobby.join(referee, asker, side, first=store)
    async with referee.store.write() as transaction:
        await store(transaction)
        snapshot = await transaction.games.standing(snapshot.game.id)
    referee.changed(snapshot.game.id)
    return snapshot, mine


def may_choose(snapshot: Snapshot, side: Side, user_id: int) -> bool:
    first = next((seat.user_id for seat in snapshot.team(side) if seat.user_id), user_id)
    return side in snapshot.game.summary.stand_ins or first == user_id


async def take_away(referee: Referee, snapshot: Snapshot, side: Side) -> None:
    """A fleet goes with the last of its side's players to leave the lobby."""
    deserted = not any(seat.user_id for seat in snapshot.team(side))
    if setup.takes_fleets(snapshot) and deserted and side not in snapshot.game.summary.stand_ins:
        # If the lobby has moved on, whoever moved it has settled the side's fleet.
        with suppress(Refusal):
            store = await setup.restage(referee, snapshot, side, None)
            async with referee.store.write() as transaction:
                await store(transaction)
            referee.changed(snapshot.game.id)
