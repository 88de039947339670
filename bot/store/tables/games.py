"""Games, with their seats, steps and drafts."""

import json
from collections.abc import Iterable
from typing import Any

from bot.store.queries import Queries
from bot.store.records import Draft, GameRow, Seat, Snapshot, Status, Step
from bot.store.tables.clocks import clock_of
from bot.store.tables.history import History
from bot.store.tables.ladder import Ladder
from bot.store.tables.punctuality import Punctuality
from rules.errors import Refusal
from rules.game import LobbySummary, Result, Side

_SNAPSHOT = (
    """SELECT games.*, body, campaign_id, parent.noun AS parent_noun FROM games
    JOIN books ON hash = games.book_hash LEFT JOIN fixtures ON game_id = games.id
    LEFT JOIN games AS parent ON parent.id = campaign_id WHERE games.id = ?""",
    "SELECT steps.* FROM games JOIN steps ON game_id = id AND number = step WHERE id = ?",
    "SELECT * FROM seats WHERE game_id = ? ORDER BY number",
    "SELECT * FROM drafts WHERE game_id = ?",
    "SELECT user_id FROM allegiances WHERE game_id = ? AND blind",
    "SELECT * FROM clocks WHERE game_id = ?",
)


class Games(Queries):
    async def add(self, game: GameRow, book: str) -> int:
        await self._insert("books", {"hash": game.book_hash, "body": book}, "INSERT OR IGNORE")
        row = vars(game) | {"id": None, "billing": game.summary.model_dump_json()}
        del row["summary"]
        return await self._insert("games", row)

    async def in_channel(self, channel_id: int) -> Snapshot | None:
        """The live game there, or else the latest."""
        game_id = await self._value(
            """SELECT id FROM games WHERE channel_id = ?
            ORDER BY status IN ('ended', 'closed'), id DESC LIMIT 1""",
            channel_id,
        )
        return await self.snapshot(game_id) if game_id else None

    async def snapshot(self, game_id: int) -> Snapshot | None:
        # Asked all together, since every command waits on this and each trip costs a thread switch.
        games, steps, seats, drafts, blind, clocks = await self._each(_SNAPSHOT, game_id)
        if not games:
            return None
        (row,), (step,) = games, steps
        book, row["summary"] = row.pop("body"), LobbySummary.model_validate_json(row.pop("billing"))
        row |= {flag: bool(row[flag]) for flag in ("umpired", "guided", "held", "altered")}
        parent_id, parent_noun = row.pop("campaign_id"), row.pop("parent_noun")
        return Snapshot(
            game=GameRow(**row),
            seats=tuple(map(_seat, seats)),
            step=_step(step),
            drafts={d["seat"]: _draft(d) for d in drafts},
            book=book,
            clock=clock_of(clocks),
            blind=frozenset(each["user_id"] for each in blind),
            parent_id=parent_id,
            parent_noun=parent_noun or "",
        )

    async def standing(self, game_id: int) -> Snapshot:
        """A game that was there a moment ago."""
        if snapshot := await self.snapshot(game_id):
            return snapshot
        raise Refusal("That game has been deleted.")

    async def live_in(self, guild_id: int, master_id: int | None) -> dict[int, tuple[str, int]]:
        """The name and channel of each of a server's live games, or of one game master's."""
        rows = await self._all(
            """SELECT id, name, channel_id FROM games WHERE guild_id = ?1
            AND status NOT IN ('ended', 'closed') AND master_id = coalesce(?2, master_id)
            ORDER BY id DESC""",
            guild_id,
            master_id,
        )
        return {row["id"]: (row["name"], row["channel_id"]) for row in rows}

    async def maybe_due(self) -> list[int]:
        """Live games that could have a step to make. Most are waiting for a player."""
        rows = await self._all(
            """SELECT id FROM games WHERE status NOT IN ('ended', 'closed') AND (
                status = 'lobby'
                OR EXISTS (SELECT 1 FROM drafts WHERE game_id = id AND ready)
                OR EXISTS (SELECT 1 FROM seats WHERE game_id = id AND (computer OR concedes))
                OR EXISTS (SELECT 1 FROM clocks WHERE game_id = id AND called != '')
            )"""
        )
        return [row["id"] for row in rows]

    async def set_status(self, game_id: int, status: Status) -> None:
        await self._all("UPDATE games SET status = ? WHERE id = ?", status, game_id)
        if status == "ended":
            await Ladder(self._connection).ended(game_id)

    async def update(self, game_id: int, **columns: int) -> None:
        settings = ", ".join(f"{name} = ?" for name in columns)
        await self._all(f"UPDATE games SET {settings} WHERE id = ?", *columns.values(), game_id)

    async def delete(self, game_id: int) -> None:
        await History(self._connection).keep_result(game_id)
        await Ladder(self._connection).read_ended()
        sql = "DELETE FROM games WHERE id = ? RETURNING book_hash"
        await self._release_book(await self._value(sql, game_id))

    async def _release_book(self, book: str) -> None:
        await self._all(
            """DELETE FROM books WHERE hash = ?1
            AND NOT EXISTS (SELECT 1 FROM games WHERE book_hash = ?1)""",
            book,
        )

    async def set_seats(self, game_id: int, seats: Iterable[Seat]) -> None:
        await self._all("DELETE FROM seats WHERE game_id = ?", game_id)
        for seat in seats:
            await self.set_seat(game_id, seat)

    async def set_seat(self, game_id: int, seat: Seat) -> None:
        units = None if seat.units is None else json.dumps(seat.units)
        await self._insert("seats", vars(seat) | {"game_id": game_id, "units": units}, "REPLACE")

    async def allegiance(self, game_id: int, user_id: int) -> Side | None:
        """The side whose secrets a user has seen."""
        side: Side | None = await self._value(
            "SELECT side FROM allegiances WHERE game_id = ? AND user_id = ?", game_id, user_id
        )
        return side

    async def swear(self, game_id: int, user_id: int, side: Side, blind: bool = False) -> None:
        row = {"game_id": game_id, "user_id": user_id, "side": side, "blind": blind}
        await self._insert("allegiances", row, "INSERT OR IGNORE")

    async def dismiss(self, game_id: int, user_id: int, dismissed: bool) -> None:
        sql = "UPDATE allegiances SET dismissed = ? WHERE game_id = ? AND user_id = ?"
        await self._all(sql, dismissed, game_id, user_id)

    async def dismissed(self, game_id: int, user_id: int) -> bool:
        sql = "SELECT dismissed FROM allegiances WHERE game_id = ? AND user_id = ?"
        return bool(await self._value(sql, game_id, user_id))

    async def unblind(self, game_id: int) -> None:
        await self._all("UPDATE allegiances SET blind = 0 WHERE game_id = ? AND blind", game_id)

    async def set_draft(self, game_id: int, seat: Seat, draft: Draft) -> None:
        row = vars(draft) | {"game_id": game_id, "seat": seat.number}
        await self._insert("drafts", row, "REPLACE")

    async def add_step(self, game_id: int, step: Step) -> None:
        """Make a step the present one. The drafts were for the last, so they go."""
        encoded = {
            "game_id": game_id,
            "owes": json.dumps(step.owes),
            "orders": json.dumps(step.orders),
            "result": step.result.model_dump_json() if step.result else None,
        }
        await self._insert("steps", vars(step) | encoded)
        await self.update(game_id, step=step.number, faults=0)
        await self._all("DELETE FROM drafts WHERE game_id = ?", game_id)

    async def restage(self, game_id: int, summary: LobbySummary, state: str) -> None:
        """Change how a game that has not started will begin."""
        sql = "UPDATE games SET billing = ? WHERE id = ?"
        await self._all(sql, summary.model_dump_json(), game_id)
        sql = "UPDATE steps SET state = ? WHERE game_id = ? AND number = 0"
        await self._all(sql, state, game_id)

    async def rebook(self, game: GameRow, book_hash: str, book: str) -> None:
        """Change the book of a game that has not started."""
        await self._insert("books", {"hash": book_hash, "body": book}, "INSERT OR IGNORE")
        await self._all("UPDATE games SET book_hash = ? WHERE id = ?", book_hash, game.id)
        await self._release_book(game.book_hash)

    async def rewind(self, game_id: int, number: int, now: float) -> None:
        """Make an earlier step the present one, opened just now. The later ones go."""
        await Ladder(self._connection).rewound(game_id, number)
        await Punctuality(self._connection).rewound(game_id, number)
        await self._all("DELETE FROM steps WHERE game_id = ? AND number > ?", game_id, number)
        sql = "UPDATE steps SET made_at = ? WHERE game_id = ? AND number = ?"
        await self._all(sql, now, game_id, number)
        sql = "UPDATE games SET step = ?, faults = 0, rewinds = rewinds + 1 WHERE id = ?"
        await self._all(sql, number, game_id)
        await self._all("DELETE FROM drafts WHERE game_id = ?", game_id)

    async def step(self, game_id: int, number: int) -> Step:
        sql = "SELECT * FROM steps WHERE game_id = ? AND number = ?"
        (row,) = await self._all(sql, game_id, number)
        return _step(row)

    async def steps(self, game: GameRow, first: int = 0) -> list[Step]:
        """As far as the game had got when it was read."""
        sql = "SELECT * FROM steps WHERE game_id = ? AND number BETWEEN ? AND ? ORDER BY number"
        return [_step(row) for row in await self._all(sql, game.id, first, game.step)]

    async def last_orders(self, game_id: int, side: Side) -> str:
        """The side's orders in the latest turn that it has played. A deployment is no turn."""
        rows = await self._all(
            """SELECT value FROM steps, json_each(orders) WHERE game_id = ? AND kind = 'orders'
            AND played > 0 AND key = ? ORDER BY number DESC LIMIT 1""",
            game_id,
            side,
        )
        return str(rows[0]["value"]) if rows else ""

    async def turn_starts(self, game_id: int) -> dict[int, int]:
        """The first step of orders in each turn that has been played."""
        rows = await self._all(
            """SELECT played, min(number) AS number FROM steps
            WHERE game_id = ? AND kind = 'orders' GROUP BY played""",
            game_id,
        )
        return {row["played"]: row["number"] for row in rows}

    async def steps_of_turn(self, game_id: int, turn: int) -> list[Step]:
        sql = "SELECT * FROM steps WHERE game_id = ? AND played = ? ORDER BY number"
        return [_step(row) for row in await self._all(sql, game_id, turn)]


def _seat(row: dict[str, Any]) -> Seat:
    return Seat(
        number=row["number"],
        side=row["side"],
        user_id=row["user_id"],
        computer=bool(row["computer"]),
        kept_for=row["kept_for"],
        units=None if row["units"] is None else tuple(json.loads(row["units"])),
        concedes=bool(row["concedes"]),
        misses=row["misses"],
        away_until=row["away_until"],
        cover=row["cover"],
        summoned_at=row["summoned_at"],
        untried=bool(row["untried"]),
        level=row["level"],
    )


def _draft(row: dict[str, Any]) -> Draft:
    flags = {name: bool(row[name]) for name in ("ready", "by_umpire", "excused", "until_contact")}
    return Draft(row["text"], row["refused"], woken=row["woken"], **flags)


def _step(row: dict[str, Any]) -> Step:
    del row["game_id"]
    decoded = {
        "owes": json.loads(row["owes"]),
        "orders": json.loads(row["orders"]),
        "result": Result.model_validate_json(row["result"]) if row["result"] else None,
    }
    return Step(**row | decoded)
