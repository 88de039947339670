"""Suggestions for the options of `/house`."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.features.house_rules.charts import charts_here
from bot.features.house_rules.drafts import edition_here
from bot.gateway.options import choices, matching, suggested
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.house.races import races
from rules.house.standard import games, house_limits_of


async def tables(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = interaction.namespace.ruleset
    names = house_limits_of(game).tables if game in games() else ()
    return choices(matching(((name, name) for name in names), typed))


async def own_races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = interaction.namespace.ruleset

    async def find(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        found = await asyncio.to_thread(races, await edition_here(referee, asker, game))
        return matching(((race, race) for race in found), typed)

    return await suggested(interaction, find, typed) if game in games() else []


async def own_charts(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async def find(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        charts = await charts_here(referee, asker)
        return matching(((each.title, each.title) for each in charts), typed)

    return await suggested(interaction, find, typed)
