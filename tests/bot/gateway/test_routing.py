"""Buttons, menus and forms, and the three ways of showing an answer."""

import discord
import pytest
from discord import app_commands

from bot.gateway.answering import answer
from bot.gateway.router import show_form
from bot.gateway.user_installs import anywhere
from bot.posts.post import Box, Button, Form, Menu, Pick, Post
from rules.errors import Refusal
from tests.bot.harness import Club, running_bot
from tests.standin import NotPossible

ROWS = (
    Menu("Pick", "echo:menu", (Pick("One", "1"), Pick("Two", "2")), most=2),
    (Button("Echo", "echo:key:7"), Button("Ask", "ask"), Button("No", "echo:no")),
)


def saying(text):
    async def work(referee, asker):
        if "no" in text.split():
            raise Refusal("Not that.")
        return Post(text, rows=ROWS)

    return work


async def echo(interaction, used):
    await answer(interaction, saying(" ".join(used.about + used.values)), shown="in place")


async def ask(interaction, used):
    boxes = (Box("First", required=False), Box("Second"))
    await show_form(interaction, Form("Say", "echo:form", boxes))


@pytest.fixture
async def saying_club(club, bot):
    @app_commands.command(description="Say it")
    @anywhere
    async def say(interaction: discord.Interaction, text: str):
        await answer(interaction, saying(text), shown="public")

    bot.router.add({"echo": echo, "ask": ask})
    bot.tree.add_command(say)
    await bot.tree.sync()
    return club


async def test_a_public_answer_is_rewritten_in_place_by_its_controls(saying_club):
    ann, bob = saying_club.ann, saying_club.bob
    said = await ann.command(saying_club.channel, "say", text="hello")
    assert not said.ephemeral
    await bob.click(said, "Echo")
    assert said.content == "key 7"
    await bob.select(said, ["1", "2"])
    assert said.content == "menu 1 2"
    await bob.submit((await bob.click(said, "Ask")).form, "", "x")
    assert said.content == "form  x"


async def test_a_refusal_is_private_however_the_answer_would_have_been_shown(saying_club):
    ann, channel = saying_club.ann, saying_club.channel
    refused = await ann.command(channel, "say", text="no")
    assert (refused.content, refused.ephemeral, channel.messages) == ("Not that.", True, [])
    said = await ann.command(channel, "say", text="hello")
    refused = await ann.click(said, "No")
    assert (refused.content, refused.ephemeral, said.content) == ("Not that.", True, "hello")


async def test_a_user_who_installed_the_app_has_only_the_commands_that_need_no_battle(club):
    guild = club.server.foreign_guild()
    dan, channel = guild.member("Dan"), guild.channel()
    assert "4.2" in (await dan.command(channel, "rules", topic="ancient 4.2")).text
    with pytest.raises(NotPossible):
        await dan.command(channel, "ready")


async def test_an_application_without_user_installs_still_has_every_command(discord_, referee):
    discord_.install_types = {0}
    async with running_bot(discord_, referee):
        assert "2d6" in (await Club(discord_).ann.dm_command("roll", dice="2d6")).text
        guild = discord_.foreign_guild()
        with pytest.raises(NotPossible):
            await guild.member("Dan").command(guild.channel(), "roll", dice="2d6")
