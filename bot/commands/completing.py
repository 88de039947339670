"""Autocomplete. It only suggests: whatever is submitted is checked like any other text."""

import asyncio
from collections.abc import Iterable

import discord
from discord.app_commands import Choice

from bot.commands.answering import asker_of, services
from bot.faults import log_fault
from bot.posts.lookups import battle_of, ships_like
from bot.posts.rulebook import game_here
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.rulebook import search
from rules.words import clipped, key


def choices(pairs: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    return [Choice(name=clipped(name, 100), value=value) for name, value in pairs][:25]


async def ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    try:
        battle = await battle_of(services(interaction).referee, asker_of(interaction))
        return choices(await asyncio.to_thread(ships_like, battle, typed))
    except Refusal:
        return []
    except Exception as error:
        log_fault(error, "suggesting ships")
        return []


async def scenarios(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return choices(
        (f"{each.title}: {each.size} ships. {each.story}", name)
        for ruleset in rulesets().values()
        if interaction.namespace.ruleset in (None, ruleset.name)
        for name, each in ruleset.scenarios.items()
        if key(typed) in key(name + each.title)
    )


async def topics(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = await game_here(services(interaction).referee, asker_of(interaction))
    found = await asyncio.to_thread(search, typed, game)
    return choices(
        (f"{rule.citation} {rule.title} ({rule.standing})", rule.citation) for rule in found
    )
