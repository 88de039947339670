"""`/ship`, among a server's editions, with the channel's own game first."""

from functools import partial

from bot.features.fleets.saved_fleets import editions
from bot.features.fleets.ship_classes import about
from bot.posts.post import Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker
from bot.referee.referee import Referee


async def look_up(
    referee: Referee, asker: Asker, name: str = "", other: str = "", game: str | None = None
) -> Post:
    offered, here = await editions(referee, asker, game), await played_here(referee, asker)
    return await referee.workers.run(partial(about, offered, name, other, here=here), urgent=True)


async def played_here(referee: Referee, asker: Asker) -> str | None:
    """The game of the channel's live battle or campaign, else of its open sheet or last battle."""
    async with referee.store.read() as transaction:
        snapshot = await transaction.games.in_channel(asker.channel_id)
        row = await transaction.sheets.in_channel(asker.channel_id)
    if row and not (snapshot and snapshot.game.live):
        return row.sheet.game
    return (
        await presenter_of(referee, snapshot).ruleset_name(referee, snapshot) if snapshot else None
    )
