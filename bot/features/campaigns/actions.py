"""What a campaign's commands and their buttons both do."""

from functools import partial

from bot.features.campaigns.war import battles, jobs, opening, table
from bot.features.campaigns.war.finding import find_campaign_battle
from bot.features.orders.actions import give_orders
from bot.posts.markup import bold
from bot.posts.post import Button, Post
from bot.referee import drafts
from bot.referee.asker import Asker
from bot.referee.referee import Referee


async def new(referee: Referee, asker: Asker, design: opening.CampaignProposal) -> Post:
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
    job = partial(jobs.suggestion, referee.position(saved.snapshot), saved.seat.side)
    return await give_orders(referee, asker, await referee.workers.run(job, urgent=True))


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


async def hand_over(referee: Referee, asker: Asker, campaign_battle_id: int) -> Post:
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
