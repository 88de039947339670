import json
import time
from unittest.mock import patch

import pytest

from bot.cli.health import check_health
from bot.cli.monitor import Monitor
from bot.posts import outbox
from bot.store.lock import sole_use
from tests.bot.harness import CHECKOUT, POSTS, Club, query
from tests.bot.timing import Hourglass


@pytest.fixture
def problems(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def ask(database):
        monkeypatch.setenv("NAVARCH_DB", str(database))
        capsys.readouterr()
        well = check_health(as_json=True)
        found = [each["check"] for each in json.loads(capsys.readouterr().out)["problems"]]
        assert well == (not found)
        return found

    return ask


@pytest.fixture
async def watch(bot, discord_, problems, tmp_path):
    """Lets some minutes pass for the monitor, and returns what is then wrong."""
    path, clock = tmp_path / "navarch.db", Hourglass()
    monitor = Monitor(bot, clock)

    async def after(minutes):
        await monitor.look()
        clock.now += 60 * minutes
        await monitor.look()
        return problems(path)

    beat = "SELECT 1 FROM meta WHERE key = 'heartbeat'"
    await discord_.until(lambda: query(path, beat))
    with sole_use(path):
        yield after


async def test_a_running_bot_is_healthy_and_backed_up_and_a_killed_one_is_not(
    child, discord_, problems, tmp_path
):
    assert problems(child.database) == ["running"] and not child.database.exists()
    await child.start()
    bot = child.process
    await discord_.until(lambda: not problems(child.database))
    await discord_.until(lambda: list(tmp_path.glob("backups/child-auto-*.db")))
    try:
        assert await (await child.spawn("health", DISCORD_TOKEN="")).wait() == 0
    finally:
        child.process = bot
    await child.kill()
    assert await (await child.spawn("health")).wait() == 1
    assert "not running" in child.output


async def test_a_lost_connection_is_unhealthy(watch, discord_, referee):
    assert await watch(0) == []
    discord_.refuse_logins = 4000
    discord_.close_gateway(4009)
    await discord_.until(lambda: referee.cut_off)
    assert await watch(0) == ["connected"]


async def test_a_stopped_clock_is_unhealthy(watch, referee):
    # Or the bot's own next round could beat in between.
    with patch("bot.referee.clock.deadlines.beat"):
        async with referee.store.write() as transaction:
            await transaction.meta.set("heartbeat", repr(time.time() - 180))
        assert await watch(0) == ["clock"]
    await referee.tick()
    assert await watch(0) == []


async def test_a_post_that_hangs_is_unhealthy_until_it_goes(watch, discord_, tmp_path, monkeypatch):
    monkeypatch.setattr(outbox, "SLOW", 0.05)
    club, gate = Club(discord_), discord_.hold("POST", POSTS)
    await club.ask(club.ann, "battle new", ruleset="ancient")
    slow = "SELECT 1 FROM outbox WHERE trouble = 'slow'"
    await discord_.until(lambda: query(tmp_path / "navarch.db", slow))
    assert await watch(9) == []
    assert await watch(2) == ["outbox"]
    gate.release()
    waiting = "SELECT 1 FROM outbox WHERE shown < revision"
    await discord_.until(lambda: not query(tmp_path / "navarch.db", waiting))
    assert await watch(0) == []


@pytest.mark.parametrize(("status", "code", "found"), [(403, 50013, []), (503, 0, ["outbox"])])
async def test_a_refused_post_counts_unless_its_own_server_bars_it(
    watch, discord_, tmp_path, status, code, found
):
    club = Club(discord_)
    discord_.fail("POST", POSTS, status=status, code=code, times=None)
    await club.ask(club.ann, "battle new", ruleset="ancient")
    refused = "SELECT 1 FROM outbox WHERE trouble != ''"
    await discord_.until(lambda: query(tmp_path / "navarch.db", refused))
    assert await watch(60) == found


def test_the_image_asks_it():
    lines = (CHECKOUT / "Dockerfile").read_text().splitlines()
    (check,) = [line for line in lines if line.startswith("HEALTHCHECK")]
    assert json.loads(check.partition(" CMD ")[2]) == ["navarch", "health"]
