"""`/club ladder`, and what counts on it."""

import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from openskill.models import PlackettLuce

from bot.features.privacy import forgetting
from bot.features.table.sheet import results
from bot.referee import ratings
from bot.store.migrations import MIGRATIONS
from bot.store.tables import ladder as stored
from tests.bot.campaigning import ONE_BATTLE, no_charts, seeded, war  # noqa: F401
from tests.bot.harness import query

TABLES = ("ladder_results", "ladder_entries", "ratings", "punctuality", "lapses", "sheet_claims")


@pytest.fixture
def rows(tmp_path):
    def read():
        found = {name: query(tmp_path / "navarch.db", f"SELECT * FROM {name}") for name in TABLES}
        return {name: each for name, each in found.items() if each}

    return read


async def confirmed(postal, member, command, place=None, **options):
    reply = await member.command(place or postal.club.channel, command, **options)
    return await postal.press(member, reply, next(iter(reply.buttons)))


async def play(postal, turns, *members, place=None):
    for _ in range(turns):
        for member in members or (postal.ann, postal.bob):
            await member.command(place or postal.club.channel, "ready")
        await postal.quiet()


async def claim(postal, winner="me", by=None, against=None):
    by, channel = by or postal.ann, postal.club.channel
    await by.command(channel, "sheet new", game="medieval", invite=against or postal.bob)
    return await by.command(channel, "sheet close", winner=winner)


async def on_a_table(postal, winner, loser):
    return await loser.click(await claim(postal, "me", winner, loser), "Confirm")


async def test_a_battle_counts_and_its_last_post_shows_the_change(postal):
    ann, bob = postal.ann, postal.bob
    await postal.begin()
    await play(postal, 3)
    await confirmed(postal, bob, "battle concede")
    # One win between newcomers moves openskill's mean by 2.635.
    assert f"ancient: {ann.mention} 1605? (+105) · {bob.mention} 1395? (−105)" in postal.last.text
    await confirmed(postal, ann, "gm delete")
    for game in (None, "ancient"):
        told = await postal.says(bob, "club ladder", game=game)
        assert f"{ann.mention} **1605**? · won 1, lost 0 · reliability 100% of 3" in told
    assert "Nobody is rated" in await postal.says(bob, "club ladder", game="medieval")


@pytest.mark.parametrize("why", ["short", "computer", "altered", "ended"])
async def test_what_does_not_count(postal, rows, why):
    ann, bob, boss = postal.ann, postal.bob, postal.guild.member("Boss", manager=True)
    await postal.begin(opponent="computer" if why == "computer" else None, deadline="24h")
    await play(postal, 2 if why == "short" else 3)
    if why == "altered":
        await postal.says(boss, "gm rewind")
        await confirmed(postal, bob, "battle leave")
        await postal.says(bob := boss, "battle join")
        await play(postal, 1, ann, boss)
        assert (await postal.look()).game.altered
    if why == "ended":
        await confirmed(postal, boss, "gm end")
    else:
        await confirmed(postal, ann if why == "computer" else bob, "battle concede")
    assert not (await postal.look()).game.live and not postal.told("Ladder")
    assert "Nobody is rated" in await postal.says(ann, "club ladder")
    assert ("punctuality" in rows()) == (why != "computer")


async def test_leaving_saves_no_rating_and_an_upgrade_rates_stored_battles(postal, tmp_path):
    await postal.begin()
    await play(postal, 3)
    await confirmed(postal, postal.bob, "battle leave")
    await postal.says(postal.cat, "battle join")
    await confirmed(postal, postal.cat, "battle concede")
    told = await postal.says(postal.ann, "club ladder")
    assert f"{postal.bob.mention} **1395**?" in told
    (upgrade,) = (sql for sql in MIGRATIONS[4] if sql.startswith("INSERT INTO ladder_results"))
    with closing(sqlite3.connect(tmp_path / "navarch.db")) as database, database:
        for table in TABLES[:3]:
            database.execute(f"DELETE FROM {table}")
        database.execute(upgrade)
    assert await postal.says(postal.ann, "club ladder") == told


async def test_reliability_is_the_share_of_deadlines_kept(postal):
    ann, bob = postal.ann, postal.bob
    await postal.umpired(deadline="24h")
    await play(postal, 2)
    await play(postal, 1, ann)
    await postal.wait(24)
    assert "66% of 3" in await postal.says(bob, "club ladder")
    await postal.says(postal.cat, "gm rewind")
    assert "100% of 2" in await postal.says(bob, "club ladder")
    await postal.says(bob, "time away", length="5 days")
    await postal.says(ann, "ready")
    await postal.wait(24)
    assert "100% of 2" in await postal.says(bob, "club ladder")


