"""The commands and routes for running a game: `/gm`, `/time` and `/team`."""

from bot.features.running import gm_commands, player_commands
from bot.gateway.router import Feature

RUNNING = Feature(
    (gm_commands.MasterCommands, player_commands.TimeCommands, player_commands.TeamCommands),
    {**gm_commands.ROUTES, **player_commands.ROUTES},
)
