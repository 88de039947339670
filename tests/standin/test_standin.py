import asyncio
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import aiohttp
import discord
import pytest
from discord import ui
from discord.http import Route

from tests.standin import NoAnswer, NotPossible, StandIn, guard_sockets, point_client_at, spec
from tests.standin.limits import FILE_SIZE
from tests.standin.loopback import NotLoopback, check_socket_event
from tests.standin.tiny_bot import Orders, TinyBot, chart, orders_form, view_of

CHECKOUT = Path(__file__).parents[2]
POSTS = r"/channels/\d+/messages"


@pytest.fixture
async def discord_():
    guard_sockets()
    async with StandIn() as server:
        point_client_at(server.url)
        yield server


@asynccontextmanager
async def running(server):
    async with TinyBot() as client:
        task = asyncio.create_task(client.start(server.token))
        await server.connected()
        yield client
    await task


@pytest.fixture
async def bot(discord_):
    async with running(discord_) as client:
        yield client


@pytest.fixture
def channel(discord_):
    return discord_.guild().channel()


@pytest.fixture
def ann(discord_):
    return discord_.guild().member("Ann")


@pytest.fixture
def out(bot, channel):
    return bot.get_partial_messageable(channel.id)


@pytest.fixture
def without_spec(monkeypatch):
    monkeypatch.setattr(spec, "load_spec", lambda: None)


async def code_of(request):
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.code


def take_violation(server):
    (violation,) = server.violations
    server.violations.clear()
    return violation


async def caught_interaction(bot, begin):
    """Hand the test the bot's side of an interaction, to answer as it likes."""
    caught = asyncio.Queue()
    bot.script = caught.put
    reply = begin()
    return await caught.get(), reply


@pytest.fixture
async def asked(bot, ann, channel):
    return await caught_interaction(bot, lambda: ann.begin(channel, "script"))


async def test_command_button_and_form(bot, discord_, channel, ann):
    bob = discord_.guild().member("Bob")
    options = {"ruleset": "ancient", "enemy": bob, "from": "Ostia", "fleet": ("a b.csv", b"cog")}
    reply = await ann.command(channel, "battle new", **options)
    assert (reply.content, reply.ephemeral) == ("ancient 3 Bob Ostia", True)
    assert (reply.files, reply.alt_texts) == ({"chart.png": b"cog"}, {"chart.png": "Two fleets"})
    assert channel.messages == []
    with pytest.raises(NotPossible, match="Bob cannot see"):
        await bob.click(reply, "Orders")

    form = (await ann.click(reply, "Orders")).form
    assert form.values == ["A1 hold"]
    with pytest.raises(NotPossible, match="1 to 20"):
        await ann.submit(form, "x" * 21)
    with pytest.raises(NotPossible, match="Ann's screen"):
        await bob.submit(form)
    assert (await ann.submit(form, "A1 ahead 4")).text == "Noted: A1 ahead 4"
    assert (await channel.next_message()).content == "Orders are in"


async def test_only_what_was_registered_can_be_typed(bot, channel, ann):
    for name, options, why in [
        ("battle old", {}, "not registered"),
        ("battle", {}, "needs a subcommand"),
        ("battle new", {}, "requires"),
        ("battle new", {"ruleset": "modern"}, "one of"),
        ("battle new", {"ruleset": "ancient", "ships": 10}, "1 to 9"),
        ("battle new", {"ruleset": "ancient", "ships": "3"}, "integer"),
        ("battle new", {"ruleset": "ancient", "from": "x" * 6001}, "6000"),
        ("battle new", {"ruleset": "ancient", "wind": 1}, "has no 'wind'"),
    ]:
        with pytest.raises(NotPossible, match=why):
            await ann.command(channel, name, **options)
    with pytest.raises(NotPossible, match="not offered"):
        await ann.dm_command("battle new", ruleset="ancient")
    assert (await ann.dm_command("script")).form.title == "Orders"


async def test_autocomplete(bot, discord_, channel, ann):
    choices = await ann.autocomplete(channel, "battle new", "from", "os", ships=2)
    assert choices == [("OS0", "os0"), ("OS1", "os1")]
    reply = asyncio.create_task(ann.autocomplete(channel, "battle new", "from", "o" * 100))
    await discord_.until(lambda: discord_.violations)
    discord_.ack_limit = 0
    with pytest.raises(NoAnswer, match="50035"):
        await reply
    take_violation(discord_)


