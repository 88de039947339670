"""Discord's bad days: the bot plays on, loses nothing, and says what is wrong."""

import asyncio
import threading
from datetime import UTC, datetime

import pytest
from discord.backoff import ExponentialBackoff
from discord.gateway import KeepAliveHandler

from bot.client import Navarch
from bot.gateway import channels, replies
from bot.posts import outbox
from tests.bot import campaigning
from tests.bot.campaigning import ONE_BATTLE
from tests.bot.harness import POSTS, Club, query, running_bot
from tests.bot.timing import HOUR, Postal

seeded, no_charts, war = campaigning.seeded, campaigning.no_charts, campaigning.war
LONG_ORDERS = "\n".join(f"A1 ahead 1.{number:03}" for number in range(300))


@pytest.fixture(autouse=True)
def brisk(monkeypatch, no_maps):
    monkeypatch.setattr(replies, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda self: 0.01)


@pytest.fixture
def troubled(discord_, tmp_path):
    sql = "SELECT 1 FROM outbox WHERE trouble != '' OR flaw != ''"
    return lambda: discord_.until(lambda: query(tmp_path / "navarch.db", sql))


async def clock_stopped(postal, stopped=True, thread=None):
    async def is_so():
        snapshot = await (postal.battle(thread) if thread else postal.look())
        return (snapshot.clock.deadline is None) == stopped

    await postal.club.server.until(is_so, "the clock")
    await postal.quiet()


async def half_ordered(postal, thread=False):
    """Ann is ready, and Bob has 10 of his 48 hours left."""
    if thread:
        postal.club.channel = postal.club.channel.thread()
    await postal.begin()
    await postal.says(postal.ann, "orders", text="A1 ahead 1", ready=True)
    await postal.wait(38)


async def assert_no_miss(postal):
    snapshot = await postal.look()
    assert (snapshot.step.played, snapshot.seat_of(postal.bob.id).misses) == (0, 0)


async def test_global_rate_limits_are_waited_out_and_named(club, monkeypatch, troubled):
    await club.begin()
    # Every limit of the bot's own falls inside the library's second wait.
    monkeypatch.setattr(channels, "_PATIENCE", 1.4)
    monkeypatch.setattr(outbox, "SLOW", 0.1)
    limit = club.server.fail("POST", POSTS, status=429, retry_after=1, everywhere=True, times=2)
    await club.ask(club.ann, "ready")
    await club.ask(club.bob, "ready")
    await troubled()
    assert "rate limit" in (await club.ask(club.ann, "battle status")).text
    await club.post(1)
    await Club(club.server).begin()
    assert (limit.hits, len(club.posts(1))) == (2, 1)


async def test_asking_about_a_channel_gives_up_without_stopping_posts(club, bot, monkeypatch):
    monkeypatch.setattr(channels, "_PATIENCE", 0.05)
    club.server.fail("GET", r"/channels/\d+$", status=429, retry_after=0.5, everywhere=True)
    assert not await channels.is_lost(bot, club.channel.id)
    assert (await club.begin()).files


async def test_channels_that_hang_hold_up_no_others(club, monkeypatch):
    monkeypatch.setattr(outbox, "SLOW", 0.1)
    for _ in range(9):
        other = Club(club.server)
        gate = club.server.hold("POST", f"/channels/{other.channel.id}/")
        await other.ask(other.ann, "battle new", ruleset="ancient")
        await gate.reached
    assert (await club.begin()).files


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [
        (503, 0, "outage"),
        (403, 0, "outage"),
        (403, 40333, "outage"),
        (400, 40004, "outage"),
        (400, 20028, "rate limit"),
        (429, 0, "rate limit"),
        (401, 0, "token"),
        (403, 160005, "locked"),
        (400, 50083, "closed"),
        (404, 10003, "deleted"),
        (403, 50001, "View Channel"),
        (403, 99999, "error 99999"),
    ],
)
async def test_what_stops_posts_is_named_and_they_arrive_whole(club, troubled, status, code, words):
    await club.begin(opponent="computer")
    failure = club.server.fail("POST", POSTS, status=status, code=code, times=None)
    await club.ask(club.ann, "ready")
    await troubled()
    assert words in (await club.ask(club.ann, "battle status")).text
    roll = await club.cat.command(club.channel, "roll", dice="2d6")
    await club.server.until(lambda: len(roll.messages) == 2)
    public, warning = roll.messages
    assert not public.ephemeral and warning.ephemeral and words in warning.content
    failure.clear()
    while not club.posts(1):
        await club.ask(club.ann, "battle status")
    assert [bool(post.files) for post in club.posts(1)] == [True]


