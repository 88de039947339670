"""`/roster` shows whatever fits where it is asked: a game, a table sheet, or saved fleets."""

from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.commands import completing, fleet_choices, sheets
from bot.commands.answering import asker_of, services
from bot.posts import fleet_roster, lookups
from bot.posts import sheets as sheet_posts
from bot.posts.post import Post
from bot.referee.asking import Asker
from bot.referee.referee import Referee
from bot.store.records import GameRow
from rules.errors import Refusal


async def _game_here(referee: Referee, asker: Asker) -> GameRow | None:
    async with referee.store.read() as transaction:
        snapshot = await transaction.games.in_channel(asker.channel_id)
    return snapshot.game if snapshot else None


async def roster(referee: Referee, asker: Asker, ship: str | None, player: int | None) -> Post:
    game = await _game_here(referee, asker)
    if game and game.live:
        return await lookups.roster(referee, asker, ship, player)
    if player is None and (sheet := await sheet_posts.roster(referee, asker, ship)):
        return sheet
    if game and game.step and player is None:
        # A battle that is over answers for its own ships, and hides no saved ones.
        with suppress(Refusal):
            return await lookups.roster(referee, asker, ship)
    return await fleet_roster.roster(referee, asker, ship, player)


async def ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = await _game_here(services(interaction).referee, asker_of(interaction))
    if game and game.live:
        return await completing.ships(interaction, typed)
    return (
        await sheets.targets(interaction, typed)
        or [
            *await fleet_choices.roster_ships(interaction, typed),
            *await completing.ships(interaction, typed),
        ][:25]
    )
