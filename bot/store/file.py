"""Connect to the SQLite file, and see what it is without changing it."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.store.lock import unusable
from bot.store.migrations import APPLICATION_ID, MIGRATIONS
from bot.store.queries import Meta
from rules.errors import Refusal

# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        has, needs = (".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, _OLDEST_SQLITE))
        raise Refusal(
            f"This Python has SQLite {has}, and Navarch needs {needs} or later to keep deadlines. "
            "Use a newer Python or system, or the Docker image."
        )


async def examine(path: Path) -> str:
    """Check a database without changing it, and say how it stands."""
    try:
        async with connect(path) as connection:
            version = await format_of(connection, path)
            verdict = await single(connection, "PRAGMA quick_check")
    except sqlite3.Error as error:
        raise unusable(path, error) from None
    if verdict != "ok":
        raise Refusal(f"The database {path} is damaged: {verdict}")
    behind = ", to be upgraded at the next start" if version < max(MIGRATIONS) else ""
    return f"{path} is sound (format {version}{behind})"


async def read_meta(path: Path, key: str) -> str | None:
    """Read one value from `meta` without opening the store, which would upgrade it."""
    try:
        async with connect(path) as connection:
            return await Meta(connection).get(key) if await format_of(connection, path) else None
    except sqlite3.Error as error:
        raise unusable(path, error) from None


@asynccontextmanager
async def connect(path: Path) -> AsyncIterator[aiosqlite.Connection]:
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        connection.row_factory = aiosqlite.Row
        yield connection


async def single(connection: aiosqlite.Connection, sql: str) -> int | str:
    value: int | str = next(iter(await connection.execute_fetchall(sql)))[0]
    return value


async def format_of(connection: aiosqlite.Connection, path: Path) -> int:
    version = int(await single(connection, "PRAGMA user_version"))
    if version > max(MIGRATIONS):
        raise Refusal(
            f"The database {path} is format {version}, from a newer Navarch; this one reads up "
            f"to {max(MIGRATIONS)}. It has not been changed. Upgrade Navarch."
        )
    ours = await single(connection, "PRAGMA application_id") == APPLICATION_ID
    if not ours and await single(connection, "SELECT count(*) FROM sqlite_master"):
        raise Refusal(f"{path} is another program's database. Set NAVARCH_DB to a different file.")
    if 0 < version < min(MIGRATIONS):
        raise Refusal(
            f"The database {path} is format {version}, which no release has used. It has not been "
            "changed. Set NAVARCH_DB to a different file."
        )
    return version
