"""The results that count on a server's ladders, and the ratings that follow from them.

Results are rated in order. Each keeps its players' standings from before it, so when one drops
out, its two ladders go back to that point and only their later entries are rated again.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bot.store.queries import Queries
from bot.store.records import Snapshot
from bot.store.tables.history import finishes_where
from rules.game import Side

Fared = Literal["won", "lost", "drew"]
# The name of the ladder of all games. Any other has its game's.
OVERALL = ""
# A battle by post counts once people have played this many turns of it.
FEWEST_TURNS = 3
# In one server. Older ones stay in the ratings, and can no longer be made void.
MOST_RESULTS = 20_000

_STANDING = "mu, sigma, won, lost, drew"
# A result with no players yet: its game has ended, and has not been read.
_UNREAD = "SELECT game_id FROM ladder_results WHERE unread"
_BY_POST = f"""SELECT game_id, user_id, side, outcome FROM (
        {finishes_where(f"games.id IN ({_UNREAD})", ", games.id AS game_id, player.side")}
    ) AS finish JOIN games ON games.id = finish.game_id
    JOIN steps USING (game_id) WHERE number = step AND result IS NOT NULL
    AND {FEWEST_TURNS} <= coalesce((
        SELECT played FROM leavers AS l
        WHERE l.game_id = games.id AND l.user_id = finish.user_id AND answers), played)"""
_READ = (
    f"""INSERT OR IGNORE INTO ladder_entries (result_id, ladder, user_id, side, outcome)
    SELECT id, iif(overall, '', kind), user_id, side, outcome
    FROM ({_BY_POST}) JOIN ladder_results USING (game_id)
    JOIN (SELECT 0 AS overall UNION SELECT 1)""",
    """DELETE FROM ladder_results WHERE unread
    AND 2 > (SELECT count(DISTINCT side) FROM ladder_entries WHERE result_id = id)""",
    "UPDATE ladder_results SET unread = 0 WHERE unread",
)


class Standing(NamedTuple):
    # The skill that a player is thought to have, and the doubt about it.
    mu: float = 25
    sigma: float = 25 / 3
    won: int = 0
    lost: int = 0
    drew: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drew


class Entry(NamedTuple):
    """One player's part in a result, on one ladder. The id of a forgotten player is negative."""

    ladder: str
    user_id: int
    side: str
    outcome: Fared
    # These two mean nothing until it is rated.
    before: Standing
    mu_after: float


@dataclass(frozen=True)
class LadderResult:
    id: int
    kind: str
    at: float
    on_table: bool
    void: bool
    entries: list[Entry] = field(default_factory=list)

    def outcome_of(self, user_id: int) -> Fared | None:
        return next((each.outcome for each in self.entries if each.user_id == user_id), None)


class Claim(NamedTuple):
    """A sheet's result, until the opponent answers. The outcome is the claimant's."""

    sheet_id: int
    claimant: int
    opponent: int
    outcome: Fared


# By ladder and user.
Standings = dict[tuple[str, int], Standing]


