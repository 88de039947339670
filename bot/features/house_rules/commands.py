"""`/house`: a server's own figures and scenarios."""

from functools import partial

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.features.house_rules import replies, saving
from bot.gateway.answering import answer
from bot.gateway.router import Feature, Used
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.house_rules import House
from rules.errors import Refusal
from rules.house.reading import require_small
from rules.house.standard import games
from rules.words import choose

GAMES = [Choice(name=name, value=name) for name in games()]
_GAME = "A game, or the critical-hit tables"


async def _stored(referee: Referee, asker: Asker, typed: str) -> tuple[str, House | None]:
    game = choose("rule set", typed, {name: name for name in games()})
    async with referee.store.read() as transaction:
        return game, await transaction.houses.get(asker.guild_id, game)


@app_commands.guild_only()
@app_commands.guild_install()
class HouseCommands(
    commands.GroupCog, group_name="house", group_description="This server's house rules"
):
    @app_commands.command(description="A game's classes, tables and scenarios, as a file to edit")
    @app_commands.describe(ruleset=_GAME, standard="The standard game, not this server's file")
    @app_commands.choices(ruleset=GAMES)
    async def download(
        self, interaction: discord.Interaction, ruleset: str, standard: bool = False
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            job = partial(replies.download, *await _stored(referee, asker, ruleset), standard)
            return await referee.workers.run(job, urgent=True)

        await answer(interaction, work)

    @app_commands.command(description="Check a file and play by it here. Needs Manage Server")
    @app_commands.describe(
        file="The file from /house download, with your changes",
        ruleset="Needed only if the file does not name its game",
    )
    @app_commands.choices(ruleset=GAMES)
    async def upload(
        self, interaction: discord.Interaction, file: discord.Attachment, ruleset: str | None = None
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            saving.require_manager(asker)
            try:
                require_small(file.size)
                found = await saving.upload(referee, asker, await file.read(), ruleset)
            except (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError):
                raise Refusal("I could not fetch that file from Discord. Send it again.") from None
            except Refusal as refusal:
                raise Refusal(f"Nothing was changed. {refusal}") from None
            return replies.uploaded(*found)

        await answer(interaction, work)

    @app_commands.command(description="How this server's rules differ from the standard ones")
    @app_commands.describe(ruleset="All of them in brief, if left out")
    @app_commands.choices(ruleset=GAMES)
    async def show(self, interaction: discord.Interaction, ruleset: str | None = None) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            if ruleset:
                job = partial(replies.shown, *await _stored(referee, asker, ruleset))
            else:
                async with referee.store.read() as transaction:
                    job = partial(
                        replies.overview, await transaction.houses.of_server(asker.guild_id)
                    )
            return await referee.workers.run(job, urgent=True)

        await answer(interaction, work)

    @app_commands.command(description="Go back to the standard rules. Needs Manage Server")
    @app_commands.describe(ruleset=_GAME)
    @app_commands.choices(ruleset=GAMES)
    async def reset(self, interaction: discord.Interaction, ruleset: str) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            saving.require_manager(asker)
            game, house = await _stored(referee, asker, ruleset)
            if house is None:
                raise Refusal(f"This server already plays {game} by the standard rules.")
            return replies.offer_reset(house)

        await answer(interaction, work)


async def _reset(interaction: discord.Interaction, used: Used) -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        return replies.was_reset(await saving.reset(referee, asker, *used.about))

    await answer(interaction, work, shown="in place")


HOUSE_RULES = Feature((HouseCommands,), {"house-reset": _reset})
