"""`/roster` shows whatever fits where it is asked: a game, a table sheet, or saved fleets."""

from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.features.battles import autocomplete, lookups
from bot.features.campaigns import commands
from bot.features.campaigns import lookups as campaign_posts
from bot.features.fleets import autocomplete as fleet_choices
from bot.features.fleets import roster as fleet_roster
from bot.features.table import sheet_commands
from bot.features.table import sheet_replies as sheet_posts
from bot.gateway.answering import asker_of, services
from bot.posts.post import Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.store.records import GameRow
from rules.errors import Refusal


async def _game_here(referee: Referee, asker: Asker) -> GameRow | None:
    async with referee.store.read() as transaction:
        snapshot = await transaction.games.in_channel(asker.channel_id)
    return snapshot.game if snapshot else None


async def roster(referee: Referee, asker: Asker, ship: str | None, player: int | None) -> Post:
    game = await _game_here(referee, asker)
    # A faction's squadrons are secret, so there a player means their shared fleets.
    if game and game.live and (game.noun == "battle" or player is None):
        return await _of_game(referee, asker, ship, player)
    if player is None and (sheet := await sheet_posts.roster(referee, asker, ship)):
        return sheet
    if game and game.step and player is None:
        # A game that is over answers for its own ships, and hides no saved ones.
        with suppress(Refusal):
            return await _of_game(referee, asker, ship, None)
    return await fleet_roster.roster(referee, asker, ship, player)


async def _of_game(referee: Referee, asker: Asker, ship: str | None, player: int | None) -> Post:
    squadrons = await campaign_posts.roster(referee, asker, ship)
    return squadrons or await lookups.roster(referee, asker, ship, player)


async def ships(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    game = await _game_here(services(interaction).referee, asker_of(interaction))
    if game and game.live:
        ours = autocomplete.ships if game.noun == "battle" else commands.ships
        return await ours(interaction, typed)
    return (
        await sheet_commands.targets(interaction, typed)
        or [
            *await fleet_choices.roster_ships(interaction, typed),
            *await autocomplete.ships(interaction, typed),
        ][:25]
    )
