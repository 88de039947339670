"""The one way that every command, button and form is answered. It is acknowledged at once."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Literal, Protocol, cast
from weakref import WeakSet

import aiohttp
import discord

from bot.faults import log, log_fault
from bot.features.orders.replies import handed_back
from bot.gateway.channels import missing_permissions
from bot.gateway.messages import message
from bot.gateway.throttle import Throttle
from bot.posts.markup import code, escape
from bot.posts.outbox import Outbox
from bot.posts.post import Button, Post
from bot.referee.absence import arrive
from bot.referee.asker import Asker, Stale, Stamp, Worded
from bot.referee.referee import Referee
from bot.workers.fair_queue import work_for
from rules.errors import Refusal
from rules.words import listed

Work = Callable[[Referee, Asker], Awaitable[Post]]
# In place: it rewrites the message that was pressed. A refusal is private in every case.
Shown = Literal["private", "public", "in place"]
_NETWORK = (discord.HTTPException, aiohttp.ClientError, OSError)
# The seconds that Discord allows for an acknowledgement.
_ACK_LIMIT = 3


class Services(Protocol):
    referee: Referee
    outbox: Outbox
    throttle: Throttle
    blocked: frozenset[int]
    answering: WeakSet[asyncio.Task[Any]]


def services(interaction: discord.Interaction) -> Services:
    return cast(Services, interaction.client)


def asker_of(interaction: discord.Interaction, stamp: Stamp | None = None) -> Asker:
    # Discord's times are cut to the millisecond.
    sent_at = None if stamp else interaction.created_at.timestamp() + 0.001
    channel = interaction.channel_id or 0
    manager = bool(interaction.guild_id) and interaction.permissions.manage_guild
    return Asker(interaction.guild_id or 0, channel, interaction.user.id, sent_at, stamp, manager)


async def answer(
    interaction: discord.Interaction,
    work: Work,
    stamp: Stamp | None = None,
    typed: str = "",
    shown: Shown = "private",
) -> None:
    """Acknowledge, do the work, and show what came of it. `typed` is handed back on failure."""
    bot, asker = services(interaction), asker_of(interaction, stamp)
    try:
        bot.throttle.admit(asker)
    except Refusal as refusal:
        await _turn_away(interaction, _explained(refusal, typed))
        return
    with bot.throttle.working(work_for(asker.guild_id, asker.user_id)):
        await _answer_admitted(interaction, asker, work, typed, shown)


async def _answer_admitted(
    interaction: discord.Interaction, asker: Asker, work: Work, typed: str, shown: Shown
) -> None:
    bot = services(interaction)
    if task := asyncio.current_task():
        bot.answering.add(task)
    acknowledging = asyncio.create_task(
        interaction.response.defer(ephemeral=shown == "private", thinking=shown != "in place")
    )
    # This keeps its place, or /ready could overtake /orders by being acknowledged sooner.
    async with bot.referee.in_turn(asker):
        try:
            await arrive(bot.referee, asker)
        except Exception as error:
            log_fault(error, "noting a player's arrival")
        await asyncio.wait([acknowledging], timeout=_ACK_LIMIT)
    try:
        await acknowledging
    except _NETWORK as error:
        # The player has been told that it failed, so it must not then take effect.
        log.warning("A command was not acknowledged, and is dropped: %s", _brief(error))
        return
    aside = False
    try:
        post = await work(bot.referee, asker)
    except Exception as error:
        post, aside = _explained(error, typed), shown != "private"
    if shown == "private":
        post = post.under(await _undelivered(interaction))
    if aside and shown == "public":
        # While "thinking" stands, a follow-up takes its place and is as public as it is.
        try:
            await interaction.delete_original_response()
        except _NETWORK as error:
            log.warning("A reply was not withdrawn: %s", _brief(error))
            return
    await _reply(interaction, post, aside)


async def _turn_away(interaction: discord.Interaction, post: Post) -> None:
    """In one request, with no lock taken and nothing read."""
    arguments, files = message(post)
    try:
        await interaction.response.send_message(**arguments, files=files, ephemeral=True)
    except _NETWORK as error:
        log.warning("A reply was not delivered: %s", _brief(error))


async def _reply(interaction: discord.Interaction, post: Post, aside: bool) -> None:
    # A picture can be asked for again, but text that is handed back cannot.
    texts = tuple(file for file in post.files if file.name.endswith(".txt"))
    for version in (post, replace(post, files=texts)):
        arguments, files = message(version)
        try:
            if aside:
                await interaction.followup.send(**arguments, files=files, ephemeral=True)
            elif post.keeps_files and not files:
                await interaction.edit_original_response(**arguments)
            else:
                await interaction.edit_original_response(**arguments, attachments=files)
            return
        except _NETWORK as error:
            # It never falls back to the channel, where the enemy would read it.
            log.warning("A reply was not delivered: %s", _brief(error))


async def fail(error: Exception, referee: Referee, asker: Asker) -> Post:
    """The work of answering with an error that arose before `answer` was reached."""
    raise error


def _explained(error: Exception, typed: str = "") -> Post:
    if not isinstance(error, Refusal):
        reference = code(log_fault(error, "answering a command"))
        full = getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
        what = "my host's disk is full or failing" if full else "something went wrong"
        sorry = f"Sorry, {what} (reference {reference}). Nothing was changed."
        return handed_back(sorry, typed)
    post = handed_back(str(error) if isinstance(error, Worded) else escape(str(error)), typed)
    if isinstance(error, Stale):
        return replace(post, buttons=(Button("Orders for this turn", "orders", error.now, "main"),))
    return post


async def _undelivered(interaction: discord.Interaction) -> str:
    try:
        stuck = await services(interaction).outbox.hurry(interaction.channel_id or 0)
    except Exception as error:
        log_fault(error, "checking the outbox")
        return ""
    if not stuck:
        return ""
    if missing := missing_permissions(interaction):
        return f"⚠️ This battle's posts are waiting: I need **{listed(missing)}** here."
    if isinstance(interaction.channel, discord.Thread) and interaction.channel.locked:
        return "⚠️ This battle's posts are waiting: this thread is locked."
    return "-# This battle has posts that I could not deliver. I am trying again."


def _brief(error: Exception) -> str:
    """An error's own text can hold the interaction's token, in its address."""
    code = f" {error.code}" if isinstance(error, discord.HTTPException) else ""
    return f"{type(error).__name__}{code}"