async def test_a_table_game_counts_once_the_opponent_confirms(postal):
    ann, bob, channel = postal.ann, postal.bob, postal.club.channel
    post = await claim(postal)
    assert not post.ephemeral and f"{ann.mention} beat {bob.mention}" in post.text
    await channel.next_message(lambda message: bob.id in message.pings)
    for other in (ann, postal.cat):
        assert "to answer" in (await other.click(post, "Confirm")).text
    await bob.click(post, "Reject")
    assert "Nobody is rated" in await postal.says(ann, "club ladder")
    await bob.click(post, "Reopen")
    withdrawn = await bob.command(channel, "sheet close", winner="draw")
    await ann.click(post, "Reopen")
    assert "reopened" in (await ann.click(withdrawn, "Confirm")).text
    again = await bob.command(channel, "sheet close", winner="me")
    await ann.click(again, "Confirm")
    assert f"medieval: {bob.mention} 1605? (+105)" in again.text and not again.buttons
    await bob.click(post, "Reopen")
    assert "already" in (await bob.command(channel, "sheet close", winner="me")).messages[-1].text
    assert "medieval on a table" in await postal.says(ann, "club results", player=bob)


async def test_a_winner_is_read_as_people_type_it(postal):
    ann, bob, cat, channel = postal.ann, postal.bob, postal.cat, postal.club.channel
    won, lost = f"{ann.mention} beat {bob.mention}", f"{bob.mention} beat {ann.mention}"
    typed = {"I won": won, "side b": lost, "A": won, bob.mention: lost, "Tie.": "drew with"}
    for winner, told in typed.items():
        assert told in (await claim(postal, winner)).text

    async def close(**options):
        return (await ann.command(channel, "sheet close", **options)).messages[-1].text

    assert "cannot tell" in (await claim(postal, cat.mention)).messages[-1].text
    await ann.command(channel, "sheet invite", player=cat)
    assert "who you played" in await close(winner="me")
    assert "Give winner" in await close(opponent=cat)
    assert f"{cat.mention} beat {ann.mention}" in await close(winner="opponent", opponent=cat)


async def test_table_results_have_a_daily_limit(postal, monkeypatch):
    monkeypatch.setattr(results, "MOST_A_DAY", 1)
    await on_a_table(postal, postal.ann, postal.bob)
    assert "in 24 hours" in (await claim(postal, by=postal.cat)).messages[-1].text
    await postal.wait(25)
    reply = await postal.cat.command(postal.club.channel, "sheet close", winner="me")
    assert "Confirm" in reply.buttons


async def test_a_void_result_drops_out(postal):
    ann, bob, channel = postal.ann, postal.bob, postal.club.channel
    boss = postal.guild.member("Boss", manager=True)
    await on_a_table(postal, ann, boss)
    await on_a_table(postal, bob, ann)
    before = await postal.says(ann, "club ladder")

    async def void(member, result, **options):
        return (await member.command(channel, "club void", result=result, **options)).messages[-1]

    assert "Manage Server" in (await void(ann, 2)).text
    assert "another manager" in (await void(boss, 1)).text
    abroad = postal.club.server.new_guild()
    reply = await abroad.member("Dan", manager=True).command(
        abroad.channel(), "club void", result=1
    )
    assert "no result 1" in reply.messages[-1].text
    other = postal.guild.member("Eve", manager=True)
    assert not (await void(other, 1)).ephemeral
    after = await postal.says(ann, "club ladder")
    assert re.findall(r"\*\*(\d+)\*\*", after) == ["1605", "1395"] and boss.mention not in after
    await void(other, 1, undo=True)
    assert await postal.says(ann, "club ladder") == before


async def a_sheet(transaction, channel_id, game):
    sheet = SimpleNamespace(game=game, state="", figures="")
    return await transaction.sheets.add(1, channel_id, 1, "", sheet, False)


async def test_ratings_are_openskills_from_the_results_that_stand(store, monkeypatch):
    monkeypatch.setattr(ratings, "_AT_ONCE", 7)
    monkeypatch.setattr(stored, "MOST_RESULTS", 25)
    chance, model, played, games = Random(1), PlackettLuce(), {}, ("ancient", "medieval")
    async with store.write() as transaction:
        sheets = {game: await a_sheet(transaction, n, game) for n, game in enumerate(games)}
    for number in range(1, 61):
        game, winner = chance.choice(games), chance.choice(["A", "B", None])
        one, other = chance.sample(range(1, 7), 2)
        played[number] = game, one, other, winner
        async with store.write() as transaction:
            await transaction.ladder.add_table(sheets[game], 0, {one: "A", other: "B"}, winner)
            if number % 3 == 0:
                await transaction.ladder.set_void(void := chance.choice([*played][-12:]), True)
                del played[void]
        if chance.random() < 0.3:
            await ratings.catch_up(store, 1)
    await ratings.catch_up(store, 1)
    for ladder in (*games, stored.OVERALL):
        expected = defaultdict(model.rating)
        for game, one, other, winner in played.values():
            if ladder in (game, stored.OVERALL):
                ranks = [1 + (winner == "B"), 1 + (winner == "A")]
                (expected[one],), (expected[other],) = model.rate(
                    [[expected[one]], [expected[other]]], ranks=ranks
                )
        async with store.read() as transaction:
            found = await transaction.ladder.standings(1, ladder)
            assert len(await transaction.ladder.latest(1, None, 0, 99)) == 25
        assert {user: each.mu for user, each in found.items()} == pytest.approx(
            {user: each.mu for user, each in expected.items()}
        )


