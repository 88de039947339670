"""The base class of each group of queries, and the bot's own key-value table."""

import asyncio
from collections.abc import Sequence
from typing import Any

import aiosqlite


class Queries:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def _all(self, sql: str, *values: object) -> list[dict[str, Any]]:
        return [dict(row) for row in await self._connection.execute_fetchall(sql, values)]

    async def _each(self, queries: Sequence[str], *values: object) -> list[list[dict[str, Any]]]:
        return await asyncio.gather(*(self._all(sql, *values) for sql in queries))

    async def _one(self, sql: str, *values: object) -> dict[str, Any] | None:
        return next(iter(await self._all(sql, *values)), None)

    async def _value(self, sql: str, *values: object) -> Any:
        row = await self._one(sql, *values)
        return next(iter(row.values())) if row else None

    async def _insert(self, table: str, row: dict[str, Any], verb: str = "INSERT") -> int:
        """The table and column names come from this package, never from a user."""
        sql = f"{verb} INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        inserted = await self._connection.execute_insert(sql, tuple(row.values()))
        return int(inserted[0]) if inserted else 0


class Meta(Queries):
    """The bot's own notes, which belong to no game."""

    async def get(self, key: str) -> str | None:
        value: str | None = await self._value("SELECT value FROM meta WHERE key = ?", key)
        return value

    async def set(self, key: str, value: str) -> None:
        await self._insert("meta", {"key": key, "value": value}, "REPLACE")
