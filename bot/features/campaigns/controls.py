"""The handlers of a campaign's order menus, and of the buttons about one of its battles."""

from functools import partial

import discord

from bot.features.campaigns import actions, form, menus
from bot.features.campaigns.war import settling
from bot.features.fixtures.controls import TABLE_ROUTES
from bot.features.orders import replies
from bot.gateway.answering import answer
from bot.gateway.router import Routes, Used
from bot.posts.post import Post
from bot.referee import drafts
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee


async def _order(interaction: discord.Interaction, used: Used) -> None:
    stamp, page, picked = Stamp(*map(int, used.about[:3])), used.about[3], used.values[0]
    if picked == menus.RENAME:
        await form.open_names(interaction, stamp, page)
        return
    has_chart = bool(interaction.message and interaction.message.attachments)

    async def work(referee: Referee, asker: Asker) -> Post:
        if not picked.startswith(menus.TURN):
            return await replies.previewed(
                referee, await drafts.write(referee, asker, picked), page
            )
        saved = await drafts.show(referee, asker)
        return await replies.previewed(referee, saved, picked[1:], draw=not has_chart)

    await answer(interaction, work, stamp, shown="in place")


async def _auto(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(actions.offer_to_hand_over, fixture_id=int(used.about[0])))


async def _hand(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(actions.hand_over, fixture_id=int(used.about[0])))


async def _cost(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(settling.offer, fixture_id=int(used.about[0])))


async def _accept(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(settling.accept, fixture_id=int(used.about[0])))


ROUTES: Routes = {
    menus.ROUTE: _order,
    form.ROUTE: form.take_names,
    "war-auto": _auto,
    "war-hand": _hand,
    "war-cost": _cost,
    "war-accept": _accept,
    **TABLE_ROUTES,
}
