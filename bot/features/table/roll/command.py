"""The `/roll` command."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.table.requests import actions, options
from bot.features.table.roll import replies
from bot.gateway.answering import answer
from bot.gateway.user_installs import anywhere
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.tabletop.request import Request


class RollCommand(commands.Cog):
    @app_commands.command(description="Roll dice. Leave them out to see how to write a roll")
    @app_commands.describe(
        dice="Such as: 2d6+1, d66, 10d6 4+, 10d6 3+ save 5+ # archers", private=options.PRIVATE
    )
    @anywhere
    async def roll(
        self, interaction: discord.Interaction, dice: str = "", private: bool = False
    ) -> None:
        wants_help = dice.strip().lower() in ("", "help", "?")

        async def work(referee: Referee, asker: Asker) -> Post:
            if wants_help:
                return Post(replies.HELP)
            return await actions.begin(
                referee, asker, await options.with_notation(dice, Request()), private
            )

        shown = private or wants_help
        await answer(interaction, work, typed=dice, shown="private" if shown else "public")
