"""A league, as the rest of the club sees it."""

from tests.bot.campaigning import no_charts, seeded  # noqa: F401
from tests.bot.features.club.test_ladder import play
from tests.bot.features.leagues.playing import cup  # noqa: F401


async def test_a_league_is_joined_from_the_list_and_its_battles_count(cup):  # noqa: F811
    await cup.found(3, start=False, points=20)
    await cup.says(cup.dan, "fleet new", name="Rome", ruleset="ancient", ships="2 triremes")
    listing = await cup.dan.command(cup.guild.channel(), "club games")
    assert "ancient league · Round robin · 24 hours a turn" in listing.text
    asked = await cup.press(cup.dan, listing, "Join 1: Spring Cup")
    await cup.dan.select(asked, asked.selects[0]["options"][0]["value"])
    assert (await cup.look()).seat_of(cup.dan.id) and "Rome" in asked.text
    await cup.says(cup.ann, "league start")
    told = await cup.says(cup.guild.member("Boss", manager=True), "club games")
    assert "### To watch (3)" in told and "Stalled" not in told

    (table, one, other), (thread, stays, goes) = await cup.battles()
    await cup.on_table(table, one, other)
    await cup.within(table, one, "league result", winner="B")
    await cup.press(other, table.messages[-1], "Confirm")
    await play(cup, 1, stays, goes, place=thread)
    await cup.outwait(thread, stays)
    ladder = await cup.says(cup.ann, "club ladder")
    assert f"{other.mention} **1605**?" in ladder and f"{stays.mention} **1605**?" in ladder
    assert f"{goes.mention} **1395**? · won 0, lost 1 · reliability 33% of 3" in ladder


async def test_a_draw_on_a_table_is_given_as_its_result(cup):  # noqa: F811
    await cup.found(3)
    ((thread, one, other),) = await cup.battles()
    await cup.within(thread, one, "battle draw")
    offer = thread.messages[-1]
    await cup.on_table(thread, one, other)
    assert "/league result" in (await cup.press(other, offer, "Agree")).text
    assert "/league result" in (await cup.within(thread, other, "battle draw")).text
    await cup.within(thread, one, "league result", winner="draw")
    await cup.press(other, thread.messages[-1], "Confirm")
    assert (await cup.league()).matches[0].drawn
    assert (await cup.says(one, "club results")).count("drew with") == 1
