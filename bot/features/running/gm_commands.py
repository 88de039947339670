"""`/gm`: running a game. Rights are checked by the referee, on every use."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.features.running import replies
from bot.features.running.player_commands import LENGTH, Length, request
from bot.gateway.answering import answer, asker_of, fail, services
from bot.gateway.channels import is_lost, require_fit
from bot.gateway.options import COVERS, choices, cover_in
from bot.gateway.router import Routes, Used
from bot.posts.post import Post
from bot.referee.asker import Asker, Stamp
from bot.referee.referee import Referee
from bot.referee.requests import consent
from bot.store.players import Request
from rules.errors import Refusal
from rules.sheets.corrections import LONGEST
from rules.words import key, listed

Side = Range[str, 1, 60]
DEADLINE = "Such as 24h, 2 days, 21:00 Europe/London or none"
SILENT = "What a silent player's ships follow at the deadline"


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
    labels = {f"#{number}": f"{name} (#{number})" for number, name in games.items()}
    return choices((text, n) for n, text in labels.items() if key(typed) in key(text))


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


ROUTES: Routes = {"gm": _confirmed}
