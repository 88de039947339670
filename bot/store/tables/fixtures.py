"""The battles that campaigns and leagues wait for, and the terms that they are fought on.

The table `campaigns` and the column `campaign_id` serve leagues too. A war or a league itself is in
the steps of its game.
"""

import json
from dataclasses import dataclass, field
from typing import Any

from bot.store.queries import Queries
from rules.game import Side

# The trouble that the outbox notes when Discord knows no such channel.
_GONE = "gone"
# Campaigns with a battle that cannot be played: it has no thread, its thread is shut, or its
# players cannot be told of its turn.
_HELD_UP = """SELECT campaign_id FROM fixtures WHERE NOT applied AND (
    EXISTS (SELECT 1 FROM clocks WHERE clocks.game_id = fixtures.game_id AND shut != '')
    OR thread_id IS NULL AND EXISTS (
        SELECT 1 FROM outbox WHERE outbox.game_id = campaign_id AND shown < revision
        AND trouble != '' AND (kind = 'call' OR message_id IS NULL)
    )
    OR EXISTS (
        SELECT 1 FROM games JOIN outbox ON outbox.game_id = games.id
        WHERE games.id = fixtures.game_id AND NOT held AND message_id IS NULL AND reader_id IS NULL
        AND (shown < revision AND trouble != '' OR outbox.step = games.step AND flaw != '')
    )
)"""
_JSON = ("factions", "handed", "rejected")


@dataclass(frozen=True)
class Terms:
    game_id: int
    # For each turn of a battle, as a `Schedule`.
    battle_deadline: str
    # The seconds that a season's battles may take, and when this season's must end.
    battle_time: float
    ends_at: float | None = None
    paused_at: float | None = None
    # While a battle cannot be played: up to when the time limit has been put off for that.
    shut_at: float | None = None

    def overdue(self, now: float) -> float:
        """The seconds by which the time limit has passed, which are negative before it has."""
        return (self.paused_at or now) - (self.ends_at or now)


@dataclass(frozen=True)
class Fixture:
    """One battle, from when it is called until its result is in its parent."""

    id: int
    parent_id: int
    number: int
    title: str
    # Those on the table's sides A and B, and then any allies of theirs.
    factions: tuple[Side, ...]
    thread_id: int | None = None
    # It is None again if that game is deleted.
    game_id: int | None = None
    founded: bool = False
    # The campaign's seats that handed it to the computer before it had a game.
    handed: tuple[int, ...] = ()
    # For a real table: the side of it that asks for one, and the sheet once both agree.
    table_asked: Side = ""
    sheet_id: int | None = None
    # The results submitted so far. The latest is a `Report`, from that revision of the sheet.
    # It has no claimant if it is the sheet as the time limit found it.
    claims: int = 0
    claim: str = field(default="", repr=False)
    claimant: Side = ""
    claim_revision: int = 0
    confirmed: bool = False
    applied: bool = False
    # The side that asks to give up a marked sheet, and go back to play by post.
    off_asked: Side = ""
    # A side's letter for each result that it has submitted.
    submitters: str = ""
    # Each side's last result that the other did not accept.
    rejected: dict[Side, str] = field(default_factory=dict, repr=False)
    # The seconds that it has beyond the season's time limit, so that a result can be answered.
    overtime: float = 0
    # When its players were last told that its time is running out.
    warned_at: float = 0
    # The club-mate who is asked to move the computer's ships on a table, or is moving them.
    mate_id: int | None = None
    # The factions that have accepted its likely cost.
    accepted: str = ""
    # With allies, each faction's ships by their codes on the table. It is stored as `factions`.
    commands: dict[Side, list[str]] = field(default_factory=dict)


