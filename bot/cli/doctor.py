"""`navarch doctor`: check the settings, database and token, changing nothing.

It does not log in to Discord's gateway.
"""

import asyncio
import json
import os
from collections.abc import Awaitable
from contextlib import suppress
from pathlib import Path
from typing import cast

import discord

from bot.cli.discord_portal import discord_errors, still_to_do, wrong_switches
from bot.gateway.permissions import invite_link
from bot.settings import Settings, read_settings
from bot.store.file import examine, read_meta, require_sqlite
from bot.store.lock import unusable
from bot.store.owner import APPLICATION, require_same
from rules.errors import Refusal


async def examine_all(as_json: bool) -> bool:
    """Run and print every check, and return whether all passed."""
    checks: list[dict[str, str | bool]] = []
    applications: list[discord.AppInfo] = []

    async def check(name: str, finding: Awaitable[str]) -> None:
        try:
            checks.append({"check": name, "ok": True, "text": await finding})
        except Refusal as refusal:
            checks.append({"check": name, "ok": False, "text": str(refusal)})

    await check("settings", _settings())
    if checks[0]["ok"]:
        settings = read_settings()
        await check("database", _database(settings.navarch_db))
        await check("token", _token(settings, applications))
    for application in applications:
        await check("application", _application(application))
    links = [invite_link(application.id) for application in applications]
    well = all(each["ok"] for each in checks)
    if as_json:
        print(json.dumps({"ok": well, "checks": checks, "invite": next(iter(links), None)}))
        return well
    for each in checks:
        print(f"{'ok  ' if each['ok'] else 'FAIL'} {each['check']}: {each['text']}")
    for link in links:
        print(f"Add the bot to a server with this link:\n{link}")
    return well


async def _settings() -> str:
    settings = read_settings()
    return f"{settings.navarch_workers} workers, logging at {settings.navarch_log}"


async def _database(path: Path) -> str:
    require_sqlite()
    try:
        exists = await asyncio.to_thread(_require_writable, path)
    except OSError as error:
        raise unusable(path, error) from None
    return await examine(path) if exists else f"{path} will be made at the first start"


def _require_writable(path: Path) -> bool:
    """Returns whether the file is there yet. SQLite also writes beside it."""
    folder = next(each for each in path.absolute().parents if each.exists())
    for each in (folder, path) if path.exists() else (folder,):
        if not os.access(each, os.W_OK) or not folder.is_dir():
            raise Refusal(f"This user cannot write to {each}.")
    return path.exists()


async def _token(settings: Settings, applications: list[discord.AppInfo]) -> str:
    token, owner = settings.token(), None
    with discord_errors():
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            applications.append(cast(discord.AppInfo, client.application))
            with suppress(Refusal):
                # A database that cannot be read has been reported already.
                if await asyncio.to_thread(settings.navarch_db.is_file):
                    owner = await read_meta(settings.navarch_db, APPLICATION)
            require_same(owner, client.application_id or 0)
            return f"Discord knows it as {client.user}"


async def _application(application: discord.AppInfo) -> str:
    if wrong := wrong_switches(application):
        raise Refusal(" ".join(wrong))
    return " ".join(["Its switches are right.", *still_to_do(application)])
