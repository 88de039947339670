"""Handle a press on the touch panel."""

import asyncio
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.features.battles import what_if
from bot.features.battles.preview import PICTURE
from bot.features.battles.touch import panel
from bot.features.battles.touch.state import WHAT_IF, PanelState
from bot.features.orders import replies
from bot.gateway.answering import answer
from bot.gateway.router import Used
from bot.posts.markup import escape
from bot.posts.post import Button, Post
from bot.referee import drafts
from bot.referee.asker import Asker, Stale
from bot.referee.referee import Referee

# A nudge builds on the draft as it stands, so two quick presses must not both read the same one.
_PRESSING: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


async def open_panel(interaction: discord.Interaction, used: Used) -> None:
    """From a private message, the panel takes its place."""
    assert used.stamp
    private = interaction.message is not None and interaction.message.flags.ephemeral
    work = partial(_press, state=PanelState(used.stamp), choice="")
    await answer(interaction, work, used.stamp, shown="in place" if private else "private")


async def pressed(interaction: discord.Interaction, used: Used) -> None:
    state, control = PanelState.read(used.about)
    held = (
        [each.filename for each in interaction.message.attachments] if interaction.message else []
    )
    if held != [PICTURE]:
        state = replace(state, drawn="")
    choice = used.values[0] if control in ("who", "what") else control
    work = partial(_press, state=state, choice=choice, ticked=tuple(used.values))
    await answer(interaction, work, state.stamp, shown="in place")


async def _press(
    referee: Referee, asker: Asker, state: PanelState, choice: str, ticked: tuple[str, ...] = ()
) -> Post:
    async with _PRESSING.setdefault((asker.channel_id, asker.user_id), asyncio.Lock()):
        try:
            return await _act(referee, asker, state, choice, ticked)
        except Stale as stale:
            button = Button("Orders for this turn", "touch", "main", stamp=stale.now)
            return Post(escape(str(stale)), buttons=(button,))


async def _act(
    referee: Referee, asker: Asker, state: PanelState, choice: str, ticked: tuple[str, ...]
) -> Post:
    saved = await drafts.show(referee, asker)
    if not set(state.ships) <= set(saved.snapshot.units(saved.seat)):
        news = ["Those ships are no longer yours to order, so that press did nothing."]
        return await panel.shown(referee, saved, PanelState(state.stamp), news)
    if choice == WHAT_IF:
        return await what_if.tried(referee, asker)
    if choice in ("post", "withdraw"):
        saved = await drafts.set_ready(referee, asker, choice == "post")
        if saved.snapshot.due:
            return replies.readied(referee, saved)
    if choice in ("", "post", "withdraw"):
        return await panel.shown(referee, saved, state)
    job = partial((await panel.Panel.of(referee, saved)).press, state, choice, ticked)
    state, text, remark = await referee.workers.run(job, urgent=True)
    news = [remark] if remark else []
    if text:
        before, saved = saved.draft.text, await drafts.write(referee, asker, text)
        news = panel.echo(before, saved.draft.text)
    return await panel.shown(referee, saved, state, news)
