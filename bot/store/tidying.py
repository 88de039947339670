"""Measure the disk space that games take, and delete those that were never played."""

from bot.store.queries import Queries
from bot.store.tables.games import Games
from bot.store.tables.outbox import BARRED

# A server keeps this many games that began, and were over before a turn was played.
UNPLAYED_KEPT = 10

_WEIGH = """UPDATE weights SET stale = 0,
    maker_id = coalesce(maker_id, (SELECT war.maker_id FROM fixtures
        JOIN weights AS war ON war.game_id = campaign_id WHERE fixtures.game_id = ?1)),
    bytes = (SELECT total(length(CAST(state || events || orders AS BLOB)))
            FROM steps WHERE game_id = ?1)
        + (SELECT total(length(news || detail)) FROM acts WHERE game_id = ?1)
        + (SELECT total(length(request || wish)) FROM motions WHERE game_id = ?1)
        + (SELECT length(body) FROM games JOIN books ON hash = book_hash WHERE id = ?1),
    unplayed = (SELECT status IN ('ended', 'closed') FROM games WHERE id = ?1)
        AND NOT EXISTS (SELECT 1 FROM acts WHERE game_id = ?1 AND act = 'rewind')
        AND NOT EXISTS (SELECT 1 FROM steps WHERE game_id = ?1 AND kind = 'orders' AND played)
        AND NOT EXISTS (SELECT 1 FROM fixtures WHERE game_id = ?1 OR campaign_id = ?1)
    WHERE game_id = ?1"""
_SPENT = f"""SELECT id FROM (
        SELECT id, step, row_number() OVER (PARTITION BY guild_id, step > 0 ORDER BY id DESC) AS age
        FROM weights CROSS JOIN games ON id = game_id WHERE unplayed
    ) AS game WHERE (step = 0 OR age > ?) AND (
        SELECT count(*) = 0 OR max({BARRED}) FROM outbox
        WHERE game_id = game.id AND shown < revision
    ) LIMIT ?"""


class Tidying(Queries):
    async def charge(self, game_id: int, maker_id: int | None) -> None:
        """With no maker it is a campaign's battle, and goes to whoever made that."""
        await self._insert("weights", {"game_id": game_id, "maker_id": maker_id})

    async def maker(self, game_id: int) -> int | None:
        sql = "SELECT maker_id FROM weights WHERE game_id = ?"
        maker_id: int | None = await self._value(sql, game_id)
        return maker_id

    async def bytes_made_by(self, user_id: int | None) -> int:
        return int(
            await self._value("SELECT total(bytes) FROM weights WHERE maker_id = ?", user_id)
        )

    async def bytes_in(self, guild_id: int) -> int:
        sql = "SELECT total(bytes) FROM games JOIN weights ON game_id = id WHERE guild_id = ?"
        return int(await self._value(sql, guild_id))

    async def tidy(self, most: int) -> bool:
        """Weigh a few games that have changed, and delete a few that were never played, once their
        posts are delivered or barred. Returns whether there was anything to do."""
        sql = "SELECT game_id FROM weights WHERE stale ORDER BY game_id DESC LIMIT ?"
        stale = await self._all(sql, most)
        for row in stale:
            await self._all(_WEIGH, row["game_id"])
        spent = await self._all(_SPENT, UNPLAYED_KEPT, most)
        for row in spent:
            await Games(self._connection).delete(row["id"])
        return bool(stale or spent)
