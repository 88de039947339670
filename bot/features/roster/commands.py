"""`/roster` shows whatever fits where it is asked: a game, a table sheet, or saved fleets."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.features.fleets import roster
from bot.features.fleets.autocomplete import roster_ships
from bot.features.table.sheet import commands as sheet_commands
from bot.features.table.sheet import replies
from bot.gateway.answering import answer, asker_of, services
from bot.gateway.options import suggested, units
from bot.gateway.router import Feature
from bot.gateway.user_installs import anywhere
from bot.posts.post import MOST_PICKS, Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.records import Snapshot
from rules.errors import Refusal


async def _game_here(referee: Referee, asker: Asker) -> Snapshot | None:
    async with referee.store.read() as transaction:
        return await transaction.games.in_channel(asker.channel_id)


async def _roster(referee: Referee, asker: Asker, ship: str | None, player: int | None) -> Post:
    snapshot = await _game_here(referee, asker)
    if snapshot and snapshot.game.live:
        presenter = presenter_of(referee, snapshot)
        # Where a game does not list its players' ships, a player means their shared fleets.
        if presenter.lists_players or player is None:
            return await presenter.roster(referee, asker, ship, player)
    if player is None and (sheet := await replies.roster(referee, asker, ship)):
        return sheet
    if snapshot and snapshot.game.step and player is None:
        # A game that is over answers for its own ships, and hides no saved ones.
        with suppress(Refusal):
            return await presenter_of(referee, snapshot).roster(referee, asker, ship, None)
    return await roster.roster(referee, asker, ship, player)


async def _ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    referee = services(interaction).referee
    snapshot = await _game_here(referee, asker_of(interaction))
    if snapshot and snapshot.game.live:
        return await suggested(interaction, presenter_of(referee, snapshot).ships_like, typed)
    if on_the_sheet := await sheet_commands.targets(interaction, typed):
        return on_the_sheet
    return [*await roster_ships(interaction, typed), *await units(interaction, typed)][:MOST_PICKS]


class RosterCommand(commands.Cog):
    @app_commands.command(
        description="The fleets of this battle, a player's shared fleets, or one ship's sheet"
    )
    @app_commands.describe(ship="A ship's code or name", player="Only this player's ships")
    @app_commands.autocomplete(ship=_ships)
    @anywhere
    async def roster(
        self,
        interaction: discord.Interaction,
        ship: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        work = partial(_roster, ship=ship, player=player.id if player else None)
        await answer(interaction, work)


ROSTER = Feature((RosterCommand,), {})
