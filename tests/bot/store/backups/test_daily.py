import shutil
from types import SimpleNamespace

import pytest

from bot.store.backups.daily import DailyBackups
from bot.store.backups.forgotten import Forgotten
from tests.bot.harness import query
from tests.bot.store.test_database import make
from tests.bot.timing import HOUR, Hourglass

DAY = 24 * HOUR


@pytest.fixture
async def backups(tmp_path):
    await make(tmp_path / "navarch.db")
    return DailyBackups(tmp_path / "navarch.db", tmp_path / "backups", clock=Hourglass())


def after(backups, hours):
    """Returns the dates of the copies."""
    backups.clock.now += hours * HOUR
    backups.tend()
    return sorted(copy.name.split("-")[2] for copy in backups.folder.glob("*-auto-*"))


def test_one_is_made_a_day_however_often_the_bot_starts(backups):
    assert after(backups, 0) == after(backups, 1) == after(backups, 22) == ["20240110"]
    assert after(backups, 1) == ["20240110", "20240111"]
    for copy in backups.folder.iterdir():
        assert query(copy, "PRAGMA integrity_check") == [("ok",)]
        assert copy.stat().st_mode & 0o077 == 0


def test_a_week_of_days_is_kept_then_one_a_week_and_none_for_over_four(backups):
    for _ in range(40):
        kept = after(backups, 24)
    days = [f"202402{day}" for day in range(13, 20)]
    assert kept == ["20240125", "20240201", "20240208", *days]


def test_only_the_bots_own_copies_are_deleted(backups, tmp_path):
    after(backups, 0)
    stamp = "20240110-120000"
    spent = [f"navarch-format-2-{stamp}.db", f"navarch-replaced-{stamp}.db"]
    kept = [f"navarch-backup-{stamp}.db"]
    kept += [f"backups/other-auto-{stamp}.db", f"backups/navarch-auto-{stamp}-keep.db"]
    for name in (*spent, *kept):
        (tmp_path / name).touch()
    half_made = backups.folder / f".navarch-auto-{stamp}.db-x1"
    half_made.mkdir()
    after(backups, 27 * 24)
    assert all((tmp_path / name).exists() for name in spent) and not half_made.exists()
    after(backups, 24)
    assert [name for name in (*spent, *kept) if (tmp_path / name).exists()] == kept


def test_a_damaged_database_does_not_cost_the_last_good_copy(backups, caplog):
    after(backups, 0)
    backups.database.write_text("Dear diary. " * 100)
    assert after(backups, 60 * 24) == ["20240110"]
    assert "could not be copied" in caplog.text
    Forgotten(backups.database).add(7, backups.clock())
    assert after(backups, 27 * 24) == ["20240110"]
    assert after(backups, 24) == []


def test_a_backup_never_fills_the_disk(backups, monkeypatch, caplog):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
    assert after(backups, 0) == [] and "1 MiB free" in caplog.text


def test_a_stop_cuts_a_backup_short_and_leaves_nothing(backups, caplog):
    backups.tend(stopping=lambda: True)
    assert list(backups.folder.iterdir()) == [] and "failed" not in caplog.text


def test_they_can_be_turned_off(backups):
    DailyBackups(backups.database, backups.folder, wanted=False).tend()
    assert not backups.folder.exists()
