"""The commands and routes for running a game: `/gm`, `/time` and `/team`."""

from bot.features.running import gm_commands, player_commands, players
from bot.gateway.router import Feature, answered_by

RUNNING = Feature(
    (gm_commands.MasterCommands, player_commands.TimeCommands, player_commands.TeamCommands),
    {
        "leave": answered_by(players.leave),
        "start": answered_by(players.start),
        "status": answered_by(players.status),
        "concede": answered_by(players.concede),
        **gm_commands.ROUTES,
        **player_commands.ROUTES,
    },
)
