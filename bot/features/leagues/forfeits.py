"""A player who goes silent in a league's battle, or leaves it, loses it."""

from functools import partial

from bot.features.fixtures.battles import leave_table
from bot.referee import jobs
from bot.referee.clock.deadlines import keep_time
from bot.referee.referee import Referee
from bot.referee.steps.extra_steps import interpose
from bot.store.records import MOST_MISSES, Seat, Snapshot


def _absent(battle: Snapshot) -> list[Seat]:
    return [seat for seat in battle.seats if seat.offered or seat.user_id is None]


def was_forfeited(battle: Snapshot) -> bool:
    return battle.step.kind == "concession" and bool(_absent(battle))


async def enforce(referee: Referee, battle: Snapshot) -> bool:
    """True if it has ended the battle, or should look again."""
    game, absent = battle.game, _absent(battle)
    present = next((seat for seat in battle.seats if seat not in absent), None)
    if not absent or game.status != "running":
        return False
    if present and present.misses and absent[0].offered:
        # Where sides move in turn, one of two silent players must not win by moving second.
        return False
    concede = None
    if present:
        job = partial(jobs.concede, referee.position(battle), absent[0].side)
        concede = await interpose(referee, battle, job, posted=False)
    async with referee.store.write() as transaction:
        if await transaction.games.snapshot(game.id) != battle:
            return True
        now = referee.clock()
        if (fixture := await transaction.fixtures.fought_as(game.id)) and fixture.table_asked:
            await leave_table(transaction, fixture, now)
        news, pings = " ".join(map(_told, absent)), [s.user_id for s in absent if s.user_id]
        if concede:
            await transaction.outbox.add(game.id, "notice", game.step, news, pings=pings)
            await concede(transaction)
            await transaction.outbox.add(game.id, "step", game.step + 1)
        else:
            await transaction.games.set_status(game.id, "closed")
            await keep_time(transaction, game.id, now)
            await transaction.outbox.revise(game.id, game.step)
            await transaction.outbox.add(game.id, "closing", game.step, news, pings=pings)
    referee.wrote.set()
    return True


def _told(seat: Seat) -> str:
    if seat.user_id:
        return f"🏳️ <@{seat.user_id}> has missed {MOST_MISSES} deadlines in a row, and forfeits."
    return f"🏳️ Side {seat.side} has no player, and forfeits."
