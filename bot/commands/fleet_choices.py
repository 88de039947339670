"""Autocomplete for fleets, their ships and ship classes."""

import discord
from discord.app_commands import Choice

from bot.commands.answering import services
from bot.commands.completing import choices
from rules.words import counted, key


async def own_fleets(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async with services(interaction).referee.store.read() as transaction:
        titles = await transaction.fleets.titles(interaction.user.id)
    letters, game = key(typed), interaction.namespace.ruleset
    found = [each for each in titles if letters in each.name_key and game in (None, each.game)]
    found.sort(key=lambda each: not each.name_key.startswith(letters))
    return choices(
        (f"{each.name} ({each.game}, {counted(each.size, 'ship')})", each.name)
        for each in found[:25]
    )
