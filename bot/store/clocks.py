"""Each game's clock: its deadline, its reminder and its pauses."""

from typing import Any

from bot.store.queries import Queries
from bot.store.records import Clock

RINGING = "SELECT game_id FROM clocks WHERE wake_at <= ? ORDER BY wake_at"


def clock_of(rows: list[dict[str, Any]]) -> Clock:
    """A game from before there were deadlines has no row."""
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
        await self._all(
            """UPDATE outbox SET revision = revision + 1 WHERE kind = 'step' AND (game_id, step) IN
            (SELECT id, step FROM games JOIN clocks ON game_id = id WHERE set_at = ?)""",
            now,
        )
        return len(moved)
