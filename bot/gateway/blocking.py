"""Refuse the users and servers that the host has blocked, except for `/forget-me`."""

from contextlib import suppress
from typing import Any

import discord

from bot.gateway.answering import services
from bot.gateway.channels import NETWORK
from bot.gateway.control_ids import write_id

# The one command, and the one route, that is open to those who are blocked.
FORGET_ME = "forget-me"


def is_blocked(interaction: discord.Interaction) -> bool:
    data: dict[str, Any] = dict(interaction.data or {})
    if data.get("name") == FORGET_ME or data.get("custom_id") == write_id(FORGET_ME):
        return False
    return not services(interaction).blocked.isdisjoint((interaction.user.id, interaction.guild_id))


async def refuse_blocked(interaction: discord.Interaction) -> None:
    """Tell the sender that they are blocked, in one request and without using the database."""
    whom = "you" if interaction.user.id in services(interaction).blocked else "this server"
    text = f"My host has blocked {whom} from using me. `/{FORGET_ME}` still deletes your data."
    with suppress(*NETWORK):
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await interaction.response.send_message(text, ephemeral=True)
