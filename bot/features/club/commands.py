"""`/club`, and the routes of its controls."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.features.club import games, ladder
from bot.gateway.answering import answer, services
from bot.gateway.router import Feature, Used
from bot.gateway.sight import visible
from bot.referee import ratings
from rules.catalogue import rulesets
from rules.sheets.sheet import all_sheet_rules

_GAMES = dict.fromkeys([*rulesets(), *all_sheet_rules()])


@app_commands.guild_only()
@app_commands.guild_install()
class ClubCommands(commands.GroupCog, group_name="club", group_description="This server's club"):
    @app_commands.command(name="games", description="Open seats, and games to watch")
    async def listing(self, interaction: discord.Interaction) -> None:
        await answer(interaction, partial(games.games, sight=partial(visible, interaction)))

    @app_commands.command(name="ladder", description="Players' ratings and reliability")
    @app_commands.describe(game="One game's ladder. The overall one, if left out")
    @app_commands.choices(game=[Choice(name=name, value=name) for name in _GAMES])
    async def ranking(self, interaction: discord.Interaction, game: str = ladder.ALL) -> None:
        await answer(interaction, partial(ladder.ladder, game=game))

    @app_commands.command(description="The results that the ladder rests on, the latest first")
    @app_commands.describe(player="One player's. Everyone's, if left out")
    async def results(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await answer(interaction, partial(ladder.results, player=player.id if player else 0))

    @app_commands.command(description="For managers: take a result off the ladder")
    @app_commands.describe(result="Its number in /club results", undo="Put it back instead")
    async def void(
        self, interaction: discord.Interaction, result: Range[int, 1], undo: bool = False
    ) -> None:
        await answer(interaction, partial(ladder.void, number=result, undo=undo), shown="public")
        # After the answer, since every later result is rated again.
        await ratings.catch_up(services(interaction).referee.store, interaction.guild_id or 0)


async def _games_turned(interaction: discord.Interaction, used: Used) -> None:
    work = partial(games.games, sight=partial(visible, interaction), page=int(used.about[0]))
    await answer(interaction, work, shown="in place")


async def _join_pressed(interaction: discord.Interaction, used: Used) -> None:
    game_id, side, picked, *_ = *used.about, *used.values, "", ""
    sight = partial(visible, interaction)
    work = partial(games.join, sight=sight, game_id=int(game_id), side=side, picked=picked)
    await answer(interaction, work, shown="in place" if picked else "private")


async def _ladder_turned(interaction: discord.Interaction, used: Used) -> None:
    game, page, *_ = *used.about, *used.values, "0"
    await answer(interaction, partial(ladder.ladder, game=game, page=int(page)), shown="in place")


async def _results_turned(interaction: discord.Interaction, used: Used) -> None:
    player, page = map(int, used.about)
    await answer(interaction, partial(ladder.results, player=player, page=page), shown="in place")


CLUB = Feature(
    (ClubCommands,),
    {
        games.PAGE: _games_turned,
        games.JOIN: _join_pressed,
        ladder.LADDER: _ladder_turned,
        ladder.RESULTS: _results_turned,
    },
)
