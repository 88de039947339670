"""Noticing that the database is an old copy, and making its games fair to play again.

Since the copy was made, a game may have ended and published its dice secret, and its players have
seen what the orders posted in it came to.
"""

import asyncio
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from pathlib import Path

from bot.faults import log, log_fault
from bot.referee.asker import RESTORED
from bot.referee.clock.deadlines import afresh, beat, keep_time
from bot.referee.referee import Referee
from bot.referee.seating.new_game import new_secret
from bot.store.backups.restoring import GENERATION
from bot.store.database import Transaction
from bot.store.records import Snapshot
from rules.dice.sources import commitment


@asynccontextmanager
async def watching_for_restores(referee: Referee, database: Path) -> AsyncIterator[None]:
    """A file beside the database repeats its generation, so a copy made by any means is known."""
    witness, one_at_a_time = database.with_name(f"{database.name}-generation"), asyncio.Lock()

    async def advance() -> None:
        async with one_at_a_time:
            async with referee.store.write() as transaction:
                generation = str(await _generation(transaction) + 1)
                await transaction.meta.set(GENERATION, generation)
            # After the commit, so that a kill never leaves the file ahead.
            try:
                await asyncio.to_thread(witness.write_text, generation)
            except OSError as error:
                log_fault(error, "noting the database's generation")

    async def note_an_ending(snapshot: Snapshot) -> bool:
        if not snapshot.game.live:
            await advance()
        return False

    witnessed = await asyncio.to_thread(_read, witness)
    async with referee.store.write() as transaction:
        if await _generation(transaction) < witnessed:
            await _restore(transaction, referee.clock())
            await transaction.meta.set(GENERATION, str(witnessed))
    referee.chores.append(advance)
    referee.watchers.append(note_an_ending)
    try:
        yield
    finally:
        with suppress(sqlite3.Error):
            await advance()


def _read(witness: Path) -> int:
    with suppress(OSError, ValueError):
        return int(witness.read_text())
    return 0


async def _generation(transaction: Transaction) -> int:
    return int(await transaction.meta.get(GENERATION) or 0)


async def _restore(transaction: Transaction, now: float) -> None:
    await beat(transaction, now, starting=True)
    # By chance, since the same copy may be restored twice.
    await transaction.restoring.skip_numbers(
        ids=1_000_000 + secrets.randbelow(8_000_000), rewinds=2 * RESTORED + secrets.randbelow(7000)
    )
    games = await transaction.restoring.live_games()
    for game_id in games:
        await _reopen(transaction, await transaction.games.standing(game_id), now)
    log.warning("The database is a restored copy. %d games have new dice secrets", len(games))


async def _reopen(transaction: Transaction, snapshot: Snapshot, now: float) -> None:
    game, secret = snapshot.game, new_secret()
    await transaction.restoring.replace_secret(game.id, secret)
    for seat in snapshot.seats:
        await transaction.games.set_draft(game.id, seat, snapshot.draft(seat).withdrawn())
    seats = (replace(seat, concedes=False) for seat in snapshot.seats)
    await transaction.games.set_seats(game.id, seats)
    await transaction.clocks.set(game.id, afresh(snapshot.clock))
    await keep_time(transaction, game.id, now)
    news = f"♻️ The bot has been restored from a backup, and this {game.noun} with it"
    if game.step:
        news += (
            f", to {snapshot.open_turn}. Whatever came after that is undone. Orders are drafts "
            "again: look them over and post them. There is a full deadline to do so.\n"
            f"-# From here the dice are fixed by a new secret. SHA-256: `{commitment(secret)}`"
        )
    else:
        news += ". Check your seat."
    await post_again(transaction, snapshot, news)


async def post_again(transaction: Transaction, snapshot: Snapshot, news: str) -> None:
    """For a game whose earlier posts can no longer be used."""
    game = snapshot.game
    await transaction.outbox.move(game.id, game.step)
    await transaction.outbox.add(game.id, "notice", game.step, news)
    await transaction.outbox.add(game.id, "step" if game.step else "lobby", game.step)
