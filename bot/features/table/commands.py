"""The commands and routes for a game on a real table."""

from bot.features.table import roll_commands, roll_controls, sheet_commands
from bot.gateway.router import Feature

TABLE = Feature(
    (roll_commands.TableCommands, sheet_commands.SheetCommands),
    {**roll_controls.ROUTES, **sheet_commands.ROUTES},
)
