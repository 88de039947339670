"""Watches whether players can reach each game, and stops its clock while they cannot."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.faults import log_fault
from bot.gateway.channels import ask_about
from bot.referee.clock import deadlines
from bot.referee.referee import Referee

_HOUR = 3600


class Access(commands.Cog):
    def __init__(self, client: discord.Client, referee: Referee, blocked: frozenset[int]) -> None:
        self._client, self._referee, self._blocked = client, referee, blocked
        # One for each server, so that older news cannot be written over newer.
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener("on_guild_join")
    async def server_changed(self, guild: discord.Guild) -> None:
        # On connecting, every server is announced, and `survey` then takes them all.
        if self._client.is_ready() and guild.shard_id not in self._referee.cut_off:
            await self._check(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        # Its threads go with it, unannounced.
        await self._check(channel.guild.id)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        locked = event.data["thread_metadata"].get("locked")
        await self._check(event.guild_id, event.thread_id, "locked" if locked else "")

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._check(event.guild_id, event.thread_id, "gone")

    async def survey(self) -> None:
        """Check every live game's channel, for changes made while the bot was not listening."""
        try:
            async with self._referee.store.read() as transaction:
                guilds = await transaction.clocks.servers()
            for guild_id in guilds:
                await self._check(guild_id)
        except Exception as error:
            log_fault(error, "checking the games' channels")

    async def keep_surveying(self) -> None:
        while True:
            await asyncio.sleep(_HOUR)
            if not self._referee.cut_off:
                await self.survey()

    async def _check(self, guild_id: int, thread_id: int | None = None, told: str = "") -> None:
        """Every game in a server, or the one in a thread of which Discord has just told."""
        async with self._locks.setdefault(guild_id, asyncio.Lock()):
            async with self._referee.store.read() as transaction:
                places = await transaction.clocks.places(guild_id, thread_id)
            for game_id, channel_id, was in places:
                cause = told if thread_id else await self._obstacle(guild_id, channel_id, was)
                if guild_id in self._blocked:
                    cause = "blocked"
                if cause == was:
                    continue
                async with self._referee.store.write() as transaction:
                    # It may have moved while Discord was asked.
                    if await transaction.clocks.places(guild_id, channel_id):
                        await deadlines.shut(transaction, game_id, cause, self._referee.clock())
                self._referee.changed(game_id)

    async def _obstacle(self, guild_id: int, channel_id: int, was: str) -> str:
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable:
            return "unavailable" if guild else "removed"
        if channel := guild.get_channel_or_thread(channel_id):
            return "locked" if isinstance(channel, discord.Thread) and channel.locked else ""
        # An archived thread is not cached.
        cause = await ask_about(self._client, channel_id)
        if cause is None:
            return was if was in ("locked", "gone") else ""
        # Commands work in a channel that is hidden from the bot.
        return cause if cause in ("locked", "gone") else ""