async def test_interaction_tells_who_where_and_when(bot, discord_):
    guild = discord_.guild("Another")
    thread, boss = guild.channel().thread(), guild.member("Boss", manager=True)
    thread.permissions.attach_files = False
    then = datetime(2024, 1, 1, tzinfo=UTC)
    seen, reply = await caught_interaction(bot, lambda: boss.begin(thread, "script", sent_at=then))
    assert (seen.created_at, seen.guild.name, seen.channel.id) == (then, "Another", thread.id)
    assert seen.permissions.manage_guild
    assert not seen.app_permissions.attach_files
    await seen.response.send_message("In time")
    assert reply.content == "In time"


async def test_select(out, bot, channel, ann):
    menu = ui.Select(options=[discord.SelectOption(label=name) for name in ("cog", "hulk")])
    menu.callback = lambda i: i.response.edit_message(content=menu.values[0])
    await out.send("Pick", view=view_of(menu))
    with pytest.raises(NotPossible, match="offers"):
        await ann.select(channel.messages[0], ["raft"])
    assert (await ann.select(channel.messages[0], ["hulk"])).content == "hulk"


async def test_form_with_a_select_and_a_listening_modal(ann, asked):
    interaction, reply = asked
    menu = ui.Select(custom_id="ship", options=[discord.SelectOption(label="cog")])
    form = ui.Modal(title="Refit").add_item(ui.Label(text="Ship", component=menu))
    form.on_submit = lambda i: i.response.send_message(menu.values[0])
    await interaction.response.send_modal(form)
    assert (await ann.submit(reply.form, selected={"ship": ["cog"]})).content == "cog"


async def test_hidden_channels_and_lost_servers(discord_, bot, out, channel, ann):
    await out.send("Turn 1", view=view_of(Orders()))
    channel.hidden_from.add(ann)
    for outsider in (ann, discord_.new_guild().member("Cy")):
        with pytest.raises(NotPossible, match="cannot see"):
            await outsider.click(channel.messages[0], "Orders")
    channel.guild.remove_bot()
    await discord_.until(lambda: bot.get_guild(channel.guild.id) is None)
    assert await code_of(out.send("Turn 2")) == 50001


async def test_late_acknowledgement(discord_, asked):
    interaction, reply = asked
    discord_.ack_limit = 0
    assert await code_of(interaction.response.defer()) == 10062
    assert "too late" in take_violation(discord_)
    with pytest.raises(NoAnswer, match="not acknowledged"):
        await reply.answered()


async def test_injected_lateness_is_no_violation(discord_, asked):
    interaction, reply = asked
    discord_.fail("POST", "/callback", status=404, code=10062)
    assert await code_of(interaction.response.defer()) == 10062
    assert await code_of(interaction.response.send_message("Again")) == 10062
    with pytest.raises(NoAnswer):
        await reply.answered()


async def test_form_must_be_the_first_response(discord_, asked):
    interaction, reply = asked
    await interaction.response.defer()
    second = discord.InteractionResponse(interaction)
    assert await code_of(second.send_modal(orders_form())) == 40060
    take_violation(discord_)
    discord_.timeout = 0
    with pytest.raises(NoAnswer, match="not answered"):
        await reply.answered()


async def test_token_works_only_between_acknowledgement_and_expiry(discord_, asked):
    interaction, _ = asked
    assert await code_of(interaction.followup.send("Early")) == 10015
    take_violation(discord_)
    await interaction.response.send_message("Hello")
    assert (await interaction.original_response()).content == "Hello"
    await interaction.delete_original_response()
    assert await code_of(interaction.edit_original_response(content="Gone")) == 10008
    discord_.token_life = 0
    assert await code_of(interaction.followup.send("Late")) == 50027


async def test_first_follow_up_after_a_public_defer_is_public(discord_, channel, asked):
    interaction, reply = asked
    await interaction.response.defer()
    await interaction.followup.send("Leaked", ephemeral=True)
    await interaction.followup.send("Secret", ephemeral=True)
    assert [message.content for message in reply.messages] == ["Leaked", "Secret"]
    assert [message.content for message in channel.messages] == ["Leaked"]
    assert "public defer" in take_violation(discord_)


