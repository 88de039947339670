"""The outbox's rows. Each is written in the same transaction as what it tells of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.store.queries import Queries

PostKind = Literal[
    "lobby",
    "step",
    "notice",
    "fault",
    "reminder",
    "offer",
    "motion",
    "closing",
    "call",
    "table",
    "summons",
    "woken",
]
# The troubles that pass by themselves. Any other lasts until someone mends it.
PASSING = ("outage", "rate limit", "slow", "threads full", "fault")
# Those that are no one server's doing, and none at all.
_OF_THE_HOST = ("", "outage", "rate limit", "slow", "fault", "token")
# An SQL condition on a row of the outbox.
BARRED = f"trouble NOT IN {('', *PASSING)}"


@dataclass(frozen=True)
class Trouble:
    game_id: int
    name: str
    channel_id: int
    cause: str
    # All of the game's posts, the making of a battle's thread, or part of a post.
    stops: Literal["posts", "thread", "part"]


# These are never edited or looked up once they are posted, so their rows then go. A table's
# latest result, whose text is its number, is looked up: it stands only if it was posted.
# The index `outbox_delivered` serves only these very words.
_FLEETING = """kind IN ('notice', 'reminder', 'summons', 'table')
    AND (kind != 'table' OR text NOT GLOB '[0-9]*')"""
# Of those, for one game. Commands still work in a channel that takes no posts.
MOST_WAITING = 200


@dataclass(frozen=True)
class OutboxEntry:
    """A post in the outbox. It is waiting while `shown` is behind `revision`."""

    id: int
    game_id: int
    kind: PostKind
    step: int
    text: str
    revision: int
    shown: int
    # Counts up when a deleted message has to be posted anew.
    copy: int
    message_id: int | None
    # Set before the first send, so that a later try knows to look for that one first.
    tried_at: float | None
    failures: int
    retry_at: float
    trouble: str
    pings: tuple[int, ...] = ()
    # For a direct message, or a channel that the game has left. Neither is tried for long.
    reader_id: int | None = None
    channel_id: int | None = None
    # Why it went out with something missing, or not at all, and is no longer waiting.
    flaw: str = ""


class OutboxEntries(Queries):
    async def add(
        self,
        game_id: int,
        kind: PostKind,
        step: int,
        text: str = "",
        *,
        pings: Sequence[int] = (),
        reader_id: int | None = None,
        channel_id: int | None = None,
        at: float = 0,
    ) -> None:
        """An entry that is not to be posted before `at` is held, and holds up the game's others."""
        row = {"game_id": game_id, "kind": kind, "step": step, "text": text, "retry_at": at}
        to = {"pings": " ".join(map(str, pings)), "reader_id": reader_id, "channel_id": channel_id}
        await self._insert("outbox", row | to)
        await self._all(
            f"""DELETE FROM outbox WHERE id IN (
                SELECT id FROM outbox WHERE game_id = ? AND shown < revision AND {_FLEETING}
                AND message_id IS NULL AND failures = 0 ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            game_id,
            MOST_WAITING,
        )

    async def find(self, game_id: int, kind: PostKind, step: int) -> OutboxEntry | None:
        sql = "SELECT * FROM outbox WHERE game_id = ? AND kind = ? AND step = ?"
        return _entry(await self._one(sql, game_id, kind, step))

    async def take_held(self, game_id: int, step: int) -> str:
        """Remove a step's entry if it is still held. Returns its text, or else nothing."""
        text: str | None = await self._value(
            """DELETE FROM outbox WHERE game_id = ? AND kind = 'step' AND step = ?
            AND retry_at > 0 AND failures = 0 AND tried_at IS NULL RETURNING text""",
            game_id,
            step,
        )
        return text or ""

    async def revise(self, game_id: int, step: int) -> None:
        """Have a step's posts brought up to date: who is seated, who is ready, and by when."""
        await self._all(
            """UPDATE outbox SET revision = revision + 1
            WHERE game_id = ? AND step = ? AND kind IN ('lobby', 'step', 'motion')""",
            game_id,
            step,
        )

    async def revise_offers(self, game_id: int) -> None:
        sql = "UPDATE outbox SET revision = revision + 1 WHERE game_id = ? AND kind = 'offer'"
        await self._all(sql, game_id)

    async def rewind(self, game_id: int, step: int, undone: str) -> None:
        """This step is to be posted again, and the posts of later ones say that they are undone."""
        await self._all(
            """UPDATE outbox SET kind = 'notice', text = ?, step = 0, revision = revision + 1
            WHERE game_id = ? AND step > ? AND kind = 'step' AND message_id IS NOT NULL""",
            undone,
            game_id,
            step,
        )
        await self._all(
            """DELETE FROM outbox WHERE game_id = ? AND step >= ?
            AND kind NOT IN ('notice', 'motion', 'offer')""",
            game_id,
            step,
        )
        await self.revise_offers(game_id)

    async def move(self, game_id: int, step: int) -> None:
        """What was posted stays behind. What was not is tried at once in the new channel."""
        await self._all(
            """DELETE FROM outbox WHERE game_id = ?
            AND (message_id IS NOT NULL OR (step = ? AND kind IN ('lobby', 'step')))""",
            game_id,
            step,
        )
        await self._all(
            "UPDATE outbox SET retry_at = 0, failures = 0, trouble = '' WHERE game_id = ?", game_id
        )

    async def drop(self, entry: OutboxEntry) -> None:
        await self._all("DELETE FROM outbox WHERE id = ?", entry.id)

    async def waiting_games(self) -> dict[int, float]:
        """Each game with posts waiting, and when to try. No edit delays a new post."""
        rows = await self._all(
            """SELECT game_id,
                coalesce(max(CASE WHEN message_id IS NULL THEN retry_at END), max(retry_at))
                AS retry_at
            FROM outbox WHERE shown < revision GROUP BY game_id"""
        )
        return {row["game_id"]: row["retry_at"] for row in rows}

    async def unbarred(self) -> list[tuple[int, int, int]]:
        """The game, id and shown revision of each waiting post that no server is holding up."""
        rows = await self._all(
            f"""SELECT game_id, id, shown FROM outbox WHERE shown < revision AND game_id NOT IN
            (SELECT game_id FROM outbox WHERE shown < revision AND trouble NOT IN {_OF_THE_HOST})
            AND NOT EXISTS (SELECT 1 FROM clocks WHERE game_id = outbox.game_id AND shut != '')"""
        )
        return [(row["game_id"], row["id"], row["shown"]) for row in rows]

    async def next(self, game_id: int) -> OutboxEntry | None:
        """New posts in order, and then edits."""
        row = await self._one(
            """SELECT * FROM outbox WHERE game_id = ? AND shown < revision
            ORDER BY message_id IS NOT NULL, id LIMIT 1""",
            game_id,
        )
        return _entry(row)

    async def trying(self, entry: OutboxEntry, now: float) -> None:
        sql = "UPDATE outbox SET tried_at = ? WHERE id = ? AND tried_at IS NULL"
        await self._all(sql, now, entry.id)

    async def shown(
        self, entry: OutboxEntry, revision: int, message_id: int | None, flaw: str = ""
    ) -> None:
        await self._all(
            """UPDATE outbox SET shown = ?, message_id = ?, failures = 0, retry_at = 0,
            trouble = '', flaw = ? WHERE id = ?""",
            revision,
            message_id,
            flaw,
            entry.id,
        )
        await self.drop_delivered(1)

    async def drop_delivered(self, most: int) -> bool:
        dropped = await self._all(
            f"""DELETE FROM outbox WHERE id IN (
                SELECT id FROM outbox WHERE {_FLEETING} AND shown >= revision LIMIT ?
            ) RETURNING id""",
            most,
        )
        return bool(dropped)

    async def post_anew(self, entry: OutboxEntry) -> None:
        await self._all(
            "UPDATE outbox SET copy = copy + 1, message_id = NULL, tried_at = NULL WHERE id = ?",
            entry.id,
        )

    async def failed(self, entry: OutboxEntry, retry_at: float, trouble: str) -> None:
        await self._all(
            "UPDATE outbox SET failures = failures + 1, retry_at = ?, trouble = ? WHERE id = ?",
            retry_at,
            trouble,
            entry.id,
        )

    async def is_barred(self, game_id: int) -> bool:
        """Whether its channel refuses posts, for a cause that will not pass by itself."""
        sql = f"SELECT 1 FROM outbox WHERE game_id = ? AND shown < revision AND {BARRED}"
        return bool(await self._value(sql, game_id))

    async def troubles(self, channel_id: int) -> list[Trouble]:
        """Those of a channel's games, and of their open battles if they are campaigns."""
        rows = await self._all(
            """WITH here AS (SELECT id FROM games WHERE channel_id = ?1),
            near AS (
                SELECT id AS game_id, name, channel_id, step, status IN ('ended', 'closed') AS ended
                FROM games WHERE id IN (
                    SELECT id FROM here UNION
                    SELECT game_id FROM fixtures WHERE campaign_id IN here AND NOT applied
                )
            )
            SELECT game_id, name, channel_id, shut AS cause, 'posts' AS stops
            FROM near JOIN clocks USING (game_id) WHERE shut != '' AND NOT ended
            UNION ALL
            SELECT game_id, name, near.channel_id, trouble,
                CASE WHEN kind = 'call' AND message_id THEN 'thread' ELSE 'posts' END
            FROM near CROSS JOIN outbox USING (game_id) WHERE shown < revision AND trouble != ''
            AND reader_id IS NULL AND outbox.channel_id IS NULL
            UNION ALL
            SELECT game_id, name, near.channel_id, flaw, 'part'
            FROM near CROSS JOIN outbox USING (game_id, step) WHERE flaw != '' AND NOT ended""",
            channel_id,
        )
        return [Trouble(**row) for row in rows]

    async def hurry(self, game_id: int) -> None:
        sql = "UPDATE outbox SET retry_at = 0 WHERE game_id = ? AND shown < revision"
        await self._all(sql, game_id)


def _entry(row: dict[str, Any] | None) -> OutboxEntry | None:
    if row is None:
        return None
    row["pings"] = tuple(map(int, row["pings"].split()))
    return OutboxEntry(**row)
