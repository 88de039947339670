"""`/house`."""

from discord.ext import commands

COGS: tuple[type[commands.Cog], ...] = ()