async def test_an_outage_is_no_excuse_to_move_without_consent(postal):
    await postal.begin()
    postal.club.server.fail("POST", f"/channels/{postal.club.channel.id}/", times=None)
    await postal.play()
    await postal.ann.command(postal.guild.channel(), "gm move")
    assert (await postal.look()).game.live


async def test_a_turn_that_automod_blocks_wholly_is_named_and_missed_by_nobody(postal):
    await postal.begin()
    postal.club.server.fail("POST", POSTS, status=400, code=200000, times=None)
    await postal.play()
    assert "AutoMod" in await postal.says(postal.ann, "orders", text="A1 ahead 1", ready=True)
    await postal.wait(50)
    assert (await postal.look()).step.played == 1


async def test_a_turn_that_is_posted_late_has_a_day(postal):
    await postal.begin()
    postal.club.channel.permissions.attach_files = False
    await postal.play()
    await postal.wait(47)
    assert "**Attach Files**" in await postal.says(postal.ann, "battle status")
    postal.club.channel.permissions.attach_files = True
    await postal.says(postal.ann, "battle status")
    assert f"Deadline {postal.in_hours(24)}" in (await postal.club.post(1)).content


async def test_a_turn_that_waited_behind_another_post_has_a_day(postal):
    await postal.begin()
    failure = postal.club.server.fail("POST", POSTS, status=403, code=50013, times=None)
    await postal.says(postal.ann, "gm extend", by="1h")
    await postal.play()
    await postal.wait(47)
    failure.clear()
    await postal.says(postal.ann, "battle status")
    assert f"Deadline {postal.in_hours(24)}" in (await postal.club.post(1)).content


async def test_a_lobby_called_off_in_an_outage_is_kept_until_its_post_says_so(postal):
    await postal.says(postal.ann, "battle new", ruleset="ancient")
    lobby = postal.last
    failure = postal.club.server.fail("PATCH", "/channels/", status=503, times=None)
    asked = await postal.club.ask(postal.ann, "gm end")
    await postal.press(postal.ann, asked, next(iter(asked.buttons)))
    await postal.wait(1)
    assert "Join" in " ".join(lobby.buttons)
    failure.clear()
    await postal.wait(1)
    assert "Join" not in " ".join(lobby.buttons)


async def test_with_uploads_limited_the_text_is_posted_and_says_why(postal):
    await postal.begin()
    postal.guild.uploads_limited = True
    post = await postal.play()
    assert "turn 1" in post.content and not post.files and "Orders" in post.buttons
    preview = await postal.says(postal.ann, "orders", text="A1 ahead 2", ready=True)
    assert "ahead 2" in preview and "could not attach" in preview
    assert "Ready:" in post.content and "limited file uploads" in post.content
    assert "limited file uploads" in await postal.says(postal.bob, "battle status")
    postal.guild.uploads_limited = False
    assert (await postal.play()).files
    assert "⚠️" not in await postal.says(postal.bob, "battle status")


async def test_with_uploads_limited_typed_text_comes_back_as_text(club):
    then = datetime.now(UTC)
    await club.begin()
    club.channel.guild.uploads_limited = True
    reply = await club.ask(club.ann, "orders", text=LONG_ORDERS, sent_at=then)
    await club.server.until(lambda: "1.299" in reply.messages[-1].content)
    shown = [line for message in reply.messages for line in message.content.split("\n")]
    assert [line for line in shown if line.startswith("A1")] == LONG_ORDERS.split("\n")
    assert all(message.ephemeral for message in reply.messages)


@pytest.mark.parametrize("kind", ["text", "announcement"])
async def test_a_server_full_of_threads_is_told_and_the_season_waits(war, kind):
    war.club.channel = war.channel = war.guild.channel(kind=kind)
    war.channel.permissions.create_public_threads = True
    await war.declare()
    war.guild.most_threads = 0
    await war.season(*ONE_BATTLE)
    await war.wait(15 * 24)
    assert len(war.told("as many active threads")) == 1
    assert "as many active threads" in await war.says(war.cat, "campaign status")
    war.guild.most_threads = 1000
    await war.wait(0.1)
    (thread,) = war.channel.threads
    assert (await war.battle(thread)).game.live
    status = await war.says(war.cat, "campaign status")
    assert f"what is left {war.in_hours(14 * 24)}" in status and "⚠️" not in status


async def test_a_thread_whose_name_automod_blocks_gets_a_plain_one(war):
    await war.declare()
    war.club.server.fail("POST", "/threads$", status=400, code=200001)
    await war.season(*ONE_BATTLE)
    assert [thread.name for thread in war.channel.threads] == ["Battle"]


