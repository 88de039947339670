"""Check that the database belongs to this Discord application.

Another application would find the servers gone, and delete their games.
"""

from collections.abc import Collection

from bot.faults import log
from bot.referee.upkeep.restoring import post_again
from bot.store.database import Store
from bot.store.owner import APPLICATION, WAYS_OUT, require_same
from rules.errors import Refusal


async def require_owner(store: Store, application_id: int, adopt: bool) -> None:
    async with store.write() as transaction:
        owner = await transaction.meta.get(APPLICATION)
        if not adopt or owner == str(application_id):
            require_same(owner, application_id)
            return
        await transaction.meta.set(APPLICATION, str(application_id))
        # One application cannot edit another's posts, or answer their buttons.
        for game_id in await transaction.restoring.live_games():
            snapshot = await transaction.games.standing(game_id)
            news = f"♻️ I have taken over this {snapshot.game.noun}. Use the buttons from here on."
            await post_again(transaction, snapshot, news)
    log.warning("Application %d has adopted the database", application_id)


async def claim(store: Store, application_id: int, present: Collection[int]) -> None:
    """A database that names no owner yet is known by its servers."""
    async with store.write() as transaction:
        if await transaction.meta.get(APPLICATION):
            return
        expected = await transaction.erasure.expected_servers()
        if 2 * len(missing := expected - {*present}) > len(expected):
            raise Refusal(
                f"This bot is not in {len(missing)} of the {len(expected)} servers whose games the "
                f"database holds, so that seems to be another application's. {WAYS_OUT}"
            )
        await transaction.meta.set(APPLICATION, str(application_id))
