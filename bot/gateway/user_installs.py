"""Offer the commands that need no game in DMs, and in servers that have not added the bot."""

from typing import Any, TypeVar

from discord import app_commands

T = TypeVar("T")


def anywhere(command: T) -> T:
    """Offer a command or group in servers and DMs, and to users who install the app themselves."""
    in_dms = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return in_dms(app_commands.allowed_installs(guilds=True, users=True)(command))


def without_user_installs(tree: app_commands.CommandTree[Any]) -> None:
    """A command may be offered only in ways that the application's own settings allow."""
    for command in tree.get_commands():
        if command.allowed_installs and command.allowed_installs.user:
            command.allowed_installs = app_commands.AppInstallationType(guild=True)
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True)
