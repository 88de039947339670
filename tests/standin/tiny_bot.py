"""The smallest bot that exercises the stand-in. Tests replace `script` to make it misbehave."""

import io
import sys
from typing import Literal

import discord
from discord import app_commands, ui
from discord.ext import commands


def chart(data=b"chart", name="chart.png", alt="Two fleets"):
    return discord.File(io.BytesIO(data), name, description=alt)


def view_of(*items):
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    return view


def orders_form():
    form = ui.Modal(title="Orders", custom_id="form:1")
    box = ui.TextInput(custom_id="text", default="A1 hold", max_length=20)
    return form.add_item(ui.Label(text="Your orders", component=box))


class Orders(ui.DynamicItem[ui.Button], template="orders"):
    def __init__(self):
        super().__init__(ui.Button(label="Orders", custom_id="orders"))

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls()

    async def callback(self, interaction):
        await interaction.client.script(interaction)


@app_commands.guild_only()
class Battle(app_commands.Group):
    @app_commands.command()
    @app_commands.rename(origin="from")
    async def new(
        self,
        interaction,
        ruleset: Literal["ancient", "medieval"],
        ships: app_commands.Range[int, 1, 9] = 3,
        enemy: discord.Member | None = None,
        origin: str = "",
        fleet: discord.Attachment | None = None,
    ):
        await interaction.response.defer(ephemeral=True)
        await interaction.edit_original_response(
            content=f"{ruleset} {ships} {enemy and enemy.display_name} {origin}",
            attachments=[chart(await fleet.read()) if fleet else chart()],
            view=view_of(Orders()),
        )

    @new.autocomplete("origin")
    async def ports(self, interaction, typed):
        ports = [f"{typed}{number}" for number in range(interaction.namespace.ships or 1)]
        return [app_commands.Choice(name=port.upper(), value=port) for port in ports]


@app_commands.command()
async def script(interaction):
    await interaction.client.script(interaction)


class TinyBot(commands.AutoShardedBot):
    def __init__(self):
        super().__init__(commands.when_mentioned, intents=discord.Intents(guilds=True))

    async def setup_hook(self):
        self.add_dynamic_items(Orders)
        self.tree.add_command(Battle())
        self.tree.add_command(script)
        if not await self.tree.fetch_commands():
            await self.tree.sync()

    async def script(self, interaction):
        await interaction.response.send_modal(orders_form())

    async def on_interaction(self, interaction):
        if interaction.data.get("custom_id") == "form:1":
            text = interaction.data["components"][0]["component"]["value"]
            await interaction.response.send_message(f"Noted: {text}", ephemeral=True)
            channel = self.get_partial_messageable(interaction.channel_id)
            await channel.send("Orders are in", nonce="orders")


def main():
    TinyBot().run(sys.argv[1], log_handler=None)
