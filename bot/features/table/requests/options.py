"""The options that `/roll`, `/resolve` and `/odds` share: their hints, autocomplete and checks."""

import asyncio

import discord
from discord.app_commands import Choice

from bot.features.table.requests import actions
from bot.features.table.sheet import commands as sheet_commands
from bot.gateway.answering import asker_of, services
from bot.gateway.options import choices
from rules.dice.notation.parse import is_notation, parse, parse_all
from rules.errors import Refusal
from rules.tabletop import hints
from rules.tabletop.request import Request

_LONGEST_SHIP = 100
PRIVATE = "Show it only to you"
ACTOR = "The ship on the sheet that shoots, rams or boards"
INPUTS = "Such as: range=2 fire. Leave them out to pick from menus"


def _rule_typed(interaction: discord.Interaction) -> str:
    return interaction.namespace.procedure or interaction.namespace.what or ""


async def procedures(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    if is_notation(typed):
        return []
    here = await actions.games_here(services(interaction).referee, asker_of(interaction))
    return choices(await asyncio.to_thread(hints.procedures, typed, here))


async def inputs(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    here = await actions.games_here(services(interaction).referee, asker_of(interaction))
    name = _rule_typed(interaction)
    return choices(await asyncio.to_thread(hints.inputs, name, typed, here))


async def targets(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """The procedure decides whether a target needs a part, as in "B2 port"."""
    here = await actions.games_here(services(interaction).referee, asker_of(interaction))
    name = await asyncio.to_thread(hints.meant, _rule_typed(interaction), here)
    return await sheet_commands.suggest(interaction, typed, name)


def aimed(request: Request, target: str, actor: str) -> Request:
    """The request with its target and actor, which are ships on the channel's sheet."""
    if max(len(target), len(actor)) > _LONGEST_SHIP:
        raise Refusal(f"That is too long: a ship's name may be {_LONGEST_SHIP} characters.")
    return request.but(target=target.strip(), actor=actor.strip())


async def with_notation(text: str, request: Request) -> Request:
    """Reading it is quick, so a roll past the limits is refused without waiting for a worker."""
    await asyncio.to_thread(parse if request.kind == "odds" else parse_all, text)
    return request.but(notation=text.strip())
