"""A step that fails or runs out of time: it is tried again later, and in the end parked."""

import sqlite3

from bot.faults import log, log_fault
from bot.referee.clock.deadlines import keep_time
from bot.store.database import Store, Transaction
from bot.store.records import MOST_TRIES, Snapshot
from bot.workers.fair_queue import current_account
from bot.workers.pool import TooSlow

# In seconds: after the first failure and the second.
WAITS = (60.0, 600.0)
# The database's own trouble is no fault of a game's, and is retried for as long as it lasts.
_STORE_WAIT = 300.0


async def note(store: Store, game_id: int, error: Exception, now: float) -> float | None:
    """Count it and tell the channel. Returns how long to wait, if it is to be tried again."""
    reference = log_fault(error, f"making a step ({current_account()})")
    try:
        async with store.write() as transaction:
            snapshot = await transaction.games.snapshot(game_id)
            if snapshot is None:
                return None
            game = snapshot.game
            if not await transaction.outbox.find(game_id, "fault", game.step):
                await transaction.outbox.add(game_id, "fault", game.step, reference)
            if isinstance(error, sqlite3.Error) or not game.live:
                return _STORE_WAIT
            await transaction.games.update(game_id, faults=game.faults + 1)
            if game.faults + 1 < MOST_TRIES:
                return WAITS[game.faults]
            if not game.parked:
                await _park(transaction, snapshot, isinstance(error, TooSlow), reference, now)
            return None
    except Exception as unwritten:
        log_fault(unwritten, f"reporting a fault in game {game_id}")
        return _STORE_WAIT


async def _park(
    transaction: Transaction, snapshot: Snapshot, slow: bool, reference: str, now: float
) -> None:
    game = snapshot.game
    await keep_time(transaction, game.id, now)
    await transaction.outbox.revise(game.id, game.step)
    what = snapshot.open_turn if game.step else "the start"
    master = f"<@{game.master_id}>" if game.master_id else "A server manager"
    news = (
        f"🛑 This {game.noun} is parked: {what} keeps {'taking too long' if slow else 'failing'} "
        f"(reference `{reference}`, for the bot's host). Orders are safe and the clock has stopped."
        f"\n{master} can try again with `/gm resume`, best after the players have simplified their "
        "orders; change the position with `/gm correct` or `/gm rewind`; or stop with `/gm end`."
    )
    pings = [game.master_id] if game.master_id else []
    await transaction.outbox.add(game.id, "notice", game.step, news, pings=pings)
    log.warning("Game %d is parked", game.id)
