"""Turning an outbox entry into the post that is sent."""

from bot.archive.sealing import seal
from bot.faults import log_fault
from bot.posts import notices
from bot.posts.post import Post
from bot.posts.presenter import presenter_of
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from bot.store.tables.outbox import OutboxEntry


async def compose(referee: Referee, snapshot: Snapshot, entry: OutboxEntry) -> Post | None:
    """An entry's post as it should read now. An edit keeps its map, unless fleets can change."""
    presenter = presenter_of(referee, snapshot)
    if entry.kind in notices.KINDS:
        return await notices.compose(referee, snapshot, entry)
    if entry.kind not in ("lobby", "step", "closing"):
        return await presenter.own_post(referee, snapshot, entry)
    game = snapshot.game
    # A battle in the terminal has no server, and is not kept.
    if game.guild_id and game.step and not (game.live or game.digest):
        try:
            await seal(referee, entry.game_id)
        except Exception as error:
            # The result must be told even so.
            log_fault(error, f"sealing the record of game {entry.game_id}")
    async with referee.store.read() as transaction:
        # A rewind may have undone the step since the entry was picked up.
        snapshot = await transaction.games.snapshot(entry.game_id) or snapshot
        if not await transaction.outbox.find(entry.game_id, entry.kind, entry.step):
            return None
        step = await transaction.games.step(snapshot.game.id, entry.step)
    return await presenter.post(referee, snapshot, entry, step)
