"""Send the outbox's posts to Discord channels, check permissions, and classify errors."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import aiohttp
import discord

from bot.gateway.mentions import Mentions, mentions_of, unlinked
from bot.gateway.messages import message
from bot.gateway.permissions import missing_permissions
from bot.posts.outbox import Barred, Deleted, Rejected, Undelivered, Unreachable
from bot.posts.post import Post
from bot.posts.troubles import why
from bot.referee.asker import Worded
from rules.errors import Refusal
from rules.words import listed

NETWORK = (discord.HTTPException, aiohttp.ClientError, OSError)
# What to do about each of Discord's errors, and its cause as `troubles` knows it.
_ERRORS: dict[int, tuple[type[Undelivered], str]] = {
    **dict.fromkeys((10003, 10004), (Barred, "gone")),
    50001: (Barred, "hidden"),
    50013: (Barred, "permission"),
    160005: (Barred, "locked"),
    50083: (Barred, "archived"),
    50024: (Barred, "no threads"),
    **dict.fromkeys((10008, 30046), (Deleted, "deleted")),
    400001: (Rejected, "uploads"),
    **dict.fromkeys((200000, 200001), (Rejected, "automod")),
    40005: (Rejected, "too large"),
    # The rest pass, whatever status they come with.
    **dict.fromkeys((160006, 160007), (Unreachable, "threads full")),
    **dict.fromkeys((20016, 20022, 20028, 20029, 40003, 40062), (Unreachable, "rate limit")),
    **dict.fromkeys((40004, 40006, 40333, 130000), (Unreachable, "outage")),
}
_HAS_THREAD = 160004
# The host's clock and Discord's may differ by this many seconds.
_SKEW = 600
# The seconds to wait for an answer about a channel.
_PATIENCE = 10
_asking: set[asyncio.Task[str | None]] = set()
# The most messages to look through for a post that may already have been sent.
_FURTHEST = 3000


def in_private_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


async def require_fit(interaction: discord.Interaction, noun: str, threads: bool = False) -> None:
    """Refuse to make or move a game where its posts could not go."""
    channel, refusal = interaction.channel, f"I cannot run a {noun} here"
    if threads and not isinstance(channel, discord.TextChannel):
        raise Refusal(
            f"Each battle needs a thread, so a {noun} belongs in a channel itself: a text or "
            "announcement channel. I cannot start threads in a thread, a forum, or the chat of a "
            "voice or stage channel."
        )
    if isinstance(channel, discord.ForumChannel):
        raise Refusal(f"{refusal}: a forum holds only posts. Use the command in one of them.")
    if missing := missing_permissions(interaction, threads):
        raise Refusal(f"{refusal} until I am given {listed(missing)}.")
    if isinstance(channel, discord.Thread) and channel.locked:
        raise Refusal(f"{refusal} until this thread is unlocked.")
    # A command reaches the bot from a private thread without making it a member.
    private = in_private_thread(interaction)
    if private and await ask_about(interaction.client, interaction.channel_id or 0) == "hidden":
        raise Refusal(f"{refusal} yet: {why('private')} Then use this command again.")


async def open_thread(interaction: discord.Interaction, post: Post, name: str) -> int:
    """Start a thread from a new post in the interaction's channel. It takes that post's id."""
    client, channel_id = interaction.client, interaction.channel_id or 0
    channels, message_id = DiscordChannels(client, mentions_of(client)), 0
    try:
        message_id = await channels.send(channel_id, post, str(interaction.id))
        await channels.start_thread(channel_id, message_id, name)
    except Undelivered as error:
        if message_id:
            with suppress(*NETWORK):
                await client.http.delete_message(channel_id, message_id)
        # Nothing tries again here but the player.
        cause = why(error.cause).split(". ")[0].removesuffix(".")
        raise Worded(f"I could not start a thread: {cause}. Nothing was opened.") from None
    return message_id


async def is_lost(client: discord.Client, channel_id: int) -> bool:
    """Whether Discord says that a channel is deleted, locked, or hidden from the bot."""
    return bool(await ask_about(client, channel_id))


async def ask_about(client: discord.Client, channel_id: int) -> str | None:
    """What closes a channel to the bot, if anything. None if Discord does not say in time."""

    async def ask() -> str | None:
        try:
            with _translated():
                channel = await client.fetch_channel(channel_id)
        except Undelivered as error:
            return error.cause if isinstance(error, Barred) and error.cause != "token" else None
        return "locked" if isinstance(channel, discord.Thread) and channel.locked else ""

    # A late request is left to finish, and never cancelled: see `_translated`.
    _asking.add(task := asyncio.create_task(ask()))
    task.add_done_callback(_asking.discard)
    await asyncio.wait([task], timeout=_PATIENCE)
    return task.result() if task.done() else None


class DiscordChannels:
    """The outbox's `Channels`, on Discord."""

    def __init__(self, client: discord.Client, mentions: Mentions) -> None:
        self._client, self._mentions = client, mentions

    async def send(self, channel_id: int, post: Post, mark: str) -> int:
        arguments, files = message(post, self._mentions, mark)
        # Archived threads are not cached, so no channel is looked up.
        channel = self._client.get_partial_messageable(channel_id)
        with _translated():
            sent: discord.Message = await channel.send(**arguments, files=files, nonce=mark)
        return sent.id

    async def edit(self, channel_id: int, message_id: int, post: Post, mark: str) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        arguments, files = message(post, self._mentions, mark)
        if post.files:
            arguments["attachments"] = files
        with _translated():
            await channel.get_partial_message(message_id).edit(**arguments)

    async def find(self, channel_id: int, mark: str, since: float, text: str = "") -> int | None:
        """A nonce is forgotten within minutes, but the mark stays in the post's buttons."""
        channel = self._client.get_partial_messageable(channel_id)
        after = datetime.fromtimestamp(since - _SKEW, UTC)
        with _translated():
            async for sent in channel.history(limit=_FURTHEST, after=after):
                same = text and _timeless(unlinked(sent.content)) == _timeless(unlinked(text))
                if sent.author == self._client.user and (same or _is_marked(sent, mark)):
                    return sent.id
        return None

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> None:
        # A partial message cannot start one unless its server is cached.
        request = self._client.http.start_thread_with_message
        with _translated():
            try:
                await request(channel_id, message_id, name=name, auto_archive_duration=10080)
            except discord.HTTPException as error:
                if error.code != _HAS_THREAD:
                    raise

    async def direct(self, user_id: int) -> int:
        with _translated():
            return (await self._client.create_dm(discord.Object(user_id))).id


