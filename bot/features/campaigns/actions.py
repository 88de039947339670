"""What a campaign's commands and their buttons both do."""

from functools import partial

from bot.features.campaigns.war import entering, handing, jobs, opening
from bot.features.fixtures.finding import find_fixture, find_parent
from bot.features.orders.actions import give_orders
from bot.posts.markup import bold
from bot.posts.post import Button, Post
from bot.referee import drafts
from bot.referee.asker import Asker
from bot.referee.referee import Referee


async def new(referee: Referee, asker: Asker, design: opening.CampaignProposal) -> Post:
    war = await opening.open_campaign(referee, asker, design)
    game, side = war.game, war.side_of(asker.user_id)
    you = await entering.command_line(referee, war, side) if side else "You are umpire."
    return Post(
        f"{bold(game.name)} is open. {you} Others join from the post in the channel, and "
        "`/campaign start` gives the computer any faction that nobody has taken."
    )


async def suggest(referee: Referee, asker: Asker) -> Post:
    """The computer admiral's orders, as a draft to change or post."""
    saved = await drafts.show(referee, asker)
    job = partial(jobs.suggestion, referee.position(saved.snapshot), saved.seat.side)
    return await give_orders(referee, asker, await referee.workers.run(job, urgent=True))


async def offer_to_hand_over(referee: Referee, asker: Asker, fixture_id: int | None = None) -> Post:
    async with referee.store.read() as transaction:
        await find_parent(transaction, asker, "campaign")
        _, fixture, _ = await find_fixture(transaction, asker, fixture_id)
    return Post(
        f"Hand your ships in the {bold(fixture.title)} to the computer? "
        "You cannot take them back. "
        "Once it has both sides, the battle is settled at once.",
        rows=((Button("Hand them over", f"war-hand:{fixture.id}", "danger"),),),
    )


async def hand_over(referee: Referee, asker: Asker, fixture_id: int) -> Post:
    if await handing.hand_over(referee, asker, fixture_id):
        return Post("The computer has both sides, and is settling the battle now.")
    return Post("The computer has your ships. The battle goes on with the players who are left.")