async def test_a_battle_has_one_result_on_the_ladder(store):
    battle = SimpleNamespace(game=SimpleNamespace(id=1), parent_id=None)
    for channel_id, winner in enumerate("AB"):
        async with store.write() as transaction:
            sheet_id = await a_sheet(transaction, channel_id, "ancient")
            await transaction.ladder.add_table(sheet_id, 0, {1: "A", 2: "B"}, winner, battle)
            told = await ratings.after_table(transaction, 1, sheet_id)
    assert "ancient: <@2> 1605? (+105) · <@1> 1395? (−105)" in told


async def test_one_write_does_not_rate_a_long_backlog(store, monkeypatch):
    monkeypatch.setattr(ratings, "_AT_ONCE", 2)
    async with store.write() as transaction:
        sheet_id = await a_sheet(transaction, 1, "ancient")
        for _ in range(3):
            await transaction.ladder.add_table(sheet_id, 0, {1: "A", 2: "B"}, "A")
        assert "being worked out" in await ratings.after_table(transaction, 1, sheet_id)
        assert (await transaction.ladder.standings(1, "ancient"))[1].won == 2
    await ratings.keep_up(store)
    async with store.read() as transaction:
        assert (await transaction.ladder.standings(1, "ancient"))[1].won == 3


async def test_a_rating_is_provisional_for_five_results(postal):
    for number in range(5):
        assert "**1.**" not in await postal.says(postal.ann, "club ladder"), number
        await on_a_table(postal, postal.ann, postal.bob)
    await on_a_table(postal, postal.cat, postal.ann)
    lines = (await postal.says(postal.ann, "club ladder")).split("\n")
    assert lines[1].startswith(f"**1.** {postal.ann.mention}")
    assert lines[3].startswith(postal.cat.mention) and "**?" in lines[3]


async def test_a_campaigns_battle_counts_until_its_season_is_rewound(war):  # noqa: F811
    await war.declare()
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    await play(war, 3, place=thread)
    await war.concede(thread, war.bob)
    assert f"{war.ann.mention} 1605? (+105)" in thread.messages[-1].text
    await war.says(war.guild.member("Boss", manager=True), "gm rewind")
    assert "Nobody is rated" in await war.says(war.ann, "club ladder")


async def test_a_campaigns_battle_on_a_table_counts(war):  # noqa: F811
    await war.declare()
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    await war.press(war.ann, war.last, "Fight on a table")
    await war.press(war.bob, thread.messages[-1], "Agree")
    early = await war.within(thread, war.ann, "sheet close", winner="me")
    assert "stays open" in early.messages[-1].text
    await war.within(thread, war.ann, "campaign result", winner="B")
    await war.press(war.bob, thread.messages[-1], "Confirm")
    assert f"{war.bob.mention} 1605? (+105)" in thread.messages[-1].text
    told = await war.says(war.ann, "club results")
    assert f"{war.bob.mention} beat {war.ann.mention} · ancient on a table" in told


async def test_forgetting_a_player_and_a_server(postal, rows, tmp_path):
    ann, bob = postal.ann, postal.bob
    await postal.begin(deadline="24h")
    await play(postal, 1, ann)
    await postal.wait(24)
    await on_a_table(postal, ann, bob)
    waiting = await claim(postal, by=bob, against=ann)
    await postal.cat.command(postal.guild.channel(), "battle new", invite=bob)
    assert rows().keys() == {*TABLES}
    await confirmed(postal, bob, "forget-me")
    assert str(bob.id) not in str(rows()) + str(
        query(tmp_path / "navarch.db", "SELECT * FROM proposals")
    )
    assert "deleted" in (await ann.click(waiting, "Confirm")).text
    told = await postal.says(ann, "club ladder") + await postal.says(ann, "club results")
    assert "**1605**" in told and "beat a former player" in told and "1395" not in told
    postal.guild.remove_bot()
    await postal.club.server.until(
        lambda: query(tmp_path / "navarch.db", "SELECT * FROM departures")
    )
    await postal.wait(31 * 24)
    await forgetting.forget_servers(postal.referee)
    assert not rows()
