"""Players' saved fleets. Each is its owner's everywhere, and is shared one server at a time."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.store.queries import Queries
from rules.errors import Refusal
from rules.fleets.fleet import FleetList, name_key
from rules.words import clipped, nearest

MOST_FLEETS = 200
# Servers that one fleet is shared in.
MOST_SHARES = 100

_TITLE = "f.id, f.user_id, f.name, f.name_key, f.game, f.size"
_SHARED = "SELECT fleet_id FROM fleet_shares WHERE guild_id = ?"
# The ids of a user's own fleets, and of those shared in a server.
_VISIBLE = f"SELECT id FROM fleets WHERE user_id = ? UNION {_SHARED}"


@dataclass(frozen=True)
class SavedFleet:
    id: int
    user_id: int
    revision: int
    fleet: FleetList


class Title(NamedTuple):
    """A fleet without its ships."""

    id: int
    user_id: int
    name: str
    name_key: str
    game: str
    size: int


class FoundShip(NamedTuple):
    """A ship, and the fleet that she is in."""

    fleet_id: int
    user_id: int
    fleet: str
    place: int
    name: str
    name_key: str
    kind: str


class Fleets(Queries):
    async def titles(self, user_id: int) -> list[Title]:
        sql = f"SELECT {_TITLE} FROM fleets f WHERE user_id = ? ORDER BY name_key"
        return [Title(**row) for row in await self._all(sql, user_id)]

    async def shared(self, guild_id: int, user_id: int | None = None) -> list[Title]:
        """The fleets shared in a server: one player's, or everyone's."""
        sql = (
            f"SELECT {_TITLE} FROM fleets f WHERE id IN ({_SHARED}) "
            "AND user_id = coalesce(?, user_id) ORDER BY name_key, id"
        )
        return [Title(**row) for row in await self._all(sql, guild_id, user_id)]

    async def is_shared(self, fleet_id: int, guild_id: int) -> bool:
        return bool(await self._one(f"{_SHARED} AND fleet_id = ?", guild_id, fleet_id))

    async def get(self, fleet_id: int) -> SavedFleet | None:
        row = await self._one("SELECT * FROM fleets WHERE id = ?", fleet_id)
        return _saved(row) if row else None

    async def named(self, user_id: int, name: str) -> SavedFleet | None:
        sql = "SELECT * FROM fleets WHERE user_id = ? AND name_key = ?"
        row = await self._one(sql, user_id, name_key(name))
        return _saved(row) if row else None

    async def find(self, user_id: int, typed: str) -> SavedFleet:
        """One of a user's own fleets, by its name however it is typed."""
        if saved := await self.named(user_id, typed):
            return saved
        names = [title.name for title in await self.titles(user_id)]
        hint = "/fleet list shows yours." if names else "Make one with /fleet new."
        begun = (name for name in names if name_key(typed) in name_key(name))
        if guess := next(begun, None) or nearest(typed, names):
            hint = f"Did you mean {guess}?"
        raise Refusal(f"You have no fleet called “{clipped(typed)}”. {hint}")

    async def ships(
        self, guild_id: int, user_id: int, part: str, owner: int | None = None, most: int = 25
    ) -> list[FoundShip]:
        """Ships that a user may see here whose names hold some letters, exact names first."""
        sql = (
            "SELECT s.fleet_id, f.user_id, f.name AS fleet, s.place, s.name, s.name_key, s.kind "
            f"FROM fleets f JOIN fleet_ships s ON s.fleet_id = f.id WHERE f.id IN ({_VISIBLE}) "
            "AND f.user_id = coalesce(?, f.user_id) AND instr(s.name_key, ?) "
            "ORDER BY s.name_key != ?, s.name_key, f.name_key LIMIT ?"
        )
        outbox = name_key(part)
        rows = await self._all(sql, user_id, guild_id, owner, outbox, outbox, most)
        return [FoundShip(**row) for row in rows]

    async def add(self, user_id: int, fleet: FleetList) -> SavedFleet:
        await self._require_free(user_id, fleet.name, 0)
        if (
            await self._value("SELECT count(*) FROM fleets WHERE user_id = ?", user_id)
            >= MOST_FLEETS
        ):
            raise Refusal(f"You have {MOST_FLEETS} saved fleets, the most allowed. Delete one.")
        fleet_id = await self._insert("fleets", {"user_id": user_id, "revision": 0, **_row(fleet)})
        await self._index(fleet_id, fleet)
        return SavedFleet(fleet_id, user_id, 0, fleet)

    async def update(self, saved: SavedFleet, fleet: FleetList) -> SavedFleet | None:
        """None if it has been changed or deleted since it was read."""
        if (
            await self._value("SELECT revision FROM fleets WHERE id = ?", saved.id)
            != saved.revision
        ):
            return None
        await self._require_free(saved.user_id, fleet.name, saved.id)
        row = {"revision": saved.revision + 1, **_row(fleet)}
        columns = ", ".join(f"{column} = ?" for column in row)
        await self._all(f"UPDATE fleets SET {columns} WHERE id = ?", *row.values(), saved.id)
        await self._index(saved.id, fleet)
        return SavedFleet(saved.id, saved.user_id, saved.revision + 1, fleet)

    async def delete(self, fleet_id: int) -> None:
        await self._all("DELETE FROM fleets WHERE id = ?", fleet_id)

    async def share(self, fleet_id: int, guild_id: int) -> None:
        sql = "SELECT count(*) FROM fleet_shares WHERE fleet_id = ? AND guild_id != ?"
        if await self._value(sql, fleet_id, guild_id) >= MOST_SHARES:
            raise Refusal(
                f"That fleet is shared in {MOST_SHARES} servers, which is the most. "
                "Stop sharing it, and then share it here."
            )
        await self._insert("fleet_shares", {"guild_id": guild_id, "fleet_id": fleet_id}, "REPLACE")

    async def unshare(self, fleet_id: int) -> None:
        await self._all("DELETE FROM fleet_shares WHERE fleet_id = ?", fleet_id)

    async def _require_free(self, user_id: int, name: str, fleet_id: int) -> None:
        sql = "SELECT name FROM fleets WHERE user_id = ? AND name_key = ? AND id != ?"
        if taken := await self._value(sql, user_id, name_key(name), fleet_id):
            raise Refusal(f"You already have a fleet called “{taken}”. Choose another name.")

    async def _index(self, fleet_id: int, fleet: FleetList) -> None:
        await self._all("DELETE FROM fleet_ships WHERE fleet_id = ?", fleet_id)
        rows = [
            (fleet_id, place, name_key(ship.name), ship.name, ship.kind)
            for place, ship in enumerate(fleet.ships)
        ]
        await self._connection.executemany("INSERT INTO fleet_ships VALUES (?, ?, ?, ?, ?)", rows)


def _row(fleet: FleetList) -> dict[str, object]:
    return {
        "name_key": name_key(fleet.name),
        "name": fleet.name,
        "game": fleet.game,
        "size": len(fleet.ships),
        "list": fleet.model_dump_json(exclude_defaults=True),
    }


def _saved(row: dict[str, Any]) -> SavedFleet:
    fleet = FleetList.model_validate_json(row["list"])
    return SavedFleet(row["id"], row["user_id"], row["revision"], fleet)
