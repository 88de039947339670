"""Damage sheets for games on a table."""

import zlib
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bot.store.queries import Queries
from rules.sheets.sheet import Sheet

# Changes that can be undone, and closed sheets that a channel and a user keep.
MOST_UNDONE = 50
_CLOSED_HERE = 10
_CLOSED_OF_USER = 50


@dataclass(frozen=True)
class SheetRow:
    id: int
    guild_id: int
    channel_id: int
    # Its maker.
    user_id: int
    title: str
    live: bool
    # Anyone may take it.
    free_seat: bool
    revision: int
    sheet: Sheet
    players: tuple[int, ...]
    # The revision that Undo would take back, or 0.
    latest: int
    # The message that shows it. That is out of date while `shown` is less than `changes`.
    message_id: int = 0
    changes: int = 0
    shown: int = 0


class Entry(NamedTuple):
    revision: int
    title: str


class Sheets(Queries):
    async def add(
        self, guild_id: int, channel_id: int, user_id: int, title: str, sheet: Sheet, free: bool
    ) -> int:
        place = {"guild_id": guild_id, "channel_id": channel_id, "user_id": user_id}
        what = {"game": sheet.game, "state": sheet.state, "figures": sheet.figures}
        return await self._insert("sheets", {**place, **what, "title": title, "free_seat": free})

    async def get(self, sheet_id: int) -> SheetRow | None:
        return await self._row(await self._one("SELECT * FROM sheets WHERE id = ?", sheet_id))

    async def in_channel(self, channel_id: int) -> SheetRow | None:
        sql = "SELECT * FROM sheets WHERE channel_id = ? AND live"
        return await self._row(await self._one(sql, channel_id))

    async def _row(self, row: dict[str, Any] | None) -> SheetRow | None:
        if row is None:
            return None
        sql = "SELECT user_id FROM sheet_players WHERE sheet_id = ? ORDER BY rowid"
        players = tuple(each["user_id"] for each in await self._all(sql, row["id"]))
        sql = "SELECT max(revision) FROM sheet_changes WHERE sheet_id = ?"
        latest = await self._value(sql, row["id"]) or 0
        sheet = Sheet(row.pop("game"), row.pop("figures"), row.pop("state"))
        row |= {name: bool(row[name]) for name in ("live", "free_seat")}
        return SheetRow(**row, sheet=sheet, players=players, latest=latest)

    async def outdated(self, channel_id: int) -> list[int]:
        """The channel's sheets that have changed since their messages were drawn."""
        sql = "SELECT id FROM sheets WHERE channel_id = ? AND shown < changes ORDER BY live"
        return [each["id"] for each in await self._all(sql, channel_id)]

    async def show(self, sheet_id: int, message_id: int, changes: int) -> None:
        sql = "UPDATE sheets SET message_id = ?, shown = ? WHERE id = ?"
        await self._all(sql, message_id, changes, sheet_id)

    async def open_of(self, user_id: int) -> list[int]:
        """The channels of the open sheets that a user began, oldest first."""
        sql = "SELECT channel_id FROM sheets WHERE user_id = ? AND live ORDER BY id"
        return [each["channel_id"] for each in await self._all(sql, user_id)]

    async def seat(self, sheet_id: int, user_id: int) -> None:
        row = {"sheet_id": sheet_id, "user_id": user_id}
        await self._insert("sheet_players", row, "INSERT OR IGNORE")

    async def unseat(self, sheet_id: int, user_id: int) -> None:
        sql = "DELETE FROM sheet_players WHERE sheet_id = ? AND user_id = ?"
        await self._all(sql, sheet_id, user_id)

    async def offer_seat(self, sheet_id: int, free: bool) -> None:
        await self._all("UPDATE sheets SET free_seat = ? WHERE id = ?", free, sheet_id)

    async def write(self, row: SheetRow, sheet: Sheet, title: str) -> SheetRow:
        revision, before = row.revision + 1, zlib.compress(row.sheet.state.encode(), 1)
        change = {"sheet_id": row.id, "revision": revision, "title": title, "before": before}
        await self._insert("sheet_changes", change)
        await self._all(
            """DELETE FROM sheet_changes WHERE sheet_id = ?1 AND revision <= (
                SELECT revision FROM sheet_changes WHERE sheet_id = ?1
                ORDER BY revision DESC LIMIT 1 OFFSET ?2)""",
            row.id,
            MOST_UNDONE,
        )
        await self._set_state(row.id, sheet.state)
        return replace(row, sheet=sheet, revision=revision, latest=revision)

    async def undo(self, row: SheetRow) -> str:
        """Take back the latest change, and return its title."""
        sql = "FROM sheet_changes WHERE sheet_id = ? AND revision = ?"
        [change] = await self._all(f"SELECT title, before {sql}", row.id, row.latest)
        await self._all(f"DELETE {sql}", row.id, row.latest)
        await self._set_state(row.id, zlib.decompress(change["before"]).decode())
        return str(change["title"])

    async def _set_state(self, sheet_id: int, state: str) -> None:
        sql = "UPDATE sheets SET state = ?, revision = revision + 1 WHERE id = ?"
        await self._all(sql, state, sheet_id)

    async def history(self, sheet_id: int) -> list[Entry]:
        """The latest first."""
        sql = "SELECT revision, title FROM sheet_changes WHERE sheet_id = ? ORDER BY revision DESC"
        return [Entry(**each) for each in await self._all(sql, sheet_id)]

    async def close(self, sheet_id: int) -> None:
        await self._all("UPDATE sheets SET live = 0 WHERE id = ?", sheet_id)
        await self._all("DELETE FROM sheet_changes WHERE sheet_id = ?", sheet_id)
        for column, kept in (("channel_id", _CLOSED_HERE), ("user_id", _CLOSED_OF_USER)):
            await self._all(
                f"""DELETE FROM sheets WHERE id IN (
                    SELECT id FROM sheets WHERE NOT live AND id != ?1
                    AND {column} = (SELECT {column} FROM sheets WHERE id = ?1)
                    ORDER BY id DESC LIMIT -1 OFFSET ?2)""",
                sheet_id,
                kept - 1,
            )

    async def reopen(self, sheet_id: int) -> None:
        await self._all("UPDATE sheets SET live = 1 WHERE id = ?", sheet_id)

    async def oldest_of(self, user_id: int) -> SheetRow | None:
        sql = "SELECT * FROM sheets WHERE user_id = ? AND live ORDER BY id LIMIT 1"
        return await self._row(await self._one(sql, user_id))
