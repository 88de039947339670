"""A database of each released format still opens whole, and its battles can be played on.

`format-N.sql.gz` is a dump of one. Formats 2 and 3 have a battle of each game under way in server
1, and one of all else in server 2. Format 4 has a club. No dump or export is ever made again.
"""

import gzip
import sqlite3
from contextlib import closing

import pytest

from bot.archive.export import FORMAT, read_export
from bot.archive.verify import verify
from bot.features.battles import lookups
from bot.features.battles.presenter import with_battles
from bot.features.campaigns.presenter import with_campaigns
from bot.features.club.ladder import ladder
from bot.features.leagues.presenter import with_leagues
from bot.features.orders import replies
from bot.features.running import players
from bot.referee import drafts
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.database import open_store
from bot.store.migrations import MIGRATIONS
from rules.catalogue import rulesets
from rules.league.standings import table
from tests.bot.harness import Threads, query, settled
from tests.recorded.record import FOLDER

RELEASED = (2, 3)


def restored(version, folder):
    dump = gzip.decompress((FOLDER / f"format-{version}.sql.gz").read_bytes()).decode()
    with closing(sqlite3.connect(folder / "old.db")) as connection:
        connection.executescript(dump)
    return folder / "old.db"


@pytest.mark.parametrize("version", RELEASED)
async def test_a_released_database_plays_on(version, tmp_path):
    path = restored(version, tmp_path)
    games = query(path, "SELECT channel_id, step FROM games WHERE guild_id = 1")
    assert len(games) >= 4
    async with open_store(path) as store:
        referee = with_battles(Referee(store, Threads(), rulesets()))
        for channel, step in games:
            ann, bob = Asker(1, channel, 101), Asker(1, channel, 102)
            saved = await drafts.show(referee, ann)
            assert saved.draft.text and saved.draft.ready
            assert (await replies.previewed(referee, saved)).files
            for turn in range(1, saved.snapshot.step.played + 1):
                assert "Score" in (await lookups.report(referee, bob, turn)).text
            await drafts.set_ready(referee, bob, True)
            await settled(referee)
            after = (await referee.look(ann)).step
            assert (after.number, after.orders["A"]) == (step + 1, saved.draft.text)


async def test_a_stored_club_keeps_its_ladder_and_plays_on_its_league_and_its_war(tmp_path):
    path = restored(4, tmp_path)
    cup, _, thread, war = query(path, "SELECT guild_id, channel_id FROM games ORDER BY id")
    ann, bob, cat, dan = query(path, "SELECT user_id FROM seats WHERE game_id = 1 ORDER BY number")
    async with open_store(path) as store:
        referee = with_leagues(with_campaigns(Referee(store, Threads(), rulesets())))
        rungs = (await ladder(referee, Asker(*cup, *ann))).text
        assert 0 < rungs.index(f"<@{bob[0]}>") < rungs.index(f"<@{dan[0]}>")

        await players.concede(referee, Asker(*thread, *ann))
        await settled(referee)
        league = referee.position(await referee.look(Asker(*cup, *ann))).state()
        assert [row.points for row in table(league)] == [2, 2, 0, 0]

        async def board():
            return referee.position(await referee.look(Asker(*war, *ann))).state().board

        assert [pact.kind for pact in (await board()).pacts] == ["alliance"]
        for each in (bob, cat):
            await drafts.set_ready(referee, Asker(*war, *each), True)
        await settled(referee)
        # Ann had posted her notice.
        assert not (await board()).pacts and "Northwatch" in (await board()).owners


async def test_a_new_database_has_the_schema_of_an_upgraded_one(tmp_path):
    schemas = []
    for path in (restored(2, tmp_path), tmp_path / "new.db"):
        async with open_store(path):
            rows = query(path, "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        assert query(path, "PRAGMA user_version") == [(max(MIGRATIONS),)]
        schemas.append({name: "".join(sql.split()) for name, sql in rows})
    assert schemas[0] == schemas[1]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_released_export_verifies(version):
    export = read_export((FOLDER / f"export-{version}.json.gz").read_bytes())
    verdict = verify(export, rulesets())
    assert verdict.tampered is None and verdict.dice and export.log
    assert verdict.replayed + len(verdict.dice_only) == len(export.steps) - 1
