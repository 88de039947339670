"""Deleting all that is kept about one user or one server."""

from collections.abc import Collection

from bot.store.queries import Queries
from bot.store.tables.games import Games
from bot.store.tables.ladder import Ladder

# A player who has this many sheets takes over no more from those who are forgotten.
MOST_INHERITED = 100
_OVER = "SELECT id FROM games WHERE status IN ('ended', 'closed')"
# ?1 is the user's id, ?2 a mention of them, and ?3 what stands for them afterwards.
_OF_A_USER = (
    "DELETE FROM fleets WHERE user_id = ?1",
    "DELETE FROM slips WHERE user_id = ?1",
    "DELETE FROM entrants WHERE user_id = ?1",
    "DELETE FROM preferences WHERE user_id = ?1",
    "DELETE FROM sheet_players WHERE user_id = ?1",
    """DELETE FROM sheets WHERE user_id = ?1
    AND NOT EXISTS (SELECT 1 FROM sheet_players WHERE sheet_id = id)""",
    """UPDATE sheets SET user_id = (SELECT min(user_id) FROM sheet_players WHERE sheet_id = id)
    WHERE user_id = ?1""",
    "UPDATE seats SET user_id = NULL WHERE user_id = ?1",
    "UPDATE fixtures SET mate_id = NULL WHERE mate_id = ?1",
    "UPDATE seats SET kept_for = NULL WHERE kept_for = ?1",
    # Or a game master could be forgotten, sit down as a stranger, and read the seat's draft.
    """INSERT OR IGNORE INTO masters (game_id, user_id) SELECT game_id, ?1 FROM acts
    WHERE user_id = ?1 UNION SELECT id, ?1 FROM games WHERE master_id = ?1""",
    f"DELETE FROM masters WHERE user_id = ?1 AND game_id IN ({_OVER})",
    f"UPDATE masters SET appointer = NULL WHERE appointer = ?1 AND game_id IN ({_OVER})",
    "DELETE FROM kept_drafts WHERE user_id = ?1",
    "UPDATE leavers SET answers = 0 WHERE user_id = ?1",
    f"UPDATE leavers SET user_id = NULL WHERE user_id = ?1 AND game_id IN ({_OVER})",
    "DELETE FROM results WHERE user_id = ?1",
    "DELETE FROM punctuality WHERE user_id = ?1",
    "DELETE FROM lapses WHERE user_id = ?1",
    "DELETE FROM proposals WHERE user_id = ?1 OR instr(body, ?1)",
    "UPDATE weights SET maker_id = NULL WHERE maker_id = ?1",
    "UPDATE games SET master_id = 0 WHERE master_id = ?1",
    f"DELETE FROM allegiances WHERE user_id = ?1 AND game_id IN ({_OVER})",
    "DELETE FROM motions WHERE user_id = ?1 OR instr(request || agreed || wish, ?1)",
    "UPDATE acts SET user_id = 0 WHERE user_id = ?1",
    "UPDATE acts SET news = replace(news, ?2, ?3) WHERE instr(news, ?2)",
    """UPDATE seals SET named = NULL
    WHERE json_extract(named, '$.user_id') = ?1 OR instr(named, '<@' || ?1 || '>')""",
    "DELETE FROM outbox WHERE reader_id = ?1",
    "UPDATE outbox SET text = replace(text, ?2, ?3) WHERE instr(text, ?2)",
    "UPDATE outbox SET pings = trim(replace(' ' || pings || ' ', ' ' || ?1 || ' ', ' ')) "
    "WHERE instr(pings, ?1)",
)
# Or sheets could be heaped on a second account, by being forgotten again and again.
_UNINHERITED = """DELETE FROM sheets AS theirs WHERE user_id = ?1
    AND id NOT IN (SELECT sheet_id FROM fixtures WHERE sheet_id IS NOT NULL)
    AND ?2 <= (SELECT count(*) FROM sheets WHERE user_id = (
        SELECT min(user_id) FROM sheet_players WHERE sheet_id = theirs.id AND user_id != ?1))"""
