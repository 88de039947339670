"""How a campaign and its battles are shown by the commands and posts that all games share."""

import asyncio
from functools import partial

from bot.features.battles.presenter import CONCEDED, with_battles
from bot.features.campaigns import battle_posts, lookups, season_posts
from bot.features.campaigns.hooks import CampaignBattleHooks, CampaignHooks
from bot.features.campaigns.preview import guide, joint_drafts, previewed
from bot.features.campaigns.seen_campaign import SeenCampaign
from bot.features.campaigns.war import entering, opening
from bot.features.fixtures.presenter import FixturePresenter, ParentPresenter, add_series
from bot.posts.markup import bold
from bot.posts.post import Button, Post
from bot.posts.presenter import Preview
from bot.referee.asker import Asker, Stamp
from bot.referee.drafts import Saved
from bot.referee.referee import Referee
from bot.store.records import Snapshot, Step
from bot.store.tables.outbox import OutboxEntry
from rules.campaign.game import CAMPAIGN
from rules.game import Side


def with_campaigns(referee: Referee) -> Referee:
    """Let a referee run and show campaigns, and with them battles."""
    hooks = CampaignHooks()
    add_series(referee, CAMPAIGN, hooks, CampaignBattleHooks(hooks))
    referee.presenters["campaign"] = CampaignPresenter()
    referee.presenters["campaign battle"] = CampaignBattlePresenter()
    return with_battles(referee)


class CampaignPresenter(ParentPresenter):
    """It does not list players, since a faction's squadrons are secret."""

    while_held = "It waits until the fighting is over."

    async def post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry, step: Step
    ) -> Post | None:
        return await season_posts.write(referee, snapshot, entry, step)

    async def own_post(
        self, referee: Referee, snapshot: Snapshot, entry: OutboxEntry
    ) -> Post | None:
        return await battle_posts.call(referee, snapshot, entry)

    def turn_buttons(self, stamp: Stamp) -> tuple[Button, ...]:
        return season_posts.turn_buttons(stamp)

    async def status(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> Post:
        return await lookups.status(referee, asker)

    async def preview(self, referee: Referee, saved: Saved, page: str, draw: bool) -> Preview:
        reader = SeenCampaign.of(referee, saved.snapshot, saved.seat.side)
        job = partial(
            previewed, reader, *joint_drafts(saved), Stamp.of(saved.snapshot.game), page, draw
        )
        return Preview(await referee.workers.run(job, urgent=True))

    def touch_buttons(self, saved: Saved, under_preview: bool) -> list[Button]:
        stamp, buttons = Stamp.of(saved.snapshot.game), []
        # The preview has the menus already.
        if not under_preview:
            buttons.append(Button("Order by touch", "menus", "main", stamp=stamp))
        if not saved.draft.text:
            buttons.append(Button("Suggest orders", "suggest", "main", stamp=stamp))
        return buttons

    def form_help(self, referee: Referee, saved: Saved) -> tuple[str, list[str]]:
        verbs = "sail, blockade, split, merge, build, repair, fight, avoid, offer, give, break"
        return f"One order to a line: {verbs}.", []

    def without_orders(self, snapshot: Snapshot) -> str:
        return "your squadrons carry on as they were"

    async def guide(
        self, referee: Referee, asker: Asker, snapshot: Snapshot, seating: list[str]
    ) -> Post:
        reader = SeenCampaign.of(referee, snapshot, snapshot.side_of(asker.user_id))
        heading = f"A campaign is being played here: {bold(snapshot.game.name)}."
        return Post("\n".join([heading, *seating, *await asyncio.to_thread(guide, reader)]))

    async def roster(
        self, referee: Referee, asker: Asker, ship: str | None, player: int | None
    ) -> Post:
        return await lookups.squadrons(referee, asker, ship)

    async def ships_like(self, referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        return await lookups.ships_like(referee, asker, typed)

    async def races_for(self, referee: Referee, snapshot: Snapshot, side: Side) -> list[str]:
        return await entering.races_for(referee, snapshot, side)

    async def join_as(self, referee: Referee, asker: Asker, side: Side, race: str) -> Post:
        return await entering.join(referee, asker, side, entering.Wishes(race=race))

    async def after_leaving(self, referee: Referee, snapshot: Snapshot, side: Side) -> None:
        await entering.leave(referee, snapshot, side)

    async def concede(self, referee: Referee, asker: Asker, snapshot: Snapshot) -> str:
        return CONCEDED if await opening.concede(referee, asker) else ""


class CampaignBattlePresenter(FixturePresenter):
    offered_to = "its faction's players"
    ending = (
        "Its campaign needs a result, so the computer finishes it for both sides, "
        "or on a table its sheet decides it."
    )
