"""Autocomplete for fleets, their ships and ship classes."""

import asyncio
from typing import Any

import discord
from discord.app_commands import Choice

from bot.features.fleets.lookups import played_here
from bot.features.fleets.saved_fleets import editions
from bot.features.fleets.ship_classes import class_note
from bot.gateway.answering import asker_of, services
from bot.gateway.options import choices
from bot.posts.post import MOST_PICKS
from rules.catalogue import rulesets
from rules.fleets.classes import classes_like
from rules.fleets.fleet import FleetList, name_key
from rules.fleets.fleet_rules import FleetRules, fleet_rules_for
from rules.fleets.spelling import points_text
from rules.words import counted, key

_LONGEST_VALUE = 100


async def own_fleets(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    async with services(interaction).referee.store.read() as transaction:
        titles = await transaction.fleets.titles(interaction.user.id)
    sought, game = name_key(typed), interaction.namespace.ruleset
    found = [each for each in titles if sought in each.name_key and game in (None, each.game)]
    found.sort(key=lambda each: not each.name_key.startswith(sought))
    return choices(
        (f"{each.name} ({each.game}, {counted(each.size, 'ship')})", each.name)
        for each in found[:MOST_PICKS]
    )


async def fleet_ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    fleet, sought = await _fleet(interaction), key(typed)
    return choices(
        (f"{number}. {ship.name} ({ship.kind})", f"{number}. {ship.name}")
        for number, ship in enumerate(fleet.ships if fleet else (), 1)
        if sought in f"{number}{key(ship.name)} {key(ship.kind)}"
    )


async def roster_ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    asker, player = asker_of(interaction), interaction.namespace.player
    async with services(interaction).referee.store.read() as transaction:
        where = asker.guild_id, asker.user_id
        found = await transaction.fleets.ships(*where, typed, player.id if player else None)
    return choices((f"{each.name} ({each.kind} in {each.fleet})", each.name) for each in found)


async def any_classes(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = interaction.namespace.ruleset
    all_rules = await _fleet_rules(interaction, game if game in rulesets() else None)
    here = await played_here(services(interaction).referee, asker_of(interaction))
    found = classes_like(all_rules, typed, here)[:MOST_PICKS]
    return _fitting([(f"{each.kind} ({class_note(each)})", each.address) for each in found])


async def fleet_classes(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """A count that has been typed is kept. A longer list is left alone."""
    fleet = await _fleet(interaction)
    if not fleet or set(typed) & set(',;"“'):
        return []
    first, space, rest = typed.strip().partition(" ")
    counts = first.lower().removesuffix("x").isdecimal()
    lead, sought = (f"{first} ", rest) if counts else ("", first + space + rest)
    found = classes_like(await _fleet_rules(interaction, fleet.game), sought)
    if " " in sought.strip():
        found = [each for each in found if each.exact]
    return _fitting(
        [(f"{lead}{each.kind} ({class_note(each)})", lead + each.kind) for each in found]
    )


async def fleet_fittings(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Each comma begins another."""
    if not (fleet := await _fleet(interaction)):
        return []
    (fleet_rules,) = await _fleet_rules(interaction, fleet.game)
    before, comma, last = typed.rpartition(",")
    lead = f"{before}, " if comma else ""
    offers = [
        (f"{lead}{name} ({points_text(points)})", lead + name)
        for name, points in fleet_rules.fittings.items()
        if key(last) in key(name) and key(name) not in key(before)
    ]
    if "none".startswith(key(typed)):
        offers.append(("none", "none"))
    return _fitting(offers)


def _fitting(offers: list[tuple[str, str]]) -> list[Choice[str]]:
    return choices((label, value) for label, value in offers if len(value) <= _LONGEST_VALUE)


async def _fleet(interaction: discord.Interaction) -> FleetList | None:
    async with services(interaction).referee.store.read() as transaction:
        saved = await transaction.fleets.named(
            interaction.user.id, interaction.namespace.fleet or ""
        )
    return saved.fleet if saved else None


async def _fleet_rules(interaction: discord.Interaction, game: str | None) -> list[FleetRules[Any]]:
    offered = await editions(services(interaction).referee, asker_of(interaction), game)
    return await asyncio.to_thread(lambda: [fleet_rules_for(edition) for edition in offered])
