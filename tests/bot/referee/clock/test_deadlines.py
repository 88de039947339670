"""Deadlines, reminders, absence and outages, through Discord with the clock in hand."""

import asyncio
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.battles.presenter import with_battles
from bot.referee import jobs
from bot.referee.referee import Referee
from rules.catalogue import rulesets
from tests.bot.harness import Club, Threads, running_bot
from tests.bot.referee.steps.test_races import Stall
from tests.bot.timing import HOUR, Postal


def utc(*moment):
    return datetime(*moment, tzinfo=UTC).timestamp()


async def test_the_deadline_is_48_hours_and_is_shown(postal):
    post = await postal.begin()
    assert f"Deadline {postal.in_hours(48)}." in post.content
    assert f"Deadline {postal.in_hours(48)}." in await postal.says(postal.cat, "battle status")
    await postal.wait(5)
    assert f"Deadline {postal.in_hours(48)}." in (await postal.play()).content
    assert "Deadline" not in post.content


async def test_without_a_deadline_a_battle_waits(postal):
    assert "Deadline" not in (await postal.begin(deadline="none")).content
    await postal.says(postal.ann, "ready")
    await postal.wait(24 * 90)
    assert (await postal.look()).step.played == 0 and len(postal.club.channel.messages) == 2


async def test_a_bad_deadline_opens_nothing(postal):
    said = await postal.says(postal.ann, "battle new", ruleset="ancient", deadline="21:00")
    assert "Name the time zone" in said
    assert "no battle" in await postal.says(postal.ann, "battle status")


async def test_days_of_the_week_are_read_back_with_their_zone_and_kept(postal):
    post = await postal.begin(deadline="Tue and Fri 7pm Pacific")
    said = await postal.says(postal.ann, "battle status")
    assert "every Tuesday and Friday at 19:00 America/Los_Angeles" in said
    due = (await postal.look()).clock.deadline
    local = datetime.fromtimestamp(due, ZoneInfo("America/Los_Angeles"))
    assert f"{local:%a %H:%M}" in ("Tue 19:00", "Fri 19:00") and f"<t:{due:.0f}:R>" in post.content


async def test_the_four_states_are_told_apart_and_only_to_their_side(postal):
    await postal.begin()
    for command, options, state in [
        ("battle status", {}, "nothing given yet"),
        ("ready", {}, "ready with no orders"),
        ("orders", {"text": "A1 ahead 1"}, "a draft, not yet posted"),
        ("ready", {}, "ready"),
    ]:
        await postal.says(postal.ann, command, **options)
        assert f"Your orders: {state}." in await postal.says(postal.ann, "battle status")
        seen = await postal.says(postal.cat, "battle status")
        assert "no orders" not in seen and "draft" not in seen


async def test_a_draft_and_a_bare_ready_both_count_at_the_deadline(postal):
    await postal.begin(silent="computer")
    await postal.says(postal.ann, "orders", text="A1 ahead 3")
    await postal.says(postal.bob, "ready")
    await postal.wait(47.9)
    assert (await postal.look()).step.played == 0
    await postal.wait(0.1)
    after = await postal.look()
    assert after.step.orders == {"A": "A1 ahead 3", "B": ""}
    assert [seat.misses for seat in after.seats] == [0, 0] and not postal.told("Time is up")
    # None of turn 1's plotted orders are left in turn 2.
    assert "ahead 3" not in await postal.says(postal.ann, "orders")


@pytest.mark.parametrize(("silent", "words"), [(None, "standing orders"), ("computer", "computer")])
async def test_a_silent_players_ships_do_as_the_battle_was_set_up(postal, silent, words):
    await postal.begin(silent=silent)
    await postal.says(postal.ann, "ready")
    await postal.wait(48)
    after = await postal.look()
    assert bool(after.step.orders["B"]) == bool(silent)
    assert [seat.misses for seat in after.seats] == [0, 1]
    (notice,) = postal.told("Time is up for turn 1")
    assert f"<@{postal.bob.id}>" in notice.content and words in notice.content


async def miss(postal, times):
    for _ in range(times):
        await postal.says(postal.ann, "ready")
        await postal.wait(48)


async def test_after_two_misses_anyone_may_take_the_seat(postal):
    await postal.begin()
    await miss(postal, 1)
    assert "is taken" in await postal.says(postal.cat, "battle join")
    await miss(postal, 2)
    (offer,) = postal.told("is on offer")
    await postal.wait(40)
    assert "Corinth" in (await postal.press(postal.cat, offer, "Take the seat")).content
    assert f"takes over from <@{postal.bob.id}>" in postal.last.content
    assert postal.in_hours(48) in postal.last.content
    assert "Take the seat" not in offer.buttons
    assert "no seat" in await postal.says(postal.bob, "orders")


