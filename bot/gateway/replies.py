"""Deliver the reply to an interaction, retrying, and saying so if a part had to be left out."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

import discord

from bot.faults import log
from bot.gateway.channels import NETWORK, meaning
from bot.gateway.mentions import Mentions, mentions_of
from bot.gateway.messages import cut, message
from bot.posts import troubles
from bot.posts.markup import block
from bot.posts.outbox import Unreachable
from bot.posts.post import Post

# The seconds before each further try. An acknowledgement has three in all.
PAUSES = (0.0, 0.5, 2.0)
_ACKNOWLEDGED = 40060
_NO_MESSAGE = 10008
_TOKEN_GONE = (10015, 50027)
# Text that cannot go as a file goes in pieces. This is enough for a full form.
_PIECE = 1900
_MOST_PIECES = 12


async def _persist(request: Callable[[], Awaitable[object]], done: int | None = None) -> None:
    """discord.py gives up on a reset connection. The error `done` means that a try got through."""
    for pause in (*PAUSES, None):
        try:
            await request()
            return
        except NETWORK as error:
            if isinstance(error, discord.HTTPException) and error.code == done:
                return
            # It has already retried Discord's own errors.
            if pause is None or isinstance(error, discord.HTTPException):
                raise
            await asyncio.sleep(pause)


async def respond(request: Callable[[], Awaitable[object]]) -> None:
    """Make an interaction's first response."""
    await _persist(request, _ACKNOWLEDGED)


async def withdraw(interaction: discord.Interaction, instead: str = "That did not work.") -> bool:
    """Remove a public "thinking", or a private follow-up would replace it and be public."""
    blank = partial(interaction.edit_original_response, content=instead)
    for request in (interaction.delete_original_response, blank):
        try:
            await _persist(request, _NO_MESSAGE)
            return True
        except NETWORK as error:
            log.warning("A reply was not withdrawn: %s", brief(error))
    return False


async def reply(
    interaction: discord.Interaction, post: Post, aside: bool = False, private: bool = True
) -> None:
    """Show the answer. It never falls back to the channel, where the enemy would read it."""
    error = await _deliver(interaction, [post], aside, private)
    if error is None:
        return
    cause = meaning(error).cause
    # A picture can be asked for again, but text that is handed back cannot.
    texts = tuple(file for file in post.files if file.name.endswith(".txt"))
    if lost := [file.name for file in post.files if file not in texts]:
        again = " Ask again for it." if isinstance(meaning(error), Unreachable) else ""
        note = troubles.without_files(cause, lost) + again
        post = replace(post, files=texts, keeps_files=False).under(note)
    error = await _deliver(interaction, [post], aside, private)
    if error and message(post, Mentions())[1]:
        error = await _deliver(interaction, _spelled_out(post, cause), aside, private)
    if error is None or getattr(error, "code", 0) in _TOKEN_GONE:
        return
    # Nobody is left with "thinking". What a channel will not take, its asker may still be shown.
    notice = Post(troubles.unshown(meaning(error).cause))
    if interaction.response.type is discord.InteractionResponseType.deferred_message_update:
        aside = True
    if await _deliver(interaction, [notice], aside, private=True) is None:
        await _deliver(interaction, [post], aside=True, private=True)


async def _deliver(
    interaction: discord.Interaction, posts: list[Post], aside: bool, private: bool
) -> Exception | None:
    try:
        for number, post in enumerate(posts):
            await _persist(partial(_show, interaction, post, aside or number > 0, private))
    except NETWORK as error:
        log.warning("A reply was not delivered: %s", brief(error))
        return error
    return None


async def _show(interaction: discord.Interaction, post: Post, aside: bool, private: bool) -> None:
    # A file can be read only once, so each try makes its own.
    arguments, files = message(post, mentions_of(interaction.client))
    if aside:
        await interaction.followup.send(**arguments, files=files, ephemeral=private)
    elif post.keeps_files and not files:
        await interaction.edit_original_response(**arguments)
    else:
        await interaction.edit_original_response(**arguments, attachments=files)


def _spelled_out(post: Post, cause: str) -> list[Post]:
    """The post and its text files, as messages with no file."""
    note = troubles.without_files(cause, [file.name for file in post.files] or [post.overflow])
    texts = list(_pieces(f"{note} It follows as text.\n{post.text}"))
    for file in post.files:
        # `block` adds a character to each backtick.
        text = file.data.decode()
        size = _PIECE // 2 if "`" in text else _PIECE
        texts += map(block, islice(_pieces(text, size), _MOST_PIECES + 1))
    first, *rest = texts[: _MOST_PIECES + 1]
    if len(texts) > _MOST_PIECES + 1:
        rest.append("The rest is too long to show without a file.")
    return [replace(post, text=first, files=()), *map(Post, rest)]


def _pieces(text: str, size: int = _PIECE) -> Iterator[str]:
    while text:
        piece, text = cut(text, size)
        yield piece


def brief(error: Exception) -> str:
    """Name an error for the log. Its own text can hold the interaction's token."""
    code = f" {error.code}" if isinstance(error, discord.HTTPException) else ""
    return f"{type(error).__name__}{code}"
