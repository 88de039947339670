"""The form that renames a squadron and its ships."""

import asyncio
from functools import partial

import discord

from bot.features.orders import replies
from bot.gateway.answering import answer, asker_of, fail, services
from bot.gateway.router import Used, show_form
from bot.posts.post import Box, Form, Post
from bot.referee import drafts
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee
from rules.campaign.orders import renaming
from rules.campaign.view import View

ROUTE = "christen"


async def _seen(referee: Referee, asker: Asker) -> tuple[View, str]:
    saved = await drafts.show(referee, asker)
    view = await asyncio.to_thread(referee.position(saved.snapshot).view, saved.seat.side)
    return view, saved.draft.text


async def open_names(interaction: discord.Interaction, stamp: Stamp, code: str) -> None:
    # A form must be the first response, so its reads come before acknowledging.
    try:
        seen = await _seen(services(interaction).referee, asker_of(interaction, stamp))
        name, *ships = (await asyncio.to_thread(renaming.roll, *seen, code)).values()
    except Exception as error:
        await answer(interaction, partial(fail, error), stamp)
        return
    hint = "Write over any name, and keep each ship on her own line."
    boxes = (
        Box("The squadron's name", name, required=False, example="Home Fleet"),
        Box("Its ships", "\n".join(ships), hint, lines=True),
    )
    await show_form(interaction, Form(f"Rename {code}", f"{ROUTE}:{code}", boxes, stamp))


async def take_names(interaction: discord.Interaction, used: Used) -> None:
    code, (name, ships) = used.about[0], used.values

    async def work(referee: Referee, asker: Asker) -> Post:
        seen = await _seen(referee, asker)
        text = await asyncio.to_thread(renaming.orders_for, *seen, code, name, ships)
        return await replies.previewed(referee, await drafts.write(referee, asker, text), code)

    await answer(interaction, work, used.stamp, "\n".join(used.values), shown="in place")