@pytest.mark.parametrize(("thinking", "post_says"), [(False, "Secret"), (True, "Turn 1")])
async def test_plain_defer_on_a_button_edits_the_post(out, bot, channel, ann, thinking, post_says):
    async def script(interaction):
        await interaction.response.defer(ephemeral=True, thinking=thinking)
        await interaction.edit_original_response(content="Secret")

    bot.script = script
    await out.send("Turn 1", view=view_of(Orders()))
    reply = await ann.click(channel.messages[0], "Orders")
    assert (reply.ephemeral, channel.messages[0].content) == (thinking, post_says)


def row(*parts):
    return {"type": 1, "components": list(parts)}


def button(custom_id, label="Go"):
    return {"type": 2, "style": 1, "custom_id": str(custom_id), "label": label}


def menu_of(size):
    options = [{"label": str(n), "value": str(n)} for n in range(size)]
    return {"type": 3, "custom_id": "menu", "options": options}


async def test_message_limits(without_spec, discord_, bot, channel):
    field = {"name": "n", "value": "v"}
    for body, why in [
        ({"content": " "}, "empty message"),
        ({"content": "x" * 2001}, "content"),
        ({"content": "x", "nonce": "n" * 26}, "nonce"),
        ({"embeds": [{"title": "t"}] * 11}, "embeds has"),
        ({"embeds": [{"description": "x" * 4097}]}, "description"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "over 6000"),
        ({"embeds": [{"fields": [field] * 26}]}, "fields"),
        ({"embeds": [{"fields": [field | {"value": "x" * 1025}]}]}, "field value"),
        ({"components": [row(button(n)) for n in range(6)]}, "rows"),
        ({"components": [row(*map(button, range(6)))]}, "row has"),
        ({"components": [row(button(1), menu_of(1))]}, "one select"),
        ({"components": [row(menu_of(26))]}, "select options"),
        ({"components": [row(button(1, "x" * 81))]}, "label"),
        ({"components": [row(button("x" * 101))]}, "custom_id has"),
        ({"components": [row(button(1)), row(button(1))]}, "unique"),
    ]:
        post = bot.http.request(Route("POST", f"/channels/{channel.id}/messages"), json=body)
        assert await code_of(post) in (50006, 50035)
        assert why in take_violation(discord_)
    assert channel.messages == []


async def test_file_limits(without_spec, discord_, out, channel):
    for files, why in [
        ([chart(bytes(FILE_SIZE + 1))], "40005"),
        ([chart(alt="x" * 1025)], "alt text"),
        ([chart() for _ in range(11)], "files"),
    ]:
        await code_of(out.send(files=files))
        assert why in take_violation(discord_)
    await out.send("x" * 2000, file=chart(bytes(FILE_SIZE), alt="x" * 1024))
    assert len(channel.messages[0].files["chart.png"]) == FILE_SIZE


async def test_form_limits(without_spec, discord_, asked):
    interaction, _ = asked
    for title, box, why in [
        ("x" * 46, ui.TextInput(), "title"),
        ("Orders", ui.TextInput(default="x" * 4001), "prefilled"),
        ("Orders", ui.TextInput(label="Twice"), "label of its own"),
    ]:
        form = ui.Modal(title=title).add_item(ui.Label(text="Orders", component=box))
        assert await code_of(interaction.response.send_modal(form)) == 50035
        assert why in take_violation(discord_)


async def test_command_limits(without_spec, discord_, bot):
    def options(count, **extra):
        return [{"type": 3, "name": f"o{n}", "description": "d", **extra} for n in range(count)]

    choice = {"name": "n" * 100, "value": "v" * 100}
    for change, why in [
        ({"name": "x" * 33}, "bad name"),
        ({"description": "x" * 101}, "description"),
        ({"options": options(26)}, "options"),
        ({"options": options(1, choices=[choice] * 26)}, "choices"),
        ({"options": options(2, choices=[choice] * 20)}, "over 8000"),
    ]:
        command = {"name": "c", "description": "d"} | change
        await code_of(bot.http.bulk_upsert_global_commands(bot.application_id, [command]))
        assert why in take_violation(discord_)
    assert discord_.syncs == 1


@pytest.mark.skipif(not spec.SPEC_FILE.exists(), reason="no copy of Discord's OpenAPI spec")
async def test_bodies_are_checked_against_the_openapi_spec(discord_, out):
    assert await code_of(out.send(embed=discord.Embed(title="t", colour=1 << 24))) == 50035
    assert "OpenAPI spec refuses $.embeds[0].color" in take_violation(discord_)