async def test_a_campaign_already_in_a_voice_chat_is_told_to_move(war):
    await war.declare()
    war.channel.kind = "voice"
    await war.season(*ONE_BATTLE)
    assert "/gm move" in war.told("cannot have threads")[0].content
    other = war.guild.channel()
    other.permissions.create_public_threads = True
    await war.within(other, war.ann, "gm move")
    assert other.threads[0].messages


@pytest.mark.parametrize("kind", ["voice", "stage", "forum"])
async def test_a_campaign_is_refused_where_there_are_no_threads_but_a_battle_is_not(war, kind):
    await war.declare()
    place = war.guild.channel(kind=kind)
    place.permissions.create_public_threads = True
    place = place.thread() if kind == "forum" else place
    for command, options in (("campaign new", {"ruleset": "ancient"}), ("gm move", {})):
        assert "text or announcement" in (await war.within(place, war.ann, command, **options)).text
    assert not place.messages
    await war.within(place, war.bob, "battle new", ruleset="ancient")
    assert place.messages


async def test_a_voice_chat_needs_connect(club):
    club.channel = club.channel.guild.channel(kind="voice")
    club.channel.permissions.connect = False
    assert "given Connect" in (await club.ask(club.ann, "battle new", ruleset="ancient")).text


@pytest.mark.parametrize("command", ["battle new", "learn", "gm move"])
async def test_a_private_thread_asks_for_a_mention(club, command):
    await club.begin(opponent="computer")
    options = {} if command == "gm move" else {"ruleset": "ancient"}
    club.channel = club.channel.thread(private=True)
    assert "Mention me" in (await club.ask(club.ann, command, **options)).text
    club.ann.say(club.channel, club.server.bot.mention)
    assert "Mention me" not in (await club.ask(club.ann, command, **options)).text
    await club.channel.next_message(lambda message: message.files)


async def test_being_put_out_of_a_private_thread_is_named(postal):
    thread = postal.club.channel = postal.club.channel.thread(private=True)
    thread.has_bot = True
    await postal.begin()
    thread.has_bot = False
    await postal.says(postal.ann, "ready")
    assert "Mention me" in await postal.says(postal.bob, "battle status")


async def test_no_game_is_made_in_a_locked_thread(club):
    club.channel = club.channel.thread()
    club.channel.locked = club.ann.permissions.manage_threads = True
    assert "unlocked" in (await club.ask(club.ann, "battle new", ruleset="ancient")).text


async def test_a_servers_outage_puts_off_its_deadlines_by_as_long(postal):
    await half_ordered(postal)
    postal.guild.go_down()
    await clock_stopped(postal)
    await postal.wait(100)
    await assert_no_miss(postal)
    postal.guild.come_back()
    await clock_stopped(postal, False)
    assert f"Deadline {postal.in_hours(10)}" in postal.club.posts(0)[0].content
    await postal.wait(11)
    assert (await postal.look()).step.played == 1


async def test_a_locked_thread_stops_the_clock(postal):
    await half_ordered(postal, thread=True)
    postal.club.channel.locked = postal.cat.permissions.manage_threads = True
    await clock_stopped(postal)
    await postal.wait(100)
    await assert_no_miss(postal)
    status = await postal.says(postal.cat, "battle status")
    assert "is locked" in status and "Paused" in status
    postal.club.channel.locked = False
    await clock_stopped(postal, False)
    assert postal.in_hours(24) in postal.last.content and postal.last.pings == {postal.bob.id}


@pytest.mark.parametrize("loss", ["thread", "channel", "bot"])
async def test_the_clock_stops_when_the_game_loses_its_place(postal, loss):
    await half_ordered(postal, thread=True)
    thread = postal.club.channel
    {"thread": thread.delete, "channel": thread.parent.delete, "bot": postal.guild.remove_bot}[
        loss
    ]()
    await clock_stopped(postal)
    await postal.wait(100)
    await assert_no_miss(postal)
    if loss != "bot":
        postal.club.channel = postal.guild.channel()
        await postal.says(postal.ann, "gm move")
        await postal.says(postal.bob, "battle status")
        assert (await postal.look()).clock.deadline == postal.hourglass.now + 24 * HOUR


@pytest.mark.parametrize("what", ["locked", "unavailable"])
async def test_what_happened_while_the_bot_was_down_stops_the_clock(
    hourglass, discord_, referee, what
):
    async with running_bot(discord_, referee):
        postal = Postal(Club(discord_), referee)
        await half_ordered(postal, thread=True)
    if what == "locked":
        postal.club.channel.locked = postal.club.channel.archived = True
    else:
        postal.guild.go_down()
    async with running_bot(discord_, referee):
        await clock_stopped(postal)
        await postal.wait(100)
        await assert_no_miss(postal)


