"""Autocomplete for the scenario and the chart of `/battle new`."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.faults import log_fault
from bot.gateway.answering import services
from bot.gateway.options import choices
from rules.battle.pitched.charts import KINDS
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.words import key


async def scenarios(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    games = [game for game in rulesets() if interaction.namespace.ruleset in (None, game)]
    try:
        async with services(interaction).referee.store.read() as transaction:
            guild_id = interaction.guild_id or 0
            editions = [await transaction.houses.edition(guild_id, game) for game in games]
        found = await asyncio.to_thread(lambda: [each.scenarios() for each in editions])
    except Refusal:
        return []
    except Exception as error:
        log_fault(error, "suggesting scenarios")
        return []
    return choices(
        (f"{each.title}: {each.size} ships. {each.story}", name)
        for offered in found
        for name, each in offered.items()
        if key(typed) in key(name + each.title)
    )


async def charts(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    number = "".join(filter(str.isdecimal, typed))[:9]
    letters = key(typed).strip("0123456789")
    return choices(
        (f"{name}: {what}", name)
        for kind, what in KINDS.items()
        if letters in key(kind + what) and (name := f"{kind} {number}".strip())
    )
