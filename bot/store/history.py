"""Looking back: whole games, a player's games, and who has won."""

from typing import NamedTuple

from bot.store.queries import Queries


class Finish(NamedTuple):
    """How one ended game came out for one player."""

    user_id: int
    kind: str
    # None is a draw.
    won: bool | None
    against_people: bool


class History(Queries):
    async def live_games_of(self, user_id: int) -> list[int]:
        rows = await self._all(
            """SELECT id FROM games WHERE status NOT IN ('ended', 'closed') AND (
                master_id = ?1 OR id IN (SELECT game_id FROM seats WHERE user_id = ?1)
            ) ORDER BY id""",
            user_id,
        )
        return [row["id"] for row in rows]

    async def finishes(self, guild_id: int) -> list[Finish]:
        rows = await self._all(
            """SELECT seats.user_id, games.kind,
                seats.side = json_extract(result, '$.winner') AS won,
                EXISTS (
                    SELECT 1 FROM seats AS other
                    WHERE other.game_id = games.id AND other.side != seats.side AND NOT computer
                ) AS against_people
            FROM games
            JOIN steps ON steps.game_id = games.id AND steps.number = games.step
            JOIN seats ON seats.game_id = games.id
            WHERE guild_id = ? AND result IS NOT NULL AND seats.user_id IS NOT NULL""",
            guild_id,
        )
        return [
            Finish(
                row["user_id"],
                row["kind"],
                None if row["won"] is None else bool(row["won"]),
                bool(row["against_people"]),
            )
            for row in rows
        ]
