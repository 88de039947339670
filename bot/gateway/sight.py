"""Which of a server's channels and threads a member can open. In doubt, they cannot."""

import asyncio
from collections.abc import Collection
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.gateway.channels import NETWORK

# Requests at once, which leaves most of Discord's global rate limit to the games' posts.
_AT_ONCE = 5


class _Thread(NamedTuple):
    parent_id: int
    private: bool


# Discord does not list archived threads to the bot, and these two facts never change.
_threads: LRUCache[int, _Thread] = LRUCache(20_000)


async def visible(interaction: discord.Interaction, channel_ids: Collection[int]) -> set[int]:
    turns = asyncio.Semaphore(_AT_ONCE)

    async def sees(channel_id: int) -> bool:
        try:
            async with turns:
                return channel_id == interaction.channel_id or await _sees(interaction, channel_id)
        except NETWORK:
            return False

    seen = await asyncio.gather(*map(sees, channel_ids))
    return {channel_id for channel_id, yes in zip(channel_ids, seen, strict=True) if yes}


async def _sees(interaction: discord.Interaction, channel_id: int) -> bool:
    client, guild, member = interaction.client, interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return False
    if channel := guild.get_channel(channel_id):
        return channel.permissions_for(member).view_channel
    if channel_id not in _threads:
        found = guild.get_thread(channel_id) or await client.fetch_channel(channel_id)
        if not isinstance(found, discord.Thread):
            return False
        _threads[channel_id] = _Thread(found.parent_id, found.is_private())
    thread = _threads[channel_id]
    parent = guild.get_channel(thread.parent_id)
    if parent is None or not (allowed := parent.permissions_for(member)).view_channel:
        return False
    if thread.private and not allowed.manage_threads:
        # Discord answers with an error for one who is not in it.
        await client.http.get_thread_member(channel_id, member.id)
    return True
