"""The changes that a database needs after it has been restored from a backup."""

from bot.store.queries import Queries

# The key in `meta` of a count that only rises while a database is in use.
GENERATION = "generation"
# What a backup holds in its place.
BACKUP = -1


class Restoring(Queries):
    async def live_games(self) -> list[int]:
        sql = "SELECT id FROM games WHERE status NOT IN ('ended', 'closed') ORDER BY id"
        return [row["id"] for row in await self._all(sql)]

    async def skip_numbers(self, ids: int, rewinds: int) -> None:
        """Buttons made since the backup hold numbers that must never be given out again."""
        await self._all(
            """INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master
            WHERE sql LIKE '%AUTOINCREMENT%' AND name NOT IN (SELECT name FROM sqlite_sequence)"""
        )
        for sql in (
            "UPDATE sqlite_sequence SET seq = seq + ?",
            "UPDATE fleets SET revision = revision + ?",
            "UPDATE sheets SET revision = revision + ?, changes = changes + 1",
            "UPDATE fixtures SET claim_revision = claim_revision + ?1, claims = claims + ?1",
        ):
            await self._all(sql, ids)
        sql = "UPDATE games SET rewinds = rewinds + ? WHERE status NOT IN ('ended', 'closed')"
        await self._all(sql, rewinds)

    async def replace_secret(self, game_id: int, secret: str) -> None:
        """The old one is kept for the steps that used it, so that they can still be verified."""
        await self._all(
            """INSERT OR IGNORE INTO retired_secrets SELECT id, number, secret
            FROM games JOIN steps ON game_id = id WHERE id = ? AND number > 0""",
            game_id,
        )
        await self._all("UPDATE games SET secret = ? WHERE id = ?", secret, game_id)
