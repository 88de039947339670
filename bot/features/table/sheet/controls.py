"""Keep the one message that shows a channel's sheet up to date, after the player is answered."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast
from weakref import WeakValueDictionary

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.faults import log, log_fault
from bot.features.table.sheet import replies
from bot.features.table.sheet.replies import SheetPost
from bot.gateway.answering import Shown, Work, answer, services
from bot.gateway.channels import NETWORK, meaning
from bot.gateway.mentions import mentions_of
from bot.gateway.messages import message
from bot.gateway.replies import brief
from bot.posts.outbox import Rejected, Unreachable
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.tables.sheets import SheetRow

# An interaction reaches its own messages for 15 minutes.
_TOKEN_SECONDS = 14 * 60
_MOST_TOKENS = 1000


async def answer_at_table(
    interaction: discord.Interaction,
    work: Work,
    typed: str = "",
    shown: Shown = "private",
    moves: bool = False,
) -> None:
    """Answer, and then see to the sheet's message. With `moves`, it follows beneath a change."""
    posts: list[Post] = []

    async def noting(referee: Referee, asker: Asker) -> Post:
        posts.append(await work(referee, asker))
        return posts[0]

    await answer(interaction, noting, typed=typed, shown=shown)
    if not posts:
        return
    cog = cast(commands.Bot, interaction.client).get_cog(SheetMessages.__name__)
    try:
        await cast(SheetMessages, cog).after(interaction, posts[0], shown, moves)
    except NETWORK as error:
        log.warning("A sheet was not shown, and waits for the next press: %s", brief(error))
    except Exception as error:
        log_fault(error, "showing a sheet")


class SheetMessages(commands.Cog):
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # By id. Where only a player has installed the bot, there is no other way to reach them.
        self._recent: TTLCache[int, discord.Message] = TTLCache(_MOST_TOKENS, _TOKEN_SECONDS)

    async def after(
        self, interaction: discord.Interaction, post: Post, shown: Shown, moves: bool
    ) -> None:
        """Changes that come while one is being drawn are drawn together."""
        store, channel_id = services(interaction).referee.store, interaction.channel_id or 0
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            if isinstance(post, SheetPost) and shown != "private":
                await self._adopt(interaction, post, pressed=shown == "in place")
            async with store.read() as transaction:
                sheets = transaction.sheets
                rows = [await sheets.get(each) for each in await sheets.outdated(channel_id)]
                rows += [await sheets.in_channel(channel_id)] if moves else []
            for row in {each.id: each for each in rows if each}.values():
                await self._draw(interaction, row, moves and row.live)

    async def _adopt(
        self, interaction: discord.Interaction, post: SheetPost, pressed: bool
    ) -> None:
        """A sheet that was the answer takes the place of the last, but an old copy does not."""
        async with services(interaction).referee.store.read() as transaction:
            row = await transaction.sheets.get(post.sheet_id)
        sent = await interaction.original_response()
        if row and not sent.flags.ephemeral and (not pressed or row.message_id in (0, sent.id)):
            await self._keep(interaction, row, sent, post.changes)

    async def _draw(self, interaction: discord.Interaction, row: SheetRow, moves: bool) -> None:
        post = await replies.drawn(services(interaction).referee, row)
        if row.message_id and not moves and await self._edit(interaction, row.message_id, post):
            await self._note(interaction, row, row.message_id, row.changes)
        elif row.live:
            send = partial(interaction.followup.send, wait=True)
            sent = await _deliver(interaction, post, send, "files")
            await self._keep(interaction, row, sent, row.changes)
        else:
            await self._note(interaction, row, row.message_id, row.changes)

    async def _edit(self, interaction: discord.Interaction, message_id: int, post: Post) -> bool:
        """False if the message is deleted, or out of the bot's reach."""
        try:
            await _deliver(
                interaction, post, self._find(interaction, message_id).edit, "attachments"
            )
        except NETWORK as error:
            if isinstance(meaning(error), Unreachable):
                raise
            return False
        return True

    async def _keep(
        self, interaction: discord.Interaction, row: SheetRow, sent: discord.Message, changes: int
    ) -> None:
        await self._note(interaction, row, sent.id, changes)
        self._recent[sent.id] = sent
        if row.message_id not in (0, sent.id):
            with suppress(*NETWORK):
                await self._find(interaction, row.message_id).delete()
            self._recent.pop(row.message_id, None)

    async def _note(
        self, interaction: discord.Interaction, row: SheetRow, message_id: int, changes: int
    ) -> None:
        async with services(interaction).referee.store.write() as transaction:
            await transaction.sheets.show(row.id, message_id, changes)

    def _find(self, interaction: discord.Interaction, message_id: int) -> discord.PartialMessage:
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        return self._recent.get(message_id) or channel.get_partial_message(message_id)


async def _deliver(
    interaction: discord.Interaction,
    post: Post,
    request: Callable[..., Awaitable[Any]],
    files_as: str,
) -> Any:
    """Where the picture is refused, the text still says everything."""
    arguments, files = message(post, mentions_of(interaction.client))
    try:
        return await request(**arguments, **{files_as: files})
    except NETWORK as error:
        refused = isinstance(meaning(error), Rejected) or meaning(error).cause == "permission"
        if not refused or not post.files:
            raise
        return await _deliver(interaction, replace(post, files=()), request, files_as)
