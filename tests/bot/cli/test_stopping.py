"""Whatever stops a command, the host gets a plain message and no traceback."""

import asyncio
import logging
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import doctor
from bot.cli.discord_portal import discord_errors
from bot.cli.terminal import YOU, Screen, Terminal, sigterm_as_ctrl_c
from bot.client import Navarch
from bot.faults import Discreet
from bot.posts.compose import compose
from bot.posts.outbox import Outbox
from bot.referee.seating.lobby import Proposal, open_game
from bot.settings import Settings
from bot.store.database import open_store
from bot.store.lock import sole_use
from rules.errors import Refusal
from tests.bot.harness import processes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and /dev/full")


async def finish(child, *arguments, **settings):
    process = await child.spawn(*arguments, NAVARCH_WORKERS="2", **settings)
    await child.server.until(lambda: process.returncode is not None, "the command to end")
    assert "Traceback" not in child.output
    return process.returncode


async def test_a_second_bot_on_a_database_is_refused(child, discord_, tmp_path):
    child.database.symlink_to(tmp_path / "first.db")
    with sole_use(tmp_path / "first.db"):
        assert await finish(child, "run") == 1
    assert "already running" in child.output and discord_.requests == []


@pytest.mark.parametrize(("code", "cause"), [(4004, "token"), (4013, "4013"), (4014, "4014")])
async def test_a_gateway_that_refuses_the_bot_is_not_tried_again(discord_, referee, code, cause):
    discord_.refuse_logins = code
    with pytest.raises(Refusal, match=cause), discord_errors():
        async with Navarch(referee) as client:
            await client.start(discord_.token)
    assert discord_.logins == 1


async def test_a_database_that_cannot_be_written_stops_the_bot(child, discord_):
    async with open_store(child.database):
        pass
    with closing(sqlite3.connect(child.database)) as connection:
        fail = "SELECT raise(FAIL, 'disk is full')"
        connection.execute(f"CREATE TRIGGER full BEFORE INSERT ON meta BEGIN {fail}; END")
    assert await finish(child, "run") == 1
    assert "cannot be used: disk is full" in child.output and discord_.requests == []


async def test_a_post_whose_map_cannot_be_written_stops_the_terminal(referee, tmp_path):
    (tmp_path / "turn-00.png").symlink_to("/dev/full")
    screen = Screen(tmp_path)
    await open_game(referee, YOU, Proposal("ancient", computer=True))
    with pytest.raises(Refusal, match="No space left on device"):
        await Terminal(referee, screen, Outbox(referee, screen, compose)).catch_up()


async def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(whole, discord_):
    bot = await whole.spawn("run", NAVARCH_WORKERS="2")
    # The second is the standard library's resource tracker.
    while len(family := processes(bot.pid)) < 3:
        assert bot.returncode is None, whole.output
        await asyncio.sleep(0.001)
    os.kill(family[2], signal.SIGINT)
    await discord_.connected()
    assert family[2] in processes(bot.pid) and "KeyboardInterrupt" not in whole.output


def test_a_librarys_traceback_is_logged_without_its_message():
    orders = "A1 ram B2"
    with pytest.raises(ValueError, match=orders) as caught:
        int(orders)
    error = (caught.type, caught.value, caught.tb)
    record = logging.LogRecord("discord", logging.ERROR, "", 0, "Ignoring it", (), error)
    logged = Discreet().format(record)
    assert "ValueError" in logged and orders not in logged


async def test_doctor_reports_a_path_that_cannot_be_looked_at():
    with pytest.raises(Refusal, match="cannot be used: File name too long"):
        await doctor._database(Path("x" * 300))


async def test_sigterm_stops_the_demo_and_leaves_nothing_behind(child, tmp_path):
    process = await child.spawn("demo", TMPDIR=str(tmp_path))
    await child.server.until(lambda: list(tmp_path.glob("navarch-*/battle.db")))
    process.terminate()
    assert await process.wait() == 130
    assert not list(tmp_path.glob("navarch-*")) and "Traceback" not in child.output


def test_a_tilde_in_the_databases_path_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("NAVARCH_DB", "~/navarch.db")
    assert Settings(_env_file=None).navarch_db == Path.home() / "navarch.db"


def test_sigterm_waits_for_an_await_even_in_a_background_job():
    reached = []

    async def work():
        signal.raise_signal(signal.SIGTERM)
        reached.append("the next await")
        await asyncio.sleep(5)

    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        with pytest.raises(KeyboardInterrupt), sigterm_as_ctrl_c():
            asyncio.run(work())
    finally:
        signal.signal(signal.SIGINT, before)
    assert reached
