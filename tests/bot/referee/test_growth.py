"""Whatever a user repeats, the database levels off."""

import sqlite3
from contextlib import closing
from itertools import count

import pytest

from bot.features.privacy import forgetting
from bot.referee.requests import consent
from bot.referee.upkeep import tidying
from bot.store import erasure
from bot.store import tidying as spent
from bot.store.database import open_store
from bot.store.migrations import MIGRATIONS
from bot.store.owner import APPLICATION
from bot.store.tables import fleets, house_rules, ladder, outbox, proposals, saved_rolls, sheets
from rules.house.theatres.reading import EXAMPLE
from tests.bot.campaigning import AtWar, no_charts, seeded  # noqa: F401
from tests.bot.features.running.test_rights import press
from tests.bot.harness import query

# The limits are lowered to this, so that a few rounds reach them.
FEW = 2
OWN_KEYS = ("heartbeat", "commands", "command ids", APPLICATION)


class Repeater(AtWar):
    def __init__(self, club, referee, path):
        super().__init__(club, referee)
        self.path, self.numbers = path, count(21)
        self.boss = self.guild.member("Boss", manager=True)

    async def do(self, member, command, /, confirm=False, **options):
        reply = await self.within(self.club.channel, member, command, **options)
        return await self.press(member, reply, next(iter(reply.buttons))) if confirm else reply

    async def open(self, **options):
        return await self.do(self.ann, "battle new", ruleset="ancient", **options)

    async def end(self):
        await self.do(self.ann, "gm end", confirm=True)

    async def give_up(self):
        await self.do(self.ann, "battle concede", confirm=True)

    async def house(self):
        text = f'game = "ancient"\nclasses.trireme.crew = {next(self.numbers)}'
        assert (
            "was 20"
            in (await self.do(self.boss, "house upload", file=("h.toml", text.encode()))).text
        )

    async def chores(self):
        await self.wait(0)

    def rows(self):
        names = query(self.path, "SELECT name FROM sqlite_master WHERE type = 'table'")
        counts = {name: query(self.path, f"SELECT count(*) FROM {name}")[0][0] for (name,) in names}
        # The bot writes these once, in its own time after it connects.
        counts["meta"] -= sum(
            key in OWN_KEYS for (key,) in query(self.path, "SELECT key FROM meta")
        )
        return {name: rows for name, rows in counts.items() if rows and name != "sqlite_sequence"}

    def bytes(self):
        sql = """SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        return query(self.path, sql)[0][0]


@pytest.fixture
def user(no_charts, hourglass, club, referee, tmp_path):  # noqa: F811
    return Repeater(club, referee, tmp_path / "navarch.db")


async def lobby_called_off(u):
    await u.house()
    await u.open(points=400)
    await u.end()


async def house_form_sent(u):
    opened = await u.boss.command(u.club.channel, "house table", ruleset="ancient", table="dolphin")
    assert (
        "Not saved" in (await u.boss.submit(opened.form, "1-6: sunk" + " " * next(u.numbers))).text
    )


async def chart_saved_and_a_faction_renamed(u):
    text = f"{EXAMPLE}# {(number := next(u.numbers))}"
    await u.do(u.boss, "house chart", confirm=True, file=("sea.txt", text.encode()))
    if not u.told("Join"):
        await u.do(u.ann, "campaign new", ruleset="ancient", chart="The Bitter Sea")
    said = await u.do(u.ann, "campaign join", faction_name=f"Realm {number}")
    assert f"Realm {number}" in said.text


async def lobby_left(u):
    await u.open()
    await u.do(u.ann, "battle leave")


async def lobby_gives_way(u):
    await u.open()
    await u.wait(8 * 24)


async def lobby_deleted(u):
    await u.house()
    await u.open()
    await u.do(u.ann, "gm delete", confirm=True)


async def lobby_whose_last_post_is_barred(u):
    u.club.channel = channel = u.guild.channel()
    await u.open()
    channel.permissions.view_channel = False
    await u.end()


async def ended_unplayed(u):
    await u.open(opponent="computer")
    await u.end()


async def conceded_unplayed(u):
    await u.open()
    await u.do(u.bob, "battle join")
    await u.give_up()


async def lesson_left(u):
    await u.do(u.ann, "learn", ruleset="ancient")
    await u.do(u.ann, "battle leave")


async def played_and_deleted(u):
    await u.open(opponent="computer")
    await u.do(u.ann, "orders", text="all hold", ready=True)
    await u.give_up()
    await u.do(u.ann, "gm delete", confirm=True)


async def campaign_called_off(u):
    await u.do(u.ann, "campaign new", ruleset="ancient")
    await u.end()


async def campaign_left_unplayed(u):
    await u.declare(players=1)
    await u.do(u.ann, "campaign leave")


async def league_called_off(u):
    await u.do(u.ann, "league new", ruleset="ancient")
    await u.do(u.bob, "league join")
    await u.do(u.ann, "league end", confirm=True)


async def seat_taken_and_left(u):
    await u.open(seats=2)
    await u.do(u.bob, "battle join")
    await u.do(u.bob, "battle leave")


async def orders_posted_and_withdrawn(u):
    await u.open()
    await u.do(u.bob, "battle join")
    await u.do(u.ann, "orders", text=f"A1 hold; nonsense {next(u.numbers)}")
    await u.do(u.ann, "ready")
    await u.do(u.ann, "ready", until="contact")
    await u.do(u.ann, "unready")


async def away_and_back(u):
    await u.open(opponent="computer", deadline="2d")
    await u.do(u.ann, "time away", length="3 days")
    await u.do(u.ann, "time back")


async def away_and_back_with_posts_barred(u):
    await away_and_back(u)
    u.club.channel.permissions.send_messages = False


async def requests_refused(u):
    await u.open(deadline="2d")
    await u.do(u.bob, "battle join")
    await u.do(u.ann, "time extend", by="1h")
    if "Refuse" in u.last.buttons:
        await u.press(u.bob, u.last, "Refuse")


async def paused_and_resumed(u):
    await u.open(opponent="computer", deadline="2d")
    await u.do(u.ann, "time pause", length="1h")
    await u.do(u.ann, "gm resume")


async def played_and_rewound(u):
    await u.open(opponent="computer")
    if len(query(u.path, "SELECT * FROM steps")) < 3:
        await u.do(u.ann, "orders", text="all hold", ready=True)
    await u.do(u.ann, "gm rewind")


async def fleet_saved_shared_and_deleted(u):
    await u.do(u.ann, "fleet new", name="Rome", ruleset="ancient", ships="200 triremes")
    await u.do(u.ann, "fleet share", fleet="Rome")
    await u.do(u.ann, "fleet delete", fleet="Rome", confirm=True)


async def fleet_shared_in_new_servers(u):
    await u.do(u.ann, "fleet new", name="Rome", ruleset="ancient", ships="trireme")
    guild = u.club.server.new_guild()
    there = guild.member("Ann")
    there.id = u.ann.id
    await there.command(guild.channel(), "fleet share", fleet="Rome")


async def sheet_marked(u):
    await u.do(u.ann, "sheet new", game="ancient", ships="trireme")
    await u.do(u.ann, "sheet end-turn")


async def sheet_closed(u):
    await sheet_marked(u)
    await u.do(u.ann, "sheet close")


async def sheet_won(u):
    await u.do(u.ann, "sheet new", game="ancient", invite=u.bob)
    await u.press(u.bob, await u.do(u.ann, "sheet close", winner="me"), "Confirm")


async def sheet_left_to_another(u):
    u.club.channel = u.guild.channel()
    await u.do(u.ann, "sheet new", game="ancient", ships="trireme", invite=u.bob)
    await u.do(u.ann, "forget-me", confirm=True)


async def rolled(u):
    await u.do(u.ann, "resolve", procedure="ancient ram")


async def server_joined_and_left(u):
    guild = u.club.server.new_guild()
    await guild.member("Dan").command(guild.channel(), "battle new", ruleset="ancient")
    await u.quiet()
    guild.remove_bot()
    await u.club.server.until(lambda: query(u.path, "SELECT * FROM departures"))
    await u.wait(31 * 24)
    await forgetting.forget_servers(u.referee)


LOOPS = (
    chart_saved_and_a_faction_renamed,
    *(lobby_called_off, lobby_left, lobby_gives_way, lobby_deleted, house_form_sent),
    *(lobby_whose_last_post_is_barred, ended_unplayed, conceded_unplayed, lesson_left),
    *(played_and_deleted, campaign_called_off, campaign_left_unplayed, seat_taken_and_left),
    *(orders_posted_and_withdrawn, away_and_back, away_and_back_with_posts_barred),
    *(requests_refused, paused_and_resumed, played_and_rewound),
    *(fleet_saved_shared_and_deleted, fleet_shared_in_new_servers),
    *(sheet_won, league_called_off),
    *(sheet_marked, sheet_closed, sheet_left_to_another, rolled, server_joined_and_left),
)


@pytest.mark.parametrize("loop", LOOPS)
async def test_a_loop_levels_off(user, loop, monkeypatch):
    for module, limits in {
        spent: "UNPLAYED_KEPT",
        outbox: "MOST_WAITING",
        consent: "MOST_ACTS MOST_MOTIONS",
        sheets: "MOST_UNDONE _CLOSED_HERE",
        saved_rolls: "MOST_ROLLS_KEPT",
        fleets: "MOST_SHARES",
        house_rules: "MOST_DRAFTS",
        erasure: "MOST_INHERITED",
        proposals: "MOST_KEPT",
        ladder: "MOST_RESULTS",
    }.items():
        for limit in limits.split():
            monkeypatch.setattr(module, limit, FEW)
    sizes = []
    for _ in range(2):
        for _ in range(FEW + 1):
            await loop(user)
        await user.chores()
        sizes.append((user.rows(), user.bytes()))
    (rows, size), (rows_later, size_later) = sizes
    assert rows.keys() - {"meta"} or query(user.path, "SELECT * FROM sqlite_sequence")
    assert rows_later == rows
    assert size_later <= size + 2 * 4096


async def test_a_lobby_goes_only_after_its_last_post_and_its_buttons_say_so(user):
    await user.open()
    post = user.last
    join = next(iter(post.buttons))
    old = post.buttons[join].custom_id
    async with user.referee.store.write() as transaction:
        await transaction.games.set_status(1, "closed")
        await transaction.outbox.revise(1, 0)
        await transaction.tidying.tidy(10)
        assert await transaction.games.snapshot(1)
    user.referee.changed(1)
    await user.quiet()
    await user.chores()
    assert not user.rows() and join not in post.buttons
    assert "no longer kept" in (await press(user.bob, user.channel, old)).text


async def test_a_played_battle_stays_whole_and_the_record_counts_those_that_go(user, monkeypatch):
    monkeypatch.setattr(spent, "UNPLAYED_KEPT", 1)
    await user.open()
    await user.do(user.bob, "battle join")
    await user.play()
    await user.give_up()
    export = (await user.do(user.ann, "battle export")).files
    user.club.channel = user.guild.channel()
    for _ in range(3):
        await conceded_unplayed(user)
    await user.chores()
    assert query(user.path, "SELECT id FROM games ORDER BY id") == [(1,), (4,)]
    assert "won 4, lost 0" in (await user.do(user.bob, "battle record")).text
    user.club.channel = user.channel
    await lobby_left(user)
    await user.chores()
    assert "It is over, after 1 turn" in (await user.do(user.ann, "gm delete")).text
    assert export and (await user.do(user.ann, "battle export")).files == export


@pytest.mark.parametrize("limit", ["MOST_BYTES_MADE", "MOST_BYTES_IN_A_SERVER"])
async def test_finished_battles_fill_an_allowance_that_deleting_frees(user, monkeypatch, limit):
    await user.open(opponent="computer")
    await user.do(user.ann, "orders", text="all hold", ready=True)
    await user.chores()
    ((weight,),) = query(user.path, "SELECT bytes FROM weights")
    assert weight > query(user.path, "SELECT sum(length(state)) FROM steps")[0][0]
    monkeypatch.setattr(tidying, limit, weight)
    assert "MB" in (await user.do(user.ann, "gm rewind")).text
    await user.give_up()
    assert "/gm delete frees" in (await user.open()).text
    another = await user.within(user.guild.channel(), user.bob, "battle new", ruleset="ancient")
    assert ("MB" in another.text) == (limit == "MOST_BYTES_IN_A_SERVER")
    await user.do(user.ann, "gm delete", confirm=True)
    await user.open()
    assert (await user.look()).game.status == "lobby"


async def test_a_released_database_is_swept_a_little_at_a_time(tmp_path):
    path = tmp_path / "old.db"
    with closing(sqlite3.connect(path)) as old, old:
        for statement in (*MIGRATIONS[2], "PRAGMA user_version = 2"):
            old.execute(statement)
        for game in range(1, 10):
            old.execute("INSERT INTO books VALUES (?, '{}')", [game])
            old.execute(
                """INSERT INTO games (guild_id, channel_id, kind, name, master_id, status, secret,
                book_hash, billing) VALUES (1, 1, 'ancient', '', 7, ?, '', ?, '{}')""",
                ["lobby" if game == 1 else "closed", game],
            )
            old.execute("INSERT INTO results VALUES (1, 7, 'ancient', 'won', 1)")
            old.execute(
                """INSERT INTO outbox (game_id, kind, step, text, shown)
                VALUES (1, 'notice', 0, '', 1)"""
            )
    async with open_store(path) as store, store.write() as transaction:
        await transaction.tidying.tidy(3)
        assert await transaction.tidying.maker(6) and not await transaction.tidying.maker(7)
        while await transaction.tidying.tidy(3) or await transaction.outbox.drop_delivered(3):
            pass
        assert len(await transaction.history.finishes(1)) == 9
    for table, rows in {"games": 1, "books": 1, "results": 1, "outbox": 0}.items():
        assert query(path, f"SELECT count(*) FROM {table}") == [(rows,)]