class Fixtures(Queries):
    async def terms(self, game_id: int) -> Terms:
        (row,) = await self._all("SELECT * FROM campaigns WHERE game_id = ?", game_id)
        return Terms(**row)

    async def set_terms(self, terms: Terms) -> None:
        await self._insert("campaigns", vars(terms), "REPLACE")

    async def count_live(self, guild_id: int, noun: str) -> int:
        count: int = await self._value(
            """SELECT count(*) FROM campaigns JOIN games ON id = game_id
            WHERE guild_id = ? AND noun = ? AND status NOT IN ('ended', 'closed')""",
            guild_id,
            noun,
        )
        return count

    async def running(self) -> list[int]:
        sql = "SELECT id FROM campaigns JOIN games ON id = game_id WHERE status = 'running'"
        return [row["id"] for row in await self._all(sql)]

    async def neglected(self, now: float) -> list[int]:
        """Those with a battle that is out of time, over, or without its game or its thread."""
        rows = await self._all(
            """SELECT DISTINCT campaign_id FROM fixtures
            JOIN campaigns ON campaigns.game_id = campaign_id
            JOIN games AS war ON war.id = campaign_id
            LEFT JOIN games AS battle ON battle.id = fixtures.game_id
            WHERE NOT applied AND (
                (ends_at + overtime <= ?1 AND paused_at IS NULL) OR war.status != 'running'
                OR battle.status IN ('ended', 'closed') OR (thread_id AND battle.id IS NULL)
                OR EXISTS (SELECT 1 FROM outbox WHERE outbox.game_id = battle.id AND trouble = ?2)
                OR EXISTS (SELECT 1 FROM clocks WHERE clocks.game_id = battle.id AND shut = ?2)
            )""",
            now,
            _GONE,
        )
        return [row["campaign_id"] for row in rows]

    async def to_warn(self, now: float) -> list[Fixture]:
        """Battles whose time runs out in three days, or in one, and whose players were not told."""
        rows = await self._all(
            """WITH leads (days, share) AS (VALUES (3, 0.5), (1, 0.25))
            SELECT DISTINCT fixtures.* FROM fixtures
            JOIN campaigns ON campaigns.game_id = campaign_id
            JOIN games ON games.id = fixtures.game_id JOIN leads
            WHERE NOT applied AND status = 'running' AND paused_at IS NULL AND shut_at IS NULL
            AND ends_at + overtime > ?1
            AND ends_at + overtime - min(days * 86400, share * battle_time)
                BETWEEN warned_at + 1 AND ?1 + 0.5""",
            now,
        )
        return [_fixture(row) for row in rows]

    async def awaits_sheet(self, sheet_id: int) -> str | None:
        """The noun of the parent that will take a result from it."""
        sql = """SELECT noun FROM fixtures JOIN games ON games.id = campaign_id
            WHERE NOT applied AND sheet_id = ?"""
        noun: str | None = await self._value(sql, sheet_id)
        return noun

    async def claim_is_posted(self, fixture: Fixture) -> bool | None:
        """None if there is no such post, as when the battle has left its thread."""
        posted = await self._value(
            """SELECT message_id IS NOT NULL FROM outbox
            WHERE game_id = ? AND kind = 'table' AND text = ?""",
            fixture.game_id,
            str(fixture.claims),
        )
        return None if posted is None else bool(posted)

    async def drop_claim_posts(self, fixture: Fixture) -> None:
        sql = "DELETE FROM outbox WHERE game_id = ? AND kind = 'table' AND text GLOB '[0-9]*'"
        await self._all(sql, fixture.game_id)

    async def make_up(self, lost: float) -> None:
        """Give back the time lost in an outage."""
        sql = (
            "UPDATE campaigns SET ends_at = ends_at + ? WHERE coalesce(paused_at, shut_at) IS NULL"
        )
        await self._all(sql, lost)

    async def stand_still(self, now: float) -> list[int]:
        """Put off each time limit for as long as a battle cannot be played.

        Returns the campaigns whose time has just stopped or started."""
        were = await self._all(
            """UPDATE campaigns SET ends_at = ends_at + coalesce(paused_at, ?) - shut_at,
            shut_at = NULL WHERE shut_at IS NOT NULL RETURNING game_id""",
            now,
        )
        are = await self._all(
            f"""UPDATE campaigns SET shut_at = ? WHERE paused_at IS NULL
            AND game_id IN ({_HELD_UP}) RETURNING game_id""",
            now,
        )
        return list({row["game_id"] for row in were} ^ {row["game_id"] for row in are})

    async def save(self, fixture: Fixture) -> None:
        """With no id, it is a new one."""
        lists = {name: json.dumps(getattr(fixture, name)) for name in _JSON}
        row = vars(fixture) | lists | {"id": fixture.id or None}
        row["campaign_id"] = row.pop("parent_id")
        row["factions"] = json.dumps(row.pop("commands") or fixture.factions)
        await self._insert("fixtures", row, "REPLACE")

    async def all_in(self, parent_id: int) -> list[Fixture]:
        sql = "SELECT * FROM fixtures WHERE campaign_id = ? ORDER BY number"
        return [_fixture(row) for row in await self._all(sql, parent_id)]

    async def open_in(self, parent_id: int) -> list[Fixture]:
        return [each for each in await self.all_in(parent_id) if not each.applied]

    async def get(self, fixture_id: int) -> Fixture | None:
        row = await self._one("SELECT * FROM fixtures WHERE id = ?", fixture_id)
        return _fixture(row) if row else None

    async def fought_as(self, game_id: int) -> Fixture | None:
        row = await self._one("SELECT * FROM fixtures WHERE game_id = ?", game_id)
        return _fixture(row) if row else None

    async def forget(self, fixture: Fixture) -> None:
        await self._all("DELETE FROM fixtures WHERE id = ?", fixture.id)

    async def set_thread(self, fixture_id: int, thread_id: int) -> None:
        await self._all("UPDATE fixtures SET thread_id = ? WHERE id = ?", thread_id, fixture_id)

    async def move_battle(self, game_id: int, channel_id: int) -> None:
        """If that game is a campaign's battle. Its sheet goes too, unless one is open there."""
        await self._all("UPDATE fixtures SET thread_id = ? WHERE game_id = ?", channel_id, game_id)
        await self._all(
            """UPDATE OR IGNORE sheets SET channel_id = ?
            WHERE id = (SELECT sheet_id FROM fixtures WHERE game_id = ?)""",
            channel_id,
            game_id,
        )

    async def thread_is_gone(self, game_id: int) -> bool:
        sql = """SELECT 1 FROM outbox WHERE game_id = ?1 AND trouble = ?2
            UNION SELECT 1 FROM clocks WHERE game_id = ?1 AND shut = ?2"""
        return bool(await self._value(sql, game_id, _GONE))

    async def drop_call(self, fixture: Fixture) -> None:
        sql = "DELETE FROM outbox WHERE game_id = ? AND kind = 'call' AND text = ?"
        await self._all(sql, fixture.parent_id, str(fixture.id))

    async def call_trouble(self, fixture: Fixture) -> str | None:
        """What holds up the post that its thread starts from. None if there is no such post."""
        trouble: str | None = await self._value(
            "SELECT trouble FROM outbox WHERE game_id = ? AND kind = 'call' AND text = ?",
            fixture.parent_id,
            str(fixture.id),
        )
        return trouble


def _fixture(row: dict[str, Any]) -> Fixture:
    row |= {name: json.loads(row[name]) for name in _JSON}
    row["commands"] = row["factions"] if isinstance(row["factions"], dict) else {}
    row |= {name: tuple(row[name]) for name in ("factions", "handed")}
    row |= {name: bool(row[name]) for name in ("founded", "confirmed", "applied")}
    return Fixture(parent_id=row.pop("campaign_id"), **row)
