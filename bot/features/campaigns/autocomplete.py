"""Suggestions for the options of `/campaign`."""

import asyncio
from collections.abc import Iterable

import discord
from discord.app_commands import Choice

from bot.features.campaigns import lookups
from bot.features.fixtures.table import DRAW
from bot.gateway.options import Finder, choices, matching, suggested
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.seating.lobby import UMPIRE
from rules.campaign import founding
from rules.campaign.theatre import Theatre, theatres
from rules.catalogue import find_ruleset
from rules.words import counted

Pairs = list[tuple[str, str]]


async def _like(interaction: discord.Interaction, find: Finder, typed: str) -> list[Choice[str]]:
    async def found(referee: Referee, asker: Asker, typed: str) -> Pairs:
        return matching(await find(referee, asker, typed), typed)

    return await suggested(interaction, found, typed)


def _plain(names: Iterable[str]) -> Pairs:
    return [(name, name) for name in names]


def _lettered(names: dict[str, str]) -> Pairs:
    return [(f"{name} ({side})", side) for side, name in names.items()]


async def _own_charts(referee: Referee, asker: Asker) -> dict[str, Theatre]:
    async with referee.store.read() as transaction:
        own = await transaction.houses.charts(asker.guild_id)
    return await asyncio.to_thread(lambda: {each.title: each.theatre() for each in own})


async def charts(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async def find(referee: Referee, asker: Asker, typed: str) -> Pairs:
        found = await _own_charts(referee, asker) | theatres()
        return [(each.title, name) for name, each in found.items()]

    return await _like(interaction, find, typed)


async def new_sides(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    given = interaction.namespace

    async def find(referee: Referee, asker: Asker, typed: str) -> Pairs:
        theatre = founding.find_chart(given.chart, await _own_charts(referee, asker))
        homes = theatre.homes.get(given.factions or founding.usual_factions(theatre), ())
        sides = dict(zip(founding.SIDES, homes, strict=False))
        names = {side: theatre.places[home].faction for side, home in sides.items()}
        if given.ruleset and await _races(referee, asker, given.ruleset):
            # Its name will follow its race.
            names = sides
        return [*_lettered(names), (UMPIRE, UMPIRE)]

    return await _like(interaction, find, typed)


async def _races(referee: Referee, asker: Asker, ruleset: str) -> list[str]:
    async with referee.store.read() as transaction:
        edition = await transaction.houses.edition(asker.guild_id, find_ruleset(ruleset).name)
    return await asyncio.to_thread(lambda: founding.races_of(edition.game, edition.book()))


async def _ruleset(interaction: discord.Interaction, referee: Referee, asker: Asker) -> str:
    """That of the campaign that is being made, or else of the one in this channel."""
    if ruleset := interaction.namespace.ruleset:
        return str(ruleset)
    war = await referee.look(asker)
    return await presenter_of(referee, war).ruleset_name(referee, war)


async def races(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async def find(referee: Referee, asker: Asker, typed: str) -> Pairs:
        return _plain(await _races(referee, asker, await _ruleset(interaction, referee, asker)))

    return await _like(interaction, find, typed)


async def fleets(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async def find(referee: Referee, asker: Asker, typed: str) -> Pairs:
        game = await _ruleset(interaction, referee, asker)
        async with referee.store.read() as transaction:
            saved = [t for t in await transaction.fleets.titles(asker.user_id) if t.game == game]
        return [(f"{each.name} ({counted(each.size, 'ship')})", each.name) for each in saved]

    return await _like(interaction, find, typed)


async def sides(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async def find(referee: Referee, asker: Asker, typed: str) -> Pairs:
        return _lettered((await referee.look(asker)).game.summary.sides)

    return await _like(interaction, find, typed)


async def winners(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    # By name, since a faction's letter on the table may not be its letter in the war.
    names = [each.name.rsplit(" (", 1)[0] for each in await sides(interaction, "")]
    return choices(matching(_plain([*names, DRAW]), typed))


async def ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await suggested(interaction, lookups.ships_like, typed)