def _timeless(text: str) -> str:
    """An outage between two tries moves the deadline that it tells of."""
    return re.sub(r"<t:\d+:R>", "", text).strip()


def _is_marked(sent: discord.Message, mark: str) -> bool:
    rows = (row for row in sent.components if isinstance(row, discord.ActionRow))
    return any((item.custom_id or "").endswith(mark) for row in rows for item in row.children)


def meaning(error: Exception) -> Undelivered:
    """Classify one of the `NETWORK` errors by what the outbox should do about it."""
    if not isinstance(error, discord.HTTPException):
        return Unreachable("outage")
    if error.code in _ERRORS:
        kind, cause = _ERRORS[error.code]
        return kind(cause)
    if error.status == 401:
        return Barred("token")
    if error.status == 413:
        return Rejected("too large")
    if error.status == 400:
        return Rejected(f"error {error.code}")
    # With no code, it is the answer of a proxy in front of Discord.
    if error.status in (403, 404) and error.code:
        return Barred(f"error {error.code}")
    return Unreachable("rate limit" if error.status == 429 else "outage")


@contextmanager
def _translated() -> Iterator[None]:
    """There is no time limit here. Cancelled while it waits out a global rate limit, discord.py
    never sends again. A request that hangs is ended by aiohttp's own limit of five minutes."""
    try:
        yield
    except NETWORK as error:
        raise meaning(error) from None
