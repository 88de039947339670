import sqlite3
from contextlib import closing

import pytest

from tests.bot.features.battles.test_archive import concede
from tests.bot.harness import Club, query, running_bot, settled

DAY = 24 * 3600


@pytest.fixture
def path(tmp_path):
    return tmp_path / "navarch.db"


def tables_naming(path, number):
    with closing(sqlite3.connect(path)) as connection:
        return {line.split('"')[1] for line in connection.iterdump() if str(number) in line}


async def leave_traces(club):
    """Ann ends one battle, runs another, and keeps a fleet, a sheet, a roll and a setting."""
    ann, channel = club.ann, club.channel
    await club.begin()
    await concede(club, club.bob)
    live = Club(club.server)
    live.ann, live.bob = ann, club.bob
    await live.begin()
    await live.ask(ann, "gm extend", by="1 day")
    await live.ask(ann, "gm resolve")
    await club.ask(ann, "fleet new", name="Rome", ruleset="ancient", ships="2 triremes")
    await ann.command(channel, "fleet share", fleet="Rome")
    await ann.command(channel, "sheet new", game="ancient", ships="trireme", invite=club.bob)
    await ann.dm_command("sheet new", game="ancient", ships="trireme")
    await ann.command(channel, "roll", dice="2d6")
    await club.ask(ann, "time reminders", by="dm")
    return live


async def test_a_player_who_asks_is_forgotten_and_the_others_play_on(club, bot, referee, path):
    live = await leave_traces(club)
    before = tables_naming(path, club.ann.id)
    offer = await club.ann.dm_command("forget-me")
    assert "leave 1 game" in offer.content and tables_naming(path, club.ann.id) == before
    assert before >= {"games", "seats", "acts", "motions", "fleets", "sheets", "slips"}
    await club.ann.click(offer, "Delete my data")
    assert offer.content == "Your data is deleted."
    assert tables_naming(path, club.ann.id) == {"allegiances", "leavers", "masters"}
    await live.channel.next_message(lambda message: "takes the role" in message.content)
    assert "nobody sits on both" in (await live.ask(club.ann, "battle join", side="B")).content
    assert query(path, "SELECT user_id FROM sheets") == [(club.bob.id,)]
    assert "won 0, lost 1" in (await club.ask(club.bob, "battle record")).content

    await live.ask(club.bob, "battle start")
    await live.ask(club.bob, "orders", text="all hold", ready=True)
    await live.post(1)
    await concede(live, club.bob)
    await settled(referee)
    await bot.retention.sweep()
    assert tables_naming(path, club.ann.id) == set()


async def test_a_servers_data_goes_30_days_after_the_bot_does(club, bot, referee, path):
    await leave_traces(club)
    other = club.server.new_guild()
    await other.member("Dan").command(other.channel(), "battle new", ruleset="medieval")
    guild, now = club.channel.guild, referee.clock()
    guild.remove_bot()
    await club.server.until(lambda: query(path, "SELECT * FROM departures"))
    referee.clock = lambda: now + 29 * DAY
    await bot.retention.sweep()
    assert "games" in tables_naming(path, guild.id)
    referee.clock = lambda: now + 31 * DAY
    await bot.retention.sweep()
    assert tables_naming(path, guild.id) | tables_naming(path, club.channel.id) == set()
    assert query(path, "SELECT kind FROM games") == [("medieval",)]
    assert query(path, "SELECT count(*) FROM books") == [(1,)]
    # A fleet is its player's, in every server.
    assert query(path, "SELECT name FROM fleets") == [("Rome",)]


async def test_comings_and_goings_while_the_bot_was_down_are_caught_up(club, bot, referee, path):
    await club.begin()
    guild_id = club.channel.guild.id
    async with referee.store.write() as transaction:
        await transaction.erasure.roll_call([], now=0)
    assert query(path, "SELECT * FROM departures") == [(guild_id, 0)]
    await bot.retention.sweep()
    assert query(path, "SELECT * FROM departures") == []
    assert query(path, "SELECT guild_id FROM games") == [(guild_id,)]


def files_holding(path, text):
    files = [path, path.with_name(f"{path.name}-wal")]
    return [file.name for file in files if text.encode() in file.read_bytes()]


@pytest.mark.parametrize("backing_up", [False, True])
async def test_what_is_forgotten_leaves_the_files_too(club, referee, path, backing_up):
    await club.ask(club.ann, "fleet new", name="Zanzibar", ruleset="ancient", ships="2 triremes")
    assert files_holding(path, "Zanzibar")
    offer = await club.ann.dm_command("forget-me")
    with closing(sqlite3.connect(path)) as reader:
        if backing_up:
            reader.execute("BEGIN").execute("SELECT * FROM fleets").fetchall()
        await club.ann.click(offer, "Delete my data")
    assert offer.content == "Your data is deleted."
    if backing_up:
        for chore in referee.chores:
            await chore()
    assert files_holding(path, "Zanzibar") == []


@pytest.mark.parametrize("url", [None, "https://example.org/privacy"])
async def test_help_tells_what_is_kept_and_links_the_hosts_policy(discord_, referee, url):
    discord_.portal["privacy_policy_url"] = url
    async with running_bot(discord_, referee):
        ann = Club(discord_).ann
        offer, page = await ann.dm_command("forget-me"), await ann.dm_command("help")
        for reply in (offer, page):
            assert (f"Privacy policy: <{url}>" in reply.text) == bool(url)
        await ann.select(page, ["privacy"])
        assert "I keep your Discord id" in page.text and "/forget-me" in page.text
