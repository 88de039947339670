"""The commands and routes for a game on a real table."""

from bot.features.table.attack import controls as attack_controls
from bot.features.table.odds.command import OddsCommand
from bot.features.table.requests import controls
from bot.features.table.resolve.command import ResolveCommand
from bot.features.table.roll.command import RollCommand
from bot.features.table.sheet import commands
from bot.features.table.sheet.controls import SheetMessages
from bot.gateway.router import Feature

TABLE = Feature(
    (RollCommand, ResolveCommand, OddsCommand, commands.SheetCommands, SheetMessages),
    {**controls.ROUTES, **commands.ROUTES, **attack_controls.ROUTES},
)
