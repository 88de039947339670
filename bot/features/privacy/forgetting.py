"""Forgetting a player who asks, and a server that has removed the bot."""

import asyncio
from contextlib import suppress

from bot.faults import log, log_fault
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker, Stamp, live_games
from bot.referee.clock.deadlines import beat, keep_time
from bot.referee.clock.schedule import DAY
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.store.backups.forgotten import FORGOTTEN_UNTIL, fingerprint
from bot.store.database import Transaction
from bot.store.owner import KEPT_DAYS
from bot.store.records import Snapshot
from rules.errors import Refusal

_GAMES_AT_ONCE = 10


async def forget_user(referee: Referee, user_id: int) -> None:
    await _erase(referee, user_id)
    try:
        async with referee.store.write() as transaction:
            # It only rises, whatever the host's clock does.
            at = max(referee.clock(), await _forgotten_until(transaction) + 0.001)
            await transaction.meta.set(FORGOTTEN_UNTIL, repr(at))
        await asyncio.to_thread(referee.store.forgotten.add, user_id, at)
    except Exception as error:
        log_fault(error, "noting an erasure, which a restore could now undo")
    await referee.store.scrub()


async def forget_again(referee: Referee) -> None:
    """At start-up, erase again anyone whom a restored backup has brought back."""
    asked = await asyncio.to_thread(referee.store.forgotten.read)
    async with referee.store.read() as transaction:
        until = await _forgotten_until(transaction)
        since = {mark for mark, at in asked.items() if at > until}
        if not since:
            return
        users = [each for each in await transaction.erasure.users() if fingerprint(each) in since]
    for user_id in users:
        await _erase(referee, user_id)
    async with referee.store.write() as transaction:
        await transaction.meta.set(FORGOTTEN_UNTIL, repr(max(asked.values())))
    await referee.store.scrub()
    log.warning("Users who had asked since this copy was made are forgotten again: %d", len(users))


async def _forgotten_until(transaction: Transaction) -> float:
    return float(await transaction.meta.get(FORGOTTEN_UNTIL) or 0)


async def _erase(referee: Referee, user_id: int) -> None:
    async with referee.store.read() as transaction:
        theirs = await live_games(transaction, user_id)
    sides = {each.game.id: each.side_of(user_id) for each in theirs}
    games = [each.game for each in theirs]
    for game in games:
        # They may be only its game master, or it may have ended meanwhile.
        with suppress(Refusal):
            there = Asker(game.guild_id, game.channel_id, user_id, stamp=Stamp.of(game))
            after = await lobby.leave(referee, there)
            if side := sides[game.id]:
                await presenter_of(referee, after).after_leaving(referee, after, side)
    async with referee.store.write() as transaction:
        for snapshot in await live_games(transaction, user_id):
            await _step_down(transaction, snapshot, user_id)
        await transaction.erasure.user(user_id)
        for game in games:
            if await transaction.games.snapshot(game.id):
                await keep_time(transaction, game.id, referee.clock())
    for game in games:
        referee.changed(game.id)


async def _step_down(transaction: Transaction, snapshot: Snapshot, user_id: int) -> None:
    game = snapshot.game
    heirs = [seat.user_id for seat in snapshot.seats if seat.user_id and seat.user_id != user_id]
    if game.master_id == user_id and heirs:
        await transaction.games.update(game.id, master_id=heirs[0], umpired=False)
        news = f"The game master has gone, and <@{heirs[0]}> takes the role."
        await transaction.outbox.add(game.id, "notice", game.step, news)
        await transaction.outbox.revise(game.id, game.step)


async def forget_servers(referee: Referee) -> None:
    async with referee.store.write() as transaction:
        # Or a clock that has just jumped ahead would make it seem that their days were up.
        await beat(transaction, referee.clock(), starting=False)
        await transaction.erasure.spent_allegiances()
        gone = await transaction.erasure.left_before(referee.clock() - KEPT_DAYS * DAY)
    for guild_id in gone:
        done = False
        while not done:
            async with referee.store.write() as transaction:
                done = await transaction.erasure.server(guild_id, _GAMES_AT_ONCE)
        log.info("Deleted the data of server %d, %d days after it left", guild_id, KEPT_DAYS)
    await referee.store.scrub()
    await asyncio.to_thread(referee.store.forgotten.expire, referee.clock())
