"""The `/resolve` command."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.table.requests import actions, options
from bot.features.table.sheet import commands as sheet_commands
from bot.features.table.sheet.controls import answer_at_table
from bot.gateway.user_installs import anywhere
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.dice.notation.parse import is_notation
from rules.dice.sources import read_faces
from rules.errors import Refusal
from rules.tabletop.request import Request


def _faces(text: str | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    return () if text.strip().lower() == "ask" else tuple(read_faces(text))


class ResolveCommand(commands.Cog):
    @app_commands.command(description="Roll any rule of any game, and see what comes of it")
    @app_commands.describe(
        procedure="A rule and its inputs: stone 2. On a sheet, a sentence: A1 fires at B1, close",
        inputs=options.INPUTS,
        dice="Faces that you rolled, such as: 5 3 6. Or: ask",
        target="A ship on this channel's damage sheet. The result is marked on her",
        actor=options.ACTOR,
        private=options.PRIVATE,
    )
    @app_commands.autocomplete(
        procedure=options.procedures,
        inputs=options.inputs,
        target=options.targets,
        actor=sheet_commands.targets,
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
            request = options.aimed(Request(typed=typed, faces=_faces(dice)), target, actor)
            return await actions.typed(referee, asker, request, private)

        echo = f"{typed}\n{dice or ''}".strip()
        await answer_at_table(
            interaction, work, typed=echo, shown="private" if private else "public"
        )
