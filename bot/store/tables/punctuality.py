"""The deadlines that each player has kept and missed in a server."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.queries import Queries
from bot.store.records import Seat, Snapshot


class Timing(NamedTuple):
    kept: int
    missed: int


class Punctuality(Queries):
    async def count(self, snapshot: Snapshot, missed: Sequence[Seat]) -> None:
        """As the open turn closes. Only a deadline that other people wait on counts."""
        game = snapshot.game
        if not snapshot.clock.schedule or len({s.side for s in snapshot.seats if s.user_id}) < 2:
            return
        # One who was put in a seat, and has never used it, has promised nothing.
        for seat in (each for each in snapshot.owing if each.user_id and not each.untried):
            draft = snapshot.draft(seat)
            kept = bool(draft.text or draft.refused or draft.ready) and not draft.by_umpire
            sql = "INSERT OR IGNORE INTO lapses VALUES (?, ?, ?) RETURNING 1"
            if kept or (seat in missed and await self._all(sql, game.id, game.step, seat.user_id)):
                await self._all(
                    """INSERT INTO punctuality VALUES (?1, ?2, ?3, NOT ?3)
                    ON CONFLICT DO UPDATE SET kept = kept + ?3, missed = missed + NOT ?3""",
                    *(game.guild_id, seat.user_id, kept),
                )

    async def rewound(self, game_id: int, step: int) -> None:
        """The turns are to be played again, so nobody has missed them."""
        sql = "DELETE FROM lapses WHERE game_id = ? AND step >= ? RETURNING user_id"
        for row in await self._all(sql, game_id, step):
            await self._all(
                """UPDATE punctuality SET missed = missed - 1
                WHERE user_id = ? AND guild_id = (SELECT guild_id FROM games WHERE id = ?)""",
                *(row["user_id"], game_id),
            )

    async def in_server(self, guild_id: int) -> dict[int, Timing]:
        sql = "SELECT * FROM punctuality WHERE guild_id = ? AND kept + missed"
        rows = await self._all(sql, guild_id)
        return {row["user_id"]: Timing(row["kept"], row["missed"]) for row in rows}