async def test_giving_orders_keeps_an_offered_seat(postal):
    await postal.begin()
    await miss(postal, 2)
    offer = postal.last
    await postal.says(postal.bob, "orders", text="B1 hold")
    assert "Take the seat" not in offer.buttons
    assert "is taken" in await postal.says(postal.cat, "battle join")
    await miss(postal, 2)
    assert (await postal.look()).seats[1].misses == 1


async def test_the_last_two_go_ready_as_the_deadline_fires(postal, referee):
    await postal.begin()
    await postal.says(postal.ann, "orders", text="A1 ahead 1")
    await postal.wait(47.99)
    stall, channel = Stall(referee, jobs.check), postal.club.channel
    slow = postal.bob.begin(channel, "orders", text="B3 ahead 3", ready=True)
    await stall.reached.wait()
    postal.hourglass.now += 60
    quick = postal.ann.begin(channel, "orders", text="A2 ahead 2", ready=True)
    await referee.tick()
    await quick.answered()
    await asyncio.sleep(0.2)
    stall.go.set()
    await slow.answered()
    await postal.quiet()
    step = (await postal.look()).step
    assert (step.played, step.orders) == (1, {"A": "A1 ahead 1\nA2 ahead 2", "B": "B3 ahead 3"})
    assert len(postal.club.posts(1)) == 1 and not postal.told("Time is up")


async def test_reminders_go_once_and_only_to_those_who_owe_orders(postal):
    dan, eve, fay = (postal.guild.member(name) for name in ("Dan", "Eve", "Fay"))
    await postal.says(postal.ann, "battle new", ruleset="ancient", seats=3)
    for member, side in zip((postal.bob, postal.cat, dan, eve, fay), "AABBB", strict=True):
        await postal.says(member, "battle join", side=side)
    await postal.says(postal.ann, "gm correct", text="A3 fate=sunk")
    await postal.says(dan, "orders", text="B1 hold")
    request = postal.last
    for member in (dan, eve, fay):
        await postal.press(member, request, "Agree")
    await postal.says(postal.ann, "ready")
    await postal.says(dan, "time reminders", by="dm")
    assert "no reminders" in await postal.says(eve, "time reminders", by="nothing")
    await postal.says(fay, "time reminders", by="dm")
    fay.refuses_dms = True
    await postal.wait(35.9)
    assert not postal.told("⏳")
    await postal.wait(12)
    assert [m.pings for m in postal.told("⏳")] == [{postal.bob.id}, {fay.id}]
    (direct,) = dan.dm.messages
    assert f"<#{postal.club.channel.id}>" in direct.content and "B1" not in direct.content
    assert not eve.dm.messages
    await postal.wait(0.1)
    # Cat's only ship is sunk, so Cat owes nothing and has missed nothing.
    assert [seat.misses for seat in (await postal.look()).seats] == [0, 1, 0, 0, 1, 1]


@pytest.mark.parametrize("opponent", ["player", "computer"])
async def test_when_everyone_is_absent_there_is_one_notice_and_a_pause(postal, opponent):
    post = await postal.begin(opponent=opponent)
    await postal.wait(24 * 60)
    assert len(postal.told("is paused")) == 1 and len(postal.told("⏳")) == 1
    assert (await postal.look()).step.played == 0 and "Paused" in post.content
    await postal.says(postal.ann, "orders", text="A1 hold")
    assert f"Deadline {postal.in_hours(48)}" in post.content


async def test_an_empty_seat_stops_the_clock_until_it_is_filled(postal):
    post = await postal.begin()
    await postal.says(postal.ann, "ready")
    await postal.press(
        postal.bob, await postal.club.ask(postal.bob, "battle leave"), "Leave the battle"
    )
    notice = postal.last
    await postal.wait(24 * 60)
    assert postal.last is notice and "Paused until the empty seat" in notice.content
    await postal.says(postal.cat, "battle join")
    assert f"Deadline {postal.in_hours(48)}" in post.content


async def test_a_daily_deadline_leaves_a_full_day_and_keeps_its_hour(postal):
    post = await postal.begin(deadline="21:00 UTC")
    assert f"<t:{utc(2024, 1, 11, 21):.0f}:R>" in post.content
    await postal.wait(15)
    assert postal.hourglass.now == utc(2024, 1, 11, 3)
    assert f"<t:{utc(2024, 1, 12, 21):.0f}:R>" in (await postal.play()).content
    await postal.says(postal.ann, "ready")
    await postal.wait(41.999)
    postal.hourglass.now += 30
    await postal.wait(0)
    assert f"<t:{utc(2024, 1, 13, 21):.0f}:R>" in postal.last.content


