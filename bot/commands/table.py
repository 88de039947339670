"""`/roll`, `/resolve` and `/odds`."""

import asyncio

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

# Importing table_keys registers its route.
from bot.commands import completing, slips, table_keys  # noqa: F401
from bot.commands.answering import answer, asker_of, services
from bot.commands.anywhere import anywhere
from bot.posts import rolls
from bot.posts.post import Post
from bot.referee.asking import Asker
from bot.referee.referee import Referee
from rules.dice.inputs import LONGEST
from rules.dice.notation.parse import is_notation, parse
from rules.dice.sources import read_faces
from rules.errors import Refusal
from rules.tabletop import hints
from rules.tabletop.request import Request

_PRIVATE = "Show it only to you"
_INPUTS = "Such as: range=2 fire. Leave them out to pick from menus"


async def _procedures(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    if is_notation(typed):
        return []
    here = await slips.games_here(services(interaction).referee, asker_of(interaction))
    return completing.choices(await asyncio.to_thread(hints.procedures, typed, here))


async def _inputs(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    here = await slips.games_here(services(interaction).referee, asker_of(interaction))
    name = interaction.namespace.procedure or interaction.namespace.what or ""
    return completing.choices(await asyncio.to_thread(hints.inputs, name, typed, here))


def _notation(text: str, request: Request) -> Request:
    """Reading it is quick, so a roll past the limits is refused without waiting for a worker."""
    parse(text)
    return request.but(notation=text.strip())


def _faces(text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if len(text) > LONGEST:
        raise Refusal(f"That is too long: the dice may be {LONGEST} characters in all.")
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
                return Post(rolls.HELP)
            return await slips.begin(referee, asker, _notation(dice, Request()), private)

        shown = private or wants_help
        await answer(interaction, work, typed=dice, shown="private" if shown else "public")

    @app_commands.command(description="Roll any rule of any game, and see what comes of it")
    @app_commands.describe(
        procedure="A few letters of its name, and any inputs, such as: stone 2",
        inputs=_INPUTS,
        dice="Faces that you rolled, such as: 5 3 6. Or: ask",
        private=_PRIVATE,
    )
    @app_commands.autocomplete(procedure=_procedures, inputs=_inputs)
    @anywhere
    async def resolve(
        self,
        interaction: discord.Interaction,
        procedure: str,
        inputs: str = "",
        dice: str | None = None,
        private: bool = False,
    ) -> None:
        typed = f"{procedure} {inputs}".strip()

        async def work(referee: Referee, asker: Asker) -> Post:
            if is_notation(typed):
                raise Refusal("This takes a rule's name first, as in stone 2. For dice, use /roll.")
            request = Request(typed=typed, faces=_faces(dice))
            return await slips.begin(referee, asker, request, private)

        echo = f"{typed}\n{dice or ''}".strip()
        await answer(interaction, work, typed=echo, shown="private" if private else "public")

    @app_commands.command(description="The exact chances of a rule or a roll, with a bar chart")
    @app_commands.describe(
        what="A rule or a roll, such as: stone 2, or 10d6 4+", inputs=_INPUTS, private=_PRIVATE
    )
    @app_commands.autocomplete(what=_procedures, inputs=_inputs)
    @anywhere
    async def odds(
        self, interaction: discord.Interaction, what: str, inputs: str = "", private: bool = False
    ) -> None:
        typed = f"{what} {inputs}".strip()

        async def work(referee: Referee, asker: Asker) -> Post:
            request = Request(kind="odds")
            request = _notation(typed, request) if is_notation(typed) else request.but(typed=typed)
            return await slips.begin(referee, asker, request, private)

        await answer(interaction, work, typed=typed, shown="private" if private else "public")


COGS: tuple[type[commands.Cog], ...] = (TableCommands,)
