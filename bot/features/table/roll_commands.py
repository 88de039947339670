"""`/roll`, `/resolve` and `/odds`."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.features.table import roll_actions, roll_replies, sheet_commands
from bot.gateway.answering import answer, asker_of, services
from bot.gateway.options import choices
from bot.gateway.user_installs import anywhere
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.dice.notation.parse import is_notation, parse
from rules.dice.sources import read_faces
from rules.errors import Refusal
from rules.tabletop import hints
from rules.tabletop.request import Request

_LONGEST_SHIP = 100
_PRIVATE = "Show it only to you"
_ACTOR = "The ship on the sheet that shoots, rams or boards"
_INPUTS = "Such as: range=2 fire. Leave them out to pick from menus"


def _rule_typed(interaction: discord.Interaction) -> str:
    return interaction.namespace.procedure or interaction.namespace.what or ""


async def _procedures(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    if is_notation(typed):
        return []
    here = await roll_actions.games_here(services(interaction).referee, asker_of(interaction))
    return choices(await asyncio.to_thread(hints.procedures, typed, here))


async def _inputs(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    here = await roll_actions.games_here(services(interaction).referee, asker_of(interaction))
    name = _rule_typed(interaction)
    return choices(await asyncio.to_thread(hints.inputs, name, typed, here))


async def _targets(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """The procedure decides whether a target needs a part, as in "B2 port"."""
    here = await roll_actions.games_here(services(interaction).referee, asker_of(interaction))
    name = await asyncio.to_thread(hints.meant, _rule_typed(interaction), here)
    return await sheet_commands.suggest(interaction, typed, name)


def _aimed(request: Request, target: str, actor: str) -> Request:
    if max(len(target), len(actor)) > _LONGEST_SHIP:
        raise Refusal(f"That is too long: a ship's name may be {_LONGEST_SHIP} characters.")
    if actor.strip() and not target.strip():
        raise Refusal("An actor needs a target. For a roll about one ship, make her the target.")
    return request.but(target=target.strip(), actor=actor.strip())


async def _notation(text: str, request: Request) -> Request:
    """Reading it is quick, so a roll past the limits is refused without waiting for a worker."""
    await asyncio.to_thread(parse, text)
    return request.but(notation=text.strip())


def _faces(text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    return () if text.strip().lower() == "ask" else tuple(read_faces(text))


class TableCommands(commands.Cog):
    @app_commands.command(description="Roll dice. Leave them out to see how to write a roll")
    @app_commands.describe(
        dice="Such as: 2d6+1, d66, 10d6 4+, 10d6 3+ save 5+ # archers", private=_PRIVATE
    )
    @anywhere
    async def roll(
        self, interaction: discord.Interaction, dice: str = "", private: bool = False
    ) -> None:
        wants_help = dice.strip().lower() in ("", "help", "?")

        async def work(referee: Referee, asker: Asker) -> Post:
            if wants_help:
                return Post(roll_replies.HELP)
            return await roll_actions.begin(
                referee, asker, await _notation(dice, Request()), private
            )

        shown = private or wants_help
        await answer(interaction, work, typed=dice, shown="private" if shown else "public")

    @app_commands.command(description="Roll any rule of any game, and see what comes of it")
    @app_commands.describe(
        procedure="A few letters of its name, and any inputs, such as: stone 2",
        inputs=_INPUTS,
        dice="Faces that you rolled, such as: 5 3 6. Or: ask",
        target="A ship on this channel's damage sheet. The result is marked on her",
        actor=_ACTOR,
        private=_PRIVATE,
    )
    @app_commands.autocomplete(
        procedure=_procedures, inputs=_inputs, target=_targets, actor=sheet_commands.targets
    )
    @anywhere
    async def resolve(
        self,
        interaction: discord.Interaction,
        procedure: str,
        inputs: str = "",
        dice: str | None = None,
        target: str = "",
        actor: str = "",
        private: bool = False,
    ) -> None:
        typed = f"{procedure} {inputs}".strip()

        async def work(referee: Referee, asker: Asker) -> Post:
            if is_notation(typed):
                raise Refusal("This takes a rule's name first, as in stone 2. For dice, use /roll.")
            request = _aimed(Request(typed=typed, faces=_faces(dice)), target, actor)
            return await roll_actions.begin(referee, asker, request, private)

        echo = f"{typed}\n{dice or ''}".strip()
        await answer(interaction, work, typed=echo, shown="private" if private else "public")

    @app_commands.command(description="The exact chances of a rule or a roll, with a bar chart")
    @app_commands.describe(
        what="A rule or a roll, such as: stone 2, or 10d6 4+",
        inputs=_INPUTS,
        target="A ship on this channel's damage sheet, as she stands. Nothing is marked",
        actor=_ACTOR,
        private=_PRIVATE,
    )
    @app_commands.autocomplete(
        what=_procedures, inputs=_inputs, target=_targets, actor=sheet_commands.targets
    )
    @anywhere
    async def odds(
        self,
        interaction: discord.Interaction,
        what: str,
        inputs: str = "",
        target: str = "",
        actor: str = "",
        private: bool = False,
    ) -> None:
        typed = f"{what} {inputs}".strip()

        async def work(referee: Referee, asker: Asker) -> Post:
            request = _aimed(Request(kind="odds"), target, actor)
            if is_notation(typed) and request.target:
                raise Refusal("Plain dice take no target. Leave it out, or name a rule.")
            if is_notation(typed):
                return await roll_actions.begin(
                    referee, asker, await _notation(typed, request), private
                )
            return await roll_actions.begin(referee, asker, request.but(typed=typed), private)

        await answer(interaction, work, typed=typed, shown="private" if private else "public")
