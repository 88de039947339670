import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.cli.backup import back_up, restore_backup
from bot.store import database
from bot.store.lock import sole_use
from bot.store.migrations import MIGRATIONS
from rules.errors import Refusal
from tests.bot.harness import Club, query, running_bot
from tests.bot.store.test_database import make


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NAVARCH_DB", str(tmp_path / "navarch.db"))
    return tmp_path / "navarch.db"


async def test_a_backup_made_in_mid_turn_is_whole_and_private(discord_, referee, tmp_path):
    club = Club(discord_)
    async with running_bot(discord_, referee):
        await club.begin()
        await club.play(1)
        await club.ask(club.ann, "orders", text="A1 ahead 3", ready=True)
        async with referee.store.write() as transaction:
            await transaction.meta.set("half", "written")
            copy = json.loads(await asyncio.to_thread(back_up, None, True))["path"]
    restored = shutil.copy(copy, tmp_path / "restored.db")
    assert restored.stat().st_mode & 0o077 == 0
    assert query(restored, "SELECT * FROM meta WHERE key = 'half'") == []
    assert query(restored, "SELECT text FROM drafts") == [("A1 ahead 3",)]


async def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(path, tmp_path):
    with pytest.raises(Refusal, match="no database at"):
        back_up(None, False)
    await make(path)
    with pytest.raises(Refusal, match="never overwrites"):
        back_up(path, False)
    with pytest.raises(Refusal, match="No such file or directory"):
        back_up(tmp_path / "nowhere" / "copy.db", False)
    path.write_text("Dear diary. " * 100)
    with pytest.raises(Refusal, match="not a database"):
        back_up(tmp_path, False)
    assert [file.name for file in tmp_path.iterdir()] == ["navarch.db"]


async def test_an_upgrade_keeps_a_copy_unless_it_changed_nothing(path, tmp_path, monkeypatch):
    await make(path)
    monkeypatch.setattr(database, "MIGRATIONS", MIGRATIONS | {max(MIGRATIONS) + 1: ("NOT SQL",)})
    with pytest.raises(Refusal):
        await make(path)
    assert not list(tmp_path.glob("*-format-*"))
    monkeypatch.setattr(
        database, "MIGRATIONS", MIGRATIONS | {max(MIGRATIONS) + 1: ("DELETE FROM meta",)}
    )
    await make(path)
    (copy,) = tmp_path.glob("*-format-*")
    assert query(copy, "PRAGMA user_version") == [(max(MIGRATIONS),)]
    assert query(copy, "SELECT value FROM meta WHERE key != 'generation'") == [("yes",)]


def change(path, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


@pytest.fixture
async def copy(path, tmp_path):
    """A backup, after which the database has gained a note."""
    await make(path)
    back_up(tmp_path / "copy", False)
    change(path, "INSERT INTO meta VALUES ('later', 'yes')")
    return tmp_path / "copy"


LATER = "SELECT value FROM meta WHERE key = 'later'"


def test_a_restore_keeps_what_it_replaces_and_can_be_undone(path, copy):
    before = copy.read_bytes()
    kept = path.with_name(json.loads(restore_backup(copy, True))["replaced"].split("/")[-1])
    assert query(path, LATER) == [] and copy.read_bytes() == before
    assert (path.stat().st_mode | kept.stat().st_mode) & 0o077 == 0
    restore_backup(kept, False)
    assert query(path, LATER) == [("yes",)]


def test_a_ruined_or_missing_database_is_restored(path, copy, tmp_path):
    path.write_text("Dear diary. " * 100)
    restore_backup(copy, False)
    assert next(tmp_path.glob("*-replaced-*.db")).read_text().startswith("Dear diary")
    path.unlink()
    assert json.loads(restore_backup(copy, True))["replaced"] is None
    assert query(path, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda copy: copy.unlink(), "no file at"),
        (lambda copy: copy.write_bytes(b""), "not a Navarch database"),
        (lambda copy: copy.write_text("Dear diary. " * 100), "not a database"),
        (lambda copy: copy.write_bytes(copy.read_bytes()[:-9000]), "malformed|damaged"),
        (
            lambda copy: copy.write_bytes(copy.read_bytes()[:-9000] + b"x" * 9000),
            "malformed|damaged",
        ),
        (lambda copy: change(copy, "PRAGMA application_id = 7"), "not a Navarch database"),
        (lambda copy: change(copy, "PRAGMA user_version = 99"), "newer Navarch"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(path, copy, tmp_path, spoil, cause):
    spoil(copy)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=cause):
        restore_backup(copy, False)
    assert path.read_bytes() == before
    assert {file.name for file in tmp_path.iterdir()} <= {"copy", "navarch.db", "navarch.db-lock"}


def test_a_database_that_is_in_use_or_not_ours_is_not_replaced(path, copy):
    with sole_use(path), pytest.raises(Refusal, match="nother"):
        restore_backup(copy, False)
    with pytest.raises(Refusal, match="the database itself"):
        restore_backup(path, False)
    change(path, "PRAGMA application_id = 7")
    with pytest.raises(Refusal, match="another program's"):
        restore_backup(copy, False)
    assert query(path, LATER) == [("yes",)]
