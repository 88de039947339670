"""Queries about the past: whole games, a player's games, and wins and losses."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.store.queries import Queries
from bot.store.records import GameRow, Seat, Snapshot
from rules.game import Level

Finishing = Literal["won", "lost", "drew", "unfinished"]
# How a seat was lost: by its player's choice, by their silence, or by no fault of theirs.
Parting = Literal["left", "ousted", "removed"]

_WINNER = "json_extract(result, '$.winner')"
_OPPONENT_LEFT = """EXISTS (SELECT 1 FROM leavers AS l
    WHERE l.game_id = games.id AND l.side != player.side AND l.played)"""
# A league's battles count, and so the league itself does not.
_PLAYERS = """SELECT guild_id, player.user_id, games.kind, {outcome} AS outcome,
        EXISTS (SELECT 1 FROM seats AS s
            WHERE s.game_id = games.id AND s.side != player.side AND NOT (s.computer OR s.untried))
        OR {opponent_left} AS against_people, 1 AS times,
        coalesce((SELECT s.level FROM seats AS s WHERE s.game_id = games.id
            AND s.side != player.side AND s.level != 'normal'), 'normal') AS level {{also}}
    FROM games
    JOIN steps ON steps.game_id = games.id AND steps.number = games.step
    JOIN {table} AS player ON player.game_id = games.id
    WHERE {{where}} AND player.user_id IS NOT NULL AND NOT altered
    AND games.noun != 'league' AND {condition}"""
# Someone who was seated and never gave an order has not played, and has not been beaten.
_SEATED = _PLAYERS.format(
    table="seats",
    outcome=f"iif({_WINNER} IS NULL, 'drew', iif({_WINNER} = player.side, 'won', 'lost'))",
    opponent_left=_OPPONENT_LEFT,
    condition=f"""result IS NOT NULL AND NOT player.untried AND ({_OPPONENT_LEFT} OR EXISTS (
        SELECT 1 FROM seats AS s WHERE s.game_id = games.id AND s.side != player.side
        AND NOT s.untried))""",
)
# One who has left shares their side's defeat, but not its victory.
_GONE = _PLAYERS.format(
    table="leavers",
    outcome="iif(result IS NULL, 'unfinished', 'lost')",
    opponent_left=_OPPONENT_LEFT,
    condition=f"answers AND (status = 'closed' OR {_WINNER} != player.side)",
)


def finishes_where(where: str, also: str = "") -> str:
    """The query for how some games came out for each player, with any further columns."""
    return f"{_SEATED} UNION ALL {_GONE}".format(where=where, also=also)


class Finish(NamedTuple):
    """How one game came out for one player."""

    user_id: int
    kind: str
    outcome: Finishing
    against_people: bool
    # The computer's, if it was against that.
    level: Level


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
        kept = finishes_where("games.guild_id = ?1")
        sql = f"{kept} UNION ALL SELECT * FROM results WHERE guild_id = ?1"
        return [
            Finish(
                row["user_id"],
                row["kind"],
                row["outcome"],
                bool(row["against_people"]),
                row["level"],
            )
            for row in await self._all(sql, guild_id)
            for _ in range(row["times"])
        ]

    async def keep_result(self, game_id: int) -> None:
        """Before a game is deleted: its server's record outlives it."""
        await self._all(
            f"""INSERT INTO results {finishes_where("games.id = ?1")}
            ON CONFLICT DO UPDATE SET times = times + 1""",
            game_id,
        )

    async def left(self, snapshot: Snapshot, seat: Seat, how: Parting = "left") -> None:
        """A player leaves a game under way, or ends it. They answer for that to those who stay."""
        played = 0 if seat.untried else snapshot.step.played
        opposed = any(not each.free for each in snapshot.seats if each.side != seat.side)
        answers = played > 0 and opposed and how != "removed"
        # One who was seated again and gave no order still answers for leaving before that.
        again = "" if seat.untried else "played = ?4, answers = ?5, ousted = ?7,"
        await self._all(
            f"""INSERT INTO leavers VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
            ON CONFLICT DO UPDATE SET {again} times = times + ?6""",
            *(snapshot.game.id, seat.user_id, seat.side, played, answers),
            *(how == "left", how == "ousted"),
        )

    async def spare_ousted(self, game_id: int, side: str | None = None) -> None:
        """Those who lost their seats for silence share only a defeat that is fought out."""
        await self._all(
            """UPDATE leavers SET answers = 0
            WHERE game_id = ? AND ousted AND side = coalesce(?, side)""",
            game_id,
            side,
        )

    async def came_back(self, game_id: int, user_id: int) -> None:
        sql = "UPDATE leavers SET answers = 0 WHERE game_id = ? AND user_id = ?"
        await self._all(sql, game_id, user_id)

    async def times_left(self, game_id: int, user_id: int) -> int | None:
        """By their own choice. None if they have never lost a seat in it."""
        sql = "SELECT times FROM leavers WHERE game_id = ? AND user_id = ?"
        times: int | None = await self._value(sql, game_id, user_id)
        return times

    async def lessons(self, game_id: int) -> dict[int, Lesson]:
        rows = await self._all("SELECT step, lesson FROM lessons WHERE game_id = ?", game_id)
        return {row["step"]: Lesson(*json.loads(row["lesson"])) for row in rows}

    async def keep_lesson(self, game: GameRow, step: int, lesson: Lesson) -> None:
        """Unless the game has been rewound or deleted since it was read."""
        await self._all(
            "INSERT OR IGNORE INTO lessons SELECT id, ?, ? FROM games WHERE id = ? AND rewinds = ?",
            *(step, json.dumps(lesson), game.id, game.rewinds),
        )
