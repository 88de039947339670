"""What a league keeps of its players. It is apart from the steps, so that it can be forgotten."""

from dataclasses import dataclass, field

from bot.store.queries import Queries
from rules.game import Side


@dataclass(frozen=True)
class Entrant:
    game_id: int
    side: Side
    user_id: int
    # As Discord showed it when they entered. A picture cannot hold a mention.
    name: str = field(repr=False)
    # A copy of their fleet list, as JSON. Empty if they have brought none.
    fleet: str = field(default="", repr=False)


class Entrants(Queries):
    async def save(self, entrant: Entrant) -> None:
        await self._insert("entrants", vars(entrant), "REPLACE")

    async def of(self, game_id: int) -> dict[Side, Entrant]:
        rows = await self._all("SELECT * FROM entrants WHERE game_id = ?", game_id)
        return {row["side"]: Entrant(**row) for row in rows}

    async def remove(self, game_id: int, side: Side) -> None:
        await self._all("DELETE FROM entrants WHERE game_id = ? AND side = ?", game_id, side)
