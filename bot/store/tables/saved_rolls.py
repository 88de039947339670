"""Rolls saved for the buttons under them, such as Again. Their table is `slips`."""

import secrets
import time
from typing import NamedTuple

from bot.store.queries import Queries
from rules.tabletop.request import Request

# A player's buttons work for this many rolls, and for this long.
MOST_ROLLS_KEPT = 200
DAYS_KEPT = 30


class SavedRoll(NamedTuple):
    # Random, so that no button can come to mean another roll, even after a backup is restored.
    token: str
    user_id: int
    request: Request


def new_token() -> str:
    return secrets.token_hex(8)


class SavedRolls(Queries):
    async def get(self, token: str, channel_id: int) -> SavedRoll | None:
        sql = "SELECT * FROM slips WHERE token = ? AND channel_id = ? AND made_at > ?"
        row = await self._one(sql, token, channel_id, _oldest())
        if row is None:
            return None
        return SavedRoll(token, row["user_id"], Request.model_validate_json(row["request"]))

    async def add(self, saved_roll: SavedRoll, guild_id: int, channel_id: int) -> None:
        where = {"guild_id": guild_id, "channel_id": channel_id, "user_id": saved_roll.user_id}
        body = {"token": saved_roll.token, "request": saved_roll.request.model_dump_json()}
        await self._insert("slips", {**where, **body, "made_at": time.time()})
        await self._all("DELETE FROM slips WHERE made_at <= ?", _oldest())
        await self._all(
            """DELETE FROM slips WHERE id IN
                (SELECT id FROM slips WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            saved_roll.user_id,
            MOST_ROLLS_KEPT,
        )

    async def put(self, saved_roll: SavedRoll, guild_id: int, channel_id: int) -> None:
        """Add it as the newest, in place of any that has its token."""
        await self._all("DELETE FROM slips WHERE token = ?", saved_roll.token)
        await self.add(saved_roll, guild_id, channel_id)

    async def update(self, saved_roll: SavedRoll) -> None:
        sql = "UPDATE slips SET request = ? WHERE token = ?"
        await self._all(sql, saved_roll.request.model_dump_json(), saved_roll.token)


def _oldest() -> float:
    return time.time() - DAYS_KEPT * 24 * 3600
