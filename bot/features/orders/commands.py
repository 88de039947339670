"""`/orders`, `/ready` and `/unready`, and the routes of their buttons and form."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.orders import actions, form
from bot.gateway.answering import answer
from bot.gateway.router import Feature, answered_by


class OrderCommands(commands.Cog):
    @app_commands.command(description="Give secret orders, or see your draft and its preview")
    @app_commands.describe(
        text="Such as: A1 ram B2; A2 port 30, ahead full", ready="Also post them for this turn"
    )
    @app_commands.guild_only()
    async def orders(
        self, interaction: discord.Interaction, text: str | None = None, ready: bool = False
    ) -> None:
        work = partial(actions.give_orders, text=text, ready=ready)
        await answer(interaction, work, typed=text or "")

    @app_commands.command(description="Post your orders. The turn is played when everyone has")
    @app_commands.describe(until="Stay ready, turn after turn, until your ships need you")
    @app_commands.guild_only()
    async def ready(
        self, interaction: discord.Interaction, until: Literal["contact"] | None = None
    ) -> None:
        await answer(interaction, partial(actions.ready, until_contact=bool(until)))

    @app_commands.command(description="Withdraw your posted orders, keeping the draft")
    @app_commands.guild_only()
    async def unready(self, interaction: discord.Interaction) -> None:
        await answer(interaction, actions.unready)


ORDERS = Feature(
    (OrderCommands,),
    {
        "orders": form.open_form,
        "form": form.take_form,
        "menus": answered_by(partial(actions.give_orders, text=None)),
        "ready": answered_by(actions.ready),
        "contact": answered_by(partial(actions.ready, until_contact=True)),
        "unready": answered_by(actions.unready),
    },
)
