"""`/sheet`, through Discord."""

import asyncio
import re

import pytest

from bot.features.table.sheet import replies as posts
from bot.features.table.sheet import saved_sheets
from bot.referee.asker import Asker
from bot.store.tables.house_rules import House
from bot.store.tables.sheets import MOST_UNDONE
from rules.edition import Edition
from rules.fleets.fleet import FleetList, Listed
from rules.sheets import editing, opening
from tests.bot.harness import running_bot


async def say(club, member, command, **options):
    return await member.command(club.channel, f"sheet {command}", **options)


async def begin(club, game="ancient", ships='trireme "Argo"', enemy='trireme "Tanit"', **options):
    made = await say(club, club.ann, "new", game=game, ships=ships, enemy=enemy, **options)
    assert not made.ephemeral, made.text
    await club.bob.click(made, "Join")
    return made


async def test_the_first_to_join_can_mark_it_and_a_stranger_can_only_read(club):
    made = await begin(club)
    assert "**A1 Argo** trireme, crew 20/20" in made.content
    marked = await say(club, club.bob, "correct", ship="argo", changes="crew=-3")
    assert "crew 20 → 17" in marked.content and not marked.ephemeral
    card = await club.cat.select(made, ["A1"])
    assert card.ephemeral and "crew 17/20" in card.content
    for refused in [
        await say(club, club.cat, "join"),
        await club.cat.click(made, "End turn 1"),
        await club.cat.click(marked, "Undo"),
        await club.cat.click(card, "Correct"),
        await say(club, club.cat, "correct", ship="A1", changes="crew=1"),
        await say(club, club.cat, "add", ships="trireme"),
        await say(club, club.cat, "invite", player=club.cat),
        await say(club, club.cat, "close"),
    ]:
        assert refused.ephemeral and "/sheet invite" in refused.content.replace("\\", "")
    await say(club, club.bob, "invite", player=club.cat)
    assert "End of turn 1" in (await club.cat.click(made, "End turn 1")).content
    await say(club, club.ann, "leave", player=club.cat)
    assert (await say(club, club.cat, "undo")).ephemeral


async def test_an_invitation_keeps_the_seat_and_each_player_adds_to_their_own_side(club):
    made = await say(club, club.ann, "new", game="vehicle", ships="Sherman", invite=club.bob)
    assert "Join" not in made.buttons and "Side B has nothing yet" in made.content
    assert "house ones" in made.content
    assert (await say(club, club.cat, "join")).ephemeral
    added = await say(club, club.bob, "add", ships="2x Panther weapons=2")
    assert await club.sheet("**B2 Panther 2** 2 weapons") is made.message
    assert "house ones" not in added.content


async def test_saved_fleets_bring_their_game_and_names(club, store):
    async with store.write() as transaction:
        for owner, name in ((club.ann, "England"), (club.bob, "France")):
            ships = (Listed(name=f"Pride of {name}", kind="cog"),)
            await transaction.fleets.add(
                owner.id, FleetList(game="medieval", name=name, ships=ships)
            )
    assert "not ancient" in (await say(club, club.ann, "new", game="ancient", fleet="england")).text
    await say(club, club.ann, "new", fleet="england")
    await say(club, club.bob, "join", fleet="France")
    assert "### England" in (await club.sheet("**B1 Pride of France** cog")).content
    assert list((await say(club, club.bob, "show", ship="B1")).files) == ["sheet-B1.png"]


async def test_the_end_of_a_turn_shows_its_rolls_and_can_be_undone(club):
    made = await begin(club, "ironclad", "Monitor jammed=yes", "Virginia")
    ended = await say(club, club.ann, "end-turn", dice="5")
    assert "🎲5 (needs 5+). Her steering is free again" in ended.content
    sheet = await club.sheet("**A1 Monitor** unharmed", replacing=made.message)
    assert (await club.bob.click(ended, "Sheet")).ephemeral and "🎲5" in ended.content
    await club.bob.click(ended, "Undo")
    assert "steering jammed" in (await club.sheet("turn 1\n")).content
    assert "undone already" in (await club.ann.click(ended, "Undo")).content
    assert "Too few dice" in (await say(club, club.ann, "end-turn", dice=",")).content
    assert re.search("🎲[1-6]", (await club.ann.click(sheet, "End turn 1")).content)


