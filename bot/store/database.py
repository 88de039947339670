"""The SQLite file: opening it, migrating it, and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
)
from pathlib import Path

import aiosqlite

from bot.faults import log, log_fault
from bot.store.backups.copies import beside, copy_database
from bot.store.backups.forgotten import Forgotten
from bot.store.backups.restoring import BACKUP, GENERATION, Restoring
from bot.store.erasure import Erasure
from bot.store.file import connect, format_of, require_sqlite, single
from bot.store.lock import create_private, unusable
from bot.store.migrations import MIGRATIONS
from bot.store.queries import Meta
from bot.store.tables.clocks import Clocks
from bot.store.tables.entrants import Entrants
from bot.store.tables.fixtures import Fixtures
from bot.store.tables.fleets import Fleets
from bot.store.tables.games import Games
from bot.store.tables.history import History
from bot.store.tables.house_rules import Houses
from bot.store.tables.ladder import Ladder
from bot.store.tables.outbox import OutboxEntries
from bot.store.tables.players import Players
from bot.store.tables.proposals import Proposals
from bot.store.tables.punctuality import Punctuality
from bot.store.tables.saved_rolls import SavedRolls
from bot.store.tables.seals import Seals
from bot.store.tables.sheets import Sheets
from bot.store.tidying import Tidying

_READERS = 4
# In milliseconds: how long a write waits for another process, and a checkpoint for the readers.
_PATIENCE, _CHECKPOINT_PATIENCE = 5000, 250


class Transaction:
    """Every group of queries, on one connection."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.games = Games(connection)
        self.outbox = OutboxEntries(connection)
        self.meta = Meta(connection)
        self.erasure = Erasure(connection)
        self.history = History(connection)
        self.players = Players(connection)
        self.ladder = Ladder(connection)
        self.punctuality = Punctuality(connection)
        self.proposals = Proposals(connection)
        self.clocks = Clocks(connection)
        self.fixtures = Fixtures(connection)
        self.entrants = Entrants(connection)
        self.restoring = Restoring(connection)
        self.seals = Seals(connection)
        self.saved_rolls = SavedRolls(connection)
        self.sheets = Sheets(connection)
        self.houses = Houses(connection)
        self.fleets = Fleets(connection)
        self.tidying = Tidying(connection)


class _Connections:
    """A connection has one transaction, so coroutines take turns with the connections."""

    def __init__(self, connections: Sequence[aiosqlite.Connection], begin: str) -> None:
        self._free, self._begin = list(connections), begin
        self._turns = asyncio.Semaphore(len(connections))

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turns:
            connection = self._free.pop()
            try:
                yield connection
            finally:
                self._free.append(connection)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self.connection() as connection:
            try:
                await connection.execute_fetchall(self._begin)
                yield Transaction(connection)
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise


class Store:
    """The open database. Use it through `read` and `write`."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, readers: Sequence[aiosqlite.Connection]
    ) -> None:
        self._writer = _Connections([writer], "BEGIN IMMEDIATE")
        self._reader = _Connections(readers, "BEGIN")
        self.forgotten = Forgotten(path)
        # A kill may have come between an erasure and its scrub.
        self._scrubbed = False

    def write(self) -> AbstractAsyncContextManager[Transaction]:
        """All of it is on disk when the block ends, or none of it is."""
        return self._writer.transaction()

    def read(self) -> AbstractAsyncContextManager[Transaction]:
        return self._reader.transaction()

    async def scrub(self) -> None:
        """After an erasure. Deleted rows stay in the `-wal` file until it is emptied."""
        self._scrubbed = False
        await self.finish_scrub()

    async def finish_scrub(self) -> None:
        """A long read, such as a backup's, puts a scrub off. So call this from time to time."""
        if self._scrubbed:
            return
        async with self._writer.connection() as connection:
            try:
                await single(connection, f"PRAGMA busy_timeout = {_CHECKPOINT_PATIENCE}")
                self._scrubbed = not await single(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.Error as error:
                log_fault(error, "emptying the database's log")
            finally:
                await single(connection, f"PRAGMA busy_timeout = {_PATIENCE}")


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """Open the database, creating or upgrading it if need be."""
    require_sqlite()
    async with AsyncExitStack() as stack:
        try:
            await asyncio.to_thread(create_private, path)
            writer = await stack.enter_async_context(connect(path))
            version = await format_of(writer, path)
            if await _is_unmarked_backup(writer, version):
                await Meta(writer).set(GENERATION, str(BACKUP))
            for pragma in (
                "journal_mode = WAL",
                "synchronous = FULL",
                "foreign_keys = ON",
                "secure_delete = ON",
            ):
                await writer.execute_fetchall(f"PRAGMA {pragma}")
            await _upgrade(writer, path, version)
            readers = [await stack.enter_async_context(connect(path)) for _ in range(_READERS)]
            for reader in readers:
                await reader.execute_fetchall("PRAGMA query_only = ON")
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise unusable(path, error) from None
        yield Store(path, writer, readers)


async def _is_unmarked_backup(connection: aiosqlite.Connection, version: int) -> bool:
    """Backups of format 2 do not say what they are, and one may be put in place by hand.

    SQLite's backup starts the count of schema changes again, and no bot has yet given it a log.
    """
    return (
        version == 2
        and await single(connection, "PRAGMA schema_version") == 1
        and await single(connection, "PRAGMA journal_mode") == "delete"
    )


async def _upgrade(connection: aiosqlite.Connection, path: Path, version: int) -> None:
    if not 0 < version < max(MIGRATIONS):
        return await _migrate(connection, version)
    copy = await asyncio.to_thread(beside, path, f"format-{version}")
    await asyncio.to_thread(copy_database, path, copy)
    try:
        await _migrate(connection, version)
    except sqlite3.Error:
        # Or a bot that is restarted again and again would fill the disk with copies.
        if await single(connection, "PRAGMA user_version") == version:
            await asyncio.to_thread(copy.unlink)
        raise
    log.info("The database has been upgraded. It is kept as it was in %s", copy)
    return None


async def _migrate(connection: aiosqlite.Connection, version: int) -> None:
    for number, statements in MIGRATIONS.items():
        if number <= version:
            continue
        async with _Connections([connection], "BEGIN IMMEDIATE").transaction():
            # One by one, because `executescript` would commit half a migration.
            for statement in (*statements, f"PRAGMA user_version = {number}"):
                await connection.execute_fetchall(statement)
