"""What a campaign's commands and their keys both do."""

from functools import partial

import discord

from bot.features.campaigns import menus
from bot.features.campaigns.war import battles, opening, table
from bot.features.campaigns.war import jobs as work
from bot.features.campaigns.war.finding import find_campaign_battle
from bot.features.orders import actions, replies
from bot.gateway.answering import answer
from bot.gateway.router import Routes, Used
from bot.posts.markup import bold
from bot.posts.post import Button, Post
from bot.referee import drafts
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee


async def new(referee: Referee, asker: Asker, design: opening.Design) -> Post:
    war = await opening.open_campaign(referee, asker, design)
    game, side = war.game, war.side_of(asker.user_id)
    you = f"You command {bold(game.summary.sides[side])} ({side})." if side else "You are umpire."
    return Post(
        f"{bold(game.name)} is open. {you} Others join from the post in the channel, and "
        "`/campaign start` gives the computer any faction that nobody has taken."
    )


async def suggest(referee: Referee, asker: Asker) -> Post:
    """The computer admiral's orders, as a draft to change or post."""
    saved = await drafts.show(referee, asker)
    job = partial(work.suggestion, referee.position(saved.snapshot), saved.seat.side)
    return await actions.give_orders(referee, asker, await referee.workers.run(job, urgent=True))


async def offer_to_hand_over(
    referee: Referee, asker: Asker, campaign_battle_id: int | None = None
) -> Post:
    async with referee.store.read() as transaction:
        _, campaign_battle, _ = await find_campaign_battle(transaction, asker, campaign_battle_id)
    return Post(
        f"Hand your ships in the {bold(campaign_battle.title)} to the computer? "
        "You cannot take them back. "
        "Once it has both sides, the battle is settled at once.",
        rows=((Button("Hand them over", f"war-hand:{campaign_battle.id}", "danger"),),),
    )


async def _hand_over(referee: Referee, asker: Asker, campaign_battle_id: int) -> Post:
    if await battles.hand_over(referee, asker, campaign_battle_id):
        return Post("The computer has both sides, and is settling the battle now.")
    return Post("The computer has your ships. The battle goes on with the players who are left.")


async def go_to_table(
    referee: Referee, asker: Asker, wanted: bool, campaign_battle_id: int | None = None
) -> Post:
    if not wanted:
        if await table.abandon(referee, asker, campaign_battle_id):
            return Post("The battle goes on by post.")
        return Post("The sheet is marked, so I have asked the other side to agree to give it up.")
    if await table.propose(referee, asker, campaign_battle_id):
        return Post("Agreed. The sheet is in the battle's thread.")
    return Post("I have asked the other side. Until they agree, the battle goes on by post.")


async def submit(referee: Referee, asker: Asker, winner: str) -> Post:
    if await table.submit(referee, asker, winner):
        return Post("Decided. It goes into the campaign.")
    return Post("Submitted. It counts once the other side confirms it, or lets its time run out.")


async def _order(interaction: discord.Interaction, used: Used) -> None:
    stamp, page, picked = Stamp(*map(int, used.about[:3])), used.about[3], used.values[0]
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
    await answer(interaction, partial(offer_to_hand_over, campaign_battle_id=int(used.about[0])))


async def _hand(interaction: discord.Interaction, used: Used) -> None:
    await answer(interaction, partial(_hand_over, campaign_battle_id=int(used.about[0])))


async def _table(interaction: discord.Interaction, used: Used) -> None:
    campaign_battle_id, wanted = int(used.about[0]), used.about[1] == "yes"
    await answer(
        interaction, partial(go_to_table, wanted=wanted, campaign_battle_id=campaign_battle_id)
    )


async def _result(interaction: discord.Interaction, used: Used) -> None:
    campaign_battle_id, claim, agrees = (
        int(used.about[0]),
        int(used.about[1]),
        used.about[2] == "yes",
    )

    async def work(referee: Referee, asker: Asker) -> Post:
        await table.answer(referee, asker, campaign_battle_id, claim, agrees)
        return Post("Confirmed." if agrees else "Rejected. Nothing goes into the campaign yet.")

    await answer(interaction, work)


ROUTES: Routes = {
    menus.ROUTE: _order,
    "war-auto": _auto,
    "war-hand": _hand,
    "war-table": _table,
    "war-result": _result,
}