async def test_presses_at_once_are_all_kept_but_end_and_undo_only_once(club):
    made, players = await begin(club), (club.ann, club.bob)
    await asyncio.gather(
        *(say(club, each, "correct", ship="A1", changes="crew=-1") for each in players * 4)
    )
    ends = await asyncio.gather(*(each.click(made, "End turn 1") for each in players))
    [ended] = [each for each in ends if not each.ephemeral]
    assert "crew 12/20" in (await club.sheet("turn 2\n", replacing=made.message)).content
    undos = await asyncio.gather(*(each.click(ended, "Undo") for each in players))
    assert sorted(each.ephemeral for each in undos) == [False, True]
    assert "crew 12/20" in (await club.sheet("turn 1\n")).content


async def test_an_old_undo_button_does_not_take_back_a_later_change(club):
    await begin(club)
    first = await say(club, club.ann, "correct", ship="A1", changes="crew=5")
    await say(club, club.bob, "correct", ship="B1", changes="crew=6")
    assert "Corrected B1 Tanit" in (await club.ann.click(first, "Undo")).content
    await say(club, club.ann, "undo")
    await club.ann.click(first, "Undo")
    assert (await say(club, club.ann, "show")).content.count("crew 20/20") == 2


async def test_a_form_changes_what_was_edited_and_never_writes_over_the_other_player(club):
    card = await club.ann.select(await begin(club), ["A1"])
    forms = [(await club.ann.click(card, "Correct")).form for _ in range(2)]
    await say(club, club.bob, "correct", ship="B1", changes="crew=1")
    done = await club.ann.submit(forms[0], "crew=20\noars=halved\nfire=greek")
    assert "oars whole → halved, fire no → greek" in done.content
    late = await club.ann.submit(forms[1], "crew=9\noars=whole")
    assert late.ephemeral and "has changed" in late.content and "crew=9" in late.content


async def test_its_buttons_outlive_the_bot(discord_, referee):
    guild = discord_.guild()
    ann, channel = guild.member("Ann"), guild.channel()
    async with running_bot(discord_, referee):
        made = await ann.command(channel, "sheet new", game="gladiator", ships="Flamma bleed=2")
    async with running_bot(discord_, referee):
        assert "Fatigue, making 2" in (await ann.click(made, "End turn 1")).content


@pytest.mark.parametrize("where", ["dm", "foreign"])
async def test_it_needs_no_server_of_ours(club, where):
    guild = club.server.foreign_guild()
    dan, channel = (
        (club.ann, club.ann.dm) if where == "dm" else (guild.member("D"), guild.channel())
    )
    made = await dan.command(channel, "sheet new", game="manowar", ships="greatship")
    assert list((await dan.select(made, ["A1"])).files) == ["sheet-A1.png"]
    assert "End of turn 1" in (await dan.click(made, "End turn 1")).content
    assert "no damage sheet" in (await say(club, club.ann, "show")).content


async def test_it_keeps_the_house_rules_that_it_began_with(club, store):
    guild, house = (
        club.channel.guild.id,
        House("criticals", "[gladiator]\nfatigue = 3\nbleed = 2", 0),
    )
    async with store.write() as transaction:
        await transaction.houses.put(guild, house)
    made = await begin(club, "gladiator", "Flamma", "Verus")
    async with store.write() as transaction:
        await transaction.houses.delete(guild, "criticals")
    await club.bob.command(club.channel, "resolve", procedure="deep wound limb", target="Flamma")
    assert "Fatigue, making 6" in (await club.ann.click(made, "End turn 1")).content


