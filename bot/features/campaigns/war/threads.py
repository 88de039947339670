"""Move a campaign's battle to a new thread when its own has been deleted."""

from dataclasses import replace

from bot.referee.deadlines import moved
from bot.referee.referee import Referee
from bot.store.campaigns import CampaignBattle
from bot.store.records import Snapshot


async def probe(referee: Referee, campaign_id: int) -> None:
    """An edit finds out what is wrong with a thread, where Discord has not announced it."""
    async with referee.store.write() as transaction:
        for campaign_battle in await transaction.campaigns.open_campaign_battles(campaign_id):
            if battle := campaign_battle.game_id and await transaction.games.snapshot(
                campaign_battle.game_id
            ):
                await transaction.outbox.revise(battle.game.id, battle.game.step)
    referee.wrote.set()


async def keep_housed(
    referee: Referee, war: Snapshot, campaign_battle: CampaignBattle, battle: Snapshot
) -> bool:
    """True if anything was done."""
    game = battle.game
    async with referee.store.read() as transaction:
        gone = await transaction.campaigns.thread_is_gone(game.id)
        called = await transaction.campaigns.call_trouble(campaign_battle) is not None
    if not (
        gone
        if campaign_battle.thread_id == game.channel_id
        else campaign_battle.thread_id or not called
    ):
        return False
    async with referee.store.write() as transaction:
        now = await transaction.games.snapshot(game.id)
        if now is None or now.game != game:
            return True
        if await transaction.campaigns.campaign_battle(campaign_battle.id) != campaign_battle:
            return True
        if campaign_battle.thread_id in (None, game.channel_id):
            await transaction.campaigns.save(replace(campaign_battle, thread_id=None))
            await transaction.campaigns.drop_call(campaign_battle)
            await transaction.outbox.add(
                war.game.id, "call", war.game.step, str(campaign_battle.id)
            )
        elif (
            there := await transaction.games.in_channel(campaign_battle.thread_id or 0)
        ) is not None and (there.game.live):
            return False
        else:
            thread_id = campaign_battle.thread_id or 0
            await transaction.games.update(game.id, channel_id=thread_id)
            await transaction.campaigns.move_battle(game.id, thread_id)
            await transaction.outbox.move(game.id, game.step)
            await moved(transaction, game.id, referee.clock())
            news = "This battle's thread was deleted, so it goes on here."
            await transaction.outbox.add(game.id, "notice", game.step, news)
            await transaction.outbox.add(game.id, "step", game.step)
            await transaction.outbox.revise(war.game.id, war.game.step)
    referee.wrote.set()
    return True
