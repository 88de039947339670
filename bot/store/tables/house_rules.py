"""Servers' house rules: a file for each game, charts, and the forms that may yet change them."""

import hashlib
from dataclasses import dataclass

from bot.store.queries import Queries
from rules.campaign.theatre import Theatre
from rules.criticals.systems import CRITICALS
from rules.edition import Edition, borrows_criticals
from rules.words import key

# The forms that are kept for a server. An older one is forgotten.
MOST_DRAFTS = 10


@dataclass(frozen=True)
class House:
    game: str
    text: str
    uploaded_at: float


@dataclass(frozen=True)
class HouseChart:
    title: str
    # As it was typed, and as JSON as it was laid out and shown.
    text: str
    layout: str

    @property
    def mark(self) -> str:
        return _mark(self.text)

    def theatre(self) -> Theatre:
        return Theatre.model_validate_json(self.layout)


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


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

    async def keep_draft(self, guild_id: int, draft: str) -> str:
        """Returns the mark that finds it again."""
        mark = _mark(draft)
        row = {"guild_id": guild_id, "mark": mark, "draft": draft}
        await self._insert("house_drafts", row, "REPLACE")
        await self._all(
            """DELETE FROM house_drafts WHERE rowid IN (SELECT rowid FROM house_drafts
                WHERE guild_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
            guild_id,
            MOST_DRAFTS,
        )
        return mark

    async def draft(self, guild_id: int, mark: str) -> str | None:
        sql = "SELECT draft FROM house_drafts WHERE guild_id = ? AND mark = ?"
        draft: str | None = await self._value(sql, guild_id, mark)
        return draft

    async def delete(self, guild_id: int, game: str) -> None:
        await self._all("DELETE FROM houses WHERE guild_id = ? AND game = ?", guild_id, game)

    async def charts(self, guild_id: int) -> list[HouseChart]:
        sql = "SELECT title, text, layout FROM house_charts WHERE guild_id = ? ORDER BY title_key"
        return [HouseChart(**row) for row in await self._all(sql, guild_id)]

    async def put_chart(self, guild_id: int, chart: HouseChart) -> None:
        row = {"guild_id": guild_id, "title_key": key(chart.title), **vars(chart)}
        await self._insert("house_charts", row, "REPLACE")

    async def delete_chart(self, guild_id: int, chart: HouseChart) -> None:
        sql = "DELETE FROM house_charts WHERE guild_id = ? AND title = ?"
        await self._all(sql, guild_id, chart.title)
