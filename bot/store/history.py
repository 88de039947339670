"""Looking back: whole games, a player's games, and who has won."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.store.queries import Queries
from bot.store.records import GameRow, Snapshot

Outcome = Literal["won", "lost", "drew", "unfinished"]

_WINNER = "json_extract(result, '$.winner')"
_PLAYERS = """SELECT guild_id, player.user_id, games.kind, {outcome} AS outcome,
        EXISTS (SELECT 1 FROM seats AS s
            WHERE s.game_id = games.id AND s.side != player.side AND NOT s.computer)
        OR EXISTS (SELECT 1 FROM leavers AS l
            WHERE l.game_id = games.id AND l.side != player.side AND l.played) AS against_people
    FROM games
    JOIN steps ON steps.game_id = games.id AND steps.number = games.step
    JOIN {table} AS player ON player.game_id = games.id
    WHERE games.{{column}} = ?1 AND player.user_id IS NOT NULL AND {condition}"""
_SEATED = _PLAYERS.format(
    table="seats",
    outcome=f"iif({_WINNER} IS NULL, 'drew', iif({_WINNER} = player.side, 'won', 'lost'))",
    condition="result IS NOT NULL",
)
# One who has left shares their side's defeat, but not its victory.
_GONE = _PLAYERS.format(
    table="leavers",
    outcome="iif(result IS NULL, 'unfinished', 'lost')",
    condition=f"answers AND (status = 'closed' OR {_WINNER} != player.side)",
)
_FINISHES = f"{_SEATED} UNION ALL {_GONE}"


class Finish(NamedTuple):
    """How one game came out for one player."""

    user_id: int
    kind: str
    outcome: Outcome
    against_people: bool


class Lesson(NamedTuple):
    """What a first battle's guide said at one step."""

    text: str = ""
    order: str = ""
    topics: Sequence[str] = ()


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
        sql = f"{_FINISHES} UNION ALL SELECT * FROM results WHERE guild_id = ?1"
        return [
            Finish(row["user_id"], row["kind"], row["outcome"], bool(row["against_people"]))
            for row in await self._all(sql.format(column="guild_id"), guild_id)
        ]

    async def keep_result(self, game_id: int) -> None:
        """Before a game is deleted: its server's record outlives it."""
        await self._all(f"INSERT INTO results {_FINISHES.format(column='id')}", game_id)

    async def left(self, snapshot: Snapshot, user_id: int, side: str) -> None:
        """A player leaves a game under way, or ends it. They answer for that to those who stay."""
        played = snapshot.step.played
        others = [seat for seat in snapshot.seats if seat.side != side]
        answers = played > 0 and any(not (seat.empty or seat.misses) for seat in others)
        await self._all(
            """INSERT INTO leavers VALUES (?1, ?2, ?3, ?4, ?5, 1, 0)
            ON CONFLICT DO UPDATE SET played = ?4, answers = ?5, times = times + 1""",
            *(snapshot.game.id, user_id, side, played, answers),
        )

    async def came_back(self, game_id: int, user_id: int) -> None:
        sql = "UPDATE leavers SET answers = 0 WHERE game_id = ? AND user_id = ?"
        await self._all(sql, game_id, user_id)

    async def times_left(self, game_id: int, user_id: int) -> int:
        sql = "SELECT times FROM leavers WHERE game_id = ? AND user_id = ?"
        return int(await self._value(sql, game_id, user_id) or 0)

    async def lessons(self, game_id: int) -> dict[int, Lesson]:
        rows = await self._all("SELECT step, lesson FROM lessons WHERE game_id = ?", game_id)
        return {row["step"]: Lesson(*json.loads(row["lesson"])) for row in rows}

    async def keep_lesson(self, game: GameRow, step: int, lesson: Lesson) -> None:
        """Unless the game has been rewound or deleted since it was read."""
        await self._all(
            "INSERT OR IGNORE INTO lessons SELECT id, ?, ? FROM games WHERE id = ? AND rewinds = ?",
            *(step, json.dumps(lesson), game.id, game.rewinds),
        )
