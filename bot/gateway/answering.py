"""The one way that every command, button and form is answered. It is acknowledged at once."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal, Protocol, cast
from weakref import WeakSet

import discord

from bot.faults import log, log_fault
from bot.gateway.channels import NETWORK, in_private_thread
from bot.gateway.mentions import mentions_of
from bot.gateway.messages import message
from bot.gateway.permissions import missing_permissions
from bot.gateway.replies import brief, reply, respond, withdraw
from bot.gateway.throttle import Throttle
from bot.posts import troubles
from bot.posts.markup import block, code, escape, length
from bot.posts.outbox import Outbox
from bot.posts.post import Button, File, Post
from bot.referee.asker import Asker, Stale, Stamp, Worded
from bot.referee.clock.absence import arrive
from bot.referee.referee import Referee
from bot.workers.fair_queue import work_for
from rules.errors import Refusal

Work = Callable[[Referee, Asker], Awaitable[Post]]
# In place: it rewrites the message that was pressed. A refusal is private in every case.
Shown = Literal["private", "public", "in place"]
# The seconds that Discord allows for an acknowledgement.
_ACK_LIMIT = 3
# Longer text is handed back as a file.
_LONGEST_ECHO = 1200


class Services(Protocol):
    """What the client offers to commands, which cannot import it."""

    referee: Referee
    outbox: Outbox
    throttle: Throttle
    blocked: frozenset[int]
    answering: WeakSet[asyncio.Task[Any]]


def services(interaction: discord.Interaction) -> Services:
    return cast(Services, interaction.client)


def asker_of(interaction: discord.Interaction, stamp: Stamp | None = None) -> Asker:
    """Who sent an interaction, where and when, in the referee's terms."""
    # Discord's times are cut to the millisecond.
    sent_at = None if stamp else interaction.created_at.timestamp() + 0.001
    channel = interaction.channel_id or 0
    manager = bool(interaction.guild_id) and interaction.permissions.manage_guild
    user = interaction.user
    names = user.display_name, user.name
    return Asker(interaction.guild_id or 0, channel, user.id, sent_at, stamp, manager, names)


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
    defer = partial(
        interaction.response.defer, ephemeral=shown == "private", thinking=shown != "in place"
    )
    acknowledging = asyncio.create_task(respond(defer))
    # This keeps its place, or /ready could overtake /orders by being acknowledged sooner.
    async with bot.referee.in_turn(asker):
        try:
            await arrive(bot.referee, asker)
        except Exception as error:
            log_fault(error, "noting a player's arrival")
        await asyncio.wait([acknowledging], timeout=_ACK_LIMIT)
    try:
        await acknowledging
    except NETWORK as error:
        # The player has been told that it failed, so it must not then take effect.
        log.warning("A command was not acknowledged, and is dropped: %s", brief(error))
        return
    try:
        post = await work(bot.referee, asker)
        aside = post.private and shown == "public"
    except Exception as error:
        post, aside = _explained(error, typed), shown != "private"
    warning = await _undelivered(interaction)
    pressed = interaction.message if shown == "in place" else None
    private = aside or shown == "private" or bool(pressed and pressed.flags.ephemeral)
    if aside and shown == "public" and not await withdraw(interaction):
        return
    if post.announces:
        await reply(interaction, post.announces, aside=True, private=False)
        await reply(interaction, post.under(warning), aside=True)
        if pressed:
            await withdraw(interaction, "This has moved down.")
        return
    await reply(interaction, post.under(warning) if private else post, aside, private)
    if warning and not private:
        await reply(interaction, Post(warning), aside=True)


async def _turn_away(interaction: discord.Interaction, post: Post) -> None:
    """Refuse in one request if possible, with no lock taken and nothing read."""
    response = interaction.response
    try:
        if post.files:
            await respond(partial(response.defer, ephemeral=True, thinking=True))
            await reply(interaction, post)
        else:
            arguments, _ = message(post, mentions_of(interaction.client))
            await respond(partial(response.send_message, **arguments, ephemeral=True))
    except NETWORK as error:
        log.warning("A reply was not delivered: %s", brief(error))


async def fail(error: Exception, referee: Referee, asker: Asker) -> Post:
    """The work of answering with an error that arose before `answer` was reached."""
    raise error


def _explained(error: Exception, typed: str = "") -> Post:
    if not isinstance(error, Refusal):
        reference = code(log_fault(error, "answering a command"))
        full = getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
        what = "my host's disk is full or failing" if full else "something went wrong"
        sorry = f"Sorry, {what} (reference {reference}). Nothing was changed."
        return _handed_back(sorry, typed)
    post = _handed_back(str(error) if isinstance(error, Worded) else escape(str(error)), typed)
    if isinstance(error, Stale):
        return replace(
            post, buttons=(Button("Orders for this turn", "orders", "main", stamp=error.now),)
        )
    return post


def _handed_back(reason: str, typed: str) -> Post:
    """A refusal that loses nothing of what was typed."""
    if not typed.strip():
        return Post(reason)
    if length(typed) > _LONGEST_ECHO:
        file = File("orders.txt", typed.encode(errors="replace"))
        return Post(f"{reason}\nWhat you typed is in this file.", (file,))
    return Post(f"{reason}\nYou typed:\n{block(typed)}")


async def _undelivered(interaction: discord.Interaction) -> str:
    channel_id = interaction.channel_id or 0
    try:
        found = await services(interaction).outbox.hurry(channel_id)
    except Exception as error:
        log_fault(error, "checking the outbox")
        return ""
    # A battle's thread has the permissions of its campaign's channel.
    threads = any(each.stops == "thread" or each.channel_id != channel_id for each in found)
    missing = missing_permissions(interaction, threads)
    if in_private_thread(interaction) and not missing:
        found = [replace(t, cause="private") if t.cause == "hidden" else t for t in found]
    return troubles.warnings(found, channel_id, missing)
