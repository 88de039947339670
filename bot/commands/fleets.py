"""`/ship` and `/fleet`."""

from discord.ext import commands

COGS: tuple[type[commands.Cog], ...] = ()
