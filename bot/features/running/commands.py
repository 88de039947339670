"""`/time` and `/team` for players, and `/gm`. The referee checks rights on every use."""

from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.features.running import players, replies
from bot.gateway.answering import answer, asker_of, fail, services
from bot.gateway.channels import is_lost, require_fit
from bot.gateway.options import COVERS, choices, cover_in, matching, units
from bot.gateway.router import Feature, Used, answered_by
from bot.posts.markup import block
from bot.posts.post import Post
from bot.posts.presenter import presenter_of
from bot.referee.asker import Asker, Stamp
from bot.referee.clock import absence
from bot.referee.referee import Referee
from bot.referee.requests import consent
from bot.referee.seating import teams
from bot.store.tables.players import Request
from rules.errors import Refusal
from rules.sheets.corrections import LONGEST
from rules.words import key, listed

Side = Range[str, 1, 60]
DEADLINE = "Such as 24h, 2 days, 21:00 Europe/London or none"
SILENT = "What a silent player's ships follow at the deadline"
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


async def _naming(
    interaction: discord.Interaction, asked: Request, newcomer: discord.User | discord.Member
) -> None:
    if newcomer.bot or not isinstance(newcomer, discord.Member):
        why = "A bot cannot play or run a game." if newcomer.bot else "They are not in this server."
        await answer(interaction, partial(fail, Refusal(why)))
        return
    manager = bool(newcomer.resolved_permissions and newcomer.resolved_permissions.manage_guild)
    await request(interaction, replace(asked, newcomer=newcomer.id, manager=manager))


async def _theirs(referee: Referee, asker: Asker) -> dict[int, str]:
    """The live games in other channels that this user may run."""
    async with referee.store.read() as transaction:
        master = None if asker.manager else asker.user_id
        games = await transaction.games.live_in(asker.guild_id, master)
    return {number: name for number, (name, where) in games.items() if where != asker.channel_id}