@pytest.mark.parametrize(("game", "ships"), [("ancient", "trireme"), ("aircraft", "Camel")])
async def test_every_one_of_forty_is_on_a_page_that_fits_a_message(club, game, ships):
    await begin(club, game, f"20x {ships}", f"20x {ships}")
    page, seen = await say(club, club.ann, "show"), []
    turns = [each["value"] for each in page.selects[1]["options"]] if page.selects[1:] else "01"
    for turn in turns:
        if page.selects[1:]:
            await club.ann.select(page, [turn], menu=1)
        elif turn == "1":
            await club.ann.click(page, "Side B")
        assert not page.embeds and list(page.files) == ["sheet.png"]
        codes = re.findall(r"^\*\*([AB]\d+) ", page.content, re.MULTILINE)
        assert codes == [each["value"] for each in page.selects[0]["options"]]
        seen += codes
    assert seen == [f"{side}{n}" for side in "AB" for n in range(1, 21)]


async def test_names_stay_text(club):
    made = await begin(club, "vehicle", "@everyone **x** {dice}", "||y||", name="<@&1> `z`")
    marked = await say(club, club.ann, "correct", ship="A1", changes="stunned=yes")
    for reply in (made, marked):
        assert r"\@everyone \*\*x\*\* {dice}" in reply.content and not reply.pings
    assert r"\|\|y\|\|" in made.content and r"\<\@&1\> \`z\`" in made.content


async def test_a_bad_list_is_handed_back_and_starts_nothing(club):
    refused = await say(club, club.ann, "new", game="ancient", ships="2x trireme; 3x zeppelin")
    assert refused.ephemeral and "2x trireme; 3x zeppelin" in refused.content
    assert "holds 100" in (await say(club, club.ann, "new", game="viking", ships="999x Bondi")).text
    assert "no damage sheet" in (await say(club, club.ann, "show")).content


async def test_closing_frees_the_channel_and_stops_the_old_buttons(club):
    await begin(club)
    marked = await say(club, club.ann, "correct", ship="A1", changes="crew=5")
    assert "has a sheet open" in (await say(club, club.cat, "new", game="viking")).content
    closed = await say(club, club.channel.guild.member("Max", manager=True), "close")
    assert list((await club.sheet("closed")).buttons) == ["Reopen"]
    assert "is closed" in (await club.ann.click(marked, "Undo")).content
    await say(club, club.cat, "new", game="viking")
    assert "has a sheet open" in (await club.ann.click(closed, "Reopen")).content
    await say(club, club.cat, "close", oldest=True)
    assert "reopened" in (await club.bob.click(closed, "Reopen")).content
    assert "End of turn 1" in (await say(club, club.ann, "end-turn")).content


async def test_autocomplete_and_the_roster_read_the_sheet(club, referee):
    asker = Asker(club.channel.guild.id, club.channel.id, club.cat.id)
    assert await posts.roster(referee, asker, None) is None
    await begin(club)
    found = await club.cat.autocomplete(club.channel, "sheet correct", "ship", "tan")
    assert found == [("B1 Tanit", "B1")]
    assert "B1 Tanit" in (await posts.roster(referee, asker, "tanit")).text


async def test_what_is_kept_is_bounded(referee, store):
    sheet = opening.start("viking", Edition("criticals"), "", []).sheet
    async with store.write() as transaction:
        for _ in range(12):
            row = await saved_sheets.begin(transaction, 1, 2, "Old", sheet, [3])
            await transaction.sheets.close(row.id)
        assert [bool(await transaction.sheets.get(n)) for n in (2, 3, 12)] == [False, True, True]
        row = await saved_sheets.begin(transaction, 1, 2, "Long", sheet, [3])
        for _ in range(MOST_UNDONE + 2):
            row = await saved_sheets.save(
                transaction, Asker(1, 2, 3), row, editing.end_turn(row.sheet)
            )
        history = await transaction.sheets.history(row.id)
        assert (len(history), history[-1].title) == (MOST_UNDONE, "End of turn 3")
        for channel in range(10, 9 + saved_sheets.MOST_OPEN):
            await saved_sheets.begin(transaction, 1, channel, "More", sheet, [3])
        with pytest.raises(saved_sheets.Refusal, match="25 open sheets"):
            await saved_sheets.begin(transaction, 1, 99, "Too many", sheet, [3])
