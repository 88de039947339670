"""Battles that are being set up by touch, or wait for a thread. A control's id cannot hold one."""

from bot.store.queries import Queries
from bot.store.tables.saved_rolls import new_token

# Of one user's, in all servers.
MOST_KEPT = 5


class Proposals(Queries):
    async def add(self, guild_id: int, user_id: int, body: str) -> str:
        token = new_token()
        row = {"token": token, "guild_id": guild_id, "user_id": user_id, "body": body}
        await self._insert("proposals", row)
        await self._all(
            """DELETE FROM proposals WHERE id IN
                (SELECT id FROM proposals WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            *(user_id, MOST_KEPT),
        )
        return token

    async def get(self, token: str, user_id: int) -> str | None:
        sql = "SELECT body FROM proposals WHERE token = ? AND user_id = ?"
        body: str | None = await self._value(sql, token, user_id)
        return body

    async def update(self, token: str, body: str) -> None:
        await self._all("UPDATE proposals SET body = ? WHERE token = ?", body, token)

    async def drop(self, token: str) -> None:
        await self._all("DELETE FROM proposals WHERE token = ?", token)