class Ladder(Queries):
    async def ended(self, game_id: int) -> None:
        """Its players are read later, since its seats may yet be written in this transaction."""
        await self._all(
            f"""INSERT OR IGNORE INTO ladder_results
                (guild_id, kind, at, game_id, parent_id, parent_step)
            SELECT games.guild_id, games.kind, made_at, games.id, parent.id, parent.step
            FROM games JOIN steps ON steps.game_id = games.id AND steps.number = games.step
            LEFT JOIN fixtures ON fixtures.game_id = games.id
            LEFT JOIN games AS parent ON parent.id = campaign_id
            WHERE games.id = ? AND games.noun = 'battle' AND played >= {FEWEST_TURNS}""",
            game_id,
        )

    async def read_ended(self) -> None:
        """Take the players of games that have ended. Call it before any of those is erased."""
        for sql in _READ if await self._value(f"{_UNREAD} LIMIT 1") else ():
            await self._all(sql)

    async def add_table(
        self,
        sheet_id: int,
        now: float,
        sides: Mapping[int, Side],
        winner: Side | None,
        battle: Snapshot | None = None,
    ) -> None:
        """`sides` is by player. `battle` is the one that was taken to the table, if any was."""
        # A correction may have ended the battle by post meanwhile, and a game has one result.
        await self._drop("game_id = ?", battle and battle.game.id)
        # A void result gives up its sheet to this one.
        await self._all("UPDATE ladder_results SET sheet_id = NULL WHERE sheet_id = ?", sheet_id)
        rows = await self._all(
            """INSERT INTO ladder_results
                (guild_id, kind, at, sheet_id, on_table, unread, game_id, parent_id, parent_step)
            SELECT guild_id, game, ?1, id, 1, 0, ?3, ?4, (SELECT step FROM games WHERE id = ?4)
            FROM sheets WHERE id = ?2 RETURNING id, kind""",
            *(now, sheet_id, battle and battle.game.id, battle and battle.parent_id),
        )
        outcomes = {
            side: "won" if side == winner else "lost" if winner else "drew" for side in "AB"
        }
        await self._many(
            """INSERT INTO ladder_entries (result_id, ladder, user_id, side, outcome)
            VALUES (?, ?, ?, ?, ?)""",
            [
                (row["id"], ladder, user_id, side, outcomes[side])
                for row in rows
                for ladder in (row["kind"], OVERALL)
                for user_id, side in sides.items()
            ],
        )

    async def add_claim(self, claim: Claim) -> int:
        return await self._insert("sheet_claims", claim._asdict(), "REPLACE")

    async def claim(self, claim_id: int) -> Claim | None:
        sql = f"SELECT {', '.join(Claim._fields)} FROM sheet_claims WHERE id = ?"
        row = await self._one(sql, claim_id)
        return Claim(**row) if row else None

    async def drop_claim(self, sheet_id: int) -> None:
        await self._all("DELETE FROM sheet_claims WHERE sheet_id = ?", sheet_id)

    async def _many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        await (await self._connection.executemany(sql, rows)).close()

    async def _results(
        self, where: str, *values: object, entries: str = "true"
    ) -> list[LadderResult]:
        """`where` may end with an order and a limit. `entries` chooses among each one's entries."""
        rows = await self._all(
            f"""SELECT id, kind, at, on_table, void FROM ladder_results
            WHERE NOT unread AND {where}""",
            *values,
        )
        results = {row["id"]: LadderResult(**row) for row in rows}
        sql = f"""SELECT result_id, ladder, user_id, side, outcome, {_STANDING}, mu_after
            FROM ladder_entries WHERE result_id IN (SELECT value FROM json_each(?)) AND {entries}"""
        found = await self._connection.execute_fetchall(sql, [json.dumps([*results])])
        for result_id, ladder, user_id, side, outcome, *before, mu_after in found:
            entry = Entry(ladder, user_id, side, outcome, Standing(*before), mu_after)
            results[result_id].entries.append(entry)
        return [*results.values()]

    async def _standings(self, where: str, *values: object) -> Standings:
        sql = f"SELECT ladder, user_id, {_STANDING} FROM ratings WHERE {where}"
        rows = await self._connection.execute_fetchall(sql, values)
        return {(ladder, user_id): Standing(*standing) for ladder, user_id, *standing in rows}

    async def result(self, guild_id: int, result_id: int) -> LadderResult | None:
        return next(iter(await self._results("guild_id = ? AND id = ?", guild_id, result_id)), None)

    async def of_game(self, game_id: int) -> LadderResult | None:
        return next(iter(await self._results("game_id = ?", game_id)), None)

    async def of_sheet(self, sheet_id: int) -> LadderResult | None:
        return next(iter(await self._results("sheet_id = ?", sheet_id)), None)

    async def latest(
        self, guild_id: int, user_id: int | None, skipped: int, most: int
    ) -> list[LadderResult]:
        return await self._results(
            """guild_id = ?1 AND (?2 IS NULL OR id IN (
                SELECT result_id FROM ladder_entries WHERE user_id = ?2
            )) ORDER BY id DESC LIMIT ?3 OFFSET ?4""",
            *(guild_id, user_id, most, skipped),
        )

    async def count_on_tables(self, guild_id: int, user_id: int, since: float) -> int:
        sql = """SELECT count(*) FROM ladder_entries JOIN ladder_results ON id = result_id
            WHERE guild_id = ? AND user_id = ? AND ladder = '' AND on_table AND at > ?"""
        return int(await self._value(sql, guild_id, user_id, since))

    async def is_behind(self, guild_id: int) -> bool:
        sql = "SELECT 1 FROM ladder_results WHERE guild_id = ? AND NOT rated LIMIT 1"
        return bool(await self._value(sql, guild_id))

    async def any_behind(self) -> int | None:
        """A server that has results to rate."""
        sql = "SELECT guild_id FROM ladder_results WHERE NOT rated LIMIT 1"
        guild_id: int | None = await self._value(sql)
        return guild_id

    async def unrated(self, guild_id: int, most: int) -> tuple[list[LadderResult], Standings]:
        """The oldest, with the entries that are still to be rated, and how their players stand."""
        await self.read_ended()
        oldest = "guild_id = ? AND NOT rated ORDER BY id LIMIT ?"
        results = await self._results(oldest, guild_id, most, entries="mu_after IS NULL")
        entries = [each for result in results for each in result.entries]
        return results, await self._standings(
            """guild_id = ? AND ladder IN (SELECT value FROM json_each(?))
            AND user_id IN (SELECT value FROM json_each(?))""",
            guild_id,
            json.dumps([*{each.ladder for each in entries}]),
            json.dumps([*{each.user_id for each in entries}]),
        )

    async def rated(
        self, guild_id: int, results: Sequence[LadderResult], standings: Standings
    ) -> None:
        await self._many(
            f"""UPDATE ladder_entries SET ({_STANDING}, mu_after) = (?, ?, ?, ?, ?, ?)
            WHERE result_id = ? AND ladder = ? AND user_id = ?""",
            [
                (*e.before, e.mu_after, r.id, e.ladder, e.user_id)
                for r in results
                for e in r.entries
            ],
        )
        await self._many(
            "UPDATE ladder_results SET rated = 1 WHERE id = ?", [(each.id,) for each in results]
        )
        await self._many(
            f"REPLACE INTO ratings (guild_id, ladder, user_id, {_STANDING}) VALUES (?{', ?' * 7})",
            [(guild_id, *whose, *standing) for whose, standing in standings.items()],
        )
        if await self._all(
            """DELETE FROM ladder_results WHERE guild_id = ?1 AND rated AND id <= (
                SELECT id FROM ladder_results WHERE guild_id = ?1
                ORDER BY id DESC LIMIT 1 OFFSET ?2) RETURNING id""",
            *(guild_id, MOST_RESULTS),
        ):
            await self._all(
                """DELETE FROM ratings WHERE guild_id = ? AND user_id < 0 AND NOT EXISTS (
                    SELECT 1 FROM ladder_entries AS entry WHERE entry.user_id = ratings.user_id)""",
                guild_id,
            )

    async def set_void(self, result_id: int, void: bool) -> None:
        """Its ladders go back to before it, until it and the later ones are rated again."""
        sql = "UPDATE ladder_results SET void = ? WHERE id = ? RETURNING guild_id, kind"
        (row,) = await self._all(sql, void, result_id)
        since = row["guild_id"], result_id
        undone = """result_id IN (SELECT id FROM ladder_results WHERE guild_id = ?1 AND id >= ?2)
            AND ladder IN (?3, ?4) AND mu_after IS NOT NULL"""
        # Beside min(), SQLite takes the other columns from the same row.
        await self._all(
            f"""REPLACE INTO ratings (guild_id, ladder, user_id, {_STANDING})
            SELECT ?1, ladder, user_id, {_STANDING} FROM (
                SELECT *, min(result_id) FROM ladder_entries WHERE {undone}
                GROUP BY ladder, user_id)""",
            *(*since, row["kind"], OVERALL),
        )
        sql = f"UPDATE ladder_entries SET mu_after = NULL WHERE {undone}"
        await self._all(sql, *since, row["kind"], OVERALL)
        await self._all(
            "UPDATE ladder_results SET rated = 0 WHERE guild_id = ? AND id >= ?", *since
        )

    async def rewound(self, parent_id: int, step: int) -> None:
        """The battles that it fought after that step have now never been fought."""
        await self._drop("parent_id = ? AND parent_step > ?", parent_id, step)

    async def _drop(self, where: str, *values: object) -> None:
        await self.read_ended()
        for result in await self._results(where, *values):
            await self.set_void(result.id, True)
            await self._all("DELETE FROM ladder_results WHERE id = ?", result.id)

    async def forget(self, user_id: int) -> None:
        """A number that is nobody's takes their place, so that no other rating changes."""
        await self.read_ended()
        nobody = min(0, await self._value("SELECT min(user_id) FROM ladder_entries") or 0) - 1
        await self._all("UPDATE ladder_entries SET user_id = ? WHERE user_id = ?", nobody, user_id)
        await self._all(
            """UPDATE OR REPLACE ratings SET user_id = ?1 WHERE user_id = ?2
            AND EXISTS (SELECT 1 FROM ladder_entries AS entry WHERE entry.user_id = ?1)""",
            *(nobody, user_id),
        )
        await self._all("DELETE FROM ratings WHERE user_id = ?", user_id)
        await self._all("DELETE FROM sheet_claims WHERE ? IN (claimant, opponent)", user_id)

    async def standings(self, guild_id: int, ladder: str) -> dict[int, Standing]:
        where = "guild_id = ? AND ladder = ? AND user_id > 0 AND won + lost + drew"
        found = await self._standings(where, guild_id, ladder)
        return {user_id: standing for (_, user_id), standing in found.items()}

    async def ladders(self, guild_id: int) -> list[str]:
        """Those that have anyone on them."""
        sql = """SELECT DISTINCT ladder FROM ratings
            WHERE guild_id = ? AND user_id > 0 AND won + lost + drew ORDER BY ladder"""
        return [row["ladder"] for row in await self._all(sql, guild_id)]
