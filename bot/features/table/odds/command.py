"""The `/odds` command."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.table.requests import actions, options
from bot.features.table.sheet import commands as sheet_commands
from bot.gateway.answering import answer
from bot.gateway.user_installs import anywhere
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.dice.notation.parse import is_notation
from rules.errors import Refusal
from rules.tabletop.request import Request


class OddsCommand(commands.Cog):
    @app_commands.command(description="The exact chances of a rule or a roll, with a bar chart")
    @app_commands.describe(
        what="A rule, a roll or an attack: stone 2, or 10d6 4+, or A1 rams B1",
        inputs=options.INPUTS,
        target="A ship on this channel's damage sheet, as she stands. Nothing is marked",
        actor=options.ACTOR,
        private=options.PRIVATE,
    )
    @app_commands.autocomplete(
        what=options.procedures,
        inputs=options.inputs,
        target=options.targets,
        actor=sheet_commands.targets,
    )
    @anywhere
    async def odds(
        self,
        interaction: discord.Interaction,
        what: str,
        inputs: str = "",
        target: str = "",
        actor: str = "",
        private: bool = False,
    ) -> None:
        typed = f"{what} {inputs}".strip()

        async def work(referee: Referee, asker: Asker) -> Post:
            request = options.aimed(Request(kind="odds"), target, actor)
            if is_notation(typed) and (request.target or request.actor):
                raise Refusal("Plain dice take no target. Leave it out, or name a rule.")
            if is_notation(typed):
                return await actions.begin(
                    referee, asker, await options.with_notation(typed, request), private
                )
            return await actions.typed(referee, asker, request.but(typed=typed), private)

        await answer(interaction, work, typed=typed, shown="private" if private else "public")
