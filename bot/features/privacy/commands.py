"""`/forget-me`, the privacy policy's link, and noting which servers have removed the bot."""

import asyncio
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.faults import log_fault
from bot.features.privacy import forgetting
from bot.gateway.answering import Work, answer
from bot.gateway.blocking import FORGET_ME
from bot.gateway.router import Feature, Used
from bot.gateway.user_installs import anywhere
from bot.posts.post import Button, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.upkeep import tidying
from bot.store.backups.daily import GONE_IN_DAYS
from rules.words import counted

_HOUR = 3600
_BACKUPS = (
    f"My automatic backups lose it within {GONE_IN_DAYS} days. Any other copy is up to my host."
)


class PrivacyCommands(commands.Cog):
    @app_commands.command(name=FORGET_ME, description="Delete everything that I keep about you")
    @anywhere
    async def forget_me(self, interaction: discord.Interaction) -> None:
        await answer(interaction, with_policy(interaction, _offer))


class Retention(commands.Cog):
    """Deletes old data, and that of servers which have removed the bot."""

    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client, self._referee = client, referee
        referee.chores.append(partial(tidying.tidy, referee))
        referee.chores.append(referee.store.finish_scrub)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        async with self._referee.store.write() as transaction:
            await transaction.erasure.left(guild.id, self._referee.clock())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self._referee.store.write() as transaction:
            await transaction.erasure.returned(guild.id)

    async def sweep(self) -> None:
        """Nothing is deleted until Discord has said which servers the bot is in."""
        await self._client.wait_until_ready()
        if self._referee.cut_off:
            return
        async with self._referee.store.write() as transaction:
            present = {guild.id for guild in self._client.guilds}
            await transaction.erasure.roll_call(present, self._referee.clock())
        await forgetting.forget_servers(self._referee)

    async def keep_sweeping(self) -> None:
        while True:
            try:
                await self.sweep()
            except Exception as error:
                log_fault(error, "deleting old data")
            await asyncio.sleep(_HOUR)


def with_policy(interaction: discord.Interaction, work: Work) -> Work:
    """The answer ends with a link to the privacy policy, if the host has given Discord one."""
    application = interaction.client.application
    url = application and application.privacy_policy_url

    async def linked(referee: Referee, asker: Asker) -> Post:
        post = await work(referee, asker)
        return replace(post, text=f"{post.text}\n-# Privacy policy: <{url}>")

    return linked if url else work


async def _offer(referee: Referee, asker: Asker) -> Post:
    async with referee.store.read() as transaction:
        games = await transaction.history.live_games_of(asker.user_id)
        fleets = await transaction.fleets.titles(asker.user_id)
    lines = ["**Delete everything that I keep about you, in every server?** It cannot be undone."]
    if games:
        lines.append(
            f"- You leave {counted(len(games), 'game')} under way. Until each ends I keep only "
            "your side and role in it, so that nobody sees both sides' orders."
        )
    if fleets:
        lines.append(
            f"- Your saved fleets ({len(fleets)}) are deleted. /fleet export keeps a copy."
        )
    lines += [
        "- Your wins, losses, ratings and reliability, your settings, and the sheets that nobody "
        "else is on are deleted.",
        "- Battles stay for the others who fought them, with nothing to link them to you. "
        "Messages already in Discord stay.",
        f"- {_BACKUPS} For a year I keep a hash of your id, so that restoring an old copy does "
        "not bring you back.",
    ]
    confirm = Button("Delete my data", FORGET_ME, "danger")
    return Post("\n".join(lines), rows=((confirm,),))


async def _confirmed(interaction: discord.Interaction, used: Used) -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        await forgetting.forget_user(referee, asker.user_id)
        return Post("Your data is deleted.")

    await answer(interaction, work, shown="in place")


PRIVACY = Feature((PrivacyCommands,), {FORGET_ME: _confirmed})
