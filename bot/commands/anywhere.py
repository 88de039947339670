"""For commands that need no battle."""

from typing import TypeVar

from discord import app_commands

T = TypeVar("T")


def anywhere(command: T) -> T:
    """Offer a command or group in servers and DMs, and to users who install the app themselves."""
    in_dms = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return in_dms(app_commands.allowed_installs(guilds=True, users=True)(command))
