"""Each game's clock: its deadline, its reminder and its pauses."""

from typing import Any

from bot.store.queries import Queries
from bot.store.records import Clock

RINGING = "SELECT game_id FROM clocks WHERE wake_at <= ? ORDER BY wake_at"


def clock_of(rows: list[dict[str, Any]]) -> Clock:
    """A game's clock from its row. With no row, it has no deadline."""
    kept = (each for row in rows for each in row.items() if each[0] not in ("game_id", "wake_at"))
    return Clock(**dict(kept))


class Clocks(Queries):
    async def of(self, game_id: int) -> Clock:
        return clock_of(await self._all("SELECT * FROM clocks WHERE game_id = ?", game_id))

    async def set(self, game_id: int, clock: Clock) -> None:
        await self._insert("clocks", vars(clock) | {"game_id": game_id}, "REPLACE")

    async def ringing(self, now: float) -> list[int]:
        """The games with a reminder, a deadline or the end of a pause to see to."""
        return [row["game_id"] for row in await self._all(RINGING, now)]

    async def servers(self) -> list[int]:
        """Those with a live game."""
        sql = "SELECT DISTINCT guild_id FROM games WHERE status NOT IN ('ended', 'closed')"
        return [row["guild_id"] for row in await self._all(sql)]

    async def places(self, guild_id: int, channel_id: int | None) -> list[tuple[int, int, str]]:
        """Each live game in a server, or in one channel of it: its channel, and what shuts that."""
        rows = await self._all(
            """SELECT id, channel_id, shut FROM games LEFT JOIN clocks ON game_id = id
            WHERE guild_id = ? AND channel_id = coalesce(?, channel_id)
            AND status NOT IN ('ended', 'closed')""",
            guild_id,
            channel_id,
        )
        return [(row["id"], row["channel_id"], row["shut"] or "") for row in rows]

    async def make_up(self, since: float, now: float, before: float) -> int:
        """Give back the time lost in an outage to the deadlines before a moment."""
        moved = await self._all(
            """UPDATE clocks SET deadline = deadline + ?2 - max(?1, set_at),
                remind_at = remind_at + ?2 - max(?1, set_at), set_at = ?2
            WHERE deadline < ?3 AND called = '' AND set_at < ?2 RETURNING game_id""",
            since,
            now,
            before,
        )
        await self._show_deadlines(now)
        return len(moved)

    async def bring_back(self, last: float, now: float, earliest: float) -> None:
        """The host's clock has gone back from `last`. Each deadline keeps the time that it had."""
        await self._all(
            """UPDATE clocks SET deadline = max(deadline + ?2 - ?1, ?3), set_at = ?2,
                remind_at = remind_at + ?2 - ?1
            WHERE called = '' AND deadline IS NOT NULL AND set_at > ?2""",
            last,
            now,
            earliest,
        )
        await self._show_deadlines(now)

    async def shift_waits(self, last: float, now: float) -> None:
        """The host's clock has jumped, so whatever was to end after `last` moves with it."""
        for sql in (
            "UPDATE clocks SET resume_at = resume_at + ?2 - ?1 WHERE resume_at > ?1",
            "UPDATE seats SET away_until = away_until + ?2 - ?1 WHERE away_until > ?1",
            "UPDATE seats SET summoned_at = min(summoned_at + ?2 - ?1, ?2) WHERE summoned_at",
            """UPDATE campaigns SET ends_at = ends_at + ?2 - ?1, paused_at = paused_at + ?2 - ?1
            WHERE paused_at IS NOT NULL""",
            "UPDATE departures SET at = min(at + ?2 - ?1, ?2)",
        ):
            await self._all(sql, last, now)

    async def forget_future(self, now: float) -> None:
        """The host's clock has gone back. What has happened cannot be later than now."""
        await self._all(
            """UPDATE steps SET made_at = ?1 WHERE made_at > ?1 AND game_id IN
            (SELECT id FROM games WHERE status NOT IN ('ended', 'closed'))""",
            now,
        )
        await self._all("UPDATE clocks SET set_at = ?1 WHERE set_at > ?1", now)
        await self._all("UPDATE fixtures SET warned_at = ?1 WHERE warned_at > ?1", now)
        await self._all("UPDATE outbox SET tried_at = ?1 WHERE tried_at > ?1", now)
        await self._all("UPDATE outbox SET retry_at = 0 WHERE shown < revision")

    async def _show_deadlines(self, now: float) -> None:
        await self._all(
            """UPDATE outbox SET revision = revision + 1 WHERE kind = 'step' AND (game_id, step) IN
            (SELECT id, step FROM games JOIN clocks ON game_id = id WHERE set_at = ?)""",
            now,
        )