async def test_edits_keep_files_unless_replaced(out, channel):
    sent = await out.send("Turn 1", file=chart(), view=view_of(Orders()))
    (message,) = channel.messages
    await out.get_partial_message(sent.id).edit(content="Turn 2")
    assert (list(message.files), list(message.buttons)) == (["chart.png"], ["Orders"])
    await sent.edit(attachments=[*sent.attachments, chart(name="b.png")])
    assert list(message.files) == ["chart.png", "b.png"]
    await sent.edit(attachments=[chart(b"new")], view=None)
    assert (message.files, message.buttons, message.edits) == ({"chart.png": b"new"}, {}, 3)
    message.delete()
    assert await code_of(sent.edit(content="Gone")) == 10008


async def test_a_file_shown_in_an_embed_is_not_an_attachment(out):
    embed = discord.Embed().set_image(url="attachment://chart.png")
    sent = await out.send(embed=embed, file=chart())
    assert sent.attachments == []
    assert sent.embeds[0].image.url.endswith("/chart.png")


async def test_pings(out, channel, ann):
    text = f"@everyone {ann.mention} <@7> <@&8>"
    only_ann = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(ann.id)])
    for allowed in (None, discord.AllowedMentions.none(), only_ann):
        await out.send(text, allowed_mentions=allowed)
    assert [m.pings for m in channel.messages] == [{"everyone", ann.id, 7, 8}, set(), {ann.id}]


async def test_nonces_and_history(discord_, out, channel, ann):
    first = await out.send("Turn 1", nonce="n")
    assert (await out.send("Turn 1", nonce="n")).id == first.id
    discord_.forget_nonces()
    second = await out.send("Turn 1", nonce="n")
    chat = [ann.say(channel, "Ahoy").id for _ in range(120)]
    later = [message async for message in out.history(after=first, limit=None)]
    assert [message.id for message in later] == [second.id, *chat]
    assert (later[0].nonce, later[1].content) == (None, "")
    assert [message.id async for message in out.history(before=second)] == [first.id]
    channel.permissions.read_message_history = False
    assert [message async for message in out.history()] == []


async def test_permissions(out, channel):
    channel.permissions.attach_files = False
    assert await code_of(out.send(file=chart())) == 50013
    channel.permissions.send_messages = False
    assert await code_of(out.send("Hello")) == 50013
    channel.permissions.view_channel = False
    assert await code_of(out.send("Hello")) == 50001
    channel.delete()
    assert await code_of(out.send("Hello")) == 10003


async def test_threads(bot, out, channel, ann):
    post = await out.send("Campaign")
    assert await code_of(bot.http.start_thread_with_message(**thread_on(post))) == 50013
    channel.permissions.create_public_threads = True
    await bot.http.start_thread_with_message(**thread_on(post))
    (thread,) = channel.threads
    inside = bot.get_partial_messageable(thread.id)
    sent = await inside.send("Turn 1")
    thread.archived = True
    assert await code_of(sent.edit(content="Turn 2")) == 50083
    with pytest.raises(NotPossible, match="archived"):
        await ann.command(thread, "script")
    await inside.send("Turn 2")
    assert not thread.archived
    thread.archived = thread.locked = True
    assert await code_of(inside.send("Turn 3")) == 160005


def thread_on(post):
    where = {"channel_id": post.channel.id, "message_id": post.id}
    return where | {"name": "Battle", "auto_archive_duration": 1440}


async def test_faults(discord_, out, channel):
    discord_.fail("POST", POSTS, status=400, code=200000)
    assert await code_of(out.send("Refused")) == 200000
    discord_.fail("POST", POSTS, reset=True)
    with pytest.raises(aiohttp.ClientError):
        await out.send("Cut")
    discord_.fail("POST", POSTS, after_applying=True)
    with pytest.raises(discord.DiscordServerError):
        await out.send("Stored")
    slowed = discord_.fail("POST", POSTS, status=429, times=2)
    await out.send("Retried")
    assert slowed.hits == 2
    assert [message.content for message in channel.messages] == ["Stored", "Retried"]


