"""`/sheet`: a saved damage sheet for a game on a real table."""

import asyncio
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.faults import log_fault
from bot.features.fleets.autocomplete import own_fleets
from bot.features.table.sheet import actions, results, saved_sheets
from bot.features.table.sheet.actions import Brought
from bot.features.table.sheet.controls import answer_at_table
from bot.gateway.answering import asker_of, fail, services
from bot.gateway.options import choices
from bot.gateway.replies import reply
from bot.gateway.router import Routes, Used, show_form
from bot.gateway.user_installs import anywhere
from bot.posts.post import Box, Form, Post
from bot.referee.asker import Asker
from bot.referee.referee import Referee
from rules.errors import Refusal
from rules.sheets import editing, resolving
from rules.sheets.sheet import all_sheet_rules
from rules.words import key

GAMES = [
    Choice(name=f"{name}: {each.title}", value=name) for name, each in all_sheet_rules().items()
]
_LIST = "A list, such as 3x trireme; quinquereme, or for a system: Hood hull=40; Exeter"
_FLEET = "One of your saved fleets"
_NO_BOTS = Refusal("A bot cannot keep a sheet.")
_HINT = "Change any value. For a count, -2 takes two off and +2 adds two. No dice are rolled."
Typed = Range[str, 1, 4000]


async def suggest(
    interaction: discord.Interaction, typed: str, procedure: str | None = None
) -> list[Choice[str]]:
    try:
        async with services(interaction).referee.store.read() as transaction:
            row = await transaction.sheets.in_channel(interaction.channel_id or 0)
        if row is None:
            return []
        return choices(await asyncio.to_thread(resolving.targets, row.sheet, typed, procedure))
    except Exception as error:
        log_fault(error, "suggesting from a sheet")
        return []


