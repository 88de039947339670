"""`/help` with its buttons and menu, `/rules` and `/learn`."""

import asyncio
from functools import partial
from typing import cast

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.features.help import guide, rulebook
from bot.features.privacy.commands import with_policy
from bot.gateway.answering import answer, asker_of, services
from bot.gateway.channels import require_fit
from bot.gateway.options import RULESETS, choices
from bot.gateway.router import Feature, Used
from bot.gateway.user_installs import anywhere
from bot.posts.markup import bold
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.seating import lobby
from bot.store.records import Snapshot
from rules.battle.display.lessons import tutor_of
from rules.catalogue import find_ruleset
from rules.errors import Refusal
from rules.game import Side
from rules.rulebook import search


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
            ruleset.name, tutor.scenario, side=tutor.side, computer=True, level="easy", guided=True
        )
        return _enrolled(await lobby.open_game(referee, asker, proposal), tutor.side)

    await answer(interaction, work)


async def learn_pressed(interaction: discord.Interaction, used: Used) -> None:
    await _learn(interaction, used.about[0])


async def _topics(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = await services(interaction).referee.game_here(asker_of(interaction))
    found = await asyncio.to_thread(search, typed, game)
    return choices(
        (f"{rule.citation} {rule.title} ({rule.standing})", rule.citation) for rule in found
    )


class HelpCommands(commands.Cog):
    @app_commands.command(description="Read any rule of any game, with where it stands")
    @app_commands.describe(topic="A word or a rule's number, such as: ram, or ancient 4.2")
    @app_commands.autocomplete(topic=_topics)
    @anywhere
    async def rules(self, interaction: discord.Interaction, topic: str = "") -> None:
        await answer(interaction, partial(rulebook.look_up, topic=topic))

    @app_commands.command(description="How to play")
    @anywhere
    async def help(self, interaction: discord.Interaction) -> None:
        await answer(interaction, with_policy(interaction, guide.help_here))


class LearnCommand(commands.Cog):
    @app_commands.command(description="A first battle against the computer, with a lesson a turn")
    @app_commands.describe(ruleset="The game to learn")
    @app_commands.choices(ruleset=RULESETS)
    @app_commands.guild_only()
    @app_commands.guild_install()
    async def learn(self, interaction: discord.Interaction, ruleset: str) -> None:
        await _learn(interaction, ruleset)


def _enrolled(snapshot: Snapshot, side: Side) -> Post:
    game = snapshot.game
    return Post(
        f"{bold(game.name)} is open, and you command {bold(game.summary.sides[side])} ({side}) "
        "against the computer, at easy. There is no deadline. Each turn's post in this channel "
        "has a lesson, and an order to try. `/battle concede` ends it early."
    )


HELP = Feature((HelpCommands, LearnCommand), {"help": help_used, "learn": learn_pressed})
