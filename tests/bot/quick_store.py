"""The real store on a real file, without the waits that only a host needs."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

import aiosqlite

from bot.store.database import open_store


class _Direct(aiosqlite.Connection):
    """Other tasks still run after each statement, but no thread has to be woken for it."""

    def __init__(self, path, **options):
        super().__init__(lambda: sqlite3.connect(path, check_same_thread=False, **options), 64)

    async def _execute(self, work, *given):
        # A checkpoint waits for the readers, who need the loop.
        if given and "wal_checkpoint" in given[0]:
            return await super()._execute(work, *given)
        result = work(*given)
        await asyncio.sleep(0)
        return result


@asynccontextmanager
async def quick_store(path):
    async with AsyncExitStack() as stack:
        with patch("aiosqlite.connect", _Direct):
            store = await stack.enter_async_context(open_store(path))
        # No test can cut the power, so none need wait for the disk.
        async with store._writer.connection() as connection:
            await connection.execute_fetchall("PRAGMA synchronous = OFF")
        yield store
