"""`navarch run`: open the database, start the workers and connect to Discord."""

import asyncio
import gc
import json
import signal
import sqlite3
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

import discord

from bot.cli.discord_portal import discord_errors, wrong_switches
from bot.cli.monitor import Monitor
from bot.client import Navarch
from bot.faults import log
from bot.features.campaigns.presenter import with_campaigns
from bot.features.leagues.presenter import with_leagues
from bot.features.privacy.forgetting import forget_again
from bot.referee.referee import Referee
from bot.referee.upkeep.restoring import watching_for_restores
from bot.settings import read_settings, start_logging
from bot.store.backups.daily import DailyBackups
from bot.store.database import Store, open_store
from bot.store.lock import sole_use, unusable
from bot.workers.pool import open_pool
from rules.catalogue import rulesets

# Workers import these and the games as they start, so that no first command waits for that.
_JOB_MODULES = (
    "bot.cli.main",
    "bot.features.campaigns.presenter",
    "bot.features.leagues.presenter",
    "bot.posts.compose",
)

# Discord resets a token after 1,000 logins in a day. Past half that, each waits its turn.
_FREE_LOGINS = 500
_LOGIN_PAUSE = 300
_DAY = 24 * 3600
# In new objects. `main` puts collections off for longer, which suits only a short command.
_COLLECT_AFTER = 2000


async def run_bot(adopt: bool) -> None:
    settings = read_settings()
    token = settings.token()
    start_logging(settings.navarch_log)
    _stop_on_signals()
    # This also reads the scenarios' files, which autocomplete must not stop to do.
    for ruleset in rulesets().values():
        log.info("%s: %s", ruleset.name, ", ".join(ruleset.scenarios))
    path = settings.navarch_db
    preload = (*_JOB_MODULES, *(ruleset.package for ruleset in rulesets().values()))
    with suppress(asyncio.CancelledError), discord_errors(), _database_errors(path), sole_use(path):
        async with (
            open_store(path) as store,
            open_pool(settings.navarch_workers, preload) as pool,
        ):
            referee = with_leagues(with_campaigns(Referee(store, pool, rulesets())))
            client = Navarch(referee, adopt, settings.navarch_blocked)
            async with watching_for_restores(referee, path), client:
                # This writes, so a full or read-only disk is found before Discord is troubled.
                monitor = Monitor(client)
                await monitor.look()
                await _pace_logins(store)
                # Before the first backup, which must not hold them.
                await forget_again(referee)
                await client.login(token)
                for switch in wrong_switches(cast(discord.AppInfo, client.application)):
                    log.error("%s", switch)
                await pool.warm()
                # Or each full collection would hold up commands to walk through the imports.
                gc.freeze()
                gc.set_threshold(_COLLECT_AFTER)
                backups = DailyBackups(path, settings.backup_folder, settings.navarch_backups)
                async with _meanwhile(monitor.run(), backups.run()):
                    await client.connect()
            if client.refusal:
                raise client.refusal
    log.info("Stopped")


@asynccontextmanager
async def _meanwhile(*chores: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    """Run tasks during a block. A task group would wrap the errors that we explain."""
    tasks = [asyncio.create_task(chore) for chore in chores]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _stop_on_signals() -> None:
    task = asyncio.current_task()
    # Windows has no such handlers, and there Ctrl-C cancels the task by itself.
    with suppress(NotImplementedError):
        for stop in (signal.SIGINT, signal.SIGTERM):
            if task:
                asyncio.get_running_loop().add_signal_handler(stop, task.cancel)


async def _pace_logins(store: Store) -> None:
    now = time.time()
    async with store.write() as transaction:
        earlier = json.loads(await transaction.meta.get("logins") or "[]")
        logins = [round(at) for at in (*earlier, now) if now - _DAY < at <= now + 1]
        await transaction.meta.set("logins", json.dumps(logins))
    if len(logins) > _FREE_LOGINS:
        log.warning("Started %d times in a day: waiting %d s", len(logins), _LOGIN_PAUSE)
        await asyncio.sleep(_LOGIN_PAUSE)


@contextmanager
def _database_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise unusable(path, error) from None