async def test_london_keeps_18_00_when_its_clocks_change(postal):
    await postal.wait((utc(2024, 3, 29, 12) - postal.hourglass.now) / HOUR)
    post = await postal.begin(deadline="18:00 Europe/London")
    assert f"<t:{utc(2024, 3, 30, 18):.0f}:R>" in post.content
    await postal.says(postal.ann, "ready")
    await postal.wait(30)
    assert f"<t:{utc(2024, 3, 31, 17):.0f}:R>" in postal.last.content


@pytest.mark.parametrize("down", [3, 12, 24 * 40], ids=["before", "across", "long after"])
async def test_an_outage_is_added_to_the_deadline(no_maps, hourglass, discord_, referee, down):
    async with running_bot(discord_, referee):
        postal = Postal(Club(discord_), referee)
        post = await postal.begin()
        await postal.says(postal.ann, "ready")
        await postal.wait(40)
    hourglass.now += down * HOUR
    again = with_battles(Referee(referee.store, Threads(), rulesets(), hourglass))
    async with running_bot(discord_, again):
        postal = Postal(postal.club, again)
        await discord_.until(lambda: f"Deadline {postal.in_hours(8)}" in post.content)
        assert (await postal.bob.click(post, "Orders")).form
        await postal.wait(7.9)
        assert (await postal.look()).step.played == 0
        await postal.wait(0.2)
        assert (await postal.look()).step.played == 1


async def test_time_without_discord_is_an_outage_too(postal, referee):
    post = await postal.begin()
    await postal.wait(40)
    referee.cut_off.add(0)
    for _ in range(3):
        postal.hourglass.now += 5 * HOUR
        await referee.tick()
    referee.cut_off.clear()
    await referee.tick()
    await postal.quiet()
    assert f"Deadline {postal.in_hours(8)}" in post.content


async def test_an_extension_needs_the_other_sides_consent(postal):
    post = await postal.begin()
    assert "consent of side B" in await postal.says(postal.ann, "time extend", by="1 day")
    asked = postal.last
    assert asked.pings == {postal.bob.id} and postal.in_hours(48) in post.content
    await postal.press(postal.bob, asked, "Refuse")
    assert "Refused." in asked.content and postal.in_hours(48) in post.content
    await postal.says(postal.ann, "time extend", by="12h")
    asked = postal.last
    await postal.press(postal.bob, asked, "Agree")
    assert "Agreed." in asked.content and postal.in_hours(60) in post.content
    await postal.says(postal.ann, "time extend", by="12h")
    asked = postal.last
    await postal.play()
    assert "lapsed" in asked.content and "Agree" not in asked.buttons


async def test_the_computer_grants_any_extension(postal):
    post = await postal.begin(opponent="computer")
    assert "Done" in await postal.says(postal.ann, "time extend", by="2 days")
    assert postal.in_hours(96) in post.content


async def test_an_agreed_pause_ends_by_itself_with_the_time_that_was_left(postal):
    post = await postal.begin()
    await postal.says(postal.ann, "ready")
    await postal.wait(10)
    await postal.says(postal.bob, "time pause", length="1 week")
    await postal.press(postal.ann, postal.last, "Agree")
    assert f"starts again {postal.in_hours(168)}" in post.content
    assert "consent of side B" in await postal.says(postal.ann, "time resume")
    await postal.wait(168)
    assert f"Deadline {postal.in_hours(38)}" in post.content
    assert postal.last.pings == {postal.bob.id}


async def test_a_player_who_is_away_is_covered_for_and_left_in_peace(postal):
    await postal.begin()
    await postal.says(postal.bob, "time away", length="5 days", ships="computer")
    await miss(postal, 3)
    after = await postal.look()
    assert after.step.played == 3 and after.step.orders["B"] and after.seats[1].misses == 0
    # The one reminder is for turn 3, and came after the five days were up.
    assert ["turn 3" in each.content for each in postal.told("⏳")] == [True]
    assert postal.club.posts(1)[0].pings == {postal.ann.id}
    assert postal.last.pings == {postal.ann.id, postal.bob.id}
    assert "not marked as away" in await postal.says(postal.bob, "time back")
    await postal.says(postal.bob, "time away", length="5 days")
    await postal.says(postal.bob, "time back")
    await miss(postal, 1)
    assert (await postal.look()).seats[1].misses == 1


async def test_a_lobby_whose_maker_has_vanished_gives_way(postal):
    await postal.says(postal.ann, "battle new", ruleset="ancient")
    lobby = postal.last
    await postal.wait(24 * 6)
    assert "/gm end" in await postal.says(postal.bob, "battle new", ruleset="ancient")
    await postal.wait(24)
    assert "is open" in await postal.says(postal.bob, "battle new", ruleset="ancient")
    assert "called off" in lobby.content
