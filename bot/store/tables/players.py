"""Players' reminder settings, their requests for consent, and the game master's log."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from bot.store.queries import Queries
from bot.store.records import Cover, Draft, Seat, Snapshot
from rules.game import Side

Reminders = Literal["ping", "dm", "nothing"]


@dataclass(frozen=True)
class Request:
    """Something that a game master or a player asks of the referee."""

    act: str
    # The player whom it concerns, and one who is to take a seat.
    player: int | None = None
    newcomer: int | None = None
    # The newcomer has Manage Server.
    manager: bool = False
    turn: int | None = None
    channel: int | None = None
    # The game's own channel is deleted, or hidden from the bot.
    stranded: bool = False
    silence: Cover | None = None
    text: str = field(default="", repr=False)
    # A correction that names the model's fields, as does each that was stored without this.
    by_fields: bool = False


@dataclass(frozen=True)
class Motion:
    """A request that waits for the other sides' consent. It lapses when the game moves on."""

    id: int
    game_id: int
    step: int
    rewinds: int
    user_id: int
    request: Request
    # Follows "asks to".
    wish: str
    awaited: tuple[Side, ...]
    agreed: tuple[int, ...] = ()
    status: Literal["open", "carried", "refused", "withdrawn"] = "open"


@dataclass(frozen=True)
class Act:
    """A line in the game master's log."""

    at: float
    step: int
    turn: int
    user_id: int
    act: str
    # As announced, with mentions.
    news: str
    # A correction as it was typed.
    detail: str = ""


