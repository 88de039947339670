"""Autocomplete for the scenario and the chart of `/battle new`."""

import discord
from discord.app_commands import Choice

from bot.features.battles.opening.panel import scenarios_of
from bot.gateway.options import choices, suggested
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.battle.pitched.charts import KINDS
from rules.catalogue import rulesets
from rules.words import key


async def scenarios(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    games = [game for game in rulesets() if interaction.namespace.ruleset in (None, game)]

    async def find(referee: Referee, asker: Asker, typed: str) -> list[tuple[str, str]]:
        return [
            (f"{each.title}: {each.size} ships. {each.story}", name)
            for game in games
            for name, each in (await scenarios_of(referee, asker, game)).items()
            if key(typed) in key(name + each.title)
        ]

    return await suggested(interaction, find, typed)


async def charts(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    number = "".join(filter(str.isdecimal, typed))[:9]
    letters = key(typed).strip("0123456789")
    return choices(
        (f"{name}: {what}", name)
        for kind, what in KINDS.items()
        if letters in key(kind + what) and (name := f"{kind} {number}".strip())
    )
