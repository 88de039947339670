import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import database
from bot.store.database import open_store
from bot.store.file import examine
from bot.store.migrations import MIGRATIONS
from rules.errors import Refusal
from tests.bot.harness import query


async def make(path):
    async with open_store(path) as store, store.write() as transaction:
        await transaction.meta.set("kept", "yes")


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


async def test_a_new_file_is_migrated_and_private(tmp_path):
    path = tmp_path / "deep" / "er" / "navarch.db"
    await make(path)
    assert query(path, "PRAGMA user_version") == [(max(MIGRATIONS),)]
    assert query(path, "PRAGMA journal_mode") == [("wal",)]
    assert path.stat().st_mode & 0o077 == 0


async def newer(path):
    await make(path)
    run_sql(path, "PRAGMA journal_mode = DELETE; PRAGMA user_version = 99")


async def foreign(path):
    run_sql(path, "CREATE TABLE recipes (name TEXT)")


async def not_sqlite(path):
    path.write_text("Dear diary. " * 100)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(newer, "newer Navarch"), (foreign, "another program"), (not_sqlite, "not a database")],
)
async def test_a_file_that_is_not_ours_to_open_is_refused_untouched(tmp_path, spoil, cause):
    path = tmp_path / "navarch.db"
    await spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        await make(path)
    with pytest.raises(Refusal, match=cause):
        await examine(path)
    assert path.read_bytes() == before
    assert [file.name for file in tmp_path.iterdir()] == ["navarch.db"]


async def test_a_format_that_was_never_released_is_refused_unchanged(tmp_path):
    path = tmp_path / "navarch.db"
    await make(path)
    run_sql(path, "PRAGMA user_version = 1")
    with pytest.raises(Refusal, match="format 1, which no release"):
        await make(path)
    assert query(path, "PRAGMA user_version") == [(1,)]


async def test_a_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="cannot be used"):
        await make(tmp_path)


async def test_a_later_migration_keeps_the_data_or_fails_whole(tmp_path, monkeypatch):
    path = tmp_path / "navarch.db"
    await make(path)
    extra = "CREATE TABLE extra (x)"
    monkeypatch.setattr(
        database, "MIGRATIONS", MIGRATIONS | {max(MIGRATIONS) + 1: (extra, "NOT SQL")}
    )
    with pytest.raises(Refusal):
        await make(path)
    assert query(path, "PRAGMA user_version") == [(max(MIGRATIONS),)]
    monkeypatch.setattr(database, "MIGRATIONS", MIGRATIONS | {max(MIGRATIONS) + 1: (extra,)})
    async with open_store(path) as store, store.read() as transaction:
        assert await transaction.meta.get("kept") == "yes"
    assert query(path, "PRAGMA user_version") == [(max(MIGRATIONS) + 1,)]


async def test_one_writer_never_commits_the_half_written_work_of_another(store):
    begun = asyncio.Event()

    async def half_write():
        async with store.write() as transaction:
            await transaction.meta.set("half", "written")
            begun.set()
            await asyncio.Event().wait()

    async def write():
        async with store.write() as transaction:
            await transaction.meta.set("whole", "written")

    half = asyncio.create_task(half_write())
    await begun.wait()
    whole = asyncio.create_task(write())
    async with store.read() as transaction:
        assert await transaction.meta.get("half") is None
    half.cancel()
    await whole
    async with store.read() as transaction:
        assert await transaction.meta.get("half") is None
        assert await transaction.meta.get("whole") == "written"
