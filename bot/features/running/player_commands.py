"""`/time` and `/team`: what players arrange among themselves."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.features.running import replies
from bot.gateway.answering import answer
from bot.gateway.options import COVERS, cover_in, units
from bot.gateway.router import Routes, Used
from bot.posts.markup import block
from bot.posts.post import Post
from bot.posts.presenter import presenter_of
from bot.referee import absence, teams
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from bot.referee.requests import consent
from bot.store.players import Request
from rules.words import listed

Length = Range[str, 1, 80]
LENGTH = "Such as 12h or 2 days"
_REMINDED = {
    "ping": "You are reminded by a ping in the channel",
    "dm": "You are reminded by direct message (or by a ping, if that is refused)",
    "nothing": "You get no reminders",
}


async def request(interaction: discord.Interaction, asked: Request, typed: str = "") -> None:
    async def work(referee: Referee, asker: Asker) -> Post:
        return replies.outcome(await consent.ask(referee, asker, asked))

    await answer(interaction, work, typed=typed)


async def _consent(interaction: discord.Interaction, used: Used) -> None:
    motion_id, agrees = int(used.about[0]), used.about[1] != "no"

    async def work(referee: Referee, asker: Asker) -> Post:
        came = await consent.consent(referee, asker, motion_id, agrees)
        if came.awaited:
            return Post(f"You have agreed. It waits for side {listed(came.awaited)}.")
        return replies.outcome(came) if agrees else Post("The request is off. Nothing changes.")

    await answer(interaction, work, shown="public" if used.about[1] == "erase" else "private")


@app_commands.guild_only()
@app_commands.guild_install()
class TimeCommands(commands.GroupCog, group_name="time", group_description="Deadlines and absence"):
    @app_commands.command(description="Ask the other side for more time this turn")
    @app_commands.describe(by=LENGTH)
    async def extend(self, interaction: discord.Interaction, by: Length) -> None:
        await request(interaction, Request("agreed extension", text=by))

    @app_commands.command(description="Ask the other side to stop the clock for a while")
    @app_commands.describe(length=LENGTH)
    async def pause(self, interaction: discord.Interaction, length: Length) -> None:
        await request(interaction, Request("agreed pause", text=length))

    @app_commands.command(description="Ask the other side to end a pause early")
    async def resume(self, interaction: discord.Interaction) -> None:
        await request(interaction, Request("agreed resume"))

    @app_commands.command(
        description="Say that you will be away: play goes on, and you keep your seat"
    )
    @app_commands.describe(length=LENGTH, ships="What your ships follow. As set up, if left out")
    @app_commands.choices(ships=COVERS)
    async def away(
        self, interaction: discord.Interaction, length: Length, ships: str | None = None
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            news = await absence.go_away(referee, asker, length, cover_in(ships))
            return Post(f"{news}\nYou will not be pinged, and no miss counts. /time back ends it.")

        await answer(interaction, work)

    @app_commands.command(description="End your absence early")
    async def back(self, interaction: discord.Interaction) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            await absence.come_back(referee, asker)
            return Post("Welcome back.")

        await answer(interaction, work)

    @app_commands.command(description="How you are reminded of a deadline, in all your games")
    @app_commands.describe(by="Shows your present choice, if left out")
    async def reminders(
        self, interaction: discord.Interaction, by: Literal["ping", "dm", "nothing"] | None = None
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            choice = await absence.choose_reminders(referee, asker, by)
            return Post(f"{_REMINDED[choice]} when a deadline is near and you owe orders.")

        await answer(interaction, work)


@app_commands.guild_only()
@app_commands.guild_install()
class TeamCommands(commands.GroupCog, group_name="team", group_description="You and your side"):
    @app_commands.command(description="Your side's ships and drafts, player by player")
    async def drafts(self, interaction: discord.Interaction) -> None:
        await answer(interaction, replies.team)

    @app_commands.command(description="Hand some of your ships to a team-mate")
    @app_commands.describe(ships="Such as: A1, A3-A5, or all", to="Your team-mate")
    @app_commands.autocomplete(ships=units)
    async def give(
        self,
        interaction: discord.Interaction,
        ships: Range[str, 1, teams.LONGEST_LIST],
        to: discord.User,
    ) -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            snapshot = await referee.look(asker)
            find = await presenter_of(referee, snapshot).unit_finder(referee, snapshot)
            done = await teams.hand_over(referee, asker, ships, to.id, find)
            lines = [
                f"{to.mention} now commands {listed(done.units)}, with your draft for them. "
                "Each of you who has ships must post orders afresh."
            ]
            if done.dropped:
                lines += ["⚠️ These could not be handed on:", block("\n".join(done.dropped))]
            return Post("\n".join(lines))

        await answer(interaction, work)


ROUTES: Routes = {"consent": _consent}
