"""Leagues from their lobby to their champion, through Discord."""

import json
from collections import Counter

from bot.archive.export import read_export
from bot.archive.verify import verify
from bot.features.privacy.forgetting import forget_servers, forget_user
from bot.referee.clock.schedule import DAY
from rules.league.standings import table
from tests.bot import campaigning
from tests.bot.features.leagues import playing
from tests.bot.harness import query

seeded, no_charts, cup = campaigning.seeded, campaigning.no_charts, playing.cup


def said(thread, words):
    return [message for message in thread.messages if words in message.content]


async def test_five_play_a_round_robin_with_a_table_a_forfeit_and_a_draw(cup):
    """Whoever joined first wins, but Bob and Cat draw."""
    await cup.found(5)
    as_a = Counter()
    for _ in range(5):
        battles = await cup.battles()
        as_a.update(a for _, a, _ in battles)
        for thread, *pair in sorted(battles, key=lambda each: {*each[1:]} == {cup.dan, cup.eve}):
            winner, loser = sorted(pair, key=cup.members.index)
            assert thread.name.endswith(f": {pair[0].name} v {pair[1].name}")
            if (winner, loser) == (cup.ann, cup.bob):
                await cup.on_table(thread, winner, loser)
                await cup.within(thread, loser, "league result", winner=" ann ")
                await cup.press(winner, thread.messages[-1], "Confirm")
            elif (winner, loser) == (cup.bob, cup.cat):
                await cup.agree_a_draw(thread, winner, loser)
            elif (winner, loser) == (cup.dan, cup.eve):
                await cup.outwait(thread, winner)
                assert said(
                    thread, f"{loser.mention} has missed 2 deadlines in a row, and forfeits"
                )
            else:
                await cup.concede(thread, loser)
    assert list(as_a.values()) == [2] * 5 and len(cup.channel.threads) == 10
    assert cup.told(f"{cup.ann.mention} beats {cup.bob.mention} on a table.")
    assert cup.told(f"{cup.dan.mention} wins by the forfeit of {cup.eve.mention}.")
    assert f"🏆 {cup.ann.mention} is the champion!" in cup.last.content
    assert len(cup.pictures) == 6 and cup.last.files["table-05.png"].startswith(b"\x89PNG")
    rows = table(await cup.league())
    assert [(r.points, r.beaten) for r in rows] == [(8, 12), (5, 2), (5, 2), (2, 0), (0, 0)]
    assert "place 4, with 2 points" in await cup.says(cup.dan, "league standings")
    record = await cup.says(cup.ann, "battle record", player=cup.eve)
    assert "ancient: won 0, lost 4" in record and "league" not in record
    # The other battles were too short for the ladder.
    rated = await cup.says(cup.eve, "club ladder")
    assert [each for each in cup.members[:4] if each.mention in rated] == [cup.ann, cup.bob]

    (file,) = (await cup.club.ask(cup.bob, "battle export")).files.values()
    verdict = verify(read_export(file), cup.referee.games)
    assert (verdict.status, verdict.replayed) == ("sound", 11)
    assert b"Ann" not in file


async def test_six_play_a_knockout_with_a_drawn_table_a_forfeit_and_a_time_limit(cup):
    await cup.found(6, start=False, format="knockout", players=6, round_days=3, options="limit=1")
    assert "Bye: <@" in cup.told("the draw is made")[0].content
    (drawn, a, b), (forfeited, present, _) = await cup.battles()
    await cup.on_table(drawn, a, b)
    await cup.within(drawn, b, "sheet correct", ship="A2", changes="fate=sunk")
    await cup.within(drawn, b, "league result", winner="draw")
    await cup.press(a, drawn.messages[-1], "Confirm")
    assert f"{b.mention} takes the match for losing less of their fleet." in cup.last.content
    await cup.within(forfeited, present, "orders", text="all hold", ready=True)
    await cup.concede(forfeited, _)

    (agreed, *drew), (late, *idle) = await cup.battles()
    assert {b, present} < {*drew, *idle}
    await cup.agree_a_draw(agreed, *drew)
    assert "takes the match on a die" in cup.last.content
    for member in idle:
        await cup.within(late, member, "time away", length="7d")
    await cup.within(late, cup.guild.member("Max", manager=True), "gm deadline", deadline="none")
    await cup.wait(71)
    assert len(await cup.battles()) == 1 and not cup.told("Next: final")
    await cup.wait(1)
    assert cup.told("as the computer finished it")

    ((final, champion, leaver),) = await cup.battles()
    await cup.press(leaver, await cup.within(final, leaver, "battle leave"), "Leave the battle")
    assert f"{champion.mention} wins by the forfeit of {leaver.mention}" in cup.last.content
    assert f"🏆 {champion.mention} is the champion!" in cup.last.content
    assert cup.pictures == [f"bracket-0{n}.png" for n in (1, 2, 3, 3)]


async def test_two_silent_players_both_forfeit(cup):
    await cup.found(3)
    ((thread, a, b),) = await cup.battles()
    await cup.wait(48)
    assert cup.told(f"{a.mention} and {b.mention} both forfeit.") and said(thread, "and forfeits")
    assert [row.points for row in table(await cup.league())] == [0, 0, 0]


