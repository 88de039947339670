"""The outbox's way into Discord, and what each of Discord's errors means to it."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import aiohttp
import discord

from bot.gateway.messages import message
from bot.posts.outbox import Barred, Deleted, Rejected, Unreachable
from bot.posts.post import Post

# The channel or server is gone, a permission is missing, or the thread is locked.
_BARRED = {10003, 10004, 50001, 50013, 160005}
_DELETED = {10008, 30046}
_ARCHIVED = 50083
_HAS_THREAD = 160004
# 200000 and 200001 are AutoMod.
_REJECTED = {50035, 40005, 200000, 200001, _ARCHIVED}
# The host's clock and Discord's may differ by this many seconds.
_SKEW = 600
_PATIENCE = 90
# The most messages to look through for a post that may already have been sent.
_FURTHEST = 3000

# The permissions that a battle needs, by the names that Discord's settings give them.
_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "embed_links": "Embed Links",
    "read_message_history": "Read Message History",
}
# And what a campaign needs besides.
_FOR_THREADS = {"create_public_threads": "Create Public Threads"}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NEEDED | _FOR_THREADS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def missing_permissions(interaction: discord.Interaction, threads: bool = False) -> list[str]:
    """With `threads`, for a game that starts threads of its own."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    unused = "send_messages" if in_thread else "send_messages_in_threads"
    has = interaction.app_permissions
    needed = (
        _NEEDED | _FOR_THREADS if threads else {k: v for k, v in _NEEDED.items() if k != unused}
    )
    return [name for flag, name in needed.items() if not getattr(has, flag)]


async def is_lost(client: discord.Client, channel_id: int) -> bool:
    """Whether Discord says that a channel is deleted, or hidden from the bot."""
    try:
        async with _translated():
            await client.http.get_channel(channel_id)
    except Barred:
        return True
    except (Unreachable, Rejected):
        pass
    return False


class DiscordChannels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def send(self, channel_id: int, post: Post, mark: str) -> int:
        arguments, files = message(post, mark)
        # Archived threads are not cached, so no channel is looked up.
        channel = self._client.get_partial_messageable(channel_id)
        async with _translated():
            sent: discord.Message = await channel.send(**arguments, files=files, nonce=mark)
        return sent.id

    async def edit(self, channel_id: int, message_id: int, post: Post, mark: str) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        arguments, files = message(post, mark)
        if post.files:
            arguments["attachments"] = files
        async with _translated(editing=True):
            await channel.get_partial_message(message_id).edit(**arguments)

    async def find(self, channel_id: int, mark: str, since: float, text: str = "") -> int | None:
        """A nonce is forgotten within minutes, but the mark stays in the post's buttons."""
        channel = self._client.get_partial_messageable(channel_id)
        after = datetime.fromtimestamp(since - _SKEW, UTC)
        async with _translated():
            async for sent in channel.history(limit=_FURTHEST, after=after):
                same = text and _timeless(sent.content) == _timeless(text)
                if sent.author == self._client.user and (same or _is_marked(sent, mark)):
                    return sent.id
        return None

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> None:
        # A partial message cannot start one unless its server is cached.
        request = self._client.http.start_thread_with_message
        async with _translated():
            try:
                await request(channel_id, message_id, name=name, auto_archive_duration=10080)
            except discord.HTTPException as error:
                if error.code != _HAS_THREAD:
                    raise

    async def direct(self, user_id: int) -> int:
        async with _translated():
            return (await self._client.create_dm(discord.Object(user_id))).id


def _timeless(text: str) -> str:
    """An outage between two tries moves the deadline that it tells of."""
    return re.sub(r"<t:\d+:R>", "", text).strip()


def _is_marked(sent: discord.Message, mark: str) -> bool:
    rows = (row for row in sent.components if isinstance(row, discord.ActionRow))
    return any((item.custom_id or "").endswith(mark) for row in rows for item in row.children)


@asynccontextmanager
async def _translated(editing: bool = False) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_PATIENCE):
            yield
    except discord.HTTPException as error:
        if error.code in _DELETED:
            raise Deleted from None
        # An edit in an archived thread can be let go, but a post must wait for it to reopen.
        if error.code in _BARRED or (error.code == _ARCHIVED and not editing):
            raise Barred(f"error {error.code}") from None
        if error.code in _REJECTED or error.status in (400, 413):
            raise Rejected(f"error {error.code}") from None
        if error.status in (401, 403, 404):
            raise Barred(f"error {error.code}") from None
        raise Unreachable from None
    except (aiohttp.ClientError, OSError, discord.RateLimited):
        raise Unreachable from None
