"""`/learn`, and the buttons and menu of `/help`."""

from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.battles import lessons
from bot.features.battles.commands import RULESETS
from bot.features.help import guide
from bot.gateway.answering import answer
from bot.gateway.channels import require_fit
from bot.gateway.router import Feature, Used
from bot.posts.post import Post
from bot.referee import lobby
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.battle.display.lessons import tutor_of
from rules.catalogue import find_ruleset
from rules.errors import Refusal


async def help_used(interaction: discord.Interaction, used: Used) -> None:
    """A game's Help button, or the menu of topics."""
    if used.stamp:
        await answer(interaction, guide.help_here, used.stamp)
        return

    async def work(referee: Referee, asker: Asker) -> Post:
        if used.values[0] not in guide.TOPICS:
            return await guide.help_here(referee, asker)
        known = [
            guide.Command(each.qualified_name, each.description)
            for each in cast(commands.Bot, interaction.client).tree.walk_commands()
            if isinstance(each, app_commands.Command)
        ]
        return guide.topic_page(used.values[0], known, asker)

    await answer(interaction, work, shown="in place")


async def _learn(interaction: discord.Interaction, game: str) -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        if not asker.guild_id or not interaction.is_guild_integration():
            raise Refusal("A battle needs a channel in a server that I have been added to.")
        await require_fit(interaction, "battle")
        ruleset = find_ruleset(game)
        tutor = tutor_of(ruleset)
        proposal = lobby.Proposal(
            ruleset.name, tutor.scenario, side=tutor.side, computer=True, guided=True
        )
        return lessons.enrolled(await lobby.open_game(referee, asker, proposal), tutor.side)

    await answer(interaction, work)


async def learn_pressed(interaction: discord.Interaction, used: Used) -> None:
    await _learn(interaction, used.about[0])


class LearnCommand(commands.Cog):
    @app_commands.command(description="A first battle against the computer, with a lesson a turn")
    @app_commands.describe(ruleset="The game to learn")
    @app_commands.choices(ruleset=RULESETS)
    @app_commands.guild_only()
    @app_commands.guild_install()
    async def learn(self, interaction: discord.Interaction, ruleset: str) -> None:
        await _learn(interaction, ruleset)


HELP = Feature((LearnCommand,), {"help": help_used, "learn": learn_pressed})