async def test_at_the_limit_only_a_result_that_could_be_answered_stands(cup):
    await cup.found(4, round_days=3, options="limit=1")
    (early, a, b), (late, c, d) = await cup.battles()
    await cup.on_table(early, a, b)
    await cup.on_table(late, c, d)
    await cup.within(early, b, "league result", winner="me")
    assert f"**Corinth (B)**: {b.mention}" in said(early, "**Corinth** wins.")[0].content
    await cup.wait(54)
    await cup.wait(17)
    await cup.within(late, c, "league result", winner=c.mention)
    await cup.wait(1)
    first, second = (await cup.league()).in_round(1)
    assert cup.told(f"{b.mention} beats {a.mention} on a table") and first.how == "on a table"
    assert said(late, "the sheet is set aside.") and second.how == "by the computer"
    assert cup.told("Next: round 2 of 3")


async def test_own_fleets_are_held_to_the_limit_and_fought_with(cup):
    for member, name, ships in ((cup.bob, "Rome", "2 triremes"), (cup.bob, "Big", "40 triremes")):
        await cup.says(member, "fleet new", name=name, ruleset="ancient", ships=ships)
    await cup.found(1, start=False, points=30, format="knockout")
    lobby = cup.last
    assert "cannot fight" in await cup.says(cup.bob, "league join", fleet="Big")
    await cup.bob.select(await cup.press(cup.bob, lobby, "Join"), ["1"])
    for member in (cup.cat, cup.dan):
        await cup.press(member, lobby, "Join")
    assert "Players (4 of 32)" in lobby.content and "without a fleet: 3" in lobby.content
    await cup.press(cup.ann, lobby, "Start now")
    thread, *pair = next(each for each in await cup.battles() if cup.bob in each)
    summary = (await cup.battle(thread)).game.summary
    assert summary.sides["AB"[pair.index(cup.bob)]] == "Rome"
    assert "fleets are fixed" in await cup.says(cup.bob, "league join", fleet="Rome")


async def test_limits_and_rights(cup):
    for wrong, why in (
        ({"deadline": "none"}, "needs a deadline"),
        ({"deadline": "7d", "round_days": 14}, "Give more round"),
        ({"scenario": "x", "points": 30}, "Give a scenario, or else"),
    ):
        assert why in await cup.says(cup.ann, "league new", ruleset="ancient", **wrong)
    await cup.found(2, start=False)
    assert "needs 3 players, and this has 2" in await cup.says(cup.ann, "league start")
    assert "You are in" in await cup.says(cup.cat, "battle join")
    assert "Only the league's maker" in await cup.says(cup.bob, "battle start")
    await cup.says(cup.ann, "battle start")
    assert not any(seat.computer for seat in (await cup.look()).seats)
    assert "takes no more players" in await cup.says(cup.dan, "league join")
    assert "in your battle's thread" in await cup.says(cup.ann, "orders", text="all hold")
    assert "has no /gm replace" in await cup.says(cup.ann, "gm replace", player=cup.bob)

    ((thread, *_),) = await cup.battles()
    await cup.press(cup.ann, await cup.club.ask(cup.ann, "league end"), "End the league")
    motion = cup.last
    await cup.press(cup.bob, motion, "Agree")
    assert (await cup.look()).game.live
    await cup.press(cup.cat, motion, "Agree")
    assert "ended with no champion" in cup.last.content and said(thread, "this battle is off")

    for number in range(6):
        channel = cup.guild.channel()
        channel.permissions.create_public_threads = True
        reply = await cup.ann.command(channel, "league new", ruleset="ancient")
        assert ("may have 5 leagues" in reply.text) == (number == 5)


async def test_a_forgotten_maker_forfeits_and_the_league_goes_on_until_its_server_is_erased(
    cup, store, tmp_path
):
    await cup.found(4)
    thread, *pair = next(each for each in await cup.battles() if cup.ann in each)
    await forget_user(cup.referee, cup.ann.id)
    await cup.quiet()
    (opponent,) = {*pair} - {cup.ann}
    assert cup.told(f"{opponent.mention} wins by the forfeit of a former player.")
    for _ in range(3):
        ((thread, a, _),) = await cup.battles()
        await cup.concede(thread, a)
    assert "is the champion!" in cup.last.content
    await forget_servers(cup.referee)
    path = tmp_path / "navarch.db"
    tables = [name for (name,) in query(path, "SELECT name FROM sqlite_master WHERE type='table'")]
    kept = json.dumps([query(path, f"SELECT * FROM {name}") for name in tables], default=str)
    assert str(cup.ann.id) not in kept and '"Ann"' not in kept and '"Bob"' in kept

    async with store.write() as transaction:
        await transaction.erasure.left(cup.guild.id, cup.hourglass.now - 31 * DAY)
    await forget_servers(cup.referee)
    for name in ("games", "entrants", "fixtures", "campaigns", "books"):
        assert not query(path, f"SELECT * FROM {name}")
