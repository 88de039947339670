"""What proves a finished game's record: its digest, its sealed names, and its earlier secrets."""

import json
from typing import Any

from bot.store.queries import Queries


class Seals(Queries):
    async def add(
        self, game_id: int, part: str, named: dict[str, Any], nameless: dict[str, Any]
    ) -> None:
        forms = {"named": json.dumps(named), "nameless": json.dumps(nameless)}
        await self._insert("seals", {"game_id": game_id, "part": part} | forms)

    async def of(self, game_id: int) -> dict[str, list[dict[str, Any]]]:
        """Each part's entries. One that named a forgotten player now names nobody."""
        parts: dict[str, list[dict[str, Any]]] = {}
        for row in await self._all("SELECT * FROM seals WHERE game_id = ? ORDER BY id", game_id):
            parts.setdefault(row["part"], []).append(json.loads(row["named"] or row["nameless"]))
        return parts

    async def set_digest(self, game_id: int, digest: str) -> None:
        await self._all("UPDATE games SET digest = ? WHERE id = ?", digest, game_id)

    async def retired_secrets(self, game_id: int) -> dict[int, str]:
        """The dice secret of each step that was made before a restore."""
        rows = await self._all("SELECT * FROM retired_secrets WHERE game_id = ?", game_id)
        return {row["step"]: row["secret"] for row in rows}