class Players(Queries):
    async def reminders(self, user_id: int) -> Reminders:
        sql = "SELECT reminders FROM preferences WHERE user_id = ?"
        chosen: Reminders = await self._value(sql, user_id) or "ping"
        return chosen

    async def set_reminders(self, user_id: int, reminders: Reminders) -> None:
        await self._insert("preferences", {"user_id": user_id, "reminders": reminders}, "REPLACE")

    async def save_motion(self, motion: Motion) -> int:
        encoded = {
            "id": motion.id or None,
            "request": json.dumps(vars(motion.request)),
            "awaited": json.dumps(motion.awaited),
            "agreed": json.dumps(motion.agreed),
        }
        return await self._insert("motions", vars(motion) | encoded, "REPLACE")

    async def motion(self, motion_id: int) -> Motion | None:
        row = await self._one("SELECT * FROM motions WHERE id = ?", motion_id)
        return _motion(row) if row else None

    async def motions(self, game_id: int, step: int, rewinds: int) -> list[Motion]:
        sql = "SELECT * FROM motions WHERE game_id = ? AND step = ? AND rewinds = ?"
        return [_motion(row) for row in await self._all(sql, game_id, step, rewinds)]

    async def log(self, game_id: int, act: Act) -> None:
        await self._insert("acts", vars(act) | {"game_id": game_id})

    async def acts(self, game_id: int) -> list[Act]:
        rows = await self._all(
            """SELECT at, step, turn, user_id, act, news, detail FROM acts
            WHERE game_id = ? ORDER BY id""",
            game_id,
        )
        return [Act(**row) for row in rows]

    async def count_acts(self, game_id: int) -> int:
        return int(await self._value("SELECT count(*) FROM acts WHERE game_id = ?", game_id))

    async def has_mastered(self, game_id: int, user_id: int) -> bool:
        sql = """SELECT 1 FROM acts WHERE game_id = ?1 AND user_id = ?2
            UNION SELECT 1 FROM masters WHERE game_id = ?1 AND user_id = ?2"""
        return bool(await self._value(sql, game_id, user_id))

    async def made(self, game_id: int, user_id: int) -> None:
        await self._insert("masters", {"game_id": game_id, "user_id": user_id, "made": True})

    async def count_made(self, user_id: int) -> int:
        """Live games, whoever runs them now."""
        sql = """SELECT count(*) FROM masters JOIN games ON id = game_id
            WHERE user_id = ? AND made AND status NOT IN ('ended', 'closed')"""
        return int(await self._value(sql, user_id))

    async def appoint(
        self, game_id: int, user_id: int, party: str | None, umpire: int | None = None
    ) -> None:
        """By a player of the side `party`, or by an umpire, who might yet become one."""
        await self._all(
            """INSERT INTO masters (game_id, user_id, party, appointer) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT DO UPDATE SET party = ?3, appointer = ?4""",
            *(game_id, user_id, party, umpire),
        )

    async def party(self, game_id: int, user_id: int) -> str | None:
        """The side that a user has played on, or else that of whoever made them game master."""
        party: str | None = await self._value(
            """WITH RECURSIVE line (user_id) AS (
                SELECT ?2 UNION
                SELECT appointer FROM masters JOIN line USING (user_id) WHERE game_id = ?1
            )
            SELECT side, user_id != ?2 AS remote
            FROM allegiances JOIN line USING (user_id) WHERE game_id = ?1
            UNION ALL SELECT party, 1
            FROM masters JOIN line USING (user_id) WHERE game_id = ?1 AND party IS NOT NULL
            ORDER BY remote LIMIT 1""",
            game_id,
            user_id,
        )
        return party

    async def meddled(self, game_id: int, user_id: int) -> None:
        """As umpire, they have done what a player could not do without consent."""
        await self._all(
            """INSERT INTO masters (game_id, user_id, meddled) VALUES (?, ?, 1)
            ON CONFLICT DO UPDATE SET meddled = 1""",
            game_id,
            user_id,
        )

    async def seated_meddler(self, game_id: int) -> int | None:
        user_id: int | None = await self._value(
            """SELECT user_id FROM masters JOIN seats USING (game_id, user_id)
            WHERE game_id = ? AND meddled""",
            game_id,
        )
        return user_id

    async def summons(self, user_id: int, channel_id: int) -> int | None:
        """The game that has moved to a channel and waits to see a user there."""
        game_id: int | None = await self._value(
            """SELECT id FROM seats JOIN games ON id = game_id
            WHERE user_id = ? AND channel_id = ? AND summoned_at IS NOT NULL""",
            user_id,
            channel_id,
        )
        return game_id

    async def keep_draft(self, snapshot: Snapshot, seat: Seat) -> None:
        """For a player who is losing their seat, in case they have it back this turn."""
        whose = {"game_id": snapshot.game.id, "user_id": seat.user_id, "units": _command(seat)}
        draft = {"step": snapshot.step.number, "draft": json.dumps(vars(snapshot.draft(seat)))}
        await self._insert("kept_drafts", whose | draft, "REPLACE")

    async def kept_draft(self, snapshot: Snapshot, seat: Seat, user_id: int) -> Draft:
        """If the position or the seat's ships have changed since, it is set aside for mending."""
        sql = "SELECT * FROM kept_drafts WHERE game_id = ? AND user_id = ?"
        if not (row := await self._one(sql, snapshot.game.id, user_id)):
            return Draft()
        draft = Draft(**json.loads(row["draft"]))
        if (row["step"], row["units"]) == (snapshot.step.number, _command(seat)):
            return draft
        return Draft(refused=f"{draft.text}\n{draft.refused}".strip(), excused=draft.given)

    async def count_holders(self, game_id: int, seat: Seat) -> int:
        """The players who have lost this seat during the open turn."""
        sql = "SELECT count(*) FROM kept_drafts WHERE game_id = ? AND units = ?"
        return int(await self._value(sql, game_id, _command(seat)))

    async def drop_kept_drafts(self, game_id: int) -> None:
        await self._all("DELETE FROM kept_drafts WHERE game_id = ?", game_id)


def _command(seat: Seat) -> str:
    return json.dumps([seat.number, seat.units])


def _motion(row: dict[str, Any]) -> Motion:
    decoded: dict[str, Any] = {
        "request": Request(**{"by_fields": True} | json.loads(row["request"])),
        "awaited": tuple(json.loads(row["awaited"])),
        "agreed": tuple(json.loads(row["agreed"])),
    }
    return Motion(**row | decoded)
