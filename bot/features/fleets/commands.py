"""`/ship` and `/fleet`."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.features.fleets import actions, autocomplete, controls, replies
from bot.features.fleets.lookups import look_up
from bot.gateway.answering import answer, fail
from bot.gateway.router import Feature
from bot.gateway.user_installs import anywhere
from rules.catalogue import rulesets
from rules.errors import Refusal
from rules.fleets import editing
from rules.fleets.editing import Change
from rules.fleets.fleet import HIGHEST_LIMIT, LONGEST_NAME, MOST_SHIPS

Name = Range[str, 1, LONGEST_NAME]
Limit = Range[float, 0, HIGHEST_LIMIT]
_GAMES = [Choice(name=name, value=name) for name in rulesets()]
_FLEET = "One of your saved fleets"
_SHIP = "Her name, or her number in the list"
_SHIPS = 'Such as: 4x trireme; 2 quinqueremes with corvus "Victoria"'
_LIMIT = "The points that you are building it to"


class ShipCommand(commands.Cog):
    @app_commands.command(description="Look up a class of ship, compare two, or list them")
    @app_commands.describe(
        name="A few letters of any class. Leave it out to list them",
        compare="A second class, to set beside it",
        ruleset="Only this game's classes",
    )
    @app_commands.choices(ruleset=_GAMES)
    @app_commands.autocomplete(name=autocomplete.any_classes, compare=autocomplete.any_classes)
    @anywhere
    async def ship(
        self,
        interaction: discord.Interaction,
        name: str = "",
        compare: str = "",
        ruleset: str | None = None,
    ) -> None:
        await answer(interaction, partial(look_up, name=name, other=compare, game=ruleset))


async def _amend(
    interaction: discord.Interaction, fleet: str, change: Change, typed: str = ""
) -> None:
    await answer(interaction, partial(actions.amend, which=fleet, change=change), typed=typed)


@anywhere
class FleetCommands(commands.GroupCog, group_name="fleet", group_description="Your saved fleets"):
    @app_commands.command(description="Start a fleet. It is private until you share it")
    @app_commands.describe(name="Its name", ruleset="Its game", ships=_SHIPS, points=_LIMIT)
    @app_commands.choices(ruleset=_GAMES)
    async def new(
        self,
        interaction: discord.Interaction,
        name: Name,
        ruleset: str,
        ships: str = "",
        points: Limit | None = None,
    ) -> None:
        work = partial(actions.new, name=name, game=ruleset, ships=ships, limit=points)
        await answer(interaction, work, typed=ships)

    @app_commands.command(description="Add ships to a fleet")
    @app_commands.describe(
        fleet=_FLEET,
        ships=f"A class, or a list. {_SHIPS}",
        count="How many",
        name="Her name. One of the period, if left out",
        fittings="With commas between",
    )
    @app_commands.autocomplete(
        fleet=autocomplete.own_fleets,
        ships=autocomplete.fleet_classes,
        fittings=autocomplete.fleet_fittings,
    )
    async def add(
        self,
        interaction: discord.Interaction,
        fleet: str,
        ships: str,
        count: Range[int, 1, MOST_SHIPS] | None = None,
        name: Name | None = None,
        fittings: str | None = None,
    ) -> None:
        change = partial(editing.added, text=ships, count=count, name=name, fittings=fittings)
        await _amend(interaction, fleet, change, ships)

    @app_commands.command(description="Take ships out of a fleet")
    @app_commands.describe(fleet=_FLEET, ship=f"{_SHIP}, or such as: 2 triremes")
    @app_commands.autocomplete(fleet=autocomplete.own_fleets, ship=autocomplete.fleet_ships)
    async def remove(self, interaction: discord.Interaction, fleet: str, ship: str) -> None:
        await _amend(interaction, fleet, partial(editing.removed, typed=ship))

    @app_commands.command(description="Change a ship, or with no ship the whole list")
    @app_commands.rename(kind="class")
    @app_commands.describe(
        fleet=_FLEET,
        ship=_SHIP,
        name="Her new name",
        kind="Her new class",
        fittings="All that she is to carry, with commas between, or none",
        rank="Making her the flagship takes the flag from any other",
        squadron="Man O' War: her squadron's name, or none",
        cards="Man O' War: the extra cards that she buys",
        quality="Trierarch: grades above or below average",
        soldiers="Ancient: the soldiers hidden in a merchantman",
        points=f"{_LIMIT}. 0 is the game's usual limit",
    )
    @app_commands.autocomplete(
        fleet=autocomplete.own_fleets,
        ship=autocomplete.fleet_ships,
        kind=autocomplete.fleet_classes,
        fittings=autocomplete.fleet_fittings,
    )
    async def edit(
        self,
        interaction: discord.Interaction,
        fleet: str,
        ship: str | None = None,
        name: Name | None = None,
        kind: str | None = None,
        fittings: str | None = None,
        rank: Literal["flagship", "command ship", "none"] | None = None,
        squadron: Name | None = None,
        cards: int | None = None,
        quality: int | None = None,
        soldiers: int | None = None,
        points: Limit | None = None,
    ) -> None:
        given = {"squadron": squadron, "cards": cards, "quality": quality, "soldiers": soldiers}
        traits = {trait: str(value) for trait, value in given.items() if value is not None}
        refit = editing.Refit(name, kind, fittings, rank, traits)
        if bool(ship) == (refit == editing.Refit()):
            saved_roll = "Say what to change, such as her fittings." if ship else "Say which ship."
            return await answer(interaction, partial(fail, Refusal(saved_roll)))
        steps: list[Change] = [partial(editing.refitted, typed=ship, refit=refit)] if ship else []
        steps += [] if points is None else [partial(editing.limited, limit=points)]
        if not steps:
            return await controls.open_list(interaction, fleet, whole=True)
        return await _amend(interaction, fleet, partial(editing.in_turn, steps=steps))

    @app_commands.command(description="Rename a fleet, or one of its ships")
    @app_commands.describe(fleet=_FLEET, name="The new name", ship="The ship to rename, if any")
    @app_commands.autocomplete(fleet=autocomplete.own_fleets, ship=autocomplete.fleet_ships)
    async def rename(
        self, interaction: discord.Interaction, fleet: str, name: Name, ship: str | None = None
    ) -> None:
        change: Change = partial(editing.renamed, name=name)
        if ship:
            change = partial(editing.refitted, typed=ship, refit=editing.Refit(name=name))
        await _amend(interaction, fleet, change)

    @app_commands.command(description="A fleet's roster, or one ship's card")
    @app_commands.describe(fleet=_FLEET, ship=_SHIP)
    @app_commands.autocomplete(fleet=autocomplete.own_fleets, ship=autocomplete.fleet_ships)
    async def show(
        self, interaction: discord.Interaction, fleet: str, ship: str | None = None
    ) -> None:
        if ship:
            return await answer(interaction, partial(replies.ship_of, which=fleet, ship=ship))
        return await answer(interaction, partial(replies.show, which=fleet))

    @app_commands.command(name="list", description="Your saved fleets")
    @app_commands.describe(ruleset="Only this game's")
    @app_commands.choices(ruleset=_GAMES)
    async def list_(self, interaction: discord.Interaction, ruleset: str | None = None) -> None:
        await answer(interaction, partial(replies.list_own, game=ruleset))

    @app_commands.command(description="Post a fleet here, and let this server's /roster find it")
    @app_commands.describe(fleet=_FLEET, stop="Make it private again instead")
    @app_commands.autocomplete(fleet=autocomplete.own_fleets)
    async def share(self, interaction: discord.Interaction, fleet: str, stop: bool = False) -> None:
        if stop:
            return await answer(interaction, partial(actions.unshare, which=fleet))
        return await answer(interaction, partial(actions.share, which=fleet), shown="public")

    @app_commands.command(description="Delete a fleet. You are asked first")
    @app_commands.describe(fleet=_FLEET)
    @app_commands.autocomplete(fleet=autocomplete.own_fleets)
    async def delete(self, interaction: discord.Interaction, fleet: str) -> None:
        await answer(interaction, partial(actions.ask_to_delete, which=fleet))

    @app_commands.command(name="import", description="Make a fleet from a file or a pasted list")
    @app_commands.describe(
        file="A text list, CSV, TSV, xlsx, JSON, .ros or .rosz, up to 1 MiB",
        text="A list. Leave out both this and the file for a box to paste into",
        ruleset="Its game. Told from its ships, if left out",
        name="The fleet's name",
    )
    @app_commands.choices(ruleset=_GAMES)
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        text: str = "",
        ruleset: str | None = None,
        name: Name | None = None,
    ) -> None:
        if not file and not text:
            return await controls.open_import(interaction, ruleset, name or "")
        work = partial(actions.bring_in, file=file, text=text, game=ruleset, name=name or "")
        return await answer(interaction, work, typed=text)

    @app_commands.command(description="A fleet as text, CSV, JSON, or damage sheets to print")
    @app_commands.rename(form="format")
    @app_commands.describe(fleet=_FLEET, form="Text, if left out. The PDF is the damage sheets")
    @app_commands.autocomplete(fleet=autocomplete.own_fleets)
    async def export(
        self, interaction: discord.Interaction, fleet: str, form: replies.Format = "text"
    ) -> None:
        await answer(interaction, partial(replies.export, which=fleet, form=form))


FLEETS = Feature(
    (
        ShipCommand,
        FleetCommands,
    ),
    controls.ROUTES,
)