async def _games(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    games = await _theirs(services(interaction).referee, asker_of(interaction))
    return choices(matching(((f"{name} (#{n})", f"#{n}") for n, name in games.items()), typed))


def _picked(games: dict[int, str], typed: str) -> int:
    numbered = [number for number in games if typed.strip("#") == str(number)]
    found = numbered or [number for number, name in games.items() if key(typed) in ("", key(name))]
    if len(found) == 1:
        return found[0]
    if not games:
        raise Refusal(
            "You are game master of no game in another channel here. "
            "Use /gm move in the channel that the game is to move to."
        )
    names = [f"{games[number]} (#{number})" for number in found or games][:10]
    raise Refusal(f"Say which game to bring here, by its name or number: {listed(names, 'or')}.")


async def _confirmed(interaction: discord.Interaction, used: Used) -> None:
    act, stamp = used.about[0], Stamp(*map(int, used.about[1:]))

    async def end(referee: Referee, asker: Asker) -> Post:
        return replies.outcome(await consent.ask(referee, asker, Request("end")))

    async def delete(referee: Referee, asker: Asker) -> Post:
        return replies.outcome(await consent.delete(referee, asker))

    if act == "end":
        await answer(interaction, end, stamp)
    else:
        await answer(interaction, delete, stamp, shown="public")


@app_commands.guild_only()
@app_commands.guild_install()
class MasterCommands(commands.GroupCog, group_name="gm", group_description="Run this game"):
    @app_commands.command(description="Stop the clock, and play no turn until you resume")
    async def pause(self, interaction: discord.Interaction) -> None:
        await request(interaction, Request("pause"))

    @app_commands.command(description="End a pause")
    async def resume(self, interaction: discord.Interaction) -> None:
        await request(interaction, Request("resume"))

    @app_commands.command(description="Put this turn's deadline off")
    @app_commands.describe(by=LENGTH)
    async def extend(self, interaction: discord.Interaction, by: Length) -> None:
        await request(interaction, Request("extend", text=by))

    @app_commands.command(description="Change how long each turn stays open, from this one on")
    @app_commands.describe(deadline=DEADLINE, silent=SILENT)
    @app_commands.choices(silent=COVERS)
    async def deadline(
        self, interaction: discord.Interaction, deadline: Length = "", silent: str | None = None
    ) -> None:
        await request(interaction, Request("deadline", text=deadline, silence=cover_in(silent)))

    @app_commands.command(description="Resolve the turn now, with the drafts as they stand")
    async def resolve(self, interaction: discord.Interaction) -> None:
        await request(interaction, Request("resolve"))

    @app_commands.command(name="replace", description="Give a player's seat to someone else")
    @app_commands.rename(newcomer="with")
    @app_commands.describe(
        player="Who gives up the seat", newcomer="Who takes it. Anyone may, if left out"
    )
    async def replace_player(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        newcomer: discord.User | None = None,
    ) -> None:
        asked = Request("replace", player.id)
        await (_naming(interaction, asked, newcomer) if newcomer else request(interaction, asked))

    @app_commands.command(description="Put a player in an empty seat, or in the computer's")
    @app_commands.describe(player="Who takes the seat", side="The side's letter or name")
    async def seat(
        self, interaction: discord.Interaction, player: discord.User, side: Side = ""
    ) -> None:
        await _naming(interaction, Request("seat", text=side), player)

    @app_commands.command(description="Seat the computer, for a player or in an empty seat")
    @app_commands.describe(player="Who gives up the seat", side="The side with the empty seat")
    async def computer(
        self, interaction: discord.Interaction, player: discord.User | None = None, side: Side = ""
    ) -> None:
        await request(interaction, Request("computer", player.id if player else None, text=side))

    @app_commands.command(description="As umpire, enter and post an absent player's orders")
    @app_commands.describe(player="Whose orders they are", text="Such as: A1 ram B2; A2 hold")
    async def orders(
        self, interaction: discord.Interaction, player: discord.User, text: str
    ) -> None:
        await request(interaction, Request("orders", player.id, text=text), typed=text)

    @app_commands.command(description="Correct a ship")
    @app_commands.describe(
        text="Such as: A1 crew=-3 at=10,12 heading=90. A ship alone lists what can be changed"
    )
    async def correct(self, interaction: discord.Interaction, text: Range[str, 1, LONGEST]) -> None:
        await request(interaction, Request("correct", text=text), typed=text)

    @app_commands.command(description="Go back, to play a turn again")
    @app_commands.describe(turn="The turn to play again. The last one played, if left out")
    async def rewind(
        self, interaction: discord.Interaction, turn: Range[int, 0, 9999] | None = None
    ) -> None:
        await request(interaction, Request("rewind", turn=turn))

    @app_commands.command(description="Bring a game from another channel to this one")
    @app_commands.describe(game="Which game, if you run more than one")
    @app_commands.autocomplete(game=_games)
    async def move(self, interaction: discord.Interaction, game: Range[str, 1, 100] = "") -> None:
        async def work(referee: Referee, asker: Asker) -> Post:
            game_id = _picked(await _theirs(referee, asker), game)
            async with referee.store.read() as transaction:
                snapshot = await transaction.games.standing(game_id)
            moving = snapshot.game
            await require_fit(interaction, moving.noun, referee.hooks_of(snapshot).opens_threads)
            stranded = await is_lost(interaction.client, moving.channel_id)
            asked = Request("move", channel=asker.channel_id, stranded=stranded)
            came = await consent.ask(referee, asker, asked, game_id)
            return replies.move_outcome(came, moving.channel_id)

        await answer(interaction, work)

    @app_commands.command(description="Make someone else the game master")
    @app_commands.describe(to="The new game master")
    async def handover(self, interaction: discord.Interaction, to: discord.User) -> None:
        await _naming(interaction, Request("handover"), to)

    @app_commands.command(description="End the game without a result, or call off its lobby")
    async def end(self, interaction: discord.Interaction) -> None:
        await answer(interaction, partial(replies.confirmation, act="end"))

    @app_commands.command(description="Erase the game and everything stored of it")
    async def delete(self, interaction: discord.Interaction) -> None:
        await answer(interaction, partial(replies.confirmation, act="delete"))

    @app_commands.command(description="Everything that game masters have done. Anyone may read it")
    async def log(self, interaction: discord.Interaction) -> None:
        await answer(interaction, replies.log)


RUNNING = Feature(
    (MasterCommands, TimeCommands, TeamCommands),
    {
        "leave": answered_by(players.leave),
        "start": answered_by(players.start),
        "status": answered_by(players.status),
        "concede": answered_by(players.concede),
        "gm": _confirmed,
        "consent": _consent,
    },
)