_OF_A_SERVER = (
    "houses",
    "house_drafts",
    "house_charts",
    "sheets",
    "slips",
    "fleet_shares",
    "results",
    "ladder_results",
    "ratings",
    "punctuality",
    "proposals",
    "departures",
)
_SIGNS_OF_A_SERVER = (
    "games",
    "houses",
    "house_drafts",
    "house_charts",
    "results",
    "ratings",
    "punctuality",
    "proposals",
)
_WITH_USERS = (
    *("fleets", "slips", "preferences", "sheets", "sheet_players", "seats", "allegiances"),
    *("masters", "kept_drafts", "leavers", "results", "motions", "acts", "entrants"),
    *("ratings", "punctuality", "proposals"),
)


class Erasure(Queries):
    async def users(self) -> list[int]:
        """Everyone of whom something is kept."""
        selects = [f"SELECT user_id FROM {table}" for table in _WITH_USERS]
        selects += [
            "SELECT master_id FROM games",
            "SELECT kept_for FROM seats",
            "SELECT mate_id FROM fixtures",
            "SELECT maker_id FROM weights",
            "SELECT claimant FROM sheet_claims UNION SELECT opponent FROM sheet_claims",
            "SELECT json_extract(named, '$.user_id') FROM seals",
        ]
        return [
            row["user_id"] for row in await self._all(" UNION ".join(selects)) if row["user_id"]
        ]

    async def user(self, user_id: int) -> None:
        """They must have left their live games. Only their side and role in those is kept."""
        await Ladder(self._connection).forget(user_id)
        await self._all(_UNINHERITED, user_id, MOST_INHERITED)
        for sql in _OF_A_USER:
            values = (user_id, f"<@{user_id}>", "a former player")
            await self._all(sql, *values[: 3 if "?3" in sql else 1])

    async def spent_allegiances(self) -> None:
        for table in ("allegiances", "masters", "kept_drafts"):
            await self._all(f"DELETE FROM {table} WHERE game_id IN ({_OVER})")
        await self._all(
            f"""UPDATE leavers SET user_id = NULL
            WHERE user_id IS NOT NULL AND NOT answers AND game_id IN ({_OVER})"""
        )

    async def server(self, guild_id: int, most_games: int) -> bool:
        """A few games at a time, so that no write waits long. Returns whether it is all gone."""
        sql = "SELECT id FROM games WHERE guild_id = ? ORDER BY id DESC LIMIT ?"
        games = await self._all(sql, guild_id, most_games)
        for game in games:
            await Games(self._connection).delete(game["id"])
        for table in () if games else _OF_A_SERVER:
            await self._all(f"DELETE FROM {table} WHERE guild_id = ?", guild_id)
        return not games

    async def left(self, guild_id: int, now: float) -> None:
        await self._insert("departures", {"guild_id": guild_id, "at": now}, "INSERT OR IGNORE")

    async def returned(self, guild_id: int) -> None:
        await self._all("DELETE FROM departures WHERE guild_id = ?", guild_id)

    async def expected_servers(self) -> set[int]:
        """Those that the bot was in when it last looked."""
        # A sheet or a roll is no sign that the bot was ever there: users can install it.
        known = " UNION ".join(f"SELECT guild_id FROM {t}" for t in _SIGNS_OF_A_SERVER)
        rows = await self._all(f"{known} EXCEPT SELECT guild_id FROM departures")
        return {row["guild_id"] for row in rows}

    async def roll_call(self, present: Collection[int], now: float) -> None:
        """Catch up with the servers that dropped or took back the bot while it was down."""
        gone = {row["guild_id"] for row in await self._all("SELECT guild_id FROM departures")}
        for guild_id in await self.expected_servers() - {*present}:
            await self.left(guild_id, now)
        for guild_id in gone.intersection(present):
            await self.returned(guild_id)

    async def left_before(self, moment: float) -> list[int]:
        rows = await self._all("SELECT guild_id FROM departures WHERE at <= ?", moment)
        return [row["guild_id"] for row in rows]
