"""Servers' house rules: one file for each game."""

from dataclasses import dataclass

from bot.store.queries import Queries
from rules.criticals.systems import CRITICALS
from rules.edition import Edition, borrows_criticals


@dataclass(frozen=True)
class House:
    game: str
    text: str
    uploaded_at: float


class Houses(Queries):
    async def edition(self, guild_id: int, game: str) -> Edition:
        house = await self.get(guild_id, game)
        borrowed = await self.get(guild_id, CRITICALS.name) if borrows_criticals(game) else None
        return Edition(game, house.text if house else "", borrowed.text if borrowed else "")

    async def get(self, guild_id: int, game: str) -> House | None:
        row = await self._one(
            "SELECT game, text, uploaded_at FROM houses WHERE guild_id = ? AND game = ?",
            guild_id,
            game,
        )
        return House(**row) if row else None

    async def of_server(self, guild_id: int) -> list[House]:
        sql = "SELECT game, text, uploaded_at FROM houses WHERE guild_id = ? ORDER BY game"
        return [House(**row) for row in await self._all(sql, guild_id)]

    async def put(self, guild_id: int, house: House) -> None:
        await self._insert("houses", {"guild_id": guild_id, **vars(house)}, "REPLACE")

    async def delete(self, guild_id: int, game: str) -> None:
        await self._all("DELETE FROM houses WHERE guild_id = ? AND game = ?", guild_id, game)
