import asyncio
import json
import shutil

import pytest

from bot.cli.backup import back_up
from bot.store import database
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
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, ("NOT SQL",)))
    with pytest.raises(Refusal):
        await make(path)
    assert not list(tmp_path.glob("*-format-*"))
    monkeypatch.setattr(database, "MIGRATIONS", (*MIGRATIONS, ("DELETE FROM meta",)))
    await make(path)
    (copy,) = tmp_path.glob("*-format-*")
    assert query(copy, "PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert query(copy, "SELECT value FROM meta WHERE key != 'generation'") == [("yes",)]
