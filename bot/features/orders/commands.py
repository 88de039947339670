"""The commands of a turn: orders, readiness, and looking things up."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.battles import autocomplete, lookups
from bot.features.help import rulebook
from bot.features.orders import actions, form
from bot.features.privacy.commands import with_policy
from bot.features.roster import commands as roster
from bot.gateway.answering import answer
from bot.gateway.router import Feature, answered_by
from bot.gateway.user_installs import anywhere

_PLACE = "A ship, or a point such as 20,14"


class PlayCommands(commands.Cog):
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
    @app_commands.guild_only()
    async def ready(self, interaction: discord.Interaction) -> None:
        await answer(interaction, actions.ready)

    @app_commands.command(description="Withdraw your posted orders, keeping the draft")
    @app_commands.guild_only()
    async def unready(self, interaction: discord.Interaction) -> None:
        await answer(interaction, actions.unready)

    @app_commands.command(
        description="The fleets of this battle, a player's shared fleets, or one ship's sheet"
    )
    @app_commands.describe(ship="A ship's code or name", player="Only this player's ships")
    @app_commands.autocomplete(ship=roster.ships)
    @anywhere
    async def roster(
        self,
        interaction: discord.Interaction,
        ship: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        work = partial(roster.roster, ship=ship, player=player.id if player else None)
        await answer(interaction, work)

    @app_commands.command(description="Range, bearing and the turn needed")
    @app_commands.rename(start="from", end="to")
    @app_commands.describe(start=_PLACE, end=_PLACE)
    @app_commands.autocomplete(start=autocomplete.ships, end=autocomplete.ships)
    @app_commands.guild_only()
    async def measure(self, interaction: discord.Interaction, start: str, end: str) -> None:
        await answer(interaction, partial(lookups.measured, start=start, end=end))

    @app_commands.command(description="Read any rule of any game, with where it stands")
    @app_commands.describe(topic="A word or a rule's number, such as: ram, or ancient 4.2")
    @app_commands.autocomplete(topic=autocomplete.topics)
    @anywhere
    async def rules(self, interaction: discord.Interaction, topic: str = "") -> None:
        await answer(interaction, partial(rulebook.look_up, topic=topic))

    @app_commands.command(description="How to play")
    @anywhere
    async def help(self, interaction: discord.Interaction) -> None:
        await answer(interaction, with_policy(interaction, actions.how_to_play))


ORDERS = Feature(
    (PlayCommands,),
    {
        "orders": form.open_form,
        "form": form.take_form,
        "menus": answered_by(partial(actions.give_orders, text=None)),
        "ready": answered_by(actions.ready),
        "unready": answered_by(actions.unready),
    },
)
