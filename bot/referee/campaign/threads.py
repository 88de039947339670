"""A battle whose thread has been deleted is called again, and moves into the new one."""

from dataclasses import replace

from bot.referee.referee import Referee
from bot.referee.timekeeping import moved
from bot.store.campaigns import Fixture
from bot.store.records import Snapshot


async def probe(referee: Referee, campaign_id: int) -> None:
    """An edit finds out what is wrong with a thread, where Discord has not announced it."""
    async with referee.store.write() as transaction:
        for fixture in await transaction.campaigns.open_fixtures(campaign_id):
            if battle := fixture.game_id and await transaction.games.snapshot(fixture.game_id):
                await transaction.letters.revise(battle.game.id, battle.game.step)
    referee.wrote.set()


async def keep_housed(referee: Referee, war: Snapshot, fixture: Fixture, battle: Snapshot) -> bool:
    """True if anything was done."""
    game = battle.game
    async with referee.store.read() as transaction:
        gone = await transaction.campaigns.thread_is_gone(game.id)
        called = await transaction.campaigns.call_trouble(fixture) is not None
    if not (gone if fixture.thread_id == game.channel_id else fixture.thread_id or not called):
        return False
    async with referee.store.write() as transaction:
        now = await transaction.games.snapshot(game.id)
        if now is None or now.game != game:
            return True
        if await transaction.campaigns.fixture(fixture.id) != fixture:
            return True
        if fixture.thread_id in (None, game.channel_id):
            await transaction.campaigns.save(replace(fixture, thread_id=None))
            await transaction.campaigns.drop_call(fixture)
            await transaction.letters.add(war.game.id, "call", war.game.step, str(fixture.id))
        elif (there := await transaction.games.in_channel(fixture.thread_id or 0)) is not None and (
            there.game.live
        ):
            return False
        else:
            thread_id = fixture.thread_id or 0
            await transaction.games.update(game.id, channel_id=thread_id)
            await transaction.campaigns.move_battle(game.id, thread_id)
            await transaction.letters.move(game.id, game.step)
            await moved(transaction, game.id, referee.clock())
            news = "This battle's thread was deleted, so it goes on here."
            await transaction.letters.add(game.id, "notice", game.step, news)
            await transaction.letters.add(game.id, "step", game.step)
            await transaction.letters.revise(war.game.id, war.game.step)
    referee.wrote.set()
    return True