async def targets(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await suggest(interaction, typed)


async def winners(_: discord.Interaction, typed: str) -> list[Choice[str]]:
    return choices(pair for pair in results.OFFERED if key(typed) in key("".join(pair)))


@anywhere
class SheetCommands(
    commands.GroupCog, group_name="sheet", group_description="Keep damage for a game on a table"
):
    @app_commands.command(description="Start a damage sheet in this channel")
    @app_commands.rename(enemy_fleet="enemy-fleet")
    @app_commands.describe(
        game="A naval game or a critical-hit system. Your fleet's, if left out",
        ships=f"Side A. {_LIST}",
        enemy="Side B's list. Its player can add it later",
        fleet=f"{_FLEET}, as side A",
        enemy_fleet=f"{_FLEET}, as side B",
        name="A name for this game",
        invite="The other player. If left out, the first to join",
        options="For ancient: command. For manowar: criticals=ironclad, admiral=both",
    )
    @app_commands.choices(game=GAMES)
    @app_commands.autocomplete(fleet=own_fleets, enemy_fleet=own_fleets)
    async def new(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        ships: Typed | None = None,
        enemy: Typed | None = None,
        fleet: str | None = None,
        enemy_fleet: str | None = None,
        name: Range[str, 1, 60] | None = None,
        invite: discord.User | None = None,
        options: str = "",
    ) -> None:
        work = partial(
            actions.new,
            game=game,
            brought=(Brought(ships or "", fleet), Brought(enemy or "", enemy_fleet)),
            title=name,
            options=options,
            invite=invite.id if invite else None,
        )
        typed, bot = "\n\n".join(filter(None, (ships, enemy))), invite and invite.bot
        await answer_at_table(
            interaction, partial(fail, _NO_BOTS) if bot else work, typed, "public"
        )

    @app_commands.command(description="The sheet with its buttons, or one ship's record")
    @app_commands.describe(ship="One ship, figure or vehicle", private="Show it only to you")
    @app_commands.autocomplete(ship=targets)
    async def show(
        self, interaction: discord.Interaction, ship: str | None = None, private: bool = False
    ) -> None:
        work = partial(actions.show, ship=ship)
        await answer_at_table(interaction, work, shown="private" if private else "public")

    @app_commands.command(description="Become this sheet's second player")
    @app_commands.describe(ships=f"Your side. {_LIST}", fleet=_FLEET)
    @app_commands.autocomplete(fleet=own_fleets)
    async def join(
        self, interaction: discord.Interaction, ships: Typed | None = None, fleet: str | None = None
    ) -> None:
        work = partial(actions.join, brought=Brought(ships or "", fleet))
        await answer_at_table(interaction, work, typed=ships or "", shown="public")

    @app_commands.command(description="Add ships to the sheet")
    @app_commands.describe(ships=_LIST, fleet=_FLEET, side="A for its first player, else B")
    @app_commands.autocomplete(fleet=own_fleets)
    async def add(
        self,
        interaction: discord.Interaction,
        ships: Typed | None = None,
        fleet: str | None = None,
        side: Literal["A", "B"] | None = None,
    ) -> None:
        work = partial(actions.add, brought=Brought(ships or "", fleet), side=side)
        await answer_at_table(interaction, work, typed=ships or "", shown="public")

    @app_commands.command(description="Set a record right by hand")
    @app_commands.describe(
        ship="The ship, figure or vehicle. Or several: B2, B3. Or it all: B2 sunk, B3 crew -1",
        changes="Such as: crew=12, crew -2, sunk. If left out, a form opens",
    )
    @app_commands.autocomplete(ship=targets)
    async def correct(
        self, interaction: discord.Interaction, ship: str, changes: str | None = None
    ) -> None:
        if changes is None:
            await _offer_form(interaction, None, ship)
            return
        work = partial(actions.correct, ship=ship, text=changes)
        await answer_at_table(interaction, work, typed=changes, shown="public")

    @app_commands.command(name="end-turn", description="Run the timers, fires, bleeding and jams")
    @app_commands.describe(dice="Faces that you rolled on the table, such as 5,3. Else I roll")
    async def end_turn(self, interaction: discord.Interaction, dice: str | None = None) -> None:
        await answer_at_table(
            interaction, partial(actions.end_turn, dice=dice), shown="public", moves=True
        )

    @app_commands.command(description="Take back the latest change")
    async def undo(self, interaction: discord.Interaction) -> None:
        await answer_at_table(interaction, actions.undo, shown="public")

    @app_commands.command(description="The changes that can still be undone")
    async def history(self, interaction: discord.Interaction) -> None:
        await answer_at_table(interaction, actions.history)

    @app_commands.command(description="Let another player mark this sheet")
    @app_commands.describe(player="The player to add")
    async def invite(self, interaction: discord.Interaction, player: discord.User) -> None:
        work = partial(actions.invite, player=player.id)
        await answer_at_table(
            interaction, partial(fail, _NO_BOTS) if player.bot else work, shown="public"
        )

    @app_commands.command(description="Stop being a player of this sheet")
    @app_commands.describe(player="For whoever began the sheet: another player to remove")
    async def leave(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        work = partial(actions.leave, player=(player or interaction.user).id)
        await answer_at_table(interaction, work, shown="public")

    @app_commands.command(description="End this sheet, so that the channel can have another")
    @app_commands.describe(
        winner="Me, my opponent or draw. Once your opponent confirms, it counts on the ladder",
        opponent="With winner: who you played, unless the sheet has just the two of you",
        oldest="Instead close the oldest sheet that you began, wherever it is",
    )
    @app_commands.autocomplete(winner=winners)
    async def close(
        self,
        interaction: discord.Interaction,
        winner: Range[str, 1, 100] | None = None,
        opponent: discord.User | None = None,
        oldest: bool = False,
    ) -> None:
        claimed: list[Post] = []

        async def work(referee: Referee, asker: Asker) -> Post:
            if not (winner or opponent):
                return await actions.close(referee, asker, oldest)
            if not (asker.guild_id and interaction.is_guild_integration()):
                raise Refusal(
                    "A ladder belongs to a server that I have been added to. "
                    "Here, close the sheet without a winner."
                )
            if oldest:
                raise Refusal("Give a winner in the sheet's own channel, and without oldest.")
            if opponent and opponent.bot:
                raise Refusal("Only games between people count on the ladder.")
            against = opponent.id if opponent else None
            claimed.append(await results.claim(referee, asker, winner or "", against))
            return claimed[0]

        await answer_at_table(interaction, work, shown="private" if oldest else "public")
        if claimed:
            await reply(interaction, results.call(claimed[0]), aside=True, private=False)


async def _offer_form(interaction: discord.Interaction, sheet_id: int | None, ship: str) -> None:
    try:
        async with services(interaction).referee.store.read() as transaction:
            row = await saved_sheets.to_edit(transaction, asker_of(interaction), sheet_id)
        if not (whole := await asyncio.to_thread(editing.has_changes, row.sheet, ship)):
            name, text = await asyncio.to_thread(editing.entries, row.sheet, ship)
    except Exception as error:
        await answer_at_table(interaction, partial(fail, error))
        return
    if whole:
        work = partial(actions.correct, ship="", text=ship)
        await answer_at_table(interaction, work, typed=ship, shown="public")
        return
    to = f"sheet-correct:{row.id}:{name.split()[0]}:{editing.fingerprint(text)}"
    box = Box("Entries", text, _HINT, lines=True)
    await show_form(interaction, Form(f"Correct {name}", to, (box,)))


async def _form(interaction: discord.Interaction, used: Used) -> None:
    await _offer_form(interaction, int(used.about[0]), used.about[1])


async def _correct(interaction: discord.Interaction, used: Used) -> None:
    (sheet_id, ship, seen), text = used.about, used.values[0]
    work = partial(actions.correct, ship=ship, text=text, sheet_id=int(sheet_id), seen=seen)
    await answer_at_table(interaction, work, typed=text, shown="public")


async def _show(interaction: discord.Interaction, used: Used) -> None:
    sheet_id, page, *_ = map(int, [*used.about, *used.values, "0"])
    await answer_at_table(interaction, partial(actions.show, sheet_id=sheet_id, page=page))


async def _one(interaction: discord.Interaction, used: Used) -> None:
    work = partial(actions.show, sheet_id=int(used.about[0]), ship=used.values[0])
    await answer_at_table(interaction, work)


async def _page(interaction: discord.Interaction, used: Used) -> None:
    sheet_id, page = map(int, used.about + used.values)
    await answer_at_table(
        interaction, partial(actions.show, sheet_id=sheet_id, page=page), shown="in place"
    )


async def _end(interaction: discord.Interaction, used: Used) -> None:
    sheet_id, turn = map(int, used.about)
    work = partial(actions.end_turn, sheet_id=sheet_id, turn=turn)
    await answer_at_table(interaction, work, shown="public", moves=True)


async def _undo(interaction: discord.Interaction, used: Used) -> None:
    sheet_id, revision = map(int, used.about)
    work = partial(actions.undo, sheet_id=sheet_id, revision=revision)
    await answer_at_table(interaction, work, shown="public")


async def _join(interaction: discord.Interaction, used: Used) -> None:
    await answer_at_table(
        interaction, partial(actions.join, sheet_id=int(used.about[0])), shown="public"
    )


async def _reopen(interaction: discord.Interaction, used: Used) -> None:
    await answer_at_table(
        interaction,
        partial(actions.reopen, sheet_id=int(used.about[0])),
        shown="public",
        moves=True,
    )


async def _result(interaction: discord.Interaction, used: Used) -> None:
    work = partial(results.answer, claim_id=int(used.about[0]), agrees=used.about[1] == "yes")
    await answer_at_table(interaction, work, shown="in place")


async def _chore(interaction: discord.Interaction, used: Used) -> None:
    sheet_id, how, kind, code, *given = ":".join([*used.about, *used.values]).split(":")
    if how == "ask":
        work = partial(actions.ask_chore, sheet_id=int(sheet_id), kind=kind, code=code)
    else:
        answer = given[-1] if given else ""
        work = partial(
            actions.do_chore, sheet_id=int(sheet_id), kind=kind, code=code, answer=answer
        )
    await answer_at_table(interaction, work, shown="private" if how == "ask" else "public")


ROUTES: Routes = {
    "sheet-chore": _chore,
    "sheet-form": _form,
    "sheet-correct": _correct,
    "sheet-show": _show,
    "sheet-one": _one,
    "sheet-page": _page,
    "sheet-end": _end,
    "sheet-undo": _undo,
    "sheet-join": _join,
    "sheet-reopen": _reopen,
    results.ROUTE: _result,
}
