"""Suggestions for the options of `/house`."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.features.house_rules.drafts import edition_here
from bot.gateway.options import choices, suggested
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.house.races import races
from rules.house.standard import games, house_limits_of
from rules.words import key


async def tables(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = interaction.namespace.ruleset
    names = house_limits_of(game).tables if game in games() else ()
    return choices((name, name) for name in names if key(typed) in key(name))


async def own_races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = interaction.namespace.ruleset

    async def find(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        found = await asyncio.to_thread(races, await edition_here(referee, asker, game))
        return [(race, race) for race in found if key(typed) in key(race)]

    return await suggested(interaction, find, typed) if game in games() else []


async def own_charts(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async def find(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        async with referee.store.read() as transaction:
            charts = await transaction.houses.charts(asker.guild_id)
        return [(each.title, each.title) for each in charts if key(typed) in key(each.title)]

    return await suggested(interaction, find, typed)