@pytest.mark.parametrize("what", ["locked", "unavailable"])
async def test_a_seasons_limit_stands_still_while_a_battle_cannot_be_played(war, what):
    await war.declare()
    await war.season(*ONE_BATTLE)
    (thread,) = war.channel.threads
    if what == "locked":
        thread.locked = True
    else:
        war.guild.go_down()
    await clock_stopped(war, thread=thread)
    await war.wait(20 * 24)
    assert (await war.battle(thread)).step.played == 0
    if what == "locked":
        status = await war.says(war.cat, "campaign status")
        assert "is locked" in status and "stands still" in status
        thread.locked = False
    else:
        war.guild.come_back()
    await clock_stopped(war, False, thread)
    assert f"what is left {war.in_hours(14 * 24)}" in await war.says(war.cat, "campaign status")


async def test_a_deleted_thread_is_replaced_unasked_and_its_clock_runs(war):
    await war.declare()
    await war.season(*ONE_BATTLE)
    war.channel.threads[0].delete()
    await clock_stopped(war, thread=war.channel.threads[0])
    await war.wait(0.01)
    await war.club.server.until(lambda: len(war.channel.threads) == 2)
    thread = war.channel.threads[1]
    await thread.next_message(lambda message: message.files)
    await clock_stopped(war, False, thread)


@pytest.mark.parametrize("mishaps", [[503, "closed"], [503, "closed", "closed", 503, "closed"]])
async def test_a_socket_that_closes_before_its_greeting_is_tried_again(club, referee, mishaps):
    await club.begin()
    club.server.gateway.mishaps = list(mishaps)
    club.server.close_gateway()
    await club.server.until(lambda: club.server.logins == 2 and not referee.cut_off)
    assert not club.server.gateway.mishaps
    await club.play(1)


async def test_a_stop_is_not_lost_while_reconnecting(discord_, referee, monkeypatch):
    reached = asyncio.Event()

    async def pause(client, shard_id, *, initial=False):
        if not initial:
            reached.set()
            await asyncio.sleep(1)

    monkeypatch.setattr("discord.Client.before_identify_hook", pause)
    async with Navarch(referee) as client:
        running = asyncio.create_task(client.start(discord_.token))
        await discord_.connected()
        discord_.gateway.mishaps = [503]
        discord_.close_gateway()
        await reached.wait()
        running.cancel()
        await discord_.until(running.cancelled)
    # discord.py does not close a socket that it was still opening. A bot would now exit, but here
    # that socket's heartbeat would wake in some later test, and find its loop closed.
    for thread in threading.enumerate():
        if isinstance(thread, KeepAliveHandler):
            thread.stop()


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 502, "after_applying": True},
        {"reset": True, "after_applying": True},
        {"reset": True},
    ],
)
async def test_an_acknowledgement_that_is_retried_keeps_the_command(club, fault):
    await club.begin()
    failure = club.server.fail("POST", "/callback", **fault)
    assert "3.21" in (await club.ask(club.ann, "orders", text="A1 ahead 3.21")).content
    assert failure.hits == 1 and "3.21" in (await club.ask(club.ann, "orders")).content


async def test_a_form_opens_after_a_reset(club):
    post = await club.begin()
    club.server.fail("POST", "/callback", reset=True)
    assert (await club.ann.click(post, "Orders")).form


@pytest.mark.parametrize("command", ["battle map", "battle export"])
async def test_a_reply_keeps_its_file_through_a_reset_or_says_that_it_could_not(club, command):
    await club.begin()
    club.server.fail("PATCH", "@original", reset=True)
    (name,) = (await club.ask(club.ann, command)).files
    club.server.fail("PATCH", "@original", reset=True, times=4)
    reply = await club.ask(club.ann, command)
    assert not reply.files and f"could not attach {name}" in reply.content


@pytest.mark.parametrize("fault", [{"reset": True}, {"status": 400}])
async def test_a_refusal_reaches_its_asker_when_thinking_cannot_be_withdrawn(club, fault):
    club.server.fail("DELETE", "@original", **fault)
    reply = await club.ann.command(club.channel, "roll", dice="2d6 + + banana")
    await club.server.until(lambda: "banana" in reply.messages[-1].content)
    assert reply.messages[-1].ephemeral


async def test_a_public_answer_that_automod_blocks_is_shown_to_its_asker(club):
    club.server.fail("PATCH", "@original", status=400, code=200000, times=2)
    reply = await club.ann.command(club.channel, "roll", dice="2d6")
    await club.server.until(lambda: len(reply.messages) == 2)
    assert "AutoMod" in reply.content and "2d6" in reply.messages[1].content