@pytest.mark.parametrize("after_applying", [False, True])
@pytest.mark.parametrize("released", [False, True])
async def test_gates(discord_, out, channel, after_applying, released):
    gate = discord_.hold("POST", POSTS, after_applying=after_applying)
    sending = asyncio.create_task(out.send("Held"))
    await gate.reached
    assert len(channel.messages) == after_applying
    (gate.release if released else gate.drop)()
    (outcome,) = await asyncio.gather(sending, return_exceptions=True)
    assert isinstance(outcome, discord.Message if released else aiohttp.ClientError)
    assert len(channel.messages) == (after_applying or released)


async def test_rate_limit_and_ban(discord_):
    discord_.rate_limit, discord_.ban_limit = 0, 2
    headers = {"Authorization": f"Bot {discord_.token}"}
    async with aiohttp.ClientSession(headers=headers) as session:
        for _ in range(2):
            async with session.get(f"{discord_.url}/api/v10/users/@me") as response:
                assert (response.status, (await response.json())["global"]) == (429, True)
    assert "ban" in take_violation(discord_)


@pytest.mark.parametrize(("code", "logins", "resumes"), [(4000, 1, 1), (4009, 2, 0)])
async def test_reconnecting(bot, discord_, channel, ann, code, logins, resumes):
    discord_.close_gateway(code)
    missed = discord_.guild().channel()
    await discord_.connected()
    assert bot.get_channel(missed.id)
    assert (await ann.command(channel, "script")).form
    assert (discord_.logins, discord_.resumes) == (logins, resumes)


async def test_shards(discord_):
    discord_.shards = 3
    guilds = [discord_.new_guild() for _ in range(3)]
    async with running(discord_) as bot:
        await bot.wait_until_ready()
        assert (len(bot.guilds), discord_.logins) == (4, 3)
        for guild in guilds:
            assert (await guild.member("Ann").command(guild.channel(), "script")).form


async def test_refused_logins(discord_):
    async with TinyBot() as bot:
        with pytest.raises(discord.LoginFailure):
            await bot.start("another token")
    discord_.refuse_logins = 4004
    async with TinyBot() as bot:
        with pytest.raises(discord.ConnectionClosed, match="4004"):
            await bot.start(discord_.token)


async def test_leaving_with_violations_fails():
    with pytest.raises(AssertionError, match="does not serve"):
        async with StandIn() as server, aiohttp.ClientSession() as session:
            await session.get(f"{server.url}/api/v10/nowhere")


LAUNCH_TINY_BOT = """
import runpy, sys
import tests.standin.child
assert "discord" not in sys.modules
del sys.modules["tests.standin.child"]
from tests.standin import tiny_bot
sys.modules["bot.cli.main"] = tiny_bot
runpy.run_module("tests.standin.child", run_name="__main__")
"""


@asynccontextmanager
async def child(server):
    command = [sys.executable, "-c", LAUNCH_TINY_BOT, server.url, server.token]
    process = await asyncio.create_subprocess_exec(*command, cwd=CHECKOUT)
    try:
        await server.connected()
        yield
    finally:
        process.kill()
        await process.wait()


async def test_a_form_outlives_a_killed_bot(discord_, channel, ann):
    async with child(discord_):
        form = (await ann.command(channel, "script")).form
        gate = discord_.hold("POST", POSTS, after_applying=True)
        await ann.submit(form)
        await gate.reached
    async with child(discord_):
        assert (await ann.submit(form, "A1 ram B1")).content == "Noted: A1 ram B1"
        post = ("POST", f"/channels/{channel.id}/messages")
        await discord_.until(lambda: discord_.requests.count(post) == 2)
    assert (len(channel.messages), discord_.logins, discord_.syncs) == (1, 2, 1)


def socket_events(host):
    return [
        ("socket.connect", (None, (host, 443))),
        ("socket.sendto", (None, (host, 53))),
        ("socket.getaddrinfo", (host, 443, 0, 0, 0)),
        ("socket.gethostbyname", (host,)),
    ]


def test_the_guard_passes_only_loopback():
    check_socket_event("socket.connect", (None, "a.sock"))
    for host in ("127.0.0.1", "::1", "localhost", b"localhost"):
        for event in socket_events(host):
            check_socket_event(*event)
    for host in ("example.invalid", "192.0.2.1", "127.0.0.1.invalid", b"example.invalid"):
        for event in socket_events(host):
            with pytest.raises(NotLoopback):
                check_socket_event(*event)
