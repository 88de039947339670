"""Autocomplete. It only suggests: whatever is submitted is checked like any other text."""

import asyncio
from collections.abc import Iterable

import discord
from discord.app_commands import Choice

from bot.faults import log_fault
from bot.features.battles.lookups import battle_of, ships_like
from bot.features.help.rulebook import game_here
from bot.gateway.answering import asker_of, services
from rules.battle.pitched.charts import KINDS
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
    outbox = key(typed).strip("0123456789")
    return choices(
        (f"{name}: {what}", name)
        for kind, what in KINDS.items()
        if outbox in key(kind + what) and (name := f"{kind} {number}".strip())
    )


async def topics(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = await game_here(services(interaction).referee, asker_of(interaction))
    found = await asyncio.to_thread(search, typed, game)
    return choices(
        (f"{rule.citation} {rule.title} ({rule.standing})", rule.citation) for rule in found
    )
