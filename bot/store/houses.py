"""Servers' house rules."""

from bot.store.queries import Queries
from rules.edition import Edition

SCHEMA: tuple[str, ...] = ()


class Houses(Queries):
    async def edition(self, guild_id: int, game: str) -> Edition:
        return Edition(game)
